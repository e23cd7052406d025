"""A stored log. Each method is one command or question of the application."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import wraps
from pathlib import Path
from typing import Any, Literal, Self, TypeVar, Unpack, cast

from renonce.adapters.api.arguments import (
    Answer,
    AppealDetails,
    Deposit,
    Facts,
    Filters,
    Hearing,
    PollAnswer,
    Settings,
    Side,
)
from renonce.adapters.application import results as r
from renonce.adapters.application.analysis.questions import Rebuild, Report, Sql
from renonce.adapters.application.asking import Change
from renonce.adapters.application.deals import checking
from renonce.adapters.application.deals import facts as told
from renonce.adapters.application.deals.commands import Fix, KeepIncident, Record, Void
from renonce.adapters.application.deals.files import Export, Import
from renonce.adapters.application.deals.questions import ListDeals, ListIncidents, Show, WriteSlip
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.output import read_back, writing
from renonce.adapters.application.people.commands import Invite, Uninvite
from renonce.adapters.application.people.rights import Person
from renonce.adapters.application.rulings import appeals
from renonce.adapters.application.rulings.accounts import AccountSummary, CompareAccounts
from renonce.adapters.application.rulings.advising import advice_summary
from renonce.adapters.application.rulings.commands import Amend, Decide, Penalize
from renonce.adapters.application.rulings.comparison import effect_summary
from renonce.adapters.application.rulings.questions import Advise, Effect
from renonce.adapters.application.summary import (
    EventSummary,
    Summary,
    TrickSummary,
    events,
    summary,
    tricks,
)
from renonce.adapters.errors import RenonceError
from renonce.adapters.formats import sheets
from renonce.adapters.formats.files import files
from renonce.domain.laws import law92

# Templates and cryptography are slow to load, so the methods that need them import them.

At = int | datetime | None
Method = TypeVar("Method", bound=Callable[..., Any])


def _worded(method: Method) -> Method:
    """Runs in the log's language and notation."""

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
        self._settings = Settings.of(lang=lang, notation=notation)
        with self._settings.speaking():
            self._desk = Desk.open(location, Person(user))

    def close(self) -> None:
        self._desk.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @_worded
    def _change(
        self, kind: type[Change], deal: str, version: int | None, **given: object
    ) -> Summary:
        return summary(self._desk.ask(kind.of(deal=deal, version=version, **given)))

    # Deals

    def record(
        self,
        deal: str,
        *lines: str,
        laws: str = "2017",
        like: str | None = None,
        version: int | None = None,
    ) -> Summary:
        """Add lines of a table record, all or none. `"new"` opens a deal under `laws`."""
        return self._change(Record, deal, version, lines=lines, laws=laws, like=like)

    @_worded
    def record_facts(self, *, laws: str = "2017", **facts: Unpack[Facts]) -> Summary:
        """Store an incident told in a few facts, as `renonce rule --save` does."""
        interview = told.Facts.of(laws=laws, **facts).interview()
        return summary(self._desk.ask(KeepIncident.of(interview=interview)))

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

    @_worded
    def accounts(self, deal: str) -> list[AccountSummary]:
        """The summary that each account of the play would give."""
        return self._desk.ask(CompareAccounts.of(deal=deal)).summaries()

    @_worded
    def import_files(self, *paths: str | Path, laws: str = "2017") -> list[Summary]:
        """Store the deals in these files. None is stored twice."""
        found = self._desk.ask(Import.of(files=files(paths), laws=laws))
        return [summary(each.case) for each in checking.deals_only(found)]

    @_worded
    def export(
        self, path: str | Path, *deals: str, format: Literal["pbn", "lin", "table", "log"]
    ) -> list[RenonceError]:
        """Gives an error for each deal that was left out, or that the format holds only in part."""
        faults: list[RenonceError] = []
        with writing(Path(path)) as file:
            for each in self._desk.ask(Export.of(format=format, deals=deals)):
                if isinstance(each, str):
                    file.write(each.encode())
                else:
                    faults.append(each)
        return faults

    @_worded
    def show(self, deal: str, *, at: At = None) -> Summary:
        """The deal as it stands, or as it stood at a version or a time."""
        return summary(self._desk.ask(Show.of(deal=deal, at=at)))

    @_worded
    def history(self, deal: str) -> list[EventSummary]:
        return events(self._desk.ask(Show.of(deal=deal)))

    @_worded
    def replay(self, deal: str, *, at: At = None) -> list[TrickSummary]:
        return tricks(self._desk.ask(Show.of(deal=deal, at=at)))

    @_worded
    def incidents(
        self, *, state: str | None = None, limit: int = 50, after: str | None = None
    ) -> list[r.ListedSummary]:
        """The latest first. For the next page, give the last row's `cursor` as `after`."""
        page = self._desk.ask(ListIncidents.of(state=state, limit=limit, after=after))
        return [each.summary() for each in page.rows]

    @_worded
    def deals(
        self,
        *,
        board: int | None = None,
        event: str | None = None,
        limit: int = 50,
        after: str | None = None,
    ) -> list[r.ListedSummary]:
        """With or without an incident, and paged in the same way."""
        page = self._desk.ask(ListDeals.of(board=board, event=event, limit=limit, after=after))
        return [each.summary() for each in page.rows]

    # Rulings

    @_worded
    def equity(self, deal: str) -> r.EquitySummary:
        """Double-dummy advice for Law 64C. Raises `NoAdvice` where the cards are not known."""
        return advice_summary(*self._desk.ask(Advise.of(deal=deal)))

    @_worded
    def effect(self, deal: str, *, others: Sequence[int] = ()) -> list[r.EffectSummary]:
        """What each result is worth, against North-South's scores at the other tables."""
        return effect_summary(*self._desk.ask(Effect.of(deal=deal, others=others)))

    def decide(
        self,
        deal: str,
        *,
        reason: str | None = None,
        version: int | None = None,
        **answer: Unpack[Answer],
    ) -> Summary:
        return self._change(Decide, deal, version, reason=reason, **answer)

    def amend(
        self,
        deal: str,
        *,
        cause: Literal["slip", "new-fact", "director-error"],
        reason: str,
        version: int | None = None,
        **answer: Unpack[Answer],
    ) -> Summary:
        return self._change(Amend, deal, version, cause=cause, reason=reason, **answer)

    def penalize(
        self,
        deal: str,
        *,
        side: Side,
        reason: str,
        penalty: str | None = None,
        version: int | None = None,
    ) -> Summary:
        """Without `penalty`, it is a warning."""
        return self._change(Penalize, deal, version, side=side, reason=reason, penalty=penalty)

    @_worded
    def slip(self, deal: str, *, at: At = None) -> list[tuple[str, str]]:
        """The ruling slip, as labels and texts."""
        return self._desk.ask(WriteSlip.of(deal=deal, at=at)).rows

    # Appeals

    def post_scores(
        self,
        deal: str,
        *,
        at: datetime | None = None,
        minutes: int = law92.MINUTES,
        version: int | None = None,
    ) -> Summary:
        """Starts the time to appeal."""
        return self._change(appeals.PostScores, deal, version, at=at, minutes=minutes)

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
        """`by` is a side (`"ns"`) or a seat (`"E"`)."""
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
        """`text` is the question, and `standard` the class of the players asked."""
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

    # Evidence

    @_worded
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

        asked = WriteDossier.of(
            deal=deal, anonymous=anonymous, hide=hide, reviewed=reviewed, standings=standings
        )
        return _written(path, self._desk.ask(asked))

    @_worded
    def checkpoint(self, path: str | Path) -> r.SignedSummary:
        """Sign the log as it stands. Keep the file away from the database."""
        from renonce.adapters.application.evidence.commands import Checkpoint

        return _written(path, self._desk.ask(Checkpoint()))

    @_worded
    def verify(
        self, *, checkpoint: str | Path | None = None, key: str | None = None
    ) -> r.VerificationSummary:
        """Check every seal. A checkpoint that is itself false raises `NotVerified`."""
        from renonce.adapters.application.evidence.commands import Verify

        signed = None if checkpoint is None else read_back(Path(checkpoint))
        return self._desk.ask(Verify.of(checkpoint=signed, key=key)).summary()

    @_worded
    def forget(self, name: str, *, dry_run: bool = False) -> r.ErasureSummary:
        """Erase a person's name, and the free text that holds it, for good."""
        from renonce.adapters.application.evidence.commands import Forget

        return self._desk.ask(Forget.of(name=name, dry_run=dry_run)).summary()

    @_worded
    def backup(self, path: str | Path) -> r.TotalsSummary:
        from renonce.adapters.application.evidence.commands import BackUp

        return self._desk.ask(BackUp.of(path=path)).summary()

    @_worded
    def restore(self, path: str | Path) -> r.TotalsSummary:
        """Copy a backup into this log, which must be empty."""
        from renonce.adapters.application.evidence.commands import Restore

        return self._desk.ask(Restore.of(path=path)).summary()

    # Analysis

    @_worded
    def sql(self, query: str, *, timeout: float = 10) -> list[dict[str, Any]]:
        """One read-only query on `deals`, `revokes`, `queries`, `rulings` and `appeals`."""
        return list(sheets.objects(*self._desk.ask(Sql.of(query=query, timeout=timeout))))

    @_worded
    def report(self, name: str, **filters: Unpack[Filters]) -> list[dict[str, Any]]:
        (table,) = self._desk.ask(Report.of(names=[name], **filters))
        return list(sheets.objects(*table))

    @_worded
    def rebuild(self) -> r.TotalsSummary:
        """Make the analysts' tables again from the log."""
        return self._desk.ask(Rebuild()).summary()

    # People

    @_worded
    def invite(
        self,
        name: str,
        *,
        role: Literal["director", "committee", "analyst"],
        url: str,
        hours: float = 24,
    ) -> r.InvitationSummary:
        """A link, good for one sign-in, to the web application at `url`."""
        path = self._desk.ask(Invite.of(name=name, office=role, hours=hours))
        return {"name": name, "link": url.rstrip("/") + path}

    @_worded
    def uninvite(self, name: str) -> None:
        self._desk.ask(Uninvite.of(name=name))


def _written(path: str | Path, signed: r.Signed) -> r.SignedSummary:
    with writing(Path(path)) as file:
        file.write(signed.content)
    return {"file": str(path), "key": signed.key}
