"""See a card that is led or played out of turn, and what later cards do to the rights it gave.

A record does not say when the director came. So such a card lies on the trick until a choice, a
finding or the offender's next card shows that he did, and till then the others may play on (60A).
"""

from itertools import takewhile

from renonce.domain import events as e
from renonce.domain.cards import TRICKS, Card
from renonce.domain.commands import DealCommand, PlayCard
from renonce.domain.deal import (
    attention,
    claims,
    corrections,
    deferred,
    holdings,
    play,
    rectifying,
    restrictions,
)
from renonce.domain.deal.irregularity import Binding, Irregularity
from renonce.domain.deal.played import PlayedCard, Trick
from renonce.domain.deal.revokes import proof
from renonce.domain.deal.state import Deal
from renonce.domain.irregularities import Disposal, Occasion, Option, Restriction, Selection
from renonce.domain.laws import law60, law63
from renonce.domain.points import Circumstance, Haste, Intent, Legality, Point
from renonce.domain.seats import Role, Seat

_LEADS = (Occasion.OPENING_LEAD, Occasion.LEAD_OUT_OF_TURN)


def _recorded(deal: Deal, *occasions: Occasion) -> list[tuple[Irregularity, PlayedCard]]:
    return [(x, x.play) for x in deal.irregularities.each if x.play and x.occasion in occasions]


def _unsettled(deal: Deal, *occasions: Occasion) -> list[tuple[Irregularity, PlayedCard]]:
    """Return the cards out of turn that await a choice, or that have yet to go back."""
    found = _recorded(deal, *occasions)
    return [(x, played) for x, played in found if x.rectification.choice or x.cards_to_go_back]


def _lies(deal: Deal, played: PlayedCard) -> bool:
    return deal.play_of(played.seat, played.trick) is played


# Reading a card as it is recorded


def events_for(deal: Deal, command: PlayCard | e.CardPlayed) -> list[e.Event]:
    """Return the events for a card, whose meaning may depend on an irregularity just before."""
    if deal.irregularities.each and _has_stayed(deal, command):
        return []
    event = command if isinstance(command, e.CardPlayed) else _unnamed(deal, command)
    if _replaces_his_card(deal, event):
        return [e.PointFound(point=Point.LEGALITY, answer=Legality.ILLEGAL), event]
    return [marked(deal, event)]


def _has_stayed(deal: Deal, command: PlayCard | e.CardPlayed) -> bool:
    """Return whether a card that came too soon is only being recorded again, at its proper turn."""
    for each, played in _recorded(deal, Occasion.LEAD_OUT_OF_TURN, Occasion.PREMATURE_PLAY):
        if not (played.card and played.card is command.card and _lies(deal, played)):
            continue
        trick = deal.cards.tricks[-1]
        if each.is_told(Circumstance.LAST_TRICK):
            return True
        is_his = played.card.rank and getattr(command, "seat", played.seat) is played.seat
        before = takewhile(played.seat.__ne__, trick.leader.clockwise)
        is_due = played.trick == trick.number and set(before) <= trick.plays.keys()
        if is_his and is_due and each.occasion not in _LEADS and not each.cards_to_go_back:
            return True
    return False


def marked(deal: Deal, event: e.Event) -> e.Event:
    """Give a card its present meaning, unless its line asks for the earlier one."""
    if not isinstance(event, e.CardPlayed) or not was_read_otherwise(deal, event):
        return event
    is_stated = "by_commentary" in event.model_fields_set
    return event if is_stated else event.model_copy(update={"by_commentary": True})


def was_read_otherwise(deal: Deal, event: e.CardPlayed) -> bool:
    """Return whether this is a lead out of turn that had another effect in formats 1 and 2."""
    is_out_of_turn = not deal.cards.current and deal.turn not in (None, event.seat)
    return is_out_of_turn and (deal.next_trick == TRICKS or bool(lead_restrictions(deal)))


