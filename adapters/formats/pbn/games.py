"""Putting blocks together as games, whatever blank lines a file has gained, and what they share."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from renonce.adapters.formats.pbn import sections
from renonce.adapters.formats.pbn.blocks import Block, blocks
from renonce.adapters.formats.pbn.tags import DETAILS, FULL_RECORD, NEVER_INHERITED, OF_A_DEAL, Tag
from renonce.domain.repairs import Repair

_OF_THE_BOARD = ("Board", "Dealer", "Vulnerable", "Deal")
_OF_THE_MATCH = ("Event", "Site", "Date", "Stage", "Round", "Scoring", "HomeTeam", "VisitTeam")
_OF_THE_FILE = (*_OF_THE_MATCH, "Session", "Section")
_TELL_OF_A_DEAL = frozenset({*OF_A_DEAL, "ScoreTable"})


def games(lines: Iterable[str]) -> Iterator[Block]:
    earlier = _Earlier()
    for header, game in _joined(blocks(lines)):
        if header:
            earlier.begin_with(header, game)
        earlier.pass_on(game)
        if header:
            _take_the_rest(game, header)
        yield game


def _joined(found: Iterator[Block]) -> Iterator[tuple[Block | None, Block]]:
    """Each game with its header, if it has one. A block that repeats no tag is more of the last."""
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
    """Rows after a blank line go on with the section before it, if they could be its rows."""
    last = next(reversed(before.tags.values()), None) if before else None
    for line, text in block.loose:
        if before and last and sections.could_be_a_row(last, text):
            last.section.append((line, text))
            before.repairs.note(Repair.BLANK_LINE_CROSSED, block.loose[0][0])
        else:
            (before or block).repairs.note(Repair.TEXT_NOT_READ, line)


def _take_the_rest(game: Block, header: Block) -> None:
    """What does not hold for a whole file is the first game's alone."""
    for name, tag in header.tags.items():
        if name not in _OF_THE_FILE:
            game.tags.setdefault(name, replace(tag, from_header=name in DETAILS))


class _Earlier:
    """What a game may take from those before it: `#`, `##text`, and the tags of a header."""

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
        """Some writers give the board once, for the first of its two tables."""
        tags, previous = game.tags, self.previous
        if game.error or "Deal" in tags or "Deal" not in previous or "Contract" not in tags:
            return
        if tags.keys().isdisjoint((*_OF_THE_BOARD, "Event", FULL_RECORD)):
            shared = (name for name in (*_OF_THE_BOARD, *_OF_THE_MATCH) if name in previous)
            tags |= {name: previous[name] for name in shared if name not in tags}
            game.repairs.note(Repair.BOARD_FROM_PREVIOUS_GAME)
