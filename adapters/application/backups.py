"""Copying a whole log: backing it up, restoring it, and moving an export into an empty log."""

from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

from renonce.adapters.application import repository
from renonce.adapters.application.commands import Command
from renonce.adapters.application.context import Context, open_log
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.output import drafted
from renonce.adapters.application.rights import Right
from renonce.adapters.application.summary import Totals
from renonce.adapters.errors import Damaged
from renonce.adapters.formats.files import Progress
from renonce.adapters.store import copying, journal, streams
from renonce.adapters.store.database import Database, Transaction
from renonce.adapters.wording.language import N_


def _copy(source: Database, target: Database, on_progress: Progress) -> Totals:
    """Copy a log from one consistent view, while others go on writing to it."""
    with closing(_parts(source)) as parts, target.writing() as writing:
        return _receive(writing, parts, on_progress)


def _parts(source: Database) -> Generator[copying.LogPart, None, None]:
    """Yield the parts in their own transaction, so that a failure names the log that is read."""
    with source.reading() as transaction:
        yield from copying.parts(transaction)


def move_in(transaction: Transaction, parts: Iterator[copying.LogPart]) -> list[str]:
    """Copy an exported log and return its deals. Unlike a backup, it must have no broken seal."""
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


class BackUp(Command):
    """Copy the log to a new SQLite file."""

    right = Right.KEEP_LOG
    path: Path

    def run(self, context: Context) -> Totals:
        with drafted(self.path) as draft, closing(open_log(draft)) as target:
            return _copy(context.database, target, context.on_progress)


class Restore(Command):
    """Copy a backup into an empty log."""

    right = Right.KEEP_LOG
    path: Annotated[Path, Help(N_("The backup."), metavar="FILE", positional=True)]

    def size(self) -> int:
        """Count the backup's deals. This shows that it opens, before a log is made for it."""
        with closing(open_log(self.path, create=False, read_only=True)) as source:
            return repository.size(source)

    def run(self, context: Context) -> Totals:
        # Its own events will move, which must not make it look like a copy.
        context.database.claim()
        with closing(open_log(self.path, create=False, read_only=True)) as source:
            return _copy(source, context.database, context.on_progress)
