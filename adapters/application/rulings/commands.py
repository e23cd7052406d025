"""The director's decisions."""

from typing import Annotated

from pydantic import ConfigDict

from renonce.adapters.application.asking import Change, OptionalReason, Reason, Remark, WhichSide
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals.deciding import refused
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.given import Help
from renonce.adapters.application.rulings.judgement import award
from renonce.adapters.errors import Invalid
from renonce.adapters.wording import decisions
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain import rulings as r
from renonce.domain.proceedings.commands import AmendRuling, GiveRuling, Judgement
from renonce.domain.refusal import Refusal, Why

_ANSWERS = {
    r.Equity.NO_DAMAGE: N_("No: the transfer stands"),
    r.Equity.ADJUSTED: N_("Yes: an adjusted score"),
    r.Equity.LATER: N_("Review it later"),
    r.Equity.NOT_PROVEN: N_("The revoke is not proven"),
}


class Judged(Change):
    """Base class for a decision on equity. A score given alone is an adjusted score."""

    model_config = ConfigDict(coerce_numbers_to_str=True)
    equity: Annotated[
        r.Equity | None,
        Help(N_("Did the revoke cost more than the transfer gives back?"), choices=_ANSWERS),
    ] = None
    ns: Annotated[
        str | None,
        Help(
            N_("Adjusted score"), N_("Declarer's tricks (11), weights (60:11 40:10) or average+.")
        ),
    ] = None
    ew: Annotated[str | None, Help(N_("East-West's score, if different"))] = None
    law: Annotated[str | None, Help(N_("Clause, if not 64C"), metavar="CLAUSE")] = None
    reason: OptionalReason = None

    def judgement(self) -> Judgement | None:
        scored = bool(self.ns or self.ew)
        reason = self.reason.strip() if self.reason else None
        if scored and self.equity not in (None, r.Equity.ADJUSTED):
            message = tr("A score goes only with “an adjusted score”.")
            raise Invalid(message, code="score-only-if-adjusted")
        if scored or self.equity is r.Equity.ADJUSTED:
            ns, ew = award(self.ns or ""), award(self.ew or self.ns or "")
            return Judgement(r.Equity.ADJUSTED, ns, ew, self.law, reason)
        return Judgement(self.equity, law=self.law, reason=reason) if self.equity else None


class Decide(Judged):
    """Give the ruling, with an answer on equity."""

    def run(self, desk: Desk) -> Case:
        return self.add(desk, GiveRuling(self.judgement()))


class Amend(Judged):
    """Give a new ruling over the last. Both are kept."""

    cause: Annotated[r.Cause, Help(N_("Cause"), choices=decisions.CAUSES)]
    reason: Reason

    def run(self, desk: Desk) -> Case:
        if not (judgement := self.judgement()):
            raise refused(Refusal(Why.EQUITY_UNANSWERED))
        return self.add(desk, AmendRuling(judgement, self.cause))


class Penalize(Change):
    """Give a side a warning, or a procedural penalty."""

    side: WhichSide
    reason: Reason
    penalty: Annotated[
        Remark, Help(N_("Penalty"), N_("Such as “10% of a top”. Without it, a warning."))
    ] = None

    def run(self, desk: Desk) -> Case:
        penalised = r.SidePenalised(side=self.side, reason=self.reason, penalty=self.penalty)
        return self.add(desk, penalised)
