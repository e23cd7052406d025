"""The commands that record a deal, show it and find it again."""

from itertools import groupby
from typing import Annotated, Any

import typer

from renonce.adapters.application.accounts import CompareAccounts
from renonce.adapters.application.deals import ListDeals, ListIncidents, Page, Show
from renonce.adapters.application.incidents import JoinDeals
from renonce.adapters.application.recording import Fix, Record, Void
from renonce.adapters.application.summary import events, summary, tricks
from renonce.adapters.cli import views
from renonce.adapters.cli.app import Cli, argument, command, option
from renonce.adapters.formats.table.words import keyword
from renonce.adapters.wording import exchange
from renonce.adapters.wording import history as wording
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import term, tr
from renonce.domain.rulings import EditAction
from renonce.projections.trail import trail

views.add_change("record", Record, create=True)
views.add_change("void", Void)
views.add_change("join", JoinDeals)


@command("show", Show)
def show(
    cli: Cli,
    no_hands: Annotated[bool, option(N_("Hide the hands."), "--no-hands")] = False,
    **fields: Any,
) -> int:
    # It loads cryptography, which `record` must not wait for.
    from renonce.adapters.application.parcels import Duplicates

    case = cli.execute(Show.of(**fields))
    if cli.json:
        cli.emit(summary(case))
    else:
        views.deal(cli.out, case, hands=not no_hands)
        for each in cli.execute(Duplicates(deal=fields["deal"])):
            cli.out.heading(exchange.twins(each["deal"], each["duplicate_of"]))
    return bool(case.error)


@command("history", Show)
def history(cli: Cli, **fields: Any) -> None:
    case = cli.execute(Show.of(**fields))
    if cli.json:
        for each in events(case):
            cli.emit(each)
        return
    views.title(cli.out, case)
    commands = groupby(trail(case.log), key=lambda e: (e.recorded.envelope, e.recorded.arrival))
    for (envelope, arrival), entries in commands:
        about = [term(envelope.at), term(envelope.by), arrival and exchange.arrival(arrival)]
        cli.out.heading(" · ".join(filter(None, about)))
        for entry in entries:
            cli.out.line(wording.entry(entry), lead=f"{entry.recorded.version:5}  ")


@command("replay", Show)
def replay(cli: Cli, **fields: Any) -> int:
    case = cli.execute(Show.of(**fields))
    if cli.json:
        for trick in tricks(case):
            cli.emit(trick)
    elif case.error:
        views.deal(cli.out, case, hands=False)
    else:
        views.title(cli.out, case)
        views.auction(cli.out, case)
        views.tricks(cli.out, case)
        views.irregularities(cli.out, case)
        views.revokes(cli.out, case, withheld=True)
        views.scores(cli.out, case)
    return bool(case.error)


@command("accounts", CompareAccounts)
def accounts(cli: Cli, **fields: Any) -> None:
    found = cli.execute(CompareAccounts.of(**fields))
    if cli.json:
        for each in found.summaries():
            cli.emit(each)
        return
    views.title(cli.out, found.case)
    if not found.told:
        cli.out.heading(tr("No account has been given. Record one with `account NS LINE`."))
    for heading, story, outcome in found.worded():
        cli.out.heading(heading)
        for line in story:
            cli.out.line(line, "dim", lead="  ")
        for line in outcome:
            cli.out.line(line, lead="  ")
    cli.out.line()
    for line in found.dispute():
        cli.out.line(line)


@command("fix", Fix)
def fix(
    cli: Cli,
    edits: Annotated[
        list[str],
        argument(
            N_(
                "A version from `history`, and the line that replaces it. Give several pairs to "
                "fix them together; a line may be `strike`, or begin with `insert`."
            ),
            "VERSION LINE...",
        ),
    ],
    strike: Annotated[bool, option(N_("Strike these versions out."), "--strike")] = False,
    insert: Annotated[bool, option(N_("Put the line before that version."), "--insert")] = False,
    **fields: Any,
) -> None:
    versions, lines = (edits, ["strike"] * len(edits)) if strike else (edits[::2], edits[1::2])
    if len(versions) != len(lines) or not all(v.isdecimal() and len(v) < 9 for v in versions):
        raise typer.BadParameter(tr("Give a version and a line for each fix."))
    fixes = []
    for version, line in zip(map(int, versions), lines, strict=True):
        first, _, rest = line.strip().partition(" ")
        if keyword(first) in (EditAction.STRIKE, EditAction.INSERT):
            fixes.append({"action": keyword(first), "version": version, "line": rest})
        else:
            action = EditAction.INSERT if insert else EditAction.REPLACE
            fixes.append({"action": action, "version": version, "line": line})
    views.change(cli, Fix.of(edits=fixes, **fields))


@command("incidents", ListIncidents)
def incidents(cli: Cli, **fields: Any) -> None:
    _print(cli, cli.look_up(ListIncidents.of(**fields)))


@command("deals", ListDeals)
def deals(cli: Cli, **fields: Any) -> None:
    _print(cli, cli.look_up(ListDeals.of(**fields)))


def _print(cli: Cli, page: Page) -> None:
    if cli.json:
        for each in page.rows:
            cli.emit(each.summary())
    elif not page.rows:
        cli.out.line(tr("There is nothing to list."))
    else:
        header = [
            tr("Deal"),
            tr("State"),
            tr("Kind of call"),
            tr("Board"),
            tr("Contract"),
            tr("Event"),
            tr("Appeals close"),
        ]
        rows = [
            [
                each.short_id,
                each.status,
                each.about,
                str(each.board or ""),
                each.declared,
                each.occasion,
                each.closes,
            ]
            for each in page.rows
        ]
        cli.out.table(header, rows)
        if page.next:
            cli.out.line(tr("For more, add --after {cursor}", cursor=page.next), "dim")
