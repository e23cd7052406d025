"""Missing cards, acts at one moment, early leads, claims, and what players settle themselves."""

import pytest

from renonce.adapters import api
from renonce.adapters.formats.table import writer
from renonce.adapters.wording import history

from support import FOUR_SPADES, case_of, four_spades, notes, read, ruling_only, transfers

LEFT_OUT = ("no-card E 1", "play H8 H4 H2")
DISCARD = "play H8 HA C9 H2"
RUFF = ("play H8 H4 S4 H2", "play CQ CA C4 C3")
EAST_TO_WAIT = ("play H8 H4 H9 HK D3 C4", "correct W D5", "play D2 D9")


def statuses(ruled):
    return [each["status"] for each in ruled["revokes"]]


def test_a_card_left_out_is_a_revoke_only_once_both_sides_play_on():
    assert transfers(four_spades(*LEFT_OUT, "play C4")) == []
    assert transfers(four_spades(*LEFT_OUT, "play C4 C3", "result 9")) == [1]


def test_one_noticed_in_time_never_becomes_a_revoke():
    ruled = four_spades(*LEFT_OUT, "attention S", "play C4 C3", "result 9")
    assert ruled["revokes"] == []
    assert "`supply E CARD`" in notes(ruled, "missing")


@pytest.mark.parametrize("line", ["supply E HQ", "correct E HQ"])
def test_a_card_supplied_in_time_may_win_the_trick(line):
    deal = case_of(*FOUR_SPADES, *LEFT_OUT, line).assessment.deal
    assert (deal.turn, deal.next_trick) == ("E", 2)


def test_a_card_supplied_late_wins_nothing_and_must_be_legal():
    late = (*LEFT_OUT, "play C4 C3")
    assert case_of(*FOUR_SPADES, *late, "supply E HQ").assessment.deal.trick(1).winner == "W"
    with pytest.raises(api.Refused, match="could legally have played"):
        four_spades(*late, "supply E S4")


def test_with_no_cards_it_is_assumed_that_it_was_too_late():
    assert "67A" in notes(api.rule("contract 4S S", "no-card S 6"), "assumed")


@pytest.mark.parametrize("answer", [["agree"], ["object W"], []])
def test_a_result_after_the_opponents_claim_waits_for_the_offenders_clock(answer):
    ended = (DISCARD, "claim S 11", *answer, "result 11", "attention S")
    assert statuses(four_spades(*ended, "hands-returned", "next-call NS")) == ["open"]
    assert transfers(four_spades(*ended, "next-call EW")) == [1]


@pytest.mark.parametrize("acts", [("attention E", "play CQ"), ("play CQ", "attention E")])
def test_attention_at_the_moment_of_the_lead_is_left_to_the_director(acts):
    tied = ("play H8 H4 S4 H2", *acts, "same-moment")
    assert statuses(four_spades(*tied)) == ["established"]
    assert notes(four_spades(*tied), "open-point").startswith("Attention was drawn at the very")
    ruled = four_spades(*tied, "director not-established 1", "correct E H9")
    assert (statuses(ruled), notes(ruled, "departs")) == (["corrected"], "")


def test_attention_at_the_moment_of_the_next_call_is_in_time():
    late = (*RUFF, "result 9", "next-call NS", "attention S")
    assert (transfers(four_spades(*late)), transfers(four_spades(*late, "same-moment"))) == (
        [0],
        [2],
    )


def test_of_two_cards_at_once_the_one_in_turn_is_the_earlier():
    assert four_spades("play H8 E:HQ", "same-moment")["revokes"] == []
    with pytest.raises(api.Refused, match="58A"):
        four_spades("play E:CQ W:H8", "same-moment")
    with pytest.raises(api.Refused, match="straight after the two acts"):
        four_spades("play H8", "same-moment")


@pytest.mark.parametrize(
    "lines",
    [
        ("result 11", "settled NS 2 in-result"),
        ("settled NS 2 in-result", "result +1"),
        ("result 9", "settled NS 2 not-in-result"),
        ("result 8", "settled EW 1 in-result"),
    ],
)
def test_tricks_that_the_players_moved_never_move_twice(lines):
    ruled = four_spades(*RUFF, *lines)
    assert (ruled["table"]["tricks"], ruled["after_transfer"]["tricks"]) == (9, 11)
    assert ("not what the Laws give" in notes(ruled, "open-point")) == ("EW" in lines[1])


def test_players_who_settle_have_noticed_and_must_say_what_their_result_counts():
    assert transfers(four_spades(*RUFF, "result 10", "settled NS 1 in-result", "round-over")) == [2]
    with pytest.raises(api.Refused, match="in-result, not-in-result"):
        four_spades(*RUFF, "settled NS 1")


def test_a_card_missing_from_a_hand_was_held_throughout():
    played = ("contract 4S S", *RUFF, "result 9")
    assert api.rule(*played)["revokes"] == []
    (revoke,) = api.rule(*played, "missing-card E H9", "round-over")["revokes"]
    assert (revoke["transfer"], revoke["clauses"]) == (2, ["61A", "14B4", "63A1", "64A1"])
    with pytest.raises(api.Refused, match="West does"):
        four_spades("missing-card E H8")


