"""Law 61: what a revoke is, and who may ask about one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from renonce.domain.cards import Card, Suit, in_order
from renonce.domain.clauses import Clause
from renonce.domain.irregularities import Bond, Restriction
from renonce.domain.seats import Role


class Fault(StrEnum):
    FOLLOW_SUIT = "follow-suit"
    LEAD_DEMANDED = "lead-demanded"
    LEAD_FORBIDDEN = "lead-forbidden"
    PLAY_RESTRICTED = "play-restricted"
    PENALTY_CARD = "penalty-card"
    NO_CARD = "no-card"


@dataclass(frozen=True, slots=True)
class Duty:
    """What the Laws require of a player at his turn."""

    led: Suit | None = None
    demanded: Suit | None = None
    forbidden: frozenset[Suit] = frozenset()
    major: tuple[Card, ...] = ()
    minor: Card | None = None
    required: tuple[Restriction, ...] = ()
    """What declarer has asked of him for this trick alone (57A)."""

    def under(self, restriction: Restriction) -> "Duty":
        """Return this duty with one more restriction. A demand for a suit outranks a ban on it."""
        if restriction.kind is Bond.LEAD_DEMANDED:
            return self if self.demanded else replace(self, demanded=restriction.suit)
        if restriction.kind is not Bond.LEAD_FORBIDDEN:
            return replace(self, required=(*self.required, restriction))
        suits = {each for each in [restriction.suit] if each and each is not self.demanded}
        return replace(self, forbidden=self.forbidden | suits)


@dataclass(frozen=True, slots=True)
class Breach:
    fault: Fault
    suit: Suit | None
    withheld: tuple[Card, ...] = ()
    of_penalty_card: bool = False


def breach(duty: Duty, card: Card, held: Collection[Card]) -> Breach | None:
    """Return the duty that a card breaks, if any (61A).

    Following suit comes first, then a restriction, and then a penalty card (44C, 50D1b). Nobody
    must play what he does not hold (59).
    """
    if owed := suit_owed(duty, card):
        fault, suit = owed
        if withheld := in_order(each for each in held if not suit_owed(duty, each)):
            faced = any(each in duty.major for each in withheld) or withheld == (duty.minor,)
            return Breach(fault, suit, withheld, of_penalty_card=faced)
    for restriction in duty.required:
        if not (meeting := _meeting(restriction, duty.led, held)):
            continue
        held = meeting
        if not any(card.may_be(each) for each in held):
            faced = any(each in duty.major for each in held)
            suit = meeting[0].suit if restriction.kind is not Bond.PLAY_NOT_SUIT else None
            return Breach(Fault.PLAY_RESTRICTED, suit, in_order(held), of_penalty_card=faced)
        major = tuple(each for each in duty.major if each in held)
        duty = replace(duty, major=major, minor=duty.minor if duty.minor in held else None)
    if withheld := _penalty_cards_owed(duty, card):
        suits = {each.suit for each in withheld}
        suit = withheld[0].suit if len(suits) == 1 else None
        return Breach(Fault.PENALTY_CARD, suit, withheld, of_penalty_card=True)
    return None


def _meeting(restriction: Restriction, led: Suit | None, held: Collection[Card]) -> Sequence[Card]:
    """Return the cards that meet a demand under 57A. There are none if he cannot comply (57B)."""
    following = in_order(each for each in held if each.suit is led)
    if restriction.kind in (Bond.PLAY_HIGHEST, Bond.PLAY_LOWEST):
        return following[:1] if restriction.kind is Bond.PLAY_HIGHEST else following[-1:]
    is_demanded = restriction.kind is Bond.PLAY_SUIT
    return [] if following else [e for e in held if (e.suit is restriction.suit) == is_demanded]


def suit_owed(duty: Duty, card: Card) -> tuple[Fault, Suit | None] | None:
    """Return the fault that this card would be if he held a card of the right suit."""
    if duty.led and card.suit is not duty.led:
        return Fault.FOLLOW_SUIT, duty.led
    if duty.demanded and card.suit is not duty.demanded:
        return Fault.LEAD_DEMANDED, duty.demanded
    if card.suit in duty.forbidden:
        return Fault.LEAD_FORBIDDEN, None
    return None


def _penalty_cards_owed(duty: Duty, card: Card) -> tuple[Card, ...]:
    """Return the penalty cards that he should have played in place of this card.

    A major one is due at the first legal chance (50D1a), and a minor one before another low card of
    its suit (50C).
    """
    if (minor := duty.minor) and card.suit is minor.suit and card.is_small:
        return () if card.may_be(minor) else (minor,)
    free_choice = suit_owed(duty, card) is not None
    playable = tuple(each for each in duty.major if free_choice or not suit_owed(duty, each))
    return () if any(card.may_be(each) for each in playable) else playable


def infringed(fault: Fault) -> Clause:
    """Return the clause broken, which is 61A unless only 67B1 makes this a revoke."""
    return Clause.NO_CARD_PLAYED if fault is Fault.NO_CARD else Clause.REVOKE


def may_ask(by: Role, to: Role) -> tuple[bool, Clause]:
    """Return whether one player may ask another about a revoke, and the clause (61B).

    Dummy's cards are on view, so anyone may help him to follow suit.
    """
    if to is Role.DUMMY:
        return True, Clause.DUMMY_FOLLOWS_SUIT
    if by is Role.DECLARER:
        return True, Clause.DECLARER_MAY_ASK
    if by is Role.DEFENDER:
        return True, Clause.DEFENDER_MAY_ASK
    if to is Role.DECLARER:
        return True, Clause.DUMMY_MAY_ASK_DECLARER
    return False, Clause.DUMMY_MAY_NOT_ASK_DEFENDER
