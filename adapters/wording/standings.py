"""Standings in words and rows."""

from collections.abc import Sequence
from typing import NamedTuple

from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import decimal, term, tr
from renonce.domain.session.sheet import HOME, VISITORS, Scoring
from renonce.domain.session.state import Session
from renonce.projections.session.moves import Awarded, Move
from renonce.projections.session.standings import Standing

METHODS = {
    Scoring.MATCHPOINTS: N_(
        "Renonce's own working, by matchpoints: the mean of a pair's boards, with Neuberg's "
        "formula for boards played less often. Both directions are in one list."
    ),
    Scoring.CROSS_IMPS: N_(
        "Renonce's own working, by cross-IMPs even where the file is scored by Butler: the sum "
        "over a pair's boards of its mean IMPs against every other score. Both directions are "
        "in one list."
    ),
    Scoring.TEAMS: N_(
        "Renonce's own working: the IMPs that each team gained, and victory points on the "
        "WBF's continuous scale."
    ),
}
_TEAMS = {HOME: N_("Home team"), VISITORS: N_("Visiting team")}


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]

    def beside(self, heading: str, cells: Sequence[str]) -> "Table":
        """Return the table with one more column, unless that column would be empty."""
        if not any(cells):
            return self
        rows = [[*row, cell] for row, cell in zip(self.rows, cells, strict=True)]
        return Table([*self.header, heading], rows)


def percent(value: float) -> str:
    return tr("{figure}%", figure=decimal(value))


def imps(value: float) -> str:
    return tr("{figure} IMPs", figure=decimal(value, "+.2f"))


def entry(session: Session, key: str | None) -> str:
    """Name a pair by its number, and a team by its name."""
    found = session.entries.get(key or "")
    if found and found.team:
        return term(found.team)
    return tr(_TEAMS[key]) if key in _TEAMS else term(key)


def _who(session: Session, key: str) -> str:
    return entry(session, key) if key in _TEAMS else tr("Pair {number}", number=key)


def figure(row: Standing) -> str:
    if row.percent is not None:
        return percent(row.percent)
    if row.victory_points is None:
        return imps(row.imps or 0)
    gained, points = decimal(row.imps or 0, "g"), decimal(row.victory_points)
    return tr("{imps} IMPs, {points} VP", imps=gained, points=points)


def _placed(row: Standing | None) -> str:
    return tr("place {rank} ({figure})", rank=row.rank, figure=figure(row)) if row else "—"


def table(session: Session, rows: Sequence[Standing]) -> Table:
    who = tr("Team") if session.scoring is Scoring.TEAMS else tr("Pair")
    cells = [[str(e.rank), entry(session, e.entry), str(e.boards), figure(e)] for e in rows]
    return Table([tr("Place"), who, tr("Boards"), tr("Score")], cells)


def before(rows: Sequence[Standing], moves: Sequence[Move]) -> list[str]:
    """Return the column that shows where each entry stood, if its place has changed."""
    stood = {each.after.entry: _placed(each.before) for each in moves}
    return [stood.get(row.entry, "") for row in rows]


def players(session: Session, rows: Sequence[Standing]) -> list[str]:
    names = {key: ", ".join(map(term, each.players)) for key, each in session.entries.items()}
    return [names.get(row.entry, "") for row in rows]


def move(session: Session, moved: Move) -> str:
    return tr(
        "{who}: {before} → {after}",
        who=_who(session, moved.after.entry),
        before=_placed(moved.before),
        after=_placed(moved.after),
    )


def difference(session: Session, ours: Standing) -> str:
    return tr(
        "{who}: {ours} before any ruling, and {filed} in the file.",
        who=_who(session, ours.entry),
        ours=figure(ours),
        filed=percent(session.entries[ours.entry].filed_percent or 0),
    )


def award(session: Session, awarded: Awarded) -> str:
    return tr(
        "{who}, board {board}: the {awarded}% awarded counts as {worth}, as on its other boards.",
        who=_who(session, awarded.entry),
        board=awarded.board,
        awarded=awarded.awarded,
        worth=percent(awarded.percent),
    )
