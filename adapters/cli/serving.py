"""The commands that start the web application and give people access to it."""

import os
import re
import socket
from typing import Annotated, Any

import typer

from renonce.adapters.application.people import (
    AccessHistory,
    Invite,
    InviteFirstDirector,
    ListPeople,
    Uninvite,
    guests_of,
)
from renonce.adapters.cli.app import Cli, Laws, command, option
from renonce.adapters.cli.output import Output, writing
from renonce.adapters.wording.decisions import OFFICES
from renonce.adapters.wording.language import N_, spoken
from renonce.adapters.wording.terms import cannot_open, tr
from renonce.domain.clauses import RuleSet

PORT = 8000
Url = Annotated[
    str | None,
    option(
        N_("The address that people use, such as https://club.example."),
        "--url",
        envvar="RENONCE_URL",
        metavar="URL",
    ),
]


def _checked(url: str | None) -> str | None:
    if url and not re.fullmatch(r"https?://[^/?#@\s]+/?", url):
        raise typer.BadParameter(tr("That value does not suit {name}.", name="--url"))
    return url.rstrip("/") if url else None


@command("serve")
def serve(
    cli: Cli,
    host: Annotated[
        str,
        option(N_("The address to listen on. Beyond loopback, all sign in."), metavar="ADDRESS"),
    ] = "127.0.0.1",
    port: Annotated[int, option(N_("The port (8000)."), min=0, max=65_535, metavar="N")] = PORT,
    login: Annotated[
        bool, option(N_("Have everyone sign in, as behind a proxy."), "--login")
    ] = False,
    url: Url = None,
    workers: Annotated[int, option(N_("How many processes (1)."), min=1, max=64, metavar="N")] = 1,
) -> None:
    import uvicorn

    from renonce.adapters.web import app, guard, visitors

    login, url = login or not guard.is_loopback(host), _checked(url)
    port = _free(host, port)
    shown = (
        socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    )
    address = url or f"http://{shown}:{port}"
    user = cli.person.name
    with cli.context(create=True) as context:
        cli.out.line(tr("Renonce is at {address}. Ctrl-C stops it.", address=address))
        if app.built_phone_app():
            phone = f"{address}/phone/"
            cli.out.line(tr("The phone app is at {address}.", address=phone))
        if login and (made := context.execute(InviteFirstDirector())):
            _show(cli, made.name, address + made.path)
    cli.out.stream.flush()
    settings = visitors.Settings(
        db=cli.db, user=user, login=login, url=url or address, language=spoken.get()
    )
    os.environ[app.SETTINGS] = settings.model_dump_json()
    # No access log, since an invitation's secret is in its address.
    uvicorn.run(
        f"{app.__name__}:for_a_worker",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        log_level="warning",
        access_log=False,
        server_header=False,
    )


def _free(host: str, port: int) -> int:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        raise cannot_open(f"{host}:{port}", error) from None


def _show(cli: Cli, name: str, link: str) -> None:
    if cli.json:
        cli.emit({"name": name, "link": link})
        return
    cli.out.line(tr("An invitation for {name}, good for one sign-in:", name=name))
    cli.out.stream.write(link + "\n")
    if cli.out.is_terminal:
        import segno

        segno.make(link).terminal(compact=True)


@command("invite", Invite)
def invite(cli: Cli, url: Url = None, **fields: Any) -> None:
    address = _checked(url) or f"http://{socket.gethostname()}:{PORT}"
    made = cli.execute(Invite.of(**fields), create=True)
    _show(cli, made.name, address + made.path)


@command("uninvite", Uninvite)
def uninvite(cli: Cli, **fields: Any) -> None:
    command = Uninvite.of(**fields)
    cli.execute(command)
    if not cli.json:
        cli.out.line(tr("{name} no longer has access.", name=command.name))
        for line in guests_of(command.name, cli.execute(ListPeople())):
            cli.out.line(line)


@command("people", ListPeople, AccessHistory)
def people(
    cli: Cli,
    history: Annotated[
        bool, option(N_("List every change of access instead."), "--history")
    ] = False,
    **fields: Any,
) -> None:
    if history:
        for change in cli.look_up(AccessHistory.of(**fields)):
            if cli.json:
                cli.emit(change._asdict() | {"at": change.at.isoformat()})
            else:
                cli.out.line(f"{change.at.astimezone():%Y-%m-%d %H:%M}  {change.told()}")
        return
    for member in cli.look_up(ListPeople.of(**fields)):
        if cli.json:
            cli.emit(member._asdict())
        else:
            roles = ", ".join(tr(OFFICES[each]) for each in member.roles)
            cli.out.line(f"{member.name} ({roles})  {member.told()}")


@command("pocket")
def pocket(cli: Cli, output: Output, laws: Laws = RuleSet.LAWS_2017) -> None:
    from renonce.adapters.web.pocket import page

    with writing(output) as file:
        file.write(page(laws, spoken.get()).encode())
