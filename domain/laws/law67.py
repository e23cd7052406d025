"""Law 67: a defective trick."""

from renonce.domain.cards import TRICKS
from renonce.domain.clauses import Clause
from renonce.domain.laws.law63 import EstablishingAct


def can_be_put_right(trick: int, sides_played_on: int) -> bool:
    """67A: until both sides have played to the next trick, he simply supplies a legal card."""
    return trick == TRICKS or sides_played_on < 2


def deemed_revoke(moment: int) -> EstablishingAct:
    """67B1: after that, a player who gave no card to a trick has an established revoke on it."""
    return EstablishingAct(Clause.NO_CARD_PLAYED, moment)
