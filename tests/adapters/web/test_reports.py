import html
import io
import re
import zipfile

import pytest
from playwright.sync_api import expect

from renonce.adapters.application.analysis import REPORTS

from support.server import new_deal

EAST = "revoke E trick 3 won-by E later 2"


@pytest.fixture
def deals(client):
    """One of the cup with a defender's revoke, and one of no event with two."""
    told = [
        ["event =<b>Cup", "board 1", "contract 4S S", EAST, "result 9"],
        ["board 2", "contract 4S S", EAST, "revoke S trick 7"],
    ]
    return [new_deal(client, each) for each in told]


def section(shown, name):
    return re.search(f'id="{name}">(.*?)</section>', shown, re.S)[1]


def test_every_report_is_shown_and_a_row_leads_to_its_own_deals(client, deals):
    shown = client.get("/reports").text
    assert set(re.findall(r'<section [^>]*id="(\w+)"', shown)) == set(REPORTS)
    assert "<b>Cup" not in shown
    links = re.findall(r'href="([^"]*row=[^"]*)"', section(shown, "events"))
    behind = [
        re.findall('/deals/([^/"]+)/replay', client.get(html.unescape(e)).text) for e in links
    ]
    assert behind == [deals[1:], deals[:1]]


def test_a_log_of_incidents_alone_shows_no_rate_per_thousand(alone, deals):
    cells = re.findall("<td.*?>(.*?)</td>", section(alone.client().get("/reports").text, "events"))
    assert cells == ["2", "1", "—", "1", "1", "—"]


@pytest.mark.parametrize("path", ["/reports/events?", "/reports/roles?row=defender&", "/deals?"])
def test_what_is_shown_can_be_taken_away_with_no_formula_in_it(client, deals, path):
    assert '"\'=<b>Cup"' in client.get(f"{path}format=csv").text
    with zipfile.ZipFile(io.BytesIO(client.get(f"{path}format=xlsx").content)) as book:
        sheet = book.read("xl/worksheets/sheet1.xml").decode()
    assert ("=&lt;b&gt;Cup" in sheet, "<f>" in sheet) == (True, False)


def test_an_address_that_names_no_report_or_row_is_no_fault(alone, deals):
    paths = ["nothing", "roles?row=nobody", "roles?since=May", "roles?skip=900", "roles?format=x"]
    statuses = [alone.client().get(f"/reports/{each}").status_code for each in paths]
    assert statuses == [404, 200, 422, 200, 422]


def test_a_click_on_a_chart_leads_to_the_deals_of_that_dot(alone, deals, open_page):
    page = open_page()
    page.goto(f"{alone.url}/reports")
    row = page.locator("#outcomes [role=listitem]").last
    label = row.locator("text").first.text_content()
    row.scroll_into_view_if_needed()
    dot = row.locator("circle").bounding_box()
    page.mouse.click(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2)
    expect(page.locator("h1")).to_have_text(f"Deals: {label}")
    expect(page.locator("tbody a").first).to_be_visible()


def test_no_report_scrolls_sideways_on_a_phone(alone, deals, open_page):
    page = open_page(viewport={"width": 360, "height": 740}, locale="fr")
    page.goto(f"{alone.url}/reports")
    hidden = page.locator(".wide").evaluate_all(
        "tables => tables.map(each => each.scrollWidth - each.clientWidth)"
    )
    assert set(hidden) == {0}
