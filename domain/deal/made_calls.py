"""The part of a deal's state that holds the auction, call by call."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from renonce.domain.contract import Call, Contract
from renonce.domain.seats import Seat

if TYPE_CHECKING:
    from renonce.domain.deal.irregularity import Irregularity


@dataclass(slots=True, eq=False)
class MadeCall:
    """One call of the auction, whether it stands or not."""

    seat: Seat
    call: Call
    due: Seat
    """Whose turn it was."""
    moment: int = 0
    is_implied: bool = False
    """It is a pass that he was bound to make, and that the next player did not wait for."""
    is_examined: bool = True
    withdrawn_by: Irregularity | None = None

    @property
    def is_withdrawn(self) -> bool:
        return self.withdrawn_by is not None

    def withdraw(self, cause: Irregularity | None) -> None:
        self.withdrawn_by = cause

    def find_turn(self, due: Seat) -> None:
        self.due = due

    def note_examined(self, *, is_examined: bool = True) -> None:
        self.is_examined = is_examined


@dataclass(slots=True, eq=False)
class Auction:
    """The calls that were recorded one by one. `auction.calls` also gives a whole auction's."""

    calls: list[MadeCall] = field(default_factory=list)
    outcome: tuple[tuple[Contract, Seat] | None, bool] = (None, False)
    """The contract and declarer that they have reached, and whether all four have passed."""

    @property
    def last_moment(self) -> int:
        return self.calls[-1].moment if self.calls else 0

    def take_up(self, calls: list[MadeCall]) -> None:
        self.calls = calls

    def make(self, made: MadeCall) -> None:
        self.calls.append(made)
        made.note_examined(is_examined=False)

    def put_before(self, made: MadeCall, implied: MadeCall) -> None:
        self.calls.insert(self.calls.index(made), implied)

    def swap_the_last_two(self) -> None:
        first, second = self.calls[-2:]
        del self.calls[-2:]
        self.make(second)
        self.make(first)

    def withdraw(self, made: MadeCall, cause: Irregularity, *, with_later_calls: bool) -> None:
        for each in self.calls[self.calls.index(made) :] if with_later_calls else [made]:
            each.withdraw(each.withdrawn_by or cause)

    def restore(self, cause: Irregularity) -> None:
        """Let the calls that it withdrew stand again, since a later finding has overruled it."""
        for each in self.calls:
            if each.withdrawn_by is cause:
                each.withdraw(None)

    def note_outcome(self, reached: tuple[Contract, Seat] | None, is_passed_out: bool) -> None:
        self.outcome = reached, is_passed_out
