"""Work out the trick transfer: apply Law 64 to every reading, and keep what they agree on."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

from renonce.domain.cards import TRICKS
from renonce.domain.clauses import Clause
from renonce.domain.deal.readings import Reading, TooLittleKnown, readings
from renonce.domain.deal.reports import Doubt, doubts
from renonce.domain.deal.revokes import (
    Revoke,
    Status,
    awaits_trick_twelve,
    both_must_correct,
    revokes,
)
from renonce.domain.deal.state import Deal
from renonce.domain.deal.tricks import table_result
from renonce.domain.events import WonBy
from renonce.domain.laws import law43, law52, law61, law62, law64, law66, law77, law81, law85
from renonce.domain.seats import Role, Side

T = TypeVar("T", bound=Hashable)


class Fact(StrEnum):
    """A fact that a transfer can depend on. Its value is the name of a field in `law64`."""

    ESTABLISHED = "established"
    ROLE = "role"
    OFFENDER = "offender"
    TRICK = "trick"
    SUIT = "suit"
    WON_BY = "won_by"
    LATER = "later"


@dataclass(frozen=True, slots=True)
class Verdict:
    """The consequences of one revoke under the Laws."""

    revoke: Revoke
    transfer: int | None
    grounds: tuple[Clause, ...] = ()
    won_by: WonBy | None = None
    later: int | None = None
    won_later: bool | None = None
    lapsed: bool = False
    missing: tuple[Fact, ...] = ()
    """These facts are unknown, and could change this transfer or that of another revoke."""

    @property
    def clauses(self) -> tuple[Clause, ...]:
        revoke = self.revoke
        cited = [law61.infringed(revoke.breach.fault), *revoke.by_restored_card]
        cited += law81.on_a_spectators_word(has_spoken=revoke.suspect.spectator_spoke)
        cited += law66.on_favouring(revoke.favoured)
        if revoke.suspect.correction:
            cited += revoke.suspect.correction.clauses
        elif revoke.established_by and revoke.is_proven:
            cited.append(revoke.established_by.clause)
        if not revoke.suspect.correction:
            cited += law52.on_acceptance(accepted=revoke.accepted)
        cited += filter(None, (*revoke.by_dummys_word, revoke.dummy_first, revoke.misplacement))
        cited += [*self.grounds, *law64.own_test_for_damage(self.grounds)]
        return tuple(dict.fromkeys(cited))

    def may_await_trick_twelve(self, deal: Deal) -> bool:
        """Return whether a revoke that costs nothing could be on trick 12, and need correcting."""
        revoke = self.revoke
        if revoke.trick or self.transfer != 0 or (self.later or 0) > TRICKS - law62.TWELFTH:
            return False
        return not revoke.is_late and deal.ending.hands_returned_at is None


@dataclass(frozen=True, slots=True)
class DealResult:
    tricks: int
    score_ns: int | None


@dataclass(frozen=True, slots=True)
class Assessment:
    """What the Laws make of a whole deal: each revoke's verdict, and the result."""

    deal: Deal
    verdicts: tuple[Verdict, ...] = ()
    table: DealResult | None = None
    after_transfer: DealResult | None = None
    moved_otherwise: int | None = None
    """The number of tricks that the other rule set would transfer, if that differs."""
    doubt: Doubt | None = None
    """This question must be answered before there is a figure or the report counts as a revoke."""
    awaits_report: bool = False
    """A revoke is only half told. It could change any transfer, so there is no figure."""

    @property
    def lacks_first_revoke(self) -> bool:
        """Whether a repeat was reported without the first revoke, which is the one paid for."""
        revokes = [each.revoke for each in self.verdicts if each.revoke.is_proven]
        if any(law64.leaves_no_side_innocent(each.grounds) for each in self.verdicts):
            return False
        return any(
            each.is_told_as_repeat and not any(each.may_repeat(first) for first in revokes)
            for each in revokes
        )

    @property
    def under_law_64(self) -> list[Verdict]:
        return [each for each in self.verdicts if each.revoke.falls_under_law_64]

    @property
    def damage_test(self) -> Clause | None:
        """The clause of Law 64C or 43B3 whose question the director must answer, if any."""
        usual = [each.grounds for each in self.under_law_64 if not each.revoke.goes_unrectified]
        unrectified = any(e.revoke.goes_unrectified and e.revoke.is_proven for e in self.verdicts)
        return law64.damage_test(usual) or law43.damage_test(unrectified=unrectified)

    @property
    def moved(self) -> int | None:
        transfers = [verdict.transfer for verdict in self.verdicts]
        return None if None in transfers else sum(filter(None, transfers))


def outcome(deal: Deal, tricks: int) -> DealResult:
    setting = deal.setting
    score = law77.score_ns(setting.contract, setting.declarer, setting.vulnerable, tricks)
    return DealResult(tricks, score)


def assess(deal: Deal) -> Assessment:
    if deal.inconsistency:
        return Assessment(deal)
    tricks = table_result(deal)
    table = None if tricks is None else outcome(deal, tricks)
    found = revokes(deal) if deal.evidence.suspects else []
    if _awaits_report(deal, found):
        return Assessment(deal, _undecided(found, doubts(deal)), table, awaits_report=True)
    if not found:
        return Assessment(deal, (), table, table)
    if in_doubt := doubts(deal):
        return Assessment(deal, _undecided(found, in_doubt), table, doubt=in_doubt[0])
    if any(each.favoured and not each.side for each in found):
        return Assessment(deal, tuple(map(_without_a_side, _undecided(found, ()))), table)
    weighed = [each for each in found if each.is_open or each.falls_under_law_64]
    try:
        every = list(readings(deal, weighed))
        verdicts = _verdicts(deal, weighed, every)
    except TooLittleKnown:
        sides = {each.side for each in weighed if each.falls_under_law_64}
        every, verdicts = [], [_verdict_alone(deal, each, sides) for each in weighed]
    by_suspect = {verdict.revoke.suspect: verdict for verdict in verdicts}
    in_order = tuple(by_suspect.get(each.suspect) or _no_transfer(each) for each in found)
    assessment = Assessment(deal, in_order, table)
    if assessment.moved is None or any(awaits_trick_twelve(deal, each) for each in found):
        return assessment
    gain = _agreed(_declarers_gain(verdicts, reading) for reading in every) if every else 0
    otherwise = _agreed(
        sum(len(each.tricks) for each in law64.transfers(reading, deal.laws.other))
        for reading in every
    )
    return replace(
        assessment,
        after_transfer=None if tricks is None or gain is None else outcome(deal, tricks + gain),
        moved_otherwise=None if otherwise == assessment.moved else otherwise,
    )


