"""The examples on finding and correcting a revoke in the WBF Commentary and the White Book.

Each is retold on the deal drawn in `support`, and named for its source.
"""

import pytest

from renonce.adapters import api
from renonce.adapters.wording import read_out

from support import FOUR_SPADES, case_of, four_spades, notes, transfers

# Declarer names ♥4 at trick 2, but dummy leads ♦2.
MISPLACED = ("play H8 HA H9 H2", "play D2", "misplaced H4")
BOTH_PLAY_ON = ("play SA S2", "attention S", "result 11")
# West is on lead with ♦8 face up, and East has ♦J face up.
BOTH_PENALISED = ("penalty W D8", "penalty E DJ")


def on_table(ruled):
    return [f"{each['seat']}:{each['card']}" for each in ruled["penalty_cards"]]


def cited(ruled):
    return " ".join(clause for each in ruled["revokes"] for clause in each["clauses"])


def said(*lines):
    return " ".join(read_out.steps(case_of(*FOUR_SPADES, *lines).assessment))


def turn(*lines):
    deal = case_of(*FOUR_SPADES, *lines).assessment.deal
    return deal.turn, deal.next_trick


def test_white_book_8_42_1_dummy_keeps_himself_from_revoking_even_without_his_rights():
    ruled = four_spades("dummy-looked", "play H8 C3", "attention N", "correct N H4")
    assert (cited(ruled), ruled["state"]) == ("61A 62A 62B2", "final")


def test_white_book_8_43_1_a_revoke_that_dummy_points_out_is_ruled_on_as_usual():
    ruled = four_spades("play H8 H4 S4", "attention N", "correct E H9")
    assert (cited(ruled), on_table(ruled)) == ("61A 62A 62B1 43A1b", ["E:S4"])
    assert not notes(ruled, "open-point")


@pytest.mark.parametrize(("card", "moved"), [("HK", 2), ("H2", 1)])
def test_commentary_43b2b_the_new_card_decides_who_won_the_revoke_trick(card, moved):
    asked = ("dummy-looked", "play H8 H4 H9 S9", "ask N S has")
    assert transfers(four_spades(*asked, f"correct S {card}", "result 10")) == [moved]


@pytest.mark.parametrize(
    "raised",
    [
        ("dummy-looked", "play H8 H4 S4", "attention N"),
        ("dummy-looked", "play H8 H4 S4", "ask N E"),
        ("dummy-looked", "attention N", "revoke E trick 1 open"),
        ("revoke E trick 1 open dummy-first",),
    ],
)
def test_commentary_43b3_the_revoke_is_corrected_and_the_card_goes_back_to_the_hand(raised):
    ruled = four_spades(*raised, "correct E H9")
    assert (cited(ruled), on_table(ruled), transfers(ruled)) == ("61A 62A 43B3", [], [0])
    assert ruled["state"] == "open"


def test_commentary_43b3_any_other_card_exposed_goes_back_too():
    played = ("play H8 H4 H9 HK", "play D3 C4 DK D9")
    changed = ("attention N", "correct W D5", "change N DQ", "change E DT")
    assert on_table(four_spades(*played, *changed)) == ["W:C4", "E:D9"]
    assert on_table(four_spades("dummy-looked", *played, *changed)) == []
    assert "major penalty card" not in said("dummy-looked", *played, "attention N")


def test_commentary_43b3_declarer_has_none_of_his_usual_options():
    ignored = ("dummy-looked", "penalty W D8", "play H8", "attention N")
    with pytest.raises(api.Refused, match="43B3"):
        four_spades(*ignored, "refuse")
    assert on_table(four_spades(*ignored, "correct W D8")) == []


@pytest.mark.parametrize("corrected", [("correct E H9",), ("play H2 CQ",)])
def test_commentary_43b3_a_gain_comes_off_the_defenders_score_alone(tmp_path, corrected):
    lines = (*FOUR_SPADES, "dummy-looked", "play H8 H4 S4", "attention N", *corrected, "result 9")
    with api.Log(tmp_path / "log.db", user="Ann") as log:
        deal = log.record("new", *lines)["id"]
        with pytest.raises(api.Refused):
            log.decide(deal)
        with pytest.raises(api.Refused, match="keeps its table result"):
            log.decide(deal, ns="10", reason="East gained a trick")
        ruling = log.decide(deal, ns="9", ew="10", reason="East gained a trick")["ruling"]
        assert "off their score alone (Law 43B3)" in str(log.slip(deal))
    assert [ruling[side][0]["score_ns"] for side in ("ns", "ew")] == [-50, 420]


