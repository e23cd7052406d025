"""Incidents with no cards, or only some."""

import pytest

from renonce.adapters import api

from support import HANDS, four_spades, notes, transfers


def told(*lines):
    return api.rule("board 1", "contract 4S S", *lines)


@pytest.mark.parametrize(
    ("lines", "transfer", "missing"),
    [
        (["revoke E trick 3 won-by W"], 1, ""),
        (["revoke E won-by E later 2"], 2, ""),
        (["revoke E won-by E later 1"], None, "Which trick"),
        (["revoke E won-by W"], None, "Which trick"),
        (["revoke E trick 3 won-by E"], None, "How many tricks"),
        (["revoke E trick 3 won-by E", "result 9"], 2, ""),
        (["revoke E trick 9 won-by E", "result 9"], None, "How many tricks"),
        (["revoke E", "result 13"], 0, ""),
        (["revoke ? trick 3 won-by offender later 1"], None, "Who revoked"),
    ],
)
def test_an_unknown_blocks_a_ruling_only_if_it_could_change_it(lines, transfer, missing):
    ruled = told(*lines)
    assert transfers(ruled) == [transfer]
    named = notes(ruled, "missing").replace("Declarer's tricks at the table.", "").strip()
    assert named.startswith(missing) if missing else not named


def test_two_revokes_by_one_player_need_their_suits():
    first, second = "revoke E trick 3 won-by S later 4", "revoke E trick 5 won-by E later 2"
    assert transfers(told(first, second)) == [1, None]
    assert "Which suit" in notes(told(first, second), "missing")
    assert transfers(told(f"{first} suit H", f"{second} suit H")) == [1, 0]


def test_many_revokes_with_nothing_known_get_no_figure_but_an_exempt_one_does():
    assert transfers(told("revoke S", "revoke S another", "revoke N")) == [None, None, 0]


@pytest.mark.parametrize(
    ("lines", "contradiction"),
    [
        (["revoke E trick 13"], "only one card left"),
        (["revoke E trick 10 later 4"], "only 3 to play"),
        (["revoke E trick 3 won-by E later 4", "result 9"], "won 4 in all.*from 5 to 7"),
        (["result 5", "revoke E trick 2 later 1"], "won 8 in all"),
        (["revoke E trick 3 later 1", "revoke E trick 3 later 2"], "first reported"),
        (["revoke E trick 3 later 1", "revoke W trick 5 later 2"], "cannot all be true"),
        (["revoke S penalty-card"], "48A"),
        (["play H8 H4 H9 HK", "revoke E trick 1"], "which was legal"),
        (["revoke E trick 1", "play H8 H4 H9"], "which was legal"),
        (["play H8 H4 S4 H2", "revoke E trick 1 suit D"], "owed hearts, not diamonds"),
        (["play H8 H4 S4 H2", "revoke E trick 1 won-by S"], "East won trick 1"),
        (["play H8 H4 S4 H2 CQ", "revoke E trick 1 open"], "it is established"),
        (["play H8 H4 S4 H2 CQ C2 C4 C3", "revoke E trick 1 later 0"], "cards give from 1"),
        (["deal N:A.2.. ..AK. .AK.. Q...2", "revoke E trick 12 suit H"], "no hearts left"),
        (["play H8 H4 SK", f"deal {HANDS}"], "East was seen with ♠K"),
        (["revoke E trick 3 suit D open", "correct E H9"], "a revoke too"),
    ],
)
def test_a_contradiction_is_refused_and_named(lines, contradiction):
    with pytest.raises(api.Refused, match=contradiction):
        told(*lines)


def test_a_later_report_adds_facts_to_the_first():
    assert transfers(told("revoke E trick 3 open", "revoke E trick 3 won-by E later 2")) == [2]
    guessed = told("revoke E suit H", "revoke E trick 3 won-by E later 2")
    assert (transfers(guessed), "same revoke" in notes(guessed, "assumed")) == ([2], True)


def test_an_open_revoke_is_corrected_with_no_deal_and_no_invented_card():
    corrected = ("revoke E trick 3 suit D open", "ask W E has", "correct E Dx")
    ruled = told(*corrected, "change S DK")
    assert (ruled["queries"][0]["trick"], ruled["penalty_cards"]) == (
        3,
        [{"seat": "E", "card": None, "major": True}],
    )
    assert told(*corrected, "lead forbid C")["penalty_cards"] == []


def test_with_no_hand_record_a_correction_shows_the_revoke():
    assert told("play H8 H4 S4")["revokes"] == []
    assert told("play H8 H4 S4", "correct E H9")["penalty_cards"] == [
        {"seat": "E", "card": "S4", "major": True}
    ]


def test_a_hand_record_attached_afterwards_shows_a_revoke_alleged_in_time():
    alleged = ("play H8 H4 S4 H2 CQ CA C4 C3", "result 9", "attention S", "round-over")
    assert "the record shows none" in notes(told(*alleged), "missing")
    assert transfers(told(*alleged, f"deal {HANDS}")) == [2]


