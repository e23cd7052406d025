"""Scoring a pairs event as its own scoring program does.

The method for a board is the one that gives the file's points, and the way to add up the boards is
the one that then gives its totals. The file's labels only say which to try first.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import product
from math import fsum
from statistics import fmean, mode
from typing import NamedTuple

from renonce.domain.laws import law12, law78
from renonce.domain.laws.law90 import PenaltyUnit
from renonce.domain.rulings import WHOLE
from renonce.domain.session.published import Placing, RankedBy
from renonce.domain.session.score_sheet import Scoring, TravellerLine
from renonce.domain.session.state import Session
from renonce.projections.filed import Filed
from renonce.projections.methods import Mark, Method, Printed, candidates, marks
from renonce.projections.recap import RuledLine, TableResult, tables
from renonce.projections.totals import (
    ArtificialScore,
    BoardMark,
    Deductions,
    Doubt,
    Total,
    Unsure,
    agree,
    rounded,
)

Travellers = Mapping[int, list[TableResult]]
Marks = dict[int, dict[str, Mark]]
_EXACT = 0.0051
_HANDICAPS = (1, 0.5, 0, -1)
"""A program may add all of a handicap, half of it or none, or take it away."""


class Adding(Enum):
    """How a pair's boards make its figure."""

    MEAN = auto()
    """Each board counts the same."""
    BY_TOPS = auto()
    """A board counts for as many comparisons as it had."""
    SCALED = auto()
    """The points are summed, and a board sat out is worth the pair's own mean."""
    SCALED_TO_ALL = auto()
    """So is every board of the session that the pair did not play."""
    SUM = auto()
    PER_BOARD = auto()


class Totalling(NamedTuple):
    adding: Adding
    revalues: bool = False
    """The program applies Law 12C2c to the awards that are keyed."""
    rounds: bool = False
    """It rounds each board's points before it adds them."""
    handicap: float = 0


class Fit(NamedTuple):
    """A method, with the scores that it compares."""

    method: Method
    is_by_section: bool = False
    fullest: int = 0
    """The number of tables that the file's top is for, if no board has that many."""


class _Sum(NamedTuple):
    earned: float
    boards: int
    points: float


class _Scored(NamedTuple):
    travellers: Travellers
    fullest: Counter[object]
    marks: Marks


