"""The state of a session as replayed so far. Replaying never refuses an event."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import TypeVar

from renonce.domain.contract import Vulnerability
from renonce.domain.events import Event
from renonce.domain.forks import Ancestry, Follows
from renonce.domain.laws import law02
from renonce.domain.rulings import SetAside
from renonce.domain.session import events as e
from renonce.domain.session.forks import Dispute, without_disputes
from renonce.domain.session.oddities import Flaw, Oddity
from renonce.domain.session.published import Match
from renonce.domain.session.score_sheet import (
    Board,
    Entry,
    Scoring,
    Traveller,
    TravellerLine,
    by_board,
    seating,
)
from renonce.domain.values import ERASED

Part = TypeVar("Part", Board, Entry)
_SET_ASIDE = SetAside(for_now=False)


@dataclass(slots=True, eq=False)
class Session:
    history: list[Event] = field(default_factory=list)
    follows: Follows | None = None
    """This is set only if the history has forked."""
    given: dict[str, object] = field(default_factory=dict)
    """The name, date, club and method that it was opened with, which no file replaces."""
    name: str | None = None
    date: str | None = None
    club: str | None = None
    stated_scoring: Scoring | None = None
    boards: dict[int, Board] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    travellers: dict[int, Traveller] = field(default_factory=dict)
    files: list[e.FileLoaded] = field(default_factory=list)
    """The files in force, without whatever is in dispute."""
    loads: dict[int, e.FileLoaded] = field(default_factory=dict)
    """The same files as they were stored, by version."""
    posted: e.SessionPosted | None = None
    keyings: list[tuple[int, e.PenaltiesKeyed]] = field(default_factory=list)
    """Each word that penalties were keyed, with its version."""
    closed: int | None = None
    """The version of the event that closed the session."""
    disputes: list[Dispute] = field(default_factory=list)
    ids: frozenset[str] = frozenset()
    """The ids of the sessions that were joined to make this one."""

    @property
    def revision(self) -> int:
        """A number that rises with every event, and does not fall when sessions are parted."""
        gone = (each.gone for each in self.history if isinstance(each, e.SessionParted))
        return len(self.history) + sum(gone)

    @property
    def scoring(self) -> Scoring:
        return self.stated_scoring or Scoring.MATCHPOINTS

    @property
    def rival_postings(self) -> list[e.SessionPosted]:
        rivals = (each for dispute in self.disputes for each in dispute.rivals)
        return [each for each in rivals if isinstance(each, e.SessionPosted)]

    @property
    def has_a_ranking(self) -> bool:
        return any(each.published and each.published.ranking for each in self.files)

    @property
    def matches(self) -> list[Match]:
        """The matches that the files list. A later file's replace those of its teams and rounds."""
        found: list[Match] = []
        for listed in (each.published.matches for each in self.files if each.published):
            taken = {(each.round, entry) for each in listed for entry in each.entries}
            found = [e for e in found if taken.isdisjoint((e.round, key) for key in e.entries)]
            found += listed
        return found

    def lines(self, board: int) -> list[TravellerLine]:
        """Return a board's lines, including those still to be played."""
        return self.travellers[board].lines if board in self.travellers else []

    def results(self) -> Iterator[TravellerLine]:
        for board in sorted(self.travellers):
            yield from (line for line in self.lines(board) if line.is_scored)

    def unscored(self) -> tuple[int, int]:
        """Count the lines still to be played, and those that a file gives only as points."""
        lines = (line for board in self.travellers for line in self.lines(board))
        due = [(e.board, e.ns, e.ew) for e in lines if not (e.is_scored or e.cancelled)]
        published = (file.published for file in self.files if file.published and due)
        played = {(e.board, e.ns, e.ew) for each in published for e in each.points}
        awaited = sum(each not in played for each in due)
        return awaited, len(due) - awaited

    def as_played(self, line: TravellerLine) -> TravellerLine:
        """Return the line that has the contract, if an assigned score has since replaced it.

        A contract that its own score belies may have been keyed wrongly, so it tells nothing.
        """
        odd = (each for file in self.files for each in file.oddities)
        belied = {each.kept.as_keyed for each in odd if each.kept and each.flaw is Flaw.OTHER_SCORE}
        if line.as_keyed in belied:
            line = line.model_copy(update=dict.fromkeys(("contract", "declarer", "tricks")))
        elif line.contract or not line.is_scored or line.score_ns == 0:
            return line
        for old in (each for file in reversed(self.files) for each in file.lines):
            if old.contract and seating(old) == seating(line) and old.as_keyed not in belied:
                return old
        return line

    def oddities(self) -> list[tuple[str, Oddity]]:
        """Return what is odd in each file, unless a later one has taken its place."""
        found: dict[object, tuple[e.FileLoaded, Oddity]] = {}
        for file in self.files:
            found = {key: each for key, each in found.items() if self._outlasts(*each, file)}
            for odd in file.oddities:
                found[(odd.flaw, odd.kept.as_keyed) if odd.kept else odd] = file, odd
        return [(file.file, odd) for file, odd in found.values() if self._is_still(odd)]

    def _outlasts(self, file: e.FileLoaded, odd: Oddity, later: e.FileLoaded) -> bool:
        """A later file may hold only some of the lines, so one is odd for as long as it stands."""
        if file.digest not in (later.digest, *later.corrects):
            return True
        is_of_the_file = not odd.kept or odd.flaw in (Flaw.WRONG_DIRECTION, Flaw.UNDECIDED)
        if is_of_the_file and later.gives_results and not later.lacks:
            return False
        return not odd.kept or odd.kept.as_keyed in {e.as_keyed for e in self.lines(odd.kept.board)}

    def _is_still(self, odd: Oddity) -> bool:
        board = self.boards.get(odd.board or 0)
        return not (odd.flaw.is_of_the_hands and board and board.hands)

    def vulnerable(self, board: int) -> Vulnerability:
        marked = self.boards[board].vulnerable if board in self.boards else None
        return marked or law02.vulnerability(board)

    def every_file(self) -> list[e.FileLoaded]:
        """Return every file that was ever loaded, even one that was replaced or taken back."""
        return [each for each in self.history if isinstance(each, e.FileLoaded)]

    def contents(self) -> tuple[object, ...]:
        """Return all that its files give it, to be compared with another state's."""
        lines = {number: set(self.lines(number)) for number in self.travellers}
        described = self.name, self.date, self.club, self.stated_scoring
        published = [each.published for each in self.files if each.published]
        placings = {row.entry: row for each in published for row in each.ranking}
        points = {(e.board, e.ns, e.ew): e for each in published for e in each.points}
        figures = placings, points, self.matches, {each.has_two_winners for each in published}
        return described, self.boards, self.entries, lines, figures, self.disputes

    def at(self, version: int) -> "Session":
        return replay(self.history[:version], self.follows and self.follows[:version])

    def after(self, event: Event) -> "Session":
        """Return the session as it would be after one more event."""
        return replace(replay([*self.history, event], self._with_one_more()), ids=self.ids)

    def without(self, digests: Collection[str]) -> "Session":
        """Return the session as it would be if these files had never been loaded."""
        kept = (
            _SET_ASIDE if isinstance(each, e.FileLoaded) and each.digest in digests else each
            for each in self.history
        )
        return replay(kept, self.follows)

    def evolve(self, event: Event) -> None:
        if self.follows or _sets_aside(event):  # Earlier events may now count differently.
            replayed = self.after(event)
            for each in fields(self):
                setattr(self, each.name, getattr(replayed, each.name))
        else:
            self.history.append(event)
            self._apply(len(self.history), event)

    def _with_one_more(self) -> Follows | None:
        if not self.follows:
            return None
        followed = {version for parents in self.follows for version in parents}
        heads = [n for n in range(1, len(self.follows) + 1) if n not in followed]
        return [*self.follows, heads]

    def _apply(self, version: int, event: Event) -> None:
        match event:
            case e.SessionOpened():
                self.given = _described(event) | self.given
                self._describe(self.given, overruling=True)
            case e.FileLoaded():
                stored = self.history[version - 1]
                self.loads[version] = stored if isinstance(stored, e.FileLoaded) else event
                self._describe(_described(event) | self.given, overruling=event.gives_results)
                self._load(event)
            case e.SessionPosted():
                self.posted = event
            case e.PenaltiesKeyed():
                self.keyings.append((version, event))
            case e.KeyingTakenBack():
                del self.keyings[-1:]
            case e.SessionClosed():
                self.closed = version
            case e.SessionReopened():
                self.closed = None

    def _describe(self, described: dict[str, object], *, overruling: bool) -> None:
        for name, value in described.items():
            held = getattr(self, name)
            if not held or (overruling and held is not ERASED):
                setattr(self, name, value)

    def _load(self, event: e.FileLoaded) -> None:
        self.files.append(event)
        for board in event.boards:
            old = self.boards.get(board.number)
            dealt = () if board.hands or board.deals else ("hands", "deals")
            self.boards[board.number] = _with_defaults(board, old, "dealer", "vulnerable", *dealt)
        for entry in event.entries:
            self.entries[entry.key] = _with_defaults(
                entry, self.entries.get(entry.key), "team", "players", "section"
            )
        for number, lines in by_board(event.lines).items():
            self.boards.setdefault(number, Board(number=number))
            self.travellers.setdefault(number, Traveller()).enter(lines)
        if event.withdrawn:
            self.entries = {k: each for k, each in self.entries.items() if k not in event.withdrawn}
            for traveller in self.travellers.values():
                traveller.withdraw(event.withdrawn)