def _unnamed(deal: Deal, command: PlayCard) -> e.CardPlayed:
    """Give a card to whoever is in turn, either as the cards lie or once they are put right."""
    if not deal.irregularities.each:
        return play.in_turn(deal, command)
    holder = holdings.holder(deal, command.card) if command.card else None
    due = turn_once_rectified(deal)
    if due and holder in (None, due):
        named = e.card_played(due, command.card)
        if deal.cards.current or _replaces_his_card(deal, named):
            return named
    if holder and deal.cards.current and deal.next_trick == TRICKS:
        return e.card_played(holder, command.card)  # The last trick plays itself, in any order.
    return play.in_turn(deal, command)


def turn_once_rectified(deal: Deal) -> Seat | None:
    """Return who will be in turn when the cards that must go back have gone, if there are any."""
    going = {each.seat for x in deal.irregularities.each for each in x.cards_to_go_back}
    if not going:
        return None
    trick = deal.cards.tricks[-1]
    order = trick.leader.clockwise
    if trick.leader in going:
        previous = deal.trick(trick.number - 1)
        order = ((previous and previous.winner) or deal.require_declarer().lho).clockwise
    return next(seat for seat in order if seat in going or seat not in trick.plays)


def _replaces_his_card(deal: Deal, event: e.CardPlayed) -> bool:
    """Return whether he plays again, legally, to a trick that his illegal card has filled."""
    for each in () if deal.cards.current else deal.irregularities.each:
        played, card = each.play, event.card
        if played and card and played.seat is event.seat and each.cards_to_go_back:
            is_legal = card is played.card or corrections.is_legal(deal, played, card)
            return is_legal and each.is_told(Legality.ILLEGAL)
    return False


def check_card(deal: Deal, event: e.CardPlayed) -> None:
    if deal.irregularities.each:
        _rectify_if_he_plays_again(deal, event.seat)
    if _leads_to_the_next_trick(deal, event.seat):
        play.require_play(deal)
        if event.card:
            holdings.require_held(deal, event.seat, event.card)
    else:
        play.check_card(deal, event)


def _leads_to_the_next_trick(deal: Deal, seat: Seat) -> bool:
    """57A: a defender's second card is a lead, if his partner has yet to play to the trick.

    Any other second card is more likely a slip in the record, unless its line calls it a lead.
    """
    trick = deal.cards.current
    if not trick or seat not in trick.plays or seat.partner in trick.plays:
        return False
    return deal.role(seat) is Role.DEFENDER and could_lead_too_soon(deal, seat)


def could_lead_too_soon(deal: Deal, seat: Seat) -> bool:
    """Return whether he has played to a trick that is not complete, and another is to come."""
    trick = deal.cards.current
    has_played = trick is not None and seat in trick.plays and trick.number < TRICKS
    return has_played and not _unsettled(deal, *_LEADS)


def _rectify_if_he_plays_again(deal: Deal, seat: Seat) -> None:
    for each in list(deal.irregularities.each) if deal.cards.current else ():
        if any(disposal.seat is seat for disposal in each.cards_to_go_back):
            rectifying.assess(deal, each)


# Playing it


def play_card(deal: Deal, event: e.CardPlayed) -> None:
    """Play a card, and begin an irregularity if it is out of turn."""
    if deal.irregularities.each:
        _rectify_if_he_plays_again(deal, event.seat)
        _play_after_a_premature_card(deal, event.seat)
        claims.play_on(deal)
    trick, due = deal.cards.current, deal.turn
    if due is event.seat and not deal.irregularities.each:
        play.play_card(deal, event)
    elif trick and _leads_to_the_next_trick(deal, event.seat):
        lead_too_soon(deal, event)
    elif trick:
        _follow(deal, event, trick)
    elif due in (None, event.seat):
        play.play_card(deal, event)
    else:
        assert due is not None
        _lead_out_of_turn(deal, event, due)


