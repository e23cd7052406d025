"""The log in a PostgreSQL database, shared by any number of hosts."""

import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any, cast

import psycopg
from eventsourcing.persistence import PersistenceError
from eventsourcing.postgres import (
    PostgresAggregateRecorder,
    PostgresApplicationRecorder,
    PostgresDatastore,
)
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row
from psycopg.sql import Composed

from renonce.adapters.errors import CannotOpen, Unavailable
from renonce.adapters.store import postgres_scrubbing
from renonce.adapters.store.database import (
    HOME,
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
from renonce.adapters.wording.terms import tr

_CONNECT_SECONDS = 5
# In a database made as SQL_ASCII, psycopg would otherwise give every text as bytes.
_DEFAULTS: dict[str, Any] = {"connect_timeout": _CONNECT_SECONDS, "client_encoding": "utf8"}
_CREATION_LOCK = int.from_bytes(b"RNCE")
_SHORT_ID = f"right(originator_id::text, {SHORT_ID})"
# Just after an import the planner has no statistics. It would scan the whole log for each page,
# and start other processes to fetch one deal.
_PLANNING = {"enable_seqscan": "off", "jit": "off", "max_parallel_workers_per_gather": "0"}
_BY_INDEX = "; ".join(f"SET LOCAL {name} = {value}" for name, value in _PLANNING.items())
# A writer whose machine vanishes would otherwise keep the lock for two hours.
_WRITING = f"{_BY_INDEX}; SET LOCAL tcp_keepalives_idle = 10; SET LOCAL tcp_keepalives_interval = 2"
_WHEREABOUTS = f"""
    SELECT pg_postmaster_start_time(), oid, 'stored_events'::regclass::oid AS events,
        array(SELECT value FROM settings WHERE name IN ('log', '{HOME}') ORDER BY name)
    FROM pg_database WHERE datname = current_database()
""".encode()
"""A query whose answer changes if the log is restored, copied or served by another server."""
_GUARDS = [
    f"CREATE INDEX short_ids ON stored_events ({_SHORT_ID}) WHERE originator_version = 1",
    "CREATE FUNCTION append_only() RETURNS trigger LANGUAGE plpgsql "
    "AS $$ BEGIN RAISE EXCEPTION 'the log is append-only'; END $$",
    "CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON stored_events "
    "FOR EACH STATEMENT EXECUTE FUNCTION append_only()",
]


class _BorrowedConnection(PostgresDatastore):
    """A datastore that hands the library our open transaction, so that it commits nothing.

    The driver's errors pass through it untranslated, so the library retries nothing either.
    """

    def __init__(self, pooled: PostgresDatastore, connection: psycopg.Connection[Any]) -> None:
        vars(self).update(vars(pooled))
        self.connection = connection

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[Any]]:
        yield self.connection

    def close(self) -> None:
        """Leave the pool open, since it is only borrowed."""


class _Transaction(Transaction):
    position, short_id = "notification_id", _SHORT_ID
    stream = "replace(originator_id::text, '-', '')"
    blob, clustered = "BYTEA", ""

    def __init__(self, datastore: PostgresDatastore, connection: psycopg.Connection[Any]) -> None:
        self.datastore = datastore
        self.cursor = connection.cursor(row_factory=tuple_row)

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        self.cursor.execute(sql.replace("%", "%%").replace("?", "%s").encode(), parameters)
        return self.cursor.fetchall() if self.cursor.description else []

    def insert(self, table: str, rows: Sequence[Row]) -> None:
        if rows:
            with self.cursor.copy(f"COPY {table} FROM STDIN".encode()) as copy:
                for row in rows:
                    copy.write_row(row)

    def insert_new(self, table: str, rows: Sequence[Row]) -> None:
        if rows:
            sql = f"INSERT INTO {table} VALUES ({marks(rows[0])}) ON CONFLICT DO NOTHING"
            self.cursor.executemany(sql.replace("?", "%s").encode(), rows)

    def delete(self, columns: Mapping[str, str], values: Sequence[str]) -> None:
        """Use one statement for all the tables, since each costs a round trip."""
        deletes = (
            f"{table}_gone AS (DELETE FROM {table} WHERE {column} IN ({marks(values)}))"
            for table, column in columns.items()
        )
        self.rows(f"WITH {', '.join(deletes)} SELECT", *[*values] * len(columns))

    def columns(self, table: str) -> list[str]:
        found = self.rows(
            "SELECT attname FROM pg_attribute JOIN pg_class ON attrelid = pg_class.oid "
            "WHERE relname = ? AND relnamespace = current_schema()::regnamespace "
            "AND attnum > 0 AND NOT attisdropped ORDER BY attnum",
            table,
        )
        return [name for (name,) in found]

    def plan_for_whole_tables(self) -> None:
        for name in _PLANNING.keys() - {"jit"}:
            self.rows(f"SET LOCAL {name} TO DEFAULT")

    def clear_events(self) -> None:
        self.rows("ALTER TABLE stored_events DISABLE TRIGGER append_only")
        self.rows("DELETE FROM stored_events")
        self.rows("ALTER TABLE stored_events ENABLE TRIGGER append_only")

    def recorder(self) -> PostgresAggregateRecorder:
        return PostgresAggregateRecorder(
            _BorrowedConnection(self.datastore, self.cursor.connection)
        )

    def bulk_insert_events(self, events: Sequence[Row]) -> None:
        self.insert("stored_events (originator_id, originator_version, topic, state)", events)


