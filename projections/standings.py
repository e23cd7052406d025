"""A session's standings, what its rulings do to them, and what an appeal still could.

The club's own ranking is the standings. A ruling adds the difference that it makes to the results.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from renonce.domain.rulings import WHOLE, Share
from renonce.domain.seats import Side
from renonce.domain.session.matches import is_in_matches, look_like_swiss_pairs
from renonce.domain.session.published import Placing, RankedBy
from renonce.domain.session.score_sheet import AT_TEAMS
from renonce.domain.session.state import Session
from renonce.projections.filed import Filed, filed, lacks_its_ranking
from renonce.projections.matches import Fines, Matches
from renonce.projections.pairs import Pairs
from renonce.projections.recap import RuledLine
from renonce.projections.totals import (
    ArtificialScore,
    BoardMark,
    Deductions,
    Scorer,
    Total,
    Uncertainty,
    Unsure,
    agree,
    rounded,
    unexplained,
)

_NONE: Deductions = Counter()
_MOST_PLACES = 1_000_000


@dataclass(frozen=True)
class Standing:
    entry: str
    rank: int
    """This is within its field. Figures that are equal to two decimal places share a rank."""
    boards: int
    percent: float | None = None
    imps: float | None = None
    victory_points: float | None = None
    points: float | None = None
    field: str | None = None
    doubts: frozenset[Uncertainty] = frozenset()
    """If there are any, the figure is an estimate."""


class _NotScored:
    """The `Scorer` of a ranking that stands alone."""

    ranked_by = RankedBy.POINTS

    def as_filed(self, keyed: Deductions) -> dict[str, Total]:
        return {}

    def now(self, ruled: Sequence[RuledLine], deducted: Deductions) -> dict[str, Total]:
        return {}

    def awards(self, ruled: Sequence[RuledLine]) -> list[ArtificialScore]:
        return []

    def on_the_board(self, ruled: Sequence[RuledLine], board: int) -> dict[str, BoardMark]:
        return {}


class Scoreboard:
    """Ranks a session's entries, under any rulings."""

    def __init__(self, session: Session, club: Filed | None = None, fines: Fines = ()) -> None:
        self.session, self.filed = session, club or filed(session)
        self.scorer: Scorer
        if any(each.published.stands_alone for each in self.filed.sources):
            self.scorer = _NotScored()
        elif is_in_matches(session):
            self.scorer = Matches(session, self.filed, fines)
        else:
            self.scorer = Pairs(session, self.filed)

    @property
    def is_only_a_ranking(self) -> bool:
        """Whether there is nothing to rescore. A match of teams needs only its other room."""
        session = self.session
        can_move = session.travellers or (session.scoring in AT_TEAMS and session.matches)
        return bool(self.filed.placings) and (isinstance(self.scorer, _NotScored) or not can_move)

    def standings(
        self,
        ruled: Sequence[RuledLine] = (),
        deducted: Deductions = _NONE,
        keyed: Deductions = _NONE,
    ) -> list[Standing]:
        """Return each field's standings, best first. The club's ranking has `keyed` deducted.

        A line that names no entry only counts in the field.
        """
        totals, placings = self._totals(ruled, deducted, keyed), self.filed.placings
        fields = defaultdict[str | None, dict[str, Total]](dict)
        for entry, total in totals.items():
            fields[self._field(entry)][entry] = total
        rows = []
        for field in sorted(fields, key=lambda each: (each or "").replace("EW", "ew")):
            ranks, doubts = self._ranks(fields[field])
            for entry in sorted(ranks, key=lambda each: (ranks[each], len(each), each)):
                figure, boards, imps, _, its_own, _ = totals[entry]
                figures: dict[str, Any] = {
                    "imps": imps,
                    self._unit: _shown(figure, placings.get(entry)),
                }
                row = Standing(entry, ranks[entry], boards, field=field, doubts=its_own | doubts)
                rows.append(replace(row, **figures))
        return rows

    def left_out(self) -> list[str]:
        """Return the entries that had played when the club left them out of its ranking."""
        played = self.scorer.as_filed(_NONE) if self.filed.placings else ()
        shown = {*self.filed.placings, *self.filed.awaited}
        return [each for each in played if each not in shown]

    @property
    def _unit(self) -> RankedBy:
        return self.filed.ranked_by or self.scorer.ranked_by

    def _totals(
        self, ruled: Sequence[RuledLine], deducted: Deductions, keyed: Deductions
    ) -> Mapping[str, Total]:
        now = self.scorer.now(ruled, deducted)
        if not self.filed.placings:
            reasons = {Unsure.SWISS: look_like_swiss_pairs, Unsure.NOT_KEPT: lacks_its_ranking}
            doubts = {Uncertainty(why) for why, holds in reasons.items() if holds(self.session)}
            return {entry: e._replace(doubts=e.doubts | doubts) for entry, e in now.items()}
        then = self.scorer.as_filed(keyed)
        found = {
            entry: _moved(placing, then.get(entry), now.get(entry))
            for entry, placing in self.filed.placings.items()
        }
        for entry in now.keys() - (then.keys() - self.filed.awaited.keys()) - found.keys():
            found[entry] = now[entry]._replace(doubts=frozenset({Uncertainty(Unsure.UNRANKED)}))
        return found

    def _field(self, entry: str) -> str | None:
        if not (placing := self.filed.placings.get(entry)):
            parts = self.filed.awaited.get(entry), self._directions.get(entry)
            return " ".join(filter(None, parts)) or None
        section = self.filed.sections.get(self.filed.source_of[entry].version)
        if section and placing.field in (None, *Side.__members__):
            return f"{section} {placing.field or ''}".strip()  # Each has a ranking of its own.
        return placing.field

    @cached_property
    def _directions(self) -> dict[str, str]:
        """With two winners, a pair is ranked in the direction in which it mostly sat."""
        told = [each.published for each in self.session.files if each.published]
        told = [each.published for each in self.filed.sources] if self.filed.placings else told
        if not any(each.has_two_winners for each in told):
            return {}
        sat = Counter[str]()
        for board in self.session.travellers:
            for line in self.session.lines(board):
                sat[line.ns or ""] += 1
                sat[line.ew or ""] -= 1
        return {
            key: key[-2:] if key[-2:] in Side.__members__ else "NS" if lead >= 0 else "EW"
            for key, lead in sat.items()
        }

    def _ranks(self, field: Mapping[str, Total]) -> tuple[dict[str, int], frozenset[Uncertainty]]:
        """Return the places in a field, which are the file's own until a figure changes."""
        placings = [each for key in field if (each := self.filed.placings.get(key))]
        places = {each.entry: each.rank for each in placings if each.rank}
        if len({self.filed.source_of[key].version for key in places}) > 1:
            places = {}  # Each file numbered its own places from the first.
        if places and (unplaced := [each.entry for each in placings if not each.rank]):
            return self._beside(field, unplaced)
        is_unmoved = all(field[each.entry].figure == each.figure for each in placings)
        if is_unmoved and len(places) == len(field):
            return places, frozenset()
        share = _handicap_left_out([each for each in placings if each.entry in places])
        less = {each.entry: (share or 0) * (each.handicap or 0) for each in placings}
        stood = {each.entry: rounded(each.figure - less[each.entry]) for each in placings}
        tied = defaultdict[float, list[str]](list)
        for entry, total in field.items():
            figure = total.figure if total.order is None else total.order
            tied[rounded(figure - less.get(entry, 0))].append(entry)
        ranks: dict[str, int] = {}
        for _, entries in sorted(tied.items(), reverse=True):
            # A tie that the club has broken stays broken for as long as it lasts.
            is_the_same_tie = len({stood.get(each) for each in entries}) == 1
            order = [places.get(each, 0) if is_the_same_tie else 0 for each in entries]
            first, in_order = len(ranks) + 1, sorted(order)
            ranks |= {e: first + in_order.index(n) for e, n in zip(entries, order, strict=True)}
        is_odd = share is None and all(each.order is None for each in field.values())
        return ranks, frozenset({Uncertainty(Unsure.PLACES)} if is_odd else ())

    def _beside(
        self, field: Mapping[str, Total], unplaced: Sequence[str]
    ) -> tuple[dict[str, int], frozenset[Uncertainty]]:
        """An entry that the club gives no place, such as a guest, takes none from the others."""
        placed = {entry: each for entry, each in field.items() if entry not in unplaced}
        ranks, doubts = self._ranks(placed)
        for entry in unplaced:
            figure = rounded(field[entry].figure)
            ranks[entry] = 1 + sum(rounded(each.figure) > figure for each in placed.values())
        return ranks, doubts

    def places_at_stake(
        self, ruled: Sequence[RuledLine], deducted: Deductions = _NONE, keyed: Deductions = _NONE
    ) -> dict[str, list[str]]:
        """Return, for each deal, the entries whose rank could change if it alone were appealed."""
        if not (appealable := [each for each in ruled if each.if_appealed]):
            return {}
        ranks = {each.entry: each.rank for each in self.standings(ruled, deducted, keyed)}
        found = {}
        for each in appealable:
            moved: set[str] = set()
            for score in set(each.if_appealed):
                shares = (Share(weight=WHOLE, score_ns=score),)
                appealed = [*ruled, replace(each, ns=shares, ew=shares)]
                varied = self.standings(appealed, deducted, keyed)
                moved.update(row.entry for row in varied if row.rank != ranks.get(row.entry))
            if entries := [entry for entry in ranks if entry in moved]:
                found[each.deal] = entries
        return found


