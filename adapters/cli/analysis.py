"""The analysts' commands: free SQL, the reports, and making their tables again."""

import codecs
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from renonce.adapters.application import analysis
from renonce.adapters.application.analysis import DealsBehind, Rebuild, Report, Sql
from renonce.adapters.application.deals import CountDeals
from renonce.adapters.cli import views
from renonce.adapters.cli.app import Cli, argument, command, option
from renonce.adapters.cli.output import writing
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


def _save(cli: Cli, output: Path, content: bytes) -> None:
    with writing(output) as file:
        file.write(content)
    if not cli.json:
        cli.out.line(tr("Wrote {path}.", path=output))


def _print(
    cli: Cli,
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    csv: bool,
    output: Path | None,
) -> None:
    if output and _kind(output, _SHEETS) == ".xlsx":
        _save(cli, output, sheets.workbook(columns, rows))
    elif output:  # Without the mark, Excel does not read it as UTF-8.
        _save(cli, output, codecs.BOM_UTF8 + "".join(sheets.csv_lines(columns, rows)).encode())
    elif cli.json:
        for row in sheets.objects(columns, rows):
            cli.emit(row)
    elif csv:
        # As bytes: on Windows a text stream would put a second CR before each LF.
        sys.stdout.buffer.writelines(line.encode() for line in sheets.csv_lines(columns, rows))
    else:
        cells = [["" if each is None else str(sheets.plain(each)) for each in row] for row in rows]
        cli.out.table(columns, cells)
        cli.out.line(count("({n} row)", "({n} rows)", len(cells)), "dim")


@command("sql", Sql)
def sql(
    cli: Cli,
    csv: Csv = False,
    output: Annotated[Path | None, _file(N_("Write a .csv or .xlsx file."))] = None,
    **fields: Any,
) -> None:
    _kind(output, _SHEETS)
    _print(cli, *cli.look_up(Sql.of(**fields)), csv=csv, output=output)


@command("report", Report)
def report(
    cli: Cli,
    name: Annotated[str | None, argument(N_("Which report."), "[NAME]")] = None,
    csv: Csv = False,
    behind: Annotated[
        str | None, option(N_("List the deals behind the row that begins so."), metavar="TEXT")
    ] = None,
    output: Annotated[
        Path | None, _file(N_("Write a .csv or .xlsx file, or a chart as .html or .svg."))
    ] = None,
    **fields: Any,
) -> None:
    kind = _kind(output, _SHEETS + _CHARTS if name and behind is None else _SHEETS)
    if name is None:
        known = analysis.REPORTS
        listed = [(key, tr(each.question)) for key, each in known.items()]
        _print(cli, ["name", "question"], listed, csv=csv, output=output)
        return
    if behind is not None:
        deals = cli.look_up(DealsBehind.of(name=name, row=behind, **fields))
        _print(cli, *deals, csv=csv, output=output)
        return
    command = Report.of(names=[name], **fields)
    (found,) = cli.look_up(command)
    if output and kind in _CHARTS:
        from renonce.adapters.pages.reports import html_file, svg_file

        drawn = html_file(found, command) if kind == ".html" else svg_file(found, command)
        _save(cli, output, drawn.encode())
    elif output or cli.json or csv:
        _print(cli, *found, csv=csv, output=output)
    else:
        cli.out.line(tr(found.report.question), "bold")
        _print(cli, *found, csv=False, output=None)
        for note in analysis.notes_on(found):
            cli.out.line(note, "dim")


@command("rebuild", Rebuild)
def rebuild(cli: Cli, **fields: Any) -> int:
    with (
        cli.context_or_empty() as context,
        progress(tr("Rebuilding"), context.execute(CountDeals()), 500) as on_progress,
    ):
        found = context.execute(Rebuild.of(**fields), on_progress=on_progress)
    told = count("The tables hold {n} deal.", "The tables hold {n} deals.", found.deals)
    return views.totals(cli, found, told)
