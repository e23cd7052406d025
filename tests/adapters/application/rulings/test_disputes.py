"""A disputed revoke, from two accounts to a dossier; and deals set aside."""

import html
import shlex
from datetime import UTC, datetime, timedelta

import pytest

from renonce.adapters import api

from support import EAST_RUFFS, FOUR_SPADES, four_spades, notes, ruling_only, transfers

TOLD = (
    "play H8 H4",
    "account NS play S4 H2 CQ CA C4 C3",
    "account EW play H9 HK",
    "result 9",
)


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setenv("RENONCE_DB", str(tmp_path / "log.db"))
    with api.Log(tmp_path / "log.db", user="Claire Arbitre") as opened:
        yield opened


@pytest.fixture
def disputed(log):
    return log.record("new", *FOUR_SPADES, *TOLD)["id"]


@pytest.fixture
def ruled(log):
    deal = log.record("new", *EAST_RUFFS, "player E Émile Dupont", "result 9")["id"]
    return log.decide(deal, equity="no-damage")["id"]


def refusal(action, *arguments, **named):
    with pytest.raises(api.Refused) as refused:
        action(*arguments, **named)
    return refused.value.code


def test_an_account_changes_nothing_in_the_record_and_leaves_the_incident_open():
    ruled = four_spades(*TOLD)
    assert (ruled["revokes"], ruled["state"]) == ([], "open")
    assert "85B" in notes(ruled, "missing")


def test_each_account_gives_its_own_summary(log, disputed):
    found = [
        (e["account"], transfers(e), e["after_transfer"]["tricks"]) for e in log.accounts(disputed)
    ]
    assert found == [("NS", [2], 11), ("EW", [], 9)]


def test_accounts_says_where_they_part_and_that_it_matters(renonce, disputed):
    out = renonce("accounts", disputed).out
    assert "North-South: Trick 1: East plays ♠4.\nEast-West: Trick 1: East plays ♥9." in out
    assert "The dispute matters" in out


def test_an_adopted_account_rules_as_if_it_had_been_agreed():
    keys = ("revokes", "table", "after_transfer", "notes")
    adopted, agreed = four_spades(*TOLD, "adopt NS"), api.rule(*EAST_RUFFS, "result 9")
    assert [adopted[key] for key in keys] == [agreed[key] for key in keys]


def test_the_play_may_be_disputed_after_the_result_was_agreed():
    lines = ("play H8 H4", "result 9", "attention S", "account N play S4 H2", "account N play CQ")
    assert transfers(four_spades(*lines, "adopt N")) == [2]


def test_reports_with_no_cards_may_differ_too(log):
    lines = [f"account {by} revoke E trick 3 won-by {won} later 2" for by, won in ("SE", "ES")]
    deal = log.record("new", "board 1", "contract 4S S", *lines, "result 9")["id"]
    assert [transfers(each) for each in log.accounts(deal)] == [[2], [1]]


def test_play_goes_on_from_the_account_adopted_and_is_no_part_of_the_other(log):
    deal = log.record("new", *FOUR_SPADES, *TOLD[:3], "adopt NS", "play SA")["id"]
    assert log.replay(deal)[2]["cards"] == [{"seat": "S", "card": "SA"}]
    log.record(deal, "play S2 S3 S6 HK")
    assert (log.record(deal, "adopt EW")["revokes"], len(log.replay(deal))) == ([], 1)
    assert (len(log.record(deal, "adopt NS")["revokes"]), len(log.replay(deal))) == (1, 4)


def test_an_account_that_no_longer_fits_keeps_its_cards_and_cannot_be_adopted(log):
    lines = ("contract 4S S", "account NS play H8 H4 S4 H2", "account EW play H8 H4 HA")
    deal = log.record("new", *lines, *FOUR_SPADES)["id"]
    assert refusal(log.record, deal, "adopt EW") == "account-is-impossible"
    log.record(deal, "adopt NS")
    assert [bool(each["error"]) for each in log.accounts(deal)] == [False, True]