def _described(event: e.SessionOpened | e.FileLoaded) -> dict[str, object]:
    told = {"name": event.name, "date": event.date, "club": event.club}
    return {k: value for k, value in (*told.items(), ("stated_scoring", event.scoring)) if value}


def _with_defaults(new: Part, old: Part | None, *names: str) -> Part:
    """Return `new` with its empty fields taken from `old`, which may be from another log's file."""
    kept = {name: getattr(old, name) for name in names if old and not getattr(new, name)}
    return new.model_copy(update=kept) if kept else new


def _sets_aside(event: Event) -> bool:
    return isinstance(event, e.LoadTakenBack) or (
        isinstance(event, e.FileLoaded) and bool(event.replaces)
    )


def _loads_set_aside(events: Sequence[Event], follows: Follows | None) -> set[int]:
    """Return the versions of the loads that were taken back, or replaced by one that counts."""
    if not any(map(_sets_aside, events)):
        return set()
    ancestry = Ancestry(follows or [(), *((n,) for n in range(1, len(events)))])
    files = {n: each for n, each in enumerate(events, 1) if isinstance(each, e.FileLoaded)}

    def seen(version: int, digests: Collection[str]) -> list[int]:
        return [n for n in files if files[n].digest in digests and ancestry.saw(version, n)]

    taken_by: dict[int, list[int]] = {}
    for version, event in enumerate(events, 1):
        for digest in event.digests if isinstance(event, e.LoadTakenBack) else ():
            left = [
                n
                for n in seen(version, [digest])
                if not any(ancestry.saw(version, each) for each in taken_by.get(n, ()))
            ]
            for n in ancestry.latest(left):
                taken_by.setdefault(n, []).append(version)
    aside, replaced, relied_on = set[int](), set[int](), set[int]()
    for version, file in reversed(files.items()):
        if version in replaced or (version in taken_by and version not in relied_on):
            aside.add(version)
            continue
        replaced.update(seen(version, file.replaces))
        # Another log may have taken back a file that this one corrects. This one still counts,
        # and so it needs the results that the two have in common.
        relied_on.update(
            n
            for n in seen(version, file.corrects)
            if not any(ancestry.saw(version, each) for each in taken_by.get(n, ()))
        )
    return aside


def replay(history: Iterable[Event], follows: Follows | None = None) -> Session:
    """Build a session from its events. `follows` is needed only if its history has forked."""
    session = Session(list(history), follows)
    aside = _loads_set_aside(session.history, follows)
    events = [_SET_ASIDE if n in aside else each for n, each in enumerate(session.history, 1)]
    if follows:
        events, session.disputes = without_disputes(events, follows)
    for version, event in enumerate(events, 1):
        session._apply(version, event)
    return session
