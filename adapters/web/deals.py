"""The forms on a deal, each of which comes to one command."""

from fastapi import APIRouter, HTTPException, Request, Response

from renonce.adapters.application.case import Case
from renonce.adapters.pages.deals import DealView
from renonce.adapters.web.actions import ACTIONS, Action
from renonce.adapters.web.forms import Submission, Submitted
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import Official, Visit
from renonce.adapters.wording.terms import tr

router = APIRouter(prefix="/deals/{deal}")


def _action(visit: Visit, name: str) -> Action:
    if name not in ACTIONS:
        raise HTTPException(404)
    visit.context.person.require(ACTIONS[name].kind.right)
    return ACTIONS[name]


def _form(request: Request, case: Case, name: str, submission: Submission) -> Response:
    action = ACTIONS[name]
    context = {"title": tr(action.title), "fields": action.fields_on(case.assessment.deal)}
    return page(request, "action.html", view=DealView(case), submission=submission, **context)


@router.get("/do/{name}")
def form(request: Request, visit: Official, deal: str, name: str) -> Response:
    _action(visit, name)
    return _form(request, visit.load(deal), name, Submission(dict(request.query_params)))


@router.post("/do/{name}")
def act(request: Request, visit: Official, deal: str, name: str, submission: Submitted) -> Response:
    action, before = _action(visit, name), visit.load(deal)
    values = submission.given(action.fields_on(before.assessment.deal))

    def perform() -> Case:
        command = action.kind.of(deal=before.id, version=submission.version, **action.shape(values))
        return visit.execute(command, submission.key, values)

    if case := submission.attempt(perform, action.fields, action.blame):
        if name in ("decide", "amend"):
            return see(f"/deals/{case.id}/slip")
        return see(f"/deals/{case.id}")
    return _form(request, visit.load(deal), name, submission)
