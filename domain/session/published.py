"""What a scoring program says the results come to: its ranking, and its points on each line."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field

from renonce.domain.session.score_sheet import BoardNumber, EntryKey
from renonce.domain.values import Value

FieldName = Annotated[str, Field(pattern=r"^([A-Z]{1,2}|([A-Z]{1,2} )?(NS|EW))$")]
"""Entries are ranked apart by direction (`NS`), by section (`B`) or by both (`B NS`)."""


class RankedBy(StrEnum):
    PERCENT = "percent"
    IMPS = "imps"
    VICTORY_POINTS = "victory_points"
    POINTS = "points"
    """These are of a kind that Renonce does not score, such as boards won."""


class Placing(Value):
    """One row of the ranking."""

    entry: EntryKey
    figure: float
    """This is in the unit that the file ranks by."""
    rank: int | None = None
    field: FieldName | None = None
    total: float | None = None
    """The matchpoints or IMPs from which the figure was worked out."""
    boards: int | None = None
    """The number of boards in the figure, those of earlier sessions included."""
    tonight: float | None = None
    """This session's own figure, where others are carried over."""
    handicap: float | None = None


class Points(NamedTuple):
    """What the file gives each side of one line, in its own matchpoints, percentage or IMPs.

    There are as many of these as lines, and a tuple is far cheaper to store than a value.
    """

    board: BoardNumber
    ns: EntryKey | None = None
    ew: EntryKey | None = None
    for_ns: float | None = None
    for_ew: float | None = None


class Match(Value):
    """One match, of teams or of Swiss pairs. With no `away` side it is a bye."""

    home: EntryKey
    away: EntryKey | None = None
    round: int | None = None
    table: int | None = None
    boards: tuple[BoardNumber, ...] = ()
    """This is empty if the file does not say which were played."""
    swings: tuple[tuple[BoardNumber, float], ...] = ()
    """The IMPs that the home team won on each board."""
    margin: float | None = None
    """The home team's IMPs, less its opponents'."""
    for_home: float | None = None
    for_away: float | None = None
    """What the match adds to each side's total."""

    @property
    def entries(self) -> tuple[str, ...]:
        return (self.home, self.away) if self.away else (self.home,)

    @property
    def lead(self) -> float:
        """The home side's lead where its points are IMPs, be they net or as each side won them."""
        home, away = self.for_home or 0, self.for_away or 0
        return home if home < 0 or away < 0 else home - away

    @property
    def is_played(self) -> bool:
        return bool(self.margin is not None or self.swings or self.for_home or self.for_away)


class Published(Value):
    ranked_by: RankedBy | None = None
    ranking: tuple[Placing, ...] = ()
    points: tuple[Points, ...] = ()
    matches: tuple[Match, ...] = ()
    points_are_percent: bool = False
    has_two_winners: bool = False
    """Each direction is ranked apart. A file with no ranking may still say so."""
    stands_alone: bool = False
    """Renonce does not score this kind of event, so no result moves the ranking."""
