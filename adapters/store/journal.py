"""The log's own stream, for what belongs to no deal. It stays in its log.

A text may be missing only where an event here accounts for it. `absent_texts` is the index of
those events, and is made again from them.
"""

import json
from collections.abc import Collection, Iterator, Sequence

from renonce.adapters.store import codec, forks, seals
from renonce.adapters.store.database import Stored, Transaction, marks
from renonce.adapters.store.history import History
from renonce.adapters.store.seals import KeptText, Link
from renonce.domain.events import Event
from renonce.projections.trail import Envelope, Recorded

STREAM = "0" * 32
_ERASED = "erased"


def _rows(transaction: Transaction, order: str = "") -> list[Stored]:
    found = transaction.rows(
        "SELECT originator_version, topic, state FROM stored_events WHERE originator_id = ? "
        f"ORDER BY originator_version {order}",
        STREAM,
    )
    return [Stored(STREAM, *row) for row in found]


def read(transaction: Transaction) -> list[Recorded]:
    texts = transaction.rows("SELECT * FROM texts WHERE stream = ?", STREAM)
    # Whoever erased a name may have been erased in turn, by an event not read yet.
    history = History(STREAM, (KeptText(*row) for row in texts), absent=lambda _: True)
    history.extend(forks.checked(STREAM, _rows(transaction)))
    return history.log


def add(transaction: Transaction, event: Event, envelope: Envelope) -> None:
    last = [
        Link(row, bytes.fromhex(json.loads(row.state)["seal"]), None)
        for row in _rows(transaction, "DESC LIMIT 1")
    ]
    texts = seals.Texts(STREAM)
    rows = seals.Chain(texts, envelope, last).add(codec.encode_all([event], texts.hide))
    transaction.append(rows)
    transaction.insert("texts", texts.kept)
    _index(transaction, event)


def erase(transaction: Transaction, texts: Sequence[KeptText], envelope: Envelope) -> None:
    add(transaction, codec.TextsErased(digests=tuple(text.digest for text in texts)), envelope)
    for text in texts:
        transaction.rows("DELETE FROM texts WHERE stream = ? AND digest = ?", *text[:2])


def _absences(event: Event) -> Iterator[tuple[str, str]]:
    if isinstance(event, codec.TextsErased):
        yield from ((digest, _ERASED) for digest in event.digests)


def _index(transaction: Transaction, event: Event) -> None:
    transaction.insert_new("absent_texts", list(_absences(event)))


def index_again(transaction: Transaction) -> None:
    log = read(transaction)
    transaction.rows("DELETE FROM absent_texts")
    for recorded in log:
        _index(transaction, recorded.event)


def accounted_for(transaction: Transaction) -> set[str]:
    """The digests of the texts that may be missing, by the sealed events and not by the index."""
    return {digest for each in read(transaction) for digest, _ in _absences(each.event)}


def absent(transaction: Transaction, digests: Collection[str]) -> set[str]:
    sql = f"SELECT digest FROM absent_texts WHERE digest IN ({marks(digests)})"
    return {digest for (digest,) in transaction.rows(sql, *digests)}
