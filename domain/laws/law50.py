"""Laws 50 and 51: penalty cards, and the lead options that they give declarer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from renonce.domain.cards import Card, Suit
from renonce.domain.clauses import Clause
from renonce.domain.irregularities import (
    Act,
    Bond,
    Choice,
    Disposal,
    Fate,
    Option,
    Rectifying,
    Restriction,
    SecondLook,
    Turn,
)
from renonce.domain.seats import Seat


@dataclass(frozen=True, slots=True, eq=False)
class PenaltyCard:
    seat: Seat
    card: Card | None
    moment: int
    is_minor: bool = False
    from_trick: int = 1
    """It binds the player from this trick on, and not in earlier tricks typed in afterwards."""


@dataclass(frozen=True, slots=True)
class LeadOption:
    """Declarer's choice for the lead to `trick`."""

    leader: Seat
    trick: int
    demanded: Suit | None = None
    forbidden: frozenset[Suit] = frozenset()


def may_be_minor(card: Card, *, was_played: bool) -> bool:
    """50B: neither an honour nor a card that he meant to play can be a minor penalty card."""
    return card.is_small and not was_played


def laid_down(new: PenaltyCard, on_table: Sequence[PenaltyCard]) -> list[PenaltyCard]:
    """50B: a defender's second penalty card makes all of his major, and they stay so."""
    cards = [*on_table, new]
    if not any(each.seat is new.seat for each in on_table):
        return cards
    return [replace(each, is_minor=False) if each.seat is new.seat else each for each in cards]


def majors(on_table: Sequence[PenaltyCard], seat: Seat) -> list[PenaltyCard]:
    return [each for each in on_table if each.seat is seat and not each.is_minor]


def minor(on_table: Sequence[PenaltyCard], seat: Seat) -> Card | None:
    """Return his minor penalty card, which is due before other small ones of its suit (50C)."""
    if majors(on_table, seat):
        return None
    return next((penalty.card for penalty in on_table if penalty.seat is seat), None)


def gives_lead_option(on_table: Sequence[PenaltyCard], leader: Seat) -> bool:
    """50D2: declarer has a choice when the leader's partner has a major penalty card."""
    return bool(majors(on_table, leader.partner))


def lead_options(declarer: Seat, cards: Sequence[Card | None]) -> Choice:
    """50D2, 51B: he may name the suit of any of these cards. An unrecorded one may be of any."""
    suits = tuple(suit for suit in Suit if any(not e or e.suit is suit for e in cards))
    options = (Option.LEAD_DEMAND, Option.LEAD_FORBID, Option.LEAD_FREE)
    return Choice(Clause.LEAD_OPTIONS, declarer, options, suits, most_forbidden=len(cards))


def led_and_withdrawn(act: Act, declarer: Seat, leader: Seat) -> Rectifying:
    """50B: a card that was led is a major penalty card, however small it is."""
    seat, card = act.seat, act.card
    yield from (Disposal(seat, card, Fate.MAJOR), SecondLook(Clause.PENALTY_CARD_HELPED))
    # A record of the cards shows by itself each time that partner is on lead.
    if act.is_reported and leader is seat.partner:
        yield from _before_partner_leads(act, declarer, card)
    yield Turn(leader, is_a_lead=True)


def _before_partner_leads(act: Act, declarer: Seat, card: Card | None) -> Rectifying:
    seat = act.seat
    option, suits, _ = act.offers(lead_options(declarer, [card]))
    if option is Option.LEAD_FREE:
        yield Clause.LEAD_LEFT_FREE
        return
    yield from (Clause.CARD_PICKED_UP, Disposal(seat, card, Fate.IN_HAND))
    bond = Bond.LEAD_DEMANDED if option is Option.LEAD_DEMAND else Bond.LEAD_FORBIDDEN
    yield from (Restriction(seat.partner, bond, suit) for suit in suits)


def led_early(seat: Seat, card: Card, moment: int) -> PenaltyCard:
    """50D2, 49: he must wait for that choice, or his lead becomes a major penalty card."""
    return PenaltyCard(seat, card, moment)


def picked_up(penalties: Iterable[PenaltyCard], suits: Iterable[Suit]) -> list[PenaltyCard]:
    """Return the penalty cards that are picked up when their suit is demanded or forbidden.

    See 50D2a and 51B. A card that was not recorded is assumed to be of that suit.
    """
    penalties, chosen = list(penalties), []
    for suit in suits:
        in_suit = [each for each in penalties if each.card and each.card.suit is suit]
        unrecorded = [each for each in penalties if not each.card and each not in chosen]
        chosen += in_suit or unrecorded[:1]
    return chosen


def option_chosen(choice: LeadOption, earlier: LeadOption | None) -> LeadOption:
    """50D2a, 51B: a ban still on that leader stays, unless its suit is now demanded."""
    forbidden = choice.forbidden
    if earlier and earlier.leader is choice.leader:
        forbidden |= earlier.forbidden
    return replace(choice, forbidden=forbidden - {choice.demanded})


def option_after_winning(option: LeadOption, winner: Seat | None) -> LeadOption | None:
    """50D2a: a demand is for one lead; a ban lasts while he keeps the lead."""
    if winner is not option.leader or not option.forbidden:
        return None
    return LeadOption(option.leader, option.trick, forbidden=option.forbidden)
