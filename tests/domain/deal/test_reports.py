"""A reported revoke stays one revoke, whatever is added to it or fixed."""

import pytest

from renonce.adapters import api
from renonce.domain.deal.reports import MOST_REPORTS

from support import HANDS, notes, transfers

SETTING = ("board 1", "contract 4S S")
RUFF_ON_TRICK_ONE = (f"deal {HANDS}", "play H8 H4 S4 H2 CQ CA C4 C3")


def told(*lines):
    return api.rule(*SETTING, *lines)


def placed(ruled):
    return [(each["seat"], each["trick"], each["transfer"]) for each in ruled["revokes"]]


@pytest.fixture
def fixed(tmp_path):
    def fix(lines, which, line):
        with api.Log(tmp_path / "log.db", user="Ann") as log:
            deal = log.record("new", *SETTING, *lines)["id"]
            return log.fix(deal, ("replace", 4 + which, line), reason="Mistyped")

    return fix


@pytest.mark.parametrize(
    ("lines", "which", "line", "revokes"),
    [
        (
            ["revoke defender trick 3", "revoke defender trick 3 won-by offender later 2"],
            0,
            "revoke defender trick 4",
            [(None, 4, 2)],
        ),
        (
            ["revoke E trick 3", "revoke E trick 3 won-by offender later 2"],
            1,
            "revoke E trick 4 won-by E later 2",
            [("E", 4, 2)],
        ),
        (
            ["revoke E trick 3", "revoke E trick 3 won-by offender later 2"],
            0,
            "revoke W trick 3",
            [("W", 3, 2)],
        ),
        (
            ["revoke defender trick 3", "revoke E won-by offender later 2"],
            0,
            "revoke declarer trick 3",
            [("S", 3, 2)],
        ),
        (
            ["revoke E trick 3 won-by E", "revoke E won-by E later 2"],
            0,
            "revoke E trick 3 won-by W",
            [("E", 3, 1)],
        ),
        (["revoke E trick 3 open", "correct E ?"], 0, "revoke W trick 4 open", [("W", 4, 0)]),
        (["revoke E trick 3", "finding not-proven trick 3"], 0, "revoke E trick 4", [("E", 4, 0)]),
        (["no-card S 6", "revoke S trick 6 won-by N"], 0, "no-card S 7", [("S", 7, 1)]),
        (
            ["revoke E trick 3 won-by W", "revoke E trick 3"],
            1,
            "revoke N trick 5 another",
            [("E", 3, 0), ("N", 5, 0)],
        ),
    ],
)
def test_a_fix_of_one_report_moves_the_whole_revoke(fixed, lines, which, line, revokes):
    assert placed(fixed(lines, which, line)) == revokes


def test_cards_that_put_the_revoke_on_another_trick_raise_a_question():
    lines = ("revoke E trick 3 won-by E later 2", *RUFF_ON_TRICK_ONE, "result 10")
    asked = told(*lines)
    assert (placed(asked), asked["after_transfer"]) == ([("E", 1, None)], None)
    assert "`same-revoke`" in notes(asked, "missing")
    assert placed(told(*lines, "same-revoke")) == [("E", 1, 2)]


def test_the_answer_may_be_that_there_were_two():
    lines = ("revoke E trick 5 won-by S", *RUFF_ON_TRICK_ONE, "another-revoke")
    assert [each["trick"] for each in told(*lines)["revokes"]] == [1, 5]
    assert "one revoke or two" not in notes(told(*lines), "missing")


def test_a_fix_answers_the_question_too_and_drops_the_answer(fixed):
    lines = ("revoke E trick 3", *RUFF_ON_TRICK_ONE, "same-revoke", "result 10")
    assert placed(fixed(lines, 0, "revoke E trick 1")) == [("E", 1, 2)]


@pytest.mark.parametrize(
    "lines",
    [
        ("revoke E trick 5 suit D", *RUFF_ON_TRICK_ONE),
        ("revoke W trick 5", *RUFF_ON_TRICK_ONE),
        (*RUFF_ON_TRICK_ONE, "revoke E trick 5"),
        (*RUFF_ON_TRICK_ONE, "revoke E another"),
    ],
)
def test_a_report_that_is_plainly_of_another_revoke_raises_none(lines):
    assert len(told(*lines)["revokes"]) == 2


def test_two_reports_that_differ_are_a_question_and_the_later_may_be_right():
    lines = ("revoke defender trick 3 won-by offender later 2", "revoke defender won-by partner")
    assert transfers(told(*lines)) == [None]
    assert "two reports differ" in notes(told(*lines), "missing")
    assert transfers(told(*lines, "same-revoke")) == [1]
    assert len(told(*lines, "another-revoke")["revokes"]) == 2


@pytest.mark.parametrize(
    "lines",
    [
        ("revoke defender trick 3", "revoke defender trick 3 repeat"),
        ("revoke defender", "revoke defender repeat same"),
        ("revoke defender trick 3 open", "correct defender ?", "revoke E trick 3"),
    ],
)
def test_a_later_answer_does_not_double_the_revoke(lines):
    assert transfers(told(*lines)) == [0]


@pytest.mark.parametrize(
    ("line", "code"),
    [("same-revoke", "nothing-to-compare"), ("revoke E same", "nothing-reported")],
)
def test_an_answer_needs_its_question(line, code):
    with pytest.raises(api.Refused) as refused:
        told(line)
    assert refused.value.code == code


def test_reports_are_limited():
    reports = ["revoke E trick 3 won-by W"] * MOST_REPORTS
    assert transfers(told(*reports)) == [1]
    with pytest.raises(api.Refused, match=f"at most {MOST_REPORTS} reports"):
        told(*["revoke ? another"] * 10_000)


def test_the_report_at_fault_is_named_among_several():
    with pytest.raises(api.Refused, match=r"Line 4.*only 3 to play"):
        told("revoke E trick 3", "revoke W trick 10 later 4", "revoke E trick 3")
