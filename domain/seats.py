"""The four seats, the two sides, and the part each player takes."""

from __future__ import annotations

from enum import StrEnum


class Side(StrEnum):
    NS = "ns"
    EW = "ew"

    @property
    def opponents(self) -> Side:
        return Side.EW if self is Side.NS else Side.NS


class Role(StrEnum):
    DECLARER = "declarer"
    DUMMY = "dummy"
    DEFENDER = "defender"


class Seat(StrEnum):
    NORTH = "N"
    EAST = "E"
    SOUTH = "S"
    WEST = "W"

    @property
    def clockwise(self) -> tuple[Seat, ...]:
        """The four seats in order of play, this one first."""
        return _CLOCKWISE[self]

    @property
    def lho(self) -> Seat:
        return _CLOCKWISE[self][1]

    @property
    def partner(self) -> Seat:
        return _CLOCKWISE[self][2]

    @property
    def rho(self) -> Seat:
        return _CLOCKWISE[self][3]

    @property
    def side(self) -> Side:
        return _SIDE[self]

    def role(self, declarer: Seat) -> Role:
        if self is declarer:
            return Role.DECLARER
        return Role.DUMMY if self is declarer.partner else Role.DEFENDER


SEATS = tuple(Seat)
_CLOCKWISE = {seat: SEATS[place:] + SEATS[:place] for place, seat in enumerate(SEATS)}
_SIDE = dict(zip(SEATS, (Side.NS, Side.EW) * 2, strict=True))
