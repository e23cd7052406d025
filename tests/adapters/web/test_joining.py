"""Two sessions of one evening, on the pages and over HTTP."""

from playwright.sync_api import expect

from support.pbn_session import pbn


def test_a_program_joins_two_sessions_and_parts_them(client):
    one = client.post("/api/sessions", json={"name": "Mardi"}).json()["id"]
    other = client.post("/api/sessions/new/files", files={"file": ("a.pbn", pbn())}).json()
    assert other["may_be_the_same"] == [one]
    path, key = f"/api/sessions/{other['id']}/joining", {"idempotency-key": "once"}
    for _ in range(2):
        assert client.post(path, json={"other": "Mardi"}, headers=key).json()["joined"] == [one]
    assert client.post(path, json={"other": one, "undo": True}).json()["joined"] == []
    assert client.post(path, json={"other": "Jeudi"}).status_code == 404


def test_a_director_is_asked_after_a_hand_over_and_can_change_his_mind(
    alone, office, open_page, tmp_path
):
    phone = office("Paul")
    phone("session", "open", "Mardi")
    phone.incident("--session", "Mardi", "table 3")
    alone.client().post("/api/sessions/new/files", files={"file": ("a.pbn", pbn())})
    page = open_page(viewport={"width": 360, "height": 740})
    page.goto(f"{alone.url}/parcels")
    page.locator("#take-in input[type=file]").set_input_files(phone.parcel())
    page.get_by_role("button", name="See what it brings").click()
    page.locator("main form button.primary").click()
    page.get_by_role("link", name="See it").click()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="join them").click()
    expect(page.locator("main")).to_contain_text("This is one evening with")
    expect(page.locator("table.standings")).to_be_visible()
    page.get_by_text("Joined by mistake?").click()
    page.get_by_role("button", name="part them").click()
    expect(page.locator("main")).not_to_contain_text("evening")
    assert len(alone.client().get("/api/sessions").json()) == 2
