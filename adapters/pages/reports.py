"""An analysts' report as a page shows it: its headings, cells and chart.

Positions are percentages and colours are `currentColor`, so it suits any width and either theme.
"""

from fractions import Fraction
from math import ceil, floor, log10
from statistics import median
from typing import NamedTuple

from markupsafe import Markup

from renonce.adapters.application import analysis
from renonce.adapters.application.analysis import ReportFilters, ReportResult, Row
from renonce.adapters.errors import Invalid
from renonce.adapters.formats.record import printable
from renonce.adapters.pages.rendering import environment
from renonce.adapters.wording import citations, decisions, reasoning
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import labelled, number, sentence, term, tr
from renonce.domain.seats import Role
from renonce.projections.intervals import Rate, wilson

_HEADINGS = {
    "adjusted": N_("Of which adjusted"),
    "amendments": N_("Amendments"),
    "appeals": N_("Appeals"),
    "at_the_table": N_("Departures at the table"),
    "board": N_("Board"),
    "boards": N_("Boards"),
    "boards_played": N_("Boards played"),
    "calls": N_("Calls"),
    "cause": N_("Cause"),
    "clauses": N_("Clauses"),
    "club": N_("Club"),
    "contract": N_("Contract"),
    "date": N_("Date"),
    "deal": N_("Deal"),
    "deals": N_("Deals"),
    "deals_ruled": N_("Deals ruled on"),
    "equity": N_("Equity"),
    "event": N_("Event"),
    "ew_tricks": N_("Ruled for East-West"),
    "high": N_("High"),
    "kind": N_("Kind of event"),
    "kind_of_call": N_("Kind of call"),
    "law": N_("Clause"),
    "longest_hours": N_("Longest, in hours"),
    "low": N_("Low"),
    "mean_minutes": N_("Mean"),
    "median_hours": N_("Median, in hours"),
    "month": N_("Month"),
    "most_minutes": N_("Longest"),
    "not_counted": N_("Not counted"),
    "ns_tricks": N_("Ruled for North-South"),
    "out_of": N_("Out of"),
    "outcome": N_("Outcome"),
    "per_1000": N_("Per 1,000"),
    "percent": N_("Per cent"),
    "revokes": N_("Revokes"),
    "role": N_("Offender"),
    "state": N_("State"),
    "transfer": N_("Transfer"),
    "transfer_tricks": N_("After transfer"),
    "trick": N_("Trick"),
    "with_revoke": N_("With a revoke"),
}
_VALUES: dict[str, str] = {
    "considered": N_("Considered"),
    "put-off": N_("Left for later"),
    "no-ruling": N_("No ruling in force"),
    "matchpoints": N_("Pairs, by matchpoints"),
    "cross-imps": N_("Pairs, by IMPs"),
    "teams": N_("Teams"),
    "knockout": N_("Knockout"),
    "adjusted": N_("adjusted score"),
    "corrected": N_("corrected"),
    "no-damage": N_("no damage"),
    "not-proven": N_("not proven"),
    "pending": N_("under appeal"),
    "transfer-0": N_("no trick moved"),
    "transfer-1": N_("one trick moved"),
    "transfer-2": N_("two tricks moved"),
    "undecided": N_("not yet known"),
    "unknown": N_("not known"),
    **{
        str(k): v
        for each in (decisions.CAUSES, decisions.OUTCOMES, decisions.STATES)
        for k, v in each.items()
    },
}


def heading(column: str) -> str:
    return tr(_HEADINGS[column])


def cell(column: str, value: object) -> str:
    """Word one value of a report's column."""
    if value is None:
        is_unknown = column in ("equity", "kind", "club", "month")
        return sentence(tr(_VALUES["unknown"])) if is_unknown else "—"
    if isinstance(value, float):
        return number(Fraction(value))
    if column == "role" and value in tuple(Role):
        return sentence(term(Role(str(value))))
    if column == "kind_of_call":
        return sentence(tr(reasoning.KINDS[str(value)]))
    if column in ("equity", "kind", "role", "outcome", "cause", "state"):
        return sentence(tr(_VALUES[str(value)])).removesuffix(".")
    if column in ("clauses", "law"):
        return citations.marked(printable(str(value)))
    return printable(str(value))


