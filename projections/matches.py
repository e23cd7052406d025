"""Scoring a team match: IMPs between the rooms, and then victory points."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import fsum
from statistics import fmean

from renonce.domain.laws import law12, law78
from renonce.domain.laws.law90 import PenaltyUnit
from renonce.domain.rulings import Figure
from renonce.domain.session.published import RankedBy
from renonce.domain.session.score_sheet import HOME, VISITORS, Room
from renonce.domain.session.state import Session
from renonce.projections.filed import Filed
from renonce.projections.methods import Mark
from renonce.projections.recap import RuledLine, TableResult, tables
from renonce.projections.totals import ArtificialScore, BoardMark, Deductions, Total, rounded

Marks = Mapping[int, Mapping[str, Mark]]


class Matches:
    """The `Scorer` of a team match."""

    ranked_by = RankedBy.VICTORY_POINTS

    def __init__(self, session: Session, filed: Filed) -> None:
        self._session, self._filed = session, filed

    def as_filed(self, keyed: Deductions) -> dict[str, Total]:
        return _totals({n: by_rooms(tables(e, ())) for n, e in self._filed.lines.items()}, keyed)

    def now(self, ruled: Sequence[RuledLine], deducted: Deductions) -> dict[str, Total]:
        return _totals(self._marks(ruled), deducted)

    def awards(self, ruled: Sequence[RuledLine]) -> list[ArtificialScore]:
        return list(_awards(self._marks(ruled)))

    def on_the_board(self, ruled: Sequence[RuledLine], board: int) -> dict[str, BoardMark]:
        earned = {team: each.mean for team, each in self._marks(ruled)[board].items()}
        earned |= {each.entry: each.worth for each in self.awards(ruled) if each.board == board}
        return {team: BoardMark(imps, None) for team, imps in earned.items()}

    def _marks(self, ruled: Sequence[RuledLine]) -> Marks:
        return {
            n: by_rooms(tables(self._session.lines(n), [e for e in ruled if e.line.board == n]))
            for n in sorted({*self._session.travellers, *(each.line.board for each in ruled)})
        }


def by_rooms(tables: Sequence[TableResult]) -> dict[str, Mark]:
    """Score a board in IMPs for each team. After a split score the two need not balance."""
    rooms, marks = {table.line.room: table for table in tables}, {}
    for team, sits_ns, sits_ew in (
        (HOME, rooms.get(Room.OPEN), rooms.get(Room.CLOSED)),
        (VISITORS, rooms.get(Room.CLOSED), rooms.get(Room.OPEN)),
    ):
        ns, ew = sits_ns.ns if sits_ns else None, sits_ew.ew if sits_ew else None
        if isinstance(ns, tuple) and isinstance(ew, tuple):
            marks[team] = Mark(float(law78.imps(ns, [ew])), len(Room))
        # An award is for the board, so the same one in both rooms counts once.
        elif fixed := {each.amount for each in (ns, ew) if isinstance(each, Figure)}:
            marks[team] = Mark(float(sum(fixed)), len(Room))
        elif awards := {law12.artificial_imps(e) for e in (ns, ew) if isinstance(e, int)}:
            marks[team] = Mark(sum(awards), len(Room), is_award=True)
    return marks


def _swings(marks: Marks) -> defaultdict[str, list[float]]:
    earned = defaultdict(list)
    for board in marks.values():
        for team, mark in board.items():
            if not mark.is_award:
                earned[team].append(mark.mean)
    return earned


def _awards(marks: Marks) -> Iterator[ArtificialScore]:
    """Yield each artificial score, valued against the team's real scores (Law 12C2c)."""
    elsewhere = {team: fmean(each) for team, each in _swings(marks).items()}
    for board, each in marks.items():
        for team, mark in each.items():
            if mark.is_award:
                worth = law12.imps_in_the_session(int(mark.mean), elsewhere.get(team, mark.mean))
                yield ArtificialScore(board, team, int(mark.mean), worth)


def _totals(marks: Marks, deducted: Deductions) -> dict[str, Total]:
    swings, found = _swings(marks), {}
    for award in _awards(marks):
        swings[award.entry].append(award.worth)
    is_by_points = any(unit is PenaltyUnit.VICTORY_POINTS for _, unit in deducted)
    for team, each in swings.items():
        lost = {unit: deducted[team, unit] / 100 for unit in PenaltyUnit}
        # IMPs that one team loses change the margin of the match, which is the other team's too.
        theirs = deducted[VISITORS if team == HOME else HOME, PenaltyUnit.IMPS] / 100
        margin = rounded(fsum(each) - lost[PenaltyUnit.IMPS] + theirs)
        gained = rounded(fsum(swing for swing in each if swing > 0) - lost[PenaltyUnit.IMPS])
        points = law78.victory_points(margin, len(each)) - lost[PenaltyUnit.VICTORY_POINTS]
        imps = int(gained) if gained.is_integer() else gained
        found[team] = Total(points, len(each), imps, None if is_by_points else margin)
    return found
