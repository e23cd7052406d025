"""Parcels from another key, through the pages and the API, on both databases."""

from datetime import UTC, datetime, timedelta

import pytest

from support import EAST_RUFFS, ROOT
from support.server import new_deal, serving


@pytest.fixture
def served(location):
    with serving(location, login=True) as server:
        yield server


@pytest.fixture
def director(served):
    return served.client("director", "Claire")


@pytest.fixture
def member(served):
    return served.client("committee", "Marc")


@pytest.fixture
def deal(director):
    id = new_deal(director, [*EAST_RUFFS, "result 9"])
    director.post(f"/api/deals/{id}/ruling", json={"equity": "no-damage"}).raise_for_status()
    director.post(
        f"/api/deals/{id}/appeals", json={"side": "ew", "grounds": "No"}
    ).raise_for_status()
    return id


@pytest.fixture
def at_home(director, deal, office, tmp_path, monkeypatch):
    """Runs commands on a copy of the server's cases, with another key. Gives the parcel."""
    home = office("Home")

    def work(*commands):
        (sent := tmp_path / "sent.renonce").write_bytes(director.get("/api/parcel").content)
        home("import", sent, "--accept")
        for command in commands:
            home(*command)
        parcel = home.parcel()
        monkeypatch.delenv("RENONCE_KEY")
        return parcel

    return work


def put(client, parcel, **params):
    return client.put("/api/import", files={"file": parcel.read_bytes()}, params=params)


def state(client, deal):
    return client.get(f"/api/deals/{deal}").json()["state"]


def heard(deal):
    return "appeal", "decide", deal, "--outcome", "stands", "--reason", "Rightly ruled"


def test_a_committee_brings_its_own_decision_once_it_accepts_the_key(member, deal, at_home):
    parcel = at_home(("record", deal, "statement E Sorry"), heard(deal))
    assert put(member, parcel).json()["code"] == "unknown-signer"
    assert state(member, deal) == "under-appeal"
    assert "Rightly ruled" in put(member, parcel, accept=True).json()["changes"][0]
    assert state(member, deal) == "final"


@pytest.mark.parametrize(
    "command",
    [
        ("void", "DEAL", "--reason", "Mine"),
        ("appeal", "withdraw", "DEAL"),
        ("fix", "DEAL", "4", "contract 3S S", "--reason", "Mine"),
        ("forget", "Claire"),
        ("session", "close", "Tuesday pairs"),
    ],
    ids=lambda command: command[0],
)
def test_a_parcel_does_no_more_than_a_committee_can(director, member, deal, at_home, command):
    results = (ROOT / "examples" / "tuesday.xml").read_bytes()
    director.post("/api/sessions/new/files", files={"file": results}).raise_for_status()
    parcel = at_home([each.replace("DEAL", deal) for each in command])
    before = director.get("/api/changes").json()
    refused = put(member, parcel, accept=True)
    assert (refused.status_code, refused.json()["code"]) == (403, "not-allowed")
    assert member.post("/parcels", files={"file": parcel.read_bytes()}).status_code == 403
    assert director.get("/api/changes").json() == before
    assert put(director, parcel, accept=True).json()["changes"]


def test_a_key_that_a_committee_names_cannot_do_a_directors_work(director, member, deal, at_home):
    parcel = at_home(heard(deal))
    key = put(member, parcel, accept=True, dry_run=True).json()["key"]
    member.put(f"/api/keys/{key}", json={"name": "Head office"}).raise_for_status()
    put(director, parcel).raise_for_status()
    parcel = at_home(("void", deal, "--reason", "Mine"))
    assert put(director, parcel).json()["code"] == "unknown-signer"


@pytest.mark.parametrize("start", ["/import", "/parcels"])
def test_a_director_accepts_his_phone_once(served, director, deal, at_home, open_page, start):
    page = open_page(viewport={"width": 360, "height": 740})
    page.goto(served.link("Claire", "director"))
    page.click("main button")

    def send(parcel):
        page.goto(served.url + start)
        page.set_input_files("input[type=file]", parcel)
        page.click("form:has(input[type=file]) button.primary")

    send(at_home(heard(deal)))
    assert "Rightly ruled" in page.inner_text("ul.changes")
    assert state(director, deal) == "under-appeal"
    page.get_by_label("Whose key is it?").fill("My phone")
    page.get_by_role("button", name="Accept these changes").click()
    assert "signed by My phone" in page.inner_text("main")
    assert state(director, deal) == "final"

    send(at_home(("void", deal, "--reason", "Twice")))
    if start == "/parcels":
        page.get_by_role("button", name="Take it in").click()
    page.wait_for_load_state()
    assert state(director, deal) == "void"


