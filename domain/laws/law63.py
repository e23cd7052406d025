"""Law 63: when a revoke is established."""

from collections.abc import Iterable
from dataclasses import dataclass

from renonce.domain.clauses import Clause
from renonce.domain.seats import Seat, Side


@dataclass(frozen=True, slots=True)
class Act:
    """Something that establishes a side's revokes. With no side, both sides'."""

    clause: Clause
    moment: int
    side: Side | None = None
    seat: Seat | None = None
    trick: int | None = None
    assumed: bool = False


def establishment(
    acts: Iterable[Act], side: Side | None, trick: int | None, since: int
) -> Act | None:
    """63A: the offending side's first such act. Nothing that the other side does counts."""
    counting = (
        act
        for act in acts
        if act.moment >= since
        and act.side in (side, None)
        and (act.trick is None or (trick is not None and act.trick > trick))
    )
    return min(counting, key=lambda act: (act.assumed, act.moment), default=None)
