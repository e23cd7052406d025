"""A revoke told in a few facts, with no cards."""

from collections.abc import Callable, Iterator
from typing import Annotated, TypeVar

from pydantic import Field

from renonce.adapters.application.deals.interview import Interview
from renonce.adapters.application.given import Given
from renonce.adapters.errors import Invalid
from renonce.adapters.formats.record import Unreadable
from renonce.adapters.formats.table import reader as table
from renonce.adapters.formats.table.words import Words
from renonce.adapters.wording.language import typed
from renonce.adapters.wording.notation import NOTATIONS
from renonce.domain import events as e
from renonce.domain.clauses import RuleSet
from renonce.domain.commands import Command
from renonce.domain.events import Noticed, WonBy
from renonce.domain.seats import Role, Seat
from renonce.domain.values import TrickCount, TrickNumber

__all__ = ["Facts", "Noticed", "WonBy"]

T = TypeVar("T")


class Facts(Given):
    """Seats, the contract and the vulnerability are in the notation typed."""

    offender: Role | None = None
    seat: str | None = None
    trick: TrickNumber | None = None
    won_by: WonBy | None = None
    later: TrickCount | None = None
    not_established: bool = False
    noticed: Noticed | None = None
    repeat: bool = False
    both_sides: bool = False
    penalty_card: bool = False
    board: Annotated[int, Field(ge=1, le=9999)] | None = None
    contract: str | None = None
    declarer: str | None = None
    vulnerable: str | None = None
    tricks: TrickCount | None = None
    laws: RuleSet = RuleSet.LAWS_2017

    def interview(self, *, can_ask: bool = False) -> Interview:
        """With nobody to ask, play is taken to be over."""
        seat, declarer = self._read("seat", Words.seat), self._read("declarer", Words.seat)
        if seat and not declarer and self.offender in (Role.DECLARER, Role.DUMMY):
            declarer = seat if self.offender is Role.DECLARER else seat.partner
        given = {
            "offender": self.offender or (seat.role(declarer) if seat and declarer else None),
            "seat": seat,
            "stage": self._stage(can_ask=can_ask),
            "special": self._special(),
            "trick": self.trick,
            "won-by": self.won_by,
            "later": self.later,
        }
        answers = {f"1.{topic}": str(each) for topic, each in given.items() if each is not None}
        return Interview(answers, self.laws, list(self._setting(declarer)))

    def _stage(self, *, can_ask: bool) -> str | None:
        if self.not_established:
            return "open"
        known_at_the_end = (self.won_by, self.later, self.tricks, self.noticed)
        if can_ask and all(each is None for each in known_at_the_end):
            return None
        return "over"

    def _special(self) -> str | None:
        flags = {
            "repeat": self.repeat,
            "both-sides": self.both_sides,
            "penalty-card": self.penalty_card,
        }
        said = [flag for flag, is_set in flags.items() if is_set]
        if self.noticed:
            said.insert(0, self.noticed)
        return " ".join(said) or None

    def _setting(self, declarer: Seat | None) -> Iterator[Command]:
        if self.board:
            yield e.BoardMarked(number=self.board)
        if marked := self._read("vulnerable", table.vulnerable):
            yield marked
        if self.contract or declarer:
            contract = self._read("contract", Words.contract)
            yield e.ContractReached(contract=contract, declarer=declarer)
        if self.tricks is not None:
            yield e.ResultAgreed(tricks=self.tricks)

    def _read(self, name: str, reader: Callable[[Words], T]) -> T | None:
        if (written := getattr(self, name)) is None:
            return None
        try:
            words = Words(written, NOTATIONS[typed.get()])
            value = reader(words)
            words.end()
        except Unreadable as error:
            raise Invalid(str(error), code="unreadable-fact", fields=[name]) from None
        return value
