"""Decide which events count when two logs have added to one deal separately.

All of this depends on the set of events alone, so logs that hold the same events agree.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import combinations, product

from renonce.domain.deal import fixes
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import replay
from renonce.domain.events import DetailsNoted, Event, SessionFactsCopied
from renonce.domain.forks import Ancestry, Disagreements, Follows
from renonce.domain.refusal import Refusal, Why
from renonce.domain.rulings import (
    DivergenceSettled,
    EditAction,
    RecordFixed,
    ScoresPosted,
    SetAside,
)
from renonce.domain.values import ABSENT, Reference

Pair = tuple[int, int]
POSTING = "posting"
"""This is the subject of a posting of the scores. Every other subject is a label's field name."""
# These skip validation, because pydantic's first validation would slow `--help` by a tenth.
CONTESTED = SetAside.model_construct(for_now=True)
DROPPED = SetAside.model_construct(for_now=False)


class ForkedDeal:
    """A deal's history that has forked. Events are identified by their versions."""

    def __init__(self, events: Sequence[Event], follows: Follows) -> None:
        self._events, self._follows = dict(enumerate(events, 1)), follows
        self._ancestry = Ancestry(follows)
        self._saw = self._ancestry.saw
        self._settlements = {
            version: event
            for version, event in self._events.items()
            if isinstance(event, DivergenceSettled)
        }
        self._can_compete = [n for n, each in self._events.items() if each.can_compete]

    def events_to_replay(self) -> list[Event]:
        """Return the history to replay, with a `SetAside` for each event that does not count."""
        history = self._without(self.dropped, self.contested)
        if (outdated := self._outdated_session_facts()) and fixes.contradiction(history):
            history = self._without(self.dropped | outdated, self.contested)
        for version, subjects in self.disagreements.ignored.items():
            history[version - 1] = _without_subjects(subjects, history[version - 1])
        return self._with_newest_session_facts_last(history)

    @cached_property
    def disagreements(self) -> Disagreements[str]:
        """The labels and postings that differ.

        Neither counts, but the deal can still be ruled on.
        """
        stated, gone = {}, self.dropped | self.contested
        for version, event in reversed(self._events.items()):
            if version not in gone:
                stated[version] = _stated(event)
                if isinstance(event, RecordFixed):
                    gone |= {
                        each.version for each in event.edits if each.action is EditAction.STRIKE
                    }
        return Disagreements(dict(sorted(stated.items())), self._ancestry)

    @cached_property
    def dropped(self) -> set[int]:
        """The events that a settlement dropped, unless another kept them or they were built on."""
        dropped = self._dropped_by(self._settlements)
        counting = [version for version in self._can_compete if version not in dropped]
        return {old for old in dropped if not any(self._rests_on(new, old) for new in counting)}

    @cached_property
    def contested(self) -> set[int]:
        return self._with_what_rests_on({version for pair in self._conflicts for version in pair})

    @cached_property
    def versions(self) -> list[list[int]]:
        """The alternatives to choose between. Each is an event with all those that it rests on."""
        contested = sorted(self.contested)
        ends = [old for old in contested if not any(self._rests_on(new, old) for new in contested)]
        return [[*(old for old in contested if self._rests_on(end, old)), end] for end in ends]

    def settle(self, chosen: Sequence[Sequence[int]], reason: str) -> DivergenceSettled:
        """Return the event that keeps the chosen `versions` and drops what competes with them."""
        if not self.contested:
            raise Refusal(Why.NOTHING_TO_SETTLE)
        kept = {version for alternative in chosen for version in alternative}
        beaten = {
            version for pair in self._conflicts if kept & set(pair) for version in pair
        } - kept
        dropped = self.dropped | self._with_what_rests_on(beaten) - kept
        if len(chosen) > 1 and not self._can_all_hold(kept, dropped):
            raise Refusal(Why.CANNOT_KEEP_BOTH)
        # Whatever is kept in one list is taken to fit together, and is never weighed again.
        if self._fit_together(dropped, self.contested - kept):
            for each in self._last_settlements(self._settlements):
                kept |= set(each.kept) - self.contested
        return DivergenceSettled(
            kept=tuple(sorted(kept - dropped)), dropped=tuple(sorted(dropped)), reason=reason
        )

    @cached_property
    def _conflicts(self) -> list[Pair]:
        """The pairs of events that compete, directly or because the facts do not fit together."""
        last = self._last_settlements(self._settlements)
        disowned = {version for each in last for version in each.dropped}
        kept = [set(each.kept) - disowned for each in last]
        counting = [version for version in self._can_compete if version not in self.dropped]
        apart = [
            (old, new)
            for old, new in combinations(counting, 2)
            if not self._saw(new, old) and not any({old, new} <= each for each in kept)
        ]
        conflicts = [pair for pair in apart if self._compete(pair)]
        facts = [pair for pair in apart if all(self._events[n].is_a_fact for n in pair)]
        aside = self._with_what_rests_on({version for pair in conflicts for version in pair})
        if facts and not self._fit_together(self.dropped, aside):
            return [*conflicts, *facts]
        return conflicts

    def _outdated_session_facts(self) -> set[int]:
        """Return the events that copied a session's facts while another log was adding its own."""
        copies = [n for n, each in self._events.items() if isinstance(each, SessionFactsCopied)]
        aside = self.dropped | self.contested
        facts = [n for n in self._can_compete if n not in aside and self._events[n].is_a_fact]
        return {
            copy
            for copy, fact in product(copies, facts)
            if self._ancestry.are_concurrent(copy, fact)
        }

    def _with_newest_session_facts_last(self, history: list[Event]) -> list[Event]:
        """The last copy from the session stands, so it must be the one that saw most of it."""
        copies = {n: e for n, e in enumerate(history, 1) if isinstance(e, SessionFactsCopied)}
        latest = self._ancestry.latest(copies)
        if len({copies[version].session for version in latest}) == 1:
            oldest_first = sorted(
                (copies[version] for version in latest), key=lambda each: each.seen
            )
            for version, copy in zip(latest, oldest_first, strict=True):
                history[version - 1] = copy
        return history

    def _can_all_hold(self, kept: set[int], dropped: set[int]) -> bool:
        pairs = (self._events_of(pair) for pair in self._conflicts if kept.issuperset(pair))
        if any(one.excludes(other) for one, other in pairs):
            return False
        return self._fit_together(dropped, self.contested - kept)

    def _fit_together(self, dropped: set[int], contested: set[int]) -> bool:
        return _fit_in_any_order(self._without(dropped, contested), self._follows)

    def _compete(self, pair: Pair) -> bool:
        one, other = self._events_of(pair)
        return one.competes_with(other)

    def _events_of(self, pair: Pair) -> tuple[Event, Event]:
        return self._in_full(pair[0]), self._in_full(pair[1])

    def _in_full(self, version: int) -> Event:
        """Return the event at a version. A fix that strikes another also gets that one's edits."""
        event = self._events[version]
        if not isinstance(event, RecordFixed):
            return event
        targets = (self._in_full(edit.version) for edit in event.edits)
        undone = [edit for each in targets if isinstance(each, RecordFixed) for edit in each.edits]
        return event.model_copy(update={"edits": (*event.edits, *undone)})

    def _rests_on(self, new: int, old: int) -> bool:
        """Return whether the author of `new` saw `old` while it still counted."""
        return self._saw(new, old) and old not in self._dropped_before[new]

    @cached_property
    def _dropped_before(self) -> dict[int, set[int]]:
        return {
            version: self._dropped_by([n for n in self._settlements if self._saw(version, n)])
            for version in self._can_compete
        }

    def _dropped_by(self, settlements: Collection[int]) -> set[int]:
        last = self._last_settlements(settlements)
        dropped = {version for each in last for version in each.dropped}
        return dropped - {version for each in last for version in each.kept}

    def _last_settlements(self, among: Collection[int]) -> list[DivergenceSettled]:
        return [self._settlements[version] for version in self._ancestry.latest(among)]

    def _with_what_rests_on(self, versions: set[int]) -> set[int]:
        counting = (version for version in self._can_compete if version not in self.dropped)
        return versions | {new for new in counting if any(self._rests_on(new, n) for n in versions)}

    def _without(self, dropped: Collection[int], contested: Collection[int]) -> list[Event]:
        return [
            DROPPED if version in dropped else CONTESTED if version in contested else event
            for version, event in self._events.items()
        ]


