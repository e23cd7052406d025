"""Running a function on every stream of a log, in several processes if the log is large."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import count
from typing import TypeVar

from renonce.adapters.application import workers
from renonce.adapters.formats.files import Progress
from renonce.adapters.store import streams
from renonce.adapters.store.connect import connect
from renonce.adapters.store.database import Database, Transaction
from renonce.adapters.store.streams import Pages, Stream

T = TypeVar("T")
Work = Callable[[Transaction, Stream], T]
WORTH_STARTING = 100_000
"""The fewest events for which workers are started. Fewer are read before one is ready."""


def scan(database: Database, pages: Pages, work: Work[T]) -> Iterator[list[T]]:
    """Yield each page's results in order. No transaction is open while the caller has a page."""
    with database.reading() as transaction:
        last = streams.end(transaction)
    processes = min(workers.cores(), workers.MOST)
    if not database.location or processes < 2 or last < WORTH_STARTING:
        return _share(database, pages, work, last)
    shares = [
        partial(_elsewhere, database.location, pages, work, last, first, processes)
        for first in range(processes)
    ]
    return workers.in_turn(shares, lambda _: None, at_a_time=1)


def _elsewhere(
    location: str, pages: Pages, work: Work[T], last: int, first: int, step: int, _: Progress
) -> Iterator[list[T]]:
    with closing(connect(location, create=False)) as database:
        yield from _share(database, pages, work, last, first, step)


def _share(
    database: Database, pages: Pages, work: Work[T], last: int, first: int = 0, step: int = 1
) -> Iterator[list[T]]:
    after = None
    for number in count():
        with database.reading() as transaction:
            if not (page := pages(transaction, after, last)):
                return
            after = page.next
            if number % step != first:
                continue
            done = [work(transaction, each) for each in streams.fetch(transaction, page.ids)]
        yield done
