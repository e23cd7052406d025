"""The one way in which a stored deal is read or added to."""

import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import islice, takewhile

from renonce.adapters.application.case import Case, Source
from renonce.adapters.application.deals.deciding import Lines, unopened
from renonce.adapters.application.evidence import labels
from renonce.adapters.application.sessions import repository as sessions
from renonce.adapters.errors import Damaged, Outdated, Refused, Unavailable
from renonce.adapters.formats.table import writer
from renonce.adapters.store import journal, keys, streams, tables, titles
from renonce.adapters.store.database import WAIT_SECONDS, Database, Transaction, dashed
from renonce.adapters.store.history import History
from renonce.adapters.wording import history as wording
from renonce.adapters.wording import refusals
from renonce.adapters.wording.language import Language
from renonce.adapters.wording.terms import term, tr
from renonce.domain.clauses import RuleSet
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import Decision, replay
from renonce.domain.deal.state import Deal
from renonce.domain.events import DealOpened, SessionConsulted
from renonce.projections.trail import Envelope, Recorded, standing

Decide = Callable[[Deal], Decision]


@dataclass(frozen=True)
class Request:
    """Who is asking, and when. Sent again with the same id, it records nothing more."""

    by: str
    signed_in: bool = False
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    at: datetime = field(default_factory=lambda: datetime.now(UTC))
    version: int | None = None
    """The version of the deal that the request was made from, if that matters."""
    office: str | None = None
    log: str | None = None
    """The log's id, for work that is prepared away from it."""

    def envelope(self, database: Database, log: Sequence[Recorded] = ()) -> Envelope:
        """If our clock has been set back, our last time stands. No other computer's ever does."""
        ours = (e.envelope for e in log if not e.arrival and e.envelope.log in (database.id, None))
        at = max([self.at, *(each.at for each in ours)])
        by = self.by.encode(errors="replace").decode().replace("\0", "").strip()
        return Envelope(at, by or "?", self.signed_in, self.id, self.office, database.id)


def in_pages(cases: Iterator[Case | Damaged]) -> Iterator[list[Case | Damaged]]:
    return iter(lambda: list(islice(cases, 100)), [])


def size(database: Database) -> int:
    """In deals, for a progress bar."""
    with database.reading() as transaction:
        return tables.size(transaction)


def every_case(transaction: Transaction) -> Iterator[Case | Damaged]:
    """In the order stored. A damaged deal does not stop the others."""
    for stream in streams.every_deal(transaction):
        try:
            yield case_of(stream.id, streams.read(transaction, stream))
        except Damaged as damage:
            yield damage


def refresh_rows(transaction: Transaction, case: Case) -> None:
    tables.remove(transaction, case.id or "")
    tables.add(transaction, [case.rows()])


def refresh(transaction: Transaction, id: str) -> None:
    """The rows of a deal or of a session. A damaged one has none."""
    (stream,) = streams.fetch(transaction, [id])
    tables.remove(transaction, dashed(id), session=stream.is_session)
    with suppress(Damaged):
        history = streams.opened(transaction, stream)
        if stream.is_session:
            sessions.StoredSession.of(history).refresh_rows(transaction)
        else:
            refresh_rows(transaction, case_of(id, history.log))


def case_of(stream: str, log: Sequence[Recorded]) -> Case:
    deal = replay(standing(log))
    opening, error = deal.setting.opening, None
    source = Source(term(opening.file), opening.line) if opening and opening.line else None
    if deal.inconsistency:
        cause = refusals.refusal(deal.inconsistency)
        error = tr(
            "This deal's history is inconsistent, so it is not ruled on. {cause}", cause=cause
        )
    return Case(assess(deal), stream, source, error, log, origin=log[0].origin if log else None)


def load(database: Database, name: str, at: int | datetime | None = None) -> Case:
    """The deal as it stands, or as it stood at a version or a time."""
    with database.reading() as transaction:
        history = whole(transaction, name)
        borne = labels.borne(each.event for each in history.log)
        shown = {title: titles.shown(transaction, *title) for title in borne}
    stream, log = history.deal, history.log
    if isinstance(at, int) and not 1 <= at <= len(log):
        raise Refused(
            tr("This deal has versions 1 to {last}.", last=len(log)), code="no-such-version"
        )
    if isinstance(at, datetime) and at < log[0].at:
        raise Refused(
            tr("This deal was not opened until {time}.", time=log[0].at),
            code="no-such-version",
        )
    log = cut(log, at)
    as_of = max(each.at for each in log) if isinstance(at, int) else at
    return replace(case_of(stream, log), as_of=as_of, titles=shown)


