"""The events of a session."""

from typing import Annotated

from pydantic import AwareDatetime, Field

from renonce.domain.events import Event
from renonce.domain.session.score_sheet import Board, Entry, Scoring, TravellerLine
from renonce.domain.values import Earlier, Label, Words

IsoDate = Annotated[str, Field(pattern=r"^[0-9]{4}(-[0-9]{2}){0,2}$")]


class SessionOpened(Event):
    """Every session begins with this.

    What it leaves out comes from the first file that gives it.
    """

    name: Label | None = None
    date: IsoDate | None = None
    scoring: Scoring | None = None
    club: Label | None = None


class FileLoaded(Event):
    """A scoring file was loaded. The event holds only what was new or different."""

    file: Words
    digest: str
    name: Label | None = None
    date: IsoDate | None = None
    scoring: Scoring | None = None
    club: Label | None = None
    boards: tuple[Board, ...] = ()
    entries: tuple[Entry, ...] = ()
    lines: tuple[TravellerLine, ...] = ()
    section: Annotated[str, Field(pattern=r"^[A-Z]{1,2}$")] | None = None


class SessionPosted(Event):
    at: AwareDatetime
    minutes: Annotated[int, Field(ge=0, le=525_600)]


class SessionClosed(Event):
    pass


class SessionReopened(Event):
    undoes: Earlier
