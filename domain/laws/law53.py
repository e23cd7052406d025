"""Laws 53, 55 and 56: a lead out of turn after the first trick."""

from renonce.domain.clauses import Clause
from renonce.domain.irregularities import (
    Act,
    Choice,
    Disposal,
    Fate,
    Occasion,
    Option,
    Rectifying,
    SecondLook,
    Sequel,
    Turn,
)
from renonce.domain.laws import law47, law50, law57, law60
from renonce.domain.points import CARDS, Circumstance, Haste, Intent, Point
from renonce.domain.seats import SEATS, Seat


def lead_out_of_turn(act: Act) -> Rectifying:
    seat = act.seat
    due = act.finds(Point.DUE, seat.clockwise[1:])
    is_declarers = seat.side is act.declarer.side
    match act.circumstance(_circumstances(act, due)):
        case Circumstance.MISLED:
            yield from (*law47.told_it_was_his_turn(act), Turn(due, is_a_lead=True))
        case Circumstance.LAST_TRICK:
            yield from (Clause.LEAD_MAY_STAND, Turn(due, is_a_lead=True))
        case Circumstance.AFTER_REFUSAL:
            yield from law60.before_declarer_leads_again(act, due)
        case Circumstance.AT_ONCE:
            yield from _at_once(act, due)
        case Circumstance.PLAYED_ON if due is seat.lho and _meant_to_lead(act, Intent.FOLLOWING):
            yield from _proper_lead(act, due)
        case Circumstance.PLAYED_ON:
            yield from played_to(act, due)
        case Circumstance.RIGHT_PLAYED if due is seat.rho and _meant_to_lead(act, Intent.LEADING):
            yield from _proper_lead(act, due)
        case Circumstance.RIGHT_PLAYED:
            yield Clause.WRONG_DEFENDER_FOLLOWS if is_declarers else Clause.LEAD_MAY_STAND
            yield from followed_from_the_right(act, Circumstance.NONE)
        case Circumstance.WRONG_SIDE:
            yield Clause.WRONG_SIDE_LEADS
            yield from (Disposal(seat, act.known_card, Fate.IN_HAND), Turn(due, is_a_lead=True))
        case _ if is_declarers:
            yield from _by_declarer(act, due)
        case _:
            yield from _by_a_defender(act, due)


def _is_declarers(act: Act) -> bool:
    """Return whether declarer or dummy led, without asking who is declarer."""
    return act.knows(Point.DECLARER, (act.seat, act.seat.partner)) is not None


def _circumstances(act: Act, due: Seat) -> list[Circumstance]:
    """Return what could set the usual choice aside, with whatever outranks another first."""
    could_apply = {
        Circumstance.MISLED: True,
        Circumstance.LAST_TRICK: True,
        Circumstance.AFTER_REFUSAL: not _is_declarers(act) and due is not act.seat.partner,
        Circumstance.AT_ONCE: act.is_reported,
        Circumstance.PLAYED_ON: True,
        Circumstance.RIGHT_PLAYED: True,
        Circumstance.WRONG_SIDE: not act.is_reported,
        Circumstance.PARTNER_PLAYED: not _is_declarers(act),
    }
    return [each for each, could in could_apply.items() if could]


def _at_once(act: Act, due: Seat) -> Rectifying:
    """58A: the proper lead counts as first, so his card was played to it, in turn or too soon."""
    yield Clause.LEGAL_CARD_FIRST
    if due is act.seat.rho:
        yield Turn(act.seat.lho)
    elif _is_declarers(act):
        yield Clause.DECLARERS_CARD_STAYS
    elif due is act.seat.partner:
        yield from law57.before_an_opponent(act)
    else:
        yield from law57.before_partner(act)


def _meant_to_lead(act: Act, presumed: Intent) -> bool:
    """53B: the player whose lead it was may still make it, until attention is drawn."""
    return act.finds(Point.MEANT, tuple(Intent), presumed=presumed) is Intent.LEADING


def _proper_lead(act: Act, due: Seat) -> Rectifying:
    """53B: his lead stands, and what was played in error goes back free."""
    yield from (Clause.PROPER_LEAD_STANDS, Disposal(act.seat, act.known_card, Fate.IN_HAND))
    yield from (Disposal(due, act.knows(Point.OPPONENTS_CARD, CARDS), Fate.PLAYED), Turn(due.lho))


