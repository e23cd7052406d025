"""Record a call, see what is irregular in it, and tell earlier irregularities what it answers.

A record does not say when the director came. So an irregular call stands until a choice or another
call settles it, and a call that is made meanwhile is examined only then.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from renonce.domain import events as e
from renonce.domain.commands import MakeCall
from renonce.domain.contract import BIDS, MOST_CALLS, PASS, SKIPPED, Call, inadmissible_doubles
from renonce.domain.deal import auction, claims, inadmissible, rectifying, restrictions
from renonce.domain.deal.irregularity import Binding, Irregularity
from renonce.domain.deal.made_calls import MadeCall
from renonce.domain.deal.state import Deal
from renonce.domain.irregularities import Bond, Occasion, Option, Selection
from renonce.domain.points import CallType, Circumstance, Manner, Point, Reply
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat

_RANKS = {bid: rank for rank, bid in enumerate(BIDS)}
_BARS = (Bond.PASS_ONCE, Bond.PASS_ALWAYS)
_OUTRANK_A_BAR = (Occasion.INADMISSIBLE_CALL, Occasion.CHANGE_OF_CALL)

# Recording a call


def in_turn(deal: Deal, command: MakeCall) -> e.CallMade:
    following = next_in_a_run(deal)
    seat = following if command.follows_on else _require_turn(deal)
    if command.call != PASS and seat is not following and _owes_a_pass(deal, seat):
        raise Refusal(Why.PASS_COMES_FIRST, seat=seat, by=following, call=command.call)
    return e.CallMade(seat=seat, call=command.call)


def _owes_a_pass(deal: Deal, seat: Seat) -> bool:
    """37B, 38C: any other call is surely the next player's, who may or may not have waited."""
    cause = inadmissible.cancelling(deal.auction.calls[-1])
    return bool(cause and cause.seat is seat and _must_pass(deal, seat))


def next_in_a_run(deal: Deal) -> Seat:
    """Return who calls next if the director has not come, so that no call is cancelled yet."""
    calls = deal.auction.calls
    runs_on = calls and inadmissible.cancelling(calls[-1])
    return calls[-1].seat.lho if runs_on else _require_turn(deal)


def _require_turn(deal: Deal) -> Seat:
    if not (due := auction.turn(deal)):
        raise Refusal(Why.DEALER_NEEDED)
    return due


def check_call(deal: Deal, event: e.CallMade) -> None:
    _require_turn(deal)
    facts = {"seat": event.seat, "call": Call(event.call)}
    if len(auction.calls(deal)) >= MOST_CALLS:
        raise Refusal(Why.TOO_MANY_CALLS, most=MOST_CALLS)
    has_moved_on = deal.cards.has_begun or deal.play_is_over
    if has_moved_on and auction.final_pass(auction.standing(deal)):
        raise Refusal(Why.AUCTION_IS_OVER, **facts)
    for each in _unsettled(deal):
        since = auction.standing_after(deal, each.calls[Point.CALL])
        if since and not _goes_on_without(each, since, event.seat):
            raise Refusal(Why.CHOICE_COMES_FIRST, by=each.calls[Point.CALL].seat.lho, **facts)


def make_call(deal: Deal, event: e.CallMade) -> None:
    deal.auction.take_up(auction.calls(deal))
    made = MadeCall(event.seat, Call(event.call), _require_turn(deal), deal.moment)
    deal.auction.make(made)
    for last in deal.auction.calls[-2:-1]:
        inadmissible.call_over(deal, last, made)
    for each in _unsettled(deal):
        _call_before_rectification(deal, each, made)
    follow_up(deal)


