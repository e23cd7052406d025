"""How the auction stands: its calls, whose turn it is, who is barred, and what it has reached.

A call stands from the moment that it is made, however irregular, until a procedure withdraws it.
"""

from collections.abc import Sequence
from itertools import pairwise

from renonce.domain.contract import DOUBLE, PASS, REDOUBLE, SKIPPED, Call, Contract, Doubling
from renonce.domain.deal.irregularity import Binding
from renonce.domain.deal.made_calls import MadeCall
from renonce.domain.deal.state import Deal
from renonce.domain.irregularities import Bond
from renonce.domain.points import Point
from renonce.domain.seats import Seat


def calls(deal: Deal) -> list[MadeCall]:
    """Return every call in the order made, however it was recorded. Seats need the dealer."""
    if deal.auction.calls or not (dealer := deal.setting.dealer):
        return deal.auction.calls
    turns = ((dealer.clockwise[at % 4], call) for at, call in enumerate(deal.setting.auction))
    return [MadeCall(seat, Call(call), seat) for seat, call in turns if call != SKIPPED]


def standing(deal: Deal) -> list[MadeCall]:
    return [each for each in calls(deal) if not each.is_withdrawn]


def standing_before(deal: Deal, made: MadeCall) -> list[MadeCall]:
    every = deal.auction.calls
    return [each for each in every[: every.index(made)] if not each.is_withdrawn]


def standing_after(deal: Deal, made: MadeCall) -> list[MadeCall]:
    every = deal.auction.calls
    return [each for each in every[every.index(made) + 1 :] if not each.is_withdrawn]


def turn(deal: Deal) -> Seat | None:
    """Return who follows the last call that stands, even if the auction is over."""
    return turn_after(deal, standing(deal)) if deal.setting.dealer else None


def turn_after(deal: Deal, made: Sequence[MadeCall]) -> Seat:
    assert deal.setting.dealer
    return made[-1].seat.lho if made else deal.setting.dealer


def is_under_way(deal: Deal) -> bool:
    """Return whether calls are being recorded one by one, and more are to come."""
    has_moved_on = deal.cards.has_begun or deal.play_is_over
    return bool(deal.auction.calls) and not has_moved_on and not final_pass(standing(deal))


def is_closed(deal: Deal) -> bool:
    """17D: return whether play has begun in the contract reached, so that no call can change."""
    return deal.cards.has_begun and deal.setting.is_from_the_calls


def final_pass(made: Sequence[MadeCall]) -> MadeCall | None:
    """22: return the last of the first three passes that follow a call, each in its turn."""
    for at in range(3, len(made)):
        pairs = pairwise(made[at - 3 : at + 1])
        if all(each.call == PASS and each.seat is last.seat.lho for last, each in pairs):
            return made[at]
    return None


def last_bid(made: Sequence[MadeCall]) -> MadeCall | None:
    return next((each for each in reversed(made) if each.call.is_a_bid), None)


def is_insufficient(call: Call, made: Sequence[MadeCall]) -> bool:
    """18D: a bid must outrank the one just before it, even if that was itself insufficient."""
    last = last_bid(made)
    return call.is_a_bid and last is not None and not call.outranks(last.call)


def may_double(seat: Seat, call: Call, made: Sequence[MadeCall]) -> bool:
    """19: a double needs an opponent's bid, and a redouble his double, with only passes since."""
    last = next((each for each in reversed(made) if each.call != PASS), None)
    if last is None or last.seat.side is seat.side:
        return False
    return last.call.is_a_bid if call == DOUBLE else last.call == DOUBLE


def reached(deal: Deal) -> tuple[Contract, Seat] | None:
    """Return the contract and declarer, if the auction has ended in one."""
    made = standing(deal)
    if not (end := final_pass(made)):
        return None
    counted: list[MadeCall] = []
    for each in made[: made.index(end)]:
        if not each.call.is_a_double or may_double(each.seat, each.call, counted):  # 36C
            counted.append(each)
    if not (last := last_bid(counted)) or last.call.is_above_seven:
        return None
    bids = (each for each in counted if each.call.is_a_bid and each.seat.side is last.seat.side)
    declarer = next(each.seat for each in bids if each.call.strain is last.call.strain)
    since = [each.call for each in counted[counted.index(last) :]]
    doubling = Doubling(REDOUBLE if REDOUBLE in since else DOUBLE if DOUBLE in since else "")
    return Contract(level=last.call.level, strain=last.call.strain, doubling=doubling), declarer


def is_passed_out(deal: Deal) -> bool:
    made = standing(deal)
    end = final_pass(made)
    return end is not None and not last_bid(made[: made.index(end)])


def binds(deal: Deal, binding: Binding) -> bool:
    """Return whether a bar, or a duty to repeat a call, has yet to run out."""
    bound, cause = binding.restriction, binding.cause
    if deal.play_is_over or (deal.cards.last_moment > cause.moment):
        return False
    if cause.is_reported and deal.auction.last_moment < cause.moment:
        is_contract_new = deal.setting.declarer and not cause.says(Point.DECLARER)
        told = (max(each.told_at, default=0) for each in deal.evidence.suspects)
        return not is_contract_new and max(told, default=0) <= cause.moment
    examined = [each for each in deal.auction.calls if each.is_examined]
    is_retold = cause.is_reported and deal.auction.calls[0].moment > cause.moment
    if is_retold or final_pass([each for each in examined if not each.is_withdrawn]):
        return False
    his = [each for each in examined if each.seat is bound.seat and each.moment > binding.since]
    if bound.kind is Bond.REPEAT_CALL:
        return all(each.withdrawn_by is cause for each in his)
    return bound.kind is Bond.PASS_ALWAYS or all(each.is_withdrawn for each in his)
