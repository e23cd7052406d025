"""Whether two sessions, or a session and a file, are of the same evening."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from renonce.domain.deal.setting import hands_of
from renonce.domain.session.deals import PairOrTableNumber
from renonce.domain.session.events import FileLoaded
from renonce.domain.session.score_sheet import (
    AT_TEAMS,
    Board,
    Entry,
    ScoreSheet,
    Scoring,
    TravellerLine,
)
from renonce.domain.session.state import Session
from renonce.domain.values import ERASED

Scores = Mapping[tuple[int, str | None, str | None], int | None]
"""North-South's score, by board and by the two entries that played it."""
_NEARLY_ALL = 0.8
"""Two files of one evening agree on more than this share of results, allowing for corrections."""
_TELLING = 5
"""Fewer scores than this may agree by chance."""
_TELLING_IN_A_PART = 10
"""It takes this many to recognise a file that was exported before the end of play."""


class Likeness(Enum):
    DIFFERENT = auto()
    POSSIBLE = auto()
    """One of them has no results yet, and nothing tells the two apart."""
    LIKELY = auto()
    PLAIN = auto()


@dataclass(frozen=True)
class Outline:
    """The facts that tell one evening from another."""

    date: str | None
    club: str | None
    scoring: Scoring | None
    sections: frozenset[str]
    files: frozenset[str]
    """The digests of its files of results. Two sections may share a hand record."""
    lines: Callable[[], Iterable[TravellerLine]]
    """Most sessions have none to be compared with, so their lines are read only if needed."""
    entries: Mapping[str, Entry]
    boards: Mapping[int, Board]

    @cached_property
    def scores(self) -> Scores:
        seated = (line for line in self.lines() if line.is_scored and (line.ns or line.ew))
        return {(line.board, line.ns, line.ew): line.score_ns for line in seated}

    @classmethod
    def of_session(cls, session: Session) -> "Outline":
        dates = [each.date for each in session.files if each.date]
        return cls(
            dates[-1] if dates else session.date,
            session.club,
            session.stated_scoring,
            frozenset(each.section for each in session.files if each.section),
            frozenset(each.digest for each in session.files if has_results(each)),
            session.results,
            session.entries,
            session.boards,
        )

    @classmethod
    def of_file(cls, sheet: ScoreSheet) -> "Outline":
        gives_results = sheet.has_totals or any(line.is_scored for line in sheet.lines)
        return cls(
            sheet.date,
            sheet.club,
            sheet.scoring,
            frozenset(filter(None, [sheet.section])),
            frozenset([sheet.digest] if gives_results else ()),
            lambda: sheet.lines,
            {each.key: each for each in sheet.entries},
            {each.number: each for each in sheet.boards},
        )


def has_results(file: FileLoaded) -> bool:
    """Return whether a file had results. One that had keeps its date, even if none was new."""
    return bool(file.gives_results or file.date) or any(line.is_scored for line in file.lines)


def likeness(one: Outline, other: Outline) -> Likeness:
    """Say how sure it is that these are one evening. The order of the two does not matter."""
    if not one.files.isdisjoint(other.files):
        is_compared = one.scores and other.scores
        if not is_compared or mostly_agree(one.scores, other.scores):
            return Likeness.PLAIN
        return Likeness.DIFFERENT if _are_told_apart(one, other) else Likeness.LIKELY
    if _are_told_apart(one, other):
        return Likeness.DIFFERENT
    has_other_names = _differ(one.club, other.club) or _have_other_players(one, other)
    if not (one.files and other.files):
        return Likeness.DIFFERENT if has_other_names else Likeness.POSSIBLE
    agreed = len(one.scores.items() & other.scores.items())
    if agreed < _TELLING or not mostly_agree(one.scores, other.scores):
        return Likeness.DIFFERENT
    fewer, more = sorted((len(one.scores), len(other.scores)))
    is_nearly_all = agreed > _NEARLY_ALL * (fewer if agreed >= _TELLING_IN_A_PART else more)
    return Likeness.PLAIN if is_nearly_all and not has_other_names else Likeness.LIKELY


def mostly_agree(ours: Scores, theirs: Scores) -> bool:
    """Return whether most of the results that both have are the same."""
    same = [ours[table] == score for table, score in theirs.items() if table in ours]
    return 2 * sum(same) > len(same)


def can_be_joined(one: Outline, other: Outline) -> bool:
    """Return whether their results could stand in one list, with none there twice."""
    kinds = {each.scoring in AT_TEAMS for each in (one, other) if each.scoring}
    only_ours = map(PairOrTableNumber.read, one.entries.keys() - other.entries.keys())
    only_theirs = other.entries.keys() - one.entries.keys()
    return len(kinds) < 2 and not any(
        number.may_be(key) for number in only_ours if number for key in only_theirs
    )


def _are_told_apart(one: Outline, other: Outline) -> bool:
    shorter, longer = sorted((one.date or "", other.date or ""), key=len)
    hands = (
        (ours.hands, other.boards[number].hands)
        for number, ours in one.boards.items()
        if number in other.boards
    )
    same_hands = [hands_of(ours) == hands_of(theirs) for ours, theirs in hands if ours and theirs]
    return (
        not longer.startswith(shorter)
        or bool(one.sections and other.sections and one.sections.isdisjoint(other.sections))
        or 2 * sum(same_hands) < len(same_hands)
        or not can_be_joined(one, other)
    )


def _have_other_players(one: Outline, other: Outline) -> bool:
    names = [
        (_names(entry), _names(other.entries[key]))
        for key, entry in one.entries.items()
        if key in other.entries
    ]
    differing = [_differ(ours, theirs) for ours, theirs in names if ours and theirs]
    return 2 * sum(differing) > len(differing)


def _names(entry: Entry) -> str:
    return " ".join(each for each in (entry.team, *entry.players) if each and each != ERASED)


def _differ(ours: str | None, theirs: str | None) -> bool:
    """Return whether both names are known, and have no word in common."""
    one, other = (set(re.findall(r"\w\w+", (each or "").casefold())) for each in (ours, theirs))
    return bool(one and other) and one.isdisjoint(other)
