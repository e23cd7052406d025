"""The ways in which scoring programs add up a pair's boards, and which one a file has."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from enum import Enum, auto
from itertools import product
from math import fsum, inf
from typing import NamedTuple

from renonce.domain.rulings import WHOLE
from renonce.domain.session.published import Placing
from renonce.projections.methods import Mark, Marks, Method, awards
from renonce.projections.totals import agree, rounded

EXACT = 0.0051
_HANDICAPS = (1, 0.5, 0, -1)
"""A program may add all of a handicap, half of it or none, or take it away."""


class Adding(Enum):
    MEAN = auto()
    """Each board counts the same."""
    BY_TOPS = auto()
    """A board counts for as many comparisons as it had."""
    NEUBERG = auto()
    """A short board is printed on its own top, and only then factored up to the fullest."""
    SCALED = auto()
    """The points are summed, and a board sat out is worth the pair's own mean."""
    SUM = auto()
    SCALED_TO_ALL = auto()
    """Every board of the session that the pair did not play is worth its own mean."""
    PER_BOARD = auto()


_AT_MATCHPOINTS = (Adding.MEAN, Adding.BY_TOPS, Adding.NEUBERG)
_SUMS = (Adding.SCALED, Adding.SUM, Adding.SCALED_TO_ALL)
_AT_IMPS = (*_SUMS, Adding.MEAN, Adding.BY_TOPS, Adding.PER_BOARD)


def addings(method: Method) -> tuple[Adding, ...]:
    return _AT_MATCHPOINTS if method.is_matchpoints else _AT_IMPS


class Earned(NamedTuple):
    """What a pair's boards come to, before any division by their number."""

    total: float = 0
    boards: int = 0
    points: float = 0
    """The plain sum, in the file's own points."""


class Totalling(NamedTuple):
    method: Method
    adding: Adding
    revalues: bool = False
    """The program applies Law 12C2c to the awards that are keyed."""
    decimals: int | None = None
    """It rounds each board's points to this many places before it adds them."""
    of_a_handicap: float = 0

    def earned(self, marks: Marks, own: Collection[tuple[int, str]] = ()) -> dict[str, Earned]:
        """Add up each pair's boards. Law 12C2c always applies to Renonce's `own` awards."""
        marks = dict(marks)
        for board, entry, _, worth, _ in awards(self.method, marks) if own or self.revalues else ():
            if self.revalues or (board, entry) in own:
                marks[board] = marks[board] | {entry: marks[board][entry]._replace(mean=worth)}
        every = defaultdict(list)
        distinct = {mark for each in marks.values() for mark in each.values()}
        fullest = max((each.size for each in distinct), default=0)
        parts = {mark: self._parts(mark, fullest) for mark in distinct}
        for each in marks.values():
            for entry, mark in each.items():
                every[entry].append(parts[mark])
        found, most = {}, max(map(len, every.values()), default=0)
        for entry, boards in every.items():
            total, points, weight = map(fsum, zip(*boards, strict=True))
            scale = {Adding.SCALED: most, Adding.SCALED_TO_ALL: len(marks)}
            counted = scale.get(self.adding, len(boards))
            found[entry] = Earned(total * counted / weight, len(boards), points)
        return found

    def _parts(self, mark: Mark, fullest: int) -> tuple[float, float, float]:
        """Return what a board adds to a total, its points, and how much it counts for."""
        if self.adding is Adding.NEUBERG and mark.size < fullest:
            kept = 1 if mark.is_award else (1 - 1 / mark.size) / (1 - 1 / fullest)
            mark = Mark(WHOLE / 2 + kept * (mark.mean - WHOLE / 2), fullest)
        unit = self.method.points(1, mark.size)
        points = mark.mean * unit
        if self.decimals is not None:  # A half is rounded away from average.
            average = WHOLE / 2 * unit if self.method.is_matchpoints else 0
            points = average + rounded(points - average, self.decimals)
        if self.adding not in _AT_MATCHPOINTS:
            return points, points, 1
        weight = max(1e-9, mark.size - 1) if self.adding is Adding.BY_TOPS else 1
        return weight * (points / unit if unit else mark.mean), points, weight

    def figure(self, total: float, boards: int) -> float:
        return total if self.adding in _SUMS else total / boards

    def handicap(self, placing: Placing | None) -> float:
        return self.of_a_handicap * (placing.handicap or 0) if placing else 0

    def miss(self, placing: Placing, own: Earned) -> float:
        """Return how far our figure for tonight's boards is from the file's."""
        ours, handicap = self.figure(own.total, own.boards), self.handicap(placing)
        miss = abs(placing.figure - handicap - ours)
        if placing.tonight is None:
            return miss
        return min(miss, abs(placing.tonight - ours), abs(placing.tonight - handicap - ours))

    def against(
        self, placings: Mapping[str, Placing], earned: dict[str, Earned]
    ) -> "TotallingTried":
        misses = [
            self.miss(each, earned[key]) if key in earned else inf if each.boards else 0
            for key, each in placings.items()
        ]
        wrong = sum(not agree(each, 0) for each in misses)
        return TotallingTried(wrong, sum(each > EXACT for each in misses), self, earned)

    def is_all_of(self, placing: Placing, own: Earned) -> bool:
        """Return whether tonight's boards alone give the file's figure."""
        figure = placing.figure - self.handicap(placing)
        return bool(own.boards) and agree(figure, self.figure(own.total, own.boards))

    def carried(self, placing: Placing, own: Earned) -> Earned | None:
        """Return what a pair brings from boards that the file ranks, and does not hold."""
        figure = placing.figure - self.handicap(placing)
        more = max(0, (placing.boards or 0) - own.boards)
        if self.adding in _SUMS:
            is_known = (
                own.boards and placing.tonight is not None and agree(self.miss(placing, own), 0)
            )
            return Earned(figure - own.total, more) if is_known else None
        if not (placing.total and own.points and figure and self.method.is_matchpoints):
            return Earned(figure * (own.boards + more) - own.total, more) if more else None
        # The total has more digits than the figure, and tells how many boards it is for.
        total = placing.total * own.total / own.points
        boards = own.boards + more if more else round(total / figure)
        if boards > own.boards and agree(total / boards, figure, EXACT):
            return Earned(total - own.total, boards - own.boards)
        if more and agree(placing.total, placing.figure):
            return Earned(figure * boards - own.total, more)
        return None


class TotallingTried(NamedTuple):
    wrong: int
    """The number of the file's figures that it does not give."""
    inexact: int
    way: Totalling
    earned: dict[str, Earned]


def totalling(
    method: Method, marks: Marks, placings: Mapping[str, Placing], decimals: int | None
) -> TotallingTried:
    """Return the way to add up that gives most of a ranking. With none, it is Renonce's own."""
    ways = addings(method)
    has_awards = any(mark.is_award for each in marks.values() for mark in each.values())
    revaluing = [False, True] if placings and has_awards else [not placings]
    shares = _HANDICAPS if any(each.handicap for each in placings.values()) else (0,)
    tried = []
    for places, revalues, adding in product(dict.fromkeys([None, decimals]), revaluing, ways):
        earned = Totalling(method, adding, revalues, places).earned(marks)
        for share in shares:
            way = Totalling(method, adding, revalues, places, share)
            tried.append(way.against(placings, earned))
            if not tried[-1].inexact:
                return tried[-1]
    # A way that gives a figure or two by chance must not displace the usual one.
    best = min(tried, key=lambda each: each[:2])
    return best if 2 * best.wrong <= len(placings) else tried[0]