def record_auction(deal: Deal, event: e.AuctionRecorded) -> None:
    """A whole auction holds only calls that stood, so whatever is irregular in it was accepted."""
    deal.setting.record_auction(event.calls)
    _note_inadmissible_doubles(deal, event.calls)
    ranks = [_RANKS[each] for each in event.calls if each in _RANKS]
    if SKIPPED not in event.calls and ranks == sorted(set(ranks)):
        return
    calls = auction.calls(deal)
    for at, made in enumerate(calls):
        due = auction.turn_after(deal, calls[:at])
        if made.seat is not due or auction.is_insufficient(made.call, calls[:at]):
            occasion = Occasion.INSUFFICIENT_BID if made.seat is due else Occasion.CALL_OUT_OF_TURN
            facts = {Point.SEAT: made.seat, Point.CALL: made.call, Point.DUE: due}
            facts[Point.CIRCUMSTANCE] = Circumstance.CALLED_ON
            rectifying.begin(deal, occasion, facts, is_only_noted=True)


def _note_inadmissible_doubles(deal: Deal, calls: Sequence[str]) -> None:
    """36C: nobody can accept one, so if it stands in a finished auction, it went unnoticed."""
    if (dealer := deal.setting.dealer) and tuple(calls[-3:]) == (PASS,) * 3:
        for at in inadmissible_doubles(calls):
            facts = {Point.SEAT: dealer.clockwise[at % 4], Point.CALL: Call(calls[at])}
            facts |= {Point.MANNER: Manner.BAD_DOUBLE, Point.CIRCUMSTANCE: Circumstance.PERIOD_OVER}
            rectifying.begin(deal, Occasion.INADMISSIBLE_CALL, facts, is_only_noted=True)


def note_coincidence(deal: Deal) -> None:
    """33: of two calls at one moment, the one in turn counts as the earlier."""
    if [type(each) for each in deal.record[-2:]] != [e.CallMade] * 2:
        return
    first, second = pair = deal.auction.calls[-2:]
    if first.seat is not first.due and second.seat is first.due:
        for each in list(deal.irregularities.each):
            if each.calls.get(Point.CALL) in pair:
                deal.auction.restore(each)
                deal.irregularities.drop(each)
        deal.auction.swap_the_last_two()
        follow_up(deal)


def follow_up(deal: Deal) -> None:
    """Examine each call as soon as it can be. Any event may have settled what held it up."""
    if deal.auction.last_moment < deal.moment:
        for each in list(deal.irregularities.bindings):
            if each.restriction.kind in _BARS and each.cause.reached_at == deal.moment:
                _apply_a_late_bar(deal, each)
    if not auction.is_closed(deal):
        _pass_on_calls(deal)
        _follow_changes(deal)
        for made in [each for each in deal.auction.calls if not each.is_examined]:
            if not made.is_withdrawn and not _unsettled(deal):
                _examine(deal, made)
        _conclude(deal)


def _apply_a_late_bar(deal: Deal, bar: Binding) -> None:
    """A finding may be recorded after the calls that it bars, so those are looked at again."""
    seat, made_since = bar.restriction.seat, auction.standing(deal) if bar.cause.calls else []
    turns = [x for x in made_since if x.moment > bar.since and seat in (x.seat, x.due)]
    for made in turns[: 1 if bar.restriction.kind is Bond.PASS_ONCE else None]:
        its = [each for each in _recorded(deal) if each.calls[Point.CALL] is made]
        later = [each for each in auction.standing_after(deal, made)[:1] if each.is_examined]
        is_changed = any(each.seat is made.seat for each in later)
        is_skipping = made.due is seat is made.seat.rho
        is_barred = made.seat is seat and made.call != PASS
        if is_changed or not made.is_examined or any(x.occasion in _OUTRANK_A_BAR for x in its):
            continue
        for each in its if is_skipping or is_barred else ():
            deal.irregularities.drop(each)
        if is_barred:
            before = auction.standing_before(deal, made)
            inadmissible.see(deal, made, before, is_barred=True, is_called_over=bool(later))
        elif is_skipping:
            _imply_a_pass(deal, made)
            made.note_examined(is_examined=bool(later))


