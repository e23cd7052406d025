"""Signing the log as it stands, and checking it against an earlier signature.

A checkpoint gives the origin `renonce/<log id>`, the number of events, the root in base64, and the
extension lines `time` and `key`. A leaf is the line `<stream> <version> <topic>` followed by the
whole state, in the log's order.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from itertools import groupby, zip_longest

from eventsourcing.application import LocalNotificationLog

from renonce.adapters.errors import Damaged, NotVerified
from renonce.adapters.store import journal, signing, streams
from renonce.adapters.store.database import Database, EventRow, Row, Transaction
from renonce.adapters.store.signing import CheckpointNote, Key
from renonce.adapters.wording import remedies
from renonce.adapters.wording.terms import count, short_id, tr


def leaf_hash(data: bytes) -> bytes:
    return sha256(b"\x00" + data).digest()


def leaf_of(row: EventRow) -> bytes:
    state = row.state if isinstance(row.state, bytes) else b""
    return leaf_hash(f"{row.stream} {row.version} {row.name}\n".encode() + state)


def _node(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


@dataclass
class Tree:
    """The Merkle tree of RFC 9162, kept as just the roots of its complete subtrees."""

    size: int = 0
    peaks: list[bytes] = field(default_factory=list)

    def add(self, leaf: bytes) -> None:
        """Add a leaf. As in binary addition, each carry joins two subtrees of one size."""
        carries = self.size
        while carries & 1:
            leaf = _node(self.peaks.pop(), leaf)
            carries >>= 1
        self.peaks.append(leaf)
        self.size += 1

    @property
    def root(self) -> bytes:
        if not self.peaks:
            return sha256().digest()
        root = self.peaks[-1]
        for peak in reversed(self.peaks[:-1]):
            root = _node(peak, root)
        return root


_PAGE = 10_000
_HINT = 4
"""The bytes kept of each leaf. They prove nothing, but show which event made a root differ."""


def checkpoint(
    database: Database, key: Key, on_progress: Callable[[int], None] = lambda _: None
) -> str:
    """Sign the log and return the note. Only the events since the last checkpoint are read."""
    database.claim()
    while True:
        with database.writing() as transaction:
            tree, position, last = _resume(transaction, key)
            page = _notified(database, position)
            leaves = [(row, leaf_of(row)) for _, row in page]
            transaction.insert("checkpointed", list(_hints(tree.size, leaves)))
            for _, leaf in leaves:
                tree.add(leaf)
            if page:
                position, last = page[-1][0], leaves[-1][1].hex()
            now = datetime.now(UTC).isoformat(timespec="seconds")
            note = CheckpointNote(
                database.id, tree.size, tree.root, now, signing.public(key)
            ).signed(key)
            peaks = [peak.hex() for peak in tree.peaks]
            transaction.set("tree", json.dumps([note, peaks, position, last]))
        on_progress(len(page))
        if len(page) < _PAGE:
            return note


def _notified(database: Database, after: int) -> list[tuple[int, EventRow]]:
    page = LocalNotificationLog(database.notifications, _PAGE).select(after + 1, _PAGE)
    return [
        (
            n.id,
            EventRow(str(n.originator_id).replace("-", ""), n.originator_version, n.topic, n.state),
        )
        for n in page
    ]


def _resume(transaction: Transaction, key: Key) -> tuple[Tree, int, str]:
    """Return the tree saved with the last checkpoint if this key signed it, or else a new one."""
    with suppress(ValueError, TypeError, NotVerified):
        note, peaks, position, last = json.loads(transaction.setting("tree") or "")
        signed = signing.read_checkpoint(note.encode())
        tree = Tree(signed.size, [bytes.fromhex(peak) for peak in peaks])
        whole = len(peaks) == tree.size.bit_count() and tree.root == signed.root
        if whole and signed.key == signing.public(key):
            ending = streams.in_order(transaction, position - 1, 1)
            if tree.size and [leaf_of(row).hex() for _, row in ending] != [last]:
                message = tr("The log has changed under its last checkpoint.")
                raise Damaged(message, remedy=remedies.VERIFY.fill())
            return tree, position, last
    transaction.rows("DELETE FROM checkpointed")
    return Tree(), 0, ""


def _hints(first: int, leaves: Sequence[tuple[EventRow, bytes]]) -> Iterator[Row]:
    """Yield a row of `checkpointed` for each run of one stream's events."""
    for stream, grouped in groupby(leaves, key=lambda pair: pair[0].stream):
        run = list(grouped)
        yield first, stream, run[0][0].version, b"".join(leaf[:_HINT] for _, leaf in run)
        first += len(run)


def faults(transaction: Transaction, signed: CheckpointNote) -> list[str]:
    if signed.log not in journal.lineage(transaction):
        return [tr("The checkpoint is of another log ({log}).", log=signed.log)]
    tree = Tree()
    for row in streams.every_event(transaction):
        if tree.size < signed.size:
            tree.add(leaf_of(row))
    if (tree.size, tree.root) == (signed.size, signed.root):
        return []
    found = [tr("The log is not as it was at the checkpoint of {time}.", time=signed.time)]
    if missing := signed.size - tree.size:
        found.append(
            count("At least {n} event is missing.", "At least {n} events are missing.", missing)
        )
    return [*found, *_first_difference(transaction)]


def _first_difference(transaction: Transaction) -> Iterator[str]:
    for expected, row in zip_longest(_hinted(transaction), streams.every_event(transaction)):
        if expected is None:
            return
        if row is None or (row.stream, row.version, leaf_of(row)[:_HINT]) != expected:
            stream, version, _ = expected
            yield tr(
                "The first to differ is deal {deal}, event {version}: changed, moved or removed.",
                deal=short_id(stream),
                version=version,
            )
            return


def _hinted(transaction: Transaction) -> Iterator[tuple[str, int, bytes]]:
    after = -1
    sql = "SELECT * FROM checkpointed WHERE leaf > ? ORDER BY leaf LIMIT 1000"
    while page := transaction.rows(sql, after):
        for _, stream, version, hints in page:
            for step in range(len(hints) // _HINT):
                yield stream, version + step, hints[step * _HINT : (step + 1) * _HINT]
        after = page[-1][0]
