"""The analysts' tables. They are written with the events, so they are never behind."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import cast, get_args, get_type_hints

from renonce.adapters.store import journal, occasions, streams, titles
from renonce.adapters.store.database import Row, Transaction, dashed
from renonce.domain.values import ERASED, Text
from renonce.projections.session import rows as session_rows
from renonce.projections.tables import OF_A_DEAL, TABLES, VERSION, Rows
from renonce.projections.titles import Finding, Title

_TYPES = {str: "TEXT", int: "INTEGER", float: "DOUBLE PRECISION"}


def day(deal: str = "") -> str:
    """Return the SQL for a deal's date. A deal without one takes the day on which it was opened."""
    return f"coalesce({deal}date, substr({deal}opened_at, 1, 10))"


ROOM = "substr(room, 1, 100)"
"""The start of a room's label, since the whole may be longer than PostgreSQL can index."""
_INDEXES = (
    f"CREATE INDEX IF NOT EXISTS rooms ON deals (({ROOM})) WHERE room IS NOT NULL",
    f"CREATE INDEX IF NOT EXISTS incidents_by_day ON deals (board, ({day()})) "
    "WHERE state IS NOT NULL",
    "CREATE INDEX IF NOT EXISTS incidents ON deals (updated_at, id) WHERE state IS NOT NULL",
    "CREATE INDEX IF NOT EXISTS incidents_by_state ON deals (state, updated_at, id) "
    "WHERE state IS NOT NULL",
    "CREATE INDEX IF NOT EXISTS boards ON deals (board_key)",
    "CREATE INDEX IF NOT EXISTS deals_of_a_session ON deals (session_id) "
    "WHERE session_id IS NOT NULL",
    "CREATE INDEX IF NOT EXISTS files_by_digest ON session_files (digest)",
)


def version(transaction: Transaction) -> int:
    return int(transaction.setting("tables") or 0)


def columns(table: str) -> dict[str, str]:
    hints = get_type_hints(TABLES[table]).items()
    return {name: _TYPES[(get_args(hint) or [hint])[0]] for name, hint in hints}


def create(transaction: Transaction) -> None:
    """Create the tables.

    They only ever gain columns, so that analysts keep their rights and views.
    """
    for table in TABLES:
        wanted, found = columns(table), transaction.columns(table)
        if not found:
            key = "id" if "id" in wanted else f"{next(iter(wanted))}, number"
            listed = ", ".join(f"{name} {kind}" for name, kind in wanted.items())
            transaction.rows(f"CREATE TABLE {table} ({listed}, PRIMARY KEY ({key}))")
        for name in wanted if found else ():
            if name not in found:
                transaction.rows(f"ALTER TABLE {table} ADD COLUMN {name} {wanted[name]}")
    for index in _INDEXES:
        transaction.rows(index)
    occasions.create(transaction)


def prepare(transaction: Transaction) -> None:
    """Make the tables ready for this release's rows. The old rows stay until each is replaced."""
    create(transaction)
    transaction.set("tables", str(VERSION))


def size(transaction: Transaction) -> int:
    return int(transaction.rows("SELECT count(*) FROM deals")[0][0])


def length(transaction: Transaction, deal: str) -> int:
    """Return how many events the deal's row remembers, since seals cannot show a missing end."""
    found = transaction.rows(
        "SELECT version FROM deals WHERE id = ? "
        "UNION ALL SELECT version FROM void_deals WHERE id = ? "
        "UNION ALL SELECT version FROM sessions WHERE id = ?",
        *[dashed(deal)] * 3,
    )
    return found[0][0] if found else 0


def lengths(transaction: Transaction) -> Iterator[dict[str, int]]:
    """Yield the `length` of every deal and session, a page at a time."""
    after = ""
    sql = "SELECT id, version FROM deals WHERE id > ? ORDER BY id LIMIT 500"
    while page := transaction.rows(sql, after):
        yield {id.replace("-", ""): version for id, version in page}
        after = page[-1][0]
    sql = "SELECT id, version FROM void_deals UNION ALL SELECT id, version FROM sessions"
    for id, version in transaction.rows(sql):
        yield {id.replace("-", ""): version}


def remove(transaction: Transaction, ids: Sequence[str], *, sessions: bool = False) -> None:
    """Delete the rows of these deals, or of these sessions."""
    if ids:
        tables = session_rows.TABLES if sessions else OF_A_DEAL
        transaction.delete({table: row._fields[0] for table, row in tables.items()}, ids)


def owners_after(transaction: Transaction, table: str, after: str) -> list[str]:
    """Return a page of the ids of the deals or sessions that have rows in this table."""
    key = TABLES[table]._fields[0]
    sql = f"SELECT DISTINCT {key} FROM {table} WHERE {key} > ? ORDER BY 1 LIMIT 2000"
    return [id for (id,) in transaction.rows(sql, after)]


def add(transaction: Transaction, deals: Sequence[Rows]) -> None:
    borne = [cast(Title, each) for rows in deals for each in rows.get("titles", ())]
    titles.learn(transaction, dict.fromkeys(_weighed(transaction, each) for each in borne))
    insert(transaction, transaction, deals)


def _weighed(transaction: Transaction, title: Title) -> Title:
    """Mark a title as unchecked if an erased name could be in it.

    A name that was only withheld has been looked for by its sender.
    """
    if title.lacking_names and title.finding <= Finding.NO_NAME:
        (stream,) = streams.fetch(transaction, [title.lacking_names])
        if set(journal.absent(transaction, stream.digests).values()) - {journal.WITHHELD}:
            return Title(title.kind, title.typed, Finding.UNCHECKED)
    return Title(title.kind, title.typed, title.finding)


def insert(into: Transaction, log: Transaction, deals: Sequence[Rows]) -> None:
    """Write the rows, with their labels as `log` shows them."""
    shown = cache(partial(titles.shown, log))
    stand_in = cache(partial(titles.stand_in, log))
    for table, row_type in TABLES.items():
        found = [row for rows in deals for row in rows.get(table, ())]
        if found and table in titles.COLUMNS:
            found = [_masked(table, row, shown, stand_in) for row in found]
        if found:
            into.insert(f"{table} ({', '.join(row_type._fields)})", found)


def _masked(
    table: str,
    row: Row,
    shown: Callable[[str, str], str],
    stand_in: Callable[[str, str], str | None],
) -> Row:
    cells = dict(zip(TABLES[table]._fields, row, strict=True))
    for label, column in titles.COLUMNS[table].items():
        if (value := cells[column]) is ERASED:
            cells[column] = stand_in(cells["id"].replace("-", ""), label)
        elif isinstance(value, Text):
            cells[column] = shown(label, value)
        elif value is None and label == "event" and cells.get("session_id"):
            # A session whose name was erased has none to give to a new deal.
            cells[column] = stand_in(cells["session_id"].replace("-", ""), label)
    return tuple(cells.values())