def _moved(placing: Placing, then: Total | None, now: Total | None) -> Total:
    """Return the club's figure, with the difference between two totals added."""
    if not now or not (then or now.boards):
        boards = 0 if then else placing.boards or 0
        return Total(placing.figure, boards, doubts=now.doubts if now else frozenset())
    if not then:
        return now
    # A knockout goes by the matches won. Among teams that won as many, the club's places stand.
    order = None if now.order is None else _MOST_PLACES * now.order - (placing.rank or 0)
    if agree(now.figure, then.figure, 0):
        doubts = frozenset(each for each in now.doubts if each.why is not Unsure.TOTAL)
        return now._replace(figure=placing.figure, order=order, doubts=doubts)
    return now._replace(figure=now.figure + unexplained(placing.figure, then.figure), order=order)


def _shown(figure: float, placing: Placing | None) -> float:
    return figure if placing and figure == placing.figure else rounded(figure)


def _handicap_left_out(placings: Sequence[Placing]) -> float | None:
    """Return how much of a handicap is in the figures and not in the places, if that is known."""
    in_order = sorted(placings, key=lambda each: (each.rank, -each.figure))
    for share in (0, 0.5, 1, -1):
        figures = [(each.rank, each.figure - share * (each.handicap or 0)) for each in in_order]
        if all(one == two or high > low - 0.011 for (one, high), (two, low) in pairwise(figures)):
            return share
    return None


def standings(
    session: Session, ruled: Sequence[RuledLine] = (), deducted: Deductions = _NONE
) -> list[Standing]:
    return Scoreboard(session).standings(ruled, deducted)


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
        if was is None or replace(was, boards=now.boards, doubts=now.doubts) != now:
            found.append(RankChange(was, now))
    return found
