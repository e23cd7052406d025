"""A ban that waits from one call to the table until the next, in a real browser."""

from playwright.sync_api import expect

from support.hand import Hand


def test_a_second_call_to_the_table_knows_of_the_lead_restriction(alone, open_page):
    page = open_page(viewport={"width": 360, "height": 740})
    hand = Hand(page, alone.url)
    hand.tap("Inadmissible call", "1", "3", "A bid of more than seven", "East", "No", "No")
    expect(page.locator("main")).to_contain_text("West must then call me back before he leads")

    page.goto(alone.url)
    hand.tap("Penalty card or restriction in force", "1", "3", "Something new on this deal")
    expect(page.locator("main")).to_contain_text("If West defends, declarer may forbid one suit")
    hand.tap("A defender is on lead, after a withdrawn call", "South", "No")
    hand.tap("East: hearts and clubs")
    expect(page.locator("main")).not_to_contain_text("Forbids hearts")
    hand.tap("Forbids diamonds")
    expect(page.locator("main")).to_contain_text("West may not lead diamonds")
    assert len(alone.client().get("/api/incidents").json()) == 1
