"""A session on the terminal, for a director."""

from collections.abc import Sequence

from renonce.adapters.application.sessions import report
from renonce.adapters.application.sessions.evening import Evening
from renonce.adapters.application.sessions.questions import Ranking
from renonce.adapters.application.sessions.summary import session_summary
from renonce.adapters.cli.app import Context
from renonce.adapters.cli.terminal import Terminal
from renonce.adapters.wording import decisions
from renonce.adapters.wording import evening as wording
from renonce.adapters.wording.terms import tr


def show(context: Context, evening: Evening) -> int:
    """Gives the exit code."""
    if context.json:
        context.emit(session_summary(evening))
    else:
        title(context.out, evening)
        _incidents(context.out, evening)
        _bullets(context.out, tr("Left to do"), report.left_to_do(evening))
        to_key(context.out, evening)
    return damage(context, evening)


def damage(context: Context, evening: Evening) -> int:
    for each in evening.damaged:
        context.err.line(str(each), "red")
    return bool(evening.damaged)


def title(terminal: Terminal, evening: Evening) -> None:
    terminal.line(wording.name(evening.session), "bold")
    for text in report.about(evening):
        terminal.line(text, "dim")


def _incidents(terminal: Terminal, evening: Evening) -> None:
    terminal.heading(tr("Incidents") if evening.incidents else tr("No incident is recorded."))
    for each in report.incidents(evening):
        terminal.line(f"{report.label(each)} · {report.state(each)}", lead="  ")
        if ruling := each.assessment.deal.proceedings.ruling:
            terminal.line(decisions.ruled_score(ruling), lead="    ")


def to_key(terminal: Terminal, evening: Evening) -> None:
    if due := report.to_key(evening):
        terminal.heading(tr("To key into the scoring program"))
    for label, steps in due:
        terminal.line(label, lead="  ")
        terminal.pairs(steps, indent="    ")


def standings(terminal: Terminal, ranking: Ranking, *, before_rulings: bool = False) -> None:
    terminal.heading(tr("Standings before the rulings") if before_rulings else tr("Standings"))
    terminal.line(report.method(ranking), "dim")
    if ranking.rows:
        terminal.line()
        terminal.table(*report.table(ranking))
    for heading, texts in report.remarks(ranking, before_rulings=before_rulings):
        _bullets(terminal, heading, texts)


def listed(terminal: Terminal, evenings: Sequence[Evening]) -> None:
    header = [tr("Session"), tr("Date"), tr("Incidents"), tr("Left to do"), tr("Name")]
    rows = [
        [
            each.short_id,
            each.session.date or "",
            str(len(each.incidents)),
            tr("closed") if each.session.closed else str(len(each.tasks)),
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
