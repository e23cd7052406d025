"""Cases in and out: sending a parcel, taking one in, and the duplicates that it may bring."""

import binascii
from base64 import b64decode, b64encode
from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, File, Request, Response, UploadFile

from renonce.adapters.application.case import Case
from renonce.adapters.application.deals import ListIncidents
from renonce.adapters.application.incidents import JoinDeals
from renonce.adapters.application.parcels import Duplicates, NameKey, Pack, Receive
from renonce.adapters.application.receiving import Receipt, Reception
from renonce.adapters.application.rights import Right
from renonce.adapters.application.standings import ListSessions
from renonce.adapters.errors import Damaged, Refused
from renonce.adapters.formats.files import memory_file
from renonce.adapters.pages.deals import DealView
from renonce.adapters.web.forms import Field, Submission, Submitted
from renonce.adapters.web.responses import download, page, see
from renonce.adapters.web.visitors import Director, Official, Visit, who_may
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import sentence, term, tr
from renonce.domain.values import ABSENT
from renonce.projections.incident import State

router = APIRouter(prefix="/parcels")
Receiver = Annotated[Visit, who_may(Right.TESTIFY)]
LARGEST = 14_000_000
"""The page of the dry run carries the file back, a third larger, within the limit of an upload."""
_MOST_SHOWN = 50
_FILE = Field("file", N_("A parcel or a dossier"), "file", required=True)
_FATES = {
    Reception.STORED: N_("New"),
    Reception.ADDED_TO: N_("Added to"),
    Reception.KNOWN: N_("Already here"),
}


def _label(case: Case) -> str:
    details = case.assessment.deal.setting.details
    table = details.get("table") and tr("table {number}", number=details["table"])
    parts = DealView(case).title, table, details.get("event"), details.get("date")
    return " · ".join(term(each) for each in parts if each and each not in ABSENT)


def _sending(visit: Visit, chosen: str) -> tuple[Field, ...]:
    choices = {"all": tr("Everything")}
    kind, _, id = chosen.partition(":")
    if kind == "deal":
        choices[chosen] = _label(visit.load(id))
    for overview in visit.execute(ListSessions.of()).rows:
        name = tr("{label}: {value}", label=tr("Session"), value=overview.session.name)
        choices[f"session:{overview.id}"] = name
    for each in visit.execute(ListIncidents()).rows:
        board = each.board and sentence(tr("board {number}", number=each.board))
        label = " · ".join(map(str, filter(None, (board, each.declared, each.occasion))))
        choices.setdefault(f"deal:{each.id}", label or tr("Deal"))
    return (
        Field("what", N_("What to send"), "select", lambda: choices, True, default="all"),
        Field("since", N_("Only what has changed since"), "datetime-local"),
        Field("anonymous", N_("With no name or free text."), "checkbox"),
    )


def _page(request: Request, visit: Visit, **forms: Submission) -> Response:
    submission = {name: forms.get(name, Submission()) for name in ("send", "take")}
    twins = [
        (visit.load(each["deal"]), visit.load(each["duplicate_of"]))
        for each in visit.execute(Duplicates())[:_MOST_SHOWN]
    ]
    return page(
        request,
        "parcels.html",
        422 if any(each.errors for each in submission.values()) else 200,
        submission=submission,
        sending=_sending(visit, submission["send"].values.get("what", "")),
        taking=(_FILE,),
        twins=[(DealView(one), DealView(other)) for one, other in twins],
        label=_label,
    )


@router.get("")
def parcels(request: Request, visit: Official, deal: str = "", session: str = "") -> Response:
    what = f"deal:{visit.load(deal).id}" if deal else f"session:{session}" if session else "all"
    return _page(request, visit, send=Submission({"what": what}))


@router.get("/download")
def send(request: Request, visit: Official, what: str = "all", anonymous: bool = False) -> Response:
    submission = Submission({"what": what, **request.query_params})
    fields = _sending(visit, what)
    # The form lists only the latest sessions, but any may be sent.
    since = submission.given([replace(each, choices=dict) for each in fields]).get("since")
    kind, _, id = what.partition(":")

    def pack() -> bytes:
        chosen = {"all": {}, "deal": {"deals": [id]}}.get(kind, {"session": id or what})
        parcel = visit.execute(Pack.of(**chosen, since=since, anonymous=anonymous))
        content = b"".join(parcel.content)
        if not parcel.deals and not parcel.sessions:
            raise Refused(tr("There is nothing to send."), code="nothing-to-send")
        return content

    if not (content := submission.attempt(pack, fields)):
        return _page(request, visit, send=submission)
    name = f"renonce-{datetime.now(UTC):%Y-%m-%d-%H%M%S}{'-anonymous' if anonymous else ''}"
    return download(content, f"{name}.renonce", "application/octet-stream")


def _carried(submission: Submission) -> bytes:
    try:
        return b64decode(submission.values.get("content", ""), validate=True)
    except (binascii.Error, ValueError):
        return b""


def _received(
    visit: Visit, name: str, content: bytes, submission: Submission, *, dry_run: bool
) -> Receipt:
    """Take a parcel in. A dry run treats its key as accepted, to show what that would do."""
    if not content:
        raise Refused(tr("Choose a file that is not empty."), code="no-file")
    if len(content) > LARGEST:
        raise Refused(tr("That is more than the limit of {n} bytes.", n=LARGEST), code="too-large")
    signer = "" if dry_run else submission.values.get("signer", "").strip()
    naming = NameKey.of(key="", name=signer) if signer else None
    accept = dry_run or bool(signer) or submission.values.get("accept") == "true"
    try:
        receipt = visit.execute(
            Receive.of(file=memory_file(name, content), dry_run=dry_run, accept=accept)
        )
    except Damaged as damage:
        raise Refused(str(damage), code=damage.code) from None
    if naming and receipt.key:
        visit.execute(naming.model_copy(update={"key": receipt.key}))
        receipt.signer = signer
    return receipt


@router.post("")
def take_in(
    request: Request,
    visit: Receiver,
    submission: Submitted,
    file: Annotated[UploadFile | None, File()] = None,
) -> Response:
    """Give an upload a dry run. Store its content only when that page sends it back."""
    submission.given((), "file", "name", "content", "accept", "signer")
    dry_run = file is not None
    name = (file.filename if file else submission.values.get("name")) or "?"
    content = file.file.read() if file else _carried(submission)
    receipt = submission.attempt(
        lambda: _received(visit, name, content, submission, dry_run=dry_run), (), "file"
    )
    if not receipt:
        return _page(request, visit, take=submission)
    changed = [(case, fate) for case, fate in receipt.deals if isinstance(case, Case)]
    changed.sort(
        key=lambda each: (
            each[0].id not in receipt.diverged,
            each[1] is Reception.KNOWN,
            each[0].state in (None, State.VOID),
        )
    )
    return page(
        request,
        "receipt.html",
        receipt=receipt,
        totals=[(tr(words), receipt.fates[fate]) for fate, words in _FATES.items()],
        rows=[
            (DealView(case), _label(case), tr(_FATES[fate])) for case, fate in changed[:_MOST_SHOWN]
        ],
        carried=b64encode(content).decode() if dry_run else "",
    )


@router.post("/duplicates")
def join_duplicates(visit: Director, submission: Submitted) -> Response:
    told = {name: submission.values.get(name, "") for name in ("deal", "other")}
    visit.execute(JoinDeals.of(**told), submission.key, told)
    return see("/parcels")
