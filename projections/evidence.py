"""Compare the two sides' accounts of the play, and sum up the polls of other players."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from renonce.domain.deal.assessment import Assessment, assess
from renonce.domain.deal.decider import replay
from renonce.domain.deal.effects import by_account
from renonce.domain.deal.state import Deal
from renonce.domain.events import Event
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
    weight: int | None
    """The weight that the ruling gives this result for North-South, if there is a ruling."""


def poll_tallies(proceedings: Proceedings) -> list[PollTally]:
    players = Counter[int]()
    for poll in proceedings.polls:
        for answer in poll.answers:
            if answer.tricks is not None:
                players[answer.tricks] += answer.players
    if not players:
        return []
    weights = Counter[int]()
    for share in proceedings.ruling.ns if proceedings.ruling else ():
        if share.tricks is not None:
            weights[share.tricks] += share.weight
    return [
        PollTally(tricks, players[tricks], players.total(), weights[tricks] if weights else None)
        for tricks in sorted(players.keys() | weights.keys(), reverse=True)
    ]
