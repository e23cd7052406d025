import pytest

from renonce.projections.next_steps import next_steps

from support import FOUR_SPADES, case_of

RUFF = "play H8 H4 S4"


@pytest.mark.parametrize(
    ("lines", "steps"),
    [
        ([], "TO_LEAD"),
        ([RUFF], "NOBODY_HAS_SPOKEN TO_PLAY"),
        ([RUFF, "attention S"], "CORRECT_WITH_PENALTY"),
        (["play H8 H4 H9 C2", "attention W"], "CORRECT"),
        (["dummy-looked", "play H8 H4 H9 C2", "ask N S has"], "CORRECT_AND_PAY"),
        (["dummy-looked", RUFF, "attention N"], "CORRECT_UNRECTIFIED"),
        (
            [RUFF, "play H2", "correct E H9"],
            "MAY_CHANGE MAJOR_PENALTY_CARD LEAD_OPTIONS_LATER TO_LEAD",
        ),
        ([RUFF, "play H2 CQ"], "PLAY_ON_ESTABLISHED TO_PLAY"),
        (["claim S 10"], "CLAIM_PENDING"),
        ([RUFF, "play H2 CQ", "result 9"], ""),
    ],
)
def test_the_director_is_told_what_comes_next(lines, steps):
    found = next_steps(case_of(*FOUR_SPADES, *lines).assessment)
    assert [step.next.name for step in found] == steps.split()
