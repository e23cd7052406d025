"""Builds a session's sheet from the words of a scoring file, whichever reader found them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

from renonce.adapters.formats.hands import hand_of, hands_dealt, read_holding
from renonce.adapters.formats.record import Unreadable, one_line
from renonce.adapters.formats.session import matches, ranking, refusals
from renonce.adapters.formats.session.matches import MatchRow
from renonce.adapters.formats.session.pair_numbers import (
    PairKeys,
    PairNumber,
    Seating,
    read_pair,
    read_side,
)
from renonce.adapters.formats.session.ranking import (
    RankedPair,
    RankingRow,
    read_figure,
    read_number,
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
from renonce.adapters.formats.session.results import (
    KeyedResult,
    Result,
    award_in,
    read_result,
    unreadable,
)
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import SUITS, Card, Hand
from renonce.domain.contract import Vulnerability
from renonce.domain.events import HandsDealt
from renonce.domain.laws import law02
from renonce.domain.rulings import WHOLE
from renonce.domain.seats import Seat, Side
from renonce.domain.session import oddities
from renonce.domain.session.oddities import Flaw, Oddity
from renonce.domain.session.published import Points, Published, RankedBy
from renonce.domain.session.score_sheet import (
    AT_TEAMS,
    HOME,
    VISITORS,
    Board,
    Entry,
    Room,
    ScoreSheet,
    Scoring,
    TravellerLine,
)

_FEW = 2
_TEAMS = {Room.OPEN: (HOME, VISITORS), Room.CLOSED: (VISITORS, HOME)}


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
    remark: Flaw | None = None


class SheetBuilder:
    """Collects boards, pairs and results in any order. `finish` returns the sheet."""

    def __init__(self, sheet: ScoreSheet) -> None:
        self.sheet = sheet
        self._boards: dict[int, Board] = {}
        self.has_two_winners = self.points_are_percent = False
        self.may_be_teams = False
        """The file does not say what it is of, so the way that the tables are seated decides."""
        self.match_scoring = ""
        self.not_scored: Rejected | None = None
        """Such an event gives only its ranking and its hands. With no ranking, it is refused."""
        self.is_by_points = False
        self._matches: list[MatchRow] = []
        self._deals: dict[int, list[HandsDealt]] = defaultdict(list)
        self._named: dict[str, str] = {}
        self._listed: list[tuple[PairNumber, RankingRow]] = []
        self._rows: list[tuple[FiledRow, Seating, Result]] = []

    def add_board(self, board: Board, *, may_differ: bool = False) -> None:
        """Add a board. It `may_differ` from itself if it was fouled, or in another section."""
        if odd := oddities.of_the_hands(board):
            self.note(odd)
            board = board.model_copy(update={"hands": None})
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

    def read_hands(self, board: int, holdings: Mapping[Seat, Sequence[str]]) -> Board:
        """Read a board from each seat's four holdings, spades first."""
        hands = {}
        try:
            for seat, written in holdings.items():
                cards: list[Card] = []
                for suit, holding in zip(SUITS, written, strict=True):
                    cards += read_holding(suit, "".join(holding.split())[:40])
                hands[seat] = hand_of(cards)
        except Unreadable:
            self.note(Oddity(flaw=Flaw.UNREADABLE_HANDS, board=board))
            return Board(number=board)
        return Board(number=board, hands=dealt(hands))

    def note(self, odd: Oddity) -> None:
        if len(self.sheet.oddities) >= MOST_LINES:
            raise refusals.too_odd(self.sheet.oddities[0], MOST_LINES)
        self.sheet.oddities.append(odd)

    def section(self, written: str) -> str:
        """Return a section's letters. Some programs number their sections, or name them."""
        text = written.strip("- ").upper()
        if re.fullmatch("[0-9]{1,2}", text) and 1 <= int(text) <= len(ascii_uppercase):
            return ascii_uppercase[int(text) - 1]
        if re.fullmatch("[A-Z]{0,2}", text):
            return text
        if text not in self._named:
            words = re.findall("[A-Z]+", text)
            letters = (*(each[0] for each in sorted(words, key=len)), *ascii_uppercase)
            if not (free := [each for each in letters if each not in self._named.values()]):
                raise bad(N_("A section"), written)
            self._named[text] = free[0]
        return self._named[text]

    def add_pair(self, listed: RankingRow, line: int | None = None) -> None:
        try:
            if pair := read_pair(listed.number, listed.section, read_side(listed.direction)):
                self._listed.append((pair, listed))
        except Unreadable:
            self.note(unreadable(listed.number).model_copy(update={"file_line": line}))

    def add_teams(self, names: Mapping[str, str], players: Mapping[str, Iterable[str]]) -> None:
        self.sheet.scoring = Scoring.TEAMS
        self.sheet.entries = [
            Entry(key=key, team=one_line(names.get(key)) or None, players=_names(players[key]))
            for key in (HOME, VISITORS)
        ]

    def add_match(self, row: MatchRow, line: int | None = None) -> None:
        if self.not_scored:
            return
        if len(self._matches) >= MOST_LINES:
            raise refusals.too_many_lines(MOST_LINES)
        for written in row.entries:
            try:
                read_pair(written, row.section, "")
            except Unreadable:
                self.note(unreadable(written).model_copy(update={"file_line": line}))
                row = row._replace(entries=matches.without(written, row.entries))
        self._matches.append(row)

    def add_row(self, row: FiledRow) -> None:
        """Add a result. If the file marks the vulnerability, its board must be added first."""
        if len(self._rows) >= MOST_LINES:
            raise refusals.too_many_lines(MOST_LINES)
        if row.board not in self._boards:
            self.add_board(Board(number=row.board))
        if self.not_scored:
            return
        result, pairs = read_result(row.keyed, self._vulnerable(row.board)), []
        for written, side in ((row.ns, "NS"), (row.ew, "EW")):
            try:
                pairs.append(read_pair(written, row.section, side))
            except Unreadable:
                pairs.append(None)
                result = replace(result, odd=unreadable(written))
        if row.remark:
            result = replace(result, odd=Oddity(flaw=row.remark))
        ns, ew = reversed(pairs) if row.remark is Flaw.WRONG_DIRECTION else pairs
        self._rows.append((row, Seating(row.board, ns, ew, row.round), result))

    def _vulnerable(self, board: int) -> Vulnerability:
        return self._boards[board].vulnerable or law02.vulnerability(board)

    @property
    def _in_matches(self) -> bool:
        return self.sheet.scoring in AT_TEAMS or bool(self._matches)

    def finish(self) -> ScoreSheet:
        sheet = self.sheet
        seatings = [seating for _, seating, _ in self._rows]
        if self.may_be_teams and _are_of_teams(seatings):
            sheet.scoring = Scoring.TEAMS
        keys = PairKeys([pair for pair, _ in self._listed], seatings, in_matches=self._in_matches)
        sections = {row.section for row, _, _ in self._rows}
        sheet.section = None if len(sections) > 1 else next(filter(None, sections), None)
        sheet.boards = [self._boards[number] for number in sorted(self._boards)]
        self._find_awards()
        points = list(self._enter_lines(keys, has_sections=len(sections) > 1))
        listed = self._ranked_pairs(keys)
        sheet.entries = self._entries(keys, listed)
        sheet.only_ranked = self._only_ranked(listed)
        sheet.published = self._published(keys, listed, points)
        if self.not_scored and not sheet.has_totals:
            raise self.not_scored
        played = sheet.published.matches if sheet.published else ()
        met = {key for each in played for key in each.entries}
        sheet.entries += [Entry(key=key) for key in sorted(met - {e.key for e in sheet.entries})]
        self._require_it_usable()
        return sheet

    def _find_awards(self) -> None:
        """Find the awards that the file writes as a score of 0, which only its points give away."""
        if self.sheet.scoring not in (None, Scoring.MATCHPOINTS):
            return
        zeros = [at for at, (_, _, result) in enumerate(self._rows) if result.is_bare_zero]
        # Each field counts its scores by their sign. That of a whole board has no section.
        fields: dict[tuple[int, str | None], Counter[int]] = defaultdict(Counter)
        tops: dict[tuple[int, str], float] = {}
        for row, _, result in self._rows if zeros else ():
            if (score := result.score_ns) is not None:
                for section in (row.section, None):
                    fields[row.board, section][(score > 0) - (score < 0)] += 1
            if score:
                tops[row.board, row.section] = sum(read_figure(each) or 0 for each in row.points)
        fullest = max((each.total() for each in fields.values()), default=0)
        for at in zeros:
            row, seating, _ = self._rows[at]
            ns, ew = map(read_figure, row.points)
            if ns is not None and ew is not None and (top := tops.get((row.board, row.section))):
                among = fields[row.board, row.section], fields[row.board, None]
                if award := award_in((WHOLE * ns / top, WHOLE * ew / top), among, fullest):
                    self._rows[at] = row, seating, Result(percents=award)

    def _enter_lines(self, keys: PairKeys, *, has_sections: bool) -> Iterator[Points]:
        """Put the lines on the sheet, and yield the file's own points for them."""
        taken: set[tuple[object, ...]] = set()
        at_teams, reused = self.sheet.scoring in AT_TEAMS, self._reused(keys)
        with_byes = {row.board for row, _, result in self._rows if result.cancelled}
        played = {
            (seating.board, reused.get((row.board, row.round)), pair)
            for row, seating, result in self._rows
            if seating.board in with_byes
            for pair in (seating.ns, seating.ew)
            if pair and not result.cancelled
        }
        for row, seating, result in self._rows:
            reuse = reused.get((row.board, row.round))
            if result.cancelled and {(row.board, reuse, e) for e in seating[1:3]} & played:
                continue  # The board was played after all, later or at another table.
            ns, ew = keys.seated(seating)
            odd = result.odd
            if row.room:
                if (row.board, row.room) in taken:
                    raise refusals.room_twice(row.board, row.room, row.line)
                taken.add((row.board, row.room))
                ns, ew = _TEAMS[row.room]
            elif ns or ew:
                ns, ew, twice = _seated_once((row.board, reuse), ns, ew, taken, at_teams=at_teams)
                odd = twice or odd
            table, deals = read_number(row.table), self._boards[row.board].deals
            group = deals.index(row.hands) + 1 if row.hands and row.hands in deals else None
            line = TravellerLine(
                board=row.board,
                ns=ns,
                ew=ew,
                table=f"{row.section if has_sections else ''}{table}" if table else None,
                round=read_number(row.round),
                room=row.room,
                of_teams=at_teams and not row.room and bool(ns or ew),
                again=reuse.since if reuse else None,
                contract=result.contract,
                declarer=result.declarer,
                tricks=result.tricks,
                score_ns=result.score_ns,
                split=result.split,
                percent_ns=result.percents[0],
                percent_ew=result.percents[1],
                cancelled=result.cancelled,
                group=group or (reuse.times if reuse else None),
            )
            # Beside lines that name their pairs, one that has lost both of its own cannot count.
            is_kept = bool(ns or ew) or (line.is_scored and not (seating.ns or seating.ew))
            if is_kept:
                self.sheet.lines.append(line)
            wrong = oddities.of_the_score(line, self._vulnerable(row.board))
            for each in filter(None, (odd, wrong)):
                where = {"board": row.board, "kept": line if is_kept else None}
                self.note(each.model_copy(update=where | {"file_line": row.line}))
            for_ns, for_ew = map(read_figure, row.points)
            if (ns or ew) and (for_ns is not None or for_ew is not None):
                yield Points(board=row.board, ns=ns, ew=ew, for_ns=for_ns, for_ew=for_ew)

    def _reused(self, keys: PairKeys) -> dict[tuple[int, str], matches.Reuse]:
        at_teams = self.sheet.scoring in AT_TEAMS
        tables = (
            (row.board, row.round, _seats(*keys.seated(seating), at_teams=at_teams))
            for row, seating, result in self._rows
            if row.round and not result.cancelled
        )
        return matches.reused(tables, in_matches=self._in_matches)

    def _require_it_usable(self) -> None:
        """Refuse a file of which much is lost, such as two sessions' results in one."""
        sheet = self.sheet
        lost = [each for each in sheet.oddities if _loses_a_result(each)]
        rows = len(self._rows) + len(self._matches)
        if len(lost) > max(_FEW, rows / 4) or (lost and len(lost) >= rows):
            raise refusals.too_odd(lost[0], len(lost))
        has_hands = any(each.hands for each in sheet.boards)
        if sheet.oddities and not (sheet.lines or sheet.has_totals or has_hands):
            raise refusals.too_odd(sheet.oddities[0], len(sheet.oddities))

    def _ranked_pairs(self, keys: PairKeys) -> list[RankedPair]:
        sat = Counter((line.entry(side), side) for line in self.sheet.lines for side in Side)
        found: dict[str, RankedPair] = {}
        for pair, row in self._listed:
            key = keys.of(pair)
            mostly = "EW" if sat[key, Side.EW] > sat[key, Side.NS] else "NS"
            section = keys.sections.get(key, "")
            side = "" if self._in_matches else pair.side or mostly
            first = found.setdefault(key, RankedPair(key, section, side, row))
            # A file may list its pairs both for the whole event and for each section.
            if _names(first.row.players) != _names(row.players) and _names(row.players):
                self.note(Oddity(flaw=Flaw.LISTED_TWICE, pair=key))
        return list(found.values())

    def _published(
        self, keys: PairKeys, listed: Sequence[RankedPair], points: list[Points]
    ) -> Published | None:
        if self.sheet.scoring in (None, Scoring.MATCHPOINTS) and not self.points_are_percent:
            listed = ranking.with_percentages(listed, points)
        by = ranking.ranked_by((each.row for each in listed), self.sheet.scoring)
        played = matches.read_matches(self._matches, keys)
        by_matches = matches.ranked_by(
            played, self.match_scoring, in_percent=by is RankedBy.PERCENT
        )
        # Only their matches tell apart two boards of one number.
        are_needed = by is RankedBy.IMPS and any(line.again for line in self.sheet.lines)
        are_needed |= by_matches is RankedBy.VICTORY_POINTS
        if self.not_scored:
            by = self._by_its_labels([each.row for each in listed])
        elif self.sheet.scoring in AT_TEAMS or (played and are_needed):
            by = by_matches if played or listed else None
            listed = matches.with_totals(listed, played) if by is RankedBy.IMPS else listed
        else:
            played = []  # These Swiss pairs are ranked on their boards, like any others.
        if not (by or points or self.has_two_winners):
            return self.sheet.published
        placings = ranking.placings(listed, by, has_two_winners=self.has_two_winners) if by else ()
        by_side = any((each.field or "").endswith(("NS", "EW")) for each in placings)
        return Published(
            ranked_by=by,
            ranking=placings,
            points=tuple(points),
            matches=tuple(played),
            points_are_percent=self.points_are_percent,
            has_two_winners=by_side if placings else self.has_two_winners,
            stands_alone=bool(self.not_scored and placings),
        )

    def _by_its_labels(self, rows: Sequence[RankingRow]) -> RankedBy:
        if "V" in self.match_scoring.upper():
            return RankedBy.VICTORY_POINTS
        by = ranking.ranked_by(rows, None if self.is_by_points else self.sheet.scoring)
        return by or RankedBy.POINTS

    def _only_ranked(self, listed: Sequence[RankedPair]) -> int:
        """Count the results that the file's own ranking includes, and that it does not hold.

        A missing result leaves two pairs short. One pair alone may have been credited with a bye.
        """
        ranked = {each.key: n for each in listed if (n := read_number(each.row.boards_tonight))}
        if not ranked:
            return 0
        held = Counter(key for line in self.sheet.lines for key in (line.ns, line.ew))
        short = [boards - held[key] for key, boards in ranked.items() if 0 < held[key] < boards]
        return sum(short) // 2 if len(short) > 1 else 0

    def _entries(self, keys: PairKeys, listed: Sequence[RankedPair]) -> list[Entry]:
        entries = {entry.key: entry for entry in self.sheet.entries}
        sections = keys.sections if len(set(keys.sections.values())) > 1 else {}
        for key, _, _, row in listed:
            team, players = one_line(row.team) or None, _names(row.players)
            entries[key] = Entry(key=key, team=team, players=players, section=sections.get(key))
        for line in self.sheet.lines:
            for seated in (line.ns, line.ew):
                if seated and seated not in entries:
                    entries[seated] = Entry(key=seated, section=sections.get(seated))
        return list(entries.values())