def _lead_out_of_turn(deal: Deal, event: e.CardPlayed, due: Seat) -> None:
    owed, circumstance = lead_restrictions(deal), _circumstance_of_a_lead(deal, event, due)
    play.play_card(deal, event)
    trick = deal.cards.tricks[-1]
    is_opening = trick.number == 1 and event.seat is due.partner
    occasion = Occasion.OPENING_LEAD if is_opening else Occasion.LEAD_OUT_OF_TURN
    facts = {
        Point.SEAT: event.seat,
        Point.CARD: event.card,
        Point.DUE: due,
        Point.CIRCUMSTANCE: circumstance,
    }
    is_assessed = circumstance is Circumstance.AFTER_REFUSAL
    begun = rectifying.begin(
        deal, occasion, facts, trick.plays[event.seat], is_assessed=is_assessed
    )
    if circumstance is Circumstance.LAST_TRICK:
        trick.await_lead_from(due)
    elif event.by_commentary:
        for each in owed:  # If this lead stands, they wait for his next one (60A).
            deal.irregularities.bind(Binding(each, trick.number, begun))


def _circumstance_of_a_lead(deal: Deal, event: e.CardPlayed, due: Seat) -> Circumstance | None:
    seat, number, declaring = event.seat, deal.next_trick, deal.require_declarer().side
    if number == TRICKS and event.by_commentary:
        return Circumstance.LAST_TRICK
    faced = (each for each in deal.cards.plays if each.seat.side is not declaring)
    if number == 1 and seat.side is declaring and all(each.omitted for each in faced):
        return Circumstance.WRONG_SIDE
    was_refused = any(
        played.trick == number and played.seat is due.partner and each.selections
        for each, played in _recorded(deal, *_LEADS)
    )
    is_too_quick = was_refused and due.side is declaring and seat.side is not declaring
    return Circumstance.AFTER_REFUSAL if is_too_quick else None


def lead_restrictions(deal: Deal) -> list[Restriction]:
    """Return what declarer has demanded of or forbidden to the player who is due to lead."""
    return [each for each in restrictions.by_declarers_choice(deal) if each.seat is deal.turn]


def _follow(deal: Deal, event: e.CardPlayed, trick: Trick) -> None:
    seat, due = event.seat, deal.turn
    if seat is trick.leader:
        trick.change_lead(event.card.suit if event.card else None)
    play.play_card(deal, event)
    played = trick.plays[seat]
    leads = [(x, lead) for x, lead in _unsettled(deal, *_LEADS) if lead.trick == trick.number]
    for each, lead in leads:
        point = Point.PARTNERS_CARD if seat is lead.seat.partner else Point.OPPONENTS_CARD
        if played.card and not each.is_told(Circumstance.PLAYED_ON):
            each.state(point, played.card)
        if bearing := law60.bearing(seat, lead.seat):
            rectifying.tell(deal, each, Point.CIRCUMSTANCE, bearing)
    if not leads and seat is not due and trick.number < TRICKS:
        _begin_premature(deal, played, trick)
    if trick.is_complete:
        _lay_the_next_lead(deal, trick)
        _end_choices_on(deal, trick)


def _begin_premature(deal: Deal, played: PlayedCard, trick: Trick) -> None:
    seat, card = played.seat, played.card
    facts: dict[Point, str | None] = {Point.SEAT: seat, Point.CARD: card, Point.SUIT_LED: trick.led}
    if deal.role(seat) is not Role.DEFENDER:
        is_second = deal.role(seat) is Role.DUMMY and trick.number == 1 and trick.leader is seat.lho
        facts[Point.CIRCUMSTANCE] = Circumstance.BEFORE_DECLARER if is_second else None
    elif seat.partner in trick.plays:
        is_illegal = card and not corrections.is_legal(deal, played, card)
        facts[Point.HASTE] = Haste.BEFORE_OPPONENT
        facts[Point.LEGALITY] = Legality.ILLEGAL if is_illegal else None
    else:
        facts[Point.HASTE] = Haste.BEFORE_PARTNER
        facts[Point.CIRCUMSTANCE] = Circumstance.BOTH_HANDS if seat.rho in trick.plays else None
    rectifying.begin(deal, Occasion.PREMATURE_PLAY, facts, played, is_assessed=False)


