"""Double-dummy advice for Law 64C, and on a claim. It is evidence only: the director judges."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from renonce.domain.cards import TRICKS, Card, Suit, in_order
from renonce.domain.deal import adjudications
from renonce.domain.deal.adjudications import Matter
from renonce.domain.deal.assessment import Assessment, Verdict
from renonce.domain.deal.played import PlayedCard
from renonce.domain.deal.readings import TooLittleKnown, readings
from renonce.domain.deal.revokes import Status
from renonce.domain.deal.state import Deal
from renonce.domain.deal.tricks import won_between
from renonce.domain.events import WonBy
from renonce.domain.laws import law44, law61, law64
from renonce.domain.laws.law61 import Duty
from renonce.domain.points import HandsLeft, Point
from renonce.domain.seats import SEATS, Role, Seat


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


def actual_cards(deal: Deal) -> dict[PlayedCard, Card]:
    """Return the card of each play. "A small one" is taken as the lowest not played later."""
    left = {seat: list(in_order(hand)) for seat, hand in deal.cards.hands.items()}
    cards = {}
    for play in deal.played_cards():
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
    played = {seat: [play.card for play in deal.played_cards(seat)] for seat in SEATS}
    return {seat: frozenset(c for c in cards if c and c.rank) for seat, cards in played.items()}


def position_before(deal: Deal, play: PlayedCard) -> Position | None:
    standing = deal.played_cards()
    if play not in actual_cards(deal):
        return None
    found = _position(deal, starting_hands(deal), standing[: standing.index(play)], play.seat)
    return found if found and found.turn is play.seat else None


def position_now(deal: Deal, dealt: Mapping[Seat, frozenset[Card]]) -> Position | None:
    """Return the current position. `dealt` may come from a hand record attached later."""
    return _position(deal, dealt, deal.played_cards(), deal.turn)


def _position(
    deal: Deal,
    dealt: Mapping[Seat, frozenset[Card]],
    played: Sequence[PlayedCard],
    turn: Seat | None,
    won_before: int | None = None,
) -> Position | None:
    """Return a position, or None if a hand, a card or the tricks before an ending are unknown."""
    complete, cards = len(played) // len(SEATS), actual_cards(deal)
    so_far, winners = (
        played[complete * len(SEATS) :],
        [e.winner for e in deal.cards.tricks[:complete]],
    )
    leader = so_far[0].seat if so_far else turn
    won_before = won_before if deal.setting.won_before is None else deal.setting.won_before
    if (
        [len(hand) for hand in dealt.values()] != [TRICKS + 1 - deal.setting.first_trick] * 4
        or not deal.setting.declarer
        or won_before is None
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
        won_before + sum(each.side is deal.setting.declarer.side for each in winners if each),
    )


def is_over_a_claim(deal: Deal) -> bool:
    return bool(adjudications.claim(deal) or deal.ending.contested_claim)


def positions_at_the_claim(deal: Deal) -> list[Position]:
    """Return the position at a disputed claim, or one for each hand if nobody noted who led."""
    claim, setting = adjudications.claim(deal), deal.setting
    if claim and (position := claim.stated(Point.POSITION)):
        return _as_found(deal, claim, HandsLeft(position).hands)
    if claim and (left := claim.number(Point.LEFT)):
        is_reached = left == TRICKS + 1 - deal.next_trick
    else:
        is_an_ending = setting.first_trick > 1 and not deal.cards.has_begun
        is_reached = is_an_ending or bool(deal.ending.claim or deal.ending.contested_claim)
    if not (is_over_a_claim(deal) and is_reached and setting.contract) or deal.all_played:
        return []
    due = deal.turn or (claim.stated(Point.DUE) if claim else None)
    won = claim.number(Point.WON) if claim and deal.next_trick == setting.first_trick else None
    hands, played = starting_hands(deal), deal.played_cards()
    leaders = [Seat(due)] if due else SEATS
    return [each for seat in leaders if (each := _position(deal, hands, played, seat, won))]


def _as_found(deal: Deal, claim: Matter, hands: Mapping[Seat, frozenset[Card]]) -> list[Position]:
    setting, won, due = deal.setting, claim.number(Point.WON), claim.stated(Point.DUE)
    if not (setting.contract and setting.declarer) or won is None:
        return []
    number = TRICKS + 1 - len(hands[Seat.NORTH])
    return [
        Position(dict(hands), setting.trump, setting.declarer, leader, (), number, won)
        for leader in ([Seat(due)] if due else SEATS)
    ]


Solve = Callable[[Position], dict[Card, int]]
"""A solver gives declarer's total, with best play, after each legal card of the player in turn."""


class Move(NamedTuple):
    trick: int
    seat: Seat
    card: Card


