"""The JSON API. Send an `Idempotency-Key` to make a retry harmless."""

from datetime import date
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, Query, Response
from pydantic import BaseModel, BeforeValidator, Field

from renonce.adapters.application.analysis import reports
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals import checking, exporting, importing, listing
from renonce.adapters.application.evidence import checkpoints, erasing, verifying
from renonce.adapters.application.rulings import comparison
from renonce.adapters.application.rulings.advising import advice_on, advice_summary, tried_line
from renonce.adapters.application.summary import Summary, events, summary
from renonce.adapters.dossier import document
from renonce.adapters.errors import Refused
from renonce.adapters.formats import sheets
from renonce.adapters.formats.files import given
from renonce.adapters.pages.view import shown
from renonce.adapters.store import signing
from renonce.adapters.web.requests import BY_PATH, Asked, Time, Version
from renonce.adapters.web.responses import download
from renonce.adapters.web.visitors import Director, Official, Reader, Visit, who_may
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import CardField
from renonce.domain.clauses import RuleSet
from renonce.domain.values import Words
from renonce.projections.incident import State


class Failure(BaseModel):
    detail: str


router = APIRouter(prefix="/api", responses={"4XX": {"model": Failure}, 503: {"model": Failure}})
Objects = list[dict[str, Any]]
Limit = Annotated[int, Query(ge=1, le=10_000)]
ReportName = Annotated[str, Field(json_schema_extra={"enum": list(reports.REPORTS)})]


@router.get("/incidents")
def list_incidents(visit: Reader, state: State | None = None, limit: Limit = 50) -> Objects:
    return [each._asdict() for each in listing.incidents(visit.database, state, limit)]


@router.get("/deals")
def list_deals(
    visit: Reader, board: Version | None = None, event: str | None = None, limit: Limit = 50
) -> Objects:
    return [
        each._asdict()
        for each in listing.deals(visit.database, board=board, event=event, limit=limit)
    ]


@router.get("/deals/{deal}")
def show(visit: Reader, deal: str, at: Version | None = None) -> Summary:
    return summary(visit.load(deal, at))


@router.get("/deals/{deal}/history")
def show_history(visit: Reader, deal: str) -> Objects:
    return events(visit.load(deal))


@router.get("/deals/{deal}/equity")
def equity(visit: Reader, deal: str) -> dict[str, Any]:
    case = visit.load(deal)
    return advice_summary(case, advice_on(case, visit.site.solver))


@router.get("/deals/{deal}/effect")
def effect(
    visit: Reader,
    deal: str,
    others: Annotated[list[Annotated[int, Field(ge=-7600, le=7600)]] | None, Query()] = None,
) -> Objects:
    case = visit.load(deal)
    return comparison.effect_summary(case, comparison.field(visit.database, case, others or ()))


@router.get("/deals/{deal}/line")
def try_a_line(
    visit: Reader,
    deal: str,
    frame: Annotated[int, Query(ge=0, le=10_000)],
    card: Annotated[list[CardField] | None, Query()] = None,
    at: Version | None = None,
) -> dict[str, Any]:
    """Play on from a frame of the replay, storing nothing. `values` are declarer's totals."""
    frames, values = tried_line(visit.load(deal, at), frame, card or (), visit.site.solver)
    first, *rest = map(shown, frames)
    hint = tr("Tap a card. Beside each is declarer's total with best play.")
    return {"frames": [first | {"text": hint}, *rest], "values": values}


@router.get("/deals/{deal}/dossier", response_class=Response)
def dossier(
    visit: Official, deal: str, anonymous: bool = False, standings: bool = True
) -> Response:
    options, short = document.Options(anonymous, standings=standings), visit.load(deal).short_id
    content = document.write(visit.database, deal, options, visit.site.solver, signing.own_key())
    return download(content, f"renonce-{short}.html", "text/html")


@router.get("/deals/{deal}/export", response_class=Response)
def export(visit: Official, deal: str, format: Literal["pbn", "lin", "table"]) -> Response:
    case = visit.load(deal)
    written = list(exporting.export(visit.database, exporting.Format(format), [deal]))
    if omitted := next((each for each in written if isinstance(each, Refused)), None):
        raise omitted
    suffix = "txt" if format == "table" else format
    return download("".join(map(str, written)), f"renonce-{case.short_id}.{suffix}")


