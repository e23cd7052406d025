"""The one way in which a stored session is found, read or added to."""

from collections.abc import Sequence
from dataclasses import dataclass

from renonce.adapters.application.evidence import labels
from renonce.adapters.errors import Damaged, UnknownSession
from renonce.adapters.store import journal, keys, lists, streams, tables, titles
from renonce.adapters.store.database import SHORT_ID, Transaction, dashed
from renonce.adapters.store.history import History
from renonce.adapters.wording.notation import plain
from renonce.adapters.wording.terms import tr
from renonce.domain.events import Event
from renonce.domain.session.state import Session
from renonce.projections.session import rows
from renonce.projections.trail import Envelope, session_of


@dataclass
class StoredSession:
    history: History
    session: Session

    @classmethod
    def of(cls, history: History) -> "StoredSession":
        return cls(history, session_of(history.log))

    @classmethod
    def new(cls) -> "StoredSession":
        return cls.of(History(streams.new_id(), (), absent=lambda _: False))

    @property
    def id(self) -> str:
        return dashed(self.history.deal)

    def add(self, transaction: Transaction, events: Sequence[Event], envelope: Envelope) -> None:
        streams.extend(transaction, self.history, events, envelope)
        if self.session.disputes:  # These events may settle them, which only a replay shows.
            self.session = session_of(self.history.log)
        else:
            for event in events:
                self.session.evolve(event)
        self.refresh_rows(transaction)

    def refresh_rows(self, transaction: Transaction) -> None:
        tables.remove(transaction, self.id, session=True)
        log = self.history.log
        borne = labels.titles(self.history.deal, self.session.history, [e.envelope.by for e in log])
        tables.add(transaction, [{**rows.rows(self.id, self.session, log), "titles": borne}])
        files = [each.digest for each in self.session.files]
        request = self.history.log[0].envelope.request
        keys.adopt(transaction, keys.of_session(self.history.deal, request, files))


def load(transaction: Transaction, name: str) -> StoredSession:
    history = streams.opened(transaction, _find(transaction, name))
    if tables.length(transaction, history.deal) > len(history.log):
        raise streams.cut_short(history.deal, len(history.log))
    history.log = journal.with_arrivals(transaction, history)
    return StoredSession.of(history)


def opened_by(transaction: Transaction, request: str, files: Sequence[str]) -> StoredSession | None:
    """The session that this request has opened before, or that holds one of these files."""
    taken = keys.taken(transaction, keys.of_session("", request, files))
    return next((load(transaction, each.stream) for each in taken.values()), None)


def _find(transaction: Transaction, name: str) -> str:
    typed = titles.as_typed(transaction, "event")
    found = streams.ending_so(transaction, name, sessions=True) or [
        row.id.replace("-", "")
        for row in lists.sessions(transaction)
        if row.name and plain(typed.get(row.name, row.name)).split() == plain(name).split()
    ]
    if not found:
        raise UnknownSession(tr("There is no session {name} in this log.", name=name))
    if len(found) > 1:
        ids = [each[-SHORT_ID:] for each in found[:10]]
        message = tr(
            "Several sessions are called {name}. Give its id: {ids:or}.", name=name, ids=ids
        )
        raise UnknownSession(message, code="ambiguous-session")
    return found[0]


def if_held(transaction: Transaction, id: str) -> StoredSession | None:
    """A case may have come to this log without its session."""
    try:
        return load(transaction, id)
    except UnknownSession:
        return None


def remake_rows(transaction: Transaction, id: str) -> list[Damaged]:
    """A damaged session has none."""
    try:
        StoredSession.of(streams.opened(transaction, id)).refresh_rows(transaction)
    except Damaged as damage:
        tables.remove(transaction, dashed(id), session=True)
        return [damage]
    return []
