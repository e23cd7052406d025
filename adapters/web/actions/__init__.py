"""The forms on a deal. Each comes to one of the application's commands."""

from collections.abc import Sequence

from renonce.adapters.application.case import Case
from renonce.adapters.web.actions.at_the_table import AT_THE_TABLE
from renonce.adapters.web.actions.decisions import DECISIONS
from renonce.adapters.web.actions.fields import Action
from renonce.adapters.web.forms import Field
from renonce.adapters.web.visitors import Visit
from renonce.adapters.wording.terms import tr

ACTIONS = AT_THE_TABLE | DECISIONS
_UNLISTED = ("fix", "score", "established")
"""The list of answers does these jobs. Their forms remain for old links."""


def offered(visit: Visit, case: Case, actions: dict[str, Action]) -> dict[str, str]:
    return {
        name: tr(each.title)
        for name, each in actions.items()
        if name not in _UNLISTED
        and not case.as_of
        and visit.may(each.kind.right)
        and each.offered(case.assessment.deal)
    }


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
