"""Law 64: the tricks transferred for established revokes, given every fact.

The offending side's tricks are numbered backwards, so that its last trick is 1. If the side won
three tricks after the revoke, those are 3, 2 and 1, and the revoke trick is 4.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from renonce.domain.cards import Suit
from renonce.domain.clauses import Clause, RuleSet
from renonce.domain.events import Noticed, WonBy
from renonce.domain.laws.law61 import Fault
from renonce.domain.laws.law62 import TWELFTH
from renonce.domain.seats import Role, Seat, Side


class RevokeFacts(NamedTuple):
    """The complete facts of one revoke, whether it was seen in the cards or reported."""

    offender: Seat
    role: Role
    trick: int
    suit: Suit | None
    won_by: WonBy
    later: int
    fault: Fault = Fault.FOLLOW_SUIT
    established: bool = True
    given: frozenset[Clause] = frozenset()
    """The exemptions that come from a time limit, a penalty card or a report."""

    @property
    def side_won_it(self) -> bool:
        return self.won_by is not WonBy.OPPONENTS


@dataclass(slots=True)
class Transfer:
    clauses: tuple[Clause, ...]
    tricks: list[int] = field(default_factory=list)
    lapsed: bool = False
    """A trick that was due for this revoke had already been transferred for another."""


def transfers(revokes: Sequence[RevokeFacts], laws: RuleSet) -> list[Transfer]:
    """Return what each revoke costs, in the order given."""
    standing = [revoke for revoke in revokes if revoke.established]
    of_the_deal = both_sides_revoked(_offending_sides(revokes))
    outcomes, liable = [], []
    for revoke in revokes:
        if not revoke.established:
            outcomes.append(Transfer(()))
        elif exempt := sorted({*_exemptions(revoke, standing), *revoke.given, *of_the_deal}):
            outcomes.append(Transfer(tuple(exempt)))
        else:
            outcomes.append(Transfer((_liability(revoke, laws),)))
            liable.append((revoke, outcomes[-1]))
    _share_out(sorted(liable, key=lambda pair: pair[0].trick), laws)
    return outcomes


def _liability(revoke: RevokeFacts, laws: RuleSet) -> Clause:
    """Return the clause of 64A that applies.

    Dummy's trick is not declarer's, and a card never played wins nothing (67B1).
    """
    if revoke.fault is Fault.NO_CARD:
        return Clause.OFFENDER_DID_NOT_WIN
    if revoke.won_by is WonBy.OFFENDER:
        return Clause.OFFENDER_WON
    if laws is RuleSet.CLUB and revoke.side_won_it and revoke.later:
        return Clause.CLUB
    return Clause.OFFENDER_DID_NOT_WIN


def grounds_in_common(possible: Sequence[Transfer], moved: int | None) -> tuple[Clause, ...]:
    """Return the clauses that these transfers share, or plain 64A if they share only a figure."""
    cited = possible[0].clauses if possible else ()
    common = tuple(c for c in cited if all(c in each.clauses for each in possible))
    return common or ((Clause.TRANSFER,) if moved else ())


def _exemptions(revoke: RevokeFacts, standing: Sequence[RevokeFacts]) -> Iterator[Clause]:
    """Yield the exemptions that the tricks themselves show: 64B1, 64B2, 64B3 and 64B6."""
    if not revoke.side_won_it and not revoke.later:
        yield Clause.NO_TRICK_WON
    if any(is_repeat(revoke, other) for other in standing):
        yield Clause.REPEAT
    if revoke.role is Role.DUMMY:
        yield Clause.FACED_CARD
    if revoke.trick == TWELFTH:
        yield Clause.TRICK_TWELVE


def _offending_sides(revokes: Sequence[RevokeFacts]) -> Iterator[Side]:
    """Yield the sides with an established revoke, even one that a report only mentions."""
    for each in revokes:
        if each.established:
            yield each.offender.side
        if Clause.BOTH_SIDES_REVOKED in each.given:
            yield each.offender.side.opponents


def given_exemptions(
    *, repeat: bool, of_penalty_card: bool, noticed: Noticed | None, both_sides: bool
) -> frozenset[Clause]:
    """Return the exemptions that are known from outside the tricks: 64B2 to 64B5, and 64B7."""
    applies = {
        Clause.REPEAT: repeat,
        Clause.FACED_CARD: of_penalty_card,
        Clause.AFTER_NEXT_CALL: noticed is Noticed.NEXT_DEAL,
        Clause.AFTER_ROUND: noticed is Noticed.AFTER_ROUND,
        Clause.BOTH_SIDES_REVOKED: both_sides,
    }
    return frozenset(clause for clause, holds in applies.items() if holds)


def is_repeat(revoke: RevokeFacts, earlier: RevokeFacts) -> bool:
    """64B2: the same player failed to follow the same suit. Dummy and declarer are two players."""
    return (
        earlier.trick < revoke.trick
        and (earlier.offender, earlier.suit) == (revoke.offender, revoke.suit)
        and earlier.fault is revoke.fault is Fault.FOLLOW_SUIT
    )


def may_be_read_as_repeat(first: Fault, second: Fault) -> bool:
    """64B2 is not applied unless both were failures to follow suit. That is an open point."""
    return not first is second is Fault.FOLLOW_SUIT


def too_late(
    noticed_at: int | None, non_offenders_called_at: int | None, round_ended_at: int | None
) -> Iterator[Clause]:
    """Yield 64B4 or 64B5 for each time limit that passed before attention was first drawn."""
    clocks = {Clause.AFTER_NEXT_CALL: non_offenders_called_at, Clause.AFTER_ROUND: round_ended_at}
    for clause, ran_out_at in clocks.items():
        if ran_out_at is not None and (noticed_at is None or ran_out_at < noticed_at):
            yield clause


def was_found_late(grounds: Collection[Clause]) -> bool:
    """Return whether 64B4 or 64B5 is among the grounds."""
    return Clause.AFTER_NEXT_CALL in grounds or Clause.AFTER_ROUND in grounds


def both_sides_revoked(sides: Iterable[Side | None]) -> tuple[Clause, ...]:
    """Return 64B7 if the established revokes, given by their sides, include both sides."""
    return (Clause.BOTH_SIDES_REVOKED,) if set(Side) <= set(sides) else ()


def own_test_for_damage(grounds: Collection[Clause]) -> tuple[Clause, ...]:
    """Return the clause of 64C2 for a revoke with these grounds, if it has one."""
    if leaves_no_side_innocent(grounds):
        return (Clause.DAMAGE_BY_BOTH_SIDES,)
    is_a_repeat = Clause.REPEAT in grounds and Clause.NO_TRICK_WON not in grounds
    return (Clause.DAMAGE_BY_A_REPEAT,) if is_a_repeat else ()


def damage_test(established: Sequence[Collection[Clause]]) -> Clause | None:
    """Return the clause of 64C that governs a deal, given the grounds of each established revoke.

    None applies under 64B1, since the other side has then won every trick that it could.
    """
    if own := [test for grounds in established for test in own_test_for_damage(grounds)]:
        return max(own)  # 64C2b sorts last, and leaves no place for 64C2a.
    may_have_damaged = any(Clause.NO_TRICK_WON not in grounds for grounds in established)
    return Clause.DAMAGE if may_have_damaged else None


def lacks_its_ground(law: str | None, cited: Collection[str]) -> bool:
    """Return whether a ruling names a clause of 64C2 without the revokes that it is for."""
    needed: dict[str | None, Clause] = {
        Clause.DAMAGE_BY_A_REPEAT: Clause.REPEAT,
        Clause.DAMAGE_BY_BOTH_SIDES: Clause.BOTH_SIDES_REVOKED,
    }
    return law in needed and needed[law] not in cited


def best_without_a_later_revoke(totals: Iterable[int], offender: Role | None) -> int:
    """Return the best for the non-offenders of declarer's totals without each later revoke.

    Each total has the earlier transfers paid. 64C2a says so for a repeat, and White Book 8.64.4
    for a revoke in any suit.
    """
    return max(totals) if offender is Role.DEFENDER else min(totals)


def leaves_no_side_innocent(grounds: Collection[Clause]) -> bool:
    """64C2b: where both sides revoked, neither is the non-offending side."""
    return Clause.BOTH_SIDES_REVOKED in grounds


def _share_out(liable: Sequence[tuple[RevokeFacts, Transfer]], laws: RuleSet) -> None:
    """Assign tricks to revokes so that no trick is transferred twice.

    Revoke tricks are assigned first, and then the earliest trick that is free. Only one side can be
    liable, since revokes by both sides exempt each other.
    """
    moved: set[int] = set()

    def take(transfer: Transfer, reach: Sequence[int]) -> None:
        if free := [trick for trick in reach if trick not in moved]:
            moved.add(free[0])
            transfer.tricks.append(free[0])
        elif reach:
            transfer.lapsed = True

    def forfeits_revoke_trick(revoke: RevokeFacts) -> bool:
        by_side = laws is RuleSet.CLUB and revoke.side_won_it
        return revoke.fault is not Fault.NO_CARD and (by_side or revoke.won_by is WonBy.OFFENDER)

    for revoke, transfer in liable:
        if forfeits_revoke_trick(revoke):
            take(transfer, [revoke.later + 1])
    for revoke, transfer in liable:
        own_trick = revoke.side_won_it and not forfeits_revoke_trick(revoke)
        take(transfer, range(revoke.later + own_trick, 0, -1))
