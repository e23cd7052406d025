"""The JSON API's parcels, keys and feed of changes."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response, UploadFile
from pydantic import BaseModel

from renonce.adapters.application.exchange import results as r
from renonce.adapters.application.exchange.commands import Keep, NameKey, Pack, Receive, Settle
from renonce.adapters.application.exchange.questions import Changes, Duplicates, Keys
from renonce.adapters.application.summary import Summary, summary
from renonce.adapters.formats.files import given
from renonce.adapters.web.api import FAILURES, Limit, link_to_next
from renonce.adapters.web.api_sessions import Key
from renonce.adapters.web.responses import download
from renonce.adapters.web.visitors import Official, Reader

router = APIRouter(prefix="/api", responses=FAILURES)


class Settlement(BaseModel, extra="forbid"):
    keep: Keep
    reason: str
    version: int | None = None


class Naming(BaseModel, extra="forbid"):
    name: str


@router.get("/parcel", response_class=Response)
def export_cases(
    visit: Official,
    deal: Annotated[list[str] | None, Query()] = None,
    session: str | None = None,
    since: datetime | None = None,
    anonymous: bool = False,
) -> Response:
    """A signed parcel. With no deal or session named, it holds them all."""
    parcel = visit.ask(Pack.of(deals=deal or (), session=session, since=since, anonymous=anonymous))
    return download(b"".join(parcel.content), "cases.renonce", "application/octet-stream")


@router.put("/import")
def import_cases(
    visit: Official,
    file: UploadFile,
    key: str | None = None,
    dry_run: bool = False,
    accept: bool = False,
) -> r.ReceiptSummary:
    """Take in a parcel or a dossier, whole or not at all. Sent again, it adds nothing."""
    sent = given(file.filename or "file", file.file.read())
    receipt = visit.ask(
        Receive.of(file=sent, key=key, dry_run=dry_run, accept=accept, whole_logs=False)
    )
    return receipt.summary(visit.desk.database)


@router.post("/deals/{deal}/settlement")
def settle(
    visit: Official, deal: str, settlement: Settlement, idempotency_key: Key = None
) -> Summary:
    """Choose between competing versions. A number in `keep` is one that the notes show."""
    asked = Settle.of(deal=deal, **dict(settlement))
    return summary(visit.ask(asked, idempotency_key, settlement.model_dump(exclude={"version"})))


@router.get("/changes")
def changes(
    request: Request, response: Response, visit: Reader, after: int = 0, limit: Limit = 1_000
) -> list[r.ChangeSummary]:
    """What the log has gained, in order. Keep the last `cursor`, and give it as `after`."""
    page = visit.ask(Changes.of(after=after, limit=limit))
    if len(page) == limit:
        link_to_next(str(page[-1]["cursor"]), request, response)
    return page


@router.get("/keys")
def keys(visit: Official) -> list[r.KeySummary]:
    """This server's key, and then each one that has been seen or named."""
    return visit.ask(Keys())


@router.put("/keys/{key}")
def name_key(visit: Official, key: str, naming: Naming) -> r.KeySummary:
    """Say whose a key is, once you have checked its fingerprint with them."""
    whole = visit.ask(NameKey.of(key=key, name=naming.name))
    return next(each for each in visit.ask(Keys()) if each["key"] == whole)


@router.get("/duplicates")
def duplicates(visit: Reader, deal: str | None = None) -> list[r.TwinSummary]:
    """Incidents that seem to have been entered in two logs: all of them, or one deal's."""
    return visit.ask(Duplicates.of(deal=deal))
