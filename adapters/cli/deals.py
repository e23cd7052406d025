"""`record`, `show`, `history` and `replay`: one stored deal."""

from datetime import datetime
from itertools import groupby
from typing import Annotated

from renonce.adapters.application.case import Case
from renonce.adapters.application.summary import events, summary, tricks
from renonce.adapters.cli import views
from renonce.adapters.cli.app import Context, DealName, Laws, argument, command, option
from renonce.adapters.cli.options import InSession, Seen, moment
from renonce.adapters.wording import exchange
from renonce.adapters.wording import history as wording
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import term, tr
from renonce.domain.clauses import RuleSet
from renonce.projections.trail import trail

At = Annotated[
    str | None, option(N_("As it stood at this version or time."), metavar="VERSION|TIME")
]


def version_or_time(at: str | None) -> int | datetime | None:
    return int(at) if at and at.isdecimal() and len(at) < 9 else moment(at)


def load(context: Context, deal: str, at: str | None = None) -> Case:
    from renonce.adapters.application.deals.questions import Show

    return context.ask(Show.of(deal=deal, at=version_or_time(at)))


@command("record", N_("Add lines of a table record to a deal, all or none."))
def record(
    context: Context,
    deal: Annotated[str, argument(N_("A deal, or `new` to open one."), "DEAL")],
    lines: Annotated[list[str], argument(N_('Each in quotes: "play H8 H4".'), "LINE...")],
    laws: Laws = RuleSet.LAWS_2017,
    like: Annotated[
        str | None, option(N_("Start a new deal with this one's board and hands."), metavar="DEAL")
    ] = None,
    session: InSession = None,
    seen: Seen = None,
) -> None:
    from renonce.adapters.application.deals.commands import Record

    asked = Record.of(deal=deal, version=seen, lines=lines, laws=laws, like=like, session=session)
    views.change(context, asked, create=True)


@command("show", N_("Show a deal, its ruling, and what happens next."))
def show(
    context: Context,
    deal: DealName,
    at: At = None,
    no_hands: Annotated[bool, option(N_("Hide the hands."), "--no-hands")] = False,
) -> int:
    from renonce.adapters.application.exchange.questions import Duplicates

    case = load(context, deal, at)
    if context.json:
        context.emit(summary(case))
    else:
        views.deal(context.out, case, hands=not no_hands)
        for each in context.ask(Duplicates(deal=deal)):
            context.out.heading(exchange.twins(each["deal"], each["duplicate_of"]))
    return bool(case.error)


@command("history", N_("Show who recorded what, and when."))
def history(context: Context, deal: DealName) -> None:
    case = load(context, deal)
    if context.json:
        for each in events(case):
            context.emit(each)
        return
    views.title(context.out, case)
    commands = groupby(trail(case.log), key=lambda e: (e.recorded.envelope, e.recorded.arrival))
    for (envelope, arrival), entries in commands:
        about = [term(envelope.at), term(envelope.by), arrival and exchange.arrival(arrival)]
        context.out.heading(" · ".join(filter(None, about)))
        for entry in entries:
            context.out.line(wording.entry(entry), lead=f"{entry.recorded.version:5}  ")


@command("replay", N_("Show the play, trick by trick."))
def replay(context: Context, deal: DealName, at: At = None) -> int:
    case = load(context, deal, at)
    if context.json:
        for trick in tricks(case):
            context.emit(trick)
    elif case.error:
        views.deal(context.out, case, hands=False)
    else:
        views.title(context.out, case)
        views.tricks(context.out, case)
        views.revokes(context.out, case, withheld=True)
        views.scores(context.out, case)
    return bool(case.error)


@command("accounts", N_("Show what each account of the play would give, and where they part."))
def accounts(context: Context, deal: DealName) -> None:
    from renonce.adapters.application.rulings.accounts import CompareAccounts

    found = context.ask(CompareAccounts.of(deal=deal))
    if context.json:
        for each in found.summaries():
            context.emit(each)
        return
    views.title(context.out, found.case)
    if not found.told:
        context.out.heading(tr("No account has been given. Record one with `account NS LINE`."))
    for heading, story, outcome in found.worded():
        context.out.heading(heading)
        for line in story:
            context.out.line(line, "dim", lead="  ")
        for line in outcome:
            context.out.line(line, lead="  ")
    context.out.line()
    for line in found.dispute():
        context.out.line(line)


@command("void", N_("Set aside a deal entered by mistake or twice. It stays in the log."))
def void(
    context: Context,
    deal: DealName,
    reason: Annotated[str | None, option(N_("Why, for the record."), metavar="TEXT")] = None,
    duplicate_of: Annotated[
        str | None, option(N_("The deal that it repeats."), metavar="DEAL")
    ] = None,
    undo: Annotated[bool, option(N_("Bring it back."), "--undo")] = False,
) -> None:
    from renonce.adapters.application.deals.commands import Void

    views.change(context, Void.of(deal=deal, reason=reason, duplicate_of=duplicate_of, undo=undo))
