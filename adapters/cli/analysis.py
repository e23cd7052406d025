"""`sql`, `report`, `rebuild` and `export`."""

import codecs
import sys
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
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
_SHEETS, _CHARTS = (".csv", ".xlsx"), (".html", ".svg")


def _file(label: str) -> object:
    return option(label, "--output", "-o", metavar="FILE")


def _kind(output: Path | None, known: Sequence[str]) -> str | None:
    if output and output.suffix.lower() not in known:
        raise typer.BadParameter(tr("The file's name must end in {endings:or}.", endings=known))
    return output.suffix.lower() if output else None


def _save(context: Context, output: Path, content: bytes) -> None:
    with writing(output) as file:
        file.write(content)
    if not context.json:
        context.out.line(tr("Wrote {path}.", path=output))


def _day(label: str) -> object:
    return option(label, formats=["%Y-%m-%d"], metavar="DATE")


def _print(
    context: Context,
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    csv: bool,
    output: Path | None,
) -> None:
    if output and _kind(output, _SHEETS) == ".xlsx":
        _save(context, output, sheets.workbook(columns, rows))
    elif output:  # Without the mark, Excel does not read it as UTF-8.
        _save(context, output, codecs.BOM_UTF8 + "".join(sheets.csv_lines(columns, rows)).encode())
    elif context.json:
        for row in sheets.objects(columns, rows):
            context.emit(row)
    elif csv:
        # As bytes: on Windows a text stream would put a second CR before each LF.
        sys.stdout.buffer.writelines(line.encode() for line in sheets.csv_lines(columns, rows))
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
    output: Annotated[Path | None, _file(N_("Write a .csv or .xlsx file."))] = None,
) -> None:
    from renonce.adapters.application.analysis.questions import Sql

    _kind(output, _SHEETS)
    _print(context, *context.look_up(Sql.of(query=query, timeout=timeout)), csv=csv, output=output)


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
    club: Annotated[str | None, option(N_("Only this club."), metavar="TEXT")] = None,
    behind: Annotated[
        str | None, option(N_("List the deals behind the row that begins so."), metavar="TEXT")
    ] = None,
    output: Annotated[
        Path | None, _file(N_("Write a .csv or .xlsx file, or a chart as .html or .svg."))
    ] = None,
) -> None:
    from renonce.adapters.application.analysis import notes, questions, reports

    kind = _kind(output, _SHEETS + _CHARTS if name and behind is None else _SHEETS)
    when = moment(as_of or None)
    sift = {"event": event, "club": club, "since": since, "until": until, "clause": clause}
    if name is None:
        known = reports.REPORTS
        listed = [(key, tr(each.question)) for key, each in known.items()]
        _print(context, ["name", "question"], listed, csv=csv, output=output)
        return
    if behind is not None:
        deals = context.look_up(questions.DealsBehind.of(name=name, row=behind, as_of=when, **sift))
        _print(context, *deals, csv=csv, output=output)
        return
    asked = questions.Report.of(names=[name], as_of=when, **sift)
    (found,) = context.look_up(asked)
    if output and kind in _CHARTS:
        from renonce.adapters.pages import charts

        drawn = charts.page(found, asked) if kind == ".html" else charts.picture(found, asked)
        _save(context, output, drawn.encode())
    elif output or context.json or csv:
        _print(context, *found, csv=csv, output=output)
    else:
        context.out.line(tr(found.report.question), "bold")
        _print(context, *found, csv=False, output=None)
        for note in notes.on(found):
            context.out.line(note, "dim")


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
        writing(output, private=form == "log") as file,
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
