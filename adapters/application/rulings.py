"""The director's decisions: a ruling, its amendment, and a procedural penalty."""

import re
from typing import Annotated

from pydantic import ConfigDict

from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import (
    DealChange,
    OptionalReason,
    Reason,
    Remark,
    WhichSide,
)
from renonce.adapters.application.context import Context
from renonce.adapters.application.inputs import Help
from renonce.adapters.errors import Invalid
from renonce.adapters.wording import decisions
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain import rulings as r
from renonce.domain.commands import AmendRuling, Award, GiveRuling, Judgement
from renonce.domain.laws.law12 import Average
from renonce.domain.rulings import WHOLE

_AVERAGES = {str(each): each for each in Average}
_AVERAGES |= {name.replace("average", "moyenne"): each for name, each in _AVERAGES.items()}


def award(written: str) -> Award:
    """Read a score such as `10`, `60:10 40:9` or `average+`."""
    words = written.lower().replace(",", " ").split()
    if len(words) == 1 and words[0] in _AVERAGES:
        return _AVERAGES[words[0]]
    shares = [re.fullmatch(r"(?:([0-9]{1,3})%?:)?([0-9]{1,2})", word) for word in words]
    if not shares or None in shares:
        message = tr(
            "“{word}” is not a score. Write declarer's tricks, weights such as 60:10 40:9, "
            "or average, average+ or average-.",
            word=written[:40],
        )
        raise Invalid(message, code="not-a-score")
    return [(int(each[1] or WHOLE), int(each[2])) for each in shares if each]


_ANSWERS = {
    r.Equity.NO_DAMAGE: N_("No: the score stands"),
    r.Equity.ADJUSTED: N_("Yes: an adjusted score"),
    r.Equity.LATER: N_("Review it later"),
    r.Equity.NOT_PROVEN: N_("The revoke is not proven"),
}


class Judged(DealChange):
    """Base class for a decision on equity. A score given alone is an adjusted score."""

    model_config = ConfigDict(coerce_numbers_to_str=True)
    equity: Annotated[
        r.Equity | None,
        Help(N_("Is there damage to repair (Law 64C)?"), choices=_ANSWERS),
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
            if not self.ns:
                raise Invalid(tr("An adjusted score is needed."), code="not-a-score", fields=["ns"])
            ns, ew = award(self.ns), award(self.ew or self.ns)
            return Judgement(r.Equity.ADJUSTED, ns, ew, self.law, reason)
        return Judgement(self.equity, law=self.law, reason=reason) if self.equity else None


class Decide(Judged):
    """Give the ruling, with an answer on equity."""

    def run(self, context: Context) -> Case:
        return self.add(context, GiveRuling(self.judgement()))


class Amend(Judged):
    """Give a new ruling over the last. Both are kept."""

    cause: Annotated[r.Cause, Help(N_("Cause"), choices=decisions.CAUSES)]
    reason: Reason

    def run(self, context: Context) -> Case:
        return self.add(context, AmendRuling(self.judgement(), self.cause))


class Penalize(DealChange):
    """Give a side a warning, or a procedural penalty."""

    side: WhichSide
    reason: Reason
    penalty: Annotated[
        Remark, Help(N_("Penalty"), N_("Such as “10% of a top”. Without it, a warning."))
    ] = None

    def run(self, context: Context) -> Case:
        penalised = r.SidePenalised(side=self.side, reason=self.reason, penalty=self.penalty)
        return self.add(context, penalised)
