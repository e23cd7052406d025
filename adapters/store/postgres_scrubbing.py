"""Rewriting PostgreSQL's files, so that they keep no trace of a deleted text.

VACUUM FULL succeeds even when it skips a table or copies its deleted rows, so each table is checked
afterwards: it must have a new file, in which no row was kept for an older transaction.
"""

import time
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.rows import tuple_row

from renonce.adapters.store.database import Row
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.projections.tables import TABLES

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


def scrub(connection: psycopg.Connection[Any]) -> list[str]:
    """Rewrite the tables that hold names. Return sentences on what remains, and why."""
    scrubbing = _Scrubbing(connection)
    scrubbing.rows(f"SET lock_timeout = {int(1000 * PATIENCE_SECONDS)}")
    try:
        return scrubbing.run()
    finally:
        with suppress(psycopg.OperationalError):  # The pool drops a broken connection.
            scrubbing.rows("RESET lock_timeout")


class _Scrubbing:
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
