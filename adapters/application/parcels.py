"""The commands for cases that travel between logs."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, InstanceOf

from renonce.adapters.application import receiving, trust
from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import (
    AFTER,
    LIMIT,
    Accept,
    Anonymous,
    Command,
    DealChange,
    DryRun,
    Reason,
    Remark,
    SignedBy,
    SomeDeals,
    StartTime,
)
from renonce.adapters.application.context import Context
from renonce.adapters.application.deciding import refused
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.receiving import (
    ChangeSummary,
    IncomingFile,
    KeySummary,
    Receipt,
    Terms,
    TwinSummary,
)
from renonce.adapters.application.repository import StoredSession
from renonce.adapters.application.rights import Right
from renonce.adapters.errors import CannotOpen, Invalid, Refused
from renonce.adapters.formats import reading
from renonce.adapters.formats.files import File
from renonce.adapters.store import codec, joins, journal, lists, parcel, signing, streams
from renonce.adapters.store.database import Database, Transaction, dashed
from renonce.adapters.store.history import History
from renonce.adapters.store.journal_events import KeyNamed
from renonce.adapters.store.parcel import Bundle
from renonce.adapters.store.seals import seal_of
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import short_id, tr
from renonce.domain.deal.decider import replay
from renonce.domain.events import SessionFactsCopied
from renonce.domain.refusal import Refusal, Why
from renonce.domain.session.deals import line_of
from renonce.domain.session.events import FileLoaded
from renonce.domain.session.score_sheet import Entry
from renonce.domain.values import Words
from renonce.projections.trail import Recorded, events_to_replay, forked


def chosen(
    transaction: Transaction, deals: Sequence[str], session: str | None, since: datetime | None
) -> Iterator[History]:
    """Yield the histories named, or else all of them.

    A void deal goes too, so that voiding travels.
    """
    if deals or session:
        ids = [streams.find(transaction, name) for name in deals]
        if session:
            stored = StoredSession.load(transaction, session)
            ids += [each.deal for each in stored.histories]
            ids += lists.of_a_session(transaction, stored.id, void_too=True)
        found: Iterable[streams.Stream | str] = dict.fromkeys(ids)
    else:
        found = chain(streams.every_session(transaction), streams.every_deal(transaction))
    histories = (streams.opened(transaction, each) for each in found)
    wanted = filter(_changed_since(transaction, since), histories) if since else histories
    return _with_their_sessions(transaction, wanted)


def _changed_since(transaction: Transaction, time: datetime) -> Callable[[History], bool]:
    """Return a test of whether a history was added to, erased or filled in since then."""
    texts = journal.texts_changed_since(transaction, time)

    def has_changed(history: History) -> bool:
        log = journal.with_arrivals(transaction, history)
        if any((each.arrival or each.envelope).at >= time for each in log):
            return True
        return not texts.isdisjoint(streams.digests_in(link.row for link in history.links))

    return has_changed


def _with_their_sessions(transaction: Transaction, wanted: Iterable[History]) -> Iterator[History]:
    """Yield the histories, and then the sessions that they need, with all that are joined to them.

    A session that only comes along goes last, once it is known whose names it needs.
    """
    sent, along = set[str](), defaultdict[str, list[str]](list)
    for history in wanted:
        yield history
        consulted = [e.event for e in history.log if isinstance(e.event, SessionFactsCopied)]
        if history.log[0].name == streams.SESSION:
            sent.add(dashed(history.deal))
        elif consulted:
            along[consulted[-1].session].append(history.deal)
    for session in sorted({*along, *sent}):
        if sent.issuperset(joins.together_with(transaction, session)):
            continue
        if not (stored := StoredSession.load_if_held(transaction, session)):
            continue
        deals = [deal for id in stored.ids for deal in along[id]]
        others = _other_names(transaction, stored, deals) if sent.isdisjoint(stored.ids) else set()
        for history in (each for each in stored.histories if dashed(each.deal) not in sent):
            history.texts = {d: e for d, e in history.texts.items() if e.value not in others}
            yield history
        sent |= stored.ids


def _other_names(
    transaction: Transaction, stored: StoredSession, deals: list[str]
) -> set[str | None]:
    """Return the names of the pairs and teams that are in none of these deals."""
    session, seated = stored.session, set[str | None]()
    for deal in deals:
        if line := line_of(session, replay(events_to_replay(streams.read(transaction, deal)))):
            seated |= {line.ns, line.ew}
    files = [each.event for each in stored.log if isinstance(each.event, FileLoaded)]
    entries = [entry for file in files for entry in file.entries]
    # The latest file says who sat there. An earlier one may have had the pairs wrong.
    ours = _names(entry for key, entry in session.entries.items() if key in seated)
    return _names(entries) - ours


def _names(entries: Iterable[Entry]) -> set[str | None]:
    return {name for entry in entries for name in (entry.team, *entry.players)}


Keep = Annotated[
    Literal["ours", "theirs", "both"] | Annotated[int, Field(ge=1)],
    BeforeValidator(lambda given: given.lower() if isinstance(given, str) else given),
    Help(N_("Which to keep, or a version's number."), metavar="ours|theirs|both"),
]


@dataclass
class Parcel:
    """The counts are complete once all the content has been taken."""

    content: Iterator[bytes]
    key: str
    deals: int = 0
    sessions: int = 0


class Pack(Command):
    """Make a signed parcel of whole histories. With no deal or session named, it holds them all."""

    right = Right.READ_NAMES
    deals: SomeDeals = ()
    session: Annotated[Remark, Help(N_("This session and its deals."), metavar="SESSION")] = None
    since: Annotated[StartTime | None, Help(N_("Only what has changed since then."))] = None
    anonymous: Anonymous = False

    def run(self, context: Context) -> Parcel:
        key = signing.own_key()
        context.database.claim()

        def content() -> Iterator[bytes]:
            with context.database.reading() as transaction:
                yield from parcel.written(journal.lineage(transaction), packed(transaction), key)

        def packed(transaction: Transaction) -> Iterator[Bundle]:
            for history in chosen(transaction, self.deals, self.session, self.since):
                is_a_session = history.log[0].name == streams.SESSION
                made.sessions += is_a_session
                made.deals += not is_a_session
                yield parcel.bundle_of(transaction, history, anonymous=self.anonymous)
                context.on_progress(1)

        made = Parcel(content(), signing.fingerprint(signing.public(key)))
        return made


class Receive(Command):
    """Take in a parcel or a dossier. Unlike `Import`, a committee may ask it."""

    right = Right.TESTIFY
    file: InstanceOf[File]
    key: SignedBy = None
    dry_run: DryRun = False
    accept: Accept = False
    whole_logs: bool = False
    """Whether a backup or an exported log is welcome too, from whoever keeps the log."""

    def run(self, context: Context) -> Receipt:
        whole_logs = self.whole_logs and context.person.may(Right.KEEP_LOG)
        terms = Terms(
            self.key, self.dry_run, whole_logs, self.accept, trust.of_person(context.person)
        )
        envelope = context.request().envelope(context.database)
        for found in reading.read(self.file):
            if isinstance(found, reading.CaseFile):
                with closing(IncomingFile.of(found)) as source:
                    return receiving.receive(context.database, source, envelope, terms)
        raise CannotOpen(tr("{path} is not a parcel or a dossier.", path=self.file.name))


class Settle(DealChange):
    """Choose between a deal's competing versions. All stay in its history."""

    right = Right.FIND_FACTS
    keep: Keep
    reason: Reason

    def run(self, context: Context) -> Case:
        case = context.load(self.deal)
        if any(each.envelope.request == context.request_id for each in case.log):
            return case
        try:
            if not (fork := forked(case.log)) or not fork.versions:
                raise Refusal(Why.NOTHING_TO_SETTLE)
            chosen = [fork.versions[number - 1] for number in self._numbers(case)]
            settled = fork.settle(chosen, self.reason)
        except Refusal as refusal:
            raise refused(refusal) from None
        seen = self.model_copy(update={"version": self.version or case.version})
        return seen.add(context, settled)

    def _numbers(self, case: Case) -> list[int]:
        every = list(range(1, len(case.versions) + 1))
        if self.keep == "both":
            return every
        if isinstance(self.keep, int):
            meant = [number for number in every if number == self.keep]
        else:
            meant = [number for number in every if (number == case.ours) == (self.keep == "ours")]
        if len(meant) != 1:
            message = tr("Say which version to keep by its number: {numbers:or}.", numbers=every)
            raise Refused(message, code="which-version")
        return meant


