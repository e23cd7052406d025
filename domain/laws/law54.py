"""Law 54: an opening lead by the wrong defender."""

from renonce.domain.clauses import Clause
from renonce.domain.irregularities import (
    Act,
    Choice,
    Declares,
    Disposal,
    Fate,
    Option,
    Rectification,
    Rectifying,
    Turn,
)
from renonce.domain.laws import law47, law53
from renonce.domain.points import Circumstance, Point
from renonce.domain.seats import SEATS, Seat

_CIRCUMSTANCES = (
    Circumstance.FACE_DOWN,
    Circumstance.MISLED,
    Circumstance.PLAYED_ON,
    Circumstance.RIGHT_PLAYED,
    Circumstance.DUMMY_SEEN,
    Circumstance.HAND_SHOWN,
    Circumstance.PARTNER_PLAYED,
)
_OPTIONS = (Option.ACCEPT, Option.SPREAD, Option.REFUSE)


def opening_lead(act: Act) -> Rectifying:
    known = act.knows(Point.DECLARER, SEATS)
    # A result may name the partner who took over when declarer spread his hand (54A).
    began = [known, known.partner][: 1 + act.is_after_the_result] if known else []
    seat = act.finds(Point.SEAT, [each.rho for each in began] or SEATS)
    declarer, due = seat.lho, seat.partner
    yield Declares(declarer)
    match act.circumstance(_CIRCUMSTANCES):
        case Circumstance.FACE_DOWN:
            yield from (Clause.FACE_DOWN_LEAD, Disposal(seat, act.known_card, Fate.UNPLAYED))
            yield Turn(due, is_a_lead=True)
        case Circumstance.MISLED:
            yield from (*law47.told_it_was_his_turn(act), Turn(due, is_a_lead=True))
        case Circumstance.PLAYED_ON:
            yield from law53.played_to(act, due)
        case Circumstance.RIGHT_PLAYED:
            yield Clause.OPENING_LEAD_ACCEPTED
            yield from law53.followed_from_the_right(act, Circumstance.BEFORE_DECLARER)
        case Circumstance.DUMMY_SEEN:
            yield from _stands(act, Clause.DUMMY_WAS_SEEN)
        case Circumstance.HAND_SHOWN:
            yield from _spread(act)
        case _:
            yield from _chosen(act)


def _chosen(act: Act) -> Rectifying:
    declarer = act.seat.lho
    match act.offers(Choice(Clause.OPENING_LEAD_OUT_OF_TURN, declarer, _OPTIONS)).option:
        case Option.ACCEPT:
            yield from _stands(act, Clause.OPENING_LEAD_ACCEPTED)
        case Option.SPREAD:
            yield from _spread(act)
        case _:
            yield Clause.OPENING_LEAD_REFUSED
            yield from law53.refused(act, declarer, act.seat.partner)


def _spread(act: Act) -> Rectifying:
    """54A: declarer becomes dummy."""
    yield Declares(act.seat.rho)
    yield from _stands(act, Clause.DECLARER_SPREADS)


def first_declarer(reached: Rectification) -> Seat | None:
    """Return who was declarer as the auction left him, given a ruling on the opening lead."""
    return next((each.seat for each in reached.every(Declares)), None)


def has_spread(reached: Rectification) -> bool:
    return Clause.DECLARER_SPREADS in reached.steps


def _stands(act: Act, clause: Clause) -> Rectifying:
    yield from (clause, Disposal(act.seat, act.known_card, Fate.PLAYED))
    yield from law53.partners_lead_goes_back(act, act.seat.partner)
    yield Turn(act.seat.lho)
