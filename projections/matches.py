"""Scoring an event of matches: one match of two rooms, teams, a knockout, or Swiss pairs.

A match that the file has scored keeps its margin, and moves by what has changed on its boards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import islice
from math import fsum
from statistics import fmean, mode
from typing import NamedTuple

from renonce.domain.laws import law12, law78
from renonce.domain.laws.law90 import PenaltyUnit
from renonce.domain.rulings import WHOLE
from renonce.domain.session import matches
from renonce.domain.session.published import Match, RankedBy
from renonce.domain.session.score_sheet import AT_TEAMS, HOME, Scoring, TravellerLine
from renonce.domain.session.state import Session
from renonce.projections.filed import Filed
from renonce.projections.match_boards import Half, Marks, MatchBoards
from renonce.projections.methods import Mark, Method, Printed, candidates
from renonce.projections.recap import RuledLine
from renonce.projections.totals import (
    ArtificialScore,
    BoardMark,
    Deductions,
    Total,
    Uncertainty,
    Unsure,
    agree,
    rounded,
)
from renonce.projections.victory_points import AT_STAKE, Scale, Seen

Fines = Sequence[tuple[TravellerLine, str, int]]
"""Each penalty in the boards' unit: the line where it was given, the entry, and the hundredths."""
_MOST_USUAL = 12
"""Without the file's points to go by, only so many methods of each kind are tried."""


class MatchScore(NamedTuple):
    """What a match comes to for one side."""

    margin: float
    """This is in IMPs or, at matchpoints, is the percentage less 50."""
    points: float
    """This is what it adds to the entry's total."""
    boards: int
    doubts: frozenset[Uncertainty] = frozenset()


class MatchChange(NamedTuple):
    match: Match
    before: list[MatchScore]
    after: list[MatchScore]
    """Each has the home side's score first."""


class _AsFiled:
    """The file's own matches, and what they show of its scales."""

    def __init__(self, session: Session, marks: Marks) -> None:
        self.matches, self.marks = session.matches, marks
        self.bare = set(matches.without_boards(session))
        self._in_percent = session.scoring is Scoring.MATCHPOINTS
        self._by_imps = matches.ranked_by(session) is RankedBy.IMPS
        shared = [round((e.for_home or 0) + (e.for_away or 0)) for e in self.matches if e.away]
        usual = mode([each for each in shared if each > 0] or [AT_STAKE])
        self._at_stake = AT_STAKE if 2 * usual == AT_STAKE and AT_STAKE in shared else usual
        self._seen = defaultdict[object, list[Seen]](list)
        for number in range(len(self.matches)):
            self._seen[self._kind(number)] += self._sides(number)
        self._scale = cache(self._find_scale)

    def has(self, number: int) -> bool:
        return number < len(self.matches) and self.matches[number].is_played

    def margin_of(self, boards: Mapping[int, Mark]) -> float:
        earned = [each.mean for each in boards.values()]
        return fmean(earned) - WHOLE / 2 if self._in_percent and earned else fsum(earned)

    def margin(self, number: int) -> float:
        """Return the home side's margin, working back from its points if need be."""
        if (given := self._given_margin(number)) is not None:
            return given
        match = self.matches[number]
        return match.lead if self._by_imps else self.scale(number).margin_for(match.for_home or 0)

    def _given_margin(self, number: int) -> float | None:
        match = self.matches[number]
        if match.swings:
            return fsum(imps for _, imps in match.swings)
        if match.margin is not None or match in self.bare or (number, match.home) not in self.marks:
            return match.margin
        return self.margin_of(self.marks[number, match.home])

    def _kind(self, number: int) -> tuple[int | None, float]:
        """Return a match's length, and the points at stake. A triangle's may have only half."""
        match = self.matches[number]
        played = 0 if match in self.bare else len(self.marks.get((number, match.home), ()))
        is_half = 0 < (match.for_home or 0) + (match.for_away or 0) <= self._at_stake / 2
        return len(match.boards) or played or None, self._at_stake / (2 if is_half else 1)

    def _sides(self, number: int, fined: float = 0) -> list[Seen]:
        match, margin = self.matches[number], self._given_margin(number)
        if margin is None or not (match.away and (match.for_home or match.for_away)):
            return []
        sides = (margin - fined, match.for_home), (fined - margin, match.for_away)
        return [Seen(margin, points) for margin, points in sides if points is not None]

    def _find_scale(self, boards: int | None, at_stake: float) -> Scale:
        return Scale(self._seen[boards, at_stake], boards, at_stake, in_percent=self._in_percent)

    def scale(self, number: int) -> Scale:
        return self._scale(*self._kind(number))

    def scale_for(self, boards: int) -> Scale:
        return self._scale(boards, self._at_stake)

    def follows(self, number: int, fined: float = 0) -> bool:
        """Return whether a match's margin gives its points. One side may have lost some."""
        seen = self._sides(number, fined)
        if self._by_imps:
            return not seen or agree(seen[0].margin, self.matches[number].lead, 0.5)
        return not seen or any(map(self.scale(number).explains, seen))

    @cached_property
    def misfits(self) -> list[int]:
        return [number for number in range(len(self.matches)) if not self.follows(number)]