def _stated(event: Event) -> dict[str, object]:
    if isinstance(event, ScoresPosted):
        return {POSTING: event.limit}
    return {
        field: None if label in ABSENT else " ".join(label.casefold().split())
        for field, label in labels_in(event).items()
    }


def labels_in(event: Event) -> dict[str, str]:
    """Return the labels that an event sets, whether it notes them or fixes them."""
    if isinstance(event, RecordFixed):
        noted = map(labels_in, event.nested_events())
        return {field: label for each in noted for field, label in each.items()}
    labels = vars(event) if isinstance(event, DetailsNoted) else {}
    return {field: label for field, label in labels.items() if label and field != "other_tags"}


def _without_subjects(subjects: Collection[str], event: Event) -> Event:
    if isinstance(event, DetailsNoted):
        return event.model_copy(update=dict.fromkeys(subjects))
    if isinstance(event, RecordFixed):
        edits = (
            edit.model_copy(
                update={"events": tuple(_without_subjects(subjects, e) for e in edit.events)}
            )
            for edit in event.edits
        )
        return event.model_copy(update={"edits": tuple(edits)})
    return SetAside(for_now=False, is_a_posting=True) if isinstance(event, ScoresPosted) else event


def _fit_in_any_order(history: Sequence[Event], follows: Follows) -> bool:
    """Return whether the facts are possible, and give the same figures, whichever log is first."""
    orders = (_log_by_log(follows, latest_first=each) for each in (False, True))
    histories = [history, *(_reordered(history, order) for order in orders)]
    if any(map(fixes.contradiction, histories)):
        return False
    first, *others = map(_figures, histories)
    return all(each == first for each in others)


def _log_by_log(follows: Follows, *, latest_first: bool) -> list[int]:
    """Return the versions in an order that follows one branch to its end before the next."""
    waiting = {version: set(parents) for version, parents in enumerate(follows, 1)}
    followers = defaultdict(list)
    for version, parents in waiting.items():
        for parent in parents:
            followers[parent].append(version)
    order, ready = [], [1]
    while ready:
        order.append(placed := ready.pop())
        for version in sorted(followers[placed], reverse=not latest_first):
            waiting[version].remove(placed)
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
    others = Counter(
        (each.kind, each.seat, *each.rectification.clauses)
        for each in found.deal.irregularities.each
    )
    return found.table, found.after_transfer, revokes, others
