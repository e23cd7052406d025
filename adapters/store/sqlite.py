"""The log in one SQLite file."""

import errno
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import cached_property
from itertools import chain
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any, cast
from urllib.parse import quote

from eventsourcing.persistence import (
    ConnectionUnavailableError,
    PersistenceError,
    RecordConflictError,
    StoredEvent,
)
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteCursor, SQLiteDatastore

from renonce.adapters.errors import CannotOpen, Unavailable
from renonce.adapters.store import sqlite_copies
from renonce.adapters.store.database import (
    SHORT_ID,
    UPGRADE_SECONDS,
    WAIT_SECONDS,
    Database,
    Row,
    Transaction,
    fetched,
    marks,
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
    blob, clustered = "BLOB", " WITHOUT ROWID"

    def __init__(self, cursor: sqlite3.Cursor) -> None:
        self.cursor = cursor
        cursor.row_factory = None

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        return self.cursor.execute(sql, parameters).fetchall()

    def insert(self, table: str, rows: Sequence[Row]) -> None:
        """Many rows to a statement, and always as many, so that it is compiled once."""
        if not rows:
            return
        # A failure ends the transaction, so SQLite need keep no journal to undo one statement.
        sql, one = f"INSERT OR FAIL INTO {table} VALUES ", f"({marks(rows[0])})"
        most = len(rows) - len(rows) % _ROWS_AT_ONCE
        if most:
            starts = range(0, most, _ROWS_AT_ONCE)
            groups = [list(chain(*rows[start : start + _ROWS_AT_ONCE])) for start in starts]
            self.cursor.executemany(sql + ",".join([one] * _ROWS_AT_ONCE), groups)
        self.cursor.executemany(sql + one, rows[most:])

    def insert_new(self, table: str, rows: Sequence[Row]) -> None:
        if rows:
            self.cursor.executemany(
                f"INSERT OR IGNORE INTO {table} VALUES ({marks(rows[0])})", rows
            )

    def columns(self, table: str) -> list[str]:
        return [name for (name,) in self.rows("SELECT name FROM pragma_table_info(?)", table)]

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


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so that of a Windows share goes in the path."""
    written = path.as_posix()
    return "file://" + quote(
        os.fsencode(written if written.startswith("/") else f"/{written}"), "/:"
    )


def _plainly(error: Exception) -> Exception:
    """With no room for the index beside the log, SQLite says only "disk I/O error"."""
    is_full = getattr(error, "sqlite_errorname", None) == "SQLITE_IOERR_SHMSIZE"
    return OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) if is_full else error


class _Recorder(SQLiteApplicationRecorder):
    """The library's own commits by itself, which would leave our rows outside its transaction."""

    def __init__(self, database: "SQLite") -> None:
        super().__init__(database.datastore)
        self.database = database

    def insert_events(
        self, stored_events: Sequence[StoredEvent], **kwargs: Any
    ) -> Sequence[int] | None:
        with self.database.writing() as transaction:
            try:
                ids = self._insert_events(cast(SQLiteCursor, transaction.cursor), stored_events)
                kwargs["alongside"](transaction, stored_events)
            except sqlite3.IntegrityError as error:
                raise RecordConflictError(error) from None
        return ids


class SQLite(Database):
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        # Write-ahead logging needs files beside the log, which read-only media cannot take.
        frozen = path.is_file() and not os.access(path.parent, os.W_OK)
        immutable = frozen and not Path(f"{path}-wal").exists()
        self.uri = f"{uri_of(path.absolute())}?immutable={immutable:d}"
        locked = path.is_file() and not os.access(path, os.W_OK)
        self.is_read_only = read_only or frozen or locked
        self.stand_in: TemporaryDirectory[str] | None = None
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._claim_file()
        except UnicodeDecodeError:  # The driver could not even read SQLite's complaint.
            raise cannot_open(path, sqlite3.DatabaseError("malformed database schema")) from None
        except (OSError, sqlite3.Error) as error:
            raise cannot_open(path, _plainly(error)) from None
        self.datastore = self._datastore()

    def _datastore(self) -> SQLiteDatastore:
        return SQLiteDatastore(
            self.uri,
            lock_timeout=WAIT_SECONDS,
            pool_timeout=WAIT_SECONDS,
            max_overflow=50,
            originator_id_type="text",
        )

    @cached_property
    def recorder(self) -> _Recorder:
        return _Recorder(self)

    def _claim_file(self) -> None:
        """Look first: the library turns any file that it opens over to write-ahead logging."""
        with closing(sqlite3.connect(self.uri, uri=True, timeout=WAIT_SECONDS)) as connection:
            application, tables = connection.execute(
                "SELECT application_id, (SELECT count(*) FROM sqlite_schema) "
                "FROM pragma_application_id"
            ).fetchone()
            if application != APPLICATION_ID and (application or tables):
                raise CannotOpen(
                    tr("{path} is not a Renonce log.", path=self.path), code="not-a-log"
                )
            deadline = time.monotonic() + WAIT_SECONDS
            while True:
                try:
                    connection.execute("PRAGMA journal_mode = WAL")
                    return
                except sqlite3.OperationalError as error:
                    # This one statement does not wait for another process opening a new file.
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(0.02)

    def is_new(self, transaction: Transaction) -> bool:
        return not transaction.rows("SELECT 1 FROM sqlite_schema LIMIT 1")

    def log_statements(self, format: int) -> Sequence[str]:
        if format > 1:
            return ()
        claim = f"PRAGMA application_id = {APPLICATION_ID}"
        return [*self.recorder.create_table_statements, *_GUARDS, claim]

    @contextmanager
    def migrating(self) -> Iterator[Transaction]:
        """A file that may not be changed is copied, and the copy is upgraded and read instead."""
        if self.is_read_only and not self.stand_in:
            self._use_a_stand_in()
        with self._cursor(writer=True) as cursor:
            cursor.executescript(f"{_WRITING}; PRAGMA busy_timeout = {1000 * UPGRADE_SECONDS}")
            cursor.execute("BEGIN IMMEDIATE")
            cursor.execute(f"PRAGMA busy_timeout = {int(1000 * WAIT_SECONDS)}")
            yield _Transaction(cursor)
            cursor.execute("COMMIT")

    def _use_a_stand_in(self) -> None:
        self.stand_in = TemporaryDirectory(prefix="renonce-")
        copy, self.location = Path(self.stand_in.name, "log.db"), None
        try:
            sqlite_copies.copy(self.uri, copy)
        except sqlite3.Error as error:
            raise cannot_open(self.path, error) from None
        self.datastore.close()
        self.uri = f"{uri_of(copy)}?immutable=0"
        self.datastore = self._datastore()

    def upgrading(self) -> AbstractContextManager[None]:
        return nullcontext() if self.is_read_only else sqlite_copies.taking_turns(self.path)

    def copy_aside(self, label: str) -> None:
        if not self.is_read_only:
            sqlite_copies.put_aside(self.path, self.uri, label)

    def copies(self) -> list[str]:
        found = (sqlite_copies.beside(self.path, each) for each in ("format-*", "draft-*"))
        return sorted(map(str, chain(*found)))

    @contextmanager
    def _cursor(self, *, writer: bool) -> Iterator[sqlite3.Cursor]:
        try:
            with self.datastore.get_connection(commit=writer) as pooled, pooled.cursor() as cursor:
                try:
                    yield cursor
                finally:
                    pooled.rollback()
        except (sqlite3.Error, PersistenceError, ConnectionUnavailableError) as error:
            raise self._unavailable(error) from error

    def _unavailable(self, cause: object) -> Unavailable:
        return Unavailable(tr("Cannot use the log {path}: {cause}.", path=self.path, cause=cause))

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._cursor(writer=False) as cursor:
            cursor.execute("BEGIN")
            yield _Transaction(cursor)

    @contextmanager
    def writing(self) -> Iterator[_Transaction]:
        if self.stand_in:
            raise self._unavailable("attempt to write a readonly database")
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
                return columns, fetched(lambda: cursor.fetchmany(10))
            except (sqlite3.Error, ValueError) as error:
                cause = str(error).rstrip(".")
                raise query_failed(
                    cause, seconds if time.monotonic() > deadline else None
                ) from None

    def scrub(self) -> list[str]:
        with self._cursor(writer=True) as cursor:
            # A page split long ago may have left a copy that `secure_delete` knows nothing of.
            cursor.executescript("PRAGMA temp_store = FILE; VACUUM")
            busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return [tr("Someone is reading the log, so traces remain. Try again.")] if busy else []

    def close(self) -> None:
        self.datastore.close()
        if self.stand_in:
            self.stand_in.cleanup()
