"""Carry out what an irregularity of the auction leaves for later, once its time has come.

Cards that were faced wait for the auction to end, and a ban for partner's first turn to lead.
"""

from renonce.domain.cards import TRICKS
from renonce.domain.commands import DealCommand, PlayCard, PlayTrick
from renonce.domain.deal import auction, rectifying, restrictions, setting
from renonce.domain.deal.irregularity import Irregularity
from renonce.domain.deal.state import Deal
from renonce.domain.events import (
    PLAY_IS_OVER,
    CardPenalised,
    CardPlayed,
    Event,
    IrregularityReported,
    PointFound,
)
from renonce.domain.irregularities import Faced, Fate, Occasion, Turn
from renonce.domain.laws.law50 import PenaltyCard
from renonce.domain.points import UNKNOWN, Circumstance, Manner, Point, Reply
from renonce.domain.seats import Seat


def follow_up(deal: Deal) -> None:
    for each in list(deal.irregularities.each):
        if each.is_a_first_lead and each.rectification.awaited:
            each.come_under(restrictions.in_force(deal))
        if each.is_a_first_lead and not each.is_reported:
            _close_if_it_is_past(deal, each)
        elif each.rectification.every(Faced) and _is_before_the_lead(deal):
            _settle_faced_cards(deal, each)
    for cause, ban in restrictions.waiting_bans(deal).items():
        _offer_if_he_is_on_lead(deal, cause, ban.leader)


def finish(deal: Deal) -> None:
    """End a replay. Once the director has said that play is over, nothing is left to happen."""
    follow_up(deal)
    if PLAY_IS_OVER not in deal.proceedings.answers.values():
        return
    for each in list(deal.irregularities.each):
        if each.is_a_first_lead and each.rectification.choice and not each.is_reported:
            deal.irregularities.drop(each)
        elif each.rectification.every(Faced):
            deal.penalties.pick_up([x for x in deal.penalties.cards if x.moment == each.moment])


def _is_before_the_lead(deal: Deal) -> bool:
    return not (auction.is_under_way(deal) or deal.cards.has_begun or deal.play_is_over)


def _settle_faced_cards(deal: Deal, irregularity: Irregularity) -> None:
    declarer, reached = deal.setting.declarer, irregularity.rectification
    if not declarer or reached.awaited or irregularity.says(Point.DEFENDS):
        return
    defends = irregularity.seat not in (declarer, declarer.partner)
    irregularity.revise(Point.DEFENDS, Reply.of(defends))
    for each in reached.every(Faced) if defends else ():
        same = [x for x in deal.penalties.cards if x.card and x.card.rank and x.card is each.card]
        deal.penalties.pick_up(same)
        is_minor = each.fate is Fate.MINOR and all(x.is_minor for x in same)
        deal.penalties.add(PenaltyCard(each.seat, each.card, irregularity.moment, is_minor))


# The first lead


def _is_on_lead(deal: Deal, seat: Seat | None) -> bool:
    """Return whether the record itself shows that he is about to lead, with a card to choose."""
    if deal.play_is_over or deal.ending.claim or deal.cards.current or auction.is_under_way(deal):
        return False
    return deal.turn is seat and deal.next_trick < TRICKS and not deal.cards_are_behind


def _offer_if_he_is_on_lead(deal: Deal, cause: Irregularity, leader: Seat) -> None:
    if any(each.is_a_first_lead and each.seat is leader for each in deal.irregularities.each):
        return
    facts = {
        Point.MANNER: Manner.FIRST_LEAD,
        Point.SEAT: leader,
        Point.SPECIFIED: cause.says(Point.SPECIFIED),
    }
    latest = deal.irregularities.each[-1]
    if _is_on_lead(deal, leader):
        rectifying.begin(deal, Occasion.PENALTY_CARD, {**facts, Point.HAS_LED: Reply.NO})
    elif latest.is_reported and latest.reached_at == deal.moment and _leads_next(latest, leader):
        facts[Point.HAS_LED] = Reply.NO if latest.trick == 1 else None
        rectifying.begin(deal, Occasion.PENALTY_CARD, facts, is_reported=True)


def _leads_next(report: Irregularity, seat: Seat) -> bool:
    reached = report.rectification
    is_declarers_turn = reached.choice and reached.found.get(Point.LEADER) == seat
    return bool(is_declarers_turn) or reached.turn == Turn(seat, is_a_lead=True)


def _close_if_it_is_past(deal: Deal, offer: Irregularity) -> None:
    """Drop a choice that nobody made in its time. It comes again if he has yet to lead."""
    bans = restrictions.waiting_bans(deal)
    cause = next((each for each, ban in bans.items() if ban.leader is offer.seat), None)
    if offer.rectification.choice and not (cause and _is_on_lead(deal, offer.seat)):
        deal.irregularities.drop(offer)
        if cause and (specified := offer.says(Point.SPECIFIED)):
            cause.revise(Point.SPECIFIED, specified)


# A card that comes before any contract


def before_a_card(deal: Deal, command: DealCommand) -> list[Event]:
    """Return the contract that a whole auction gives, or a report if it is still going on (24)."""
    if not isinstance(command, PlayCard | PlayTrick | CardPlayed | CardPenalised):
        return []
    if not isinstance(command, CardPlayed | CardPenalised) or not auction.is_under_way(deal):
        return setting.taken_from_the_auction(deal)
    manner = Manner.LED
    if isinstance(command, CardPenalised):
        manner = Manner.DROPPED if command.minor else Manner.FACED
    facts = {
        Point.SEAT: command.seat,
        Point.CIRCUMSTANCE: Circumstance.NONE,
        Point.MANNER: manner,
        Point.CARD: command.card or UNKNOWN,
    }
    found = (PointFound(point=point, answer=str(answer)) for point, answer in facts.items())
    return [IrregularityReported(occasion=Occasion.EXPOSED_IN_THE_AUCTION), *found]


def has_just_been_faced(deal: Deal, command: DealCommand) -> bool:
    """Return whether that report has said all that the card's own line would."""
    if not isinstance(command, CardPlayed | CardPenalised) or deal.setting.declarer:
        return False
    latest = (each for each in deal.irregularities.each[-1:] if each.reached_at == deal.moment - 1)
    faced = [(x.seat, x.card) for each in latest for x in each.rectification.every(Faced)]
    return (command.seat, command.card) in faced and auction.is_under_way(deal)
