"""Reading and writing whole streams, inside a transaction."""

import os
import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from renonce.adapters.errors import UnknownDeal
from renonce.adapters.store import seals
from renonce.adapters.store.codec import TextsErased
from renonce.adapters.store.database import SHORT_ID, Stored, Transaction, marks
from renonce.adapters.store.seals import KeptText, Sealed
from renonce.adapters.wording.terms import tr
from renonce.projections.trail import Recorded

OWN_STREAM = "0" * 32
"""For what belongs to no deal."""
_PAGE = 200
_PAGE_OF_EVENTS = 5_000


class Stream(NamedTuple):
    """As stored, and not yet checked."""

    id: str
    rows: list[Stored]
    texts: list[KeptText]


def new_id() -> str:
    """A UUID of version 7: in order of time, so that inserts land at the end of the index."""
    random = os.urandom(10).hex()
    variant = "89ab"[int(random[3], 16) % 4]
    return f"{time.time_ns() // 1_000_000:012x}7{random[:3]}{variant}{random[4:19]}"


def find(transaction: Transaction, name: str) -> str:
    """The deal with this id, or whose id ends so."""
    digits = name.strip().lower().replace("-", "")
    found = []
    if re.fullmatch(f"[0-9a-f]{{{SHORT_ID},32}}", digits):
        rows = transaction.rows(
            f"SELECT {transaction.stream} FROM stored_events "
            f"WHERE originator_version = 1 AND {transaction.short_id} = ?",
            digits[-SHORT_ID:],
        )
        found = [each for (each,) in rows if each.endswith(digits) and each != OWN_STREAM]
    if len(found) > 1:
        raise UnknownDeal(tr("{name} could be {ids:or}. Give more of it.", name=name, ids=found))
    if not found and re.fullmatch("[0-9a-f]{32}", digits) and digits != OWN_STREAM:
        # A deal whose first event is gone is damaged, not unknown.
        found = [each.id for each in fetch(transaction, [digits]) if each.rows]
    if not found:
        raise UnknownDeal(tr("There is no deal {name} in this log.", name=name))
    return str(found[0])


def fetch(transaction: Transaction, ids: Sequence[str]) -> list[Stream]:
    if not ids:
        return []
    rows, texts = defaultdict(list), defaultdict(list)
    for row in transaction.rows(
        f"SELECT {transaction.stream}, originator_version, topic, state FROM stored_events "
        f"WHERE originator_id IN ({marks(ids)}) ORDER BY originator_id, originator_version",
        *ids,
    ):
        rows[row[0]].append(Stored(*row))
    for text in transaction.rows(f"SELECT * FROM texts WHERE stream IN ({marks(ids)})", *ids):
        texts[text[0]].append(KeptText(*text))
    return [Stream(each, rows[each], texts[each]) for each in ids]


def position(transaction: Transaction, stream: str) -> int:
    sql = f"SELECT min({transaction.position}) FROM stored_events WHERE originator_id = ?"
    return int(transaction.rows(sql, stream)[0][0])


def every_deal(transaction: Transaction) -> Iterator[Stream]:
    """In the order stored, a page at a time."""
    position = 0
    while page := transaction.rows(
        f"SELECT {transaction.position}, {transaction.stream} FROM stored_events "
        f"WHERE originator_version = 1 AND {transaction.position} > ? "
        f"ORDER BY {transaction.position} LIMIT {_PAGE}",
        position,
    ):
        yield from fetch(transaction, [each for _, each in page if each != OWN_STREAM])
        position = page[-1][0]


def every_stream(transaction: Transaction) -> Iterator[Stream]:
    """By id, so that one which has lost its first event is found too."""
    yield from (each for each in fetch(transaction, [OWN_STREAM]) if each.rows)
    after = OWN_STREAM
    # The limit is inside, or PostgreSQL may make the whole log distinct for each page.
    while page := transaction.rows(
        "SELECT DISTINCT originator_id FROM (SELECT originator_id FROM stored_events "
        f"WHERE originator_id > ? ORDER BY 1 LIMIT {_PAGE_OF_EVENTS}) AS page ORDER BY 1",
        after,
    ):
        ids = [str(each).replace("-", "") for (each,) in page]
        yield from fetch(transaction, ids)
        after = str(page[-1][0])


def in_order(transaction: Transaction, after: int, limit: int) -> list[tuple[int, Stored]]:
    """The events that follow a position in the log, each with its own."""
    rows = transaction.rows(
        f"SELECT {transaction.position}, {transaction.stream}, originator_version, topic, state "
        f"FROM stored_events WHERE {transaction.position} > ? ORDER BY 1 LIMIT {limit}",
        after,
    )
    return [(row[0], Stored(*row[1:])) for row in rows]


def every_event(transaction: Transaction) -> Iterator[Stored]:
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


def read(transaction: Transaction, stream: Stream | str) -> list[Recorded]:
    if isinstance(stream, str):
        (stream,) = fetch(transaction, [stream])
    return seals.opened(stream.rows, stream.texts, cache(lambda: erased(transaction)))


def erased(transaction: Transaction) -> set[str]:
    """The digests of the texts that were erased on purpose."""
    (own,) = fetch(transaction, [OWN_STREAM])
    events = (each.event for each in seals.opened(own.rows, own.texts, _Anything))
    return {each for event in events if isinstance(event, TextsErased) for each in event.digests}


class _Anything:
    """Whoever erased a name may have been erased in turn, by an event not read yet."""

    def __contains__(self, _: object) -> bool:
        return True


def write(transaction: Transaction, batch: Sequence[Sealed]) -> None:
    transaction.append([event for each in batch for event in each.events])
    transaction.insert("texts", [text for each in batch for text in each.texts])