def test_commentary_45d1_five_cards_may_go_back_and_there_is_no_revoke():
    found = (*MISPLACED, "play HT DA D5", "play SA", "attention S")
    ruled = four_spades(*found)
    assert (ruled["revokes"], "record shows none" in notes(ruled, "missing")) == ([], False)
    assert "45D1" in said(*found)
    with pytest.raises(api.Refused, match=r"(?s)45D1.*correct N H4"):
        four_spades(*found, "correct E D9")
    ruled = four_spades(*found, "correct N H4", "play HT HK H3", "play SQ S2")
    assert (ruled["revokes"], on_table(ruled)) == ([], [])


def test_commentary_45d1_declarer_changes_his_card_only_if_the_player_on_his_right_does():
    put_right = ("play H8 HA H9 H2", "play D2", "misplaced DK", "play DJ DA D8 SA", "correct N DK")
    assert turn(*put_right) == ("S", 3)
    with pytest.raises(api.Refused, match="may not change"):
        four_spades(*put_right, "change S D3")
    assert turn(*put_right, "change W D5") == ("S", 3)
    changed = (*put_right, "change E D9", "change S D3")
    assert (turn(*changed), on_table(four_spades(*changed))) == (("N", 3), [])


@pytest.mark.parametrize(
    ("lines", "moved", "grounds"),
    [
        ((*MISPLACED, "play HT DA D5", *BOTH_PLAY_ON), [0], "45D2"),
        ((*MISPLACED, "play DJ H5 D5", "play CQ CA", "result 11"), [1], "45D2 64A2"),
        ((*MISPLACED, "play C9 DA D5", *BOTH_PLAY_ON), [1], "63A1 64A2"),
        (("play H8 C3", "misplaced H4", "play H9 HK", *BOTH_PLAY_ON), [0], "45D2 64B3"),
        (("revoke E trick 2 misplaced won-by S later 1", "result 11"), [0], "45D2"),
        (("revoke S trick 2 misplaced won-by E later 9", "result 10"), [1], "45D2 64A2"),
    ],
    ids=["defender", "declarer", "neither-suit", "dummy", "defender-told", "declarer-told"],
)
def test_commentary_45d2_found_too_late_declarer_pays_but_a_defender_does_not(
    lines, moved, grounds
):
    ruled = four_spades(*lines)
    assert (transfers(ruled), grounds in cited(ruled)) == (moved, True)


def test_law_45d2_both_sides_may_revoke_on_the_misplaced_card():
    ruled = four_spades(*MISPLACED, "play HT HK D5", "play C4 C3", "result 9")
    assert (transfers(ruled), cited(ruled).count("64B7")) == ([0, 0], 2)
    assert not notes(ruled, "open-point")


def test_law_45d1_a_report_in_time_leaves_no_penalty_card():
    assert "45D1" in said("revoke E open misplaced")
    ruled = four_spades("revoke E open misplaced", "correct E ?")
    assert (cited(ruled), on_table(ruled), ruled["state"]) == ("61A 45D1", [], "final")


@pytest.mark.parametrize(
    ("choice", "legal", "illegal", "left"),
    [
        ("forbid D", "H8", "D8", ["W:D8"]),
        ("demand D", "D8", "D7", []),
        ("free", "D8 D2 DJ", "D8 D2 D9", []),
    ],
)
def test_commentary_example_43_and_white_book_8_50_3_a_lead_option_outranks_a_penalty_card(
    choice, legal, illegal, left
):
    ruled = four_spades(*BOTH_PENALISED, f"lead {choice}", f"play {legal}")
    assert (ruled["revokes"], on_table(ruled)) == ([], left)
    assert len(four_spades(*BOTH_PENALISED, f"lead {choice}", f"play {illegal}")["revokes"]) == 1


def test_white_book_8_50_2_a_gain_from_the_card_left_by_a_revoke_may_be_taken_away(tmp_path):
    with api.Log(tmp_path / "log.db", user="Ann") as log:
        deal = log.record("new", *FOUR_SPADES, "play H8 H4 CQ", "correct E H9", "result 10")
        log.decide(deal["id"], ns="50:10 50:11", law="50E4", reason="West had a guess")
        assert "Law 50E4" in str(log.slip(deal["id"]))


def test_commentary_example_45_and_white_book_8_61_2_a_defender_may_ask_his_partner():
    (query,) = four_spades("play H8 H4 C9", "ask W E")["queries"]
    assert (query["allowed"], query["clauses"]) == (True, ["61B3"])


def test_white_book_8_61_1_a_quitted_trick_is_opened_again():
    reopened = ("play H8 H4 S4 H2", "attention E", "correct E H9", "change S HK")
    assert turn(*reopened) == ("S", 2)


