"""Reads Bridgemate's `.bws`: the results as the tables keyed them, the movement and the hands."""

import re
from collections.abc import Iterator, Mapping

from renonce.adapters.formats.session import jet
from renonce.adapters.formats.session.builder import (
    FiledRow,
    SheetBuilder,
    board_number,
    board_of,
    read_section,
)
from renonce.adapters.formats.session.refusals import Rejected
from renonce.adapters.formats.session.results import NOT_PLAYED, KeyedResult
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import SUITS
from renonce.domain.seats import SEATS
from renonce.projections.dates import iso_date

Cells = dict[str, str]

_HOLDINGS = {seat: [seat.name.title() + suit.name.title() for suit in SUITS] for seat in SEATS}
_WHERE = ("Section", "Table", "Round")
_KEYED = ("NS/EW", "Contract", "Result", "Remarks", "Erased")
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
    for row in (*text["ReceivedData"], *text["RoundData"]):
        row["Section"] = read_section(letters.get(row["Section"]) or row["Section"])
    for row in text["HandRecord"]:
        holdings = {seat: [row[each] for each in columns] for seat, columns in _HOLDINGS.items()}
        builder.add_board(board_of(board_number(row["Board"]), holdings))
    received = sorted(text["ReceivedData"], key=lambda row: row["ID"].zfill(10))
    if received:
        builder.sheet.date = iso_date(received[0].get("DateLog", ""))
    standing = _standing(received)
    taken = {seat for row in standing for seat in _seats(row)}
    for result in standing:
        builder.add_row(result)
    # A result replaces an erased line, and either replaces a line of the movement.
    erased = [_row(row, NOT_PLAYED) for row in reversed(received) if _is_erased(row)]
    for unplayed in (erased, _movement(text["RoundData"])):
        for line in unplayed:
            if taken.isdisjoint(_seats(line)):
                taken.update(_seats(line))
                builder.add_row(line)


def _as_text(row: Mapping[str, object]) -> Cells:
    return {column: "" if cell is None else str(cell).strip() for column, cell in row.items()}


def _is_erased(row: Cells) -> bool:
    return row["Erased"] not in ("", "0", "False")


def _standing(received: list[Cells]) -> list[FiledRow]:
    """Return the latest result of each table and board, since sending it again corrects it."""
    rows = [_row(row, _keyed(row)) for row in received if not _is_erased(row)]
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
    if row["Remarks"].lower() == "not played":
        return NOT_PLAYED
    return KeyedResult(contract=row["Contract"], declarer=row["NS/EW"], made=row["Result"])


def _movement(rounds: list[Cells]) -> Iterator[FiledRow]:
    """Yield the lines that the movement foresees. The opponents of pair 0 sit out."""
    for row in rounds:
        if {row["NSPair"], row["EWPair"]}.isdisjoint(("", "0")):
            for board in _boards(row):
                pairs = row["NSPair"], row["EWPair"]
                yield FiledRow(
                    board, KeyedResult(), *pairs, row["Section"], row["Table"], row["Round"]
                )


def _boards(row: Cells) -> list[int]:
    if custom := row.get("CustomBoards"):
        return [board_number(each) for each in custom.split(",")]
    if row["LowBoard"] in ("", "0"):
        return []
    return list(range(board_number(row["LowBoard"]), board_number(row["HighBoard"]) + 1))
