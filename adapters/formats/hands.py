"""Reads and writes hands as `N:hand hand hand hand`, as PBN and the table record do."""

import re

from renonce.adapters.formats.record import Unreadable
from renonce.adapters.wording.notation import ENGLISH, SYMBOLS, Notation
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import SUITS, Card, Hand, Suit
from renonce.domain.events import HandsDealt
from renonce.domain.seats import SEATS, Seat

SPARE_DOT = re.compile(r"(?<![^\s:])([^\s.:]+(?:\.[^\s.:]*){3})\.(?!\S)")
"""This finds a dot after the fourth suit, unless the hand also begins with one."""
_IN_FULL = {seat.name.lower(): seat for seat in SEATS}
SEAT_WORDS = ENGLISH.seats | _IN_FULL


def read_hands(written: str, notation: Notation = ENGLISH) -> dict[Seat, Hand]:
    first, colon, rest = written.partition(":")
    first, hands = first.strip().lower(), rest.split()
    seat = notation.seats.get(first) or _IN_FULL.get(first)
    if not colon or seat is None or len(hands) != len(SEATS):
        raise Unreadable(
            tr("A deal is a seat, a colon and four hands, as in N:K83.A74.KQ62.853 and so on.")
        )
    given = zip(seat.clockwise, hands, strict=True)
    return {seat: _read_hand(seat, hand, notation) for seat, hand in given if hand != "-"}


def _read_hand(seat: Seat, written: str, notation: Notation) -> Hand:
    if notation is ENGLISH:
        try:
            return Hand.of(written)
        except ValueError:
            pass  # Nearly every file uses the strict form, so it is tried first.
    holdings = SPARE_DOT.sub(r"\1", written.lower()).split(".")
    if len(holdings) == 1:
        holdings = _by_suit_letters(holdings[0], notation) or holdings
    if len(holdings) != len(SUITS):
        message = tr(
            "The hand of {seat}, {hand}, does not have four suits.", seat=seat, hand=written
        )
        raise Unreadable(message)
    pairs = zip(SUITS, holdings, strict=True)
    return hand_of([card for suit, each in pairs for card in read_holding(suit, each, notation)])


def _by_suit_letters(written: str, notation: Notation) -> list[str] | None:
    """Split a hand such as `sk83ha74dkq62c853` into suits. A void may be left out."""
    signs = "".join(notation.suits)
    parts = re.findall(f"([{signs}])([^{signs}]*)", written)
    holdings = {notation.suits[sign]: ranks for sign, ranks in parts}
    if written[0] not in signs or len(holdings) < len(parts):
        return None
    return [holdings.get(suit, "") for suit in SUITS]


def read_holding(suit: Suit, written: str, notation: Notation = ENGLISH) -> list[Card]:
    ranks = written.lower().lstrip(notation.suit(suit).lower() + SYMBOLS[suit] + ":-")
    cards = []
    for rank in re.findall("10|.", ranks):
        if rank == "x" or rank not in notation.ranks:
            raise Unreadable(
                tr("“{word}” is not a rank, in {holding}.", word=rank, holding=written)
            )
        cards.append(Card(suit + notation.ranks[rank]))
    return cards


def hand_of(cards: list[Card]) -> Hand:
    if twice := next((card for card in cards if cards.count(card) > 1), None):
        raise Unreadable(tr("{card} is dealt twice.", card=twice))
    return Hand(cards)


def hands_dealt(hands: dict[Seat, Hand]) -> HandsDealt:
    north, east, south, west = map(hands.get, SEATS)
    return HandsDealt(north=north, east=east, south=south, west=west)


def write_hands(hands: dict[Seat, Hand], first: Seat = Seat.NORTH) -> str:
    return f"{first}:" + " ".join(str(hands.get(seat, "-")) for seat in first.clockwise)
