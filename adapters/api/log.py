"""A stored log, with a typed method for each of the application's commands.

A test holds each method's parameters equal to its command's fields. Templates and cryptography are
slow to load, so the methods that need them import their own commands.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, Literal, Self, TypeVar, Unpack, cast

from renonce.adapters.api.arguments import (
    AppealDetails,
    Deposit,
    EquityAnswer,
    Facts,
    FilterArguments,
    Hearing,
    Languages,
    PollAnswer,
    Side,
    Time,
)
from renonce.adapters.application import appeals
from renonce.adapters.application import facts as told
from renonce.adapters.application import summary as r
from renonce.adapters.application.accounts import AccountSummary, CompareAccounts
from renonce.adapters.application.analysis import DealsBehind, Rebuild, Report, Sql
from renonce.adapters.application.calls import OpenCall
from renonce.adapters.application.commands import DealChange
from renonce.adapters.application.context import Context
from renonce.adapters.application.deals import ListDeals, ListIncidents, Show, WriteSlip
from renonce.adapters.application.equity import Advise, Effect, advice_summary, effect_summary
from renonce.adapters.application.exporting import Export
from renonce.adapters.application.importing import Import, ScoringFileSummary
from renonce.adapters.application.incidents import JoinDeals
from renonce.adapters.application.output import read_back, writing
from renonce.adapters.application.penalties import Penalize
from renonce.adapters.application.people import Invite, Uninvite
from renonce.adapters.application.receiving import (
    ChangeSummary,
    KeySummary,
    ParcelSummary,
    ReceiptSummary,
    TwinSummary,
)
from renonce.adapters.application.recording import Fix, Record, Void
from renonce.adapters.application.rights import Person
from renonce.adapters.application.rulings import Amend, Decide
from renonce.adapters.application.session_calls import AddToSession
from renonce.adapters.application.sessions import Close, Join, Keyed, Load, Open, Post, Unload
from renonce.adapters.application.standings import (
    ListSessions,
    SessionHistory,
    SessionSummary,
    ShowSession,
    Standings,
    StandingSummary,
    session_summary,
    standings_summary,
)
from renonce.adapters.application.summary import (
    EventSummary,
    Summary,
    TrickSummary,
    events,
    summary,
    tricks,
)
from renonce.adapters.errors import CannotOpen, RenonceError
from renonce.adapters.formats import sheets
from renonce.adapters.formats.files import File, files
from renonce.adapters.wording.terms import tr
from renonce.domain.laws import law92

At = int | Time | None
Method = TypeVar("Method", bound=Callable[..., Any])


def _in_its_language(method: Method) -> Method:
    """Make a method run in the log's language and notation."""

    @wraps(method)
    def run(self: "Log", /, *arguments: object, **named: object) -> object:
        with self._settings.speaking():
            return method(self, *arguments, **named)

    return cast(Method, run)


