"""Cutting a PBN file into games: their tags, and the lines of each tag's section."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from renonce.adapters.formats.record import LONGEST_GAME, Unreadable, too_long
from renonce.adapters.wording.terms import tr
from renonce.domain.repairs import Repair

_PLAIN_TAG = re.compile(r'\[(\w+) "([^"\\]*)"\]\s*').fullmatch
_TAG = re.compile(r'\[\s*(\w+)\s*"((?:[^"\\\n]|\\.)*+)"\s*\]').match
_TAG_WITH_BARE_QUOTES = re.compile(r'\[\s*(\w+)\s*"([^\n\]]*)"\s*\]').match
_TAG_SO_FAR = re.compile(r'\[\s*+(\w++\s*+("(?:[^"\\\n]|\\.)*+"\s*+)?)?').fullmatch
_MEANT_AS_TAG = re.compile(r'\[\s*[A-Z]\w*\s*("|$)|\[(Deal|Play|Contract|Declarer)\b').match
_DATA = re.compile(r'(?:[^\[{;"]++|"[^"\n]*+"?)*+').match
_SPECIAL = re.compile(r"[\[{;%]").search
_ESCAPE = re.compile(r'\\(["\\])')
_OF_ONE_GAME = {"Deal", "Play", "Contract"}


@dataclass(slots=True)
class Tag:
    name: str
    value: str
    line: int
    section: list[tuple[int, str]] = field(default_factory=list)


@dataclass(slots=True)
class Game:
    line: int
    tags: dict[str, Tag] = field(default_factory=dict)
    notes: list[Tag] = field(default_factory=list)
    error: Unreadable | None = None
    repairs: list[Repair] = field(default_factory=list)


def games(lines: Iterable[str]) -> Iterator[Game]:
    cutter = _Cutter()
    for number, line in enumerate(lines, 1):
        cutter.feed(number, line)
        if cutter.done:
            yield from cutter.done
            cutter.done.clear()
    cutter.finish()
    yield from cutter.done


class _Cutter:
    def __init__(self) -> None:
        self.done: list[Game] = []
        self.game: Game | None = None
        self.section: list[tuple[int, str]] = []
        self.size = 0
        self.repeats: list[Tag] = []
        """Tags from the first repeated one on: the next game, if no blank line came between."""
        self.comment: list[tuple[int, str]] | None = None
        self.partial_tag = ""

    def feed(self, number: int, line: str) -> None:
        self.size += len(line)
        if self.size > LONGEST_GAME:
            self._overflow(number, line)
        elif self.comment is not None:
            self._in_comment(number, line)
        elif self.partial_tag:
            self._scan(number, self.partial_tag + line)
        elif line[:1] == "[" and (tag := _PLAIN_TAG(line)):
            self._add(Tag(tag[1], tag[2], number))
        elif not line or line.isspace():
            self._end_game()
        elif not _SPECIAL(line):
            self.section.append((number, line))
        elif line[0] != "%":
            self._scan(number, line)

    def finish(self) -> None:
        while self.comment is not None:
            self._close_comment()
        if self.partial_tag and self.game:
            self._fail(Unreadable(tr("The file is cut off in the middle of a tag.")))
        self._end_game()

    def _overflow(self, number: int, line: str) -> None:
        if self.comment and any(_PLAIN_TAG(text) for _, text in self.comment):
            self._close_comment()
            self.feed(number, line)
            return
        self.comment, self.partial_tag = None, ""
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
                self.comment = []
                return

    def _scan_tag(self, number: int, text: str, at: int) -> int:
        if tag := _TAG(text, at) or _TAG_WITH_BARE_QUOTES(text, at):
            self._add(Tag(tag[1], _ESCAPE.sub(r"\1", tag[2]), number))
            return tag.end()
        if _TAG_SO_FAR(text, at) and len(text) - at < 1000:
            self.partial_tag = text[at:]
        elif _MEANT_AS_TAG(text, at):
            written = text[at : at + 40].strip()
            self._fail(Unreadable(tr("The tag {tag} is not complete.", tag=written), number))
        return len(text)

    def _in_comment(self, number: int, line: str) -> None:
        assert self.comment is not None
        closes, opens = line.find("}"), line.find("{")
        reopened = opens >= 0 and not 0 <= closes < opens
        if reopened and any(_PLAIN_TAG(text) for _, text in self.comment):
            self._close_comment()
            self.feed(number, line)
        elif closes < 0:
            self.comment.append((number, line))
        else:
            self.comment = None
            self._scan(number, line[closes + 1 :])

    def _close_comment(self) -> None:
        """It was never closed, so take it to have ended at the first tag that it hid."""
        hidden, self.comment = self.comment or [], None
        first = next((at for at, (_, text) in enumerate(hidden) if _PLAIN_TAG(text)), None)
        if first is None:
            return
        self.size = 0
        if first and hidden[first - 1][1].isspace():
            self._end_game()
        self.game = self.game or Game(hidden[first][0])
        self.game.repairs = [Repair.COMMENT_CLOSED]
        for number, line in hidden[first:]:
            self.feed(number, line)

    def _add(self, tag: Tag) -> None:
        game = self.game = self.game or Game(tag.line)
        self.section = tag.section
        if self.repeats or tag.name in game.tags:
            self._repeat(game, tag)
        elif tag.name == "Note":
            game.notes.append(tag)
        else:
            game.tags[tag.name] = tag

    def _repeat(self, game: Game, tag: Tag) -> None:
        self.repeats.append(tag)
        if tag.name not in game.tags:
            return
        again = {each.name for each in self.repeats[-100:]} & game.tags.keys()
        if len(again) > 1 and again & _OF_ONE_GAME:
            following, self.repeats = self.repeats, []
            self._end_game()
            for each in following:
                self._add(each)

    def _fail(self, error: Unreadable) -> None:
        self.game = self.game or Game(error.line or 1)
        self.game.error = self.game.error or error
        self.section = []

    def _end_game(self) -> None:
        if game := self.game:
            for tag in self.repeats:
                game.tags.setdefault(tag.name, tag)
            self.done.append(game)
        self.game, self.section, self.repeats, self.size = None, [], [], 0
