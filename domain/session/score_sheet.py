"""What a scoring program's file says: the boards, the entries and each board's traveller."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from renonce.domain.contract import Contract, Vulnerability
from renonce.domain.events import HandsDealt
from renonce.domain.rulings import Percent, Unit
from renonce.domain.seats import Seat, Side
from renonce.domain.values import ABSENT, TrickCount, Value, Words

if TYPE_CHECKING:
    from renonce.domain.session.oddities import Oddity
    from renonce.domain.session.published import Published

HOME, VISITORS = "home", "visitors"
EntryKey = Annotated[str, Field(pattern=rf"^([A-Z]{{0,2}}[0-9]{{1,6}}(NS|EW)?|{HOME}|{VISITORS})$")]
"""This is a pair's number (`3`, `3NS`, `B3`) or which team. It is sealed, so it holds no name."""
TableKey = Annotated[str, Field(pattern=r"^[A-Z]{0,2}[0-9]{1,6}$")]
SectionKey = Annotated[str, Field(pattern=r"^[A-Z]{1,2}$")]
BoardNumber = Annotated[int, Field(ge=1, le=9999)]


class Scoring(StrEnum):
    MATCHPOINTS = "matchpoints"
    BUTLER = "butler"
    CROSS_IMPS = "cross-imps"
    TEAMS = "teams"
    KNOCKOUT = "knockout"

    @property
    def unit(self) -> Unit:
        return Unit.PERCENT if self is Scoring.MATCHPOINTS else Unit.IMPS


AT_TEAMS = (Scoring.TEAMS, Scoring.KNOCKOUT)


class Room(StrEnum):
    OPEN = "open"
    CLOSED = "closed"


class Board(Value):
    number: BoardNumber
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None
    hands: HandsDealt | None = None
    deals: tuple[HandsDealt, ...] = ()
    """A board that was played with several deals has these, one for each group, and no `hands`."""

    def hands_at(self, line: "TravellerLine | None") -> HandsDealt | None:
        """Return the cards that were held at a table."""
        if line and line.again and not self.deals:
            return None
        group = line.group if line else None
        return dict(enumerate(self.deals, 1)).get(group or 0, self.hands)


class Entry(Value):
    """A pair or a team."""

    key: EntryKey
    team: Words | None = None
    players: tuple[Words, ...] = ()
    section: SectionKey | None = None
    """This is given where one file has several sections."""
    filed_rank: int | None = None
    filed_percent: float | None = None
    """These two are all that formats 1 and 2 kept of a file's ranking."""

    @property
    def name(self) -> str | None:
        """A team whose name has been erased or withheld goes by its number, if it has one."""
        return None if self.team in ABSENT and self.key not in (HOME, VISITORS) else self.team


class TravellerLine(Value):
    """One board at one table. With no score it is still to be played, unless it is `cancelled`."""

    board: BoardNumber
    ns: EntryKey | None = None
    ew: EntryKey | None = None
    table: TableKey | None = None
    round: int | None = None
    room: Room | None = None
    of_teams: bool = False
    """`ns` and `ew` are the numbers of teams, each of which plays the board in both directions."""
    again: int | None = None
    """If an earlier round had another board of this number, the round that brought in this one."""
    contract: Contract | None = None
    declarer: Seat | None = None
    tricks: TrickCount | None = None
    score_ns: int | None = None
    """This is 0 for a board passed out."""
    split: int | None = None
    """In a split score, East-West are scored as if North-South had these points."""
    percent_ns: Percent | None = None
    percent_ew: Percent | None = None
    """An artificial score has both percentages and no `score_ns`."""
    cancelled: bool = False
    """The board was not played or its score was deleted. This removes any earlier score."""
    group: Annotated[int, Field(ge=1)] | None = None
    """Which of its board's `deals` it had, from 1. Only the lines of one group are compared."""

    @property
    def is_scored(self) -> bool:
        return self.score_ns is not None or self.percent_ns is not None

    @property
    def outcome(self) -> tuple[int | None, ...]:
        """All that the two sides are scored on."""
        return self.score_ns, self.split, self.percent_ns, self.percent_ew

    @property
    def as_keyed(self) -> tuple[object, ...]:
        return *seating(self), self.contract, self.declarer, self.tricks, self.score_ns

    @property
    def is_seated(self) -> bool:
        """Whether it names a pair or a room."""
        return bool(self.ns or self.ew or self.room)

    def entry(self, side: Side) -> str | None:
        return self.ns if side is Side.NS else self.ew

    def score(self, side: Side) -> int | None:
        """Return North-South's points, as they count for that side."""
        return self.score_ns if side is Side.NS or self.split is None else self.split

    def percent(self, side: Side) -> int | None:
        return self.percent_ns if side is Side.NS else self.percent_ew


