"""Two acts at the same moment."""

from renonce.domain import events as e
from renonce.domain.deal.state import Deal, Play
from renonce.domain.laws import law58
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat


def check(deal: Deal, _: e.ActsCoincided) -> None:
    acts = [each for each in deal.history[-2:] if each.can_coincide]
    if len(acts) < 2:
        raise Refusal(Why.NOT_TWO_ACTS)
    if all(isinstance(each, e.CardPlayed) for each in acts):
        first, second = deal.cards.plays[-2:]
        if first.trick == second.trick and law58.came_first(second.seat, _turn_at(deal, first)):
            raise Refusal(Why.LEGAL_CARD_FIRST, seat=second.seat)


def _turn_at(deal: Deal, play: Play) -> Seat | None:
    trick = deal.cards.tricks[-1]
    if trick.leader is not play.seat:
        earlier = list(trick.plays)[: list(trick.plays).index(play.seat)]
        return next(seat for seat in trick.leader.clockwise if seat not in earlier)
    if previous := deal.trick(trick.number - 1):
        return previous.winner
    return deal.require_declarer().lho if trick.number == 1 else None


def coincide(deal: Deal, _: e.ActsCoincided) -> None:
    """Attention drawn by either act takes the other's moment, so is neither before nor after."""
    first, second = deal.moment - 2, deal.moment - 1
    deal.attention.coincide((first, second))
    other = {first: second, second: first}
    for lapse in deal.evidence.lapses:
        if lapse.notice and lapse.notice.moment in other:
            lapse.redate_notice(other[lapse.notice.moment])
    deal.attention.redate_allegations(other)
