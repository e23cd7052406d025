"""The import page, which takes files and says what became of each."""

import secrets
from base64 import b64encode
from collections import Counter
from dataclasses import dataclass, field
from hashlib import sha256
from io import BytesIO
from typing import Annotated, NamedTuple
from zipfile import is_zipfile

from fastapi import APIRouter, File, Request, Response, UploadFile

from renonce.adapters.application.bulk_import import Imported
from renonce.adapters.application.case import Case
from renonce.adapters.application.importing import Import, LoadedFile
from renonce.adapters.application.parcels import Receive
from renonce.adapters.application.receiving import Receipt, Reception
from renonce.adapters.errors import CannotOpen, Damaged, NotVerified, Refused, UnknownSigner
from renonce.adapters.formats.files import PassedOver, encoded, memory_file
from renonce.adapters.web.committee import parcels
from renonce.adapters.web.forms import Field, Submission, Submitted, form_field
from renonce.adapters.web.guard import LARGEST_UPLOAD
from renonce.adapters.web.responses import page
from renonce.adapters.web.visitors import Director, Visit
from renonce.adapters.wording import reasoning, remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet

router = APIRouter()
_MOST_SHOWN = 100
_FIELDS = (
    Field("text", N_("Or paste one, or a handviewer address"), "area"),
    form_field(Import.parameters()["laws"]),
)
_FATES = {
    Reception.STORED: N_("New"),
    Reception.ADDED_TO: N_("Added to"),
    Reception.KNOWN: N_("Already there"),
    Reception.DIFFERS: N_("In conflict"),
    Reception.UNREADABLE: N_("Unreadable"),
}


class _Message(NamedTuple):
    text: str
    link: str = ""
    about: str = ""


@dataclass
class _FileReport:
    """What became of one file."""

    name: str
    request: str
    fates: Counter[Reception] = field(default_factory=Counter)
    streams: set[str | None] = field(default_factory=set)
    revokes: list[_Message] = field(default_factory=list)
    irregular: list[_Message] = field(default_factory=list)
    troubles: list[_Message] = field(default_factory=list)
    told: list[str] = field(default_factory=list)
    last: Case | None = None
    waiting: Receipt | None = None
    """This is what a parcel whose key is not accepted would change. `carried` holds the file."""
    carried: str = ""

    def add(self, case: Case, fate: Reception, rival: str | None) -> None:
        if fate is Reception.KNOWN and case.stream not in self.streams:
            fate = self._on_first_sending(case)
        self.fates[fate] += 1
        if fate is Reception.DIFFERS:
            self.troubles.append(_conflict(case, rival))
        elif case.error:
            self.troubles.append(_Message(case.error))
        else:
            self.last = case
            if case.has_a_revoke and case.stream not in self.streams:
                self.revokes.append(_deal(case))
            if case.has_an_irregularity and case.stream not in self.streams:
                self.irregular.append(_deal(case))
        self.streams.add(case.stream)

    def _on_first_sending(self, case: Case) -> Reception:
        """Return what this form first did to a deal, which a double click must not hide."""
        ours = [each.envelope.request == self.request for each in case.log]
        if not any(ours):
            return Reception.KNOWN
        return Reception.STORED if ours[0] else Reception.ADDED_TO

    def receive(self, receipt: Receipt) -> None:
        self.told += receipt.told()
        for stream in receipt.diverged:
            text = tr("A deal now has competing versions.")
            self.troubles.append(_Message(text, f"/deals/{stream}", tr("See the deal")))
        self.troubles += map(_Message, [*receipt.impact.disputes, *receipt.remains])
        for twin, _ in receipt.twins:
            text = tr("An incident seems to have been entered twice.")
            self.troubles.append(_Message(text, f"/deals/{twin}", tr("See the deal")))


def _deal(case: Case) -> _Message:
    return _Message(reasoning.title(case.assessment.deal), f"/deals/{case.id}")


def _session(file: LoadedFile) -> _Message:
    return _Message(file.describe(), f"/sessions/{file.session}", tr("See the session"))


