"""Penalty cards from other causes than a correction, and declarer's choices about them."""

from renonce.domain.cards import Suit
from renonce.domain.deal import corrections, holdings, play
from renonce.domain.deal.revokes import Revoke, revokes
from renonce.domain.deal.state import Deal, Play
from renonce.domain.events import CardPenalised, CardRefused, LeadOptionChosen
from renonce.domain.laws import law50
from renonce.domain.laws.law50 import LeadOption, PenaltyCard
from renonce.domain.laws.law61 import Fault
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import SEATS, Role, Seat


def _just_played(deal: Deal, event: CardPenalised) -> Play | None:
    last = next(reversed(deal.standing()), None)
    return last if last and (last.seat, last.card) == (event.seat, event.card) else None


def check_penalty(deal: Deal, event: CardPenalised) -> None:
    if deal.role(event.seat) is not Role.DEFENDER:
        raise Refusal(Why.ONLY_DEFENDERS, seat=event.seat)
    if deal.play_is_over:
        raise Refusal(Why.PLAY_IS_OVER)
    played = _just_played(deal, event)
    on_table = event.card.rank and any(each.card is event.card for each in deal.penalties.cards)
    if on_table:
        raise Refusal(Why.ALREADY_A_PENALTY_CARD, card=event.card)
    if event.minor and (played or not law50.may_be_minor(event.card)):
        raise Refusal(Why.CANNOT_BE_MINOR, card=event.card)
    if not played:
        holdings.require_held(deal, event.seat, event.card)


def penalise_card(deal: Deal, event: CardPenalised) -> None:
    if played := _just_played(deal, event):
        if revoke := next((each for each in revokes(deal) if each.lapse.play is played), None):
            corrections.correct(deal, revoke, event.seat, None)
            return
        play.take_back_from(deal, played)
        if played.penalty:
            return
    holdings.show(deal, event.seat, event.card)
    deal.penalties.cards.append(PenaltyCard(event.seat, event.card, deal.moment, event.minor))


def leader_under_option(deal: Deal) -> Seat | None:
    """The defender who is on lead while his partner has a major penalty card (50D2)."""
    if deal.play_is_over:
        return None
    on_lead = SEATS if deal.cards_are_behind else () if deal.cards.current else (deal.turn,)
    return next((s for s in on_lead if s and law50.majors(deal.penalties.cards, s.partner)), None)


def _suits(event: LeadOptionChosen) -> tuple[Suit, ...]:
    return (event.demanded,) if event.demanded else event.forbidden


def _option(deal: Deal, event: LeadOptionChosen) -> tuple[Seat, list[PenaltyCard]]:
    """Who is to lead, and the cards that his partner picks up."""
    if (leader := leader_under_option(deal)) is None:
        raise Refusal(Why.NO_LEAD_OPTION)
    return leader, law50.picked_up(
        law50.majors(deal.penalties.cards, leader.partner), _suits(event)
    )


def check_lead_option(deal: Deal, event: LeadOptionChosen) -> None:
    leader, _ = _option(deal, event)
    for suit in _suits(event):
        if not law50.picked_up(law50.majors(deal.penalties.cards, leader.partner), [suit]):
            raise Refusal(Why.NO_PENALTY_CARD_IN_SUIT, seat=leader.partner, suit=suit)


def choose_lead_option(deal: Deal, event: LeadOptionChosen) -> None:
    leader, picked_up = _option(deal, event)
    deal.penalties.cards = [each for each in deal.penalties.cards if each not in picked_up]
    deal.corrections.reopenings = ()
    if not deal.cards_are_behind:
        earlier = deal.penalties.lead_option
        banned = earlier.forbidden if earlier and earlier.leader is leader else frozenset()
        forbidden = banned.union(event.forbidden) - {event.demanded}
        deal.penalties.lead_option = LeadOption(leader, deal.next_trick, event.demanded, forbidden)


def _refused(deal: Deal) -> tuple[Revoke, Seat]:
    for revoke in reversed(revokes(deal)):
        played = revoke.lapse.play
        just_now = played in deal.standing()[-1:] if played else revoke.is_open
        if just_now and revoke.seat and revoke.breach.of_penalty_card:
            return revoke, revoke.seat
    raise Refusal(Why.NOTHING_TO_REFUSE)


def check_refusal(deal: Deal, _: CardRefused) -> None:
    if deal.ending.ended:
        raise Refusal(Why.PLAY_IS_OVER)


def refuse_card(deal: Deal, _: CardRefused) -> None:
    """52B2. Where several penalty cards would do, declarer's choice (51A) is the next card."""
    revoke, seat = _refused(deal)
    duty, owed = revoke.lapse.duty, revoke.breach.withheld
    if revoke.breach.fault is not Fault.PENALTY_CARD:
        owed = tuple(card for card in owed if card in (*duty.major, duty.minor))
    corrections.correct(deal, revoke, seat, owed[0] if len(owed) == 1 else None)
