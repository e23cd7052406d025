"""The JSON API. Send an `Idempotency-Key` to make a retry harmless."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field, create_model

from renonce.adapters.application import results as r
from renonce.adapters.application.analysis import reports
from renonce.adapters.application.analysis.questions import Report, ReportFilters
from renonce.adapters.application.asking import Change
from renonce.adapters.application.deals import checking
from renonce.adapters.application.deals.commands import Fix, Record, Void
from renonce.adapters.application.deals.exporting import Loss, Unfaithful
from renonce.adapters.application.deals.files import Export, Import
from renonce.adapters.application.deals.questions import ListDeals, ListIncidents, Page
from renonce.adapters.application.evidence.commands import Checkpoint, Forget, Verify
from renonce.adapters.application.rulings import appeals, comparison
from renonce.adapters.application.rulings.accounts import AccountSummary, Adopt, CompareAccounts
from renonce.adapters.application.rulings.advising import advice_summary
from renonce.adapters.application.rulings.commands import Amend, Decide, Penalize
from renonce.adapters.application.rulings.questions import Advise, Effect, TryLine
from renonce.adapters.application.summary import EventSummary, Summary, events, summary
from renonce.adapters.dossier.document import WriteDossier
from renonce.adapters.errors import Outdated
from renonce.adapters.formats import sheets
from renonce.adapters.formats.files import given
from renonce.adapters.pages.view import shown
from renonce.adapters.web.responses import download
from renonce.adapters.web.spreadsheets import spreadsheet
from renonce.adapters.web.visitors import Director, Official, Reader, Visit, who_may
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import CardField
from renonce.domain.clauses import RuleSet
from renonce.projections.incident import State


class Failure(BaseModel):
    detail: str
    code: str = Field(description="Stable from release to release.")


FAILURES: dict[int | str, dict[str, Any]] = {"4XX": {"model": Failure}, 503: {"model": Failure}}
router = APIRouter(prefix="/api", responses=FAILURES)
Objects = list[dict[str, Any]]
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
}
"""Each is posted to its path under a deal, and answers with the summary."""


def _add_route(path: str, kind: type[Change]) -> None:
    fields: dict[str, Any] = {
        name: (each.annotation, each)
        for name, each in kind.model_fields.items()
        if name not in ("deal", "like")
    }
    config = ConfigDict(extra="forbid")

    def change(
        visit: Visit, deal: str, body: BaseModel, idempotency_key: str | None = None
    ) -> Summary:
        asked, content = kind.of(deal=deal, **dict(body)), body.model_dump(exclude={"version"})
        return summary(visit.ask(asked, idempotency_key, content))

    change.__annotations__ |= {
        "visit": Annotated[Visit, who_may(kind.right)],
        "body": create_model(kind.__name__, __config__=config, **fields),
        "idempotency_key": Annotated[str | None, Header()],
    }
    router.post(f"/deals/{{deal}}/{path}", name=kind.__name__, description=kind.__doc__)(change)


for _path, _kind in CHANGES.items():
    _add_route(_path, _kind)


def link_to_next(after: str | None, request: Request, response: Response) -> None:
    if after:
        following = request.url.include_query_params(after=after)
        response.headers["link"] = f'<{following.path}?{following.query}>; rel="next"'


def _paged(page: Page, request: Request, response: Response) -> list[r.ListedSummary]:
    link_to_next(page.next, request, response)
    return [each.summary() for each in page.rows]


@router.get("/incidents")
def list_incidents(
    request: Request,
    response: Response,
    visit: Reader,
    state: State | None = None,
    limit: Limit = 50,
    after: str | None = None,
) -> list[r.ListedSummary]:
    """The latest first. A `Link` header leads to the next page."""
    page = visit.ask(ListIncidents.of(state=state, limit=limit, after=after))
    return _paged(page, request, response)


@router.get("/deals")
def list_deals(
    request: Request,
    response: Response,
    visit: Reader,
    board: int | None = None,
    event: str | None = None,
    limit: Limit = 50,
    after: str | None = None,
) -> list[r.ListedSummary]:
    """The latest first. A `Link` header leads to the next page."""
    page = visit.ask(ListDeals.of(board=board, event=event, limit=limit, after=after))
    return _paged(page, request, response)


@router.get("/deals/{deal}")
def show(visit: Reader, deal: str, at: int | None = None) -> Summary:
    return summary(visit.load(deal, at))


@router.get("/deals/{deal}/history")
def show_history(visit: Reader, deal: str) -> list[EventSummary]:
    return events(visit.load(deal))


@router.get("/deals/{deal}/accounts")
def accounts(visit: Reader, deal: str) -> list[AccountSummary]:
    """The summary that each account of the play would give."""
    return visit.ask(CompareAccounts.of(deal=deal)).summaries()


@router.get("/deals/{deal}/equity")
def equity(visit: Reader, deal: str) -> r.EquitySummary:
    return advice_summary(*visit.ask(Advise.of(deal=deal)))


@router.get("/deals/{deal}/effect")
def effect(
    visit: Reader, deal: str, others: Annotated[list[int] | None, Query()] = None
) -> list[r.EffectSummary]:
    return comparison.effect_summary(*visit.ask(Effect.of(deal=deal, others=others or [])))


@router.get("/deals/{deal}/line")
def try_a_line(
    visit: Reader,
    deal: str,
    frame: int,
    card: Annotated[list[CardField] | None, Query()] = None,
    at: int | None = None,
) -> dict[str, Any]:
    """Play on from a frame of the replay, storing nothing. `values` are declarer's totals."""
    frames, values = visit.ask(TryLine.of(deal=deal, at=at, frame=frame, cards=card or []))
    first, *rest = map(shown, frames)
    hint = tr("Tap a card. Beside each is declarer's total with best play.")
    return {"frames": [first | {"text": hint}, *rest], "values": values}


