"""An Access file gives its live rows, which are the ones that mdbtools gives."""

import csv
import io
import random
import re
import shutil
import subprocess
from datetime import datetime, timedelta
from struct import pack

import pytest

from renonce.adapters.errors import CannotOpen, Refused
from renonce.adapters.formats.session import bridgemate, jet
from renonce.adapters.formats.session.reading import read_sheet

from support.access_files import BOOLEAN, DELETED, INTEGER, MEMO, MOVED, TEXT, AccessFile
from support.effort import rounds

RESULTS = (
    dict.fromkeys(("ID", "Section", "Table", "Round", "Board", "PairNS", "PairEW"), INTEGER)
    | dict.fromkeys(("Remarks", "NS/EW", "Contract", "Result"), TEXT)
    | {"Erased": BOOLEAN}
)
WIDER = RESULTS | {f"Processed{n}": BOOLEAN for n in range(5)} | {"Note": MEMO}
every_layout = pytest.mark.parametrize(
    "layout", [(3, False), (3, True), (4, False), (4, True)], ids=str
)


def result(board, **more):
    where = {"Section": 1, "Table": 1, "Round": 1, "PairNS": 1, "PairEW": 2}
    keyed = {"NS/EW": "N", "Contract": "3 NT", "Result": "="}
    return {"ID": board, "Board": board} | where | keyed | more


def started(version=3, map_in_pages=False):
    file = AccessFile(version, map_in_pages=map_in_pages)
    return file, file.table("ReceivedData")


def reused(*layout):
    """Boards 1 and 2 are tonight's. Last week's board 9 is on a page that the table gave up."""
    file, table = started(*layout)
    file.data(table, [(0, file.row(RESULTS, result(9)))])
    live = file.data(table, [(0, file.row(RESULTS, result(board))) for board in (1, 2)])
    file.define(table, RESULTS, [live], 2)
    return file.content()


def edited(*layout):
    """Boards 1 to 6 are live. Rows were deleted, one moved, and columns were added later."""
    file, table = started(*layout)

    def row(board, **more):
        return file.row(WIDER, result(board, **more))

    moved = [(0, row(3, Note="Slow")), (DELETED, row(2, Remarks="é" * 250))]
    second = file.data(table, [*moved, (0, row(4, Note="Late. " * 20))])
    rows = [
        (DELETED | MOVED, b""),
        (0, file.row(RESULTS, result(1))),
        (DELETED | MOVED, row(9)),
        (MOVED, pack("<I", second << 8 | 1)),
        (0, row(5, Note="Very late. " * 200)),
        (0, row(6, Remarks="x" * 215)),
    ]
    file.define(table, WIDER, [second, file.data(table, rows)], 6)
    return file.content()


def boards(content):
    return sorted((e.board, e.tricks) for e in read_sheet("club.bws", content).lines)


@every_layout
def test_the_pages_that_a_table_gave_up_are_not_read(layout):
    assert boards(reused(*layout)) == [(1, 9), (2, 9)]


@every_layout
def test_deleted_moved_long_and_older_rows(layout):
    assert boards(edited(*layout)) == [(board, 9) for board in range(1, 7)]


def assert_same_as_mdbtools(path):
    if not shutil.which("mdb-export"):
        pytest.skip("mdbtools is not installed")

    def text(cell):
        if re.fullmatch(r"[0-9-]{10} [0-9:]{8}\.[0-9]+", str(cell)):  # It rounds to the second.
            return f"{datetime.fromisoformat(cell) + timedelta(seconds=0.5):%F %T}"
        return "" if cell is None else str(int(cell) if isinstance(cell, bool) else cell)

    found = jet.tables(path.read_bytes(), bridgemate.COLUMNS)
    for name, rows in found.items():
        command = ["mdb-export", "-D", "%F %T", "-T", "%F %T", path, name]
        exported = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
        theirs = [sorted(row.items()) for row in csv.DictReader(io.StringIO(exported))]
        ours = [sorted((column, text(cell)) for column, cell in row.items()) for row in rows]
        assert sorted(ours) == sorted(theirs)
    return {name: len(rows) for name, rows in found.items()}


@every_layout
@pytest.mark.parametrize(("build", "count"), [(reused, 2), (edited, 6)])
def test_mdbtools_reads_the_built_files_alike(tmp_path, layout, build, count):
    (path := tmp_path / "club.bws").write_bytes(build(*layout))
    assert assert_same_as_mdbtools(path) == {"ReceivedData": count}


@pytest.mark.parametrize(("name", "results", "rounds"), [("2005", 288, 144), ("reused", 156, 88)])
def test_mdbtools_reads_real_files_alike(corpus, name, results, rounds):
    counts = assert_same_as_mdbtools(corpus / "sessions" / f"bridgemate-{name}.bws")
    assert counts == {"Section": 1, "ReceivedData": results, "RoundData": rounds, "HandRecord": 0}


@pytest.mark.parametrize("damage", ["ring", "blank page", "other's page", "lost row", "no column"])
def test_a_damaged_table_is_refused(damage):
    file, table = started()
    columns = {k: v for k, v in RESULTS.items() if (k, damage) != ("Board", "no column")}
    rows = [(0, file.row(columns, result(1)))]
    if damage == "ring":
        rows.append((MOVED, pack("<I", len(file.pages) << 8 | 1)))
    pages = [file.data(2 if damage == "other's page" else table, rows)]
    if damage == "blank page":
        pages.append(file.add(b""))
    file.define(table, columns, pages, 2 if damage == "lost row" else 1)
    with pytest.raises(Refused, match="ReceivedData is cut short or damaged"):
        boards(file.content())


def test_the_limit_counts_rows_and_not_what_the_table_declares(monkeypatch):
    monkeypatch.setattr(jet, "MOST_LINES", 2)
    file, table = started()
    rows = [(0, file.row(RESULTS, result(board))) for board in (1, 2, 3)]
    file.define(table, RESULTS, [file.data(table, rows)], 0)
    with pytest.raises(Refused, match="2 lines of results"):
        boards(file.content())


@every_layout
def test_a_changed_byte_is_read_or_refused_but_never_a_crash(layout):
    whole, chance, refused = edited(*layout), random.Random(1), 0
    used = [place for place, byte in enumerate(whole) if byte]
    for place in chance.sample(used, rounds(100, quick=30, long=100)):
        try:
            boards(whole[:place] + chance.randbytes(1) + whole[place + 1 :])
        except (Refused, CannotOpen):
            refused += 1
    assert refused
