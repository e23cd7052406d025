"""The open log, and the one way in which a stored deal is read or added to."""

import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from renonce.adapters.application.case import Case, Source
from renonce.adapters.application.deals.checking import Lines, unopened
from renonce.adapters.errors import Damaged, Outdated, Refused
from renonce.adapters.formats.files import Progress
from renonce.adapters.formats.table import writer
from renonce.adapters.store import seals, streams, tables
from renonce.adapters.store.connect import connect
from renonce.adapters.store.database import Database, Row, Transaction, dashed
from renonce.adapters.wording import history, refusals
from renonce.adapters.wording.language import N_, Language
from renonce.adapters.wording.terms import term, tr
from renonce.domain.clauses import RuleSet
from renonce.domain.deal.decider import Decision, replay
from renonce.domain.deal.state import Deal
from renonce.domain.events import DealOpened
from renonce.projections import rows
from renonce.projections.trail import Envelope, Recorded
from renonce.projections.transfer import assess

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

    def envelope(self, log: Sequence[Recorded] = ()) -> Envelope:
        # A clock set back must not reorder a deal's history.
        at = max(self.at, log[-1].envelope.at) if log else self.at
        by = self.by.encode(errors="replace").decode().replace("\0", "").strip()
        return Envelope(at, by or "?", self.signed_in, self.id)


def open_log(location: str | Path | None, *, create: bool = True) -> Database:
    """The analysts' tables are rebuilt if this release shapes them otherwise."""
    database = connect(location, create=create)
    try:
        with database.reading() as transaction:
            outdated = tables.version(transaction) < rows.VERSION
        if outdated:
            rebuild(database, only_if_outdated=True)
    except BaseException:
        database.close()
        raise
    return database


def rebuild(
    database: Database, on_progress: Progress = lambda _: None, *, only_if_outdated: bool = False
) -> list[Damaged]:
    """In one transaction, so that nobody sees the tables half made. Damaged deals get no rows."""
    damaged = []
    with database.writing() as transaction:
        if only_if_outdated and tables.version(transaction) == rows.VERSION:
            return []
        tables.clear(transaction)
        for cases in in_pages(every_case(transaction)):
            damaged += [each for each in cases if isinstance(each, Damaged)]
            tables.add(transaction, [each.rows() for each in cases if isinstance(each, Case)])
            on_progress(len(cases))
    return damaged


def in_pages(cases: Iterator[Case | Damaged]) -> Iterator[list[Case | Damaged]]:
    return iter(lambda: list(islice(cases, 100)), [])


def size(database: Database) -> int:
    """In deals, for a progress bar."""
    with database.reading() as transaction:
        return int(transaction.rows("SELECT count(*) FROM deals")[0][0])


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


def case_of(stream: str, log: Sequence[Recorded]) -> Case:
    deal = replay(each.event for each in log)
    opening, error = deal.opening, None
    source = Source(term(opening.file), opening.line) if opening and opening.line else None
    if deal.inconsistency:
        cause = refusals.refusal(deal.inconsistency)
        error = tr(
            "This deal's history is inconsistent, so it is not ruled on. {cause}", cause=cause
        )
    return Case(assess(deal), stream, source, error, log)


def load(database: Database, name: str, at: int | datetime | None = None) -> Case:
    """The deal as it stands, or as it stood at a version or a time."""
    with database.reading() as transaction:
        stream, log = _whole(transaction, name)
    if isinstance(at, int) and not 1 <= at <= len(log):
        raise Refused(tr("This deal has versions 1 to {last}.", last=len(log)))
    if isinstance(at, datetime) and at < log[0].envelope.at:
        raise Refused(tr("This deal was not opened until {time}.", time=log[0].envelope.at))
    log = cut(log, at)
    as_of = log[-1].envelope.at if isinstance(at, int) else at
    return replace(case_of(stream, log), as_of=as_of)


def _whole(transaction: Transaction, name: str) -> tuple[str, list[Recorded]]:
    """A chain cut at its end is still a chain, but the deal's row remembers how long it was."""
    stream = streams.find(transaction, name)
    log = streams.read(transaction, stream)
    if transaction.rows(
        "SELECT 1 FROM deals WHERE id = ? AND version > ?", dashed(stream), len(log)
    ):
        raise seals.damage(stream, len(log) + 1, N_("it is missing"))
    return stream, log


def cut(log: list[Recorded], at: int | datetime | None) -> list[Recorded]:
    if isinstance(at, datetime):
        return [each for each in log if each.envelope.at <= at]
    return log[:at]


def record(
    database: Database,
    name: str,
    lines: Sequence[str],
    request: Request,
    laws: RuleSet = RuleSet.LAWS_2017,
) -> Case:
    """Add lines of a table record to a deal, or to a `new` one."""
    decide = Lines(lines).decide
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
    deal = decide(unopened(laws)).deal
    key = _request_key(request.id)
    with database.writing() as transaction:
        if again := transaction.rows("SELECT stream FROM deal_keys WHERE key = ?", key):
            return case_of(again[0][0], streams.read(transaction, again[0][0]))
        stream = streams.new_id()
        transaction.insert("deal_keys", [(key, stream, None)])
        return _store(transaction, stream, [], deal, request)


def keys_of(stream: str, opening: DealOpened, request: str) -> list[Row]:
    """The rows of `deal_keys` by which a deal is known again."""
    if opening.fingerprint is None:
        return [(_request_key(request), stream, None)]
    keys = [f"record {opening.fingerprint} {opening.occurrence}"]
    keys += [f"place {opening.place}"] * bool(opening.place and opening.occurrence == 1)
    return [(key, stream, opening.fingerprint) for key in keys]


def _request_key(request: str) -> str:
    return f"request {request}"


def add_to_deal(database: Database, name: str, decide: Decide, request: Request) -> Case:
    with database.writing() as transaction:
        stream, log = _whole(transaction, name)
        if any(each.envelope.request == request.id for each in log):
            return case_of(stream, log)
        if request.version not in (None, len(log)):
            raise _outdated(request, log)
        deal = decide(replay(each.event for each in log)).deal
        return _store(transaction, stream, log, deal, request)


def _store(
    transaction: Transaction, stream: str, log: list[Recorded], deal: Deal, request: Request
) -> Case:
    if events := deal.history[len(log) :]:
        last = log[-1] if log else None
        streams.write(transaction, [seals.sealed(stream, last, events, request.envelope(log))])
    # Read back, so that nothing is acknowledged that would not load.
    case = case_of(stream, streams.read(transaction, stream))
    refresh_rows(transaction, case)
    return case


def _outdated(request: Request, log: Sequence[Recorded]) -> Outdated:
    since = [f"{e.envelope.by}: {history.event(e.event)}" for e in log[request.version :][-5:]]
    message = tr(
        "You saw version {seen}, but the deal is now at version {now}. Nothing was recorded.",
        seen=request.version,
        now=len(log),
    )
    return Outdated(" ".join([message, *since]))
