"""Whether facts that were recorded apart make one story, whichever of them came first."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from renonce.domain.deal import fixes
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import replay
from renonce.domain.events import Event
from renonce.domain.forks import Follows
from renonce.domain.rulings import RecordFixed
from renonce.domain.values import Reference


def hold_together(history: Sequence[Event], follows: Follows) -> bool:
    """They are possible and give the same figures as stored, and with either log's told first."""
    orders = (_log_by_log(follows, latest_first=each) for each in (False, True))
    tellings = [history, *(_reordered(history, order) for order in orders)]
    if any(map(fixes.contradiction, tellings)):
        return False
    first, *others = map(_figures, tellings)
    return all(each == first for each in others)


def _log_by_log(follows: Follows, *, latest_first: bool) -> list[int]:
    waiting = {version: set(parents) for version, parents in enumerate(follows, 1)}
    followers = defaultdict(list)
    for version, parents in waiting.items():
        for parent in parents:
            followers[parent].append(version)
    order, ready = [], [1]
    while ready:
        order.append(told := ready.pop())
        for version in sorted(followers[told], reverse=not latest_first):
            waiting[version].remove(told)
            if not waiting[version]:
                ready.append(version)
    return order


def _reordered(history: Sequence[Event], order: Sequence[int]) -> list[Event]:
    moved = {version: Reference(place) for place, version in enumerate(order, 1)}

    def renumbered(event: Event) -> Event:
        if not isinstance(event, RecordFixed):
            return event
        edits = (each.model_copy(update={"version": moved[each.version]}) for each in event.edits)
        return event.model_copy(update={"edits": tuple(edits)})

    return [renumbered(history[version - 1]) for version in order]


def _figures(history: Sequence[Event]) -> tuple[object, ...]:
    found = assess(replay(history))
    revokes = Counter(
        (each.revoke.seat, each.revoke.trick, each.revoke.status, each.transfer)
        for each in found.verdicts
    )
    return found.table, found.after_transfer, revokes
