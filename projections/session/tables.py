"""Each table's result on a board, with the ruling in force in place of the keyed line."""

from collections.abc import Sequence
from typing import NamedTuple

from renonce.domain.rulings import WHOLE, Share
from renonce.domain.session.sheet import Line
from renonce.domain.session.traveller import Place, places
from renonce.projections.effect import weighted
from renonce.projections.session.ruled import Ruled

Score = tuple[tuple[int, int], ...]
"""A score is a tuple of weights and North-South's points, whichever side receives it."""
Result = Score | int
"""A result is a score or an artificial percentage."""


class Table(NamedTuple):
    """One table's result on a board, as it counts for each side."""

    line: Line
    ns: Result
    ew: Result


def tables(lines: Sequence[Line], ruled: Sequence[Ruled]) -> list[Table]:
    """Return each table's result. A ruling that has a score replaces the keyed line."""
    decided = {_place(each.line): table for each in ruled if (table := _as_ruled(each))}
    found = []
    for line in lines:
        table = decided.pop(_place(line), None) if decided else None
        if table := table or _as_keyed(line):
            found.append(table)
    return [*found, *decided.values()]


def _place(line: Line) -> Place | Line:
    return next(places(line), line)


def _as_keyed(line: Line) -> Table | None:
    if line.score_ns is not None:
        score = ((WHOLE, line.score_ns),)
        return Table(line, score, score)
    if line.percent_ns is None or line.percent_ew is None:
        return None
    return Table(line, line.percent_ns, line.percent_ew)


def _as_ruled(ruled: Ruled) -> Table | None:
    ns, ew = _result(ruled.ns), _result(ruled.ew)
    return None if ns is None or ew is None else Table(ruled.line, ns, ew)


def _result(shares: Sequence[Share]) -> Result | None:
    if shares[0].percent is not None:
        return shares[0].percent
    score = weighted(shares)
    return None if score is None else tuple(score)
