"""The analysts' tables. They are written with the events, so they are never behind."""

from collections.abc import Sequence
from typing import get_args, get_type_hints

from renonce.adapters.store.database import Transaction
from renonce.projections.rows import TABLES, VERSION, Rows

_TYPES = {str: "TEXT", int: "INTEGER", float: "DOUBLE PRECISION"}
_INDEXES = (
    "CREATE INDEX incidents ON deals (updated_at, id) WHERE state IS NOT NULL",
    "CREATE INDEX incidents_by_state ON deals (state, updated_at, id) WHERE state IS NOT NULL",
    "CREATE INDEX boards ON deals (board_key)",
)


def version(transaction: Transaction) -> int:
    return int(transaction.setting("tables") or 0)


def columns(table: str) -> dict[str, str]:
    hints = get_type_hints(TABLES[table]).items()
    return {name: _TYPES[(get_args(hint) or [hint])[0]] for name, hint in hints}


def create(transaction: Transaction) -> None:
    for table in TABLES:
        key = "id" if table == "deals" else "deal_id, number"
        listed = ", ".join(f"{name} {kind}" for name, kind in columns(table).items())
        transaction.rows(f"CREATE TABLE {table} ({listed}, PRIMARY KEY ({key}))")


def clear(transaction: Transaction) -> None:
    """Tables of the right shape are emptied, not dropped, so that an analyst keeps his rights."""
    current = version(transaction) == VERSION
    for table in TABLES:
        transaction.rows(f"DELETE FROM {table}" if current else f"DROP TABLE IF EXISTS {table}")
    if not current:
        create(transaction)
        for index in _INDEXES:
            transaction.rows(index)
        transaction.set("tables", str(VERSION))


def remove(transaction: Transaction, id: str) -> None:
    for table in TABLES:
        transaction.rows(
            f"DELETE FROM {table} WHERE {'id' if table == 'deals' else 'deal_id'} = ?", id
        )


def add(transaction: Transaction, deals: Sequence[Rows]) -> None:
    for table in TABLES:
        transaction.insert(table, [row for rows in deals for row in rows.get(table, ())])
