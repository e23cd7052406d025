"""The routes of the JSON API. Send an `Idempotency-Key` to make a retry harmless."""

from typing import Annotated, Any, Literal

from fastapi import Header, Query, Request, Response, UploadFile
from pydantic import Base64Bytes, BaseModel, Field

from renonce.adapters.application import results as r
from renonce.adapters.application.analysis import reports
from renonce.adapters.application.analysis.questions import Report
from renonce.adapters.application.asking import Change
from renonce.adapters.application.deals import checking
from renonce.adapters.application.deals.commands import Fix, Record, Void
from renonce.adapters.application.deals.exporting import Loss, Unfaithful
from renonce.adapters.application.deals.files import Export, Import
from renonce.adapters.application.deals.questions import ListDeals, ListIncidents, Page, Show
from renonce.adapters.application.deals.scoring_files import ScoringFileSummary
from renonce.adapters.application.evidence.commands import Checkpoint, Forget, Verify
from renonce.adapters.application.exchange.commands import NameKey, Pack, Receive, Settle
from renonce.adapters.application.exchange.questions import Changes, Duplicates, Keys
from renonce.adapters.application.exchange.results import (
    ChangeSummary,
    KeySummary,
    ReceiptSummary,
    TwinSummary,
)
from renonce.adapters.application.rulings import appeals, comparison
from renonce.adapters.application.rulings.accounts import AccountSummary, Adopt, CompareAccounts
from renonce.adapters.application.rulings.advising import advice_summary
from renonce.adapters.application.rulings.commands import Amend, Decide, Penalize
from renonce.adapters.application.rulings.questions import Advise, Effect, TryLine
from renonce.adapters.application.sessions.commands import Close, Load, Open, Post
from renonce.adapters.application.sessions.history import SessionHistory
from renonce.adapters.application.sessions.questions import ListSessions, ShowSession, Standings
from renonce.adapters.application.sessions.summary import (
    SessionSummary,
    StandingSummary,
    session_summary,
    standings_summary,
)
from renonce.adapters.application.summary import EventSummary, Summary, events, summary
from renonce.adapters.dossier.document import WriteDossier
from renonce.adapters.dossier.report import WriteReport
from renonce.adapters.errors import Invalid, Outdated
from renonce.adapters.formats import sheets
from renonce.adapters.formats.files import File, encoded, given
from renonce.adapters.pages.view import shown
from renonce.adapters.web.api_fields import route, router
from renonce.adapters.web.responses import download
from renonce.adapters.web.spreadsheets import spreadsheet
from renonce.adapters.web.visitors import Director, Official, Visit
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet

__all__ = ["router"]

Key = Annotated[str | None, Header()]
Limit = Annotated[int, Query(ge=1, le=10_000)]
ReportName = Annotated[str, Field(json_schema_extra={"enum": list(reports.REPORTS)})]

