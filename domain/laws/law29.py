"""Laws 28 to 34: a call out of turn."""

from typing import NamedTuple

from renonce.domain.clauses import Clause
from renonce.domain.irregularities import (
    Act,
    Bond,
    Choice,
    Kind,
    Occasion,
    Option,
    Rectifying,
    Restriction,
    SecondLook,
    Sequel,
    Turn,
    Withdrawn,
)
from renonce.domain.laws import law23, law25
from renonce.domain.points import CallType, Circumstance, Point, Reply
from renonce.domain.seats import Seat


class _Law(NamedTuple):
    """Laws 30, 31 and 32 say much the same, under these clauses."""

    at_the_turn_on_his_right: Clause
    at_another_turn: Clause
    comparable: Clause
    not_comparable: Clause


_LAWS = {
    CallType.PASS: _Law(
        Clause.PASS_AT_RHOS_TURN,
        Clause.PASS_AT_ANOTHER_TURN,
        Clause.COMPARABLE_CALL,
        Clause.UNLIKE_THE_PASS,
    ),
    CallType.BID: _Law(
        Clause.BID_AT_RHOS_TURN,
        Clause.BID_AT_ANOTHER_TURN,
        Clause.LIKE_THE_BID,
        Clause.UNLIKE_THE_BID,
    ),
    CallType.DOUBLE: _Law(
        Clause.DOUBLE_AT_RHOS_TURN,
        Clause.DOUBLE_AT_PARTNERS_TURN,
        Clause.LIKE_THE_DOUBLE,
        Clause.UNLIKE_THE_DOUBLE,
    ),
}
_AFTER_THE_OPPONENTS_CALL = {
    CallType.BID: (Clause.BID_IS_REPEATED, Clause.FREE_AFTER_A_BID),
    CallType.DOUBLE: (Clause.DOUBLE_IS_REPEATED, Clause.FREE_AFTER_A_DOUBLE),
}
"""These apply if the opponent passes, and if he does not."""


def call_out_of_turn(act: Act) -> Rectifying:
    seat = act.seat
    due = act.finds(Point.DUE, seat.clockwise[1:])
    if act.knows(Point.CHANGED, [Reply.YES]) and act.confirms(Point.UNINTENDED, presumed=False):
        yield Kind.CHANGE_OF_CALL
        yield from law25.slip_put_right(act)
        return
    match act.circumstance(_circumstances(act, due)):
        case Circumstance.HAD_CALLED:
            facts = {Point.SEAT: seat, Point.CHANGED: Reply.YES}
            yield Sequel(Occasion.CHANGE_OF_CALL, facts, takes_over=True)
        case Circumstance.NOT_ADMISSIBLE:
            facts = {Point.SEAT: seat, Point.DUE: due}
            yield Sequel(Occasion.INADMISSIBLE_CALL, facts, takes_over=True)
        case Circumstance.THREE_PASSES:
            yield from (Clause.TURN_WAS_MISSED, Withdrawn(with_later_calls=True), Turn.to_call(due))
            yield SecondLook(Clause.WITHDRAWN_ACTION_HELPED)
        case Circumstance.RIGHT_IS_BARRED:
            yield from (Clause.RHO_HAD_TO_PASS, Turn.to_call(seat.lho))
        case Circumstance.SIMULTANEOUS if due is seat.rho:
            yield from (Clause.SIMULTANEOUS_CALLS, Turn.to_call(seat.lho))
        case Circumstance.SIMULTANEOUS:
            yield Clause.SIMULTANEOUS_CALLS
            yield from _at_the_next_players_option(act, due.lho)
        case Circumstance.CALLED_ON if due is not seat.lho or not _took_his_own_turn(act):
            yield from (Clause.CALL_ACCEPTED, Turn.to_call(seat.partner))
        case Circumstance.CALLED_ON | Circumstance.RIGHT_CALLED:
            yield from (Clause.CALL_IN_TURN_STANDS, Withdrawn(), Turn.to_call(due.lho))
            yield SecondLook(Clause.WITHDRAWN_ACTION_HELPED)
        case _:
            yield from _at_the_next_players_option(act, due)


def _circumstances(act: Act, due: Seat) -> list[Circumstance]:
    """Return what could set the usual choice aside, with whatever outranks another first."""
    could_apply = {
        Circumstance.HAD_CALLED: act.is_reported and due is act.seat.lho,
        Circumstance.NOT_ADMISSIBLE: act.is_reported and not _is_too_low(act),
        Circumstance.RIGHT_IS_BARRED: act.is_reported and due is act.seat.rho,
        Circumstance.SIMULTANEOUS: act.is_reported,
        Circumstance.THREE_PASSES: not (
            _is_too_low(act) or act.knows(Point.CALL_TYPE, [CallType.BID])
        ),
        Circumstance.CALLED_ON: True,
        Circumstance.RIGHT_CALLED: due is act.seat.rho,
    }
    return [each for each, could in could_apply.items() if could]


