"""Builds a session's sheet from the words of a scoring file, whichever reader found them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from renonce.adapters.formats.hands import hand_of, hands_dealt, read_holding
from renonce.adapters.formats.record import Unreadable, one_line
from renonce.adapters.formats.session import ranking, refusals
from renonce.adapters.formats.session.ranking import (
    RankedPair,
    RankingRow,
    read_figure,
    read_number,
    read_rank,
)
from renonce.adapters.formats.session.refusals import (
    MOST_BOARDS,
    MOST_DEALS,
    MOST_LINES,
    Rejected,
    bad,
    place,
    placed,
)
from renonce.adapters.formats.session.results import KeyedResult, Result, read_result
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import SUITS, Card, Hand
from renonce.domain.events import HandsDealt
from renonce.domain.laws import law02
from renonce.domain.seats import Seat, Side
from renonce.domain.session.published import Points, Published
from renonce.domain.session.score_sheet import (
    HOME,
    VISITORS,
    Board,
    Entry,
    Room,
    ScoreSheet,
    Scoring,
    TravellerLine,
)

_SIDE_FIRST = re.compile(r"(NS|EW)([0-9]+)")
_PAIR = re.compile(r"([A-Z]{0,2})0{0,6}([0-9]{1,6})(NS|EW)?")
_SPACERS = re.compile(r"[\s:/()\[\]-]")
_TEAMS = {Room.OPEN: (HOME, VISITORS), Room.CLOSED: (VISITORS, HOME)}


class PairNumber(NamedTuple):
    section: str
    number: int
    side: str
    """This is `NS` or `EW`, as the file writes it or else as the pair sat."""
    suffixed: bool


class Seating(NamedTuple):
    board: int
    ns: PairNumber | None
    ew: PairNumber | None


@lru_cache(maxsize=8192)
def _read_pair(written: str, section: str, side: str) -> PairNumber | None:
    """Read a pair's number. Programs write 0 for a pair that is missing."""
    text = _SPACERS.sub("", written).upper()
    if text in ("", "?", "BYE", "PHANTOM"):
        return None
    if side_first := _SIDE_FIRST.fullmatch(text):
        text = side_first[2] + side_first[1]
    if not (match := _PAIR.fullmatch(text)):
        raise bad(N_("A pair's number"), written)
    if not int(match[2]):
        return None
    return PairNumber(match[1] or section, int(match[2]), match[3] or side, bool(match[3]))


def _read_side(written: str) -> str:
    side = _SPACERS.sub("", written).upper()
    return side if side in ("NS", "EW") else ""


def read_section(written: str) -> str:
    """Return a section's letters. Some programs number their sections instead."""
    text = written.strip().upper()
    if re.fullmatch("[0-9]{1,2}", text) and 1 <= int(text) <= len(ascii_uppercase):
        return ascii_uppercase[int(text) - 1]
    if not re.fullmatch("[A-Z]{0,2}", text):
        raise bad(N_("A section"), written)
    return text


