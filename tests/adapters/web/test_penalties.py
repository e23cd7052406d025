"""A procedural penalty is given and keyed without syntax, in a browser on a phone."""

import pytest
from playwright.sync_api import expect

from support import ROOT


@pytest.fixture
def session(client):
    files = {"file": ("tuesday.xml", (ROOT / "examples" / "tuesday.xml").read_bytes())}
    return client.post("/api/sessions/new/files", files=files).json()["id"]


@pytest.mark.parametrize("where", [{"board": 70, "table": 3}, {"board": 7, "table": 30}])
def test_a_place_that_the_files_lack_is_asked_about(client, session, where):
    path, form = f"/sessions/{session}/penalty", where | {"side": "ns", "reason": "Late"}
    assert "do not have this board" in client.post(path, data=form).text
    assert client.get("/api/deals").json() == []
    assert client.post(path, data=form | {"confirm": "true"}).status_code == 303


def test_a_form_sent_twice_counts_once_and_a_table_keeps_one_deal(client, session):
    form = {"board": 7, "table": 3, "side": "ns", "reason": "Late", "amount": 10, "unit": "percent"}
    path = f"/sessions/{session}/penalty"
    sent = [form | {"key": "one"}, form | {"key": "one"}, form | {"key": "two", "side": "ew"}]
    (slip,) = {client.post(path, data=each).headers["location"] for each in sent}
    assert client.get(slip).text.count("10% of a top") == 2


def test_a_penalty_is_given_keyed_and_taken_back(alone, client, session, open_page):
    page = open_page(viewport={"width": 360, "height": 740})
    main = page.locator("main")

    page.goto(f"{alone.url}/sessions/{session}")
    page.get_by_role("link", name="Warning or penalty").click()
    page.get_by_label("Board").fill("7")
    page.get_by_label("East-West").check()
    page.get_by_label("Reason").fill("Slow play")
    page.get_by_role("button", name="Record").click()
    expect(page.locator("#f-table-about")).to_contain_text("This is needed.")
    page.get_by_label("Table").fill("3")
    page.get_by_label("Amount to deduct").fill("a lot")
    page.get_by_role("button", name="Record").click()
    expect(page.locator("#f-amount-about")).to_contain_text("cannot be used")
    page.get_by_label("Amount to deduct").clear()
    page.get_by_label("Amount to deduct").press_sequentially("12,5")
    page.get_by_role("button", name="Record").click()
    expect(page.locator("#f-unit")).to_contain_text("This is needed.")
    page.get_by_label("IMPs").check()
    page.get_by_role("button", name="Record").click()
    expect(main).to_contain_text("12.5 IMPs cannot be deducted")
    assert client.get("/api/deals").json() == []
    page.goto(f"{alone.url}/sessions/{session}/penalty")
    for name, value in {"board": "7", "table": "3", "reason": "Slow", "amount": "12.5"}.items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_label("East-West").check()
    page.get_by_label("Percent of a top").check()
    page.get_by_role("button", name="Record").click()
    expect(main).to_contain_text("off their total: 12.5% of a top")
    deal = page.url.split("/")[-2]

    page.goto(f"{alone.url}/sessions/{session}")
    expect(main).to_contain_text("Take 12.5% of a top off")
    expect(main).to_contain_text("79.17%")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="The penalties are keyed").click()
    expect(main).not_to_contain_text("To key into")

    page.goto(f"{alone.url}/deals/{deal}/do/unpenalize?side=ew&reason=Wrong+table")
    page.get_by_role("button", name="Record").click()
    page.goto(f"{alone.url}/sessions/{session}")
    expect(main).to_contain_text("Remove the penalty.")
