"""Finding the method that gives a file's own points. Its labels only say which to try first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from statistics import mode
from typing import NamedTuple

from renonce.domain.session.published import RankedBy
from renonce.domain.session.score_sheet import Scoring, TravellerLine, by_board
from renonce.domain.session.state import Session
from renonce.projections.filed import Filed, section_of
from renonce.projections.methods import Mark, Marks, Method, Printed, awards, candidates, marks
from renonce.projections.recap import TableResult

Travellers = Mapping[int, list[TableResult]]
_HOPELESS = 4
"""A method that misses this many boards before it gets one right is given up."""


class MethodFit(NamedTuple):
    """A method, with the scores that it compares."""

    method: Method
    sections: Mapping[str, str]
    """Each pair's section, if they are scored apart."""
    fullest: int = 0
    """The number of tables that the file's top is for, if no board has that many."""

    def compared(self, board: list[TableResult]) -> Mapping[str, list[TableResult]]:
        if not self.sections:
            return {"": board}
        found = defaultdict(list)
        for table in board:
            found[self.section(table.line)].append(table)
        return found

    def section(self, line: TravellerLine) -> str:
        return self.sections.get(line.ns or "") or self.sections.get(line.ew or "") or ""


@dataclass(eq=False)
class Scored:
    """A session's boards, each scored by one method when it is first asked for."""

    fit: MethodFit
    travellers: Travellers
    _marks: Marks = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._fullest = Counter[str]()  # A table with an award still counts towards the top.
        for board in self.travellers.values():
            self._fullest |= Counter({k: len(e) for k, e in self.fit.compared(board).items()})

    def board(self, number: int) -> dict[str, Mark]:
        if number not in self._marks:
            self._marks[number] = {}
            for section, tables in self.fit.compared(self.travellers[number]).items():
                self._marks[number] |= marks(self.fit.method, tables, self.fullest(section))
        return self._marks[number]

    def fullest(self, section: str) -> int:
        return max(self._fullest[section], self.fit.fullest)

    @property
    def marks(self) -> Marks:
        return {number: self.board(number) for number in self.travellers}

    def with_other(self, travellers: Travellers) -> "Scored":
        """Score other results the same way, without scoring again the boards that are the same."""
        other = Scored(self.fit, travellers)
        if other._fullest == self._fullest:
            same = (n for n, each in travellers.items() if each is self.travellers.get(n))
            other._marks = {number: self.board(number) for number in same}
        return other


def unwritten(filed: Filed) -> Iterator[dict[int, list[TravellerLine]]]:
    """Yield what the program may have counted on the lines that have points and no score.

    That is nothing, a score of zero, or an award that is worth those points.
    """
    yield {}
    scored = {(n, each.ns, each.ew) for n, lines in filed.lines.items() for each in lines}
    seatings = {
        (each.board, each.ns, each.ew): None
        for source in filed.sources
        for each in source.published.points
        if each.ns and each.ew and (each.for_ns or each.for_ew)
    }
    lines = [
        TravellerLine(board=n, ns=ns, ew=ew) for n, ns, ew in seatings if (n, ns, ew) not in scored
    ]
    for result in ({"score_ns": 0}, {"percent_ns": 50, "percent_ew": 50}) if lines else ():
        yield by_board(each.model_copy(update=result) for each in lines)


