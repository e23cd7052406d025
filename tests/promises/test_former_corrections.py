"""Deals that were ruled on in format 2, before Laws 43B3, 62C3 and 62D were read as they now are.

Board 1: a lead stayed after both sides corrected. Board 2: a revoke that dummy raised without his
rights left a penalty card, which declarer then enforced. Board 3: such a revoke was not corrected.
Board 4: dummy spoke out of place. Board 5: trick 12 was scored without being played again.
"""

import pytest

from support import four_spades, read, transfers


@pytest.fixture
def log(receiving):
    return receiving("corrections")


def figures(deal):
    return transfers(deal), deal["penalty_cards"], deal["after_transfer"], deal["error"]


def by_board(log):
    return {each["board"]: log.show(each["id"]) for each in log.deals()}


@pytest.mark.parametrize(
    ("board", "moved", "tricks"), [(1, [0, 0, 1], 11), (2, [0, 0], 10), (3, [0], 9), (4, [2], 11)]
)
def test_play_that_went_on_under_the_former_reading_keeps_its_ruling(log, board, moved, tricks):
    deal = by_board(log)[board]
    assert (deal["state"], transfers(deal), deal["penalty_cards"]) == ("ruled", moved, [])
    assert deal["after_transfer"]["tricks"] == tricks


def test_a_lead_that_went_back_without_waiting_for_a_revoke_under_43b3_still_does():
    played = ("dummy-looked", "play H8 H4 C9 S9 DA", "attention N", "correct S H2 as-before")
    assert [each["trick"] for each in four_spades(*played, "play C4 C3")["revokes"]] == [1, 1]


def test_it_is_exported_with_its_meaning(log, tmp_path):
    log.export(tmp_path / "deals.txt", format="table")
    again = {each["board"]: figures(each) for each in read((tmp_path / "deals.txt").read_bytes())}
    assert again == {board: figures(deal) for board, deal in by_board(log).items()}


def test_a_score_given_before_trick_twelve_was_replayed_is_stale_until_that_is_too_late(log):
    deal = by_board(log)[5]
    assert (deal["state"], deal["ruling"]["ns"][0]["tricks"]) == ("stale", 8)
    assert log.record(deal["id"], "round-over")["state"] == "ruled"
