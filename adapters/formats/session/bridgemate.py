"""Reads Bridgemate's `.bws`: the results as the tables keyed them, the movement and the hands."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from renonce.adapters.formats.session import jet, refusals
from renonce.adapters.formats.session.builder import (
    FiledRow,
    SheetBuilder,
    board_number,
)
from renonce.adapters.formats.session.refusals import MOST_LINES, Rejected
from renonce.adapters.formats.session.results import NOT_PLAYED, KeyedResult
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import SUITS
from renonce.domain.events import HandsDealt
from renonce.domain.seats import SEATS
from renonce.domain.session.oddities import Flaw
from renonce.domain.session.score_sheet import Scoring
from renonce.projections.dates import iso_date

Cells = dict[str, str]

_HOLDINGS = {seat: [seat.name.title() + suit.name.title() for suit in SUITS] for seat in SEATS}
_WHERE = ("Section", "Table", "Round")
_KEYED = ("NS/EW", "Contract", "Result", "Remarks", "Erased")
_METHODS = {
    "1": Scoring.MATCHPOINTS,
    "2": Scoring.BUTLER,
    "3": Scoring.CROSS_IMPS,
    "4": Scoring.TEAMS,
}
_REMARKS = {"wrong direction": Flaw.WRONG_DIRECTION, "arbitral score": Flaw.UNDECIDED}
COLUMNS = {
    "Section": ("ID", "Letter"),
    "ReceivedData": ("ID", *_WHERE, "Board", "PairNS", "PairEW", *_KEYED),
    "RoundData": (*_WHERE, "NSPair", "EWPair", "LowBoard", "HighBoard"),
    "HandRecord": ("Board", *(column for hand in _HOLDINGS.values() for column in hand)),
}
"""Nothing else is read. `PlayerNames` can hold a federation's whole membership."""


def read(content: bytes, builder: SheetBuilder) -> None:
    read_tables(jet.tables(content, COLUMNS), builder)


def read_tables(tables: Mapping[str, jet.Rows], builder: SheetBuilder) -> None:
    if "ReceivedData" not in tables:
        raise Rejected(tr("This database is not Bridgemate's: it has no table ReceivedData."))
    text = {name: [_as_text(row) for row in tables.get(name, [])] for name in COLUMNS}
    letters = {row["ID"]: row["Letter"] for row in text["Section"]}
    for row in (*text["ReceivedData"], *text["RoundData"], *text["HandRecord"]):
        number = row.get("Section", "")
        row["Section"] = builder.section(letters.get(number) or number)
    _read_settings(text, builder)
    dealt: dict[tuple[str, int], HandsDealt | None] = {}
    for row in text["HandRecord"]:
        holdings = {seat: [row[each] for each in columns] for seat, columns in _HOLDINGS.items()}
        board = builder.read_hands(board_number(row["Board"]), holdings)
        builder.add_board(board, may_differ=(row["Section"], board.number) not in dealt)
        dealt[row["Section"], board.number] = board.hands
    received = sorted(text["ReceivedData"], key=lambda row: row["ID"].zfill(10))
    if received:
        builder.sheet.date = iso_date(received[0].get("DateLog", ""))
    lines = _standing(received)
    taken = {seat for row in lines for seat in _seats(row)}
    # A result replaces an erased line, and either replaces a line of the movement.
    erased = [_row(row, NOT_PLAYED) for row in reversed(received) if _is_set(row, "Erased")]
    missing = {builder.section(e["Letter"]): e.get("MissingPair", "") for e in text["Section"]}
    for line in chain(erased, _movement(text["RoundData"], missing)):
        if taken.isdisjoint(_seats(line)):
            taken.update(_seats(line))
            lines.append(line)
            if len(lines) > MOST_LINES:
                raise refusals.too_many_lines(MOST_LINES)
    for line in lines:
        builder.add_row(line._replace(hands=dealt.get((line.section, line.board))))


def _read_settings(text: Mapping[str, list[Cells]], builder: SheetBuilder) -> None:
    rows = (*text["RoundData"], *text["ReceivedData"])
    if any(_is_set(row, "South") and _is_set(row, "West") for row in rows):
        raise refusals.not_scored(tr("an individual"))
    kinds = {row["ScoringType"] for row in text["Section"] if _is_set(row, "ScoringType")}
    if len(methods := {_METHODS[each] for each in kinds if each in _METHODS}) > 1:
        raise refusals.not_scored(tr("sections with different methods"))
    builder.sheet.scoring = next(iter(methods), None)
    builder.may_be_teams = not methods
    builder.has_two_winners = {row.get("Winners") for row in text["Section"]} == {"2"}


def _as_text(row: Mapping[str, object]) -> Cells:
    return {column: "" if cell is None else str(cell).strip() for column, cell in row.items()}


def _is_set(row: Cells, column: str) -> bool:
    return row.get(column, "") not in ("", "0", "False")


def _standing(received: list[Cells]) -> list[FiledRow]:
    """Return the latest result of each table and board, since sending it again corrects it."""
    rows = [
        _row(row, _keyed(row))._replace(remark=_REMARKS.get(row["Remarks"].lower()))
        for row in received
        if not _is_set(row, "Erased")
    ]
    return list({(row.board, row.section, row.table, row.round): row for row in rows}.values())


def _seats(row: FiledRow) -> list[tuple[object, ...]]:
    where = (row.board, row.section)
    return [(*where, "NS", row.ns), (*where, "EW", row.ew), (*where, row.table, row.round)]


def _row(row: Cells, keyed: KeyedResult) -> FiledRow:
    board = board_number(row["Board"])
    pairs = row["PairNS"], row["PairEW"]
    return FiledRow(board, keyed, *pairs, row["Section"], row["Table"], row["Round"])


def _keyed(row: Cells) -> KeyedResult:
    """Return a row's result. The declarer's seat is in `NS/EW`; `Declarer` is a pair's number."""
    if re.fullmatch(r"[0-9]+ ?% ?- ?[0-9]+ ?%", row["Remarks"]):
        return KeyedResult(score_ns=row["Remarks"])
    if row["Remarks"].lower() in ("not played", "arbitral score"):
        return NOT_PLAYED
    return KeyedResult(contract=row["Contract"], declarer=row["NS/EW"], made=row["Result"])


def _movement(rounds: list[Cells], missing: Mapping[str, str]) -> Iterator[FiledRow]:
    """Yield the lines that the movement foresees. The opponents of a missing pair sit out.

    Where both directions use the same numbers, a missing East-West pair has a minus sign.
    """
    first = [row for row in rounds if row["Round"] == "1"]
    sides = ({(row["Section"], row[side]) for row in first} for side in ("NSPair", "EWPair"))
    shared = set.intersection(*sides)
    for row in rounds:
        ns, ew, section = row["NSPair"], row["EWPair"], row["Section"]
        seated = {ns, f"-{ew}"} if (section, ew) in shared else {ns, ew, f"-{ns}", f"-{ew}"}
        if {ns, ew}.isdisjoint(("", "0")) and missing.get(section) not in seated:
            for board in _boards(row):
                yield FiledRow(board, KeyedResult(), ns, ew, section, row["Table"], row["Round"])


def _boards(row: Cells) -> list[int]:
    if custom := row.get("CustomBoards"):
        return [board_number(each) for each in custom.split(",")]
    if row["LowBoard"] in ("", "0"):
        return []
    return list(range(board_number(row["LowBoard"]), board_number(row["HighBoard"]) + 1))
