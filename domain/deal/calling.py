"""Record a call, see what is irregular in it, and end the auction."""

from renonce.domain import events as e
from renonce.domain.commands import MakeCall
from renonce.domain.contract import MOST_CALLS, Call
from renonce.domain.deal import auction, claims
from renonce.domain.deal.state import Deal, MadeCall
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat


def in_turn(deal: Deal, command: MakeCall) -> e.CallMade:
    return e.CallMade(seat=_require_turn(deal), call=command.call)


def _require_turn(deal: Deal) -> Seat:
    if not (due := auction.turn(deal)):
        raise Refusal(Why.DEALER_NEEDED)
    return due


def check_call(deal: Deal, event: e.CallMade) -> None:
    _require_turn(deal)
    if len(auction.calls(deal)) >= MOST_CALLS:
        raise Refusal(Why.TOO_MANY_CALLS, most=MOST_CALLS)
    has_moved_on = deal.cards.has_begun or deal.play_is_over
    if has_moved_on and auction.final_pass(auction.standing(deal)):
        raise Refusal(Why.AUCTION_IS_OVER, seat=event.seat, call=Call(event.call))


def make_call(deal: Deal, event: e.CallMade) -> None:
    deal.auction.take_up(auction.calls(deal))
    deal.auction.make(MadeCall(event.seat, Call(event.call), _require_turn(deal), deal.moment))
    conclude(deal)


def conclude(deal: Deal) -> None:
    """Give the deal the contract that its calls reach, or take it back if the auction reopens."""
    outcome = auction.reached(deal), auction.is_passed_out(deal)
    if outcome != deal.auction.outcome:
        deal.auction.note_outcome(*outcome)
        deal.setting.follow_auction(*outcome)
        claims.count_result(deal)
