"""The analysts' tables and views. They are written with the events, so they are never behind.

The views say under which club, day and kind of event each deal and session is counted. They are
not tables, because the answer changes with no event in the deal: its session arrives later, or a
key is named, or that name is erased. A view is made once, so that analysts keep their rights on it,
and changing one takes a migration.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cache, partial
from typing import cast, get_args, get_type_hints

from renonce.adapters.store import journal, streams, titles
from renonce.adapters.store.database import Row, Transaction, dashed
from renonce.adapters.wording.terms import SHORT_ID
from renonce.domain.values import ERASED, Text
from renonce.projections.rows import OF_A_DEAL, OF_A_SESSION, TABLES, VERSION, Rows, stamp
from renonce.projections.titles import NameCheck, Title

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
    "CREATE INDEX IF NOT EXISTS waiting_calls ON deals (opened_at) "
    "WHERE state IS NOT NULL AND session_id IS NULL AND imported = 0",
    "CREATE INDEX IF NOT EXISTS files_by_digest ON session_files (digest)",
    "CREATE INDEX IF NOT EXISTS sessions_joined_to ON joined_sessions (joined_to)",
)


def version(transaction: Transaction) -> int:
    return int(transaction.setting("tables") or 0)


def columns(table: str) -> dict[str, str]:
    hints = get_type_hints(TABLES[table]).items()
    return {name: _TYPES[(get_args(hint) or [hint])[0]] for name, hint in hints}


def _create(transaction: Transaction) -> None:
    """Create the tables. They only ever gain columns, so analysts keep their rights and views."""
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
    for name, query in _VIEWS.items():
        if not transaction.columns(name):
            transaction.rows(f"CREATE VIEW {name} AS {query}")


def prepare(transaction: Transaction) -> None:
    """Make the tables ready for this release's rows. The old rows stay until each is replaced."""
    _create(transaction)
    transaction.set("tables", str(VERSION))


def size(transaction: Transaction) -> int:
    return int(transaction.rows("SELECT count(*) FROM deals")[0][0])


def length(transaction: Transaction, deal: str) -> int:
    """Return how many events the deal's row remembers, since seals cannot show a missing end."""
    found = transaction.rows(
        "SELECT version FROM deals WHERE id = ? "
        "UNION ALL SELECT version FROM void_deals WHERE id = ? "
        "UNION ALL SELECT version FROM sessions WHERE id = ? "
        "UNION ALL SELECT version FROM joined_sessions WHERE id = ?",
        *[dashed(deal)] * 4,
    )
    return found[0][0] if found else 0


def lengths(transaction: Transaction) -> Iterator[dict[str, int]]:
    """Yield the `length` of every deal and session, a page at a time."""
    after = ""
    sql = "SELECT id, version FROM deals WHERE id > ? ORDER BY id LIMIT 500"
    while page := transaction.rows(sql, after):
        yield {id.replace("-", ""): version for id, version in page}
        after = page[-1][0]
    others = "void_deals", "sessions", "joined_sessions"
    sql = " UNION ".join(f"SELECT id, version FROM {table}" for table in others)
    for id, version in transaction.rows(sql):
        yield {id.replace("-", ""): version}


def remove(transaction: Transaction, ids: Sequence[str], *, sessions: bool = False) -> None:
    """Delete the rows of these deals, or of these sessions."""
    if ids:
        tables = OF_A_SESSION if sessions else OF_A_DEAL
        transaction.delete({table: row._fields[0] for table, row in tables.items()}, ids)


def owners_after(transaction: Transaction, table: str, after: str) -> list[str]:
    """Return a page of the ids of the deals or sessions that have rows in this table."""
    key = TABLES[table]._fields[0]
    sql = f"SELECT DISTINCT {key} FROM {table} WHERE {key} > ? ORDER BY 1 LIMIT 2000"
    return [id for (id,) in transaction.rows(sql, after)]


def add(transaction: Transaction, deals: Sequence[Rows]) -> None:
    found = [cast(Title, each) for rows in deals for each in rows.get("titles", ())]
    titles.learn(transaction, dict.fromkeys(_with_finding(transaction, each) for each in found))
    insert(transaction, transaction, deals)


def _with_finding(transaction: Transaction, title: Title) -> Title:
    """Mark a title as unchecked if an erased name could be in it.

    A name that was only withheld has been looked for by its sender.
    """
    if title.lacking_names and title.finding <= NameCheck.NO_NAME:
        (stream,) = streams.fetch(transaction, [title.lacking_names])
        if set(journal.absent(transaction, stream.digests).values()) - {journal.WITHHELD}:
            return Title(title.kind, title.typed, NameCheck.UNCHECKED)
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


_IS_OURS = """EXISTS (
    SELECT 1 FROM settings own
    WHERE own.name IN ('log', 'copied_from') AND own.value LIKE '%' || {origin} || '%'
)"""
# A log that was upgraded, restored or copied has had several ids, but is still one club.
_LOG = f"""'#' || substr(CASE WHEN {_IS_OURS} THEN (
    SELECT value FROM settings WHERE name IN ('log', 'copied_from') ORDER BY name LIMIT 1
) ELSE {{origin}} END, {37 - SHORT_ID}, {SHORT_ID})"""

