"""The history: what was decided, and then everything in order with the cards folded away."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from fastapi import APIRouter, Request, Response

from renonce.adapters.pages.deals import DealView
from renonce.adapters.web.responses import page
from renonce.adapters.web.visitors import EarlierVersion, Reader
from renonce.adapters.wording import exchange
from renonce.adapters.wording import history as wording
from renonce.projections.trail import Recorded, TrailEntry, trail

router = APIRouter(prefix="/deals/{deal}")


class HistoryLine(NamedTuple):
    recorded: Recorded
    text: str
    is_a_card: bool = False
    is_notable: bool = False
    """It brought a revoke to light, or changed its status."""

    @property
    def author(self) -> str:
        return wording.author(self.recorded.envelope)

    @property
    def signer(self) -> str:
        came = self.recorded.arrival
        return exchange.signer(came.key, came.signer) if came else ""


class Part(NamedTuple):
    """What one person recorded at one go."""

    rows: list[HistoryLine]
    folded: bool


def row(entry: TrailEntry) -> HistoryLine:
    return HistoryLine(entry.recorded, wording.entry(entry), entry.is_a_card, bool(entry.changed))


def _parts(rows: Sequence[HistoryLine]) -> Iterator[Part]:
    def occasion(each: HistoryLine) -> tuple[object, ...]:
        envelope = each.recorded.envelope
        minute = None if each.is_a_card else envelope.at.replace(second=0, microsecond=0)
        return each.is_a_card, each.author, each.recorded.arrival, minute

    for _, together in groupby(rows, occasion):
        run = list(together)
        yield Part(run, folded=run[0].is_a_card and len(run) > 1)


@router.get("/history")
def history(request: Request, visit: Reader, deal: str, at: EarlierVersion) -> Response:
    case = visit.load(deal, at)
    rows = [row(each) for each in trail(case.log)]
    decided = [each for each in reversed(rows) if each.recorded.is_a_decision]
    return page(request, "history.html", view=DealView(case), decided=decided, record=_parts(rows))
