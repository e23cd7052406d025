"""Law 67: a defective trick."""

from renonce.domain.clauses import Clause
from renonce.domain.laws.law63 import Act


def deemed_revoke(moment: int) -> Act:
    """67B1: a player who gave no card to a trick has an established revoke on it."""
    return Act(Clause.NO_CARD_PLAYED, moment)