@dataclass(slots=True)
class ScoreSheet:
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
    lines: list[TravellerLine] = field(default_factory=list)
    only_ranked: int = 0
    """The number of results that its own ranking counts, and that it does not hold."""
    published: "Published | None" = None
    oddities: "list[Oddity]" = field(default_factory=list)

    @property
    def has_totals(self) -> bool:
        """Whether it gives results that need no line: a match's, or a ranking that stands alone."""
        told = self.published
        return bool(told and (told.stands_alone or any(each.is_played for each in told.matches)))


Place = tuple[str, str | None]


def places(line: TravellerLine) -> Iterator[Place]:
    """Yield the places that a line occupies. A room or a pair has only one line on each board."""
    if line.room:
        yield "room", line.room
        return
    ns, ew = ("NS", "EW") if line.of_teams else ("pair", "pair")
    if line.again:
        ns, ew = f"{ns} {line.again}", f"{ew} {line.again}"
    if line.ns:
        yield ns, line.ns
    if line.ew:
        yield ew, line.ew


def seating(line: TravellerLine) -> tuple[int, str | None, str | None, Room | None, int | None]:
    """Return who played the line's board, which is the same in every file that has the line."""
    return line.board, line.ns, line.ew, line.room, line.again


def by_board(lines: Iterable[TravellerLine]) -> dict[int, list[TravellerLine]]:
    found: dict[int, list[TravellerLine]] = {}
    for line in lines:
        found.setdefault(line.board, []).append(line)
    return found


def are_the_same(ours: Sequence[TravellerLine], theirs: Sequence[TravellerLine]) -> bool:
    return list(map(vars, ours)) == list(map(vars, theirs))  # Lines compare slowly by themselves.


class Traveller:
    """One board's results at every table. A later line replaces that of the same pair or room."""

    def __init__(self) -> None:
        self._seated: dict[Place, TravellerLine] = {}
        self._unnamed: list[TravellerLine] = []

    @property
    def lines(self) -> list[TravellerLine]:
        """The board's lines. Scores that name no pair count only until a score names one."""
        seated = list({id(line): line for line in self._seated.values()}.values())
        if any(line.is_scored for line in seated):
            return seated
        return [*seated, *self._unnamed]

    def changes(self, lines: Sequence[TravellerLine]) -> list[TravellerLine]:
        """Return the lines that a file adds or changes. An omitted table or round is kept."""
        unnamed = [line for line in lines if not line.is_seated]
        found = unnamed if unnamed != self._unnamed else []
        if not self._seated:
            return [*found, *(each for each in lines if each.is_seated)]
        for line in (each for each in lines if each.is_seated):
            if (held := self._seated.get(next(places(line)))) and vars(held) == vars(line):
                continue  # Nearly every line of a corrected file is as it was.
            if old := self._of_the_same_table(line):
                line = _merged(old, line)
            elif not line.is_scored and any(each.is_scored for each in self._displaced(line)):
                continue
            if line != old:
                found.append(line)
        return found

    def enter(self, lines: Sequence[TravellerLine]) -> None:
        self._unnamed = [line for line in lines if not line.is_seated] or self._unnamed
        if not self._seated:  # The first file is most of a session, and displaces nothing.
            taken = [(place, line) for line in lines for place in places(line)]
            if len(seated := dict(taken)) == len(taken):
                self._seated = seated
                return
        if are_the_same(self.lines, lines):
            return
        # A file that was loaded in another log must not take away a score or a table's number.
        merged = [_merged(self._of_the_same_table(each) or each, each) for each in lines]
        for line in [each for each in merged if not self._is_only_due(each)]:
            for old in self._displaced(line):
                for place in places(old):
                    self._seated.pop(place, None)
            self._seated |= dict.fromkeys(places(line), line)

    def withdraw(self, entries: Collection[str]) -> None:
        """Remove the lines of these entries that have no score."""
        self._seated = {
            place: line
            for place, line in self._seated.items()
            if line.is_scored or not (line.ns in entries or line.ew in entries)
        }

    def _of_the_same_table(self, line: TravellerLine) -> TravellerLine | None:
        seated = self._displaced(line)
        return next((old for old in seated if (old.ns, old.ew) == (line.ns, line.ew)), None)

    def _is_only_due(self, line: TravellerLine) -> bool:
        has_news = line.is_scored or line.cancelled
        return not has_news and any(each.is_scored for each in self._displaced(line))

    def _displaced(self, line: TravellerLine) -> list[TravellerLine]:
        return [self._seated[place] for place in places(line) if place in self._seated]


def _merged(old: TravellerLine, new: TravellerLine) -> TravellerLine:
    if old is new:
        return new
    where = {"table": new.table or old.table, "round": new.round or old.round}
    return (new if new.is_scored or new.cancelled else old).model_copy(update=where)
