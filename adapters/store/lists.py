"""Finding deals by their rows, a page at a time."""

from datetime import UTC, datetime
from typing import NamedTuple

from renonce.adapters.store.database import Row, Transaction
from renonce.projections.incident import State
from renonce.projections.rows import stamp
from renonce.projections.session.rows import SessionRow

_COLUMNS = (
    "event, date, board, table_name, contract, declarer, revokes, updated_at, appeal_deadline"
)


class Place(NamedTuple):
    """The last row of the page before."""

    updated_at: str
    id: str


def _state() -> str:
    """A ruling is final once the time to appeal has run out, though nothing is written then."""
    now = stamp(datetime.now(UTC))
    return f"CASE WHEN state = 'ruled' AND appeal_deadline < '{now}' THEN 'final' ELSE state END"


def incidents(
    transaction: Transaction, state: State | None, limit: int, after: Place | None
) -> list[Row]:
    where: dict[str, tuple[object, ...]] = {"state IS NOT NULL": ()}
    if state:
        stored = "state IN ('ruled', 'final')" if state is State.FINAL else f"state = '{state}'"
        where[f"{stored} AND {_state()} = '{state}'"] = ()
    if after:
        where["(updated_at, id) < (?, ?)"] = after
    return _page(
        transaction,
        where,
        "updated_at DESC, id DESC",
        limit,
        "void_deals" if state is State.VOID else "deals",
    )


def deals(
    transaction: Transaction, board: int | None, event: str | None, limit: int, after: Place | None
) -> list[Row]:
    given = {"board = ?": board, "event = ?": event, "id < ?": after.id if after else None}
    where: dict[str, tuple[object, ...]] = {sql: (value,) for sql, value in given.items() if value}
    return _page(transaction, where, "id DESC", limit)


def _page(
    transaction: Transaction,
    where: dict[str, tuple[object, ...]],
    order: str,
    limit: int,
    table: str = "deals",
) -> list[Row]:
    return transaction.rows(
        f"SELECT id, {_state()}, {_COLUMNS} FROM {table} "
        f"WHERE {' AND '.join(where) or '1 = 1'} "
        f"ORDER BY {order} LIMIT ?",
        *(value for values in where.values() for value in values),
        limit,
    )


def same_board(transaction: Transaction, board_key: str, but: str) -> list[str]:
    sql = "SELECT id FROM deals WHERE board_key = ? AND id <> ? ORDER BY id"
    return [id.replace("-", "") for (id,) in transaction.rows(sql, board_key, but)]


def of_a_session(transaction: Transaction, session: str) -> list[str]:
    sql = "SELECT id FROM deals WHERE session_id = ? ORDER BY id"
    return [id.replace("-", "") for (id,) in transaction.rows(sql, session)]


def sessions(transaction: Transaction) -> list[SessionRow]:
    """The last opened first."""
    sql = f"SELECT {', '.join(SessionRow._fields)} FROM sessions ORDER BY id DESC"
    return [SessionRow(*row) for row in transaction.rows(sql)]
