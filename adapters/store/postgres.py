"""The log in a PostgreSQL database, shared by any number of hosts."""

import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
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
from renonce.adapters.store.database import (
    HOME,
    UPGRADE_SECONDS,
    WAIT_SECONDS,
    Database,
    Row,
    Transaction,
    fetched,
    marks,
    query_failed,
)
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import SHORT_ID, tr
from renonce.projections.rows import TABLES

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


class _PostgresTransaction(Transaction):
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
                transaction = _PostgresTransaction(self.datastore, connection)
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
        with self._connected() as connection:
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
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except PersistenceError as error:
            raise Unavailable(self._explain(error)) from None

    @contextmanager
    def _connected(self) -> Iterator[psycopg.Connection[Any]]:
        with self._explaining(), self.datastore.get_connection() as connection:
            yield connection

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._connected() as connection, connection.transaction():
            snapshot = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
            connection.execute(f"{snapshot}; {_BY_INDEX}".encode(), prepare=False)
            yield _PostgresTransaction(self.datastore, connection)

    @contextmanager
    def _locked(self) -> Iterator[Transaction]:
        with self._explaining():  # The type that the library inserts by may be newer than the pool.
            self.datastore.register_type_adapters()
        with self._connected() as connection, connection.transaction():
            connection.execute(self._locking, prepare=False)
            yield _PostgresTransaction(self.datastore, connection)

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
        with self._connected() as connection:
            scrubber = _Scrubber(connection)
            scrubber.rows(f"SET lock_timeout = {int(1000 * PATIENCE_SECONDS)}")
            try:
                return scrubber.run()
            finally:
                with suppress(psycopg.OperationalError):  # The pool drops a broken connection.
                    scrubber.rows("RESET lock_timeout")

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


PATIENCE_SECONDS = 5.0
"""How long to wait for other transactions. Everyone else queues behind a wait for a lock."""
_WITH_NAMES = ("texts", "access", "signers", "titles", "kept_labels", *TABLES)
_STATISTICS = "pg_statistic"
"""The planner keeps samples of every column there."""
# A writer holds back every database of the server. A reader holds back only its own.
_HOLDERS = """
    WITH scrub AS (SELECT age(%s::xid) AS age)
    SELECT 'process', pid::text FROM pg_stat_activity, scrub
    WHERE pid <> pg_backend_pid() AND (age(backend_xid) > scrub.age OR
        age(backend_xmin) > scrub.age AND coalesce(datname = current_database(), true))
    UNION ALL SELECT 'prepared', gid FROM pg_prepared_xacts, scrub
    WHERE age(transaction) > scrub.age
    UNION ALL SELECT 'slot', slot_name::text FROM pg_replication_slots, scrub
    WHERE greatest(age(xmin), age(catalog_xmin)) > scrub.age
"""
_CAUSES = {
    "process": N_("The server's process {name} has an older transaction open, which must end."),
    "prepared": N_("The prepared transaction “{name}” must be committed or rolled back."),
    "slot": N_("The replication slot “{name}” must catch up or be dropped."),
}


class _Scrubber:
    """Rewrites the tables that hold names, and says what remains and why.

    VACUUM FULL succeeds even when it skips a table or copies its deleted rows, so each table is
    checked afterwards: it must have a new file, in which no row was kept for an older transaction.
    """

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self.connection = connection
        self.causes: list[str] = []

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        cursor = self.connection.cursor(row_factory=tuple_row)
        cursor.execute(sql.encode(), parameters, prepare=False)
        return cursor.fetchall() if cursor.description else []

    def run(self) -> list[str]:
        tables = [e for e in _WITH_NAMES if self.rows("SELECT to_regclass(%s)", e) != [(None,)]]
        # The samples are replaced first, so that the old ones are dead rows like any other.
        sampled = [self.sample_again(table) for table in tables]
        ((began,),) = self.rows("SELECT pg_snapshot_xmax(pg_current_snapshot())::xid::text")
        holders = self.wait_for_older_than(began)
        left = [table for table in tables if not self.rewrite(table, began)]
        if not (self.rewrite(_STATISTICS, began) and all(sampled)):
            left.append(_STATISTICS)
        if not left:
            return []
        causes = [*self.causes, *(tr(_CAUSES[kind], name=name) for kind, name in holders)]
        where = tr("PostgreSQL keeps deleted rows in the files of {tables}.", tables=left)
        return [where, *dict.fromkeys(causes)]

    def wait_for_older_than(self, began: str) -> list[Row]:
        """Wait for older transactions, and return whatever still needs the deleted rows."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (holders := self.rows(_HOLDERS, began)) and time.monotonic() < deadline:
            time.sleep(0.05)
        return holders

    def sample_again(self, table: str) -> bool:
        try:
            with self.connection.transaction():
                self.rows(f"ANALYZE {table}")
                if self.has_only_old_samples(table):
                    self.sample_a_blank_row(table)
        except (psycopg.errors.LockNotAvailable, psycopg.errors.InsufficientPrivilege):
            return False
        return True

    def has_only_old_samples(self, table: str) -> bool:
        """ANALYZE leaves the samples of an empty table as they were."""
        sql = "SELECT 1 FROM pg_stats WHERE schemaname = current_schema() AND tablename = %s"
        return bool(self.rows(f"{sql} AND NOT EXISTS (SELECT FROM {table})", table))

    def sample_a_blank_row(self, table: str) -> None:
        """Replace an empty table's samples with those of a blank row, which nobody else sees."""
        ((width,),) = self.rows(
            "SELECT count(*) FROM pg_attribute "
            "WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped",
            table,
        )
        zeros = ", ".join(["'0'"] * width)
        ((row,),) = self.rows(f"INSERT INTO {table} VALUES ({zeros}) RETURNING ctid::text")
        self.rows(f"ANALYZE {table}")
        self.rows(f"DELETE FROM {table} WHERE ctid = %s::tid", row)

    def rewrite(self, table: str, began: str) -> bool:
        # After a rewrite, relfrozenxid is the oldest transaction for which rows were kept.
        state = (
            "SELECT pg_relation_filenode(oid), age(relfrozenxid) <= age(%s::xid) "
            "FROM pg_class WHERE oid = %s::regclass"
        )
        ((old_file, _),) = self.rows(state, began, table)
        try:
            self.rows(f"VACUUM (FULL, FREEZE) {table}")
        except psycopg.errors.LockNotAvailable:
            self.causes.append(tr("Another connection is using the table {table}.", table=table))
            return False
        ((new_file, is_clean),) = self.rows(state, began, table)
        if new_file == old_file:
            ((owner,),) = self.rows(
                "SELECT datdba::regrole::text FROM pg_database WHERE datname = current_database()"
            )
            message = tr(
                "Connect as {role}, the database's owner, who may rewrite them.", role=owner
            )
            self.causes.append(message)
        return bool(is_clean and new_file != old_file)
