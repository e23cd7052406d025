"""Law 69: agreement to a claim."""

from collections.abc import Collection

from renonce.domain.clauses import Clause
from renonce.domain.seats import Seat, Side


def agreement_is_final(claimer: Seat, out_of_time: Collection[Side], *, disputed: bool) -> bool:
    """69A: the other side has not objected by its next call or the end of the round."""
    return claimer.side.opponents in out_of_time and not disputed


def objection_came_too_late(established_by: Clause) -> bool:
    """69B: withdrawing an agreement that was final may win back a trick, but undoes nothing."""
    return established_by is Clause.AGREED_TO_CLAIM
