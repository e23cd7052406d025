"""Choosing between what two logs did apart."""

from fastapi import APIRouter, Request, Response

from renonce.adapters.application.case import Case
from renonce.adapters.application.parcels import Settle
from renonce.adapters.pages.deals import DealView
from renonce.adapters.web.committee.history import HistoryLine
from renonce.adapters.web.committee.play import Finder
from renonce.adapters.web.forms import Field, Submission, Submitted, fields_of
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import Reader
from renonce.adapters.wording import history
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr

router = APIRouter(prefix="/deals/{deal}")


def _headings(case: Case) -> list[str]:
    headings = []
    for number, version in enumerate(case.versions, 1):
        authors = list(dict.fromkeys(each.envelope.by for each in version))
        headings.append(tr("Version {n}, by {names}", n=number, names=authors))
    return headings


def _page(request: Request, case: Case, submission: Submission) -> Response:
    headings = _headings(case)
    stories = [
        [HistoryLine(each, history.event(each.event)) for each in told] for told in case.versions
    ]
    choices = {str(number): heading for number, heading in enumerate(headings, 1)}
    choices["both"] = tr("Keep them all, if they can all be true")
    keep = Field("keep", N_("Which stands?"), "radio", lambda: choices, required=True)
    return page(
        request,
        "settle.html",
        view=DealView(case),
        versions=list(zip(headings, stories, strict=True)),
        fields=fields_of(Settle, keep),
        submission=submission,
    )


@router.get("/settle")
def versions(request: Request, visit: Reader, deal: str) -> Response:
    return _page(request, visit.load(deal), Submission())


@router.post("/settle")
def settle(request: Request, visit: Finder, deal: str, submission: Submitted) -> Response:
    """The command checks the choice, since a form sent twice finds no versions left to offer."""
    fields = fields_of(Settle)
    told = submission.given(fields)

    def perform() -> Case:
        return visit.execute(
            Settle.of(deal=deal, version=submission.version, **told), submission.key, told
        )

    if case := submission.attempt(perform, fields):
        return see(f"/deals/{case.id}/history")
    return _page(request, visit.load(deal), submission)
