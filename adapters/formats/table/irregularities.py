"""The lines of a table record that tell of an irregularity, a finding on it, or a choice."""

from collections.abc import Callable

from renonce.adapters.formats.hands import hand_of, read_hands, write_hands
from renonce.adapters.formats.record import Unreadable
from renonce.adapters.formats.table.words import LineWords
from renonce.adapters.wording.notation import plain
from renonce.adapters.wording.terms import tr
from renonce.domain import events as e
from renonce.domain.cards import Card, Suit
from renonce.domain.commands import DealCommand, PlayCard
from renonce.domain.contract import Call
from renonce.domain.irregularities import Occasion, Option
from renonce.domain.points import (
    ANSWERS,
    UNKNOWN,
    Circumstance,
    Citation,
    HandsLeft,
    Manner,
    Point,
    SomeCards,
    Specified,
    Tricks,
)
from renonce.domain.seats import Seat
from renonce.domain.values import Text


def _some_cards(words: LineWords) -> SomeCards:
    cards = [words.card()]
    while plain(words.peek()) in words.notation.cards:
        cards.append(words.card())
    return SomeCards.of(cards)


def _specified(words: LineWords) -> Specified:
    seat, suits = words.seat(), []
    while words and plain(words.peek()) in words.notation.suits:
        suits.append(words.suit())
    return Specified.of(seat, suits)


def _hands_left(words: LineWords) -> str:
    hands = read_hands(words.text(), words.notation)
    hand_of([card for hand in hands.values() for card in hand])  # No card may be in two hands.
    sizes = {len(hands.get(seat, ())) for seat in Seat}
    if len(sizes) > 1 or 0 in sizes:
        raise Unreadable(tr("Give all four hands, each with the same number of cards."))
    return write_hands(hands)


_READERS: dict[object, Callable[[LineWords], object]] = {
    Seat: LineWords.seat,
    Suit: LineWords.suit,
    Card: LineWords.card,
    SomeCards: _some_cards,
    Call: LineWords.call,
    Specified: _specified,
    Tricks: LineWords.total,
    Citation: LineWords.clause,
    HandsLeft: _hands_left,
}
SAID_ALONE = (Circumstance.MISLED, Circumstance.DUMMY_SEEN)
"""These findings are lines by themselves."""


def report(words: LineWords) -> list[DealCommand]:
    """Read an occasion, and then any number of points, each with its answer."""
    occasion = words.choice({str(each): each for each in Occasion})
    return [e.IrregularityReported(occasion=occasion), *(findings(words) if words else [])]


def extra_card(words: LineWords) -> list[DealCommand]:
    found = e.ExtraCardFound(seat=words.seat(), card=words.card(), trick=words.trick())
    return [found, *(findings(words) if words else [])]


def findings(words: LineWords) -> list[DealCommand]:
    found: list[DealCommand] = []
    while words or not found:
        point = words.choice({str(each): each for each in (*Point, *Circumstance, *Manner)})
        if isinstance(point, Circumstance):
            found.append(circumstance(point))
        elif isinstance(point, Manner):
            found.append(e.PointFound(point=Point.MANNER, answer=point))
        else:
            found.append(finding(point, words))
    return found


def finding(point: Point, words: LineWords) -> e.PointFound:
    """Read a point's answer. Somebody's own words take the rest of the line."""
    if ANSWERS[point] is Text and words.left != UNKNOWN:
        return e.WordsTakenDown(point=point, answer=words.text())
    return e.PointFound(point=point, answer=answer(point, words))


def incident(words: LineWords) -> list[DealCommand]:
    """Read a call under any other Law: its clause, perhaps a seat, and the facts in words."""
    law = finding(Point.LAW, words)
    is_seated = words.peek().lower() in (*words.notation.seats, UNKNOWN)
    seat = answer(Point.SEAT, words) if is_seated else UNKNOWN
    return [
        e.IrregularityReported(occasion=Occasion.OTHER_LAW),
        law,
        e.PointFound(point=Point.SEAT, answer=seat),
        e.WordsTakenDown(point=Point.FACTS, answer=words.text()),
    ]


def circumstance(which: Circumstance) -> e.PointFound:
    return e.PointFound(point=Point.CIRCUMSTANCE, answer=which)


def answer(point: Point, words: LineWords) -> str:
    if words.accept(UNKNOWN):
        return UNKNOWN
    if reader := _READERS.get(kind := ANSWERS[point]):
        return str(reader(words))
    return words.choice({str(each): str(each) for each in kind})  # type: ignore[attr-defined]


def accept(words: LineWords) -> DealCommand:
    return e.OptionChosen(option=Option.ACCEPT, by=words.seat() if words else None)


def refuse(words: LineWords) -> list[DealCommand]:
    """Read who refuses, or the penalty card that is then played."""
    if words.peek().lower() in words.notation.seats:
        return [e.OptionChosen(option=Option.REFUSE, by=words.seat())]
    return [e.CardRefused(), *([PlayCard(words.card())] if words else [])]


def require(words: LineWords) -> DealCommand:
    demands = (each for each in Option if each.startswith("require "))
    option = words.choice({each.removeprefix("require "): each for each in demands})
    return e.OptionChosen(option=option, suits=(words.suit(),) if option.names_a_suit else ())


def line(event: e.IrregularityReported | e.PointFound | e.OptionChosen) -> str:
    match event:
        case e.IrregularityReported():
            return f"irregularity {event.occasion}"
        case e.WordsTakenDown():  # The writer adds the words, where it may give any.
            return f"found {event.point} {UNKNOWN}"
        case e.PointFound() if event.point is Point.CIRCUMSTANCE and event.answer in SAID_ALONE:
            return event.answer
        case e.PointFound() if event.point in (Point.COMPARABLE, Point.SPECIFIED):
            return f"{event.point} {event.answer}"
        case e.PointFound():
            return f"found {event.point} {event.answer}"
    names_him = event.by and event.option in (Option.ACCEPT, Option.REFUSE)
    return " ".join([event.option, *event.suits, *([str(event.by)] if names_him else [])])
