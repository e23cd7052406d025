"""The replay, and lines that were never played."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse

from renonce.adapters.application.equity import Review, TryLine
from renonce.adapters.application.rights import Right
from renonce.adapters.errors import NoAdvice, Refused, UnknownDeal
from renonce.adapters.pages.deals import DealView, frame_data
from renonce.adapters.solver import client as solver
from renonce.adapters.web.responses import page, status_of
from renonce.adapters.web.visitors import EarlierVersion, Reader
from renonce.adapters.wording import citations
from renonce.adapters.wording.terms import tr

router = APIRouter(prefix="/deals/{deal}")


@router.get("/replay")
def replay(
    request: Request, visit: Reader, deal: str, at: EarlierVersion, standings: bool = False
) -> Response:
    case, advice, others = visit.execute(Review.of(deal=deal, at=at))
    is_waiting = case.assessment.deal.proceedings.pending_appeal and not case.as_of
    return page(
        request,
        "replay.html",
        view=DealView(case, advice, others) if standings else DealView(case, advice),
        offer_standings=others.scores and not standings,
        has_a_solver=solver.is_installed(),
        hear=is_waiting and visit.may(Right.HEAR_APPEALS),
    )


@router.get("/line")
def line(
    visit: Reader,
    deal: str,
    frame: int,
    card: Annotated[list[str] | None, Query()] = None,
    at: int | None = None,
) -> Response:
    """Play a line for `try.js`. Unlike the API, do so even if no solver can value it."""
    with citations.marking(False):
        try:
            command = TryLine.of(
                deal=deal, at=at, frame=frame, cards=card or [], valued=solver.is_installed()
            )
            frames, values = visit.execute(command)
        except UnknownDeal:
            raise
        except (NoAdvice, Refused) as error:
            return JSONResponse({"detail": str(error)}, status_of(error))
        first, *rest = map(frame_data, frames)
    return JSONResponse({"frames": [first | {"text": tr("Tap a card.")}, *rest], "values": values})
