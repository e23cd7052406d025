"""See a call that is inadmissible, or that changes another, and what the next calls do to it.

Nobody can accept an inadmissible call, so it is cancelled at once. The next player's call, made
before the offender's own, shows that he did not wait for the director.
"""

from collections.abc import Sequence

from renonce.domain.contract import PASS
from renonce.domain.deal import auction, rectifying
from renonce.domain.deal.irregularity import Irregularity
from renonce.domain.deal.made_calls import MadeCall
from renonce.domain.deal.state import Deal
from renonce.domain.irregularities import Kind, Occasion
from renonce.domain.points import CallType, Circumstance, Manner, Point, Reply


def see(
    deal: Deal,
    made: MadeCall,
    before: Sequence[MadeCall],
    *,
    is_barred: bool,
    is_called_over: bool = False,
) -> bool:
    """Begin an irregularity under Law 25 or Law 35, and return whether there is one."""
    call, calls, is_over = made.call, {Point.CALL: made}, auction.final_pass(before) is not None
    facts: dict[Point, str | None] = {Point.SEAT: made.seat, Point.CALL: call}
    if is_over:
        reached = auction.reached(deal)
        facts[Point.DEFENDS] = Reply.of(bool(reached and reached[1].side is not made.seat.side))
        facts[Point.CALL_TYPE] = CallType.of(call)
    changed = may_change(made, before)
    if changed and (is_over or before[-1].seat is made.seat) and not is_called_over:
        facts[Point.CIRCUMSTANCE] = Circumstance.AUCTION_OVER if is_over else None
        rectifying.begin(deal, Occasion.CHANGE_OF_CALL, facts, calls=calls | changed)
        return True
    doubles_nothing = call.is_a_double and not auction.may_double(made.seat, call, before)
    sorts = {
        Manner.AFTER_THE_END: is_over,
        Manner.ABOVE_SEVEN: call.is_above_seven,
        Manner.BARRED: is_barred and call != PASS,
        Manner.BAD_DOUBLE: doubles_nothing,
    }
    if sort := next((each for each, applies in sorts.items() if applies), None):
        facts |= {Point.MANNER: sort, Point.DOUBLES_NOTHING: Reply.of(doubles_nothing)}
        facts[Point.CIRCUMSTANCE] = None if made.seat is made.due else Circumstance.OUT_OF_TURN
        if is_called_over:
            facts[Point.CIRCUMSTANCE] = Circumstance.CALLED_ON
        rectifying.begin(deal, Occasion.INADMISSIBLE_CALL, facts, calls=calls)
    return sort is not None


def may_change(made: MadeCall, before: Sequence[MadeCall]) -> dict[Point, MadeCall]:
    """25A: return his last call, and any made over it, if his partner has not called since."""
    match before:
        case [*_, first] if first.seat is made.seat:
            return {Point.FIRST_CALL: first}
        case [*_, first, over] if first.seat is first.due is made.seat is over.seat.rho:
            if first.call != made.call:
                return {Point.CALLED_OVER: over, Point.FIRST_CALL: first}
    return {}


def cancelling(made: MadeCall) -> Irregularity | None:
    """Return the inadmissible call for whose sake this one is cancelled, which may be itself."""
    cause = made.withdrawn_by
    return cause if cause and cause.kind is Kind.INADMISSIBLE_CALL else None


def call_over(deal: Deal, last: MadeCall, made: MadeCall) -> None:
    """Take a call that follows a cancelled one round the table, and is not the call now due."""
    is_over = auction.final_pass(auction.standing_before(deal, made)) is not None
    if not (cause := cancelling(last)) or made.seat is not last.seat.lho:
        return
    if made.seat is made.due and not is_over:
        return
    if cause.calls[Point.CALL] is last:
        rectifying.tell(deal, cause, Point.CIRCUMSTANCE, Circumstance.CALLED_ON)
    else:
        deal.auction.withdraw(made, cause, with_later_calls=False)


def substitutes(deal: Deal) -> list[MadeCall]:
    """Return the calls that have just taken another's place, and so must be examined afresh."""
    found = []
    for each in deal.irregularities.each:
        old, new = each.calls.get(Point.FIRST_CALL), each.calls.get(Point.CALL)
        if old and new and old.withdrawn_by is each and not new.is_withdrawn:
            last = each.calls.get(Point.CALLED_OVER, old)
            found += [new] * (new.due is last.seat.lho)
    return found


def place_report(deal: Deal) -> None:
    """Take a change of call that is being reported to be of the player's last call on record."""
    *earlier, report = deal.irregularities.each
    if report.occasion is not Occasion.CHANGE_OF_CALL or report.calls or not report.seat:
        return
    for made in auction.standing(deal)[-2:]:
        is_shown = any(x.occasion is report.occasion and made in x.calls.values() for x in earlier)
        if made.seat is report.seat and made.moment < report.moment and not is_shown:
            report.speak_of(Point.FIRST_CALL, made)
