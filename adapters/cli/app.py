"""The options that every command shares, and how a command's fields become its own options."""

import getpass
import inspect
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, is_dataclass
from datetime import date, datetime
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import typer

from renonce.adapters.application.inputs import Input, Parameter, Unsuitable
from renonce.adapters.application.rights import Person
from renonce.adapters.cli.index import COMMANDS, GROUPS
from renonce.adapters.cli.terminal import Terminal
from renonce.adapters.errors import CannotOpen, Invalid, NeedsConfirming, Refused
from renonce.adapters.wording.language import N_, Language, speaking, spoken
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet

if TYPE_CHECKING:
    from renonce.adapters.application.context import Context, Result, Runnable

Function = TypeVar("Function", bound=Callable[..., int | None])

declared: dict[str, tuple[Callable[..., int | None], Sequence[type[Input]]]] = {}
_METAVARS = {int: "N", float: "N", date: "DATE", datetime: "TIME"}
_TYPERS_OWN = (
    N_("Usage:"),
    N_("Options:"),
    N_("Arguments:"),
    N_("Commands:"),
    N_("env var:"),
    N_("[required]"),
    N_("default:"),
    N_("Show this message and exit."),
)
for_every_command = ("--db", "--as", "--lang", "--notation", "--json")


def option(text: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=text, show_default=False, **settings)


def argument(text: str, name: str) -> Any:
    return typer.Argument(help=text, metavar=name, show_default=False)


_RULE_SET = option(N_("The rule set: the 2017 Laws (default) or the club rule."))
Laws = Annotated[RuleSet, _RULE_SET]
OwnLaws = Annotated[RuleSet | None, _RULE_SET]


@dataclass
class Cli:
    """One run of the program: its common options, its output and its log."""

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

    def agrees(self, question: str) -> bool:
        """Ask a question that is answered yes or no. Anything but a yes is a no."""
        self.err.line(question, "bold")
        return sys.stdin.readline().strip().lower() in ("y", "yes", "o", "oui")

    @property
    def person(self) -> Person:
        return Person(self.user or _login_name())

    def context(
        self, *, create: bool = False, dry_run: bool = False
    ) -> "AbstractContextManager[Context]":
        """Open the log. `create` makes one if there is none, unless it is a `dry_run`."""
        # A late import keeps the store out of `--help` and `rule`.
        from renonce.adapters.application.context import Context

        if create and dry_run:
            return self.context_or_empty(quietly=True, dry_run=True)
        return closing(Context.open(self.db, self.person, create=create, dry_run=dry_run))

    def execute(self, command: "Runnable[Result]", *, create: bool = False) -> "Result":
        """Run one command on the log. `create` makes a log if there is none.

        If it needs confirming and someone is at the terminal, he is asked.
        """
        try:
            return self._execute(command, create=create)
        except NeedsConfirming as asked:
            can_ask = not self.json and sys.stdin.isatty() and self.err.is_terminal
            if not (can_ask and isinstance(command, Input) and "confirm" in dict(command)):
                raise
            for line in asked.lines:
                self.err.line(line)
            if not self.agrees(tr("{question} (yes/no)", question=asked.question)):
                raise Refused(tr("Nothing was stored."), code=asked.code) from None
        return self._execute(command.model_copy(update={"confirm": True}), create=create)

    def _execute(self, command: "Runnable[Result]", *, create: bool) -> "Result":
        from renonce.adapters.application.context import is_a_dry_run

        with self.context(create=create, dry_run=is_a_dry_run(command)) as context:
            return context.execute(command)

    @contextmanager
    def context_or_empty(
        self, *, quietly: bool = False, dry_run: bool = False
    ) -> "Iterator[Context]":
        """Where there is no log, say so, and answer as an empty one would without leaving one."""
        from tempfile import TemporaryDirectory

        from renonce.adapters.application.context import Context

        with ExitStack() as stack:
            try:
                context = Context.open(self.db, self.person, create=False, dry_run=dry_run)
            except CannotOpen as error:
                if error.code != "no-log":
                    raise
                if not quietly:
                    self.err.line(str(error), "red")
                folder = stack.enter_context(TemporaryDirectory())
                context = Context.open(f"{folder}/empty.db", self.person)
            yield stack.enter_context(closing(context))

    def look_up(self, command: "Runnable[Result]") -> "Result":
        with self.context_or_empty() as context:
            return context.execute(command)


_to_json = json.JSONEncoder(default=str).encode


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "?"


def command(name: str, *kinds: type[Input]) -> Callable[[Function], Function]:
    """Register a function as a command that offers every field of these kinds.

    The function takes the `Cli`, then any options of its own, and gets the fields that were given
    in `**fields`. An option of its own takes the place of a field of the same name. A parameter
    that is a dataclass, as the `Cli` is, stands for an option for each of its attributes.
    """

    def register(function: Function) -> Function:
        declared[name] = function, kinds
        return function

    return register


