"""The director's pages: a new call, an incident, and one question about it.

They show whatever the interview asks and post the answer back, and know nothing of any Law.
"""

import secrets
from collections.abc import Callable
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from renonce.adapters.application import calls
from renonce.adapters.application.answers import Question
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals import WriteSlip
from renonce.adapters.application.facts import KnownFacts
from renonce.adapters.application.incidents import kept_as
from renonce.adapters.application.interview import EARLIER, Interview, Step
from renonce.adapters.formats.hands import write_hands
from renonce.adapters.pages.deals import DealView
from renonce.adapters.web.actions import AT_THE_TABLE, DECISIONS, offered
from renonce.adapters.web.forms import Submission, Submitted
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import Director, EarlierVersion, Official, Reader, Visit
from renonce.adapters.wording import questions
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import PACK, Hand, in_order
from renonce.domain.clauses import RuleSet
from renonce.domain.points import UNKNOWN
from renonce.domain.seats import SEATS
from renonce.projections.incident import State

router = APIRouter()
_CONTRACT = ("level", "strain", "doubling")
_FIELDS = ("answer", "typed", "reason", "own_reason", "asked_at", *_CONTRACT, *PACK)


# A new call. Its key is in the address, so it is stored once however often its page is sent.


@router.get("/call")
def begin(
    request: Request,
    visit: Director,
    occasion: str = "",
    session: str = "",
    laws: RuleSet | None = None,
) -> Response:
    if not occasion:
        return page(request, "call.html", session=session, laws=laws)
    query = {"call": secrets.token_hex(8), "occasion": occasion, "session": session, "laws": laws}
    return see("/table?" + urlencode({name: value for name, value in query.items() if value}))


@router.get("/table")
def first_question(
    request: Request,
    visit: Director,
    call: str,
    occasion: str = questions.REVOKE,
    session: str = "",
    laws: str | None = None,
) -> Response:
    facts = KnownFacts.of(occasion=occasion, laws=laws)
    interview = visit.execute(calls.StartInterview.of(facts=facts, session=session))
    return _question_page(request, visit, interview, interview.question, Submission())


@router.post("/table")
def first_answer(
    request: Request,
    visit: Director,
    submission: Submitted,
    call: str,
    occasion: str = questions.REVOKE,
    session: str = "",
    laws: str | None = None,
) -> Response:
    facts = KnownFacts.of(occasion=occasion, laws=laws)
    new = {"facts": facts, "session": session}
    interview = visit.execute(calls.StartInterview.of(**new))
    assert interview.question is not None
    key = interview.question.key

    def store() -> Case:
        return visit.execute(calls.OpenCall.of(**new, first=(key, _reply(submission))), call, laws)

    if not (case := _attempt(submission, store)):
        return _question_page(request, visit, interview, interview.question, submission)
    if case.state is State.VOID:  # He has gone back past a call that he cancelled.
        return begin(request, visit, occasion, session, facts.laws)
    # If he has come back to this page, the call was already stored and this changes its answer.
    return answer(request, visit, case.id or "", key, submission)


# An incident


@router.get("/deals/{deal}")
def overview(request: Request, visit: Reader, deal: str, at: EarlierVersion) -> Response:
    """Show an incident without its hands, since the director may have yet to play the board."""
    case, may_rule = visit.load(deal, at), visit.may("RULE") and not at
    interview = Interview(case)
    if may_rule and interview.cancellable:  # Its session has boards and tables to offer.
        interview = visit.execute(calls.ShowInterview.of(deal=deal))
    return page(
        request,
        "deal.html",
        view=DealView(case),
        interview=interview,
        may_rule=may_rule,
        decisions=offered(visit, case, DECISIONS),
        at_the_table=offered(visit, case, AT_THE_TABLE),
    )


@router.get("/deals/{deal}/slip")
def slip(request: Request, visit: Official, deal: str, at: EarlierVersion) -> Response:
    case, rows = visit.execute(WriteSlip.of(deal=deal, at=at))
    interview = Interview(case)
    may_add = visit.may("RULE") and not case.as_of and interview.step is Step.SLIP
    return page(
        request,
        "slip.html",
        view=DealView(case),
        rows=rows,
        words=interview.words() if case.state is State.FINAL else [],
        to_add=interview.to_add_to_the_slip if may_add else [],
    )


