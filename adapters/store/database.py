"""The interface that SQLite and PostgreSQL both implement."""

import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from renonce.adapters.errors import Refused, Unavailable
from renonce.adapters.wording.terms import tr

if TYPE_CHECKING:
    from eventsourcing.persistence import AggregateRecorder, ApplicationRecorder

WAIT_SECONDS = 30
UPGRADE_SECONDS = 1800
"""How long to wait for another process that is upgrading the log."""
MOST_ROWS = 1_000_000
LARGEST_ANSWER = 500_000_000
"""The most characters and bytes that the rows of a query may hold."""

HOME = "home"
"""The setting that marks where a log lives, by which a plain copy of it is noticed."""

Row = tuple[Any, ...]


class EventRow(NamedTuple):
    """A row of the eventsourcing library's table. The stream is a UUID as 32 hex digits."""

    stream: str
    version: int
    name: str
    state: bytes


class Transaction(ABC):
    """An open transaction. SQL is written once for both databases, with `?` for parameters."""

    position: str
    """The column that gives the log's order. It may have gaps."""
    stream: str
    """The SQL that gives `originator_id` as 32 hex digits."""
    short_id: str
    """The SQL that gives the indexed end of `originator_id`."""
    blob: str
    clustered: str
    """The end of a CREATE TABLE whose rows are best kept in the order of their key."""

    @abstractmethod
    def rows(self, sql: str, *parameters: object) -> list[Row]: ...

    @abstractmethod
    def insert(self, table: str, rows: Sequence[Row]) -> None: ...

    @abstractmethod
    def recorder(self) -> "AggregateRecorder":
        """Return a recorder of the library's that writes in this transaction. See `appending`."""

    @abstractmethod
    def bulk_insert_events(self, events: Sequence[Row]) -> None:
        """Insert many events in the database's fastest way. See `appending`."""

    @abstractmethod
    def clear_events(self) -> None:
        """Remove every event. The guard against that is back before anyone else can look."""

    @abstractmethod
    def insert_new(self, table: str, rows: Sequence[Row]) -> None:
        """Insert the rows whose key is free, and skip the others."""

    @abstractmethod
    def columns(self, table: str) -> list[str]:
        """Return the names of a table's columns, or an empty list if there is no such table."""

    def delete(self, columns: Mapping[str, str], values: Sequence[str]) -> None:
        """Delete from each of these tables the rows that have one of the values in its column."""
        for table, column in columns.items():
            self.rows(f"DELETE FROM {table} WHERE {column} IN ({marks(values)})", *values)

    def plan_for_whole_tables(self) -> None:  # noqa: B027
        """Tell the planner that the next queries read whole tables, and not one deal."""

    def setting(self, name: str) -> str | None:
        found = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return found[0][0] if found else None

    def set(self, name: str, value: str) -> None:
        self.unset(name)
        self.insert("settings", [(name, value)])

    def unset(self, name: str) -> None:
        self.rows("DELETE FROM settings WHERE name = ?", name)