def test_a_denial_adopted_after_the_ruling_makes_it_stale_and_keeps_the_allegation(log):
    reported = ("revoke E trick 1 won-by E later 3", "result 9")
    deal = log.record("new", *FOUR_SPADES, *reported)["id"]
    log.decide(deal, equity="no-damage")
    assert log.record(deal, "account EW play H8 H4 H9 HK")["state"] == "ruled"
    denied = log.record(deal, "adopt EW")
    assert (denied["state"], denied["revokes"]) == ("stale", [])
    assert any("revoke" in each["text"] and "East" in each["text"] for each in log.history(deal))
    amended = log.amend(deal, cause="new-fact", reason="x", equity="no-damage")
    assert (amended["state"], amended["ruling"]["ns"][0]["tricks"]) == ("ruled", 9)


@pytest.mark.parametrize(
    ("answer", "said"), [("4:15", "0 to 13"), ("0:9", "1 to 1,000"), ("many", "4:11:cashes")]
)
def test_a_bad_answer_to_a_poll_is_quoted_and_explained(log, ruled, answer, said):
    with pytest.raises(api.Refused, match=f"{answer}.*{said}"):
        log.poll(ruled, text="How many?", answers=[answer])


def test_a_question_that_was_typed_gets_no_full_stop(log, ruled):
    log.poll(ruled, text="How many?", answers=["4:11:cashes"])
    assert "Poll: How many? 4 players" in str(log.history(ruled))


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("account NS play HA", "lead-out-of-turn"),
        ("account NS statement N hello", "not-part-of-an-account"),
        ("account NS adopt NS", "not-part-of-an-account"),
        ("adopt W", "no-account"),
        ("earlier result 9", "not-part-of-the-play"),
    ],
)
def test_what_cannot_be_told_is_refused(line, code):
    assert refusal(four_spades, line) == code


def test_the_accounts_of_a_deal_have_a_limit():
    assert refusal(api.rule, *["account NS dummy-looked"] * 401) == "too-many-accounts"


def test_a_fix_of_an_adopted_account_moves_the_record(log, disputed):
    log.record(disputed, "adopt NS")
    fixed = log.fix(disputed, ("replace", 7, "account NS play H9 HK"), reason="misheard")
    assert fixed["revokes"] == []


def test_facts_that_cannot_be_determined_are_ruled_under_85b(log, disputed):
    found = log.record(disputed, "finding undetermined")
    assert ("85B" in notes(found, "open-point"), notes(found, "missing")) == (True, "")
    ruling = log.decide(disputed, ns="50:11 50:9", law="85B", reason="Neither is likelier")[
        "ruling"
    ]
    assert [each["tricks"] for each in ruling["ns"]] == [11, 9]


@pytest.mark.parametrize("form", ["table", "pbn"])
def test_accounts_and_the_finding_survive_an_export(log, disputed, tmp_path, form):
    stored = log.record(disputed, "adopt NS")
    assert log.export(tmp_path / "out", format=form) == []
    (again,) = api.check(tmp_path / "out")
    assert again["revokes"] == stored["revokes"]


@pytest.mark.parametrize(
    ("lang", "said"),
    [
        ("en", ["Account by East-West (adopted)", "heard together", "9 tricks: 3 of 4 (75%)"]),
        ("fr", ["par Est-Ouest (retenue)", "examinés ensemble", "9 levées\xa0: 3 sur 4"]),
    ],
)
def test_a_dispute_goes_through_a_cross_appeal_to_a_dossier(
    renonce, disputed, tmp_path, lang, said
):
    steps = [
        f"record {disputed} 'adopt NS East was seen to ruff'",
        f"decide {disputed} --no-damage",
        f"appeal lodge {disputed} --side ew --grounds 'No revoke'",
        f"appeal lodge {disputed} --side ns --grounds 'Twelve tricks'",
        f"appeal poll {disputed} --text 'How many?' --answer 3:9 --answer 1:10:runs",
        f"record {disputed} 'adopt EW'",
        f"appeal decide {disputed} --outcome varied --no-damage --reason 'No proof'",
        f"dossier {disputed} -o '{tmp_path / 'case.html'}'",
    ]
    assert [renonce(*shlex.split(step), "--lang", lang).code for step in steps] == [0] * len(steps)
    final = renonce("show", disputed, "--json").json
    assert (final["state"], final["ruling"]["ns"][0]["tricks"]) == ("final", 9)
    assert [(e["level"], e["outcome"]) for e in final["appeals"]] == [(1, "varied")] * 2
    page = html.unescape((tmp_path / "case.html").read_text(encoding="utf-8"))
    assert [each for each in said if each not in page] == []


