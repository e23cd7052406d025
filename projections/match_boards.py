"""What each side of each match earns on its boards: against the other table, or the field."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from statistics import fmean

from renonce.domain.laws import law12, law78
from renonce.domain.rulings import Figure
from renonce.domain.session.matches import Schedule, is_the_other_table
from renonce.domain.session.published import Points
from renonce.domain.session.score_sheet import Scoring, TravellerLine, by_board, seating
from renonce.domain.session.state import Session
from renonce.projections.filed import Filed
from renonce.projections.methods import Mark, Method, marks
from renonce.projections.recap import RuledLine, TableResult, tables
from renonce.projections.totals import ArtificialScore, agree

Half = tuple[int, str]
"""One side of a match: the match's place in the schedule, and the entry."""
Marks = dict[Half, dict[int, Mark]]
"""Each side's marks by board: percentages, or IMPs as the file writes them."""
Travellers = Mapping[int, list[TableResult]]


def swings(rooms: Sequence[TableResult], *, is_knockout: bool) -> dict[str, Mark]:
    """Score a board in IMPs for each team. After a split score the two need not balance."""
    found = {}
    north_south = {each.line.ns: each.ns for each in rooms}
    east_west = {each.line.ew: each.ew for each in rooms}
    is_fouled = len({each.line.group for each in rooms} - {None}) > 1
    for team in filter(None, north_south | east_west):
        ns, ew = north_south.get(team), east_west.get(team)
        if isinstance(ns, tuple) and isinstance(ew, tuple):
            if not (is_fouled and rooms[0].line.of_teams):
                found[team] = Mark(float(law78.imps(ns, [ew])), 2)
        # An award is for the board, so the same one in both rooms counts once.
        elif fixed := {each.amount for each in (ns, ew) if isinstance(each, Figure)}:
            found[team] = Mark(float(sum(fixed)), 2)
        elif awards := {law12.artificial_imps(e) for e in (ns, ew) if isinstance(e, int)}:
            found[team] = Mark(sum(awards), 2, is_award=True)
    if is_knockout and len(found) == 2:
        (one, ours), (other, theirs) = found.items()
        if ours.mean != -theirs.mean:
            imps = law12.in_a_knockout(ours.mean, theirs.mean)
            return {one: Mark(imps, 2), other: Mark(-imps, 2)}
    return found


def lost_result(session: Session, ruled: Sequence[RuledLine], own: RuledLine) -> int | None:
    """Return the other table's score, if an artificial score leaves it out of account (86B)."""
    if all(share.percent is None for share in (*own.ns, *own.ew)):
        return None
    if any(is_the_other_table(own.line, each.line) for each in ruled):
        return None
    others = (e.score_ns for e in session.lines(own.line.board) if is_the_other_table(own.line, e))
    return next(others, own.unfiled[1] if own.unfiled else None)


