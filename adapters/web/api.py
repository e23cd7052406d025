"""The routes of the JSON API. Send an `Idempotency-Key` to make a retry harmless."""

import json
from typing import Annotated, Any, Literal

from fastapi import Header, Query, Request, Response, UploadFile
from pydantic import Base64Bytes, BaseModel, Field

from renonce.adapters.application import analysis, appeals, checking
from renonce.adapters.application import summary as r
from renonce.adapters.application.accounts import AccountSummary, Adopt, CompareAccounts
from renonce.adapters.application.analysis import Report
from renonce.adapters.application.commands import DealChange
from renonce.adapters.application.deals import ListDeals, ListIncidents, Page, Show
from renonce.adapters.application.equity import (
    Advise,
    Effect,
    TryLine,
    advice_summary,
    effect_summary,
)
from renonce.adapters.application.erasure import Forget
from renonce.adapters.application.exporting import Export, FactsLost, WrittenInPart
from renonce.adapters.application.importing import Import, ScoringFileSummary
from renonce.adapters.application.incidents import JoinDeals
from renonce.adapters.application.parcels import (
    Changes,
    Duplicates,
    ListKeys,
    NameKey,
    Pack,
    Receive,
    Settle,
)
from renonce.adapters.application.penalties import Penalize
from renonce.adapters.application.receiving import (
    ChangeSummary,
    KeySummary,
    ReceiptSummary,
    TwinSummary,
)
from renonce.adapters.application.recording import Fix, Record, RecordEvidence, Void
from renonce.adapters.application.rights import Right
from renonce.adapters.application.rulings import Amend, Decide
from renonce.adapters.application.session_calls import AddToSession
from renonce.adapters.application.sessions import Close, Join, Keyed, Load, Open, Post, Unload
from renonce.adapters.application.standings import (
    ListSessions,
    SessionHistory,
    SessionSummary,
    ShowSession,
    Standings,
    StandingSummary,
    session_summary,
    standings_summary,
)
from renonce.adapters.application.summary import EventSummary, Summary, events, summary
from renonce.adapters.application.verification import Checkpoint, Verify
from renonce.adapters.dossier.document import WriteDossier
from renonce.adapters.dossier.session_report import WriteReport
from renonce.adapters.errors import Invalid, Outdated
from renonce.adapters.formats import sheets
from renonce.adapters.formats.files import File, encoded, memory_file
from renonce.adapters.pages.deals import frame_data
from renonce.adapters.web.api_fields import route, router
from renonce.adapters.web.responses import download
from renonce.adapters.web.spreadsheets import spreadsheet
from renonce.adapters.web.visitors import Director, Official, Visit
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet

__all__ = ["router"]

Key = Annotated[str | None, Header()]
Limit = Annotated[int, Query(ge=1, le=10_000)]
ReportName = Annotated[str, Field(json_schema_extra={"enum": list(analysis.REPORTS)})]

CHANGES: dict[str, type[DealChange]] = {
    "fixes": Fix,
    "void": Void,
    "joins": JoinDeals,
    "adoptions": Adopt,
    "ruling": Decide,
    "amendments": Amend,
    "penalties": Penalize,
    "posting": appeals.PostScores,
    "statements": appeals.Statement,
    "polls": appeals.Poll,
    "appeals": appeals.Lodge,
    "appeal-decision": appeals.HearAppeal,
    "appeal-withdrawal": appeals.Withdraw,
    "settlement": Settle,
}
"""Each is posted to its path under a deal, and answers with the deal's summary."""


def _content(command: BaseModel) -> str:
    """Return what a retry must repeat. A field that a later release adds leaves it unchanged."""
    given = command.model_dump(mode="json", exclude_defaults=True, exclude={"version"})
    return json.dumps(given, sort_keys=True)


def _add_change(path: str, kind: type[DealChange]) -> None:
    @route(f"POST /deals/{{deal}}/{path}", kind)
    def change(visit: Visit, idempotency_key: Key = None, **fields: Any) -> Summary:
        command = kind.of(**fields)
        return summary(visit.execute(command, idempotency_key, _content(command)))


def _add_session_change(
    path: str, kind: type[Open | AddToSession | Unload | Join | Post | Keyed | Close]
) -> None:
    @route(f"POST /sessions{path}", kind)
    def change(visit: Visit, idempotency_key: Key = None, **fields: Any) -> SessionSummary:
        command = kind.of(**fields)
        return session_summary(visit.execute(command, idempotency_key, _content(command)))


@route("POST /deals/{deal}/lines", Record, right=RecordEvidence.right)
def record(visit: Visit, idempotency_key: Key = None, **fields: Any) -> Summary:
    """A committee may add hands, play, accounts of it, statements and findings."""
    command = (Record if visit.context.person.may(Right.RULE) else RecordEvidence).of(**fields)
    return summary(visit.execute(command, idempotency_key, _content(command)))