def test_a_witness_may_remember_only_a_small_card():
    ruled = four_spades("play Hx Hx Sx Hx", "play CQ CA Cx Cx", "result 9")
    assert (ruled["revokes"][0]["card"], transfers(ruled)) == ("Sx", [2])
    assert "reconstructed" in notes(ruled, "assumed")


def test_small_cards_run_out_like_any_others():
    spades = ("play Hx HA Hx Hx", "play Sx Sx SA Sx", "play SQ Sx Sx Sx", "play SJ Sx SK")
    assert four_spades(*spades, "play C9")["revokes"] == []
    with pytest.raises(api.Refused, match="East does not hold ♠4"):
        four_spades(*spades, "play S4")


def test_a_trick_of_small_cards_is_won_by_whoever_leads_next():
    with pytest.raises(api.Refused, match="To name the seat"):
        told("play Hx Hx Hx Hx", "play DA")
    assert told("play Hx Hx Hx Cx", "play N:HA Hx Hx", "result 9")["revokes"][0]["transfer"] == 1


def test_an_ending_needs_the_tricks_before_it_for_a_result():
    ending, play = (
        "deal N:..Q86. .Q.5.J 9..T9. Q..A.Q",
        "play E:CJ S9 SQ D6 DA D8 D5 D9 CQ DQ HQ DT",
    )
    assert "before the ending" in notes(told(ending, play), "missing")
    ruled = told(ending, "won 8", play)
    assert (ruled["revokes"][0]["trick"], ruled["after_transfer"]["tricks"]) == (11, 10)


def test_no_trick_moves_for_a_revoke_not_proven_until_it_is_found():
    disputed = ("revoke E trick 3 won-by E later 2", "result 9", "statement E I followed.")
    assert transfers(told(*disputed, "finding not-proven")) == [0]
    assert transfers(told(*disputed, "finding not-proven", "finding found West agrees.")) == [2]
    assert "66D" in notes(told(*disputed, "mixed EW", "finding not-proven"), "assumed")


FIRST = "revoke E trick 3 suit H won-by E later 2"


@pytest.mark.parametrize("marks", [(" both-sides", ""), ("", " both-sides")])
def test_word_of_the_other_sides_revoke_exempts_every_revoke(marks):
    ruled = told(
        FIRST + marks[0], "revoke W trick 6 suit D won-by S later 1" + marks[1], "result 9"
    )
    assert transfers(ruled) == [0, 0]
    assert all("64B7" in each["clauses"] for each in ruled["revokes"])


@pytest.mark.parametrize(
    ("earlier", "is_the_first"),
    [
        ([FIRST], True),
        (["revoke defender trick 3 won-by offender later 2"], True),
        (["revoke E trick 3 suit H open", "correct E H9"], False),
        (["revoke E trick 3 suit D won-by E later 2"], False),
        (["revoke W trick 3 suit H won-by W later 2"], False),
        (["revoke E trick 7 suit H won-by S later 0"], False),
    ],
)
def test_a_repeat_needs_an_established_revoke_by_that_player_in_that_suit(earlier, is_the_first):
    ruled = told(*earlier, "revoke E trick 5 suit H won-by E later 0 repeat")
    assert ("this is no repeat" in notes(ruled, "missing")) is not is_the_first


def test_a_call_by_each_side_is_too_late_whichever_revoked():
    report = "revoke defender trick 3 won-by offender later 2"
    assert transfers(api.rule("next-call NS", "next-call EW", report)) == [0]
    assert transfers(api.rule("next-call NS", report, "next-call EW")) == [2]


def test_a_revoke_on_trick_twelve_waits_for_its_correction_while_the_hands_are_out():
    report = "revoke S trick 12 suit H won-by S later 0"
    assert "62D1" in notes(told(report, "result 10"), "missing")
    assert "62D1" not in notes(told("result 10", "hands-returned", report), "missing")


def test_a_repeat_cannot_come_before_the_revoke_that_it_repeats():
    repeat = "revoke E trick 5 suit H later 3 repeat"
    with pytest.raises(api.Refused, match="cannot all be true"):
        told(repeat, "revoke E suit H won-by offender later 2 another")
    first = "revoke declarer trick 3 won-by opponents later 8"
    assert transfers(told(first, "revoke declarer repeat")) == [1, 0]


def test_what_was_told_of_tricks_twelve_and_thirteen_goes_with_their_correction():
    report = "revoke E trick 12 won-by offender later 1"
    assert told(report, "result 11", "correct E ?", "result 13")["table"]["tricks"] == 13
    earlier = "revoke W trick 7 suit H won-by offender later 1"
    ruled = told(earlier, "revoke E trick 12 suit D", "result 9", "correct E ?", "result 10")
    assert transfers(ruled) == [None, 0]


def test_no_revoke_is_still_open_once_the_round_is_over():
    with pytest.raises(api.Refused, match="established"):
        told("revoke E noticed after-round open")
