"""A session's standings, with each ruling in force in place of the keyed line."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import copysign, fsum
from statistics import fmean

from renonce.domain.laws import law12, law78
from renonce.domain.session.sheet import Scoring
from renonce.domain.session.state import Session
from renonce.projections.session.recap import Marks, Recap
from renonce.projections.session.ruled import Ruled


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
class Awarded:
    """An artificial score, and what it is worth under Law 12C2c."""

    board: int
    entry: str
    awarded: int
    percent: float


def standings(session: Session, ruled: Sequence[Ruled] = ()) -> list[Standing]:
    """Return the standings, best first. A line that names no entry only counts in the field.

    At matchpoints a pair's figure is the mean over its own boards. At cross-IMPs it is the sum of
    its boards, each divided by the number of comparisons. A team's `imps` are those that it gained.
    """
    return ranked(session.scoring, Recap(session, ruled).marks)


def ranked(scoring: Scoring, marks: Mapping[int, Marks]) -> list[Standing]:
    earned = _earned(marks)
    for award in awards(marks):
        earned[award.entry].append(award.percent)
    total = fmean if scoring is Scoring.MATCHPOINTS else fsum
    figures = {entry: rounded(total(each)) for entry, each in earned.items()}
    ranks: dict[float, int] = {}
    found = []
    in_order = sorted(figures, key=lambda entry: (-figures[entry], len(entry), entry))
    for place, entry in enumerate(in_order, start=1):
        figure = figures[entry]
        rank = ranks.setdefault(figure, place)
        found.append(_standing(scoring, entry, rank, figure, earned[entry]))
    return found


def awards(marks: Mapping[int, Marks]) -> Iterator[Awarded]:
    """Yield each artificial score, valued against the pair's real scores (Law 12C2c)."""
    if not any(each.awarded for each in marks.values()):
        return
    elsewhere = {entry: fmean(each) for entry, each in _earned(marks).items()}
    for board, each in marks.items():
        for entry, percent in each.awarded:
            worth = law12.in_the_session(percent, elsewhere.get(entry, percent))
            yield Awarded(board, entry, percent, worth)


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
    scoring: Scoring, entry: str, rank: int, figure: float, marks: Sequence[float]
) -> Standing:
    boards = len(marks)
    if scoring is Scoring.MATCHPOINTS:
        return Standing(entry, rank, boards, percent=figure)
    if scoring is Scoring.CROSS_IMPS:
        return Standing(entry, rank, boards, imps=figure)
    gained = rounded(fsum(swing for swing in marks if swing > 0))
    imps = int(gained) if gained.is_integer() else gained
    return Standing(entry, rank, boards, None, imps, law78.victory_points(figure, boards))
