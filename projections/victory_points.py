"""Scales of victory points (Law 78D), and finding the one that a file's own matches follow.

A margin is in IMPs or, at matchpoints, is a pair's percentage less 50.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from math import floor, log, sqrt
from typing import NamedTuple

from renonce.domain.laws import law78

Convert = Callable[[float], float]
AT_STAKE = 20
_LONGEST_MATCH = 64
_TELLING = 5
"""Scales in whole points are much alike, so fewer different results than this show none."""
_BY_PERCENT = {
    4: (0.92, 2.80, 4.71, 6.70, 8.80, 11.08, 13.63, 16.61, 20.36, 25.95),
    6: (0.78, 2.39, 4.02, 5.72, 7.51, 9.45, 11.62, 14.17, 17.37, 22.13),
    9: (0.65, 1.98, 3.33, 4.74, 6.23, 7.83, 9.64, 11.75, 14.40, 18.35),
    13: (0.54, 1.65, 2.78, 3.95, 5.19, 6.53, 8.04, 9.80, 12.01, 15.30),
    19: (0.45, 1.38, 2.32, 3.30, 4.34, 5.45, 6.71, 8.18, 10.03, 12.78),
    27: (0.38, 1.16, 1.94, 2.77, 3.63, 4.57, 5.62, 6.85, 8.40, 10.71),
}
"""The EBU's scale for Swiss pairs: by the most boards, the largest margin for 10, 11 and so on."""


def continuous(boards: int, at_stake: float, margin: float) -> float:
    return round(law78.victory_points(margin, boards) * at_stake / AT_STAKE, 2)


def discrete(boards: int, at_stake: float, margin: float) -> float:
    """The WBF's scale in whole points. A triangle's half matches have 10 at stake."""
    limits = _limits(boards * at_stake / AT_STAKE, round(at_stake / 2))
    return _in_steps(limits, _whole(margin))


def by_percent(boards: int, margin: float) -> float:
    most = min((each for each in _BY_PERCENT if each >= boards), default=max(_BY_PERCENT))
    return _in_steps(_BY_PERCENT[most], round(margin, 2))


def _whole(margin: float) -> int:
    return floor(abs(margin) + 0.5 + 1e-9) * (1 if margin > 0 else -1)


def _in_steps(limits: Sequence[float], margin: float) -> float:
    return len(limits) + bisect_left(limits, abs(margin)) * (1 if margin > 0 else -1)


@cache
def _limits(boards: float, steps: int) -> list[int]:
    """Return the largest margin for each number of points, from a draw upwards."""
    ratio, blitz = ((sqrt(5) - 1) / 2) ** 3, 15 * sqrt(boards)
    limits = [floor(blitz * log(1 - (1 - ratio) * (n + 0.5) / steps, ratio)) for n in range(steps)]
    while True:  # No step may be wider than the one above it.
        widths = [high - low for low, high in pairwise([-limits[0] - 1, *limits])]
        wider = [n for n, (lower, upper) in enumerate(pairwise(widths)) if lower > upper]
        if not wider:
            return limits
        limits[wider[0]] -= 1


class Seen(NamedTuple):
    """What one side of a match got for its margin."""

    margin: float
    points: float


