"""The state of an incident, from open to final."""

from datetime import datetime
from enum import StrEnum

from renonce.domain.deal import adjudications, rectifying
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.judgements import awaits_a_fact, is_stale
from renonce.domain.rulings import AppealOutcome, Equity
from renonce.projections.next_steps import has_claim_to_decide


class State(StrEnum):
    OPEN = "open"
    AWAITING_EQUITY = "awaiting-equity"
    RULED = "ruled"
    STALE = "stale"
    UNDER_APPEAL = "under-appeal"
    FINAL = "final"
    VOID = "void"
    DIVERGED = "diverged"


def state(assessment: Assessment, now: datetime | None = None) -> State | None:
    """Return the state, or None if there is no incident. Without `now`, no deadline has passed."""
    deal = assessment.deal
    if deal.proceedings.diverged:
        return State.DIVERGED
    if deal.proceedings.voided:
        return State.VOID
    if not (ruling := deal.proceedings.ruling):
        disputed = deal.proceedings.accounts and not deal.proceedings.adopted
        alleged = deal.attention.allegations or assessment.awaits_report or deal.evidence.is_denied
        if disputed or alleged or any(_needs_a_ruling(assessment)):
            return State.OPEN
        if rectifying.pending(deal) or adjudications.undecided(deal):
            return State.OPEN
        if assessment.verdicts and has_claim_to_decide(assessment):
            return State.OPEN
        is_penalised = any(each.amount for each in deal.proceedings.sanctions)
        ruled_on = (each for each in deal.irregularities.each if not each.is_only_noted)
        has_happened = assessment.verdicts or any(ruled_on)
        if not deal.proceedings.appeals and (has_happened or not is_penalised):
            return State.FINAL if has_happened else None
    if deal.proceedings.pending_appeal:
        return State.UNDER_APPEAL
    if is_stale(assessment):
        return State.STALE
    if deal.proceedings.last_outcome is AppealOutcome.REFERRED_BACK or awaits_a_fact(deal):
        return State.OPEN
    if ruling and ruling.equity is Equity.LATER:
        return State.AWAITING_EQUITY
    deadline = deal.proceedings.appeal_deadline
    if deal.proceedings.last_outcome and not deadline:
        return State.FINAL
    return State.FINAL if now and deadline and deadline < now else State.RULED


def is_final_by_itself(assessment: Assessment) -> bool:
    """Return whether the Laws left nothing to judge, so that no ruling is on record."""
    return not assessment.deal.proceedings.rulings and state(assessment) is State.FINAL


def _needs_a_ruling(assessment: Assessment) -> list[bool]:
    """Return whether each revoke needs a ruling. One that was corrected in time does not."""
    revokes = (each.revoke for each in assessment.verdicts)
    return [each.may_have_done_damage or not each.suspect.correction for each in revokes]
