"""Law 78: matchpoints and IMPs. A weighted score is converted first, and weighted after."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction

Weighted = Sequence[tuple[int, int]]
"""Pairs of a percentage and a score."""

_IMP_STEPS = (
    20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600,
    750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000,
)  # fmt: skip


def matchpoints(score: Weighted, others: Sequence[Weighted]) -> Fraction:
    """78A: two for each result beaten, one for each tied."""
    return _against(score, others, lambda gap: 1 + (gap > 0) - (gap < 0))


def imps(score: Weighted, others: Sequence[Weighted]) -> Fraction:
    """78B: against the other table, or the mean against each of several."""
    return _against(score, others, _imps) / len(others)


def _imps(gap: int) -> int:
    return bisect_right(_IMP_STEPS, abs(gap)) * (1 if gap > 0 else -1)


def _against(score: Weighted, others: Sequence[Weighted], scale: Callable[[int], int]) -> Fraction:
    total = sum(
        weight * other_weight * scale(points - other_points)
        for other in others
        for other_weight, other_points in other
        for weight, points in score
    )
    return Fraction(total, 100 * 100)
