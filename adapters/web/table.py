"""The first page, and the director's questions at the table."""

from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from renonce.adapters.application.asking import Version
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals.commands import KeepIncident
from renonce.adapters.application.deals.interview import Interview, resumed
from renonce.adapters.application.deals.questions import ListIncidents
from renonce.adapters.pages import rendering
from renonce.adapters.web import pocket
from renonce.adapters.web.actions import fields_for
from renonce.adapters.web.actions.fields import SCORE, score_lines
from renonce.adapters.web.forms import Filled, Submitted
from renonce.adapters.web.responses import download, page, see
from renonce.adapters.web.visitors import Director, Reader, Visit
from renonce.adapters.wording import decisions, notes
from renonce.adapters.wording.language import spoken
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet
from renonce.projections.incident import State

router = APIRouter()


@router.get("/")
def home(
    request: Request, visit: Reader, state: State | None = None, limit: Version = 50
) -> Response:
    return page(
        request,
        "home.html",
        question=Interview({}).question() if visit.may("RULE") else None,
        listed=visit.ask(ListIncidents.of(state=state, limit=limit)).rows,
        states={key: tr(name) for key, name in decisions.STATES.items()},
        state=state,
        limit=limit,
    )


def _interview(request: Request, visit: Visit, laws: RuleSet) -> tuple[Interview, Case | None]:
    """The answers are all in the address, so the browser's Back button takes one back."""
    answers = {key: value for key, value in request.query_params.items() if key[1:2] == "."}
    if deal := request.query_params.get("deal"):
        case = visit.load(deal)
        return resumed(case, answers, another="another" in request.query_params), case
    return Interview(answers, laws), None


def _page(request: Request, interview: Interview, case: Case | None, filled: Filled) -> Response:
    asked = [(key, value) for key, value in request.query_params.items() if key != "lang"]
    if question := interview.question():
        links = {
            answer: "/table?" + urlencode([*asked, (question.key, answer)])
            for answer in question.choices
        }
        return page(request, "question.html", question=question, links=links)
    return page(
        request,
        "words.html",
        422 if filled.errors else 200,
        words=interview.words(),
        keepable=interview.is_settled,
        notes=[(tr(notes.KINDS[kind]), text) for kind, text in interview.notes()],
        fields=fields_for("score", case) if case else SCORE,
        filled=filled,
        version=case.version if case else None,
        laws=None if case else interview.laws,
        other_laws="/table?" + urlencode(dict(asked) | {"laws": interview.laws.other}),
    )


@router.get("/table")
def ask(request: Request, visit: Director, laws: RuleSet = RuleSet.LAWS_2017) -> Response:
    return _page(request, *_interview(request, visit, laws), Filled())


@router.post("/table")
def keep(
    request: Request, visit: Director, filled: Submitted, laws: RuleSet = RuleSet.LAWS_2017
) -> Response:
    interview, case = _interview(request, visit, laws)
    lines = list(score_lines(filled.given(SCORE)))

    def store() -> Case:
        deal = case.id if case else None
        asked = KeepIncident.of(interview=interview, lines=lines, deal=deal, version=filled.version)
        return visit.ask(asked, filled.key, (lines, str(request.query_params)))

    if kept := filled.attempt(store, SCORE):
        return see(f"/deals/{kept.id}")
    return _page(request, interview, case, filled)


@router.get("/pocket")
def pocket_page(laws: RuleSet = RuleSet.LAWS_2017, save: bool = False) -> Response:
    """It holds nothing from the log, so it is open to all. It carries its own policy."""
    html = pocket.page(laws, spoken.get())
    if save:
        return download(html, "renonce-pocket.html", "text/html")
    policy = rendering.policy(pocket.SCRIPT) + "; frame-ancestors 'none'"
    return HTMLResponse(html, headers={"content-security-policy": policy})
