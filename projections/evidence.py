"""Compare the two sides' accounts of the play, and sum up the polls of other players."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile, zip_longest
from typing import NamedTuple

from renonce.domain.deal import effects
from renonce.domain.deal.assessment import Assessment, assess
from renonce.domain.deal.decider import replay
from renonce.domain.deal.state import Deal
from renonce.domain.events import AccountAdopted, AccountGiven, Event
from renonce.domain.proceedings import Proceedings
from renonce.domain.refusal import Refusal
from renonce.domain.seats import Witness


@dataclass(frozen=True, slots=True)
class Account:
    by: Witness
    events: Sequence[Event]
    assessment: Assessment
    """The deal here is inconsistent if the account does not fit what has been agreed since."""
    adopted: bool
    has_grown: bool
    """It has gained lines since it was adopted, which the record lacks."""


def accounts(deal: Deal) -> list[Account]:
    found, adopted = [], deal.proceedings.adopted
    for by, events in deal.proceedings.accounts.items():
        is_adopted = bool(adopted and adopted.by is by)
        has_grown = (
            is_adopted and not deal.proceedings.adopted_by_law and _has_added_since(deal, by)
        )
        found.append(Account(by, events, assess(supposing(deal, by)), is_adopted, has_grown))
    return found


def supposing(deal: Deal, by: Witness) -> Deal:
    """Return the deal as an account tells it. Even an impossible account keeps its own cards."""
    supposed, adopted = replay(deal.history), deal.proceedings.adopted
    if adopted and adopted.by is by and not adopted.overrules and not _has_added_since(deal, by):
        return supposed  # It was adopted as formats 1 and 2 meant it, and its figures stay.
    try:
        supposed.take_table_of(effects.by_account(deal.record, by))
    except Refusal as refusal:
        told = effects.as_told_by(list(enumerate(deal.record)), by)
        supposed.take_table_of(effects.sketch(event for _, event in told))
        supposed.inconsistency = refusal
    return supposed


def _has_added_since(deal: Deal, by: Witness) -> bool:
    since = takewhile(lambda each: not isinstance(each, AccountAdopted), reversed(deal.record))
    return any(isinstance(each, AccountGiven) and each.by is by for each in since)


def first_difference(told: Sequence[Account]) -> int | None:
    """Return the index of the first event at which the accounts differ, or None if they agree."""
    for place, events in enumerate(zip_longest(*(each.events for each in told))):
        if any(each != events[0] for each in events):
            return place
    return None


def results_differ(told: Sequence[Account]) -> bool | None:
    """Return whether the accounts give different results, or None while a result is unknown."""
    results = {each.assessment.after_transfer for each in told}
    if len(results - {None}) > 1:
        return True
    return None if None in results else False


class PollTally(NamedTuple):
    tricks: int
    players: int
    polled: int
    """The number of players who answered with any number of tricks."""
    weight: int | Fraction | None
    """The weight that the ruling gives this result for North-South, if there is a ruling."""


def poll_tallies(proceedings: Proceedings) -> list[PollTally]:
    players = Counter[int]()
    for poll in proceedings.polls:
        for answer in poll.answers:
            if answer.tricks is not None:
                players[answer.tricks] += answer.players
    if not players:
        return []
    weights = defaultdict[int, int | Fraction](int)
    if ruling := proceedings.ruling:
        for share in ruling.ns:
            if (tricks := ruling.basis.tricks_of(share)) is not None:
                weights[tricks] += share.weight
    return [
        PollTally(tricks, players[tricks], players.total(), weights[tricks] if weights else None)
        for tricks in sorted(players.keys() | weights.keys(), reverse=True)
    ]
