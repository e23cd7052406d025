import csv

import pytest

from renonce.adapters.errors import Refused
from renonce.adapters.formats.record import Unreadable
from renonce.adapters.formats.session import bridgemate
from renonce.adapters.formats.session.builder import SheetBuilder
from renonce.adapters.formats.session.reading import read_sheet
from renonce.domain.session.score_sheet import ScoreSheet

from support.scoring_files import usebio

SECTION = {"ID": 1, "Letter": "A"}
TABLE_ONE = {"Section": 1, "Table": 1, "Round": 1}


def result(number, contract="4 S", made="=", **more):
    keyed = {"NS/EW": "E", "Contract": contract, "Result": made, "Remarks": None, "Erased": False}
    pairs = {"PairNS": 1, "PairEW": 2, "Declarer": 2}
    return {"ID": number, "Board": 1} | TABLE_ONE | pairs | keyed | more


def sitting(ns, ew, **more):
    return TABLE_ONE | {"NSPair": ns, "EWPair": ew, "LowBoard": 1, "HighBoard": 2} | more


def read(*results, **tables):
    builder = SheetBuilder(ScoreSheet("club.bws", ""))
    bridgemate.read_tables({"ReceivedData": list(results)} | tables, builder)
    return builder.finish()


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (result(1, "4 S x", "-2"), (8, 300, None, False)),
        (result(1, "3 NT", "+1"), (10, -430, None, False)),
        (result(1, "PASS", None), (None, 0, None, False)),
        (result(1, None, None, Remarks="40%-60%"), (None, None, 60, False)),
        (result(1, None, None, Remarks="Not played"), (None, None, None, True)),
        (result(1, Erased=True), (None, None, None, True)),
    ],
)
def test_each_kind_of_result(row, expected):
    (line,) = read(row).lines
    assert (line.tricks, line.score_ns, line.percent_ew, line.cancelled) == expected


@pytest.mark.parametrize("erased", [True, False])
def test_the_later_entry_stands(erased):
    (line,) = read(result(10, made="+1"), result(9, Erased=erased)).lines
    assert line.tricks == 11


def test_the_movement_seats_the_pairs_before_the_result_is_in():
    rounds = [sitting(1, 2), sitting(3, 0, Table=2), sitting(4, 5, Table=3, CustomBoards="7, 9")]
    lines = [(e.board, e.table, e.is_scored) for e in read(result(1), RoundData=rounds).lines]
    assert lines == [(1, "1", True), (2, "1", False), (7, "3", False), (9, "3", False)]


def test_the_keys_are_those_of_the_same_evening_in_usebio():
    sheet = read(RoundData=[sitting(n, n, Table=n) for n in (1, 2, 3)])
    published = read_sheet("club.xml", usebio(3, 2))
    seated = [{(e.board, e.table, e.ns, e.ew) for e in each.lines} for each in (sheet, published)]
    assert seated[0] == seated[1]


def test_sections_go_by_their_letters():
    sections = [{"ID": 1, "Letter": "A"}, {"ID": 2, "Letter": "K"}]
    sheet = read(result(1), result(2, Section=2), Section=sections)
    assert [(line.ns, line.table) for line in sheet.lines] == [("A1", "A1"), ("K1", "K1")]


@pytest.mark.parametrize(
    ("kind", "winners", "scoring"),
    [(0, 0, None), (1, 2, "matchpoints"), (2, 1, "butler"), (3, 2, "cross-imps")],
)
def test_the_settings_give_the_method_and_the_winners(kind, winners, scoring):
    sheet = read(result(1), Section=[SECTION | {"ScoringType": kind, "Winners": winners}])
    assert sheet.scoring == scoring
    assert bool(sheet.published and sheet.published.has_two_winners) == (winners == 2)


def test_a_declarer_may_be_only_a_side():
    (line,) = read(result(1) | {"NS/EW": "EW"}).lines
    assert (line.declarer, line.score_ns) == (None, -420)


def test_pairs_that_sat_the_wrong_way_are_scored_as_they_sat():
    sheet = read(result(1, Remarks="Wrong direction"), RoundData=[sitting(1, 2, HighBoard=1)])
    assert [(line.ns, line.ew, line.score_ns) for line in sheet.lines] == [("2", "1", -420)]
    assert [each.flaw for each in sheet.oddities] == ["wrong-direction"]


def test_a_score_that_the_director_is_to_give_takes_the_earlier_one_away():
    sheet = read(result(1), result(2, None, None, Remarks="Arbitral score"))
    assert (sheet.lines[0].cancelled, sheet.oddities[0].flaw) == (True, "undecided")


@pytest.mark.parametrize(
    ("seated", "missing", "tables"),
    [([(1, 2), (3, 4)], 4, {"1"}), ([(1, 2), (2, 1)], 2, {"1"}), ([(1, 2), (2, 1)], -2, {"2"})],
)
def test_no_result_is_awaited_from_the_missing_pair(seated, missing, tables):
    rounds = [sitting(*pairs, Table=n) for n, pairs in enumerate(seated, 1)]
    sheet = read(RoundData=rounds, Section=[SECTION | {"MissingPair": missing}])
    assert {line.table for line in sheet.lines} == tables


def test_an_individual_is_refused_by_name():
    with pytest.raises(Unreadable, match="individual"):
        read(result(1, South=3, West=4))


def test_a_header_alone_is_refused():
    with pytest.raises(Refused, match=r"club\.bws: .* cut short"):
        read_sheet("club.bws", b"\0\1\0\0Standard Jet DB\0" + bytes(4076))


def test_a_real_database_cut_anywhere_is_refused_or_loses_nothing(corpus):
    whole = (corpus / "sessions" / "bridgemate-2005.bws").read_bytes()
    for size in (5000, 30 * 2048, 60 * 2048, 66 * 2048, len(whole) - 1):
        with pytest.raises(Refused, match="cut short"):
            read_sheet("club.bws", whole[:size])


def test_pages_that_point_to_each_other_are_refused(corpus):
    ring = bytearray((corpus / "sessions" / "bridgemate-2005.bws").read_bytes())
    ring[2 * 2048 + 4] = 2  # The catalogue is on page 2, and now goes on at page 2.
    with pytest.raises(Refused, match="damaged"):
        read_sheet("club.bws", bytes(ring))


def test_the_columns_of_a_recent_database(corpus):
    paths = (corpus / "sessions" / "bridgemate-2026").iterdir()
    sheet = read(**{p.stem: list(csv.DictReader(p.read_text().splitlines())) for p in paths})
    assert sum(line.is_scored or line.cancelled for line in sheet.lines) == 270
    assert sum(bool(board.hands) for board in sheet.boards) == 36
    assert {"1NS", "1EW"} <= {entry.key for entry in sheet.entries}