def followed_from_the_right(act: Act, circumstance: Circumstance) -> Rectifying:
    """53C: a card from the last hand lets the lead stand, and is itself premature."""
    card = act.known_card
    if act.holds(Circumstance.PARTNER_PLAYED) and _is_declarers(act):
        circumstance = Circumstance.BOTH_HANDS
    facts = {
        Point.SEAT: act.seat.rho,
        Point.DECLARER: act.knows(Point.DECLARER, SEATS) or act.seat.lho,
        Point.CARD: act.knows(Point.OPPONENTS_CARD, CARDS),
        Point.SUIT_LED: card and card.suit,
        Point.HASTE: Haste.BEFORE_PARTNER,
        Point.CIRCUMSTANCE: circumstance,
    }
    yield Sequel(Occasion.PREMATURE_PLAY, facts)


def played_to(act: Act, due: Seat) -> Rectifying:
    """53A, 60A1: a card from the next hand accepts the lead, and ends every option."""
    yield from (Clause.LEAD_MAY_STAND, Clause.RIGHT_FORFEITED)
    if not act.holds(Circumstance.RIGHT_PLAYED):
        yield from partners_lead_goes_back(act, due)


def _by_declarer(act: Act, due: Seat) -> Rectifying:
    """55: the defenders choose."""
    seat = act.seat
    if act.offers(law57.choice_on_declarers_lead(seat)).option is Option.ACCEPT:
        yield from (Clause.LEAD_MAY_STAND, Disposal(seat, act.known_card, Fate.PLAYED))
        yield Turn(seat.lho)
    else:
        yield Clause.WRONG_HAND if due is seat.partner else Clause.DECLARERS_LEAD_GOES_BACK
        yield from (Disposal(seat, act.known_card, Fate.IN_HAND), Turn(due, is_a_lead=True))
    yield SecondLook(Clause.DECLARER_MAY_HAVE_LEARNT)


def _by_a_defender(act: Act, due: Seat) -> Rectifying:
    """56: declarer chooses."""
    if act.offers(Choice.to_accept(Clause.DECLARER_CHOOSES, act.declarer)).option is Option.ACCEPT:
        yield from (Clause.DEFENDERS_LEAD_ACCEPTED, Clause.LEAD_MAY_STAND)
        yield from partners_lead_goes_back(act, due)
        yield Turn(act.seat.lho)
    else:
        yield Clause.DEFENDERS_LEAD_GOES_BACK
        yield from refused(act, act.declarer, due)


# The offender's partner has played as well. That costs declarer no option (60C).


def partners_lead_goes_back(act: Act, due: Seat) -> Rectifying:
    """If the first of two defenders' leads stands, the other is a penalty card (Commentary)."""
    if (
        act.holds(Circumstance.PARTNER_PLAYED)
        and due is act.seat.partner
        and not _is_declarers(act)
    ):
        yield from _partners_card_is_penalised(act)


def refused(act: Act, declarer: Seat, due: Seat) -> Rectifying:
    """54D, 56B: the card is a penalty card. A lead that partner has made in turn then stands."""
    seat = act.seat
    if not act.holds(Circumstance.PARTNER_PLAYED):
        yield from law50.led_and_withdrawn(act, declarer, due)
    elif due is seat.partner:
        # The proper lead is in place before there is any penalty card that could restrict it.
        yield Disposal(seat, act.card, Fate.IN_HAND)
        yield Disposal(due, act.knows(Point.PARTNERS_CARD, CARDS), Fate.PLAYED)
        yield from (*law50.played_in_error(seat, act.card), Turn(due.lho))
    else:
        yield from _partners_card_is_penalised(act)
        yield from law50.led_and_withdrawn(act, declarer, due)


def _partners_card_is_penalised(act: Act) -> Rectifying:
    card = act.learns(Point.PARTNERS_CARD, CARDS)
    yield from (Clause.OFFENDERS_PLAYED_ON, *law50.played_in_error(act.seat.partner, card))
