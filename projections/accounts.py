"""What each account would give, and where they part."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from renonce.domain.deal.assessment import Assessment, assess
from renonce.domain.deal.decider import replay
from renonce.domain.deal.effects import by_account
from renonce.domain.deal.state import Deal
from renonce.domain.disputes import Witness
from renonce.domain.events import Event
from renonce.domain.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Account:
    by: Witness
    events: Sequence[Event]
    assessment: Assessment
    """The deal here is inconsistent if the account does not fit what has been agreed since."""
    adopted: bool


def accounts(deal: Deal) -> list[Account]:
    found, adopted = [], deal.proceedings.adopted
    for by, events in deal.proceedings.accounts.items():
        supposed = replay(deal.history)
        try:
            supposed.take_table_of(by_account(deal.record, by))
        except Refusal as refusal:
            supposed.inconsistency = refusal
        found.append(Account(by, events, assess(supposed), bool(adopted and adopted.by is by)))
    return found


def parting(told: Sequence[Account]) -> int | None:
    """Return the index of the first event at which the accounts differ, or None if they agree."""
    for place, events in enumerate(zip_longest(*(each.events for each in told))):
        if any(each != events[0] for each in events):
            return place
    return None


def matters(told: Sequence[Account]) -> bool | None:
    """Return whether the accounts give different results, or None while a result is unknown."""
    results = {each.assessment.after_transfer for each in told}
    if len(results - {None}) > 1:
        return True
    return None if None in results else False
