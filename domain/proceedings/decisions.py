"""Rulings and appeals, in their order. Each event names the ruling or appeal that it acts on."""

from dataclasses import replace
from typing import Protocol

from renonce.domain import rulings as r
from renonce.domain.laws import law93
from renonce.domain.proceedings.commands import (
    AmendRuling,
    AskDecision,
    EndAppeal,
    GiveRuling,
    Judgement,
    LodgeAppeal,
    RestoreDeal,
)
from renonce.domain.proceedings.state import Proceedings
from renonce.domain.refusal import Refusal, Why


class RulingDrafter(Protocol):
    """A function that returns the ruling that a judgement gives on the facts of the deal."""

    def __call__(self, judgement: Judgement | None, *, committee: bool = False) -> r.Ruling: ...


def decide(
    proceedings: Proceedings, command: AskDecision, draft: RulingDrafter
) -> r.DerivedDecision:
    match command:
        case GiveRuling():
            return _give_ruling(proceedings, command, draft)
        case AmendRuling():
            return _amend_ruling(proceedings, command, draft)
        case LodgeAppeal():
            return _lodge_appeal(proceedings, command.details)
        case EndAppeal():
            return _end_appeal(proceedings, command, draft)
        case RestoreDeal():
            if proceedings.voided is None:
                raise Refusal(Why.NOT_VOID)
            return r.DealRestored(undoes=proceedings.voided, reason=command.reason)


def _give_ruling(
    proceedings: Proceedings, command: GiveRuling, draft: RulingDrafter
) -> r.RulingGiven:
    if proceedings.rulings:
        raise Refusal(Why.ALREADY_RULED)
    return r.RulingGiven(ruling=draft(command.judgement))


def _amend_ruling(
    proceedings: Proceedings, command: AmendRuling, draft: RulingDrafter
) -> r.RulingAmended:
    if proceedings.in_force is None:
        raise Refusal(Why.NO_RULING)
    if command.judgement is None:
        raise Refusal(Why.EQUITY_UNANSWERED)
    if not command.judgement.reason:
        raise Refusal(Why.REASON_NEEDED)
    ruling = draft(command.judgement)
    return r.RulingAmended(ruling=ruling, cause=command.cause, amends=proceedings.in_force)


def _lodge_appeal(proceedings: Proceedings, details: r.AppealDetails) -> r.AppealLodged:
    if proceedings.in_force is None:
        raise Refusal(Why.NO_RULING)
    if any(each.lodged.side is details.side for each in proceedings.pending_appeals):
        raise Refusal(Why.APPEAL_PENDING)
    level = proceedings.next_level
    if proceedings.is_late(details, level) and not details.why_late:
        why = Why.FURTHER_APPEAL_IS_LATE if proceedings.last_heard else Why.APPEAL_IS_LATE
        raise Refusal(why, deadline=proceedings.appeal_deadline)
    return r.AppealLodged(**dict(details), against=proceedings.in_force, level=level)


def _end_appeal(
    proceedings: Proceedings, command: EndAppeal, draft: RulingDrafter
) -> r.AppealEnded:
    hearing, judgement = command.hearing, command.judgement
    ending = [
        e.version for e in proceedings.pending_appeals if command.side in (None, e.lodged.side)
    ]
    if not ending:
        raise Refusal(Why.NO_APPEAL)
    if len(ending) > 1 and hearing.outcome is r.Outcome.WITHDRAWN:
        raise Refusal(Why.WHICH_APPEAL)
    body = proceedings.body_of(hearing)
    if law93.overrules_on_law(hearing, body):
        raise Refusal(Why.COMMITTEE_ON_LAW)
    if (hearing.outcome is r.Outcome.VARIED) != (judgement is not None):
        raise Refusal(Why.SCORE_ONLY_IF_VARIED)
    if not hearing.reason and hearing.outcome is not r.Outcome.WITHDRAWN:
        raise Refusal(Why.REASON_NEEDED)
    ruling = None
    if judgement:
        bound = law93.is_bound_on_law(body)
        ruling = draft(replace(judgement, reason=hearing.reason), committee=bound)
    # The body is stored where it is not a committee, so that the history says who decided.
    heard_by = None if body is r.Body.COMMITTEE else body
    if hearing.outcome is not r.Outcome.WITHDRAWN:
        hearing = hearing.model_copy(update={"heard_by": hearing.heard_by or heard_by})
    cross_appeal = ending[1] if len(ending) > 1 else None
    return r.AppealEnded(
        **dict(hearing), ruling=ruling, appeal=ending[0], cross_appeal=cross_appeal
    )