class Scale:
    """The scale for matches of one length, as far as a file's matches of that length show it."""

    def __init__(
        self, seen: Sequence[Seen], boards: int | None, at_stake: float, *, in_percent: bool
    ) -> None:
        self._boards, self._at_stake, self._in_percent = boards, at_stake, in_percent
        self._seen = seen
        # A match may hold a fine, or a score that was set by hand.
        misses = {each: len(seen) - sum(_follows(each, e) for e in seen) for each in self._known()}
        fewest = min(misses.values(), default=len(seen))
        is_known = 4 * fewest <= len(seen)
        self._fitting = [each for each in misses if is_known and misses[each] == fewest]
        self._shown = self._in_order()

    def __call__(self, margin: float) -> float:
        return self._fitting[0](margin) if self._fitting else self._between(margin)

    def explains(self, seen: Seen) -> bool:
        """Return whether a result is on this scale. One that is not known must at least rise."""
        return _follows(self, seen) and (bool(self._fitting) or self._rises)

    @property
    def _rises(self) -> bool:
        return all(low.points <= high.points for low, high in pairwise(self._shown))

    def is_sure_of(self, margin: float) -> bool:
        """Return whether the file's matches leave no doubt what this margin is worth."""
        below, above = self._around(margin)
        # No margin is worth more than all that is at stake, or less than nothing.
        above = above or (below if below and below.points == self._at_stake else None)
        below = below or (above if above and not above.points else None)
        if below and above and below.points == above.points == self(margin):
            return bool(self._fitting) or self._rises
        if len({each(margin) for each in self._fitting}) != 1:
            return False
        if not all(float(each.points).is_integer() for each in self._seen):
            return True
        # A fine only takes points away, so a side with too many shows that the steps differ.
        if any(each.points > self(each.margin) for each in self._seen):
            return False
        return bool(below and above) and len({e.points for e in self._shown}) >= 2 * _TELLING - 1

    def margin_for(self, points: float) -> float:
        """Return the margin in IMPs that is worth nearest to this, for a file that gives none."""
        most = round(15 * sqrt(self._boards or _LONGEST_MATCH))
        misses = {margin: abs(self(margin) - points) for margin in range(-most, most + 1)}
        least = min(misses.values())
        nearest = [margin for margin, miss in misses.items() if miss == least]
        is_whole_win = most in map(abs, nearest)
        return min(nearest, key=abs) if is_whole_win else nearest[len(nearest) // 2]

    def _known(self) -> Iterator[Convert]:
        lengths = [self._boards] if self._boards else range(1, _LONGEST_MATCH + 1)
        if self._in_percent:
            yield from (partial(by_percent, each) for each in lengths)
            return
        yield from (partial(continuous, each, self._at_stake) for each in lengths)
        if self._at_stake in (AT_STAKE, AT_STAKE / 2):
            yield from (partial(discrete, each, self._at_stake) for each in lengths)
        if self._boards and not all(float(each.points).is_integer() for each in self._seen):
            # The conditions may name the scale of another length, as they do for teams of eight.
            others = (each for each in range(1, _LONGEST_MATCH + 1) if each != self._boards)
            if not all(
                _follows(partial(continuous, self._boards, self._at_stake), e) for e in self._seen
            ):
                yield from (partial(continuous, each, self._at_stake) for each in others)

    def _in_order(self) -> list[Seen]:
        """Return the best result seen for each margin, since a fine only lowers one."""
        draw = Seen(0, self._at_stake / 2)
        best = {self._exact(each.margin): each.points for each in sorted([draw, *self._seen])}
        return [Seen(*each) for each in best.items()]

    def _exact(self, margin: float) -> float:
        return round(margin, 2) if self._in_percent else _whole(margin)

    def _around(self, margin: float) -> tuple[Seen | None, Seen | None]:
        margin = self._exact(margin)
        below = [each for each in self._shown if each.margin <= margin]
        return below[-1] if below else None, next(
            (e for e in self._shown if e.margin >= margin), None
        )

    def _between(self, margin: float) -> float:
        """Read a scale that is not known off the line through the file's own matches."""
        below, above = self._around(margin)
        if not (below and above):
            below, above = self._shown[0], self._shown[-1]
        width = above.margin - below.margin
        part = (self._exact(margin) - below.margin) / width if width else 0
        points = min(max(below.points + part * (above.points - below.points), 0), self._at_stake)
        return round(points, 0 if all(float(e.points).is_integer() for e in self._seen) else 2)


def _follows(convert: Convert, seen: Seen) -> bool:
    return abs(convert(seen.margin) - seen.points) < 0.006