@pytest.mark.parametrize("lines", [("early-lead E HQ",), ("play HQ", "early-lead E HQ")])
def test_a_lead_before_declarers_choice_is_a_penalty_card(lines):
    ruled = four_spades(*EAST_TO_WAIT, *lines)
    assert [each["card"] for each in ruled["penalty_cards"]] == ["C4", "HQ"]
    assert "left the lead" not in notes(ruled, "assumed")
    demanded = four_spades(*EAST_TO_WAIT, *lines, "lead demand C", "play CQ")
    assert (statuses(demanded), len(demanded["penalty_cards"])) == (["corrected"], 1)


def test_a_lead_with_no_word_of_the_choice_is_taken_as_free():
    assert "trick 3 free" in notes(four_spades(*EAST_TO_WAIT, "play HQ"), "assumed")
    assert notes(four_spades(*EAST_TO_WAIT, "lead free", "play HQ"), "assumed") == ""
    with pytest.raises(api.Refused, match="already chosen"):
        four_spades(*EAST_TO_WAIT, "lead free", "early-lead E HQ")


@pytest.mark.parametrize(
    ("lines", "noted"),
    [
        ((DISCARD, "attention N"), True),
        ((DISCARD, "attention S"), False),
        ((*RUFF, "result 9", "attention N"), False),
        (("play H8 H4 H9 C2", "ask N S has"), False),
        (("play H8 H4 H9 C2", "attention N"), True),
        (("play H8 C3", "attention N"), False),
    ],
)
def test_dummy_who_speaks_during_play_is_noted(lines, noted):
    assert ("43A1b" in four_spades(*lines)["revokes"][0]["clauses"]) is noted


@pytest.mark.parametrize(
    ("play", "noted"), [("play S:HK S2 HA", True), ("play N:HA H2 HK S2", False)]
)
def test_a_card_seen_on_trick_twelve_is_noted_if_partner_had_yet_to_play(play, noted):
    ruled = api.rule("deal N:A.A.. .2.2. K.K.. 2.3..", "contract 4S S", play)
    assert ("62D2" in notes(ruled, "assumed")) is noted


def test_only_a_repeat_of_another_kind_is_an_open_point():
    first, second = "revoke E trick 3 suit H", "revoke E trick 5 suit H"
    assert "64B2" in notes(four_spades(f"{first} penalty-card", second), "open-point")
    assert "64B2" not in notes(four_spades(first, second), "open-point")


@pytest.mark.parametrize(
    "lines",
    [
        (*LEFT_OUT, "supply E ?"),
        (*LEFT_OUT, "supply E HQ"),
        ("play H8 HA", "misplaced H4", "attention S", "correct N ?"),
        ("revoke E trick 3 misplaced", "revoke W trick 5 dummy-first"),
        (*EAST_TO_WAIT, "early-lead E HQ", "missing-card S CA"),
        ("play H8 H4 S4 H2 CQ", "attention W", "same-moment", "settled NS 1 in-result", "result ="),
        ("from-trick 9 won 5", "play W:H8 H4 S4 H2", "correct defender ?", "change S ?"),
        ("revoke E trick 3", *RUFF, "same-revoke", "result -1", "settled NS 2 not-in-result"),
        ("revoke E trick 5", *RUFF, "another-revoke", "revoke E trick 5 later 1 same"),
    ],
)
def test_each_line_is_told_in_the_history_and_exported_as_it_was(lines):
    assessment = case_of(*FOUR_SPADES, *lines).assessment
    assert all(map(history.event, assessment.deal.history))
    (again,) = read(writer.write(assessment))
    assert ruling_only(again) == ruling_only(four_spades(*lines))


@pytest.mark.parametrize("clock", ["round-over", "next-call NS"])
@pytest.mark.parametrize(
    "gap", [("no-card E 1", "play H8 H4 HK"), ("play H8 H4", "no-card E 1", "play HK")]
)
def test_a_gap_in_the_cards_is_noticed_when_a_player_says_so(gap, clock):
    ended = (*gap, "play SA S2 S3 S4", "result 9")
    assert transfers(four_spades(*ended, clock, "attention S")) == [0]
    assert transfers(four_spades(*ended, "attention S", clock, "attention N")) == [1]
    assert transfers(four_spades(*ended, "revoke E trick 1", clock, "attention N")) == [1]
    assert transfers(four_spades(*ended, clock)) == [1]


@pytest.mark.parametrize("clock", ["round-over", "next-call NS"])
def test_attention_before_the_accounts_is_attention_to_their_revoke(clock):
    accounts = ("account NS play S4 H2 CQ", "account EW play H9 HK")
    ending = ("result 9", clock, "adopt NS")
    first = four_spades("play H8 H4", "attention S", *accounts, *ending)
    assert transfers(first) == [2]
    assert first == four_spades("play H8 H4", *accounts, "attention S", *ending)
    assert transfers(four_spades("play H8", "attention S", "play H4", *accounts, *ending)) == [0]
    late = ("result 9", clock, "attention S", *accounts, "adopt NS")
    assert transfers(four_spades("play H8 H4", *late)) == [0]
