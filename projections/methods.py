"""The ways in which scoring programs score one board of a pairs event."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from itertools import product
from statistics import fmean
from typing import NamedTuple

from renonce.domain.laws import law12, law78, law87
from renonce.domain.rulings import WHOLE, Figure
from renonce.domain.seats import Side
from renonce.domain.session.score_sheet import Scoring
from renonce.projections.recap import Result, Score, TableResult
from renonce.projections.totals import ArtificialScore


class Fill(Enum):
    """How a board makes up for having fewer scores than its top allows for."""

    NEUBERG = auto()
    """Each score counts more than once. A fouled board's small groups are compensated."""
    NEUBERG_ALWAYS = auto()
    SMALL_GROUPS = auto()
    """Any small group of scores is compensated, whatever its cause."""
    TIES = auto()
    """An award counts as a tie with every score."""
    PRO_RATA = auto()


class Printed(Enum):
    """How a file writes the points on a line."""

    MEAN = auto()
    """As a percentage, or as IMPs for one comparison."""
    SUM = auto()
    """Over all the comparisons. At matchpoints, each is worth two."""
    HALVED = auto()
    PER_SCORE = auto()
    """The sum is divided by the number of scores, the pair's own included."""


class Method(NamedTuple):
    scoring: Scoring
    fill: Fill = Fill.PRO_RATA
    printed: Printed = Printed.MEAN
    has_one_top: bool = True
    """Every board is scored as if it had been played as often as the fullest."""
    dropped: int = 1
    """The number of scores at each end that a Butler datum leaves out."""
    rounding: Callable[[float], float] = law78.to_the_nearest_ten

    @property
    def is_matchpoints(self) -> bool:
        return self.scoring is Scoring.MATCHPOINTS

    def datum(self, field: law78.ScoreField, scores: int, size: int) -> float:
        """Factoring the scores up is the same as leaving out a smaller part of them."""
        part = scores / size if self.fill is Fill.NEUBERG_ALWAYS else 1
        return self.rounding(field.mean(self.dropped * part))

    def points(self, mean: float, size: int) -> float:
        """Return a mark as the file would write it, on a board scored for `size` tables."""
        if self.printed is Printed.MEAN:
            return mean
        total = mean * (size - 1) * (2 / WHOLE if self.is_matchpoints else 1)
        if self.printed is Printed.SUM:
            return total
        return total / (2 if self.printed is Printed.HALVED else size)


_MEDIAN = 10_000
"""A datum that leaves out as many scores as it can is the median."""


def candidates(scoring: Scoring) -> Iterator[Method]:
    """Yield the methods of one kind, the most usual first."""
    tops, fills = (True, False), (Fill.PRO_RATA, Fill.NEUBERG_ALWAYS, Fill.TIES)
    if scoring is Scoring.MATCHPOINTS:
        units = (Printed.SUM, Printed.HALVED, Printed.MEAN)
        for has_one_top, fill, printed in product(tops, Fill, units):
            yield Method(scoring, fill, printed, has_one_top)
    elif scoring is Scoring.CROSS_IMPS:
        units = (Printed.MEAN, Printed.SUM, Printed.PER_SCORE)
        yield Method(scoring)
        yield Method(scoring, Fill.TIES, Printed.SUM, has_one_top=False)  # The plain sum.
        for has_one_top, fill, printed in product(tops, fills, units):
            yield Method(scoring, fill, printed, has_one_top)
    else:
        roundings = (law78.to_the_nearest_ten, law78.to_the_ten_towards_zero, float)
        for fill, rounding, dropped in product(fills[:2], roundings, (1, 0, 2, 3, 4, 5, _MEDIAN)):
            yield Method(scoring, fill, dropped=dropped, rounding=rounding)


class Mark(NamedTuple):
    """What a pair earns on a board."""

    mean: float
    """This is a percentage, or IMPs for one comparison."""
    size: int
    """The number of tables that the board is scored for, which sets its top."""
    is_award: bool = False
    """It is an artificial score, whose worth may depend on the pair's other boards."""


