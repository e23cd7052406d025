"""Suits, cards and the thirteen (or fewer) that make a hand."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from itertools import cycle
from typing import Annotated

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
        """Whether the two names could be of one card."""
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


@lru_cache(maxsize=32_768)
def _holding(suit: Suit, letters: str) -> tuple[tuple[Card, ...], str]:
    """The cards of one suit, and their letters in order. An archive meets each many times."""
    ordered = [letter for letter in RANKS if letter in letters]
    if len(ordered) < len(letters):
        raise ValueError(f"{letters!r} is not a holding")
    return tuple([_CARDS[suit + letter] for letter in ordered]), "".join(ordered)


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Spades to clubs, highest first."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


class Hand(frozenset[Card]):
    """The cards dealt to one player, written `K83.A74.KQ62.853`."""

    __slots__ = ("written",)
    written: str

    @classmethod
    def of(cls, written: object) -> Hand:
        if isinstance(written, Hand):
            return written
        spades, hearts, diamonds, clubs = map(_holding, cycle(SUITS), str(written).split("."))
        hand = cls(spades[0] + hearts[0] + diamonds[0] + clubs[0])
        hand.written = f"{spades[1]}.{hearts[1]}.{diamonds[1]}.{clubs[1]}"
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
