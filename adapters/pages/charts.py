"""A report as a chart: a dot for each rate, on a line as long as its interval.

Positions are percentages and colours are `currentColor`, so it suits any width and either theme.
"""

from math import ceil, floor, log10
from statistics import median
from typing import NamedTuple

from markupsafe import Markup

from renonce.adapters.application.analysis import notes
from renonce.adapters.application.analysis.questions import ReportFilters
from renonce.adapters.application.analysis.reports import Answer, Row
from renonce.adapters.errors import Invalid
from renonce.adapters.pages.rendering import environment
from renonce.adapters.pages.report_words import cell, heading, scope
from renonce.adapters.wording.terms import labelled, tr
from renonce.projections.intervals import Rate, wilson

_LONGEST_LABEL = 28
_TICKS = 5


class _Mark(NamedTuple):
    """One row of a chart."""

    label: str
    figures: str
    told: str
    place: Rate | None
    """The rate and its interval, in per cent of the axis, which they may overrun."""


def chart(answer: Answer) -> Markup | None:
    """Return the chart as inline SVG, or `None` if the report has no rates to draw."""
    return _drawn(answer, captions=[])


def picture(answer: Answer, filters: ReportFilters) -> str:
    """Return the chart as an SVG file, with its title."""
    drawn = _drawn(answer, captions=[tr(answer.report.question), *scope(filters)])
    if drawn is None:
        message = tr("This report has no figures to draw. Write it as .html, .xlsx or .csv.")
        raise Invalid(message, code="no-chart")
    return str(drawn)


def page(answer: Answer, filters: ReportFilters) -> str:
    template = environment().get_template("analysis.html")
    return template.render(
        title=tr(answer.report.question),
        scope=scope(filters),
        chart=chart(answer),
        notes=notes.on(answer),
        headings=[heading(column) for column in answer.columns],
        rows=[list(map(cell, answer.columns, row)) for row in answer.rows],
    )


def _drawn(answer: Answer, captions: list[str]) -> Markup | None:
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


def _overall(answer: Answer, rates: list[Rate | None]) -> Rate | None:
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
