"""Law 66D: facts that cannot be found, when only one side has mixed its cards."""

import pytest

from renonce.adapters import api

from support import EAST_RUFFS, FOUR_SPADES, four_spades, notes, transfers

REPORTED = ("revoke E trick 3 suit H won-by E later 2", "result 9")
TWO_ACCOUNTS = ("play H8 H4", "account NS play S4 H2 CQ", "account EW play H9 HK", "result 9")
UNDETERMINED = "finding undetermined"


def tricks(*lines):
    return four_spades(*lines)["after_transfer"]["tricks"]


@pytest.mark.parametrize(
    "told",
    [
        REPORTED,
        (*EAST_RUFFS[3:], "result 9"),
        TWO_ACCOUNTS,
        (*REPORTED, "account EW no-revoke"),
        ("play H8 H4", "account S play S4 H2 CQ", "account E play H9 HK", "result 9"),
    ],
    ids=["report", "cards", "accounts", "denial", "players"],
)
@pytest.mark.parametrize(("mixed", "total"), [("NS", 9), ("EW", 11)])
def test_the_ruling_goes_to_the_side_that_kept_its_cards_in_order(told, mixed, total):
    assert tricks(*told, f"mixed {mixed}", UNDETERMINED) == total
    ruled = four_spades(*told, UNDETERMINED, f"mixed {mixed}")
    assert ruled["after_transfer"]["tricks"] == total
    assert all("66D" in each["clauses"] for each in ruled["revokes"])
    assert ("66D" in notes(ruled, "assumed"), notes(ruled, "open-point")) == (True, "")


@pytest.mark.parametrize("then", ["mixed NS", "finding agreed", "adopt EW"])
def test_the_favour_ends_if_both_mixed_or_the_facts_are_found(then):
    assert tricks(*TWO_ACCOUNTS, "mixed EW", UNDETERMINED, then) == 9


def test_mixed_cards_decide_nothing_while_the_facts_can_be_found():
    assert tricks(*REPORTED, "mixed NS", "finding found East admits it.") == 11


def test_a_later_finding_overrides_an_account_that_was_adopted():
    assert tricks(*TWO_ACCOUNTS, "adopt EW", "mixed EW", UNDETERMINED) == 11


def test_a_revoke_that_the_favoured_side_admits_is_paid_for():
    admitted = "account EW revoke E trick 3 suit H won-by S later 2"
    assert tricks(*REPORTED, admitted, "mixed NS", UNDETERMINED) == 10


def test_a_finding_on_one_trick_leaves_another_revoke_alone():
    second = "revoke W trick 8 suit D won-by S later 1"
    assert transfers(four_spades(*REPORTED, second, "mixed NS", f"{UNDETERMINED} trick 3")) == [
        0,
        1,
    ]


def test_between_two_partners_accounts_the_director_must_choose():
    partners = ("account S play S4 H2 CQ", "account N play C9 HK")
    ruled = four_spades("play H8 H4", *partners, "result 9", "mixed EW", UNDETERMINED)
    assert "Which account" in notes(ruled, "missing")


def test_there_is_no_figure_until_the_accused_side_is_known():
    ruled = api.rule("revoke defender trick 3 won-by offender later 2", "mixed NS", UNDETERMINED)
    assert (transfers(ruled), bool(notes(ruled, "missing"))) == ([None], True)


def test_a_ruling_for_the_side_that_mixed_its_cards_departs_from_the_law(tmp_path):
    with api.Log(tmp_path / "log.db", user="Claire Arbitre") as log:
        deal = log.record("new", *FOUR_SPADES, *TWO_ACCOUNTS, "mixed EW", UNDETERMINED)["id"]
        assert log.decide(deal, equity="no-damage")["ruling"]["ns"][0]["tricks"] == 11
        assert log.show(deal)["state"] == "ruled"
        amended = log.amend(deal, cause="slip", reason="x", equity="not-proven")
        assert "66D" in notes(amended, "departs")