class Log:
    """A stored log: a SQLite path, a `postgresql://` URL, or by default the user's own file.

    `user` is recorded as the author of whatever is written. A change that is given a `version`
    raises `Outdated` if the deal has moved on from it.
    """

    def __init__(
        self,
        location: str | Path | None = None,
        *,
        user: str,
        lang: str = "en",
        notation: str = "en",
    ) -> None:
        self._settings = Languages.of(lang=lang, notation=notation)
        with self._settings.speaking():
            self._context = Context.open(location, Person(user))

    def close(self) -> None:
        self._context.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @_in_its_language
    def _change(
        self, kind: type[DealChange], deal: str, version: int | None, **given: object
    ) -> Summary:
        return summary(self._context.execute(kind.of(deal=deal, version=version, **given)))

    # Recording deals, and finding them again.

    def record(
        self,
        deal: str,
        *lines: str,
        laws: str | None = None,
        like: str | None = None,
        session: str | None = None,
        version: int | None = None,
    ) -> Summary:
        """Add lines of a table record, all or none. `"new"` opens a deal under `laws`."""
        return self._change(
            Record, deal, version, lines=lines, laws=laws, like=like, session=session
        )

    @_in_its_language
    def record_facts(
        self, *, laws: str | None = None, session: str | None = None, **facts: Unpack[Facts]
    ) -> Summary:
        """Store an incident told in a few facts, as `renonce rule --save` does."""
        given = told.KnownFacts.of(laws=laws, **facts)
        return summary(
            self._context.execute(OpenCall.of(facts=given, can_ask=False, session=session))
        )

    def fix(
        self,
        deal: str,
        *edits: tuple[Literal["replace", "strike", "insert"], int, str],
        reason: str,
        version: int | None = None,
    ) -> Summary:
        """Each edit is an action, a version from `history`, and a line (empty for a strike)."""
        named = [{"action": action, "version": at, "line": line} for action, at, line in edits]
        return self._change(Fix, deal, version, edits=named, reason=reason)

    def void(
        self,
        deal: str,
        *,
        reason: str | None = None,
        duplicate_of: str | None = None,
        undo: bool = False,
        version: int | None = None,
    ) -> Summary:
        """Set aside a deal entered by mistake or twice, or with `undo` bring it back."""
        return self._change(
            Void, deal, version, reason=reason, duplicate_of=duplicate_of, undo=undo
        )

    def join_deals(self, deal: str, other: str, *, version: int | None = None) -> Summary:
        """Make two deals one incident. `deal` gains what only `other` has, and `other` is void."""
        return self._change(JoinDeals, deal, version, other=other)

    @_in_its_language
    def accounts(self, deal: str, *, at: At = None) -> list[AccountSummary]:
        """Return the summary that each account of the play would give."""
        return self._context.execute(CompareAccounts.of(deal=deal, at=at)).summaries()

    @_in_its_language
    def import_files(
        self,
        *paths: str | Path,
        laws: str = "2017",
        key: str | None = None,
        dry_run: bool = False,
        accept: bool = False,
    ) -> list[Summary | ScoringFileSummary]:
        """Store what these files hold. No deal or scoring file is stored twice."""
        command = Import.of(
            files=files(paths),
            laws=laws,
            key=key,
            dry_run=dry_run,
            accept=accept,
            use_workers=True,
            summarised=True,
        )
        return command.summaries(self._context.execute(command))

    @_in_its_language
    def export(
        self, path: str | Path, *deals: str, format: Literal["pbn", "lin", "table", "log"]
    ) -> list[RenonceError]:
        """Write deals to a file. Return an error for each that is left out or written in part."""
        faults: list[RenonceError] = []
        with writing(Path(path), private=format == "log") as file:
            for each in self._context.execute(Export.of(format=format, deals=deals)):
                if isinstance(each, str):
                    file.write(each.encode())
                else:
                    faults.append(each)
        return faults

    @_in_its_language
    def show(self, deal: str, *, at: At = None) -> Summary:
        """Return the deal as it stands, or as it stood at a version or a time."""
        return summary(self._context.execute(Show.of(deal=deal, at=at)))

    @_in_its_language
    def history(self, deal: str, *, at: At = None) -> list[EventSummary]:
        return events(self._context.execute(Show.of(deal=deal, at=at)))

    @_in_its_language
    def replay(self, deal: str, *, at: At = None) -> list[TrickSummary]:
        return tricks(self._context.execute(Show.of(deal=deal, at=at)))

    @_in_its_language
    def incidents(
        self,
        *,
        state: str | None = None,
        kind: str | None = None,
        limit: int = 50,
        after: str | None = None,
    ) -> list[r.ListedSummary]:
        """List the incidents, the latest first. To go on, give the last `cursor` as `after`."""
        command = ListIncidents.of(state=state, kind=kind, limit=limit, after=after)
        return [each.summary() for each in self._context.execute(command).rows]

    @_in_its_language
    def deals(
        self,
        *,
        board: int | None = None,
        event: str | None = None,
        limit: int = 50,
        after: str | None = None,
    ) -> list[r.ListedSummary]:
        """List the deals, with or without an incident. They are paged as `incidents` are."""
        page = self._context.execute(
            ListDeals.of(board=board, event=event, limit=limit, after=after)
        )
        return [each.summary() for each in page.rows]

    # Advice, rulings and penalties.

    @_in_its_language
    def equity(self, deal: str, *, at: At = None) -> r.EquitySummary:
        """Give double-dummy advice for Law 64C, or raise `NoAdvice` if cards are unknown."""
        return advice_summary(*self._context.execute(Advise.of(deal=deal, at=at)))

    @_in_its_language
    def effect(
        self, deal: str, *, others: Sequence[int] = (), at: At = None
    ) -> list[r.EffectSummary]:
        """Say what each result is worth, against North-South's scores at the other tables."""
        return effect_summary(*self._context.execute(Effect.of(deal=deal, others=others, at=at)))

    def decide(
        self,
        deal: str,
        *,
        reason: str | None = None,
        version: int | None = None,
        **answer: Unpack[EquityAnswer],
    ) -> Summary:
        return self._change(Decide, deal, version, reason=reason, **answer)

    def amend(
        self,
        deal: str,
        *,
        cause: Literal["slip", "new-fact", "director-error"],
        reason: str,
        version: int | None = None,
        **answer: Unpack[EquityAnswer],
    ) -> Summary:
        return self._change(Amend, deal, version, cause=cause, reason=reason, **answer)

    def penalize(
        self,
        deal: str,
        *,
        side: Side,
        reason: str,
        penalty: str | None = None,
        undo: bool = False,
        confirm: bool = False,
        version: int | None = None,
    ) -> Summary:
        """Give a side a procedural penalty or, without `penalty`, a warning."""
        given = {"side": side, "reason": reason, "penalty": penalty}
        return self._change(Penalize, deal, version, undo=undo, confirm=confirm, **given)

    @_in_its_language
    def slip(self, deal: str, *, at: At = None) -> list[tuple[str, str]]:
        """Return the ruling slip, as labels and texts."""
        return self._context.execute(WriteSlip.of(deal=deal, at=at)).rows

    # From the posting of the scores to the outcome of an appeal.

    def post_scores(
        self,
        deal: str,
        *,
        at: Time | None = None,
        minutes: int = law92.MINUTES,
        confirm: bool = False,
        version: int | None = None,
    ) -> Summary:
        """Start the time to appeal. Reopening a final ruling needs `confirm`."""
        told = {"at": at, "minutes": minutes, "confirm": confirm}
        return self._change(appeals.PostScores, deal, version, **told)

    def lodge_appeal(
        self,
        deal: str,
        *,
        side: Side,
        grounds: str,
        version: int | None = None,
        **details: Unpack[AppealDetails],
    ) -> Summary:
        return self._change(appeals.Lodge, deal, version, side=side, grounds=grounds, **details)

    def statement(self, deal: str, *, by: str, text: str, version: int | None = None) -> Summary:
        """Record a statement. `by` is a side (`"ns"`) or a seat (`"E"`)."""
        return self._change(appeals.Statement, deal, version, by=by, text=text)

    def poll(
        self,
        deal: str,
        *,
        text: str,
        answers: Sequence[PollAnswer] = (),
        standard: str | None = None,
        version: int | None = None,
    ) -> Summary:
        """Record a poll. `text` is the question, and `standard` the class of the players asked."""
        poll = {"text": text, "answers": answers, "standard": standard}
        return self._change(appeals.Poll, deal, version, **poll)

    def decide_appeal(
        self,
        deal: str,
        *,
        outcome: Literal["stands", "varied", "referred-back"],
        reason: str,
        version: int | None = None,
        **hearing: Unpack[Hearing],
    ) -> Summary:
        return self._change(
            appeals.HearAppeal, deal, version, outcome=outcome, reason=reason, **hearing
        )

    def withdraw_appeal(
        self,
        deal: str,
        *,
        reason: str | None = None,
        deposit: Deposit | None = None,
        side: Side | None = None,
        version: int | None = None,
    ) -> Summary:
        return self._change(
            appeals.Withdraw, deal, version, reason=reason, deposit=deposit, side=side
        )

    # A session or a match, from its scoring files to its standings.

    @_in_its_language
    def open_session(
        self,
        name: str,
        *,
        date: str | None = None,
        scoring: Literal["matchpoints", "butler", "cross-imps", "teams", "knockout"] | None = None,
        club: str | None = None,
    ) -> SessionSummary:
        """Open a session. What is left out is taken from its files."""
        command = Open.of(name=name, date=date, scoring=scoring, club=club)
        return session_summary(self._context.execute(command))

    @_in_its_language
    def load_session(
        self, session: str, *paths: str | Path, laws: str = "2017", confirm: bool = False
    ) -> SessionSummary:
        """Load a scoring program's files, all or none. `"new"` opens a session from them.

        A load that would replace much of the session is refused, unless `confirm` is set.
        """
        command = Load.of(session=session, files=files(paths), laws=laws, confirm=confirm)
        return session_summary(self._context.execute(command))

    @_in_its_language
    def unload_session(self, session: str) -> SessionSummary:
        """Take back the last load that is in force."""
        return session_summary(self._context.execute(Unload.of(session=session)))

    @_in_its_language
    def show_session(self, session: str) -> SessionSummary:
        return session_summary(self._context.execute(ShowSession.of(session=session)))

    @_in_its_language
    def sessions(self, *, limit: int = 20, after: str | None = None) -> list[SessionSummary]:
        """List the sessions, the latest first. For the next page, give the last `id` as `after`."""
        page = self._context.execute(ListSessions.of(limit=limit, after=after))
        return [session_summary(each) for each in page.rows]

    @_in_its_language
    def standings(self, session: str, *, before_rulings: bool = False) -> list[StandingSummary]:
        """Return the standings as Renonce works them out, the best first."""
        command = Standings.of(session=session, before_rulings=before_rulings)
        return standings_summary(self._context.execute(command))

    @_in_its_language
    def post_session(
        self,
        session: str,
        *,
        at: Time | None = None,
        minutes: int = law92.MINUTES,
        confirm: bool = False,
    ) -> SessionSummary:
        """Start the time to appeal on a session's deals. Reopening a final one needs `confirm`."""
        command = Post.of(session=session, at=at, minutes=minutes, confirm=confirm)
        return session_summary(self._context.execute(command))

    @_in_its_language
    def join_sessions(self, session: str, other: str, *, undo: bool = False) -> SessionSummary:
        """Make one session of two. `undo` parts them, or says that they are not the same."""
        command = Join.of(session=session, other=other, undo=undo)
        return session_summary(self._context.execute(command))

    @_in_its_language
    def add_to_session(self, session: str, deal: str, *, undo: bool = False) -> SessionSummary:
        """Say that a call belongs to a session. `undo` takes it out, or says that it never did."""
        added = AddToSession.of(session=session, deal=deal, undo=undo)
        return session_summary(self._context.execute(added))

    @_in_its_language
    def penalties_keyed(self, session: str, *, undo: bool = False) -> SessionSummary:
        """Say that the penalties on the list to key are now in the scoring program."""
        return session_summary(self._context.execute(Keyed.of(session=session, undo=undo)))

    @_in_its_language
    def close_session(self, session: str, *, undo: bool = False) -> SessionSummary:
        """Close a session once every ruling is given, heard and counted. `undo` reopens it."""
        return session_summary(self._context.execute(Close.of(session=session, undo=undo)))

    @_in_its_language
    def session_history(self, session: str) -> list[EventSummary]:
        return self._context.execute(SessionHistory.of(session=session))

    @_in_its_language
    def session_report(self, session: str, path: str | Path, *, anonymous: bool = False) -> None:
        """Write a session's rulings and standings as one HTML file to print."""
        from renonce.adapters.dossier.session_report import WriteReport

        page = self._context.execute(WriteReport.of(session=session, anonymous=anonymous))
        with writing(Path(path)) as file:
            file.write(page)

    # Dossiers, seals, erasure and backups.

    @_in_its_language
    def dossier(
        self,
        deal: str,
        path: str | Path,
        *,
        anonymous: bool = False,
        hide: Sequence[str] = (),
        standings: bool = True,
        reviewed: bool = False,
    ) -> r.SignedSummary:
        """Write the whole case as one signed HTML file.

        An anonymous one has no free text or label, unless you have `reviewed` them. They then stay,
        less the names that the deal records and those in `hide`.
        """
        from renonce.adapters.dossier.document import WriteDossier

        command = WriteDossier.of(
            deal=deal, anonymous=anonymous, hide=hide, reviewed=reviewed, standings=standings
        )
        return _written(path, self._context.execute(command))

    @_in_its_language
    def checkpoint(self, path: str | Path) -> r.SignedSummary:
        """Sign the log as it stands. Keep the file away from the database."""
        from renonce.adapters.application.verification import Checkpoint

        return _written(path, self._context.execute(Checkpoint.of()))

    @_in_its_language
    def verify(
        self, *, checkpoint: str | Path | None = None, key: str | None = None
    ) -> r.VerificationSummary:
        """Check every seal. A checkpoint that is itself false raises `NotVerified`."""
        from renonce.adapters.application.verification import Verify

        signed = None if checkpoint is None else read_back(Path(checkpoint))
        return self._context.execute(Verify.of(checkpoint=signed, key=key)).summary()

    @_in_its_language
    def forget(self, name: str, *, dry_run: bool = False) -> r.ErasureSummary:
        """Erase a person's name, and the free text that holds it, for good.

        If `remains` is not empty, the name is still on the disk. Put that right and call it again.
        """
        from renonce.adapters.application.erasure import Forget

        return self._context.execute(Forget.of(name=name, dry_run=dry_run)).summary()

    @_in_its_language
    def backup(self, path: str | Path) -> r.TotalsSummary:
        from renonce.adapters.application.backups import BackUp

        return self._context.execute(BackUp.of(path=path)).summary()

    @_in_its_language
    def restore(self, path: str | Path) -> r.TotalsSummary:
        """Copy a backup into this log, which must be empty."""
        from renonce.adapters.application.backups import Restore

        return self._context.execute(Restore.of(path=path)).summary()

    # Cases that travel between logs.

    @_in_its_language
    def export_cases(
        self,
        path: str | Path,
        *deals: str,
        session: str | None = None,
        since: Time | None = None,
        anonymous: bool = False,
    ) -> ParcelSummary:
        """Write a signed parcel. With no deal or session named, it holds them all."""
        from renonce.adapters.application.parcels import Pack

        command = Pack.of(deals=deals, session=session, since=since, anonymous=anonymous)
        parcel = self._context.execute(command)
        with writing(Path(path)) as file:
            file.writelines(parcel.content)
        return {
            "file": str(path),
            "key": parcel.key,
            "deals": parcel.deals,
            "sessions": parcel.sessions,
        }

    @_in_its_language
    def import_cases(
        self,
        path: str | Path,
        *,
        key: str | None = None,
        dry_run: bool = False,
        accept: bool = False,
    ) -> ReceiptSummary:
        """Take in a parcel, dossier, exported log or backup, whole or not at all.

        Raises `NotVerified` if it was altered, or signed by another key than `key`, and
        `UnknownSigner` if it would change what is held, unless its key is accepted or `accept`.
        """
        from renonce.adapters.application.parcels import Receive

        command = Receive.of(
            file=_one_file(path), key=key, dry_run=dry_run, accept=accept, whole_logs=True
        )
        return self._context.execute(command).summary(self._context.database)

    def settle(
        self,
        deal: str,
        *,
        keep: Literal["ours", "theirs", "both"] | int,
        reason: str,
        version: int | None = None,
    ) -> Summary:
        """Choose between competing versions. A number in `keep` is one that the notes show."""
        from renonce.adapters.application.parcels import Settle

        return self._change(Settle, deal, version, keep=keep, reason=reason)

    @_in_its_language
    def changes(self, *, after: int = 0, limit: int = 1_000) -> list[ChangeSummary]:
        """List what the log has gained, in order. To go on, give the last `cursor` as `after`."""
        from renonce.adapters.application.parcels import Changes

        return self._context.execute(Changes.of(after=after, limit=limit))

    @_in_its_language
    def keys(self) -> list[KeySummary]:
        """List this computer's key, and then each one that has been seen or named."""
        from renonce.adapters.application.parcels import ListKeys

        return self._context.execute(ListKeys.of())

    @_in_its_language
    def name_key(self, key: str, name: str) -> KeySummary:
        """Say whose a key is, once you have checked its fingerprint with them."""
        from renonce.adapters.application.parcels import NameKey

        whole = self._context.execute(NameKey.of(key=key, name=name))
        return next(each for each in self.keys() if each["key"] == whole)

    @_in_its_language
    def duplicates(self, deal: str | None = None) -> list[TwinSummary]:
        """List the incidents that seem to have been entered in two logs: all, or one deal's."""
        from renonce.adapters.application.parcels import Duplicates

        return self._context.execute(Duplicates.of(deal=deal))

    # The analysts' tables.

    @_in_its_language
    def sql(self, query: str, *, timeout: float = 10) -> list[dict[str, Any]]:
        """Run one read-only query on the analysts' tables, such as `deals` and `revokes`."""
        return list(sheets.objects(*self._context.execute(Sql.of(query=query, timeout=timeout))))

    @_in_its_language
    def report(self, name: str, **filters: Unpack[FilterArguments]) -> list[dict[str, Any]]:
        (table,) = self._context.execute(Report.of(names=[name], **filters))
        return list(sheets.objects(*table))

    @_in_its_language
    def deals_behind(
        self, name: str, row: str, **filters: Unpack[FilterArguments]
    ) -> list[dict[str, Any]]:
        """List the deals that are counted in the row of a report whose first cell is `row`."""
        return list(
            sheets.objects(*self._context.execute(DealsBehind.of(name=name, row=row, **filters)))
        )

    @_in_its_language
    def rebuild(self) -> r.TotalsSummary:
        """Make the analysts' tables again from the log."""
        return self._context.execute(Rebuild.of()).summary()

    # Access to the web application.

    @_in_its_language
    def invite(
        self,
        name: str,
        *,
        role: Literal["director", "committee", "analyst"],
        url: str,
        hours: float = 24,
    ) -> r.InvitationSummary:
        """Make a link, good for one sign-in, to the web application at `url`."""
        made = self._context.execute(Invite.of(name=name, office=role, hours=hours))
        return {"name": made.name, "link": url.rstrip("/") + made.path}

    @_in_its_language
    def uninvite(self, name: str) -> None:
        self._context.execute(Uninvite.of(name=name))


def _written(path: str | Path, signed: r.Signed) -> r.SignedSummary:
    with writing(Path(path)) as file:
        file.write(signed.content)
    return {"file": str(path), "key": signed.key}


def _one_file(path: str | Path) -> File:
    if Path(path).is_dir():
        raise CannotOpen(tr("{path} is not a parcel or a dossier.", path=path))
    return files([path])[0]
