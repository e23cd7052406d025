"""What counts in a history that two logs have added to apart. The clock never decides it.

All of this depends on the set of events alone, so logs that hold the same events agree.
"""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import combinations

from renonce.domain.deal import fixes, rivalry
from renonce.domain.events import Event
from renonce.domain.refusal import Refusal, Why
from renonce.domain.rulings import DivergenceSettled, SetAside

Pair = tuple[int, int]
CONTESTED, DROPPED = SetAside(for_now=True), SetAside(for_now=False)


class Forked:
    """Events are named by their versions. `follows` has, for each, those that come just before."""

    def __init__(self, events: Sequence[Event], follows: Sequence[Sequence[int]]) -> None:
        self._events = dict(enumerate(events, 1))
        self._seen: dict[int, int] = {}  # A bit for each event that its author saw.
        for version, parents in enumerate(follows, 1):
            self._seen[version] = 0
            for parent in parents:
                self._seen[version] |= self._seen[parent] | 1 << parent
        self._settlements = {
            version: event
            for version, event in self._events.items()
            if isinstance(event, DivergenceSettled)
        }
        self._weighty = [n for n, each in self._events.items() if not rivalry.is_harmless(each)]

    def standing(self) -> list[Event]:
        """The history to replay."""
        return self._without(self.dropped, self.contested)

    @cached_property
    def dropped(self) -> set[int]:
        """By a settlement, unless another kept it, or someone has built on it unawares."""
        last = self._last_settlements(self._settlements)
        dropped = {version for each in last for version in each.dropped}
        dropped -= {version for each in last for version in each.kept}
        counting = [version for version in self._weighty if version not in dropped]
        return {old for old in dropped if not any(self._rests_on(new, old) for new in counting)}

    @cached_property
    def contested(self) -> set[int]:
        return self._with_what_rests_on({version for pair in self._rivals for version in pair})

    @cached_property
    def versions(self) -> list[list[int]]:
        """The stories to choose between. Each is an event with all that it rests on."""
        contested = sorted(self.contested)
        ends = [old for old in contested if not any(self._rests_on(new, old) for new in contested)]
        return [[*(old for old in contested if self._rests_on(end, old)), end] for end in ends]

    def settle(self, chosen: Sequence[Sequence[int]], reason: str) -> DivergenceSettled:
        """Keep these of the `versions`, and drop whatever competes with them."""
        if not self.contested:
            raise Refusal(Why.NOTHING_TO_SETTLE)
        kept = {version for story in chosen for version in story}
        beaten = {version for pair in self._rivals if kept & set(pair) for version in pair} - kept
        dropped = self.dropped | self._with_what_rests_on(beaten) - kept
        if len(chosen) > 1 and not self._can_all_hold(kept, dropped):
            raise Refusal(Why.CANNOT_KEEP_BOTH)
        for each in self._last_settlements(self._settlements):
            kept |= set(each.kept) - self.contested
        return DivergenceSettled(
            kept=tuple(sorted(kept - dropped)), dropped=tuple(sorted(dropped)), reason=reason
        )

    @cached_property
    def _rivals(self) -> list[Pair]:
        """Facts that do not compete two by two still do, if together they are impossible."""
        kept = [set(each.kept) for each in self._last_settlements(self._settlements)]
        counting = [version for version in self._weighty if version not in self.dropped]
        apart = [
            (old, new)
            for old, new in combinations(counting, 2)
            if not self._saw(new, old) and not any({old, new} <= each for each in kept)
        ]
        rivals = [pair for pair in apart if rivalry.compete(*self._of(pair))]
        facts = [pair for pair in apart if all(map(rivalry.is_a_fact, self._of(pair)))]
        aside = self._with_what_rests_on({version for pair in rivals for version in pair})
        if facts and fixes.contradiction(self._without(self.dropped, aside)):
            return [*rivals, *facts]
        return rivals

    def _can_all_hold(self, kept: set[int], dropped: set[int]) -> bool:
        pairs = (self._of(pair) for pair in self._rivals if kept.issuperset(pair))
        if any(rivalry.exclude_each_other(*pair) for pair in pairs):
            return False
        return not fixes.contradiction(self._without(dropped, self.contested - kept))

    def _of(self, pair: Pair) -> tuple[Event, Event]:
        return self._events[pair[0]], self._events[pair[1]]

    def _saw(self, new: int, old: int) -> bool:
        return bool(self._seen[new] >> old & 1)

    def _rests_on(self, new: int, old: int) -> bool:
        """Its author saw the other, and not as dropped."""
        return self._saw(new, old) and old not in self._dropped_before[new]

    @cached_property
    def _dropped_before(self) -> dict[int, set[int]]:
        found = {}
        for version in self._weighty:
            last = self._last_settlements([n for n in self._settlements if self._saw(version, n)])
            dropped = {each for settlement in last for each in settlement.dropped}
            found[version] = dropped - {each for settlement in last for each in settlement.kept}
        return found

    def _last_settlements(self, among: Collection[int]) -> list[DivergenceSettled]:
        last = (old for old in among if not any(self._saw(new, old) for new in among))
        return [self._settlements[version] for version in last]

    def _with_what_rests_on(self, versions: set[int]) -> set[int]:
        counting = (version for version in self._weighty if version not in self.dropped)
        return versions | {new for new in counting if any(self._rests_on(new, n) for n in versions)}

    def _without(self, dropped: Collection[int], contested: Collection[int]) -> list[Event]:
        return [
            DROPPED if version in dropped else CONTESTED if version in contested else event
            for version, event in self._events.items()
        ]