@router.get("/deals/{deal}/dossier", response_class=Response)
def dossier(
    visit: Official,
    deal: str,
    anonymous: bool = False,
    standings: bool = True,
    reviewed: bool = False,
    hide: Annotated[list[str] | None, Query()] = None,
    at: Annotated[int | None, Query(description="Refuse unless this is its last version.")] = None,
) -> Response:
    """An anonymous one has no free text or label, unless you have `reviewed` them."""
    case = visit.load(deal)
    if at not in (None, case.version):
        raise Outdated(
            tr("A dossier holds the whole history, so there is none of an earlier version.")
        )
    asked = WriteDossier.of(
        deal=deal, anonymous=anonymous, reviewed=reviewed, hide=hide or (), standings=standings
    )
    signed = visit.ask(asked)
    kind = "-anonymous" if anonymous or reviewed or hide else ""
    kind += "" if standings else "-no-standings"
    return download(signed.content, f"renonce-{case.short_id}{kind}.html", "text/html")


@router.get("/deals/{deal}/export", response_class=Response)
def export(visit: Official, deal: str, format: Literal["pbn", "lin", "table"]) -> Response:
    """The deal's facts, without its rulings. Refused if the format cannot hold them all."""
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
    text: str = Field(description="PBN, LIN, a handviewer address or a table record.")
    laws: RuleSet = RuleSet.LAWS_2017


@router.post("/check")
def check(visit: Director, pasted: Pasted) -> list[Summary]:
    """Rule on the deals in a text, and store nothing."""
    text = given("text", pasted.text.encode(errors="replace"))
    found = checking.check([text], pasted.laws, shared=True, summarised=True)
    return [summary(each) for each in checking.deals_only(found)]


@router.post("/import")
def import_(
    visit: Director,
    pasted: Pasted,
    key: str | None = None,
    dry_run: bool = False,
    accept: bool = False,
) -> list[Summary]:
    """Store the deals in a text. None is stored twice, and with `dry_run` none is stored."""
    text = given("text", pasted.text.encode(errors="replace"))
    asked = Import.of(
        files=[text],
        laws=pasted.laws,
        logs=False,
        shared=True,
        summarised=True,
        key=key,
        dry_run=dry_run,
        accept=accept,
    )
    return [summary(each.case) for each in checking.deals_only(visit.ask(asked))]


@router.get("/reports/{name}")
def report(visit: Reader, name: ReportName, filters: Annotated[ReportFilters, Query()]) -> Objects:
    (table,) = visit.ask(Report.of(names=[name], **dict(filters)))
    return list(sheets.objects(*table))


@router.get("/reports/{name}/csv", response_class=Response)
def report_as_csv(
    visit: Reader, name: ReportName, filters: Annotated[ReportFilters, Query()]
) -> Response:
    (table,) = visit.ask(Report.of(names=[name], **dict(filters)))
    return spreadsheet(name, "csv", *table)


@router.get("/verification")
def verify(visit: Official) -> r.VerificationSummary:
    return visit.ask(Verify()).summary()


@router.post("/checkpoints", response_class=Response)
def checkpoint(visit: Director) -> Response:
    return download(visit.ask(Checkpoint()).content, "renonce.checkpoint")


@router.post("/erasures")
def forget(visit: Director, asked: Forget) -> r.ErasureSummary:
    """Erase a person's name, and the free text that holds it, for good."""
    return visit.ask(asked).summary()
