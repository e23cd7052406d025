"""Finding and reading whole streams of events, inside a transaction."""

import os
import re
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from renonce.adapters.errors import Damaged, UnknownDeal
from renonce.adapters.store import codec, journal, seals
from renonce.adapters.store.database import EventRow, Transaction, marks
from renonce.adapters.store.history import Absent, History
from renonce.adapters.store.journal_events import AccessChanged
from renonce.adapters.store.seals import Branch, KeptText
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import SHORT_ID, short_id, tr
from renonce.projections.trail import Recorded

SESSION = "session-opened.1"
"""A stream that starts with anything else is a deal."""
ID_TICK = 250
"""The nanoseconds that must lie between two ids for them to sort in the order of their times."""
_PAGE = 100
_PAGE_OF_EVENTS = 5_000
_DIGEST = re.compile(rb'"\$text":"(\w+)"')
_as_stored = partial(tuple.__new__, EventRow)
"""This does what `EventRow(*row)` does, at a third of the cost."""


class Stream(NamedTuple):
    """A deal as stored, with its branches, and not yet checked."""

    id: str
    rows: list[EventRow]
    texts: list[KeptText]
    branches: list[Branch]

    @property
    def is_session(self) -> bool:
        return any(row.name == SESSION for row in self.rows if row.version == 1)

    @property
    def digests(self) -> list[str]:
        """Return the digest of every text that its events refer to."""
        return digests_in(self.rows)


def digests_in(rows: Iterable[EventRow]) -> list[str]:
    return [each.decode() for each in _DIGEST.findall(b"".join([row.state for row in rows]))]


def new_id(nanoseconds: int | None = None) -> str:
    """Return a UUID of version 7.

    Lists are sorted by it, so it holds a fraction of a millisecond.
    """
    ticks = (nanoseconds or time.time_ns()) * 0x1000 // 1_000_000
    milliseconds, fraction = divmod(ticks, 0x1000)
    random = os.urandom(8).hex()
    variant = "89ab"[int(random[0], 16) % 4]
    return f"{milliseconds:012x}7{fraction:03x}{variant}{random[1:]}"


def with_id_ending(transaction: Transaction, name: str, *, sessions: bool) -> list[str]:
    digits = name.strip().lower().replace("-", "")
    if not re.fullmatch(f"[0-9a-f]{{{SHORT_ID},32}}", digits):
        return []
    rows = transaction.rows(
        f"SELECT {transaction.stream}, topic FROM stored_events "
        f"WHERE originator_version = 1 AND {transaction.short_id} = ?",
        short_id(digits),
    )
    wanted = (each for each, first in rows if (first == SESSION) == sessions)
    return [each for each in wanted if each.endswith(digits) and each != journal.STREAM]


def find(transaction: Transaction, name: str) -> str:
    """Return the deal that has this id, or whose id ends with these digits."""
    digits = name.strip().lower().replace("-", "")
    found = with_id_ending(transaction, name, sessions=False)
    if len(found) > 1:
        raise UnknownDeal(
            tr("{name} could be {ids:or}. Give more of it.", name=name, ids=found),
            code="ambiguous-deal",
        )
    if not found and re.fullmatch("[0-9a-f]{32}", digits) and digits != journal.STREAM:
        # A deal whose first event is gone is damaged, not unknown.
        found = [
            each.id for each in fetch(transaction, [digits]) if each.rows and not each.is_session
        ]
    if not found:
        raise UnknownDeal(tr("There is no deal {name} in this log.", name=name))
    return str(found[0])


def fetch(transaction: Transaction, ids: Sequence[str]) -> list[Stream]:
    if not ids:
        return []
    found = {each: Stream(each, [], [], []) for each in ids}
    rows_of = {each: found[each].rows for each in ids}
    for branch in _branches(transaction, ids):
        found[branch.deal].branches.append(branch)
        rows_of[branch.stream] = found[branch.deal].rows
    rows = transaction.rows(
        f"SELECT {transaction.stream}, originator_version, topic, state FROM stored_events "
        f"WHERE originator_id IN ({marks(rows_of)}) ORDER BY originator_id, originator_version",
        *rows_of,
    )
    for stream, its_rows in groupby(rows, itemgetter(0)):
        rows_of[stream] += map(_as_stored, its_rows)
    for text in transaction.rows(f"SELECT * FROM texts WHERE stream IN ({marks(ids)})", *ids):
        found[text[0]].texts.append(KeptText(*text))
    return [found[each] for each in ids]


