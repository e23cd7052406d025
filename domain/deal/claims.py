"""How play ends: claims, the result, and the time limits that run afterwards."""

from renonce.domain.cards import TRICKS
from renonce.domain.deal import attention, rectifying
from renonce.domain.deal.irregularity import Irregularity
from renonce.domain.deal.state import Claim, ClaimFate, Deal
from renonce.domain.deal.tricks import as_played, possible_results
from renonce.domain.events import (
    ClaimAgreed,
    ClaimDisputed,
    ClaimMade,
    HandsReturned,
    NextDealCalled,
    ResultAgreed,
    ResultFiled,
    ResultScored,
    RoundEnded,
    TransferSettled,
)
from renonce.domain.irregularities import Occasion
from renonce.domain.laws import law63, law68, law69, law77
from renonce.domain.points import COUNTS, Circumstance, Point
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat, Side


def require_possible(deal: Deal, tricks: int) -> None:
    if tricks not in (possible := possible_results(deal)):
        raise Refusal(Why.IMPOSSIBLE_TRICKS, tricks=tricks, low=possible[0], high=possible[-1])


def check_claim(deal: Deal, event: ClaimMade) -> None:
    deal.require_declarer()
    if deal.play_is_over:
        raise Refusal(
            Why.PLAY_IS_OVER if deal.ending.ended or deal.all_played else Why.CLAIM_STANDS
        )
    require_possible(deal, event.tricks)


def make_claim(deal: Deal, event: ClaimMade) -> None:
    deal.ending.make_claim(Claim(event.seat, event.tricks, deal.moment))
    deal.evidence.note_act(law63.by_claiming(deal.moment, event.seat))
    deal.corrections.close()


def check_agreement(deal: Deal, _: ClaimAgreed) -> None:
    claim, result = deal.ending.require_claim(), deal.ending.result
    if result is not None and as_played(deal, result) != claim.tricks:
        raise Refusal(Why.RESULT_ALREADY_GIVEN, tricks=result)


def agree_claim(deal: Deal, _: ClaimAgreed) -> None:
    deal.ending.agree_claim()


def check_dispute(deal: Deal, event: ClaimDisputed) -> None:
    if event.by is deal.ending.require_claim().seat:
        raise Refusal(Why.OWN_CLAIM, seat=event.by)


def dispute_claim(deal: Deal, event: ClaimDisputed) -> None:
    claim = deal.ending.require_claim()
    concedes = law68.concedes_a_trick(claim.tricks, possible_results(deal)[0])
    at_once = not deal.ending.ended and deal.ending.hands_returned_at is None
    role = deal.role(claim.seat)
    if law68.is_cancelled(claim.seat, role, event.by, concedes=concedes, at_once=at_once):
        deal.ending.drop_claim(ClaimFate.CANCELLED)
        deal.evidence.annul_act(claim.moment)
        return
    if not claim.disputed and (event.by_commentary or deal.ending.result is None):
        _begin_dispute(deal, claim, event.by)
    deal.ending.dispute_claim()


def _begin_dispute(deal: Deal, claim: Claim, objector: Seat | None) -> None:
    """Count the dispute as an irregularity, unless the director has already reported it."""
    if any(e.is_reported and e.seat is claim.seat for e in _disputes(deal)):
        return
    facts: dict[Point, str | None] = {Point.SEAT: claim.seat, Point.CLAIMED: COUNTS[claim.tricks]}
    out_of_time = [side for side in Side if deal.ending.is_out_of_time(side)]
    if law69.agreement_is_final(claim.seat, out_of_time, disputed=False):
        is_his_own = objector is claim.seat.partner
        facts[Point.CIRCUMSTANCE] = (
            Circumstance.CONCESSION_WITHDRAWN if is_his_own else Circumstance.AGREEMENT_WITHDRAWN
        )
    possible, left = possible_results(deal), TRICKS + 1 - deal.next_trick
    if 0 < left < TRICKS and len(possible) == left + 1 and not deal.cards_are_behind:
        leader = deal.cards.current.leader if deal.cards.current else deal.turn
        facts |= {Point.LEFT: COUNTS[left], Point.WON: COUNTS[possible[0]], Point.DUE: leader}
    rectifying.begin(deal, Occasion.DISPUTED_CLAIM, facts)


def _disputes(deal: Deal) -> list[Irregularity]:
    return [each for each in deal.irregularities.each if each.occasion is Occasion.DISPUTED_CLAIM]


