"""An evening on the command line."""

import io
import re

import pytest

from support.usebio_session import TWO_TRICKS, club_file

NAME = "Club pairs"


@pytest.fixture
def load(renonce, tmp_path):
    def loaded(session, **changes):
        (path := tmp_path / "club.xml").write_bytes(club_file(**changes))
        return renonce("session", "load", session, path, "--json").json

    return loaded


@pytest.fixture
def rule(renonce, load):
    load("new")
    return lambda *flags: renonce("rule", "--session", NAME, "--board", 1, *TWO_TRICKS, *flags)


@pytest.fixture
def deal(rule):
    return rule("--table", 1, "--tricks", 9, "--save", "--json").json["id"]


@pytest.mark.parametrize(
    "where", [("--table", "1"), ("--pair", "NS 1"), ("--pair", "1ns"), ("--pair", "EO 4")]
)
def test_board_and_table_or_pair_give_the_contract_and_the_offenders_role(rule, where):
    ruled = rule(*where, "--tricks", 9, "--save", "--json").json
    assert (ruled["contract"], ruled["declarer"], ruled["others"]) == ("4S", "S", [420, 420])
    assert ruled["after_transfer"] == {"tricks": 11, "score_ns": 450}


@pytest.mark.parametrize("pair", ["1", "NS", "Smith NS", ""])
def test_a_pair_needs_its_number_and_direction(rule, pair):
    ran = rule("--pair", pair)
    assert (ran.code, "--pair: Give the pair's number" in ran.err) == (2, True)


def test_without_save_the_session_is_only_read(renonce, rule):
    assert rule("--table", 1, "--json").json["contract"] == "4S"
    assert renonce("sessions", "--json").json["incidents"] == []


@pytest.mark.parametrize(("reply", "table"), [("", None), ("8", {"tricks": 8, "score_ns": -100})])
def test_the_keyed_result_is_shown_and_never_taken(rule, monkeypatch, reply, table):
    keyboard = io.StringIO(f"?\n{reply}\n")
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)
    ran = rule("--table", 1, "--noticed", "in-time", "--save", "--json")
    assert ("The scoring program has 9 tricks" in ran.err, ran.json["table"]) == (True, table)


def test_a_ruling_is_to_key_until_the_corrected_file_comes(renonce, load, deal):
    renonce("decide", deal, "--no-damage")
    shown = renonce("session", "show", NAME).out
    assert re.search(r"It has +4♠ by South -1 \(9 tricks\), North-South -50", shown)
    assert re.search(r"Key in +4♠ by South \+1 \(11 tricks\), North-South \+450", shown)
    assert load(NAME, tricks=11, score=450)["to_key"] == []
    history = renonce("session", "history", NAME).out
    assert "North-South -50 becomes 4♠ by South +1" in history


@pytest.mark.parametrize(
    ("kind", "answer", "ns", "ew"),
    [
        ("MP_PAIRS", "--weight 60:11 --weight 40:9", "2.4 matchpoints of 4", "1.6 matchpoints"),
        ("MP_PAIRS", "--ns 10 --ew 11", "2 matchpoints of 4 (50.00%)", "0 matchpoints"),
        ("MP_PAIRS", "--ns average --ew average", "2 matchpoints", "2 matchpoints"),
        ("CROSS_IMP", "--weight 60:11 --weight 40:9", "-3.40 IMPs", "+3.40 IMPs"),
    ],
)
def test_a_score_that_may_not_be_keyed_is_also_given_as_points(renonce, load, kind, answer, ns, ew):
    load("new", kind=kind)
    flags = ("--session", NAME, "--board", 1, "--table", 1, "--tricks", 9, *TWO_TRICKS)
    deal = renonce("rule", *flags, "--save", "--json").json["id"]
    assert renonce("decide", deal, *answer.split(), "--law", "82C", "--reason", "Error").code == 0
    shown = renonce("session", "show", NAME).out
    assert f"For North-South: {ns}" in shown
    assert f"For East-West: {ew}" in shown


def test_the_standings_say_what_a_ruling_would_change_and_then_who_moves(renonce, deal):
    move = "Pair 1: place 6 (25.00%) → place 1 (75.00%)"
    assert f"If the transfers stand: {move}" in renonce("session", "standings", NAME).out
    renonce("decide", deal, "--no-damage")
    after = renonce("session", "standings", NAME).out
    assert f"Who moves\n  • {move}" in after
    assert "an appeal could change the place of 1" in after
    before = renonce("session", "standings", NAME, "--before-rulings", "--json").lines
    assert (before[0]["entry"], before[0]["percent"]) == ("4", 75)


def test_the_standings_say_whose_working_they_are(renonce, load):
    load("new")
    told = renonce("session", "standings", NAME, "--lang", "fr").out
    assert "Faute de classement de départ" in told


def test_closing_waits_for_the_rulings_and_can_be_undone(renonce, deal):
    refused = renonce("session", "close", NAME)
    assert (refused.code, refused.err.splitlines()[1][:8]) == (1, deal[-8:])
    renonce("decide", deal, "--no-damage")
    assert renonce("session", "posted", NAME, "--minutes", 5, "--json").json["appeal_deadline"]
    assert renonce("session", "close", NAME, "--json").json["closed"]
    assert not renonce("session", "close", NAME, "--undo", "--json").json["closed"]


def test_scores_cannot_be_posted_at_a_time_to_come(renonce, deal):
    ran = renonce("session", "posted", NAME, "--at", "2999-01-01", "--json")
    assert (ran.code, "time-not-come" in ran.err) == (1, True)


def test_a_deal_may_come_before_its_file(renonce, load):
    renonce("session", "open", "Tuesday")
    deal = renonce("record", "new", "board 1", "table 1", "--session", "Tuesday", "--json").json
    load("Tuesday")
    assert renonce("show", deal["id"], "--json").json["contract"] == "4S"


def test_a_real_match_is_as_filed_and_tells_of_its_two_revokes(renonce, corpus):
    match = corpus / "european-teams-1999" / "A1A10505.PBN"
    session = renonce("session", "load", "new", match, "--json").json["id"]
    told = renonce("session", "standings", session).out
    assert ("41 IMPs, 4.72 VP" in told, "65 IMPs, 15.28 VP" in told) == (True, True)
    assert told.count("not yet ruled on") == 2
