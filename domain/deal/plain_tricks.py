"""A fast path through the opening tricks, for as long as every card is lawful.

Nearly every card in an archive goes this way. It rules on nothing: it stops at the first doubtful
card, and the rest go one by one through `play.py`. Both ways must give the same deal.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import Any, TypeVar

from renonce.domain.cards import OF_SUIT, TRICKS, Card, Suit
from renonce.domain.commands import DealCommand, PlayTrick
from renonce.domain.deal.played import PlainTrick
from renonce.domain.deal.state import Deal
from renonce.domain.events import CardPlayed, Event, card_played
from renonce.domain.laws import law44
from renonce.domain.seats import SEATS, Seat

T = TypeVar("T")
_PLACES = tuple(range(len(SEATS)))


def play(deal: Deal, commands: Iterable[DealCommand]) -> int:
    """Play the leading commands that are lawful tricks, and return how many there were."""
    rows: Iterable[Any] = takewhile(_is_an_unmarked_trick, commands)
    seats, cards = _play_lawful_tricks(deal, rows, PlayTrick.led_by)
    events = list[Event](map(card_played, seats, cards))
    deal.history += events
    deal.record += events
    return len(events) // len(SEATS)


def reapply(deal: Deal, events: Sequence[Any]) -> int:
    """Replay the leading cards that make lawful tricks, and return how many there were."""
    fours = (events[at : at + len(SEATS)] for at in range(0, len(events), len(SEATS)))
    _, cards = _play_lawful_tricks(deal, fours, _if_in_turn)
    deal.record += events[: len(cards)]
    return len(cards)


def _is_an_unmarked_trick(command: DealCommand) -> bool:
    return type(command) is PlayTrick and not command.leader and not command.marked


def _if_in_turn(four: Sequence[CardPlayed], leader: Seat) -> list[Card | None]:
    in_turn = tuple([each.seat for each in four]) == leader.clockwise
    return [each.card for each in four] if in_turn else [None]


def _play_lawful_tricks(
    deal: Deal, rows: Iterable[T], led_by: Callable[[T, Seat], Sequence[Any]]
) -> tuple[list[Seat], list[Card]]:
    """Play the tricks in which each card is held, and follows suit or comes from a void."""
    all_seats, all_cards, tricks = list[Seat](), list[Card](), []
    if not _is_undisturbed(deal) or not (leader := deal.turn):
        return all_seats, all_cards
    hands = {seat: hand.copy() for seat, hand in deal.cards.hands.items()}
    trump, moment = deal.setting.trump, deal.moment
    for number, row in zip(range(1, TRICKS + 1), rows, strict=False):
        seats, cards = leader.clockwise, led_by(row, leader)
        if not (winner := _winner_if_plain(hands, seats, cards, trump)):
            break
        tricks.append(PlainTrick(number, leader, cards, moment, winner))
        all_seats += seats
        all_cards += cards
        leader, moment = winner, moment + len(seats)
    deal.cards.open_with(tricks, hands)
    deal.moment = moment
    return all_seats, all_cards


def _winner_if_plain(
    hands: dict[Seat, set[Card]], seats: Sequence[Seat], cards: Sequence[Any], trump: Suit | None
) -> Seat | None:
    """Return the winner of a lawful trick, and remove its cards from `hands`, or return None."""
    if cards[0] is None:
        return None
    led, best, winner = cards[0].suit, 0, None
    strengths = law44.strengths(led, trump)
    for place in _PLACES:
        card, hand = cards[place], hands[seats[place]]
        if card not in hand or not (card.suit is led or hand.isdisjoint(OF_SUIT[led])):
            for earlier in range(place):
                hands[seats[earlier]].add(cards[earlier])
            return None
        hand.remove(card)
        if strengths[card] > best:
            best, winner = strengths[card], seats[place]
    return winner


def _is_undisturbed(deal: Deal) -> bool:
    """Return whether all four hands are known and nothing has happened yet."""
    setting = deal.setting
    if deal.cards.has_begun or len(setting.dealt) < len(SEATS) or not setting.contract:
        return False
    return not (
        deal.inconsistency
        or deal.ending.ended
        or deal.ending.claim
        or deal.evidence.has_reports
        or deal.cards.restored
        or deal.irregularities.each
        or deal.penalties.cards
        or deal.penalties.lead_option
        or deal.corrections.reopenings
        or deal.setting.repairs
    )
