"""The pages of one deal."""

from fastapi import APIRouter, HTTPException, Request, Response

from renonce.adapters.application.asking import Change
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals.interview import resumable
from renonce.adapters.application.deals.questions import WriteSlip
from renonce.adapters.pages.view import View
from renonce.adapters.web.actions import ACTIONS, fields_for
from renonce.adapters.web.actions.at_the_table import AT_THE_TABLE
from renonce.adapters.web.actions.decisions import DECISIONS
from renonce.adapters.web.actions.fields import Action
from renonce.adapters.web.forms import Filled, Submitted
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import Official, Reader, Visit
from renonce.adapters.wording.terms import tr
from renonce.projections.incident import State
from renonce.projections.next_steps import told_afterwards

router = APIRouter(prefix="/deals/{deal}")
At = int | None


def _due(case: Case, *, over: bool) -> list[str]:
    """What the incident is waiting for, the most pressing first."""
    assessment = case.assessment
    if any(each.revoke.is_open and each.revoke.lapse.notice for each in assessment.verdicts):
        return ["correct", "score"]  # A correction needs to know who declares.
    if assessment.after_transfer and case.state is State.OPEN:
        return ["decide", "amend"]
    due = ["hear"]
    if case.state in (State.STALE, State.AWAITING_EQUITY):
        due.append("amend")
    if over:
        due.append("score")
    return due


def _offered(visit: Visit, case: Case, actions: dict[str, Action]) -> dict[str, str]:
    return {
        name: tr(each.title)
        for name, each in actions.items()
        if visit.may(each.kind.right) and each.offered(case.assessment.deal) and not case.as_of
    }


@router.get("")
def overview(request: Request, visit: Reader, deal: str, at: At = None) -> Response:
    """No hand is shown here, since the director may not have played the board."""
    case = visit.load(deal, at)
    decisions = _offered(visit, case, DECISIONS)
    over = told_afterwards(case.assessment.deal) or bool(case.assessment.deal.proceedings.rulings)
    at_the_table = _offered(visit, case, AT_THE_TABLE)
    due = (name for name in _due(case, over=over) if name in decisions | at_the_table)
    return page(
        request,
        "deal.html",
        view=View(case),
        over=over,
        resumable=visit.may("RULE") and not at and resumable(case),
        due=next(due, None),
        decisions=decisions,
        at_the_table=at_the_table,
    )


@router.get("/slip")
def slip(request: Request, visit: Official, deal: str, at: At = None) -> Response:
    case, rows = visit.ask(WriteSlip.of(deal=deal, at=at))
    return page(request, "slip.html", view=View(case), rows=rows)


def _action(visit: Visit, name: str) -> Action:
    if name not in ACTIONS:
        raise HTTPException(404)
    visit.desk.person.require(ACTIONS[name].kind.right)
    return ACTIONS[name]


def _form(request: Request, case: Case, name: str, filled: Filled) -> Response:
    status = 422 if filled.errors else 200
    context = {"title": tr(ACTIONS[name].title), "fields": fields_for(name, case)}
    return page(request, "action.html", status, view=View(case), filled=filled, **context)


@router.get("/do/{name}")
def form(request: Request, visit: Official, deal: str, name: str) -> Response:
    _action(visit, name)
    return _form(request, visit.load(deal), name, Filled())


@router.post("/do/{name}")
def act(
    request: Request, visit: Official, deal: str, name: str, filled: Submitted, back: str = ""
) -> Response:
    action, before = _action(visit, name), visit.load(deal)
    values = filled.given(action.fields)

    def perform() -> Case:
        return _perform(visit, before, action.kind, action.shape(values), filled)

    if case := filled.attempt(perform, fields_for(name, before), action.blame):
        return see(f"/deals/{case.id}/play" if back == "play" else f"/deals/{case.id}")
    return _form(request, visit.load(deal), name, filled)


def _perform(
    visit: Visit, case: Case, kind: type[Change], told: dict[str, object], filled: Filled
) -> Case:
    return visit.ask(kind.of(deal=case.id, version=filled.version, **told), filled.key, told)
