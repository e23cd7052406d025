"""A session's procedural penalties: what is deducted, and what the scoring program still lacks.

The standings are worked out from the boards, and a scoring program deducts a penalty from a total.
So loading its file again never deducts one twice.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from renonce.domain.deal.decider import replay
from renonce.domain.deal.state import Deal
from renonce.domain.laws.law90 import PenaltyUnit
from renonce.domain.rulings import SidePenalised
from renonce.domain.session import state
from renonce.domain.session.deals import line_of
from renonce.domain.session.score_sheet import Scoring, TravellerLine
from renonce.domain.session.state import Session
from renonce.projections.standings import TOLERANCE, Deductions, rounded, standings

UNITS = {
    Scoring.MATCHPOINTS: (PenaltyUnit.PERCENT,),
    Scoring.BUTLER: (PenaltyUnit.IMPS,),
    Scoring.CROSS_IMPS: (PenaltyUnit.IMPS,),
    Scoring.TEAMS: (PenaltyUnit.IMPS, PenaltyUnit.VICTORY_POINTS),
}
"""A penalty is deducted only in a unit that the session has. None is ever converted."""
_MOST_COMBINED = 8


class Penalty(NamedTuple):
    deal: str
    given: SidePenalised
    line: TravellerLine | None

    @property
    def entry(self) -> str | None:
        return self.line.entry(self.given.side) if self.line else None


def in_force(session: Session, deals: Mapping[str, Deal]) -> list[Penalty]:
    """Return the penalties that stand. One that two deals of a table both hold counts once."""
    found: dict[object, Penalty] = {}
    for id, deal in deals.items():
        for each in () if deal.proceedings.voided else deal.proceedings.sanctions:
            if not each.is_a_warning:
                line = line_of(session, deal)
                found.setdefault((line or id, each.identity), Penalty(id, each, line))
    return list(found.values())


def may_be_two(deal: Deal, penalty: SidePenalised) -> bool:
    """Return whether two logs each gave this penalty, and it has not been given again since."""
    given = deal.proceedings.sanctions
    alike = [each for each in given if (each.side, each.amount) == (penalty.side, penalty.amount)]
    return penalty is alike[-1] and penalty.identity in deal.proceedings.entered_twice


def is_deducted(session: Session, penalty: Penalty) -> bool:
    amount = penalty.given.amount
    return bool(penalty.entry and amount and amount.unit in UNITS[session.scoring])


def deductions(session: Session, penalties: Iterable[Penalty]) -> Deductions:
    totals: Deductions = Counter()
    for each in penalties:
        if each.entry and each.given.amount and is_deducted(session, each):
            totals[each.entry, each.given.amount.unit] += each.given.amount.hundredths
    return totals


def ever_given(session: Session, deals: Mapping[str, Deal]) -> Iterator[Penalty]:
    """Yield every penalty that may have been keyed, even if it has since lapsed or moved."""
    for id, deal in deals.items():
        for version, event in enumerate(deal.history, 1):
            for each in (event, *event.nested_events()):
                if isinstance(each, SidePenalised) and each.amount:
                    then = replay(deal.history[:version])
                    lines = dict.fromkeys([line_of(session, then), line_of(session, deal)])
                    yield from (Penalty(id, each, line) for line in lines)


@dataclass(frozen=True)
class InTheRanking:
    """The penalties that the last file with a ranking shows, and the version of its load."""

    deducted: Deductions = field(default_factory=Counter)
    version: int = 0


def keyed(session: Session, filed: InTheRanking) -> Deductions:
    """Return what the scoring program deducts, by the director's word or by a later ranking."""
    found = dict(filed.deducted)
    for said_at, said in session.keyings:
        for total in said.totals:
            if said_at > filed.version or (total.entry, total.unit) not in filed.deducted:
                found[total.entry, total.unit] = total.hundredths
    return Counter(found)


def in_the_ranking(session: Session, ever: Sequence[Penalty]) -> InTheRanking:
    """Find the penalties that the scoring program's own ranking shows.

    No file that Renonce reads names a penalty, so one is known by how far a pair's percentage falls
    short of its boards. That means something only if most of the other pairs' figures agree.
    """
    loads, found = list(session.loads.items()), Counter[tuple[str, PenaltyUnit]]()
    while loads and all(each.filed_percent is None for each in loads[-1][1].entries):
        loads.pop()
    if not (loads and ever and session.scoring is Scoring.MATCHPOINTS):
        return InTheRanking()
    then = state.replay(session.files[: len(loads)])
    agree = []
    for row in standings(then):
        entry = then.entries.get(row.entry)
        if not entry or entry.filed_percent is None or row.percent is None:
            continue
        short = row.percent - entry.filed_percent
        sums = _sums(session, [each for each in ever if each.entry == row.entry])
        misses = {each: rounded(abs(short - each / 100 / row.boards)) for each in sums}
        nearest = min(misses, key=lambda each: misses[each])
        if len(sums) == 1:
            agree.append(misses[0] <= TOLERANCE)
        elif misses[nearest] <= TOLERANCE < misses[0]:
            found[row.entry, PenaltyUnit.PERCENT] = nearest
    return InTheRanking(found, loads[-1][0]) if 2 * sum(agree) > len(agree) else InTheRanking()


def _sums(session: Session, penalties: Sequence[Penalty]) -> list[int]:
    """Return each total that could have been keyed, a penalty keyed twice included."""
    sums = {0}
    for each in penalties[-_MOST_COMBINED:]:
        amount = deductions(session, [each]).total()
        sums = {total + times * amount for total in sums for times in (0, 1, 2)}
    return sorted(sums)


class PenaltyToKey(NamedTuple):
    """What the scoring program should deduct from an entry in all, and what it does."""

    entry: str
    unit: PenaltyUnit
    due: int
    keyed: int
    penalty: Penalty | None
    """The entry's latest, unless its deal has left the session."""


def to_key(due: Deductions, held: Deductions, ever: Sequence[Penalty]) -> list[PenaltyToKey]:
    latest = {each.entry: each for each in ever}
    return [
        PenaltyToKey(*key, due[key], held[key], latest.get(key[0]))
        for key in sorted({*due, *held})
        if due[key] != held[key]
    ]
