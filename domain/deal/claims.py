"""How play ends: claims, the result, and the clocks that run afterwards."""

from renonce.domain.deal.state import Claim, Deal
from renonce.domain.deal.tricks import possible_results
from renonce.domain.events import (
    ClaimAgreed,
    ClaimDisputed,
    ClaimMade,
    HandsReturned,
    NextDealCalled,
    ResultAgreed,
    ResultFiled,
    RoundEnded,
)
from renonce.domain.laws import law63, law68, law69
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Side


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
    if deal.ending.result not in (None, deal.ending.require_claim().tricks):
        raise Refusal(Why.RESULT_ALREADY_GIVEN, tricks=deal.ending.result)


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
        deal.ending.cancel_claim()
        deal.evidence.annul_act(claim.moment)
    else:
        deal.ending.dispute_claim()


def check_result(deal: Deal, event: ResultAgreed) -> None:
    if deal.setting.passed_out:
        raise Refusal(Why.CONTRACT_NEEDED)
    if deal.ending.result not in (None, event.tricks):
        raise Refusal(Why.RESULT_ALREADY_GIVEN, tricks=deal.ending.result)
    require_possible(deal, event.tricks)


def agree_result(deal: Deal, event: ResultAgreed) -> None:
    deal.ending.agree_result(event.tricks)
    _end_play(deal)


def file_result(deal: Deal, event: ResultFiled) -> None:
    """A file's figure is the table result only where the cards allow it."""
    deal.ending.file_result(event)
    if not event.adjusted and event.tricks in possible_results(deal):
        deal.ending.agree_result(event.tricks)
    _end_play(deal)


def _end_play(deal: Deal) -> None:
    deal.ending.end_play()
    deal.corrections.close()
    deal.evidence.note_act(law63.by_end_of_play(deal.moment))


def return_hands(deal: Deal, _: HandsReturned) -> None:
    _clock(deal)


def call_on_next_deal(deal: Deal, event: NextDealCalled) -> None:
    deal.ending.call_on_next_deal(event.side, deal.moment)
    _clock(deal, event.side)


def end_round(deal: Deal, _: RoundEnded) -> None:
    deal.ending.end_round(deal.moment)
    _clock(deal, *Side)


def _clock(deal: Deal, *out_of_time: Side) -> None:
    """The hands are back, and these sides can no longer object to a claim."""
    deal.ending.return_hands(deal.moment)
    claim = deal.ending.claim
    if claim is None:
        _end_play(deal)
    elif law69.agreement_is_final(claim.seat, out_of_time, disputed=claim.disputed):
        agreeing = claim.seat.side.opponents
        deal.evidence.note_act(law63.by_agreeing(deal.moment, agreeing, aloud=claim.agreed))