def lead_too_soon(deal: Deal, event: e.CardPlayed | e.LeadMadeEarly) -> None:
    """Take a lead to the next trick. It lies on none, but it establishes a revoke (63A1)."""
    trick = deal.cards.tricks[-1]
    seat, number = event.seat, trick.number + 1
    led = PlayedCard(seat, event.card, number, deal.moment)
    deal.evidence.note_act(law63.by_playing(deal.moment, seat.side, seat, number))
    facts: dict[Point, str | None] = {
        Point.SEAT: seat,
        Point.CARD: event.card,
        Point.SUIT_LED: trick.led,
    }
    if deal.role(seat) is not Role.DEFENDER:
        facts[Point.CIRCUMSTANCE] = Circumstance.NEXT_LEAD
    else:
        is_after = seat.partner in trick.plays
        facts[Point.HASTE] = Haste.AFTER_PARTNER if is_after else Haste.NEXT_TRICK
    rectifying.begin(deal, Occasion.PREMATURE_PLAY, facts, led)


def _may_stand_as_the_next_lead(each: Irregularity) -> bool:
    is_a_lead = each.is_told(Haste.AFTER_PARTNER) or each.is_told(Circumstance.NEXT_LEAD)
    return is_a_lead and not each.rectification.every(Disposal)


def _lay_the_next_lead(deal: Deal, trick: Trick) -> None:
    """Begin the next trick with a lead that was made too soon, and has not gone back."""
    for each, led in _recorded(deal, Occasion.PREMATURE_PLAY):
        is_next = led.trick == trick.number + 1 and not deal.cards.current
        if is_next and _may_stand_as_the_next_lead(each) and _is_unplayed(deal, led.card):
            lead = e.card_played(led.seat, led.card)
            if each.rectification.choice and deal.turn and deal.turn is not led.seat:
                deal.irregularities.drop(each)  # The choice is still open, as on any wrong lead.
                _lead_out_of_turn(deal, lead, deal.turn)
                continue
            if each.rectification.choice:
                rectifying.tell(deal, each, Point.CIRCUMSTANCE, Circumstance.PLAYED_ON)
            play.play_card(deal, lead)


def _play_after_a_premature_card(deal: Deal, seat: Seat) -> None:
    """60A1: give up the right to its rectification, if this is the next hand or the next trick."""
    for each, played in _recorded(deal, Occasion.PREMATURE_PLAY):
        is_next_hand = seat is played.seat.lho
        if each.is_told(Haste.NEXT_TRICK):
            if is_next_hand and not each.selections:
                _play_after_an_early_lead(deal, each, played)
        elif _may_stand_as_the_next_lead(each):
            if is_next_hand and each.rectification.choice:
                rectifying.tell(deal, each, Point.CIRCUMSTANCE, Circumstance.PLAYED_ON)
        elif each.cards_to_go_back and (is_next_hand or deal.next_trick > played.trick):
            rectifying.tell(deal, each, Point.CIRCUMSTANCE, Circumstance.PLAYED_ON)


def _play_after_an_early_lead(deal: Deal, irregularity: Irregularity, led: PlayedCard) -> None:
    """Let it stand if he plays to either trick, unless the next lead is properly his own."""
    follows_it = deal.next_trick == led.trick and not deal.cards.current
    follows_it = follows_it and deal.turn is not led.seat.lho and _is_unplayed(deal, led.card)
    if irregularity.is_told(Circumstance.MISLED):
        return
    if follows_it or deal.next_trick < led.trick:
        rectifying.tell(deal, irregularity, Point.CIRCUMSTANCE, Circumstance.PLAYED_ON)
    if follows_it:
        play.play_card(deal, e.card_played(led.seat, led.card))


