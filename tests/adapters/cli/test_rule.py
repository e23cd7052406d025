"""`renonce rule`, with flags and at a terminal."""

import pytest

from support import notes, transfers
from support.calls import Keyboard

TWO_TRICKS = "--offender defender --trick 3 --won-by offender --later 2"


@pytest.fixture
def rule(renonce):
    return lambda flags: renonce("rule", *flags.split())


@pytest.fixture
def at_a_terminal(rule, monkeypatch):
    def converse(*replies, flags=""):
        keyboard = Keyboard("".join(f"{reply}\n" for reply in replies))
        monkeypatch.setattr("sys.stdin", keyboard)
        ran = rule(flags)
        assert (ran.code, keyboard.read()) == (0, "")
        return ran.out

    return converse


@pytest.mark.parametrize(
    ("flags", "clause"),
    [
        ("--repeat", "64B2 64C2a"),
        ("--penalty-card", "64B3"),
        ("--dummy-first", "43B3"),
        ("--misplaced", "45D2"),
        ("--noticed next-deal", "64B4"),
        ("--noticed after-round", "64B5"),
        ("--both-sides", "64B7 64C2b"),
    ],
)
def test_each_exemption_moves_no_trick(rule, flags, clause):
    (revoke,) = rule(f"{TWO_TRICKS} {flags} --json").json["revokes"]
    assert (revoke["transfer"], revoke["clauses"]) == (0, ["61A", "63A", *clause.split()])


def test_it_says_what_it_assumed_and_invents_no_seat(rule):
    ruled = rule(f"{TWO_TRICKS} --json").json
    assert (transfers(ruled), ruled["revokes"][0]["seat"], ruled["declarer"]) == ([2], None, None)
    assert "only revoke on the deal, and it was noticed in time" in notes(ruled, "assumed")


def test_it_scores_in_either_notation(rule):
    facts = f"{TWO_TRICKS} --contract 4C --tricks 9 --json"
    english = rule(f"{facts} --declarer W --vulnerable ew").json
    french = rule(f"{facts} --declarer O --vulnerable eo --notation fr").json
    assert (english["after_transfer"]["score_ns"], french["after_transfer"]["score_ns"]) == (
        -150,
        -650,
    )


def test_a_seat_that_contradicts_the_role_is_refused(rule):
    ran = rule(f"{TWO_TRICKS} --seat N --declarer S")
    assert (ran.code, "North is dummy, not a defender" in ran.err) == (1, True)


def test_each_save_opens_a_new_deal(rule, renonce):
    one, other = (rule(f"{TWO_TRICKS} --save --json").json for _ in range(2))
    assert one["id"] != other["id"]
    assert renonce("show", one["id"], "--json").json == one


def test_an_open_revoke_is_to_be_corrected(rule):
    assert "major penalty card" in rule("--offender defender --not-established").out


def test_an_ordinary_case_ends_with_words_to_read_out(at_a_terminal):
    shown = at_a_terminal("defender", 3, 1, "offender", 2, "4S S", "none", "-1")
    assert "On which trick" not in shown
    assert "The score to enter is 4♠ by South +1 (11 tricks), North-South +450" in shown


def test_when_partner_won_the_trick_later_ones_are_not_asked_for(at_a_terminal):
    assert "win after it" not in at_a_terminal("defender", "over", "none", "partner", 4, "", "")


def test_for_dummy_it_asks_only_about_another_revoke_and_the_trick(at_a_terminal):
    shown = at_a_terminal("dummy", "over", "none", "5", "", "")
    assert "any other revoke" in shown
    assert "Who won" not in shown


def test_it_asks_about_another_revoke_even_when_flags_gave_the_rest(at_a_terminal):
    assert "64B7" in at_a_terminal("both-sides", "", "", flags=TWO_TRICKS)


