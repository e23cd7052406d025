"""Splits a PBN file into games, each with its tags.

The file is first cut into blocks at its blank lines. The blocks are then joined into games, since
a file may have gained blank lines, and each game is given the tags that it inherits.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby, islice

from renonce.adapters.formats.pbn.sections import Tag, could_be_a_row
from renonce.adapters.formats.record import LONGEST_GAME, Repairs, Unreadable, too_long
from renonce.adapters.wording.terms import tr
from renonce.domain.events import Repair

DETAILS = {
    "Event": "event",
    "Site": "site",
    "Date": "date",
    "West": "west",
    "North": "north",
    "East": "east",
    "South": "south",
    "Scoring": "scoring",
    "HomeTeam": "home_team",
    "PairEW": "pair_ew",
    "PairNS": "pair_ns",
    "Room": "room",
    "Round": "round",
    "Section": "section",
    "Session": "session",
    "Stage": "stage",
    "Table": "table",
    "VisitTeam": "visiting_team",
}
TABLE_RESULT = "RenonceTableResult"
FULL_RECORD = "RenonceRecordTable"
DATE_AS_WRITTEN = "RenonceDate"
NEVER_INHERITED = ("Dealer", "Vulnerable", "Deal", "Declarer", "Contract", "Auction", "Play")
OF_A_DEAL = (*NEVER_INHERITED, "Board", "Result", TABLE_RESULT, FULL_RECORD)
READ = {*DETAILS, *OF_A_DEAL, DATE_AS_WRITTEN}
_OF_A_SESSION = ("TotalScoreTable", "Competition", "Score")
_SPELLINGS = {name.lower(): name for name in (*READ, "ScoreTable", "Note", *_OF_A_SESSION)}
_PLAIN_TAG = re.compile(r'\[(\w+) "([^"\\]*)"\]\s*').fullmatch
_PLAIN_GAME = re.compile(r'(?:\[\w++ "[^"\\\n]*+"\]\n(?:[^][{;%\n]++\n)*+)++').fullmatch
_TAG = re.compile(r'\[\s*(\w+)\s*"((?:[^"\\\n]|\\.)*+)"\s*\]').match
_TAG_WITH_BARE_QUOTES = re.compile(r'\[\s*(\w+)\s*"([^\n\]]*)"\s*\]').match
_UNQUOTED_TAG = re.compile(r"""\[\s*+(\w++)[\s:=]++['“\u2018«]?([^"\[\]\n]*?)['”’»]?\s*\]""").match
_UNOPENED_TAG = re.compile(r'\s*+\w++\s*+"[^"\n]*+"\s*+\]').match
_ROW_OF_CARDS = re.compile(r"\s*+(?:(?:\^[RL]\s*+)?[SHDC](?:10|[2-9TJQKA])\s++){4}", re.I).fullmatch
_TAG_SO_FAR = re.compile(r'\[\s*+(\w++\s*+("(?:[^"\\\n]|\\.)*+"\s*+)?)?').fullmatch
_MEANT_AS_TAG = re.compile(r'\[\s*[A-Z]\w*\s*("|$)|\[(Deal|Play|Contract|Declarer)\b').match
_DATA = re.compile(r'(?:[^\[{;"]++|"[^"\n]*+"?)*+').match
_SPECIAL = re.compile(r"[\[\]{;%]").search
_ESCAPE = re.compile(r'\\(["\\])')
_LONGEST_TAG = 1000
_AT_A_TIME = 48
"""This many lines hold a game with all its cards."""
_OF_ONE_GAME = {"Deal", "Play", "Contract"}
_OF_THE_BOARD = ("Board", "Dealer", "Vulnerable", "Deal")
_OF_THE_MATCH = ("Event", "Site", "Date", "Stage", "Round", "Scoring", "HomeTeam", "VisitTeam")
_OF_THE_FILE = (*_OF_THE_MATCH, "Session", "Section")
_TELL_OF_A_DEAL = frozenset({*OF_A_DEAL, "ScoreTable"})


@lru_cache(maxsize=1000)
def spelt(name: str) -> str:
    return _SPELLINGS.get(name.lower(), name)


@lru_cache(maxsize=1000)
def resembled(name: str) -> str | None:
    """Return the tag that this unknown name may be a misspelling of."""
    from difflib import get_close_matches

    if name == "Vul":
        return "Vulnerable"
    return next(iter(get_close_matches(name.title(), OF_A_DEAL, 1, cutoff=0.75)), None)


@dataclass(slots=True)
class Block:
    """The tags between two blank lines, or those of a whole game."""

    line: int
    tags: dict[str, Tag] = field(default_factory=dict)
    notes: list[Tag] = field(default_factory=list)
    error: Unreadable | None = None
    repairs: Repairs = field(default_factory=Repairs)
    loose: list[tuple[int, str]] = field(default_factory=list)
    """These lines come before its first tag."""

    def value(self, name: str) -> str:
        """Return a tag's value, which is empty if the tag is missing or unknown."""
        value = self.tags[name].value.strip() if name in self.tags else ""
        return "" if value == "?" else value


