import pytest

from renonce.domain.contract import Contract, Vulnerability
from renonce.domain.events import HandsDealt
from renonce.domain.laws import law02
from renonce.domain.session.oddities import Flaw, of_the_hands, of_the_score
from renonce.domain.session.score_sheet import Board, TravellerLine

FOUR_SPADES = {"contract": Contract(level=4, strain="S"), "declarer": "N", "tricks": 10}
SPADES = "AKQJT98765432..."


def flaw(line, vulnerable=None):
    odd = of_the_score(line, vulnerable or law02.vulnerability(line.board))
    return odd and odd.flaw


@pytest.mark.parametrize(
    ("board", "score", "found"),
    [
        (1, 420, None),
        (1, 0, None),
        (2, 620, None),
        (2, -50, Flaw.NO_SUCH_SCORE),
        (1, 425, Flaw.NO_SUCH_SCORE),
        (1, 10, Flaw.NO_SUCH_SCORE),
        (4, 7600, None),
        (1, 7600, Flaw.NO_SUCH_SCORE),
    ],
)
def test_a_bare_score_is_one_that_some_contract_gives(board, score, found):
    assert flaw(TravellerLine(board=board, score_ns=score)) is found


def test_a_score_follows_from_its_contract_at_the_marked_vulnerability():
    line = TravellerLine(board=1, score_ns=620, **FOUR_SPADES)
    assert flaw(line) is Flaw.OTHER_SCORE
    assert flaw(line, Vulnerability.ALL) is None


@pytest.mark.parametrize(
    ("east", "found"),
    [
        (".AKQJT98765432..", None),
        (None, None),
        ("2.AKQJT9876543..", Flaw.DEALT_TWICE),
        (".AKQ..", Flaw.NOT_THIRTEEN),
    ],
)
def test_each_hand_has_thirteen_cards_of_its_own(east, found):
    odd = of_the_hands(Board(number=1, hands=HandsDealt(north=SPADES, east=east)))
    assert (odd and odd.flaw) is found
