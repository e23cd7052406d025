"""What a score is worth on the board, given the other tables' results."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from renonce.domain.deal.assessment import DealResult
from renonce.domain.laws import law12, law78
from renonce.domain.laws.law78 import OtherTables, Weighted, weighted
from renonce.domain.rulings import WHOLE, Share, Unit
from renonce.domain.seats import Side


@dataclass(frozen=True, slots=True)
class Worth:
    """A fixed figure has a worth only in its own unit."""

    matchpoints: Fraction | None
    imps: Fraction | None


def as_shares(outcome: DealResult) -> tuple[Share, ...]:
    return (Share(weight=WHOLE, tricks=outcome.tricks, score_ns=outcome.score_ns),)


def top(others: Sequence[Weighted]) -> int:
    return law78.top(len(others) + 1)


def worth(side: Side, shares: Sequence[Share], others: OtherTables) -> Worth | None:
    percent, imps = (law12.worth(side, shares, unit, others) for unit in (Unit.PERCENT, Unit.IMPS))
    if not (percent or imps):
        return None
    matchpoints = Fraction(percent.amount * top(others.scores), WHOLE) if percent else None
    return Worth(matchpoints, Fraction(imps.amount) if imps else None)


def at_other_tables(shares: Sequence[Share], others: Sequence[Weighted]) -> list[Fraction] | None:
    """Return North-South's matchpoints at each other table, given their score at this one."""
    if (score := weighted(shares)) is None:
        return None
    field = law78.ScoreField([*others, score])
    return [field.among(each) for each in others]
