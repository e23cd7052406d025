"""Reads pairs events from USEBIO, the XML of English and Australian scoring programs."""

import re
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
    board_of,
    read_section,
)
from renonce.adapters.formats.session.ranking import RankingRow
from renonce.adapters.formats.session.refusals import (
    DEEPEST_XML,
    MOST_LINES,
    MOST_XML_PARTS,
    Rejected,
    bad,
    place,
    placed,
)
from renonce.adapters.formats.session.results import KeyedResult
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import SUITS
from renonce.domain.events import HandsDealt
from renonce.domain.seats import Seat
from renonce.domain.session.score_sheet import Board, Scoring
from renonce.projections.dates import iso_date

_PAIRS_EVENTS = re.compile("(MP|BUTLER|(CROSS_|X)?IMPS?)?_?(PAIRS)?")
_POINTS = {
    Scoring.MATCHPOINTS: ("MATCH_POINTS",),
    Scoring.BUTLER: ("BUTLER_POINTS", "IMPS", "CROSS_IMP_POINTS", "MATCH_POINTS"),
    Scoring.CROSS_IMPS: ("CROSS_IMP_POINTS", "IMPS", "BUTLER_POINTS", "MATCH_POINTS"),
}
"""These name a line's points. Some programs put IMPs where matchpoints would go."""
_DAY_FIRST = re.compile(r"([0-9]{1,2})[-./]([0-9]{1,2})[-./]((?:[0-9]{2})?[0-9]{2})")
# Programs that declare Latin-1, UTF-8 or nothing often write Windows-1252, so only another
# declaration is left to the parser.
_DECLARES_ANOTHER = re.compile(
    rb"""<\?xml[^>]*encoding\s*=\s*["'](?!(?:utf-?8|iso-8859-1|windows-1252)["'])""", re.I
)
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
    if len(events) > 1 or len(root.findall("EVENT/SESSION")) > 1:
        message = tr("It holds several sessions. Export one at a time.")
        raise Rejected(message, code=refusals.NOT_SCORED)
    builder.sheet.club = _text(root, "CLUB/CLUB_NAME") or None
    for event in events:
        _describe(event, builder)
        for part in (event, *event.findall("SESSION")):
            _read_section(part, "", builder)
            for section in part.findall("SECTION"):
                _read_section(section, read_section(section.get("SECTION_ID", "")), builder)
    for board in root.findall("HANDSET/BOARD"):
        _read_hands(board, builder)


class _Shallow(TreeBuilder):
    """Builds the tree, and refuses one that is nested too deep."""

    depth = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self.depth += 1
        if self.depth > DEEPEST_XML:
            message = tr("Its XML is nested more than {n} deep.", n=DEEPEST_XML)
            raise Rejected(message, code=refusals.TOO_LARGE)
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def _parse(content: bytes) -> Element:
    if content.count(b"<TRAVELLER_LINE") > MOST_LINES:
        raise refusals.too_many_lines(MOST_LINES)
    if content.count(b"<") - content.count(b"</") + content.count(b"=") > MOST_XML_PARTS:
        message = tr("Its XML has more than {n} elements and attributes.", n=MOST_XML_PARTS)
        raise Rejected(message, code=refusals.TOO_LARGE)
    stripped = content.lstrip().rstrip(b"\x1a")  # Old DOS files end in Ctrl-Z.
    parser = XMLParser(target=_Shallow())
    try:
        parser.feed(stripped if _DECLARES_ANOTHER.match(stripped) else files.text(stripped))
        root: Element = parser.close()
    except DefusedXmlException:
        raise Rejected(tr("It declares XML entities, which Renonce does not read.")) from None
    except (LookupError, ValueError):  # The parser does not know the declared encoding.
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


def _text(element: Element, path: str) -> str:
    return one_line(element.findtext(path))


