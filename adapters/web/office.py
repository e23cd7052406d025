"""Opening deals, bringing in files, and looking after the log."""

import re
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, File, Request, Response, UploadFile

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals import listing
from renonce.adapters.application.evidence import erasing, verifying
from renonce.adapters.dossier import document
from renonce.adapters.errors import NotVerified, Refused
from renonce.adapters.store import signing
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
_FORGET = (
    Field("name", N_("Name"), required=True),
    Field("sure", N_("Erase it for good. Without this, the texts are only counted."), "checkbox"),
)


def _status(filled: Filled) -> int:
    return 422 if filled.errors else 200


@router.get("/deals")
def deals(request: Request, visit: Reader, board: str = "", event: str = "") -> Response:
    number = int(board) if re.fullmatch("[0-9]{1,9}", board) else None
    listed = listing.deals(visit.database, board=number, event=event or None, limit=100)
    fields = Field("board", N_("Board"), "number"), Field("event", N_("Event"))
    return page(
        request,
        "deals.html",
        listed=listed,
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
    lines = [*(repository.board_lines(board) if board else ()), *score_lines(values)]
    sent, laws = visit.request(filled.values.get("key"), lines), RuleSet(values.get("laws", "2017"))
    if case := filled.attempt(
        lambda: repository.record(visit.database, "new", lines, sent, laws), _NEW
    ):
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


def _log(request: Request, verify: Filled, forget: Filled, told: list[str]) -> Response:
    forms = {"verify": (_VERIFY, verify), "forget": (_FORGET, forget)}
    return page(request, "log.html", max(_status(verify), _status(forget)), told=told, **forms)


@router.get("/log")
def log(request: Request, visit: Official) -> Response:
    return _log(request, Filled(), Filled(), [])


@router.post("/log/verify")
def verify(request: Request, visit: Official, filled: Submitted, file: Upload = None) -> Response:
    content, expected = file.file.read() if file else b"", filled.given(_VERIFY).get("expected")
    told = filled.attempt(lambda: _verified(visit, content, expected), _VERIFY, "file")
    return _log(request, filled, Filled(), told or [])


def _verified(visit: Visit, content: bytes, expected: str | None) -> list[str]:
    try:
        if content.lstrip().startswith(b"<"):
            return document.verify(content).told(expected)
        signed = signing.read_checkpoint(content) if content else None
        signer = [verifying.signer(signed.key, expected)] if signed else []
    except NotVerified as error:
        raise Refused(str(error)) from None
    found = verifying.verify(visit.database, signed)
    if found.faults:
        raise Refused(" ".join(found.faults[:20]))
    return [*found.told(), *signer]


@router.post("/log/forget")
def forget(request: Request, visit: Director, filled: Submitted) -> Response:
    values = filled.given(_FORGET)
    dry_run = "sure" not in values
    erased = filled.attempt(
        lambda: erasing.forget(visit.database, values["name"], visit.request(), dry_run=dry_run),
        _FORGET,
        "name",
    )
    return _log(request, Filled(), filled, erased.told(dry_run=dry_run) if erased else [])
