"""Finding deals by their rows, a page at a time."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from renonce.adapters.store import joins
from renonce.adapters.store.database import Row, Transaction, marks
from renonce.adapters.store.tables import ROOM, day
from renonce.projections.incident import State
from renonce.projections.rows import SessionRow, stamp

_COLUMNS = (
    "event, date, board, table_name, contract, declarer, revokes, updated_at, appeal_deadline, "
    "kinds"
)
_OF_A_KIND = "' ' || kinds || ' ' LIKE '% ' || CAST(? AS TEXT) || ' %'"


class PageEnd(NamedTuple):
    """The last row of the previous page."""

    updated_at: str
    id: str


def _state() -> str:
    """Return the SQL for a deal's state.

    A ruling is final once the time to appeal has run out, though nothing is written then.
    """
    now = stamp(datetime.now(UTC))
    return f"CASE WHEN state = 'ruled' AND appeal_deadline < '{now}' THEN 'final' ELSE state END"


def incidents(
    transaction: Transaction,
    state: State | None,
    kind: str | None,
    limit: int,
    after: PageEnd | None,
) -> list[Row]:
    where: dict[str, tuple[object, ...]] = {"state IS NOT NULL": ()}
    if state:
        stored = "state IN ('ruled', 'final')" if state is State.FINAL else f"state = '{state}'"
        where[f"{stored} AND {_state()} = '{state}'"] = ()
    if kind:
        where[_OF_A_KIND] = (kind,)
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
    transaction: Transaction,
    board: int | None,
    event: str | None,
    limit: int,
    after: PageEnd | None,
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


class SearchFilter(NamedTuple):
    """The conditions of a search. A field that is `None` matches every deal."""

    events: Sequence[str] | None
    rooms: Sequence[str] | None
    board: int | None
    since: date | None
    until: date | None
    incidents: bool
    kind: str | None

    def where(self) -> tuple[str, list[object]]:
        tests, values = ["state IS NOT NULL" if self.incidents else "1 = 1"], list[object]()
        for column, among in (("event", self.events), (ROOM, self.rooms)):
            if among is not None:
                tests.append(f"{column} IN ({marks(among) or 'NULL'})")
                values += among
        for test, value in (
            ("board = ?", self.board),
            (_OF_A_KIND, self.kind),
            (f"{day()} >= ?", self.since and str(self.since)),
            (f"{day()} <= ?", self.until and str(self.until)),
        ):
            if value:
                tests.append(test)
                values.append(value)
        return " AND ".join(tests), values


def events(transaction: Transaction) -> list[str]:
    sql = "SELECT DISTINCT event FROM deals WHERE event IS NOT NULL"
    return sorted(label for (label,) in transaction.rows(sql))


def rooms(transaction: Transaction) -> list[str]:
    """Return every room. Each is one step in the index, where DISTINCT would read every deal."""
    first = f"SELECT min({ROOM}) FROM deals WHERE room IS NOT NULL"
    found = transaction.rows(
        f"WITH RECURSIVE rooms (label) AS (SELECT ({first}) UNION ALL "
        f"SELECT ({first} AND {ROOM} > label) FROM rooms WHERE label IS NOT NULL) "
        "SELECT label FROM rooms WHERE label IS NOT NULL"
    )
    return sorted(label for (label,) in found)


def how_many(
    transaction: Transaction, wanted: SearchFilter, down_to: str = "", most: int = 2**62
) -> int:
    """Count the deals that match. With `down_to`, count only as far as the deal of that id."""
    where, values = wanted.where()
    sql = f"SELECT count(*) FROM (SELECT 1 FROM deals WHERE {where} AND id >= ? LIMIT ?) AS counted"
    return int(transaction.rows(sql, *values, down_to, most)[0][0])


def found(transaction: Transaction, wanted: SearchFilter, skip: int, limit: int) -> list[Row]:
    """Return a page of deals, the latest first.

    Each row starts with its room and its table score.
    """
    where, values = wanted.where()
    return transaction.rows(
        f"SELECT room, table_score_ns, id, {_state()}, {_COLUMNS} FROM deals "
        f"WHERE {where} ORDER BY id DESC LIMIT ? OFFSET ?",
        *values,
        limit,
        skip,
    )


def same_board(transaction: Transaction, board_key: str, but: str) -> list[str]:
    sql = "SELECT id FROM deals WHERE board_key = ? AND id <> ? ORDER BY id"
    return [id.replace("-", "") for (id,) in transaction.rows(sql, board_key, but)]


def of_a_session(transaction: Transaction, session: str, *, void_too: bool = False) -> list[str]:
    """Return the deals of a session, and of every session that is joined to it."""
    ids, found = joins.together_with(transaction, session), []
    for table in ("deals", "void_deals") if void_too else ("deals",):
        found += transaction.rows(
            f"SELECT id FROM {table} WHERE session_id IN ({marks(ids)}) ORDER BY id", *ids
        )
    return [id.replace("-", "") for (id,) in found]


def sessions(transaction: Transaction) -> list[SessionRow]:
    """Return every session, the last opened first."""
    sql = f"SELECT {', '.join(SessionRow._fields)} FROM sessions ORDER BY id DESC"
    return [SessionRow(*row) for row in transaction.rows(sql)]


def likely_twins(transaction: Transaction, deal: str | None = None) -> list[tuple[str, str]]:
    """Return pairs of incidents from two logs that share a day, a board, and a table or pair.

    The one to void comes first, and is the same in both logs: the unruled one, or else the later.
    """
    same = " OR ".join(
        f"a.{each} = b.{each}" for each in ("table_name", "room", "pair_ns", "pair_ew")
    )
    unlike = " OR ".join(
        f"coalesce(a.{each} <> b.{each}, false)"
        for each in ("table_name", "room", "pair_ns", "pair_ew")
    )
    found = transaction.rows(
        "SELECT a.id, b.id, a.state, b.state FROM deals a JOIN deals b ON b.board = a.board "
        f"AND {day('b.')} = {day('a.')} AND b.state IS NOT NULL AND a.origin <> b.origin "
        f"WHERE a.state IS NOT NULL AND ({same}) AND NOT ({unlike}) "
        + ("AND a.id = ? LIMIT 5" if deal else "AND a.id > b.id ORDER BY 1, 2 LIMIT 1000"),
        *([deal] if deal else []),
    )
    return [
        (one, other) if (ones == State.OPEN, one) > (others == State.OPEN, other) else (other, one)
        for one, other, ones, others in found
    ]
