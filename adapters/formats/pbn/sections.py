"""The Auction, Play and ScoreTable sections of a game."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from operator import contains
from typing import cast

from renonce.adapters.formats.pbn.games import Tag
from renonce.adapters.formats.record import Unreadable
from renonce.adapters.wording.notation import ENGLISH
from renonce.adapters.wording.terms import say
from renonce.domain.cards import PACK, Card, Hand
from renonce.domain.commands import PlayTrick
from renonce.domain.contract import BIDS, PASS, SKIPPED
from renonce.domain.seats import SEATS, Seat

_ANNOTATION = re.compile(r"=\d+=|\$\d+|[!?]+")
_CELL = re.compile(r"\^[RL]|[SHDC](?:10|[2-9TJQKA])|[-*+]|\S+")
_CARDS = {str(card): card for card in PACK} | {f"{c.suit}10": c for c in PACK if c[1] == "T"}
_CALLS = {bid: bid for bid in BIDS} | {bid[:-1]: bid for bid in BIDS if bid.endswith("NT")}
_CALLS |= {"PASS": PASS, "P": PASS, "X": "X", "XX": "XX", "DBL": "X", "RDBL": "XX", "^S": SKIPPED}


def read_auction(tag: Tag) -> tuple[Seat, tuple[str, ...]] | None:
    """Who called first, and the calls. `None` if it cannot be read."""
    first = ENGLISH.seats.get(tag.value.strip().lower())
    text = " ".join([text for _, text in tag.section]).upper()
    calls: list[str] = []
    for word in _ANNOTATION.sub(" ", text).replace("^I", " ").split():
        if call := _CALLS.get(word):
            calls.append(call)
        elif word == "-" and first and not calls:
            first = first.lho
        elif word == "AP":
            needed = [PASS] * (3 if set(calls) - {PASS} else 4)
            while calls[-len(needed) :] != needed:
                calls.append(PASS)
            break
        elif word in "*+" or calls[-3:] == [PASS] * 3:
            break
        else:
            return None
    return (first, tuple(calls)) if first else None


@dataclass(slots=True)
class Row:
    line: int
    cells: list[Card | None] = field(default_factory=list)
    revokes: tuple[int, ...] = ()
    leader: int | None = None


@dataclass(slots=True)
class PlaySection:
    first: Seat
    rows: list[Row]
    continues: bool
    """`+`: play is to go on, so the Result counts only the tricks so far."""
    moved: bool = False


def read_play(tag: Tag) -> PlaySection | None:
    rows: list[Row] = []
    cells = _cells(tag, rows)
    ending = cells[-1] if cells and cells[-1] == "*" else "+" if "+" in cells else None
    if rows and len(rows[-1].cells) < len(SEATS) and not ending:
        message = say("The play stops in the middle of a row, with no *. Is the file cut off?")
        raise Unreadable(message, rows[-1].line)
    while rows and not any(rows[-1].cells):
        rows.pop()
    if not rows:
        return None
    if not (first := ENGLISH.seats.get(tag.value.strip().lower())):
        raise Unreadable(say("The Play tag does not name the seat of its first column."), tag.line)
    return PlaySection(first, rows, continues=ending == "+")


def _cells(tag: Tag, rows: list[Row]) -> list[str]:
    """Fill the rows, counting cells rather than lines. Gives the marks that are not cards."""
    signs: list[str] = []
    for line, text in tag.section:
        cards: list[Card | None] = list(map(_CARDS.get, text.split()))
        at_start = not rows or len(rows[-1].cells) == len(SEATS)
        if at_start and len(cards) == len(SEATS) and None not in cards:
            rows.append(Row(line, cards))
            continue
        for word in _CELL.findall(_ANNOTATION.sub(" ", text).upper()):
            if word == "*":
                return [*signs, word]
            if not rows or len(rows[-1].cells) == len(SEATS):
                if len(rows) >= 13 and word not in _CARDS and word not in "-+^R^L":
                    return signs
                rows.append(Row(line))
            _add_cell(rows[-1], word, line)
            signs += [word] * (word == "+")
    return signs


def _add_cell(row: Row, word: str, line: int) -> None:
    if word == "^R":
        row.revokes += (len(row.cells),)
    elif word == "^L":
        row.leader = len(row.cells)
    elif word in _CARDS or word in ("-", "+", "--"):
        row.cells.append(_CARDS.get(word))
    else:
        raise Unreadable(say("“{word}” in the play is not a card.", word=word[:40]), line)


def tricks_of(play: PlaySection, hands: dict[Seat, Hand]) -> list[PlayTrick]:
    """Columns are seats, clockwise from the first, whoever led."""
    columns, tricks = play.first.clockwise, []
    held = [hands.get(seat, Hand()) for seat in columns]
    for row in play.rows:
        seats = columns
        if all(map(contains, held, row.cells)):
            cards = dict(zip(seats, row.cells, strict=False))
        else:
            seats = _holders(row, columns, hands)
            play.moved |= seats != columns
            cards = {seat: card for seat, card in zip(seats, row.cells, strict=False) if card}
        leader = None if row.leader is None else seats[row.leader]
        marked = tuple(seats[column] for column in row.revokes) if row.revokes else ()
        tricks.append(
            PlayTrick(cast("dict[Seat, Card]", cards), leader, marked, row is play.rows[-1])
        )
    return tricks


def _holders(row: Row, columns: tuple[Seat, ...], hands: dict[Seat, Hand]) -> tuple[Seat, ...]:
    """A row out of seat order has one reading, if it has at most one card from each known hand."""
    found = {
        column: seat
        for column, card in enumerate(row.cells)
        for seat, hand in hands.items()
        if card in hand
    }
    cards = len(row.cells) - row.cells.count(None)
    if len(hands) < len(SEATS) or len(set(found.values())) < cards:
        return columns  # Left where they stand, for the deal to say which is not held.
    others = iter(seat for seat in columns if seat not in found.values())
    return tuple(found.get(column) or next(others) for column in range(len(SEATS)))


def read_table(tag: Tag) -> list[dict[str, str]]:
    names = [re.sub(r"^[+-]|\\.*", "", column.strip()) for column in tag.value.split(";")]
    text = " ".join(text for _, text in tag.section)
    cells = [cell.strip('"') for cell in re.findall(r'"[^"]*"|\S+', text)]
    with suppress(ValueError):
        rows = zip(*[iter(cells)] * len(names), strict=True)
        return [dict(zip(names, row, strict=True)) for row in rows]
    return []
