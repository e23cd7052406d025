"""Showing, listing and searching for deals."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import Annotated, Literal, NamedTuple, cast

from pydantic import Field

from renonce.adapters.application import repository
from renonce.adapters.application.anonymity import with_withheld_texts_marked
from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import AFTER, LIMIT, At, Blank, Command, DealName
from renonce.adapters.application.context import Context
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.rights import Right
from renonce.adapters.application.session_facts import up_to_date
from renonce.adapters.application.summary import ListedSummary
from renonce.adapters.errors import Refused
from renonce.adapters.store import lists
from renonce.adapters.store.database import Database, Transaction
from renonce.adapters.wording import decisions, reasoning, slip
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.notation import ENGLISH, plain
from renonce.adapters.wording.terms import sentence, short_id, term, tr
from renonce.domain.irregularities import Kind
from renonce.domain.seats import Seat
from renonce.projections.incident import State


class Listed(NamedTuple):
    id: str
    state: str | None
    event: str | None
    date: str | None
    board: int | None
    table_name: str | None
    contract: str | None
    declarer: str | None
    revokes: int
    updated_at: str
    appeal_deadline: str | None
    kinds: str | None

    @property
    def short_id(self) -> str:
        return short_id(self.id)

    @property
    def status(self) -> str:
        return tr(decisions.STATES[State(self.state)]) if self.state else ""

    @property
    def about(self) -> str:
        """Name the kinds of call on the deal."""
        kinds = (self.kinds or "").split()
        return sentence(", ".join(tr(reasoning.KINDS[each]) for each in kinds))

    @property
    def declared(self) -> str:
        declarer = Seat(self.declarer) if self.declarer else None
        return reasoning.declared(ENGLISH.read_contract(self.contract or ""), declarer)

    @property
    def occasion(self) -> str:
        table = self.table_name and tr("table {number}", number=self.table_name)
        return " · ".join(filter(None, (self.event, self.date, table)))

    @property
    def closes(self) -> str:
        return term(datetime.fromisoformat(self.appeal_deadline)) if self.appeal_deadline else ""

    @property
    def cursor(self) -> str:
        """Give it as `after`, for the page that follows this row."""
        return f"{self.updated_at[:19]}_{self.id}"

    def summary(self) -> ListedSummary:
        more = {"kinds": (self.kinds or "").split(), "cursor": self.cursor}
        return cast(ListedSummary, self._asdict() | more)


def incidents(
    database: Database,
    state: State | None = None,
    limit: int = 50,
    after: str | None = None,
    kind: str | None = None,
) -> list[Listed]:
    with database.reading() as transaction:
        found = lists.incidents(transaction, state, kind, limit, place(after))
    return [Listed(*row) for row in found]


def deals(
    database: Database,
    *,
    board: int | None = None,
    event: str | None = None,
    limit: int = 50,
    after: str | None = None,
) -> list[Listed]:
    with database.reading() as transaction:
        found = lists.deals(transaction, board, event, limit, place(after))
    return [Listed(*row) for row in found]


def place(cursor: str | None) -> lists.PageEnd | None:
    if cursor is None:
        return None
    if not (match := re.fullmatch(r"([0-9T:-]{19})_([0-9a-f-]{36})", cursor)):
        message = tr("“{word}” is not a place in this list.", word=cursor[:60])
        raise Refused(message, code="bad-cursor")
    return lists.PageEnd(f"{match[1]}+00:00", match[2])


Number = Annotated[int, Field(ge=1, le=10**9)]
KindOfCall = Annotated[
    Literal["revoke"] | Kind | None,
    Blank,
    Help(
        N_("Kind of call"), N_("Only this kind of call."), metavar="KIND", choices=reasoning.KINDS
    ),
]


class AboutDeal(Command):
    """Base class for a question about one deal."""

    right = Right.READ
    deal: DealName
    at: At = None

    def case(self, context: Context) -> Case:
        case = context.load(self.deal, self.at)
        if not context.person.may(Right.READ_NAMES):  # He is shown no text at all.
            return case
        return with_withheld_texts_marked(context.database, case)


class Show(AboutDeal):
    """Return the deal with its whole history."""

    def run(self, context: Context) -> Case:
        return self.case(context)


class Slip(NamedTuple):
    case: Case
    rows: list[tuple[str, str]]


class WriteSlip(AboutDeal):
    """Word the ruling slip that the players take away."""

    right = Right.READ_NAMES

    def run(self, context: Context) -> Slip:
        case = up_to_date(context.database, self.case(context))
        return Slip(case, slip.slip(case.assessment, case.log, case.as_of or datetime.now(UTC)))


class Page(NamedTuple):
    rows: Sequence[Listed]
    next: str | None
    """The `after` that gives the next page, or `None` on the last page."""


class _List(Command):
    right = Right.READ
    limit: Annotated[Number, LIMIT] = 50
    after: Annotated[str | None, AFTER] = None

    def page(self, one_more: Sequence[Listed]) -> Page:
        rows = one_more[: self.limit]
        return Page(rows, rows[-1].cursor if len(one_more) > self.limit else None)


class ListIncidents(_List):
    """List the incidents, the latest first."""

    state: Annotated[State | None, Help(N_("Only those in this state."), metavar="STATE")] = None
    kind: KindOfCall = None

    def run(self, context: Context) -> Page:
        found = incidents(context.database, self.state, self.limit + 1, self.after, self.kind)
        return self.page(found)


class ListDeals(_List):
    """List the deals, the latest first, with or without an incident."""

    board: Annotated[Number | None, Help(N_("Only this board."))] = None
    event: Annotated[str | None, Blank, Help(N_("Only this event."))] = None

    def run(self, context: Context) -> Page:
        found = deals(
            context.database,
            board=self.board,
            event=self.event,
            limit=self.limit + 1,
            after=self.after,
        )
        return self.page(found)


class CountDeals(Command):
    right = Right.READ

    def run(self, context: Context) -> int:
        return repository.size(context.database)


_COUNTED = 1000
"""Deals are counted this many at a time, so that a page costs no more in a large log."""


class Hit(NamedTuple):
    deal: Listed
    room: str | None
    score_ns: int | None
    """This is the score at the table, before any ruling."""


class Found(NamedTuple):
    hits: list[Hit]
    skipped: int
    total: int
    previous: str | None
    """This is the `after` that gives the page before, or `None` if that is the first."""
    more: bool = False
    """This is true if the counting stopped at `total`, and there are more."""

    @property
    def next(self) -> str | None:
        return self.hits[-1].deal.cursor if self.skipped + len(self.hits) < self.total else None


class Search(Command):
    """Find deals, the latest first. A page starts after a deal, so new ones do not shift it."""

    right = Right.READ
    event: str = Field("", max_length=200)
    """Words of its name, or parts of them, in any order and case, with or without accents."""
    room: str = Field("", max_length=200)
    board: Number | None = None
    since: date | None = None
    until: date | None = None
    incidents: bool = False
    kind: KindOfCall = None
    limit: Number = 50
    after: str | None = None

    def run(self, context: Context) -> Found:
        after = place(self.after)
        with context.database.reading() as transaction:
            wanted = self._wanted(transaction)

            def hits(skip: int, limit: int) -> list[Hit]:
                rows = lists.found(transaction, wanted, skip, limit)
                return [Hit(Listed(*rest), room, score) for room, score, *rest in rows]

            skipped = lists.how_many(transaction, wanted, after.id) if after else 0
            earlier = skipped - self.limit
            previous = hits(earlier - 1, 1)[0].deal.cursor if earlier > 0 else None
            most = ((skipped + self.limit) // _COUNTED + 1) * _COUNTED
            total = lists.how_many(transaction, wanted, most=most + 1)
            page = hits(skipped, self.limit)
            return Found(page, skipped, min(total, most), previous, more=total > most)

    def _wanted(self, transaction: Transaction) -> lists.SearchFilter:
        """Labels are matched here, since the two databases fold case and accents differently."""
        events = rooms = None
        if words := plain(self.event).split():
            known = lists.events(transaction)
            events = [each for each in known if all(word in plain(each) for word in words)]
        if self.room:
            known = lists.rooms(transaction)
            rooms = [each for each in known if plain(each) == plain(self.room)]
        return lists.SearchFilter(
            events, rooms, self.board, self.since, self.until, self.incidents, self.kind
        )


class Rooms(Command):
    """List the rooms that deals were played in, each once however files spelt it."""

    right = Right.READ

    def run(self, context: Context) -> dict[str, str]:
        with context.database.reading() as transaction:
            return {plain(each): each for each in lists.rooms(transaction)}
