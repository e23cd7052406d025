"""Decide what counts when two logs have added to one session separately."""

from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from renonce.domain.deal.setting import hands_of
from renonce.domain.events import Event
from renonce.domain.forks import Ancestry, Disagreements, Follows
from renonce.domain.rulings import SetAside
from renonce.domain.session import events as e
from renonce.domain.session.score_sheet import (
    Board,
    Entry,
    Place,
    Scoring,
    TravellerLine,
    are_the_same,
    by_board,
    places,
)
from renonce.domain.values import ERASED


class Topic(Enum):
    SCORE = auto()
    CONTRACT = auto()
    BARE_SCORES = auto()
    HANDS = auto()
    VULNERABILITY = auto()
    NAMES = auto()
    SCORING = auto()
    POSTING = auto()
    CLOSING = auto()


class Subject(NamedTuple):
    about: Topic
    board: int | None = None
    place: Place | None = None


class Dispute(NamedTuple):
    """Two logs give different values for one subject, and nobody has said which is right."""

    subject: Subject
    rivals: list[Event]

    def with_files_called(self, name: str) -> "Dispute":
        """Return a copy with the file names replaced, since they may name a person."""
        rivals = [
            each.model_copy(update={"file": name}) if isinstance(each, e.FileLoaded) else each
            for each in self.rivals
        ]
        return Dispute(self.subject, rivals)


def without_disputes(
    events: Sequence[Event], follows: Follows
) -> tuple[list[Event], list[Dispute]]:
    """Return the events to replay, without whatever is in dispute, and the disputes."""
    boards = _boards_told_otherwise(events)
    stated = {version: dict(_stated(event, boards)) for version, event in enumerate(events, 1)}
    found = Disagreements(stated, Ancestry(follows))
    # Where one log closed it and another opened it again, it is open, and nobody need be asked.
    disputes = [
        Dispute(subject, [events[version - 1] for version in versions])
        for subject, versions in found.open.items()
        if subject.about is not Topic.CLOSING
    ]
    return [_without_subjects(each, found.ignored[n]) for n, each in enumerate(events, 1)], disputes


def subjects_of(line: TravellerLine) -> set[Subject]:
    if not any(places(line)):
        return {Subject(Topic.BARE_SCORES, line.board)}
    kinds = Topic.SCORE, Topic.CONTRACT
    return {Subject(about, line.board, place) for about in kinds for place in places(line)}


def _boards_told_otherwise(events: Sequence[Event]) -> set[int]:
    """Return the boards on which any two files differ. Joined sessions mostly hold the same one."""
    first, found = dict[int, list[TravellerLine]](), set[int]()
    for file in (each for each in events if isinstance(each, e.FileLoaded)):
        for board, lines in by_board(file.lines).items():
            if not are_the_same(first.setdefault(board, lines), lines):
                found.add(board)
    return found


def _stated(event: Event, boards: Collection[int]) -> Iterator[tuple[Subject, object]]:
    match event:
        case e.SessionPosted():
            yield Subject(Topic.POSTING), (event.at, event.minutes)
        case e.SessionClosed() | e.SessionReopened():
            yield Subject(Topic.CLOSING), type(event)
        case e.FileLoaded():
            if event.scoring:
                # Earlier releases read a Butler file as cross-IMPs, and it is still the same file.
                is_butler = event.scoring is Scoring.BUTLER
                yield Subject(Topic.SCORING), Scoring.CROSS_IMPS if is_butler else event.scoring
            yield from _of_the_boards(event.boards)
            yield from _of_the_entries(event.entries)
            yield from _of_the_lines([each for each in event.lines if each.board in boards])


def _of_the_boards(boards: Sequence[Board]) -> Iterator[tuple[Subject, object]]:
    for board in boards:
        if board.hands:
            yield Subject(Topic.HANDS, board.number), frozenset(hands_of(board.hands).items())
        if board.vulnerable:
            yield Subject(Topic.VULNERABILITY, board.number), board.vulnerable


def _of_the_entries(entries: Sequence[Entry]) -> Iterator[tuple[Subject, object]]:
    for entry in entries:
        if names := [name for name in (entry.team, *entry.players) if name]:
            spelt = None if ERASED in names else frozenset(map(str.casefold, names))
            yield Subject(Topic.NAMES, place=("pair", entry.key)), spelt


def _of_the_lines(lines: Sequence[TravellerLine]) -> Iterator[tuple[Subject, object]]:
    bare: dict[int, list[int]] = {}
    for line in lines:
        if not any(places(line)):
            bare.setdefault(line.board, []).append(line.score_ns or 0)
        for place in places(line):
            if line.is_scored or line.cancelled:
                score = line.ns, line.ew, line.outcome
                yield Subject(Topic.SCORE, line.board, place), score
            if line.contract:
                yield Subject(Topic.CONTRACT, line.board, place), (line.contract, line.declarer)
    for board, scores in bare.items():
        yield Subject(Topic.BARE_SCORES, board), tuple(sorted(scores))


def _without_subjects(event: Event, ignored: Collection[Subject]) -> Event:
    if not ignored:
        return event
    if not isinstance(event, e.FileLoaded):
        return SetAside(for_now=False)

    def blank(about: Topic, *fields: str, board: int | None = None) -> dict[str, None]:
        return dict.fromkeys(fields if Subject(about, board) in ignored else ())

    boards = (
        each.model_copy(
            update=blank(Topic.HANDS, "hands", board=each.number)
            | blank(Topic.VULNERABILITY, "vulnerable", board=each.number)
        )
        for each in event.boards
    )
    entries = (
        each.model_copy(update={"team": None, "players": ()})
        if Subject(Topic.NAMES, place=("pair", each.key)) in ignored
        else each
        for each in event.entries
    )
    lines = (
        _line_without(each, {s.about for s in subjects_of(each) if s in ignored})
        for each in event.lines
        if any(places(each)) or Subject(Topic.BARE_SCORES, each.board) not in ignored
    )
    kept = {"boards": tuple(boards), "entries": tuple(entries), "lines": tuple(lines)}
    return event.model_copy(update=kept | blank(Topic.SCORING, "scoring"))


def _line_without(line: TravellerLine, ignored: Collection[Topic]) -> TravellerLine:
    """Blank a line's disputed figures. It keeps its pairs, so that its deals still find it."""
    blank: dict[str, object] = {}
    if Topic.SCORE in ignored:
        blank |= dict.fromkeys(("tricks", "score_ns", "split", "percent_ns", "percent_ew"))
        blank["cancelled"] = False
    if Topic.CONTRACT in ignored:
        blank |= dict.fromkeys(("tricks", "contract", "declarer"))
    return line.model_copy(update=blank)
