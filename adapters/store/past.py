"""The part of the analysts' tables that was the same at an earlier time."""

from datetime import datetime

from renonce.adapters.store import occasions, tables
from renonce.adapters.store.database import Transaction
from renonce.projections.rows import stamp
from renonce.projections.tables import OF_A_DEAL, TABLES

_ARRIVED_SINCE = "replace(id, '-', '') IN (SELECT stream FROM arrivals WHERE at >= ?)"


def copy_unchanged(live: Transaction, past: Transaction, when: datetime) -> list[str]:
    """Copy the rows that have not changed since `when`, and return the ids of those that have."""
    occasions.copy_senders(live, past)
    tables.create(past)
    then, second = stamp(when), stamp(when).removesuffix("+00:00")
    changed = f"(updated_at >= ? OR {_ARRIVED_SINCE})"
    for table, row in TABLES.items():
        owner = "deals" if table in OF_A_DEAL else "sessions"
        joined = "" if "id" in row._fields else f"JOIN {owner} ON id = t.{row._fields[0]}"
        columns = ", ".join(f"t.{name}" for name in row._fields)
        sql = f"SELECT {columns} FROM {table} t {joined} WHERE NOT {changed}"
        past.insert(table, live.rows(sql, then, second))
    found = []
    for table in ("deals", "void_deals", "sessions"):
        sql = f"SELECT id FROM {table} WHERE opened_at <= ? AND {changed}"
        found += live.rows(sql, then, then, second)
    return [id.replace("-", "") for (id,) in found]
