"""The log's own stream, for what belongs to no deal. It stays in its log.

A text may be missing only where an event here accounts for it. `absent_texts`, `arrivals`,
`signers` and `kept_labels` are indexes of these events, and are made again from them.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from renonce.adapters.store import appending, seals, titles
from renonce.adapters.store.database import EventRow, Transaction, marks
from renonce.adapters.store.history import History
from renonce.adapters.store.journal_events import CasesReceived, KeyNamed, LabelsKept, TextsErased
from renonce.adapters.store.seals import KeptText, Link
from renonce.domain import values
from renonce.domain.events import Event
from renonce.projections.trail import Arrival, Envelope, Recorded

STREAM = "0" * 32
ERASED, WITHHELD = "erased", "withheld"
_INDEXES = ("absent_texts", "arrivals", "signers", "kept_labels")
_AT_A_TIME = 5_000


def _rows(transaction: Transaction, order: str = "") -> list[EventRow]:
    found = transaction.rows(
        "SELECT originator_version, topic, state FROM stored_events WHERE originator_id = ? "
        f"ORDER BY originator_version {order}",
        STREAM,
    )
    return [EventRow(STREAM, *row) for row in found]


def read(transaction: Transaction) -> list[Recorded]:
    texts = transaction.rows("SELECT * FROM texts WHERE stream = ?", STREAM)
    # Whoever erased a name may have been erased in turn, by an event not read yet.
    history = History(STREAM, (KeptText(*row) for row in texts), absent=lambda _: True)
    history.extend(seals.checked(STREAM, _rows(transaction)))
    return history.log


def add(transaction: Transaction, event: Event, envelope: Envelope) -> None:
    # A new event needs only the last seal, and a federation's journal is too long to read whole.
    end = History(STREAM, (), absent=lambda _: False)
    for row in _rows(transaction, "DESC LIMIT 1"):
        end.links.append(Link(row, bytes.fromhex(seals.seal_of(row)), None))
    appending.append(transaction, end, [event], envelope)
    _index(transaction, event, envelope.at)


def erase(transaction: Transaction, texts: Sequence[tuple[str, str]], envelope: Envelope) -> None:
    """Erase texts, each given as a stream and a digest. One that has not come yet never will.

    The texts that they are copies of count as erased too.
    """
    kept = titles.before_erasing(transaction, texts)
    if kept.findings or kept.labels:
        add(transaction, kept, envelope)
    sql = "SELECT * FROM texts WHERE stream = ? AND digest = ?"
    held = [KeptText(*row) for text in texts for row in transaction.rows(sql, *text)]
    digests = [*(digest for _, digest in texts), *(d for text in held for d in text.originals)]
    add(transaction, TextsErased(digests=tuple(dict.fromkeys(digests))), envelope)
    for text in texts:
        transaction.rows("DELETE FROM texts WHERE stream = ? AND digest = ?", *text)


def _index(transaction: Transaction, event: Event, at: datetime) -> None:
    match event:
        case TextsErased():
            _unlist(transaction, event.digests)
            transaction.insert_new("absent_texts", [(each, ERASED) for each in event.digests])
        case CasesReceived():
            _unlist(transaction, event.filled)
            _unlist(transaction, event.said_erased)
            said = [(each, event.key or WITHHELD) for each in event.said_erased]
            transaction.insert_new("absent_texts", said)
            transaction.insert_new("absent_texts", [(each, WITHHELD) for each in event.withheld])
            came = [
                (gained.stream, seal, at.isoformat(), event.key, gained.origin)
                for gained in event.gained
                for seal in gained.commands
            ]
            transaction.insert_new("arrivals", came)
            if event.key:
                transaction.insert_new("signers", [(event.key, None)])
        case KeyNamed():
            name = None if event.name is values.ERASED else str(event.name)
            transaction.rows("DELETE FROM signers WHERE key = ?", event.key)
            transaction.insert("signers", [(event.key, name)])
            titles.name_key(transaction, event.key, name)
        case LabelsKept():
            titles.keep(transaction, event)


def _unlist(transaction: Transaction, digests: Sequence[str]) -> None:
    for some in _in_batches(digests):
        transaction.rows(f"DELETE FROM absent_texts WHERE digest IN ({marks(some)})", *some)


def _in_batches(digests: Sequence[str]) -> Iterator[Sequence[str]]:
    """Split the digests, since a statement takes only so many parameters."""
    return (digests[at : at + _AT_A_TIME] for at in range(0, len(digests), _AT_A_TIME))


def index_again(transaction: Transaction, into: Transaction | None = None) -> None:
    log, into = read(transaction), into or transaction
    for table in _INDEXES:
        into.rows(f"DELETE FROM {table}")
    for recorded in log:
        _index(into, recorded.event, recorded.envelope.at)


def is_indexed(transaction: Transaction, spare: Transaction) -> bool:
    """Return whether the indexes match the events.

    They are made again in `spare`, a scratch log.
    """
    index_again(transaction, spare)
    queries = [f"SELECT * FROM {table}" for table in _INDEXES]
    return all(set(transaction.rows(sql)) == set(spare.rows(sql)) for sql in queries)


def accounted_for(transaction: Transaction) -> set[str]:
    """Return the digests of the texts that may be missing, by the events and not by the index."""
    found = set[str]()
    for each in read(transaction):
        if isinstance(each.event, TextsErased):
            found.update(each.event.digests)
        elif isinstance(each.event, CasesReceived):
            found.difference_update(each.event.filled)
            found.update(each.event.withheld, each.event.said_erased)
    return found


def texts_changed_since(transaction: Transaction, time: datetime) -> set[str]:
    """Return the digests of the texts that were erased since then, or came after their events."""
    found = set[str]()
    for event in (each.event for each in read(transaction) if each.envelope.at >= time):
        if isinstance(event, TextsErased):
            found.update(event.digests)
        elif isinstance(event, CasesReceived):
            found.update(event.filled)
    return found


def absent(transaction: Transaction, digests: Collection[str]) -> dict[str, str]:
    """Return the texts that are missing on purpose, each with why, or with the erasing key."""
    found = dict[str, str]()
    for some in _in_batches(list(digests)):
        sql = f"SELECT digest, why FROM absent_texts WHERE digest IN ({marks(some)})"
        found.update(transaction.rows(sql, *some))
    return found


def erased(transaction: Transaction) -> set[str]:
    sql = "SELECT digest FROM absent_texts WHERE why = ?"
    return {digest for (digest,) in transaction.rows(sql, ERASED)}


def signers(transaction: Transaction) -> dict[str, str | None]:
    """Return each key that has been seen, with its name."""
    return dict(transaction.rows("SELECT key, name FROM signers ORDER BY key"))


def logs_brought(transaction: Transaction) -> list[tuple[str, str]]:
    """Return each key with the id of each other log whose deals or sessions it has sent."""
    sql = "SELECT DISTINCT key, origin FROM arrivals WHERE key IS NOT NULL ORDER BY 1, 2"
    own = lineage(transaction)
    return [(key, log) for key, log in transaction.rows(sql) if log and log not in own]


def senders(transaction: Transaction) -> set[str]:
    """Return the ids of the logs whose own files have been taken in."""
    return {each.event.log for each in read(transaction) if isinstance(each.event, CasesReceived)}


def lineage(transaction: Transaction) -> list[str]:
    """Return the ids of the logs that this one was copied from, oldest first, and then its own."""
    return [*(transaction.setting("copied_from") or "").split(), transaction.setting("log") or ""]


def origin(transaction: Transaction, stream: str) -> str:
    """Return the log that opened a deal of format 1, as its sender said. It is ours by default."""
    told = transaction.rows("SELECT origin FROM arrivals WHERE stream = ? LIMIT 1", stream)
    return str(told[0][0]) if told else lineage(transaction)[0]


def with_arrivals(transaction: Transaction, history: History) -> list[Recorded]:
    sql = "SELECT seal, at, key, name FROM arrivals LEFT JOIN signers USING (key) WHERE stream = ?"
    came = {
        bytes.fromhex(seal): Arrival(datetime.fromisoformat(at), key, name)
        for seal, at, key, name in transaction.rows(sql, history.deal)
    }
    if not came:
        return history.log
    log, arrival = [], None
    for link, recorded in zip(history.links, history.log, strict=True):
        if seals.opens_a_command(link):
            arrival = came.get(link.seal)
        log.append(replace(recorded, arrival=arrival))
    return log


_UNVOUCHED = "unvouched"
"""The setting that counts the first events of the journal, whose keys nobody here accepted."""


def accepted_keys(transaction: Transaction) -> dict[str, set[str | None]]:
    """Return each key that someone here has accepted by naming it, with their offices."""
    found: dict[str, set[str | None]] = {}
    if not any(signers(transaction).values()):
        return found
    for each in read(transaction)[int(transaction.setting(_UNVOUCHED) or 0) :]:
        if isinstance(each.event, KeyNamed) and each.event.name is not values.ERASED:
            found.setdefault(each.event.key, set()).add(each.envelope.office)
    return found


def distrust_keys_so_far(transaction: Transaction) -> None:
    """Accept no key named so far. They came with a stranger's log, and nobody here chose them."""
    transaction.set(_UNVOUCHED, str(len(read(transaction))))
