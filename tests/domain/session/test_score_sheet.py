import pytest

from renonce.domain.contract import Contract, Vulnerability
from renonce.domain.events import HandsDealt
from renonce.domain.session.score_sheet import (
    Board,
    Flaw,
    ImpossibleResult,
    ScoreSheet,
    TravellerLine,
    check,
)

FOUR_SPADES = {"contract": Contract(level=4, strain="S"), "declarer": "N", "tricks": 10}
SPADES = "AKQJT98765432..."


def flaw(*lines, boards=()):
    try:
        check(ScoreSheet("file", "", boards=list(boards), lines=list(lines)))
    except ImpossibleResult as error:
        return error.flaw
    return None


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
    assert flaw(line, boards=[Board(number=1, vulnerable=Vulnerability.ALL)]) is None


def test_a_pair_plays_a_board_once_and_against_another():
    first = TravellerLine(board=1, ns="1", ew="2")
    assert flaw(first, TravellerLine(board=2, ns="1", ew="2")) is None
    assert flaw(first, TravellerLine(board=1, ns="3", ew="1")) is Flaw.PAIR_TWICE
    assert flaw(TravellerLine(board=1, ns="1", ew="1")) is Flaw.AGAINST_ITSELF


def test_a_team_plays_a_board_once_in_each_room():
    opened = TravellerLine(board=1, ns="home", ew="visitors", room="open")
    assert flaw(opened, TravellerLine(board=1, ns="visitors", ew="home", room="closed")) is None
    assert flaw(opened, opened) is Flaw.ROOM_TWICE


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
    assert flaw(boards=[Board(number=1, hands=HandsDealt(north=SPADES, east=east))]) is found
