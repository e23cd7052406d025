"""Law 67: a defective trick."""

from collections.abc import Iterable

from renonce.domain.cards import TRICKS, Card, Suit
from renonce.domain.clauses import Clause
from renonce.domain.laws.law63 import EstablishingAct


def can_be_put_right(trick: int, sides_played_on: int) -> bool:
    """67A: until both sides have played to the next trick, he simply supplies a legal card."""
    return trick == TRICKS or sides_played_on < 2


def may_be_added_late(card: Card, led: Suit | None, held_now: Iterable[Card]) -> bool:
    """67B1: the card must be of the suit led only if he still has one."""
    return card.suit is led or all(each.suit is not led for each in held_now)


def deemed_revoke(moment: int) -> EstablishingAct:
    """67B1: after that, a player who gave no card to a trick has an established revoke on it."""
    return EstablishingAct(Clause.NO_CARD_PLAYED, moment)