class NameKey(Command):
    """Say whose a key is, once its fingerprint has been checked with them. That accepts it."""

    right = Right.TESTIFY
    key: Annotated[str, Help(N_("Fingerprint"))]
    name: Annotated[Words, Field(max_length=200), Help(N_("Whose it is"))]

    def run(self, context: Context) -> str:
        typed, envelope = (
            "".join(self.key.lower().split()),
            context.request().envelope(context.database),
        )
        with context.database.writing() as transaction:
            known = journal.signers(transaction)
            seen = [each for each in known if len(typed) >= 8 and each.startswith(typed)]
            key = seen[0] if len(seen) == 1 else typed
            if not re.fullmatch("[0-9a-f]{32}", key):
                message = tr("“{word}” is not a key's fingerprint.", word=self.key[:40])
                raise Invalid(message, code="not-a-fingerprint", fields=["key"])
            so_far = trust.of_keys(transaction).get(key, trust.Trust.STRANGER)
            if known.get(key) != self.name or so_far < trust.of_person(context.person):
                journal.add(transaction, KeyNamed(key=key, name=self.name), envelope)
        return key


class Changes(Command):
    """List what the log has gained, in order. To go on, give the last `cursor` as `after`."""

    right = Right.READ
    after: Annotated[int, Field(ge=0, lt=2**62), AFTER] = 0
    limit: Annotated[int, Field(ge=1, le=10_000), LIMIT] = 1_000

    def run(self, context: Context) -> list[ChangeSummary]:
        """Writers take turns, so a cursor never skips an event."""
        with context.database.reading() as transaction:
            page = streams.in_order(transaction, self.after, self.limit)
            owners = streams.owners(transaction, {row.stream for _, row in page}) if page else {}
        found: list[ChangeSummary] = []
        for cursor, row in page:
            owner, is_a_session = owners[row.stream]
            id = None if owner == journal.STREAM else dashed(owner)
            found.append(
                {
                    "cursor": cursor,
                    "deal": None if is_a_session else id,
                    "session": id if is_a_session else None,
                    "event": codec.first_name(row.name),
                    "seal": seal_of(row),
                }
            )
        return found


