"""The Auction, Play and ScoreTable sections of a game."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from renonce.adapters.formats.pbn.games import Tag
from renonce.adapters.formats.record import Unreadable
from renonce.adapters.wording.notation import ENGLISH
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import PACK, TRICKS, Hand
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
class PlaySection:
    """Columns are seats, clockwise from the first, whoever led."""

    first: Seat
    rows: list[PlayTrick] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    continues: bool = False
    """`+`: play is to go on, so the Result counts only the tricks so far."""


def read_play(tag: Tag) -> PlaySection | None:
    first = ENGLISH.seats.get(tag.value.strip().lower())
    play = PlaySection(first or Seat.NORTH)
    rows, ended = play.rows, _fill(play, tag.section)
    if rows and len(rows[-1].cards) < len(SEATS):
        if not (ended or play.continues):
            message = tr("The play stops in the middle of a row, with no *. Is the file cut off?")
            raise Unreadable(message, play.lines[-1])
        rows[-1].cards += [None] * (len(SEATS) - len(rows[-1].cards))
    while rows and not any(rows[-1].cards):
        del rows[-1], play.lines[-1]
    if not rows:
        return None
    if not first:
        raise Unreadable(tr("The Play tag does not name the seat of its first column."), tag.line)
    rows[-1].last = True
    play.continues &= not ended
    return play


def _fill(play: PlaySection, section: list[tuple[int, str]]) -> bool:
    """Fill the rows, counting cells rather than lines. Says whether a `*` ended them."""
    rows, at_start, card_of = play.rows, True, _CARDS.get
    for line, text in section:
        cards = [*map(card_of, text.split())]
        if at_start and len(cards) == len(SEATS) and all(cards):
            rows.append(PlayTrick(play.first, cards))
            play.lines.append(line)
            continue
        for word in _CELL.findall(_ANNOTATION.sub(" ", text).upper()):
            if word == "*":
                return True
            if at_start:
                if len(rows) >= TRICKS and word not in _CARDS and word not in "-+^R^L":
                    return False
                rows.append(PlayTrick(play.first, []))
                play.lines.append(line)
            _add_cell(rows[-1], word, line)
            play.continues |= word == "+"
            at_start = len(rows[-1].cards) == len(SEATS)
    return False


def _add_cell(row: PlayTrick, word: str, line: int) -> None:
    seat = row.first.clockwise[len(row.cards)]
    if word == "^R":
        row.marked += (seat,)
    elif word == "^L":
        row.leader = seat
    elif word in _CARDS or word in ("-", "+", "--"):
        row.cards.append(_CARDS.get(word))
    else:
        raise Unreadable(tr("“{word}” in the play is not a card.", word=word[:40]), line)


def move_to_holders(play: PlaySection, hands: dict[Seat, Hand]) -> bool:
    """Mend the rows that are out of seat order, and say whether there were any."""
    seats, columns = play.first.clockwise, zip(*[row.cards for row in play.rows], strict=True)
    if len(hands) < len(SEATS):
        return False
    if all(hands[seat].issuperset(column) for seat, column in zip(seats, columns, strict=True)):
        return False
    moved = False
    for row in play.rows:
        holders = _holders(row, hands)
        moved |= holders != seats
        to_holder = dict(zip(seats, holders, strict=True))
        row.cards = [row.cards[holders.index(seat)] for seat in seats]
        row.leader = row.leader and to_holder[row.leader]
        row.marked = tuple(to_holder[seat] for seat in row.marked)
    return moved


def _holders(row: PlayTrick, hands: dict[Seat, Hand]) -> tuple[Seat, ...]:
    """A row out of seat order has one reading, if it has at most one card from each hand."""
    seats = row.first.clockwise
    found = {
        column: seat
        for column, card in enumerate(row.cards)
        for seat, hand in hands.items()
        if card in hand
    }
    if len(set(found.values())) < len(SEATS) - row.cards.count(None):
        return seats  # Left where they stand, for the deal to say which is not held.
    others = iter(seat for seat in seats if seat not in found.values())
    return tuple(found.get(column) or next(others) for column in range(len(SEATS)))


def read_table(tag: Tag) -> list[dict[str, str]]:
    names = [re.sub(r"^[+-]|\\.*", "", column.strip()) for column in tag.value.split(";")]
    text = " ".join(text for _, text in tag.section)
    cells = [cell.strip('"') for cell in re.findall(r'"[^"]*"|\S+', text)]
    with suppress(ValueError):
        rows = zip(*[iter(cells)] * len(names), strict=True)
        return [dict(zip(names, row, strict=True)) for row in rows]
    return []