CHANGES: dict[str, type[Change]] = {
    "lines": Record,
    "fixes": Fix,
    "void": Void,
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


def _add_change(path: str, kind: type[Change]) -> None:
    @route(f"POST /deals/{{deal}}/{path}", kind)
    def change(visit: Visit, idempotency_key: Key = None, **fields: Any) -> Summary:
        return summary(visit.ask(kind.of(**fields), idempotency_key, fields | {"version": None}))


def _add_session_change(path: str, kind: type[Open | Post | Close]) -> None:
    @route(f"POST /sessions{path}", kind)
    def change(visit: Visit, idempotency_key: Key = None, **fields: Any) -> SessionSummary:
        return session_summary(visit.ask(kind.of(**fields), idempotency_key, fields))


for _path, _kind in CHANGES.items():
    _add_change(_path, _kind)
_add_session_change("", Open)
_add_session_change("/{session}/posting", Post)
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
    return _paged(visit.ask(ListIncidents.of(limit=limit, **fields)), request, response)


@route("GET /deals", ListDeals)
def list_deals(
    visit: Visit, request: Request, response: Response, limit: Limit = 50, **fields: Any
) -> list[r.ListedSummary]:
    """A `Link` header leads to the next page."""
    return _paged(visit.ask(ListDeals.of(limit=limit, **fields)), request, response)


@route("GET /deals/{deal}", Show)
def show(visit: Visit, **fields: Any) -> Summary:
    return summary(visit.ask(Show.of(**fields)))


@route("GET /deals/{deal}/history", Show)
def history(visit: Visit, **fields: Any) -> list[EventSummary]:
    return events(visit.ask(Show.of(**fields)))


@route("GET /deals/{deal}/accounts", CompareAccounts)
def accounts(visit: Visit, **fields: Any) -> list[AccountSummary]:
    return visit.ask(CompareAccounts.of(**fields)).summaries()


@route("GET /deals/{deal}/equity", Advise)
def equity(visit: Visit, **fields: Any) -> r.EquitySummary:
    return advice_summary(*visit.ask(Advise.of(**fields)))


@route("GET /deals/{deal}/effect", Effect)
def effect(visit: Visit, **fields: Any) -> list[r.EffectSummary]:
    return comparison.effect_summary(*visit.ask(Effect.of(**fields)))


@route("GET /deals/{deal}/line", TryLine)
def try_a_line(
    visit: Visit, cards: Annotated[list[str] | None, Query(alias="card")] = None, **fields: Any
) -> dict[str, Any]:
    """The `values` are declarer's totals."""
    frames, values = visit.ask(TryLine.of(cards=cards or [], **fields))
    first, *rest = map(shown, frames)
    hint = tr("Tap a card. Beside each is declarer's total with best play.")
    return {"frames": [first | {"text": hint}, *rest], "values": values}


@route("GET /deals/{deal}/dossier", WriteDossier)
def dossier(
    visit: Visit,
    at: Annotated[int | None, Query(description="Refuse unless this is its last version.")] = None,
    **fields: Any,
) -> Response:
    asked = WriteDossier.of(**fields)
    case = visit.load(asked.deal)
    if at not in (None, case.version):
        raise Outdated(
            tr("A dossier holds the whole history, so there is none of an earlier version.")
        )
    kind = "-anonymous" if asked.anonymous or asked.reviewed or asked.hide else ""
    kind += "" if asked.standings else "-no-standings"
    return download(visit.ask(asked).content, f"renonce-{case.short_id}{kind}.html", "text/html")


@router.get("/deals/{deal}/export", response_class=Response)
def export(visit: Official, deal: str, format: Literal["pbn", "lin", "table"]) -> Response:
    """Write the deal's facts, without its rulings. Refused if the format cannot hold them all."""
    case = visit.load(deal)
    written = []
    for each in visit.ask(Export.of(format=format, deals=[deal])):
        if isinstance(each, str):
            written.append(each)
        elif not isinstance(each, Loss) or isinstance(each, Unfaithful):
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
            return given("text", encoded(self.text))
        if self.base64 is not None and self.text is None:
            return given("file", self.base64)
        raise Invalid(tr("Give either `text` or `base64`."), fields=["text", "base64"])


@router.post("/check")
def check(visit: Director, pasted: Pasted) -> list[Summary]:
    """Rule on the deals in a text, and store nothing."""
    found = checking.check([pasted.file()], pasted.laws, shared=True, summarised=True)
    return [summary(each) for each in checking.deals_only(found)]


@route("POST /import", Import, query=True, omit=["laws"])
def import_(visit: Visit, pasted: Pasted, **fields: Any) -> list[Summary | ScoringFileSummary]:
    asked = Import.of(
        files=[pasted.file()], laws=pasted.laws, logs=False, shared=True, summarised=True, **fields
    )
    return asked.summaries(visit.ask(asked))


@route("GET /reports/{name}", Report)
def report(visit: Visit, name: ReportName, **fields: Any) -> list[dict[str, Any]]:
    (table,) = visit.ask(Report.of(names=[name], **fields))
    return list(sheets.objects(*table))


@route("GET /reports/{name}/csv", Report)
def report_as_csv(visit: Visit, name: ReportName, **fields: Any) -> Response:
    (table,) = visit.ask(Report.of(names=[name], **fields))
    return spreadsheet(name, "csv", *table)


@router.get("/verification")
def verify(visit: Official) -> r.VerificationSummary:
    """Check every seal in the log."""
    return visit.ask(Verify()).summary()


@route("POST /checkpoints", Checkpoint)
def checkpoint(visit: Visit, **fields: Any) -> Response:
    return download(visit.ask(Checkpoint.of(**fields)).content, "renonce.checkpoint")


@route("POST /erasures", Forget)
def forget(visit: Visit, **fields: Any) -> r.ErasureSummary:
    return visit.ask(Forget.of(**fields)).summary()


@route("GET /sessions", ListSessions)
def list_sessions(
    visit: Visit, request: Request, response: Response, **fields: Any
) -> list[SessionSummary]:
    """A `Link` header leads to the next page."""
    page = visit.ask(ListSessions.of(**fields))
    _link_to_next(page.next, request, response)
    return [session_summary(each) for each in page.rows]


@route("GET /sessions/{session}", ShowSession)
def show_session(visit: Visit, **fields: Any) -> SessionSummary:
    return session_summary(visit.ask(ShowSession.of(**fields)))


@route("POST /sessions/{session}/files", Load, query=True)
def load_files(
    visit: Visit, file: list[UploadFile], idempotency_key: Key = None, **fields: Any
) -> SessionSummary:
    sent = [(each.filename or "file", each.file.read()) for each in file]
    asked = Load.of(files=[given(*each) for each in sent], **fields)
    return session_summary(visit.ask(asked, idempotency_key, sent))


@route("GET /sessions/{session}/standings", Standings)
def standings(visit: Visit, **fields: Any) -> list[StandingSummary]:
    return standings_summary(visit.ask(Standings.of(**fields)))


@route("GET /sessions/{session}/history", SessionHistory)
def session_history(visit: Visit, **fields: Any) -> list[EventSummary]:
    return visit.ask(SessionHistory.of(**fields))


@route("GET /sessions/{session}/report", WriteReport)
def session_report(visit: Visit, **fields: Any) -> Response:
    return download(visit.ask(WriteReport.of(**fields)), "renonce-session.html", "text/html")


@route("GET /parcel", Pack)
def export_cases(
    visit: Visit, deals: Annotated[list[str] | None, Query(alias="deal")] = None, **fields: Any
) -> Response:
    parcel = visit.ask(Pack.of(deals=deals or (), **fields))
    return download(b"".join(parcel.content), "cases.renonce", "application/octet-stream")


@route("PUT /import", Receive, query=True)
def import_cases(visit: Visit, file: UploadFile, **fields: Any) -> ReceiptSummary:
    """Sent again, it adds nothing."""
    sent = given(file.filename or "file", file.file.read())
    receipt = visit.ask(Receive.of(file=sent, whole_logs=False, **fields))
    return receipt.summary(visit.desk.database)


@route("GET /changes", Changes)
def changes(
    visit: Visit, request: Request, response: Response, **fields: Any
) -> list[ChangeSummary]:
    asked = Changes.of(**fields)
    page = visit.ask(asked)
    if len(page) == asked.limit:
        _link_to_next(str(page[-1]["cursor"]), request, response)
    return page


@route("GET /keys", Keys)
def keys(visit: Visit, **fields: Any) -> list[KeySummary]:
    return visit.ask(Keys.of(**fields))


@route("PUT /keys/{key}", NameKey)
def name_key(visit: Visit, **fields: Any) -> KeySummary:
    whole = visit.ask(NameKey.of(**fields))
    return next(each for each in visit.ask(Keys()) if each["key"] == whole)


@route("GET /duplicates", Duplicates)
def duplicates(visit: Visit, **fields: Any) -> list[TwinSummary]:
    return visit.ask(Duplicates.of(**fields))