def whole(transaction: Transaction, name: str) -> History:
    history = streams.opened(transaction, streams.find(transaction, name))
    if tables.length(transaction, history.deal) > len(history.log):
        raise streams.cut_short(history.deal, len(history.log))
    history.log = journal.with_arrivals(transaction, history)
    return history


def cut(log: list[Recorded], at: int | datetime | None) -> list[Recorded]:
    if isinstance(at, datetime):
        return list(takewhile(lambda each: each.at <= at, log))
    return log[:at]


def record(
    database: Database,
    name: str,
    lines: Sequence[str],
    request: Request,
    laws: RuleSet = RuleSet.LAWS_2017,
) -> Case:
    """Add lines of a table record to a deal, or to a `new` one."""
    return open_or_add(database, name, Lines(lines).decide, request, laws)


def open_or_add(
    database: Database, name: str, decide: Decide, request: Request, laws: RuleSet
) -> Case:
    if name.lower() in ("new", "nouvelle"):
        return open_deal(database, laws, decide, request)
    return add_to_deal(database, name, decide, request)


def board_lines(case: Case, notation: Language = Language.ENGLISH) -> list[str]:
    """What is the same at every table that plays this board, to open another deal with."""
    shared = (
        "board",
        "dealer",
        "vulnerable",
        "deal",
        "event",
        "site",
        "date",
        "session",
        "traveller",
    )
    lines = [line for line in writer.lines(case.assessment.deal) if line.split()[0] in shared]
    return ["notation en", *lines, f"notation {notation}"]


def open_deal(database: Database, laws: RuleSet, decide: Decide, request: Request) -> Case:
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        deal, stream = decide(unopened(laws)).deal, streams.new_id()
        (key,) = keys.of(stream, DealOpened(laws=laws), request.id)
        history = History(stream, (), absent=lambda _: False)
        if case := _store(database, history, deal, request, [key]):
            return case
        with database.reading() as transaction:
            if first := keys.taken(transaction, [key]).get(key.key):  # It has been here before.
                return case_of(first.stream, streams.read(transaction, first.stream))
    raise _crowded()


def add_to_deal(database: Database, name: str, decide: Decide, request: Request) -> Case:
    """No lock is held while deciding. If another writer gets in first, decide again."""
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        with database.reading() as transaction:
            history = whole(transaction, name)
        log = history.log
        if any(each.envelope.request == request.id for each in log):
            return case_of(history.deal, log)
        if request.version not in (None, len(log)):
            raise _outdated(request, log)
        deal = decide(replay(standing(log))).deal
        if case := _store(database, history, deal, request):
            return case
    raise _crowded()


def _crowded() -> Unavailable:
    return Unavailable(tr("Others keep changing this deal. Nothing was recorded: try again."))


def _store(
    database: Database,
    history: History,
    deal: Deal,
    request: Request,
    known_by: Sequence[keys.Key] = (),
) -> Case | None:
    """`None` on a conflict, with nothing stored."""
    from renonce.adapters.store import appending  # The library is slow to load.

    stored: list[Case] = []

    def alongside(transaction: Transaction) -> None:
        for event in events:
            if isinstance(event, SessionConsulted) and _has_moved_on(transaction, event):
                raise appending.RecordConflictError(event.session)
        stored.append(case_of(history.deal, history.log))
        keys.add(transaction, known_by)
        refresh_rows(transaction, stored[0])

    if not (events := deal.history[len(history.log) :]):
        return case_of(history.deal, history.log)
    envelope = request.envelope(database, history.log)
    try:
        appending.append(database, history, events, envelope, alongside)
    except appending.RecordConflictError:
        return None
    return stored[0]


def _has_moved_on(transaction: Transaction, consulted: SessionConsulted) -> bool:
    return tables.length(transaction, consulted.session.replace("-", "")) != consulted.seen


def _outdated(request: Request, log: Sequence[Recorded]) -> Outdated:
    since = [f"{e.envelope.by}: {wording.event(e.event)}" for e in log[request.version :][-5:]]
    message = tr(
        "You saw version {seen}, but the deal is now at version {now}. Nothing was recorded.",
        seen=request.version,
        now=len(log),
    )
    return Outdated(" ".join([message, *since]), since=since)
