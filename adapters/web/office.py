"""Opening a deal whose cards are to be entered."""

from collections.abc import Iterator
from dataclasses import replace

from fastapi import APIRouter, Request, Response

from renonce.adapters.application.case import Case
from renonce.adapters.application.recording import Record
from renonce.adapters.web.forms import Field, Submission, Submitted, form_field, line, terms
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import Director
from renonce.adapters.wording import reasoning
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet
from renonce.domain.contract import BIDS, Contract, Vulnerability
from renonce.domain.seats import Seat

router = APIRouter()
_CONTRACTS = [Contract(level=level, strain=strain) for level, strain in BIDS.values()]
_NEW = (
    Field("board", N_("Board"), "number"),
    Field("table", N_("Table")),
    Field("contract", N_("Contract"), "select", terms(_CONTRACTS), required=True),
    Field("doubled", N_("Doubled"), "select", lambda: {"X": "X", "XX": "XX"}),
    Field("declarer", N_("Declarer"), "radio", terms(Seat), required=True),
    Field("vulnerable", N_("Vulnerability, if not the board's"), "select", terms(Vulnerability)),
    replace(form_field(Record.parameters()["laws"]), kind="radio", default=RuleSet.LAWS_2017),
)


def _lines(values: dict[str, str]) -> Iterator[str]:
    for keyword in ("board", "table", "vulnerable"):
        if keyword in values:
            yield line(keyword, values[keyword])
    yield f"contract {values['contract']}{values.get('doubled', '')} {values['declarer']}"


def _new(request: Request, like: Case | None, submission: Submission) -> Response:
    fields = [each for each in _NEW if not like or each.name not in ("board", "vulnerable")]
    title = reasoning.title(like.assessment.deal) if like else ""
    context = {
        "title": tr("Enter the play"),
        "about": title,
        "fields": fields,
        "button": tr("Start"),
    }
    return page(request, "form.html", submission=submission, **context)


@router.get("/new")
def new(request: Request, visit: Director, like: str = "") -> Response:
    return _new(request, visit.load(like) if like else None, Submission())


@router.post("/new")
def open_deal(request: Request, visit: Director, submission: Submitted, like: str = "") -> Response:
    board = visit.load(like) if like else None
    values = submission.given(_NEW)

    def perform() -> Case:
        lines, laws = list(_lines(values)), values.get("laws", RuleSet.LAWS_2017)
        command = Record.of(deal="new", lines=lines, laws=laws, like=like)
        return visit.execute(command, submission.key, (values, like))

    if case := submission.attempt(perform, _NEW):
        return see(f"/deals/{case.id}/cards")
    return _new(request, board, submission)
