import pytest

from renonce.adapters.errors import Refused
from renonce.adapters.formats.files import encoded
from renonce.adapters.formats.session.reading import read_sheet

from support.scoring_files import element, hand_elements, hands_of, usebio, usebio_of
from support.scoring_files import traveller_line as line


def board(*lines, number=1):
    return element("BOARD", *lines, BOARD_NUMBER=number)


def read(*parts, **options):
    return read_sheet("club.xml", usebio_of(*parts, **options))


def refusal(content):
    with pytest.raises(Refused) as caught:
        read_sheet("club.xml", content)
    return caught.value.code, str(caught.value)


def test_an_evening_is_read_whole():
    sheet = read_sheet("any.name", usebio(5, 6))
    assert (sheet.name, sheet.club, sheet.date) == ("Club pairs", "Riverside", "2026-02-03")
    assert (len(sheet.boards), len(sheet.lines), len(sheet.entries)) == (6, 30, 10)
    assert sheet.entries[0].players == ("Player 1N", "Player 1S")
    last = sheet.lines[-1]
    assert (last.board, last.ns, last.ew, last.table, last.round) == (6, "5NS", "3EW", "5", 3)


def test_seats_come_in_any_order():
    hands = hands_of(1)
    sheet = read(handset=element("HANDSET", board(*reversed(hand_elements(hands)))))
    assert (sheet.boards[0].hands.north, sheet.boards[0].hands.west) == (hands["N"], hands["W"])


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (("4Sx", "E", 9, ""), (100, None, None, False)),
        (("3 NT", "South", 9, "+400"), (400, None, None, False)),
        (("PASS", "N", 0, 0), (0, None, None, False)),
        (("NP", "N", 0, 0), (None, None, None, True)),
        (("", "", "", "A6040"), (None, 60, 40, False)),
        (("", "", "", "-110"), (-110, None, None, False)),
    ],
)
def test_each_kind_of_result(written, expected):
    (found,) = read(board(line(1, 2, *written))).lines
    assert (found.score_ns, found.percent_ns, found.percent_ew, found.cancelled) == expected


@pytest.mark.parametrize(
    ("seated", "keys"),
    [
        ([(1, 2), (2, 1)], ["1NS", "2EW", "2NS", "1EW"]),
        ([("1 NS", "2 ew"), ("NS2", "01EW")], ["1NS", "2EW", "2NS", "1EW"]),
        ([("1NS", "3EW"), ("2NS", "4EW")], ["1", "3", "2", "4"]),
        ([("A1", "A2"), ("B1", "B2")], ["A1", "A2", "B1", "B2"]),
    ],
)
def test_a_key_says_only_what_tells_pairs_apart(seated, keys):
    sheet = read(board(*(line(ns, ew, score=50) for ns, ew in seated)))
    assert [entry.key for entry in sheet.entries] == keys


def test_sections_keep_their_pairs_and_tables_apart():
    played = board(line(1, 2, score=50, TABLE_NUMBER=1))
    sections = [element(f'SECTION SECTION_ID="{name}"', played) for name in "AB"]
    sheet = read(element("SESSION", *sections))
    assert [(each.ns, each.table) for each in sheet.lines] == [("A1", "A1"), ("B1", "B1")]


def test_butler_is_scored_as_cross_imps():
    assert read(board(), kind="BUTLER_PAIRS").scoring == "cross-imps"


@pytest.mark.parametrize("kind", ["SWISS_PAIRS", "INDIVIDUAL", "TEAMS_OF_FOUR"])
def test_other_events_are_refused_by_name(kind):
    code, message = refusal(usebio_of(board(), kind=kind))
    assert code == "kind-not-scored"
    assert kind in message


@pytest.mark.parametrize(
    ("wrong", "code"),
    [
        (line(7, 8, "4S", "N", 10, 450), "score-against-contract"),
        (line(7, 8, score=425), "no-such-score"),
        (line(7, 8, "4S", "N", 14), "impossible-tricks"),
        (line(7, 8, "8S", "N", 10), "unreadable"),
        (line(7, 8, "PASS", score=50), "unreadable"),
        (line(7, 7, score=50), "pair-against-itself"),
        (line(7, 1, score=50), "pair-twice"),
    ],
)
def test_an_impossible_line_is_refused_by_board_and_pair(wrong, code):
    found, message = refusal(usebio_of(board(line(1, 2, score=50), wrong)))
    assert found == code
    assert message.startswith("club.xml, board 1, pair 7: ")


def test_a_file_cut_anywhere_is_refused_at_its_last_line():
    whole = usebio(2, 2).rstrip()
    for size in range(100, len(whole), 37):
        code, message = refusal(whole[:size])
        last = whole[:size].count(b"\n") + 1
        assert (code, message) == ("cut-short", f"club.xml, line {last}: The file is cut short.")


def test_entities_are_not_read():
    content = b'<!DOCTYPE USEBIO [<!ENTITY club "Riverside">]><USEBIO>&club;</USEBIO>'
    assert "entities" in refusal(content)[1]


def declaring(encoding):
    text = usebio(1, 1).decode().replace("Riverside", "Cœur d&apos;Été")
    return text.replace("?>", f' encoding="{encoding}"?>') if encoding else text


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [
        ("", "utf-8"),
        ("", "utf-8-sig"),
        ("", "utf-16"),
        ("windows-1252", "cp1252"),
        ("", "cp1252"),
        ("UTF-8", "cp1252"),
        ("UTF-8", "utf-16"),
        ("ISO-8859-1", "cp1252"),
        ("ISO-8859-15", "iso8859-15"),
        ("macintosh", "mac-roman"),
    ],
)
def test_a_name_is_read_in_the_encoding_that_the_file_declares(declared, encoding):
    assert read_sheet("club.xml", declaring(declared).encode(encoding)).club == "Cœur d'Été"


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("no-such", "utf-8"), ("shift_jis", "utf-8")],
)
def test_a_file_that_is_not_in_its_declared_encoding_is_refused(declared, encoding):
    assert "Save the file as UTF-8" in refusal(declaring(declared).encode(encoding))[1]


def test_pasted_xml_is_not_read_in_the_encoding_that_it_once_had():
    assert read_sheet("text", encoded(declaring("ISO-8859-1"))).club == "Cœur d'Été"
