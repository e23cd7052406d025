"""`sql`, `report`, `rebuild` and `export`."""

import sys
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated, Literal

import typer

from renonce.adapters.cli import exchange, views
from renonce.adapters.cli.app import Context, argument, command, option
from renonce.adapters.cli.options import moment
from renonce.adapters.cli.output import Output, writing
from renonce.adapters.cli.terminal import progress
from renonce.adapters.formats import sheets
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import count, tr

Csv = Annotated[bool, option(N_("Print CSV."), "--csv")]


def _day(label: str) -> object:
    return option(label, formats=["%Y-%m-%d"], metavar="DATE")


def _print(
    context: Context, columns: Sequence[str], rows: Iterable[Sequence[object]], *, csv: bool
) -> None:
    if context.json:
        for row in sheets.objects(columns, rows):
            context.emit(row)
    elif csv:
        sys.stdout.writelines(sheets.csv_lines(columns, rows))
    else:
        cells = [["" if each is None else str(sheets.plain(each)) for each in row] for row in rows]
        context.out.table(columns, cells)
        context.out.line(count("({n} row)", "({n} rows)", len(cells)), "dim")


@command("sql", N_("Run a read-only query on deals, revokes, queries, rulings and appeals."))
def sql(
    context: Context,
    query: Annotated[str, argument(N_("One SELECT statement."), "QUERY")],
    csv: Csv = False,
    timeout: Annotated[
        float, option(N_("The time limit (10)."), min=0.01, max=86_400, metavar="SECONDS")
    ] = 10,
) -> None:
    from renonce.adapters.application.analysis.questions import Sql

    _print(context, *context.look_up(Sql.of(query=query, timeout=timeout)), csv=csv)


@command("report", N_("Answer a ready-made question. With no name, list them."))
def report(
    context: Context,
    name: Annotated[str | None, argument(N_("Which report."), "[NAME]")] = None,
    event: Annotated[str | None, option(N_("Only this event."), metavar="TEXT")] = None,
    since: Annotated[datetime | None, _day(N_("Only deals played on or after this day."))] = None,
    until: Annotated[datetime | None, _day(N_("Only deals played on or before this day."))] = None,
    clause: Annotated[
        str | None, option(N_("For precedents: the clause cited."), "--clause", metavar="CLAUSE")
    ] = None,
    as_of: Annotated[
        str | None, option(N_("As the log stood at this time."), metavar="TIME")
    ] = None,
    csv: Csv = False,
) -> None:
    from renonce.adapters.application.analysis import questions, reports

    when = moment(as_of or None)
    if name is None:
        listed = [(key, tr(each.question)) for key, each in reports.REPORTS.items()]
        _print(context, ["name", "question"], listed, csv=csv)
        return
    asked = questions.Report.of(
        names=[name], event=event, since=since, until=until, clause=clause, as_of=when
    )
    (found,) = context.look_up(asked)
    if not (context.json or csv):
        context.out.line(tr(reports.REPORTS[name].question), "bold")
    _print(context, *found, csv=csv)


@command("rebuild", N_("Make the analysts' tables again from the log."))
def rebuild(context: Context) -> int:
    from renonce.adapters.application.analysis.questions import Rebuild
    from renonce.adapters.application.deals.questions import CountDeals

    with (
        context.desk_or_empty() as desk,
        progress(tr("Rebuilding"), desk.ask(CountDeals()), 500) as on_progress,
    ):
        found = desk.ask(Rebuild(), on_progress=on_progress)
    told = count("The tables hold {n} deal.", "The tables hold {n} deals.", found.deals)
    return views.totals(context, found, told)


@command("export", N_("Write the deals, or the whole log, to a file that `import` reads back."))
def export(
    context: Context,
    form: Annotated[
        Literal["pbn", "lin", "table", "log", "cases"], option(N_("The format."), "--format")
    ],
    output: Output,
    deals: Annotated[list[str] | None, argument(N_("Only these deals."), "[DEAL...]")] = None,
    *,
    parcel: exchange.ParcelOptions,
) -> int:
    if form == "cases":
        return exchange.pack(context, output, deals or [], parcel)
    if parcel != exchange.ParcelOptions():
        raise typer.BadParameter(tr("--session, --since and --anonymous go with --format cases."))
    from renonce.adapters.application.deals import exporting, files
    from renonce.adapters.application.deals.questions import CountDeals

    asked, failed = files.Export.of(format=form, deals=deals or ()), False
    with (
        context.desk() as desk,
        writing(output) as file,
        progress(
            tr("Exporting"), None if form == "log" else desk.ask(CountDeals()), 500
        ) as on_progress,
    ):
        for each in desk.ask(asked, on_progress=on_progress):
            if isinstance(each, str):
                file.write(each.encode())
            else:
                context.err.line(str(each), "red")
                failed |= not isinstance(each, exporting.Loss)
    if not context.json and str(output) != "-":
        context.out.line(tr("Wrote {path}.", path=output))
    return failed
