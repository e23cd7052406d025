"""A session's calls: joining two, saying whether one belongs, and giving a penalty."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, Request, Response

from renonce.adapters.application.case import Case
from renonce.adapters.application.incidents import JoinDeals
from renonce.adapters.application.penalties import PenalizeAtATable
from renonce.adapters.application.session_calls import AddToSession
from renonce.adapters.application.standings import SessionOverview
from renonce.adapters.errors import Invalid, NeedsConfirming
from renonce.adapters.web.actions import DECISIONS
from renonce.adapters.web.forms import Field, Submission, Submitted, line, terms
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import Director
from renonce.adapters.wording import calls as wording
from renonce.adapters.wording import decisions
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.session.score_sheet import Room
from renonce.projections.agenda import Todo

router = APIRouter()
_WHERE = {
    "board": Field("board", N_("Board"), "number", required=True),
    "table": Field("table", N_("Table")),
    "pair NS": Field("pair", N_("North-South pair"), hint=N_("If the table is not known.")),
    "room": Field("room", N_("Room"), "select", terms(Room), hint=N_("The room, in a match.")),
    "round": Field(
        "round", N_("Round"), "number", hint=N_("The round, if the board's number is used again.")
    ),
}
"""Each field is under the start of its line in a table record."""
_PENALTY = DECISIONS["penalize"]
_PENALTY_FIELDS = [*_WHERE.values(), *_PENALTY.fields]


class CallShown(NamedTuple):
    id: str
    where: str
    about: str
    at: datetime
    other: str | None = None
    """The deal that its button joins to it."""
    may_be_added: bool = False
    may_be_taken_out: bool = False

    @classmethod
    def of(cls, case: Case) -> "CallShown":
        deal = case.assessment.deal
        ruling = deal.proceedings.ruling
        about = decisions.ruled_score(ruling) if ruling else wording.told(deal)
        return cls(case.id or "", wording.where(deal), about, case.log[0].at)


class CallQuestion(NamedTuple):
    text: str
    calls: list[CallShown]
    is_a_choice: bool = False
    """Two rulings differ, so the director chooses the one to keep."""
    needs_an_answer: bool = True


def questions(overview: SessionOverview, *, pressing: bool = False) -> Iterator[CallQuestion]:
    """Yield what a session asks about its calls, or only what cannot wait for its results."""
    for first, second, *_ in overview.same_table:
        kept, other = (CallShown.of(overview.case(each)) for each in (first, second))
        are_ruled = all(
            overview.case(e).assessment.deal.proceedings.ruling for e in (first, second)
        )
        is_a_choice = are_ruled and kept.about != other.about
        calls = [other._replace(other=first if is_a_choice else None), kept._replace(other=second)]
        yield CallQuestion(tr("These two are of one table."), calls, is_a_choice)
    if overview.may_belong:
        calls = [CallShown.of(each)._replace(may_be_added=True) for each in overview.may_belong]
        yield CallQuestion(tr("Are these calls of this session?"), calls)
    if overview.session.closed or pressing:
        return
    unplaced = [overview.case(each.deal) for each in overview.unfinished if each.todo is Todo.PLACE]
    early = [each for each in overview.early_calls if each not in unplaced]
    for text, cases in (wording.UNPLACED, unplaced), (wording.EARLY, early):
        if calls := [CallShown.of(each)._replace(may_be_taken_out=True) for each in cases]:
            yield CallQuestion(tr(text), calls, needs_an_answer=cases is unplaced)


@router.post("/deals/{deal}/joins")
def join(visit: Director, deal: str, submission: Submitted) -> Response:
    """Lead to the incident, since its ruling may now have to be given again."""
    submission.given((), "other")
    told = {"deal": deal, "other": submission.values.get("other", "")}
    return see(f"/deals/{visit.execute(JoinDeals.of(**told), submission.key, told).id}")


@router.post("/sessions/{session}/calls")
def add(visit: Director, session: str, submission: Submitted) -> Response:
    submission.given((), "deal", "undo")
    values = submission.values
    told = {"session": session, "deal": values.get("deal", ""), "undo": "undo" in values}
    return see(f"/sessions/{visit.execute(AddToSession.of(**told), submission.key, told).id}")


def _penalty_form(request: Request, submission: Submission) -> Response:
    words = {"title": tr(_PENALTY.title), "about": "", "button": tr("Record")}
    return page(request, "form.html", fields=_PENALTY_FIELDS, submission=submission, **words)


@router.get("/sessions/{session}/penalty")
def penalty(request: Request, visit: Director, session: str) -> Response:
    return _penalty_form(request, Submission())


@router.post("/sessions/{session}/penalty")
def penalize(request: Request, visit: Director, session: str, submission: Submitted) -> Response:
    values = submission.given(_PENALTY_FIELDS, "confirm")

    def perform() -> Response:
        told = _PENALTY.shape(values | {"confirm": "confirm" in submission.values})
        where = [line(start, told.pop(e.name)) for start, e in _WHERE.items() if e.name in told]
        if len(where) < 2 + bool(values.get("round")):
            raise Invalid(tr("This is needed."), fields=["table"])
        try:
            command = PenalizeAtATable.of(session=session, where=where, **told)
            return see(f"/deals/{visit.execute(command, submission.key, values).id}/slip")
        except NeedsConfirming as asked:
            again = {
                "yes": tr("Record"),
                "carried": values,
                "shown_at": f"/sessions/{quote(session, safe='')}",
            }
            return page(request, "confirming.html", asked=asked, **again)

    answer = submission.attempt(perform, _PENALTY_FIELDS, _PENALTY.blame)
    return answer or _penalty_form(request, submission)
