"""Law 78: matchpoints and IMPs. A weighted score is converted first, and weighted after."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import ceil, copysign, floor, fsum, sqrt

from renonce.domain.rulings import Share, Unit

Weighted = Sequence[tuple[int | Fraction, int]]
"""A weighted score is a list of pairs, each a percentage and a score."""

_IMP_STEPS = (
    20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600,
    750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000,
)  # fmt: skip
MOST_IMPS = len(_IMP_STEPS)


@dataclass(frozen=True)
class OtherTables:
    """North-South's scores at a board's other tables, and the unit that they are compared in."""

    scores: Sequence[Weighted] = ()
    in_match: bool = False
    """There is then one score, that of the match's other table."""
    unit: Unit | None = None
    datum: Callable[["ScoreField"], float] | None = None
    """In a Butler, this gives the datum of all the board's scores."""

    def imps(self, score: Weighted) -> Fraction:
        if not self.datum:
            return imps(score, self.scores)
        datum = self.datum(ScoreField([*self.scores, score]))
        return Fraction(imps_against(score, datum)).limit_denominator()


def weighted(shares: Sequence[Share]) -> Weighted | None:
    scored = [(each.weight, each.score_ns) for each in shares if each.score_ns is not None]
    return scored if len(scored) == len(shares) else None


class ScoreField:
    """How often each score was made on a board. A weighted outcome counts as part of a table."""

    def __init__(self, results: Iterable[Weighted]) -> None:
        frequency = defaultdict[int, int | Fraction](int)
        for result in results:
            for weight, points in result:
                frequency[points] += weight
        self._scores = sorted(frequency)
        self._below = [0, *accumulate(frequency[points] for points in self._scores)]

    def matchpoints(self, score: Weighted) -> Fraction:
        """78A: a score earns two matchpoints for each result beaten, and one for each tied."""
        return Fraction(100 * self._below[-1] + self._lead(score, (1,)), 100 * 100)

    def among(self, score: Weighted) -> Fraction:
        """Return the matchpoints of one of the field's own results against all the others."""
        return self.matchpoints(score) - 1

    def imps(self, score: Weighted) -> Fraction:
        """Return the total IMPs of a score against every result (78B)."""
        return Fraction(self._lead(score, _IMP_STEPS), 100 * 100)

    def lead(self, score: Weighted) -> float:
        """Return the number of results that a score beats, less those that beat it."""
        return float(self._lead(score, (1,)) / (100 * 100))

    def mean(self, dropped: float) -> float:
        """Return the mean score, without this many results at each end. The median always stays."""
        whole = float(self._below[-1])
        low = min(100 * dropped, 100 * ((whole / 100 - 1) // 2))
        spans = zip(self._scores, pairwise(self._below), strict=True)
        kept = (n * max(0, min(end, whole - low) - max(start, low)) for n, (start, end) in spans)
        return fsum(kept) / (whole - 2 * low)

    def _lead(self, score: Weighted, gaps: Sequence[int]) -> int | Fraction:
        """Count the results beaten by at least each gap, less those that are ahead by as much."""
        scores, below = self._scores, self._below
        lead: int | Fraction = 0
        for weight, points in score:
            for gap in gaps:
                beaten = below[bisect_right(scores, points - gap)]
                better = below[-1] - below[bisect_left(scores, points + gap)]
                if not beaten and not better:
                    break
                lead += weight * (beaten - better)
        return lead


def matchpoints(score: Weighted, others: Sequence[Weighted]) -> Fraction:
    return ScoreField(others).matchpoints(score)


def imps(score: Weighted, others: Sequence[Weighted]) -> Fraction:
    """Return the IMPs against the other table, or the mean against several."""
    return ScoreField(others).imps(score) / len(others)


def top(results: int) -> int:
    return 2 * (results - 1)


def imps_against(score: Weighted, datum: float) -> float:
    """Return the IMPs of a score against a Butler datum."""
    gaps = [(weight / 100, points - datum) for weight, points in score]
    return fsum(n * copysign(bisect_right(_IMP_STEPS, abs(gap) + 1e-9), gap) for n, gap in gaps)


def to_the_nearest_ten(mean: float) -> float:
    return to_the_ten_towards_zero(mean + copysign(5, mean))


def to_the_ten_towards_zero(mean: float) -> float:
    return copysign((abs(mean) + 1e-9) // 10 * 10, mean)


def victory_points(margin: float, boards: int) -> float:
    """Return the victory points on the WBF's continuous scale (78D).

    The margin is rounded to the nearest IMP, with a half rounded away from zero.
    """
    scale = _winners_hundredths(boards)
    won = scale[min(floor(abs(margin) + 0.5), len(scale) - 1)]
    return (won if margin > 0 else 2000 - won) / 100


@lru_cache
def _winners_hundredths(boards: int) -> tuple[int, ...]:
    tau, blitz = (sqrt(5) - 1) / 2, 15 * sqrt(boards)
    scale = [
        min(2000, round(1000 + 1000 * (1 - tau ** (3 * margin / blitz)) / (1 - tau**3)))
        for margin in range(ceil(blitz) + 1)
    ]
    # Rounding must not leave an IMP worth more than the one before it.
    margin = 1
    while margin < len(scale) - 1:
        if scale[margin + 1] - scale[margin] > scale[margin] - scale[margin - 1]:
            scale[margin] += 1
            margin = max(1, margin - 1)
        else:
            margin += 1
    return tuple(scale)
