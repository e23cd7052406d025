"""The director's decisions: a ruling and its amendment."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import ConfigDict, Field

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import (
    DealChange,
    Notation,
    OptionalReason,
    Reason,
)
from renonce.adapters.application.context import Context
from renonce.adapters.application.equity import other_tables
from renonce.adapters.application.inputs import Help
from renonce.adapters.errors import Invalid
from renonce.adapters.formats import scores
from renonce.adapters.wording import decisions
from renonce.adapters.wording.language import N_, speaking, spoken, typed
from renonce.adapters.wording.terms import tr
from renonce.domain import rulings as r
from renonce.domain.commands import AmendRuling, Award, GiveRuling, Judgement

_ANSWERS = {
    r.Equity.NO_DAMAGE: N_("No: the score stands"),
    r.Equity.ADJUSTED: N_("Yes: an adjusted score"),
    r.Equity.LATER: N_("Review it later"),
    r.Equity.NOT_PROVEN: N_("It is not proven"),
}


class Judged(DealChange):
    """Base class for a decision on equity. A score given alone is an adjusted score."""

    model_config = ConfigDict(coerce_numbers_to_str=True)
    equity: Annotated[
        r.Equity | None,
        Help(N_("Is there damage to repair?"), choices=_ANSWERS),
    ] = None
    ns: Annotated[
        str | None,
        Help(
            N_("Adjusted score"),
            N_(
                "Declarer's tricks (11), another contract (3NTS+1), pass, weights (60:11 40:10), "
                "average+, a percentage (65%) or IMPs (+4imps)."
            ),
        ),
    ] = None
    ew: Annotated[
        str | None,
        Help(
            N_("East-West's score, if different"),
            N_(
                "Without it they get the same result or average, even average+, "
                "or the rest of a percentage or IMPs."
            ),
        ),
    ] = None
    law: Annotated[str | None, Help(N_("Clause, if it is another"), metavar="CLAUSE")] = None
    reason: OptionalReason = None
    notation: Notation = Field(default_factory=lambda: typed.get())

    def judgement(self, context: Context) -> Judgement | None:
        scored = bool(self.ns or self.ew)
        reason = self.reason.strip() if self.reason else None
        if scored and self.equity not in (None, r.Equity.ADJUSTED):
            message = tr("A score goes only with “an adjusted score”.")
            raise Invalid(message, code="score-only-if-adjusted")
        if scored or self.equity is r.Equity.ADJUSTED:
            if not self.ns:
                raise Invalid(tr("An adjusted score is needed."), code="not-a-score", fields=["ns"])
            ns = self._award("ns", self.ns)
            rest = ns.for_the_opponents if isinstance(ns, r.Figure) else ns
            ew = self._award("ew", self.ew) if self.ew else rest
            others = other_tables(context.database, repository.load(context.database, self.deal))
            return Judgement(r.Equity.ADJUSTED, ns, ew, self.law, reason, others)
        return Judgement(self.equity, law=self.law, reason=reason) if self.equity else None

    def _award(self, field: str, written: str) -> Award:
        try:
            with speaking(spoken.get(), self.notation):
                return scores.read(written)
        except Invalid as error:
            error.fields = (field,)
            raise


class Decide(Judged):
    """Give the ruling, with an answer on equity."""

    def run(self, context: Context) -> Case:
        return self.add(context, GiveRuling(self.judgement(context), datetime.now(UTC)))


class Amend(Judged):
    """Give a new ruling over the last. Both are kept."""

    cause: Annotated[r.Cause, Help(N_("Cause"), choices=decisions.CAUSES)]
    reason: Reason

    def run(self, context: Context) -> Case:
        amendment = AmendRuling(self.judgement(context), self.cause, datetime.now(UTC))
        return self.add(context, amendment)
