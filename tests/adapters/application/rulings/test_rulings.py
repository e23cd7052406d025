"""Rulings, fixes and appeals, through the command line."""

import shlex

import pytest

from support import CASES, EAST_RUFFS, FOUR_SPADES, HANDS, notes, transfers

LONG_SUIT = CASES / "equity" / "long-suit-cut-off.txt"


@pytest.fixture
def on(renonce):
    """Commands on a new deal: by default the long suit, with 7 tricks at the table and 8 after."""

    def opened(*lines):
        made = (
            renonce("record", "new", *lines, "--json")
            if lines
            else renonce("import", LONG_SUIT, "--json")
        )
        deal = made.json["id"]

        def run(command):
            words = shlex.split(command)
            words.insert(2 if words[0] == "appeal" else 1, deal)
            return renonce(*words, "--json")

        return run

    return opened


def tricks(ran, side="ns"):
    return [share.get("tricks") for share in ran.json["ruling"][side]]


def test_from_ruling_to_amendment_to_appeal_every_earlier_state_reads_back(
    on, renonce, location, monkeypatch
):
    monkeypatch.setenv("RENONCE_DB", location)
    deal = on()
    steps = {
        "show": "open",
        "decide --equity-later": "awaiting-equity",
        "amend --cause new-fact --tricks 11 --reason 'The clubs run'": "ruled",
        "appeal lodge --side ew --grounds 'Too much' --consent West --deposit 30": "under-appeal",
        "appeal statement --side ns --text 'It was cold'": "under-appeal",
        "appeal poll --text 'Five of six'": "under-appeal",
        "appeal decide --outcome varied --weight 80:11 --weight 20:10 --reason Poll": "final",
        "appeal lodge --side ns --grounds Again --body Region": "under-appeal",
        "appeal decide --outcome referred-back --point-of-law --reason x --member Ann": "open",
        "amend --cause director-error --tricks 11 --reason 'As advised'": "ruled",
    }
    seen = []
    for command, state in steps.items():
        seen.append(deal(command).json)
        assert [
            each["state"] for each in renonce("incidents", "--state", state, "--json").lines
        ] == [state]
    assert [deal(f"show --at {each['version']}").json for each in seen] == seen
    assert [each["state"] for each in seen] == list(steps.values())
    assert seen[6]["ruling"]["ew"] == [
        {"weight": 80, "tricks": 11, "score_ns": 460},
        {"weight": 20, "tricks": 10, "score_ns": 430},
    ]
    assert [each["level"] for each in seen[-1]["appeals"]] == [1, 2]
    amendment = deal("history").lines[seen[2]["version"] - 1]["text"]
    assert all(
        part in amendment for part in ("11 tricks", "a new fact", "The clubs run", "8 tricks")
    )


@pytest.mark.parametrize(
    ("answer", "ns", "ew"),
    [
        ("--no-damage", [8], [8]),
        ("--not-proven", [7], [7]),
        ("--tricks 11 --reason x", [11], [11]),
        ("--tricks 7 --law 81c5 --reason x", [7], [7]),
        ("--ns 60:11,40:9 --ew 11 --reason x", [11, 9], [11]),
        ("--ns 8 --ew 7 --reason x", [8], [7]),
    ],
)
def test_each_answer_on_equity_gives_its_score(on, answer, ns, ew):
    ran = on()(f"decide {answer}")
    assert (tricks(ran, "ns"), tricks(ran, "ew")) == (ns, ew)


def test_an_artificial_score_is_a_percentage(on):
    ruling = on()("decide --ns average+ --ew average- --law 12C1d --reason x").json["ruling"]
    assert ruling == {
        "ns": [{"weight": 100, "percent": 60}],
        "ew": [{"weight": 100, "percent": 40}],
        "stale": False,
    }


