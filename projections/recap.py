"""The recap sheet: what each entry earns on each board, with the rulings in force applied."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from renonce.domain.laws import law12, law78
from renonce.domain.laws.law12 import Average
from renonce.domain.rulings import WHOLE, Figure, Share, Unit
from renonce.domain.seats import Side
from renonce.domain.session.score_sheet import (
    HOME,
    VISITORS,
    Place,
    Room,
    Scoring,
    TravellerLine,
    places,
)
from renonce.domain.session.state import Session


@dataclass(frozen=True)
class RuledLine:
    """A ruling in force, with the line that the scoring program has for its table."""

    deal: str
    line: TravellerLine
    """The session's own line for that table, which may have no score."""
    ns: tuple[Share, ...]
    ew: tuple[Share, ...]
    if_appealed: tuple[int, ...] = ()
    """The North-South scores that an appeal could give. It is empty once none can be made."""

    def of(self, side: Side) -> tuple[Share, ...]:
        return self.ns if side is Side.NS else self.ew


def to_key(ruled: Iterable[RuledLine]) -> list[RuledLine]:
    """Return the rulings that still have to be keyed into the scoring program."""
    return [each for each in ruled if not all(_is_keyed(each, side) for side in Side)]


def _is_keyed(ruled: RuledLine, side: Side) -> bool:
    return all(_agrees(share, ruled.line, side) for share in ruled.of(side))


def _agrees(share: Share, line: TravellerLine, side: Side) -> bool:
    if share.percent is not None:
        return share.percent == line.percent(side)
    if figure := share.figure:
        return figure.unit is Unit.PERCENT and figure.amount == line.percent(side)
    if share.score_ns is not None:
        return share.score_ns == line.score_ns
    return share.tricks == line.tricks


Score = tuple[tuple[int | Fraction, int], ...]
"""A score is a tuple of weights and North-South's points, whichever side receives it."""
Result = Score | int | Figure
"""A result is a score, an artificial percentage, or a fixed figure in the session's unit."""


class TableResult(NamedTuple):
    """One table's result on a board, as it counts for each side."""

    line: TravellerLine
    ns: Result
    ew: Result


def tables(lines: Sequence[TravellerLine], ruled: Sequence[RuledLine]) -> list[TableResult]:
    """Return each table's result. A ruling that has a score replaces the keyed line."""
    decided = {_place(each.line): table for each in ruled if (table := _as_ruled(each))}
    found = []
    for line in lines:
        table = decided.pop(_place(line), None) if decided else None
        if table := table or _as_keyed(line):
            found.append(table)
    return [*found, *decided.values()]


def _place(line: TravellerLine) -> Place | TravellerLine:
    return next(places(line), line)


def _as_keyed(line: TravellerLine) -> TableResult | None:
    if line.score_ns is not None:
        score = ((WHOLE, line.score_ns),)
        return TableResult(line, score, score)
    if line.percent_ns is None or line.percent_ew is None:
        return None
    return TableResult(line, line.percent_ns, line.percent_ew)


def _as_ruled(ruled: RuledLine) -> TableResult | None:
    ns, ew = _result(ruled.ns), _result(ruled.ew)
    return None if ns is None or ew is None else TableResult(ruled.line, ns, ew)


def _result(shares: Sequence[Share]) -> Result | None:
    if shares[0].percent is not None:
        return shares[0].percent
    score = law78.weighted(shares)
    return shares[0].figure if score is None else tuple(score)


@dataclass(slots=True)
class Marks:
    earned: list[tuple[str, float]] = field(default_factory=list)
    """Each entry's percentage or IMPs on the board."""
    awarded: list[tuple[str, int]] = field(default_factory=list)
    """The artificial scores in the same unit, whose value depends on the entry's other boards."""


def by_matchpoints(tables: Sequence[TableResult], fullest: int) -> Marks:
    """Score a board in percentages, factored up to `fullest` results. A lone score is average."""

    def percent(scores: law78.ScoreField, results: int, score: Score) -> float:
        if results == 1:
            return law12.PERCENT[Average.PLAIN]
        earned = law78.factored(float(scores.among(score)), results, fullest)
        return WHOLE * earned / law78.top(fullest)

    return _across_the_field(tables, percent, both_sides=WHOLE)


