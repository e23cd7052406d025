"""The reports' columns and values, as a page names them."""

from fractions import Fraction

from renonce.adapters.wording import decisions
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import sentence, term, tr
from renonce.domain.seats import Role

_HEADINGS = {
    "amendments": N_("Amendments"),
    "appeals": N_("Appeals"),
    "at_the_table": N_("Departures at the table"),
    "board": N_("Board"),
    "boards": N_("Boards"),
    "cause": N_("Cause"),
    "clauses": N_("Clauses"),
    "deal": N_("Deal"),
    "deals_ruled": N_("Deals ruled on"),
    "event": N_("Event"),
    "ew_tricks": N_("Ruled for East-West"),
    "law": N_("Clause"),
    "mean_minutes": N_("Mean"),
    "most_minutes": N_("Longest"),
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
}
_VALUES: dict[str, str] = {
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
    if value is None:
        return "—"
    if isinstance(value, float):
        return decisions.number(Fraction(value))
    if column == "role" and value in tuple(Role):
        return sentence(term(Role(str(value))))
    if column in ("role", "outcome", "cause", "state"):
        return sentence(tr(_VALUES[str(value)])).removesuffix(".")
    return str(value)
