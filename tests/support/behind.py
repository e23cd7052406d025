"""Reaching into a database behind the product's back."""

import sqlite3
from contextlib import closing

import psycopg

from renonce.adapters import api


def is_postgres(location):
    return str(location).startswith("postgresql")


def sql(location, statement, *parameters):
    if is_postgres(location):
        with psycopg.connect(location) as connection:
            cursor = connection.execute(statement.replace("?", "%s"), parameters or None)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(location)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


def drop_guards(location):
    if is_postgres(location):
        sql(location, "DROP TRIGGER append_only ON stored_events")
    else:
        for trigger in ("no_update", "no_delete", "no_replace"):
            sql(location, f"DROP TRIGGER {trigger}")


def stream(ruled):
    return ruled["id"].replace("-", "")


def event_count(location):
    return sql(location, "SELECT count(*) FROM stored_events")[0][0]


def open_at_once(barrier, location):
    """For a process of its own, which must be able to import it."""
    from renonce.adapters.store import postgres, sqlite  # noqa: F401  Loaded before the race.

    barrier.wait()
    with api.Log(location, user="Ann") as log:
        log.record("new", "board 1")
