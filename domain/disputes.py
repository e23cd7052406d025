"""Play that the two sides tell differently."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from renonce.domain.events import THE_PLAY, Event, ProceedingsEvent, TableEvent
from renonce.domain.seats import Seat, Side
from renonce.domain.values import Words

if TYPE_CHECKING:
    from renonce.domain.commands import Command

Witness = Seat | Side


@dataclass(frozen=True, slots=True)
class GiveAccount:
    by: Witness
    commands: "Sequence[Command]"


class AccountGiven(ProceedingsEvent):
    """A side gave one line of its version. It follows the agreed record and changes none of it."""

    calls_the_director = True

    by: Witness
    events: tuple[Event, ...]

    def nested_events(self) -> Sequence[Event]:
        return self.events

    def subjects(self) -> set[Hashable]:
        return {("account", self.by)}


class AccountAdopted(TableEvent):
    """That account, as told so far, becomes the record in place of any earlier one (Law 85A)."""

    is_in_the_proceedings = True
    can_be_in_an_account = False

    by: Witness
    text: Words | None = None

    def subjects(self) -> set[Hashable]:
        return {"finding", THE_PLAY, ("account", self.by)}
