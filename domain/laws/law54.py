"""Law 54: a faced opening lead out of turn."""

from renonce.domain.clauses import Clause
from renonce.domain.irregularities import (
    Act,
    Choice,
    Circumstance,
    Declares,
    Option,
    Point,
    Rectifying,
    Turn,
)
from renonce.domain.laws import law47, law50
from renonce.domain.seats import SEATS

_CIRCUMSTANCES = (
    Circumstance.MISLED,
    Circumstance.DUMMY_SEEN,
    Circumstance.HAND_SHOWN,
    Circumstance.PLAYED_ON,
    Circumstance.NONE,
)


def opening_lead(act: Act) -> Rectifying:
    known = act.knows(Point.DECLARER, SEATS)
    seat = act.finds(Point.SEAT, [known.rho] if known else SEATS)
    declarer, due = seat.lho, seat.partner
    yield Declares(declarer)
    circumstance = act.finds(Point.CIRCUMSTANCE, _CIRCUMSTANCES, presumed=Circumstance.NONE)
    if circumstance is Circumstance.MISLED:
        yield from law47.told_it_was_his_turn(act, Turn(due, is_a_lead=True))
        return
    if circumstance is Circumstance.DUMMY_SEEN:
        yield from (Clause.DUMMY_WAS_SEEN, Turn(declarer))
        return
    if circumstance is Circumstance.PLAYED_ON:
        yield Clause.LEAD_ACCEPTED
        return
    options = (Option.ACCEPT, Option.SPREAD, Option.REFUSE)
    choice = Choice(Clause.OPENING_LEAD_OUT_OF_TURN, declarer, options)
    match Option.SPREAD if circumstance is Circumstance.HAND_SHOWN else act.offers(choice).option:
        case Option.ACCEPT:
            yield from (Clause.OPENING_LEAD_ACCEPTED, Turn(declarer))
        case Option.SPREAD:
            yield from (Clause.DECLARER_SPREADS, Declares(declarer.partner), Turn(declarer))
        case _:
            yield Clause.OPENING_LEAD_REFUSED
            yield from law50.led_and_withdrawn(act, declarer, due)
