"""What deals and sessions share for merging events that two logs added separately.

The order of such events comes from two computers' clocks, so it never decides which one counts.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Generic, TypeVar

Follows = Sequence[Sequence[int]]
"""For each event, this holds the versions that come just before it."""
Subject = TypeVar("Subject", bound=Hashable)


class Ancestry:
    """Tells which events the author of an event had seen. Events are identified by version."""

    def __init__(self, follows: Follows) -> None:
        self._seen: dict[int, int] = {}  # Each value has a bit for every event that was seen.
        for version, parents in enumerate(follows, 1):
            self._seen[version] = 0
            for parent in parents:
                self._seen[version] |= self._seen[parent] | 1 << parent

    def saw(self, new: int, old: int) -> bool:
        return bool(self._seen[new] >> old & 1)

    def are_concurrent(self, one: int, other: int) -> bool:
        """Return whether neither event's author had seen the other."""
        return one != other and not self.saw(one, other) and not self.saw(other, one)

    def latest(self, among: Collection[int]) -> list[int]:
        """Return the events among these that none of the others saw."""
        return [old for old in among if not any(self.saw(new, old) for new in among)]


class Disagreements(Generic[Subject]):
    """Finds the conflicts among events that each give a subject a value, such as a score.

    A value replaces those that its author saw. Where two that differ are left, neither counts
    until someone who has seen both gives another. `None` is a value that has been erased.
    """

    def __init__(self, stated: Mapping[int, Mapping[Subject, object]], ancestry: Ancestry) -> None:
        self.open: dict[Subject, list[int]] = {}
        """The subjects that are still in dispute, each with the versions that compete."""
        self.ignored: dict[int, set[Subject]] = defaultdict(set)
        """For each version, this holds the subjects on which it does not count."""
        by_subject: dict[Subject, dict[int, object]] = defaultdict(dict)
        for version, values in stated.items():
            for subject, value in values.items():
                by_subject[subject][version] = value
        for subject, by_version in by_subject.items():
            first, *others = by_version.values()
            if any(each != first for each in others):
                self._compare(subject, by_version, ancestry)

    def _compare(self, subject: Subject, values: Mapping[int, object], ancestry: Ancestry) -> None:
        def concurrent_with(version: int) -> list[int]:
            return [each for each in values if ancestry.are_concurrent(each, version)]

        def is_overtaken(version: int) -> bool:
            """Return whether the other log had this same value and has since replaced it."""
            return any(
                values[n] == values[version] for n in concurrent_with(version) if n not in latest
            )

        latest = ancestry.latest(values)
        left = [each for each in latest if not is_overtaken(each)] or latest
        competing = {values[each]: each for each in left if values[each] is not None}
        if len(competing) > 1:
            self.open[subject] = sorted(competing.values())
        for version, value in values.items():
            has_lost = version not in left and any(
                values[n] != value for n in concurrent_with(version)
            )
            if has_lost or subject in self.open:
                self.ignored[version].add(subject)