class FiledPoints:
    """The points that the files give each pair on each board."""

    def __init__(self, filed: Filed) -> None:
        found = defaultdict[int, dict[str, float]](dict)
        for source in reversed(filed.sources):
            for each in source.published.points:
                if each.ns and each.for_ns is not None:
                    found[each.board][each.ns] = each.for_ns
                if each.ew and each.for_ew is not None:
                    found[each.board][each.ew] = each.for_ew
        self.boards = dict(found)
        written = {each for board in found.values() for each in board.values()}
        self.decimals = next((n for n in (0, 1) if all(round(e, n) == e for e in written)), 2)
        self.within = 0.51 * 10.0**-self.decimals
        self._known: dict[tuple[Scored, int], dict[str, float]] = {}

    def beyond(self, scored: Scored, board: int) -> dict[str, float]:
        """Return how much more than its mark the file gives, to each pair that it does."""
        if (key := (scored, board)) not in self._known:
            self._known[key] = self._beyond(scored.fit.method, board, scored.board(board))
        return self._known[key]

    def _beyond(self, method: Method, board: int, found: Mapping[str, Mark]) -> dict[str, float]:
        printed, within = self.boards.get(board, {}), self.within
        unit = {size: method.points(1, size) for size in {each.size for each in found.values()}}
        return {
            entry: more / unit[size]
            for entry, (mean, size, _) in found.items()
            if entry in printed and unit[size]
            if abs(more := printed[entry] - mean * unit[size]) > within
        }

    def set_by_hand(self, scored: Scored) -> dict[int, dict[str, float]]:
        """Return what the file adds to the marks of each board, other than by Law 12C2c."""
        method, marks = scored.fit.method, scored.marks
        found = {n: dict(more) for n in marks if (more := self.beyond(scored, n))}
        for board, entry, _, worth, _ in awards(method, marks) if found else ():
            valued = {entry: marks[board][entry]._replace(mean=worth)}
            if entry in found.get(board, ()) and not self._beyond(method, board, valued):
                del found[board][entry]
        return found

    def are_missed(self, scored: Scored, board: int) -> bool:
        """Return whether the file has other points for a real score. Awards may be set by hand."""
        found = scored.board(board)
        return any(not found[each].is_award for each in self.beyond(scored, board))


def fitting(
    session: Session, filed: Filed, points: FiledPoints, then: Travellers
) -> Iterator[Scored]:
    """Yield the boards scored by the method that misses fewest or, with no points, by each one."""
    fits = _fits(session, filed, then)
    if not points.boards:  # How matchpoints would have been written makes no difference.
        usual = (e for e in fits if not e.method.is_matchpoints or e.method.printed is Printed.SUM)
        yield from (Scored(each, then) for each in usual)
        return
    if filed.sources[0].published.points_are_percent:
        fits = (each for each in fits if each.method.printed is Printed.MEAN)
    every = (Scored(each, then) for each in fits)
    # Methods differ most on the boards with fewest scores, so a wrong one fails there early.
    boards = sorted(then, key=lambda n: [type(each.ns) for each in then[n]].count(tuple))
    boards = boards[-1:] + boards[:-1]
    best = next(every)
    fewest = sum(points.are_missed(best, each) for each in boards)
    while fewest and (scored := next(every, None)):
        missed = 0
        for tried, board in enumerate(boards, 1):
            missed += points.are_missed(scored, board)
            if missed >= fewest or missed == tried == _HOPELESS:
                break
        else:
            best, fewest = scored, missed
    yield best


def _fits(session: Session, filed: Filed, then: Travellers) -> Iterator[MethodFit]:
    labelled, unit = session.scoring, filed.ranked_by
    at_imps = labelled is not Scoring.MATCHPOINTS if unit is None else unit is RankedBy.IMPS
    kinds = [Scoring.CROSS_IMPS, Scoring.BUTLER] if at_imps else [Scoring.MATCHPOINTS]
    kinds.sort(key=lambda each: each is not labelled)
    usual, sections = next(candidates(kinds[0])), _sections(session, filed)
    if not filed.sources:
        have_own_hands = all(each.deals for each in session.boards.values())
        yield MethodFit(usual, sections if have_own_hands else {})
        return
    # A file that holds one section cannot have been compared with another.
    held = {key for board in then.values() for key in MethodFit(usual, sections).compared(board)}
    partings = [{}, sections] if len(held) > 1 else [sections]
    for fullest, kind in product([0] if at_imps else [0, *_fullest_by_its_top(filed)], kinds):
        for method, apart in product(candidates(kind), partings):
            yield MethodFit(method, apart, fullest)


def _fullest_by_its_top(filed: Filed) -> list[int]:
    """Return the numbers of tables that the file's usual top may stand for."""
    published = filed.sources[0].published
    sides = ((each.for_ns, each.for_ew) for each in published.points)
    tops = [round(ns + ew) for ns, ew in sides if ns is not None and ew is not None]
    return (
        [mode(tops) // 2 + 1, mode(tops) + 1] if tops and not published.points_are_percent else []
    )


def _sections(session: Session, filed: Filed) -> dict[str, str]:
    """Return each pair's section, if there are several. A file of its own makes one too."""
    found = {}
    for key in session.entries:
        source = filed.source_of.get(key)
        by_its_file = filed.sections.get(source.version) if source else filed.awaited.get(key)
        found[key] = section_of(session, key) or by_its_file or ""
    return found if len(set(found.values())) > 1 else {}
