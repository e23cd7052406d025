"""What counts in a history that two logs have added to apart. The clock never decides it.

All of this depends on the set of events alone, so logs that hold the same events agree.
"""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import combinations, product

from renonce.domain.deal import fixes, interleaving
from renonce.domain.events import DetailsNoted, Event, SessionConsulted
from renonce.domain.forks import Ancestry, Disagreements, Follows
from renonce.domain.refusal import Refusal, Why
from renonce.domain.rulings import Action, DivergenceSettled, RecordFixed, ScoresPosted, SetAside
from renonce.domain.values import ERASED

Pair = tuple[int, int]
POSTING = "posting"
"""The subject of a posting of the scores. Any other subject is the field of a label."""
# Not validated, since the first validation would load a tenth of what `--help` does.
CONTESTED = SetAside.model_construct(for_now=True)
DROPPED = SetAside.model_construct(for_now=False)


class Forked:
    """Events are named by their versions. `follows` has, for each, those that come just before."""

    def __init__(self, events: Sequence[Event], follows: Follows) -> None:
        self._events, self._follows = dict(enumerate(events, 1)), follows
        self._ancestry = Ancestry(follows)
        self._saw = self._ancestry.saw
        self._settlements = {
            version: event
            for version, event in self._events.items()
            if isinstance(event, DivergenceSettled)
        }
        self._weighty = [n for n, each in self._events.items() if each.can_compete]

    def standing(self) -> list[Event]:
        """The history to replay. As ever, the deal's own record comes before a session's files."""
        history = self._without(self.dropped, self.contested)
        if (unheard := self._unheard_answers()) and fixes.contradiction(history):
            history = self._without(self.dropped | unheard, self.contested)
        for version, subjects in self.disagreements.ignored.items():
            history[version - 1] = _silent_on(subjects, history[version - 1])
        return self._with_the_fullest_answer_last(history)

    @cached_property
    def disagreements(self) -> Disagreements[str]:
        """Labels and postings that differ leave the deal open to rulings, but neither counts."""
        stated, gone = {}, self.dropped | self.contested
        for version, event in reversed(self._events.items()):
            if version not in gone:
                stated[version] = _stated(event)
                if isinstance(event, RecordFixed):
                    gone |= {each.version for each in event.edits if each.action is Action.STRIKE}
        return Disagreements(dict(sorted(stated.items())), self._ancestry)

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
        # Whatever is kept in one list is taken to fit together, and is never weighed again.
        if self._hold_together(dropped, self.contested - kept):
            for each in self._last_settlements(self._settlements):
                kept |= set(each.kept) - self.contested
        return DivergenceSettled(
            kept=tuple(sorted(kept - dropped)), dropped=tuple(sorted(dropped)), reason=reason
        )

    @cached_property
    def _rivals(self) -> list[Pair]:
        """Facts that do not compete two by two still do, if they make no one story together."""
        last = self._last_settlements(self._settlements)
        disowned = {version for each in last for version in each.dropped}
        kept = [set(each.kept) - disowned for each in last]
        counting = [version for version in self._weighty if version not in self.dropped]
        apart = [
            (old, new)
            for old, new in combinations(counting, 2)
            if not self._saw(new, old) and not any({old, new} <= each for each in kept)
        ]
        rivals = [pair for pair in apart if self._compete(pair)]
        facts = [pair for pair in apart if all(self._events[n].is_a_fact for n in pair)]
        aside = self._with_what_rests_on({version for pair in rivals for version in pair})
        if facts and not self._hold_together(self.dropped, aside):
            return [*rivals, *facts]
        return rivals

    def _unheard_answers(self) -> set[int]:
        """What a session gave the deal in one log, while another was adding to its facts."""
        answers = [n for n, each in self._events.items() if isinstance(each, SessionConsulted)]
        aside = self.dropped | self.contested
        facts = [n for n in self._weighty if n not in aside and self._events[n].is_a_fact]
        return {
            answer
            for answer, fact in product(answers, facts)
            if self._ancestry.are_apart(answer, fact)
        }

    def _with_the_fullest_answer_last(self, history: list[Event]) -> list[Event]:
        """The last answer from the session stands, so it must be the one that saw most of it."""
        answers = {n: e for n, e in enumerate(history, 1) if isinstance(e, SessionConsulted)}
        latest = self._ancestry.latest(answers)
        if len({answers[version].session for version in latest}) == 1:
            by_news = sorted((answers[version] for version in latest), key=lambda each: each.seen)
            for version, answer in zip(latest, by_news, strict=True):
                history[version - 1] = answer
        return history

    def _can_all_hold(self, kept: set[int], dropped: set[int]) -> bool:
        pairs = (self._of(pair) for pair in self._rivals if kept.issuperset(pair))
        if any(one.excludes(other) for one, other in pairs):
            return False
        return self._hold_together(dropped, self.contested - kept)

    def _hold_together(self, dropped: set[int], contested: set[int]) -> bool:
        return interleaving.hold_together(self._without(dropped, contested), self._follows)

    def _compete(self, pair: Pair) -> bool:
        one, other = self._of(pair)
        return one.competes_with(other)

    def _of(self, pair: Pair) -> tuple[Event, Event]:
        return self._in_full(pair[0]), self._in_full(pair[1])

    def _in_full(self, version: int) -> Event:
        """Striking a fix changes again whatever that fix had changed."""
        event = self._events[version]
        if not isinstance(event, RecordFixed):
            return event
        targets = (self._in_full(edit.version) for edit in event.edits)
        undone = [edit for each in targets if isinstance(each, RecordFixed) for edit in each.edits]
        return event.model_copy(update={"edits": (*event.edits, *undone)})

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
        return [self._settlements[version] for version in self._ancestry.latest(among)]

    def _with_what_rests_on(self, versions: set[int]) -> set[int]:
        counting = (version for version in self._weighty if version not in self.dropped)
        return versions | {new for new in counting if any(self._rests_on(new, n) for n in versions)}

    def _without(self, dropped: Collection[int], contested: Collection[int]) -> list[Event]:
        return [
            DROPPED if version in dropped else CONTESTED if version in contested else event
            for version, event in self._events.items()
        ]


def _stated(event: Event) -> dict[str, object]:
    if isinstance(event, ScoresPosted):
        return {POSTING: (event.at, event.minutes)}
    return {
        field: None if label is ERASED else " ".join(label.casefold().split())
        for field, label in labels_in(event).items()
    }


def labels_in(event: Event) -> dict[str, str]:
    """Gives the labels that an event sets, whether it notes them or fixes them."""
    if isinstance(event, RecordFixed):
        noted = map(labels_in, event.nested_events())
        return {field: label for each in noted for field, label in each.items()}
    labels = vars(event) if isinstance(event, DetailsNoted) else {}
    return {field: label for field, label in labels.items() if label and field != "other_tags"}


def _silent_on(subjects: Collection[str], event: Event) -> Event:
    if isinstance(event, DetailsNoted):
        return event.model_copy(update=dict.fromkeys(subjects))
    if isinstance(event, RecordFixed):
        edits = (
            edit.model_copy(update={"events": tuple(_silent_on(subjects, e) for e in edit.events)})
            for edit in event.edits
        )
        return event.model_copy(update={"edits": tuple(edits)})
    return SetAside(for_now=False, is_a_posting=True) if isinstance(event, ScoresPosted) else event
