"""A short cut through the tricks on which no Law but 44 has anything to say.

That is nearly all of an archive. It decides nothing: at the first doubt it stops, and the trick
goes card by card through `play`. Replay never takes it, and must come to the same deal.
"""

from collections.abc import Iterable

from renonce.domain.cards import OF_SUIT
from renonce.domain.commands import Command, PlayTrick
from renonce.domain.deal import tricks
from renonce.domain.deal.state import Deal, Play, Trick
from renonce.domain.events import card_played
from renonce.domain.seats import SEATS


def play(deal: Deal, commands: Iterable[Command]) -> int:
    """Play the tricks in which each card is held, and follows suit or comes from a void.

    Gives how many of the commands that was, counting from the first.
    """
    leader, played, hands = deal.turn if _is_undisturbed(deal) else None, 0, deal.cards.hands
    for command in commands:
        if leader is None or type(command) is not PlayTrick or command.leader or command.marked:
            break
        seats, cards = leader.clockwise, command.led_by(leader)
        if cards[0] is None:
            break
        number, led, plays = deal.next_trick, cards[0].suit, {}
        for place, seat in enumerate(seats):
            card, hand = cards[place], hands[seat]
            if card not in hand or not (card.suit is led or hand.isdisjoint(OF_SUIT[led])):
                return played
            plays[seat] = Play(seat, card, number, deal.moment + place)
        trick = Trick(number, leader, led, plays)
        deal.cards.add_whole(trick)
        events = [*map(card_played, seats, cards)]
        deal.history += events
        deal.record += events
        deal.moment += len(events)
        tricks.settle(deal, trick)
        leader, played = trick.winner, played + 1
    return played


def _is_undisturbed(deal: Deal) -> bool:
    """All four hands are known, and nothing has happened but whole tricks of known cards."""
    setting = deal.setting
    if len(setting.dealt) < len(SEATS) or not setting.contract or not setting.declarer:
        return False
    return not (
        deal.inconsistency
        or deal.cards.current
        or deal.ending.ended
        or deal.ending.claim
        or deal.evidence.has_reports
        or deal.cards.has_vague_cards
        or deal.cards.reconstructing
        or deal.penalties.cards
        or deal.penalties.lead_option
        or deal.corrections.reopenings
        or deal.setting.repairs
    )