for _path, _kind in CHANGES.items():
    _add_change(_path, _kind)
_add_session_change("", Open)
_add_session_change("/{session}/unloading", Unload)
_add_session_change("/{session}/joining", Join)
_add_session_change("/{session}/posting", Post)
_add_session_change("/{session}/calls", AddToSession)
_add_session_change("/{session}/keying", Keyed)
_add_session_change("/{session}/closing", Close)


def _link_to_next(after: str | None, request: Request, response: Response) -> None:
    if after:
        following = request.url.include_query_params(after=after)
        response.headers["link"] = f'<{following.path}?{following.query}>; rel="next"'


def _paged(page: Page, request: Request, response: Response) -> list[r.ListedSummary]:
    _link_to_next(page.next, request, response)
    return [each.summary() for each in page.rows]


@route("GET /incidents", ListIncidents)
def list_incidents(
    visit: Visit, request: Request, response: Response, limit: Limit = 50, **fields: Any
) -> list[r.ListedSummary]:
    """A `Link` header leads to the next page."""
    return _paged(visit.execute(ListIncidents.of(limit=limit, **fields)), request, response)


@route("GET /deals", ListDeals)
def list_deals(
    visit: Visit, request: Request, response: Response, limit: Limit = 50, **fields: Any
) -> list[r.ListedSummary]:
    """A `Link` header leads to the next page."""
    return _paged(visit.execute(ListDeals.of(limit=limit, **fields)), request, response)


@route("GET /deals/{deal}", Show)
def show(visit: Visit, **fields: Any) -> Summary:
    return summary(visit.execute(Show.of(**fields)))


@route("GET /deals/{deal}/history", Show)
def history(visit: Visit, **fields: Any) -> list[EventSummary]:
    return events(visit.execute(Show.of(**fields)))


@route("GET /deals/{deal}/accounts", CompareAccounts)
def accounts(visit: Visit, **fields: Any) -> list[AccountSummary]:
    return visit.execute(CompareAccounts.of(**fields)).summaries()


@route("GET /deals/{deal}/equity", Advise)
def equity(visit: Visit, **fields: Any) -> r.EquitySummary:
    return advice_summary(*visit.execute(Advise.of(**fields)))


@route("GET /deals/{deal}/effect", Effect)
def effect(visit: Visit, **fields: Any) -> list[r.EffectSummary]:
    return effect_summary(*visit.execute(Effect.of(**fields)))


@route("GET /deals/{deal}/line", TryLine)
def try_a_line(
    visit: Visit, cards: Annotated[list[str] | None, Query(alias="card")] = None, **fields: Any
) -> dict[str, Any]:
    """The `values` are declarer's totals."""
    frames, values = visit.execute(TryLine.of(cards=cards or [], **fields))
    first, *rest = map(frame_data, frames)
    hint = tr("Tap a card. Beside each is declarer's total with best play.")
    return {"frames": [first | {"text": hint}, *rest], "values": values}


@route("GET /deals/{deal}/dossier", WriteDossier)
def dossier(
    visit: Visit,
    at: Annotated[int | None, Query(description="Refuse unless this is its last version.")] = None,
    **fields: Any,
) -> Response:
    command = WriteDossier.of(**fields)
    case = visit.load(command.deal)
    if at not in (None, case.version):
        raise Outdated(
            tr("A dossier holds the whole history, so there is none of an earlier version.")
        )
    kind = "-anonymous" if command.anonymous or command.reviewed or command.hide else ""
    kind += "" if command.standings else "-no-standings"
    return download(
        visit.execute(command).content, f"renonce-{case.short_id}{kind}.html", "text/html"
    )


@router.get("/deals/{deal}/export", response_class=Response)
def export(visit: Official, deal: str, format: Literal["pbn", "lin", "table"]) -> Response:
    """Write the deal's facts, without its rulings. Refused if the format cannot hold them all."""
    case = visit.load(deal)
    written = []
    for each in visit.execute(Export.of(format=format, deals=[deal])):
        if isinstance(each, str):
            written.append(each)
        elif not isinstance(each, WrittenInPart) or isinstance(each, FactsLost):
            raise each
    suffix = "txt" if format == "table" else format
    return download("".join(written), f"renonce-{case.short_id}.{suffix}")


class Pasted(BaseModel, extra="forbid"):
    """The content of one file, as `text` or as `base64`."""

    text: str | None = Field(None, description="Any file of text, or a handviewer address.")
    base64: Base64Bytes | None = Field(None, description="Any file, such as a .bws or a zip.")
    laws: RuleSet = RuleSet.LAWS_2017

    def file(self) -> File:
        if self.text is not None and self.base64 is None:
            return memory_file("text", encoded(self.text))
        if self.base64 is not None and self.text is None:
            return memory_file("file", self.base64)
        raise Invalid(tr("Give either `text` or `base64`."), fields=["text", "base64"])