def test_commentary_62c2_partner_changes_only_after_the_card_before_his_own_is_changed():
    corrected = ("play H8 H4 H9 HK", "play D3 C4 DK D9", "correct W D5")
    with pytest.raises(api.Refused, match="62C2"):
        four_spades(*corrected, "change E DJ")
    assert on_table(four_spades(*corrected, "change N D2", "change E DJ")) == ["W:C4", "E:D9"]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("played", "card", "leader", "penalised"),
    [("C2 CQ", "H2", "E", {"E:S4", "E:CQ"}), ("S9 DA", "HK", "S", {"E:S4"})],
)
def test_commentary_62c3_the_lead_goes_back_though_its_player_still_wins_the_trick(
    order, played, card, leader, penalised
):
    lines = (f"play H8 H4 S4 {played}", *["correct E H9", f"correct S {card}"][::order])
    assert "lead to the next trick goes back" in said(lines[0], "attention W")
    assert (set(on_table(four_spades(*lines))), turn(*lines)) == (penalised, (leader, 2))
    assert not case_of(*FOUR_SPADES, *lines).assessment.deal.cards.current


def test_commentary_62c3_a_defenders_changed_card_is_penalised_before_any_lead_too():
    both = ("play H8 HA H9 H2", "play D2 C9 C2 D8", "correct E D9", "correct S DA")
    assert on_table(four_spades(*both, "change W D5")) == ["E:C9", "W:D8"]


def test_commentary_62d2_partner_may_not_use_the_card_that_he_saw():
    ending = ("deal N:A.A.. .2.2. K.K.. 2.3..", "contract 4S S", "play S:HK S2 HA")
    ruled = api.rule(*ending, "correct W H3")
    assert ("62D2" in cited(ruled), notes(ruled, "open-point")) == (True, "")


@pytest.mark.parametrize(
    ("after", "tricks"),
    [
        ((), 8),
        (("attention S",), None),
        (("attention S", "hands-returned"), None),
        (("hands-returned", "attention S"), 8),
        (("attention S", "round-over"), 8),
        (("revoke E trick 12",), None),
        (("attention S", "correct E DK", "play D3 C2 S3 S5"), 9),
    ],
)
def test_law_62d1_there_is_no_score_while_the_last_two_tricks_are_to_be_played_again(after, tricks):
    ending = ("deal N:..A3. ..K.2 32... 54...", "won 7", "contract 3NT S")
    score = api.rule(*ending, "play N:DA C2 S2 S4 D3 DK S3 S5", *after)["after_transfer"]
    assert (score and score["tricks"]) == tricks


def test_commentary_63_and_white_book_8_63_1_a_disputed_claim_establishes_nothing():
    ruled = four_spades("play H8 HA C9 H2", "claim S 12", "object W", "correct E H9", "result 12")
    assert ("62A" in cited(ruled), transfers(ruled)) == (True, [0])


def test_commentary_67_a_card_left_out_costs_a_trick_whether_or_not_he_could_follow():
    for hand in (".2.23.", "..234."):
        ending = (f"deal N:.AKQ.. {hand} 234... 567...", "contract 3NT S", "won 6", "no-card E 11")
        ruled = api.rule(*ending, "play N:HA S2 S5", "play HK ?", "result 8")
        assert transfers(ruled) == [1]


def test_law_67b1b_he_adds_any_card_if_he_no_longer_has_the_suit_led():
    ending = ("deal N:.AKQ.. .2.23. 234... 567...", "contract 3NT S", "no-card E 11")
    ruled = api.rule(*ending, "play N:HA S2 S5", "play HK H2", "supply E D2")
    assert cited(ruled).startswith("67B1")


@pytest.mark.parametrize("then", [("correct S H2",), ("claim S 10", "object W")])
def test_law_62c3_an_established_revoke_that_must_be_corrected_is_not_ruled_under_law_64(then):
    ruled = four_spades("play H8 H4 S4 C2 CQ", "attention S", *then)
    east = ruled["revokes"][0]
    assert (east["transfer"], east["clauses"]) == (None, ["61A", "63A1"])
    assert "none was made" not in notes(ruled, "open-point")


def test_law_45d1_a_report_does_not_show_that_both_sides_have_played_on():
    assert "45D1" in notes(four_spades("revoke E trick 3 misplaced", "result 9"), "assumed")


def test_law_62c2_would_not_let_partner_change_his_card_to_trick_twelve_unasked():
    ending = ("deal N:..A3. ..K.2 32... 54...", "won 7", "contract 3NT S", "play N:DA C2 S2")
    assert "62C2" not in notes(api.rule(*ending, "attention S"), "open-point")
    assert "62C2" in notes(api.rule(*ending, "play S4", "attention S"), "open-point")


def test_commentary_63_the_deal_stays_open_until_the_claim_is_decided():
    corrected = ("play H8 HA C9 H2", "claim S 11", "object W", "correct E H9")
    assert four_spades(*corrected)["state"] == "open"
    assert four_spades(*corrected, "result 11")["state"] == "final"
