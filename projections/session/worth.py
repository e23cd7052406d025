"""What a ruling earns each side on its board, for a scoring program that takes nothing else."""

from typing import NamedTuple

from renonce.domain.laws import law78
from renonce.domain.seats import Side
from renonce.domain.session.sheet import Line, Scoring
from renonce.projections.session.recap import Recap
from renonce.projections.session.standings import awards


class Worth(NamedTuple):
    mark: float
    """This is a percentage of the top, or IMPs if there is no top."""
    top: int | None


def worth(scoring: Scoring, recap: Recap, line: Line) -> dict[Side, Worth]:
    """Return what each side earns on a line, leaving out a side with no score to compare."""
    marks = dict(recap.marks[line.board].earned)
    marks |= {each.entry: each.percent for each in awards(recap.marks) if each.board == line.board}
    top = law78.top(recap.fullest) if scoring is Scoring.MATCHPOINTS else None
    entries = {side: line.entry(side) or "" for side in Side}
    return {side: Worth(marks[key], top) for side, key in entries.items() if key in marks}
