"""Deals that were ruled on in format 2, before Laws 64C2 and 66D were applied.

The facts of boards 1 to 3 were undetermined. On board 1 the accusers had mixed their cards. On
board 2 the accused had, and there were two accounts. On board 3 they had, and there was a report.
Board 4 had a repeat, and board 5 a revoke by each side.
"""

import pytest


@pytest.fixture
def log(receiving):
    return receiving("transfers")


def test_only_a_ruling_for_the_side_that_mixed_its_cards_is_stale(log):
    deals = (log.show(each["id"]) for each in log.deals())
    found = {
        each["board"]: (
            each["state"],
            each["ruling"]["ns"][0]["tricks"],
            each["after_transfer"]["tricks"],
        )
        for each in deals
    }
    assert found == {
        1: ("stale", 11, 9),
        2: ("stale", 9, 11),
        3: ("ruled", 11, 11),
        4: ("ruled", 10, 10),
        5: ("ruled", 10, 10),
    }


def test_a_ruling_is_not_said_to_have_applied_a_test_that_was_never_put(log):
    (repeat,) = (each for each in log.deals() if each["board"] == 4)
    assert log.history(repeat["id"])[-1]["text"].endswith("(Law 64C).")
