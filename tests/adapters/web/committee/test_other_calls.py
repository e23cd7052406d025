"""What a committee and an analyst see of a call that is not a revoke."""

import html
import re

import pytest

from support.pbn_session import BOARD_ONE, pbn
from support.server import serving

HESITATION = "incident 16B E Dupont paused"
LEAD = "irregularity opening-lead seat E none card HQ", "refuse", "lead forbid H"
KEYED = "Keyed before any adjustment 4♠ by South = (10 tricks), North-South +420"


def read(client, path):
    page = re.sub(
        r"(?s)<(script|style).*?</\1>|</?(span|a|abbr)\b[^>]*>", "", client.get(path).text
    )
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page)).split())


def post(client, deal, what, **fields):
    return client.post(f"/api/deals/{deal}/{what}", json=fields).raise_for_status().json()


def load(client, session, **boards):
    files = {"file": ("evening.pbn", pbn(**boards))}
    return (
        client.post(f"/api/sessions/{session}/files", files=files).raise_for_status().json()["id"]
    )


@pytest.fixture
def session(client):
    return load(client, "new")


@pytest.fixture
def call(client, session):
    def made(*lines):
        deal = post(client, "new", "lines", lines=["board 1", "table 1", *lines])
        assert deal["session"] == session
        return deal["id"]

    return made


def appealed(client, deal, **ruling):
    post(client, deal, "ruling", **ruling or {"equity": "no-damage"})
    post(client, deal, "appeals", side="ew", grounds="Unfair")
    return deal


def test_a_ruling_that_leaves_the_score_is_not_said_to_be_left_out(client, session, call):
    deal = call(HESITATION)
    assert "Not in these standings" in read(client, f"/sessions/{session}")
    appealed(client, deal)
    assert "Not in these standings" not in read(client, f"/sessions/{session}")


def test_the_hearing_shows_the_facts_and_the_result_that_was_keyed(client, call):
    deal = appealed(client, call(HESITATION))
    for path in (f"/deals/{deal}", f"/deals/{deal}/do/hear", f"/api/deals/{deal}/dossier"):
        assert "The facts: Dupont paused." in read(client, path)
        assert KEYED in read(client, path)
    assert "The result at the table 2 2 " in read(client, f"/api/deals/{deal}/dossier")


def test_an_adjustment_that_was_keyed_is_not_taken_for_the_result(client, session, call):
    deal = call(HESITATION)
    post(client, deal, "ruling", ns="12", reason="Logical")
    load(client, session, one=("1 1 1 11 4S S 12", *BOARD_ONE[1:]))
    post(client, deal, "amendments", ns="11", cause="slip", reason="Miscounted")
    assert KEYED in read(client, f"/deals/{deal}/replay")


def test_the_report_of_the_rulings_says_what_each_call_was(client, session, call):
    call(*LEAD)
    report = read(client, f"/api/sessions/{session}/report")
    assert "Irregularity Lead out of turn (East, ♥Q, trick 1)." in report


def test_a_case_that_is_referred_back_says_why_until_it_is_ruled_on(client, call):
    deal = appealed(client, call(HESITATION))
    post(client, deal, "appeal-decision", outcome="referred-back", reason="Take a poll")
    assert read(client, f"/deals/{deal}").count("Take a poll") == 2
    post(client, deal, "amendments", equity="no-damage", cause="new-fact", reason="Polled")
    assert read(client, f"/deals/{deal}").count("Take a poll") == 1


def test_entering_the_play_keeps_the_choice_of_lead_and_the_figures_on_revokes(client, call):
    deal = appealed(client, call(*LEAD))
    before = client.get("/api/reports/events").json()
    post(client, deal, "lines", lines=["play E:HQ S7"])
    assert "Declarer forbids hearts." in read(client, f"/api/deals/{deal}/dossier")
    assert "To read out" not in read(client, f"/deals/{deal}")
    assert client.get("/api/reports/events").json() == before


@pytest.mark.parametrize(("clause", "cited"), [("54", "54D"), ("50E", "50E")])
def test_a_precedent_is_found_once_by_either_clause(client, call, clause, cited):
    post(client, call(*LEAD), "ruling", ns="3NTS=", reason="Damaged")
    (found,) = client.get("/api/reports/precedents", params={"clause": clause}).json()
    assert (cited in found["clauses"].split(), found["outcome"]) == (True, "adjusted")


def test_an_adjustment_in_another_contract_differs(alone, client, call):
    post(client, call(HESITATION), "ruling", ns="3NTS=", reason="Damaged")
    with alone.database.reading() as transaction:
        assert transaction.rows("SELECT differs FROM rulings") == [(1,)]


@pytest.mark.parametrize("score", ["average+", "average-"])
def test_an_average_given_once_is_said_to_be_for_both_sides(client, session, call, score):
    deal = call(HESITATION)
    ruling = post(client, deal, "ruling", ns=score, reason="Both were misled")["ruling"]
    assert ruling["ns"] == ruling["ew"]
    for path in (f"/sessions/{session}", f"/deals/{deal}", f"/api/deals/{deal}/history"):
        assert re.search("Average (plus|minus), for both sides", read(client, path))


def test_a_finding_on_a_hesitation_speaks_of_no_revoke(client, call):
    deal = call(HESITATION, "finding not-proven There was no pause")
    assert "revoke" not in read(client, f"/deals/{deal}/accounts")


def test_erased_facts_are_not_offered_to_be_sent_again(client, call):
    deal = call(HESITATION)
    client.post("/api/erasures", json={"name": "Dupont"}).raise_for_status()
    assert "></textarea>" in client.get(f"/deals/{deal}/answers/i1.facts").text


def test_an_anonymous_parcel_is_not_said_to_be_erased(client, call, tmp_path):
    call(HESITATION)
    parcel = client.get("/api/parcel", params={"anonymous": "true"}).content
    with serving(tmp_path / "other.db") as other:
        receipt = other.client().post("/parcels", files={"file": ("a.renonce", parcel)}).text
    assert "table 1" in receipt
    assert "[erased]" not in receipt


def test_an_analyst_reads_none_of_the_words_that_were_taken_down(shared):
    director, analyst = shared.client("director"), shared.client("analyst")
    claim = "irregularity disputed-claim seat S none", "found statement Dupont draws trumps"
    lines = ["contract 4S S", HESITATION, *claim, "found objection Dupont forgot one"]
    deal = post(director, "new", "lines", lines=lines)["id"]
    pages = (f"/deals/{deal}{tab}" for tab in ("", "/replay", "/history", "/accounts"))
    for path in ("/", "/deals", "/api/incidents", f"/api/deals/{deal}/history", *pages):
        assert "Dupont" not in analyst.get(path, follow_redirects=True).raise_for_status().text
    assert "Dupont forgot one" in director.get(f"/deals/{deal}").text


@pytest.mark.parametrize("keyed", ["4HX W 8", "4S N 8"])
def test_the_score_to_key_back_is_in_the_contract_that_was_played(client, session, call, keyed):
    deal = appealed(client, call(HESITATION), ns=keyed[:-2].replace(" ", "") + "-2", reason="x")
    load(client, session, one=(f"1 1 1 11 {keyed}", *BOARD_ONE[1:]))
    post(client, deal, "appeal-decision", outcome="varied", equity="no-damage", reason="None")
    back = "Key back 4♠ by South = (10 tricks), North-South +420"
    assert back in read(client, f"/sessions/{session}")
    load(client, session)
    assert "Key back" not in read(client, f"/sessions/{session}")
