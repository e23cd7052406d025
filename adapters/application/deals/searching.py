"""Finding deals from what a person remembers of them."""

from datetime import date
from typing import NamedTuple

from pydantic import Field

from renonce.adapters.application.asking import Asked
from renonce.adapters.application.deals import listing
from renonce.adapters.application.deals.listing import Listed
from renonce.adapters.application.deals.questions import Number
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.people.rights import May
from renonce.adapters.store import lists
from renonce.adapters.store.database import Transaction
from renonce.adapters.wording.notation import plain

_COUNTED = 1000
"""Deals at a time, so that a page costs no more in a large log."""


class Hit(NamedTuple):
    deal: Listed
    room: str | None
    score_ns: int | None
    """At the table."""


class Found(NamedTuple):
    hits: list[Hit]
    skipped: int
    total: int
    previous: str | None
    """Give it as `after`, for the page before. `None` if that is the first."""
    more: bool = False
    """Than `total`, where the counting stopped."""

    @property
    def next(self) -> str | None:
        return self.hits[-1].deal.cursor if self.skipped + len(self.hits) < self.total else None


class Search(Asked):
    """The latest first. A page starts after a deal, so new deals do not shift it."""

    right = May.READ
    event: str = Field("", max_length=200)
    """Words of its name, or parts of them, in any order and case, with or without accents."""
    room: str = Field("", max_length=200)
    board: Number | None = None
    since: date | None = None
    until: date | None = None
    incidents: bool = False
    limit: Number = 50
    after: str | None = None

    def run(self, desk: Desk) -> Found:
        after = listing.place(self.after)
        with desk.database.reading() as transaction:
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
        return lists.SearchFilter(events, rooms, self.board, self.since, self.until, self.incidents)


class Rooms(Asked):
    """Those that deals were played in, each once however files wrote it."""

    right = May.READ

    def run(self, desk: Desk) -> dict[str, str]:
        with desk.database.reading() as transaction:
            return {plain(each): each for each in lists.rooms(transaction)}
