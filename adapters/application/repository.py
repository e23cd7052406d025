"""Loading deals and sessions from the log, and saving what a command adds to them.

Every command that adds to a deal or a session goes through `change`.
"""

import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from itertools import takewhile
from typing import Self, TypeVar

from renonce.adapters.application import names
from renonce.adapters.application.case import Case, Source
from renonce.adapters.application.deciding import unopened
from renonce.adapters.errors import Damaged, Outdated, Refused, Unavailable, UnknownSession
from renonce.adapters.store import appending, joins, journal, keys, streams, tables, titles
from renonce.adapters.store.database import WAIT_SECONDS, Database, Transaction, dashed
from renonce.adapters.store.history import History
from renonce.adapters.wording import history as wording
from renonce.adapters.wording import refusals
from renonce.adapters.wording.notation import plain
from renonce.adapters.wording.terms import short_id, term, tr
from renonce.domain.clauses import RuleSet
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import Decision, replay
from renonce.domain.deal.state import Deal
from renonce.domain.events import Event, SessionFactsCopied
from renonce.domain.session.events import FileLoaded, JoinedSessionsRead, SessionReopened
from renonce.projections import rows
from renonce.projections.joins import JoinedLogs, joined_logs
from renonce.projections.rows import Rows
from renonce.projections.trail import Envelope, Recorded, events_to_replay

DecideDeal = Callable[[Deal], Decision]
NEW = ("new", "nouvelle")
"""The names by which a command asks for a new deal or session."""


@dataclass(frozen=True)
class Request:
    """A request says who gives a command, and when. One whose id is known records nothing."""

    by: str
    signed_in: bool = False
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    at: datetime = field(default_factory=lambda: datetime.now(UTC))
    version: int | None = None
    """The version of the deal that the request was made from, if that matters."""
    office: str | None = None
    log: str | None = None
    """The log's id, for work that is prepared away from the log."""

    def envelope(self, database: Database, log: Sequence[Recorded] = ()) -> Envelope:
        """Return the stamp for events that follow `log`.

        Its time is never before this log's last event there, in case the clock was set back.
        Another computer's clock is never trusted in that way.
        """
        ours = (e.envelope for e in log if not e.arrival and e.envelope.log in (database.id, None))
        at = max([self.at, *(each.at for each in ours)])
        by = self.by.encode(errors="replace").decode().replace("\0", "").strip()
        return Envelope(at, by or "?", self.signed_in, self.id, self.office, database.id)


class Aggregate(ABC):
    """A deal or a session, with its stored history."""

    def __init__(self, history: History) -> None:
        self.history = history

    @classmethod
    def new(cls) -> Self:
        return cls(History(streams.new_id(), (), absent=lambda _: False))

    @classmethod
    def load(cls, transaction: Transaction, name: str) -> Self:
        """Load it by the name that a user gave, checking every seal."""
        return cls.of(transaction, _whole_history(transaction, cls.find(transaction, name)))

    @classmethod
    def of(cls, transaction: Transaction, history: History) -> Self:
        """Return the deal or session to which this history belongs."""
        return cls(history)

    @classmethod
    def load_or_new(cls, transaction: Transaction, request: str, files: Sequence[str] = ()) -> Self:
        """Load the one that this request opened, or that holds one of these files, if any."""
        taken = keys.taken(transaction, keys.of_session("", request, files))
        return next((cls.load(transaction, e.stream) for e in taken.values()), None) or cls.new()

    @property
    def id(self) -> str:
        return dashed(self.history.deal)

    @property
    def histories(self) -> Sequence[History]:
        return [self.history]

    @property
    def log(self) -> Sequence[Recorded]:
        return self.history.log

    def placed(self, events: Sequence[Event]) -> tuple[History, Sequence[Event]]:
        """Return the history that takes these events, and the events as it stores them."""
        return self.history, events

    @staticmethod
    @abstractmethod
    def find(transaction: Transaction, name: str) -> str:
        """Return the id of the stream that a user means by this name."""

    @abstractmethod
    def evolve(self, events: Sequence[Event]) -> None:
        """Bring its state up to date with events that were just added to its history."""

    @abstractmethod
    def rows(self) -> Rows:
        """Return its rows for the analysts' tables."""

    @abstractmethod
    def retry_keys(self) -> list[keys.RetryKey]:
        """Return the keys that identify it when a request or a file comes a second time."""


