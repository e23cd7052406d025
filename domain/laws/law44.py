"""Law 44: who wins a trick. A revoke card wins like any other."""

from collections.abc import Collection, Mapping
from functools import cache

from renonce.domain.cards import PACK, Card, Suit
from renonce.domain.seats import Seat


@cache
def strengths(led: Suit, trump: Suit | None) -> Mapping[Card, int]:
    """Return each card's strength in a trick. Trumps are strongest, and then the suit led."""
    return {c: 100 + c.rank if c.suit is trump else c.rank * (c.suit is led) for c in PACK}


def possible_winners(
    options: Mapping[Seat, Collection[Card]], led: Suit, trump: Suit | None
) -> frozenset[Seat]:
    """Return the seats that could win a trick, if each played one of its options."""
    strength = strengths(led, trump)
    played = {seat: [strength.get(c, 0) for c in cards] or [0] for seat, cards in options.items()}
    to_beat = max(min(each) for each in played.values())
    return frozenset(seat for seat, each in played.items() if max(each) >= to_beat)