# A case that comes home is not its sender's.
_SENDERS = f"""
SELECT stream, shown AS name FROM (
    SELECT stream, key, origin, row_number() OVER (PARTITION BY stream ORDER BY at) AS nth
    FROM arrivals
) AS came JOIN kept_labels ON owner = came.key JOIN titles ON digest = kept_labels.value
WHERE nth = 1 AND NOT {_IS_OURS.format(origin="came.origin")}"""

# Sessions that are joined have one row already. Those that hold one file of results may be waiting
# for someone to join them, if a stranger or an earlier release stored them. Until they are joined
# or parted, the fullest stands for them all.
_OCCASIONS = f"""
WITH parted AS (
    SELECT session_id AS one, coalesce(j.joined_to, other_id) AS other
    FROM parted_sessions LEFT JOIN joined_sessions j ON j.id = other_id
), twins AS (
    SELECT s.id, coalesce((
        SELECT t.id FROM session_files ours
        JOIN session_files theirs ON theirs.digest = ours.digest
        JOIN sessions t ON t.id = theirs.session_id
        WHERE ours.session_id = s.id
        AND NOT EXISTS (SELECT 1 FROM parted WHERE one = s.id AND other = t.id)
        ORDER BY t.results DESC, t.club IS NULL, t.id LIMIT 1
    ), s.id) AS fullest FROM sessions s
), played AS (
    SELECT twins.id, coalesce(s.club, senders.name, {_LOG.format(origin="s.origin")}) AS club,
        s.scoring AS kind, s.name AS event, coalesce(s.date, substr(s.opened_at, 1, 10)) AS day,
        s.id AS counted_in, CASE WHEN s.id = twins.id THEN s.results ELSE 0 END AS boards
    FROM twins JOIN sessions s ON s.id = fullest
    LEFT JOIN senders ON stream = replace(s.id, '-', '')
    WHERE s.results > 0
)
SELECT * FROM played
UNION ALL
SELECT d.id,
    coalesce(p.club, s.club, d.club, senders.name, {_LOG.format(origin="d.origin")}),
    coalesce(p.kind, s.scoring, d.kind_of_event),
    coalesce(p.event, d.event),
    coalesce(p.day, d.date, substr(d.opened_at, 1, 10)),
    CASE WHEN d.board IS NULL OR EXISTS (
        SELECT 1 FROM results r WHERE r.session_id = p.counted_in AND r.board = d.board
    ) THEN p.counted_in END,
    0
FROM deals d
LEFT JOIN joined_sessions j ON j.id = d.session_id
LEFT JOIN played p ON p.id = coalesce(j.joined_to, d.session_id)
LEFT JOIN sessions s ON s.id = coalesce(j.joined_to, d.session_id)
LEFT JOIN senders ON stream = replace(d.id, '-', '')"""


_VIEWS = {"senders": _SENDERS, "occasions": _OCCASIONS}


def renew_views(transaction: Transaction) -> None:
    """Replace the views.

    PostgreSQL cannot drop one that another rests on, and SQLite cannot replace one.
    """
    if transaction.columns("occasions"):
        _create(transaction)  # The new views may rest on new tables.
    for name in [name for name in _VIEWS if transaction.columns(name)]:
        if transaction.blob == "BLOB":
            transaction.rows(f"DROP VIEW {name}")
            transaction.rows(f"CREATE VIEW {name} AS {_VIEWS[name]}")
        else:
            transaction.rows(f"CREATE OR REPLACE VIEW {name} AS {_VIEWS[name]}")


def _copy_senders(live: Transaction, past: Transaction) -> None:
    """Copy the senders under today's names, so that an erased name does not come back."""
    past.rows("CREATE TABLE senders (stream TEXT PRIMARY KEY, name TEXT)")
    past.insert("senders", live.rows("SELECT stream, name FROM senders"))
    past.rows("CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT)")
    past.insert("settings", live.rows("SELECT name, value FROM settings"))


_ARRIVED_SINCE = "replace(id, '-', '') IN (SELECT stream FROM arrivals WHERE at >= ?)"


def copy_unchanged(live: Transaction, past: Transaction, when: datetime) -> list[str]:
    """Copy the rows that have not changed since `when`, and return the ids of those that have."""
    _copy_senders(live, past)
    _create(past)
    then, second = stamp(when), stamp(when).removesuffix("+00:00")
    changed = f"(updated_at >= ? OR {_ARRIVED_SINCE})"
    for table, row in TABLES.items():
        owner = "deals" if table in OF_A_DEAL else "sessions"
        joined = "" if "id" in row._fields else f"JOIN {owner} ON id = t.{row._fields[0]}"
        columns = ", ".join(f"t.{name}" for name in row._fields)
        sql = f"SELECT {columns} FROM {table} t {joined} WHERE NOT {changed}"
        past.insert(table, live.rows(sql, then, second))
    found = []
    for table in ("deals", "void_deals", "sessions", "joined_sessions"):
        sql = f"SELECT id FROM {table} WHERE opened_at <= ? AND {changed}"
        found += live.rows(sql, then, then, second)
    return [id.replace("-", "") for (id,) in dict.fromkeys(found)]
