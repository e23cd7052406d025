"""Corrections, penalty cards and claims, on the deal drawn in `support`."""

import pytest

from renonce.adapters import api
from renonce.adapters.wording import read_out
from renonce.projections.notes import notes as notes_on

from support import CASES, EAST_RUFFS, FOUR_SPADES, case_of, four_spades, notes, transfers

EAST_DISCARDS = "play H8 HA C9 H2"
# West's ♣4 becomes a penalty card, and East wins the trick.
PARTNER_ON_LEAD = ("play H8 H4 H9 HK", "play D3 C4", "correct W D5", "play D2 D9")
# East's ♠4 becomes a penalty card, and he plays ♠6 instead of it.
PENALTY_CARD_IGNORED = ("play H8 H4 S4", "correct E H9", "play HK", "play SA S2 S3 S6")
TRICK_TWELVE = [
    line
    for line in (CASES / "transfer" / "trick-twelve.txt").read_text().splitlines()
    if line.startswith("play")
]


def on_table(ruled):
    return [f"{each['seat']}:{each['card']}" for each in ruled["penalty_cards"]]


def statuses(ruled):
    return [each["status"] for each in ruled["revokes"]]


def remarks(*lines):
    return notes_on(case_of(*FOUR_SPADES, *lines).assessment)


def what_next(*lines):
    return " ".join(read_out.steps(case_of(*FOUR_SPADES, *lines).assessment))


@pytest.mark.parametrize(
    ("before", "line", "law", "by_order"),
    [
        (
            [EAST_DISCARDS, "play S3 S4"],
            "correct E H9",
            "63B",
            ["director not-established 1", "correct E H9"],
        ),
        ([EAST_DISCARDS], "correct E CJ", "62B", ["director correct E CJ"]),
        ([EAST_DISCARDS, "correct E H9"], "change N H4", "62C1", ["director change N H4"]),
        (
            ["play H8 H4 C9", "attention W", "play H2", "correct E H9"],
            "change S HK",
            "62C1",
            ["director change S HK"],
        ),
        (
            ["play H8 H4 H9 HK", "play D3 S2 D2 D9", "correct W D5"],
            "change E DJ",
            "62C2",
            ["director change E DJ"],
        ),
        (
            [*TRICK_TWELVE, "hands-returned"],
            "correct E HQ",
            "62D1",
            ["director not-established 12", "correct E HQ"],
        ),
    ],
)
def test_a_refusal_gives_the_law_and_a_way_to_record_what_the_director_did(
    before, line, law, by_order
):
    with pytest.raises(api.Refused, match=f"Law {law}.*\n.*`{by_order[0]}`"):
        four_spades(*before, line)
    assert [note.kind for note in remarks(*before, *by_order)].count("departs") == 1
    assert "departs" not in [note.kind for note in remarks(*before)]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["play H4"], "West is to lead to trick 1, but North holds ♥4"),
        (["play H8 H9"], "`play E:H9`"),
        (["play W:H4"], "West does not hold ♥4: North does"),
        (["play H8 H4 N:H7"], "already played to trick 1"),
        ([EAST_DISCARDS, "correct E HK"], "East does not hold ♥K"),
        (["play H8 H4 H9", "correct E HT"], "no revoke for East"),
        ([EAST_DISCARDS, "correct E H9", "change S C2"], "would be a revoke"),
        ([EAST_DISCARDS, "correct E H9", "play S3", "change S HK"], "only just after"),
        (["penalty S SA"], "Law 48A"),
        (["penalty E HQ minor"], "Law 50B"),
        (["lead demand H"], "Law 50D2"),
        ([*PARTNER_ON_LEAD, "lead demand H"], "no major penalty card in hearts"),
        ([*PENALTY_CARD_IGNORED, "play DA", "refuse"], "Law 52B1"),
        ([EAST_DISCARDS, "result 0"], "from 1 to 13"),
        ([EAST_DISCARDS, "result 9", "play S3"], "Play is over"),
        (["agree"], "No claim"),
    ],
)
def test_the_impossible_is_refused_with_its_cause(lines, cause):
    with pytest.raises(api.Refused, match=cause):
        four_spades(*lines)


def test_a_director_who_rules_as_the_law_does_departs_from_nothing():
    assert not notes(four_spades(EAST_DISCARDS, "director not-established 1"), "departs")
    assert not notes(four_spades(EAST_DISCARDS, "play S3 S4", "director established 1"), "departs")


