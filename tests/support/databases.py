"""Reads and alters a log's database directly, without going through the product."""

import shutil
import sqlite3
from contextlib import closing

import psycopg

from support import ROOT


def is_postgres(location):
    return str(location).startswith("postgresql")


def sql(location, statement, *parameters):
    """Run one statement, with ? for each parameter, and return its rows."""
    if is_postgres(location):
        with psycopg.connect(location) as connection:
            cursor = connection.execute(statement.replace("?", "%s"), parameters or None)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(location)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


def drop_guards(location):
    """Remove the triggers that keep the log append-only."""
    if is_postgres(location):
        sql(location, "DROP TRIGGER append_only ON stored_events")
    else:
        for trigger in ("no_update", "no_delete", "no_replace"):
            sql(location, f"DROP TRIGGER {trigger}")


def stream(ruled):
    """Return a deal's id as the events table spells it."""
    return ruled["id"].replace("-", "")


def event_count(location):
    return sql(location, "SELECT count(*) FROM stored_events")[0][0]


def put_first_release_at(location):
    """Fill a new database with the log that release 0.1.0 left, in format 1."""
    release = ROOT / "tests" / "golden" / "release-0.1.0"
    if is_postgres(location):
        with psycopg.connect(location) as connection:
            connection.execute((release / "postgresql" / "log.sql").read_bytes())
    else:
        shutil.copy(release / "sqlite" / "log.db", location)
