"""An incident's own page, and the answers given on it."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Query, Request, Response

from renonce.adapters.application.case import Case
from renonce.adapters.application.deals import answers
from renonce.adapters.application.deals.interview import UNKNOWN, Question
from renonce.adapters.application.deals.questions import WriteSlip
from renonce.adapters.application.sessions.questions import ShowSession
from renonce.adapters.errors import Refused, UnknownSession
from renonce.adapters.pages.view import View
from renonce.adapters.web import prompts, steps
from renonce.adapters.web.actions import offered
from renonce.adapters.web.actions.at_the_table import AT_THE_TABLE
from renonce.adapters.web.actions.decisions import DECISIONS
from renonce.adapters.web.forms import Filled, Submitted
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import Director, Official, Reader, Visit
from renonce.adapters.wording import questions
from renonce.adapters.wording.terms import tr
from renonce.domain.session.state import Session
from renonce.projections.incident import State

router = APIRouter(prefix="/deals/{deal}")
Asked = Annotated[list[str], Query(default_factory=list, max_length=100)]


def address(case: Case, asked: list[str], below: str = "") -> str:
    query = urlencode({"asked": list(dict.fromkeys(asked))}, doseq=True)
    return f"/deals/{case.id}{below}?{query}".removesuffix("?")


@router.get("")
def overview(
    request: Request,
    visit: Reader,
    deal: str,
    asked: Asked,
    at: int | None = None,
    again: bool = False,
) -> Response:
    """No hand is shown here, since the director may not have played the board."""
    case = visit.load(deal, at)
    step, over = steps.due(case, asked), steps.is_over(case, asked)
    may_rule = visit.may("RULE") and not at
    return page(
        request,
        "deal.html",
        view=View(case),
        step=step.name,
        question=prompts.first_time(case.assessment, step.key) if step.key else None,
        words=steps.words(case, step, over=over),
        answers=prompts.rows(case.assessment, over=over),
        asked=asked,
        over=over,
        again=again,
        may_rule=may_rule,
        decisions=offered(visit, case, DECISIONS),
        at_the_table=offered(visit, case, AT_THE_TABLE),
    )


@router.get("/slip")
def slip(request: Request, visit: Official, deal: str, at: int | None = None) -> Response:
    case, rows = visit.ask(WriteSlip.of(deal=deal, at=at))
    over = steps.is_over(case)
    words = steps.words(case, steps.Step("slip"), over=over) if case.state is State.FINAL else []
    return page(request, "slip.html", view=View(case), rows=rows, words=words)


def _session(visit: Visit, case: Case) -> Session | None:
    try:
        return visit.ask(ShowSession.of(session=case.session)).session if case.session else None
    except UnknownSession:  # The case came to this log without it.
        return None


def _question(visit: Visit, case: Case, key: str) -> Question:
    number, _, topic = key.rpartition(".")
    if key == "board":
        return prompts.board(_session(visit, case))
    if key == "table":
        return prompts.table(_session(visit, case), case.assessment.deal.setting.board)
    is_of_a_revoke = number in map(str, answers.numbered(case.assessment))
    if key in questions.OF_THE_DEAL or (is_of_a_revoke and topic in questions.OF_A_REVOKE):
        return prompts.question(case.assessment, key)
    raise HTTPException(404)


def _changing(
    request: Request, visit: Visit, case: Case, key: str, asked: list[str], filled: Filled
) -> Response:
    return page(
        request,
        "answer.html",
        422 if filled.errors else 200,
        view=View(case),
        question=_question(visit, case, key),
        current=answers.given(case.assessment).get(key),
        reasons=[tr(each) for each in questions.READY_REASONS],
        asked=asked,
        filled=filled,
    )


@router.get("/answers/{name}")
def change(request: Request, visit: Director, deal: str, name: str, asked: Asked) -> Response:
    return _changing(request, visit, visit.load(deal), name, asked, Filled())


@router.post("/answers/{name}")
def answer(
    request: Request, visit: Director, deal: str, name: str, asked: Asked, filled: Submitted
) -> Response:
    case, given = visit.load(deal), filled.answer(name)
    _question(visit, case, name)
    if given == "another":
        return see(f"/call?deal={case.id}&another=1")
    if name.endswith(".other") or (given == UNKNOWN and name not in answers.given(case.assessment)):
        return see(address(case, [*asked, name]))
    reason = filled.values.get("own_reason", "").strip() or filled.values.get("reason")

    def record() -> Case:
        if not given:
            raise Refused(tr("This is needed."))
        command = answers.Answer.of(deal=deal, key=name, answer=given, reason=reason)
        return visit.ask(command, filled.key, (given, reason))

    if not (after := filled.attempt(record, ())):
        return _changing(request, visit, visit.load(deal), name, asked, filled)
    if given == "corrected" and after.state is State.FINAL:
        return see(f"/deals/{after.id}/slip")
    if steps.is_over(case):
        asked = [*asked, steps.OVER]
    return see(address(after, [*asked, name] if given == UNKNOWN else asked))