def test_seeing_a_revoke_is_not_drawing_attention_to_it():
    assert "Nobody has drawn attention" in what_next(EAST_DISCARDS, "ask W E void")
    assert "East must take the card back" in what_next(EAST_DISCARDS, "ask W E has")
    late = four_spades(EAST_DISCARDS, "play S3 S4", "result 11", "round-over")
    assert (transfers(late), "still repairs" in notes(late, "assumed")) == ([0], True)


def test_each_revoke_has_its_own_clock():
    lines = (EAST_DISCARDS, "play DK S4", "attention S 1", "play D3 D5", "result 9", "round-over")
    assert transfers(four_spades(*lines)) == [1, 0]


def test_a_lead_goes_back_when_the_correction_takes_the_trick_from_its_player():
    lines = ("play H8 H4 C9 H5", "play N:S3", "correct E HQ")
    assert "East must lead ♣9 to trick 2" in what_next(*lines)
    assert four_spades(*lines, "play C9 CA C4 C3", "play S9 S2 S3")["revokes"][1:] == []


def test_correcting_trick_twelve_takes_back_trick_thirteen_and_the_result():
    corrected = (*TRICK_TWELVE, "result 12", "correct E HQ")
    assert four_spades(*corrected)["table"] is None
    assert four_spades(*corrected, "play H7 CQ H5 CK")["after_transfer"]["tricks"] == 13


def test_following_suit_comes_before_a_penalty_card():
    ruled = four_spades("play H8 H4 S4", "correct E H9", "play HK", "play DA D5 D2 D9")
    assert (len(ruled["revokes"]), on_table(ruled)) == (1, ["E:S4"])


def test_a_penalty_card_must_be_led():
    ruled = four_spades("play H8 H4 S4", "correct E H9", "play H2", "play CQ CA C4 C3 SA S2")
    assert (ruled["revokes"][1]["suit"], transfers(ruled)) == ("S", [0, 0])


def test_with_several_penalty_cards_any_playable_one_will_do_and_declarer_picks():
    lines = ("penalty W C4", "penalty W D5")
    assert "declarer picks" in what_next(*lines)
    assert (
        on_table(four_spades(*lines, "play D5")),
        four_spades(*lines, "play D5")["revokes"],
    ) == (["W:C4"], [])
    assert on_table(four_spades(*lines, "play H8", "refuse C4")) == ["W:D5", "W:H8"]


@pytest.mark.parametrize("restated", [(), ("play S4",)])
def test_a_refused_card_takes_the_penalty_cards_place_on_the_table(restated):
    ruled = four_spades(*PENALTY_CARD_IGNORED, "refuse", *restated)
    assert (statuses(ruled), on_table(ruled)) == (["corrected", "corrected"], ["E:S6"])
    assert "52B2" in ruled["revokes"][1]["clauses"]


def test_an_accepted_card_leaves_the_penalty_card_and_is_a_revoke_that_moves_nothing():
    ruled = four_spades(*PENALTY_CARD_IGNORED, "play DA D5")
    assert (on_table(ruled), notes(ruled, "open-point")) == (["E:S4"], "")
    assert {"52B1", "64B3"} <= set(ruled["revokes"][1]["clauses"])


def test_a_minor_penalty_card_binds_only_the_low_cards_of_its_suit():
    minor = ("penalty E H9 minor", "play H8 H4")
    assert four_spades(*minor, "play HQ")["revokes"] == []
    assert transfers(four_spades("penalty W H3 minor", "play H8 H4 H9 HK", "result 9")) == [0]
    assert "must wait" not in what_next(*minor[:1])


def test_declarer_is_offered_his_lead_options():
    assert "may demand clubs, or forbid" in what_next(*PARTNER_ON_LEAD)
    assert "East must lead clubs" in what_next(*PARTNER_ON_LEAD, "lead demand C")
    assert on_table(four_spades(*PARTNER_ON_LEAD, "lead free")) == ["W:C4"]


def test_a_ban_lasts_for_as_long_as_he_keeps_the_lead():
    banned = (*PARTNER_ON_LEAD, "lead forbid C")
    (_, revoke) = four_spades(*banned, "play HQ H2 H3 H7", "play CQ")["revokes"]
    assert (revoke["trick"], revoke["suit"]) == (4, None)
    regained = ("play HT H2 H3 HA", "play H7 HJ H5 H6", "play CQ")
    assert len(four_spades(*banned, *regained)["revokes"]) == 1


