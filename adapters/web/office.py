"""Opening deals, bringing in files, and looking after the log."""

import re
from dataclasses import replace
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, File, Request, Response, UploadFile

from renonce.adapters.application.case import Case
from renonce.adapters.application.deals.commands import Record
from renonce.adapters.application.deals.questions import ListDeals
from renonce.adapters.application.evidence.commands import Forget, Verify
from renonce.adapters.dossier import document
from renonce.adapters.errors import NotVerified
from renonce.adapters.web import api
from renonce.adapters.web.actions.fields import SCORE, score_lines
from renonce.adapters.web.forms import Field, Filled, Submitted, worded
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import Director, Official, Reader, Visit
from renonce.adapters.wording import history, reasoning
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet

router = APIRouter()
Upload = Annotated[UploadFile | None, File()]
_LAWS = Field("laws", N_("Rule set"), "radio", worded(history.RULE_SETS), default="2017")
_IMPORT = (
    Field("file", N_("A PBN, LIN, table record or zip file"), "file"),
    Field("text", N_("Or paste one, or a handviewer address"), "area"),
    _LAWS,
)
_NEW = (*SCORE[:-1], _LAWS)
_VERIFY = (
    Field("file", N_("A checkpoint or a dossier, if you have one"), "file"),
    Field("expected", N_("The signing key to expect.")),
)
_FORGET = (Field("name", N_("Name"), required=True), Field("sure", "", "hidden"))
"""Only the button under the list of what will go sets `sure`."""


def _status(filled: Filled) -> int:
    return 422 if filled.errors else 200


@router.get("/deals")
def deals(
    request: Request, visit: Reader, board: str = "", event: str = "", after: str | None = None
) -> Response:
    number = int(board) if re.fullmatch("0*[1-9][0-9]{0,8}", board[:20]) else None
    found = visit.ask(ListDeals.of(board=number, event=event, limit=100, after=after))
    fields = Field("board", N_("Board"), "number"), Field("event", N_("Event"))
    return page(
        request,
        "deals.html",
        listed=found.rows,
        more=found.next and urlencode({"board": board, "event": event, "after": found.next}),
        fields=fields,
        filled=Filled({"board": board, "event": event}),
    )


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
        return see(f"/deals/{case.id}/play")
    return _new(request, board, filled)


def _import(request: Request, filled: Filled, cases: list[Case]) -> Response:
    notable = [each for each in cases if each.error or each.assessment.verdicts or len(cases) == 1]
    rows = [(each, reasoning.title(each.assessment.deal)) for each in notable[:200]]
    return page(
        request,
        "import.html",
        _status(filled),
        fields=_IMPORT,
        filled=filled,
        cases=cases,
        rows=rows,
    )


@router.get("/import")
def import_form(request: Request, visit: Director) -> Response:
    return _import(request, Filled(), [])


@router.post("/import")
def import_file(
    request: Request, visit: Director, filled: Submitted, file: Upload = None
) -> Response:
    values = filled.given(_IMPORT)
    name, content = tr("the pasted text"), values.get("text", "").encode()
    if file and file.filename:
        name, content = file.filename, file.file.read()
    laws, blame = RuleSet(values.get("laws", "2017")), "file" if file and file.filename else "text"
    cases = filled.attempt(lambda: api.imported(visit, name, content, laws), _IMPORT, blame)
    return _import(
        request, Filled() if cases and not any(c.error for c in cases) else filled, cases or []
    )


def _log(
    request: Request, verify: Filled, forget: Filled, told: list[str], to_erase: str = ""
) -> Response:
    forms = {"verify": (_VERIFY, verify), "forget": (_FORGET, forget)}
    status = max(_status(verify), _status(forget))
    return page(request, "log.html", status, told=told, to_erase=to_erase, **forms)


@router.get("/log")
def log(request: Request, visit: Official) -> Response:
    return _log(request, Filled(), Filled(), [])


@router.post("/log/verify")
def verify(request: Request, visit: Official, filled: Submitted, file: Upload = None) -> Response:
    # With no file chosen, a browser sends an empty one that has no name.
    content = file.file.read() if file and file.filename else None
    expected = filled.given(_VERIFY).get("expected")
    told = filled.attempt(lambda: _verified(visit, content, expected), _VERIFY, "file")
    return _log(request, filled, Filled(), told or [])


def _verified(visit: Visit, content: bytes | None, expected: str | None) -> list[str]:
    if content and content.lstrip().startswith(b"<"):
        return document.verify(content, expected).told()
    found = visit.ask(Verify.of(checkpoint=content, key=expected if content else None))
    if found.faults:
        raise NotVerified(" ".join(found.faults[:20]))
    return found.told()


@router.post("/log/forget")
def forget(request: Request, visit: Director, filled: Submitted) -> Response:
    values = filled.given(_FORGET)
    dry_run = "sure" not in values
    erased = filled.attempt(
        lambda: visit.ask(Forget.of(name=values["name"], dry_run=dry_run)),
        _FORGET,
        "name",
    )
    if not erased:
        return _log(request, Filled(), filled, [])
    told = erased.told(dry_run=dry_run)
    if dry_run and (erased.texts or erased.officials):
        return _log(request, Filled(), filled, told, to_erase=values["name"])
    return _log(request, Filled(), Filled(), told)
