"""The tricks whose cards may still be changed, and what was done by order."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from renonce.domain.events import (
    Event,
)
from renonce.domain.laws.law62 import Reopening
from renonce.domain.seats import Seat


@dataclass(slots=True, eq=False)
class Corrections:
    reopenings: tuple[Reopening, ...] = ()
    departures: list[Event] = field(default_factory=list)

    def reopen(self, reopening: Reopening) -> None:
        self.reopenings += (reopening,)

    def note_change(self, seat: Seat) -> None:
        self.reopenings = tuple(
            replace(each, changed=each.changed | {seat}) for each in self.reopenings
        )

    def close(self) -> None:
        """Play has moved on, so no card may be changed any more."""
        self.reopenings = ()

    def note_departure(self, event: Event) -> None:
        self.departures.append(event)
