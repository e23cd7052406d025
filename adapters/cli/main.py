"""Run a command in the chosen language, and turn each failure into a message and an exit code."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from itertools import pairwise

import typer

from renonce.adapters.cli.app import build, for_every_command
from renonce.adapters.cli.index import GROUPS
from renonce.adapters.cli.terminal import Terminal
from renonce.adapters.errors import CannotOpen, Door, Invalid, RenonceError
from renonce.adapters.wording import remedies
from renonce.adapters.wording.language import Language, of_the_locale, speaking
from renonce.adapters.wording.terms import system_error, tr

_INTERRUPTED = 130
_WITH_A_LIST = ("session-unfinished", "unknown-signer")
"""These refusals list things line by line. In any other, a line break is a user's own."""


def start() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Bytes that are not text in the console's encoding could not be stored.
    sys.exit(run([each if os.path.lexists(each) else _as_text(each) for each in sys.argv[1:]]))


def _as_text(argument: str) -> str:
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def run(arguments: Sequence[str]) -> int:
    with speaking(_language(arguments)), remedies.worded_for(Door.TERMINAL):
        arguments = _command_first(list(arguments))
        try:
            program = build(arguments)
            code = program.main(arguments, "renonce", standalone_mode=False)
            sys.stdout.flush()
        except typer.TyperException as error:
            return _fail(_usage(error), 2)
        except RenonceError as error:
            return _refuse(error, arguments)
        except typer.Abort:
            return _INTERRUPTED
        except MemoryError:
            return _fail(tr("There is not enough memory for that."), 1)
        except OSError as error:
            if _is_a_closed_pipe(error):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                return 1
            path, cause = error.filename or "-", system_error(error)
            return _fail(tr("Cannot write {path}: {cause}.", path=path, cause=cause), 2)
        except Exception as error:
            if os.environ.get("RENONCE_DEBUG"):
                raise
            message = tr(
                "Renonce has a fault ({fault}). Please report it, with what RENONCE_DEBUG=1 shows.",
                fault=type(error).__name__,
            )
            return _fail(message, 1)
    return int(code or 0)


def _is_a_closed_pipe(error: OSError) -> bool:
    """Recognise a write to a closed pipe, which Windows reports as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def _refuse(error: RenonceError, arguments: Sequence[str]) -> int:
    message = remedies.explain(error)
    if "--json" in arguments:
        message += f" [{error.code}]"
    if error.code in _WITH_A_LIST:
        *lines, message = message.split("\n")
        for line in lines:
            Terminal(errors=True).line(line, "red")
    return _fail(message, 2 if isinstance(error, CannotOpen | Invalid) else 1)


def _fail(message: str, code: int) -> int:
    Terminal(errors=True).line(message, "red")
    return code


def _command_first(arguments: list[str]) -> list[str]:
    """Move any common options that were written before the command's name to after it."""
    moved, at = [], 0
    while at < len(arguments) and (name := arguments[at].partition("=")[0]) in for_every_command:
        size = 2 if name == arguments[at] and name != "--json" else 1
        moved += arguments[at : at + size]
        at += size
    rest = arguments[at:]
    if rest in ([], ["--help"]):
        return ["--help"]
    names = 2 if rest[0] in GROUPS else 1
    return [*rest[:names], *moved, *rest[names:]]


def _language(arguments: Sequence[str]) -> Language:
    """Find the language before the arguments are parsed, since their help and errors need it."""
    words = [word for each in arguments for word in each.split("=", 1)]
    given = [after for word, after in pairwise(words) if word == "--lang"]
    chosen = given[-1] if given else os.environ.get("RENONCE_LANG", "")
    return Language(chosen) if chosen in tuple(Language) else of_the_locale()


def _variable_at_fault(error: typer.TyperException) -> str | None:
    """Return the environment variable that the bad value came from, if no flag gave it."""
    parameter, context = getattr(error, "param", None), getattr(error, "ctx", None)
    if not (parameter and context and parameter.envvar):
        return None
    source = context.get_parameter_source(parameter.name)
    return parameter.envvar if source and source.name == "ENVIRONMENT" else None


def _usage(error: typer.TyperException) -> str:
    parameter = getattr(error, "param", None)
    name = getattr(error, "option_name", None) or (parameter and parameter.get_error_hint())
    kind = type(error).__name__
    if variable := _variable_at_fault(error):
        cause = tr(
            "{name} is “{value}”, but must be en or fr.",
            name=variable,
            value=os.environ[variable][:40],
        )
    elif kind == "NoSuchOption":
        cause = tr("There is no option {name}.", name=name)
    elif kind == "MissingParameter":
        cause = tr("{name} is needed.", name=name)
    elif kind == "BadOptionUsage":
        cause = tr("{name} is not used that way.", name=name)
    elif parameter:
        cause = tr("That value does not suit {name}.", name=name)
    elif error.message.startswith("No such command"):
        cause = tr("There is no such command.")
    elif error.message.startswith("Got unexpected"):
        cause = tr("There are too many arguments.")
    else:
        cause = error.message
    context = getattr(error, "ctx", None)
    command = context.command_path if context else "renonce"
    return cause + " " + tr("See `{command} --help`.", command=command)
