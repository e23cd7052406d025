"""Under which club, day and kind of event each deal and session is counted.

These are views, because the answer changes with no event in the deal: its session arrives later,
or a key is named, or that name is erased. A view is made once, so that an analyst keeps his
rights on it: to change one takes a migration.
"""

from renonce.adapters.store.database import SHORT_ID, Transaction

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

# Of the sessions that hold one file of results, the fullest stands for them all.
_OCCASIONS = f"""
WITH twins AS (
    SELECT s.id, coalesce((
        SELECT t.id FROM session_files ours
        JOIN session_files theirs ON theirs.digest = ours.digest
        JOIN sessions t ON t.id = theirs.session_id
        WHERE ours.session_id = s.id ORDER BY t.results DESC, t.club IS NULL, t.id LIMIT 1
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
LEFT JOIN played p ON p.id = d.session_id
LEFT JOIN sessions s ON s.id = d.session_id
LEFT JOIN senders ON stream = replace(d.id, '-', '')"""


_VIEWS = {"senders": _SENDERS, "occasions": _OCCASIONS}


def create(transaction: Transaction) -> None:
    for name, query in _VIEWS.items():
        if not transaction.columns(name):
            transaction.rows(f"CREATE VIEW {name} AS {query}")


def renew(transaction: Transaction) -> None:
    """Replace the views.

    PostgreSQL cannot drop one that another rests on, and SQLite cannot replace one.
    """
    for name in [name for name in _VIEWS if transaction.columns(name)]:
        if transaction.blob == "BLOB":
            transaction.rows(f"DROP VIEW {name}")
            transaction.rows(f"CREATE VIEW {name} AS {_VIEWS[name]}")
        else:
            transaction.rows(f"CREATE OR REPLACE VIEW {name} AS {_VIEWS[name]}")


def copy_senders(live: Transaction, past: Transaction) -> None:
    """Copy the senders under today's names, so that an erased name does not come back."""
    past.rows("CREATE TABLE senders (stream TEXT PRIMARY KEY, name TEXT)")
    past.insert("senders", live.rows("SELECT stream, name FROM senders"))
    past.rows("CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT)")
    past.insert("settings", live.rows("SELECT name, value FROM settings"))
