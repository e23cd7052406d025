"""The examples of the WBF Commentary and the White Book on what a revoke costs, retold."""

import re
from contextlib import closing

import pytest

from renonce.adapters import api
from renonce.adapters.solver.client import Solver
from renonce.projections.equity import advise

from support import FOUR_SPADES, case_of, four_spades, notes, transfers
from support.solver import needs_the_solver

# East twice fails to follow to dummy's diamonds, and so makes his knave.
KNAVE_SAVED = (
    *("board 1", "deal N:..AKQ4.2 32..J8.A ..7632.3 54..T95.", "contract 3NT S", "won 6"),
    *("play N:DA S2 D2 D5", "play DK S3 D3 D9", "play DQ D8 D6 DT", "play D4 DJ D7 S4"),
    "play CA C3 S5 C2",
)
RUFF_AND_OVERRUFF = (*FOUR_SPADES, "play H8 H4 S4 S9", "play DA D5 D2 D9", "result 10")


@pytest.fixture
def log(tmp_path):
    with api.Log(tmp_path / "log.db", user="Claire Arbitre") as opened:
        yield opened


@pytest.fixture(scope="module")
def solver():
    with closing(Solver()) as started:
        yield started


def question(log, deal):
    """Return what the director is asked when he gives no answer on equity."""
    with pytest.raises(api.Refused) as refused:
        log.decide(deal)
    return str(refused.value)


def cited(log, ruled):
    """Return the clause of Law 64C that the ruling cites, as the history words it."""
    ruling = log.history(ruled["id"])[-1]["text"]
    return next(iter(re.findall(r"Law (64C\w*)", ruling)), None)


def awarded(ruled, side="ns"):
    return [each["tricks"] for each in ruled["ruling"][side]]


def test_commentary_64_a_forbidden_lead_that_wins_costs_two_tricks_without_a_ruff():
    ruled = api.rule(
        *("deal N:..5432. .A.A.A2 ..9876. .432..3", "contract 3NT S", "won 8"),
        *("play E:CA D6 C3 D2", "penalty W H3", "lead forbid H"),
        *("play HA D7 H2 D3", "play DA D8 H3 D4", "play C2 D9 H4 D5"),
    )
    assert (transfers(ruled), ruled["after_transfer"]["tricks"]) == ([2], 10)


def test_commentary_64_the_offenders_lose_no_trick_that_they_won_before_the_revoke():
    ruled = four_spades("revoke E trick 9 won-by E later 0", "result 9")
    assert (transfers(ruled), ruled["after_transfer"]["tricks"]) == ([1], 10)


def test_commentary_64_an_adjusted_score_has_no_transfer_on_top(log):
    deal = log.record("new", "board 1", "contract 3NT S", "revoke E trick 4 won-by N later 5")["id"]
    assert log.record(deal, "result 7")["after_transfer"]["tricks"] == 8
    assert "64C1" in question(log, deal)
    ruled = log.decide(deal, ns=11, reason="The clubs would have run.")
    assert (awarded(ruled), cited(log, ruled)) == ([11], "64C1")


@pytest.mark.parametrize(
    "lines",
    [
        ("revoke E trick 9 won-by S later 0", "result 10"),
        ("play H8 H4 S4 C2 CQ", "attention S", "correct E H9", "correct S H2", "result 10"),
    ],
    ids=["64B1", "64B8"],
)
def test_commentary_64_no_question_of_damage_follows(log, lines):
    ruled = log.decide(log.record("new", *FOUR_SPADES, *lines)["id"])
    assert (awarded(ruled), cited(log, ruled)) == ([10], None)


def test_commentary_64_example_46_and_white_book_8_64_3_a_repeat_has_its_own_test(log):
    ruled = log.record("new", *KNAVE_SAVED)
    assert (transfers(ruled), ruled["after_transfer"]["tricks"]) == ([1, 0], 10)
    assert "Without the repeat" in question(log, ruled["id"])
    ruled = log.decide(ruled["id"], ns=11, reason="Four diamonds, and the trick transferred.")
    assert (awarded(ruled), cited(log, ruled)) == ([11], "64C2a")


@needs_the_solver
def test_commentary_64_example_46_only_the_test_for_a_repeat_shows_the_damage(solver):
    advice = advise(case_of(*KNAVE_SAVED).assessment, solver)
    assert (advice.costs[0].without, advice.without_repeat) == (10, 11)


def test_white_book_8_64_1_a_trick_won_in_dummy_is_not_declarers():
    told = ("revoke declarer trick 5 later 4 won-by " + hand for hand in ("offender", "partner"))
    assert [transfers(four_spades(each)) for each in told] == [[2], [1]]