class Postgres(Database):
    def __init__(self, url: str, *, read_only: bool = False) -> None:
        self.location, self.is_read_only = url, read_only
        self._last_claimed: list[Any] = []
        self.settings: dict[str, Any] = _DEFAULTS | _parse(url)
        self.name = "/".join(str(self.settings.get(key, "")) for key in ("host", "dbname"))
        # The pool says only that it timed out, so connect once by hand to learn why.
        try:
            with psycopg.connect(**self.settings) as connection:
                self.datastore = self._datastore(connection)
            self._notifications = PostgresApplicationRecorder(self.datastore)
        except (psycopg.Error, PersistenceError) as error:
            raise CannotOpen(self._explain(error)) from None
        # The library's own lock keeps the log in the order of commits.
        lock = cast(list[Composed], self._notifications.lock_table_statements)
        self._locking = "; ".join([_WRITING, *(each.as_string() for each in lock)]).encode()

    def _datastore(self, connection: psycopg.Connection[Any]) -> PostgresDatastore:
        (schema,) = connection.execute("SELECT current_schema()").fetchall()[0]
        datastore = PostgresDatastore(
            *("",) * 5,
            schema=schema or "",
            max_overflow=19,
            pre_ping=True,
            lock_timeout=WAIT_SECONDS,
            connect_timeout=_CONNECT_SECONDS,
        )
        # The library takes only host, port and login, which would lose `sslmode` and the like.
        datastore.pool.kwargs = self.settings | {"row_factory": dict_row}
        # After an outage, start afresh at the next request rather than back off for minutes.
        datastore.pool.reconnect_timeout = 2
        return datastore

    @property
    def notifications(self) -> PostgresApplicationRecorder:
        return self._notifications

    def is_new(self, transaction: Transaction) -> bool:
        found = transaction.rows(
            "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() "
            "AND tablename IN ('stored_events', 'settings', 'deal_keys')"
        )
        if 0 < len(found) < 3:
            raise CannotOpen(tr("{path} is not a Renonce log.", path=self.name), code="not-a-log")
        return not found

    def log_statements(self, format: int) -> Sequence[str]:
        statements = [each.as_string() for each in self.notifications.sql_create_statements]
        if format == 1:
            table = ("CREATE TABLE", "CREATE UNIQUE INDEX")
            return [*(each for each in statements if each.startswith(table)), *_GUARDS]
        # The recorder inserts by this type. Its function would skip the lock, so is left out.
        return [each for each in statements if format == 2 and each.startswith("CREATE TYPE")]

    @contextmanager
    def migrating(self) -> Iterator[Transaction]:
        if self.is_read_only:
            raise self._not_set_up()
        try:
            with psycopg.connect(**self.settings) as connection:
                transaction = _Transaction(self.datastore, connection)
                transaction.rows(f"SET LOCAL lock_timeout = '{UPGRADE_SECONDS}s'")
                transaction.rows("SELECT pg_advisory_xact_lock(?)", _CREATION_LOCK)
                connection.execute(_WRITING.encode())
                if transaction.columns("stored_events"):
                    transaction.rows("LOCK TABLE stored_events IN EXCLUSIVE MODE")
                with self._marking_if_new(transaction):
                    yield transaction
        except psycopg.errors.InsufficientPrivilege as error:
            hint = tr("The log's owner must open it first, to set it up for this release.")
            raise CannotOpen(f"{self._explain(error)} {hint}", code="cannot-upgrade") from None
        except psycopg.Error as error:
            raise CannotOpen(self._explain(error)) from None

    def _not_set_up(self) -> CannotOpen:
        with self.reading() as transaction:
            if self.is_new(transaction):
                return CannotOpen(
                    tr("There is no log at {path} yet.", path=self.name), code="no-log"
                )
        message = tr(
            "This log must be upgraded, which a dry run never does. Any other command does."
        )
        return CannotOpen(message, code="cannot-upgrade")

    def claim(self) -> None:
        """Skip the full check if one statement shows that nothing has changed since the last."""
        with self.connected() as connection:
            found = connection.execute(_WHEREABOUTS).fetchall()
        if found != self._last_claimed:
            super().claim()
            self._last_claimed = found

    def _mark(self, transaction: Transaction) -> str:
        """A dump gets a new table, and a copy from a template gets a new database."""
        ((database, table, may_ask),) = transaction.rows(
            "SELECT oid, 'stored_events'::regclass::oid, "
            "has_function_privilege('pg_control_system()', 'EXECUTE') "
            "FROM pg_database WHERE datname = current_database()"
        )
        ask = "SELECT system_identifier FROM pg_control_system()"
        return f"{transaction.rows(ask)[0][0] if may_ask else ''}/{database}/{table}"

    def _is_home(self, transaction: Transaction) -> bool:
        """One role may be told the server's identifier and another not, in the same database."""
        was, _, was_within = (transaction.setting(HOME) or "").partition("/")
        server, _, within = self._mark(transaction).partition("/")
        return within == was_within and (server == was or not (server and was))

    def copy_aside(self, label: str) -> None:
        """Do nothing, since a server's backups are its administrator's job."""

    def copies(self) -> list[str]:
        return []

    def _unavailable(self, cause: object) -> Unavailable:
        return Unavailable(self._explain(Exception(cause)))

    def _explain(self, error: Exception) -> str:
        cause = str(error).strip().partition("\n")[0]
        if isinstance(error.__cause__ or error, psycopg.errors.DiskFull):
            cause = tr("The disk is full")
        if password := self.settings.get("password"):
            cause = cause.replace(password, "***")
        return tr("Cannot use the database {name}: {cause}.", name=self.name, cause=cause)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except PersistenceError as error:
            raise Unavailable(self._explain(error)) from None

    @contextmanager
    def connected(self) -> Iterator[psycopg.Connection[Any]]:
        with self.explaining(), self.datastore.get_connection() as connection:
            yield connection

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self.connected() as connection, connection.transaction():
            snapshot = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
            connection.execute(f"{snapshot}; {_BY_INDEX}".encode(), prepare=False)
            yield _Transaction(self.datastore, connection)

    @contextmanager
    def _locked(self) -> Iterator[Transaction]:
        with self.explaining():  # The type that the library inserts by may be newer than the pool.
            self.datastore.register_type_adapters()
        with self.connected() as connection, connection.transaction():
            connection.execute(self._locking, prepare=False)
            yield _Transaction(self.datastore, connection)

    def query(self, sql: str, seconds: float) -> tuple[list[str], list[Row]]:
        deadline = time.monotonic() + seconds

        def limit_time() -> None:
            left = max(int(1000 * (deadline - time.monotonic())), 1)
            connection.execute(f"SET LOCAL statement_timeout = {left}".encode())

        def more() -> list[Row]:
            if time.monotonic() > deadline:
                raise psycopg.errors.QueryCanceled
            limit_time()
            return cursor.fetchmany(1000)

        try:
            # A connection of its own, never committed, so that no setting outlives the query.
            with closing(psycopg.connect(**self.settings)) as connection:
                connection.read_only = True
                if connection.info.parameter_status("is_superuser") == "on":
                    connection.execute("SET ROLE pg_read_all_data")
                limit_time()
                # A named cursor takes one SELECT, so `COMMIT; DELETE ...` cannot get out.
                with connection.cursor("query") as cursor:
                    cursor.execute(sql.encode())
                    return [column.name for column in cursor.description or ()], fetched(more)
        except psycopg.errors.QueryCanceled:
            raise query_failed(None, seconds) from None
        except psycopg.Error as error:
            raise query_failed(str(error).partition("\n")[0]) from None

    def scrub(self) -> list[str]:
        with self.connected() as connection:
            return postgres_scrubbing.scrub(connection)

    def close(self) -> None:
        self.datastore.close()


def _parse(url: str) -> dict[str, Any]:
    """Parse the URL. A badly escaped password ends up in the host, so no part of it is echoed."""
    try:
        if re.fullmatch(r"\w+://([^@/?]*@)?[^@]*(\?.*=.*)?", url):
            return dict(conninfo_to_dict(url))
    except psycopg.Error:
        pass
    raise CannotOpen(
        tr(
            "The database URL cannot be read. Write postgresql://USER:PASSWORD@HOST/NAME, "
            "with any special character in the password percent-encoded."
        )
    )