def blocks(lines: Iterable[str]) -> Iterator[Block]:
    parser, first = _BlockParser(), 1
    for _, paragraph in groupby(lines, str.isspace):
        while some := list(islice(paragraph, _AT_A_TIME)):
            if not parser.take_if_plain(first, some):
                for number, line in enumerate(some, first):
                    parser.feed(number, line)
            first += len(some)
            yield from parser.done
            parser.done.clear()
    parser.finish()
    yield from parser.done


class _BlockParser:
    """Takes lines in order, and puts each block that they complete in `done`."""

    def __init__(self) -> None:
        self.done: list[Block] = []
        self.game: Block | None = None
        self.loose: list[tuple[int, str]] = []
        self.section = self.loose
        self.size = 0
        self.repeats: list[Tag] = []
        """The tags from the first repeated one on may be a game with no blank line before it."""
        self.comment: list[tuple[int, str]] | None = None
        self.comment_line = 0
        self.partial_tag, self.partial_line = "", 0

    def take_if_plain(self, first: int, lines: list[str]) -> bool:
        """Do what `feed` would, but faster, if these lines start a game and need no repair."""
        if self.game or self.loose or self.comment is not None or self.partial_tag:
            return False
        text = "".join(lines)
        size = self.size + len(text)
        if size > LONGEST_GAME or not _PLAIN_GAME(text) or text.splitlines(keepends=True) != lines:
            return False
        tags, section = dict[str, Tag](), self.section
        for number, line in enumerate(lines, first):
            if line[0] != "[":
                section.append((number, line))
                continue
            opening, value, _ = line.split('"')
            name, section = _name_in(opening), []
            if name in tags or name == "Note":
                return False
            tags[name] = Tag(name, value, number, section)
        self.game, self.section, self.size = Block(first, tags), section, size
        return True

    def feed(self, number: int, line: str) -> None:
        self.size += len(line)
        if self.size > LONGEST_GAME:
            self._overflow(number, line)
        elif self.comment is not None:
            self._in_comment(number, line)
        elif self.partial_tag:
            self._scan(number, self.partial_tag + line)
        elif line[:1] == "[" and (tag := _PLAIN_TAG(line)):
            self._add(Tag(spelt(tag[1]), tag[2], number))
        elif not line or line.isspace():
            self._end_game()
        elif not _SPECIAL(line):
            self.section.append((number, line))
        elif _UNOPENED_TAG(line):
            self._scan(number, "[" + line)
            self._block(number).repairs.note(Repair.TAG_MENDED, number)
        elif line[0] != "%":
            self._scan(number, line)

    def finish(self) -> None:
        while self.comment is not None:
            self._close_comment()
        if self.partial_tag:
            self._fail(
                Unreadable(tr("The file is cut off in the middle of a tag."), self.partial_line)
            )
        self._end_game()

    def _overflow(self, number: int, line: str) -> None:
        if self.comment and any(_PLAIN_TAG(text) for _, text in self.comment):
            self._close_comment()
            self.feed(number, line)
            return
        self.comment, self.partial_tag = None, ""
        if not (self.game and self.game.error):
            self._fail(too_long(number))
        if line.isspace():
            self._end_game()

    def _scan(self, number: int, text: str) -> None:
        self.partial_tag, at = "", 0
        while at < len(text):
            data = _DATA(text, at)
            if data and data[0].strip():
                self.section.append((number, data[0]))
            at = data.end() if data else at
            if at == len(text) or text[at] == ";":
                return
            if text[at] == "[":
                at = self._scan_tag(number, text, at)
            elif (end := text.find("}", at)) >= 0:
                at = end + 1
            else:
                self.comment, self.comment_line = [], number
                return

    def _scan_tag(self, number: int, text: str, at: int) -> int:
        if tag := _TAG(text, at) or _TAG_WITH_BARE_QUOTES(text, at):
            self._add(Tag(spelt(tag[1]), _ESCAPE.sub(r"\1", tag[2]), number))
            return tag.end()
        if (tag := _UNQUOTED_TAG(text, at, at + _LONGEST_TAG)) and spelt(tag[1]) in READ:
            self._add(Tag(spelt(tag[1]), tag[2], number))
            self._block(number).repairs.note(Repair.TAG_MENDED, number)
            return tag.end()
        if _TAG_SO_FAR(text, at) and len(text) - at < _LONGEST_TAG:
            self.partial_tag, self.partial_line = text[at:], number
        elif _MEANT_AS_TAG(text, at):
            written = text[at : at + 40].strip()
            self._fail(Unreadable(tr("The tag {tag} is not complete.", tag=written), number))
        else:
            self._block(number).repairs.note(Repair.TEXT_NOT_READ, number)
        return len(text)

    def _in_comment(self, number: int, line: str) -> None:
        assert self.comment is not None
        closes, opens = line.find("}"), line.find("{")
        reopened = opens >= 0 and not 0 <= closes < opens
        if reopened and any(_is_no_comment(text) for _, text in self.comment):
            self._close_comment()
            self.feed(number, line)
        elif closes < 0:
            self.comment.append((number, line))
        else:
            self.comment = None
            self._scan(number, line[closes + 1 :])

    def _close_comment(self) -> None:
        """End a comment that was never closed, at the first tag or trick that it hid."""
        hidden, self.comment = self.comment or [], None
        first = next((at for at, (_, text) in enumerate(hidden) if _is_no_comment(text)), None)
        self._block(self.comment_line).repairs.note(Repair.COMMENT_CLOSED)
        if first is None:
            return
        self.size = 0
        if first and hidden[first - 1][1].isspace():
            self._end_game()
        for number, line in hidden[first:]:
            self.feed(number, line)

    def _block(self, line: int) -> Block:
        if self.game is None:
            self.game = Block(line, loose=self.loose)
        return self.game

    def _add(self, tag: Tag) -> None:
        game = self.game or self._block(tag.line)
        if not game.tags:
            game.line = tag.line
        self.section = tag.section
        if self.repeats or tag.name in game.tags:
            self._repeat(game, tag)
        elif tag.name == "Note":
            game.notes.append(tag)
        else:
            game.tags[tag.name] = tag

    def _repeat(self, game: Block, tag: Tag) -> None:
        self.repeats.append(tag)
        if tag.name not in game.tags:
            return
        again = {each.name for each in self.repeats[-100:]} & game.tags.keys()
        other_hands = tag.name == "Deal" and tag.value != game.tags["Deal"].value
        if other_hands or (len(again) > 1 and again & _OF_ONE_GAME):
            following, self.repeats = self.repeats, []
            game.repairs.note(Repair.GAMES_RUN_TOGETHER, following[0].line)
            self._end_game()
            for each in following:
                self._add(each)

    def _fail(self, error: Unreadable) -> None:
        game = self._block(error.line or 1)
        game.error = game.error or error
        self.section = []

    def _end_game(self) -> None:
        if self.loose:
            self._block(self.loose[0][0])
        if game := self.game:
            for tag in self.repeats:
                _keep_the_first(game, tag)
            self.done.append(game)
        self.game, self.loose, self.repeats, self.size = None, [], [], 0
        self.section = self.loose


