"""The lists of incidents and of deals."""

import re
from datetime import datetime
from typing import NamedTuple, cast

from renonce.adapters.application.results import ListedSummary
from renonce.adapters.errors import Refused
from renonce.adapters.store import lists
from renonce.adapters.store.database import SHORT_ID, Database
from renonce.adapters.wording import decisions, reasoning
from renonce.adapters.wording.notation import ENGLISH
from renonce.adapters.wording.terms import term, tr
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

    @property
    def short_id(self) -> str:
        return self.id[-SHORT_ID:]

    @property
    def status(self) -> str:
        return tr(decisions.STATES[State(self.state)]) if self.state else ""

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
        return cast(ListedSummary, {**self._asdict(), "cursor": self.cursor})


def incidents(
    database: Database, state: State | None = None, limit: int = 50, after: str | None = None
) -> list[Listed]:
    with database.reading() as transaction:
        found = lists.incidents(transaction, state, limit, place(after))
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
