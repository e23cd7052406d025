"""The copies that upgrades leave beside a SQLite log: making, searching and deleting them."""

import filecmp
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from glob import escape
from itertools import chain, count
from pathlib import Path, PurePath
from urllib.parse import quote

from renonce.adapters import disk
from renonce.adapters.errors import CannotOpen
from renonce.adapters.store import journal
from renonce.adapters.store.database import UPGRADE_SECONDS, WAIT_SECONDS, Row, Transaction
from renonce.adapters.wording.terms import cannot_open, system_error, tr

APPLICATION_ID = int.from_bytes(b"RNCE")
"""The mark in the header of every SQLite log."""
FLUSHING = "PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON"
"""On macOS, a plain flush leaves the data in the drive's own cache."""


def uri_of(path: PurePath) -> str:
    """Return a path's URI.

    SQLite refuses a host there, so that of a Windows share goes in the path.
    """
    written = path.as_posix()
    return "file://" + quote(
        os.fsencode(written if written.startswith("/") else f"/{written}"), "/:"
    )


def copy(uri: str, target: Path) -> None:
    with (
        closing(sqlite3.connect(uri, uri=True, timeout=WAIT_SECONDS)) as source,
        closing(sqlite3.connect(target)) as made,
    ):
        made.executescript(FLUSHING)
        source.backup(made)


@contextmanager
def taking_turns(log: Path) -> Iterator[None]:
    """Hold the upgrade lock. It is that of an empty database beside the log, so a kill frees it."""
    lock = Path(f"{log}.upgrading")
    with ExitStack() as stack:
        stack.callback(_remove, lock)
        try:
            held = stack.enter_context(closing(sqlite3.connect(lock, timeout=UPGRADE_SECONDS)))
            disk.make_private(lock)
            held.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise cannot_open(lock, error) from None
        yield


def put_aside(log: Path, uri: str, label: str) -> None:
    """Copy the log. The copy gets its name only once it is whole, and never replaces another."""
    for left_by_a_kill in beside(log, "draft-*"):
        _remove(left_by_a_kill)
    first, draft = f"{log}.{label}", Path(f"{log}.draft-{os.getpid()}")
    names = chain([first], (f"{first}.{number}" for number in count(2)))
    try:
        disk.create_private(draft).close()
        copy(uri, draft)
        # An upgrade that failed has left this very copy, and a full disk needs no second.
        free = (each for each in names if not disk.open_as(each))
        draft.replace(
            next(e for e in free if not os.path.exists(e) or filecmp.cmp(e, draft, False))
        )
    except (OSError, sqlite3.Error) as error:
        _remove(draft)
        message = tr(
            "The log must be upgraded, but cannot first be copied to {path}: {cause}.",
            path=first,
            cause=system_error(error),
        )
        raise CannotOpen(message, code="cannot-upgrade") from None


def beside(log: Path, pattern: str) -> Iterator[Path]:
    return log.parent.glob(f"{escape(log.name)}.{pattern}")


def _remove(path: Path) -> None:
    with suppress(OSError):  # Windows keeps a file while another process has it open.
        path.unlink()


_SIDE_FILES = ("-wal", "-shm", "-journal")
_OURS = re.compile(r".*\.format-\d+(\.\d+)?")
_DRAFT = re.compile(rf".*\.draft-\d+({'|'.join(_SIDE_FILES)})?")


def is_draft(path: Path) -> bool:
    """Return whether a killed upgrade left this copy half written, and so of no use."""
    return bool(_DRAFT.fullmatch(path.name))


class UpgradeCopy:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path, self.connection = path, connection

    def _rows(self, sql: str) -> Iterator[Row]:
        with _as_a_file():
            yield from self.connection.execute(sql)

    def texts(self) -> Iterator[str]:
        """Yield every text and name. Each other table that holds a name is made from these two."""
        sql = "SELECT value FROM texts UNION ALL SELECT name FROM access"
        return (str(value) for (value,) in self._rows(sql))

    def holds_a_text_erased_in(self, log: Transaction) -> bool:
        digests = [digest for (digest,) in self._rows("SELECT digest FROM texts")]
        return any(why != journal.WITHHELD for why in journal.absent(log, digests).values())

    def can_be_deleted(self, log: Transaction) -> bool:
        """Return whether Renonce made it, nobody has it open, and the log holds all of it."""
        if not _OURS.fullmatch(self.path.name) or self.path.is_symlink() or _is_open(self.path):
            return False
        events = "SELECT originator_id, originator_version, topic, state FROM stored_events"
        same_event = f"{events} WHERE originator_id = ? AND originator_version = ?"
        if any(log.rows(same_event, *row[:2]) != [row] for row in self._rows(events)):
            return False
        texts = "SELECT stream, digest, salt, value FROM texts"
        same_text = f"{texts} WHERE stream = ? AND digest = ?"
        gone = {row[1] for row in self._rows(texts) if log.rows(same_text, *row[:2]) != [row]}
        return gone == {
            e for e, why in journal.absent(log, gone).items() if why != journal.WITHHELD
        }


def _is_open(path: Path) -> bool:
    return Path(f"{path}-wal").exists()


@contextmanager
def opened(path: Path) -> Iterator[UpgradeCopy | None]:
    """Open a copy without making a side file. Yield `None` for a file that is not a log."""
    if path.name.endswith(_SIDE_FILES) or not path.is_file():
        yield None
        return
    uri = f"{uri_of(path.absolute())}?mode=ro&immutable={not _is_open(path):d}"
    with _as_a_file(), closing(sqlite3.connect(uri, uri=True)) as connection:
        try:
            (application,) = connection.execute("PRAGMA application_id").fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
            application = None
        yield UpgradeCopy(path, connection) if application == APPLICATION_ID else None


@contextmanager
def _as_a_file() -> Iterator[None]:
    """Raise `OSError`, since the log's transaction would take SQLite's error for its own."""
    try:
        yield
    except sqlite3.Error as error:
        raise OSError(str(error)) from None
