"""The question before a load or a posting, and taking a load back, in a browser on a phone."""

import pytest
from playwright.sync_api import expect

from support.usebio_session import REVOKE, club_file

WRONG = club_file(12, 480).replace(b">620<", b">650<").replace(b">10<", b">11<")
WRONG = WRONG.replace(b">420<", b">450<")


def results(client):
    (session,) = client.get("/api/sessions").json()
    return client.get(f"/api/sessions/{session['id']}/standings").json()


def test_a_wrong_file_is_asked_about_loaded_without_a_second_upload_and_taken_back(
    alone, client, open_page
):
    page = open_page(viewport={"width": 360, "height": 740})

    def choose(name, content):
        page.locator("#files").set_input_files(
            {"name": name, "mimeType": "text/xml", "buffer": content}
        )
        page.get_by_role("button", name="Load", exact=True).click()

    page.goto(f"{alone.url}/sessions")
    choose("right.xml", club_file())
    expect(page.get_by_role("status")).to_contain_text("6 new, 0 changed")
    right = results(client)
    page.get_by_text("Load newer results").click()
    choose("wrong.xml", WRONG)
    expect(page.locator("main")).to_contain_text("0 new, 6 changed")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert results(client) == right
    page.get_by_role("button", name="Load it").click()
    expect(page.get_by_role("status")).to_contain_text("Loaded: wrong.xml")
    assert results(client) != right
    page.get_by_role("button", name="Take back wrong.xml").click()
    expect(page.get_by_role("status")).to_contain_text("Taken back: wrong.xml")
    assert results(client) == right


def test_a_program_is_refused_until_it_confirms(client):
    session = client.post("/api/sessions/new/files", files={"file": club_file()}).json()["id"]
    path = f"/api/sessions/{session}"
    refused = client.post(f"{path}/files", files={"file": WRONG})
    assert (refused.status_code, refused.json()["code"]) == (422, "replaces-much")
    loaded = client.post(f"{path}/files?confirm=true", files={"file": WRONG})
    assert loaded.json()["last_load"]["changed"] == 6
    assert client.post(f"{path}/unloading").json()["last_load"]["taken_back"]


@pytest.mark.parametrize("content", ["[", '[["a.xml", "AAAA"]]', '[["a.xml", "eJwLSQ=="]]', "[1]"])
def test_carried_files_that_were_damaged_are_asked_for_again(client, content):
    answer = client.post("/sessions/new/files", data={"content": content, "confirm": "true"})
    assert (answer.status_code, "Choose a file first" in answer.text) == (422, True)


def test_posting_again_asks_before_it_reopens_a_final_ruling(client):
    session = client.post("/api/sessions/new/files", files={"file": club_file()}).json()["id"]
    deal = client.post("/api/deals/new/lines", json={"lines": REVOKE, "session": session}).json()
    client.post(f"/api/deals/{deal['id']}/ruling", json={"equity": "no-damage"})
    client.post(f"/api/sessions/{session}/posting", json={"at": "2026-03-17T22:00"})
    for sent, state in (({}, "final"), ({"confirm": "true"}, "ruled")):
        answer = client.post(f"/sessions/{session}/posting", data={"minutes": "20", **sent})
        assert ('name="minutes" value="20"' in answer.text) == (state == "final")
        assert client.get(f"/api/deals/{deal['id']}").json()["state"] == state
