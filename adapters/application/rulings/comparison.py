"""The table result, the transfer and each ruling, side by side."""

from collections.abc import Sequence
from typing import NamedTuple

from renonce.adapters.application.case import Case
from renonce.adapters.application.deals.listing import other_tables, sure
from renonce.adapters.errors import Refused
from renonce.adapters.store.database import Database
from renonce.adapters.wording import decisions
from renonce.adapters.wording.terms import tr
from renonce.domain.laws.law78 import Weighted
from renonce.domain.rulings import Share
from renonce.domain.seats import Side
from renonce.projections import effect
from renonce.projections.effect import Worth


class Stage(NamedTuple):
    key: str
    label: str
    ns: Sequence[Share]
    ew: Sequence[Share]

    def worth(self, others: Sequence[Weighted]) -> dict[Side, Worth | None]:
        shares = {Side.NS: self.ns, Side.EW: self.ew}
        return {side: effect.worth(side, shares[side], others) for side in Side}


def stages(case: Case) -> list[Stage]:
    assessment, found = case.assessment, []
    if table := assessment.table:
        found.append(Stage("table", tr("At the table"), sure(table), sure(table)))
    if (after := assessment.after_transfer) and assessment.verdicts:
        found.append(Stage("transfer", tr("After transfer"), sure(after), sure(after)))
    for event, ruling in assessment.deal.proceedings.rulings_given:
        found.append(Stage("ruling", decisions.kind(event), ruling.ns, ruling.ew))
    return found


def field(database: Database, case: Case, typed: Sequence[int]) -> list[Weighted]:
    if not (others := other_tables(database, case, typed)):
        raise Refused(tr("No other table's result is known. Give them with --others=420,450,-50."))
    return others


def effect_summary(case: Case, others: Sequence[Weighted]) -> list[dict[str, object]]:
    def figures(worth: Worth | None) -> dict[str, float] | None:
        return (
            {"matchpoints": float(worth.matchpoints), "imps": float(worth.imps)} if worth else None
        )

    return [
        {
            "stage": stage.key,
            "top": effect.top(others),
            **{str(side): figures(worth) for side, worth in stage.worth(others).items()},
            "other_tables_ns": list(map(float, effect.at_other_tables(stage.ns, others) or ())),
        }
        for stage in stages(case)
    ]