def _follow_changes(deal: Deal) -> None:
    """25A: a call that has taken another's place is subject to the Laws like any other."""
    if deal.irregularities.each:
        inadmissible.place_report(deal)
    for made in inadmissible.substitutes(deal):
        made.find_turn(auction.turn_after(deal, before := auction.standing_before(deal, made)))
        _see(deal, made, before)
        for later, each in product(auction.standing_after(deal, made)[:1], _unsettled(deal)):
            _call_before_rectification(deal, each, later)


def _conclude(deal: Deal) -> None:
    """Give the deal the contract that its calls reach, or take it back if the auction reopens."""
    outcome = auction.reached(deal), auction.is_passed_out(deal)
    if outcome != deal.auction.outcome:
        deal.auction.note_outcome(*outcome)
        deal.setting.follow_auction(*outcome)
        claims.count_result(deal)


# A call that is made before the director has dealt with an earlier one


def _recorded(deal: Deal) -> list[Irregularity]:
    every = deal.irregularities.each
    return [each for each in every if Point.CALL in each.calls and not each.is_cancelled]


def _unsettled(deal: Deal) -> list[Irregularity]:
    """Return the irregular calls that the next player may yet accept, or call over."""

    def is_open(each: Irregularity) -> bool:
        choice = each.rectification.choice
        return not each.is_assessed or bool(choice and Option.ACCEPT in choice.options)

    return [x for x in _recorded(deal) if is_open(x) and not x.calls[Point.CALL].is_withdrawn]


def _goes_on_without(irregularity: Irregularity, since: Sequence[MadeCall], seat: Seat) -> bool:
    """Return whether the hand in turn has called since, and this player is calling over that."""
    due = irregularity.calls[Point.CALL].due
    return [(each.seat, each.seat.lho) for each in since] == [(due, seat)]


def _call_before_rectification(deal: Deal, irregularity: Irregularity, made: MadeCall) -> None:
    irregular = irregularity.calls[Point.CALL]
    if since := auction.standing_after(deal, irregular)[:-1]:
        if _goes_on_without(irregularity, since, made.seat):
            irregularity.select(Selection(Option.REFUSE))
            rectifying.assess(deal, irregularity)
            follow_up(deal)
    elif made.seat is irregular.seat.lho:
        if made.seat is irregular.due and (shown := _shows_his_own_turn(deal, made)):
            irregularity.state(Point.OWN_TURN, shown)
        irregularity.state(Point.CIRCUMSTANCE, Circumstance.CALLED_ON)
        rectifying.assess(deal, irregularity)
    elif made.seat is irregular.due is irregular.seat.rho:
        rectifying.tell(deal, irregularity, Point.CIRCUMSTANCE, Circumstance.RIGHT_CALLED)
    elif made.seat is irregular.due is irregular.seat:
        rectifying.tell(deal, irregularity, Point.CIRCUMSTANCE, Circumstance.REPLACED)


def _shows_his_own_turn(deal: Deal, made: MadeCall) -> Reply | None:
    """28B: return the answer, if his call is legal only without the one out of turn, or with it."""
    before = auction.standing_before(deal, made)
    if auction.is_insufficient(made.call, before):
        return Reply.YES
    return Reply.NO if made.call.is_a_double else None


# Seeing what is irregular


def _examine(deal: Deal, made: MadeCall) -> None:
    made.find_turn(auction.turn_after(deal, auction.standing_before(deal, made)))
    if made.seat is made.due.lho and _must_pass(deal, made.due):
        _examine(deal, _imply_a_pass(deal, made))
    _pass_on_calls(deal, made)
    if not made.is_withdrawn and not any(x.calls[Point.CALL] is made for x in _recorded(deal)):
        _see(deal, made, auction.standing_before(deal, made))
    made.note_examined()
    _restore_a_missed_turn(deal)
    _pass_on_calls(deal)


def _imply_a_pass(deal: Deal, made: MadeCall) -> MadeCall:
    """28A: a player need not wait for a pass that is forced."""
    passed = MadeCall(made.due, Call(PASS), made.due, made.moment, is_implied=True)
    deal.auction.put_before(made, passed)
    made.find_turn(made.seat)
    return passed


