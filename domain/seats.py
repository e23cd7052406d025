"""The four seats, the two sides, and the part each player takes."""

from __future__ import annotations

from enum import StrEnum
from functools import cached_property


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

    @cached_property
    def clockwise(self) -> tuple[Seat, ...]:
        """The four seats in order of play, this one first."""
        place = SEATS.index(self)
        return SEATS[place:] + SEATS[:place]

    @cached_property
    def lho(self) -> Seat:
        return self.clockwise[1]

    @cached_property
    def partner(self) -> Seat:
        return self.clockwise[2]

    @cached_property
    def rho(self) -> Seat:
        return self.clockwise[3]

    @cached_property
    def side(self) -> Side:
        return Side.NS if self in (Seat.NORTH, Seat.SOUTH) else Side.EW

    def role(self, declarer: Seat) -> Role:
        if self is declarer:
            return Role.DECLARER
        return Role.DUMMY if self is declarer.partner else Role.DEFENDER


SEATS = tuple(Seat)
Witness = Seat | Side
"""A player or a side can give an account of the play."""
