"""Law 14: a card missing from a hand."""

from collections.abc import Iterable

from renonce.domain.cards import Card, Suit
from renonce.domain.clauses import Clause


def on_revoke(owed: Suit | None, restored: Iterable[Card]) -> tuple[Clause, ...]:
    """14B4: a card put back was his all along, so failing to play it can be a revoke."""
    return (Clause.CARD_RESTORED,) if any(card.suit is owed for card in restored) else ()