class PairKeys:
    """Names each pair, with a section or a side only if its number alone would be ambiguous."""

    def __init__(self, listed: Iterable[PairNumber], seatings: list[Seating]) -> None:
        seated = {pair for each in seatings for pair in (each.ns, each.ew) if pair}
        sided = {*listed, *(pair for pair in seated if pair.suffixed)}
        sections = {(pair.section, pair.number) for pair in sided | seated if pair.section}
        self._by_section = len(sections) > len({number for _, number in sections})
        north_south = {self._bare(pair) for pair in sided if pair.side == "NS"}
        self._two_fields = self._sharing_numbers(seatings)
        for pair in sided:
            if pair.side == "EW" and self._bare(pair) in north_south:
                self._two_fields.add(self._section(pair))

    def of(self, pair: PairNumber) -> str:
        side = pair.side if self._section(pair) in self._two_fields else ""
        return f"{self._section(pair)}{pair.number}{side}"

    def _section(self, pair: PairNumber) -> str:
        return pair.section if self._by_section else ""

    def _bare(self, pair: PairNumber) -> tuple[str, int]:
        return self._section(pair), pair.number

    def _sharing_numbers(self, seatings: list[Seating]) -> set[str]:
        """Return the sections where most numbers play a board both ways. A single one is a slip."""
        boards: dict[tuple[str, str], dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
        for board, *pairs in seatings:
            for pair in filter(None, pairs):
                boards[self._section(pair), pair.side][pair.number].add(board)
        found = set()
        for section in {section for section, _ in boards}:
            ns, ew = boards[section, "NS"], boards[section, "EW"]
            both_ways = [number for number in ns.keys() & ew.keys() if ns[number] & ew[number]]
            if 2 * len(both_ways) > min(len(ns), len(ew)):
                found.add(section)
        return found


class FiledRow(NamedTuple):
    """A line of results, as written."""

    board: int
    keyed: KeyedResult
    ns: str = ""
    ew: str = ""
    section: str = ""
    table: str = ""
    round: str = ""
    room: Room | None = None
    line: int | None = None
    points: tuple[str, str] = ("", "")
    hands: HandsDealt | None = None
    """The deal at this table, in a file that may give a board several."""


class SheetBuilder:
    """Collects boards, pairs and results in any order. `finish` returns the sheet."""

    def __init__(self, sheet: ScoreSheet) -> None:
        self.sheet = sheet
        self._boards: dict[int, Board] = {}
        self.has_two_winners = self.points_are_percent = False
        self._deals: dict[int, list[HandsDealt]] = defaultdict(list)
        self._listed: list[tuple[PairNumber, RankingRow]] = []
        self._rows: list[tuple[FiledRow, Seating, Result]] = []

    def add_board(self, board: Board, *, may_differ: bool = False) -> None:
        """Add a board. It `may_differ` from itself if it was fouled, or in another section."""
        known = self._boards.get(board.number, board)
        deals = self._deals[board.number]
        if board.hands and board.hands not in deals:
            if deals and not may_differ:
                message = tr("The file gives two different deals. Load one session at a time.")
                raise Rejected(message, code=refusals.OTHER_HANDS, place=place(board.number))
            if len(deals) >= MOST_DEALS:
                raise placed(refusals.too_many_deals(MOST_DEALS), place(board.number))
            deals.append(board.hands)
        self._boards[board.number] = Board(
            number=board.number,
            dealer=known.dealer or board.dealer,
            vulnerable=known.vulnerable or board.vulnerable,
            hands=deals[0] if len(deals) == 1 else None,
            deals=tuple(deals) if len(deals) > 1 else (),
        )
        if len(self._boards) > MOST_BOARDS:
            raise refusals.too_many_boards(MOST_BOARDS)

    def add_pair(self, listed: RankingRow) -> None:
        if pair := _read_pair(listed.number, listed.section, _read_side(listed.direction)):
            self._listed.append((pair, listed))

    def add_teams(self, names: Mapping[str, str], players: Mapping[str, Iterable[str]]) -> None:
        self.sheet.scoring = Scoring.TEAMS
        self.sheet.entries = [
            Entry(key=key, team=one_line(names.get(key)) or None, players=_names(players[key]))
            for key in (HOME, VISITORS)
        ]

    def add_row(self, row: FiledRow) -> None:
        """Add a result. If the file marks the vulnerability, its board must be added first."""
        if len(self._rows) >= MOST_LINES:
            raise refusals.too_many_lines(MOST_LINES)
        if row.board not in self._boards:
            self.add_board(Board(number=row.board))
        vulnerable = self._boards[row.board].vulnerable or law02.vulnerability(row.board)
        try:
            ns, ew = _read_pair(row.ns, row.section, "NS"), _read_pair(row.ew, row.section, "EW")
            result = read_result(row.keyed, vulnerable)
        except Unreadable as error:
            raise placed(error, place(row.board, row.ns, row.room), row.line) from None
        self._rows.append((row, Seating(row.board, ns, ew), result))

    def finish(self) -> ScoreSheet:
        sheet = self.sheet
        keys = PairKeys(
            [pair for pair, _ in self._listed], [seating for _, seating, _ in self._rows]
        )
        sections = {row.section for row, _, _ in self._rows}
        has_sections = len(sections) > 1
        sheet.section = None if has_sections else next(filter(None, sections), None)
        sheet.boards = [self._boards[number] for number in sorted(self._boards)]
        points = []
        for row, seating, result in self._rows:
            ns, ew = (keys.of(pair) if pair else None for pair in (seating.ns, seating.ew))
            table, deals = read_number(row.table), self._boards[row.board].deals
            line = TravellerLine(
                board=row.board,
                ns=_TEAMS[row.room][0] if row.room else ns,
                ew=_TEAMS[row.room][1] if row.room else ew,
                table=f"{row.section if has_sections else ''}{table}" if table else None,
                round=read_number(row.round),
                room=row.room,
                contract=result.contract,
                declarer=result.declarer,
                tricks=result.tricks,
                score_ns=result.score_ns,
                split=result.split,
                percent_ns=result.percents[0],
                percent_ew=result.percents[1],
                cancelled=result.cancelled,
                group=deals.index(row.hands) + 1 if deals and row.hands else None,
            )
            if line.is_scored or line.ns or line.ew:
                sheet.lines.append(line)
            for_ns, for_ew = map(read_figure, row.points)
            if (ns or ew) and (for_ns is not None or for_ew is not None):
                points.append(Points(board=row.board, ns=ns, ew=ew, for_ns=for_ns, for_ew=for_ew))
        sheet.entries = self._entries(keys)
        sheet.only_ranked = self._only_ranked(keys)
        sheet.published = self._published(keys, points)
        return sheet

    def _published(self, keys: PairKeys, points: Sequence[Points]) -> Published | None:
        sat = Counter((line.entry(side), side) for line in self.sheet.lines for side in Side)
        pairs = []
        for pair, row in self._listed:
            key = keys.of(pair)
            mostly = "EW" if sat[key, Side.EW] > sat[key, Side.NS] else "NS"
            pairs.append(RankedPair(key, pair.section, pair.side or mostly, row))
        by = ranking.ranked_by((row for _, row in self._listed), self.sheet.scoring)
        if not (by or points or self.has_two_winners):
            return self.sheet.published
        placings = ranking.placings(pairs, by, has_two_winners=self.has_two_winners) if by else ()
        by_side = any((each.field or "").endswith(("NS", "EW")) for each in placings)
        return Published(
            ranked_by=by,
            ranking=placings,
            points=tuple(points),
            points_are_percent=self.points_are_percent,
            has_two_winners=by_side if placings else self.has_two_winners,
        )

    def _only_ranked(self, keys: PairKeys) -> int:
        """Count the results that the file's own ranking includes, and that it does not hold.

        A missing result leaves two pairs short. One pair alone may have been credited with a bye.
        """
        ranked = {
            keys.of(pair): boards
            for pair, row in self._listed
            if (boards := read_number(row.boards_tonight))
        }
        if not ranked:
            return 0
        held = Counter(key for line in self.sheet.lines for key in (line.ns, line.ew))
        short = [boards - held[key] for key, boards in ranked.items() if 0 < held[key] < boards]
        return sum(short) // 2 if len(short) > 1 else 0

    def _entries(self, keys: PairKeys) -> list[Entry]:
        entries = {entry.key: entry for entry in self.sheet.entries}
        for pair, listed in self._listed:
            if (key := keys.of(pair)) in entries:
                raise Rejected(tr("Pair {pair} is listed twice.", pair=key), code="pair-twice")
            entries[key] = Entry(
                key=key,
                players=_names(listed.players),
                filed_rank=read_rank(listed.rank),
                filed_percent=read_figure(listed.percent),
            )
        for line in self.sheet.lines:
            for seated in (line.ns, line.ew):
                if seated and seated not in entries:
                    entries[seated] = Entry(key=seated)
        pairs = {pair for _, seating, _ in self._rows for pair in (seating.ns, seating.ew) if pair}
        sections = {keys.of(e): e.section for e in (*sorted(pairs), *dict(self._listed))}
        if len(set(sections.values())) < 2:
            return list(entries.values())
        return [
            each.model_copy(update={"section": sections.get(key) or None})
            for key, each in entries.items()
        ]


def board_number(written: str) -> int:
    if not re.fullmatch("0{0,4}[1-9][0-9]{0,3}", written.strip()):
        raise bad(N_("A board's number"), written)
    return int(written)


def dealt(hands: Mapping[Seat, Hand]) -> HandsDealt | None:
    """Return the hands, or `None` for the four empty hands of a board that was not dealt."""
    held = {seat: hand for seat, hand in hands.items() if hand}
    return hands_dealt(held) if held else None


def board_of(number: int, holdings: Mapping[Seat, Sequence[str]]) -> Board:
    """Build a board from each seat's four holdings, spades first."""
    hands = {}
    try:
        for seat, written in holdings.items():
            cards: list[Card] = []
            for suit, holding in zip(SUITS, written, strict=True):
                cards += read_holding(suit, "".join(holding.split())[:40])
            hands[seat] = hand_of(cards)
    except Unreadable as error:
        raise placed(error, place(number)) from None
    return Board(number=number, hands=dealt(hands))


def _names(written: Iterable[str]) -> tuple[str, ...]:
    names = dict.fromkeys(map(one_line, written))
    return tuple(name for name in names if name not in ("", "?", "-"))


class Match:
    """Collects the teams of a match. The home team sits North-South in the open room."""

    def __init__(self) -> None:
        self.is_played = False
        self._names: dict[str, str] = {}
        self._players: dict[str, list[str]] = {HOME: [], VISITORS: []}

    def seat(
        self, room: Room, home: str, visitors: str, players: Mapping[Seat, str], line: int
    ) -> None:
        self.is_played = True
        if home and visitors:
            if self._names and {home, visitors} != set(self._names.values()):
                raise refusals.several_matches(line)
            if room is Room.OPEN or not self._names:
                self._names = {HOME: home, VISITORS: visitors}
        for seat, name in players.items():
            at_home = (seat.side is Side.NS) == (room is Room.OPEN)
            self._players[HOME if at_home else VISITORS].append(name)

    def enter(self, builder: SheetBuilder) -> None:
        builder.add_teams(self._names, self._players)