def _whole_history(transaction: Transaction, stream: str) -> History:
    history = streams.opened(transaction, stream)
    if tables.length(transaction, history.deal) > len(history.log):
        raise streams.cut_short(history.deal, len(history.log))
    history.log = journal.with_arrivals(transaction, history)
    return history


def _with_those_joined(transaction: Transaction, session: History) -> list[History]:
    histories = {dashed(session.deal): session}

    def read(id: str) -> Sequence[Recorded]:
        for stream in streams.with_id_ending(transaction, id, sessions=True):
            histories[id] = _whole_history(transaction, stream)
        return histories[id].log if id in histories else ()

    return [histories[id] for id in joined_logs(dashed(session.deal), session.log, read)]


class StoredDeal(Aggregate):
    find = staticmethod(streams.find)

    def replay(self) -> Deal:
        return replay(events_to_replay(self.history.log))

    @cached_property
    def case(self) -> Case:
        return case_of(self.history.deal, self.history.log)

    def evolve(self, events: Sequence[Event]) -> None:
        self.case = case_of(self.history.deal, self.history.log)

    def rows(self) -> Rows:
        return self.case.rows()

    def retry_keys(self) -> list[keys.RetryKey]:
        if not (opening := self.case.assessment.deal.setting.opening):
            return []
        return keys.of(self.history.deal, opening, self.history.log[0].envelope.request)


class StoredSession(Aggregate):
    """A session, read as one with all that are joined to it."""

    def __init__(self, *histories: History) -> None:
        self.by_id = {dashed(each.deal): each for each in histories}
        self._replay()

    def _replay(self) -> None:
        self.whole = JoinedLogs({id: each.log for id, each in self.by_id.items()})
        self.history, self.session = self.by_id[self.whole.id], self.whole.replay()

    @classmethod
    def of(cls, transaction: Transaction, history: History) -> Self:
        return cls(*_with_those_joined(transaction, history))

    def follow_joins(self, transaction: Transaction) -> None:
        """Read it again, now that sessions have been joined to it or parted from it."""
        joined = _with_those_joined(transaction, self.history)
        self.by_id = {dashed(each.deal): each for each in joined}
        self._replay()

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(self.by_id)

    @property
    def histories(self) -> Sequence[History]:
        return list(self.by_id.values())

    @property
    def log(self) -> Sequence[Recorded]:
        return self.whole.log

    def alone(self, id: str) -> Self:
        """Return one of the joined sessions without the others."""
        return type(self)(self.by_id[id])

    def placed(self, events: Sequence[Event]) -> tuple[History, Sequence[Event]]:
        id = self.id
        if isinstance(events[0], SessionReopened):  # It goes beside the closing that it undoes.
            id, version = self.whole.locate(events[0].undoes)
            events = [SessionReopened(undoes=version), *events[1:]]
        if unread := self.whole.unread_by(id):
            events = [JoinedSessionsRead(seen=unread), *events]
        return self.by_id[id], events

    @staticmethod
    def find(transaction: Transaction, name: str) -> str:
        if not (found := streams.with_id_ending(transaction, name, sessions=True)):
            typed = titles.as_typed(transaction, "event")
            by_whole = {
                whole: id.replace("-", "")
                for shown, id, whole in joins.names(transaction)
                if plain(typed.get(shown, shown)).split() == plain(name).split()
            }
            found = [by_whole[whole] for whole in sorted(by_whole, reverse=True)]
        if not found:
            raise UnknownSession(tr("There is no session {name} in this log.", name=name))
        if len(found) > 1:
            ids = [short_id(each) for each in found[:10]]
            message = tr(
                "Several sessions are called {name}. Give its id: {ids:or}.", name=name, ids=ids
            )
            raise UnknownSession(message, code="ambiguous-session")
        return found[0]

    @classmethod
    def load_if_held(cls, transaction: Transaction, id: str) -> Self | None:
        """Load a deal's session, unless the deal came to this log without it."""
        try:
            return cls.load(transaction, id)
        except UnknownSession:
            return None

    def evolve(self, events: Sequence[Event]) -> None:
        # Only a replay shows whether these events settle a dispute, or where they stand in a join.
        if self.session.disputes or len(self.by_id) > 1:
            self._replay()
        else:
            for event in events:
                self.session.evolve(event)

    def rows(self) -> Rows:
        found = []
        for history in self.histories:
            events = [each.event for each in history.log]
            fields = list(names.fields(events))
            people = [*names.people_among(fields), *(each.envelope.by for each in history.log)]
            found += names.titles(history.deal, events, fields, people)
        return {**rows.rows_of_session(self.whole, self.session), "titles": found}

    def retry_keys(self) -> list[keys.RetryKey]:
        found = []
        for history in self.histories:
            files = [e.event.digest for e in history.log if isinstance(e.event, FileLoaded)]
            found += keys.of_session(history.deal, history.log[0].envelope.request, files)
        return found


