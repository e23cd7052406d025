"""The headings, cells and filters of any report, as a page names them."""

from renonce.adapters.application.analysis.questions import ReportFilters
from renonce.adapters.formats.record import printable
from renonce.adapters.wording import figures
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr

_HEADINGS = {
    "adjusted": N_("Of which adjusted"),
    "boards_played": N_("Boards played"),
    "club": N_("Club"),
    "contract": N_("Contract"),
    "date": N_("Date"),
    "deals": N_("Deals"),
    "equity": N_("Equity"),
    "high": N_("High"),
    "kind": N_("Kind of event"),
    "longest_hours": N_("Longest, in hours"),
    "low": N_("Low"),
    "median_hours": N_("Median, in hours"),
    "month": N_("Month"),
    "not_counted": N_("Not counted"),
    "with_revoke": N_("With a revoke"),
}
_VALUES = {
    "considered": N_("Considered"),
    "put-off": N_("Left for later"),
    "no-ruling": N_("No ruling in force"),
    "matchpoints": N_("Pairs, by matchpoints"),
    "cross-imps": N_("Pairs, by IMPs"),
    "teams": N_("Teams"),
}


def heading(column: str) -> str:
    return tr(_HEADINGS[column]) if column in _HEADINGS else figures.heading(column)


def cell(column: str, value: object) -> str:
    if column in ("equity", "kind", "club", "month") and value is None:
        return figures.cell("outcome", "unknown")
    if column in ("equity", "kind"):
        return tr(_VALUES[str(value)])
    return printable(figures.cell(column, value))


def scope(filters: ReportFilters) -> list[str]:
    """Name the filters in force, since a chart that is passed on must say what it leaves out."""
    return [
        printable(tr("{label}: {value}", label=tr(each.help.label), value=value))
        for name, each in ReportFilters.parameters().items()
        if (value := getattr(filters, name))
    ]
