"""Looking into the copies that upgrades leave beside a SQLite log, and deleting them."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from renonce.adapters.store import journal
from renonce.adapters.store.database import Row, Transaction
from renonce.adapters.store.sqlite import APPLICATION_ID, uri_of

_SIDE_FILES = ("-wal", "-shm", "-journal")
_OURS = re.compile(r".*\.format-\d+(\.\d+)?")
_DRAFT = re.compile(rf".*\.draft-\d+({'|'.join(_SIDE_FILES)})?")


def is_draft(path: Path) -> bool:
    """Return whether a killed upgrade left this copy half written, and so of no use."""
    return bool(_DRAFT.fullmatch(path.name))


class Copy:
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
def opened(path: Path) -> Iterator[Copy | None]:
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
        yield Copy(path, connection) if application == APPLICATION_ID else None


@contextmanager
def _as_a_file() -> Iterator[None]:
    """Raise `OSError`, since the log's transaction would take SQLite's error for its own."""
    try:
        yield
    except sqlite3.Error as error:
        raise OSError(str(error)) from None
