"""Calls for anything but a revoke, and later calls to a table, with no browser."""

import pytest

from support import FOUR_SPADES, ROOT
from support.calls import Director

PENALTY_CARD = ("none", "refuse", "HQ", "lead free")


@pytest.fixture
def director(client):
    return Director(client)


@pytest.fixture
def call(director):
    """Return a function that begins a call to a table of a session, where South declares."""
    files = {"files": ("tuesday.xml", (ROOT / "examples" / "tuesday.xml").read_bytes())}
    director.see(director.client.post("/sessions/new/files", files=files))
    assert "/call?occasion=opening-lead&amp;session=" in director.text
    session = director.url.partition("?")[0][-36:]
    return lambda occasion: director.go(f"/call?occasion={occasion}&session={session}").tap(
        "7", "3"
    )


def test_a_call_with_no_occasion_asks_what_happened(director):
    assert "/call?occasion=revoke&amp;laws=club" in director.go("/call?laws=club").text
    assert director.go("/call?occasion=nothing").status == 422


@pytest.mark.parametrize(
    ("occasion", "first_question"), [("revoke", "offender"), ("lead-out-of-turn", "seat")]
)
def test_a_later_call_joins_the_incident_and_shows_what_is_in_force(call, occasion, first_question):
    deal = call("opening-lead").tap("E", *PENALTY_CARD).deal
    later = call(occasion)
    assert (later.deal, later.topic) == (deal, first_question)
    assert "Major penalty card: East" in later.text
    assert later.press("Cancel this call").summary()["state"] == "open"
    assert [each["id"] for each in later.client.get("/api/incidents").json()] == [deal]
    assert "Opening lead out of turn · 4" in later.go("/").text


@pytest.mark.parametrize(("answer", "seats"), [("same", ["N"]), ("further", ["N", None])])
def test_a_second_call_of_one_kind_may_be_the_same_thing(call, answer, seats):
    call("lead-out-of-turn").tap("N", "S", "none", "accept")
    assert (again := call("lead-out-of-turn")).offered == ["same", "further"]
    assert [each["seat"] for each in again.tap(answer).summary()["irregularities"]] == seats


def test_outside_a_session_the_earlier_incident_may_be_of_another_event(director):
    director.go("/call?occasion=opening-lead").tap("7", "3", "E", *PENALTY_CARD)
    assert director.go("/call?occasion=revoke").tap("7", "3").offered == ["further", "none"]
    assert "Opening lead out of turn." in director.text


def test_going_back_past_a_call_that_was_joined_adds_nothing(call, director):
    call("opening-lead").tap("E", *PENALTY_CARD)
    table = director.go("/call?occasion=lead-out-of-turn").tap("7").action
    before = director.tap("3").summary()
    assert director.see(director.client.post(table, data={"answer": "3"})).summary() == before


def test_an_answer_that_is_not_offered_stores_nothing(call):
    director = call("opening-lead").tap("E", "none")
    before = director.summary()
    for answer in ("lead free", "?", "accept\nresult 9"):
        assert director.client.post(director.action, data={"answer": answer}).status_code == 422
    assert director.summary() == before


def test_tonight_names_a_revoke_like_any_other_call(call):
    call("opening-lead").tap("E", "none", "accept")
    assert (
        "Opening lead out of turn · Revoke · 4" in call("revoke").tap("W", "playing").go("/").text
    )


def test_the_slip_says_when_the_time_for_an_appeal_is_over(director):
    deal = director.go("/call?occasion=opening-lead").tap("7", "3", "E", "none", "accept").deal
    assert "Lead out of turn" in director.go("/").text.partition("listing incidents")[2]
    assert "Until 30 minutes after" in director.go(f"/deals/{deal}/slip").text
    posted = director.client.post(f"/api/deals/{deal}/posting", json={"at": "2020-01-01T22:00Z"})
    assert posted.is_success, posted.text
    assert "The time for an appeal ended" in director.go(f"/deals/{deal}/slip").text


@pytest.fixture
def forms(director):
    """Return a function that records some play, and then fills in forms that are offered."""

    def filled(play, *each):
        made = director.client.post(
            "/api/deals/new/lines", json={"lines": [*FOUR_SPADES, f"play {play}"]}
        )
        deal = f"/deals/{made.json()['id']}"
        for name, fields in each:
            assert f"{deal}/do/{name}" in director.go(deal).text
            assert (
                director.see(director.client.post(f"{deal}/do/{name}", data=fields)).status == 200
            )
        return director.go(deal)

    return filled


def test_a_card_left_out_is_supplied_by_the_forms(forms):
    left_out = "no-card", {"seat": "S", "trick": "1"}
    ruled = forms("H8 H4 H9", left_out, ("supply", {"seat": "S", "card": "HK"})).summary()
    assert (ruled["irregularities"][0]["clauses"], ruled["turn"]) == (["67A1"], "S")
    assert ruled["revokes"] == []


def test_an_extra_card_is_ruled_on_by_its_form_and_a_finding(forms):
    director = forms("H8 H4 H9", ("extra-card", {"seat": "E", "trick": "1", "card": "HQ"}))
    assert director.summary()["irregularities"][0]["clauses"] == ["67A2", "58B1"]
    ruled = director.go(f"/deals/{director.deal}/answers/i1.manner").tap("two-faces").summary()
    assert ruled["penalty_cards"] == [{"seat": "E", "card": "HQ", "major": True}]
    ruled = director.go(f"/deals/{director.deal}/answers/i1.kept").tap("HQ").summary()
    assert ruled["penalty_cards"] == [{"seat": "E", "card": "H9", "major": True}]


def test_a_lead_before_the_trick_is_complete_has_its_form_and_its_choice(forms):
    director = forms("H8 H4 H9", ("early-lead", {"seat": "E", "card": "CQ"}))
    assert director.tap("refuse").summary()["penalty_cards"][0]["card"] == "CQ"


def test_an_analyst_is_not_shown_the_words_that_a_director_took_down(shared):
    director = Director(shared.client("director"))
    director.go("/call?occasion=other-law").tap("7", "3", "16B", "E")
    director.see(director.client.post(director.action, data={"typed": "<b>Dupont</b> paused"}))
    assert "&lt;b&gt;Dupont" in director.text
    seen = shared.client("analyst").get(f"/deals/{director.deal}")
    assert (seen.status_code, "Dupont" in seen.text) == (200, False)
