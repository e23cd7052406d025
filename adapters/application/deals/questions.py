"""Reading a deal, and finding one."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from renonce.adapters.application import repository
from renonce.adapters.application.asking import AFTER, LIMIT, Asked, At, Blank, DealName
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals import listing
from renonce.adapters.application.deals.listing import Listed
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.given import Help
from renonce.adapters.application.people.rights import May
from renonce.adapters.application.sessions.consulting import up_to_date
from renonce.adapters.wording import slip
from renonce.adapters.wording.language import N_
from renonce.projections.incident import State

Number = Annotated[int, Field(ge=1, le=10**9)]


class AboutDeal(Asked):
    """Base class for a question about one deal."""

    right = May.READ
    deal: DealName
    at: At = None

    def case(self, desk: Desk) -> Case:
        return desk.load(self.deal, self.at)


class Show(AboutDeal):
    """Return the deal with its whole history."""

    def run(self, desk: Desk) -> Case:
        return self.case(desk)


class Slip(NamedTuple):
    case: Case
    rows: list[tuple[str, str]]


class WriteSlip(AboutDeal):
    """Word the ruling slip that the players take away."""

    right = May.READ_NAMES

    def run(self, desk: Desk) -> Slip:
        case = up_to_date(desk.database, self.case(desk))
        return Slip(case, slip.slip(case.assessment, case.log))


class Page(NamedTuple):
    rows: Sequence[Listed]
    next: str | None
    """The `after` that gives the next page, or `None` on the last page."""


class _List(Asked):
    right = May.READ
    limit: Annotated[Number, LIMIT] = 50
    after: Annotated[str | None, AFTER] = None

    def page(self, one_more: Sequence[Listed]) -> Page:
        rows = one_more[: self.limit]
        return Page(rows, rows[-1].cursor if len(one_more) > self.limit else None)


class ListIncidents(_List):
    """List the incidents, the latest first."""

    state: Annotated[State | None, Help(N_("Only those in this state."), metavar="STATE")] = None

    def run(self, desk: Desk) -> Page:
        return self.page(listing.incidents(desk.database, self.state, self.limit + 1, self.after))


class ListDeals(_List):
    """List the deals, the latest first, with or without an incident."""

    board: Annotated[Number | None, Help(N_("Only this board."))] = None
    event: Annotated[str | None, Blank, Help(N_("Only this event."))] = None

    def run(self, desk: Desk) -> Page:
        found = listing.deals(
            desk.database,
            board=self.board,
            event=self.event,
            limit=self.limit + 1,
            after=self.after,
        )
        return self.page(found)


class CountDeals(Asked):
    right = May.READ

    def run(self, desk: Desk) -> int:
        return repository.size(desk.database)