def _conflict(case: Case, rival: str | None) -> _Message:
    assert case.source is not None
    cause = tr("The log tells this deal otherwise, and keeps its own version.")
    text = tr("{file}, line {line}: {cause}", **case.source._asdict(), cause=cause)
    return _Message(text, f"/deals/{rival}", tr("See the deal"))


def _import(
    visit: Visit, name: str, content: bytes, laws: RuleSet, key: str, loaded: list[LoadedFile]
) -> _FileReport:
    """Import one file. An error goes in its report, so that it does not stop the others."""
    request = sha256(ascii((key, visit.name)).encode() + content).hexdigest()[:32]
    report = _FileReport(name, request)
    files = [memory_file(name, content)]
    command = Import.of(
        files=files,
        laws=laws,
        logs=False,
        use_workers=True,
        on_receipt=report.receive,
        loaded=loaded,
    )
    before = len(loaded)
    try:
        for each in visit.context.execute(command, request_id=request):
            if isinstance(each, Imported):
                report.add(*each)
            elif isinstance(each, PassedOver):
                report.troubles.append(_Message(remedies.explain(each.error)))
                report.fates[Reception.UNREADABLE] += each.named
    except UnknownSigner as error:
        if is_zipfile(BytesIO(content)) or len(content) > parcels.LARGEST:
            report.troubles += [_Message(line) for line in remedies.explain(error).splitlines()]
        else:
            report.waiting = visit.execute(Receive.of(file=files[0], dry_run=True, accept=True))
            report.carried = b64encode(content).decode()
    except (Refused, CannotOpen, NotVerified, Damaged) as error:
        report.troubles.append(_Message(remedies.explain(error)))
        report.fates[Reception.UNREADABLE] += 1
    report.fates.update(each.fate for each in loaded[before:])
    return report


def _page(
    request: Request, submission: Submission, reports: list[_FileReport], loaded: list[LoadedFile]
) -> Response:
    totals = sum((each.fates for each in reports), Counter[Reception]())
    read = [each.last for each in reports if each.last]
    usual = (Reception.STORED, Reception.KNOWN, Reception.UNREADABLE)
    return page(
        request,
        "import.html",
        422 if submission.errors or (reports and not (read or loaded or _told(reports))) else 200,
        fields=_FIELDS,
        submission=submission,
        reports=reports,
        totals=totals,
        fates={fate: tr(name) for fate, name in _FATES.items() if totals[fate] or fate in usual},
        revokes=[note for each in reports for note in each.revokes],
        irregular=[note for each in reports for note in each.irregular],
        troubles=[note for each in reports for note in each.troubles],
        told=_told(reports),
        sessions=[_session(each) for each in loaded],
        only=_deal(read[0]) if read and totals.total() == 1 else None,
        most=_MOST_SHOWN,
        megabytes=LARGEST_UPLOAD // 1_000_000,
    )


def _told(reports: list[_FileReport]) -> list[str]:
    return [line for each in reports for line in each.told]


@router.get("/import")
def import_form(request: Request, visit: Director) -> Response:
    return _page(request, Submission(), [], [])


@router.post("/import")
def import_files(
    request: Request,
    visit: Director,
    submission: Submitted,
    file: Annotated[list[UploadFile] | None, File()] = None,
) -> Response:
    values = submission.given(_FIELDS, "file")
    # With no file chosen, a browser sends an empty one that has no name.
    sent = [(each.filename, each.file.read()) for each in file or () if each.filename]
    if "text" in values:
        sent.append((tr("the pasted text"), encoded(values["text"])))
    if not sent:
        submission.errors.setdefault("", tr("Choose a file, or paste a record."))
    if submission.errors:
        return _page(request, submission, [], [])
    laws, key = RuleSet(values.get("laws", "2017")), submission.key or secrets.token_hex()
    loaded: list[LoadedFile] = []
    reports = [
        _import(visit, name, content, laws, f"{key} {number}", loaded)
        for number, (name, content) in enumerate(sent)
    ]
    if "text" in values and not reports[-1].troubles:  # Otherwise it stays, to be mended.
        del submission.values["text"]
    return _page(request, submission, reports, loaded)
