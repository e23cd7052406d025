"""Laws 53, 55 and 56: a lead out of turn after the first trick."""

from renonce.domain.clauses import Clause
from renonce.domain.irregularities import (
    Act,
    Choice,
    Circumstance,
    Disposal,
    Fate,
    Option,
    Point,
    Rectifying,
    SecondLook,
    Turn,
)
from renonce.domain.laws import law47, law50
from renonce.domain.seats import Seat

_CIRCUMSTANCES = (
    Circumstance.MISLED,
    Circumstance.LAST_TRICK,
    Circumstance.PLAYED_ON,
    Circumstance.NONE,
)
_EITHER = (Option.ACCEPT, Option.REFUSE)


def lead_out_of_turn(act: Act) -> Rectifying:
    seat = act.seat
    due = act.finds(Point.DUE, seat.clockwise[1:])
    match act.finds(Point.CIRCUMSTANCE, _CIRCUMSTANCES, presumed=Circumstance.NONE):
        case Circumstance.MISLED:
            yield from law47.told_it_was_his_turn(act, Turn(due, is_a_lead=True))
        case Circumstance.LAST_TRICK:
            yield Clause.LAST_LEAD_GOES_BACK
        case Circumstance.PLAYED_ON:
            yield Clause.LEAD_ACCEPTED
        case _ if seat.side is act.declarer.side:
            yield from _by_declarer(act, due)
        case _:
            yield from _by_a_defender(act, due)


def accepted(act: Act) -> Rectifying:
    """53A: the lead counts as correct."""
    yield Clause.LEAD_ACCEPTED
    yield Disposal(act.seat, act.known_card, Fate.PLAYED)
    yield Turn(act.seat.lho)


def _by_declarer(act: Act, due: Seat) -> Rectifying:
    """55: either defender chooses, and the one who plays next has the last word."""
    seat = act.seat
    choice = Choice(Clause.DEFENDERS_CHOOSE, seat.side.opponents, _EITHER, prevails=seat.lho)
    if act.offers(choice).option is Option.ACCEPT:
        yield from accepted(act)
    else:
        yield Clause.WRONG_HAND if due is seat.partner else Clause.DECLARERS_LEAD_GOES_BACK
        yield Disposal(seat, act.known_card, Fate.IN_HAND)
        yield Turn(due, is_a_lead=True)
    yield SecondLook(Clause.DECLARER_MAY_HAVE_LEARNT)


def _by_a_defender(act: Act, due: Seat) -> Rectifying:
    """56: declarer chooses."""
    if act.offers(Choice(Clause.DECLARER_CHOOSES, act.declarer, _EITHER)).option is Option.ACCEPT:
        yield from accepted(act)
    else:
        yield Clause.DEFENDERS_LEAD_GOES_BACK
        yield from law50.led_and_withdrawn(act, act.declarer, due)