def _describe(event: Element, builder: SheetBuilder) -> None:
    kind = event.get("EVENT_TYPE", "").strip().upper()
    method = (_text(event, "BOARD_SCORING_METHOD") or _text(event, "SCORING_METHOD")).upper()
    if not _PAIRS_EVENTS.fullmatch(kind) or method == "AGGREGATE":
        message = tr(
            "Renonce does not score this kind of event ({kind}). "
            "It reads pairs events from USEBIO, and a team match from PBN or LIN.",
            kind=(method if _PAIRS_EVENTS.fullmatch(kind) else kind)[:40],
        )
        raise Rejected(message, code=refusals.NOT_SCORED)
    builder.sheet.scoring = _scoring(f"{kind} {method}", event)
    builder.has_two_winners = _text(event, "WINNER_TYPE") == "2"
    builder.sheet.name = _text(event, "EVENT_DESCRIPTION") or _text(event, "TITLE") or None
    builder.sheet.date = _date(_text(event, "DATE"))


def _scoring(labels: str, event: Element) -> Scoring:
    """Return the method that the labels name. If they are vague, the first line's points tell."""
    line = next(event.iter("TRAVELLER_LINE"), ())
    for told in (labels, " ".join(each.tag for each in line if (each.text or "").strip())):
        if "BUTLER" in told:
            return Scoring.BUTLER
        if "CROSS" in told:
            return Scoring.CROSS_IMPS
        if re.search("MP_PAIRS|MATCH", labels):
            break
    return Scoring.CROSS_IMPS if "IMP" in labels else Scoring.MATCHPOINTS


def _date(written: str) -> str | None:
    """Return the date in ISO form. USEBIO puts the day first."""
    if not (match := _DAY_FIRST.match(written)) or written[match.end() :][:1].isdigit():
        return iso_date(written)
    day, month, year = match.groups()
    return iso_date(f"{year if len(year) == 4 else '20' + year}-{month}-{day}")


def _read_section(part: Element, section: str, builder: SheetBuilder) -> None:
    for pair in part.findall("PARTICIPANTS/PAIR"):
        listed = RankingRow(
            number=_text(pair, "PAIR_NUMBER"),
            section=section,
            direction=_text(pair, "DIRECTION"),
            players=[_text(player, "PLAYER_NAME") for player in pair.findall("PLAYER")],
            rank=_text(pair, "PLACE"),
            percent=_text(pair, "PERCENTAGE"),
            total=_text(pair, "TOTAL_SCORE"),
            boards=_text(pair, "BOARDS_PLAYED"),
            handicap=_text(pair, "HANDICAP"),
        )
        builder.add_pair(listed)
    dealt: dict[int, HandsDealt | None] = {}
    for board in (*part.findall("HANDSET/BOARD"), *part.findall("BOARD")):
        read = _read_hands(board, builder, may_differ=bool(section))
        dealt[read.number] = hands = read.hands or dealt.get(read.number)
        for line in board.findall("TRAVELLER_LINE"):
            row = _row(read.number, section, line, builder.sheet.scoring)
            builder.add_row(row._replace(hands=hands) if hands else row)


def _row(board: int, section: str, line: Element, scoring: Scoring | None) -> FiledRow:
    cells = {child.tag: (child.text or "").strip() for child in line}
    names = _POINTS[scoring or Scoring.MATCHPOINTS]
    points = next((each for each in names if cells.get(f"NS_{each}")), names[0])
    keyed = KeyedResult(
        contract=cells.get("CONTRACT", ""),
        declarer=cells.get("PLAYED_BY", ""),
        tricks=cells.get("TRICKS", ""),
        score_ns=cells.get("SCORE", ""),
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
    holdings: dict[Seat, list[str]] = {}
    for hand in board.findall("HAND"):
        direction = _text(hand, "DIRECTION")
        seat = SEAT_WORDS.get(direction.lower())
        if not seat or seat in holdings:
            raise placed(bad("DIRECTION", direction), place(number))
        holdings[seat] = [_text(hand, suit.name) for suit in SUITS]
    read = board_of(number, holdings)
    builder.add_board(read, may_differ=may_differ)
    return read
