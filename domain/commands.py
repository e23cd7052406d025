"""What can be asked of a deal.

Most of what a director types is a plain fact, and the event itself is the request to record it.
The commands here are those that need the deal before they can become an event.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from renonce.domain.cards import Card
from renonce.domain.events import Event
from renonce.domain.rulings import Action
from renonce.domain.seats import Seat


@dataclass(frozen=True, slots=True)
class PlayCard:
    """Play this card from the hand whose turn it is."""

    card: Card | None


class PlayTrick(NamedTuple):
    """Play these cards, given by seat, in the order that the last trick's winner sets."""

    cards: dict[Seat, Card]
    leader: Seat | None = None
    marked: tuple[Seat, ...] = ()
    last: bool = False
    """A seat left out had not played yet, rather than played a card that nobody noted."""


@dataclass(frozen=True, slots=True)
class Change:
    action: Action
    version: int
    commands: "Sequence[Command]" = ()


@dataclass(frozen=True, slots=True)
class FixRecord:
    """Make these changes together, provided that all that follows could still have happened."""

    changes: Sequence[Change]
    reason: str


Command = PlayCard | PlayTrick | FixRecord | Event
