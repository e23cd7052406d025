"""What every reader gives for one deal: the commands it comes to, or why it cannot be read."""

from dataclasses import dataclass, field

from renonce.adapters.wording.terms import tr
from renonce.domain.commands import Command
from renonce.domain.values import ERASED

LONGEST_GAME = 1_000_000
"""Characters. A real game has a few thousand; a score table for 2,000 tables, 200,000."""


class Unreadable(Exception):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class Unwritable(Exception):
    pass


def one_line(text: str | None) -> str:
    return "" if text is None or text is ERASED else " ".join(text.split())


@dataclass(slots=True)
class Record:
    line: int
    commands: list[Command] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """The line that each command came from."""
    error: Unreadable | None = None

    def add(self, line: int, *commands: Command) -> None:
        self.commands += commands
        self.lines += [line] * len(commands)


def too_long(line: int) -> Unreadable:
    return Unreadable(tr("One game runs past {n} characters.", n=LONGEST_GAME), line)
