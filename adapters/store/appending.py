"""The only module that inserts events. It does so through the eventsourcing library.

Each function writes in the caller's transaction, so that the events, their texts and the analysts'
rows are stored together or not at all.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import cast

from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import EventStore, JSONTranscoder, Mapper, StoredEvent

from renonce.adapters.store import codec, seals
from renonce.adapters.store.database import EventRow, Row, Transaction
from renonce.adapters.store.history import History
from renonce.domain.events import Event
from renonce.projections.trail import Envelope

BULK = 1000
"""The number of events from which an import bypasses the library, for speed."""


@dataclass(frozen=True)
class _VersionedEvent:
    """An event as the library wants it, with its stream and its version in that stream."""

    originator_id: str
    originator_version: int
    event: Event


class _SealingMapper(Mapper[str]):
    """Seals one command's events. Their topics come from the codec, not from a module's path."""

    def __init__(self, history: History, envelope: Envelope) -> None:
        super().__init__(JSONTranscoder())
        self.texts, self.rows = seals.Texts(history.deal), list[EventRow]()
        has_forked = any(link.row.stream != history.deal for link in history.links)
        other_heads = seals.heads(history.links)[:-1] if has_forked else []
        self.chain = seals.Chain(self.texts, envelope, history.links, other_heads)

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        event = cast(_VersionedEvent, domain_event).event
        (row,) = self.chain.add(codec.encode_all([event], self.texts.hide))
        self.rows.append(EventRow(*row))
        return StoredEvent(*row)


def append(
    transaction: Transaction, history: History, events: Sequence[Event], envelope: Envelope
) -> None:
    """Seal and store one command's events, and add them to `history`, which must be current."""
    mapper = _SealingMapper(history, envelope)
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
