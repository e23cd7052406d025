"""What a scoring program's file says."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from renonce.domain.contract import Contract, Vulnerability
from renonce.domain.events import HandsDealt
from renonce.domain.rulings import Percent
from renonce.domain.seats import Seat, Side
from renonce.domain.values import TrickCount, Value, Words

HOME, VISITORS = "home", "visitors"
EntryKey = Annotated[str, Field(pattern=rf"^([A-Z]{{0,2}}[0-9]{{1,6}}(NS|EW)?|{HOME}|{VISITORS})$")]
"""This is a pair's number (`3`, `3NS`, `B3`) or which team. It is sealed, so it holds no name."""
TableKey = Annotated[str, Field(pattern=r"^[A-Z]{0,2}[0-9]{1,6}$")]
BoardNumber = Annotated[int, Field(ge=1, le=9999)]


class Scoring(StrEnum):
    MATCHPOINTS = "matchpoints"
    CROSS_IMPS = "cross-imps"
    TEAMS = "teams"


class Room(StrEnum):
    OPEN = "open"
    CLOSED = "closed"


class Board(Value):
    number: BoardNumber
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None
    hands: HandsDealt | None = None


class Entry(Value):
    """A pair or a team, with the figures that the file itself gives it."""

    key: EntryKey
    team: Words | None = None
    players: tuple[Words, ...] = ()
    filed_rank: int | None = None
    filed_percent: float | None = None


class Line(Value):
    """One board at one table. With no score it is still to be played, unless it is `cancelled`."""

    board: BoardNumber
    ns: EntryKey | None = None
    ew: EntryKey | None = None
    table: TableKey | None = None
    round: int | None = None
    room: Room | None = None
    contract: Contract | None = None
    declarer: Seat | None = None
    tricks: TrickCount | None = None
    score_ns: int | None = None
    """This is 0 for a board passed out."""
    percent_ns: Percent | None = None
    percent_ew: Percent | None = None
    """An artificial score has both percentages and no `score_ns`."""
    cancelled: bool = False
    """The board was not played or its score was deleted. This removes any earlier score."""

    @property
    def is_scored(self) -> bool:
        return self.score_ns is not None or self.percent_ns is not None

    def entry(self, side: Side) -> str | None:
        return self.ns if side is Side.NS else self.ew

    def percent(self, side: Side) -> int | None:
        return self.percent_ns if side is Side.NS else self.percent_ew


@dataclass(slots=True)
class Sheet:
    """The contents of one scoring file. Lines that name no pair count only as the other tables."""

    file: str
    digest: str
    """The hash of the file's bytes, by which it is recognised if it is loaded again."""
    name: str | None = None
    date: str | None = None
    """The ISO date, or None if the date in the file is ambiguous."""
    club: str | None = None
    scoring: Scoring | None = None
    section: str | None = None
    """The section's letters, if the file covers only one section."""
    boards: list[Board] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