def test_dont_know_is_taken_and_the_fact_named(at_a_terminal):
    shown = at_a_terminal("nonsense", "defender", "over", "none", "don't know", 2, "", "")
    assert "not one of the answers" in shown
    assert "Who won the revoke trick." in shown
    assert "are transferred" not in shown


def test_not_knowing_whether_it_is_established_is_not_taken_for_no(at_a_terminal):
    shown = at_a_terminal("defender", "?")
    assert ("I first need to know" in shown, "(not established)" in shown) == (True, False)


def test_in_mid_play_no_number_is_announced(at_a_terminal):
    words = at_a_terminal("declarer", "playing", 4).partition("To read out")[2]
    assert words.strip().endswith("play on, and call me back at the end.")


def test_any_answer_can_be_taken_back_and_is_then_asked_again(at_a_terminal):
    told = "defender", "over", "none", "offender", 2
    shown = at_a_terminal(*told, "<", "1.won-by", "opponents", 4, "", "")
    assert shown.count("Who won the revoke trick?") == 2
    assert "1 trick" in shown.partition("To read out")[2]


def test_a_revoke_added_by_mistake_can_be_taken_off(at_a_terminal):
    mistake = "another", "<", "2.irregularity"
    shown = at_a_terminal("defender", "over", *mistake, "none", "offender", 2, "", "")
    assert "2 tricks" in shown.partition("To read out")[2]


def test_with_save_nothing_is_stored_before_the_first_answer(rule, renonce, monkeypatch):
    monkeypatch.setattr("sys.stdin", Keyboard(""))
    assert rule("--save").code != 0
    assert renonce("deals", "--json").lines == []


def test_a_resumed_call_takes_no_flags(rule):
    deal = rule(f"{TWO_TRICKS} --save --json").json["id"]
    assert "takes no new facts" in rule(f"--resume {deal} --trick 4").err


@pytest.mark.parametrize(("typed", "tricks"), [("+1", 11), ("=", 10), ("-2", 8), ("1", 1)])
def test_tricks_with_a_sign_count_from_the_contract(renonce, typed, tricks):
    told = "--offender", "defender", "--contract", "4S", "--declarer", "S"
    assert renonce("rule", *told, f"--tricks={typed}", "--json").json["table"]["tricks"] == tricks


def test_another_irregularity_is_reached_from_the_first_question(at_a_terminal):
    replies = ("+", "opening-lead", "east", "no", "refuse", "cd", "lead forbid H")
    before, _, after = at_a_terminal(*replies, flags="--notation fr").partition("What does South")
    assert "five options" in before
    assert "West may not lead hearts" in after


def test_with_flags_it_says_which_lines_would_go_on(rule):
    assert "found seat E" in rule("--occasion opening-lead").out
    refused = "--occasion opening-lead --seat E --found none --choice refuse"
    assert rule(f"{refused} --json").json["question"]["point"] == "card"


def test_the_flags_for_a_seat_and_a_trick_serve_any_occasion(renonce):
    flags = ("--occasion", "no-card", "--seat", "E", "--trick", "4", "--declarer", "S", "--json")
    (revoke,) = renonce("rule", *flags, "--found", "omitted too-late yes").json["revokes"]
    assert (revoke["seat"], revoke["trick"]) == ("E", 4)


@pytest.mark.parametrize(
    "flags",
    ["--occasion opening-lead --later 2", "--found none", "--occasion opening-lead --choice agree"],
)
def test_a_fact_of_another_kind_of_call_is_refused(rule, flags):
    assert rule(flags).code != 0


def test_the_terminal_prints_the_auction_with_its_withdrawn_calls(renonce):
    lines = ["board 1", "call 1D 1C", "refuse", "call 2C", "comparable yes", "call P P"]
    shown = renonce("record", "new", *lines).out
    rows = [row.split() for row in shown.splitlines()]
    at = rows.index(["1♦", "1♣", "(withdrawn)", "2♣", "Pass"])
    assert rows[at + 1] == ["Pass"]
