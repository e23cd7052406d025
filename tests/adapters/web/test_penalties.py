"""A procedural penalty is given and keyed without syntax, in a browser on a phone."""

from playwright.sync_api import expect

from support import ROOT


def test_a_penalty_is_given_keyed_and_taken_back(alone, client, open_page):
    files = {"file": ("tuesday.xml", (ROOT / "examples" / "tuesday.xml").read_bytes())}
    session = client.post("/api/sessions/new/files", files=files).json()["id"]
    page = open_page(viewport={"width": 360, "height": 740})
    main = page.locator("main")

    page.goto(f"{alone.url}/sessions/{session}")
    page.get_by_role("link", name="Warning or penalty").click()
    page.get_by_label("Board").fill("7")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#f-table-about")).to_contain_text("This is needed.")
    page.get_by_label("Table").fill("3")
    page.get_by_role("button", name="Next").click()
    page.wait_for_url("**/do/penalize")
    deal = page.url.split("/")[-3]
    page.get_by_label("East-West").check()
    page.get_by_label("Reason").fill("Slow play")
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
    page.goto(f"{alone.url}/deals/{deal}/do/penalize?side=ew&reason=Slow&amount=12.5")
    page.get_by_label("Percent of a top").check()
    page.get_by_role("button", name="Record").click()
    expect(main).to_contain_text("off their total: 12.5% of a top")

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
