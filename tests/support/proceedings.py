"""Builds rulings and appeals for the tests of the domain."""

from datetime import UTC, datetime

from renonce.domain import rulings as r
from renonce.domain.commands import EndAppeal, GiveRuling, Judgement, LodgeAppeal, Outcome
from renonce.domain.deal.decider import decide
from renonce.domain.seats import Side

from support import EAST_RUFFS, case_of

TEN_PM = datetime(2026, 3, 14, 22, tzinfo=UTC)
RULE = GiveRuling(Judgement(r.Equity.NO_DAMAGE))
POST = r.ScoresPosted(at=TEN_PM, minutes=30)


def adjusted(tricks, **details):
    award = [Outcome(100, tricks)]
    return Judgement(r.Equity.ADJUSTED, award, award, reason="The probable result.", **details)


def appeal(at=TEN_PM, **details):
    return LodgeAppeal(r.AppealParticulars(side=Side.EW, grounds="Too harsh.", at=at, **details))


def heard(outcome, judgement=None, **details):
    return EndAppeal(r.AppealHearing(outcome=outcome, reason="So we find.", **details), judgement)


def after(*commands):
    """Return the deal after these commands. East has revoked, and nine tricks become eleven."""
    return decide(case_of(*EAST_RUFFS, "result 9").assessment.deal, commands).deal
