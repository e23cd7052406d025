"""The commands that change a session, from loading the scoring program's file to closing it."""

from typing import Annotated, Any

from renonce.adapters.application.session_calls import AddToSession
from renonce.adapters.application.sessions import Close, Join, Keyed, Load, Open, Post, Unload
from renonce.adapters.cli.app import Cli, argument, command
from renonce.adapters.cli.standings import show_session
from renonce.adapters.formats.files import files, matching
from renonce.adapters.wording.language import N_


def _add(
    name: str,
    kind: type[Open | AddToSession | Join | Keyed | Close],
    *,
    create: bool = False,
) -> None:
    """Add a command that ends by showing the session."""

    @command(name, kind)
    def run(cli: Cli, **fields: Any) -> int:
        return show_session(cli, cli.execute(kind.of(**fields), create=create))


_add("session open", Open, create=True)
_add("session join", Join)
_add("session add", AddToSession)
_add("session keyed", Keyed)
_add("session close", Close)


@command("session posted", Post)
def posted(cli: Cli, **fields: Any) -> int:
    return show_session(cli, cli.execute(Post.of(**fields)))


@command("session unload", Unload)
def unload(cli: Cli, **fields: Any) -> int:
    return show_session(cli, cli.execute(Unload.of(**fields)), with_its_load=True)


@command("session load", Load)
def load(
    cli: Cli,
    paths: Annotated[list[str], argument(N_("USEBIO, PBN, LIN or .bws files."), "FILE...")],
    **fields: Any,
) -> int:
    found = files(each for path in paths for each in matching(path))
    return show_session(
        cli, cli.execute(Load.of(files=found, **fields), create=True), with_its_load=True
    )
