"""The only module that inserts events. It does so through the eventsourcing library.

Each function writes in the caller's transaction, so that the events, their texts and the analysts'
rows are stored together or not at all.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap
from typing import cast

from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import EventStore, JSONTranscoder, Mapper, StoredEvent

from renonce.adapters.store import codec, joins, seals
from renonce.adapters.store.database import EventRow, Row, Transaction, marks
from renonce.adapters.store.history import History
from renonce.domain.events import DealJoined, Event, SessionFactsCopied
from renonce.domain.rulings import RecordFixed
from renonce.domain.values import ERASED
from renonce.projections.trail import Envelope

BULK = 1000
"""The number of events from which an import bypasses the library, for speed."""


@dataclass(frozen=True)
class _VersionedEvent:
    """An event as the library wants it, with its stream and its version in that stream."""

    originator_id: str
    originator_version: int
    event: Event


@dataclass
class _Sources:
    """Where new events may have copied texts from. An erasure must be able to follow them."""

    transaction: Transaction
    history: History
    events: Sequence[Event]

    @cached_property
    def streams(self) -> list[str]:
        events = [*(each.event for each in self.history.log), *self.events]
        ids = {each.other for each in events if isinstance(each, DealJoined)}
        for session in {each.session for each in events if isinstance(each, SessionFactsCopied)}:
            ids.update(joins.together_with(self.transaction, session))
        if any(isinstance(each, RecordFixed) for each in self.events):
            ids.add(self.history.deal)
        return [id.replace("-", "") for id in ids]

    def of(self, value: str) -> list[seals.KeptText]:
        if not self.streams or value is ERASED:
            return []
        sql = f"SELECT * FROM texts WHERE stream IN ({marks(self.streams)}) AND value = ?"
        return list(starmap(seals.KeptText, self.transaction.rows(sql, *self.streams, str(value))))


class _SealingMapper(Mapper[str]):
    """Seals one command's events. Their topics come from the codec, not from a module's path."""

    def __init__(self, history: History, envelope: Envelope, sources: _Sources) -> None:
        super().__init__(JSONTranscoder())
        self.sources = sources
        self.texts, self.rows = seals.Texts(history.deal), list[EventRow]()
        has_forked = any(link.row.stream != history.deal for link in history.links)
        other_heads = seals.heads(history.links)[:-1] if has_forked else []
        self.chain = seals.Chain(self.texts, envelope, history.links, other_heads)

    def hide(self, value: str) -> str:
        return self.texts.hide(value, self.sources.of(value))

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        event = cast(_VersionedEvent, domain_event).event
        (row,) = self.chain.add(codec.encode_all([event], self.hide))
        self.rows.append(EventRow(*row))
        return StoredEvent(*row)


def append(
    transaction: Transaction, history: History, events: Sequence[Event], envelope: Envelope
) -> None:
    """Seal and store one command's events, and add them to `history`, which must be current."""
    mapper = _SealingMapper(history, envelope, _Sources(transaction, history, events))
    stream, first = mapper.chain.stream, mapper.chain.depth + 1
    versioned = [_VersionedEvent(stream, n, event) for n, event in enumerate(events, first)]
    EventStore(mapper, transaction.recorder()).put(versioned)
    transaction.insert("texts", mapper.texts.kept)
    history.add(mapper.rows, mapper.texts.kept)


def append_sealed(
    transaction: Transaction,
    rows: Sequence[Row],
    texts: Sequence[seals.KeptText],
    branches: Sequence[seals.Branch] = (),
) -> None:
    """Store events that another log or an import has already sealed, byte for byte."""
    if len(rows) >= BULK:
        transaction.bulk_insert_events(rows)
    elif rows:
        transaction.recorder().insert_events(list(starmap(StoredEvent, rows)))
    transaction.insert("texts", texts)
    transaction.insert("branches", branches)
