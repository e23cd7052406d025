"""Law 25: a change of call."""

from renonce.domain.clauses import Clause
from renonce.domain.irregularities import (
    Act,
    Choice,
    Kind,
    Option,
    Rectifying,
    SecondLook,
    Turn,
    Withdrawn,
)
from renonce.domain.laws import law23, law26, law35
from renonce.domain.points import Circumstance, Point
from renonce.domain.seats import Seat


def change_of_call(act: Act) -> Rectifying:
    """The irregular call is the one that he makes, or wishes to make, in place of the first."""
    seat = act.seat
    too_late = [Circumstance.PERIOD_OVER, Circumstance.PARTNER_CALLED] * act.is_reported
    when = act.circumstance([*too_late, *[Circumstance.AUCTION_OVER] * _may_be_over(act)])
    if when in too_late:
        yield (
            Clause.TOO_LATE_TO_CHANGE
            if when is Circumstance.PERIOD_OVER
            else Clause.PARTNER_HAS_CALLED
        )
    elif act.confirms(Point.UNINTENDED, presumed=False):
        yield from slip_put_right(act)
        return
    else:
        yield Clause.CALL_WAS_INTENDED
    if when is Circumstance.PERIOD_OVER or not act.confirms(Point.CHANGED, presumed=True):
        yield SecondLook(Clause.WITHDRAWN_ACTION_HELPED)
    elif when is Circumstance.AUCTION_OVER:
        yield Kind.INADMISSIBLE_CALL
        yield from law35.after_the_final_pass(act)
    else:
        yield from _substituted(act, seat, may_be_accepted=when is Circumstance.NONE)


def slip_put_right(act: Act) -> Rectifying:
    """25A: the next player calls afresh, and may make the same call as before."""
    yield from (Clause.SLIP_PUT_RIGHT, _first_call_goes(act))
    if not act.is_reported:
        yield Withdrawn(Point.CALLED_OVER)
    yield Turn.to_call(act.seat if act.is_reported else act.seat.lho)


def _may_be_over(act: Act) -> bool:
    return act.is_reported or act.holds(Circumstance.AUCTION_OVER)


def _first_call_goes(act: Act) -> Withdrawn:
    """A report comes before the new call is recorded, so whatever follows the first goes too."""
    return Withdrawn(Point.FIRST_CALL, with_later_calls=act.is_reported)


def _substituted(act: Act, seat: Seat, *, may_be_accepted: bool) -> Rectifying:
    """25B: one of his two calls stands, and the other may restrict his partner's lead."""
    if may_be_accepted and _is_accepted(act, seat):
        yield from (Clause.CHANGE_ACCEPTED, _first_call_goes(act))
    else:
        yield from (Clause.CHANGE_CANCELLED, Withdrawn())
    if law23.is_comparable(act):
        yield from (Clause.LEAD_NOT_RESTRICTED, SecondLook(Clause.COMPARABLE_CALL_HELPED))
    else:
        yield SecondLook(Clause.WITHDRAWN_ACTION_HELPED)
        yield from law26.lead_restriction(act)


def _is_accepted(act: Act, seat: Seat) -> bool:
    if law35.is_called_over(act):
        return True
    return act.offers(Choice.to_accept(Clause.CALL_CHANGED, seat.lho)).option is Option.ACCEPT
