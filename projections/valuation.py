"""What a score is worth on the board, given the other tables' results."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from renonce.domain.deal.assessment import DealResult
from renonce.domain.laws import law12, law78
from renonce.domain.laws.law78 import Weighted
from renonce.domain.rulings import WHOLE, Share
from renonce.domain.seats import Side


@dataclass(frozen=True, slots=True)
class Worth:
    matchpoints: Fraction
    imps: Fraction


def as_shares(outcome: DealResult) -> tuple[Share, ...]:
    return (Share(weight=WHOLE, tricks=outcome.tricks, score_ns=outcome.score_ns),)


def top(others: Sequence[Weighted]) -> int:
    return law78.top(len(others) + 1)


def weighted(shares: Sequence[Share]) -> Weighted | None:
    scored = [(each.weight, each.score_ns) for each in shares if each.score_ns is not None]
    return scored if len(scored) == len(shares) else None


def worth(side: Side, shares: Sequence[Share], others: Sequence[Weighted]) -> Worth | None:
    if (percent := shares[0].percent) is not None:
        return Worth(
            Fraction(percent * top(others), WHOLE), Fraction(law12.artificial_imps(percent))
        )
    if (score := weighted(shares)) is None:
        return None
    matchpoints, imps = law78.matchpoints(score, others), law78.imps(score, others)
    return Worth(matchpoints, imps) if side is Side.NS else Worth(top(others) - matchpoints, -imps)


def at_other_tables(shares: Sequence[Share], others: Sequence[Weighted]) -> list[Fraction] | None:
    """Return North-South's matchpoints at each other table, given their score at this one."""
    if (score := weighted(shares)) is None:
        return None
    field = law78.ScoreField([*others, score])
    return [field.among(each) for each in others]
