"""A session and its standings as JSON that scripts rely on. Fields may be added, never changed."""

from typing_extensions import TypedDict

from renonce.adapters.application.sessions.evening import Evening
from renonce.adapters.application.sessions.questions import Ranking
from renonce.adapters.application.summary import ShareSummary, share
from renonce.adapters.wording.evening import disputes
from renonce.domain.laws import law92
from renonce.domain.rulings import ScoresPosted
from renonce.projections.session import rows
from renonce.projections.session.ruled import Ruled


class KeyedSummary(TypedDict):
    tricks: int | None
    score_ns: int | None


class RuledSummary(TypedDict):
    ns: list[ShareSummary]
    ew: list[ShareSummary]


class ToKeySummary(TypedDict):
    deal: str
    board: int
    pair_ns: str | None
    pair_ew: str | None
    keyed: KeyedSummary
    ruling: RuledSummary


class TaskSummary(TypedDict):
    deal: str
    todo: str


class SessionSummary(TypedDict):
    id: str
    name: str | None
    date: str | None
    club: str | None
    scoring: str
    boards: int
    results: int
    entries: int
    incidents: list[str]
    appeal_deadline: str | None
    closed: bool
    to_do: list[TaskSummary]
    to_key: list[ToKeySummary]
    disputes: list[str]


class StandingSummary(TypedDict):
    entry: str
    rank: int
    boards: int
    percent: float | None
    imps: float | None
    victory_points: float | None


def session_summary(evening: Evening) -> SessionSummary:
    session, row = evening.session, rows.row(evening.id, evening.session, evening.log)
    deadline = law92.deadline(ScoresPosted(**dict(session.posted)) if session.posted else None)
    return {
        "id": evening.id,
        "name": session.name,
        "date": session.date,
        "club": session.club,
        "scoring": row.scoring,
        "boards": row.boards,
        "results": row.results,
        "entries": row.entries,
        "incidents": [each.deal for each in evening.incidents],
        "appeal_deadline": deadline.isoformat() if deadline else None,
        "closed": bool(session.closed),
        "to_do": [{"deal": each.deal, "todo": str(each.todo)} for each in evening.tasks],
        "to_key": [_to_key(evening, each) for each in evening.to_key],
        "disputes": disputes(session),
    }


def _to_key(evening: Evening, ruled: Ruled) -> ToKeySummary:
    line = ruled.line
    return {
        "deal": ruled.deal,
        "board": line.board,
        "pair_ns": evening.entry(line.ns),
        "pair_ew": evening.entry(line.ew),
        "keyed": {"tricks": line.tricks, "score_ns": line.score_ns},
        "ruling": {"ns": list(map(share, ruled.ns)), "ew": list(map(share, ruled.ew))},
    }


def standings_summary(ranking: Ranking) -> list[StandingSummary]:
    return [
        {
            "entry": ranking.evening.entry(row.entry) or row.entry,
            "rank": row.rank,
            "boards": row.boards,
            "percent": row.percent,
            "imps": row.imps,
            "victory_points": row.victory_points,
        }
        for row in ranking.rows
    ]