def test_each_side_appeals_once_and_withdraws_for_itself(log, ruled):
    for side in ("ns", "ew"):
        log.lodge_appeal(ruled, side=side, grounds="x")
    assert refusal(log.lodge_appeal, ruled, side="ns", grounds="x") == "appeal-pending"
    assert refusal(log.withdraw_appeal, ruled) == "which-appeal"
    left = log.withdraw_appeal(ruled, side="ew")
    assert ([e["outcome"] for e in left["appeals"]], left["state"]) == (
        [None, "withdrawn"],
        "under-appeal",
    )


def test_a_further_appeal_has_the_time_that_the_hearing_gave(log, ruled):
    log.lodge_appeal(ruled, side="ew", grounds="x")
    heard = log.decide_appeal(ruled, outcome="stands", reason="x", further_hours=1 / 60)
    late = {"side": "ew", "grounds": "x", "at": datetime.now(UTC) + timedelta(minutes=3)}
    assert heard["state"] == "ruled"
    assert refusal(log.lodge_appeal, ruled, **late) == "further-appeal-is-late"
    assert log.lodge_appeal(ruled, **late, why_late="ill")["appeals"][1]["late"]


def test_only_a_committee_is_barred_from_overruling_on_law(log, ruled):
    on_law = {"outcome": "varied", "reason": "x", "point_of_law": True, "ns": 12}
    log.lodge_appeal(ruled, side="ns", grounds="x")
    assert refusal(log.decide_appeal, ruled, **on_law) == "committee-on-law"
    log.decide_appeal(ruled, **on_law, heard_by="director-in-charge")
    log.lodge_appeal(ruled, side="ew", grounds="x")
    assert refusal(log.decide_appeal, ruled, **on_law) == "committee-on-law"
    log.decide_appeal(ruled, outcome="stands", reason="x")
    log.lodge_appeal(ruled, side="ew", grounds="x")
    assert log.decide_appeal(ruled, **on_law | {"ns": 11})["ruling"]["ns"][0]["tricks"] == 11


def test_a_member_who_played_or_ruled_is_pointed_out(log, ruled):
    log.lodge_appeal(ruled, side="ew", grounds="x", consent="West")
    members = ["DUPONT, Emile", "C. Arbitre", "Anne Dupont"]
    told = notes(
        log.decide_appeal(ruled, outcome="stands", reason="x", members=members), "open-point"
    )
    assert "DUPONT, Emile heard the appeal, and appears to be a player" in told
    assert "C. Arbitre heard the appeal, and appears to be the director" in told
    assert "Anne" not in told


def test_an_appeal_with_no_consent_asks_for_it(log, ruled):
    assert "92D" in notes(log.lodge_appeal(ruled, side="ew", grounds="x"), "missing")
    assert "92D" not in notes(log.withdraw_appeal(ruled), "missing")


def test_a_call_and_a_ruling_after_the_period_say_how_late_they_are(log):
    deal = log.record("new", *EAST_RUFFS, "result 9")["id"]
    log.post_scores(deal, at=datetime.now(UTC) - timedelta(minutes=74, seconds=30))
    log.record(deal, "attention S")
    told = notes(log.decide(deal, equity="no-damage"), "open-point")
    assert "45 min after the time to ask" in told
    assert "45 min after the correction period" in told


def test_a_ruling_that_was_still_owed_is_not_late(log):
    deal = log.record("new", *EAST_RUFFS, "attention S", "result 9")["id"]
    log.post_scores(deal, minutes=0)
    assert notes(log.decide(deal, equity="later"), "open-point") == ""
    amend = {"cause": "new-fact", "reason": "x", "equity": "no-damage"}
    assert notes(log.amend(deal, **amend), "open-point") == ""
    assert "Law 79C2" in notes(log.amend(deal, **amend), "open-point")