class ListKeys(Command):
    """List this computer's key, and then each one that has been seen or named."""

    right = Right.READ_NAMES

    def run(self, context: Context) -> list[KeySummary]:
        own = signing.fingerprint(signing.public(signing.own_key()))
        with context.database.reading() as transaction:
            names = {own: None} | journal.signers(transaction)
            brought = journal.logs_brought(transaction)
        return [
            {
                "key": key,
                "name": name,
                "own": key == own,
                "logs": [f"#{short_id(log)}" for sender, log in brought if sender == key],
            }
            for key, name in names.items()
        ]


class Duplicates(Command):
    """List the incidents that seem to have been entered in two logs."""

    right = Right.READ
    deal: Annotated[str | None, Help(N_("Only the duplicates of this deal."), metavar="DEAL")] = (
        None
    )

    def run(self, context: Context) -> list[TwinSummary]:
        with context.database.reading() as transaction:
            id = dashed(streams.find(transaction, self.deal)) if self.deal else None
            pairs = lists.likely_twins(transaction, id)
        return [{"deal": one, "duplicate_of": other} for one, other in pairs]


def history(database: Database, stream: str) -> list[Recorded]:
    """Return the events of a deal or session, each with its arrival if it came from another log."""
    with database.reading() as transaction:
        return journal.with_arrivals(transaction, streams.opened(transaction, stream))


def erased_from(database: Database, since: datetime) -> list[str]:
    """Return the deals and sessions that have lost a text since then, or gained a withheld one."""
    with database.reading() as transaction:
        texts = journal.texts_changed_since(transaction, since)
        cases = chain(streams.every_session(transaction), streams.every_deal(transaction))
        return [each.id for each in cases if not texts.isdisjoint(each.digests)]
