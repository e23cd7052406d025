"""Each statement of the French club note that the project started from."""

import pytest

from renonce.adapters import api

from support import CASES, EAST_RUFFS, four_spades, notes, transfers


def club(*lines):
    return four_spades(*lines, laws="club")


def reported(won_by, later, laws="club"):
    return api.rule("contract 4S S", f"revoke E trick 3 won-by {won_by} later {later}", laws=laws)


def test_until_your_side_plays_again_you_can_correct_and_no_trick_moves():
    ruled = club("play H8 HA C9 H2", "play S3", "correct E H9")
    assert (ruled["revokes"][0]["status"], transfers(ruled)) == ("corrected", [0])


def test_once_your_side_has_played_again_it_is_too_late():
    with pytest.raises(api.Refused, match="63B"):
        club("play H8 HA C9 H2", "play S3 S4", "correct E H9")


def test_the_wrong_card_is_a_penalty_card_until_the_first_legal_turn():
    corrected = ("play H8 HA C9 H2", "correct E H9", "play S3 S4 SA S2")
    assert club(*corrected)["penalty_cards"] == [{"seat": "E", "card": "C9", "major": True}]
    assert club(*corrected, "play CA C4 C3 C9")["penalty_cards"] == []


@pytest.mark.parametrize(
    ("asks", "allowed"), [("W E", True), ("S E", True), ("N S", True), ("N E", False)]
)
def test_partner_and_declarer_may_ask_but_dummy_may_ask_only_declarer(asks, allowed):
    assert club("play H8 HA C9 C2", f"ask {asks}")["queries"][0]["allowed"] is allowed


def test_anyone_may_alert_dummy():
    assert all(club("play H8 S3", f"ask {seat} N")["queries"][0]["allowed"] for seat in "ESW")


def test_dummy_pays_no_transfer():
    assert transfers(club("play H8 S3 H9 H2", "play S8", "result 12")) == [0]


def test_one_trick_if_the_side_loses_the_revoke_trick_and_wins_a_later_one():
    assert (transfers(reported("S", 3)), transfers(reported("S", 0))) == ([1], [0])


def test_one_trick_if_the_side_wins_the_revoke_trick_and_none_later():
    assert transfers(reported("E", 0)) == transfers(reported("W", 0)) == [1]


def test_two_tricks_if_the_side_wins_the_revoke_trick_and_a_later_one():
    assert transfers(reported("E", 1)) == transfers(reported("W", 1)) == [2]


def test_the_2017_laws_differ_when_partner_won_it_and_each_rule_set_says_so():
    laws, note = reported("W", 1, "2017"), reported("W", 1)
    assert (transfers(laws), laws["revokes"][0]["clauses"][-1]) == ([1], "64A2")
    assert note["revokes"][0]["clauses"][-1] == "club"
    assert "would move 2 tricks" in notes(laws, "differs")
    assert "not that of the 2017 Laws" in notes(note, "differs")
    assert not notes(reported("E", 1), "differs")


def test_a_trick_on_which_both_partners_revoked_moves_once():
    reports = [f"revoke {seat} trick 3 won-by E later 5" for seat in "EW"]
    assert sum(transfers(api.rule("contract 4S S", *reports, laws="club"))) == 3


def test_the_transfer_applies_even_if_the_revoke_changed_nothing():
    assert transfers(club("play H8 HA C9 H2", "play S3 S4 SA S2", "result 11")) == [1]


def test_the_transfer_applies_even_if_it_gives_a_score_that_no_play_could():
    assert api.rule(*EAST_RUFFS, "result 12", laws="club")["after_transfer"]["tricks"] == 13


def test_declining_a_later_trick_lowers_the_transfer_but_never_raises_the_total():
    took, declined = (api.rule(*EAST_RUFFS, f"result {n}", laws="club") for n in (11, 12))
    assert (transfers(took), transfers(declined)) == ([2], [1])
    assert took["after_transfer"] == declined["after_transfer"]


def test_no_trick_moves_from_trick_twelve():
    ruled = api.rule("contract 4S S", "revoke E trick 12 won-by E later 1", laws="club")
    assert (transfers(ruled), ruled["revokes"][0]["clauses"][-1]) == ([0], "64B6")


def test_more_than_two_tricks_can_move_when_a_long_suit_is_cut_off(renonce):
    record = CASES / "equity" / "long-suit-cut-off.txt"
    deal = renonce("import", record, "--laws", "club", "--json").json["id"]
    ruled = renonce("decide", deal, "--tricks", 11, "--reason", "The clubs run", "--json").json
    assert ruled["ruling"]["ns"][0]["tricks"] - ruled["table"]["tricks"] == 4
