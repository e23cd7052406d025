"""Play that the two sides tell differently."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from renonce.domain.events import Event
from renonce.domain.seats import Seat, Side
from renonce.domain.values import Words

if TYPE_CHECKING:
    from renonce.domain.commands import Command

Witness = Seat | Side


@dataclass(frozen=True, slots=True)
class GiveAccount:
    by: Witness
    commands: "Sequence[Command]"


class AccountGiven(Event):
    """One line of a side's version. It continues the agreed record, and changes nothing in it."""

    by: Witness
    events: tuple[Event, ...]


class AccountAdopted(Event):
    """Law 85A: that account, as told so far, becomes the record in place of any adopted before."""

    by: Witness
    text: Words | None = None
