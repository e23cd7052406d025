"""What each entry earns on one board, by each method of scoring."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from renonce.domain.laws import law12, law78
from renonce.domain.laws.law12 import Average
from renonce.domain.rulings import WHOLE
from renonce.domain.seats import Side
from renonce.domain.session.sheet import HOME, VISITORS, Room
from renonce.projections.session.tables import Result, Score, Table


@dataclass(slots=True)
class Marks:
    earned: list[tuple[str, float]] = field(default_factory=list)
    """Each entry's percentage, or its IMPs."""
    awarded: list[tuple[str, int]] = field(default_factory=list)
    """Artificial percentages, whose worth waits on the entry's other boards."""


def by_matchpoints(tables: Sequence[Table], fullest: int) -> Marks:
    """Percentages, factored up to the fullest board. A score with none to compare is average."""

    def percent(scores: law78.Field, results: int, score: Score) -> float:
        if results == 1:
            return law12.PERCENT[Average.PLAIN]
        earned = law78.factored(float(scores.among(score)), results, fullest)
        return WHOLE * earned / law78.top(fullest)

    return _across_the_field(tables, percent, both_sides=WHOLE)


def by_cross_imps(tables: Sequence[Table]) -> Marks:
    """IMPs against every other score, divided by the number of comparisons."""

    def mean(scores: law78.Field, results: int, score: Score) -> float:
        return float(scores.imps(score)) / max(1, results - 1)

    marks = _across_the_field(tables, mean, both_sides=0)
    awarded = [(entry, law12.artificial_imps(percent)) for entry, percent in marks.awarded]
    return Marks([*marks.earned, *awarded])


def by_rooms(tables: Sequence[Table]) -> Marks:
    """Each team's IMPs, won or lost. After a split score the two need not balance."""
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
    """Each direction is a field of its own, since a split score gives them different results."""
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
