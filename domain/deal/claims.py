"""How play ends: claims, the result, and the clocks that run afterwards."""

from dataclasses import replace

from renonce.domain.clauses import Clause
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
from renonce.domain.laws.law63 import Act
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Role, Side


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
    deal.ending.claim = Claim(event.seat, event.tricks, deal.moment)
    deal.evidence.acts.append(Act(Clause.CLAIMED, deal.moment, event.seat.side, event.seat))
    deal.corrections.reopenings = ()


def _claim(deal: Deal) -> Claim:
    if deal.ending.claim is None:
        raise Refusal(Why.NO_CLAIM)
    return deal.ending.claim


def check_agreement(deal: Deal, _: ClaimAgreed) -> None:
    if deal.ending.result not in (None, _claim(deal).tricks):
        raise Refusal(Why.RESULT_ALREADY_GIVEN, tricks=deal.ending.result)


def agree_claim(deal: Deal, _: ClaimAgreed) -> None:
    deal.ending.claim = replace(_claim(deal), agreed=True, disputed=False)


def check_dispute(deal: Deal, event: ClaimDisputed) -> None:
    if event.by is _claim(deal).seat:
        raise Refusal(Why.OWN_CLAIM, seat=event.by)


def dispute_claim(deal: Deal, event: ClaimDisputed) -> None:
    claim = _claim(deal)
    concedes = claim.tricks > possible_results(deal)[0]
    by_partner = event.by is claim.seat.partner and deal.role(claim.seat) is Role.DEFENDER
    at_once = not deal.ending.ended and deal.ending.hands_returned_at is None
    if concedes and by_partner and at_once:
        # 68B2: there has been no concession, so it established nothing.
        deal.ending.claim = None
        deal.evidence.acts = [act for act in deal.evidence.acts if act.moment != claim.moment]
    else:
        deal.ending.claim = replace(claim, agreed=False, disputed=True)


def check_result(deal: Deal, event: ResultAgreed) -> None:
    if deal.setting.passed_out:
        raise Refusal(Why.CONTRACT_NEEDED)
    if deal.ending.result not in (None, event.tricks):
        raise Refusal(Why.RESULT_ALREADY_GIVEN, tricks=deal.ending.result)
    require_possible(deal, event.tricks)


def agree_result(deal: Deal, event: ResultAgreed) -> None:
    deal.ending.result = event.tricks
    _end_play(deal)


def file_result(deal: Deal, event: ResultFiled) -> None:
    """A file's figure is the table result only where the cards allow it."""
    deal.ending.filed_result = event
    if not event.adjusted and event.tricks in possible_results(deal):
        deal.ending.result = event.tricks
    _end_play(deal)


def _end_play(deal: Deal) -> None:
    deal.ending.ended, deal.corrections.reopenings = True, ()
    deal.evidence.acts.append(Act(Clause.ESTABLISHED, deal.moment, assumed=True))


def return_hands(deal: Deal, _: HandsReturned) -> None:
    _clock(deal)


def call_on_next_deal(deal: Deal, event: NextDealCalled) -> None:
    deal.ending.called_at.setdefault(event.side, deal.moment)
    _clock(deal, event.side)


def end_round(deal: Deal, _: RoundEnded) -> None:
    if deal.ending.round_ended_at is None:
        deal.ending.round_ended_at = deal.moment
    _clock(deal, *Side)


def _clock(deal: Deal, *out_of_time: Side) -> None:
    """63A4, 69A: agreement to a claim becomes final when that side's time to object runs out."""
    if deal.ending.hands_returned_at is None:
        deal.ending.hands_returned_at = deal.moment
    if deal.ending.claim is None:
        _end_play(deal)
    elif (
        agreeing := deal.ending.claim.seat.side.opponents
    ) in out_of_time and not deal.ending.claim.disputed:
        assumed = not deal.ending.claim.agreed
        deal.evidence.acts.append(
            Act(Clause.AGREED_TO_CLAIM, deal.moment, agreeing, assumed=assumed)
        )
