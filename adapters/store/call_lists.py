"""Finding calls and sessions by the time at which they were worked on."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from renonce.adapters.store.database import Transaction, marks
from renonce.projections.rows import stamp


def open_sessions(transaction: Transaction, since: datetime, until: datetime) -> list[str]:
    """Return the open sessions that may have been worked on, or had a call, between two times."""
    sql = (
        "SELECT id FROM sessions s WHERE closed = 0 AND (updated_at >= ? AND opened_at <= ? "
        "OR EXISTS (SELECT 1 FROM deals d WHERE d.session_id = s.id AND d.imported = 0 "
        "AND d.opened_at BETWEEN ? AND ?)) ORDER BY id"
    )
    return [id for (id,) in transaction.rows(sql, *[stamp(since), stamp(until)] * 2)]


def holds_several_clubs(transaction: Transaction) -> bool:
    """Return whether the logs that have opened sessions have no club's name in common."""
    clubs = defaultdict[str, set[str]](set)
    sql = "SELECT DISTINCT origin, club FROM sessions WHERE club IS NOT NULL"
    for log, club in transaction.rows(sql):
        clubs[log].add(club)
    return bool(clubs) and not set.intersection(*clubs.values())


def times_of_work(transaction: Transaction, sessions: Sequence[str]) -> list[datetime]:
    """Return when these sessions were opened, and when they were last added to."""
    sql = f"SELECT opened_at, updated_at FROM sessions WHERE id IN ({marks(sessions)})"
    return [datetime.fromisoformat(at) for row in transaction.rows(sql, *sessions) for at in row]


def times_of_calls(transaction: Transaction, sessions: Sequence[str]) -> list[datetime]:
    sql = f"SELECT opened_at FROM deals WHERE session_id IN ({marks(sessions)}) AND imported = 0"
    return [datetime.fromisoformat(at) for (at,) in transaction.rows(sql, *sessions)]


def without_a_session(
    transaction: Transaction, since: datetime, until: datetime, board: int | None = None
) -> list[str]:
    """Return the incidents with no session that were entered by hand between two times."""
    sql = (
        "SELECT id, board FROM deals WHERE state IS NOT NULL AND session_id IS NULL "
        "AND imported = 0 AND opened_at BETWEEN ? AND ?"
    )
    found = sorted(transaction.rows(sql, stamp(since), stamp(until)))
    return [id for id, its_board in found if board in (None, its_board)]


def of_a_board(transaction: Transaction, sessions: Sequence[str], board: int) -> list[str]:
    """Return a session's incidents on one board, the oldest first."""
    sql = (
        f"SELECT id FROM deals WHERE session_id IN ({marks(sessions)}) AND board = ? "
        "AND state IS NOT NULL ORDER BY id"
    )
    return [id for (id,) in transaction.rows(sql, *sessions, board)]
