"""Write the manual's command reference from the program's own help."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from renonce.adapters.cli.app import build, for_every_command
from renonce.adapters.cli.index import COMMANDS

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
CONTEXT = typer.Context(build(["--help"]))
INTRODUCTION = """\
# Commands

Type `renonce` before each command. A deal is named by its id, or by the last eight characters of
it. A time is written `2026-03-14T21:30`, or `21:30` for today, and is local unless it gives a zone.
A date alone means the end of that day, or its start for `--since`. `make docs` writes this page."""
HEADINGS = {
    "demo": "Quick answers",
    "deals": "Deals",
    "rulings": "Rulings and appeals",
    "sessions": "Sessions",
    "documents": "Evidence",
    "exchange": "Files and parcels",
    "analysis": "Reports",
    "serving": "The web application",
}
"""Each heading stands before the commands of that module, and of any that follow it."""


def parameters(name: str) -> list[Any]:
    command = build(name.split())
    for word in name.split():
        command = command.commands[word]
    return command.params


def is_option(parameter: Any) -> bool:
    return parameter.param_type_name == "option"


def typed(option: Any) -> str:
    """Return an option as it is typed, such as `--side ns|ew`."""
    shown, _ = option.get_help_record(CONTEXT)
    return re.sub("[<>]", "", re.sub(", | / ", "/", shown))


def described(option: Any) -> str:
    """Return an option's line. Help of one word is a form's label, and only repeats the flag."""
    text = f": {option.help}" if " " in option.help else ""
    variable = f" (`{option.envvar}`)" if option.envvar else ""
    return f"- `{typed(option)}`{variable}{text}"


def section(name: str, about: str, own: list[Any], shared: list[str]) -> Iterator[str]:
    usage = [name, *(each.metavar for each in own if not is_option(each))]
    options = list(filter(is_option, own))
    usage += [typed(each) for each in options if each.required]
    optional = [each for each in options if not each.required]
    named = " ".join(each.opts[0] for each in optional if described(each) in shared)
    yield f"**`{' '.join(usage)}`** {about}" + (f" Takes `{named}`." if named else "")
    if lines := [described(each) for each in optional if described(each) not in shared]:
        yield "\n".join(lines)


def paragraphs() -> Iterator[str]:
    common = [each for each in parameters("demo") if each.opts[0] in for_every_command]
    own = {
        name: [each for each in parameters(name) if each.opts[0] not in for_every_command]
        for commands in COMMANDS.values()
        for name in commands
    }
    optional = (p for each in own.values() for p in each if is_option(p) and not p.required)
    shared = [line for line, uses in Counter(map(described, optional)).items() if uses > 1]
    yield INTRODUCTION
    yield "## Options of every command"
    yield "\n".join(map(described, common))
    yield "## Options that several commands take"
    yield "\n".join(shared)
    for module, commands in COMMANDS.items():
        if module in HEADINGS:
            yield f"## {HEADINGS[module]}"
        for name, about in commands.items():
            yield from section(name, about, own[name], shared)


def reference() -> str:
    return "\n\n".join(paragraphs()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
