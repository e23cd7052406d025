"""Penalty cards that do not come from a correction, and declarer's choices about any of them."""

from renonce.domain.cards import TRICKS, Suit
from renonce.domain.deal import (
    attention,
    corrections,
    holdings,
    out_of_turn,
    play,
    rectifying,
    restrictions,
)
from renonce.domain.deal.irregularity import Binding
from renonce.domain.deal.played import PlayedCard
from renonce.domain.deal.revokes import Revoke, is_correctable, revokes
from renonce.domain.deal.state import Deal
from renonce.domain.events import (
    CardAccepted,
    CardPenalised,
    CardRefused,
    LeadMadeEarly,
    LeadOptionChosen,
    OptionChosen,
    card_played,
)
from renonce.domain.irregularities import Choice, Occasion, Option
from renonce.domain.laws import law48, law50, law52, law63
from renonce.domain.laws.law50 import LeadOption, PenaltyCard
from renonce.domain.laws.law61 import Fault
from renonce.domain.points import Manner, Point
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import SEATS, Seat


def _just_played(deal: Deal, event: CardPenalised | LeadMadeEarly) -> PlayedCard | None:
    last = next(reversed(deal.played_cards()), None)
    return last if last and (last.seat, last.card) == (event.seat, event.card) else None


def check_penalty(deal: Deal, event: CardPenalised) -> None:
    if not law48.may_have_penalty_card(deal.role(event.seat)):
        raise Refusal(Why.ONLY_DEFENDERS, seat=event.seat)
    if deal.play_is_over:
        raise Refusal(Why.PLAY_IS_OVER)
    played = _just_played(deal, event)
    if event.card.rank and any(each.card is event.card for each in deal.penalties.due(TRICKS)):
        raise Refusal(Why.ALREADY_A_PENALTY_CARD, card=event.card)
    if event.minor and not law50.may_be_minor(event.card, was_played=played is not None):
        raise Refusal(Why.CANNOT_BE_MINOR, card=event.card)
    if not played:
        holdings.require_held(deal, event.seat, event.card)


def penalise_card(deal: Deal, event: CardPenalised) -> None:
    was_out_of_turn = out_of_turn.note_penalty(deal, event)
    if played := _just_played(deal, event):
        if revoke := next((each for each in revokes(deal) if each.suspect.play is played), None):
            corrections.correct(deal, revoke, None, replaced=False)
            return
        play.take_back_from(deal, played)
        if played.penalty:
            return
    holdings.show(deal, event.seat, event.card)
    if not was_out_of_turn:
        _note(deal, event, Manner.DROPPED if event.minor else Manner.ON_PURPOSE)
    if not event.by_commentary:  # Otherwise its procedure has laid it down.
        deal.penalties.add(PenaltyCard(event.seat, event.card, deal.moment, event.minor))


def _note(deal: Deal, event: CardPenalised | LeadMadeEarly, manner: Manner) -> None:
    facts = {Point.SEAT: event.seat, Point.CARD: event.card, Point.MANNER: manner}
    owed = out_of_turn.lead_restrictions(deal) if event.by_commentary else []
    exposed = rectifying.begin(
        deal, Occasion.EXPOSED_CARD, facts, is_only_noted=not event.by_commentary
    )
    for each in () if deal.cards.current else owed:  # A further choice does not lift them.
        deal.irregularities.bind(Binding(each, deal.next_trick, exposed))


def leader_under_option(deal: Deal) -> Seat | None:
    """Return the defender who is on lead while his partner has a major penalty card (50D2)."""
    if deal.play_is_over:
        return None
    if deal.cards_are_behind:
        on_lead = SEATS
    elif deal.turn and not deal.cards.current:
        on_lead = (deal.turn,)
    else:
        return None
    return next((s for s in on_lead if law50.gives_lead_option(deal.penalties.cards, s)), None)


def awaits_lead_option(deal: Deal) -> Seat | None:
    """Return the defender who may not lead until declarer has chosen."""
    is_settled = deal.penalties.is_chosen_for(deal.next_trick) or deal.next_trick == TRICKS
    return None if is_settled or deal.cards_are_behind else leader_under_option(deal)


