"""What the log needs of a database, whichever it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from renonce.adapters.errors import Refused
from renonce.adapters.wording.terms import tr

SCHEMA_VERSION = 1
SHORT_ID = 8
WAIT_SECONDS = 30
MOST_ROWS = 1_000_000

Row = tuple[Any, ...]


class Stored(NamedTuple):
    """A row of the eventsourcing library's table. The stream is a UUID as 32 hex digits."""

    stream: str
    version: int
    name: str
    state: bytes


class Transaction(ABC):
    """SQL is written once, with `?` for parameters."""

    position: str
    """The column that gives the log's order. It may have gaps."""
    stream: str
    """`originator_id` as 32 hex digits."""
    short_id: str
    """The indexed end of `originator_id`."""

    @abstractmethod
    def rows(self, sql: str, *parameters: object) -> list[Row]: ...

    @abstractmethod
    def insert(self, table: str, rows: Sequence[Row]) -> None: ...

    @abstractmethod
    def append(self, events: Sequence[Row]) -> None: ...

    def setting(self, name: str) -> str | None:
        found = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return found[0][0] if found else None

    def set(self, name: str, value: str) -> None:
        self.rows("DELETE FROM settings WHERE name = ?", name)
        self.insert("settings", [(name, value)])


class Database(ABC):
    @abstractmethod
    def reading(self) -> AbstractContextManager[Transaction]:
        """One consistent view, which blocks no writer."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[Transaction]:
        """All or nothing. Writers take turns, so what is read inside stays true until the end."""

    @abstractmethod
    def query(self, sql: str, seconds: float) -> tuple[list[str], list[Row]]:
        """A user's own statement, which the database itself keeps from writing."""

    @abstractmethod
    def scrub(self) -> None:
        """Rewrite the files, so that they keep no trace of a deleted text."""

    @abstractmethod
    def close(self) -> None: ...


def fetched(more: Callable[[], list[Row]]) -> list[Row]:
    rows: list[Row] = []
    while page := more():
        rows += page
        if len(rows) > MOST_ROWS:
            raise Refused(tr("The query gives more than {n} rows.", n=MOST_ROWS))
    return rows


def query_failed(cause: object, seconds: float | None = None) -> Refused:
    """With `seconds`, it ran out of time."""
    if seconds:
        return Refused(tr("The query was stopped at its time limit ({n} s).", n=seconds))
    return Refused(tr("The query failed: {cause}. Only one SELECT is allowed.", cause=cause))


def dashed(stream: str) -> str:
    """A stream's id as people and the analysts' tables write it."""
    return f"{stream[:8]}-{stream[8:12]}-{stream[12:16]}-{stream[16:20]}-{stream[20:]}"


def marks(values: Iterable[object]) -> str:
    return ", ".join("?" for _ in values)


def own_tables(blob: str, clustered: str = "") -> list[str]:
    """The tables beside the library's."""
    return [
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        f"CREATE TABLE texts (stream TEXT, digest TEXT, salt {blob} NOT NULL, "
        f"value TEXT NOT NULL, PRIMARY KEY (stream, digest)){clustered}",
        "CREATE TABLE deal_keys (key TEXT PRIMARY KEY, stream TEXT NOT NULL, "
        f"fingerprint TEXT){clustered}",
        "CREATE TABLE access (secret TEXT PRIMARY KEY, name TEXT NOT NULL, office TEXT NOT NULL, "
        "signed_in INTEGER NOT NULL, expires TEXT NOT NULL)",
        "CREATE TABLE checkpointed (leaf BIGINT PRIMARY KEY, stream TEXT NOT NULL, "
        f"version INTEGER NOT NULL, hints {blob} NOT NULL)",
    ]
