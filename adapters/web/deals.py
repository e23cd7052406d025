"""The forms on a deal, each of which comes to one command."""

from fastapi import APIRouter, HTTPException, Request, Response

from renonce.adapters.application.case import Case
from renonce.adapters.errors import NeedsConfirming
from renonce.adapters.pages.deals import DealView
from renonce.adapters.web.actions import ACTIONS, Action
from renonce.adapters.web.forms import Submission, Submitted, form_field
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
    confirming = [
        form_field(each) for n, each in action.kind.parameters().items() if n == "confirm"
    ]
    values = submission.given([*action.fields_on(before.assessment.deal), *confirming])

    def perform() -> Response:
        command = action.kind.of(deal=before.id, version=submission.version, **action.shape(values))
        try:
            visit.execute(command, submission.key, values)
        except NeedsConfirming as asked:
            yes = tr(action.yes or action.title)
            again = {"yes": yes, "carried": values, "shown_at": f"/deals/{before.id}"}
            return page(request, "confirming.html", asked=asked, **again)
        has_a_slip = name in ("decide", "amend", "penalize")
        return see(f"/deals/{before.id}{'/slip' if has_a_slip else ''}")

    if answer := submission.attempt(perform, action.fields, action.blame):
        return answer
    return _form(request, visit.load(deal), name, submission)
