"""Who has asked or said what about a revoke."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from renonce.domain.clauses import Clause
from renonce.domain.events import (
    Answer,
)
from renonce.domain.seats import Seat


@dataclass(frozen=True, slots=True)
class Notice:
    """Attention drawn to a revoke."""

    moment: int
    by: Seat | None
    during_play: bool
    trick: int | None = None


@dataclass(frozen=True, slots=True)
class Query:
    by: Seat
    to: Seat
    trick: int | None
    answer: Answer | None
    allowed: bool
    clauses: tuple[Clause, ...]


@dataclass(slots=True, eq=False)
class Attention:
    queries: list[Query] = field(default_factory=list)
    allegations: list[Notice] = field(default_factory=list)
    """Attention drawn when the record showed no revoke for it."""
    called_at: int | None = None
    """The moment of a call to the director whose revoke has not been reported yet."""
    dummy_looked_at: int | None = None
    coincidences: list[tuple[int, int]] = field(default_factory=list)
    """The moments of two acts that happened at once."""

    def log(self, query: Query) -> None:
        self.queries.append(query)

    def allege(self, notice: Notice) -> None:
        self.allegations.append(notice)

    def call_director(self, moment: int) -> None:
        self.called_at = moment

    def hear_report(self) -> None:
        self.called_at = None

    def coincide(self, moments: tuple[int, int]) -> None:
        self.coincidences.append(moments)

    def redate_allegations(self, moments: Mapping[int, int]) -> None:
        self.allegations = [
            replace(each, moment=moments.get(each.moment, each.moment)) for each in self.allegations
        ]

    def dummy_looks(self, moment: int) -> None:
        if self.dummy_looked_at is None:
            self.dummy_looked_at = moment
