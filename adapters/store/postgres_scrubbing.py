"""Rewriting PostgreSQL's files, so that they keep no trace of a deleted text."""

from typing import Any

import psycopg


def scrub(connection: psycopg.Connection[Any]) -> list[str]:
    # ANALYZE too, since the planner's statistics keep sample values.
    connection.execute("VACUUM (FULL, ANALYZE) texts, deals, access")
    return []