def _is_too_low(act: Act) -> bool:
    return act.knows(Point.CALL_TYPE, [CallType.INSUFFICIENT]) is not None


def _took_his_own_turn(act: Act) -> bool:
    """28B: the player on the offender's left may be calling in his turn, and accepting nothing."""
    return act.confirms(Point.OWN_TURN, presumed=False)


def _at_the_next_players_option(act: Act, due: Seat) -> Rectifying:
    seat = act.seat
    # At his left-hand opponent's turn nobody has yet called, so there is nothing to double.
    possible = list(_LAWS)[: 2 if due is seat.lho else 3]
    made = CallType.BID if _is_too_low(act) else act.finds(Point.CALL_TYPE, possible)
    is_artificial = made is CallType.PASS and _is_artificial(act, due)
    law = _LAWS[made := CallType.BID if is_artificial else made]
    refusal = law.at_the_turn_on_his_right if due is seat.rho else law.at_another_turn
    if _is_too_low(act):
        yield Clause.INSUFFICIENT_OUT_OF_TURN
    choice = Choice.to_accept(Clause.CALL_OUT_OF_TURN, seat.lho, if_refused=refusal)
    if act.offers(choice).option is Option.ACCEPT:
        yield from (Clause.CALL_ACCEPTED, Turn.to_call(seat.lho))
        return
    yield from (Clause.CALL_CANCELLED, Withdrawn())
    if is_artificial:
        yield Clause.ARTIFICIAL_PASS
    yield from (refusal, Turn.to_call(due))
    if due is not seat.rho:
        yield from _at_his_turn(act, law)
    elif made is CallType.PASS:
        yield from (Restriction(seat, Bond.PASS_ONCE), SecondLook(Clause.COULD_HAVE_KNOWN))
    else:
        yield from _after_the_opponents_call(act, made)


def _is_artificial(act: Act, due: Seat) -> bool:
    """30C changes the ruling only at the turn on his right, so it is not asked at any other."""
    if due is act.seat.rho or act.knows(Point.ARTIFICIAL, tuple(Reply)):
        return act.confirms(Point.ARTIFICIAL, presumed=False)
    return False


def _after_the_opponents_call(act: Act, made: CallType) -> Rectifying:
    """31A, 32A: he repeats his call over a pass, and is free over anything else."""
    repeated, free = _AFTER_THE_OPPONENTS_CALL[made]
    answers = (CallType.ENDED, CallType.PASS, CallType.BID, CallType.DOUBLE)
    match act.next_call(Point.OPPONENTS_CALL, act.seat.rho, answers):
        case CallType.PASS:
            yield from _repeats_it(act, repeated)
        case CallType.BID | CallType.DOUBLE:
            yield from (free, Turn.to_call(act.seat))
            yield from _at_his_turn(act, _LAWS[made], can_end=not act.is_reported)
        case _:
            yield from _never_replaced(act)


def _repeats_it(act: Act, clause: Clause) -> Rectifying:
    """31A1, 32A1: any other call in a record is withdrawn, unless another Law forced it."""
    seat, answers = act.seat, (CallType.SAME, CallType.FORCED, CallType.OTHER)
    yield from (clause, Restriction(seat, Bond.REPEAT_CALL), Turn.to_call(seat))
    if act.is_reported:
        return
    first = new = act.next_call(Point.REPLACEMENT, seat, answers)
    while new is CallType.OTHER:
        yield from (clause, Withdrawn(Point.REPLACEMENT))
        new = act.next_call(Point.REPLACEMENT, seat, answers)
    if first is CallType.SAME:
        act.hears(Point.COMPARABLE, [Reply.YES])  # Any call is comparable to itself.
    else:
        yield from law23.without_a_comparable_call(act)


def _at_his_turn(act: Act, law: _Law, *, can_end: bool = True) -> Rectifying:
    """30B1b, 31A2, 32A2: he calls freely, and his partner passes once unless it is comparable."""
    seat, answers = act.seat, [CallType.OTHER, *[CallType.ENDED] * can_end]
    if act.next_call(Point.REPLACEMENT, seat, answers) is CallType.ENDED:
        yield from _never_replaced(act)
    elif law23.is_comparable(act):
        yield from (law.comparable, Turn.to_call(seat.lho))
        yield SecondLook(Clause.COMPARABLE_CALL_HELPED)
    else:
        yield from (law.not_comparable, Restriction(seat.partner, Bond.PASS_ONCE))
        yield Turn.to_call(seat.lho)
        yield from law23.without_a_comparable_call(act)


def _never_replaced(act: Act) -> Rectifying:
    yield Clause.AUCTION_ENDED
    yield from law23.without_a_comparable_call(act)
