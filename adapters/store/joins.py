"""Finding sessions that are joined, or that may be the same, by their rows."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime

from renonce.adapters.store.database import Transaction, marks
from renonce.domain.session.likeness import Outline, mostly_agree
from renonce.projections.rows import stamp

_SAMPLE = 30
"""Only so many results of each session are read to see whether it is worth opening."""
_MOST = 20
_WHOLE = "coalesce((SELECT joined_to FROM joined_sessions WHERE id = ?), ?)"


def together_with(transaction: Transaction, session: str) -> list[str]:
    """Return the ids of a session and of all that are joined to it."""
    sql = f"SELECT id FROM joined_sessions WHERE joined_to = {_WHOLE}"
    return [id for (id,) in transaction.rows(sql, session, session)] or [session]


def every_id(transaction: Transaction) -> set[str]:
    sql = "SELECT id FROM sessions UNION SELECT id FROM joined_sessions"
    return {id for (id,) in transaction.rows(sql)}


def revision(transaction: Transaction, session: str) -> int:
    found = transaction.rows(f"SELECT revision FROM sessions WHERE id = {_WHOLE}", session, session)
    return found[0][0] if found else 0


def number_of_deals(transaction: Transaction, sessions: Collection[str]) -> int:
    sql = f"SELECT count(*) FROM deals WHERE session_id IN ({marks(sessions)})"
    return int(transaction.rows(sql, *sessions)[0][0])


def names(transaction: Transaction) -> Iterator[tuple[str, str, str]]:
    """Yield each name that a session goes by, with that session's id and the id of the whole."""
    yield from transaction.rows("SELECT name, id, id FROM sessions WHERE name IS NOT NULL")
    yield from transaction.rows(
        "SELECT name, id, joined_to FROM joined_sessions WHERE name IS NOT NULL"
    )


def with_like_results(transaction: Transaction, ours: Outline, but: str) -> list[str]:
    """Return the sessions that hold one of these files, or mostly these scores."""
    if not ours.files:
        return []
    sql = f"SELECT session_id FROM session_files WHERE digest IN ({marks(ours.files)})"
    holding = {id for (id,) in transaction.rows(sql, *ours.files)} - {but}
    samples = defaultdict[str, dict[tuple[int, str | None, str | None], int | None]](dict)
    for id, board, ns, ew, score in transaction.rows(
        "SELECT session_id, board, pair_ns, pair_ew, score_ns FROM results "
        f"WHERE number <= {_SAMPLE} AND session_id IN ("
        "SELECT id FROM sessions WHERE id <> ? AND (date IS NULL OR date LIKE ?))",
        but,
        f"{ours.date or ''}%",
    ):
        samples[id][board, ns, ew] = score
    alike = {id for id, scores in samples.items() if mostly_agree(ours.scores, scores)}
    return [*sorted(holding), *sorted(alike - holding)][:_MOST]


def in_use(
    transaction: Transaction, since: datetime, until: datetime, *, without_results: bool
) -> list[str]:
    """Return the sessions that were opened or added to in this time, the last opened first."""
    found = transaction.rows(
        "SELECT id FROM sessions WHERE updated_at >= ? AND opened_at <= ? "
        f"{'AND results = 0' if without_results else ''} ORDER BY id DESC LIMIT {_MOST}",
        stamp(since),
        stamp(until),
    )
    return [id for (id,) in found]
