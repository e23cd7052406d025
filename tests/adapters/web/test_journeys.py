"""An analyst, in a real browser."""

import re

from playwright.sync_api import expect


def signed_in(page, link):
    page.goto(link)
    page.locator("main button").click()
    return page


def test_an_analyst_goes_from_a_chart_to_a_deal(shared, appealed, open_page):
    page = signed_in(open_page(), shared.link("Alex", "analyst"))
    page.get_by_role("link", name="Reports").click()
    with page.expect_download() as download:
        page.locator("#roles").get_by_role("link", name="CSV").click()
    assert '"defender",1,1,1000.0' in download.value.path().read_text()
    page.locator("#roles .bar").click()
    page.get_by_role("link", name=appealed[-8:]).click()
    expect(page.locator(".reasons")).to_contain_text("while holding ♣J")
    assert not re.search("Dupont|Claire|Secret", page.content())
