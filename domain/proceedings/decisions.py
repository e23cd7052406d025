"""Rulings and appeals, in their order. Each event names the ruling or appeal that it acts on."""

from dataclasses import replace
from typing import Protocol

from renonce.domain import rulings as r
from renonce.domain.laws import law92, law93
from renonce.domain.proceedings.commands import (
    AmendRuling,
    AskDecision,
    EndAppeal,
    GiveRuling,
    Judgement,
    LodgeAppeal,
)
from renonce.domain.proceedings.state import Proceedings
from renonce.domain.refusal import Refusal, Why


class Draft(Protocol):
    """The ruling that a judgement comes to on the facts of the deal."""

    def __call__(self, judgement: Judgement | None, *, committee: bool = False) -> r.Ruling: ...


def decide(proceedings: Proceedings, command: AskDecision, draft: Draft) -> r.Decided:
    match command:
        case GiveRuling():
            return _give_ruling(proceedings, command, draft)
        case AmendRuling():
            return _amend_ruling(proceedings, command, draft)
        case LodgeAppeal():
            return _lodge_appeal(proceedings, command.details)
        case EndAppeal():
            return _end_appeal(proceedings, command, draft)


def _give_ruling(proceedings: Proceedings, command: GiveRuling, draft: Draft) -> r.RulingGiven:
    if proceedings.rulings:
        raise Refusal(Why.ALREADY_RULED)
    return r.RulingGiven(ruling=draft(command.judgement))


def _amend_ruling(proceedings: Proceedings, command: AmendRuling, draft: Draft) -> r.RulingAmended:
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
    if proceedings.pending_appeal:
        raise Refusal(Why.APPEAL_PENDING)
    if proceedings.is_late(details) and not details.why_late:
        raise Refusal(Why.APPEAL_IS_LATE, deadline=law92.deadline(proceedings.posted))
    return r.AppealLodged(**dict(details), against=proceedings.in_force)


def _end_appeal(proceedings: Proceedings, command: EndAppeal, draft: Draft) -> r.AppealEnded:
    hearing, judgement = command.hearing, command.judgement
    if not (appeal := proceedings.pending_appeal):
        raise Refusal(Why.NO_APPEAL)
    if law93.overrules_on_law(hearing):
        raise Refusal(Why.COMMITTEE_ON_LAW)
    if (hearing.outcome is r.Outcome.VARIED) != (judgement is not None):
        raise Refusal(Why.SCORE_ONLY_IF_VARIED)
    if not hearing.reason and hearing.outcome is not r.Outcome.WITHDRAWN:
        raise Refusal(Why.REASON_NEEDED)
    ruling = draft(replace(judgement, reason=hearing.reason), committee=True) if judgement else None
    return r.AppealEnded(**dict(hearing), ruling=ruling, appeal=appeal.version)