def scope(filters: ReportFilters) -> list[str]:
    """Name the filters in force, since a chart that is passed on must say what it leaves out."""
    return [
        printable(labelled(tr(each.help.label), value))
        for name, each in ReportFilters.parameters().items()
        if (value := getattr(filters, name))
    ]


_LONGEST_LABEL = 28
_TICKS = 5


class _Mark(NamedTuple):
    """One row of a chart."""

    label: str
    figures: str
    told: str
    place: Rate | None
    """The rate and its interval, in per cent of the axis, which they may overrun."""


def chart(answer: ReportResult) -> Markup | None:
    """Return the chart as inline SVG, or `None` if the report has no rates to draw."""
    return _drawn(answer, captions=[])


def svg_file(answer: ReportResult, filters: ReportFilters) -> str:
    """Return the chart as an SVG file, with its title."""
    drawn = _drawn(answer, captions=[tr(answer.report.question), *scope(filters)])
    if drawn is None:
        message = tr("This report has no figures to draw. Write it as .html, .xlsx or .csv.")
        raise Invalid(message, code="no-chart")
    return str(drawn)


def html_file(answer: ReportResult, filters: ReportFilters) -> str:
    template = environment().get_template("analysis.html")
    return template.render(
        title=tr(answer.report.question),
        scope=scope(filters),
        chart=chart(answer),
        notes=analysis.notes_on(answer),
        headings=[heading(column) for column in answer.columns],
        rows=[list(map(cell, answer.columns, row)) for row in answer.rows],
    )


def _drawn(answer: ReportResult, captions: list[str]) -> Markup | None:
    report = answer.report
    if not (report.interval or answer.name in ("outcomes", "appeals")):
        return None
    rates = [wilson(row[1], row[2], report.per) for row in answer.rows]
    if not any(rates):
        return None
    overall = _overall(answer, rates) if report.by_occasion else None
    highs = [each.high for each in rates if each]
    # One very small club must not squeeze all the others against the edge.
    ticks = _ticks(min(max(highs), 3 * median(highs)) if overall else max(highs))
    legend = [tr("Each line is a 95% Wilson interval.")]
    if overall:
        legend.append(tr("Dashed: all together, {rate}.", rate=cell("", overall.value)))
    template = environment().get_template("chart.svg")
    drawn = template.render(
        title=tr(report.question),
        captions=captions,
        legend=legend,
        unit=heading("percent" if report.per == 100 else "per_1000"),
        ticks=[(100 * each / ticks[-1], cell("", each)) for each in ticks],
        overall=min(100, 100 * overall.value / ticks[-1]) if overall else None,
        marks=[
            _mark(answer.columns[0], row, rate, ticks[-1])
            for row, rate in zip(answer.rows, rates, strict=True)
        ],
    )
    return Markup(drawn)


def _overall(answer: ReportResult, rates: list[Rate | None]) -> Rate | None:
    rows = [row for row, rate in zip(answer.rows, rates, strict=True) if rate]
    return wilson(sum(row[1] for row in rows), sum(row[2] for row in rows), answer.report.per)


def _ticks(most: float) -> list[float]:
    """Return round figures, from 0 to `most` or just beyond."""
    most = max(most, 0.5)
    unit = 10.0 ** floor(log10(most / _TICKS))
    step = next(unit * each for each in (1, 2, 5, 10) if unit * each * _TICKS >= most)
    return [round(step * number, 1) for number in range(ceil(most / step) + 1)]


def _mark(column: str, row: Row, rate: Rate | None, end: float) -> _Mark:
    label = cell(column, row[0])
    short = label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
    if rate is None:
        figures = tr("no rate")
        return _Mark(short, figures, labelled(label, figures), None)
    value, low, high = (cell("", each) for each in rate)
    told = tr(
        "{label}: {rate}, between {low} and {high}; {count} out of {total}",
        label=label,
        rate=value,
        low=low,
        high=high,
        count=row[1],
        total=row[2],
    )
    place = Rate(*(round(100 * each / end, 2) for each in rate))
    return _Mark(short, f"{value} ({row[1]}/{row[2]})", told, place)