def choice(deal: Deal) -> Choice | None:
    """Return declarer's choice on a penalty card that was not played, or on a lead (52B, 50D2)."""
    if (revoke := awaits_acceptance(deal)) and revoke.side:
        return law52.choice(deal.setting.declarer or revoke.side.opponents)
    leader = awaits_lead_option(deal)
    return lead_options(deal, leader) if leader else None


def lead_options(deal: Deal, leader: Seat) -> Choice:
    majors = law50.majors(deal.penalties.cards, leader.partner)
    return law50.lead_options(deal.require_declarer(), [each.card for each in majors])


def _suits(event: LeadOptionChosen) -> tuple[Suit, ...]:
    return (event.demanded,) if event.demanded else event.forbidden


def _option(deal: Deal, event: LeadOptionChosen) -> tuple[Seat, list[PenaltyCard]]:
    """Return who is to lead, and the penalty cards that his partner picks up."""
    if (leader := leader_under_option(deal)) is None:
        if issue := rectifying.lacking(deal):
            raise Refusal(Why.FINDING_COMES_FIRST, point=issue.point)
        for cause, ban in restrictions.waiting_bans(deal).items():
            if cause.is_reported and deal.cards_are_behind:
                raise Refusal(Why.NOT_SHOWN_ON_LEAD, seat=ban.leader)
        raise Refusal(Why.NO_LEAD_OPTION)
    majors = law50.majors(deal.penalties.cards, leader.partner)
    return leader, law50.picked_up(majors, _suits(event))


def check_lead_option(deal: Deal, event: LeadOptionChosen) -> None:
    leader, _ = _option(deal, event)
    for suit in _suits(event):
        if not law50.picked_up(law50.majors(deal.penalties.cards, leader.partner), [suit]):
            raise Refusal(Why.NO_PENALTY_CARD_IN_SUIT, seat=leader.partner, suit=suit)


def choose_lead_option(deal: Deal, event: LeadOptionChosen) -> None:
    leader, picked_up = _option(deal, event)
    deal.penalties.pick_up(picked_up)
    deal.corrections.close()
    if not deal.cards_are_behind:
        forbidden = frozenset(event.forbidden)
        option = LeadOption(leader, deal.next_trick, event.demanded, forbidden, deal.moment)
        deal.penalties.choose(option)
        for each in deal.irregularities.bindings:
            if law50.overrules(option, each.restriction):
                deal.irregularities.release(each.cause, [each.restriction])


def _is_to_the_next_trick(deal: Deal, event: LeadMadeEarly) -> bool:
    is_another = not (_just_played(deal, event) or deal.cards_are_behind)
    return is_another and out_of_turn.could_lead_too_soon(deal, event.seat)


def check_early_lead(deal: Deal, event: LeadMadeEarly) -> None:
    if _is_to_the_next_trick(deal, event):
        play.require_play(deal)
        holdings.require_held(deal, event.seat, event.card)
        return
    if _just_played(deal, event):
        on_lead = deal.cards.current is not None and len(deal.cards.current.plays) == 1
        had_to_wait = on_lead and law50.gives_lead_option(deal.penalties.cards, event.seat)
    else:
        had_to_wait = leader_under_option(deal) is event.seat
        holdings.require_held(deal, event.seat, event.card)
    if deal.penalties.is_chosen_for(deal.next_trick):
        raise Refusal(Why.CHOICE_WAS_MADE)
    if not had_to_wait:
        raise Refusal(Why.NO_LEAD_OPTION)


