"""Reads USEBIO, the XML of English and Australian scoring programs."""

import codecs
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import errors

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from renonce.adapters.formats import files
from renonce.adapters.formats.hands import SEAT_WORDS
from renonce.adapters.formats.record import one_line
from renonce.adapters.formats.session import refusals
from renonce.adapters.formats.session.builder import (
    FiledRow,
    SheetBuilder,
    board_number,
)
from renonce.adapters.formats.session.matches import MatchRow
from renonce.adapters.formats.session.ranking import RankingRow, read_figure, read_number
from renonce.adapters.formats.session.refusals import (
    DEEPEST_XML,
    MOST_BOARDS,
    MOST_LINES,
    MOST_XML_PARTS,
    Rejected,
    bad,
)
from renonce.adapters.formats.session.results import KeyedResult
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import SUITS
from renonce.domain.events import HandsDealt
from renonce.domain.session.oddities import Flaw, Oddity
from renonce.domain.session.score_sheet import AT_TEAMS, Board, Scoring
from renonce.projections.dates import iso_date

_PAIRS_EVENTS = re.compile("((SWISS|PAIRS|MP|BUTLER|CROSS|X?IMPS?)(_|$)){0,4}")
_TEAMS_EVENTS = re.compile("(SWISS_|MULTIPLE_)?TEAMS(_OF_FOUR)?|LEAGUE|LADDER|HEAD_TO_HEAD")
_KNOCKOUTS = re.compile("(TEAMS_)?(KO|KNOCK_?OUT)(_TEAMS)?")
_BY_POINTS = ("AGGREGATE", "BAM", "PAB", "HYBRID")
_POINTS = {
    Scoring.MATCHPOINTS: ("MATCH_POINTS",),
    Scoring.BUTLER: ("BUTLER_POINTS", "IMPS", "CROSS_IMP_POINTS", "MATCH_POINTS"),
    Scoring.CROSS_IMPS: ("CROSS_IMP_POINTS", "IMPS", "BUTLER_POINTS", "MATCH_POINTS"),
}
"""These name a line's points. Some programs put IMPs where matchpoints would go."""
_DAY_FIRST = re.compile(r"([0-9]{1,2})[-./]([0-9]{1,2})[-./]((?:[0-9]{2})?[0-9]{2})")
_DECLARED = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["']([\w-]{1,40})["']""", re.I)
_XML_DECLARATION = re.compile(r"\A<\?xml[^>\n]*>", re.I)
_DOCTYPE = re.compile(r"<!doctype\s+usebio\s+system", re.I)
_ENDS_EARLY = {
    errors.codes[errors.XML_ERROR_NO_ELEMENTS],
    errors.codes[errors.XML_ERROR_UNCLOSED_TOKEN],
    errors.codes[errors.XML_ERROR_UNCLOSED_CDATA_SECTION],
}
_BAD_CHARACTER = {
    errors.codes[errors.XML_ERROR_INVALID_TOKEN],
    errors.codes[errors.XML_ERROR_INCORRECT_ENCODING],
    errors.codes[errors.XML_ERROR_UNKNOWN_ENCODING],
}
_OTHER_ENCODING = N_(
    "Save the file as UTF-8, and see that its first line declares no other encoding."
)


def read(content: bytes, builder: SheetBuilder) -> None:
    root = _parse(content)
    events = root.findall("EVENT")
    in_matches = next(root.iter("MATCH"), None) is not None
    if len(events) > 1:
        message = tr("It holds several events. Export one at a time.")
        raise Rejected(message, code=refusals.NOT_SCORED)
    builder.sheet.club = _text(root, "CLUB/CLUB_NAME") or None
    for event in events:
        _describe(event, builder)
        if in_matches or builder.sheet.scoring in AT_TEAMS:
            _Matches(event, builder).read()
            continue
        _leave_out_earlier_sessions(root, event, builder)
        for part, section in _latest_first(event, builder):
            _read_section(part, section, builder)
    own = {each for section in root.iter("SECTION") for each in section.findall("HANDSET")}
    for handset in (each for each in root.iter("HANDSET") if each not in own):
        for board in handset.findall("BOARD"):
            _read_hands(board, builder, may_differ=in_matches)


@lru_cache(maxsize=1000)
def _plain(name: str) -> str:
    return name.rpartition("}")[2].upper()


class _Shallow(TreeBuilder):
    """Builds the tree with its names in capitals, and refuses one that is nested too deep."""

    depth = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self.depth += 1
        if self.depth > DEEPEST_XML:
            message = tr("Its XML is nested more than {n} deep.", n=DEEPEST_XML)
            raise Rejected(message, code=refusals.TOO_LARGE)
        named = attributes and {_plain(name): value for name, value in attributes.items()}
        return super().start(_plain(tag), named)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(_plain(tag))


def _parse(content: bytes) -> Element:
    if content.count(b"<TRAVELLER_LINE") > MOST_LINES:
        raise refusals.too_many_lines(MOST_LINES)
    if content.count(b"<") - content.count(b"</") + content.count(b"=") > MOST_XML_PARTS:
        message = tr("Its XML has more than {n} elements and attributes.", n=MOST_XML_PARTS)
        raise Rejected(message, code=refusals.TOO_LARGE)
    stripped = content.lstrip().rstrip(b"\x1a")  # Old DOS files end in Ctrl-Z.
    parser = XMLParser(target=_Shallow())
    try:
        text = _XML_DECLARATION.sub(lambda found: " " * len(found[0]), _decoded(stripped))
        parser.feed(_DOCTYPE.sub(lambda found: found[0].upper(), text, 1))
        root: Element = parser.close()
    except DefusedXmlException:
        raise Rejected(tr("It declares XML entities, which Renonce does not read.")) from None
    except (LookupError, ValueError):  # The declared encoding is unknown, or does not fit.
        raise Rejected(tr(_OTHER_ENCODING), 1) from None
    except ParseError as error:
        line = error.position[0] + content.count(b"\n", 0, len(content) - len(content.lstrip()))
        if error.code in _ENDS_EARLY:
            raise Rejected(tr("The file is cut short."), line, code=refusals.CUT_SHORT) from None
        message = tr("The XML is broken at column {column}.", column=error.position[1] + 1)
        if error.code in _BAD_CHARACTER and not content.isascii():
            message += " " + tr(_OTHER_ENCODING)
        raise Rejected(message, line) from None
    return root


def _decoded(content: bytes) -> str:
    """Read the text in its declared encoding, unless an editor has since saved it as UTF-8."""
    declared = _DECLARED.match(content)
    if not declared or content.isascii():
        return files.text(content).lstrip("\ufeff")
    with suppress(UnicodeDecodeError):
        return content.decode()
    name = codecs.lookup(declared[1].decode()).name
    if name.startswith("utf") or name in ("ascii", "iso8859-1", "cp1252"):
        return files.text(content)  # Programs that declare these often write Windows-1252.
    if declared[0].decode(name) != declared[0].decode("ascii"):
        raise LookupError(name)
    return content.decode(name)


def _text(element: Element, path: str) -> str:
    return one_line(element.findtext(path))


def _describe(event: Element, builder: SheetBuilder) -> None:
    kind = event.get("EVENT_TYPE", "").strip().upper()
    method = (_text(event, "BOARD_SCORING_METHOD") or _text(event, "SCORING_METHOD")).upper()
    if _PAIRS_EVENTS.fullmatch(kind):
        builder.sheet.scoring = _scoring(f"{kind} {method}", event)
    elif _TEAMS_EVENTS.fullmatch(kind) or _KNOCKOUTS.fullmatch(kind):
        builder.sheet.scoring = Scoring.KNOCKOUT if _KNOCKOUTS.fullmatch(kind) else Scoring.TEAMS
    else:
        builder.not_scored = refusals.not_scored(kind)
        has_teams = event.find(".//PARTICIPANTS/TEAM") is not None
        builder.sheet.scoring = Scoring.TEAMS if has_teams else _scoring(method, event)
    if builder.sheet.scoring in AT_TEAMS and _has_four_tables(event):
        builder.not_scored = refusals.not_scored("TEAMS_OF_EIGHT")
    if by_points := next((each for each in (method, kind) if each in _BY_POINTS), None):
        builder.not_scored, builder.is_by_points = refusals.not_scored(by_points), True
    older = method if method.startswith("V") else ""  # USEBIO 1.0 has one label for both.
    builder.match_scoring = _text(event, "MATCH_SCORING_METHOD").upper() or older
    builder.has_two_winners = _text(event, "WINNER_TYPE") == "2"
    builder.sheet.name = _text(event, "EVENT_DESCRIPTION") or _text(event, "TITLE") or None
    builder.sheet.date = _date(_text(event, "DATE"))


def _has_four_tables(event: Element) -> bool:
    tables = [len(each.findall("TRAVELLER_LINE")) for each in event.iterfind(".//MATCH/BOARD")]
    return 2 * sum(each > 2 for each in tables) > len(tables)


def _scoring(labels: str, event: Element) -> Scoring:
    """Return the method that the labels name. If they are vague, the first line's points tell."""
    line = next(event.iter("TRAVELLER_LINE"), ())
    cells = " ".join(each.tag for each in line if (each.text or "").strip())
    for told in (labels, cells):
        if "BUTLER" in told:
            return Scoring.BUTLER
        if "CROSS" in told:
            return Scoring.CROSS_IMPS
        if re.search("MP_PAIRS|MATCH", labels):
            return Scoring.CROSS_IMPS if "IMP" in labels else Scoring.MATCHPOINTS
    # The usual scale for matchpoints has only whole victory points.
    points = (read_figure(each.text or "") or 0 for each in event.iterfind(".//MATCH/NS_SCORE"))
    is_continuous = "MATCH_POINTS" not in cells and any(each % 0.5 for each in points)
    is_at_imps = "IMP" in labels + cells or (is_continuous and not event.findtext(".//PERCENTAGE"))
    return Scoring.CROSS_IMPS if is_at_imps else Scoring.MATCHPOINTS


def _date(written: str) -> str | None:
    """Return the date in ISO form. USEBIO puts the day first."""
    if not (match := _DAY_FIRST.match(written)) or written[match.end() :][:1].isdigit():
        return iso_date(written)
    day, month, year = match.groups()
    return iso_date(f"{year if len(year) == 4 else '20' + year}-{month}-{day}")


def _parts(session: Element, builder: SheetBuilder) -> list[tuple[Element, str]]:
    sections = session.findall("SECTION")
    return [(session, ""), *((e, builder.section(e.get("SECTION_ID", ""))) for e in sections)]


def _latest_first(event: Element, builder: SheetBuilder) -> list[tuple[Element, str]]:
    """The event's own list has the totals of all its sessions. Failing that, the last one has."""
    sessions = (event, *reversed(event.findall("SESSION")))
    return [part for session in sessions for part in _parts(session, builder)]


def _leave_out_earlier_sessions(root: Element, event: Element, builder: SheetBuilder) -> None:
    """Keep only the last session played, if the sessions of pairs cannot be read as one.

    They can if they share one list of pairs, and no board's number is used twice.
    """
    played = {each: numbers for each in event.findall("SESSION") if (numbers := _boards(each))}
    is_listed = event.find("PARTICIPANTS/PAIR") is not None
    is_repeated = _repeat_a_board(played.values())
    if len(played) < 2 or (is_listed and not is_repeated):
        return
    *_, last = played
    for each in event.findall("SESSION"):
        if each is not last:
            event.remove(each)
    for parent in (root, event):  # Nothing says which session had these hands.
        for handset in parent.findall("HANDSET") if is_repeated else ():
            parent.remove(handset)
    builder.sheet.date = _date(_text(last, "DATE")) or builder.sheet.date
    builder.note(Oddity(flaw=Flaw.EARLIER_SESSIONS))


def _boards(session: Element) -> set[int]:
    played = session.iterfind(".//BOARD[TRAVELLER_LINE]")
    return {board_number(_text(each, "BOARD_NUMBER")) for each in played}


def _repeat_a_board(sessions: Iterable[set[int]]) -> bool:
    return any(n > 1 for n in Counter(board for each in sessions for board in each).values())


def _read_pairs(part: Element, section: str, builder: SheetBuilder) -> None:
    individuals = part.findall("PARTICIPANTS/PLAYER") if builder.not_scored else []
    for order, pair in enumerate(part.findall("PARTICIPANTS/PAIR") or individuals, 1):
        listed = RankingRow(
            number=_text(pair, f"{pair.tag}_NUMBER")
            or (str(order) if pair.tag == "PLAYER" else ""),
            section=section,
            direction=_text(pair, "DIRECTION"),
            players=[_text(player, "PLAYER_NAME") for player in pair.iter("PLAYER")],
            rank=_text(pair, "PLACE"),
            percent=_text(pair, "PERCENTAGE"),
            total=_text(pair, "TOTAL_SCORE") or _text(pair, "AVERAGE_SCORE"),
            boards=_text(pair, "BOARDS_PLAYED"),
            handicap=_text(pair, "HANDICAP"),
        )
        builder.add_pair(listed)


def _read_section(part: Element, section: str, builder: SheetBuilder) -> None:
    _read_pairs(part, section, builder)
    dealt: dict[int, HandsDealt | None] = {}
    handset = part.findall("HANDSET/BOARD") if part.tag == "SECTION" else []
    for board in (*handset, *part.findall("BOARD")):
        read = _read_hands(board, builder, may_differ=bool(section))
        dealt[read.number] = hands = read.hands or dealt.get(read.number)
        for line in board.findall("TRAVELLER_LINE"):
            row = _row(read.number, section, line, builder.sheet.scoring)
            builder.add_row(row._replace(hands=hands) if hands else row)


def _row(board: int, section: str, line: Element, scoring: Scoring | None) -> FiledRow:
    cells = {child.tag: (child.text or "").strip() for child in line}
    names = _POINTS.get(scoring or Scoring.MATCHPOINTS, ())
    points = next((each for each in names if cells.get(f"NS_{each}")), names[0] if names else "?")
    keyed = KeyedResult(
        contract=cells.get("CONTRACT", ""),
        declarer=cells.get("PLAYED_BY", ""),
        tricks=cells.get("TRICKS", ""),
        score_ns=cells.get("SCORE") or cells.get("NS_SCORE", ""),
        score_ew="" if cells.get("SCORE") else cells.get("EW_SCORE", ""),
    )
    return FiledRow(
        board,
        keyed,
        ns=cells.get("NS_PAIR_NUMBER", ""),
        ew=cells.get("EW_PAIR_NUMBER", ""),
        section=section,
        table=cells.get("TABLE_NUMBER") or cells.get("TABLE", ""),
        round=cells.get("ROUND_NUMBER") or cells.get("ROUND", ""),
        points=(cells.get(f"NS_{points}", ""), cells.get(f"EW_{points}", "")),
    )


def _read_hands(board: Element, builder: SheetBuilder, *, may_differ: bool = False) -> Board:
    number = board_number(_text(board, "BOARD_NUMBER"))
    hands = board.findall("HAND")
    holdings = {
        seat: [_text(hand, suit.name) for suit in SUITS]
        for hand in hands
        if (seat := SEAT_WORDS.get(_text(hand, "DIRECTION").lower()))
    }
    if len(holdings) < len(hands):
        builder.note(Oddity(flaw=Flaw.UNREADABLE_HANDS, board=number))
        holdings = {}
    read = builder.read_hands(number, holdings)
    builder.add_board(read, may_differ=may_differ)
    return read


class _Matches:
    """Reads an event of teams or of Swiss pairs, in one session or in several."""

    def __init__(self, event: Element, builder: SheetBuilder) -> None:
        self._event, self._builder = event, builder
        self._listed: set[str] = set()
        self._seated: set[FiledRow] = set()
        self._last_round = self._before = 0
        self._unnumbered = ""
        """Sessions that repeat a board's number, and number no rounds, count as one round each."""
        self._met = defaultdict[frozenset[str], list[MatchRow]](list)
        self._teams = _team_numbers(event)
        pairs = [
            (_text(pair, "PAIR_NUMBER"), self._teams[_team_id(team)])
            for team in event.iterfind(".//PARTICIPANTS/TEAM")
            for pair in team.findall("PAIR")
        ]
        times = Counter(number for number, _ in set(pairs))
        self._team_of_pair = {number: team for number, team in pairs if times[number] == 1}

    def read(self) -> None:
        for part, section in _latest_first(self._event, self._builder):
            self._read_entries(part, section)
        sessions = self._event.findall("SESSION")
        if _repeat_a_board(map(_boards, sessions)):
            self._unnumbered = "1"
        for session in (self._event, *sessions):
            self._read_session(session)

    def _read_session(self, session: Element) -> None:
        parts = _parts(session, self._builder)
        matches = [match for part, _ in parts for match in part.findall("MATCH")]
        rounds = [n for each in matches if (n := self._round(each))]
        self._before = self._last_round if min(rounds, default=0) <= self._last_round else 0
        self._last_round = self._before + max(rounds, default=0)
        dealt = self._hands(session, {})
        hands = {part: dealt if part is session else self._hands(part, dealt) for part, _ in parts}
        for part, section in parts:
            for match in part.findall("MATCH"):
                self._read_match(match, section, hands[part])
        if not any(each.findall("BOARD/TRAVELLER_LINE") for each in matches):
            for part, section in parts:
                for board in part.findall("BOARD"):
                    self._read_board(board, MatchRow("", ("", ""), section=section), hands[part])
        self._met.clear()

    def _round(self, match: Element) -> int | None:
        return read_number(_text(match, "ROUND_NUMBER") or self._unnumbered)

    def _read_entries(self, part: Element, section: str) -> None:
        if not part.findall("PARTICIPANTS/*") or self._listed & {"", section}:
            return
        self._listed.add(section)
        _read_pairs(part, section, self._builder)
        for team in part.findall("PARTICIPANTS/TEAM"):
            known_as, name = _team_id(team), team.get("TEAM_NAME") or _text(team, "TEAM_NAME")
            listed = RankingRow(
                number=self._teams[known_as],
                section=section or self._builder.section(_text(team, "GROUP")),
                team=name or ("" if self._teams[known_as] == known_as else known_as),
                players=[_text(player, "PLAYER_NAME") for player in team.iter("PLAYER")],
                rank=_text(team, "PLACE"),
                total=_text(team, "TOTAL_SCORE"),
            )
            self._builder.add_pair(listed)

    def _hands(
        self, part: Element, known: Mapping[int, HandsDealt | None]
    ) -> dict[int, HandsDealt | None]:
        listed = (*part.findall("HANDSET/BOARD"), *part.findall("BOARD"))
        boards = (_read_hands(each, self._builder, may_differ=True) for each in listed)
        return {**known, **{each.number: each.hands for each in boards if each.hands}}

    def _read_match(
        self, match: Element, section: str, hands: Mapping[int, HandsDealt | None]
    ) -> None:
        at_teams = self._builder.sheet.scoring in AT_TEAMS
        sides = ("TEAM", "OPPOSING_TEAM") if at_teams else ("NS", "EW")

        def both(*endings: str) -> tuple[str, str]:
            found = ((_text(match, sides[0] + e), _text(match, sides[1] + e)) for e in endings)
            return next(filter(any, found), ("", ""))

        boards = [(board_number(_text(e, "BOARD_NUMBER")), e) for e in match.findall("BOARD")]
        first, last = (read_number(_text(match, f"{e}_BOARD_NUMBER")) for e in ("START", "END"))
        if first and last and (last - first >= MOST_BOARDS or last > 9999):
            raise bad(N_("A board's number"), last)
        home, away = both("" if at_teams else "_PAIR_NUMBER")
        row = MatchRow(
            round=str(self._before + turn) if (turn := self._round(match)) else "",
            entries=(self._teams.get(home, home), self._teams.get(away, away)),
            boards=[*dict(boards), *(range(first, last + 1) if first and last else ())],
            swings=[(number, _text(each, "IMPS")) for number, each in boards if at_teams],
            imps=both("_IMPS") if at_teams else ("", ""),
            points=both("_VICTORY_POINTS", "_VPS", "_SCORE"),
            # Entries that are listed for the whole event may move from one section to another.
            section=section if section in self._listed else "",
            table=_text(match, "TABLE_NUMBER") or _text(match, "TABLE"),
        )
        self._builder.add_match(row)
        self._met[frozenset(row.entries)].append(row)
        for _, board in boards:
            self._read_board(board, row, hands)

    def _read_board(
        self, board: Element, match: MatchRow, hands: Mapping[int, HandsDealt | None]
    ) -> None:
        builder, at_teams = self._builder, self._builder.sheet.scoring in AT_TEAMS
        read = _read_hands(board, builder, may_differ=True)
        for order, line in enumerate(board.findall("TRAVELLER_LINE")):
            row = _row(read.number, match.section, line, builder.sheet.scoring)
            ns, ew = match.entries
            if not at_teams:  # The pairs may change seats during a match.
                ns, ew = (row.ns, row.ew) if row.ns and row.ew else (ns, ew)
            elif not ns or {self._team_of_pair.get(each) for each in (row.ns, row.ew)} == {ns, ew}:
                ns, ew = (self._team_of_pair.get(each, each) for each in (row.ns, row.ew))
            elif (_text(line, "DIRECTION") or "NE"[order % 2]).upper().startswith(("E", "W")):
                ns, ew = ew, ns
            row = row._replace(ns=ns, ew=ew, table=row.table or match.table)
            row = row._replace(round=match.round or self._round_of(row))
            if row not in self._seated:  # Some files list a match from each side.
                self._seated.add(row)
                builder.add_row(row._replace(hands=read.hands or hands.get(read.number)))

    def _round_of(self, row: FiledRow) -> str:
        """A traveller that is filed apart from the matches may leave its rounds to them."""
        if turn := read_number(row.round):
            return str(self._before + turn)
        met = self._met[frozenset((row.ns, row.ew))]
        rounds = {each.round for each in met if row.board in each.boards or not each.boards}
        return rounds.pop() if len(rounds) == 1 else ""


def _team_id(team: Element) -> str:
    return one_line(team.get("TEAM_ID")) or _text(team, "TEAM_NUMBER") or _text(team, "TEAM_ID")


def _team_numbers(event: Element) -> dict[str, str]:
    """Number the teams in order if the file knows them by words, which may be names."""
    ids = sorted({_team_id(each) for each in event.iterfind(".//PARTICIPANTS/TEAM")})
    are_numbers = all(re.fullmatch("[A-Za-z]{0,2}[0-9]{1,6}", each) for each in ids)
    return {each: each if are_numbers else str(n) for n, each in enumerate(ids, 1)}