def _is_unplayed(deal: Deal, card: Card | None) -> bool:
    return not (card and card.rank and any(each.card is card for each in deal.played_cards()))


def _end_choices_on(deal: Deal, trick: Trick) -> None:
    """Close any demand that could have been made for a trick that is now complete."""
    for each, played in _recorded(deal, Occasion.PREMATURE_PLAY):
        if each.rectification.choice:
            has_stood = bool(each.cards_to_go_back) and _lies(deal, played)
            how = Circumstance.PLAYED_ON if has_stood else Circumstance.TRICK_OVER
            rectifying.tell(deal, each, Point.CIRCUMSTANCE, how)


def presumed_by(deal: Deal, command: DealCommand) -> list[e.Event]:
    """Return what a command takes for granted, such as the events that send cards back."""
    if not deal.setting.declarer and (events := deferred.before_a_card(deal, command)):
        return events
    if not deal.irregularities.each:
        return []
    match command:
        case e.OptionChosen(option=option) if rectifying.offering(deal, option):
            return []
        case e.OptionChosen() | e.LeadOptionChosen() | e.CardRefused():
            unsettled = _unsettled(deal, *_LEADS, Occasion.PREMATURE_PLAY)
        case e.RevokeCorrected():  # A premature card may itself be what he corrects.
            unsettled = _unsettled(deal, *_LEADS)
        case _:
            return []
    if deal.play_is_over or deal.ending.claim:
        return []
    going = (x.rectification.found for x, _ in reversed(unsettled) if x.cards_to_go_back)
    last_read = ([(point, x) for point, x in found.items() if x][-1] for found in going)
    return [e.PointFound(point=point, answer=answer) for point, answer in last_read]


def suspend_revokes(deal: Deal) -> None:
    """End a replay by clearing the cards of a trick whose lead may yet go back."""
    for each, lead in _unsettled(deal, *_LEADS):
        if each.rectification.choice and rectifying.is_waiting(deal, each):
            for suspect in list(deal.evidence.suspects):
                if suspect.play and suspect.trick == lead.trick and not suspect.report:
                    deal.evidence.forget(suspect.play)


# Other lines that bear on a card out of turn


def draw_attention(deal: Deal, event: e.AttentionDrawn) -> None:
    """Point out a revoke, or else a card out of turn, which ends the right of 53B."""
    unsettled = [] if event.trick else _unsettled(deal, *_LEADS, Occasion.PREMATURE_PLAY)
    if not unsettled or any(x.no_card or proof(deal, x) for x in deal.evidence.suspects):
        attention.draw_attention(deal, event)
    for each, _ in unsettled:
        if each.occasion in _LEADS and each.rectification.choice:
            rectifying.tell(deal, each, Point.MEANT, Intent.FOLLOWING)


def note_coincidence(deal: Deal, event: e.ActsCoincided) -> None:
    play.note_coincidence(deal, event)
    for each, played in _recorded(deal, Occasion.PREMATURE_PLAY):
        if played.moment == deal.moment - 1 and type(deal.record[-2]) is e.CardPlayed:
            rectifying.tell(deal, each, Point.CIRCUMSTANCE, Circumstance.AT_ONCE)


def note_penalty(deal: Deal, event: e.CardPenalised | e.LeadMadeEarly) -> bool:
    """Take a line that makes the card just played a penalty card as its rectification.

    Return whether it had been played out of turn. For an older event, the caller moves the card.
    """
    named = event.seat, event.card
    for each, played in _unsettled(deal, *_LEADS, Occasion.PREMATURE_PLAY):
        if (played.seat, played.card) == named and played in deal.played_cards()[-1:]:
            if each.occasion in _LEADS:
                each.select(Selection(Option.REFUSE))
            if event.by_commentary:
                rectifying.assess(deal, each)
            else:
                rectifying.take_as_carried_out(deal, each)
            return True
    return False