class Pairs:
    """The `Scorer` of a pairs event."""

    def __init__(self, session: Session, filed: Filed) -> None:
        self._session, self._filed = session, filed
        self._keyed = {board: tables(session.lines(board), ()) for board in session.travellers}
        self._points = _points(filed)
        self._places = _places(self._points)
        self._sections = _sections(session, filed)
        is_unchanged = not filed.sources or (
            [each.then for each in filed.sources] == [session] and not filed.sources[0].file.lacks
        )
        then = self._keyed if is_unchanged else {n: tables(e, ()) for n, e in filed.lines.items()}
        self._then = then
        self.fit, self._filed_marks, self.totalling = self._best()
        self._missed = {n for n, each in self._filed_marks.marks.items() if self._misses(n, each)}

    @property
    def scoring(self) -> Scoring:
        return self.fit.method.scoring

    @property
    def ranked_by(self) -> RankedBy:
        is_percent = self.fit.method.scoring is Scoring.MATCHPOINTS
        return RankedBy.PERCENT if is_percent else RankedBy.IMPS

    # Finding the method

    def _best(self) -> tuple[Fit, _Scored, Totalling]:
        """Return the way of scoring that gives most of the file's points, then of its totals."""
        found: list[tuple[int, int, Fit, _Scored, Totalling]] = []
        for fit, scored in self._fitting():
            self.fit, self._filed_marks = fit, scored
            missed = {n for n, each in scored.marks.items() if self._misses(n, each)}
            totalling, wrong = self._totalling(self._corrected(scored, missed))
            found.append((wrong, len(found), fit, scored, totalling))
            if 2 * wrong <= len(self._filed.placings) and (self._points or not wrong):
                break
        return min(found)[2:]

    def _fitting(self) -> Iterator[tuple[Fit, _Scored]]:
        """Yield the method that misses fewest boards or, if the file has no points, every one."""
        fits = list(self._fits())
        if not self._points:
            yield from ((fit, self._scored(fit, self._then)) for fit in fits)
            return
        # Methods differ most on the boards with fewest scores, so a wrong one fails there early.
        boards = sorted(self._then, key=lambda n: sum(type(e.ns) is tuple for e in self._then[n]))
        fullest = {each: self._fullest(each, self._then) for each in (False, True)}
        best, fewest = _Scored(self._then, fullest[fits[0].is_by_section], {}), len(boards) + 1
        chosen = fits[0]
        for fit in fits:
            scored, missed = _Scored(self._then, fullest[fit.is_by_section], {}), 0
            for tried, board in enumerate(boards, 1):
                scored.marks[board] = self._board(fit, self._then[board], scored.fullest)
                missed += self._misses(board, scored.marks[board], fit.method)
                if missed >= fewest or (best.marks and missed == tried == _HOPELESS):
                    break
            else:
                chosen, best, fewest = fit, scored, missed
                if not missed:
                    break
        yield chosen, best

    def _fits(self) -> Iterator[Fit]:
        labelled = self._session.scoring
        unit = self._filed.ranked_by
        at_imps = labelled is not Scoring.MATCHPOINTS if unit is None else unit is RankedBy.IMPS
        kinds = [Scoring.CROSS_IMPS, Scoring.BUTLER] if at_imps else [Scoring.MATCHPOINTS]
        kinds.sort(key=lambda each: each is not labelled)
        if not self._filed.sources:
            yield Fit(next(candidates(kinds[0])))
            return
        # A file that holds one section cannot have been compared with another.
        held = {self._section(e.line) for each in self._then.values() for e in each}
        apart = (False, True) if len(held) > 1 else (True,)
        for fullest in (0, *(() if at_imps else self._tops())):
            for kind in kinds:
                for method, is_apart in product(candidates(kind), apart):
                    yield Fit(method, is_apart, fullest)

    def _tops(self) -> list[int]:
        """Return the numbers of tables that the file's usual top may stand for."""
        shared = [
            round(each.for_ns + each.for_ew)
            for source in self._filed.sources
            for each in source.published.points[:_SAMPLE]
            if each.for_ns is not None and each.for_ew is not None
        ]
        return [mode(shared) // 2 + 1, mode(shared) + 1] if shared else []

    def _misses(self, board: int, found: Mapping[str, Mark], method: Method | None = None) -> bool:
        """Return whether the file has other points for a real score. Awards may be set by hand."""
        points, within = (method or self.fit.method).points, 0.51 * 10**-self._places
        printed = self._points.get(board, {})
        worth = {mark: points(mark.mean, mark.size) for mark in set(found.values())}
        return any(
            abs(worth[mark] - printed[entry]) > within
            for entry, mark in found.items()
            if entry in printed and not mark.is_award
        )

    def _totalling(self, found: Marks) -> tuple[Totalling, int]:
        """Return the way to add up that gives most of the ranking, and how much of it it misses."""
        placings = self._filed.placings.values()
        at_imps = self.fit.method.scoring is not Scoring.MATCHPOINTS
        ways = [*Adding][2:] + [*Adding][:2] if at_imps else [*Adding][:2]
        if not placings:
            return Totalling(ways[0], revalues=True), 0
        has_awards = any(mark.is_award for each in found.values() for mark in each.values())
        shares = _HANDICAPS if any(each.handicap for each in placings) else (0,)
        tried: list[tuple[int, int, int, Totalling]] = []
        for rounds, revalues, adding in product(
            (False, True)[: 1 + bool(self._points)], (False, True)[: 1 + has_awards], ways
        ):
            sums = self._sums(Totalling(adding, revalues, rounds), found)
            for share in shares:
                way = Totalling(adding, revalues, rounds, share)
                gaps = [self._gap(way, each, sums) for each in placings]
                wrong = sum(not agree(each, 0) for each in gaps)
                inexact = sum(not agree(each, 0, _EXACT) for each in gaps)
                if not inexact:
                    return way, 0
                tried.append((wrong, inexact, len(tried), way))
        return min(tried)[3], min(tried)[0]

    def _gap(self, way: Totalling, placing: Placing, sums: Mapping[str, _Sum]) -> float:
        """Return by how much the file's figure for tonight's boards exceeds ours."""
        if not (own := sums.get(placing.entry)):
            return 0
        ours, handicap = _figure(way.adding, own), way.handicap * (placing.handicap or 0)
        filed = [placing.figure - handicap]
        filed += [] if placing.tonight is None else [placing.tonight, placing.tonight - handicap]
        return min((each - ours for each in filed), key=abs)

    # Scoring the boards

    def _section(self, line: TravellerLine) -> object:
        return self._sections.get(line.ns or "") or self._sections.get(line.ew or "")

    def _compared(
        self, is_by_section: bool, board: list[TableResult]
    ) -> Mapping[object, list[TableResult]]:
        if not (is_by_section and self._sections):
            return {None: board}
        found = defaultdict(list)
        for table in board:
            found[self._section(table.line)].append(table)
        return found

    def _fullest(self, is_by_section: bool, travellers: Travellers) -> Counter[object]:
        """A table with an artificial score still counts towards the top."""
        fullest = Counter[object]()
        for board in travellers.values():
            compared = self._compared(is_by_section, board)
            fullest |= Counter({section: len(each) for section, each in compared.items()})
        return fullest

    def _board(
        self, fit: Fit, board: list[TableResult], fullest: Counter[object]
    ) -> dict[str, Mark]:
        found: dict[str, Mark] = {}
        for section, each in self._compared(fit.is_by_section, board).items():
            found |= marks(fit.method, each, max(fullest[section], fit.fullest))
        return found

    def _scored(self, fit: Fit, travellers: Travellers, known: _Scored | None = None) -> _Scored:
        """Score the boards, but for those that are already `known`."""
        fullest, found = self._fullest(fit.is_by_section, travellers), {}
        for number, board in travellers.items():
            held = known.travellers.get(number) if known and known.fullest == fullest else None
            is_known = held is board or (held and _results(held) == _results(board))
            found[number] = (
                known.marks[number] if known and is_known else self._board(fit, board, fullest)
            )
        return _Scored(travellers, fullest, found)

    @cached_property
    def _as_keyed(self) -> _Scored:
        return self._scored(self.fit, self._keyed, self._filed_marks)

    def _as_ruled(self, ruled: Sequence[RuledLine]) -> _Scored:
        changed = {
            board: tables(self._session.lines(board), [e for e in ruled if e.line.board == board])
            for board in {each.line.board for each in ruled}
        }
        return self._scored(self.fit, self._keyed | changed, self._as_keyed)

    def _corrected(self, scored: _Scored, missed: Iterable[int]) -> Marks:
        """Return the marks with whatever the file's own points add to them.

        That is the part of a board that no method explains, and an award that was set by hand.
        """
        found, then = dict(scored.marks), self._filed_marks
        awarded = (n for n, e in then.travellers.items() if any(type(t.ns) is int for t in e))
        for board in {*missed, *awarded} & set(found) & set(self._points):
            printed, now, was = self._points[board], found[board], then.marks[board]
            if board in missed and now.keys() == was.keys() and not self._misses(board, now):
                was = now  # A score that no line can hold was keyed as points.
            extra = {
                entry: (printed[entry] - ours) / unit
                for entry, mark in was.items()
                if entry in printed and (unit := self.fit.method.points(1, mark.size))
                if abs(printed[entry] - (ours := unit * mark.mean)) > 0.51 * 10**-self._places
            }
            rescored = _rescored(then.travellers[board], scored.travellers[board])
            by_hand = extra.keys() <= rescored
            found[board] = now | {
                entry: Mark(now[entry].mean + more, now[entry].size)
                for entry, more in extra.items()
                if entry in now and not (entry in rescored and (by_hand or was[entry].is_award))
                if not (was[entry].is_award and self._is_revalued(entry, was[entry], more))
            }
        return found

    def _is_revalued(self, entry: str, award: Mark, more: float) -> bool:
        """Return whether the points that a file gives an award are those of Law 12C2c."""
        every = (each.get(entry) for each in self._filed_marks.marks.values())
        elsewhere = [each.mean for each in every if each and not each.is_award]
        worth = self._valued(award, elsewhere)
        within = 0.51 * 10**-self._places / self.fit.method.points(1, award.size)
        return agree(worth, award.mean + more, within)

    def _valued(self, award: Mark, elsewhere: Sequence[float]) -> float:
        is_percent = self.fit.method.scoring is Scoring.MATCHPOINTS
        valued = law12.in_the_session if is_percent else law12.imps_in_the_session
        return valued(int(award.mean), fmean(elsewhere)) if elsewhere else award.mean

    # Adding up

    def _revalued(self, found: Marks) -> Iterator[ArtificialScore]:
        """Yield each award, valued against the pair's real scores (Law 12C2c)."""
        for board, each in found.items():
            for entry, mark in each.items():
                if mark.is_award:
                    every = (other.get(entry) for other in found.values())
                    worth = self._valued(mark, [e.mean for e in every if e and not e.is_award])
                    yield ArtificialScore(board, entry, int(mark.mean), worth)

    def _sums(
        self, way: Totalling, found: Marks, own: Iterable[tuple[int, str]] = ()
    ) -> dict[str, _Sum]:
        """Add up each pair's boards. Law 12C2c always applies to Renonce's `own` awards."""
        if (own := set(own)) or way.revalues:
            awards, found = list(self._revalued(found)), dict(found)
            for board, entry, _, worth, _ in awards:
                if way.revalues or (board, entry) in own:
                    found[board] = found[board] | {entry: found[board][entry]._replace(mean=worth)}
        earned = defaultdict(list)
        for each in found.values():
            parts = {mark: self._parts(way, mark) for mark in set(each.values())}
            for entry, mark in each.items():
                earned[entry].append(parts[mark])
        sums, most = {}, max(map(len, earned.values()), default=0)
        for entry, boards in earned.items():
            means, points, tops, weighted = map(fsum, zip(*boards, strict=True))
            total = {
                Adding.MEAN: means,
                Adding.BY_TOPS: weighted / tops * len(boards) if tops else means,
                Adding.SCALED: points * most / len(boards),
                Adding.SCALED_TO_ALL: points * len(found) / len(boards),
            }.get(way.adding, points)
            sums[entry] = _Sum(total, len(boards), points)
        return sums

    def _parts(self, way: Totalling, mark: Mark) -> tuple[float, float, int, float]:
        unit, mean = self.fit.method.points(1, mark.size), mark.mean
        if way.rounds and unit:
            middle = WHOLE / 2 * unit if self.fit.method.scoring is Scoring.MATCHPOINTS else 0
            mean = (middle + rounded(mean * unit - middle, self._places)) / unit
        return mean, mean * unit, mark.size - 1, mean * (mark.size - 1)

    @cached_property
    def _filed_sums(self) -> dict[str, _Sum]:
        return self._sums(self.totalling, self._corrected(self._filed_marks, self._missed))

    @cached_property
    def _carried(self) -> dict[str, _Sum]:
        """Return what the pairs bring from boards that the file ranks and does not hold."""
        found, adding = {}, self.totalling.adding
        for entry, placing in self._filed.placings.items():
            own = self._filed_sums.get(entry, _Sum(0, 0, 0))
            figure = placing.figure - self.totalling.handicap * (placing.handicap or 0)
            if own.boards and agree(figure, _figure(adding, own)):
                continue
            # A total has more digits than the figure, and can tell how many boards it is for.
            exact = placing.total * own.earned / own.points if placing.total and own.points else 0
            boards = placing.boards or (round(exact / figure) if figure else 0)
            is_exact = boards and agree(exact / boards, figure, _EXACT)
            if boards <= own.boards or not (is_exact or placing.boards):
                if placing.tonight is not None and adding not in _MEANS:
                    found[entry] = _Sum(figure - own.earned, 0, 0)
            elif adding not in _MEANS:
                found[entry] = _Sum(figure - own.earned, boards - own.boards, 0)
            elif is_exact or not exact:
                whole = exact if is_exact else figure * boards
                found[entry] = _Sum(whole - own.earned, boards - own.boards, 0)
        return found

    def _total(self, entry: str, own: _Sum, deducted: Deductions) -> Total:
        way, placing = self.totalling, self._filed.placings.get(entry)
        unit = PenaltyUnit.PERCENT if self.ranked_by is RankedBy.PERCENT else PenaltyUnit.IMPS
        carried = self._carried.get(entry, _Sum(0, 0, 0))
        earned = own.earned + carried.earned - deducted[entry, unit] / 100
        whole = _Sum(earned, own.boards + carried.boards, 0)
        handicap = way.handicap * (placing.handicap or 0) if placing else 0
        figure = _figure(way.adding, whole) + handicap
        return Total(figure, whole.boards, is_carried_over=entry in self._carried)

    def as_filed(self, keyed: Deductions) -> dict[str, Total]:
        return {entry: self._total(entry, each, keyed) for entry, each in self._filed_sums.items()}

    def now(self, ruled: Sequence[RuledLine], deducted: Deductions) -> dict[str, Total]:
        scored = self._as_ruled(ruled)
        found = self._corrected(scored, self._missed)
        own = self._own_awards(scored)
        sums = self._sums(self.totalling, found, own)
        totals = {entry: self._total(entry, each, deducted) for entry, each in sums.items()}
        for entry, doubt in self._doubts(scored, found, own, totals):
            totals[entry] = totals[entry]._replace(doubts=totals[entry].doubts | {doubt})
        return totals

    def _own_awards(self, scored: _Scored) -> list[tuple[int, str]]:
        """Return the boards and pairs of the awards that were ruled, and are not yet keyed."""
        return [
            (board, entry)
            for board, each in scored.travellers.items()
            for entry in _rescored(self._keyed.get(board, []), each)
            if scored.marks[board][entry].is_award
        ]

    def _doubts(
        self, scored: _Scored, found: Marks, own: list[tuple[int, str]], now: Mapping[str, Total]
    ) -> Iterator[tuple[str, Doubt]]:
        if not (placings := self._filed.placings):
            return
        filed = self.as_filed(Counter())
        gaps = {key: placings[key].figure - e.figure for key, e in filed.items() if key in placings}
        if 2 * sum(not agree(each, 0) for each in gaps.values()) > len(gaps):
            yield from ((entry, Doubt(Unsure.TOTAL)) for entry in now)
        for board, each in scored.travellers.items():
            if not (rescored := _rescored(was := self._then.get(board, []), each)):
                continue
            if board in self._missed and self._misses(board, scored.marks[board]):
                yield from ((entry, Doubt(Unsure.BOARD, board)) for entry in scored.marks[board])
            had_an_award = {k for e in was if type(e.ns) is int for k in (e.line.ns, e.line.ew)}
            for entry in (key for key in rescored if not agree(gaps.get(key, 0), 0)):
                difference = now[entry].figure - filed[entry].figure
                if entry in had_an_award or agree(gaps[entry], difference):
                    yield entry, Doubt(Unsure.ADJUSTED, board)
        for board, entry, awarded, worth, _ in self._revalued(found) if own else ():
            if (board, entry) in own and worth != awarded and not self.totalling.revalues:
                yield entry, Doubt(Unsure.AWARD, board)

    # What single boards are worth

    def awards(self, ruled: Sequence[RuledLine]) -> list[ArtificialScore]:
        """Return each award with its worth under Law 12C2c, and whether the standings have that."""
        scored = self._as_ruled(ruled)
        own = self._own_awards(scored)
        return [
            each._replace(is_left_flat=not (self.totalling.revalues or each[:2] in own))
            for each in self._revalued(self._corrected(scored, self._missed))
        ]

    def on_the_board(self, ruled: Sequence[RuledLine], board: int) -> dict[str, BoardMark]:
        found = self._as_ruled(ruled).marks
        worth = {each.entry: each.worth for each in self._revalued(found) if each.board == board}
        method, earned = self.fit.method, {}
        for entry, mark in found[board].items():
            mean = worth.get(entry, mark.mean)
            if method.scoring is Scoring.MATCHPOINTS:
                earned[entry] = BoardMark(mean, self._top(mark.size))
            else:
                earned[entry] = BoardMark(method.points(mean, mark.size), None)
        return earned

    def top(self, entry: str) -> int:
        """Return the top, in the scoring program's own matchpoints, on a pair's fullest board."""
        sizes = (each[entry].size for each in self._as_keyed.marks.values() if entry in each)
        return self._top(max(sizes, default=1))

    def _top(self, size: int) -> int:
        return law78.top(size) // (2 if self.fit.method.printed is Printed.HALVED else 1)


_MEANS = (Adding.MEAN, Adding.BY_TOPS, Adding.PER_BOARD)
_HOPELESS = 4
"""A method that misses this many boards before it gets one right is given up."""
_SAMPLE = 200


def _figure(adding: Adding, total: _Sum) -> float:
    return total.earned / total.boards if adding in _MEANS else total.earned


def _results(board: Iterable[TableResult]) -> set[tuple[object, ...]]:
    return {(each.line.ns, each.line.ew, each.line.group, each.ns, each.ew) for each in board}


def _rescored(was: list[TableResult], now: list[TableResult]) -> set[str]:
    """Return the pairs that have another result on a board."""
    changed = () if was is now else _results(now) - _results(was)
    return {key for each in changed for key in each[:2] if isinstance(key, str)}


def _points(filed: Filed) -> dict[int, dict[str, float]]:
    found = defaultdict[int, dict[str, float]](dict)
    for source in reversed(filed.sources):
        for each in source.published.points:
            if each.ns and each.for_ns is not None:
                found[each.board][each.ns] = each.for_ns
            if each.ew and each.for_ew is not None:
                found[each.board][each.ew] = each.for_ew
    return dict(found)


def _places(points: Mapping[int, Mapping[str, float]]) -> int:
    """Return the number of decimals to which the file writes its points."""
    written = {each for board in points.values() for each in board.values()}
    return next((n for n in (0, 1) if all(round(each, n) == each for each in written)), 2)


def _sections(session: Session, filed: Filed) -> dict[str, str]:
    """Return each pair's section, if there are several. A file of its own makes one too."""
    found = {}
    for key, entry in session.entries.items():
        source = filed.source_of.get(key) if len(filed.sources) > 1 else None
        letters = key[: len(key) - len(key.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))]
        found[key] = entry.section or letters or (source.file.digest if source else "")
    return found if len(set(found.values())) > 1 else {}