@pytest.mark.parametrize(
    ("before", "command", "cause"),
    [
        ([], "decide", "Law 64C"),
        ([], "decide --tricks 11", "reason is needed"),
        ([], "decide --tricks 7 --reason x", "12B2"),
        ([], "decide --tricks 7 --law because --reason x", "not a clause"),
        (["decide --no-damage"], "appeal posted --at 2999-01-01", "not come yet"),
        ([], "decide --weight 90:7 --weight 10:9 --reason x", "12B2"),
        ([], "decide --weight 60:11 --weight 30:10 --reason x", "total 90"),
        ([], "decide --tricks 2 --law 82C --reason x", "from 3 to 13"),
        ([], "decide --tricks 14 --reason x", "from 3 to 13"),
        ([], "decide --tricks lots --reason x", "not a score"),
        ([], "decide --no-damage --tricks 9 --reason x", "one answer"),
        ([], "amend --cause slip --no-damage --reason x", "no ruling"),
        (["decide --no-damage"], "decide --no-damage", "`amend`"),
        (["decide --no-damage"], "amend --cause slip --no-damage --reason ' '", "reason is needed"),
        (
            ["decide --no-damage"],
            "amend --cause slip --tricks 9 --reason x --if-version 25",
            "now at version 26",
        ),
        (["decide --no-damage"], "appeal lodge --side ew --grounds ''", "--grounds"),
        (["decide --no-damage"], "appeal decide --outcome stands --reason x", "No appeal"),
        (["decide --no-damage"], "fix 26 --strike --reason x", "`amend`"),
        (
            ["decide --no-damage", "appeal posted --at 2020-01-01T22:00"],
            "appeal lodge --side ew --grounds x",
            "92B",
        ),
        *(
            (["decide --no-damage", "appeal lodge --side ew --grounds x"], command, cause)
            for command, cause in {
                "appeal lodge --side ew --grounds x": "already waiting",
                "appeal decide --outcome varied --reason x": "needs a new score",
                "appeal decide --outcome stands --tricks 9 --reason x": "no other outcome",
                "appeal decide --outcome varied --tricks 7 --reason x": "93B3",
                "appeal decide --outcome varied --ns 8 --ew 7 --reason x": "93B3",
                "appeal decide --outcome varied --tricks 9 --point-of-law --reason x": "93B3",
            }.items()
        ),
    ],
)
def test_a_refusal_names_its_cause_and_records_nothing(on, before, command, cause):
    deal = on()
    standing = [deal(each).json for each in (*before, "show")][-1]
    ran = deal(command)
    assert ran.code in (1, 2)
    assert cause in ran.err
    assert deal("show").json == standing


def test_no_ruling_is_given_while_a_fact_is_missing(on):
    assert (
        "Who won the revoke trick"
        in on("contract 4S S", "revoke E trick 3 later 2", "result 9")("decide --no-damage").err
    )


def test_the_facts_told_bound_an_adjusted_score_as_the_cards_would(on):
    deal = on("board 1", "contract 4S S", "revoke E trick 10 won-by E later 1", "result 8")
    assert "from 6 to 10" in deal("decide --tricks 11 --reason x").err


def test_after_revokes_by_both_sides_the_score_may_go_either_way(on):
    deal = on(*FOUR_SPADES, "play H8 H4 S4 S9 SA S2 S3 S6", "result 11")
    assert tricks(deal("decide --tricks 10 --reason x")) == [10]


def test_a_committee_may_find_that_there_was_no_revoke(on):
    deal = on()
    deal("decide --no-damage")
    deal("appeal lodge --side ew --grounds x")
    assert tricks(deal("appeal decide --outcome varied --not-proven --reason x")) == [7]


def test_the_time_to_appeal_runs_out_and_a_late_appeal_needs_a_reason(on):
    deal = on()
    deal("decide --no-damage")
    assert deal("appeal posted").json["state"] == "ruled"
    assert deal("appeal posted --at 2020-01-01T22:00 --minutes 10").json["state"] == "final"
    in_time = deal("appeal lodge --side ew --grounds x --at 2020-01-01T22:10").json
    assert deal("appeal withdraw --deposit returned").json["state"] == "final"
    late = deal("appeal lodge --side ns --grounds x --late 'Scores were wrong'").json
    assert (
        [each["late"] for each in late["appeals"]]
        == [in_time["appeals"][0]["late"], True]
        == [False, True]
    )


def test_warnings_and_penalties_are_in_the_history(on):
    deal = on()
    deal("penalize --side ns --reason 'Dummy spoke'")
    deal("penalize --side ew --reason Mixed --penalty '10% of a top'")
    warning, penalty = (each["text"] for each in deal("history").lines[-2:])
    assert ("a warning" in warning, "10% of a top" in penalty) == (True, True)


# EAST_RUFFS: versions 5 to 8 are H8 H4 S4 H2, 9 to 12 are CQ CA C4 C3, and 13 is the result.