class Matches:
    """The `Scorer` of an event of matches."""

    def __init__(self, session: Session, filed: Filed, fines: Fines = ()) -> None:
        self._session, self._placings, self._fines = session, filed.placings, fines
        self._ranked = {each for source in filed.sources for each in source.published.matches}
        self.ranked_by = matches.ranked_by(session)
        self.in_percent = session.scoring is Scoring.MATCHPOINTS
        self._schedule = matches.Schedule(session)
        self._boards = MatchBoards(session, filed, self._schedule)
        self._method = None if session.scoring in AT_TEAMS else self._fitting()
        self.scoring = self._method.scoring if self._method else session.scoring
        self._filed = _AsFiled(session, self._boards.as_filed(self._method))
        self._missed = set(self._boards.missed(self._method)) if self._method else set()

    def _fitting(self) -> Method:
        """Return the method for Swiss pairs that gives the file's points, or else its matches."""
        labelled, has_points = self._session.scoring, bool(self._boards.points)
        kinds = [labelled] if self.in_percent else [Scoring.BUTLER, Scoring.CROSS_IMPS]
        kinds.sort(key=lambda each: each is not labelled)
        most, tried = None if has_points else _MOST_USUAL, list[tuple[int, int, Method]]()
        for method in (each for kind in kinds for each in islice(candidates(kind), most)):
            if has_points:
                fewest = min(tried)[0] if tried else None
                misses = len(list(islice(self._boards.missed(method), fewest)))
            else:
                misses = len(_AsFiled(self._session, self._boards.as_filed(method)).misfits)
            tried.append((misses, len(tried), method))
            if not misses:
                break
        return min(tried)[2]

    # One match

    def _score(self, half: Half, then: Marks, now: Marks, lost: Counter[Half]) -> MatchScore:
        (number, entry), boards = half, now.get(half, {})
        match = self._schedule.matches[number]
        other = match.away if entry == match.home else match.home
        if not other:
            return MatchScore(0, match.for_home or 0, 0)
        # IMPs that one team loses change the margin of the match, which is the other team's too.
        fined = (lost[half] - (0 if self._method else lost[number, other])) / 100
        fined /= max(1, len(boards)) if self.in_percent else 1
        if self._filed.has(number):
            return self._moved(half, then.get(half, {}), boards, fined)
        margin = rounded(self._filed.margin_of(boards) - fined, 4)
        if self.ranked_by is RankedBy.IMPS:
            return MatchScore(margin, margin, len(boards))
        scale = self._filed.scale_for(max(1, len(boards)))
        is_sure = not self._filed.matches or scale.is_sure_of(margin)
        doubts = frozenset(() if is_sure else [Uncertainty(Unsure.SCALE)])
        return MatchScore(margin, scale(margin), len(boards), doubts)

    def _moved(
        self, half: Half, was: Mapping[int, Mark], now: Mapping[int, Mark], fined: float
    ) -> MatchScore:
        """Move a side's margin in the file by what has changed on its boards."""
        (number, entry), filed = half, self._filed
        match = filed.matches[number]
        sign = 1 if entry == match.home else -1
        changed = sorted(n for n in was.keys() | now.keys() if was.get(n) != now.get(n))
        change = filed.margin_of(now) - filed.margin_of(was)
        doubts = {
            Uncertainty(Unsure.AWARD, n) for n in changed if n in now and _is_revalued(now[n])
        }
        for board, imps in match.swings:
            ours = was[board].mean if board in was else 0
            if board in changed and not agree(sign * imps, ours, 0.5):
                change -= sign * imps - ours  # It was keyed as IMPs, perhaps for this very ruling.
                doubts.add(Uncertainty(Unsure.BOARD, board))
        if match in filed.bare and changed:
            doubts.add(Uncertainty(Unsure.NO_BOARDS))
            change = 0 if matches.has_moved_by(self._session, match, sign * change) else change
        before = filed.margin_of(was) if self._method else sign * filed.margin(number)
        margin = rounded(before + change - fined, 4)
        if not agree(margin, before, 1e-4):
            doubts.update(self._doubts(number, margin, sign * fined))
        if self.scoring is Scoring.KNOCKOUT and (before > 0) != (margin > 0):
            is_last = all((each.round or 0) <= (match.round or 0) for each in filed.matches)
            doubts.update(() if is_last else [Uncertainty(Unsure.WINNER)])
        points = margin if self.ranked_by is RankedBy.IMPS else filed.scale(number)(margin)
        played = len(match.boards) or (0 if match in filed.bare else len(now))
        return MatchScore(margin, points, played, frozenset(doubts))

    def _doubts(self, number: int, margin: float, fined: float) -> Iterator[Uncertainty]:
        filed = self._filed
        if not (filed.follows(number) or filed.follows(number, fined)):
            yield Uncertainty(Unsure.MATCH)
        elif self.ranked_by is RankedBy.IMPS:
            # The conditions may put a limit on the IMPs that one match can be worth.
            limits = [abs(filed.matches[each].lead) for each in filed.misfits if each != number]
            if limits and abs(margin) > max(limits):
                yield Uncertainty(Unsure.SCALE)
        elif not filed.scale(number).is_sure_of(margin):
            yield Uncertainty(Unsure.SCALE)

    def _lost(self, deducted: Deductions) -> Counter[Half]:
        """Share out each entry's penalties among the matches in which they were given."""
        unit = PenaltyUnit.PERCENT if self.in_percent else PenaltyUnit.IMPS
        left = {entry: amount for (entry, each), amount in deducted.items() if each is unit}
        lost, last = Counter[Half](), {entry: number for number, entry in self._filed.marks}
        for line, entry, hundredths in self._fines:
            if entry in left and (number := self._schedule.number_of(line)) is not None:
                lost[number, entry] += (taken := min(hundredths, left[entry]))
                left[entry], last[entry] = left[entry] - taken, number
        return lost + Counter({(last[e], e): amount for e, amount in left.items() if e in last})

    # Law 12C2c

    def _awards(self, found: Marks) -> Iterator[tuple[Half, ArtificialScore]]:
        """An award that the file has scored stays as the file has it."""
        for half, award in self._boards.awards(found):
            filed = self._filed.marks.get(half, {}).get(award.board)
            is_flat = self._filed.has(half[0]) and found[half][award.board] == filed
            yield half, award._replace(is_left_flat=is_flat)

    def _revalued(self, found: Marks) -> Marks:
        revalued = dict(found)
        for half, award in self._awards(found):
            if not award.is_left_flat:
                mark = found[half][award.board]._replace(mean=award.worth)
                revalued[half] = revalued[half] | {award.board: mark}
        return revalued

    # Adding up

    def _scores(self, then: Marks, now: Marks, deducted: Deductions) -> dict[Half, MatchScore]:
        listed = enumerate(self._filed.matches)
        played = [(n, entry) for n, each in listed if each.is_played for entry in each.entries]
        lost = self._lost(deducted)
        found = {half: self._score(half, then, now, lost) for half in sorted({*played, *now})}
        for half, doubt in self._by_an_unknown_method(then, now) if self._method else ():
            found[half] = found[half]._replace(doubts=found[half].doubts | {doubt})
        return found

    def _by_an_unknown_method(self, then: Marks, now: Marks) -> Iterator[tuple[Half, Uncertainty]]:
        """The file's own method may move a pair on a rescored board, although ours does not."""
        filed = self._filed
        turns = {half: filed.matches[half[0]].round for half in now if filed.has(half[0])}
        rescored = {
            (turn, board)
            for half, turn in turns.items()
            for board, mark in now[half].items()
            if mark != then.get(half, {}).get(board)
        }
        for half, turn in turns.items():
            for board in (each for each in now[half] if (turn, each) in rescored):
                if board in self._missed:
                    yield half, Uncertainty(Unsure.BOARD, board)
                elif not self._boards.points and 4 * len(filed.misfits) > len(filed.matches):
                    yield half, Uncertainty(Unsure.MATCH)

    def _totals(self, then: Marks, now: Marks, deducted: Deductions) -> dict[str, Total]:
        now, played = self._revalued(now), defaultdict[str, dict[Half, MatchScore]](dict)
        for half, score in self._scores(then, now, deducted).items():
            played[half[1]][half] = score
        is_fined = any(unit is PenaltyUnit.VICTORY_POINTS for _, unit in deducted)
        found = {}
        for entry, halves in played.items():
            own = list(halves.values())
            lost = {unit: deducted[entry, unit] / 100 for unit in PenaltyUnit}
            total = Total(
                fsum(each.points for each in own) - lost[PenaltyUnit.VICTORY_POINTS],
                sum(each.boards for each in own),
                doubts=frozenset(doubt for each in own for doubt in each.doubts),
            )
            if self._session.scoring is Scoring.KNOCKOUT:
                byes = sum(not self._schedule.matches[number].away for number, _ in halves)
                total = total._replace(order=byes + sum(each.margin > 0 for each in own))
            elif HOME in played:  # One match is announced as the IMPs that each team gained.
                won = (mark.mean for half in halves for mark in now[half].values() if mark.mean > 0)
                gained = rounded(fsum(won) - lost[PenaltyUnit.IMPS])
                imps = int(gained) if gained.is_integer() else gained
                total = total._replace(imps=imps, order=None if is_fined else own[0].margin)
            found[entry] = total
        return found

    def as_filed(self, keyed: Deductions) -> dict[str, Total]:
        filed = self._filed
        marks = {k: e for k, e in filed.marks.items() if filed.has(k[0]) or not filed.matches}
        totals = self._totals(marks, marks, keyed)
        if not self._ranked or self._ranked.issuperset(filed.matches):
            return totals
        # A file that lists only some of the matches may rank just those, or give running totals.
        own = dict(totals)
        for (number, entry), score in self._scores(marks, marks, Counter()).items():
            if filed.matches[number] not in self._ranked:
                own[entry] = own[entry]._replace(figure=own[entry].figure - score.points)
        return own if self._are_published(own) else totals

    def _are_published(self, ours: Mapping[str, Total]) -> bool:
        right = [agree(ours[k].figure, e.figure) for k, e in self._placings.items() if k in ours]
        return 2 * sum(right) >= len(right)

    def now(self, ruled: Sequence[RuledLine], deducted: Deductions) -> dict[str, Total]:
        found = self._totals(*self._boards.as_ruled(self._method, ruled), deducted)
        doubts = set() if self._adds_up else {Uncertainty(Unsure.TOTAL)}
        return {entry: each._replace(doubts=each.doubts | doubts) for entry, each in found.items()}

    @cached_property
    def _adds_up(self) -> bool:
        """Whether the file's totals are of its matches. Victory points may be carried over."""
        if self.ranked_by is RankedBy.VICTORY_POINTS and self._filed.matches:
            return True
        return self._are_published(self.as_filed(Counter()))

    # What single matches and boards are worth

    def changes(
        self, ruled: Sequence[RuledLine], deducted: Deductions, keyed: Deductions
    ) -> list[MatchChange]:
        """Return the matches whose result these rulings and penalties change."""
        scores = []
        for rulings, penalties in (((), keyed), (ruled, deducted)):
            then, now = self._boards.as_ruled(self._method, rulings)
            scores.append(self._scores(then, self._revalued(now), penalties))
        filed = self._scores(self._filed.marks, self._revalued(self._filed.marks), keyed)
        found = []
        for number, match in enumerate(self._schedule.matches):
            halves = [(number, each) for each in match.entries]
            # The file's points may hold a fine, or be on a scale that is not known.
            more = {
                half: points - filed[half].points
                for half, points in zip(halves, (match.for_home, match.for_away), strict=False)
                if points is not None and half in filed and self._filed.has(number)
                if self.ranked_by is RankedBy.VICTORY_POINTS
            }
            was, now_has = (
                [e[n]._replace(points=e[n].points + more.get(n, 0)) for n in halves if n in e]
                for e in scores
            )
            if [e[:2] for e in was] != [e[:2] for e in now_has]:
                found.append(MatchChange(match, was, now_has))
        return found

    def awards(self, ruled: Sequence[RuledLine]) -> list[ArtificialScore]:
        return [award for _, award in self._awards(self._boards.as_ruled(self._method, ruled)[1])]

    def on_the_board(self, ruled: Sequence[RuledLine], board: int) -> dict[str, BoardMark]:
        found = self._revalued(self._boards.as_ruled(self._method, ruled)[1])
        halved = 2 if self._method and self._method.printed is Printed.HALVED else 1
        played_in = {self._schedule.number_of(e.line) for e in ruled if e.line.board == board}
        return {
            entry: BoardMark(mark.mean, law78.top(mark.size) // halved if self.in_percent else None)
            for (number, entry), boards in found.items()
            if number in played_in and (mark := boards.get(board))
        }


def _is_revalued(mark: Mark) -> bool:
    return mark.is_award and mark.mean not in (*law12.IMPS, *law12.IMPS.values())
