"""The log in one SQLite file."""

import os
import sqlite3
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from eventsourcing.persistence import ConnectionUnavailableError, PersistenceError
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from renonce.adapters.errors import CannotOpen, Unavailable
from renonce.adapters.store.database import (
    SCHEMA_VERSION,
    SHORT_ID,
    WAIT_SECONDS,
    Database,
    Row,
    Transaction,
    fetched,
    marks,
    own_tables,
    query_failed,
)
from renonce.adapters.wording.terms import cannot_open, tr

APPLICATION_ID = int.from_bytes(b"RNCE")
_ROWS_AT_ONCE = 32
_BULK = 1000
_SHORT_ID = f"substr(originator_id, {33 - SHORT_ID})"
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
_READS = (
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
)
_WRITING = """
    PRAGMA secure_delete = ON; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY;
    PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 4000
"""
# INSERT OR REPLACE deletes a row without firing a delete trigger.
_NO_REPLACE = (
    "CREATE TRIGGER no_replace BEFORE INSERT ON stored_events WHEN EXISTS ("
    "SELECT 1 FROM stored_events WHERE originator_id = NEW.originator_id "
    "AND originator_version = NEW.originator_version) OR (NEW.rowid > 0 AND EXISTS ("
    f"SELECT 1 FROM stored_events WHERE rowid = NEW.rowid)) {_REFUSE}"
)
_GUARDS = [
    f"CREATE INDEX short_ids ON stored_events ({_SHORT_ID}) WHERE originator_version = 1",
    f"CREATE TRIGGER no_update BEFORE UPDATE ON stored_events {_REFUSE}",
    f"CREATE TRIGGER no_delete BEFORE DELETE ON stored_events {_REFUSE}",
    _NO_REPLACE,
]


class _Transaction(Transaction):
    position, stream, short_id = "rowid", "originator_id", _SHORT_ID

    def __init__(self, cursor: sqlite3.Cursor) -> None:
        self.cursor = cursor
        cursor.row_factory = None

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        return self.cursor.execute(sql, parameters).fetchall()

    def insert(self, table: str, rows: Sequence[Row]) -> None:
        """Many rows to a statement, and always as many, so that it is compiled once."""
        if not rows:
            return
        sql, one = f"INSERT INTO {table} VALUES ", f"({marks(rows[0])})"
        most = len(rows) - len(rows) % _ROWS_AT_ONCE
        if most:
            starts = range(0, most, _ROWS_AT_ONCE)
            groups = [list(chain(*rows[start : start + _ROWS_AT_ONCE])) for start in starts]
            self.cursor.executemany(sql + ",".join([one] * _ROWS_AT_ONCE), groups)
        self.cursor.executemany(sql + one, rows[most:])

    def append(self, events: Sequence[Row]) -> None:
        if len(events) < _BULK:
            self.insert("stored_events", events)
            return
        # This guard doubles the cost of a plain INSERT, which cannot replace anything. It is back
        # before the commit, so no other connection ever finds the log without it.
        self.cursor.execute("DROP TRIGGER IF EXISTS no_replace")
        self.insert("stored_events", events)
        self.cursor.execute(_NO_REPLACE)


@contextmanager
def scratch() -> Iterator[Transaction]:
    """A database that lasts only as long as it is in use."""
    with closing(sqlite3.connect("")) as connection:
        yield _Transaction(connection.cursor())


class SQLite(Database):
    def __init__(self, path: Path) -> None:
        self.path = path
        # Write-ahead logging needs files beside the log, which read-only media cannot take.
        frozen = path.is_file() and not os.access(path.parent, os.W_OK)
        immutable = frozen and not Path(f"{path}-wal").exists()
        self.uri = f"{path.absolute().as_uri()}?immutable={immutable:d}"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            is_new = self._claim_file()
        except (OSError, sqlite3.Error) as error:
            raise cannot_open(path, error) from None
        self.datastore = SQLiteDatastore(
            self.uri, lock_timeout=WAIT_SECONDS, pool_timeout=WAIT_SECONDS, max_overflow=50
        )
        self.recorder = SQLiteApplicationRecorder(self.datastore)
        if is_new:
            self._create()

    def _claim_file(self) -> bool:
        """Look first: the library turns any file that it opens over to write-ahead logging."""
        with closing(sqlite3.connect(self.uri, uri=True, timeout=WAIT_SECONDS)) as connection:
            application, tables = connection.execute(
                "SELECT application_id, (SELECT count(*) FROM sqlite_schema) "
                "FROM pragma_application_id"
            ).fetchone()
            if application != APPLICATION_ID and (application or tables):
                raise CannotOpen(tr("{path} is not a Renonce log.", path=self.path))
            deadline = time.monotonic() + WAIT_SECONDS
            while True:
                try:
                    connection.execute("PRAGMA journal_mode = WAL")
                    return not tables
                except sqlite3.OperationalError as error:
                    # This one statement does not wait for another process opening a new file.
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(0.02)

    def _create(self) -> None:
        with self.writing() as transaction:
            if transaction.rows("SELECT 1 FROM sqlite_schema"):
                return
            tables = own_tables("BLOB", clustered=" WITHOUT ROWID")
            for statement in (*self.recorder.create_table_statements, *_GUARDS, *tables):
                transaction.rows(statement)
            transaction.rows(f"PRAGMA application_id = {APPLICATION_ID}")
            transaction.set("schema", str(SCHEMA_VERSION))
            transaction.set("log", str(uuid.uuid4()))

    @contextmanager
    def _cursor(self, *, writer: bool) -> Iterator[sqlite3.Cursor]:
        try:
            with self.datastore.get_connection(commit=writer) as pooled, pooled.cursor() as cursor:
                try:
                    yield cursor
                finally:
                    pooled.rollback()
        except (sqlite3.Error, PersistenceError, ConnectionUnavailableError) as error:
            message = tr("Cannot use the log {path}: {cause}.", path=self.path, cause=error)
            raise Unavailable(message) from error

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._cursor(writer=False) as cursor:
            cursor.execute("BEGIN")
            yield _Transaction(cursor)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with self._cursor(writer=True) as cursor:
            cursor.executescript(_WRITING)
            # A plain BEGIN fails at once if someone else writes between our read and our write.
            cursor.execute("BEGIN IMMEDIATE")
            yield _Transaction(cursor)
            cursor.execute("COMMIT")

    def query(self, sql: str, seconds: float) -> tuple[list[str], list[Row]]:
        deadline = time.monotonic() + seconds
        with closing(sqlite3.connect(f"{self.uri}&mode=ro", uri=True)) as connection:
            # Read-only mode alone would still let ATTACH and VACUUM INTO make other files.
            connection.set_authorizer(lambda action, *_: action not in _READS)
            connection.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
            connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 10_000_000)
            try:
                cursor = connection.execute(sql)
                columns = [name for name, *_ in cursor.description or ()]
                return columns, fetched(lambda: cursor.fetchmany(1000))
            except (sqlite3.Error, ValueError) as error:
                cause = str(error).rstrip(".")
                raise query_failed(
                    cause, seconds if time.monotonic() > deadline else None
                ) from None

    def scrub(self) -> None:
        with self._cursor(writer=True) as cursor:
            # A page split long ago may have left a copy that `secure_delete` knows nothing of.
            cursor.executescript("PRAGMA temp_store = FILE; VACUUM")
            busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if busy:
            raise Unavailable(tr("Someone is reading the log, so traces remain. Try again."))

    def close(self) -> None:
        self.datastore.close()
