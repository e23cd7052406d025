"""The recap sheet: each table's result on a board, with the rulings in force applied."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from renonce.domain.laws import law78
from renonce.domain.rulings import WHOLE, Figure, Share, Unit
from renonce.domain.seats import Side
from renonce.domain.session.score_sheet import Place, TravellerLine, places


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
    unfiled: tuple[int | None, int | None] | None = None
    """For a match that the file gives no boards of, the scores made here and in the other room."""

    def of(self, side: Side) -> tuple[Share, ...]:
        return self.ns if side is Side.NS else self.ew


def to_key(ruled: Iterable[RuledLine]) -> list[RuledLine]:
    """Return the rulings that still have to be keyed into the scoring program."""
    return [each for each in ruled if not all(_is_keyed(each, side) for side in Side)]


def _is_keyed(ruled: RuledLine, side: Side) -> bool:
    line = ruled.line
    if ruled.unfiled and not line.is_scored:  # The file is taken to count the result at the table.
        line = line.model_copy(update={"score_ns": ruled.unfiled[0]})
    return all(_agrees(share, line, side) for share in ruled.of(side))


def _agrees(share: Share, line: TravellerLine, side: Side) -> bool:
    if share.percent is not None:
        return share.percent == line.percent(side)
    if figure := share.figure:
        return figure.unit is Unit.PERCENT and figure.amount == line.percent(side)
    if share.score_ns is not None:
        return share.score_ns == line.score(side)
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
        return TableResult(line, score, score if line.split is None else ((WHOLE, line.split),))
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