def _seats(ns: str | None, ew: str | None, *, at_teams: bool) -> list[object]:
    """A pair has one seat on a board, and a team has one in each direction."""
    return [(key, at_teams and side) for side, key in ((Side.NS, ns), (Side.EW, ew)) if key]


def _seated_once(
    board: object, ns: str | None, ew: str | None, taken: set[tuple[object, ...]], *, at_teams: bool
) -> tuple[str | None, str | None, Oddity | None]:
    """Seat a line's pairs. One that has played the board already is left off the line."""
    odd, seated = None, list[str | None]()
    for side, key in ((Side.NS, ns), (Side.EW, ew)):
        is_twice = key and ((board, key, at_teams and side) in taken or seated == [key])
        if is_twice:
            odd = Oddity(flaw=Flaw.AGAINST_ITSELF if ns == ew else Flaw.PAIR_TWICE, pair=key)
        seated.append(None if is_twice else key)
        taken.add((board, key, at_teams and side))
    return seated[0], seated[1], odd


def _loses_a_result(odd: Oddity) -> bool:
    if odd.kept:
        is_whole = odd.kept.is_scored and odd.flaw not in (Flaw.PAIR_TWICE, Flaw.AGAINST_ITSELF)
        return not is_whole and odd.flaw is not Flaw.UNDECIDED
    return odd.flaw in (Flaw.PAIR_TWICE, Flaw.BROKEN_ROW)


def _are_of_teams(seatings: Iterable[Seating]) -> bool:
    tables = {(board, ns.number, ew.number) for board, ns, ew, _ in seatings if ns and ew}
    return matches.are_of_teams(tables)


def board_number(written: str) -> int:
    if not re.fullmatch("0{0,4}[1-9][0-9]{0,3}", written.strip()):
        raise bad(N_("A board's number"), written)
    return int(written)


def dealt(hands: Mapping[Seat, Hand]) -> HandsDealt | None:
    """Return the hands, or `None` for the four empty hands of a board that was not dealt."""
    held = {seat: hand for seat, hand in hands.items() if hand}
    return hands_dealt(held) if held else None


def _names(written: Iterable[str]) -> tuple[str, ...]:
    names = dict.fromkeys(map(one_line, written))
    return tuple(name for name in names if name not in ("", "?", "-"))


class TwoRooms:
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
