"""Reaching into a database behind the product's back."""

import sqlite3
from contextlib import closing

import psycopg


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
