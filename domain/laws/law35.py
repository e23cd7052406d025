"""Laws 35 to 39: the calls that nobody may accept."""

from renonce.domain.clauses import Clause
from renonce.domain.irregularities import (
    Act,
    Bond,
    Kind,
    Rectifying,
    Restriction,
    SecondLook,
    Turn,
    Withdrawn,
)
from renonce.domain.laws import law23, law26
from renonce.domain.points import CallType, Circumstance, Manner, Point, Reply
from renonce.domain.seats import SEATS, Seat

_SORTS = (Manner.AFTER_THE_END, Manner.ABOVE_SEVEN, Manner.BARRED, Manner.BAD_DOUBLE)
_TYPES = (CallType.PASS, CallType.BID, CallType.DOUBLE)
_BARRED = (Clause.BARRED_CALL_CANCELLED,)
_ABOVE_SEVEN = (Clause.BID_OF_EIGHT_CANCELLED, Clause.OFFENDERS_MUST_PASS)


def inadmissible_call(act: Act) -> Rectifying:
    sort, seat = act.finds(Point.MANNER, _SORTS), act.seat
    if sort is Manner.AFTER_THE_END:
        yield from after_the_final_pass(act)
        return
    when = act.circumstance(_circumstances(act, sort))
    if when is Circumstance.NONE and act.knows(Point.DUE, SEATS):
        when = Circumstance.OUT_OF_TURN
    if when is Circumstance.PERIOD_OVER:
        yield Clause.DOUBLE_IS_IGNORED
    elif _was_a_slip(act, when):
        yield from (Kind.CHANGE_OF_CALL, Clause.SLIP_PUT_RIGHT, Withdrawn(), Turn.to_call(seat))
    elif when is Circumstance.CALLED_ON:
        yield from _called_over(act, seat, sort)
    elif sort is Manner.BAD_DOUBLE:
        yield from _double(act, seat, is_in_turn=when is Circumstance.NONE)
    else:
        clauses = _BARRED if sort is Manner.BARRED else _ABOVE_SEVEN
        yield from (*clauses, Withdrawn(), *_both_pass(seat))
        act.hears(Point.COMPARABLE, [Reply.NO])  # A pass that is forced shows nothing of a hand.
        yield from law23.without_a_comparable_call(act)


def _circumstances(act: Act, sort: Manner) -> list[Circumstance]:
    is_a_double = sort is Manner.BAD_DOUBLE
    could_apply = {
        Circumstance.PERIOD_OVER: is_a_double,
        Circumstance.CALLED_ON: True,
        Circumstance.OUT_OF_TURN: is_a_double and not act.knows(Point.DUE, SEATS),
    }
    return [each for each, could in could_apply.items() if could]


def _was_a_slip(act: Act, when: Circumstance) -> bool:
    """25A comes first, until partner has called."""
    if when is Circumstance.CALLED_ON and (
        not act.is_reported or act.confirms(Point.PARTNER_HAS_CALLED)
    ):
        return False
    return when is not Circumstance.OUT_OF_TURN and act.confirms(Point.UNINTENDED, presumed=False)


def _called_over(act: Act, seat: Seat, sort: Manner) -> Rectifying:
    """36A, 37A, 38D: the next player has called, so no lead is restricted."""
    if sort is Manner.ABOVE_SEVEN:
        yield from (*_ABOVE_SEVEN, Withdrawn(with_later_calls=True), *_both_pass(seat))
        yield Clause.NO_RECOURSE
    elif sort is Manner.BAD_DOUBLE or act.confirms(Point.DOUBLES_NOTHING):
        yield from (Clause.DOUBLE_AND_LATER_CALLS_CANCELLED, Withdrawn(with_later_calls=True))
    else:
        yield Clause.BARRED_CALL_STANDS


def _both_pass(seat: Seat) -> Rectifying:
    yield from (Restriction(each, Bond.PASS_ALWAYS) for each in (seat, seat.partner))


def _double(act: Act, seat: Seat, *, is_in_turn: bool) -> Rectifying:
    """36B: he calls again, and his partner is barred whatever he picks."""
    yield from (Clause.INADMISSIBLE_DOUBLE, Withdrawn())
    yield Clause.DOUBLER_CALLS_AGAIN if is_in_turn else Clause.DOUBLER_AWAITS_HIS_TURN
    yield from (Restriction(seat.partner, Bond.PASS_ALWAYS), SecondLook(Clause.COULD_HAVE_KNOWN))
    if due := seat if is_in_turn else act.knows(Point.DUE, SEATS):
        yield Turn.to_call(due)
    answers = [CallType.OTHER, *[CallType.ENDED] * (not is_in_turn)]
    has_called = act.next_call(Point.REPLACEMENT, seat, answers) is CallType.OTHER
    if has_called and law23.is_comparable(act):
        yield Clause.LEAD_NOT_RESTRICTED
    else:
        yield from law26.lead_restriction(act)


def after_the_final_pass(act: Act) -> Rectifying:
    """39: only a defender's bid, double or redouble costs anything, if nobody called over it."""
    is_costly = (
        act.confirms(Point.DEFENDS)
        and act.finds(Point.CALL_TYPE, _TYPES) is not CallType.PASS
        and not is_called_over(act)
    )
    yield from (Clause.CALL_AFTER_THE_END, Withdrawn())
    if is_costly:
        yield from (
            Clause.DEFENDER_CALLED_AFTER_THE_END,
            SecondLook(Clause.WITHDRAWN_ACTION_HELPED),
        )
        yield from law26.lead_restriction(act)
    else:
        yield Clause.LATE_CALL_COSTS_NOTHING


def is_called_over(act: Act) -> bool:
    return act.holds(Circumstance.CALLED_ON) or act.confirms(Point.CALLED_OVER, presumed=False)
