"""Results as written, corrections that nobody noted, and play remembered from the middle."""

import pytest

from renonce.adapters import api

from support import HANDS, four_spades, notes, transfers

SETTING = ("board 1", "contract 4S S")


def told(*lines):
    return api.rule(*SETTING, *lines)


@pytest.mark.parametrize(
    ("written", "tricks"),
    [
        *[("9", 9), ("9 tricks", 9), ("+1", 11), ("+ 1", 11), ("plus 1", 11), ("+0", 10)],
        *[("=", 10), ("made", 10), ("-2", 8), ("\N{MINUS SIGN}2", 8), ("\N{EN DASH}2", 8)],
        *[("down 2", 8), ("2 down", 8), ("chute de 2", 8), ("1 de mieux", 11), ("-10", 0)],
        *[("4S+1", 11), ("4S =", 10), ("4♠ S -1", 9), ("4s by S down 1", 9), ("4S made", 10)],
    ],
)
def test_a_result_is_read_as_people_write_it(written, tricks):
    assert told(f"result {written}")["table"]["tricks"] == tricks


@pytest.mark.parametrize(
    "written",
    [
        "made 5",
        "4S 5",
        "+420",
        "-50",
        "420",
        "+4",
        "-11",
        "4H+1",
        "4SX=",
        "4S N =",
        "^+1",
        "4S",
        "",
    ],
)
def test_a_result_that_is_ambiguous_or_impossible_is_refused(written):
    with pytest.raises(api.Refused):
        told(f"result {written}")


def test_a_claim_is_never_counted_from_the_contract():
    with pytest.raises(api.Refused, match="without a sign"):
        told("claim S +1")


def test_a_result_waits_for_the_contract_that_it_is_counted_from():
    assert "counted from it" in notes(api.rule("result +1"), "missing")
    assert api.rule("result +1", "contract 3NT S")["table"]["tricks"] == 10
    assert api.rule("board 1", "result 3NTX S -1")["table"] == {"tricks": 8, "score_ns": -100}
    with pytest.raises(api.Refused, match="cannot have 14 tricks"):
        api.rule("result +1", "contract 7NT S")


def test_a_result_follows_a_contract_that_is_fixed(tmp_path):
    with api.Log(tmp_path / "log.db", user="Ann") as log:
        deal = log.record("new", *SETTING, "result +1")["id"]
        assert (
            log.fix(deal, ("replace", 3, "contract 2S S"), reason="Mistyped")["table"]["tricks"]
            == 9
        )


@pytest.mark.parametrize("reported", ["E", "defender", "?"])
@pytest.mark.parametrize("correcting", ["E ?", "defender ?", "defender H9"])
def test_a_revoke_corrected_before_the_contract_is_known_stays_corrected(reported, correcting):
    ruled = api.rule(f"revoke {reported} open", f"correct {correcting}", *SETTING, "result 9")
    (revoke,) = ruled["revokes"]
    assert (revoke["status"], revoke["clauses"]) == ("corrected", ["61A", "62A", "62B1"])
    assert ruled["after_transfer"]["tricks"] == 9


def test_whether_the_card_is_penalised_waits_for_the_contract():
    corrected = ("revoke E trick 3 card S4 open", "correct E ?")
    assert api.rule(*corrected)["revokes"][0]["clauses"] == ["61A", "62A"]
    assert api.rule(*corrected, "contract 4S S")["penalty_cards"] == [
        {"seat": "E", "card": "S4", "major": True}
    ]
    assert api.rule(*corrected, "contract 4S E")["penalty_cards"] == []


@pytest.mark.parametrize("hands", [(), (f"deal {HANDS}",)])
@pytest.mark.parametrize("who", ["E", "defender"])
def test_a_card_on_record_may_be_replaced_by_one_that_nobody_noted(hands, who):
    ruled = told(*hands, "play H8 H4 S4 H2", f"correct {who} ?", "change S ?")
    assert (transfers(ruled), ruled["penalty_cards"]) == (
        [0],
        [{"seat": "E", "card": "S4", "major": True}],
    )


def test_a_role_will_not_do_when_both_defenders_must_correct():
    with pytest.raises(api.Refused, match="Name the seat"):
        told("revoke E trick 3 open", "revoke W trick 3 open", "correct defender ?")


# East ruffs trick 9 and follows to hearts on trick 10.
LAST_FIVE = "play W:H8 H4 S4 H2 HQ HK H3 H7 SA S2 S3 CQ SQ S5 S8 CJ SJ S7 SK CT"


@pytest.mark.parametrize("hands", [(), (f"deal {HANDS}",)])
@pytest.mark.parametrize("hands_first", [True, False])
def test_play_taken_up_in_the_middle_is_ruled_on(hands, hands_first):
    play = ("from-trick 9", "won 5", LAST_FIVE)
    ruled = told(*hands, *play) if hands_first else told(*play, *hands)
    assert [(each["trick"], each["transfer"]) for each in ruled["revokes"]] == [(9, 1)]
    assert (ruled["table"]["tricks"], ruled["after_transfer"]["tricks"]) == (9, 10)
    assert "before trick 9 were not noted" in notes(ruled, "assumed")


def test_the_tricks_before_it_are_named_as_missing():
    ruled = told("from-trick 9", LAST_FIVE)
    assert (transfers(ruled), ruled["table"]) == ([1], None)
    assert "before the ending" in notes(ruled, "missing")


def test_a_suit_that_he_was_dealt_may_have_gone_before_the_record_starts():
    ruff = ("from-trick 9 won 5", "play W:H8 H4 S4 H2")
    assert four_spades(*ruff)["revokes"] == []
    assert "Whether East still held the suit" in notes(four_spades(*ruff), "missing")
    assert four_spades(*ruff, "correct E H9")["revokes"][0]["status"] == "corrected"
    assert four_spades(*ruff, "revoke E trick 9")["revokes"][0]["card"] == "S4"


def test_a_suit_too_long_to_have_gone_shows_the_revoke():
    assert len(four_spades("from-trick 4", "play W:H8 H4 S4")["revokes"]) == 1
    assert four_spades("from-trick 5", "play W:H8 H4 S4")["revokes"] == []


def test_later_cards_establish_a_revoke_reported_before_them():
    ruled = told("revoke E trick 3 open", "from-trick 9", "play W:H8")
    assert "63A1" in ruled["revokes"][0]["clauses"]


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        (["play H8", "from-trick 9"], "taken-up-too-late"),
        (["from-trick 9", "deal N:A.2.. ..AK. .AK.. Q...2"], "hands-too-short"),
        (["from-trick 9", "won 9"], "impossible-tricks"),
        (["from-trick 9", "play H8"], "leader-unknown"),
    ],
)
def test_play_cannot_be_taken_up_against_the_record(lines, code):
    with pytest.raises(api.Refused) as refused:
        told(*lines)
    assert refused.value.code == code