def tuesday(director):
    results = (ROOT / "examples" / "tuesday.xml").read_bytes()
    return director.post("/api/sessions/new/files", files={"file": results}).json()["id"]


def test_a_strangers_sessions_do_not_take_tonights_calls(director, at_home):
    ours = tuesday(director)
    parcel = at_home(*[("session", "open", f"Elsewhere {n}") for n in range(4)])
    put(director, parcel).raise_for_status()
    home = director.get("/").text
    assert (ours in home, "Elsewhere" in home) == (True, False)


def test_one_of_two_postings_is_kept_on_the_page(served, director, at_home, open_page):
    session, earlier = tuesday(director), datetime.now(UTC) - timedelta(minutes=90)
    parcel = at_home(("session", "posted", session, "--at", earlier.isoformat(), "--minutes", 45))
    director.post(f"/api/sessions/{session}/posting", json={}).raise_for_status()
    put(director, parcel, accept=True).raise_for_status()
    page = open_page(viewport={"width": 360, "height": 740})
    page.goto(served.link("Claire", "director"))
    page.click("main button")
    page.goto(f"{served.url}/sessions/{session}")
    assert "posted the scores differently" in page.inner_text("p.warning")
    page.get_by_role("button", name="Keep this posting").first.click()
    page.wait_for_load_state()
    shown = director.get(f"/api/sessions/{session}").json()
    left = datetime.fromisoformat(shown["appeal_deadline"]) - earlier
    assert (shown["disputes"], round(left.total_seconds() / 60)) == ([], 45)


def test_a_committee_may_vary_a_ruling_at_home(director, member, at_home):
    session = tuesday(director)
    lines = ["board 7", "table 3", "revoke E trick 3 won-by E later 2", "result 9"]
    made = director.post("/api/deals/new/lines", json={"lines": lines, "session": session})
    at = f"/api/deals/{(deal := made.json()['id'])}"
    director.post(f"{at}/ruling", json={"equity": "no-damage"}).raise_for_status()
    director.post(f"{at}/appeals", json={"side": "ew", "grounds": "No"}).raise_for_status()
    varied = "appeal", "decide", deal, "--outcome", "varied", "--tricks", 12, "--reason", "More"
    put(member, at_home(varied), accept=True).raise_for_status()
    assert state(member, deal) == "final"


EVIDENCE = ["ask S E void", "statement E I had none", "finding found He had one"]


def test_a_committee_posts_evidence_as_lines_and_nothing_else(director, member, deal):
    def post(*lines, to=deal):
        return member.post(f"/api/deals/{to}/lines", json={"lines": lines}).status_code

    before = director.get(f"/api/deals/{deal}").json()
    refused = [post(EVIDENCE[0], "table 4"), post("revoke W trick 9"), post(*EAST_RUFFS, to="new")]
    assert (refused, director.get(f"/api/deals/{deal}").json()) == ([403] * 3, before)
    assert post(*EVIDENCE) == 200


def test_a_committee_brings_in_a_parcel_the_evidence_that_it_could_enter(member, deal, at_home):
    put(member, at_home(("record", deal, *EVIDENCE)), accept=True).raise_for_status()
    assert "I had none" in member.get(f"/api/deals/{deal}/history").text


def test_the_page_asks_before_a_posting_reopens_a_final_ruling(director):
    deal = new_deal(director, [*EAST_RUFFS, "result 9"])
    director.post(f"/api/deals/{deal}/ruling", json={"equity": "no-damage"}).raise_for_status()
    earlier = (datetime.now(UTC) - timedelta(hours=1)).isoformat()
    director.post(f"/api/deals/{deal}/posting", json={"at": earlier}).raise_for_status()
    assert director.post(f"/api/deals/{deal}/posting", json={}).json()["code"] == "reopens-appeals"
    asked = director.post(f"/deals/{deal}/do/posted", data={"minutes": 30})
    assert ("Post the scores again?" in asked.text, state(director, deal)) == (True, "final")
    director.post(f"/deals/{deal}/do/posted", data={"minutes": 30, "confirm": "true"})
    assert state(director, deal) == "ruled"
