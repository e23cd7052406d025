"""The headings, cells and filters of any report, as a page names them."""

from fractions import Fraction

from renonce.adapters.application.analysis.questions import ReportFilters
from renonce.adapters.formats.record import printable
from renonce.adapters.wording import decisions
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import labelled, sentence, term, tr
from renonce.domain.seats import Role

_HEADINGS = {
    "adjusted": N_("Of which adjusted"),
    "amendments": N_("Amendments"),
    "appeals": N_("Appeals"),
    "at_the_table": N_("Departures at the table"),
    "board": N_("Board"),
    "boards": N_("Boards"),
    "boards_played": N_("Boards played"),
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
    "adjusted": N_("adjusted score"),
    "corrected": N_("corrected"),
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
        return decisions.number(Fraction(value))
    if column == "role" and value in tuple(Role):
        return sentence(term(Role(str(value))))
    if column in ("equity", "kind", "role", "outcome", "cause", "state"):
        return sentence(tr(_VALUES[str(value)])).removesuffix(".")
    return printable(str(value))


def scope(filters: ReportFilters) -> list[str]:
    """Name the filters in force, since a chart that is passed on must say what it leaves out."""
    return [
        printable(labelled(tr(each.help.label), value))
        for name, each in ReportFilters.parameters().items()
        if (value := getattr(filters, name))
    ]
