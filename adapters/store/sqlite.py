"""The log in one SQLite file.

A plain copy must not write under the original's id, so the log holds a mark of the file that it
lives in. A copy that is put back over the original has the right mark, and a log that was only
moved has a wrong one. So this computer also keeps a bookmark outside the log, which says where each
id was last written and how far it had got.
"""

import errno
import json
import os
import platform
import sqlite3
import sys
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)
from functools import cached_property, lru_cache
from hashlib import sha256
from io import FileIO
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from eventsourcing.persistence import (
    ConnectionUnavailableError,
    PersistenceError,
)
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteCursor,
    SQLiteDatastore,
)

from renonce.adapters import disk
from renonce.adapters.errors import CannotOpen, Unavailable
from renonce.adapters.store import upgrade_copies
from renonce.adapters.store.database import (
    UPGRADE_SECONDS,
    WAIT_SECONDS,
    Database,
    Row,
    Transaction,
    fetched,
    marks,
    query_failed,
)
from renonce.adapters.store.upgrade_copies import APPLICATION_ID, uri_of
from renonce.adapters.wording.terms import SHORT_ID, cannot_open, tr


class Bookmark(NamedTuple):
    path: str
    position: int
    digest: str
    """The digest of the event at that position."""

    @classmethod
    def at_end(cls, path: Path, transaction: Transaction) -> "Bookmark":
        return cls(str(path), *_event(transaction, "ORDER BY rowid DESC LIMIT 1"))

    def is_reached_by(self, transaction: Transaction) -> bool:
        return _event(transaction, "WHERE rowid = ?", self.position)[1] == self.digest

    def has_moved_to(self, path: Path) -> bool:
        """Return whether no other file stands where the log was."""
        return not os.path.exists(self.path) or os.path.samefile(self.path, path)


def _event(transaction: Transaction, which: str, *parameters: object) -> tuple[int, str]:
    """Return an event's position and digest, or blanks if there is no such event."""
    found = transaction.rows(f"SELECT rowid, hex(state) FROM stored_events {which}", *parameters)
    return (found[0][0], sha256(found[0][1].encode()).hexdigest()) if found else (0, "")


def _mark_of(path: Path, file: os.stat_result) -> str:
    """Return where this file is. It is a digest, since a path may hold a person's name."""
    machine = b""
    with suppress(OSError):
        machine = Path("/etc/machine-id").read_bytes()
    place = (platform.node(), machine, str(path), file.st_dev, file.st_ino)
    return sha256(ascii(place).encode()).hexdigest()[:32]


