"""`session` and `sessions`: from the scoring program's file to the corrected standings."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

from renonce.adapters.cli.app import Context, Laws, argument, command, groups, option
from renonce.adapters.cli.appeals import Minutes, When
from renonce.adapters.cli.lists import After
from renonce.adapters.cli.options import moment, text
from renonce.adapters.cli.output import Output, writing
from renonce.adapters.formats.files import files, matching
from renonce.adapters.wording import exchange
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import term, tr
from renonce.domain.clauses import RuleSet
from renonce.domain.laws import law92
from renonce.domain.session.sheet import Scoring
from renonce.projections.trail import Arrival

if TYPE_CHECKING:
    from renonce.adapters.application.desk import Askable
    from renonce.adapters.application.sessions.evening import Evening

groups["session"] = N_("Load a session or a match, and see what the rulings do to it.")

SessionName = Annotated[str, argument(N_("A session's id, short form or name."), "SESSION")]


def _show(context: Context, asked: "Askable[Evening]", *, create: bool = False) -> int:
    from renonce.adapters.cli import session_views

    return session_views.show(context, context.ask(asked, create=create))


@command("session open", N_("Open a session, before there is a file to load."))
def open_(
    context: Context,
    name: Annotated[str, argument(N_("The name."), "NAME")],
    date: Annotated[str | None, option(N_("The day of play."), "--date", metavar="DATE")] = None,
    scoring: Annotated[Scoring | None, option(N_("How it is scored."))] = None,
    club: Annotated[str | None, text(N_("The club."))] = None,
) -> int:
    from renonce.adapters.application.sessions.commands import Open

    return _show(context, Open.of(name=name, date=date, scoring=scoring, club=club), create=True)


@command("session load", N_("Load hands, entries and results from the scoring program's files."))
def load(
    context: Context,
    session: Annotated[str, argument(N_("A session, or `new` to open one."), "SESSION")],
    paths: Annotated[list[str], argument(N_("USEBIO, PBN, LIN or .bws files."), "FILE...")],
    laws: Laws = RuleSet.LAWS_2017,
) -> int:
    from renonce.adapters.application.sessions.commands import Load

    found = files(each for path in paths for each in matching(path))
    return _show(context, Load.of(session=session, files=found, laws=laws), create=True)


@command("session show", N_("Show its incidents, what is left to do, and what to key."))
def show(context: Context, session: SessionName) -> int:
    from renonce.adapters.application.sessions.questions import ShowSession

    return _show(context, ShowSession.of(session=session))


@command("session standings", N_("Show the standings, and what the rulings do to them."))
def standings(
    context: Context,
    session: SessionName,
    before_rulings: Annotated[
        bool, option(N_("From the keyed results alone."), "--before-rulings")
    ] = False,
) -> int:
    from renonce.adapters.application.sessions.questions import Standings
    from renonce.adapters.application.sessions.summary import standings_summary
    from renonce.adapters.cli import session_views

    ranking = context.ask(Standings.of(session=session, before_rulings=before_rulings))
    if context.json:
        for row in standings_summary(ranking):
            context.emit(row)
    else:
        session_views.title(context.out, ranking.evening)
        session_views.standings(context.out, ranking, before_rulings=before_rulings)
    return session_views.damage(context, ranking.evening)


@command("session posted", N_("Start the time to appeal on all its deals."))
def posted(
    context: Context, session: SessionName, at: When = None, minutes: Minutes = law92.MINUTES
) -> int:
    from renonce.adapters.application.sessions.commands import Post

    return _show(context, Post.of(session=session, at=moment(at), minutes=minutes))


@command("session close", N_("Close it, once every incident is ruled on and every appeal heard."))
def close(
    context: Context,
    session: SessionName,
    undo: Annotated[bool, option(N_("Open it again."), "--undo")] = False,
) -> int:
    from renonce.adapters.application.sessions.commands import Close

    return _show(context, Close.of(session=session, undo=undo))


@command("session history", N_("Show who loaded what and when, and the figures replaced."))
def history(context: Context, session: SessionName) -> None:
    from renonce.adapters.application.sessions.history import SessionHistory

    for each in context.ask(SessionHistory.of(session=session)):
        if context.json:
            context.emit(each)
        else:
            about = [term(datetime.fromisoformat(each["at"])), each["by"]]
            if came := each["arrived"]:
                at = datetime.fromisoformat(came["at"])
                about.append(exchange.arrival(Arrival(at, came["key"], came["signer"])))
            context.out.heading(" · ".join(about))
            context.out.line(each["text"], lead=f"{each['version']:5}  ")


@command("session report", N_("Write its rulings and standings as one HTML file to print."))
def report(
    context: Context,
    session: SessionName,
    output: Output,
    anonymous: Annotated[
        bool, option(N_("Leave out names, free text and labels."), "--anonymous")
    ] = False,
) -> None:
    from renonce.adapters.dossier.report import WriteReport

    page = context.ask(WriteReport.of(session=session, anonymous=anonymous))
    with writing(output) as file:
        file.write(page)
    if str(output) == "-":
        return
    if context.json:
        context.emit({"file": str(output)})
    else:
        context.out.line(tr("Wrote {path}.", path=output))


@command("sessions", N_("List the sessions, the latest first."))
def sessions(
    context: Context,
    limit: Annotated[int, option(N_("How many at most (20)."), min=1, max=1000, metavar="N")] = 20,
    after: After = None,
) -> None:
    from renonce.adapters.application.sessions.questions import ListSessions
    from renonce.adapters.application.sessions.summary import session_summary
    from renonce.adapters.cli import session_views

    page = context.look_up(ListSessions.of(limit=limit, after=after))
    if context.json:
        for each in page.rows:
            context.emit(session_summary(each))
    elif not page.rows:
        context.out.line(tr("There is nothing to list."))
    else:
        session_views.listed(context.out, page.rows)
        if page.next:
            context.out.line(tr("For more, add --after {cursor}", cursor=page.next), "dim")
