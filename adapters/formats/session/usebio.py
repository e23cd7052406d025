"""Reads pairs events from USEBIO, the XML of English and Australian scoring programs."""

import codecs
import re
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
from renonce.adapters.formats.session.ranking import RankingRow
from renonce.adapters.formats.session.refusals import (
    DEEPEST_XML,
    MOST_LINES,
    MOST_XML_PARTS,
    Rejected,
)
from renonce.adapters.formats.session.results import KeyedResult
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import SUITS
from renonce.domain.events import HandsDealt
from renonce.domain.session.oddities import Flaw, Oddity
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
    if len(events) > 1 or len(root.findall("EVENT/SESSION")) > 1:
        message = tr("It holds several sessions. Export one at a time.")
        raise Rejected(message, code=refusals.NOT_SCORED)
    builder.sheet.club = _text(root, "CLUB/CLUB_NAME") or None
    for event in events:
        _describe(event, builder)
        for part in (event, *event.findall("SESSION")):
            _read_section(part, "", builder)
            for section in part.findall("SECTION"):
                _read_section(section, builder.section(section.get("SECTION_ID", "")), builder)
    own = {each for section in root.iter("SECTION") for each in section.findall("HANDSET")}
    for handset in (each for each in root.iter("HANDSET") if each not in own):
        for board in handset.findall("BOARD"):
            _read_hands(board, builder)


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
    handset = part.findall("HANDSET/BOARD") if part.tag == "SECTION" else []
    for board in (*handset, *part.findall("BOARD")):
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
