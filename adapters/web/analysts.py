"""The analysts' pages: each report as a chart and a table, down to the deals behind it."""

from dataclasses import replace
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Query, Request, Response
from markupsafe import Markup

from renonce.adapters.application.analysis import (
    REPORTS,
    DealsBehind,
    Report,
    ReportFilters,
    ReportResult,
    ResultSet,
    Row,
    notes_on,
)
from renonce.adapters.pages.reports import cell, chart, heading, scope
from renonce.adapters.web.forms import Submission, fields_of
from renonce.adapters.web.responses import page
from renonce.adapters.web.spreadsheets import Format, spreadsheet
from renonce.adapters.web.visitors import Reader
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import short_id, tr

router = APIRouter(prefix="/reports")
_GLIMPSE, _PAGE = 12, 100
"""How many rows a report shows among the others, and on a page of its own."""
_FILTERS = [replace(each, hint="") for each in fields_of(ReportFilters)]
_GROUPS = {
    N_("How often"): ("calls", "clubs", "months", "kinds", "events", "roles"),
    N_("Rulings"): ("outcomes", "equity", "amendments", "delays"),
    N_("Appeals"): ("appeals", "hearings"),
    N_("Cases"): ("unreviewed", "departures", "precedents"),
}
_DRAWN = ("per_1000", "percent", "mean_minutes")


class Line(NamedTuple):
    link: str
    cells: list[str]
    bar: float | None = None


class Shown(NamedTuple):
    """The part of a report that a page shows."""

    name: str
    table: ResultSet
    lines: list[Line]
    chart: Markup | None = None
    note: str = ""

    @property
    def title(self) -> str:
        return tr(REPORTS[self.name].question)

    @property
    def headings(self) -> list[str]:
        return [heading(column) for column in self.table.columns]

    @property
    def lists_deals(self) -> bool:
        return self.table.columns[0] == "deal"


def _deals(name: str, table: ResultSet, part: slice) -> Shown:
    lines = [
        Line(f"/deals/{id}/replay", [short_id(id), *map(cell, table.columns[1:], rest)])
        for id, *rest in table.rows[part]
    ]
    return Shown(name, table, lines)


def _shown(answer: ReportResult, filters: dict[str, str], part: slice) -> Shown:
    if answer.columns[0] == "deal":
        return _deals(answer.name, answer, part)
    rows = [_without_a_false_rate(answer.columns, row) for row in answer.rows[part]]
    drawn = next(at for at, column in enumerate(answer.columns) if column in _DRAWN)
    if all(row[drawn] is None for row in rows):
        drawn = 1  # With no rate to draw, the counts.
    longest = max((row[drawn] or 0 for row in rows), default=0) or 1
    lines = [
        Line(
            f"/reports/{answer.name}?" + urlencode({**filters, "row": row[0] or ""}),
            list(map(cell, answer.columns, row)),
            round(100 * (row[drawn] or 0) / longest, 1),
        )
        for row in rows
    ]
    some = ReportResult(answer.columns, rows)
    some.name = answer.name
    # A chart draws the rate of all its rows together, which a part of them would misstate.
    picture = chart(some) if len(rows) == len(answer.rows) else None
    return Shown(answer.name, answer, lines, picture, " ".join(notes_on(answer)))


def _without_a_false_rate(columns: list[str], row: Row) -> Row:
    """A revoke on every board means that only the incidents were recorded."""
    return tuple(
        None if column == "per_1000" and value and value >= 1000 else value
        for column, value in zip(columns, row, strict=True)
    )


@router.get("")
def reports(request: Request, visit: Reader) -> Response:
    submission = Submission(dict(request.query_params))
    filters = submission.given(_FILTERS)
    names = [name for group in _GROUPS.values() for name in group]
    answers = (
        submission.attempt(lambda: visit.execute(Report.of(names=names, **filters)), _FILTERS) or []
    )
    shown = {each.name: _shown(each, filters, slice(_GLIMPSE)) for each in answers}
    return page(
        request,
        "reports.html",
        groups={tr(k): [shown[name] for name in v] for k, v in _GROUPS.items()} if shown else {},
        fields=_FILTERS,
        submission=submission,
        filters=filters,
    )


@router.get("/{name}")
def report(
    request: Request,
    visit: Reader,
    name: str,
    row: str | None = None,
    skip: Annotated[int, Query(ge=0)] = 0,
    format: Format | None = None,
) -> Response:
    """Show the whole of one report or, with `row`, the deals that are counted in that row."""
    if name not in REPORTS:
        raise HTTPException(404)
    filters = {
        field: value.strip()
        for field, value in request.query_params.items()
        if value.strip() and field not in ("row", "skip", "format", "lang")
    }
    part = slice(skip, skip + _PAGE)
    about = scope(ReportFilters.of(**filters))
    (answer,) = visit.execute(Report.of(names=[name], **filters))
    if row is None:
        shown = _shown(answer, filters, part)
    else:
        shown = _deals(name, visit.execute(DealsBehind.of(name=name, row=row, **filters)), part)
    if format:
        return spreadsheet(name if row is None else f"{name}-deals", format, *shown.table)
    is_a_row = row is not None and row in answer.behind
    query = filters if row is None else {**filters, "row": row}
    return page(
        request,
        "report.html",
        shown=shown,
        row=cell(answer.columns[0], row or None) if is_a_row else None,
        scope=about,
        filters=filters,
        link=lambda **more: f"/reports/{name}?" + urlencode(query | more),
        skip=skip,
        size=_PAGE,
    )
