"""The commands that show a session and its standings."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from renonce.adapters.application import session_report
from renonce.adapters.application.standings import (
    ListSessions,
    Ranking,
    SessionHistory,
    SessionOverview,
    ShowSession,
    Standings,
    session_summary,
    standings_summary,
)
from renonce.adapters.cli.app import Cli, command
from renonce.adapters.cli.terminal import Terminal
from renonce.adapters.wording import calls, decisions, exchange
from renonce.adapters.wording import sessions as wording
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import term, tr
from renonce.projections.trail import Arrival


@command("session show", ShowSession)
def show(cli: Cli, **fields: Any) -> int:
    return show_session(cli, cli.execute(ShowSession.of(**fields)))


@command("session standings", Standings)
def standings(cli: Cli, **fields: Any) -> int:
    command = Standings.of(**fields)
    ranking = cli.execute(command)
    if cli.json:
        for row in standings_summary(ranking):
            cli.emit(row)
    else:
        title(cli.out, ranking.overview)
        show_standings(cli.out, ranking, before_rulings=command.before_rulings)
    return _damage(cli, ranking.overview)


@command("session history", SessionHistory)
def history(cli: Cli, **fields: Any) -> None:
    for each in cli.execute(SessionHistory.of(**fields)):
        if cli.json:
            cli.emit(each)
        else:
            about = [term(datetime.fromisoformat(each["at"])), each["by"]]
            if came := each["arrived"]:
                at = datetime.fromisoformat(came["at"])
                about.append(exchange.arrival(Arrival(at, came["key"], came["signer"])))
            cli.out.heading(" · ".join(about))
            lead = f"{each['version']:5}  "
            for text in each["text"].split("\n"):
                cli.out.line(text, lead=lead)
                lead = " " * len(lead)


@command("sessions", ListSessions)
def sessions(cli: Cli, **fields: Any) -> None:
    page = cli.look_up(ListSessions.of(**fields))
    if cli.json:
        for each in page.rows:
            cli.emit(session_summary(each))
    elif not page.rows:
        cli.out.line(tr("There is nothing to list."))
    else:
        _list(cli.out, page.rows)
        if page.next:
            cli.out.line(tr("For more, add --after {cursor}", cursor=page.next), "dim")


def show_session(cli: Cli, overview: SessionOverview, *, with_its_load: bool = False) -> int:
    """Show the session, and return the exit code."""
    if cli.json:
        cli.emit(session_summary(overview))
    else:
        title(cli.out, overview)
        if overview.had_the_files:
            cli.out.heading(tr(wording.NOTHING_NEW))
        elif with_its_load and overview.last_load:
            heading, *told = wording.load_report(overview.session, overview.last_load)
            _bullets(cli.out, heading, told)
        _incidents(cli.out, overview)
        early = [] if overview.session.closed else overview.early_calls
        taken = [calls.to_take_out(overview.id, e.id or "", e.assessment.deal) for e in early]
        _bullets(cli.out, tr(calls.EARLY), taken)
        _bullets(cli.out, tr("Left to do"), session_report.left_to_do(overview))
        to_key(cli.out, overview)
    return _damage(cli, overview)


def _damage(cli: Cli, overview: SessionOverview) -> int:
    for each in overview.damaged:
        cli.err.line(str(each), "red")
    return bool(overview.damaged)


def title(terminal: Terminal, overview: SessionOverview) -> None:
    terminal.line(wording.name(overview.session), "bold")
    for text in session_report.about(overview):
        terminal.line(text, "dim")


def _incidents(terminal: Terminal, overview: SessionOverview) -> None:
    terminal.heading(tr("Incidents") if overview.incidents else tr("No incident is recorded."))
    for each in session_report.incidents(overview):
        terminal.line(f"{session_report.label(each)} · {session_report.state(each)}", lead="  ")
        if ruling := each.assessment.deal.proceedings.ruling:
            terminal.line(decisions.ruled_score(ruling), lead="    ")


def to_key(terminal: Terminal, overview: SessionOverview) -> None:
    if due := session_report.to_key(overview):
        terminal.heading(tr("To key into the scoring program"))
    for label, steps in due:
        terminal.line(label, lead="  ")
        terminal.pairs(steps, indent="    ")
    if overview.penalties_to_key:
        message = N_("Once the penalties are keyed: renonce session keyed {session}")
        terminal.line(tr(message, session=overview.short_id), "dim", lead="  ")


def show_standings(terminal: Terminal, ranking: Ranking, *, before_rulings: bool = False) -> None:
    terminal.heading(tr("Standings before the rulings") if before_rulings else tr("Standings"))
    terminal.line(session_report.method(ranking), "dim")
    table = session_report.table(ranking)
    for field, rows in table.by_field():
        terminal.heading(field) if field else terminal.line()
        terminal.table(table.header, rows)
    for heading, texts in session_report.remarks(ranking, before_rulings=before_rulings):
        _bullets(terminal, heading, texts)


def _list(terminal: Terminal, evenings: Sequence[SessionOverview]) -> None:
    header = [tr("Session"), tr("Date"), tr("Incidents"), tr("Left to do"), tr("Name")]
    rows = [
        [
            each.short_id,
            each.session.date or "",
            str(len(each.incidents)),
            tr("closed")
            if each.session.closed
            else str(len(each.tasks) + len(each.may_be_the_same)),
            wording.name(each.session),
        ]
        for each in evenings
    ]
    terminal.table(header, rows)


def _bullets(terminal: Terminal, heading: str, texts: Sequence[str]) -> None:
    if texts:
        terminal.heading(heading)
    for text in texts:
        terminal.line(text, lead="  • ")
