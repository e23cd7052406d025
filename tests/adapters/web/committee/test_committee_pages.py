"""What the committee's pages store and refuse."""

import html
import json
import re
import sys

import pytest

from support import EAST_RUFFS, FOUR_SPADES
from support.server import new_deal, serving

DISPUTED = (*FOUR_SPADES, "play H8 H4", "account NS play S4 H2 CQ", "account EW play H9 HK")


def told(client, deal):
    return [each["text"] for each in client.get(f"/api/deals/{deal}/history").json()]


def hidden(page):
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in found}


@pytest.fixture
def elsewhere(tmp_path):
    with serving(tmp_path / "elsewhere.db") as served:
        yield served.client()


def send(sender, receiver):
    parcel = sender.get("/parcels/download").content
    rehearsed = receiver.post("/parcels", files={"file": ("a.renonce", parcel)})
    return receiver.post("/parcels", data=hidden(rehearsed))


def test_undo_names_the_last_card_and_takes_back_nothing_but_play(client):
    deal = new_deal(client, [*FOUR_SPADES, "play H8", "statement E I saw it", "player N Ann"])
    assert "West plays" in client.get(f"/deals/{deal}/cards").text.partition('id="undo"')[2][:300]
    assert client.post(f"/deals/{deal}/cards", data={"undo": 1}).status_code == 303
    assert "“West plays ♥8.”, is struck out" in told(client, deal)[-1]
    before = told(client, deal)
    assert client.post(f"/deals/{deal}/cards", data={"undo": 1}).status_code == 422
    assert told(client, deal) == before


@pytest.mark.parametrize("tap", [{"card": "HQ"}, {"undo": "1"}])
def test_a_tap_sent_twice_is_stored_once(client, tap):
    deal = new_deal(client, [*FOUR_SPADES, "play H8 H4"])
    form, before = hidden(client.get(f"/deals/{deal}/cards")) | tap, len(told(client, deal))
    assert [client.post(f"/deals/{deal}/cards", data=form).status_code for _ in "12"] == [303, 303]
    assert len(told(client, deal)) == before + 1


def test_an_account_is_tapped_in_and_undone_apart_from_the_agreed_play(client):
    deal = new_deal(client, [*FOUR_SPADES, "play H8 H4"])
    for tap in ({"card": "H9"}, {"undo": 1}, {"undo": 1}, {"card": "S4"}):
        client.post(f"/deals/{deal}/cards?account=ns", data=tap)
    (account,) = client.get(f"/api/deals/{deal}/accounts").json()
    assert [revoke["seat"] for revoke in account["revokes"]] == ["E"]
    assert client.get(f"/api/deals/{deal}").json()["revokes"] == []


def test_hands_on_record_change_only_with_a_reason(client):
    deal, ending = new_deal(client, ["contract 4S S"]), {"N": "SA", "E": "S2", "S": "S3", "W": "S4"}
    assert client.post(f"/deals/{deal}/hands", data=ending).status_code == 303
    for junk in ({"N": "SK"}, {"N": "Sx"}, {"N": "zz"}, {"N": "S2", "reason": "Misread"}):
        assert client.post(f"/deals/{deal}/hands", data=ending | junk).status_code == 422
    client.post(f"/deals/{deal}/hands", data=ending | {"N": "SK", "reason": "Misread"})
    assert hidden(client.get(f"/deals/{deal}/hands"))["N"] == "SK"


def test_a_committee_sees_where_accounts_part_and_finds_the_facts(shared):
    deal, committee = new_deal(shared.client("director"), DISPUTED), shared.client("committee", "A")
    page = committee.get(f"/deals/{deal}/accounts")
    assert page.text.count('class="marked"') == 4
    form = hidden(page) | {"finding": "ns", "text": "East\r\nruffed #1"}
    assert [committee.post(page.url, data=form).status_code for _ in "12"] == [303, 303]
    assert len(committee.get(f"/api/deals/{deal}").json()["revokes"]) == 1
    committee.post(page.url, data={"finding": "undetermined", "text": "<b>Who knows"})
    history = committee.get(f"/deals/{deal}/history").text
    assert history.index("&lt;b&gt;Who knows") < history.index("East<br>ruffed #1")
    assert history.index("East<br>ruffed #1") < history.index("The deal is opened")