def _must_pass(deal: Deal, seat: Seat) -> bool:
    bars = (each for each in restrictions.in_force(deal) if each.seat is seat)
    return any(each.kind in _BARS for each in bars)


def _see(deal: Deal, made: MadeCall, before: Sequence[MadeCall]) -> None:
    facts: dict[Point, str | None] = {Point.SEAT: made.seat, Point.CALL: made.call}
    is_too_low = auction.is_insufficient(made.call, before)
    if inadmissible.see(deal, made, before, is_barred=_must_pass(deal, made.seat)):
        return
    if made.seat is not made.due:
        calls = {Point.CALL: made, **inadmissible.may_change(made, before)}
        facts[Point.DUE] = made.due
        facts[Point.CALL_TYPE] = CallType.INSUFFICIENT if is_too_low else CallType.of(made.call)
        facts[Point.CHANGED] = Reply.of(Point.FIRST_CALL in calls)
        rectifying.begin(deal, Occasion.CALL_OUT_OF_TURN, facts, calls=calls)
    elif is_too_low:
        rectifying.begin(deal, Occasion.INSUFFICIENT_BID, facts, calls={Point.CALL: made})


def _restore_a_missed_turn(deal: Deal) -> None:
    """17D3, 34: three passes do not end the auction if one of them took a player's turn."""
    passes = auction.standing(deal)[1:][-3:]
    if [each.call for each in passes] == [PASS] * 3:
        out_of_turn = (x for x in _recorded(deal) if x.occasion is Occasion.CALL_OUT_OF_TURN)
        if first := next((x for x in out_of_turn if x.calls[Point.CALL] in passes), None):
            rectifying.tell(deal, first, Point.CIRCUMSTANCE, Circumstance.THREE_PASSES)


# The later calls that a procedure waits for


def _pass_on_calls(deal: Deal, examined: MadeCall | None = None) -> None:
    """Tell each irregularity the call that it waits for, and take back one that has since gone."""
    for each in _recorded(deal):
        if each.forget_withdrawn_calls():
            cancelled = [x for x in deal.auction.calls if x.withdrawn_by is each]
            rectifying.assess(deal, each)
            for call in cancelled:  # What the table has taken back stays so.
                call.withdraw(each)
        while (issue := each.rectification.call_awaited) and issue.caller:
            latest = max(each.calls.values(), key=deal.auction.calls.index)
            since = auction.standing_after(deal, latest)
            his = (x for x in since if x.seat is issue.caller and (x.is_examined or x is examined))
            made = next(his, None) or auction.final_pass(auction.standing(deal))
            fitting = _descriptions(deal, each, made, issue.caller) if made else ()
            if not made or not (answer := next((x for x in fitting if x in issue.answers), None)):
                break
            each.hear(issue.point, answer, made)
            rectifying.assess(deal, each)


def _descriptions(
    deal: Deal, irregularity: Irregularity, made: MadeCall, caller: Seat
) -> Iterator[CallType]:
    """Yield all that can be said of a call, with the most telling first."""
    irregular, before = irregularity.calls[Point.CALL], auction.standing_before(deal, made)
    if made.seat is not irregular.seat and auction.final_pass([*before, made]):
        yield CallType.ENDED
    if made.seat is not caller:
        return
    if made.call == irregular.call:
        yield CallType.SAME
    if _is_forced(deal, made):
        yield CallType.FORCED
    if auction.is_insufficient(made.call, before):
        yield CallType.INSUFFICIENT
    if made.call.is_a_double and not auction.may_double(made.seat, made.call, before):
        yield CallType.INADMISSIBLE
    yield from (CallType.of(made.call), CallType.OTHER)


def _is_forced(deal: Deal, made: MadeCall) -> bool:
    if _must_pass(deal, made.seat):
        return True
    his = (each for each in deal.irregularities.bindings if each.restriction.seat is made.seat)
    owed = (x.cause.calls.get(Point.CALL) for x in his if x.restriction.kind is Bond.REPEAT_CALL)
    return any(each and each.call == made.call for each in owed)
