"""Reads LIN as a session: a broadcast team match, or else only the hands."""

from typing import TypeVar

from renonce.adapters.formats import lin
from renonce.adapters.formats.lin import CUT, STRAY, Pair, pairs
from renonce.adapters.formats.record import DealRecord, one_line
from renonce.adapters.formats.session import refusals
from renonce.adapters.formats.session.builder import FiledRow, SheetBuilder, TwoRooms, board_number
from renonce.adapters.formats.session.refusals import (
    MOST_BOARDS,
    MOST_LINES,
    Rejected,
)
from renonce.adapters.formats.session.results import KeyedResult
from renonce.adapters.wording.terms import tr
from renonce.domain import events as e
from renonce.domain.seats import SEATS
from renonce.domain.session.score_sheet import Board, Room

T = TypeVar("T")

_ROOMS = (Room.OPEN, Room.CLOSED)


def read(lines: list[str], builder: SheetBuilder) -> None:
    tags, match, rows = _of_the_match(lines), TwoRooms(), {}
    for number, record in enumerate(lin.read(lines), 1):
        if number > MOST_LINES:
            raise refusals.too_many_lines(MOST_LINES)
        if record.error:
            raise record.error
        if row := _read_table(record, builder, match):
            rows[row.board, row.room] = row
    headers = [pair for pair in tags if pair.tag == "vg"]
    if tags and not headers:
        raise Rejected(tr("The results have no vg tag to say whose they are."), tags[0].line)
    if not headers:
        return
    if len({header.value for header in headers}) > 1:
        raise refusals.several_matches(headers[-1].line)
    header = _read_header(headers[0], builder, match)
    # The header's list is what was filed, whatever was claimed at the table.
    for listed in (pair for pair in tags if pair.tag == "rs"):
        rows |= {(row.board, row.room): row for row in _listed(listed, header.get("first", ""))}
    for row in rows.values():
        builder.add_row(row)
    match.enter(builder)


def _of_the_match(lines: list[str]) -> list[Pair]:
    """Return the headers and lists of results, and refuse a file that is not all tags."""
    found, stray = [], None
    for pair in pairs(lines):
        if pair.tag == CUT:
            raise Rejected(tr("The file is cut short."), pair.line, code=refusals.CUT_SHORT)
        if pair.tag == STRAY and pair.value.strip(","):
            stray = stray or pair
        elif pair.tag in ("vg", "rs") and pair.value.strip(","):
            found.append(pair)
        if len(found) > MOST_BOARDS:
            raise refusals.several_matches(pair.line)
    if stray:
        raise Rejected(tr("“{word}” is not a LIN tag.", word=stray.value[:40]), stray.line)
    return found


def _read_header(pair: Pair, builder: SheetBuilder, match: TwoRooms) -> dict[str, str]:
    header = dict(zip(lin.HEADER, map(one_line, pair.value.split(",")), strict=False))
    if (kind := header.get("scoring", "")).upper() not in ("", "I"):
        raise refusals.not_scored(kind, pair.line)
    builder.sheet.name = header["event"] or None
    match.seat(
        Room.OPEN, header.get("home_team", ""), header.get("visiting_team", ""), {}, pair.line
    )
    return header


def _first(record: DealRecord, kind: type[T]) -> T | None:
    return next((each for each in record.commands if isinstance(each, kind)), None)


def _read_table(record: DealRecord, builder: SheetBuilder, match: TwoRooms) -> FiledRow | None:
    marks, details = _first(record, e.BoardMarked), _first(record, e.DetailsNoted)
    if not (marks and marks.number):
        raise Rejected(tr("A deal has no board number."), record.line)
    board = Board(
        number=board_number(str(marks.number)),
        dealer=marks.dealer,
        vulnerable=marks.vulnerable,
        hands=_first(record, e.HandsDealt),
    )
    builder.add_board(board, may_differ=bool(details and details.room))
    if not (details and details.room):
        return None
    room = Room(details.room.lower())
    players = {seat: getattr(details, seat.name.lower()) or "" for seat in SEATS}
    match.seat(room, "", "", players, record.line)
    return FiledRow(board.number, _claimed(record), room=room, line=record.line)


def _claimed(record: DealRecord) -> KeyedResult:
    reached, claim = _first(record, e.ContractReached), _first(record, e.ResultFiled)
    if not reached:
        return KeyedResult(contract="PASS") if _first(record, e.PassedOut) else KeyedResult()
    return KeyedResult(
        str(reached.contract), str(reached.declarer), str(claim.tricks) if claim else ""
    )


def _listed(pair: Pair, first: str) -> list[FiledRow]:
    """Read `rs`, which has the open room's result and then the closed room's for each board."""
    rows = []
    for at, written in enumerate(pair.value.upper().split(",")):
        if at == 2 * MOST_BOARDS:
            raise refusals.too_many_boards(MOST_BOARDS)
        if not (written := written.strip(" -")):
            continue
        board, room = board_number(str(board_number(first) + at // 2)), _ROOMS[at % 2]
        if (found := lin.LISTED_RESULT.fullmatch(written)) and found[5]:
            keyed = KeyedResult(found[1] + found[2] + found[4], found[3], made=found[5])
        else:
            keyed = KeyedResult(score_ns="PASS" if written.startswith("P") else written)
        rows.append(FiledRow(board, keyed, room=room, line=pair.line))
    return rows
