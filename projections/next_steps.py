"""What happens next at the table."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from renonce.domain.cards import TRICKS
from renonce.domain.deal import missing_cards
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.penalty_cards import leader_under_option
from renonce.domain.deal.revokes import (
    Revoke,
    Status,
    both_must_correct,
    is_correctable,
    may_still_supply,
    to_be_replaced,
)
from renonce.domain.deal.state import Deal
from renonce.domain.events import PLAY_IS_OVER
from renonce.domain.laws import law45, law50, law62
from renonce.domain.laws.law61 import Fault
from renonce.domain.seats import SEATS, Role


class StepKind(Enum):
    GIVE_CONTRACT = auto()
    NOBODY_HAS_SPOKEN = auto()
    CORRECT = auto()
    CORRECT_WITH_PENALTY = auto()
    CORRECT_AND_PAY = auto()
    CORRECT_UNRECTIFIED = auto()
    BOTH_CORRECT = auto()
    REPLACE_MISPLACED = auto()
    MISPLACED_UNNOTICED = auto()
    CORRECT_TRICK_TWELVE = auto()
    ACCEPT_OR_REFUSE = auto()
    PLAY_ON_UNRECTIFIED = auto()
    PLAY_ON_ESTABLISHED = auto()
    CALL_ME_BACK = auto()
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
class NextStep:
    next: StepKind
    facts: dict[str, object] = field(default_factory=dict)
    about: Revoke | None = None


def next_steps(assessment: Assessment) -> list[NextStep]:
    deal = assessment.deal
    if deal.inconsistency or deal.setting.passed_out or assessment.awaits_report:
        return []
    if deal.setting.declarer is None and not assessment.verdicts:
        return [NextStep(StepKind.GIVE_CONTRACT)]
    revokes = [each.revoke for each in assessment.verdicts if each.revoke.is_proven]
    to_correct = [each for each in revokes if is_correctable(deal, each)]
    steps = []
    for revoke in revokes:
        if next_ := _for_revoke(deal, revoke):
            steps.append(NextStep(next_, about=revoke))
    if told_afterwards(deal):
        return steps
    if any(each.suspect.notice and both_must_correct(deal, each) for each in to_correct):
        steps.append(NextStep(StepKind.BOTH_CORRECT))
    if (misplaced := to_be_replaced(deal)) and misplaced.noticed_at:
        return [*steps, NextStep(StepKind.REPLACE_MISPLACED)]
    if misplaced:
        steps.append(NextStep(StepKind.MISPLACED_UNNOTICED))
    owing = [each for each in missing_cards.owed(deal) if may_still_supply(deal, each)]
    steps += [NextStep(StepKind.SUPPLY_IN_TIME, {"seat": e.seat, "trick": e.trick}) for e in owing]
    steps += [*_changes(deal), *_penalty_cards(deal)]
    waiting = any(each.suspect.notice for each in to_correct)
    waiting |= any(each.raised_in_time for each in owing)
    return steps if waiting else [*steps, *_play(deal)]


def told_afterwards(deal: Deal) -> bool:
    """Return whether play is over, by the cards, the director's word or what a report tells."""
    if PLAY_IS_OVER in deal.proceedings.answers.values():
        return True
    reports = [
        suspect.report
        for suspect in deal.evidence.suspects
        if suspect.report and not suspect.report.open
    ]
    return deal.play_is_over or any(each.later is not None or each.noticed for each in reports)


