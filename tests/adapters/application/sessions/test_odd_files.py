"""What a session makes of odd lines, fouled boards, and a file whose ranking alone has changed."""

from xml.etree.ElementTree import fromstring, tostring

import pytest

from support import HANDS
from support.pbn_session import BOARD_TWO, COLUMNS, OTHER_HANDS, pbn
from support.scoring_files import element, usebio, usebio_of

NO_HANDS = (None, None)
REVOKE = ("board 1", "revoke E trick 3 won-by E later 2", "result 9")


class Evening:
    def __init__(self, log):
        self.log, self.id = log, "new"

    def load(self, content):
        (path := self.log.folder / "club.pbn").write_bytes(content)
        shown = self.log.one("session", "load", self.id, path)
        self.id = shown["id"]
        return shown

    def told(self, command="standings"):
        return self.log.run("session", command, self.id)[1]

    def record(self, table):
        """Return the table record of a call, with all that the session has given it."""
        deal = self.log.one("record", "new", "--session", self.id, f"table {table}", *REVOKE)["id"]
        self.log("export", "--format", "table", deal, "-o", path := self.log.folder / f"{deal}.txt")
        return path.read_text()


@pytest.fixture
def evening(office):
    return Evening(office("Claire"))


def scored(*rows):
    return f'[Board "1"]\n[ScoreTable "{COLUMNS};Score_NS"]\n{chr(10).join(rows)}\n'.encode()


def test_an_odd_line_is_pointed_out_until_a_file_corrects_it(evening):
    odd = (
        "club.pbn, line 4, board 1, table 2, 2 against 12: The contract, declarer and tricks give "
        "North-South -420. The line counts as North-South +420."
    )
    loaded = evening.load(scored("1 1 1 11 4S S 9 -50", "2 1 2 12 4S E 10 420"))
    assert odd in loaded["last_load"]["text"]
    assert odd in evening.told()
    evening.load(scored("1 1 1 11 4S S 9 -50", "2 1 2 12 4S N 10 420"))
    assert odd not in evening.told()
    evening.log("session", "unload", evening.id)
    assert odd in evening.told()


@pytest.mark.parametrize("later", [0, 1], ids=["without it", "with it"])
def test_a_file_of_only_some_results_leaves_an_odd_line_pointed_out_once(evening, later):
    rows = [f"{n} 1 {n} {n + 10} 4S S 9 -50" for n in range(1, 6)]
    evening.load(scored(odd := "6 1 6 16 4S E 10 420", *rows))
    evening.load(scored([rows[0], odd][later]))
    assert evening.told().count("The line counts as North-South +420.") == 1


def test_a_contract_that_its_score_belies_is_not_given_to_a_call(evening):
    evening.load(scored("1 1 1 11 4S S 9 -50", "2 1 2 12 4S W 10 420"))
    assert ("contract 4S" in evening.record(1), "contract" in evening.record(2)) == (True, False)


def test_what_could_not_be_read_travels_and_can_be_erased(office, evening):
    evening.load(scored("1 1 1 11 4S S 9 -50", "2 1 2 Zorn 4S S 9 -50"))
    evening.log.send(other := office("Paul"))
    assert "“Zorn” cannot be read" in other.run("session", "standings", evening.id)[1]
    evening.log("forget", "Zorn", "--yes")
    assert "Zorn" not in evening.told()


def test_results_that_are_only_percentages_are_not_still_to_come(evening):
    table = '[ScoreTable "PairId_NS;PairId_EW;Percentage_NS"]\n1 2 100\n3 4 0\n'
    shown = evening.load(f'[Date "2026.03.17"]\n[Board "1"]\n{table}'.encode())
    assert shown["date"] == "2026-03-17"
    assert shown["last_load"]["text"][2] == "2 lines have points but no score."


def fouled():
    first, second = ("1 1 1 11 4S S 10", "2 2 2 13 4S S 11"), ("3 3 3 12 4S S 9",)
    again = pbn(second, (), hands=(OTHER_HANDS, None)).split(b"[TotalScoreTable")[0]
    return pbn(first, hands=(HANDS, None)) + b"\n" + again


