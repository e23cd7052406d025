"""What happens next at the table."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from renonce.domain.cards import TRICKS
from renonce.domain.deal import missing_cards
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.penalty_cards import leader_under_option
from renonce.domain.deal.revokes import Revoke, Status, is_correctable, may_still_supply
from renonce.domain.deal.state import Deal
from renonce.domain.events import PLAY_IS_OVER
from renonce.domain.laws import law50, law62
from renonce.domain.laws.law61 import Fault
from renonce.domain.seats import SEATS, Role


class Next(Enum):
    GIVE_CONTRACT = auto()
    NOBODY_HAS_SPOKEN = auto()
    CORRECT = auto()
    CORRECT_WITH_PENALTY = auto()
    CORRECT_AND_PAY = auto()
    CORRECT_TRICK_TWELVE = auto()
    ACCEPT_OR_REFUSE = auto()
    PLAY_ON_UNRECTIFIED = auto()
    PLAY_ON_ESTABLISHED = auto()
    SUPPLY_A_CARD = auto()
    SUPPLY_IN_TIME = auto()
    MAY_CHANGE = auto()
    MAY_CHANGE_AT_A_COST = auto()
    MAY_WITHDRAW = auto()
    MAJOR_PENALTY_CARD = auto()
    UNNAMED_PENALTY_CARD = auto()
    MINOR_PENALTY_CARD = auto()
    DECLARER_PICKS = auto()
    LEAD_OPTIONS = auto()
    LEAD_OPTIONS_LATER = auto()
    MUST_LEAD = auto()
    MUST_NOT_LEAD = auto()
    CLAIM_PENDING = auto()
    CLAIM_DISPUTED = auto()
    TO_LEAD = auto()
    TO_PLAY = auto()


@dataclass(frozen=True, slots=True)
class Step:
    next: Next
    facts: dict[str, object] = field(default_factory=dict)
    about: Revoke | None = None


def next_steps(assessment: Assessment) -> list[Step]:
    deal = assessment.deal
    if deal.inconsistency or deal.setting.passed_out or assessment.awaits_report:
        return []
    if deal.setting.declarer is None and not assessment.verdicts:
        return [Step(Next.GIVE_CONTRACT)]
    revokes = [each.revoke for each in assessment.verdicts if each.revoke.is_proven]
    steps = []
    for revoke in revokes:
        if next_ := _for_revoke(deal, revoke):
            steps.append(Step(next_, about=revoke))
    if told_afterwards(deal):
        return steps
    owing = [each for each in missing_cards.owed(deal) if may_still_supply(deal, each)]
    steps += [Step(Next.SUPPLY_IN_TIME, {"seat": e.seat, "trick": e.trick}) for e in owing]
    steps += [*_changes(deal), *_penalty_cards(deal)]
    waiting = any(is_correctable(deal, each) and each.lapse.notice for each in revokes)
    waiting |= any(each.raised_in_time for each in owing)
    return steps if waiting else [*steps, *_play(deal)]


def told_afterwards(deal: Deal) -> bool:
    """Return whether play is over, by the cards, the director's word or what a report tells."""
    if PLAY_IS_OVER in deal.proceedings.answers.values():
        return True
    reports = [
        lapse.report for lapse in deal.evidence.lapses if lapse.report and not lapse.report.open
    ]
    return deal.play_is_over or any(each.later is not None or each.noticed for each in reports)


