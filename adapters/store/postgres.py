"""The log in a PostgreSQL database, shared by any number of hosts."""

import re
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import psycopg
from eventsourcing.persistence import PersistenceError
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row

from renonce.adapters.errors import CannotOpen, Unavailable
from renonce.adapters.store.database import (
    SCHEMA_VERSION,
    SHORT_ID,
    WAIT_SECONDS,
    Database,
    Row,
    Transaction,
    fetched,
    own_tables,
    query_failed,
)
from renonce.adapters.wording.terms import tr

_CONNECT_SECONDS = 5
_CREATION_LOCK = int.from_bytes(b"RNCE")
_SHORT_ID = f"right(originator_id::text, {SHORT_ID})"
# Just after an import the planner has no statistics, and would scan the whole log for each page.
_BY_INDEX = "SET LOCAL enable_seqscan = off; SET LOCAL jit = off"
_GUARDS = [
    f"CREATE INDEX short_ids ON stored_events ({_SHORT_ID}) WHERE originator_version = 1",
    "CREATE FUNCTION append_only() RETURNS trigger LANGUAGE plpgsql "
    "AS $$ BEGIN RAISE EXCEPTION 'the log is append-only'; END $$",
    "CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON stored_events "
    "FOR EACH STATEMENT EXECUTE FUNCTION append_only()",
]


class _Transaction(Transaction):
    position, short_id = "notification_id", _SHORT_ID
    stream = "replace(originator_id::text, '-', '')"

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self.cursor = connection.cursor(row_factory=tuple_row)

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        self.cursor.execute(sql.replace("%", "%%").replace("?", "%s").encode(), parameters)
        return self.cursor.fetchall() if self.cursor.description else []

    def insert(self, table: str, rows: Sequence[Row]) -> None:
        if rows:
            with self.cursor.copy(f"COPY {table} FROM STDIN".encode()) as copy:
                for row in rows:
                    copy.write_row(row)

    def append(self, events: Sequence[Row]) -> None:
        self.insert("stored_events (originator_id, originator_version, topic, state)", events)


class Postgres(Database):
    def __init__(self, url: str) -> None:
        self.settings: dict[str, Any] = {"connect_timeout": _CONNECT_SECONDS} | _parse(url)
        self.name = "/".join(str(self.settings.get(key, "")) for key in ("host", "dbname"))
        # The pool says only that it timed out, so connect once by hand to learn why.
        try:
            with psycopg.connect(**self.settings) as connection:
                self.datastore = self._datastore(connection)
                self.recorder = PostgresApplicationRecorder(self.datastore)
                self._create(connection)
        except (psycopg.Error, PersistenceError) as error:
            raise CannotOpen(self._explain(error)) from None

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

    def _create(self, connection: psycopg.Connection[Any]) -> None:
        transaction = _Transaction(connection)
        tables = (
            "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() "
            "AND tablename IN ('stored_events', 'settings', 'deal_keys')"
        )
        if len(transaction.rows(tables)) == 3:
            return
        transaction.rows("SELECT pg_advisory_xact_lock(?)", _CREATION_LOCK)
        if found := transaction.rows(tables):
            if len(found) == 3:
                return
            raise CannotOpen(tr("{path} is not a Renonce log.", path=self.name))
        # The library's other statements serve its own way of inserting, and we use COPY.
        for statement in self.recorder.sql_create_statements:
            if statement.as_string().startswith(("CREATE TABLE", "CREATE UNIQUE INDEX")):
                connection.execute(statement)
        for sql in (*_GUARDS, *own_tables("BYTEA")):
            transaction.rows(sql)
        transaction.set("schema", str(SCHEMA_VERSION))
        transaction.set("log", str(uuid.uuid4()))

    def _explain(self, error: Exception) -> str:
        cause = str(error).strip().partition("\n")[0]
        if password := self.settings.get("password"):
            cause = cause.replace(password, "***")
        return tr("Cannot use the database {name}: {cause}.", name=self.name, cause=cause)

    @contextmanager
    def _connection(self) -> Iterator[psycopg.Connection[Any]]:
        try:
            with self.datastore.get_connection() as connection:
                yield connection
        except PersistenceError as error:
            raise Unavailable(self._explain(error)) from None

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._connection() as connection, connection.transaction():
            snapshot = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
            connection.execute(f"{snapshot}; {_BY_INDEX}".encode(), prepare=False)
            yield _Transaction(connection)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with self._connection() as connection, connection.transaction():
            connection.execute(_BY_INDEX.encode(), prepare=False)
            # The library's own lock, which keeps the log in the order of commits.
            for statement in self.recorder.lock_table_statements:
                connection.execute(statement)
            yield _Transaction(connection)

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

    def scrub(self) -> None:
        with self._connection() as connection:
            # ANALYZE too, since the planner's statistics keep sample values.
            connection.execute("VACUUM (FULL, ANALYZE) texts, deals, access")

    def close(self) -> None:
        self.datastore.close()


def _parse(url: str) -> dict[str, Any]:
    """A badly escaped password ends up in the host or port, so no part of the URL is echoed."""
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