def _add_route(path: str, kind: type[Asked]) -> None:
    def ask(visit: Visit, deal: str, asked: Asked, idempotency_key: str | None = None) -> Summary:
        request = visit.request(
            idempotency_key, asked.model_dump(exclude={"version"}), asked.version
        )
        return summary(asked.perform(visit.database, deal, request))

    ask.__annotations__ |= {
        "visit": Annotated[Visit, who_may(kind.right)],
        "asked": kind,
        "idempotency_key": Annotated[str | None, Header()],
    }
    router.post(f"/deals/{{deal}}/{path}", name=kind.__name__, description=kind.__doc__)(ask)


for _path, _kind in BY_PATH.items():
    _add_route(_path, _kind)


class Pasted(BaseModel):
    text: str = Field(description="PBN, LIN, a handviewer address or a table record.")
    laws: RuleSet = RuleSet.LAWS_2017


@router.post("/check")
def check(visit: Director, pasted: Pasted) -> list[Summary]:
    """Rule on the deals in a text, and store nothing."""
    found = checking.check([given("text", pasted.text.encode(errors="replace"))], pasted.laws)
    return [summary(each) for each in checking.deals_only(found)]


def imported(visit: Visit, name: str, content: bytes, laws: RuleSet) -> list[Case]:
    files, request = [given(name, content)], visit.request()
    found = importing.import_files(visit.database, files, laws, request, logs=False)
    return [each.case for each in checking.deals_only(found)]


@router.post("/import")
def import_(visit: Director, pasted: Pasted) -> list[Summary]:
    """Store the deals in a text. None is stored twice."""
    return list(
        map(summary, imported(visit, "text", pasted.text.encode(errors="replace"), pasted.laws))
    )


def _blank_is_none(value: object) -> object:
    return value or None


Blank = BeforeValidator(_blank_is_none)


class Sift(BaseModel):
    event: Annotated[str | None, Blank] = None
    since: Annotated[date | None, Blank] = None
    until: Annotated[date | None, Blank] = None
    as_of: Annotated[Time | None, Blank] = None
    clause: Annotated[str | None, Blank] = None
    cause: Annotated[str | None, Blank] = None
    appeal: Annotated[str | None, Blank] = None

    def run(self, visit: Visit, *names: str) -> list[reports.Table]:
        if set(names) - set(reports.REPORTS):
            raise Refused(tr("The reports are {names}.", names=list(reports.REPORTS)))
        filters = reports.Filters(**self.model_dump(exclude={"as_of"}))
        with reports.as_of(visit.database, self.as_of and self.as_of.astimezone()) as tables:
            return [reports.run(tables, name, filters) for name in names]


@router.get("/reports/{name}")
def report(visit: Reader, name: ReportName, sift: Annotated[Sift, Query()]) -> Objects:
    return list(sheets.objects(*sift.run(visit, name)[0]))


@router.get("/reports/{name}/csv", response_class=Response)
def report_as_csv(visit: Reader, name: ReportName, sift: Annotated[Sift, Query()]) -> Response:
    (table,) = sift.run(visit, name)
    return download("\ufeff" + "".join(sheets.csv_lines(*table)), f"{name}.csv", "text/csv")


@router.get("/verification")
def verify(visit: Official) -> verifying.Verification:
    return verifying.verify(visit.database)


@router.post("/checkpoints", response_class=Response)
def checkpoint(visit: Director) -> Response:
    return download(checkpoints.checkpoint(visit.database, signing.own_key()), "renonce.checkpoint")


class Forget(BaseModel):
    name: Words = Field(max_length=200)
    dry_run: bool = False


@router.post("/erasures")
def forget(visit: Director, asked: Forget) -> erasing.Erasure:
    """Erase a person's name, and the free text that holds it, for good."""
    return erasing.forget(visit.database, asked.name, visit.request(), dry_run=asked.dry_run)