@router.post("/check")
def check(visit: Director, pasted: Pasted) -> list[Summary]:
    """Rule on the deals in a text, and store nothing."""
    found = checking.check([pasted.file()], pasted.laws, use_workers=True, summarised=True)
    return [summary(each) for each in checking.deals_only(found)]


@route("POST /import", Import, query=True, omit=["laws"])
def import_(visit: Visit, pasted: Pasted, **fields: Any) -> list[Summary | ScoringFileSummary]:
    command = Import.of(
        files=[pasted.file()],
        laws=pasted.laws,
        logs=False,
        use_workers=True,
        summarised=True,
        **fields,
    )
    return command.summaries(visit.execute(command))


@route("GET /reports/{name}", Report)
def report(visit: Visit, name: ReportName, **fields: Any) -> list[dict[str, Any]]:
    (table,) = visit.execute(Report.of(names=[name], **fields))
    return list(sheets.objects(*table))


@route("GET /reports/{name}/csv", Report)
def report_as_csv(visit: Visit, name: ReportName, **fields: Any) -> Response:
    (table,) = visit.execute(Report.of(names=[name], **fields))
    return spreadsheet(name, "csv", *table)


@router.get("/verification")
def verify(visit: Official) -> r.VerificationSummary:
    """Check every seal in the log."""
    return visit.execute(Verify()).summary()


@route("POST /checkpoints", Checkpoint)
def checkpoint(visit: Visit, **fields: Any) -> Response:
    return download(visit.execute(Checkpoint.of(**fields)).content, "renonce.checkpoint")


@route("POST /erasures", Forget)
def forget(visit: Visit, **fields: Any) -> r.ErasureSummary:
    return visit.execute(Forget.of(**fields)).summary()


@route("GET /sessions", ListSessions)
def list_sessions(
    visit: Visit, request: Request, response: Response, **fields: Any
) -> list[SessionSummary]:
    """A `Link` header leads to the next page."""
    page = visit.execute(ListSessions.of(**fields))
    _link_to_next(page.next, request, response)
    return [session_summary(each) for each in page.rows]


@route("GET /sessions/{session}", ShowSession)
def show_session(visit: Visit, **fields: Any) -> SessionSummary:
    return session_summary(visit.execute(ShowSession.of(**fields)))


@route("POST /sessions/{session}/files", Load, query=True)
def load_files(
    visit: Visit, file: list[UploadFile], idempotency_key: Key = None, **fields: Any
) -> SessionSummary:
    sent = [(each.filename or "file", each.file.read()) for each in file]
    command = Load.of(files=[memory_file(*each) for each in sent], **fields)
    return session_summary(visit.execute(command, idempotency_key, sent))


@route("GET /sessions/{session}/standings", Standings)
def standings(visit: Visit, **fields: Any) -> list[StandingSummary]:
    return standings_summary(visit.execute(Standings.of(**fields)))


@route("GET /sessions/{session}/history", SessionHistory)
def session_history(visit: Visit, **fields: Any) -> list[EventSummary]:
    return visit.execute(SessionHistory.of(**fields))


@route("GET /sessions/{session}/report", WriteReport)
def session_report(visit: Visit, **fields: Any) -> Response:
    return download(visit.execute(WriteReport.of(**fields)), "renonce-session.html", "text/html")


@route("GET /parcel", Pack)
def export_cases(
    visit: Visit, deals: Annotated[list[str] | None, Query(alias="deal")] = None, **fields: Any
) -> Response:
    parcel = visit.execute(Pack.of(deals=deals or (), **fields))
    return download(b"".join(parcel.content), "cases.renonce", "application/octet-stream")


@route("PUT /import", Receive, query=True)
def import_cases(visit: Visit, file: UploadFile, **fields: Any) -> ReceiptSummary:
    """Sent again, it adds nothing."""
    sent = memory_file(file.filename or "file", file.file.read())
    receipt = visit.execute(Receive.of(file=sent, **fields))
    return receipt.summary(visit.context.database)


@route("GET /changes", Changes)
def changes(
    visit: Visit, request: Request, response: Response, **fields: Any
) -> list[ChangeSummary]:
    command = Changes.of(**fields)
    page = visit.execute(command)
    if len(page) == command.limit:
        _link_to_next(str(page[-1]["cursor"]), request, response)
    return page


@route("GET /keys", ListKeys)
def keys(visit: Visit, **fields: Any) -> list[KeySummary]:
    return visit.execute(ListKeys.of(**fields))


@route("PUT /keys/{key}", NameKey)
def name_key(visit: Visit, **fields: Any) -> KeySummary:
    whole = visit.execute(NameKey.of(**fields))
    return next(each for each in visit.execute(ListKeys()) if each["key"] == whole)


@route("GET /duplicates", Duplicates)
def duplicates(visit: Visit, **fields: Any) -> list[TwinSummary]:
    return visit.execute(Duplicates.of(**fields))