def _flag(field: Parameter) -> str:
    return field.help.flag or "--" + field.name.replace("_", "-")


def _as_option(field: Parameter) -> inspect.Parameter:
    """Make a field's option or argument. The command itself checks the value's limits."""
    kind: Any = field.types[0] if field.types in ([bool], [int], [float]) else str
    metavar = field.help.metavar or _METAVARS.get(field.types[0], "TEXT")
    if field.choices and not field.help.metavar:
        kind, metavar = Literal[tuple(map(str, field.choices))], ""
    text, default = field.help.hint or field.help.label, field.default or None
    if field.is_list:
        kind = list[kind]
        metavar += "..."
    if field.help.positional:
        about = argument(text, field.help.metavar or field.name.upper())
    elif kind is bool:
        about = option(text, f"{_flag(field)}/--no-{_flag(field)[2:]}" if default else _flag(field))
    else:
        shown = isinstance(default, int | float)
        about = typer.Option(_flag(field), help=text, metavar=metavar or None, show_default=shown)
    return inspect.Parameter(
        field.name,
        inspect.Parameter.KEYWORD_ONLY,
        annotation=Annotated[kind | None, about],
        default=inspect.Parameter.empty if field.info.is_required() else default,
    )


def _for_typer(function: Callable[..., int | None], kinds: Sequence[type[Input]]) -> Any:
    """Wrap a registered function in one whose signature has every option."""
    own = dict(inspect.signature(function).parameters)
    own.pop("fields", None)
    common = next(iter(own))
    bundles = {
        name: (each.annotation, inspect.signature(each.annotation).parameters)
        for name, each in reversed(own.items())
        if isinstance(each.annotation, type) and is_dataclass(each.annotation)
    }
    options = {name: each for name, each in own.items() if name not in bundles}
    for _, attributes in bundles.values():
        options |= attributes
    fields = {
        n: each for kind in kinds for n, each in kind.parameters().items() if n not in options
    }
    flags = {name: "--" + name.replace("_", "-") for name in options}
    flags |= {name: _flag(each) for name, each in fields.items() if not each.help.positional}

    def run(context: typer.Context, **given: Any) -> int | None:
        sources = {name: context.get_parameter_source(name) for name in given}
        typed = {name for name, source in sources.items() if source and source.name != "DEFAULT"}
        given = {name: each for name, each in given.items() if name in typed or name in options}
        for name, (kind, attributes) in bundles.items():
            given[name] = kind(**{each: given.pop(each) for each in attributes})
        try:
            with speaking(spoken.get(), given[common].notation):
                return function(**given)
        except Invalid as error:
            at_fault = [flags[name] for name in error.fields if name in flags and name in typed]
            raise _naming_the_flag(error, at_fault[0]) if at_fault else error from None

    parameters = [
        inspect.signature(run).parameters["context"],
        *map(_as_option, fields.values()),
        *(each.replace(kind=each.KEYWORD_ONLY) for each in options.values()),
    ]
    run.__dict__["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _naming_the_flag(error: Invalid, flag: str) -> Invalid:
    """Word the error with the flag that was typed, in place of the field's name."""
    if isinstance(error, Unsuitable):
        return Invalid(tr("That value does not suit {name}.", name=flag))
    error.args = (tr("{label}: {value}", label=flag, value=error),)
    return error


def build(arguments: list[str]) -> Any:
    """Build the command asked for, or else the list of them all, in the language spoken."""
    about = N_("Rulings and audit trail for a bridge director's calls.")
    plainly: dict[str, Any] = {"add_completion": False, "rich_markup_mode": None}
    program = typer.Typer(help=about, callback=lambda: None, **plainly)
    parents = {"": program}
    for group, text in GROUPS.items():
        parents[group] = typer.Typer(help=text, **plainly)
        program.add_typer(parents[group], name=group)
    modules = {name: module for module, commands in COMMANDS.items() for name in commands}
    asked = [name for name in modules if name.split() == arguments[: len(name.split())]]
    for name in asked or modules:
        function = _unused
        if asked:
            import_module(f"{__package__}.{modules[name]}")
            function = _for_typer(*declared[name])
        group, _, last = name.rpartition(" ")
        parents[group].command(last, help=COMMANDS[modules[name]][name])(function)
    return _translated(typer.main.get_command(program))


def _unused() -> None:
    """Stand in for a command that is only listed."""


def _translated(node: Any) -> Any:
    for each in (node, *node.params):
        each.help = each.help and tr(each.help)
    node.get_help = _with_headings_translated(node.get_help)
    for child in getattr(node, "commands", {}).values():
        child.short_help = _translated(child).help
    return node


def _with_headings_translated(get_help: Callable[[Any], str]) -> Callable[[Any], str]:
    """Translate Typer's own words, since it has no catalogue."""

    def translated(context: Any) -> str:
        text = get_help(context)
        for fixed in _TYPERS_OWN:
            text = text.replace(fixed, tr(fixed))
        return text

    return translated
