"""What every command shares: the common options, and a place in the program."""

import getpass
import inspect
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, is_dataclass
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from renonce.adapters.application.people.rights import Person
from renonce.adapters.cli.terminal import Terminal
from renonce.adapters.errors import CannotOpen
from renonce.adapters.wording.language import N_, Language, speaking, spoken
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet

if TYPE_CHECKING:
    from renonce.adapters.application.desk import Askable, Desk, Result

Command = Callable[..., int | None]
C = TypeVar("C", bound=Command)

commands: dict[str, tuple[str, Command]] = {}
groups: dict[str, str] = {}
_TYPERS_OWN = (
    N_("Usage:"),
    N_("Options:"),
    N_("Arguments:"),
    N_("Commands:"),
    N_("env var:"),
    N_("[required]"),
    N_("Show this message and exit."),
)
for_every_command = ("--db", "--as", "--lang", "--notation", "--json")


def option(text: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=text, show_default=False, **settings)


def argument(text: str, name: str) -> Any:
    return typer.Argument(help=text, metavar=name, show_default=False)


DealName = Annotated[str, argument(N_("A deal's id, or its short form."), "DEAL")]
Laws = Annotated[RuleSet, option(N_("The rule set: the 2017 Laws (default) or the club rule."))]


@dataclass
class Context:
    db: Annotated[
        str | None,
        option(N_("The log: a file, or a postgresql:// URL."), envvar="RENONCE_DB", metavar="LOG"),
    ] = None
    user: Annotated[
        str | None, option(N_("Who is acting."), "--as", envvar="RENONCE_USER", metavar="NAME")
    ] = None
    lang: Annotated[
        Language | None, option(N_("The language of the wording."), envvar="RENONCE_LANG")
    ] = None
    notation: Annotated[
        Language,
        option(N_("The letters for cards and seats that you type."), envvar="RENONCE_NOTATION"),
    ] = Language.ENGLISH
    json: Annotated[bool, option(N_("Print JSON Lines."), "--json")] = False

    @cached_property
    def out(self) -> Terminal:
        return Terminal()

    @cached_property
    def err(self) -> Terminal:
        return Terminal(errors=True)

    def emit(self, value: object) -> None:
        sys.stdout.write(_to_json(value) + "\n")

    @property
    def person(self) -> Person:
        return Person(self.user or _login_name())

    def desk(
        self, *, create: bool = False, dry_run: bool = False
    ) -> "AbstractContextManager[Desk]":
        """With `create`, a log is made if there is none. A `dry_run` makes and changes nothing."""
        # Here and in each command, a late import keeps the store out of `--help` and `rule`.
        from renonce.adapters.application.desk import Desk

        if create and dry_run:
            return self.desk_or_empty(quietly=True, dry_run=True)
        return closing(Desk.open(self.db, self.person, create=create, dry_run=dry_run))

    def ask(self, asked: "Askable[Result]", *, create: bool = False) -> "Result":
        """With `create`, a log is made if there is none."""
        from renonce.adapters.application.desk import is_a_dry_run

        with self.desk(create=create, dry_run=is_a_dry_run(asked)) as desk:
            return desk.ask(asked)

    @contextmanager
    def desk_or_empty(self, *, quietly: bool = False, dry_run: bool = False) -> "Iterator[Desk]":
        """Where there is no log, say so, and answer as an empty one would without leaving one."""
        from tempfile import TemporaryDirectory

        from renonce.adapters.application.desk import Desk

        with ExitStack() as stack:
            try:
                desk = Desk.open(self.db, self.person, create=False, dry_run=dry_run)
            except CannotOpen as error:
                if error.code != "no-log":
                    raise
                if not quietly:
                    self.err.line(str(error), "red")
                folder = stack.enter_context(TemporaryDirectory())
                desk = Desk.open(f"{folder}/empty.db", self.person)
            yield stack.enter_context(closing(desk))

    def look_up(self, asked: "Askable[Result]") -> "Result":
        with self.desk_or_empty() as desk:
            return desk.ask(asked)


_to_json = json.JSONEncoder(default=str).encode


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "?"


def command(name: str, text: str) -> Callable[[C], C]:
    """Register a function whose first parameter is the `Context`."""

    def register(function: C) -> C:
        commands[name] = text, function
        return function

    return register


def _with_common_options(function: Command) -> Command:
    """A parameter that is a dataclass, as the `Context` is, stands for an option for each field."""
    context, *own = inspect.signature(function).parameters.values()
    bundles = {
        each.name: (each.annotation, inspect.signature(each.annotation).parameters)
        for each in (*own, context)
        if isinstance(each.annotation, type) and is_dataclass(each.annotation)
    }

    @wraps(function)
    def run(**given: Any) -> int | None:
        for name, (kind, fields) in bundles.items():
            given[name] = kind(**{field: given.pop(field) for field in fields})
        with speaking(spoken.get(), given[context.name].notation):
            return function(**given)

    spread = [each for each in own if each.name not in bundles]
    spread += [each for _, fields in bundles.values() for each in fields.values()]
    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in spread]
    run.__dict__["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def build(modules: Sequence[str], arguments: Sequence[str]) -> Any:
    """The program, in the language spoken. Only the command asked for gets its options."""
    about = N_("Rulings and audit trail for revokes in duplicate bridge.")
    plainly: dict[str, Any] = {"add_completion": False, "rich_markup_mode": None}
    program = typer.Typer(help=about, callback=lambda: None, **plainly)
    parents = {"": program}
    for name in sorted(commands, key=lambda name: modules.index(commands[name][1].__module__)):
        text, function = commands[name]
        group, _, last = name.rpartition(" ")
        if group not in parents:
            parents[group] = typer.Typer(help=groups[group], **plainly)
            program.add_typer(parents[group], name=group)
        wanted = name.split()[0] in arguments[:1]
        parents[group].command(last, help=text)(
            _with_common_options(function) if wanted else _unused
        )
    return _translated(typer.main.get_command(program))


def _unused() -> None:
    """Stands for a command that is only listed."""


def _translated(node: Any) -> Any:
    for each in (node, *node.params):
        each.help = each.help and tr(each.help)
    node.get_help = _with_headings_translated(node.get_help)
    for child in getattr(node, "commands", {}).values():
        child.short_help = _translated(child).help
    return node


def _with_headings_translated(get_help: Callable[[Any], str]) -> Callable[[Any], str]:
    """Typer has no catalogue of its own."""

    def translated(context: Any) -> str:
        text = get_help(context)
        for fixed in _TYPERS_OWN:
            text = text.replace(fixed, tr(fixed))
        return text

    return translated