class Bookmarks:
    """This computer's bookmarks. An account without a home folder keeps none."""

    @cached_property
    def _folder(self) -> Path | None:
        state = disk.own_folder("state")
        return state and state / "logs"

    def get(self, id: str) -> Bookmark | None:
        return _read(_file_of(self._folder, id)) if self._folder else None

    def put(self, id: str, bookmark: Bookmark) -> None:
        """Save a bookmark if possible. A failure is ignored, since the write is committed."""
        if not self._folder:
            return
        path = _file_of(self._folder, id)
        with suppress(OSError):
            if not os.path.exists(path):
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
            # It is written in place at one size, since emptying it first would cost a flush.
            with FileIO(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
                file.write(json.dumps(bookmark).encode().ljust(4096))

    def usual_name(self, path: Path) -> Path:
        """Return the name under which this file was last written.

        Under a second name (a hard link), SQLite would keep a second write-ahead log.
        """
        with suppress(OSError):
            if path.is_file() and path.stat().st_nlink > 1 and self._folder:
                for each in filter(None, map(_read, sorted(self._folder.iterdir()))):
                    if os.path.exists(each.path) and path.samefile(each.path):
                        return Path(os.path.realpath(each.path))
        return Path(os.path.realpath(path))


@lru_cache
def _file_of(folder: Path, id: str) -> str:
    """Hash the id, which comes from the log and so cannot be trusted as a file's name."""
    return str(folder / sha256(id.encode()).hexdigest()[:32])


def _read(path: str | Path) -> Bookmark | None:
    try:
        with FileIO(path) as file:
            return Bookmark(*json.loads(file.read().rstrip().decode()))
    except (OSError, ValueError, TypeError):
        return None


OLDEST = (3, 33, 0)
"""The first SQLite that has the table `sqlite_schema`."""
_ON_A_PHONE = sys.platform == "emscripten"
_ROWS_AT_ONCE = 32
_SHORT_ID = f"substr(originator_id, {33 - SHORT_ID})"
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
_READS = (
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
)
_WRITING = f"""
    {upgrade_copies.FLUSHING};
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
_NO_DELETE = f"CREATE TRIGGER no_delete BEFORE DELETE ON stored_events {_REFUSE}"
_GUARDS = [
    f"CREATE INDEX short_ids ON stored_events ({_SHORT_ID}) WHERE originator_version = 1",
    f"CREATE TRIGGER no_update BEFORE UPDATE ON stored_events {_REFUSE}",
    _NO_DELETE,
    _NO_REPLACE,
]


class _BorrowedCursor(SQLiteDatastore):
    """A datastore that hands the library our open transaction, so that it commits nothing."""

    def __init__(self, cursor: sqlite3.Cursor) -> None:
        self.cursor = cursor

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        yield SQLiteCursor(self.cursor)

    def close(self) -> None:
        """Leave the connection open, since it is only borrowed."""


class _SQLiteTransaction(Transaction):
    position, stream, short_id = "rowid", "originator_id", _SHORT_ID
    blob, clustered = "BLOB", " WITHOUT ROWID"

    def __init__(self, cursor: sqlite3.Cursor) -> None:
        self.cursor = cursor
        cursor.row_factory = None

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        return self.cursor.execute(sql, parameters).fetchall()

    def insert(self, table: str, rows: Sequence[Row]) -> None:
        """Insert a fixed number of rows to a statement, so that it is compiled only once."""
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

    def clear_events(self) -> None:
        for sql in ("DROP TRIGGER IF EXISTS no_delete", "DELETE FROM stored_events", _NO_DELETE):
            self.rows(sql)

    def recorder(self) -> SQLiteAggregateRecorder:
        return SQLiteAggregateRecorder(_BorrowedCursor(self.cursor))

    def bulk_insert_events(self, events: Sequence[Row]) -> None:
        # This guard doubles the cost of a plain INSERT, which cannot replace anything. It is back
        # before the commit, so no other connection ever finds the log without it.
        self.cursor.execute("DROP TRIGGER IF EXISTS no_replace")
        self.insert("stored_events", events)
        self.cursor.execute(_NO_REPLACE)


@contextmanager
def scratch() -> Iterator[Transaction]:
    """Open a temporary database, which is deleted when it is closed."""
    with closing(sqlite3.connect("")) as connection:
        yield _SQLiteTransaction(connection.cursor())


def _plainly(error: Exception) -> Exception:
    """Name a full disk. With no room for its index file, SQLite says only "disk I/O error"."""
    is_full = getattr(error, "sqlite_errorname", None) == "SQLITE_IOERR_SHMSIZE"
    return OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) if is_full else error


def _require_a_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST:
        message = tr(
            "Renonce needs SQLite {oldest} or later, and this Python has {found}.",
            oldest=".".join(map(str, OLDEST)),
            found=sqlite3.sqlite_version,
        )
        raise CannotOpen(message)


class SQLite(Database):
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        _require_a_recent_sqlite()
        self.path, self._bookmarks = path, Bookmarks()
        self.file = file = disk.name_for(path) or self._bookmarks.usual_name(path)
        # Write-ahead logging needs files beside the log, which read-only media cannot take.
        frozen = file.is_file() and not disk.takes_new_files(file.parent)
        immutable = frozen and not Path(f"{file}-wal").exists()
        self.uri = f"{uri_of(file)}?immutable={immutable:d}"
        locked = file.is_file() and not os.access(file, os.W_OK)
        self.is_read_only = read_only or frozen or locked
        self.stand_in: TemporaryDirectory[str] | None = None
        self.location, self._is_bookmarked = str(file), False
        self._pragmas = weakref.WeakKeyDictionary[SQLiteConnection, str]()
        """The settings that each pooled connection was last given."""
        with ExitStack() as stack:
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
                self._held = disk.hold(file)
                # A log that a program drops unclosed must let go too, as inodes are reused.
                stack.callback(weakref.finalize(self, disk.release, self._held))
                must_stay = self._check_file(leave_as_it_is=read_only and not immutable)
            except UnicodeDecodeError:  # The driver could not even read SQLite's complaint.
                malformed = sqlite3.DatabaseError("malformed database schema")
                raise cannot_open(path, malformed) from None
            except (OSError, sqlite3.Error) as error:
                raise cannot_open(path, _plainly(error)) from None
            if not read_only and self._held.file.st_mode & disk.OTHERS:
                for each in (*(f"{file}{end}" for end in (*disk.SIDE_FILES, "")), *self.copies()):
                    disk.make_private(each)
            self.datastore = self._datastore()
            if must_stay:
                self._use_a_stand_in()
            self._closing = stack.pop_all()

    def _datastore(self) -> SQLiteDatastore:
        return SQLiteDatastore(
            self.uri,
            lock_timeout=WAIT_SECONDS,
            pool_timeout=WAIT_SECONDS,
            max_overflow=50,
            originator_id_type="text",
        )

    @property
    def notifications(self) -> SQLiteApplicationRecorder:
        return SQLiteApplicationRecorder(self.datastore)

    def _check_file(self, *, leave_as_it_is: bool) -> bool:
        """Refuse a foreign file before the library switches it to write-ahead logging.

        Return whether that switch would change a file that is to be left as it is.
        """
        with closing(sqlite3.connect(self.uri, uri=True, timeout=WAIT_SECONDS)) as connection:
            connection.executescript(upgrade_copies.FLUSHING)
            application, tables = connection.execute(
                "SELECT application_id, (SELECT count(*) FROM sqlite_schema) "
                "FROM pragma_application_id"
            ).fetchone()
            if application != APPLICATION_ID and (application or tables):
                raise CannotOpen(
                    tr("{path} is not a Renonce log.", path=self.path), code="not-a-log"
                )
            if leave_as_it_is:
                return bool(connection.execute("PRAGMA journal_mode").fetchone() != ("wal",))
            deadline = time.monotonic() + WAIT_SECONDS
            while True:
                try:
                    connection.execute("PRAGMA journal_mode = WAL")
                    return False
                except sqlite3.OperationalError as error:
                    # This one statement does not wait for another process opening a new file.
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(0.02)

    def claim(self) -> None:
        super().claim()
        # Only a log whose id is used gets a bookmark, so that a temporary one leaves none behind.
        if not (self._is_bookmarked or self.is_read_only or _ON_A_PHONE):
            self._is_bookmarked = True
            with self.reading() as transaction:
                end = Bookmark.at_end(self.file, transaction)
            self._bookmarks.put(self.id, end)

    @cached_property
    def _file_mark(self) -> str:
        return "" if _ON_A_PHONE else _mark_of(self.file, self._held.file)

    def _mark(self, transaction: Transaction) -> str:
        return self._file_mark

    def _is_home(self, transaction: Transaction) -> bool:
        if _ON_A_PHONE:  # A phone's files are made anew at each start, and nobody can copy them.
            return True
        end = self._bookmarks.get(transaction.setting("log") or "")
        return super()._is_home(transaction) and (not end or end.is_reached_by(transaction))

    def _id_to_keep(self, transaction: Transaction, ids: Sequence[str]) -> str | None:
        """A log that has only moved, or that comes home on a stick, takes its id here again."""
        for id in reversed(ids):
            end = self._bookmarks.get(id)
            if end and end.is_reached_by(transaction) and end.has_moved_to(self.file):
                return id
        return None

    def is_new(self, transaction: Transaction) -> bool:
        return not transaction.rows("SELECT 1 FROM sqlite_schema LIMIT 1")

    def log_statements(self, format: int) -> Sequence[str]:
        if format > 1:
            return ()
        claim = f"PRAGMA application_id = {APPLICATION_ID}"
        return [*self.notifications.create_table_statements, *_GUARDS, claim]

    @contextmanager
    def migrating(self) -> Iterator[Transaction]:
        """A file that may not be changed is copied, and the copy is upgraded and read instead."""
        if self.is_read_only and not self.stand_in:
            self._use_a_stand_in()
        with self._cursor(writer=True) as cursor:
            cursor.execute(f"PRAGMA busy_timeout = {1000 * UPGRADE_SECONDS}")
            cursor.execute("BEGIN IMMEDIATE")
            cursor.execute(f"PRAGMA busy_timeout = {int(1000 * WAIT_SECONDS)}")
            with self._marking_if_new(_SQLiteTransaction(cursor)) as transaction:
                yield transaction
            cursor.execute("COMMIT")

    def _use_a_stand_in(self) -> None:
        self.stand_in = TemporaryDirectory(prefix="renonce-")
        copy, self.location = Path(self.stand_in.name, "log.db"), None
        try:
            upgrade_copies.copy(self.uri, copy)
        except sqlite3.Error as error:
            raise cannot_open(self.path, error) from None
        self.datastore.close()
        self.uri = f"{uri_of(copy)}?immutable=0"
        self.datastore = self._datastore()

    def upgrading(self) -> AbstractContextManager[None]:
        return nullcontext() if self.is_read_only else upgrade_copies.taking_turns(self.file)

    def copy_aside(self, label: str) -> None:
        if not self.is_read_only:
            upgrade_copies.put_aside(self.file, self.uri, label)

    def copies(self) -> list[str]:
        """An earlier release left its copies beside a link to the log, if it was given one."""
        logs = {self.file, self.path.parent.resolve() / self.path.name}
        found = (upgrade_copies.beside(log, e) for log in logs for e in ("format-*", "draft-*"))
        return sorted(map(str, chain(*found)))

    @contextmanager
    def _cursor(self, *, writer: bool) -> Iterator[sqlite3.Cursor]:
        try:
            with self.datastore.get_connection(commit=writer) as pooled, pooled.cursor() as cursor:
                try:
                    # A reader too may be the last to close, and so the one to flush the log.
                    pragmas = _WRITING if writer else upgrade_copies.FLUSHING
                    # They are set only once, since that makes SQLite compile each statement again.
                    if self._pragmas.get(pooled) not in (pragmas, _WRITING):
                        cursor.executescript(pragmas)
                        self._pragmas[pooled] = pragmas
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
            yield _SQLiteTransaction(cursor)

    @contextmanager
    def _locked(self) -> Iterator[Transaction]:
        with self._cursor(writer=True) as cursor:
            # A plain BEGIN fails at once if someone else writes between our read and our write.
            cursor.execute("BEGIN IMMEDIATE")
            yield (transaction := _SQLiteTransaction(cursor))
            end = Bookmark.at_end(self.file, transaction) if self._is_bookmarked else None
            cursor.execute("COMMIT")
            if end:
                self._bookmarks.put(self.id, end)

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
            self._pragmas.clear()  # The next writer must have its own `temp_store` again.
            cursor.executescript("PRAGMA temp_store = FILE; VACUUM")
            busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        message = tr(
            "Someone is reading the log, so {path} and {path}-wal keep deleted rows.",
            path=self.file,
        )
        return [message] if busy else []

    def close(self) -> None:
        self.datastore.close()
        self._closing.close()
        if self.stand_in:
            self.stand_in.cleanup()