class _Conflict(Exception):
    """Another writer has changed what a command's decision rests on."""


class UnitOfWork:
    """One attempt at a command. All that it saves is stored together or not at all."""

    def __init__(
        self, database: Database, request: Request, begin: Callable[[], Transaction]
    ) -> None:
        self.database, self.request, self._begin = database, request, begin
        self._transaction: Transaction | None = None

    @property
    def transaction(self) -> Transaction:
        """The first use of this takes the writers' lock, which is held until the command ends."""
        self._transaction = self._transaction or self._begin()
        return self._transaction

    def save(self, aggregate: Aggregate, events: Sequence[Event]) -> None:
        """Append the events to a deal or a session, and refresh its rows."""
        if events:
            self.append(*aggregate.placed(events))
            aggregate.evolve(events)
            refresh_rows(self.transaction, [aggregate])

    def append(self, history: History, events: Sequence[Event]) -> None:
        """Append the events, and leave the rows to the caller."""
        envelope = self.request.envelope(self.database, history.log)
        appending.append(self.transaction, history, events, envelope)


Loaded = TypeVar("Loaded", bound=Aggregate)


def change(
    database: Database,
    request: Request,
    load: Callable[[Transaction], Loaded],
    decide: Callable[[Loaded, UnitOfWork], None],
) -> Loaded:
    """Load a deal or a session, let `decide` save what it adds, and return it as it then is.

    No lock is held until `decide` first needs one. If another writer has got in by then, the
    command is loaded and decided again.
    """

    def begin() -> Transaction:
        transaction = stack.enter_context(database.writing())
        if aggregate.history.log:
            is_current = all(streams.is_current(transaction, e) for e in aggregate.histories)
        else:  # The same request may have opened one meanwhile.
            is_current = not load(transaction).history.log
        if not is_current:
            raise _Conflict
        return transaction

    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        with database.reading() as transaction:
            aggregate = load(transaction)
        log = aggregate.log
        if any(each.envelope.request == request.id for each in log):
            return aggregate
        if log and request.version not in (None, len(log)):
            raise _outdated(request, log)
        with suppress(_Conflict), ExitStack() as stack:
            decide(aggregate, UnitOfWork(database, request, begin))
            return aggregate
    raise Unavailable(tr("Others keep changing this deal. Nothing was recorded: try again."))


def _outdated(request: Request, log: Sequence[Recorded]) -> Outdated:
    since = [f"{e.envelope.by}: {wording.event(e.event)}" for e in log[request.version :][-5:]]
    message = tr(
        "You saw version {seen}, but the deal is now at version {now}. Nothing was recorded.",
        seen=request.version,
        now=len(log),
    )
    return Outdated(" ".join([message, *since]), since=since)


