"""Text for a terminal or a pipe. Whatever a user wrote is shown, never obeyed."""

import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import Console

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WIDEST = 100
_WORTH_A_BAR = 200_000


@cache
def _console(*, errors: bool) -> "Console":
    """Share one console if both streams are the terminal, so that lines avoid the bar."""
    from rich.console import Console

    if errors and sys.stdout.isatty():
        return _console(errors=False)
    return Console(stderr=errors, highlight=False)


class Terminal:
    def __init__(self, *, errors: bool = False) -> None:
        self.errors = errors
        self.is_terminal = self.stream.isatty()

    @property
    def stream(self) -> TextIO:
        return sys.stderr if self.errors else sys.stdout

    @cached_property
    def console(self) -> "Console":
        return _console(errors=self.errors)

    def line(self, text: str = "", style: str = "", *, lead: str = "") -> None:
        """`lead` stands before the text, which hangs from it when it wraps."""
        text, lead = (_CONTROL.sub(" ", each) for each in (text, lead))
        if not self.is_terminal:
            self.stream.write((lead + text).rstrip() + "\n")
            return
        from rich.text import Text

        width = max(min(shutil.get_terminal_size().columns, _WIDEST) - len(lead), 20)
        rows = textwrap.wrap(text, width, break_on_hyphens=False) if len(text) > width else [text]
        for row in rows:
            styled = Text.assemble((lead, "cyan"), (row, style))
            styled.highlight_regex("[♥♦]", "red")
            self.console.print(styled, soft_wrap=True)
            lead = " " * len(lead)

    def heading(self, text: str) -> None:
        self.line()
        self.line(text, "bold")

    def pairs(self, rows: Iterable[tuple[str, str]], indent: str = "  ") -> None:
        rows = list(rows)
        width = max((len(label) for label, _ in rows), default=0)
        for label, text in rows:
            self.line(text, lead=f"{indent}{label:{width}}  ")

    def table(self, header: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
        lines = [list(header), *map(list, rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        for number, cells in enumerate(lines):
            text = "  ".join(f"{cell:{width}}" for cell, width in zip(cells, widths, strict=True))
            self.line(text.rstrip(), "" if number else "bold")


@contextmanager
def progress(
    label: str, total: int | None, least: int = _WORTH_A_BAR
) -> Iterator[Callable[[int], None]]:
    """Show a bar on standard error, if someone is watching and the work is long enough."""
    if not sys.stderr.isatty() or (total is not None and total < least):
        yield lambda _: None
        return
    from rich.progress import Progress

    console = _console(errors=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.advance(task, done)
