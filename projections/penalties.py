"""A session's procedural penalties: what is deducted, and what the scoring program still lacks.

A scoring program deducts a penalty from a total. The standings start from its totals, so they must
know which penalties those already have.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from renonce.domain.deal.decider import replay
from renonce.domain.deal.state import Deal
from renonce.domain.laws.law90 import PenaltyUnit
from renonce.domain.rulings import SidePenalised
from renonce.domain.session import matches
from renonce.domain.session.deals import line_of
from renonce.domain.session.published import RankedBy
from renonce.domain.session.score_sheet import Scoring, TravellerLine
from renonce.domain.session.state import Session
from renonce.projections.filed import before_format_3
from renonce.projections.matches import Fines
from renonce.projections.standings import Scoreboard
from renonce.projections.totals import Deductions, agree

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


def units(session: Session) -> list[PenaltyUnit]:
    """A penalty is deducted only in a unit that the session has. None is ever converted."""
    found = [PenaltyUnit.PERCENT if session.scoring is Scoring.MATCHPOINTS else PenaltyUnit.IMPS]
    if matches.is_in_matches(session) and matches.ranked_by(session) is RankedBy.VICTORY_POINTS:
        found.append(PenaltyUnit.VICTORY_POINTS)
    return found


def on_the_boards(session: Session, penalties: Iterable[Penalty]) -> Fines:
    """Return the penalties that change a match's margin, each with its table."""
    return [
        (each.line, each.entry, amount.hundredths)
        for each in penalties
        if each.line and each.entry and (amount := each.given.amount)
        if amount.unit is units(session)[0]
    ]


def is_deducted(session: Session, penalty: Penalty) -> bool:
    amount = penalty.given.amount
    return bool(penalty.entry and amount and amount.unit in units(session))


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
    """What the club's ranking shows of the penalties."""

    deducted: Deductions = field(default_factory=Counter)
    unknown: frozenset[str] = frozenset()
    """These entries' figures do not show whether they have a penalty."""
    versions: Mapping[str, int] = field(default_factory=dict)
    """The version of the load that ranks each entry."""


def keyed(session: Session, filed: InTheRanking) -> Deductions:
    """Return what the scoring program deducts, by the director's word or by a later ranking."""
    found = dict(filed.deducted)
    for said_at, said in session.keyings:
        for total in said.totals:
            key = total.entry, total.unit
            if key not in filed.deducted or said_at > filed.versions[total.entry]:
                found[key] = total.hundredths
    return Counter(found)


def in_the_totals(session: Session, filed: InTheRanking, older: Deductions) -> Deductions:
    """Return the penalties that the club's figures are taken to have.

    Where a figure does not show it, the director's word counts. If he gave it after the load, it
    counts only for the penalties that are `older` than the load.
    """
    found = Counter(filed.deducted)
    for said_at, said in session.keyings:
        for total in (each for each in said.totals if each.entry in filed.unknown):
            key = total.entry, total.unit
            if said_at < filed.versions[total.entry] or total.hundredths == older[key]:
                found[key] = total.hundredths
    return found


def in_the_ranking(scoreboard: Scoreboard, ever: Sequence[Penalty]) -> InTheRanking:
    """Find the penalties that the scoring program's own ranking shows.

    No file that Renonce reads names a penalty, so one is known by how far an entry's figure falls
    short of its boards. That means something only if most of the other entries' figures agree.
    """
    session = scoreboard.session
    if not scoreboard.filed.placings and (old := before_format_3(session)).placings:
        scoreboard = Scoreboard(session, old)
    placings, scorer = scoreboard.filed.placings, scoreboard.scorer
    penalised = {each.entry or "" for each in ever} & placings.keys()
    clean = scorer.as_filed(Counter()) if penalised else {}
    agreed = {
        key for key in clean.keys() & placings if agree(clean[key].figure, placings[key].figure)
    }
    is_telling = 2 * len(agreed - penalised) > len(placings.keys() - penalised)
    found, unknown = Counter[tuple[str, PenaltyUnit]](), set()
    for entry in penalised & clean.keys():
        own = [each for each in ever if each.entry == entry]
        shown = _shown(scoreboard, entry, own) if entry not in agreed else Counter()
        can_show = not clean[entry].is_carried_over and (is_telling or len(placings) <= 2)
        if can_show and shown is not None:
            found.update(shown)
        else:
            unknown.add(entry)
    versions = {key: scoreboard.filed.source_of[key].version for key in penalised}
    return InTheRanking(found, frozenset(unknown), versions)


def _shown(scoreboard: Scoreboard, entry: str, ever: Sequence[Penalty]) -> Deductions | None:
    """Return the total of an entry's penalties that accounts for its figure, if one does."""
    filed = scoreboard.filed.placings[entry].figure
    for unit in units(scoreboard.session):

        def short(hundredths: int, unit: PenaltyUnit = unit) -> float:
            deducted = Counter({(entry, unit): hundredths})
            return filed - scoreboard.scorer.as_filed(deducted)[entry].figure

        sums = _sums(ever, unit)
        at = bisect_left(sums, 0.0, key=short)
        nearest = min(sums[max(0, at - 1) : at + 1], key=lambda each: abs(short(each)))
        if agree(short(nearest), 0):
            return Counter({(entry, unit): nearest})
    return None


def _sums(penalties: Sequence[Penalty], unit: PenaltyUnit) -> list[int]:
    """Return each total that could have been keyed, a penalty keyed twice included."""
    sums, amounts = {0}, [each.given.amount for each in penalties]
    for amount in [e.hundredths for e in amounts if e and e.unit is unit][-_MOST_COMBINED:]:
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