def test_a_player_who_cannot_obey_has_not_revoked():
    ending = (
        "deal N:A.2.. ..AK. .AK.. Q...2",
        "contract 1NT N",
        "play E:DA HA C2 H2",
        "penalty W SQ",
    )
    assert api.rule(*ending, "lead demand S", "play DK")["revokes"] == []


def test_a_lead_revoke_is_corrected_with_the_cards_played_to_it():
    lines = (*PARTNER_ON_LEAD, "lead demand C", "play HQ H2", "correct E CQ")
    assert (statuses(four_spades(*lines))[1:], on_table(four_spades(*lines))) == (
        ["corrected"],
        ["E:HQ"],
    )
    assert "South plays to trick 3" in what_next(*lines)


def test_partners_objection_cancels_a_concession_and_what_it_established():
    conceded = (EAST_DISCARDS, "claim E 12")
    assert statuses(four_spades(*conceded, "object S")) == ["established"]
    assert statuses(four_spades(*conceded, "object W")) == ["open"]


def test_a_disputed_claim_gives_no_result_and_leaves_the_revoke_to_be_corrected():
    disputed = (EAST_DISCARDS, "claim S 12", "object W")
    assert four_spades(*disputed, "round-over")["table"] is None
    assert four_spades(*disputed, "correct E H9", "result 11")["after_transfer"]["tricks"] == 11


def test_the_end_of_the_round_both_establishes_and_bars():
    (revoke,) = four_spades(EAST_DISCARDS, "claim S 11", "agree", "round-over")["revokes"]
    assert (revoke["transfer"], revoke["clauses"]) == (0, ["61A", "63A4", "64B5"])


def test_a_result_establishes_an_open_revoke_and_says_so():
    ruled = four_spades(EAST_DISCARDS, "result 11")
    assert (transfers(ruled), "taken as established" in notes(ruled, "assumed")) == ([1], True)


def test_dummy_without_rights_who_speaks_first_forfeits_the_transfer():
    spoke = (EAST_DISCARDS, "play S3 S4", "attention N", "result 11")
    assert transfers(four_spades(*spoke)) == [1]
    assert transfers(four_spades("dummy-looked", *spoke)) == [0]


def test_dummy_without_rights_who_asks_second_costs_nothing():
    lines = ("dummy-looked", "play H8 H4 H9 C2", "ask E S", "ask N S", "correct S HK", "result 11")
    assert transfers(four_spades(*lines)) == [0]


def test_a_card_not_played_costs_one_trick_and_is_no_repeat():
    ruled = four_spades(
        "play H8 HA", "no-card E 1", "play H2", "play H4 S4 H5 H3", "play CQ", "result 8"
    )
    assert transfers(ruled) == [1, 2]
    assert ruled["revokes"][0]["clauses"] == ["67B1", "64A2"]


def test_an_open_revoke_by_the_other_side_leaves_the_transfer_undecided():
    assert transfers(four_spades("play H8 H4 S4 H2", "play CQ S9")) == [None, None]


@pytest.mark.parametrize(
    ("lines", "point"),
    [
        ([EAST_DISCARDS, "attention S", "play S3 S4"], "none was made"),
        (["play H8 C3 H9 H2", "play HQ C2 H3 H4", "play HJ HK"], "another player"),
    ],
)
def test_an_open_point_is_noted(lines, point):
    assert point in notes(four_spades(*lines), "open-point")


def test_a_spectator_draws_attention_as_a_player_would():
    corrected = four_spades("play H8 H4 S4", "attention spectator", "correct E H9")
    assert "81C3" in corrected["revokes"][0]["clauses"]
    in_time = four_spades(*EAST_RUFFS[3:], "result 9", "attention spectateur 1", "round-over")
    assert (transfers(in_time), in_time["notes"]) == ([2], [])


def test_the_clocks_run_while_a_reported_revoke_is_unnoticed():
    told = ("revoke E trick 3 won-by E later 2 unnoticed", "result 9")
    running = four_spades(*told)
    assert "clocks are running" in notes(running, "open-point")
    assert "in time" not in notes(running, "assumed")
    assert notes(four_spades(*told, "attention S"), "open-point") == ""
    assert transfers(four_spades(*told, "next-call NS")) == [0]


def test_a_revoke_reported_after_the_round_is_not_said_to_be_in_time():
    late = four_spades("result 9", "round-over", "revoke defender trick 3 won-by offender later 2")
    assert (transfers(late), "in time" in notes(late, "assumed")) == ([0], False)