def test_with_no_solver_a_line_is_played_and_the_page_says_where_advice_is(client, monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    deal = new_deal(client, EAST_RUFFS)
    assert "no double-dummy solver here" in client.get(f"/deals/{deal}/replay").text
    line = client.get(f"/deals/{deal}/line?frame=2&card=HQ").json()
    assert (line["frames"][-1]["text"], line["values"]) == ("East plays ♥Q.", {})


def test_each_kind_of_dossier_has_its_own_file_name(client):
    path = f"/api/deals/{new_deal(client, FOUR_SPADES)}/dossier"
    kinds = "", "?anonymous=true", "?standings=false"
    assert len({client.get(path + each).headers["content-disposition"] for each in kinds}) == 3


def test_a_parcel_is_stored_only_after_its_dry_run(client, elsewhere):
    deal = new_deal(client, EAST_RUFFS)
    parcel = client.get(f"/parcels/download?what=deal:{deal}").content
    rehearsed = elsewhere.post("/parcels", files={"file": ("a.renonce", parcel)})
    (key,) = re.findall("signed by key ([0-9a-f]+)", rehearsed.text)
    assert elsewhere.get("/api/deals").json() == []
    elsewhere.post("/parcels", data=hidden(rehearsed))
    elsewhere.post("/log/keys", data={"fingerprint": key, "name": "The club"})
    assert "signed by The club" in elsewhere.get(f"/deals/{deal}/history").text


def test_a_bad_file_or_an_empty_parcel_is_refused_on_the_page(client, elsewhere):
    new_deal(client, EAST_RUFFS)
    parcel = client.get("/parcels/download").content
    for content in (b"", b"board 1", parcel[:-9], parcel[:200] + b"!" + parcel[201:]):
        assert elsewhere.post("/parcels", files={"file": ("a", content)}).status_code == 422
    assert elsewhere.get("/api/deals").json() == []
    assert "nothing to send" in client.get("/parcels/download?since=2999-01-01T00:00Z").text


def test_a_duplicate_is_joined_in_one_step(client, elsewhere):
    for log in (client, elsewhere):
        new_deal(log, [*EAST_RUFFS, "table 3", "date 2026-03-14"])
    assert "entered in both logs" in send(elsewhere, client).text
    form = hidden(client.get("/parcels")) | {"fingerprint": ""}
    assert [client.post("/parcels/duplicates", data=form).status_code for _ in "12"] == [303, 303]
    assert client.get(f"/api/deals/{form['other']}").json()["state"] == "void"
    assert "Likely duplicates" not in client.get("/parcels").text


def test_competing_versions_are_settled_once_with_a_reason(client, elsewhere):
    deal = new_deal(client, [*EAST_RUFFS, "result 9"])
    send(client, elsewhere)
    for log, tricks in ((client, "12"), (elsewhere, "13")):
        log.post(f"/api/deals/{deal}/ruling", json={"ns": tricks, "reason": "Entry"})
    assert f"/deals/{deal}/settle" in send(elsewhere, client).text
    page = client.get(f"/deals/{deal}/settle")
    form = hidden(page) | {"keep": "2"}
    assert client.post(page.url, data=form).status_code == 422
    form["reason"] = "By telephone"
    assert [client.post(page.url, data=form).status_code for _ in "12"] == [303, 303]
    assert client.get(f"/api/deals/{deal}").json()["ruling"]["ns"][0]["tricks"] == 13


def test_todays_dossier_is_not_passed_off_as_that_of_an_earlier_version(client):
    deal = new_deal(client, EAST_RUFFS)
    assert "/dossier" in client.get(f"/deals/{deal}").text
    assert "/dossier" not in client.get(f"/deals/{deal}?at=5").text
    assert client.get(f"/api/deals/{deal}/dossier?at=5").status_code == 409


def test_a_committee_enters_a_play_with_a_query_and_a_claim_after_the_ruling(shared):
    director, committee = shared.client("director"), shared.client("committee", "A")
    deal = new_deal(director, [*FOUR_SPADES, "revoke E trick 1 won-by E later 3", "result 9"])
    director.post(f"/api/deals/{deal}/ruling", json={"equity": "no-damage"})
    path = f"/deals/{deal}/cards"
    for card in ("H8", "H4", "S4"):
        assert committee.post(path, data={"card": card}).status_code == 303
    page = committee.get(path).text
    assert ("South is to play" in page, "Play is over" in page) == (True, False)
    assert all(f"{path}/{each}" in page for each in ("ask", "claim", "correct"))
    for name, form in (
        ("/ask", {"by": "W", "to": "E", "answer": "void"}),
        ("", {"card": "H2"}),
        ("", {"card": "CQ"}),
        ("", {"undo": 1}),
        ("/claim", {"seat": "S", "tricks": 9}),
        ("/agree", {}),
    ):
        assert committee.post(path + name, data=form).status_code == 303
    assert "Play is over" in committee.get(path).text
    after = committee.get(f"/api/deals/{deal}").json()
    assert (after["state"], len(after["queries"]), after["revokes"][0]["card"]) == (
        "ruled",
        1,
        "S4",
    )


def test_play_that_was_ruled_on_is_taken_back_only_with_a_warning_and_a_reason(client):
    deal = new_deal(client, [*EAST_RUFFS, "result 9"])
    client.post(f"/api/deals/{deal}/ruling", json={"equity": "no-damage"})
    path, before = f"/deals/{deal}/cards", told(client, deal)
    assert client.post(path, data={"undo": 1}).status_code == 422
    assert client.post(f"{path}/undo", data={"reason": " "}).status_code == 422
    assert told(client, deal) == before
    assert f"{path}/undo" in client.get(path).text
    assert "The ruling was given on that play" in client.get(f"{path}/undo").text
    assert client.post(f"{path}/undo", data={"reason": "Misheard"}).status_code == 303
    assert "Misheard" in told(client, deal)[-1]


def test_a_side_denies_with_no_cards_and_only_those_who_gave_an_account_are_offered(client):
    deal = new_deal(client, ["board 1", "contract 4S S", "revoke defender", "result 9"])
    assert re.findall(r'name="by" value="(\w+)"', client.get(f"/deals/{deal}/accounts").text) == [
        "ew"
    ]
    assert client.post(f"/deals/{deal}/denial", data={"by": "ew"}).status_code == 303
    assert re.findall(r'name="by" value="(\w+)"', client.get(f"/deals/{deal}/do/adopt").text) == [
        "ew"
    ]
    client.post(f"/deals/{deal}/do/adopt", data={"by": "ew"})
    assert "the table result stands" in client.get(f"/deals/{deal}").text


@pytest.mark.parametrize("line", ["play H8 H4 S4 H2", "earlier play H8 H4 S4 H2"])
def test_the_replay_of_cards_entered_after_the_result_can_be_tapped(client, monkeypatch, line):
    monkeypatch.setitem(sys.modules, "endplay", None)
    deal = new_deal(client, [*FOUR_SPADES, "result 9", line])
    page = client.get(f"/deals/{deal}/replay").text
    frames = json.loads(re.search(r'id="frames">(.*?)</script>', page)[1])["lines"]["played"]
    assert [each["turn"] for each in frames[:5]] == ["W", "N", "E", "S", "E"]
    tried = client.get(f"/deals/{deal}/line?frame=2&card=HQ").json()
    assert tried["frames"][-1]["text"] == "East plays ♥Q."
