"""Law 52: another card played in place of a penalty card."""

from collections.abc import Iterable

from renonce.domain.cards import Card
from renonce.domain.clauses import Clause
from renonce.domain.laws.law61 import Breach, Duty, Fault
from renonce.domain.seats import Role


def is_accepted(fault: Fault, played_since: Iterable[Role]) -> bool:
    """52B1b: declarer accepts the card by playing on, from either hand."""
    return fault is Fault.PENALTY_CARD and any(role is not Role.DEFENDER for role in played_since)


def on_acceptance(*, accepted: bool) -> tuple[Clause, ...]:
    """52B1 is cited when declarer has accepted the card."""
    return (Clause.PENALTY_CARD_ACCEPTED,) if accepted else ()


def on_correction(fault: Fault) -> tuple[Clause, ...]:
    """52B2: to have that card corrected is to refuse it."""
    return (Clause.PENALTY_CARD_REFUSED,) if fault is Fault.PENALTY_CARD else ()


def substitute(breach: Breach, duty: Duty) -> Card | None:
    """Return the penalty card to play instead (52B2), or None if declarer has a choice (51A)."""
    owed = [card for card in breach.withheld if card in (*duty.major, duty.minor)]
    return owed[0] if len(owed) == 1 else None