def play_on(deal: Deal) -> None:
    """68D2b: a card played after an objection voids the claim, unless the director was called."""
    claim = deal.ending.claim
    if claim and claim.disputed and not deal.play_is_over:
        for each in _disputes(deal)[-1:]:
            if not each.is_reported:
                rectifying.tell(deal, each, Point.CIRCUMSTANCE, Circumstance.PLAYED_OUT)


def check_result(deal: Deal, event: ResultAgreed) -> None:
    if deal.setting.passed_out:
        raise Refusal(Why.CONTRACT_NEEDED)
    _require_result(deal, event.tricks)


def _require_result(deal: Deal, tricks: int) -> None:
    if deal.ending.result not in (None, tricks):
        raise Refusal(Why.RESULT_ALREADY_GIVEN, tricks=deal.ending.result)
    if not 0 <= tricks <= TRICKS:
        raise Refusal(Why.IMPOSSIBLE_TRICKS, tricks=tricks, low=0, high=TRICKS)
    require_possible(deal, as_played(deal, tricks))


def agree_result(deal: Deal, event: ResultAgreed) -> None:
    deal.ending.agree_result(event.tricks)
    _end_play(deal)


def check_score(deal: Deal, event: ResultScored) -> None:
    waiting = deal.ending.result is None and deal.ending.over not in (None, event.over)
    if deal.setting.passed_out or waiting:
        raise Refusal(Why.CONTRACT_NEEDED)


def score_result(deal: Deal, event: ResultScored) -> None:
    deal.ending.score_result(event.over)
    count_result(deal)
    _end_play(deal)


def count_result(deal: Deal) -> None:
    """Turn a result such as `+1` into tricks, once both it and the contract are known."""
    contract, over = deal.setting.contract, deal.ending.over
    if over is not None and contract and contract.level:
        tricks = law77.BOOK + contract.level + over
        _require_result(deal, tricks)
        deal.ending.agree_result(tricks)


def check_settlement(deal: Deal, _: TransferSettled) -> None:
    deal.require_declarer()
    if deal.ending.settled:
        raise Refusal(Why.ALREADY_SETTLED)


def settle_transfer(deal: Deal, event: TransferSettled) -> None:
    deal.ending.settle(event)
    if deal.ending.result is not None:
        require_possible(deal, as_played(deal, deal.ending.result))
    # Players who pay for a revoke have noticed it.
    attention.draw_to_all(deal, None)


def file_result(deal: Deal, event: ResultFiled) -> None:
    """Record a file's result. It becomes the table result only if the cards allow it."""
    deal.ending.file_result(event)
    if not event.adjusted and event.tricks in possible_results(deal):
        deal.ending.agree_result(event.tricks)
    _end_play(deal)


def _end_play(deal: Deal) -> None:
    deal.ending.end_play()
    deal.corrections.close()
    claim = deal.ending.claim
    deal.evidence.note_act(law63.by_end_of_play(deal.moment, claim.seat.side if claim else None))
    _assume_after_dispute(deal)


def _assume_after_dispute(deal: Deal) -> None:
    """Assume that play ended if a claim was disputed but the score was left standing."""
    claim = deal.ending.claim
    if claim and claim.disputed and deal.ending.ended:
        objectors = claim.seat.side.opponents
        if deal.ending.is_out_of_time(objectors):
            deal.evidence.note_act(law63.by_end_of_play(deal.moment, objectors))


def return_hands(deal: Deal, _: HandsReturned) -> None:
    _after_play(deal)


def call_on_next_deal(deal: Deal, event: NextDealCalled) -> None:
    deal.ending.call_on_next_deal(event.side, deal.moment)
    _after_play(deal, event.side)


def end_round(deal: Deal, _: RoundEnded) -> None:
    deal.ending.end_round(deal.moment)
    _after_play(deal, *Side)


def _after_play(deal: Deal, *out_of_time: Side) -> None:
    """Record that the hands are back, and that these sides can no longer object to a claim."""
    deal.ending.return_hands(deal.moment)
    claim = deal.ending.claim
    if claim is None:
        _end_play(deal)
    elif law69.agreement_is_final(claim.seat, out_of_time, disputed=claim.disputed):
        agreeing = claim.seat.side.opponents
        deal.evidence.note_act(law63.by_agreeing(deal.moment, agreeing, aloud=claim.agreed))
    else:
        _assume_after_dispute(deal)
