"""Rulings, appeals and fixes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals.checking import Lines, refused
from renonce.adapters.application.repository import Request
from renonce.adapters.errors import Refused
from renonce.adapters.store.database import Database
from renonce.adapters.wording.terms import tr
from renonce.domain import rulings as r
from renonce.domain.commands import Change, Command, FixRecord
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import Decision, decide
from renonce.domain.deal.fixes import slots
from renonce.domain.deal.state import Deal
from renonce.domain.proceedings.commands import LodgeAppeal
from renonce.domain.refusal import Refusal, Why
from renonce.projections.trail import Recorded


def add(database: Database, name: str, command: Command, request: Request) -> Case:
    timed = command.details if isinstance(command, LodgeAppeal) else command
    soon = request.at + timedelta(minutes=5)
    if isinstance(timed, r.AppealDetails | r.ScoresPosted) and timed.at > soon:
        raise Refused(tr("That time has not come yet."))

    def decide_on(deal: Deal) -> Decision:
        try:
            return decide(deal, [command])
        except Refusal as refusal:
            missing = Case(assess(deal)).missing if refusal.why is Why.FACTS_ARE_MISSING else []
            raise refused(refusal, *missing) from None

    return repository.add_to_deal(database, name, decide_on, request)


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