# One question


@router.get("/deals/{deal}/answers/{name}")
def question(request: Request, visit: Director, deal: str, name: str) -> Response:
    return _asking_again(request, visit, deal, name, Submission())


@router.post("/deals/{deal}/answers/{name}")
def answer(
    request: Request, visit: Director, deal: str, name: str, submission: Submitted
) -> Response:
    def store() -> Case:
        told = {"key": name, "answer": _reply(submission), "reason": _reason(submission)}
        command = calls.GiveAnswer.of(deal=deal, asked_at=submission.version, **told)
        return visit.execute(command, submission.key, told)

    if not (case := _attempt(submission, store)):
        return _asking_again(request, visit, deal, name, submission)
    is_finished = case.state is State.FINAL and not Interview(case).next_key
    if is_finished and not _reason(submission) and name != EARLIER:
        return see(f"/deals/{case.id}/slip")
    return _onward(visit, case)


@router.post("/deals/{deal}/answers/{name}/back")
def take_back(
    request: Request, visit: Director, deal: str, name: str, submission: Submitted
) -> Response:
    """Take an answer back. A call that is cancelled leads to the first page."""

    def store() -> Case:
        told = {"key": name, "reason": _reason(submission), "version": submission.version}
        told["asked_at"] = submission.values.get("asked_at")
        return visit.execute(calls.TakeAnswerBack.of(deal=deal, **told), submission.key)

    if not (case := _attempt(submission, store)):
        return _asking_again(request, visit, deal, name, submission)
    return see("/") if case.state is State.VOID else _onward(visit, case)


def _attempt(submission: Submission, store: Callable[[], Case]) -> Case | None:
    """Store what a form says, unless it is refused or has a field that no question has."""
    submission.given((), *_FIELDS)
    return submission.attempt(store, ())


def _onward(visit: Visit, case: Case) -> Response:
    """Each question of a call has a page of its own, so that Back leads to the one before."""
    interview = Interview(case)
    if kept := kept_as(case.assessment.deal):  # He has gone back past a call that was joined.
        return see(f"/deals/{kept}")
    if interview.cancellable:  # Its table may already have an incident.
        interview = visit.execute(calls.ShowInterview.of(deal=case.id))
    if interview.cancellable and interview.next_key:
        return see(f"/deals/{case.id}/answers/{interview.next_key}")
    return see(f"/deals/{case.id}")


def _reply(submission: Submission) -> str:
    """Return the answer on a form, which was tapped, typed, or put together from its parts."""
    values = submission.values
    tapped = values.get("answer", "")
    if "level" in values and tapped not in ("", UNKNOWN):
        contract = "".join(values.get(each, "") for each in _CONTRACT)
        return f"{contract} {tapped}"
    if ticked := [card for card in PACK if card in values]:
        return write_hands({seat: Hand(x for x in ticked if values[x] == seat) for seat in SEATS})
    return tapped or values.get("typed", "").strip()


def _reason(submission: Submission) -> str | None:
    return submission.values.get("own_reason", "").strip() or submission.values.get("reason")


def _asking_again(
    request: Request, visit: Visit, deal: str, key: str, submission: Submission
) -> Response:
    interview = visit.execute(calls.ShowInterview.of(deal=deal))
    asked = interview.question if key == interview.next_key else interview.question_for(key)
    if not asked or interview.case.state is State.VOID:  # It has been taken back since.
        return see(f"/deals/{kept_as(interview.assessment.deal) or interview.case.id}")
    return _question_page(request, visit, interview, asked, submission)


def _question_page(
    request: Request,
    visit: Visit,
    interview: Interview,
    asked: Question | None,
    submission: Submission,
) -> Response:
    return page(
        request,
        "question.html",
        422 if submission.errors else 200,
        view=DealView(interview.case),
        interview=interview,
        question=asked,
        in_order=in_order,
        reasons=[tr(each) for each in questions.READY_REASONS],
        submission=submission,
    )
