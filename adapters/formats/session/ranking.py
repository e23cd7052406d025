"""Reads a file's own ranking: what it ranks by, each entry's figures, and its fields."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from renonce.domain.rulings import WHOLE
from renonce.domain.session.published import Placing, Points, RankedBy
from renonce.domain.session.score_sheet import Scoring

_FIGURE = re.compile(r"[+-]?([0-9]{1,9}(\.[0-9]{0,20})?|\.[0-9]{1,20})")
_RANK = re.compile(r"[=T ]*0*([1-9][0-9]{0,5})([^0-9].*)?", re.I)


class RankingRow(NamedTuple):
    """A pair or a team in the file's own ranking, as written."""

    number: str
    section: str = ""
    direction: str = ""
    players: Sequence[str] = ()
    rank: str = ""
    percent: str = ""
    total: str = ""
    boards: str = ""
    """This counts the boards of earlier sessions too."""
    boards_tonight: str = ""
    tonight: str = ""
    handicap: str = ""
    team: str = ""


class RankedPair(NamedTuple):
    key: str
    section: str
    side: str
    row: RankingRow


def read_figure(written: str) -> float | None:
    text = written.replace(",", ".").replace("\N{MINUS SIGN}", "-").strip("% ")
    return float(text) if _FIGURE.fullmatch(text) else None


def read_rank(written: str) -> int | None:
    """Read a place. A tie may be written `3=`, `=3`, `T3` or `3-4`."""
    return int(match[1]) if (match := _RANK.fullmatch(written)) else None


def read_number(written: str) -> int | None:
    """Read a table, a round or a count. It changes no score, so a word is left out."""
    return int(written) or None if re.fullmatch("[0-9]{1,6}", written) else None


def with_percentages(pairs: Sequence[RankedPair], points: Iterable[Points]) -> Sequence[RankedPair]:
    """Give percentages to a ranking that has only matchpoints, out of each pair's own tops."""
    if any(read_figure(each.row.percent) for each in pairs):
        return pairs
    tops: dict[str | None, list[float]] = defaultdict(list)
    for line in points if pairs else ():
        for key in (line.ns, line.ew):
            tops[key].append((line.for_ns or 0) + (line.for_ew or 0))
    found = []
    for each in pairs:
        most = median(tops[each.key] or [0]) * len(tops[each.key])
        total = read_figure(each.row.total)
        if most and (total or 0) > most:  # It holds other sessions too.
            return pairs
        percent = f"{WHOLE * total / most:.2f}" if most and total is not None else ""
        found.append(each._replace(row=each.row._replace(percent=percent)))
    return found


def ranked_by(rows: Iterable[RankingRow], scoring: Scoring | None) -> RankedBy | None:
    figures = [(read_figure(row.percent), read_figure(row.total)) for row in rows]
    if scoring not in (None, Scoring.MATCHPOINTS) and any(n is not None for _, n in figures):
        return RankedBy.IMPS
    return RankedBy.PERCENT if any(percent for percent, _ in figures) else None


def placings(
    pairs: Sequence[RankedPair], by: RankedBy, *, has_two_winners: bool
) -> tuple[Placing, ...]:
    written = {
        each.key: each.row.percent if by is RankedBy.PERCENT else each.row.total for each in pairs
    }
    figures = {key: n for key, text in written.items() if (n := read_figure(text)) is not None}
    pairs = [each for each in pairs if each.key in figures]
    field = _fields(pairs, figures, has_two_winners=has_two_winners)
    return tuple(
        Placing(
            entry=each.key,
            figure=figures[each.key],
            rank=read_rank(each.row.rank),
            field=field(each) or None,
            total=read_figure(each.row.total),
            boards=read_number(each.row.boards),
            tonight=read_figure(each.row.tonight),
            handicap=read_figure(each.row.handicap) or None,
        )
        for each in pairs
    )


def _fields(
    pairs: Sequence[RankedPair], figures: Mapping[str, float], *, has_two_winners: bool
) -> Callable[[RankedPair], str]:
    """Find the fields in which the file's places make sense. Its label only settles a doubt."""
    together: list[Callable[[RankedPair], str]] = [lambda _: ""]
    apart: list[Callable[[RankedPair], str]] = [lambda pair: pair.side]
    if len({each.section for each in pairs}) > 1:
        together.append(lambda pair: pair.section)
        apart.append(lambda pair: f"{pair.section} {pair.side}".strip())

    def misfit(field: Callable[[RankedPair], str]) -> tuple[int, bool]:
        """Count the places that unlike figures share, unless every field's places run in order."""
        places: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for each in pairs:
            if rank := read_rank(each.row.rank):
                places[field(each)].append((rank, figures[each.key]))
        if all(_run_in_order(rank for rank, _ in each) for each in places.values()):
            return 0, False
        return sum(len(set(each)) - len(dict(each)) for each in places.values()), True

    return min([*apart, *together] if has_two_winners else [*together, *apart], key=misfit)


def _run_in_order(ranks: Iterable[int]) -> bool:
    """Tell whether each place is one more than the number of entries ahead of it."""
    ahead = 0
    for rank, sharing in sorted(Counter(ranks).items()):
        if rank != ahead + 1:
            return False
        ahead += sharing
    return True
