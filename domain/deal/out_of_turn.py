"""See a card that is led or played out of turn, and what later cards do to the rights it gave."""

from renonce.domain.cards import TRICKS
from renonce.domain.deal import play, rectifying
from renonce.domain.deal.state import Deal
from renonce.domain.events import CardPlayed
from renonce.domain.irregularities import Circumstance, Occasion, Point


def play_card(deal: Deal, event: CardPlayed) -> None:
    """Play a card. One that is out of turn lies on the trick until somebody chooses otherwise."""
    due, is_a_lead = deal.turn, deal.cards.current is None
    if deal.irregularities.each:
        _play_on(deal, event)
    play.play_card(deal, event)
    if due in (None, event.seat) or not is_a_lead:
        return
    played = deal.played_cards(event.seat)[-1]
    is_opening = played.trick == 1 and event.seat is due.partner
    facts = {
        Point.SEAT: event.seat,
        Point.CARD: event.card,
        Point.DUE: due,
        Point.CIRCUMSTANCE: Circumstance.LAST_TRICK if played.trick == TRICKS else None,
    }
    occasion = Occasion.OPENING_LEAD if is_opening else Occasion.LEAD_OUT_OF_TURN
    rectifying.begin(deal, occasion, facts, played)


def _play_on(deal: Deal, event: CardPlayed) -> None:
    """Close the choice of a player who plays after his right-hand opponent (53A)."""
    for each in deal.irregularities.each:
        if each.play and each.rectification.choice and event.seat is each.play.seat.lho:
            rectifying.tell(deal, each, Point.CIRCUMSTANCE, Circumstance.PLAYED_ON)
