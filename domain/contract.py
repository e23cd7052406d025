"""Contracts and vulnerability, and the contract that an auction reaches."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from pydantic import Field

from renonce.domain.cards import Suit
from renonce.domain.seats import Seat, Side
from renonce.domain.values import Value


class Strain(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"
    NO_TRUMP = "NT"

    @cached_property
    def trump(self) -> Suit | None:
        return None if self is Strain.NO_TRUMP else Suit(self)


class Doubling(StrEnum):
    UNDOUBLED = ""
    DOUBLED = "X"
    REDOUBLED = "XX"


class Vulnerability(StrEnum):
    NONE = "none"
    NS = "ns"
    EW = "ew"
    ALL = "all"

    def covers(self, side: Side) -> bool:
        return self in (Vulnerability.ALL, side)


class Contract(Value):
    """A contract. An ending may give only the strain, and then there is no level and no score."""

    level: Annotated[int, Field(ge=1, le=7)] | None = None
    strain: Strain
    doubling: Doubling = Doubling.UNDOUBLED

    def __str__(self) -> str:
        return f"{self.level or ''}{self.strain}{self.doubling}"


MOST_CALLS = 319
"""The longest legal auction has this many calls."""
PASS = "P"
DOUBLE = "X"
REDOUBLE = "XX"
SKIPPED = "-"
BIDS = {f"{level}{strain}": (level, strain) for level in range(1, 8) for strain in Strain}
CallOrGap = Annotated[str, Field(pattern=r"^(P|-|XX?|[1-7](NT|[CDHS]))$")]
CallField = Annotated[str, Field(pattern=r"^(P|XX?|[1-9](NT|[CDHS]))$")]
"""A player can bid more than seven, although he may not."""


class Call(str):
    """A bid, double, redouble or pass, such as `1NT`, `X`, `XX` or `P`."""

    __slots__ = ()

    @property
    def is_a_bid(self) -> bool:
        return self[0].isdigit()

    @property
    def is_a_double(self) -> bool:
        """Whether it is a double or a redouble."""
        return self in (DOUBLE, REDOUBLE)

    @property
    def is_above_seven(self) -> bool:
        return self.is_a_bid and self not in BIDS

    @property
    def level(self) -> int:
        return int(self[0])

    @property
    def strain(self) -> Strain:
        return Strain(self[1:])

    def outranks(self, other: Call) -> bool:
        rank = list(Strain).index
        return (self.level, rank(self.strain)) > (other.level, rank(other.strain))


CALLS = tuple(map(Call, (PASS, DOUBLE, REDOUBLE, *BIDS)))
"""Every call that a bidding box holds."""


def is_passed_out(calls: Sequence[str]) -> bool:
    return list(calls) == [PASS] * 4


def shortest_auction(contract: Contract, declarer: Seat, dealer: Seat) -> list[str]:
    opening = [PASS] * dealer.clockwise.index(declarer) + [f"{contract.level}{contract.strain}"]
    return [*opening, *["X", "XX"][: len(contract.doubling)], *[PASS] * 3]


def inadmissible_doubles(calls: Sequence[str]) -> list[int]:
    """Return the turns at which a double or redouble breaks Law 19."""
    found, last = [], None
    for turn, call in enumerate(calls):
        if call in BIDS:
            last = turn
        elif call in (DOUBLE, REDOUBLE):
            theirs = calls[last] if last is not None and (turn - last) % 2 else PASS
            if theirs in BIDS if call == DOUBLE else theirs == DOUBLE:
                last = turn
            else:
                found.append(turn)
    return found


def contract_reached(calls: Sequence[str], dealer: Seat) -> tuple[Contract, Seat] | None:
    """Return the contract and declarer, or None if the auction is unfinished or passed out."""
    bids = [(dealer.clockwise[turn % 4], turn) for turn, call in enumerate(calls) if call in BIDS]
    if not bids or list(calls[-3:]) != [PASS] * 3:
        return None
    bidder, last = bids[-1]
    level, strain = BIDS[calls[last]]
    since = calls[last:]
    ignored = inadmissible_doubles(since)  # 36C
    doubles = [Doubling(x) for at, x in enumerate(since) if x.startswith("X") and at not in ignored]
    declarer = next(
        seat for seat, turn in bids if seat.side is bidder.side and BIDS[calls[turn]][1] is strain
    )
    doubling = doubles[-1] if doubles else Doubling.UNDOUBLED
    return Contract(level=level, strain=strain, doubling=doubling), declarer
