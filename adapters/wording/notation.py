"""The letters for cards, seats and contracts, in English and in French."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property

from renonce.adapters.wording.language import Language
from renonce.domain.cards import RANKS, SUITS, Card, Suit
from renonce.domain.contract import Contract, Doubling, Strain
from renonce.domain.seats import SEATS, Seat, Side

SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
_OUTLINES = dict(zip(SUITS, "♤♡♢♧", strict=True))
_CONTRACT = re.compile(r"([1-7])?(\D+?)(x{0,2})")
_STROKED = str.maketrans("øłđ\N{LATIN SMALL LETTER DOTLESS I}", "oldi")


def plain(word: str) -> str:
    """Return the word without capitals or accents, which nobody types reliably."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word)
    return (
        "".join(each for each in letters if unicodedata.category(each) != "Mn")
        .lower()
        .translate(_STROKED)
    )


@dataclass(frozen=True)
class Notation:
    """The letters that one language uses for suits, honours and seats."""

    suit_letters: str
    honours: str
    seat_letters: str
    no_trump: tuple[str, ...]
    ten: tuple[str, ...]

    @cached_property
    def suits(self) -> dict[str, Suit]:
        letters = dict(zip(SUITS, self.suit_letters.lower(), strict=True))
        return {sign: suit for each in (letters, SYMBOLS, _OUTLINES) for suit, sign in each.items()}

    @cached_property
    def ranks(self) -> dict[str, str]:
        honours = dict(zip(self.honours.lower(), "AKQJ", strict=True))
        small = {letter: letter for letter in RANKS if letter.isdigit()}
        return honours | small | dict.fromkeys(self.ten, "T") | {"x": "x"}

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {
            written: Card(suit + letter)
            for sign, suit in self.suits.items()
            for rank, letter in self.ranks.items()
            for written in (sign + rank, rank + sign)
        }

    @cached_property
    def seats(self) -> dict[str, Seat]:
        return dict(zip(self.seat_letters.lower(), SEATS, strict=True))

    @cached_property
    def sides(self) -> dict[str, Side]:
        return {self.side(side).lower(): side for side in Side}

    @cached_property
    def strains(self) -> dict[str, Strain]:
        suits = {sign: Strain(suit) for sign, suit in self.suits.items()}
        return suits | dict.fromkeys(self.no_trump, Strain.NO_TRUMP)

    def read_contract(self, word: str) -> Contract | None:
        match = _CONTRACT.fullmatch(plain(word))
        if not match or match[2] not in self.strains:
            return None
        return _contract(match[1], self.strains[match[2]], match[3])

    def seat(self, seat: Seat) -> str:
        return self.seat_letters[SEATS.index(seat)]

    def side(self, side: Side) -> str:
        return "".join(self.seat(seat) for seat in SEATS if seat.side is side)

    def suit(self, suit: Suit) -> str:
        return self.suit_letters[SUITS.index(suit)]

    def rank(self, card: Card) -> str:
        return {**dict(zip("AKQJ", self.honours, strict=True)), "T": "10"}.get(card[1], card[1])

    def strain(self, strain: Strain) -> str:
        return SYMBOLS[strain.trump] if strain.trump else self.no_trump[0].upper()


@cache
def _contract(level: str | None, strain: Strain, doubling: str) -> Contract:
    return Contract(
        level=int(level) if level else None, strain=strain, doubling=Doubling(doubling.upper())
    )


NOTATIONS = {
    Language.ENGLISH: Notation("SHDC", "AKQJ", "NESW", no_trump=("nt", "n"), ten=("10", "t")),
    Language.FRENCH: Notation("PCKT", "ARDV", "NESO", no_trump=("sa",), ten=("10",)),
}
ENGLISH = NOTATIONS[Language.ENGLISH]