def _branches(transaction: Transaction, ids: Sequence[str], column: str = "deal") -> list[Branch]:
    sql = f"SELECT * FROM branches WHERE {column} IN ({marks(ids)})"
    return [Branch(*row) for row in transaction.rows(sql, *ids)]


def owners(transaction: Transaction, ids: Collection[str]) -> dict[str, tuple[str, bool]]:
    """Return the deal or session that each stream belongs to, and whether it is a session."""
    owner = {each: each for each in ids}
    owner |= {each.stream: each.deal for each in _branches(transaction, list(ids), "stream")}
    sessions = transaction.rows(
        f"SELECT {transaction.stream} FROM stored_events WHERE originator_version = 1 "
        f"AND topic = '{SESSION}' AND originator_id IN ({marks(owner)})",
        *owner.values(),
    )
    return {stream: (id, (id,) in sessions) for stream, id in owner.items()}


def lengths(transaction: Transaction, ids: Sequence[str]) -> Counter[str]:
    """Return how many events each deal has."""
    deal_of = {each: each for each in ids}
    deal_of |= {branch.stream: branch.deal for branch in _branches(transaction, ids)}
    found = Counter[str]()
    for stream, events in transaction.rows(
        f"SELECT {transaction.stream}, count(*) FROM stored_events "
        f"WHERE originator_id IN ({marks(deal_of)}) GROUP BY originator_id",
        *deal_of,
    ):
        found[deal_of[stream]] += events
    return found


def is_current(transaction: Transaction, history: History) -> bool:
    """Return whether no event or text has been added or erased since the history was read."""
    known = {link.row.stream for link in history.links}
    (found,) = transaction.rows(
        f"SELECT (SELECT count(*) FROM stored_events WHERE originator_id IN ({marks(known)})), "
        "(SELECT count(*) FROM branches WHERE deal = ?), "
        "(SELECT count(*) FROM texts WHERE stream = ?)",
        *known,
        history.deal,
        history.deal,
    )
    return found == (len(history.log), len(known) - 1, len(history.texts))


def is_empty(transaction: Transaction) -> bool:
    """Return whether the log is empty.

    Changes of access, which a first start makes, count only once a checkpoint has signed them.
    """
    other = "SELECT 1 FROM stored_events WHERE topic <> ? LIMIT 1"
    signed = "SELECT 1 FROM checkpointed LIMIT 1"
    return not (transaction.rows(other, codec.NAMES[AccessChanged]) or transaction.rows(signed))


def position(transaction: Transaction, stream: str) -> int:
    sql = f"SELECT min({transaction.position}) FROM stored_events WHERE originator_id = ?"
    return int(transaction.rows(sql, stream)[0][0])


def end(transaction: Transaction) -> int:
    """Return the last position. The pages up to it are the same for every reader."""
    return int(
        transaction.rows(f"SELECT max({transaction.position}) FROM stored_events")[0][0] or 0
    )


class StreamPage(NamedTuple):
    ids: list[str]
    next: int | str


def deals_after(transaction: Transaction, after: int | str | None, last: int) -> StreamPage | None:
    """Return the next page of deals, in the order in which they were stored."""
    return _opened_after(transaction, after, last, sessions=False)


def _opened_after(
    transaction: Transaction, after: int | str | None, last: int, *, sessions: bool
) -> StreamPage | None:
    position, comparison = transaction.position, "=" if sessions else "<>"
    found = transaction.rows(
        f"SELECT {position}, {transaction.stream} FROM stored_events "
        f"WHERE originator_version = 1 AND {position} > ? AND {position} <= ? "
        f"AND topic {comparison} '{SESSION}' ORDER BY {position} LIMIT {_PAGE}",
        after or 0,
        last,
    )
    return (
        StreamPage([id for _, id in found if id != journal.STREAM], found[-1][0]) if found else None
    )


def streams_after(
    transaction: Transaction, after: int | str | None, last: int
) -> StreamPage | None:
    """Return the next page of streams by id, even those that have lost their first event."""
    if after is None:
        return StreamPage([journal.STREAM], journal.STREAM)
    # Each is one step in the index from the last, where DISTINCT would read every event.
    following = (
        f"(SELECT originator_id FROM stored_events WHERE {transaction.position} + 0 <= ? "
        "AND originator_id > {} ORDER BY 1 LIMIT 1)"
    )
    found = transaction.rows(
        f"WITH RECURSIVE page (id, number) AS (SELECT {following.format('?')}, 1 UNION ALL "
        f"SELECT {following.format('page.id')}, number + 1 FROM page "
        f"WHERE id IS NOT NULL AND number < {_PAGE}) "
        "SELECT id FROM page WHERE id IS NOT NULL ORDER BY number",
        last,
        after,
        last,
    )
    if not found:
        return None
    ids = [str(each).replace("-", "") for (each,) in found]
    branches = {each.stream for each in _branches(transaction, ids, "stream")}
    return StreamPage([each for each in ids if each not in branches], str(found[-1][0]))