@lru_cache(maxsize=1000)
def _name_in(opening: str) -> str:
    return spelt(opening[1:-1])


def _keep_the_first(game: Block, tag: Tag) -> None:
    if tag.name == "Note":
        game.notes.append(tag)
        return
    first = game.tags.setdefault(tag.name, tag)
    if first is not tag and (first.value != tag.value or tag.section):
        game.repairs.note(Repair.TAG_REPEATED, tag.line)


def _is_no_comment(line: str) -> bool:
    return bool(_PLAIN_TAG(line) or _ROW_OF_CARDS(line))


def games(lines: Iterable[str]) -> Iterator[Block]:
    inheritance = _Inheritance()
    for header, game in _joined(blocks(lines)):
        if header:
            inheritance.begin_with(header, game)
        inheritance.pass_on(game)
        if header:
            _take_the_rest(game, header)
        yield game


def _joined(found: Iterator[Block]) -> Iterator[tuple[Block | None, Block]]:
    """Yield each game with any header. A block that repeats no tag continues the game before."""
    header = game = None
    waiting: Block | None = None  # It holds no deal, so what follows shows whose it is.
    for block in found:
        if block.loose:
            _place_loose_lines(block, waiting or game)
        if game and _continues(game, waiting, block):
            for part in filter(None, (waiting, block)):
                _join(game, part)
            waiting = None
        elif not _holds_a_deal(block) and (not waiting or _fit(waiting, block)):
            waiting = _join(waiting, block) if waiting else block
        else:
            if game:
                yield header, game
            if _holds_a_deal(block):
                header, game, waiting = waiting, block, None
            elif waiting:
                header, game, waiting = None, waiting, block
    if game and waiting and _fit(game, waiting):
        _join(game, waiting)
        waiting = None
    if game:
        yield header, game
    if waiting and waiting.tags:
        yield None, waiting


