"""Law 44: who wins a trick. A revoke card wins like any other."""

from collections.abc import Collection, Mapping

from renonce.domain.cards import Card, Suit
from renonce.domain.seats import Seat


def strength(card: Card, led: Suit, trump: Suit | None) -> int:
    if card.suit is trump:
        return 100 + card.rank
    return card.rank if card.suit is led else 0


def possible_winners(
    options: Mapping[Seat, Collection[Card]], led: Suit, trump: Suit | None
) -> frozenset[Seat]:
    """Who could win, when each seat played one of its options."""
    strengths = {
        seat: [strength(card, led, trump) for card in cards] or [0]
        for seat, cards in options.items()
    }
    to_beat = max(min(each) for each in strengths.values())
    return frozenset(seat for seat, each in strengths.items() if max(each) >= to_beat)