@pytest.mark.parametrize(
    "later",
    [None, pbn(hands=NO_HANDS), pbn((), (), hands=(HANDS, None))],
    ids=["alone", "then bare results", "then the hand record"],
)
def test_each_table_of_a_fouled_board_has_its_own_hands(evening, later):
    for content in filter(None, (fouled(), later)):
        evening.load(content)
    assert "N:K83.A74" in evening.record(1)
    assert " K83.A74" in evening.record(3)


def test_a_board_is_no_longer_fouled_once_the_export_says_so(evening):
    assert "scored in groups: board 1." in " ".join(evening.load(fouled())["last_load"]["text"])
    evening.load(pbn(hands=(HANDS, None)))
    assert "N:K83.A74" in evening.record(3)


def ranked(first):
    ranking = f'[TotalScoreTable "Rank;PairId;TotalScoreIMP"]\n1 1 {first}\n'
    ranking += "".join(f"2 {pair} 0\n" for pair in (2, 3, 11, 12, 13))
    results = pbn(hands=NO_HANDS).split(b"[TotalScoreTable")[0].decode()
    return f'[Scoring "Butler"]\n{results}{ranking}'.encode()


def test_the_ranking_loaded_last_counts_though_no_result_differs(evening):
    for figure in (9, 6, 9):
        evening.load(ranked(figure))
        assert evening.log("session", "standings", evening.id)[0]["imps"] == figure


def test_a_file_with_no_ranking_does_not_change_the_method_of_one_with_a_ranking(evening):
    evening.load(ranked(9))
    assert evening.load(b'[Scoring "MP"]\n' + pbn(hands=NO_HANDS))["scoring"] != "matchpoints"


def test_a_large_load_is_told_a_change_to_a_line(evening):
    rows = [f"{n} 1 {n} {n + 100} 4S S 10" for n in range(1, 70)]
    evening.load(pbn(rows, BOARD_TWO, hands=NO_HANDS))
    evening.load(pbn([*(e[:-2] + "9" for e in rows[:6]), *rows[6:]], BOARD_TWO, hands=NO_HANDS))
    assert sum("becomes" in line for line in evening.told("history").splitlines()) == 6


def two_sessions(second):
    """Return two sessions' boards, the second from that number on, and the ranking of both."""
    one, two = (fromstring(usebio(5, 10, n, hands=False, ranked=True))[1] for n in (1, 2))
    for before, pair in zip(one.iter("PAIR"), two.iter("PAIR"), strict=True):
        total = sum(int(each.findtext("TOTAL_SCORE")) for each in (before, pair))
        pair.find("TOTAL_SCORE").text, pair.find("PERCENTAGE").text = str(total), str(total / 1.6)
        pair.remove(pair.find("PLACE"))
    for number in two.iter("BOARD_NUMBER"):
        number.text = str(int(number.text) + second - 1)
    parts = one.findall("BOARD"), two.findall("BOARD"), two.findall("PARTICIPANTS")
    return ["".join(tostring(e, "unicode") for e in each) for each in parts]


def test_a_ruling_in_a_second_session_is_worth_the_same_however_that_is_filed(office):
    found = []
    for second, is_apart in ((17, False), (1, False), (17, True)):
        first, last, listed = two_sessions(second)
        together = [usebio_of(listed, element("SESSION", first), element("SESSION", last))]
        evening = Evening(log := office(f"Claire {len(found)}"))
        for content in [usebio_of(first), usebio_of(listed, last)] if is_apart else together:
            evening.load(content)
        deal = log.one("record", "new", "--session", evening.id, f"board {second}", "table 1")["id"]
        log("decide", deal, "--ns", "7NTN=", "--ew", "7NTN=", "--law", "16B", "--reason", "A pause")
        rows = log("session", "standings", evening.id)
        found.append({e["entry"]: (e["percent"], e["boards"], e["estimated"]) for e in rows})
    assert found[0] == found[1] == found[2]
    assert found[0]["1NS"] == (50.63, 20, False)  # It had 74 of 160, and gains 7.
