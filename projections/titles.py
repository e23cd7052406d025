"""The titles of events and clubs, by which the reports group deals and sessions."""

from enum import IntEnum
from typing import Literal, NamedTuple

TitleKind = Literal["event", "club"]


class NameCheck(IntEnum):
    """Whether a title holds a person's name. Across a log, the highest finding stands.

    The numbers are stored.
    """

    BORROWED = 0
    """A deal found no name in it, but the deal's session knows of more people."""
    UNCHECKED = 1
    """A name had been erased before it could be looked for."""
    NO_NAME = 2
    NAME = 3
    EVERYDAY_NAME = 4
    """It holds a name that is also an everyday word, so no word of it can be shown."""
    PUBLIC = 5
    """It is a club's name that was given to a key."""
    ERASED = 6


class Title(NamedTuple):
    """What one deal or session found in a title that it has, or once had."""

    kind: TitleKind
    typed: str
    finding: NameCheck
    lacking_names: str | None = None
    """The id of the stream, if some of its names were absent and could not be looked for."""
