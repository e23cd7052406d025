"""Making the analysts' tables again from the log, while others go on writing to it.

Each page of deals is replayed with no lock held, and its rows are then replaced in a short
transaction. So the tables are never empty, and keep whatever rights and views rest on them.
"""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from renonce.adapters.application import repository
from renonce.adapters.application.scanning import scan
from renonce.adapters.errors import Damaged
from renonce.adapters.formats.files import Progress
from renonce.adapters.store import journal, streams, tables
from renonce.adapters.store.connect import connect
from renonce.adapters.store.database import Database, Transaction, dashed
from renonce.adapters.store.streams import Stream
from renonce.projections.rows import TABLES, VERSION, Rows

_UNDER_WAY = "upgrading"
"""The setting that holds the time at which an upgrade of the tables last made progress."""
_SILENT_SECONDS = 10
Writing = Callable[[], AbstractContextManager[Transaction]]


class _Replayed(NamedTuple):
    id: str
    size: tuple[int, int]
    rows: Rows | Damaged


def rebuild(database: Database, on_progress: Progress = lambda _: None) -> list[Damaged]:
    """Make every row again, and return the damage found. A damaged deal gets no rows."""
    with database.writing() as transaction:
        tables.prepare(transaction)
    return _replace_all(database, database.writing, on_progress)


def upgrade(database: Database, *, wait: bool = False) -> None:
    """Rebuild tables of an older release. If another process is at it, go on only with `wait`."""
    with database.reading() as transaction:
        if not _is_due(transaction, wait):
            return
    with database.migrating() as transaction:
        if not _is_due(transaction, wait):
            return
        tables.prepare(transaction)
        if streams.is_empty(transaction):
            return
        transaction.set(_UNDER_WAY, str(time.time()))
    _replace_all(database, database.migrating, lambda _: None)


def _is_due(transaction: Transaction, wait: bool) -> bool:
    if heard_of := transaction.setting(_UNDER_WAY):
        return wait or abs(time.time() - float(heard_of)) > _SILENT_SECONDS
    return tables.version(transaction) < VERSION


def _index_the_journal(database: Database, writing: Writing) -> None:
    """Index the journal again. That can take seconds, so lock only if the index is wrong."""
    with suppress(Damaged), TemporaryDirectory() as folder:
        with (
            closing(connect(Path(folder, "spare.db"))) as spare,
            spare.writing() as draft,
            database.reading() as transaction,
        ):
            if journal.is_indexed(transaction, draft):
                return
        with writing() as transaction:
            journal.index_again(transaction)


def _replace_all(database: Database, writing: Writing, on_progress: Progress) -> list[Damaged]:
    _index_the_journal(database, writing)
    damaged = []
    with database.reading() as transaction:
        sessions = [each.id for each in streams.every_session(transaction)]
    for id in sessions:
        with writing() as transaction:
            _note_progress(transaction)
            damaged += repository.reload_rows(transaction, [id])
    for deals in filter(None, scan(database, streams.deals_after, _replay)):
        with writing() as transaction:
            _replace(transaction, deals)
        damaged += [each.rows for each in deals if isinstance(each.rows, Damaged)]
        on_progress(len(deals))
    strays = _strays(database)
    with writing() as transaction:
        for id in strays:
            tables.remove(transaction, [id])
            tables.remove(transaction, [id], sessions=True)
        transaction.unset(_UNDER_WAY)
    return damaged


def _replay(transaction: Transaction, stream: Stream) -> _Replayed:
    size = len(stream.rows), len(stream.texts)
    try:
        case = repository.case_of(stream.id, streams.read(transaction, stream))
    except Damaged as damage:
        return _Replayed(stream.id, size, damage)
    return _Replayed(stream.id, size, case.rows())


def _replace(transaction: Transaction, deals: list[_Replayed]) -> None:
    """Replace the deals' rows. Whoever changed a deal since its replay has written newer ones."""
    changed = streams.changed(transaction, {each.id: each.size for each in deals})
    if same := [each for each in deals if each.id not in changed]:
        tables.remove(transaction, [dashed(each.id) for each in same])
        tables.add(transaction, [e.rows for e in same if not isinstance(e.rows, Damaged)])
    _note_progress(transaction)


def _note_progress(transaction: Transaction) -> None:
    if transaction.setting(_UNDER_WAY):
        transaction.set(_UNDER_WAY, str(time.time()))


def _strays(database: Database) -> set[str]:
    """Return the ids of rows whose deal or session is not in the log."""
    found = set[str]()
    with database.reading() as transaction:
        for table in TABLES:
            after = ""
            while page := tables.owners_after(transaction, table, after):
                gone = streams.unopened(transaction, [id.replace("-", "") for id in page])
                found.update(id for id in page if id.replace("-", "") in gone)
                after = page[-1]
    return found
