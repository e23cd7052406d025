"""A session's standings, what its rulings do to them, and what an appeal still could."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import copysign, fsum
from statistics import fmean
from typing import NamedTuple

from renonce.domain.laws import law12, law78
from renonce.domain.laws.law90 import PenaltyUnit
from renonce.domain.rulings import WHOLE, Share
from renonce.domain.seats import Side
from renonce.domain.session.score_sheet import HOME, VISITORS, Scoring, TravellerLine
from renonce.domain.session.state import Session
from renonce.projections.recap import Marks, Recap, RuledLine

Deductions = Counter[tuple[str, PenaltyUnit]]
"""The procedural penalties of each entry in each unit, in hundredths."""
_NONE: Deductions = Counter()


@dataclass(frozen=True)
class Standing:
    entry: str
    rank: int
    """Entries whose figures are equal to two decimal places share a rank."""
    boards: int
    percent: float | None = None
    imps: float | None = None
    victory_points: float | None = None


@dataclass(frozen=True)
class ArtificialScore:
    """An artificial score, and what it is worth under Law 12C2c."""

    board: int
    entry: str
    awarded: int
    worth: float
    """Both are percentages at matchpoints, and otherwise IMPs."""


def standings(
    session: Session, ruled: Sequence[RuledLine] = (), deducted: Deductions = _NONE
) -> list[Standing]:
    """Return the standings, best first. A line that names no entry only counts in the field.

    At matchpoints a pair's figure is the mean over its own boards. At cross-IMPs it is the sum of
    its boards, each divided by the number of comparisons. A team's `imps` are those that it gained.
    """
    return ranked(session.scoring, Recap(session, ruled).marks, deducted)


def ranked(scoring: Scoring, marks: Mapping[int, Marks], deducted: Deductions) -> list[Standing]:
    earned = _earned(marks)
    for award in awards(scoring, marks):
        earned[award.entry].append(award.worth)
    rows, figures = {}, {}
    for entry, each in earned.items():
        rows[entry], figures[entry] = _standing(scoring, entry, each, deducted)
    ranks: dict[float, int] = {}
    in_order = sorted(figures, key=lambda entry: (-figures[entry], len(entry), entry))
    return [
        replace(rows[entry], rank=ranks.setdefault(figures[entry], place))
        for place, entry in enumerate(in_order, start=1)
    ]


def awards(scoring: Scoring, marks: Mapping[int, Marks]) -> Iterator[ArtificialScore]:
    """Yield each artificial score, valued against the entry's real scores (Law 12C2c)."""
    if not any(each.awarded for each in marks.values()):
        return
    elsewhere = {entry: fmean(each) for entry, each in _earned(marks).items()}
    valued = law12.in_the_session if scoring is Scoring.MATCHPOINTS else law12.imps_in_the_session
    for board, each in marks.items():
        for entry, awarded in each.awarded:
            worth = valued(awarded, elsewhere.get(entry, awarded))
            yield ArtificialScore(board, entry, awarded, worth)


def rounded(figure: float) -> float:
    """Round to two places, a half away from zero, so that float error never breaks a tie."""
    return round(figure + copysign(1e-9, figure), 2) or 0.0


def _earned(marks: Mapping[int, Marks]) -> defaultdict[str, list[float]]:
    earned = defaultdict(list)
    for board in marks.values():
        for entry, mark in board.earned:
            earned[entry].append(mark)
    return earned


