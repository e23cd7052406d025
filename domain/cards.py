"""Suits, cards and the thirteen (or fewer) that make a hand."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

TRICKS = 13
TEN = 10
RANKS = dict(zip("AKQJT98765432", range(14, 1, -1), strict=True))


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


SUITS = tuple(Suit)


class Card(str):
    """A card, named suit first: `SK`, `HT`. `Hx` is a witness's "small heart", of rank 0."""

    __slots__ = ("rank", "suit")
    suit: Suit
    rank: int

    def __new__(cls, name: object) -> Card:
        if not isinstance(name, str) or name not in _CARDS:
            raise ValueError(f"{name!r} is not a card")
        return _CARDS[name]

    @property
    def is_vague(self) -> bool:
        return not self.rank

    @property
    def is_small(self) -> bool:
        return self.rank < TEN

    def may_be(self, other: Card) -> bool:
        """Return whether the two names could refer to the same card."""
        if self.rank and other.rank:
            return self is other
        return self.suit is other.suit and self.is_small and other.is_small


def _print_card(suit: Suit, letter: str) -> Card:
    card = str.__new__(Card, suit + letter)
    card.suit, card.rank = suit, RANKS.get(letter, 0)
    return card


_CARDS = {suit + letter: _print_card(suit, letter) for suit in SUITS for letter in (*RANKS, "x")}
_ORDER = {card: place for place, card in enumerate(_CARDS.values())}
PACK = tuple(card for card in _CARDS.values() if card.rank)
OF_SUIT = {suit: frozenset(card for card in PACK if card.suit is suit) for suit in SUITS}
_SPADE, _HEART, _DIAMOND, _CLUB = ({card[1]: card for card in OF_SUIT[suit]}.get for suit in SUITS)
_HIGHEST_FIRST = re.compile(r"\.".join(["?+".join(RANKS) + "?+"] * len(SUITS))).fullmatch


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Sort cards from spades to clubs, with the highest of each suit first."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


class Hand(frozenset[Card]):
    """The cards dealt to one player, written `K83.A74.KQ62.853`."""

    __slots__ = ("written",)
    written: str

    @classmethod
    def of(cls, written: object) -> Hand:
        if isinstance(written, Hand):
            return written
        text = str(written)
        s, h, d, c = text.split(".")
        cards: list[Any] = [*map(_SPADE, s), *map(_HEART, h), *map(_DIAMOND, d), *map(_CLUB, c)]
        hand = cls(cards)
        if _HIGHEST_FIRST(text):
            hand.written = text
        elif len(hand) < len(cards) or None in hand:
            raise ValueError(f"{text!r} is not a hand")
        return hand

    def __str__(self) -> str:
        if not hasattr(self, "written"):
            suits = (in_order(self & OF_SUIT[suit]) for suit in SUITS)
            self.written = ".".join("".join(card[1] for card in cards) for cards in suits)
        return self.written


CardField = Annotated[Card, PlainValidator(Card, json_schema_input_type=str), PlainSerializer(str)]
HandField = Annotated[
    Hand, PlainValidator(Hand.of, json_schema_input_type=str), PlainSerializer(str)
]
