"""Looking after the log: its seals, the keys that it knows, and erasing a name."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, File, Request, Response, UploadFile

from renonce.adapters.application.erasure import Erasure, Forget
from renonce.adapters.application.parcels import ListKeys, NameKey
from renonce.adapters.application.receiving import KeySummary
from renonce.adapters.application.verification import Verify
from renonce.adapters.dossier import document
from renonce.adapters.errors import CannotOpen, NotVerified
from renonce.adapters.web.forms import Field, Submission, Submitted, fields_of
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import Director, Official, Visit
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr

router = APIRouter(prefix="/log")
_VERIFY = (
    Field("file", N_("A checkpoint or a dossier, if you have one"), "file"),
    Field("expected", N_("The fingerprint that you expect, if any")),
)
# Every form has a hidden `key` already, so here the command's own goes by another name.
_NAME_KEY = fields_of(NameKey, Field("fingerprint", N_("Fingerprint"), required=True), omit=["key"])
_FORGET = fields_of(Forget, omit=["dry_run"])
_FORMS = {"verify": _VERIFY, "name_key": _NAME_KEY, "forget": _FORGET}


def _log(
    request: Request, visit: Visit, told: list[str] | None = None, **sent: Submission
) -> Response:
    forms = {name: (fields, sent.get(name, Submission())) for name, fields in _FORMS.items()}
    status = 422 if any(each.errors for each in sent.values()) else 200
    return page(request, "log.html", status, shown_at="/log", told=told, keys=_keys(visit), **forms)


def _keys(visit: Visit) -> list[KeySummary]:
    """Checking and erasing need no key, so they go on where ours cannot be read."""
    try:
        return visit.execute(ListKeys())
    except CannotOpen:
        return []


@router.get("")
def log(request: Request, visit: Official) -> Response:
    return _log(request, visit)


@router.post("/verify")
def verify(
    request: Request,
    visit: Official,
    submission: Submitted,
    file: Annotated[UploadFile | None, File()] = None,
) -> Response:
    # With no file chosen, a browser sends an empty one that has no name.
    content = file.file.read() if file and file.filename else None
    expected = submission.given(_VERIFY).get("expected")
    if expected and content is None:
        submission.errors["file"] = tr("Choose the file that this key should have signed.")
    told = submission.attempt(lambda: _verified(visit, content, expected), _VERIFY, "file")
    return _log(request, visit, told, verify=submission)


def _verified(visit: Visit, content: bytes | None, expected: str | None) -> list[str]:
    if content and content.lstrip().startswith(b"<"):
        dossier = document.verify(content, expected)
        told, key, signer = dossier.told(), dossier.summary()["key"], dossier.signer
    else:
        found = visit.execute(Verify.of(checkpoint=content, key=expected))
        if found.faults:
            raise NotVerified(" ".join(found.faults[:20]))
        told, key, signer = found.told(), found.key or "", found.signer or ""
    if expected or not key:
        return told
    return [line.replace(signer, _whose(key, _keys(visit))) for line in told]


def _whose(key: str, known: list[KeySummary]) -> str:
    for each in known:
        if each["key"] == key and each["own"]:
            return tr("Signed by this computer's key, {key}.", key=key)
        if each["key"] == key and each["name"]:
            return tr("Signed by key {key}, known here as “{name}”.", key=key, name=each["name"])
    return tr(
        "Signed by key {key}, which has no name here. "
        "Anyone can sign: ask the sender for the fingerprint, and compare.",
        key=key,
    )


@router.post("/keys")
def name_key(request: Request, visit: Official, submission: Submitted) -> Response:
    values = submission.given(_NAME_KEY)

    def named() -> str:
        return visit.execute(NameKey.of(key=values.pop("fingerprint"), **values))

    if submission.attempt(named, _NAME_KEY, "fingerprint"):
        return see("/log#keys")
    return _log(request, visit, name_key=submission)


@router.post("/forget")
def forget(request: Request, visit: Director, submission: Submitted) -> Response:
    """Only the button under the list of what will go sets `sure`."""
    values, sure = submission.given(_FORGET, "sure"), bool(submission.values.get("sure"))

    def erased() -> Erasure:
        return visit.execute(Forget.of(dry_run=not sure, **values))

    if not (erasure := submission.attempt(erased, _FORGET, "name")):
        return _log(request, visit, forget=submission)
    # The page shows what remains apart, beside the button that tries again.
    traces = replace(erasure.traces, remains=())
    account = replace(erasure, partial=0, traces=traces).told(dry_run=not sure)
    forms = {each: (fields, Submission()) for each, fields in _FORMS.items()}
    outcome = {"name": values["name"], "erasure": erasure, "account": account, "done": sure}
    log = {"shown_at": "/log", "told": None, "keys": _keys(visit), **forms}
    return page(request, "erasure.html", 200, **log, **outcome)