def test_a_fix_makes_a_ruling_stale_and_leaves_it_as_given(on):
    deal = on(*EAST_RUFFS, "result 9")
    deal("decide --no-damage")
    assert deal("fix 8 'play H5' --reason misread").json["state"] == "ruled"
    fixed = deal("fix 7 'play H9' --reason misread")
    assert (fixed.json["revokes"], fixed.json["after_transfer"]["tricks"]) == ([], 9)
    assert (tricks(fixed), fixed.json["ruling"]["stale"]) == ([11], True)
    told = deal("history").lines
    assert "♠4" in told[6]["text"]
    assert all(part in told[-1]["text"] for part in ("misread", "♠4", "♥9", "stale"))
    assert deal("amend --cause new-fact --no-damage --reason x").json["ruling"]["stale"] is False


def test_a_fix_that_breaks_a_later_event_needs_that_one_fixed_with_it(on):
    deal = on(*FOUR_SPADES, "play H8 HA H9 H2", "play H4 HT HK H3")
    assert "version 11 impossible" in deal("fix 8 'play HK' --reason x").err
    assert "North would play ♥4 out of turn" in deal("fix 6 'play H7' --reason x").err
    assert "version 8" in deal("fix 7 --strike --reason x").err
    assert deal("fix 8 'play HK' 11 'play H2' --reason swapped").json["version"] == 13


def test_an_event_can_be_struck_or_inserted_and_a_fix_undone(on):
    deal = on(*EAST_RUFFS, "result 9", "round-over")
    assert transfers(deal("fix 14 --insert 'attention S' --reason x").json) == [2]
    assert transfers(deal("fix 15 --strike --reason x").json) == [0]
    assert transfers(deal("fix 14 strike --reason x").json) == [2]
    assert deal("history").code == 0


def test_with_no_hand_record_a_missed_card_moves_the_later_ones_along(on):
    deal = on("contract 4S S", "play H8 S4 H2")
    deal("fix 4 --insert 'play H4' --reason x")
    assert transfers(deal("record 'play CQ CA C4 C3 HK H3 H7 H9' 'result 9'").json) == [2]


def figures(ran, unit):
    return [[stage[side][unit] for side in ("ns", "ew")] for stage in ran.lines]


def test_a_weighted_score_is_converted_first_and_weighted_after(on):
    traveller = "traveller" + " 110" * 5 + " 50" * 3 + " -50" * 2 + " -110" * 2
    deal = on(
        "board 1", "contract 2S S", traveller, "revoke E trick 3 won-by S later 6", "result 6"
    )
    deal("decide --weight 60:8 --weight 40:7 --reason x")
    ran = deal("effect")
    assert figures(ran, "matchpoints")[-1] == [13.8, 10.2]
    assert sorted(set(ran.lines[-1]["other_tables_ns"])) == [1, 5.4, 10.8, 19.4]

    teams = on("board 2", "contract 3NT S", "revoke E trick 3 won-by S later 5", "result 7")
    teams("decide --weight 60:10 --weight 40:8 --reason x")
    assert figures(teams("effect --others=630"), "imps")[-1] == [-4.8, 4.8]


def test_the_other_tables_may_come_from_the_log_with_their_own_rulings(on):
    here, there = on(*FOUR_SPADES, "result 10"), on(*EAST_RUFFS, "result 9")
    assert figures(here("effect"), "matchpoints") == [[0, 2]]
    there("decide --not-proven")
    assert figures(here("effect"), "matchpoints") == [[2, 0]]
    assert "No other table" in on()("effect").err


@pytest.mark.parametrize("score", ["--ns 8 --ew 7", "--ns average- --ew average+"])
def test_a_score_kind_to_the_offenders_is_marked_as_departing(on, score):
    assert "12B2" in notes(on()(f"decide {score} --reason x").json, "departs")


def test_other_hands_make_a_ruling_stale(on):
    deal = on(*EAST_RUFFS, "result 9")
    deal("decide --no-damage")
    swapped = HANDS.replace("K83", "783").replace("752", "K52")
    assert deal(f"fix 3 'deal {swapped}' --reason x").json["state"] == "stale"


def test_a_repeat_is_not_ruled_on_without_the_revoke_that_it_repeats(on):
    deal = on("board 1", "contract 4S S", "revoke E trick 5 suit H repeat", "result 8")
    assert "first revoke" in deal("decide --no-damage").err
    deal("record 'revoke E trick 3 suit H won-by E later 3'")
    assert tricks(deal("decide --no-damage")) == [10]
