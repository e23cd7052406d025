"""What the irregularities leave to the director's judgement: a claim, damage, or another Law."""

from collections import Counter
from typing import NamedTuple

from renonce.domain.cards import TRICKS
from renonce.domain.deal.irregularity import Irregularity
from renonce.domain.deal.state import Deal
from renonce.domain.deal.tricks import possible_results, totals_from
from renonce.domain.events import CLAIM_DISPUTED
from renonce.domain.irregularities import Adjudication, Occasion, Rectification, SecondLook
from renonce.domain.laws import law12, law70
from renonce.domain.points import UNKNOWN, Point


class Matter(NamedTuple):
    """One thing that the director must judge, and the clause that he judges it under."""

    clause: str
    irregularity: Irregularity
    is_a_second_look: bool

    @property
    def is_a_claim(self) -> bool:
        return law12.decides_a_claim(self.clause)

    @property
    def needs_tricks(self) -> bool:
        """A contested claim leaves the board with no result until he gives one."""
        return law12.cites(self.clause, [law70.CONTESTED])

    @property
    def was_put_to_him(self) -> bool:
        """A director was at the table for it, so it is more than something seen in the cards."""
        each = self.irregularity
        return bool(each.is_reported or each.twin or each.selections)

    def stated(self, point: Point) -> str | None:
        told = (answer for each, answer in self.irregularity.facts if each is point)
        return next((each for each in told if each != UNKNOWN), None)

    def number(self, point: Point) -> int | None:
        return int(found) if (found := self.stated(point)) else None


def matters(deal: Deal) -> list[Matter]:
    twins = [each.twin for each in deal.irregularities.each]
    return [
        Matter(str(step.clause), each, isinstance(step, SecondLook))
        for each in deal.irregularities.each
        if each not in twins
        for step in each.rectification.steps
        if isinstance(step, Adjudication | SecondLook)
    ]


def claim(deal: Deal) -> Matter | None:
    return next((each for each in reversed(matters(deal)) if each.is_a_claim), None)


def counted(deal: Deal) -> list[Irregularity]:
    """Return the irregularities, with a disputed claim that only a revoke's answers tell of."""
    found, occasion = deal.irregularities.counted, Occasion.DISPUTED_CLAIM
    is_told = CLAIM_DISPUTED in deal.proceedings.answers.values()
    if not is_told or any(each.occasion is occasion for each in found):
        return found
    reached = Rectification((Adjudication(law70.CONTESTED),))
    return [
        *found,
        Irregularity(occasion, deal.moment, [], is_reported=True, rectification=reached),
    ]


def undecided(deal: Deal) -> list[Matter]:
    """Return the matters that are still to be judged, or that arose after the ruling."""
    if not (ruling := deal.proceedings.ruling):
        return [each for each in matters(deal) if not _was_settled_at_the_table(deal, each)]
    judged, later = Counter(ruling.basis.matters), []
    for each in matters(deal):
        judged[each.clause] -= 1
        if judged[each.clause] < 0 and each.was_put_to_him:
            later.append(each)
    return later


def _was_settled_at_the_table(deal: Deal, matter: Matter) -> bool:
    """A record ends a dispute with agreement after all, or with the tricks that were awarded."""
    if not matter.is_a_claim or matter.irregularity.is_reported:
        return False
    contested = deal.ending.contested_claim
    if not contested or matter.irregularity.moment < contested.moment:
        return True
    return deal.ending.result is not None and not contested.was_scored


def reachable(deal: Deal, matter: Matter) -> range:
    """12C1b: return the totals for declarer that were still possible when the matter arose."""
    if not matter.is_a_claim:
        return totals_from(deal, matter.irregularity.trick or 1)
    if deal.ending.claim and deal.cards.has_begun and not deal.cards_are_behind:
        return possible_results(deal)
    won, left = matter.number(Point.WON), matter.number(Point.LEFT)
    return range(won or 0, TRICKS + 1 if won is None or left is None else won + left + 1)
