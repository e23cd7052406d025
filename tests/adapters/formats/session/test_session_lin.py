import pytest

from renonce.adapters.errors import Refused
from renonce.adapters.formats.session.reading import read_sheet

HEADER = "vg|Cup,Final,I,17,18,Lyon,0,Nice,0|\n"
TABLE = "qx|o17|md|3SAKQJT98765432,HAKQJT98765432,DAKQJT98765432|sv|o|mb|4Sppp|mc|13|pg||\n"


def read(text):
    return read_sheet("cup.lin", text.encode())


def test_the_headers_results_are_those_filed():
    sheet = read(HEADER + "rs|4SN+1,3NWx-2,PASS,|pn|A,B,C,D,E,F,G,H|pg||\n" + TABLE)
    lines = [(line.board, line.room, line.score_ns) for line in sheet.lines]
    assert lines == [(17, "open", 450), (17, "closed", 300), (18, "open", 0)]
    home = sheet.entries[0]
    assert (sheet.scoring, home.team, home.players) == ("teams", "Lyon", ("C", "A"))


def test_a_claim_serves_where_the_header_is_silent():
    assert [line.score_ns for line in read(HEADER + TABLE).lines] == [510]


def test_deals_with_no_header_are_a_hand_record():
    sheet = read(TABLE)
    assert (str(sheet.boards[0].hands.south), sheet.lines) == ("AKQJT98765432...", [])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (HEADER + TABLE[:30], "cut-short"),
        (HEADER + "rs|7SN+1|", "impossible-tricks"),
        (HEADER + "rs|4S|", "unreadable"),
        (HEADER + "?rs|4SN=|" + TABLE, "unreadable"),
        ("rs|4SN=|" + TABLE, "unreadable"),
        (HEADER.replace(",I,", ",P,"), "kind-not-scored"),
    ],
)
def test_a_match_that_cannot_be_scored_is_refused_by_line(text, code):
    with pytest.raises(Refused, match=r"cup\.lin, line \d") as caught:
        read(text)
    assert caught.value.code == code
