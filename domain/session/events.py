"""The events of a session."""

from typing import Annotated

from pydantic import AwareDatetime, Field

from renonce.domain.events import Event
from renonce.domain.laws.law90 import PenaltyUnit
from renonce.domain.session.oddities import Oddity
from renonce.domain.session.published import Published
from renonce.domain.session.score_sheet import (
    Board,
    Entry,
    EntryKey,
    Scoring,
    SectionKey,
    TravellerLine,
)
from renonce.domain.values import Earlier, Label, Value, Words

IsoDate = Annotated[str, Field(pattern=r"^[0-9]{4}(-[0-9]{2}){0,2}$")]
SessionId = Annotated[str, Field(pattern=r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$")]
Seal = Annotated[str, Field(pattern=r"^([0-9a-f]{2})+$")]


class SessionOpened(Event):
    """Every session begins with this.

    What it leaves out comes from the files.
    """

    name: Label | None = None
    date: IsoDate | None = None
    scoring: Scoring | None = None
    club: Label | None = None


class FileLoaded(Event):
    """A scoring file was loaded. Of its entries and lines, the event holds only what differed."""

    file: Words
    digest: str
    name: Label | None = None
    date: IsoDate | None = None
    scoring: Scoring | None = None
    club: Label | None = None
    boards: tuple[Board, ...] = ()
    entries: tuple[Entry, ...] = ()
    lines: tuple[TravellerLine, ...] = ()
    section: SectionKey | None = None
    gives_results: bool = False
    """It had results, so its name, date, club and method replace those of earlier files.

    Formats 1 and 2 never say so, and in them the first file to give each of these counts.
    """
    corrects: tuple[str, ...] = ()
    """The digests of the files from which it differed, and whose other results it relies on."""
    replaces: tuple[str, ...] = ()
    """The digests of the files of another evening, which do not count as long as this one does."""
    withdrawn: tuple[EntryKey, ...] = ()
    """The entries that earlier files had and this one, though whole, has not."""
    lacks: Annotated[int, Field(ge=1)] | None = None
    """The number of earlier results that it left out, and that still count."""
    only_ranked: Annotated[int, Field(ge=1)] | None = None
    """The number of results that its own ranking counts, and that it does not hold."""
    deals: tuple[str, ...] = ()
    """The ids of the deals in which its own cards show a revoke."""
    is_with_the_last: bool = False
    """One command loaded both this file and the one before it."""
    published: Published | None = None
    oddities: tuple[Oddity, ...] = ()


class LoadTakenBack(Event):
    """The latest load of each of these files no longer counts.

    Files go by their digests, since two logs may each have loaded the same one.
    """

    digests: tuple[str, ...]


class SessionPosted(Event):
    at: AwareDatetime
    minutes: Annotated[int, Field(ge=0, le=525_600)]


class KeyedTotal(Value):
    entry: EntryKey
    unit: PenaltyUnit
    hundredths: Annotated[int, Field(ge=0, le=1_000_000_000)]


class PenaltiesKeyed(Event):
    """The director says what the scoring program now deducts from these entries, in all."""

    totals: tuple[KeyedTotal, ...]


class KeyingTakenBack(Event):
    """The last word that penalties were keyed no longer counts."""


class SessionClosed(Event):
    pass


class SessionReopened(Event):
    undoes: Earlier


class SessionJoined(Event):
    """This session and another are one evening. That holds only if the other records it too."""

    other: SessionId
    seen: tuple[Seal, ...] = ()
    """The latest events of the sessions joined, which whatever follows this has seen."""


class SessionParted(Event):
    """This session and another are not the same, whether or not they were ever joined."""

    other: SessionId
    gone: Annotated[int, Field(ge=0, le=100_000)] = 0
    """How much of the revision of the whole the other takes away."""


class JoinedSessionsRead(Event):
    """Whatever follows this has seen what another log added to the sessions that are joined."""

    seen: tuple[Seal, ...]