Marks = dict[int, dict[str, Mark]]
"""Each pair's mark on each board."""


def marks(method: Method, tables: Sequence[TableResult], fullest: int) -> dict[str, Mark]:
    """Score the tables that are compared on a board, each group of a fouled board apart (87B)."""
    size = max(len(tables), fullest if method.has_one_top else 0)
    groups = defaultdict[int | None, list[TableResult]](list)
    for table in tables:
        groups[table.line.group].append(table)
    if method.fill is Fill.NEUBERG and len(groups) > 1:
        method = method._replace(fill=Fill.SMALL_GROUPS)
    found: dict[str, Mark] = {}
    for group in groups.values():
        found |= _of_a_group(method, group, size)
    return found


def awards(method: Method, marks: Marks) -> Iterator[ArtificialScore]:
    """Yield each award, valued against the pair's other boards (Law 12C2c)."""
    valued = law12.in_the_session if method.is_matchpoints else law12.imps_in_the_session
    boards = list(marks.items())
    for number, board in boards:
        for entry in [entry for entry, mark in board.items() if mark.is_award]:
            others = (each.get(entry) for _, each in boards)
            elsewhere = [each.mean for each in others if each and not each.is_award]
            awarded = int(board[entry].mean)
            yield ArtificialScore(
                number, entry, awarded, valued(awarded, fmean(elsewhere or [awarded]))
            )


def _of_a_group(method: Method, tables: Sequence[TableResult], size: int) -> dict[str, Mark]:
    """Score each direction as its own field, since a split score gives them different results."""
    found: dict[str, Mark] = {}
    compared: list[Score] = []
    leads: dict[Score, float] = {}
    average = 0.0
    north_south: list[tuple[str | None, Result]] = [(each.line.ns, each.ns) for each in tables]
    east_west: list[tuple[str | None, Result]] = [(each.line.ew, each.ew) for each in tables]
    for side, results in ((Side.NS, north_south), (Side.EW, east_west)):
        real = [result for _, result in results if isinstance(result, tuple)]
        if real != compared:
            compared, (average, leads) = real, _leads(method, real, len(tables), size)
        sign = 1 if side is Side.NS else -1
        earned = {score: Mark(average + sign * lead, size) for score, lead in leads.items()}
        for entry, result in results:
            if entry is None:
                continue
            if isinstance(result, tuple):
                found[entry] = earned[result]
            elif isinstance(result, Figure):
                found[entry] = Mark(float(result.amount), size)
            else:
                awarded = result if method.is_matchpoints else law12.artificial_imps(result)
                found[entry] = Mark(awarded, size, is_award=True)
    return found


def _leads(
    method: Method, real: Sequence[Score], tables: int, size: int
) -> tuple[float, dict[Score, float]]:
    """Return the average mark, and how far above it North-South are with each score."""
    counted, scores = Counter(real), len(real)
    field = law78.ScoreField([[(n * w, points) for w, points in e] for e, n in counted.items()])
    if method.scoring is Scoring.BUTLER:
        datum = method.datum(field, scores, size) if real else 0
        return 0, {each: law78.imps_against(each, datum) for each in counted}
    share = _one_comparison(method.fill, scores, tables, size)
    if method.scoring is Scoring.CROSS_IMPS:
        return 0, {each: share * float(field.imps(each)) for each in counted}
    average, step = WHOLE / 2, WHOLE / 2 * share
    if method.fill is Fill.SMALL_GROUPS and law87.is_a_small_group(scores, size):
        average, step = law87.SMALL_GROUP_AVERAGE, law87.SMALL_GROUP_STEP
    return average, {each: step * field.lead(each) for each in counted}


def _one_comparison(fill: Fill, scores: int, tables: int, size: int) -> float:
    """Return the part of a mark that one comparison makes up."""
    if scores < 2:
        return 0
    if fill is Fill.PRO_RATA:
        return 1 / (scores - 1)
    return size / (tables if fill is Fill.TIES else scores) / (size - 1)
