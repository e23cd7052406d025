"""A moment of the play with every card known, as a double-dummy solver needs it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from renonce.domain.cards import TRICKS, Card, Suit, in_order
from renonce.domain.deal.state import Deal, Play
from renonce.domain.laws import law44
from renonce.domain.seats import SEATS, Seat


@dataclass(frozen=True, slots=True)
class Position:
    """A point in the play with every card known, as a double-dummy solver needs it."""

    hands: dict[Seat, frozenset[Card]]
    trump: Suit | None
    declarer: Seat
    leader: Seat
    trick: tuple[Card, ...]
    number: int
    won: int
    """The number of tricks that declarer has won so far."""

    @property
    def turn(self) -> Seat:
        return self.leader.clockwise[len(self.trick)]

    @property
    def is_over(self) -> bool:
        return not self.hands[self.turn]

    @property
    def declaring(self) -> bool:
        return self.turn.side is self.declarer.side

    def after(self, card: Card) -> Position:
        """Return the position after the player in turn plays this card, legal or not."""
        hands = self.hands | {self.turn: self.hands[self.turn] - {card}}
        trick = (*self.trick, card)
        if len(trick) < len(SEATS):
            return replace(self, hands=hands, trick=trick)
        best = max(trick, key=law44.strengths(trick[0].suit, self.trump).__getitem__)
        winner = self.leader.clockwise[trick.index(best)]
        won = self.won + (winner.side is self.declarer.side)
        return replace(self, hands=hands, leader=winner, trick=(), number=self.number + 1, won=won)


def actual_cards(deal: Deal) -> dict[Play, Card]:
    """Return the card of each play. "A small one" is taken as the lowest not played later."""
    left = {seat: list(in_order(hand)) for seat, hand in deal.cards.hands.items()}
    cards = {}
    for play in deal.standing():
        if play.card and play.card.is_vague:
            if small := [each for each in left[play.seat] if play.card.may_be(each)]:
                cards[play] = small[-1]
                left[play.seat].remove(small[-1])
        elif play.card:
            cards[play] = play.card
    return cards


def starting_hands(deal: Deal) -> Mapping[Seat, frozenset[Card]]:
    """Return the hands at the first trick recorded. If that is late, the play must show them."""
    if deal.setting.taken_up_at is None or all(map(deal.setting.hand_is_known, SEATS)):
        return deal.setting.dealt
    played = {seat: [play.card for play in deal.standing(seat)] for seat in SEATS}
    return {seat: frozenset(c for c in cards if c and c.rank) for seat, cards in played.items()}


def position_before(deal: Deal, play: Play) -> Position | None:
    standing = deal.standing()
    if play not in actual_cards(deal):
        return None
    found = _position(deal, starting_hands(deal), standing[: standing.index(play)], play.seat)
    return found if found and found.turn is play.seat else None


def position_now(deal: Deal, dealt: Mapping[Seat, frozenset[Card]]) -> Position | None:
    """Return the current position. `dealt` may come from a hand record attached later."""
    return _position(deal, dealt, deal.standing(), deal.turn)


def _position(
    deal: Deal, dealt: Mapping[Seat, frozenset[Card]], played: Sequence[Play], turn: Seat | None
) -> Position | None:
    """Return a position, or None if a hand, a card or the tricks before an ending are unknown."""
    complete, cards = len(played) // len(SEATS), actual_cards(deal)
    so_far, winners = (
        played[complete * len(SEATS) :],
        [e.winner for e in deal.cards.tricks[:complete]],
    )
    leader = so_far[0].seat if so_far else turn
    if (
        [len(hand) for hand in dealt.values()] != [TRICKS + 1 - deal.setting.first_trick] * 4
        or not deal.setting.declarer
        or deal.setting.won_before is None
        or not leader
    ):
        return None
    in_turn = tuple(each.seat for each in so_far) == leader.clockwise[: len(so_far)]
    if not in_turn or None in winners or any(each not in cards for each in played):
        return None
    gone = {cards[each] for each in played}
    return Position(
        {seat: hand - gone for seat, hand in dealt.items()},
        deal.setting.trump,
        deal.setting.declarer,
        leader,
        tuple(cards[each] for each in so_far),
        deal.setting.first_trick + complete,
        deal.setting.won_before
        + sum(each.side is deal.setting.declarer.side for each in winners if each),
    )
