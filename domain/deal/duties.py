"""What the table waits for and what binds whom, whichever Law it comes from."""

from renonce.domain.deal import auction, penalty_cards, rectifying
from renonce.domain.deal.restrictions import in_force
from renonce.domain.deal.state import Deal
from renonce.domain.irregularities import Choice, Restriction, WaitingBan, Withdrawn
from renonce.domain.laws.law50 import PenaltyCard
from renonce.domain.seats import Seat


def choice(deal: Deal) -> Choice | None:
    """Return the options that the Laws give someone now."""
    if deal.play_is_over:
        return None
    if irregularity := rectifying.pending(deal):
        return irregularity.rectification.choice
    return penalty_cards.choice(deal)


def turn(deal: Deal) -> Seat | None:
    """Return who is due to call or play, unless the table is waiting or nobody knows."""
    if deal.play_is_over or deal.ending.claim or choice(deal):
        return None
    if deal.auction.calls and not deal.cards.has_begun and _hangs_on_a_finding(deal):
        return None
    if auction.is_under_way(deal):
        return auction.turn(deal)
    if not deal.cards_are_behind:
        return deal.turn
    for latest in deal.irregularities.each[-1:]:
        if rectifying.is_current(deal, latest) and (going := latest.rectification.turn):
            return going.seat
    return None


def _hangs_on_a_finding(deal: Deal) -> bool:
    """Return whether the finding that is awaited could withdraw a call, or hold up the lead."""
    if not (issue := rectifying.lacking(deal)) or not (waiting := rectifying.pending(deal)):
        return False
    ban = WaitingBan(deal.turn) if deal.turn else None
    so_far = waiting.rectification.every(Withdrawn)
    outcomes = (waiting.rectified((issue.point, each)) for each in issue.answers)
    return any(each.every(Withdrawn) != so_far or ban in each.steps for each in outcomes)


def restrictions(deal: Deal) -> list[Restriction]:
    """Return the restrictions that bind now, penalty cards apart."""
    return [] if deal.play_is_over else in_force(deal)


def penalty_cards_on_view(deal: Deal) -> list[PenaltyCard]:
    return [] if deal.ending.ended or deal.all_played else deal.penalties.cards
