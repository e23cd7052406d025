"""Finding a deal's line among its session's, from its board and its table, room or pair."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from renonce.domain.commands import Command
from renonce.domain.events import BoardMarked, DetailsNoted, Placing
from renonce.domain.seats import Side
from renonce.domain.session.sheet import Line, Room
from renonce.domain.session.state import Session
from renonce.domain.values import ERASED

_NUMBERED = re.compile(r"([A-Z]{0,2}?) ?0*([0-9]+) ?(NS|EW|EO)?")
_ROOMS = {"o": Room.OPEN, "c": Room.CLOSED, "f": Room.CLOSED}
"""A room is recognised by its initial, in English or French."""


class Number(NamedTuple):
    """The number of a pair or a table, such as `3`, `B3` or `3NS`."""

    section: str
    number: str
    side: str

    @classmethod
    def read(cls, written: str | None) -> "Number | None":
        if not (match := _NUMBERED.fullmatch((written or "").strip().upper())):
            return None
        section, number, side = match[1], match[2], match[3] or ""
        if section in ("NS", "EW", "EO"):
            section, side = "", section
        return cls(section, number, side.replace("EO", "EW"))

    def may_be(self, key: str | None) -> bool:
        """Return whether a key could be this number.

        A section or side that is left out matches any.
        """
        other = Number.read(key)
        return other is not None and all(
            not ours or not theirs or ours == theirs
            for ours, theirs in zip(self, other, strict=True)
        )


class Whereabouts(NamedTuple):
    """Where a deal was played, as far as its own record says."""

    board: int | None
    table: Number | None
    room: Room | None
    pairs: dict[Side, Number]
    is_erased: bool = False
    """Part of the location has been erased, so it may once have said more."""

    @classmethod
    def told_by(cls, facts: Iterable[Command]) -> "Whereabouts":
        board, details = None, dict[str, str]()
        for fact in facts:
            if isinstance(fact, BoardMarked):
                board = fact.number or board
            elif isinstance(fact, DetailsNoted):
                details |= {name: value for name, value in fact if value}
        pairs = {side: Number.read(details.get(f"pair_{side.name.lower()}")) for side in Side}
        return cls(
            board,
            Number.read(details.get("table")),
            _ROOMS.get(details.get("room", "")[:1].lower()),
            {side: pair for side, pair in pairs.items() if pair},
            any(details.get(name) is ERASED for name in ("table", "room", "pair_ns", "pair_ew")),
        )


def place(session: Session, where: Whereabouts) -> tuple[Placing, Line | None]:
    """Find the one line that fits all that is known of a deal's table, room and pairs."""
    if not where.board or not (where.table or where.room or where.pairs):
        return Placing.UNTOLD, None
    seated = [line for line in session.lines(where.board) if line.room or line.ns or line.ew]
    if not seated:
        is_unknown = session.boards and where.board not in session.boards
        return Placing.UNMATCHED if is_unknown else Placing.AWAITED, None
    if where.table and not where.pairs and all(map(_is_numbered_by_table, seated)):
        lines = [line for line in seated if where.table.may_be(line.ns)]
        return (Placing.BY_NORTH_SOUTH, lines[0]) if len(lines) == 1 else (Placing.UNMATCHED, None)
    lines = _fitting(seated, where)
    if len(lines) > 1:  # After an arrow switch, 3NS and 3EW have both sat North-South.
        pairs = {side: n._replace(side=n.side or side.name) for side, n in where.pairs.items()}
        lines = _fitting(seated, where._replace(pairs=pairs))
    return (Placing.FOUND, lines[0]) if len(lines) == 1 else (Placing.UNMATCHED, None)


def _is_numbered_by_table(line: Line) -> bool:
    return not line.table and (line.ns or "").endswith("NS")


def _fitting(seated: Sequence[Line], where: Whereabouts) -> list[Line]:
    if any(line.room for line in seated):
        return [line for line in seated if line.room is where.room]
    table = where.table if any(line.table for line in seated) else None
    if not table and not where.pairs:
        return []
    return [
        line
        for line in seated
        if (not table or table.may_be(line.table))
        and all(pair.may_be(line.entry(side)) for side, pair in where.pairs.items())
    ]
