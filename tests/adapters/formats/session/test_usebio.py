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


@pytest.mark.parametrize(
    ("kind", "points", "scoring"),
    [
        ("BUTLER_PAIRS", "BUTLER_POINTS", "butler"),
        ("CROSS_IMPS", "CROSS_IMP_POINTS", "cross-imps"),
        ("PAIRS", "BUTLER_POINTS", "butler"),
        ("PAIRS", "MATCH_POINTS", "matchpoints"),
    ],
)
def test_the_method_is_told_by_the_label_or_else_by_the_points(kind, points, scoring):
    sheet = read(board(line(1, 2, score=50, **{f"NS_{points}": "2,5"})), kind=kind)
    assert (sheet.scoring, sheet.published.points[0].for_ns) == (scoring, 2.5)


@pytest.mark.parametrize("kind", ["INDIVIDUAL", "TEAMS_OF_EIGHT"])
def test_other_events_with_no_ranking_are_refused_by_name(kind):
    code, message = refusal(usebio_of(board(), kind=kind))
    assert code == "kind-not-scored"
    assert kind in message


@pytest.mark.parametrize(
    ("written", "percents"),
    [
        *(
            (each, (60, 40))
            for each in ("A60/40", "60%/40%", "60/40", "Ave+ / Ave-", "A+A-", "A+-")
        ),
        *((each, (50, 50)) for each in ("A5050", "AVE", "a", "A==", "50%-50%")),
        ("A--", (40, 40)),
        ("A10000", (100, 0)),
    ],
)
def test_each_spelling_of_an_award(written, percents):
    (found,) = read(board(line(1, 2, score=written))).lines
    assert (found.percent_ns, found.percent_ew) == percents


@pytest.mark.parametrize(
    ("points", "outcome"),
    [
        ((3.6, 2.4), (None, None, 60, 40)),
        ((3.6, 3.6), (None, None, 60, 60)),
        ((3, 3), (0, None, None, None)),
        ((5, 1), (0, None, None, None)),
    ],
)
def test_a_score_of_0_is_an_award_only_if_passing_out_would_earn_other_points(points, outcome):
    filed = [(0, points), (420, (6, 0)), (0, (3, 3)), (-50, (0, 6))]
    lines = [
        line(n, n + 4, score=score, NS_MATCH_POINTS=ns, EW_MATCH_POINTS=ew)
        for n, (score, (ns, ew)) in enumerate(filed, 1)
    ]
    assert read(board(*lines)).lines[0].outcome == outcome


@pytest.mark.parametrize(
    ("wrong", "flaw", "kept"),
    [
        (line(7, 8, "4S", "N", 10, 450), "score-against-contract", ("7", "8", 450)),
        (line(7, 8, "PASS", score=50), "score-against-contract", ("7", "8", 50)),
        (line(7, 8, score=425), "no-such-score", ("7", "8", 425)),
        (line(7, 8, "4S", "N", 14), "impossible-tricks", ("7", "8", None)),
        (line(7, 8, "4S", "", 10), "no-declarer", ("7", "8", None)),
        (line(7, 8, "8S", "N", 10, 420), "unreadable", ("7", "8", 420)),
        (line(7, 8, "4S", "N", 10, "Wtd"), "unreadable", ("7", "8", None)),
        (line(7, "late", score=50), "unreadable", ("7", None, 50)),
        (line(7, 7, score=50), "pair-against-itself", ("7", None, 50)),
        (line(7, 1, score=50), "pair-twice", ("7", None, 50)),
    ],
)
def test_an_odd_line_is_kept_and_noted(wrong, flaw, kept):
    sheet = read(board(line(1, 2, score=50), line(3, 4, score=50), wrong))
    (odd,) = sheet.oddities
    assert (odd.flaw, odd.kept) == (flaw, sheet.lines[2])
    assert (odd.kept.ns, odd.kept.ew, odd.kept.score_ns) == kept


@pytest.mark.parametrize(
    ("second", "lines", "flaws"),
    [(2, {(1, 50), (2, 110)}, []), (1, {(1, 110)}, ["earlier-sessions"])],
    ids=["numbered on", "numbered again"],
)
def test_two_sessions_are_read_as_one_or_else_the_last_alone(second, lines, flaws):
    def listed(percent):
        return element("PARTICIPANTS", element("PAIR", PAIR_NUMBER=1, PERCENTAGE=percent))

    first = element("SESSION", listed(40), board(line(1, 2, score=50)))
    last = element("SESSION", listed(60), board(line(2, 1, score=110), number=second))
    sheet = read(listed(50), first, last, element("SESSION"))
    assert {(each.board, each.score_ns) for each in sheet.lines} == lines
    assert [each.flaw for each in sheet.oddities] == flaws
    assert [each.figure for each in sheet.published.ranking] == [50]


def test_two_sessions_in_one_list_cannot_be_used():
    lines = [line(n, n + 4, score=50) for n in range(1, 5)]
    assert refusal(usebio_of(board(*lines), board(*lines))) == (
        "pair-twice",
        "club.xml, board 1: Pair 5 plays this board twice. "
        "With 4 faults in all, the file cannot be used.",
    )


def test_hands_that_are_no_deal_are_left_out():
    hands = hands_of(1)
    sheet = read(board(*hand_elements(hands | {"E": hands["N"]}), line(1, 2, score=50)))
    assert (sheet.boards[0].hands, len(sheet.lines)) == (None, 1)
    assert [each.flaw for each in sheet.oddities] == ["dealt-twice"]


def test_each_section_may_have_a_name_and_its_own_hands():
    dealt = {"Red": hands_of(1), "Blue": hands_of(2)}
    sheet = read(
        *(
            element(
                f'SECTION SECTION_ID="{name}"',
                board(line(1, 2, score=50)),
                element("HANDSET", board(*hand_elements(hands))),
            )
            for name, hands in dealt.items()
        )
    )
    held = {each.ns: sheet.boards[0].hands_at(each).north for each in sheet.lines}
    assert held == {"R1": dealt["Red"]["N"], "B1": dealt["Blue"]["N"]}


def test_letter_case_does_not_matter():
    ours, lower = (read_sheet("club.xml", each) for each in (usebio(3, 2), usebio(3, 2).lower()))
    assert (lower.lines, lower.boards, lower.published) == (ours.lines, ours.boards, ours.published)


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
        ("GB18030", "gb18030"),
        ("ISO-8859-2", "utf-8"),
    ],
)
def test_a_name_is_read_in_the_encoding_that_the_file_declares(declared, encoding):
    assert read_sheet("club.xml", declaring(declared).encode(encoding)).club == "Cœur d'Été"


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("no-such", "cp1252"), ("shift_jis", "cp1252"), ("rot13", "cp1252")],
)
def test_a_file_that_is_not_in_its_declared_encoding_is_refused(declared, encoding):
    assert "Save the file as UTF-8" in refusal(declaring(declared).encode(encoding))[1]


def test_pasted_xml_is_not_read_in_the_encoding_that_it_once_had():
    assert read_sheet("text", encoded(declaring("ISO-8859-1"))).club == "Cœur d'Été"
