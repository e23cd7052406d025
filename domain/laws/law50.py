"""Laws 49 to 51: penalty cards, and the lead options that they give declarer."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, islice
from typing import TypeVar

from renonce.domain.cards import Card, Suit
from renonce.domain.clauses import Clause
from renonce.domain.irregularities import (
    Act,
    Bond,
    Choice,
    Consequence,
    Disposal,
    Fate,
    Option,
    Rectifying,
    Restriction,
    SecondLook,
    Turn,
)
from renonce.domain.laws import law48
from renonce.domain.points import CARDS, Manner, Point, SomeCards
from renonce.domain.seats import Seat

ON_THE_LEADERS_OWN_CARD = Clause.RESTRICTION_COMES_FIRST
ON_PICKING_UP = Clause.CARD_PICKED_UP


@dataclass(frozen=True, slots=True, eq=False)
class PenaltyCard:
    seat: Seat
    card: Card | None
    moment: int
    is_minor: bool = False
    from_trick: int = 1
    """It binds the player from this trick on, and not in earlier tricks typed in afterwards."""


Down = TypeVar("Down", PenaltyCard, Disposal)


@dataclass(frozen=True, slots=True)
class LeadOption:
    """Declarer's choice for the lead to `trick`."""

    leader: Seat
    trick: int
    demanded: Suit | None = None
    forbidden: frozenset[Suit] = frozenset()
    moment: int = field(default=0, compare=False)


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


def has_been_chosen(option: LeadOption | None, on_table: Sequence[PenaltyCard], trick: int) -> bool:
    """50D2: a choice is for one lead, and a further penalty card gives declarer another."""
    if option is None or option.trick != trick:
        return False
    return all(each.moment <= option.moment for each in majors(on_table, option.leader.partner))


def overrules(option: LeadOption, earlier: Restriction) -> bool:
    """Return whether declarer's new choice cannot be obeyed together with an earlier one."""
    if earlier.seat is not option.leader or not earlier.kind.is_on_a_lead:
        return False
    if earlier.kind is Bond.LEAD_FORBIDDEN:
        return earlier.suit is option.demanded
    return option.demanded is not None or earlier.suit in option.forbidden


def lead_options(declarer: Seat, cards: Sequence[Card | None]) -> Choice:
    """50D2, 51B: he may name the suit of any of these cards. An unrecorded one may be of any."""
    suits = tuple(suit for suit in Suit if any(not e or e.suit is suit for e in cards))
    options = (Option.LEAD_DEMAND, Option.LEAD_FORBID, Option.LEAD_FREE)
    is_one_suit = len(cards) == 1 or len(suits) == 1
    clause = Clause.LEAD_OPTIONS if is_one_suit else Clause.LEAD_OPTIONS_IN_SEVERAL_SUITS
    return Choice(clause, declarer, options, suits, most_forbidden=len(cards))


def led_early(seat: Seat, card: Card, moment: int) -> PenaltyCard:
    """50D2, 49: he must wait for that choice, or his lead becomes a major penalty card."""
    return PenaltyCard(seat, card, moment)


def picked_up(penalties: Iterable[Down], suits: Iterable[Suit]) -> list[Down]:
    """Return the penalty cards that are picked up when their suit is demanded or forbidden.

    See 50D2a and 51B. A card that was not recorded is assumed to be of that suit.
    """
    penalties = list(penalties)
    chosen: list[Down] = []
    unrecorded = (each for each in penalties if not each.card)
    for suit in suits:
        in_suit = [each for each in penalties if each.card and each.card.suit is suit]
        chosen += in_suit or islice(unrecorded, 1)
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


# The procedures

Placing = Generator[Consequence, None, list[Disposal]]
"""A part of a procedure, which returns the penalty cards that a defender then has."""
_EXPOSURES = (Manner.UNSEEN, Manner.EXCUSED, Manner.SEVERAL, Manner.ON_PURPOSE, Manner.DROPPED)


def exposed_card(act: Act) -> Rectifying:
    if not law48.may_have_penalty_card(act.seat.role(act.declarer)):
        yield Clause.DECLARER_EXPOSES
        return
    manner = act.finds(Point.MANNER, _EXPOSURES)
    if manner in (Manner.UNSEEN, Manner.EXCUSED):
        yield Clause.NOT_A_PENALTY_CARD
        return
    yield Clause.DEFENDER_EXPOSES
    if manner is Manner.SEVERAL:
        card = act.card
        yield from penalised(act, [card, act.learns(Point.OTHER_CARD, all_but(card))])
    else:
        yield from shown(act, by_accident=manner is Manner.DROPPED)


def all_but(card: Card | None) -> list[Card]:
    return [each for each in CARDS if each is not card or each.is_vague]


def shown(act: Act, *, by_accident: bool) -> Rectifying:
    """Penalise the act's card. Its rank must be known only if it could be a minor one."""
    card = act.finds(Point.CARD, CARDS) if by_accident else act.card
    yield from penalised(act, [card], by_accident=by_accident)


