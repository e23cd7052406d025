"""Reads the value and the section of one PBN tag: an auction, the play, a result or a table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from renonce.adapters.formats.record import Unreadable
from renonce.adapters.wording.notation import ENGLISH
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import PACK, TRICKS, Card, Hand
from renonce.domain.commands import PlayTrick
from renonce.domain.contract import BIDS, PASS, SKIPPED, Contract
from renonce.domain.laws import law77
from renonce.domain.seats import SEATS, Seat, Side

UNEXPLAINED = "Alert"
"""This is the note on a call that was alerted but not explained."""
_WORD = re.compile(r"=\d+=|\$\d+|[!?]+|\^[IS]|[^\s=$!?^]+|\S")
_CALLS = {bid: bid for bid in BIDS} | {bid[:-1]: bid for bid in BIDS if bid.endswith("NT")}
_CALLS |= {"PASS": PASS, "P": PASS, "X": "X", "XX": "XX", "DBL": "X", "RDBL": "XX", "^S": SKIPPED}
_CALL_ANNOTATION = re.compile(r"=\d+=|\$\d+|[!?]+|\^I")
_ANNOTATION = re.compile(r"=\d+=|\$\d+|[!?]+")
_CELL = re.compile(r"\^[RL]|[SHDC](?:10|[2-9TJQKA])|[-*+]|\S+")
_CARDS = {str(card): card for card in PACK} | {f"{c.suit}10": c for c in PACK if c[1] == "T"}
_MARKS = ("^R", "^L", "-", "+", "*")
_TABLE_CELL = re.compile(r'"[^"]*"|\S+')
_DOUBLING = re.compile(r"(?<=[1-7][SHDCN])(T?)(RD?|D|\*\*?)$")
_DOUBLINGS = {"D": "X", "*": "X", "R": "XX", "RD": "XX", "**": "XX"}
_RESULT = re.compile(r"\^?\s*(?:(\d{1,2})|(NS|EW)\s*(\d{1,2})(?:\s+(?:NS|EW)\s*(\d{1,2}))?)")
PASSED_OUT = ("pass", "p", "ap")


@dataclass(slots=True)
class Tag:
    """A tag with its section: the lines under it, each with its number."""

    name: str
    value: str
    line: int
    section: list[tuple[int, str]] = field(default_factory=list)
    from_header: bool = False

    @property
    def takes_rows(self) -> bool:
        return self.name in ("Auction", "Play") or self.name.removeprefix("Table").endswith("Table")

    @property
    def is_blank(self) -> bool:
        return not self.section and self.value.strip() in ("", "?")

    def as_written(self) -> str:
        value = self.value if self.name.endswith("Table") else escaped(self.value)
        return f'[{self.name} "{value}"]\n' + "".join(row.strip() + "\n" for _, row in self.section)


def escaped(value: str) -> str:
    return " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')


@dataclass(slots=True)
class AuctionSection:
    first: Seat
    calls: list[str] = field(default_factory=list)
    marks: list[tuple[int, str]] = field(default_factory=list)
    """Each is a call's place, counting from 1, with the number of its note or else `!`."""
    unread: int | None = None
    """This is the line of any text that follows the end of the section."""

    def add(self, word: str) -> bool:
        """Add one word, and tell whether it may appear in an auction."""
        if call := _CALLS.get(word):
            self.calls.append(call)
        elif word == "-" and not self.calls:
            self.first = self.first.lho
        elif word == "AP":
            needed = [PASS] * (3 if set(self.calls) - {PASS} else 4)
            while self.calls[-len(needed) :] != needed:
                self.calls.append(PASS)
        elif not _CALL_ANNOTATION.fullmatch(word):
            return word in ("*", "+")
        elif self.calls and (word == "!" or word[0] == "="):
            self.marks.append((len(self.calls), word.strip("=")))
        return True


def read_auction(tag: Tag) -> AuctionSection | None:
    """Return the auction, or `None` if it cannot be read."""
    if not (first := ENGLISH.seats.get(tag.value.strip().lower())):
        return None
    auction, ended = AuctionSection(first), False
    for line, text in tag.section:
        calls = [_CALLS.get(word, "") for word in text.upper().split()]
        if all(calls) and not ended:
            auction.calls += calls
            continue
        for word in _WORD.findall(text.upper()):
            if ended and (_CALL_ANNOTATION.fullmatch(word) or word in ("*", "-")):
                continue
            if ended or not auction.add(word):
                auction.unread = line
                return auction if ended or auction.calls[-3:] == [PASS] * 3 else None
            ended = word in ("AP", "*", "+")
    return auction


def is_all_calls(text: str) -> bool:
    return all(AuctionSection(Seat.NORTH).add(word) for word in _WORD.findall(text.upper()))


def explanations(notes: list[Tag], auction: Tag, play: Tag | None) -> dict[str, Tag]:
    """Return the auction's notes by number. The play numbers its own notes afresh."""
    found: dict[str, Tag] = {}
    for note in notes:
        after_the_play = play and auction.line < play.line < note.line
        number = note.value.partition(":")[0].strip()
        if not (after_the_play and number in found) and note.line >= auction.line:
            found.setdefault(number, note)
    return found


