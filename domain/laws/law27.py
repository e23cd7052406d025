"""Law 27: an insufficient bid."""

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
from renonce.domain.laws import law23
from renonce.domain.points import CallType, Circumstance, Point, Reply

_REPLACEMENTS = (CallType.BID, CallType.PASS, CallType.DOUBLE, CallType.INSUFFICIENT)


def insufficient_bid(act: Act) -> Rectifying:
    seat = act.seat
    if _was_a_slip(act):
        yield from (Kind.CHANGE_OF_CALL, Clause.SLIP_PUT_RIGHT, Withdrawn(), Turn.to_call(seat))
        return
    match act.circumstance(_circumstances(act)):
        case Circumstance.NOT_ADMISSIBLE:
            facts = {Point.SEAT: seat, Point.UNINTENDED: Reply.NO, Point.DOUBLES_NOTHING: Reply.NO}
            yield Sequel(Occasion.INADMISSIBLE_CALL, facts, takes_over=True)
        case Circumstance.OUT_OF_TURN:
            facts = {Point.SEAT: seat, Point.CALL_TYPE: CallType.INSUFFICIENT}
            yield Sequel(Occasion.CALL_OUT_OF_TURN, facts, takes_over=True)
        case Circumstance.CALLED_ON:
            yield from _accepted(act, Turn.to_call(seat.partner))
        case _:
            yield from _at_the_next_players_option(act)


def _was_a_slip(act: Act) -> bool:
    """25A comes first. In a record, a bid that has been called over is changed by a new call."""
    can_tell = act.is_reported or not act.holds(Circumstance.CALLED_ON)
    return can_tell and act.confirms(Point.UNINTENDED, presumed=False)


def _circumstances(act: Act) -> list[Circumstance]:
    is_first = not act.holds(Circumstance.SECOND_TRY)
    could_apply = {
        Circumstance.NOT_ADMISSIBLE: act.is_reported and is_first,
        Circumstance.OUT_OF_TURN: act.is_reported and is_first,
        Circumstance.CALLED_ON: True,
        Circumstance.REPLACED: True,
        Circumstance.SECOND_TRY: not is_first,
    }
    return [each for each, could in could_apply.items() if could]


def _at_the_next_players_option(act: Act) -> Rectifying:
    seat, is_second = act.seat, act.holds(Circumstance.SECOND_TRY)
    refusal = Clause.INSUFFICIENT_AGAIN if is_second else Clause.INSUFFICIENT_REFUSED
    if act.holds(Circumstance.REPLACED):
        yield Clause.REPLACED_TOO_SOON
    choice = Choice.to_accept(Clause.INSUFFICIENT_BID, seat.lho, if_refused=refusal)
    if act.offers(choice).option is Option.ACCEPT:
        if act.holds(Circumstance.REPLACED):
            if not act.is_reported:
                act.next_call(Point.REPLACEMENT, seat, [CallType.OTHER])
            yield from (Withdrawn(Point.REPLACEMENT), SecondLook(Clause.COULD_HAVE_KNOWN))
        yield from _accepted(act, Turn.to_call(seat.lho))
    else:
        yield from (refusal, Withdrawn())
        yield from _calls_again(act) if is_second else _replaced(act)


def _accepted(act: Act, turn: Turn) -> Rectifying:
    """27A1. If this bid replaced another, that one stays withdrawn, which matters for Law 26."""
    yield from (Clause.INSUFFICIENT_ACCEPTED, turn)
    if act.holds(Circumstance.SECOND_TRY):
        if law23.is_comparable(act):
            yield SecondLook(Clause.INSUFFICIENT_BID_HELPED)
        else:
            yield from law23.without_a_comparable_call(act)


def _replaced(act: Act) -> Rectifying:
    """27B: what the offender calls instead decides whether his partner is barred."""
    seat = act.seat
    yield Turn.to_call(seat)
    answers = _REPLACEMENTS if act.is_reported else (*_REPLACEMENTS, CallType.INADMISSIBLE)
    new = act.next_call(Point.REPLACEMENT, seat, answers)
    if new is CallType.INSUFFICIENT:
        facts = {Point.SEAT: seat, Point.CIRCUMSTANCE: Circumstance.SECOND_TRY}
        yield Sequel(Occasion.INSUFFICIENT_BID, facts, call=Point.REPLACEMENT)
    elif new is not CallType.INADMISSIBLE and law23.is_comparable(act):
        yield from (Clause.CORRECTED_AT_NO_COST, Turn.to_call(seat.lho))
        yield SecondLook(Clause.INSUFFICIENT_BID_HELPED)
    elif new in (CallType.BID, CallType.PASS):
        yield from (Clause.PARTNER_IS_BARRED, Restriction(seat.partner, Bond.PASS_ALWAYS))
        yield Turn.to_call(seat.lho)
        yield from law23.without_a_comparable_call(act)
    else:
        yield from (Clause.DOUBLE_IS_CANCELLED, Withdrawn(Point.REPLACEMENT, with_later_calls=True))
        yield from _calls_again(act)


def _calls_again(act: Act) -> Rectifying:
    """27B3, 27B4: partner is barred whatever comes next, so only a record needs to follow it."""
    yield from (Restriction(act.seat.partner, Bond.PASS_ALWAYS), Turn.to_call(act.seat))
    while not act.is_reported and _doubles_in_vain(act):
        yield from (Clause.DOUBLE_IS_CANCELLED, Withdrawn(Point.REPLACEMENT, with_later_calls=True))
    # 26A: the lead is free only if the director finds one call comparable to both that went.
    if act.judges(Point.COMPARABLE, is_needed=False):
        yield from (Clause.LEAD_NOT_RESTRICTED, SecondLook(Clause.COULD_HAVE_KNOWN))
    else:
        yield from law23.without_a_comparable_call(act)


def _doubles_in_vain(act: Act) -> bool:
    answers = (CallType.DOUBLE, CallType.INADMISSIBLE, CallType.OTHER)
    new = act.next_call(Point.REPLACEMENT, act.seat, answers)
    if new is CallType.DOUBLE:
        is_judged = act.found.get(Point.COMPARABLE) is Reply.NO
        return is_judged or not law23.is_comparable(act)
    return new is CallType.INADMISSIBLE