def _holds_a_deal(block: Block) -> bool:
    for name, tag in reversed(block.tags.items()):  # They come after the tags of a header.
        if name in _TELL_OF_A_DEAL and not tag.is_blank:
            return True
    return bool(block.error)


def _fit(first: Block, second: Block) -> bool:
    if not second.tags and not second.error:
        return True
    return not (first.error or second.error) and first.tags.keys().isdisjoint(second.tags)


def _continues(game: Block, waiting: Block | None, block: Block) -> bool:
    if not _fit(game, block):
        return False
    if waiting:
        return _holds_a_deal(block) and _fit(game, waiting) and _fit(waiting, block)
    may_be_a_header = "Event" in block.tags or "Date" in block.tags
    return _holds_a_deal(block) or not may_be_a_header


def _join(game: Block, block: Block) -> Block:
    if block.tags and _holds_a_deal(game):
        game.repairs.note(Repair.BLANK_LINE_CROSSED, block.line)
    game.tags |= block.tags
    game.notes += block.notes
    game.repairs.include(block.repairs)
    return game


def _place_loose_lines(block: Block, before: Block | None) -> None:
    """Add the rows after a blank line to the section before it, if they could belong to it."""
    last = next(reversed(before.tags.values()), None) if before else None
    for line, text in block.loose:
        if before and last and could_be_a_row(last, text):
            last.section.append((line, text))
            before.repairs.note(Repair.BLANK_LINE_CROSSED, block.loose[0][0])
        else:
            (before or block).repairs.note(Repair.TEXT_NOT_READ, line)


def _take_the_rest(game: Block, header: Block) -> None:
    """Give the first game those tags of the header that do not hold for the whole file."""
    for name, tag in header.tags.items():
        if name not in _OF_THE_FILE:
            game.tags.setdefault(name, replace(tag, from_header=name in DETAILS))


class _Inheritance:
    """Remembers what a game may inherit: `#`, `##text`, and the tags of a header."""

    def __init__(self) -> None:
        self.values: dict[str, str] = {}
        self.standing: dict[str, str] = {}
        self.previous: dict[str, Tag] = {}
        self.header: dict[str, Tag] = {}

    def begin_with(self, header: Block, game: Block) -> None:
        game.notes += header.notes
        game.repairs.include(header.repairs)
        if header.tags:
            self._inherit(header)
            shared = [tag for tag in header.tags.values() if tag.name in _OF_THE_FILE]
            self.header = {tag.name: replace(tag, from_header=True) for tag in shared}

    def pass_on(self, game: Block) -> None:
        self._inherit(game)
        self._lend_board(game)
        if self.header and not self._is_of_another_event(game):
            game.tags = self.header | game.tags
        self.previous = game.tags

    def _inherit(self, game: Block) -> None:
        for name, tag in game.tags.items():
            if tag.value[:1] == "#" and name not in NEVER_INHERITED:
                if tag.value.startswith("##"):
                    tag.value = self.standing[name] = tag.value[2:]
                elif tag.value == "#":
                    tag.value = self.values.get(name, "")
            self.values[name] = tag.value
        for name, value in self.standing.items():
            game.tags.setdefault(name, Tag(name, value, game.line))

    def _is_of_another_event(self, game: Block) -> bool:
        own, headers = game.tags.get("Event"), self.header.get("Event")
        return bool(own and headers and not own.is_blank and own.value != headers.value)

    def _lend_board(self, game: Block) -> None:
        """Copy the board from the game before, since some programs give it once for two tables."""
        tags, previous = game.tags, self.previous
        if game.error or "Deal" in tags or "Deal" not in previous or "Contract" not in tags:
            return
        if tags.keys().isdisjoint((*_OF_THE_BOARD, "Event", FULL_RECORD)):
            shared = (name for name in (*_OF_THE_BOARD, *_OF_THE_MATCH) if name in previous)
            tags |= {name: previous[name] for name in shared if name not in tags}
            game.repairs.note(Repair.BOARD_FROM_PREVIOUS_GAME)
