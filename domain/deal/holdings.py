"""Who holds what, when hands may be unknown and cards remembered only as "small"."""

from renonce.domain.cards import PACK, SUITS, Card, in_order
from renonce.domain.deal.state import Deal
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat


def surely_held(deal: Deal, seat: Seat, trick: int) -> set[Card]:
    """Return the cards that a player certainly held at the start of a trick."""
    plays = deal.played_cards(seat)
    since = {play.card for play in plays if play.trick >= trick and play.card}
    before = [play.card for play in plays if play.trick < trick]
    held = set(deal.cards.hands[seat])
    for card in before:
        if card and card.is_vague:
            held -= set(in_order(each for each in held if card.may_be(each))[-1:])
    if unknown := before.count(None) + deal.setting.unrecorded_cards(seat):
        # Each card that nobody saw may have been his last of any suit.
        for suit in SUITS:
            held -= set(in_order(each for each in held if each.suit is suit)[-unknown:])
        held |= _seen_in_hand(deal, seat)
    named = held | {card for card in since if card.rank}
    return named | {card for card in since if not any(card.may_be(each) for each in named)}


def _seen_in_hand(deal: Deal, seat: Seat) -> set[Card]:
    """Return the cards of his that have been exposed and not played since."""
    on_view = {each.card for each in deal.penalties.cards}.union(
        deal.cards.restored, deal.cards.extra
    )
    return {card for card in deal.cards.hands[seat] if card in on_view}


def possibly_held(deal: Deal, seat: Seat) -> set[Card]:
    """Return every card that could be in his hand now."""
    if seat in deal.setting.dealt:
        return set(deal.cards.hands[seat])
    elsewhere = {play.card for play in deal.played_cards()}.union(
        *(hand for other, hand in deal.cards.hands.items() if other is not seat)
    )
    return set(PACK) - elsewhere


def holder(deal: Deal, card: Card) -> Seat | None:
    if card.is_vague:
        return None
    return next((seat for seat, hand in deal.cards.hands.items() if card in hand), None)


def require_held(deal: Deal, seat: Seat, card: Card, *, since: int | None = None) -> None:
    """Refuse a card that he cannot have now, or cannot have had on coming to trick `since`."""
    his = deal.played_cards(seat)
    back = [play for play in his if since is not None and play.trick >= since]
    if card.rank and any(play.card is card for play in back):
        return
    if card.rank and (played := next((p for p in deal.played_cards() if p.card is card), None)):
        raise Refusal(Why.ALREADY_PLAYED, card=card, seat=played.seat, trick=played.trick)
    if (other := holder(deal, card)) not in (None, seat):
        raise Refusal(Why.HELD_BY_ANOTHER, card=card, seat=seat, holder=other)
    possible = possibly_held(deal, seat) | {p.card for p in back if p.card and p.card.rank}
    small = Card(card.suit + "x")
    spoken_for = sum(play.card is small for play in his if play not in back)
    none_left = card.is_small and sum(small.may_be(each) for each in possible) <= spoken_for
    if none_left or (card.rank and card not in possible):
        raise Refusal(Why.NOT_HELD, card=card, seat=seat)


def show(deal: Deal, seat: Seat, card: Card) -> None:
    """Put a card in a player's hand, because it was seen there or taken back."""
    deal.cards.show(seat, card, deal.setting.dealt)