def _for_revoke(deal: Deal, revoke: Revoke) -> Next | None:
    if not is_correctable(deal, revoke):
        if told_afterwards(deal):
            return None
        if revoke.status is Status.CORRECTED:
            # With no seat to lay it in front of, the penalty card is not among those on the table.
            unplaced = revoke.seat is None and revoke.role is Role.DEFENDER
            return Next.UNNAMED_PENALTY_CARD if unplaced else None
        if revoke.goes_unrectified or revoke.status is Status.OPEN:
            return Next.PLAY_ON_UNRECTIFIED
        owes_a_card = revoke.lapse.no_card and not revoke.lapse.supplied
        return Next.SUPPLY_A_CARD if owes_a_card else Next.PLAY_ON_ESTABLISHED
    lapse = revoke.lapse
    if revoke.pays_though_corrected:
        return Next.CORRECT_AND_PAY
    if lapse.notice is None and not lapse.both_must_correct:
        return Next.NOBODY_HAS_SPOKEN
    if revoke.trick == law62.TWELFTH and revoke.status is Status.ESTABLISHED:
        return Next.CORRECT_TRICK_TWELVE
    if revoke.breach.fault is Fault.PENALTY_CARD:
        return Next.ACCEPT_OR_REFUSE
    if law62.leaves_penalty_card(revoke.role or Role.DEFENDER, was_faced=revoke.was_faced):
        return Next.CORRECT_WITH_PENALTY
    return Next.CORRECT


def _changes(deal: Deal) -> Iterator[Step]:
    if deal.setting.declarer is None:
        return
    for seat in SEATS:
        for reopening in deal.corrections.reopenings[-1:]:
            recorded = deal.play_of(reopening.offender, reopening.trick)
            play = deal.play_of(seat, reopening.trick)
            moment = play.moment if play else None
            clause = law62.right_to_change(seat, moment, reopening)
            if clause and (play or not (recorded or seat in reopening.changed)):
                costs = law62.change_is_penalised(seat, deal.role(seat), reopening)
                next_ = Next.MAY_CHANGE_AT_A_COST if costs else Next.MAY_CHANGE
                yield Step(next_, {"seat": seat, "clause": clause})
            following = deal.play_of(seat, reopening.trick and reopening.trick + 1)
            if following and (clause := law62.right_to_change(seat, following.moment, reopening)):
                yield Step(Next.MAY_WITHDRAW, {"seat": seat, "clause": clause})


def _penalty_cards(deal: Deal) -> Iterator[Step]:
    for penalty in deal.penalties.cards:
        major = penalty in law50.majors(deal.penalties.cards, penalty.seat)
        next_ = Next.MAJOR_PENALTY_CARD if major else Next.MINOR_PENALTY_CARD
        facts: dict[str, object] = {"seat": penalty.seat, "card": penalty.card}
        yield Step(next_ if penalty.card else Next.UNNAMED_PENALTY_CARD, facts)
    option = deal.penalties.lead_option
    chosen = deal.penalties.is_chosen_for(deal.next_trick)
    on_lead = None if deal.cards_are_behind else leader_under_option(deal)
    for seat in SEATS:
        if len(majors := law50.majors(deal.penalties.cards, seat)) > 1:
            yield Step(Next.DECLARER_PICKS, {"seat": seat})
        if majors and seat.partner is on_lead and not chosen:
            suits = list(dict.fromkeys(each.card.suit for each in majors if each.card))
            yield Step(Next.LEAD_OPTIONS, {"seat": on_lead, "suits": suits})
        elif majors and seat.partner is not on_lead:
            yield Step(Next.LEAD_OPTIONS_LATER, {"seat": seat.partner})
    if option and not deal.cards.current and deal.turn is option.leader:
        if option.demanded and chosen:
            yield Step(Next.MUST_LEAD, {"seat": option.leader, "suit": option.demanded})
        for suit in sorted(option.forbidden):
            yield Step(Next.MUST_NOT_LEAD, {"seat": option.leader, "suit": suit})


def _play(deal: Deal) -> Iterator[Step]:
    if claim := deal.ending.claim:
        yield Step(
            Next.CLAIM_DISPUTED if claim.disputed else Next.CLAIM_PENDING, {"seat": claim.seat}
        )
    elif deal.turn and all(
        (each.trick or TRICKS) <= deal.next_trick for each in deal.evidence.lapses
    ):
        next_ = Next.TO_PLAY if deal.cards.current else Next.TO_LEAD
        yield Step(next_, {"seat": deal.turn, "trick": deal.next_trick})
