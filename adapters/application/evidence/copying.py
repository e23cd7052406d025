"""Copying a whole log, seals and all: backup, restore, and reading a `log` export."""

from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path

from renonce.adapters.application import repository
from renonce.adapters.application.opening import open_log
from renonce.adapters.application.results import Totals
from renonce.adapters.errors import Damaged
from renonce.adapters.formats.files import Progress
from renonce.adapters.store import copying, journal, streams
from renonce.adapters.store.database import Database, Transaction


def copy(source: Database, target: Database, on_progress: Progress = lambda _: None) -> Totals:
    """Copy a log from one consistent view, while others go on writing to it."""
    with closing(_parts(source)) as parts, target.writing() as writing:
        return _receive(writing, parts, on_progress)


def _parts(source: Database) -> Generator[copying.LogPart, None, None]:
    """Yield the parts in their own transaction, so that a failure names the log that is read."""
    with source.reading() as transaction:
        yield from copying.parts(transaction)


def back_up(source: Database, path: Path, on_progress: Progress = lambda _: None) -> Totals:
    with closing(open_log(path)) as target:
        return copy(source, target, on_progress)


def move_in(transaction: Transaction, parts: Iterator[copying.LogPart]) -> list[str]:
    """Copy an exported log and return its deals.

    Unlike a backup, it is refused if a seal is broken.
    """
    _receive(transaction, parts, lambda _: None)
    for stream in streams.every_stream(transaction):
        streams.read(transaction, stream)
    return [each.id for each in streams.every_deal(transaction)]


def _receive(
    transaction: Transaction, given: Iterator[copying.LogPart], on_progress: Progress
) -> Totals:
    copying.receive(transaction, given)
    with suppress(Damaged):
        journal.index_again(transaction)
    deals, damaged = 0, []
    for ids in streams.in_pages(transaction, streams.deals_after):
        damaged += repository.reload_rows(transaction, ids)
        deals += len(ids)
        on_progress(len(ids))
    for session in streams.every_session(transaction):
        damaged += repository.reload_rows(transaction, [session.id])
    return Totals(deals, damaged)