class Database(ABC):
    @property
    @abstractmethod
    def notifications(self) -> "ApplicationRecorder":
        """Return the library's recorder for reading the whole log in order."""

    location: str | None = None
    """Where another process can find this same log, if it can."""
    id: str
    """The log's id. Call `claim` before stamping or signing anything with it."""
    is_read_only = False
    _is_claimed = False

    def claim(self) -> None:
        """Give the log a new id if it is a plain copy of another. Otherwise nothing is written."""
        if not self.is_read_only:
            self._claim()

    def _claim(self) -> None:
        with self.reading() as transaction:
            id, is_home = transaction.setting("log") or "", self._is_home(transaction)
        if not is_home:
            with self._locked() as transaction:  # Another process may have got here first.
                if not self._is_home(transaction):
                    self._settle(transaction)
                # The commit is noted under `self.id`, which must not be the id just given up.
                id = self.id = transaction.setting("log") or ""
        self.id, self._is_claimed = id, True

    def _is_home(self, transaction: Transaction) -> bool:
        return transaction.setting(HOME) == self._mark(transaction)

    def _settle(self, transaction: Transaction) -> None:
        ids = [
            *(transaction.setting("copied_from") or "").split(),
            transaction.setting("log") or "",
        ]
        id = self._id_to_keep(transaction, ids) or str(uuid.uuid4())
        if id != ids[-1]:
            # The first id stays first, since it is the origin of the deals of format 1.
            earlier = dict.fromkeys([ids[0], *(each for each in ids if each != id)])
            transaction.set("copied_from", " ".join(earlier))
            transaction.set("log", id)
        transaction.set(HOME, self._mark(transaction))

    def _id_to_keep(self, transaction: Transaction, ids: Sequence[str]) -> str | None:
        """Return one of the log's ids under which no other copy can be writing, if any."""
        return None

    @abstractmethod
    def _mark(self, transaction: Transaction) -> str:
        """Return a mark of where this database is. A copy of it gives another."""

    @contextmanager
    def _marking_if_new(self, transaction: Transaction) -> Iterator[Transaction]:
        is_new = self.is_new(transaction)
        yield transaction
        if is_new:
            transaction.set(HOME, self._mark(transaction))

    @abstractmethod
    def is_new(self, transaction: Transaction) -> bool: ...

    @abstractmethod
    def log_statements(self, format: int) -> Sequence[str]:
        """Return the SQL that this format applies to the table of events."""

    @abstractmethod
    def migrating(self) -> AbstractContextManager[Transaction]:
        """Open a transaction like that of `writing`, on a log that may have no tables yet."""

    def upgrading(self) -> AbstractContextManager[None]:
        """Lock out any other process that would call `copy_aside`. Writers are not blocked."""
        return nullcontext()

    @abstractmethod
    def copy_aside(self, label: str) -> None:
        """Keep a copy of the log as it is before an upgrade, if the log is a file."""

    @abstractmethod
    def copies(self) -> list[str]:
        """Return the files that `copy_aside` has left."""

    @abstractmethod
    def reading(self) -> AbstractContextManager[Transaction]:
        """Open a consistent view of the log, which blocks no writer."""

    def writing(self) -> AbstractContextManager[Transaction]:
        """Open a transaction. Writers take turns, so what it reads stays true until it ends."""
        if self.is_read_only:
            raise self._unavailable("attempt to write a readonly database")
        if not self._is_claimed:
            self._claim()
        return self._locked()

    @abstractmethod
    def _unavailable(self, cause: object) -> Unavailable: ...

    @abstractmethod
    def _locked(self) -> AbstractContextManager[Transaction]:
        """Open a transaction that holds the writers' lock."""

    @abstractmethod
    def query(self, sql: str, seconds: float) -> tuple[list[str], list[Row]]:
        """Run a user's own statement, which the database itself keeps from writing."""

    @abstractmethod
    def scrub(self) -> list[str]:
        """Rewrite the files to remove all trace of deleted texts, and say what remains."""

    @abstractmethod
    def close(self) -> None: ...


class _RollBack(Exception):
    pass


@contextmanager
def rolled_back(database: Database) -> Iterator[Transaction]:
    """Open a transaction like that of `writing`, which is rolled back at its end."""
    with suppress(_RollBack), database._locked() as transaction:
        yield transaction
        raise _RollBack


def fetched(more: Callable[[], list[Row]]) -> list[Row]:
    rows: list[Row] = []
    size = 0
    while page := more():
        rows += page
        size += sum(len(cell) for row in page for cell in row if isinstance(cell, str | bytes))
        if size > LARGEST_ANSWER:
            message = tr("The query gives more than {n} MB.", n=LARGEST_ANSWER // 10**6)
            raise Refused(message, code="too-large")
        if len(rows) > MOST_ROWS:
            raise Refused(tr("The query gives more than {n} rows.", n=MOST_ROWS), code="too-large")
    return rows


def query_failed(cause: object, seconds: float | None = None) -> Refused:
    """Return the refusal of a query. `seconds` is given if it ran out of time."""
    if seconds:
        return Refused(
            tr("The query was stopped at its time limit ({n} s).", n=seconds),
            code="query-timed-out",
        )
    return Refused(
        tr("The query failed: {cause}. Only one SELECT is allowed.", cause=cause),
        code="query-failed",
    )


def dashed(stream: str) -> str:
    """Return a stream's id as people and the analysts' tables write it."""
    return f"{stream[:8]}-{stream[8:12]}-{stream[12:16]}-{stream[16:20]}-{stream[20:]}"


def marks(values: Iterable[object]) -> str:
    return ", ".join("?" for _ in values)