def penalised(act: Act, cards: Sequence[Card | None], *, by_accident: bool = False) -> Rectifying:
    """Make these penalty cards, and give declarer his choice if the partner is about to lead."""
    down = yield from lay_down(act, act.seat, cards, by_accident=by_accident)
    if down[0].fate is Fate.MAJOR and act.is_reported and act.confirms(Point.PARTNER_TO_LEAD):
        yield from before_the_lead(act, act.declarer, down)
        yield Turn(act.seat.partner, is_a_lead=True)


def played_in_error(seat: Seat, card: Card | None) -> Rectifying:
    """50B: a card that he meant to play is a major penalty card, however small it is."""
    yield from (Disposal(seat, card, Fate.MAJOR), SecondLook(Clause.PENALTY_CARD_HELPED))


def led_and_withdrawn(act: Act, declarer: Seat, leader: Seat) -> Rectifying:
    """50B: a card that was led is a major penalty card, however small it is."""
    seat, card = act.seat, act.card
    earlier = yield from still_down(act, seat)
    down = _with(earlier, [Disposal(seat, card, Fate.MAJOR)])
    yield from played_in_error(seat, card)
    # A record of the cards shows by itself each time that partner is on lead.
    if act.is_reported and leader is seat.partner:
        yield from before_the_lead(act, declarer, down)
    yield Turn(leader, is_a_lead=True)


def lay_down(
    act: Act, seat: Seat, cards: Sequence[Card | None], *, by_accident: bool = False
) -> Placing:
    """50B: a card is minor only if it is small, shown by accident, and his only penalty card."""
    earlier = yield from still_down(act, seat)
    is_minor = by_accident and all(card and card.is_small for card in cards)
    new = [Disposal(seat, card, Fate.MINOR if is_minor else Fate.MAJOR) for card in cards]
    down = _with(earlier, new)
    yield from new
    yield Clause.MAJOR_OR_MINOR
    if down[0].fate is Fate.MINOR:
        yield Clause.MINOR_PENALTY_CARD
    yield SecondLook(Clause.PENALTY_CARD_HELPED)
    return down


def _with(earlier: Sequence[Disposal], new: Sequence[Disposal]) -> list[Disposal]:
    """Return all his penalty cards. One that is shown again is still one card."""
    named = {each.card for each in new if each.card and each.card.rank}
    down = [*(each for each in earlier if each.card not in named), *new]
    is_major = len(down) > 1 or any(each.fate is Fate.MAJOR for each in earlier)
    return [replace(each, fate=Fate.MAJOR) for each in down] if is_major else down


def still_down(act: Act, seat: Seat) -> Placing:
    """Ask after his earlier penalty cards, since without the cards nobody saw one being played."""
    down = [each for each in act.on_table if each.seat is seat]
    if not (down and act.is_reported) or act.confirms(Point.STILL_DOWN):
        return down
    named = [each.card for each in down if each.card]
    # If one that has gone was never named, none is counted.
    ask = act.finds if len(named) == len(down) else act.learns
    told = ask(Point.GONE, _some_of(named)) if len(down) > 1 and named else None
    for card in told.cards if told else [each.card for each in down]:
        gone = next(each for each in down if each.card is card)
        down.remove(gone)
        yield replace(gone, fate=Fate.CLEARED)
    return down


def _some_of(cards: Sequence[Card]) -> list[SomeCards]:
    """Return the sets of these cards that may have gone. Of many, only a few have or are left."""
    sizes = (size for size in range(1, len(cards) + 1) if min(size, len(cards) - size) <= 3)
    return list(dict.fromkeys(SomeCards.of(e) for n in sizes for e in combinations(cards, n)))


def before_the_lead(act: Act, declarer: Seat, down: Sequence[Disposal]) -> Rectifying:
    """50D2, 51B: the partner of the defender with these major penalty cards waits for declarer."""
    leader = act.finds(Point.LEADER, [down[0].seat.partner])
    if any((each.seat, each.kind) == (leader, Bond.LEAD_FORBIDDEN) for each in act.in_force):
        act.confirms(Point.KEPT_THE_LEAD)  # If he has not, that ban is over.
    his_own = (each for each in (*act.on_table, *act.steps) if isinstance(each, Disposal))
    if any(each.seat is leader and each.fate is Fate.MAJOR for each in his_own):
        yield ON_THE_LEADERS_OWN_CARD
    option, suits, _ = act.offers(lead_options(declarer, [each.card for each in down]))
    if option is Option.LEAD_FREE:
        yield Clause.LEAD_LEFT_FREE
        return
    yield ON_PICKING_UP
    yield from (replace(each, fate=Fate.CLEARED) for each in picked_up(down, suits))
    bond = Bond.LEAD_DEMANDED if option is Option.LEAD_DEMAND else Bond.LEAD_FORBIDDEN
    yield from (Restriction(leader, bond, suit) for suit in suits)
