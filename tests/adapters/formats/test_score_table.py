from contextlib import closing

import pytest

from renonce.adapters.application import checking, repository
from renonce.adapters.application.context import open_log
from renonce.adapters.application.equity import other_tables
from renonce.adapters.formats.files import memory_file
from renonce.domain.clauses import RuleSet

from support import HANDS, notes, read
from support.deals import play_a_deal

BOARD = f'[Board "1"]\n[Deal "{HANDS}"]\n'
FOUR_SPADES = '[Declarer "S"]\n[Contract "4S"]\n'
REVOKE = '[Result "9"]\n[Play "W"]\nH8 H4 S4 H2\nC4 C3 CQ CA\n*\n'
RESULTS = """[ScoreTable "Table;PairId_NS;PairId_EW;Contract;Declarer;Result"]
1 1 5 4S S 11
2 2 6 4S S =
3 3 7 3NT N 9
4 4 8 4H S 10
"""


def others(text):
    (case,) = checking.check([memory_file("a", text.encode())], RuleSet.LAWS_2017)
    return list(case.assessment.deal.setting.traveller)


@pytest.mark.parametrize(
    ("tags", "scores"),
    [
        ("", [450, 420, 400, 420]),
        ('[PairNS "3"]\n', [450, 420, 420]),
        (f'[PairEW "05"]\n{FOUR_SPADES}[Result "10"]\n', [420, 400, 420]),
        (f'[PairNS "9"]\n{FOUR_SPADES}[Result "10"]\n', [450, 420, 400, 420]),
        ('[Table "1"]\n', [420, 400, 420]),
        ('[Declarer "N"]\n[Contract "3NT"]\n', [450, 420, 420]),
        (f'{FOUR_SPADES}[Result "10"]\n', [450, 400, 420]),
        (FOUR_SPADES + REVOKE, [420, 400, 420]),
    ],
)
def test_a_table_is_not_scored_against_its_own_row(tags, scores):
    assert others(BOARD + tags + RESULTS) == scores


def test_the_cards_show_its_own_row_when_there_is_no_result():
    game = play_a_deal(1).pbn().strip().replace("[Result", "[Made")
    own = read(game)[0]["table"]["score_ns"]
    assert others(f'{game}\n[ScoreTable "Score_NS;Multiplicity"]\n{own} 2\n10 1\n') == [own, 10]


@pytest.mark.parametrize("row", ["5 9 10 4S S", "5 9 10 4Z S 10", "5 9 10 - - -"])
def test_a_row_with_no_score_is_reported_and_spares_the_rest(row):
    text = f"{BOARD}{RESULTS}{row}\n"
    assert (len(others(text)), "(line 8)" in notes(read(text)[0], "repaired")) == (4, True)


def test_a_stored_hand_record_gains_its_results_once(renonce, tmp_path):
    def imported(text):
        (tmp_path / "a.pbn").write_text(text)
        ruled = renonce("import", tmp_path / "a.pbn", "--json").json
        return ruled["id"], ruled["version"]

    deal, version = imported(BOARD)
    assert imported(BOARD + RESULTS) == (deal, version + 2)
    assert imported(BOARD + RESULTS) == imported(BOARD) == (deal, version + 2)
    renonce("export", "--format", "pbn", "-o", tmp_path / "out")
    assert others((tmp_path / "out").read_text()) == [450, 420, 400, 420]


def test_a_game_stored_without_its_header_is_known_again(renonce, tmp_path):
    (tmp_path / "a").write_text(BOARD)
    (tmp_path / "b").write_text(f'[Event "Spring pairs"]\n\n{BOARD}')
    first, again = (renonce("import", tmp_path / name, "--json").json for name in "ab")
    assert again["id"] == first["id"]


def test_a_table_typed_like_a_hand_record_is_not_scored_against_itself(renonce, tmp_path):
    (tmp_path / "a.pbn").write_text(BOARD + RESULTS)
    log = ("--db", tmp_path / "other.db", "--json")
    board = renonce("import", tmp_path / "a.pbn", *log).json["id"]
    deal = renonce("record", "new", "--like", board, "contract 3NT N", "result 9", *log).json["id"]
    with closing(open_log(tmp_path / "other.db")) as database:
        found = other_tables(database, repository.load(database, deal))
    assert found.scores == [[(100, 450)], [(100, 420)], [(100, 420)]]
