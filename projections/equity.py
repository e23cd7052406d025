"""Double-dummy advice for Law 64C. It is evidence: the Law asks for the probable result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from renonce.domain.cards import TRICKS, Card, in_order
from renonce.domain.deal.assessment import Assessment, Verdict
from renonce.domain.deal.readings import TooLittleKnown, readings
from renonce.domain.deal.revokes import Status
from renonce.domain.deal.state import Deal
from renonce.domain.deal.tricks import won_between
from renonce.domain.laws import law61, law64
from renonce.domain.laws.law61 import Duty
from renonce.domain.seats import Role, Seat
from renonce.projections.position import Position, actual_cards, position_before

Solve = Callable[[Position], dict[Card, int]]
"""A solver gives declarer's total, with best play, after each legal card of the player in turn."""


class Move(NamedTuple):
    trick: int
    seat: Seat
    card: Card


@dataclass(frozen=True, slots=True)
class Cost:
    """Declarer's double-dummy totals just before a revoke and just after it."""

    verdict: Verdict
    without: int
    despite: int

    @property
    def tricks(self) -> int:
        """The number of tricks that the revoke itself cost the other side."""
        gap = self.without - self.despite
        return gap if self.verdict.revoke.role is Role.DEFENDER else -gap


@dataclass(frozen=True, slots=True)
class Advice:
    costs: Sequence[Cost]
    line: Sequence[Move]
    """The best play from the first revoke on, had there been no revoke."""
    without_repeat: int | None = None


def established(assessment: Assessment) -> list[Verdict]:
    standing = (each for each in assessment.verdicts if each.revoke.falls_under_law_64)
    return [each for each in standing if each.revoke.status is Status.ESTABLISHED]


def advise(assessment: Assessment, solve: Solve) -> Advice | None:
    """Return the advice, or None unless the cards are known up to the first established revoke."""
    deal, verdicts = assessment.deal, established(assessment)
    cards, costs, line = actual_cards(deal), list[Cost](), None
    without_repeats = []
    for place, verdict in enumerate(verdicts):
        lapse = verdict.revoke.lapse
        if not lapse.play or not (before := position_before(deal, lapse.play)):
            break
        _, without = best(before, solve, lapse.duty)
        _, despite = best(before.after(cards[lapse.play]), solve)
        costs.append(Cost(verdict, without, despite))
        line = line or best_line(before, solve, lapse.duty)
        if law64.has_equity_of_its_own(verdict.grounds):
            total = _with_transfers(deal, verdicts[:place], without)
            if total is not None:
                without_repeats.append(total)
    if not line:
        return None
    if not without_repeats:
        return Advice(costs, line)
    offender = verdicts[0].revoke.role
    return Advice(costs, line, law64.best_without_a_repeat(without_repeats, offender))


def best(position: Position, solve: Solve, duty: Duty | None = None) -> tuple[Card, int]:
    """Return the best card that meets his duty, and its total. The lowest of equal cards wins."""
    values, hand = solve(position), position.hands[position.turn]
    legal = [c for c in in_order(values) if not (duty and law61.breach(duty, c, hand))]
    sign = 1 if position.declaring else -1
    card = max(legal or values, key=lambda each: (sign * values[each], -each.rank))
    return card, values[card]


def best_line(position: Position, solve: Solve, duty: Duty | None = None) -> list[Move]:
    line = []
    while not position.is_over:
        card, _ = best(position, solve, duty)
        line.append(Move(position.number, position.turn, card))
        position, duty = position.after(card), None
    return line


def _with_transfers(deal: Deal, earlier: Sequence[Verdict], total: int) -> int | None:
    """Return declarer's total on a line of play, after paying for the earlier revokes (64C2a)."""
    try:
        reading = next(readings(deal, [each.revoke for each in earlier]), ())
    except TooLittleKnown:
        return None
    on_this_line = []
    for facts in reading:
        won_after = total - won_between(deal, deal.require_declarer().side, 1, facts.trick)[0]
        later = TRICKS - facts.trick - won_after if facts.role is Role.DEFENDER else won_after
        on_this_line.append(facts._replace(later=later))
    transfers = law64.transfers(on_this_line, deal.laws)
    return total + sum(
        len(each.tricks) * (1 if facts.role is Role.DEFENDER else -1)
        for facts, each in zip(on_this_line, transfers, strict=True)
    )