def _for_revoke(deal: Deal, revoke: Revoke) -> StepKind | None:
    if not is_correctable(deal, revoke):
        if told_afterwards(deal):
            return None
        if revoke.status is Status.CORRECTED:
            if revoke.is_corrected_freely:
                return StepKind.CALL_ME_BACK if revoke.goes_unrectified else None
            # With no seat to lay it in front of, the penalty card is not among those on the table.
            unplaced = revoke.seat is None and revoke.role is Role.DEFENDER
            return StepKind.UNNAMED_PENALTY_CARD if unplaced else None
        if revoke.goes_unrectified or revoke.status is Status.OPEN:
            return StepKind.PLAY_ON_UNRECTIFIED
        owes_a_card = revoke.suspect.no_card and not revoke.suspect.supplied
        return StepKind.SUPPLY_A_CARD if owes_a_card else StepKind.PLAY_ON_ESTABLISHED
    suspect = revoke.suspect
    if law45.is_undone(revoke.misplacement):
        return StepKind.REPLACE_MISPLACED
    if revoke.pays_though_corrected:
        return StepKind.CORRECT_AND_PAY
    if suspect.notice is None and not suspect.both_must_correct:
        return StepKind.NOBODY_HAS_SPOKEN
    if revoke.trick == law62.TWELFTH and revoke.status is Status.ESTABLISHED:
        return StepKind.CORRECT_TRICK_TWELVE
    if revoke.goes_unrectified:
        return StepKind.CORRECT_UNRECTIFIED
    if revoke.breach.fault is Fault.PENALTY_CARD:
        return StepKind.ACCEPT_OR_REFUSE
    if law62.leaves_penalty_card(revoke.role or Role.DEFENDER, was_faced=revoke.was_faced):
        return StepKind.CORRECT_WITH_PENALTY
    return StepKind.CORRECT


def _changes(deal: Deal) -> Iterator[NextStep]:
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
                next_ = StepKind.MAY_CHANGE_AT_A_COST if costs else StepKind.MAY_CHANGE
                yield NextStep(next_, {"seat": seat, "clause": clause})
            following = deal.play_of(seat, reopening.trick and reopening.trick + 1)
            if following and (clause := law62.right_to_change(seat, following.moment, reopening)):
                yield NextStep(StepKind.MAY_WITHDRAW, {"seat": seat, "clause": clause})


def _penalty_cards(deal: Deal) -> Iterator[NextStep]:
    for penalty in deal.penalties.cards:
        major = penalty in law50.majors(deal.penalties.cards, penalty.seat)
        next_ = StepKind.MAJOR_PENALTY_CARD if major else StepKind.MINOR_PENALTY_CARD
        facts: dict[str, object] = {"seat": penalty.seat, "card": penalty.card}
        yield NextStep(next_ if penalty.card else StepKind.UNNAMED_PENALTY_CARD, facts)
    option = deal.penalties.lead_option
    chosen = deal.penalties.is_chosen_for(deal.next_trick)
    on_lead = None if deal.cards_are_behind else leader_under_option(deal)
    for seat in SEATS:
        if len(majors := law50.majors(deal.penalties.cards, seat)) > 1:
            yield NextStep(StepKind.DECLARER_PICKS, {"seat": seat})
        if majors and seat.partner is on_lead and not chosen:
            suits = list(dict.fromkeys(each.card.suit for each in majors if each.card))
            yield NextStep(StepKind.LEAD_OPTIONS, {"seat": on_lead, "suits": suits})
        elif majors and seat.partner is not on_lead:
            yield NextStep(StepKind.LEAD_OPTIONS_LATER, {"seat": seat.partner})
    if option and not deal.cards.current and deal.turn is option.leader:
        if option.demanded and chosen:
            yield NextStep(StepKind.MUST_LEAD, {"seat": option.leader, "suit": option.demanded})
        for suit in sorted(option.forbidden):
            yield NextStep(StepKind.MUST_NOT_LEAD, {"seat": option.leader, "suit": suit})


def _play(deal: Deal) -> Iterator[NextStep]:
    if claim := deal.ending.claim:
        yield NextStep(
            StepKind.CLAIM_DISPUTED if claim.disputed else StepKind.CLAIM_PENDING,
            {"seat": claim.seat},
        )
    elif deal.turn and all(
        (each.trick or TRICKS) <= deal.next_trick for each in deal.evidence.suspects
    ):
        next_ = StepKind.TO_PLAY if deal.cards.current else StepKind.TO_LEAD
        yield NextStep(next_, {"seat": deal.turn, "trick": deal.next_trick})
