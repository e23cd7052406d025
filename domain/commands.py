"""The commands that a deal accepts.

Most of what a director types is a plain fact, and the event itself is the request to record it.
The commands here are those that need the deal before they can become an event.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from renonce.domain import rulings as r
from renonce.domain.cards import Card
from renonce.domain.contract import Call, Contract
from renonce.domain.events import Event
from renonce.domain.laws.law12 import Average
from renonce.domain.laws.law78 import OtherTables
from renonce.domain.rulings import EditAction
from renonce.domain.seats import Seat, Side, Witness


class Outcome(NamedTuple):
    """A result that the board might have had, and its weight as a percentage."""

    weight: int | Fraction
    tricks: int | None
    """With no tricks, the board is passed out."""
    contract: Contract | None = None
    declarer: Seat | None = None


Award = Average | r.Figure | Sequence[Outcome]


@dataclass(frozen=True, slots=True)
class Judgement:
    """A director's or a committee's answer on equity, from which the deal works out a ruling."""

    equity: r.Equity
    ns: Award = ()
    ew: Award = ()
    law: str | None = None
    reason: str | None = None
    others: OtherTables = field(default_factory=OtherTables)


@dataclass(frozen=True, slots=True)
class GiveRuling:
    judgement: Judgement | None
    """This may be None only if no revoke raises the question of equity."""
    at: datetime | None = None


@dataclass(frozen=True, slots=True)
class AmendRuling:
    judgement: Judgement | None
    cause: r.Cause
    at: datetime | None = None


@dataclass(frozen=True, slots=True)
class LodgeAppeal:
    details: r.AppealParticulars


@dataclass(frozen=True, slots=True)
class EndAppeal:
    hearing: r.AppealHearing
    judgement: Judgement | None = None
    side: Side | None = None
    """If both sides have appealed, this names the side whose appeal alone ends."""


@dataclass(frozen=True, slots=True)
class RestoreDeal:
    reason: str | None = None


AskDecision = GiveRuling | AmendRuling | LodgeAppeal | EndAppeal | RestoreDeal


_COLUMNS = {
    first: {leader: tuple(map(first.clockwise.index, leader.clockwise)) for leader in Seat}
    for first in Seat
}


@dataclass(frozen=True, slots=True)
class MakeCall:
    """Make this call for the player whose turn it is."""

    call: Call
    follows_on: bool = False
    """It comes in one breath with the call before, so the director has not come between."""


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
class ProposedEdit:
    """One edit that a fix asks for. Its commands have yet to be checked."""

    action: EditAction
    version: int
    commands: "Sequence[DealCommand]" = ()


@dataclass(frozen=True, slots=True)
class FixRecord:
    """Make these changes together, provided that all that follows could still have happened."""

    changes: Sequence[ProposedEdit]
    reason: str


@dataclass(frozen=True, slots=True)
class GiveAccount:
    """Add these lines to one witness's version of the play."""

    by: Witness
    commands: "Sequence[DealCommand]"


@dataclass(frozen=True, slots=True)
class RecallPlay:
    """Add this play to the agreed record, before the end of play that is already in it."""

    commands: "Sequence[DealCommand]"


DealCommand = (
    MakeCall | PlayCard | PlayTrick | FixRecord | GiveAccount | RecallPlay | AskDecision | Event
)