def lead_early(deal: Deal, event: LeadMadeEarly) -> None:
    """Play the card and take it back, since even an illegal lead establishes a revoke."""
    if _is_to_the_next_trick(deal, event):
        out_of_turn.lead_too_soon(deal, event)
        return
    was_out_of_turn = out_of_turn.note_penalty(deal, event)
    if not (was_out_of_turn or deal.cards_are_behind or _just_played(deal, event)):
        play.play_card(deal, card_played(event.seat, event.card))
    if played := _just_played(deal, event):
        play.take_back_from(deal, played)
    holdings.show(deal, event.seat, event.card)
    if not was_out_of_turn:
        _note(deal, event, Manner.ON_PURPOSE)
    deal.penalties.note_early_lead(law50.led_early(event.seat, event.card, deal.moment))


def _is_unanswered(deal: Deal, played: PlayedCard) -> bool:
    """Return whether no card has followed it, except his partner's to the same trick (60C)."""
    standing = deal.played_cards()
    since = standing[standing.index(played) :] if played in standing else []
    return {(each.seat.side, each.trick) for each in since} == {(played.seat.side, played.trick)}


def _withheld_just_now(deal: Deal) -> Revoke | None:
    for revoke in reversed(revokes(deal)):
        played = revoke.suspect.play
        just_now = _is_unanswered(deal, played) if played else revoke.is_open
        if just_now and revoke.seat and revoke.breach.of_penalty_card and not revoke.accepted:
            return revoke
    return None


def awaits_acceptance(deal: Deal) -> Revoke | None:
    """Return the card that declarer may accept. One that also fails to follow suit, he may not."""
    revoke = _withheld_just_now(deal)
    if not revoke or revoke.breach.fault is not Fault.PENALTY_CARD or revoke.goes_unrectified:
        return None
    return revoke if revoke.is_proven and is_correctable(deal, revoke) else None


def as_an_answer(deal: Deal, event: OptionChosen) -> CardAccepted | CardRefused | None:
    """Read an option as declarer's answer about a card played in place of a penalty card."""
    offered = choice(deal) if awaits_acceptance(deal) and not deal.play_is_over else None
    if not offered or event.option not in offered.options:
        return None
    if not offered.is_open_to(event.by):
        raise Refusal(Why.NOT_HIS_CHOICE, seat=event.by, by=offered.by, clause=offered.clause)
    return CardAccepted() if event.option is Option.ACCEPT else CardRefused()


def accept_card(deal: Deal, _: CardAccepted) -> None:
    if not (revoke := awaits_acceptance(deal)):
        raise Refusal(Why.NO_SUCH_OPTION, option=Option.ACCEPT)
    revoke.suspect.accept(deal.moment)
    attention.draw(deal, revoke.suspect, None)
    if not revoke.suspect.play:  # No card will be recorded to show that play went on.
        revoke.suspect.declare_established(law63.by_word(deal.moment))


def choose_option(deal: Deal, event: OptionChosen) -> None:
    """To accept a lead out of turn is also to accept it in place of a penalty card (52B1)."""
    rectifying.choose(deal, event)
    revoke = awaits_acceptance(deal) if event.option in (Option.ACCEPT, Option.SPREAD) else None
    if revoke and any(x.play and x.play is revoke.suspect.play for x in deal.irregularities.each):
        accept_card(deal, CardAccepted())


def _refused(deal: Deal) -> Revoke:
    if not (revoke := _withheld_just_now(deal)):
        if deal.auction.calls and not deal.cards.has_begun:
            raise Refusal(Why.NO_SUCH_OPTION, option=Option.REFUSE)
        raise Refusal(Why.NOTHING_TO_REFUSE)
    return revoke


def check_refusal(deal: Deal, _: CardRefused) -> None:
    if deal.ending.ended:
        raise Refusal(Why.PLAY_IS_OVER)
    if deal.irregularities.each and not (deal.penalties.cards or _withheld_just_now(deal)):
        raise Refusal(Why.NO_SUCH_OPTION, option=Option.REFUSE)
    if _refused(deal).goes_unrectified:
        raise Refusal(Why.DUMMY_SPOKE_FIRST)


def refuse_card(deal: Deal, _: CardRefused) -> None:
    revoke = _refused(deal)
    card = law52.substitute(revoke.breach, revoke.suspect.duty)
    corrections.correct(deal, revoke, card, replaced=card is not None)