class MatchBoards:
    """Scores an event's boards. Swiss pairs have a `method`, and teams have none."""

    def __init__(self, session: Session, filed: Filed, schedule: Schedule) -> None:
        self._session, self._schedule = session, schedule
        self._in_percent = session.scoring is Scoring.MATCHPOINTS
        self._keyed = {board: tables(session.lines(board), ()) for board in session.travellers}
        then = filed.lines if filed.sources else by_board(session.results())
        self._then = {board: tables(lines, ()) for board, lines in then.items()}
        self._scored: dict[object, Marks] = {}
        self.points = [each for source in filed.sources for each in source.published.points]

    def as_filed(self, method: Method | None) -> Marks:
        return self._marks(method, self._then)

    def as_ruled(self, method: Method | None, ruled: Sequence[RuledLine]) -> tuple[Marks, Marks]:
        """Return the marks that the file is taken to have had, and the marks with the rulings."""
        then, now = dict(self._then), dict(self._keyed)
        for board in {each.line.board for each in ruled}:
            own = [each for each in ruled if each.line.board == board]
            lines = self._session.lines(board)
            unfiled = list(_unfiled(lines, own))
            then[board] = [*then.get(board, ()), *tables(unfiled, ())]
            now[board] = tables([*lines, *unfiled], own)
        return self._marks(method, then), self._marks(method, now)

    def _marks(self, method: Method | None, travellers: Travellers) -> Marks:
        found: Marks = defaultdict(dict)
        for results in travellers.values():
            for half, mark in self._board(method, results).items():
                found[half] |= mark
        return dict(found)

    def _board(self, method: Method | None, results: Sequence[TableResult]) -> Marks:
        key = method, *((seating(each.line), each.line.group, *each[1:]) for each in results)
        if key not in self._scored:
            self._scored[key] = dict(self._compared(method, results))
        return self._scored[key]

    def _compared(
        self, method: Method | None, results: Sequence[TableResult]
    ) -> Iterator[tuple[Half, dict[int, Mark]]]:
        number_of, together = self._schedule.number_of, defaultdict(list)
        for each in results:
            together[each.line.again if method else number_of(each.line)].append(each)
        for group in together.values():
            if method:
                earned = marks(method, group, self._fullest)
            else:
                earned = swings(group, is_knockout=self._session.scoring is Scoring.KNOCKOUT)
            if method and not self._in_percent:
                earned = {
                    entry: mark._replace(mean=method.points(mark.mean, mark.size))
                    for entry, mark in earned.items()
                }
            for line in (each.line for each in group):
                if (number := number_of(line)) is not None:
                    seated = (each for each in (line.ns, line.ew) if each in earned)
                    yield from (((number, e), {line.board: earned[e]}) for e in seated if e)

    @cached_property
    def _fullest(self) -> int:
        played = Counter((n, each.line.again) for n, board in self._keyed.items() for each in board)
        return max(played.values(), default=0)

    def missed(self, method: Method) -> Iterator[int]:
        """Yield the boards on which a method does not give the file's own points."""
        printed = defaultdict[int, list[Points]](list)
        for each in self.points:
            printed[each.board].append(each)
        written = {each.for_ns or 0 for each in self.points}
        places = next((n for n in (0, 1) if all(round(each, n) == each for each in written)), 2)
        for board, lines in printed.items():
            ours = defaultdict[object, list[Mark]](list)  # A number may be that of several boards.
            for (number, entry), earned in self._board(method, self._then.get(board, ())).items():
                ours[entry, frozenset(self._schedule.matches[number].entries)].append(earned[board])
            if not all(
                any(self._gives(method, mark, each.for_ns, places) for mark in found)
                for each in lines
                if each.for_ns is not None
                if (found := ours[each.ns, frozenset((each.ns, each.ew))])
            ):
                yield board

    def _gives(self, method: Method, mark: Mark, printed: float, places: int) -> bool:
        points = method.points(mark.mean, mark.size) if self._in_percent else mark.mean
        return mark.is_award or agree(points, printed, 0.51 / 10**places)

    def awards(self, found: Marks) -> Iterator[tuple[Half, ArtificialScore]]:
        """Yield each artificial score, valued against the entry's real scores (Law 12C2c)."""
        awarded = [(half, n, e) for half in found for n, e in found[half].items() if e.is_award]
        real = defaultdict[str, list[float]](list)
        for (_, entry), boards in found.items() if awarded else ():
            real[entry] += [each.mean for each in boards.values() if not each.is_award]
        valued = law12.in_the_session if self._in_percent else law12.imps_in_the_session
        for half, board, mark in awarded:
            flat, elsewhere = round(mark.mean), real[half[1]]
            worth = valued(flat, fmean(elsewhere)) if elsewhere else flat
            yield half, ArtificialScore(board, half[1], flat, worth)


def _unfiled(lines: Sequence[TravellerLine], ruled: Sequence[RuledLine]) -> Iterator[TravellerLine]:
    """Yield the scores that a file with no boards leaves out, and that the deals give."""
    known = [*(each for each in lines if each.is_scored), *(each.line for each in ruled)]
    for line, (here, there) in {each.line: each.unfiled for each in ruled if each.unfiled}.items():
        if here is not None and not line.is_scored:
            yield line.model_copy(update={"score_ns": here})
        if there is not None and not any(is_the_other_table(line, each) for each in known):
            yield line.model_copy(update={"ns": line.ew, "ew": line.ns, "score_ns": there})