def by_cross_imps(tables: Sequence[TableResult]) -> Marks:
    """Score a board in IMPs against every other score, divided by the number of comparisons."""

    def mean(scores: law78.ScoreField, results: int, score: Score) -> float:
        return float(scores.imps(score)) / max(1, results - 1)

    marks = _across_the_field(tables, mean, both_sides=0)
    awarded = [(entry, law12.artificial_imps(percent)) for entry, percent in marks.awarded]
    return Marks(marks.earned, awarded)


def by_rooms(tables: Sequence[TableResult]) -> Marks:
    """Score a board in IMPs for each team. After a split score the two need not balance."""
    rooms = {table.line.room: table for table in tables}
    marks = Marks()
    for team, sits_ns, sits_ew in (
        (HOME, rooms.get(Room.OPEN), rooms.get(Room.CLOSED)),
        (VISITORS, rooms.get(Room.CLOSED), rooms.get(Room.OPEN)),
    ):
        ns, ew = sits_ns.ns if sits_ns else None, sits_ew.ew if sits_ew else None
        if isinstance(ns, tuple) and isinstance(ew, tuple):
            marks.earned.append((team, float(law78.imps(ns, [ew]))))
        # An award is for the board, so the same one in both rooms counts once.
        elif fixed := {each.amount for each in (ns, ew) if isinstance(each, Figure)}:
            marks.earned.append((team, float(sum(fixed))))
        elif awards := {law12.artificial_imps(e) for e in (ns, ew) if isinstance(e, int)}:
            marks.awarded.append((team, sum(awards)))
    return marks


def _across_the_field(
    tables: Sequence[TableResult],
    for_ns: Callable[[law78.ScoreField, int, Score], float],
    both_sides: int,
) -> Marks:
    """Score each direction as its own field, since a split score gives them different results."""
    marks = Marks()
    compared: list[Score] = []
    worth: dict[Score, float] = {}
    north_south = [(table.line.ns, table.ns) for table in tables]
    east_west = [(table.line.ew, table.ew) for table in tables]
    for side, results in ((Side.NS, north_south), (Side.EW, east_west)):
        real = [result for _, result in results if isinstance(result, tuple)]
        if real != compared:
            compared, scores = real, law78.ScoreField(real)
            worth = {score: for_ns(scores, len(real), score) for score in set(real)}
        own = worth if side is Side.NS else {s: both_sides - ns for s, ns in worth.items()}
        for entry, result in results:
            if entry is None:
                continue
            if isinstance(result, int):
                marks.awarded.append((entry, result))
            elif isinstance(result, Figure):
                marks.earned.append((entry, float(result.amount)))
            else:
                marks.earned.append((entry, own[result]))
    return marks


class Recap:
    def __init__(self, session: Session, ruled: Sequence[RuledLine]) -> None:
        self._session = session
        self._ruled: dict[int, list[RuledLine]] = defaultdict(list)
        for each in ruled:
            self._ruled[each.line.board].append(each)
        self._tables = {
            board: tables(session.lines(board), self._ruled[board])
            for board in sorted({*session.travellers, *self._ruled})
        }
        # A table with an artificial score still counts towards the top.
        self.fullest = max(map(len, self._tables.values()), default=0)
        self.marks = self._marked(self._tables, self.fullest)

    def supposing(self, ruled: RuledLine) -> dict[int, Marks]:
        """Return the marks after one more ruling, scoring only its board again if possible."""
        board = ruled.line.board
        changed = {board: tables(self._session.lines(board), [*self._ruled[board], ruled])}
        if len(changed[board]) > self.fullest:
            return self._marked(self._tables | changed, len(changed[board]))
        return self.marks | self._marked(changed, self.fullest)

    def _marked(self, boards: Mapping[int, list[TableResult]], fullest: int) -> dict[int, Marks]:
        match self._session.scoring:
            case Scoring.MATCHPOINTS:
                return {board: by_matchpoints(each, fullest) for board, each in boards.items()}
            case Scoring.BUTLER | Scoring.CROSS_IMPS:
                return {board: by_cross_imps(each) for board, each in boards.items()}
            case Scoring.TEAMS:
                return {board: by_rooms(each) for board, each in boards.items()}