@lru_cache(maxsize=256)
def read_contract(written: str) -> Contract | None:
    """Read a contract. Some club programs write D for doubled and R for redoubled."""
    usual = _DOUBLING.sub(lambda found: found[1] + _DOUBLINGS[found[2]], written.upper())
    return ENGLISH.read_contract(usual)


def read_result_tag(written: str, declarer: Seat, contract: Contract | None) -> int | None:
    """Return declarer's tricks from a value such as `9`, `^9`, `+1` or `EW 4`, if it is sound."""
    if (tricks := read_tricks(written.lstrip("^ "), contract)) is not None:
        return tricks if 0 <= tricks <= TRICKS else None
    if not (match := _RESULT.fullmatch(written.upper())) or int(match[1] or match[3]) > TRICKS:
        return None
    tricks = int(match[1] or match[3])
    if match[2] and Side(match[2].lower()) is not declarer.side:
        return min(int(match[4]), TRICKS) if match[4] else TRICKS - tricks
    return tricks


def read_tricks(written: str, contract: Contract | None) -> int | None:
    """Return the tricks that `9`, `=` or `-2` stands for, which may be an impossible number."""
    if re.fullmatch("[0-9]{1,2}", written):
        return int(written)
    if contract and contract.level and re.fullmatch("=|[+-][0-9]{1,2}", written):
        return law77.BOOK + contract.level + int(written.replace("=", "0"))
    return None


def could_be_a_row(tag: Tag, text: str) -> bool:
    if tag.name == "Play":
        return all(word in _CARDS or word in _MARKS for word in _cells(text))
    if tag.name == "Auction":
        return is_all_calls(text)
    return tag.takes_rows and len(_TABLE_CELL.findall(text)) == len(tag.value.split(";"))


def _cells(text: str) -> list[str]:
    return _CELL.findall(_ANNOTATION.sub(" ", text).upper())


@dataclass(slots=True)
class PlaySection:
    """The rows of the Play section. Its columns are seats, clockwise from `first`, whoever led."""

    first: Seat
    rows: list[PlayTrick] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    continues: bool = False
    """A `+` says that play is to go on, so the Result counts only the tricks so far."""
    unread: int | None = None
    """This is the line of any text that follows the end of the section."""


def read_play(tag: Tag) -> PlaySection:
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
        return play
    if not first:
        raise Unreadable(tr("The Play tag does not name the seat of its first column."), tag.line)
    rows[-1].last = True
    play.continues &= not ended
    return play


def _fill(play: PlaySection, section: list[tuple[int, str]]) -> bool:
    """Fill the rows, counting cells rather than lines. Tell whether a `*` ended them."""
    rows, at_start, ended = play.rows, True, False
    for line, text in section:
        if at_start and not ended and (cards := _four_cards(text)):
            rows.append(PlayTrick(play.first, cards))
            play.lines.append(line)
            continue
        for word in _cells(text):
            if word == "*" or (ended and word == "-"):
                ended = True
                continue
            is_full = at_start and len(rows) >= TRICKS
            if ended or (is_full and word not in _CARDS and word not in _MARKS):
                play.unread = line
                return ended
            if at_start:
                rows.append(PlayTrick(play.first, []))
                play.lines.append(line)
            _add_cell(rows[-1], word, line)
            play.continues |= word == "+"
            at_start = len(rows[-1].cards) == len(SEATS)
    return ended


def _four_cards(text: str) -> list[Card | None] | None:
    try:
        first, second, third, fourth = text.split()
        return [_CARDS[first], _CARDS[second], _CARDS[third], _CARDS[fourth]]
    except (ValueError, KeyError):
        return None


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
    played = (filter(None, column) for column in columns)
    if all(hands[seat].issuperset(cards) for seat, cards in zip(seats, played, strict=True)):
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
    """Return the seat that holds each card of a row, if no two are from one hand."""
    seats = row.first.clockwise
    found = {
        column: seat
        for column, card in enumerate(row.cards)
        for seat, hand in hands.items()
        if card in hand
    }
    if len(set(found.values())) < len(SEATS) - row.cards.count(None):
        return seats  # The deal will then say which card is not held.
    others = iter(seat for seat in seats if seat not in found.values())
    return tuple(found.get(column) or next(others) for column in range(len(SEATS)))


def read_table(tag: Tag) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row's line and its cells by lower-case column. A broken row has no cells."""
    names = [re.sub(r"^[+-]|\\.*", "", column.strip()) for column in tag.value.lower().split(";")]
    lines = [(line, _TABLE_CELL.findall(text)) for line, text in tag.section]
    cells = [(line, cell) for line, row in lines for cell in row]
    if len(cells) % len(names) == 0:  # A row may be broken anywhere, so long as all add up.
        rows = [cells[at : at + len(names)] for at in range(0, len(cells), len(names))]
        lines = [(row[0][0], [cell for _, cell in row]) for row in rows]
    for line, row in lines:
        values = [cell.strip('"') for cell in row]
        yield line, dict(zip(names, values, strict=True)) if len(row) == len(names) else {}