def _standing(
    scoring: Scoring, entry: str, marks: Sequence[float], deducted: Deductions
) -> tuple[Standing, float]:
    """Return an entry's standing but for its rank, and the figure that it is ranked by."""
    boards, lost = len(marks), {unit: deducted[entry, unit] / 100 for unit in PenaltyUnit}
    if scoring is Scoring.MATCHPOINTS:
        percent = rounded((fsum(marks) - lost[PenaltyUnit.PERCENT]) / boards)
        return Standing(entry, 0, boards, percent=percent), percent
    net = fsum(marks) - lost[PenaltyUnit.IMPS]
    if scoring in (Scoring.BUTLER, Scoring.CROSS_IMPS):
        return Standing(entry, 0, boards, imps=rounded(net)), rounded(net)
    # IMPs that one team loses change the margin of the match, which is the other team's too.
    margin = rounded(net + deducted[VISITORS if entry == HOME else HOME, PenaltyUnit.IMPS] / 100)
    gained = rounded(fsum(swing for swing in marks if swing > 0) - lost[PenaltyUnit.IMPS])
    points = rounded(law78.victory_points(margin, boards) - lost[PenaltyUnit.VICTORY_POINTS])
    row = Standing(entry, 0, boards, None, int(gained) if gained.is_integer() else gained, points)
    return row, points if any(
        unit is PenaltyUnit.VICTORY_POINTS for _, unit in deducted
    ) else margin


# What the rulings do to the standings

TOLERANCE = 0.04
"""Scoring programs round each board's matchpoints, which moves a percentage by up to this."""


@dataclass(frozen=True)
class RankChange:
    before: Standing | None
    after: Standing


def rank_changes(before: Sequence[Standing], after: Sequence[Standing]) -> list[RankChange]:
    """Return the entries whose figure or rank changed, in their new order."""
    earlier = {each.entry: each for each in before}
    found = []
    for now in after:
        was = earlier.get(now.entry)
        if was is None or replace(was, boards=now.boards) != now:
            found.append(RankChange(was, now))
    return found


def places_at_stake(
    session: Session, ruled: Sequence[RuledLine], deducted: Deductions = _NONE
) -> dict[str, list[str]]:
    """Return, for each deal, the entries whose rank could change if it alone were appealed."""
    appealable = [each for each in ruled if each.if_appealed]
    if not appealable:
        return {}
    recap = Recap(session, ruled)
    ranks = {each.entry: each.rank for each in ranked(session.scoring, recap.marks, deducted)}
    found = {}
    for each in appealable:
        moved: set[str] = set()
        for score in set(each.if_appealed):
            shares = (Share(weight=WHOLE, score_ns=score),)
            marks = recap.supposing(replace(each, ns=shares, ew=shares))
            varied = ranked(session.scoring, marks, deducted)
            moved.update(row.entry for row in varied if row.rank != ranks.get(row.entry))
        if entries := [entry for entry in ranks if entry in moved]:
            found[each.deal] = entries
    return found


def differing_from_the_file(session: Session, standings: Sequence[Standing]) -> list[Standing]:
    """Return the standings whose percentage differs from the one in the scoring file."""
    filed = {key: entry.filed_percent for key, entry in session.entries.items()}
    return [each for each in standings if _are_apart(each.percent, filed.get(each.entry))]


def revalued_artificial_scores(
    session: Session, ruled: Sequence[RuledLine] = ()
) -> list[ArtificialScore]:
    """Return each average plus or minus that Law 12C2c changes."""
    every = awards(session.scoring, Recap(session, ruled).marks)
    shown = [replace(each, worth=rounded(each.worth)) for each in every]
    return [each for each in shown if each.worth != each.awarded]


def _are_apart(ours: float | None, filed: float | None) -> bool:
    return ours is not None and filed is not None and rounded(abs(ours - filed)) > TOLERANCE


class BoardMark(NamedTuple):
    mark: float
    """This is a percentage of the top, or IMPs if there is no top."""
    top: int | None


def board_marks(scoring: Scoring, recap: Recap, line: TravellerLine) -> dict[Side, BoardMark]:
    """Return what each side earns on a line, leaving out a side with no score to compare."""
    marks = dict(recap.marks[line.board].earned)
    marks |= {e.entry: e.worth for e in awards(scoring, recap.marks) if e.board == line.board}
    top = law78.top(recap.fullest) if scoring is Scoring.MATCHPOINTS else None
    entries = {side: line.entry(side) or "" for side in Side}
    return {side: BoardMark(marks[key], top) for side, key in entries.items() if key in marks}
