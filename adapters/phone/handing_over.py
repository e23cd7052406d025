"""The routes by which a phone hands its incidents over to the club's computer."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse

from renonce.adapters.application import parcels
from renonce.adapters.application.parcels import Pack
from renonce.adapters.phone.outbox import Outbox, Sent
from renonce.adapters.web.responses import download
from renonce.adapters.web.visitors import Director, Visit
from renonce.adapters.wording import decisions, reasoning
from renonce.adapters.wording.terms import short_id, term, tr
from renonce.domain.session.events import SessionOpened
from renonce.projections.incident import State
from renonce.projections.trail import session_of

router = APIRouter(prefix="/outbox")
_MOST_LISTED = 20


def _outbox(request: Request) -> Outbox:
    outbox: Outbox = request.app.state.outbox
    return outbox


Box = Annotated[Outbox, Depends(_outbox)]


def _title(visit: Visit, id: str) -> str:
    """Return a title with the time and the id, so that two bare calls can be told apart."""
    log = parcels.history(visit.context.database, id)
    if isinstance(log[0].event, SessionOpened):
        name = session_of(log).name
        parts = [tr("The session's boards and scores"), name and term(name)]
    else:
        deal = visit.load(id).assessment.deal
        table = deal.setting.details.get("table")
        parts = [reasoning.title(deal), table and tr("table {number}", number=table)]
        if deal.proceedings.voided:  # A call back to a table leaves one, as does a cancelled call.
            parts.append(tr(decisions.STATES[State.VOID]))
    opened = f"{log[0].envelope.at.astimezone():%Y-%m-%d %H:%M}"
    return " · ".join(filter(None, [*parts, opened, short_id(id)]))


@router.get("")
def listed(visit: Director, outbox: Box) -> Response:
    """List what is still to be sent, and what is in the last parcel, which may not have arrived."""

    def titles(ids: list[str]) -> list[str]:
        first, more = ids[:_MOST_LISTED], len(ids) - _MOST_LISTED
        return [_title(visit, id) for id in first] + [tr("And {n} more", n=more)] * (more > 0)

    sent, unconfirmed = outbox.kept.sent, outbox.unconfirmed
    return JSONResponse(
        {
            "titles": titles([id for id in outbox.waiting if id not in unconfirmed]),
            "unconfirmed": titles([id for id in outbox.waiting if id in unconfirmed]),
            "sent": sent.model_dump() if sent and unconfirmed else None,
        }
    )


@router.get("/ready")
def ready() -> Response:
    """Send an empty response, for the count of waiting cases that every response carries."""
    return Response(status_code=204)


@router.get("/parcel")
def parcel(visit: Director, outbox: Box) -> Response:
    """Make a parcel of what is waiting, or of everything if nothing is, in case one was lost."""
    made = visit.execute(Pack.of(since=outbox.since))
    name = f"renonce-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.renonce"
    response = download(b"".join(made.content), name, "application/octet-stream")
    response.headers["renonce-key"] = made.key
    response.headers["renonce-cursor"] = str(outbox.kept.seen)
    return response


@router.post("/sent")
def sent(outbox: Box, name: str, cursor: int) -> Response:
    outbox.note_sent(Sent(name=name, cursor=cursor))
    return Response(status_code=204)


@router.post("/arrived")
def arrived(outbox: Box, cursor: int) -> Response:
    outbox.confirm(cursor)
    return Response(status_code=204)
