"""The commands that a deal accepts.

Most of what a director types is a plain fact, and the event itself is the request to record it.
The commands here are those that need the deal before they can become an event.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from renonce.domain.cards import Card
from renonce.domain.disputes import GiveAccount
from renonce.domain.events import Event
from renonce.domain.proceedings.commands import AskDecision
from renonce.domain.rulings import Action
from renonce.domain.seats import Seat

_COLUMNS = {
    first: {leader: tuple(map(first.clockwise.index, leader.clockwise)) for leader in Seat}
    for first in Seat
}


@dataclass(frozen=True, slots=True)
class PlayCard:
    """Play this card from the hand whose turn it is."""

    card: Card | None


@dataclass(slots=True)
class PlayTrick:
    """Play these cards, in the order that the last trick's winner sets."""

    first: Seat
    cards: list[Card | None]
    """There is one card for each seat, clockwise from `first`."""
    leader: Seat | None = None
    marked: tuple[Seat, ...] = ()
    last: bool = False
    """The trick is unfinished: a seat with no card had not yet played."""

    def led_by(self, leader: Seat) -> list[Card | None]:
        first, second, third, fourth = _COLUMNS[self.first][leader]
        cards = self.cards
        return [cards[first], cards[second], cards[third], cards[fourth]]


@dataclass(frozen=True, slots=True)
class Change:
    """One edit that a fix asks for. Its commands have yet to be checked."""

    action: Action
    version: int
    commands: "Sequence[Command]" = ()


@dataclass(frozen=True, slots=True)
class FixRecord:
    """Make these changes together, provided that all that follows could still have happened."""

    changes: Sequence[Change]
    reason: str


Command = PlayCard | PlayTrick | FixRecord | GiveAccount | AskDecision | Event
