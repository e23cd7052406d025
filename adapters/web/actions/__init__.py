"""The forms on a deal. Each comes to one of the application's commands."""

from collections.abc import Sequence

from renonce.adapters.application.case import Case
from renonce.adapters.web.actions.at_the_table import AT_THE_TABLE
from renonce.adapters.web.actions.decisions import DECISIONS
from renonce.adapters.web.forms import Field

ACTIONS = AT_THE_TABLE | DECISIONS


def fields_for(name: str, case: Case) -> Sequence[Field]:
    """The score form asks only for what the deal lacks."""
    deal = case.assessment.deal
    known = {
        "board": deal.setting.board,
        "table": deal.setting.details.get("table"),
        "vulnerable": deal.setting.vulnerable,
        **dict.fromkeys(("contract", "doubled"), deal.setting.contract),
        "declarer": deal.setting.declarer,
        "tricks": case.assessment.table,
    }
    return [each for each in ACTIONS[name].fields if name != "score" or not known[each.name]]
