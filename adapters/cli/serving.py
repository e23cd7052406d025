"""`serve`, `invite`, `uninvite`, `people` and `pocket`."""

import os
import re
import socket
from typing import Annotated

import typer

from renonce.adapters.application.people.rights import Office
from renonce.adapters.cli.app import Context, Laws, argument, command, option
from renonce.adapters.cli.output import Output, writing
from renonce.adapters.wording.language import N_, spoken
from renonce.adapters.wording.terms import cannot_open, tr
from renonce.domain.clauses import RuleSet

PORT = 8000
Name = Annotated[str, argument(N_("The name."), "NAME")]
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


@command("serve", N_("Start the web application."))
def serve(
    context: Context,
    host: Annotated[
        str, option(N_("The address to listen on. Beyond loopback, all sign in."))
    ] = "127.0.0.1",
    port: Annotated[int, option(N_("The port (8000)."), min=0, max=65_535, metavar="N")] = PORT,
    login: Annotated[
        bool, option(N_("Have everyone sign in, as behind a proxy."), "--login")
    ] = False,
    url: Url = None,
    workers: Annotated[int, option(N_("How many processes (1)."), min=1, max=64, metavar="N")] = 1,
) -> None:
    import uvicorn

    from renonce.adapters.application.people.commands import InviteFirstDirector
    from renonce.adapters.web import app, guard, visitors

    login, url = login or not guard.is_loopback(host), _checked(url)
    port = _free(host, port)
    shown = (
        socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    )
    address = url or f"http://{shown}:{port}"
    user = context.person.name
    with context.desk(create=True) as desk:
        context.out.line(tr("Renonce is at {address}. Ctrl-C stops it.", address=address))
        if app.built_phone_app():
            phone = f"{address}/phone/"
            context.out.line(tr("The phone app is at {address}.", address=phone))
        if login and (made := desk.ask(InviteFirstDirector())):
            _show(context, made.name, address + made.path)
    context.out.stream.flush()
    settings = visitors.Settings(
        db=context.db, user=user, login=login, url=url or address, language=spoken.get()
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


def _show(context: Context, name: str, link: str) -> None:
    if context.json:
        context.emit({"name": name, "link": link})
        return
    context.out.line(tr("An invitation for {name}, good for one sign-in:", name=name))
    context.out.stream.write(link + "\n")
    if context.out.is_terminal:
        import segno

        segno.make(link).terminal(compact=True)


@command("invite", N_("Give someone a link, and a QR code, to sign in to the web application."))
def invite(
    context: Context,
    name: Name,
    role: Annotated[Office, option(N_("What they may do."))],
    hours: Annotated[
        float, option(N_("How long the link lasts (24)."), min=0, max=8760, metavar="N")
    ] = 24,
    url: Url = None,
) -> None:
    from renonce.adapters.application.people.commands import Invite

    address = _checked(url) or f"http://{socket.gethostname()}:{PORT}"
    made = context.ask(Invite.of(name=name, office=role, hours=hours), create=True)
    _show(context, made.name, address + made.path)


@command("uninvite", N_("Withdraw someone's access to the web application."))
def uninvite(context: Context, name: Name) -> None:
    from renonce.adapters.application.people.commands import ListPeople, Uninvite
    from renonce.adapters.application.people.history import guests_of

    context.ask(Uninvite.of(name=name))
    if not context.json:
        context.out.line(tr("{name} no longer has access.", name=name))
        for line in guests_of(name, context.ask(ListPeople())):
            context.out.line(line)


@command("people", N_("List who has access to the web application."))
def people(
    context: Context,
    history: Annotated[
        bool, option(N_("List every change of access instead."), "--history")
    ] = False,
) -> None:
    from renonce.adapters.application.people.commands import AccessHistory, ListPeople
    from renonce.adapters.wording.decisions import OFFICES

    if history:
        for change in context.look_up(AccessHistory()):
            if context.json:
                context.emit(change._asdict() | {"at": change.at.isoformat()})
            else:
                context.out.line(f"{change.at.astimezone():%Y-%m-%d %H:%M}  {change.told()}")
        return
    for member in context.look_up(ListPeople()):
        if context.json:
            context.emit(member._asdict())
        else:
            roles = ", ".join(tr(OFFICES[each]) for each in member.roles)
            context.out.line(f"{member.name} ({roles})  {member.told()}")


@command("pocket", N_("Write the director's questions as one page that needs no server."))
def pocket(context: Context, output: Output, laws: Laws = RuleSet.LAWS_2017) -> None:
    from renonce.adapters.web.pocket import page

    with writing(output) as file:
        file.write(page(laws, spoken.get()).encode())