def open_deal(database: Database, laws: RuleSet, decide: DecideDeal, request: Request) -> Case:
    return change(
        database,
        request,
        lambda transaction: StoredDeal.load_or_new(transaction, request.id),
        lambda stored, work: save_deal(work, stored, decide(unopened(laws))),
    ).case


def add_to_deal(database: Database, name: str, decide: DecideDeal, request: Request) -> Case:
    return change(
        database,
        request,
        lambda transaction: StoredDeal.load(transaction, name),
        lambda stored, work: save_deal(work, stored, decide(stored.replay())),
    ).case


def save_deal(work: UnitOfWork, stored: StoredDeal, decision: Decision) -> None:
    """Save what was decided, unless it rests on a session that has changed since."""
    events = decision.deal.history[len(stored.history.log) :]
    for event in events:
        if isinstance(event, SessionFactsCopied):
            revision = joins.revision(work.transaction, event.session)
            if revision != event.seen:
                raise _Conflict
    work.save(stored, events)


def refresh_rows(transaction: Transaction, aggregates: Sequence[Aggregate]) -> None:
    """Replace what is derived from these deals and sessions: the analysts' rows, and the keys."""
    tables.remove(transaction, [e.id for e in aggregates if isinstance(e, StoredDeal)])
    sessions = {id for each in aggregates if isinstance(each, StoredSession) for id in each.ids}
    parted = {id for each in sessions for id in joins.together_with(transaction, each)} - sessions
    tables.remove(transaction, [*sessions, *parted], sessions=True)
    tables.add(transaction, [each.rows() for each in aggregates])
    keys.adopt(transaction, [key for each in aggregates for key in each.retry_keys()])
    for id in sorted(parted):
        reload_rows(transaction, [id.replace("-", "")])


def reload_rows(transaction: Transaction, ids: Sequence[str]) -> list[Damaged]:
    """Read these deals and sessions, and refresh their rows. Return the damaged, which get none."""
    sound, damaged = dict[str, Aggregate](), []
    for stream in streams.fetch(transaction, ids):
        kind = StoredSession if stream.is_session else StoredDeal
        try:
            loaded = kind.of(transaction, streams.opened(transaction, stream))
            sound[loaded.id] = loaded
        except Damaged as damage:
            damaged.append(damage)
            tables.remove(transaction, [dashed(stream.id)], sessions=stream.is_session)
    refresh_rows(transaction, list(sound.values()))
    return damaged


def case_of(stream: str, log: Sequence[Recorded]) -> Case:
    deal = replay(events_to_replay(log))
    opening, error = deal.setting.opening, None
    source = Source(term(opening.file), opening.line) if opening and opening.line else None
    if deal.inconsistency:
        cause = refusals.refusal(deal.inconsistency)
        error = tr(
            "This deal's history is inconsistent, so it is not ruled on. {cause}", cause=cause
        )
    return Case(assess(deal), stream, source, error, log, origin=log[0].origin if log else None)


def load(
    database: Database, name: str, at: int | datetime | None = None, *, with_titles: bool = False
) -> Case:
    """Return the deal as it stands, or as it stood at a version or a time.

    `with_titles` also looks up how analysts see the titles of its event and its club.
    """
    with database.reading() as transaction:
        history = StoredDeal.load(transaction, name).history
        its_titles = names.titles_in(each.event for each in history.log) if with_titles else ()
        shown = {title: titles.shown(transaction, *title) for title in its_titles}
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
    log = list(takewhile(lambda e: e.at <= at, log)) if isinstance(at, datetime) else log[:at]
    as_of = max(each.at for each in log) if isinstance(at, int) else at
    return replace(case_of(stream, log), as_of=as_of, titles=shown)


def size(database: Database) -> int:
    """Return the number of deals in the log."""
    with database.reading() as transaction:
        return tables.size(transaction)