def _awaits_report(deal: Deal, found: Sequence[Revoke]) -> bool:
    """Cards entered after a call may show its revoke, and then no report is needed."""
    called_at = deal.attention.called_at
    return called_at is not None and all(each.suspect.moment < called_at for each in found)


def _undecided(found: Sequence[Revoke], in_doubt: Sequence[Doubt]) -> tuple[Verdict, ...]:
    doubted = [each.told for each in in_doubt]
    return tuple(
        Verdict(each, None) if each.is_open or each.falls_under_law_64 else _no_transfer(each)
        for each in found
        if each.suspect not in doubted
    )


def _without_a_side(verdict: Verdict) -> Verdict:
    """Ask for the offender's seat, since Law 66D turns on whose cards were mixed."""
    return verdict if verdict.revoke.side else replace(verdict, missing=(Fact.OFFENDER,))


def _declarers_gain(verdicts: Sequence[Verdict], reading: Reading) -> int:
    return sum(
        (verdict.transfer or 0) * (1 if facts.role is Role.DEFENDER else -1)
        for verdict, facts in zip(verdicts, reading, strict=True)
    )


def _agreed(values: Iterable[T]) -> T | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _no_transfer(revoke: Revoke) -> Verdict:
    return Verdict(revoke, 0, law85.on_finding(revoke.suspect.finding))


def _verdicts(deal: Deal, weighed: Sequence[Revoke], every: Sequence[Reading]) -> list[Verdict]:
    ruled = [law64.transfers(reading, deal.laws) for reading in every]
    figures = [tuple(len(each.tricks) for each in transfers) for transfers in ruled]
    verdicts = []
    for place, revoke in enumerate(weighed):
        facts = [reading[place] for reading in every]
        transfers = [each[place] for each in ruled]
        is_open = revoke.status is Status.OPEN
        if not is_open and not revoke.suspect.correction and both_must_correct(deal, revoke):
            verdicts.append(Verdict(revoke, None))
            continue
        transfer = None if is_open else _agreed(each[place] for each in figures)
        verdict = Verdict(
            revoke,
            transfer,
            law64.grounds_in_common(transfers, transfer),
            won_by=_agreed(each.won_by for each in facts),
            later=_agreed(each.later for each in facts),
            won_later=_agreed(each.later > 0 for each in facts),
            lapsed=any(each.lapsed for each in transfers),
            missing=(Fact.ESTABLISHED,) if is_open else _missing(revoke, place, every, figures),
        )
        verdicts.append(verdict)
    return verdicts


def _missing(
    revoke: Revoke, place: int, every: Sequence[Reading], figures: Sequence[tuple[int, ...]]
) -> tuple[Fact, ...]:
    """Return the unknown facts that are worth asking for.

    These are the facts that alone decide between two figures or, if there are none, those that
    could rule a figure out.
    """
    possible, deciding, narrowing = set(figures), [], []
    for fact in _unknown(revoke) if len(possible) > 1 else ():
        by_answer, by_the_rest = defaultdict(set), defaultdict(set)
        for reading, figure in zip(every, figures, strict=True):
            own = reading[place]._asdict()
            by_answer[own.pop(fact)].add(figure)
            by_the_rest[(*own.values(), *reading[:place], *reading[place + 1 :])].add(figure)
        if any(len(left) > 1 for left in by_the_rest.values()) or fact is Fact.ROLE:
            deciding.append(fact)
        elif any(left != possible for left in by_answer.values()):
            narrowing.append(fact)
    return tuple(deciding or narrowing)


def _unknown(revoke: Revoke) -> list[Fact]:
    report = revoke.suspect.report
    known = {
        Fact.ROLE: revoke.role,
        Fact.OFFENDER: revoke.seat or revoke.role is not Role.DEFENDER or None,
        Fact.TRICK: revoke.trick,
        Fact.SUIT: revoke.suit,
        Fact.WON_BY: report.won_by if report else None,
        Fact.LATER: report.later if report else None,
    }
    return [fact for fact, value in known.items() if value is None]


def _verdict_alone(deal: Deal, revoke: Revoke, sides: set[Side | None]) -> Verdict:
    """Judge one revoke on its own, when there are too many readings to judge all together.

    Other revokes can only lower a transfer, so one that costs nothing alone costs nothing among
    them.
    """
    with suppress(TooLittleKnown):
        transfers = (law64.transfers(each, deal.laws)[0] for each in readings(deal, [revoke]))
        if not any(each.tricks for each in transfers):
            (alone,) = _verdicts(deal, [revoke], list(readings(deal, [revoke])))
            if alone.transfer == 0:
                return alone
    grounds = law64.both_sides_revoked([revoke.side, *sides])
    if grounds and not revoke.is_open:
        return Verdict(revoke, 0, grounds)
    return Verdict(revoke, None, missing=tuple(_unknown(revoke)))
