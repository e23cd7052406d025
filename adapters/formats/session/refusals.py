"""Sets the limits of a scoring file, and words why and where one is refused."""

from renonce.adapters.errors import Refused
from renonce.adapters.formats.record import Unreadable, bad_value
from renonce.adapters.wording import oddities
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.session.oddities import Flaw, Oddity
from renonce.domain.session.score_sheet import Room

MOST_LINES = 100_000
"""This counts lines of results. 1,000 tables playing 30 boards make 30,000."""
MOST_TEXT_LINES = 2_000_000
MOST_BOARDS = 1_000
MOST_DEALS = 100
"""This counts the different deals of one board."""
MOST_XML_PARTS = 12 * MOST_LINES
"""This counts elements and attributes."""
DEEPEST_XML = 50
UNREADABLE, CUT_SHORT, TOO_LARGE = "unreadable", "cut-short", "too-large"
NOT_SCORED, OTHER_HANDS = "kind-not-scored", "other-hands"

_FLAW_CODES = {
    Flaw.BROKEN_ROW: CUT_SHORT,
    Flaw.NO_DECLARER: UNREADABLE,
    Flaw.UNREADABLE_HANDS: UNREADABLE,
    Flaw.LISTED_TWICE: Flaw.PAIR_TWICE.value,
}
_ROOMS = {Room.OPEN: N_("open room"), Room.CLOSED: N_("closed room")}


class Rejected(Unreadable):
    """A scoring file is refused, with a code and the board or pair at fault."""

    def __init__(
        self, message: str, line: int | None = None, *, code: str = UNREADABLE, place: str = ""
    ) -> None:
        super().__init__(message, line)
        self.code, self.place = code, place


def bad(field: str, written: object) -> Rejected:
    return Rejected(bad_value(tr(field), str(written)))


def not_scored(kind: str, line: int | None = None) -> Rejected:
    message = tr("Renonce does not score this kind of event ({kind}).", kind=kind[:40])
    return Rejected(message, line, code=NOT_SCORED)


def several_matches(line: int) -> Rejected:
    message = tr("It holds several matches. Load one match at a time.")
    return Rejected(message, line, code=NOT_SCORED)


def too_many_lines(most: int) -> Rejected:
    return Rejected(tr("It has more than {n} lines of results.", n=most), code=TOO_LARGE)


def too_many_boards(most: int) -> Rejected:
    return Rejected(tr("It has more than {n} boards.", n=most), code=TOO_LARGE)


def too_many_deals(most: int) -> Rejected:
    return Rejected(tr("It has more than {n} different deals.", n=most), code=TOO_LARGE)


def placed(error: Unreadable, place: str, line: int | None = None) -> Rejected:
    return Rejected(str(error), error.line or line, code=_code(error), place=place)


def place(board: object, pair: str | None = None, room: Room | None = None) -> str:
    parts = [tr("board {board}", board=str(board)[:20] or "?")]
    if room:
        parts.append(tr(_ROOMS[room]))
    elif pair:
        parts.append(tr("pair {pair}", pair=pair[:20]))
    return ", ".join(parts)


def too_odd(first: Oddity, count: int) -> Rejected:
    line = first.kept
    where = place(first.board, line.ns, line.room) if line else first.board and place(first.board)
    message = oddities.cause(first)
    if count > 1:
        message += " " + tr("With {n} faults in all, the file cannot be used.", n=count)
    code = _FLAW_CODES.get(first.flaw, first.flaw.value)
    return Rejected(message, first.file_line, code=code, place=where or "")


def room_twice(board: int, room: Room, line: int | None) -> Rejected:
    message = tr("This room plays the board twice. Load one match at a time.")
    return Rejected(message, line, code="room-twice", place=place(board, room=room))


def refused(file: str, error: Unreadable) -> Refused:
    parts = [file]
    if error.line:
        parts.append(tr("line {line}", line=error.line))
    if isinstance(error, Rejected) and error.place:
        parts.append(error.place)
    return Refused(tr("{place}: {cause}", place=", ".join(parts), cause=error), code=_code(error))


def _code(error: Unreadable) -> str:
    return error.code if isinstance(error, Rejected) else UNREADABLE
