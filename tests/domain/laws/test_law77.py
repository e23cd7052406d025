import pytest

from renonce.adapters.wording.notation import ENGLISH
from renonce.domain.contract import Vulnerability
from renonce.domain.laws import law77
from renonce.domain.seats import Seat


@pytest.mark.parametrize(
    ("contract", "tricks", "not_vulnerable", "vulnerable"),
    [
        ("1C", 7, 70, 70),
        ("1NT", 9, 150, 150),
        ("3NT", 9, 400, 600),
        ("4S", 11, 450, 650),
        ("5D", 11, 400, 600),
        ("2HX", 8, 470, 670),
        ("2DX", 9, 280, 380),
        ("1NTXX", 8, 760, 1160),
        ("6S", 12, 980, 1430),
        ("7NTXX", 13, 2280, 2980),
        ("4S", 7, -150, -300),
        ("4SX", 9, -100, -200),
        ("4SX", 7, -500, -800),
        ("4SX", 5, -1100, -1400),
        ("7NTXX", 0, -7000, -7600),
    ],
)
def test_a_contract_scores_as_the_table_says(contract, tricks, not_vulnerable, vulnerable):
    reached = ENGLISH.read_contract(contract)
    assert law77.score_ns(reached, Seat.SOUTH, Vulnerability.EW, tricks) == not_vulnerable
    assert law77.score_ns(reached, Seat.WEST, Vulnerability.EW, tricks) == -vulnerable


def test_an_unknown_vulnerability_blocks_only_the_scores_that_it_would_change():
    assert law77.score_ns(ENGLISH.read_contract("2S"), Seat.NORTH, None, 9) == 140
    assert law77.score_ns(ENGLISH.read_contract("2S"), Seat.NORTH, None, 7) is None


def test_there_is_no_score_without_a_whole_contract_and_its_declarer():
    assert law77.score_ns(None, Seat.NORTH, Vulnerability.NONE, 9) is None
    assert law77.score_ns(ENGLISH.read_contract("2S"), None, Vulnerability.NONE, 9) is None