def test_a_ruling_given_long_after_the_posting_is_not_final_at_once(log):
    deal = log.record("new", *EAST_RUFFS, "result 9")["id"]
    log.post_scores(deal, at=datetime.now(UTC) - timedelta(hours=2))
    assert log.decide(deal, equity="no-damage")["state"] == "ruled"
    assert not log.lodge_appeal(deal, side="ew", grounds="x")["appeals"][0]["late"]


def test_players_who_made_their_own_ruling_can_both_lose(log):
    """Commentary 10-11, example 4: declarer refuses a correction, and is worse off for it."""
    played_on = "play H8 H4 C9 HK SA S2 S3", "attention E", "play S4", "result 9"
    deal = log.record("new", *FOUR_SPADES, *played_on)["id"]
    ruling = log.decide(deal, ns=9, ew=11, law="11A", reason="They did not call.")["ruling"]
    assert [ruling[side][0]["score_ns"] for side in ("ns", "ew")] == [-50, 450]


def test_the_slip_says_that_the_committee_hears_an_appeal_from_the_director_in_charge(log, ruled):
    for body, clause in (("director-in-charge", "93B1"), ("committee", "93C")):
        log.lodge_appeal(ruled, side="ew", grounds="x")
        log.decide_appeal(ruled, outcome="stands", reason="x", heard_by=body)
        assert f"(Law {clause})" in str(log.slip(ruled))


def test_a_directors_error_offers_82c_until_it_is_used(log, ruled):
    amend = {"cause": "director-error", "reason": "x"}
    assert "82C" in notes(log.amend(ruled, **amend, equity="no-damage"), "open-point")
    assert notes(log.amend(ruled, **amend, ns=11, ew=9, law="82C"), "open-point") == ""


def test_64c2b_departs_where_only_one_side_revoked(log, ruled):
    amended = log.amend(ruled, cause="slip", reason="x", ns=10, law="64C2b")
    assert "64C2b" in notes(amended, "departs")


def test_the_ruling_on_a_corrected_revoke_speaks_of_no_transfer_and_no_equity(log):
    deal = log.record("new", *FOUR_SPADES, "play H8 H4 S4", "correct E H9", "result 10")["id"]
    log.decide(deal)
    told = log.history(deal)[-1]["text"]
    assert ("was corrected" in told, "64C" in told, "transfer" in told) == (True, False, False)


def test_the_club_rule_is_refused_for_a_deal_opened_under_the_laws(log, ruled):
    assert refusal(log.record, ruled, "table 3", laws="club") == "other-rule-set"
    club = log.record("new", "board 2", laws="club")["id"]
    for laws in ({}, {"laws": "club"}):
        assert log.record(club, "attention S", **laws)["laws"] == "club"


def test_a_void_deal_leaves_every_list_and_count_until_it_is_brought_back(log, ruled):
    twin = log.record("new", *EAST_RUFFS)["id"]
    before = log.show(ruled)
    assert log.void(ruled, reason="twice", duplicate_of=twin[-8:])["state"] == "void"
    assert [each["id"] for each in (*log.deals(), *log.incidents())] == [twin, twin]
    assert log.sql("SELECT count(*) AS n FROM rulings") == [{"n": 0}]
    assert [each["id"] for each in log.incidents(state="void")] == [ruled]
    assert refusal(log.record, ruled, "attention S") == "deal-is-void"
    assert refusal(log.void, twin, reason="x", duplicate_of=ruled) == "not-a-duplicate"
    assert ruling_only(log.void(ruled, undo=True)) == ruling_only(before)
    assert (len(log.deals()), refusal(log.void, ruled, undo=True)) == (2, "not-void")


def test_an_alert_is_shown_with_its_call(renonce, log):
    deal = log.record("new", "board 1", "auction 1NT P 2H P", "alert 3 Transfer to spades")["id"]
    assert "2♥ (South): Transfer to spades" in renonce("show", deal).out
    assert refusal(log.record, deal, "alert 5") == "no-such-call"


def test_a_void_deal_is_exported_only_when_asked_for_by_name(renonce, log, ruled):
    log.void(ruled, reason="Twice")
    assert "board 1" not in renonce("export", "--format", "table", "-o", "-").out
    assert "board 1" in renonce("export", "--format", "table", "-o", "-", ruled).out
