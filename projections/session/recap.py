"""The recap sheet: what each entry earns on each board, by each method of scoring."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from renonce.domain.laws import law12, law78
from renonce.domain.laws.law12 import Average
from renonce.domain.rulings import WHOLE
from renonce.domain.seats import Side
from renonce.domain.session.sheet import HOME, VISITORS, Room, Scoring
from renonce.domain.session.state import Session
from renonce.projections.session.ruled import Ruled
from renonce.projections.session.tables import Result, Score, Table, tables


@dataclass(slots=True)
class Marks:
    earned: list[tuple[str, float]] = field(default_factory=list)
    """Each entry's percentage or IMPs on the board."""
    awarded: list[tuple[str, int]] = field(default_factory=list)
    """The artificial percentages, whose value depends on the entry's other boards."""


def by_matchpoints(tables: Sequence[Table], fullest: int) -> Marks:
    """Score a board in percentages, factored up to `fullest` results. A lone score is average."""

    def percent(scores: law78.Field, results: int, score: Score) -> float:
        if results == 1:
            return law12.PERCENT[Average.PLAIN]
        earned = law78.factored(float(scores.among(score)), results, fullest)
        return WHOLE * earned / law78.top(fullest)

    return _across_the_field(tables, percent, both_sides=WHOLE)


def by_cross_imps(tables: Sequence[Table]) -> Marks:
    """Score a board in IMPs against every other score, divided by the number of comparisons."""

    def mean(scores: law78.Field, results: int, score: Score) -> float:
        return float(scores.imps(score)) / max(1, results - 1)

    marks = _across_the_field(tables, mean, both_sides=0)
    awarded = [(entry, law12.artificial_imps(percent)) for entry, percent in marks.awarded]
    return Marks([*marks.earned, *awarded])


def by_rooms(tables: Sequence[Table]) -> Marks:
    """Score a board in IMPs for each team. After a split score the two need not balance."""
    rooms = {table.line.room: table for table in tables}
    marks = Marks()
    for team, sits_ns, sits_ew in (
        (HOME, rooms.get(Room.OPEN), rooms.get(Room.CLOSED)),
        (VISITORS, rooms.get(Room.CLOSED), rooms.get(Room.OPEN)),
    ):
        swing = _swing(sits_ns.ns if sits_ns else None, sits_ew.ew if sits_ew else None)
        if swing is not None:
            marks.earned.append((team, swing))
    return marks


def _swing(ns: Result | None, ew: Result | None) -> float | None:
    if isinstance(ns, tuple) and isinstance(ew, tuple):
        return float(law78.imps(ns, [ew]))
    awards = [law12.artificial_imps(each) for each in (ns, ew) if isinstance(each, int)]
    if not awards:
        return None
    # An award is for the board, so the same one in both rooms counts once.
    return sum(set(awards))


def _across_the_field(
    tables: Sequence[Table], for_ns: Callable[[law78.Field, int, Score], float], both_sides: int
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
            compared, scores = real, law78.Field(real)
            worth = {score: for_ns(scores, len(real), score) for score in set(real)}
        own = worth if side is Side.NS else {s: both_sides - ns for s, ns in worth.items()}
        for entry, result in results:
            if entry is None:
                continue
            if isinstance(result, int):
                marks.awarded.append((entry, result))
            else:
                marks.earned.append((entry, own[result]))
    return marks


class Recap:
    def __init__(self, session: Session, ruled: Sequence[Ruled]) -> None:
        self._session = session
        self._ruled: dict[int, list[Ruled]] = defaultdict(list)
        for each in ruled:
            self._ruled[each.line.board].append(each)
        self._tables = {
            board: tables(session.lines(board), self._ruled[board])
            for board in sorted({*session.travellers, *self._ruled})
        }
        # A table with an artificial score still counts towards the top.
        self.fullest = max(map(len, self._tables.values()), default=0)
        self.marks = self._marked(self._tables, self.fullest)

    def supposing(self, ruled: Ruled) -> dict[int, Marks]:
        """Return the marks after one more ruling, scoring only its board again if possible."""
        board = ruled.line.board
        changed = {board: tables(self._session.lines(board), [*self._ruled[board], ruled])}
        if len(changed[board]) > self.fullest:
            return self._marked(self._tables | changed, len(changed[board]))
        return self.marks | self._marked(changed, self.fullest)

    def _marked(self, boards: Mapping[int, list[Table]], fullest: int) -> dict[int, Marks]:
        match self._session.scoring:
            case Scoring.MATCHPOINTS:
                return {board: by_matchpoints(each, fullest) for board, each in boards.items()}
            case Scoring.CROSS_IMPS:
                return {board: by_cross_imps(each) for board, each in boards.items()}
            case Scoring.TEAMS:
                return {board: by_rooms(each) for board, each in boards.items()}