@dataclass(frozen=True, slots=True)
class Cost:
    """Declarer's double-dummy totals just before a revoke and just after it."""

    verdict: Verdict
    without: int
    despite: int

    @property
    def tricks(self) -> int:
        """The number of tricks that the revoke itself cost the other side."""
        gap = self.without - self.despite
        return gap if self.verdict.revoke.role is Role.DEFENDER else -gap


@dataclass(frozen=True, slots=True)
class Advice:
    costs: Sequence[Cost]
    line: Sequence[Move]
    """The best play from the first revoke on, had there been no revoke."""
    without_repeat: int | None = None
    """Declarer's total without a later revoke by the same side, and with earlier ones paid for."""
    leads: Mapping[Move, int] = field(default_factory=dict)
    """Declarer's total after each card that could have come next at a disputed claim."""

    @property
    def first(self) -> Cost | None:
        return self.costs[0] if self.costs else None


def established(assessment: Assessment) -> list[Verdict]:
    return [each for each in assessment.under_law_64 if each.revoke.status is Status.ESTABLISHED]


def advise(assessment: Assessment, solve: Solve) -> Advice | None:
    """Return the advice, or None unless the cards are known up to a revoke or a disputed claim."""
    advice = _on_the_revokes(assessment, solve)
    is_corrected = not any(each.revoke.is_open for each in assessment.verdicts)
    leads = {
        Move(position.number, position.turn, card): totals[card]
        for position in (positions_at_the_claim(assessment.deal) if is_corrected else ())
        for totals in [solve(position)]
        for card in in_order(totals)
    }
    return replace(advice or Advice((), ()), leads=leads) if leads else advice


def _on_the_revokes(assessment: Assessment, solve: Solve) -> Advice | None:
    deal, verdicts = assessment.deal, established(assessment)
    cards, costs, line = actual_cards(deal), list[Cost](), None
    totals = []
    for place, verdict in enumerate(verdicts):
        suspect = verdict.revoke.suspect
        if not suspect.play or not (before := position_before(deal, suspect.play)):
            break
        _, without = best(before, solve, suspect.duty)
        _, despite = best(before.after(cards[suspect.play]), solve)
        costs.append(Cost(verdict, without, despite))
        line = line or best_line(before, solve, suspect.duty)
        if place and not law64.leaves_no_side_innocent(verdict.grounds):
            trick_over = _at_the_end_of_the_trick(before, solve, suspect.duty)
            if (total := _with_transfers(deal, verdicts[:place], trick_over, without)) is not None:
                totals.append(total)
    if not line:
        return None
    if not totals:
        return Advice(costs, line)
    offender = verdicts[0].revoke.role
    return Advice(costs, line, law64.best_without_a_later_revoke(totals, offender))


def best(position: Position, solve: Solve, duty: Duty | None = None) -> tuple[Card, int]:
    """Return the best card that meets his duty, and its total. The lowest of equal cards wins."""
    values, hand = solve(position), position.hands[position.turn]
    legal = [c for c in in_order(values) if not (duty and law61.breach(duty, c, hand))]
    sign = 1 if position.declaring else -1
    card = max(legal or values, key=lambda each: (sign * values[each], -each.rank))
    return card, values[card]


def best_line(position: Position, solve: Solve, duty: Duty | None = None) -> list[Move]:
    line = []
    while not position.is_over:
        card, _ = best(position, solve, duty)
        line.append(Move(position.number, position.turn, card))
        position, duty = position.after(card), None
    return line


def _at_the_end_of_the_trick(position: Position, solve: Solve, duty: Duty | None) -> Position:
    number = position.number
    while position.number == number:
        position, duty = position.after(best(position, solve, duty)[0]), None
    return position


def _with_transfers(
    deal: Deal, earlier: Sequence[Verdict], trick_over: Position, total: int
) -> int | None:
    """Return declarer's total on a line of play, after paying for the earlier revokes.

    The line parts from the real play in the trick that ends at `trick_over`. If partner revoked on
    that same trick, it may now have another winner.
    """
    try:
        reading = next(readings(deal, [each.revoke for each in earlier]), ())
    except TooLittleKnown:
        return None
    on_this_line = []
    for facts in reading:
        if facts.trick == trick_over.number - 1:
            won, won_by = trick_over.won, WonBy.seen_from(facts.offender, trick_over.leader)
        else:
            won, won_by = (
                won_between(deal, trick_over.declarer.side, 1, facts.trick)[0],
                facts.won_by,
            )
        later = TRICKS - facts.trick - (total - won) if facts.role is Role.DEFENDER else total - won
        on_this_line.append(facts._replace(won_by=won_by, later=later))
    transfers = law64.transfers(on_this_line, deal.laws)
    return total + sum(
        len(each.tricks) * (1 if facts.role is Role.DEFENDER else -1)
        for facts, each in zip(on_this_line, transfers, strict=True)
    )
