"""Opening a deal whose cards are to be entered."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from renonce.adapters.application.case import Case
from renonce.adapters.application.deals.commands import Record
from renonce.adapters.web.actions.fields import SCORE, score_lines
from renonce.adapters.web.forms import Field, Filled, Submitted, worded
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import Director
from renonce.adapters.wording import history, reasoning
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet

router = APIRouter()
_LAWS = Field("laws", N_("Rule set"), "radio", worded(history.RULE_SETS), default="2017")
_NEW = (*SCORE[:-1], _LAWS)


def _status(filled: Filled) -> int:
    return 422 if filled.errors else 200


def _new(request: Request, like: Case | None, filled: Filled) -> Response:
    fields = [each for each in _NEW if not like or each.name not in ("board", "vulnerable")]
    title = reasoning.title(like.assessment.deal) if like else ""
    context = {
        "title": tr("Enter the play"),
        "about": title,
        "fields": fields,
        "button": tr("Start"),
    }
    return page(request, "form.html", _status(filled), filled=filled, **context)


@router.get("/new")
def new(request: Request, visit: Director, like: str = "") -> Response:
    return _new(request, visit.load(like) if like else None, Filled())


@router.post("/new")
def open_deal(request: Request, visit: Director, filled: Submitted, like: str = "") -> Response:
    board = visit.load(like) if like else None
    values = filled.given(replace(f, required=f.name in ("contract", "declarer")) for f in _NEW)
    lines, laws = list(score_lines(values)), values.get("laws", RuleSet.LAWS_2017)
    asked = Record.of(deal="new", lines=lines, laws=laws, like=like)
    if case := filled.attempt(lambda: visit.ask(asked, filled.key, lines), _NEW):
        return see(f"/deals/{case.id}/cards")
    return _new(request, board, filled)
