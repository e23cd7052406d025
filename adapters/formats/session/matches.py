"""Reads the matches of teams or of Swiss pairs, whichever kind of file lists them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from renonce.adapters.formats.session.pair_numbers import PairKeys, read_pair
from renonce.adapters.formats.session.ranking import RankedPair, read_figure, read_number
from renonce.domain.session.published import Match, RankedBy

_MOST_AT_STAKE, _MOST_AT_MATCHPOINTS = 100, 30
_TELLING = 3
"""Among pairs, fewer tables than this that play a board again have only keyed the wrong one."""


class MatchRow(NamedTuple):
    """A match as written. Each pair of values has the home side's first."""

    round: str
    entries: tuple[str, str]
    boards: Sequence[int] = ()
    swings: Sequence[tuple[int, str]] = ()
    imps: tuple[str, str] = ("", "")
    points: tuple[str, str] = ("", "")
    section: str = ""
    table: str = ""


def read_matches(rows: Iterable[MatchRow], keys: PairKeys) -> list[Match]:
    """Return each match once, though some files list it again from the other side."""
    found: dict[object, Match] = {}
    for row in rows:
        numbers = (read_pair(each, row.section, "") for each in row.entries)
        home, away = (number and keys.of(number) for number in numbers)
        if not home:  # A bye may be written on either side.
            home, away, row = away, home, row._replace(points=row.points[::-1], imps=row.imps[::-1])
        if not home:
            continue
        won, lost = map(read_figure, row.imps)
        swings = {board: n for board, text in row.swings if (n := read_figure(text)) is not None}
        match = Match(
            round=read_number(row.round),
            table=read_number(row.table),
            home=home,
            away=away if away != home else None,
            boards=tuple(sorted(set(row.boards))),
            swings=tuple(swings.items()),
            margin=None if won is None else won - (lost or 0),
            for_home=read_figure(row.points[0]),
            for_away=read_figure(row.points[1]),
        )
        key = match.round, frozenset(match.entries), match.boards
        first = found.setdefault(key, match)
        if first.away == home and first.for_away is None:  # Each side gives only its own points.
            found[key] = first.model_copy(update={"for_away": match.for_home})
    return list(found.values())


def without(written: str, entries: tuple[str, str]) -> tuple[str, str]:
    return ("", entries[1]) if written == entries[0] else (entries[0], "")


def with_totals(listed: Sequence[RankedPair], played: Sequence[Match]) -> Sequence[RankedPair]:
    """Give each entry its net IMPs if the file only places them, as a knockout's does."""
    if any(each.row.total for each in listed) or not any(each.row.rank for each in listed):
        return listed
    totals = Counter[str]()
    for match in played:
        totals[match.home] += round(match.lead)
        totals[match.away or ""] -= round(match.lead)
    return [each._replace(row=each.row._replace(total=str(totals[each.key]))) for each in listed]


def ranked_by(matches: Sequence[Match], label: str, *, in_percent: bool) -> RankedBy:
    """Tell victory points from IMPs. Unless the label says, they are what adds up to one number.

    So do a match's percentages or matchpoints, but to a larger one.
    """
    label = label.upper()
    points = [(e.for_home, e.for_away) for e in matches if e.for_home or e.for_away]
    sums = Counter(round((home or 0) + (away or 0)) for home, away in points)
    if not sums:
        return RankedBy.VICTORY_POINTS if "V" in label else RankedBy.IMPS
    usual, times = sums.most_common(1)[0]
    most = _MOST_AT_MATCHPOINTS if in_percent else _MOST_AT_STAKE
    is_shared = 0 < usual <= most and 2 * times > len(points) and "IMP" not in label
    return RankedBy.VICTORY_POINTS if usual and ("V" in label or is_shared) else RankedBy.IMPS


def are_of_teams(tables: Collection[tuple[int, int, int]]) -> bool:
    """Tell whether most tables, each a board and two numbers, have one with the seats exchanged."""
    exchanged = sum(ns != ew and (board, ew, ns) in tables for board, ns, ew in tables)
    return 4 * exchanged > 3 * len(tables)


class Reuse(NamedTuple):
    """A board's number has come back, with other hands."""

    since: int
    """The round in which it came back."""
    times: int


def reused(
    tables: Iterable[tuple[int, str, Collection[object]]], *, in_matches: bool
) -> dict[tuple[int, str], Reuse]:
    """Find the boards and rounds that use a number again, given who sat at each table of each."""
    played = defaultdict[int, dict[str, list[Collection[object]]]](lambda: defaultdict(list))
    for board, turn, seats in tables:
        played[board][turn].append(seats)
    found = {}
    for board, rounds in played.items():
        taken, reuse = set[object](), None
        for turn in sorted(filter(read_number, rounds), key=int):
            clashes = sum(not taken.isdisjoint(each) for each in rounds[turn])
            if 2 * clashes > len(rounds[turn]) and (in_matches or clashes >= _TELLING):
                taken, reuse = set(), Reuse(int(turn), reuse.times + 1 if reuse else 2)
            taken.update(*rounds[turn])
            if reuse:
                found[board, turn] = reuse
    return found
