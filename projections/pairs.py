"""Scoring a pairs event as its own scoring program does, and saying where that is not certain."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from renonce.domain.laws import law78
from renonce.domain.laws.law78 import OtherTables
from renonce.domain.laws.law90 import PenaltyUnit
from renonce.domain.session.published import RankedBy
from renonce.domain.session.score_sheet import Scoring, TravellerLine
from renonce.domain.session.state import Session
from renonce.projections.adding import EXACT, Earned, Totalling, TotallingTried, addings, totalling
from renonce.projections.filed import Filed
from renonce.projections.fitting import FiledPoints, Scored, fitting, unwritten
from renonce.projections.methods import Mark, Marks, Printed, awards, candidates
from renonce.projections.recap import RuledLine, TableResult, tables
from renonce.projections.totals import (
    ArtificialScore,
    BoardMark,
    Deductions,
    Total,
    Uncertainty,
    Unsure,
    agree,
    rounded,
    unexplained,
)

_KEYED_TO = 0.051
"""A scorer who keys points by hand may round them to a tenth."""


class _Tried(NamedTuple):
    """A method and a way to add up, beside what the file itself gives."""

    points: FiledPoints
    unwritten: Mapping[int, list[TravellerLine]]
    scored: Scored
    missed: int
    """The number of boards on which the file has other points."""
    found: TotallingTried


def _tried(
    filed: Filed, points: FiledPoints, unwritten: Mapping[int, list[TravellerLine]], scored: Scored
) -> _Tried:
    by_hand = points.set_by_hand(scored)
    missed = sum(points.are_missed(scored, each) for each in by_hand)
    decimals = points.decimals if points.boards else None
    found = totalling(scored.fit.method, _plus(scored.marks, by_hand), filed.placings, decimals)
    return _Tried(points, unwritten, scored, missed, found)


def _best(session: Session, filed: Filed) -> _Tried:
    points, tried = FiledPoints(filed), []
    for more in unwritten(filed):
        then = {
            number: tables([*filed.lines.get(number, ()), *more.get(number, ())], ())
            for number in {*filed.lines, *more}
        }
        for scored in fitting(session, filed, points, then):
            tried.append(_tried(filed, points, more, scored))
            if not (tried[-1].missed or tried[-1].found.wrong):
                return tried[-1]
    # A way that gives a figure or two by chance must not displace the usual one.
    most = len(filed.placings) // 2 + 1
    return min(tried, key=lambda each: (each.missed, min(each.found.wrong, most)))


class Pairs:
    """The `Scorer` of a pairs event."""

    def __init__(self, session: Session, filed: Filed, chosen: _Tried | None = None) -> None:
        self._session, self._club, self._placings = session, filed, filed.placings
        self._chosen = chosen or _best(session, filed)
        self._points, self._unwritten, self._then, _, found = self._chosen
        self._way, self._filed, self.method = found.way, found.earned, found.way.method
        self._keyed = self._then if filed.is_of(session) else self._with_later_results()
        self._by_method: dict[Scored, list[Pairs]] = {}

    def _with_later_results(self) -> Scored:
        keyed = {}
        for number in self._session.travellers:
            lines, then = self._lines(number), self._then.travellers.get(number, [])
            keyed[number] = then if lines == [each.line for each in then] else tables(lines, ())
        return self._then.with_other(keyed)

    @property
    def scoring(self) -> Scoring:
        return self.method.scoring

    @property
    def ranked_by(self) -> RankedBy:
        return RankedBy.PERCENT if self.method.is_matchpoints else RankedBy.IMPS

    def as_filed(self, keyed: Deductions) -> dict[str, Total]:
        return {entry: self._total(entry, each, keyed) for entry, each in self._filed.items()}

    def now(self, ruled: Sequence[RuledLine], deducted: Deductions) -> dict[str, Total]:
        alone = [each for each in ruled if self._has_no_comparison(each)]
        counted = [e for e in ruled if e not in alone and not self._is_in_points(e, ruled)]
        scored = self._as_ruled(counted)
        totals, own = self._totals(scored, deducted), self._own_awards(scored)
        doubts = [*self._doubts(scored, totals)] if self._placings else []
        for rival in self._rivals(scored) if self._placings else ():
            theirs = rival._placed(rival._totals(rival._as_ruled(counted), deducted))
            doubts += [(each, Uncertainty(Unsure.METHOD)) for each in self._parted(totals, theirs)]
        marks = self._corrected(scored) if own and not self._way.revalues else {}
        for board, entry, awarded, worth, _ in awards(self.method, marks):
            if (board, entry) in own and worth != awarded:
                flat = self._totals(scored, deducted, flat=(board, entry))
                moved = {entry, *self._parted(totals, self._placed(flat))}
                doubts += [(each, Uncertainty(Unsure.AWARD, board)) for each in moved]
        for each in alone:
            sides = self._placings.keys() & {each.line.ns or "", each.line.ew or ""}
            doubts += [(entry, Uncertainty(Unsure.NO_SCORES, each.line.board)) for entry in sides]
        for entry, doubt in doubts:
            totals.setdefault(entry, Total(0, 0))
            totals[entry] = totals[entry]._replace(doubts=totals[entry].doubts | {doubt})
        return totals

    def awards(self, ruled: Sequence[RuledLine]) -> list[ArtificialScore]:
        scored = self._as_ruled(ruled)
        own = self._own_awards(scored)
        return [
            each._replace(is_left_flat=not (self._way.revalues or each[:2] in own))
            for each in awards(self.method, self._corrected(scored))
        ]

    def on_the_board(self, ruled: Sequence[RuledLine], board: int) -> dict[str, BoardMark]:
        return {
            entry: BoardMark(mean, self._top(size))
            if self.method.is_matchpoints
            else BoardMark(self.method.points(mean, size), None)
            for entry, (mean, size, _) in self._valued(ruled, board).items()
        }

    def beside(self, own: TravellerLine, others: Sequence[TableResult]) -> OtherTables:
        """Return those of a board's other scores that a table is compared with, and how."""
        section = self._keyed.fit.section
        compared = (each.ns for each in others if section(each.line) == section(own))
        scores = [each for each in compared if isinstance(each, tuple)]
        size = max(len(scores) + 1, self._keyed.fullest(section(own)))
        datum = partial(self.method.datum, scores=len(scores) + 1, size=size)
        return OtherTables(scores, datum=datum if self.scoring is Scoring.BUTLER else None)

    def top(self, entry: str) -> int:
        """Return the top, in the scoring program's own matchpoints, on a pair's fullest board."""
        sizes = (each[entry].size for each in self._keyed.marks.values() if entry in each)
        return self._top(max(sizes, default=1))

    def _top(self, size: int) -> int:
        return law78.top(size) // (2 if self.method.printed is Printed.HALVED else 1)

    # The boards

    def _lines(self, board: int) -> list[TravellerLine]:
        lines = [each for each in self._session.lines(board) if each.is_scored]
        if not (more := self._unwritten.get(board)):
            return lines
        seated = {key for each in lines for key in (each.ns, each.ew)}
        return lines + [each for each in more if seated.isdisjoint((each.ns, each.ew))]

    def _as_ruled(self, ruled: Sequence[RuledLine]) -> Scored:
        changed = {
            board: tables(self._lines(board), [e for e in ruled if e.line.board == board])
            for board in {each.line.board for each in ruled}
        }
        return self._keyed.with_other({**self._keyed.travellers, **changed})

    def _valued(self, ruled: Sequence[RuledLine], board: int) -> dict[str, Mark]:
        marks = self._as_ruled(ruled).marks
        every = (each for each in awards(self.method, marks) if each.board == board)
        return marks[board] | {e.entry: marks[board][e.entry]._replace(mean=e.worth) for e in every}

    def _has_no_comparison(self, ruled: RuledLine) -> bool:
        """Return whether a score is ruled on a board that the club ranks, and gives no score of."""
        keyed = self._keyed.travellers.get(ruled.line.board, [])
        has_scores = any(isinstance(each.ns, tuple) for each in keyed)
        is_ranked = self._placings and (ruled.line.board in self._unwritten or not self._filed)
        return bool(is_ranked and not has_scores and ruled.ns[0].is_a_result)

    def _is_in_points(self, one: RuledLine, ruled: Sequence[RuledLine]) -> bool:
        """Return whether a ruling that no line can hold has been keyed as each side's points."""
        board, sides = one.line.board, {one.line.ns or "", one.line.ew or ""}
        is_plain = one.ns == one.ew and len(one.ns) == 1 and one.ns[0].is_a_result
        if is_plain or sides.isdisjoint(self._beyond.get(board, ())):
            return False
        valued, printed = self._valued(ruled, board), self._points.boards[board]
        return sides <= valued.keys() & printed.keys() and all(
            agree(self.method.points(*valued[each][:2]), printed[each], _KEYED_TO) for each in sides
        )

    def _own_awards(self, scored: Scored) -> list[tuple[int, str]]:
        """Return the boards and pairs of the awards that were ruled, and are not yet keyed."""
        return [
            (board, entry)
            for board, each in scored.travellers.items()
            for entry in _rescored(self._keyed.travellers.get(board, []), each)
            if scored.board(board)[entry].is_award
        ]

    # What the file's points hold that its scores do not

    @cached_property
    def _beyond(self) -> dict[int, dict[str, float]]:
        return self._points.set_by_hand(self._then)

    def _corrected(self, scored: Scored) -> Marks:
        """Return the marks with what the file adds, unless that went with a score now replaced."""
        kept = {}
        for board, more in self._beyond.items():
            was = self._then.board(board)
            rescored = _rescored(self._then.travellers[board], scored.travellers.get(board, []))
            if not more.keys() <= rescored:
                kept[board] = {
                    k: n for k, n in more.items() if not (k in rescored and was[k].is_award)
                }
        return _plus(scored.marks, kept)

    # The totals

    @cached_property
    def _carried(self) -> dict[str, Earned]:
        every = {key: (e, self._filed.get(key, Earned())) for key, e in self._placings.items()}
        found = {key: more for key, each in every.items() if (more := self._way.carried(*each))}
        shown = {key: more for key, more in found.items() if not self._way.is_all_of(*every[key])}
        # Where most have a carry-over, a pair may have done just as well tonight as before.
        return found if 2 * len(shown) > len(every) else shown

    def _totals(
        self, scored: Scored, deducted: Deductions, flat: tuple[int, str] | None = None
    ) -> dict[str, Total]:
        own = [each for each in self._own_awards(scored) if each != flat]
        earned = self._way.earned(self._corrected(scored), own)
        return {entry: self._total(entry, each, deducted) for entry, each in earned.items()}

    def _total(self, entry: str, own: Earned, deducted: Deductions) -> Total:
        unit = PenaltyUnit.PERCENT if self.method.is_matchpoints else PenaltyUnit.IMPS
        carried = self._carried.get(entry, Earned())
        boards = own.boards + carried.boards
        figure = self._way.figure(own.total + carried.total - deducted[entry, unit] / 100, boards)
        handicap = self._way.handicap(self._placings.get(entry))
        return Total(figure + handicap, boards, is_carried_over=entry in self._carried)

    def _doubts(
        self, scored: Scored, now: Mapping[str, Total]
    ) -> Iterator[tuple[str, Uncertainty]]:
        filed, placings = self.as_filed(Counter()), self._placings
        gaps = {key: placings[key].figure - e.figure for key, e in filed.items() if key in placings}
        gaps = {key: each for key, each in gaps.items() if not agree(each, 0)}
        if 2 * len(gaps) > len(filed.keys() & placings):
            yield from ((entry, Uncertainty(Unsure.TOTAL)) for entry in now)
            gaps = {}
        for board, each in scored.travellers.items():
            if not (rescored := _rescored(self._then.travellers.get(board, []), each)):
                continue
            was = self._then.board(board) if board in self._then.travellers else {}
            is_reused = any(table.line.again for table in each)  # Only its last use is scored.
            if is_reused or (was and self._points.are_missed(self._then, board)):
                doubt = Uncertainty(Unsure.BOARD, board)
                yield from ((entry, doubt) for entry in scored.board(board))
            for entry in rescored & gaps.keys():
                is_the_ruling = agree(gaps[entry], now[entry].figure - filed[entry].figure)
                if is_the_ruling or (entry in was and was[entry].is_award):
                    yield entry, Uncertainty(Unsure.ADJUSTED, board)

    # Other methods that give the file just as well

    def _rivals(self, scored: Scored) -> Iterator["Pairs"]:
        """Yield the scorers that the file does not rule out, and that these results may part."""
        then, now = self._then.travellers, scored.travellers
        changed = [n for n, each in now.items() if _rescored(then.get(n, []), each)]
        for each in self._other_methods if changed else ():
            other = Scored(each.fit, now)
            if any(other.board(n) != scored.board(n) for n in changed):
                if each not in self._by_method:
                    self._by_method[each] = self._by_another_method(each)
                yield from self._by_method[each]
        if any(len(now[n]) != len(then.get(n, ())) for n in changed):
            yield from self._by_another_adding
        if changed:
            yield from self._by_another_worth_of_awards

    @cached_property
    def _other_methods(self) -> list[Scored]:
        alike = (e for e in candidates(self.scoring) if e.printed is self.method.printed)
        fit, then = self._then.fit, self._then.travellers
        return [Scored(fit._replace(method=each), then) for each in alike]

    def _by_another_method(self, scored: Scored) -> list["Pairs"]:
        missed = self._points.are_missed
        if any(missed(scored, n) and not missed(self._then, n) for n in scored.travellers):
            return []
        return self._as_good([_tried(self._club, self._points, self._unwritten, scored)])

    @cached_property
    def _by_another_adding(self) -> list["Pairs"]:
        return self._adding_up(self._way._replace(adding=each) for each in addings(self.method))

    @cached_property
    def _by_another_worth_of_awards(self) -> list["Pairs"]:
        has_awards = any(awards(self.method, self._then.marks))
        other = self._way._replace(revalues=not self._way.revalues)
        return self._adding_up([other] if has_awards else [])

    def _adding_up(self, ways: Iterable[Totalling]) -> list["Pairs"]:
        marks = _plus(self._then.marks, self._beyond)
        found = (each.against(self._placings, each.earned(marks)) for each in ways)
        return self._as_good(self._chosen._replace(found=each) for each in found)

    def _as_good(self, tried: Iterable[_Tried]) -> list["Pairs"]:
        best = self._chosen.found
        if 2 * best.wrong > len(self._placings):  # The totals are in doubt already.
            return []
        return [Pairs(self._session, self._club, e) for e in tried if e.found[:2] <= best[:2]]

    def _placed(self, now: Mapping[str, Total]) -> dict[str, tuple[float, int]]:
        """Return the club's figures with the difference added, and their order."""
        figures = {key: each.figure for key, each in now.items()}
        for key, then in self.as_filed(Counter()).items():
            if key in figures and key in self._placings:
                figures[key] += unexplained(self._placings[key].figure, then.figure)
        in_order = sorted(map(rounded, figures.values()))
        return {key: (n, bisect_right(in_order, rounded(n))) for key, n in figures.items()}

    def _parted(
        self, now: Mapping[str, Total], theirs: Mapping[str, tuple[float, int]]
    ) -> Iterator[str]:
        """Yield the pairs that another working gives another figure or place."""
        for key, (figure, place) in self._placed(now).items():
            if place != theirs[key][1] or not agree(figure, theirs[key][0], EXACT):
                yield key


def _plus(marks: Marks, more: Mapping[int, Mapping[str, float]]) -> Marks:
    for board in more.keys() & marks.keys():
        held = marks[board]
        added = {
            k: Mark(held[k].mean + n, held[k].size) for k, n in more[board].items() if k in held
        }
        marks[board] = held | added
    return marks


def _rescored(was: list[TableResult], now: list[TableResult]) -> set[str]:
    """Return the pairs that have another result on a board."""
    if was is now:
        return set()
    held = {(each.line.ns, each.line.ew, each.ns, each.ew) for each in was}
    changed = (each.line for each in now if (each.line.ns, each.line.ew, *each[1:]) not in held)
    return {key for line in changed for key in (line.ns, line.ew) if key}
