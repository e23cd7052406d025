"""The replay, the history and the dossier, as a committee reads them."""

import re

import pytest
from playwright.sync_api import expect

from support import EAST_RUFFS, FOUR_SPADES
from support.server import new_deal

RED = "rgb(179, 38, 30)"


@pytest.mark.parametrize("tab", ["", "/replay", "/history", "/slip", "/accounts"])
def test_every_tab_keeps_to_an_earlier_version_and_the_latest_is_not_earlier(client, tab):
    deal = new_deal(client, [*EAST_RUFFS, "result 9"])
    latest = client.get(f"/api/deals/{deal}").json()["version"]
    assert "As it stood" not in client.get(f"/deals/{deal}{tab}?at={latest}").text
    earlier = client.get(f"/deals/{deal}{tab}?at={latest - 1}").text
    assert f"As it stood at version {latest - 1}" in earlier
    assert "9 tricks" not in earlier


def test_the_history_names_the_version_that_each_link_leads_to(client):
    shown = client.get(f"/deals/{new_deal(client, FOUR_SPADES)}/history").text
    links = re.findall(r'replay\?at=(\d+)">See version (\d+)<', shown)
    assert links == [(n, n) for n in "1234"]


def test_cards_tapped_one_by_one_have_one_heading_in_the_dossier(client):
    deal = new_deal(client, FOUR_SPADES)
    for line in ("play H8", "play H4", "play S4", "attention S", "play H2"):
        client.post(f"/api/deals/{deal}/lines", json={"lines": [line]}).raise_for_status()
    trail = client.get(f"/api/deals/{deal}/dossier").text.partition('class="trail"')[2]
    assert [part.count("<li ") for part in trail.split("<h3>")[1:]] == [4, 3, 1, 1]


def test_the_replay_on_a_phone_names_the_offender_and_has_red_hearts_and_large_cards(
    alone, client, open_page
):
    page = open_page(viewport={"width": 360, "height": 740})
    page.goto(f"{alone.url}/deals/{new_deal(client, EAST_RUFFS)}/replay")
    larger = page.locator("#to-play button")
    expect(larger).to_have_count(13)
    boxes = [each.bounding_box() for each in larger.all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    expect(larger.get_by_text("♥", exact=True).first).to_have_css("color", RED)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".caption")).to_contain_text("South plays ♥2. East has revoked")
    page.get_by_role("button", name="Back").click()
    larger.filter(has_text="♥K").click()
    expect(page.locator(".caption")).to_have_text("South plays ♥K.")
    for place in (".caption", ".played[data-seat=S]"):
        expect(page.locator(place).get_by_text("♥", exact=True).first).to_have_css("color", RED)

    page.get_by_role("link", name="Link to this line").click()
    expect(page.locator(".caption")).to_have_text("South plays ♥K.")
    expect(page.locator(".warning")).to_have_count(0)
