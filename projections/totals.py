"""What each entry's results come to. Pairs and matches each have their own way to add them up."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from math import copysign
from typing import NamedTuple, Protocol

from renonce.domain.laws.law90 import PenaltyUnit
from renonce.domain.session.published import RankedBy
from renonce.projections.recap import RuledLine

Deductions = Counter[tuple[str, PenaltyUnit]]
"""The procedural penalties of each entry in each unit, in hundredths."""
TOLERANCE = 0.04
"""Scoring programs round each board's matchpoints, which moves a percentage by up to this."""


class Unsure(Enum):
    """Why a figure may not be the one that the scoring program will give."""

    BOARD = auto()
    """No method gives the file's own points on a board that has changed."""
    METHOD = auto()
    """Two methods give the file's own figures, and they differ on the results as they stand."""
    NO_SCORES = auto()
    """The file gives a ruled board's points, and no score to compare the ruling with."""
    TOTAL = auto()
    """The file's totals do not follow from its boards, so a difference cannot be scaled."""
    PLACES = auto()
    """The file's places do not follow from its figures."""
    ADJUSTED = auto()
    """The file's total was adjusted by hand, perhaps for this very ruling."""
    PENALTY = auto()
    """The file does not show whether its total has a penalty."""
    AWARD = auto()
    """Law 12C2c changes an award, and the scoring program is not known to apply it."""
    UNRANKED = auto()
    """The file's ranking does not have the entry."""
    NOT_KEPT = auto()
    """An earlier release loaded the file, and did not keep its ranking."""
    SCALE = auto()
    """The file's matches do not show what a new margin is worth."""
    MATCH = auto()
    """The file's points for a match do not follow from its margin."""
    WINNER = auto()
    """A knockout's match has another winner, and later rounds were played with the first."""
    NO_BOARDS = auto()
    """The file gives a match without its boards, so it does not show which score it counted."""
    SWISS = auto()
    """The pairs seem to play matches, and no file says how those are scored."""
    NOT_RESCORED = auto()
    """There is only a ranking, which may or may not have the rulings."""


class Uncertainty(NamedTuple):
    why: Unsure
    board: int | None = None


class Total(NamedTuple):
    figure: float
    """This is not rounded, and is in the unit that the entries are ranked by."""
    boards: int
    imps: float | None = None
    """The IMPs that a team gained, shown beside its victory points."""
    order: float | None = None
    """What the entry is placed by, if that is not its figure."""
    doubts: frozenset[Uncertainty] = frozenset()
    is_carried_over: bool = False
    """Part of the figure was taken from the file on trust, so it cannot show a penalty."""


class ArtificialScore(NamedTuple):
    """An artificial score, and what it is worth under Law 12C2c."""

    board: int
    entry: str
    awarded: int
    worth: float
    """Both are percentages at matchpoints, and otherwise IMPs."""
    is_left_flat: bool = False
    """The scoring program counts it as awarded, so the standings do too."""


class BoardMark(NamedTuple):
    mark: float
    """This is a percentage of the top, or IMPs if there is no top."""
    top: int | None


class Scorer(Protocol):
    """The standings are the club's figures, plus `now` and less `as_filed`."""

    @property
    def ranked_by(self) -> RankedBy: ...

    def as_filed(self, keyed: Deductions) -> Mapping[str, Total]:
        """Add up the results as the club's ranking had them, with these penalties."""

    def now(self, ruled: Sequence[RuledLine], deducted: Deductions) -> Mapping[str, Total]:
        """Add up the results as they stand, with these rulings and penalties."""

    def awards(self, ruled: Sequence[RuledLine]) -> list[ArtificialScore]: ...

    def on_the_board(self, ruled: Sequence[RuledLine], board: int) -> Mapping[str, BoardMark]:
        """Return what each entry earns on a board, if it has a score to compare."""


def rounded(figure: float, places: int = 2) -> float:
    """Round a half away from zero, so that float error never breaks a tie."""
    return round(figure + copysign(1e-9, figure), places) or 0.0


def agree(ours: float, filed: float, within: float = TOLERANCE) -> bool:
    return abs(ours - filed) <= within + 1e-9


def unexplained(filed: float, ours: float) -> float:
    """The club's figure is rounded, so where ours agrees it supplies the further digits."""
    return 0 if agree(filed, ours, 0.005) else filed - rounded(ours)
