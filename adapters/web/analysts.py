"""The analysts' page: each report as a chart and a table, down to the deals behind it."""

from typing import NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from renonce.adapters.application.analysis.questions import Report, Sift
from renonce.adapters.application.analysis.reports import REPORTS, SHORT_ID, Row, Table
from renonce.adapters.web.forms import Field, Filled
from renonce.adapters.web.responses import page
from renonce.adapters.web.visitors import Reader
from renonce.adapters.wording import figures
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr

router = APIRouter()
_MOST_ROWS = 100
_FILTERS = (
    Field("event", N_("Event")),
    Field("since", N_("From"), "date"),
    Field("until", N_("To"), "date"),
    Field("clause", N_("Clause")),
    Field("as_of", N_("As the log stood at"), "datetime-local"),
)
# What a row of each chart narrows the precedents by.
_NARROWS = {
    "events": "event",
    "roles": "role",
    "outcomes": "outcome",
    "amendments": "cause",
    "appeals": "appeal",
    "delays": "event",
}


class Line(NamedTuple):
    link: str
    cells: list[str]
    bar: float | None


class Chart(NamedTuple):
    name: str
    title: str
    headings: list[str]
    lines: list[Line]
    more: int

    @property
    def is_chart(self) -> bool:
        return self.name in _NARROWS


@router.get("/reports")
def reports(
    request: Request, visit: Reader, role: str = "", outcome: str = "", behind: bool = False
) -> Response:
    filled = Filled(dict(request.query_params))
    given = {name: value for name in Sift.model_fields if (value := filled.values.get(name))}
    names = ["precedents"] if behind else list(REPORTS)
    tables = filled.attempt(lambda: visit.ask(Report.of(names=names, **given)), _FILTERS) or []
    wanted = {name: value for name, value in (("role", role), ("outcome", outcome)) if value}
    charts = [
        _chart(name, _narrowed(table, wanted), given)
        for name, table in zip(names, tables, strict=False)
    ]
    context = {"fields": _FILTERS, "filled": filled, "filters": urlencode(given), "behind": behind}
    return page(request, "reports.html", 422 if filled.errors else 200, charts=charts, **context)


def _narrowed(table: Table, wanted: dict[str, str]) -> Table:
    places = {
        table.columns.index(name): value for name, value in wanted.items() if name in table.columns
    }
    rows = [
        row for row in table.rows if all((row[at] or "unknown") == v for at, v in places.items())
    ]
    return Table(table.columns, rows)


def _chart(name: str, table: Table, filters: dict[str, str]) -> Chart:
    longest = max((row[-1] or 0 for row in table.rows), default=0) if name in _NARROWS else 0

    def line(row: Row) -> Line:
        cells = [
            figures.cell(column, value) for column, value in zip(table.columns, row, strict=True)
        ]
        if name not in _NARROWS:
            return Line(f"/deals/{row[0]}/replay", [row[0][-SHORT_ID:], *cells[1:]], None)
        link = "/reports?" + urlencode({**filters, _NARROWS[name]: row[0] or "", "behind": 1})
        return Line(link, cells, round(100 * (row[-1] or 0) / (longest or 1), 1))

    lines, headings = (
        list(map(line, table.rows[:_MOST_ROWS])),
        list(map(figures.heading, table.columns)),
    )
    return Chart(name, tr(REPORTS[name].question), headings, lines, len(table.rows) - len(lines))
