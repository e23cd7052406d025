"""Defines what every reader returns for one deal: its commands, or why it cannot be read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from renonce.adapters.errors import Remedy
from renonce.adapters.wording.language import Language, spoken
from renonce.adapters.wording.terms import tr
from renonce.domain.commands import DealCommand
from renonce.domain.deal.assessment import Assessment
from renonce.domain.events import RecordRepaired, Repair
from renonce.domain.values import ABSENT

LONGEST_GAME = 1_000_000
"""The limit is in characters. A game with a score table for 2,000 tables has 200,000."""
_MOST_LINES_NAMED = 5
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")


class Unreadable(Exception):
    """The text cannot be read in its format."""

    def __init__(self, message: str, line: int | None = None, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.remedy = remedy


class Unwritable(Exception):
    """The format cannot hold this deal."""


def one_line(text: str | None) -> str:
    return "" if text is None or text in ABSENT else " ".join(text.split())


def printable(text: str) -> str:
    """Replace control characters with spaces, except tabs and line ends."""
    return _CONTROL.sub(" ", text)


class Repairs(dict[Repair, list[int]]):
    """The repairs made to one game, each with the first few lines that needed it."""

    def note(self, repair: Repair, line: int | None = None) -> None:
        lines = self.setdefault(repair, [])
        if line and line not in lines and len(lines) < _MOST_LINES_NAMED:
            lines.append(line)

    def include(self, others: "Repairs") -> None:
        for event in others.events():
            self.note(event.repair, event.line)

    def events(self) -> list[RecordRepaired]:
        events = []
        for repair, lines in self.items():
            placed = [RecordRepaired(repair=repair, line=line) for line in sorted(lines)]
            events += placed or [RecordRepaired(repair=repair)]
        return events


@dataclass(slots=True)
class DealRecord:
    """One deal as a file gives it. Its commands have not been checked."""

    line: int
    commands: list[DealCommand] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """These are the lines that the commands came from."""
    error: Unreadable | None = None
    other_tables: Callable[[Assessment], tuple[int, ...]] | None = None
    """This returns the other tables' scores. It needs the ruling to leave out this table's."""
    from_header: tuple[str, ...] = ()
    """These details came from the file's header."""

    def add(self, line: int, *commands: DealCommand) -> None:
        self.commands += commands
        self.lines += [line] * len(commands)


def bad_value(tag: str, value: str) -> str:
    return tr("{tag} cannot be “{value}”.", tag=tag, value=value[:40])


def too_long(line: int) -> Unreadable:
    return Unreadable(_too_long(spoken.get()), line)


@cache
def _too_long(language: Language) -> str:
    """Translate the message once, since a reader asks again at each line that it passes over."""
    return tr("One game runs past {n} characters.", n=LONGEST_GAME)
