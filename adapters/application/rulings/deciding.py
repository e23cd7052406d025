"""Rulings, appeals and fixes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals.checking import Lines, decided, refused
from renonce.adapters.application.repository import Request
from renonce.adapters.errors import Refused
from renonce.adapters.store.database import Database
from renonce.adapters.wording.terms import tr
from renonce.domain import rulings as r
from renonce.domain.commands import Change, Command, FixRecord
from renonce.domain.deal.decider import Decision
from renonce.domain.deal.fixes import slots
from renonce.domain.deal.state import Deal
from renonce.domain.refusal import Refusal, Why
from renonce.projections.ruling import Judgement, draft
from renonce.projections.trail import Recorded
from renonce.projections.transfer import assess


def add(database: Database, deal: str, command: Command, request: Request) -> Case:
    soon = request.at + timedelta(minutes=5)
    if isinstance(command, r.AppealLodged | r.ScoresPosted) and command.at > soon:
        raise Refused(tr("That time has not come yet."))
    return _add(database, deal, lambda _: command, request)


def _add(database: Database, name: str, make: Callable[[Deal], Command], request: Request) -> Case:
    def decide(deal: Deal) -> Decision:
        try:
            return decided(deal, [make(deal)])
        except Refusal as refusal:
            missing = Case(assess(deal)).missing if refusal.why is Why.FACTS_ARE_MISSING else []
            raise refused(refusal, *missing) from None

    return repository.add_to_deal(database, name, decide, request)


def decide(database: Database, name: str, judgement: Judgement | None, request: Request) -> Case:
    """The judgement may be left out only where no revoke raises the question of equity."""

    def make(deal: Deal) -> Command:
        assessment = assess(deal)
        if not judgement and any(each.revoke.falls_under_law_64 for each in assessment.verdicts):
            raise Refusal(Why.EQUITY_UNANSWERED)
        return r.RulingGiven(ruling=draft(assessment, judgement or Judgement(r.Equity.NO_DAMAGE)))

    return _add(database, name, make, request)


def amend(
    database: Database, name: str, judgement: Judgement, cause: r.Cause, request: Request
) -> Case:
    def make(deal: Deal) -> Command:
        if not deal.rulings:
            raise Refusal(Why.NO_RULING)
        return r.RulingAmended(ruling=draft(assess(deal), judgement), cause=cause)

    return _add(database, name, make, request)


def end_appeal(
    database: Database,
    name: str,
    ended: r.AppealEnded,
    judgement: Judgement | None,
    request: Request,
) -> Case:
    def make(deal: Deal) -> Command:
        if not deal.pending_appeal:
            raise Refusal(Why.NO_APPEAL)
        if judgement is None:
            return ended
        ruling = draft(assess(deal), replace(judgement, reason=ended.reason), committee=True)
        return ended.model_copy(update={"ruling": ruling})

    return _add(database, name, make, request)


@dataclass(frozen=True)
class Fix:
    action: r.Action
    version: int
    line: str = ""


def fix(database: Database, name: str, fixes: Sequence[Fix], reason: str, request: Request) -> Case:
    if not reason.strip():
        raise Refused(tr("A reason is needed."))
    changes = [
        Change(each.action, each.version, () if strikes else Lines([each.line]).record.commands)
        for each in fixes
        for strikes in [each.action is r.Action.STRIKE]
    ]
    return add(database, name, FixRecord(changes, reason), request)


def last_standing(log: Sequence[Recorded]) -> int:
    """The version that "undo" strikes out."""
    standing = slots([each.event for each in log])
    return max((each.version for each in standing if each.items and not each.inserted), default=1)
