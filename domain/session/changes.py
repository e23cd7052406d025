"""What a load, or taking one back, does to a session."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from renonce.domain.deal.setting import hands_of
from renonce.domain.session import events as e
from renonce.domain.session.score_sheet import Board, Entry, TravellerLine, seating
from renonce.domain.session.state import Session

_PLAY = attrgetter("tricks", "declarer", "contract")
_FEW = 2
_SHARE_OF_FEW = 0.1


def is_much(replaced: int, results: int) -> bool:
    """Return whether that is more than a scorer's corrections come to, among so many results."""
    return replaced > max(_FEW, _SHARE_OF_FEW * results)


def differ(old: TravellerLine, new: TravellerLine) -> bool:
    """Return whether two results differ. A contract that only one of them gives does not count."""
    if old is new:
        return False
    return old.outcome != new.outcome or bool(
        old.contract and new.contract and _PLAY(old) != _PLAY(new)
    )


def have_other_hands(old: Board, new: Board) -> bool:
    """Return whether both boards give a seat's hand, and give it differently."""
    if not (old.hands and new.hands):
        return False
    theirs = hands_of(new.hands)
    return any(theirs.get(seat, hand) != hand for seat, hand in hands_of(old.hands).items())


@dataclass(frozen=True)
class Difference:
    """The difference between two states of a session."""

    added: list[TravellerLine]
    changed: list[tuple[TravellerLine, TravellerLine]]
    removed: list[TravellerLine]
    hands_added: list[int]
    hands_changed: list[int]
    hands_removed: list[int]
    renamed: list[str]
    """These entries had names, and now have others or none."""
    details: dict[str, tuple[str, str | None]]
    """The name, date, club and method that it had and no longer has, with what it has now."""

    @classmethod
    def between(cls, before: Session, after: Session) -> "Difference":
        boards = sorted(before.travellers.keys() | after.travellers.keys())
        touched = [number for number in boards if before.lines(number) != after.lines(number)]
        old, new = _results(before, touched), _results(after, touched)
        named = {line.board for line in new.values() if line.is_seated} if old else ()
        had, has = _dealt(before), _dealt(after)
        details = {
            name: (was, getattr(after, name))
            for name in ("name", "date", "club", "stated_scoring")
            if (was := getattr(before, name)) and was != getattr(after, name)
        }
        return cls(
            added=[line for key, line in new.items() if key not in old],
            changed=[(line, new[k]) for k, line in old.items() if differ(line, new.get(k, line))],
            removed=[
                line
                for key, line in old.items()
                # Scores that name no pair only stood in for those that do.
                if key not in new and (line.is_seated or line.board not in named)
            ],
            hands_added=sorted(has.keys() - had.keys()),
            hands_changed=[n for n in sorted(has) if n in had and have_other_hands(had[n], has[n])],
            hands_removed=sorted(had.keys() - has.keys()),
            renamed=[
                key
                for key, entry in before.entries.items()
                if _names(entry) and _names(entry) != _names(after.entries.get(key))
            ],
            details=details,
        )

    @property
    def replaced(self) -> int:
        return len(self.changed) + len(self.removed)


def _results(session: Session, boards: Sequence[int]) -> dict[object, TravellerLine]:
    """Map each result's table to it. Scores that name no pair are told apart by counting them."""
    found, seen = dict[object, TravellerLine](), Counter[object]()
    for line in (each for board in boards for each in session.lines(board) if each.is_scored):
        if line.is_seated:
            found[seating(line)] = line
        else:
            seen[line] += 1
            found[line, seen[line]] = line
    return found


def _dealt(session: Session) -> dict[int, Board]:
    return {number: board for number, board in session.boards.items() if board.hands}


def _names(entry: Entry | None) -> list[str]:
    return [name for name in (entry.team, *entry.players) if name] if entry else []


class LoadReport(NamedTuple):
    """What the latest load, or the latest taking back of one, did."""

    files: list[e.FileLoaded]
    is_taken_back: bool
    changes: Difference

    @property
    def lacks(self) -> int:
        """The number of results that the load left out, and that still count."""
        with_results = [each for each in self.files if each.gives_results]
        return (with_results[-1].lacks or 0) if with_results and not self.is_taken_back else 0


def last_load(session: Session) -> LoadReport | None:
    versions = list(_versions_of_the_last_load(session))
    if not versions:
        return None
    before = session.at(versions[-1] - 1)
    changes = Difference.between(before, session)
    events = [session.history[version - 1] for version in reversed(versions)]
    if isinstance(last := events[-1], e.LoadTakenBack):
        files = {each.digest: each for each in before.files if each.digest in last.digests}
        return LoadReport(list(files.values()), True, changes)
    return LoadReport([each for each in events if isinstance(each, e.FileLoaded)], False, changes)


def _versions_of_the_last_load(session: Session) -> Iterator[int]:
    for version in range(len(session.history), 0, -1):
        event = session.history[version - 1]
        if isinstance(event, e.FileLoaded | e.LoadTakenBack):
            yield version
            if not (isinstance(event, e.FileLoaded) and event.is_with_the_last):
                return