def test_white_book_8_64_2_a_ruff_and_an_overruff_are_scored_as_if_both_had_followed(log):
    ruled = log.record("new", *RUFF_AND_OVERRUFF)
    assert transfers(ruled) == [0, 0]
    assert "had neither revoked" in question(log, ruled["id"])
    ruled = log.decide(ruled["id"], ns=11, reason="The likely result.")
    assert (awarded(ruled), cited(log, ruled), notes(ruled, "departs")) == ([11], "64C2b", "")


@needs_the_solver
def test_white_book_8_64_4_a_revoke_in_another_suit_is_judged_with_the_first_paid_for(solver):
    # East's heart discard on the spade costs nothing. Then he saves his knave of diamonds.
    case = case_of(
        *("deal N:A..AKQ4.2 2.32.J8.A 3..7632.3 4.54.T95.", "contract 3NT S", "won 5"),
        *("play N:SA H2 S3 S4", "play DA D8 D2 D5", "play DK H3 D3 D9", "play DQ S2 D6 DT"),
        *("play D4 DJ D7 H4", "play CA C3 H5 C2"),
    )
    advice = advise(case.assessment, solver)
    assert (advice.costs[0].without, advice.without_repeat) == (10, 11)


@needs_the_solver
def test_white_book_8_64_4_partners_revoke_on_the_same_trick_may_have_changed_its_winner(solver):
    # Had West followed and not overruffed, East's ruff would have won, and cost two tricks.
    case = case_of(
        *("deal N:.AK2.. 2.3.A. .54.2. 3.6..2", "contract 4S S", "won 8"),
        *("play N:HA S2 H4 S3", "play C2 H2 DA D2", "play H6 HK H3 H5"),
    )
    assert advise(case.assessment, solver).without_repeat == 10


def test_white_book_8_64_5_dummys_ruff_moves_no_trick_but_its_gain_is_taken_back(log):
    hidden = ("board 1", "contract 4H S", "revoke dummy trick 2 suit C won-by N", "result 10")
    ruled = log.record("new", *hidden)
    assert (transfers(ruled), "64C1" in question(log, ruled["id"])) == ([0], True)
    ruled = log.decide(ruled["id"], ns=9, reason="There was no ruff to take.")
    assert (awarded(ruled), cited(log, ruled)) == ([9], "64C1")


def test_white_book_8_64_6_an_uncertain_result_without_the_revoke_is_weighted(log):
    told = ("board 1", "contract 3NT S", "revoke E trick 4 won-by N later 5", "result 7")
    ruled = log.decide(log.record("new", *told)["id"], ns="70:10 30:9", reason="A guess remains.")
    assert awarded(ruled) == [10, 9]


def test_white_book_8_11_1_a_revoke_that_is_raised_only_after_play_is_still_paid_for():
    ruled = four_spades("play H8 H4 S4 H2 CQ CA C4 C3", "result 9", "attention S")
    assert (transfers(ruled), ruled["notes"]) == ([2], [])


def test_commentary_70_a_card_too_many_in_dummy_at_a_claim_moves_no_trick():
    ruled = api.rule("board 1", "contract 4S S", "no-card N 4", "claim S 10", "agree", "result 10")
    assert (transfers(ruled), "64B3" in ruled["revokes"][0]["clauses"]) == ([0], True)
    assert notes(ruled, "open-point") == ""


def test_commentary_70_and_white_book_8_70_3_a_disputed_claim_leaves_the_revoke_to_correct():
    ruled = four_spades("play H8 H4 S4 H2", "claim S 10", "object E", "correct E H9", "result 11")
    assert (ruled["revokes"][0]["status"], ruled["after_transfer"]["tricks"]) == ("corrected", 11)


def test_commentary_81_what_a_spectator_reports_after_the_round_is_only_put_right(log):
    told = ("revoke E trick 3 won-by E later 2 unnoticed", "result 9", "round-over")
    ruled = log.record("new", *FOUR_SPADES, *told, "attention spectator")
    assert (transfers(ruled), "64B5" in ruled["revokes"][0]["clauses"]) == ([0], True)
    ruled = log.decide(ruled["id"], ns=10, reason="The ruff gained a trick.")
    assert (awarded(ruled), cited(log, ruled)) == ([10], "64C1")


def test_white_book_4_1_3_3_the_other_sides_own_revoke_comes_off_their_redress(log):
    # East-West reached their save unlawfully. A revoke then cost North-South an undertrick.
    told = ("board 1", "contract 5CX W", "revoke N trick 6 won-by W later 2", "result 9")
    ruled = log.record("new", *told)
    assert ruled["after_transfer"] == {"tricks": 10, "score_ns": 100}
    ruled = log.decide(ruled["id"], ns="-5imps", ew="4HS=", law="12C1e", reason="Partly their own.")
    assert (ruled["ruling"]["ns"][0]["imps"], ruled["ruling"]["ew"][0]["score_ns"]) == (-5, 420)
    assert notes(ruled, "departs") == ""
