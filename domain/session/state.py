"""The state of a session as replayed so far. Replaying never refuses an event."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from renonce.domain.contract import Vulnerability
from renonce.domain.events import Event
from renonce.domain.forks import Follows
from renonce.domain.laws import law02
from renonce.domain.session import events as e
from renonce.domain.session.forks import Dispute, without_disputes
from renonce.domain.session.score_sheet import Board, Entry, Scoring, Traveller, TravellerLine

Part = TypeVar("Part", Board, Entry)


@dataclass(slots=True, eq=False)
class Session:
    history: list[Event] = field(default_factory=list)
    name: str | None = None
    date: str | None = None
    club: str | None = None
    stated_scoring: Scoring | None = None
    boards: dict[int, Board] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    travellers: dict[int, Traveller] = field(default_factory=dict)
    files: list[e.FileLoaded] = field(default_factory=list)
    posted: e.SessionPosted | None = None
    closed: int | None = None
    """The version of the event that closed the session."""
    disputes: list[Dispute] = field(default_factory=list)

    @property
    def scoring(self) -> Scoring:
        return self.stated_scoring or Scoring.MATCHPOINTS

    @property
    def rival_postings(self) -> list[e.SessionPosted]:
        rivals = (each for dispute in self.disputes for each in dispute.rivals)
        return [each for each in rivals if isinstance(each, e.SessionPosted)]

    def lines(self, board: int) -> list[TravellerLine]:
        """Return a board's lines, including those still to be played."""
        return self.travellers[board].lines if board in self.travellers else []

    def results(self) -> Iterator[TravellerLine]:
        for board in sorted(self.travellers):
            yield from (line for line in self.lines(board) if line.is_scored)

    def as_played(self, line: TravellerLine) -> TravellerLine:
        """Return the line that has the contract, if an assigned score has since replaced it."""
        if line.contract or not line.is_scored or line.score_ns == 0:
            return line
        table = line.board, line.ns, line.ew, line.room
        for old in (each for file in reversed(self.files) for each in file.lines):
            if old.contract and (old.board, old.ns, old.ew, old.room) == table:
                return old
        return line

    def vulnerable(self, board: int) -> Vulnerability:
        marked = self.boards[board].vulnerable if board in self.boards else None
        return marked or law02.vulnerability(board)

    def evolve(self, event: Event) -> None:
        self.history.append(event)
        match event:
            case e.SessionOpened():
                self._describe(event)
            case e.FileLoaded():
                self._describe(event)
                self._load(event)
            case e.SessionPosted():
                self.posted = event
            case e.SessionClosed():
                self.closed = len(self.history)
            case e.SessionReopened():
                self.closed = None

    def _describe(self, event: e.SessionOpened | e.FileLoaded) -> None:
        self.name, self.date = self.name or event.name, self.date or event.date
        self.club = self.club or event.club
        self.stated_scoring = self.stated_scoring or event.scoring

    def _load(self, event: e.FileLoaded) -> None:
        self.files.append(event)
        for board in event.boards:
            old = self.boards.get(board.number)
            self.boards[board.number] = _with_defaults(board, old, "dealer", "vulnerable", "hands")
        for entry in event.entries:
            self.entries[entry.key] = _with_defaults(
                entry, self.entries.get(entry.key), "team", "players"
            )
        for number, lines in by_board(event.lines).items():
            self.boards.setdefault(number, Board(number=number))
            self.travellers.setdefault(number, Traveller()).enter(lines)


def _with_defaults(new: Part, old: Part | None, *fields: str) -> Part:
    """Return `new` with its empty fields taken from `old`, which may be from another log's file."""
    kept = {name: getattr(old, name) for name in fields if old and not getattr(new, name)}
    return new.model_copy(update=kept) if kept else new


def by_board(lines: Iterable[TravellerLine]) -> dict[int, list[TravellerLine]]:
    found: dict[int, list[TravellerLine]] = {}
    for line in lines:
        found.setdefault(line.board, []).append(line)
    return found


def replay(history: Iterable[Event], follows: Follows | None = None) -> Session:
    """Build a session from its events. `follows` is needed only if its history has forked."""
    session = Session()
    if follows:
        history, session.disputes = without_disputes(list(history), follows)
    for event in history:
        session.evolve(event)
    return session