Pages = Callable[[Transaction, int | str | None, int], StreamPage | None]


def in_pages(transaction: Transaction, pages: Pages) -> Iterator[list[str]]:
    """Yield the ids of the streams that `pages` lists, a page at a time."""
    after, last = None, end(transaction)
    while page := pages(transaction, after, last):
        yield page.ids
        after = page.next


def _every(transaction: Transaction, pages: Pages) -> Iterator[Stream]:
    for ids in in_pages(transaction, pages):
        yield from (each for each in fetch(transaction, ids) if each.rows)


def every_deal(transaction: Transaction) -> Iterator[Stream]:
    return _every(transaction, deals_after)


def every_session(transaction: Transaction) -> Iterator[Stream]:
    return _every(transaction, partial(_opened_after, sessions=True))


def every_stream(transaction: Transaction) -> Iterator[Stream]:
    return _every(transaction, streams_after)


def changed(transaction: Transaction, sizes: Mapping[str, tuple[int, int]]) -> list[str]:
    """Return the deals that no longer have the given numbers of events and texts."""
    events = lengths(transaction, list(sizes))
    sql = f"SELECT stream, count(*) FROM texts WHERE stream IN ({marks(sizes)}) GROUP BY stream"
    texts = dict[str, int](transaction.rows(sql, *sizes))
    return [id for id, size in sizes.items() if size != (events[id], texts.get(id, 0))]


def unopened(transaction: Transaction, ids: Sequence[str]) -> set[str]:
    """Return the ids that have no first event in the log."""
    well_formed = [each for each in ids if re.fullmatch("[0-9a-f]{32}", each)] or [journal.STREAM]
    found = transaction.rows(
        f"SELECT {transaction.stream} FROM stored_events "
        f"WHERE originator_version = 1 AND originator_id IN ({marks(well_formed)})",
        *well_formed,
    )
    return set(ids) - {id for (id,) in found}


def in_order(transaction: Transaction, after: int, limit: int) -> list[tuple[int, EventRow]]:
    """Return the events that follow a position in the log, each with its own position."""
    rows = transaction.rows(
        f"SELECT {transaction.position}, {transaction.stream}, originator_version, topic, state "
        f"FROM stored_events WHERE {transaction.position} > ? ORDER BY 1 LIMIT {limit}",
        after,
    )
    return [(row[0], EventRow(*row[1:])) for row in rows]


def every_event(transaction: Transaction) -> Iterator[EventRow]:
    position = -(2**63)
    while page := in_order(transaction, position, _PAGE_OF_EVENTS):
        yield from (row for _, row in page)
        position = page[-1][0]


def every_text(transaction: Transaction) -> Iterator[KeptText]:
    after = "", ""
    while page := transaction.rows(
        "SELECT * FROM texts WHERE (stream, digest) > (?, ?) ORDER BY stream, digest LIMIT 2000",
        *after,
    ):
        yield from (KeptText(*row) for row in page)
        after = page[-1][0], page[-1][1]


def every_branch(transaction: Transaction) -> list[Branch]:
    return [Branch(*row) for row in transaction.rows("SELECT * FROM branches ORDER BY stream")]


def opened(transaction: Transaction, stream: Stream | str, absent: Absent | None = None) -> History:
    """Decode a stream, and check every seal and every text."""
    whole = fetch(transaction, [stream])[0] if isinstance(stream, str) else stream
    links = seals.checked(whole.id, whole.rows, whole.branches)
    indexed = cache(lambda: journal.absent(transaction, whole.digests))
    origin = partial(journal.origin, transaction, whole.id)
    history = History(whole.id, whole.texts, absent or (lambda digest: digest in indexed()), origin)
    history.extend(links)
    return history


def read(transaction: Transaction, stream: Stream | str) -> list[Recorded]:
    return opened(transaction, stream).log


def cut_short(deal: str, length: int) -> Damaged:
    return seals.damage(deal, length + 1, N_("it is missing"))
