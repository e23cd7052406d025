"""A committee enters an auction by taps, before the play is on record or long after."""

import html
import re

import pytest
from playwright.sync_api import expect

from support import HANDS
from support.server import new_deal

REPORT = ("irregularity insufficient-bid seat E unintended no none", "refuse")
RULED = (*REPORT, "found replacement pass", "comparable no")


def tapped(client, deal, *taps):
    """Tap what the page offers, and return the page."""
    page = client.get(url := f"/deals/{deal}/auction")
    for tap in taps:
        seat, _, value = tap.rpartition(":")
        (name,) = re.findall(f'<button name="(call|line)" value="{value}"', page.text)
        page = client.post(url, data={name: value, "seat": seat, "stay": 1})
        assert page.status_code == 200, tap
    return html.unescape(page.text)


@pytest.mark.parametrize(
    "known",
    [
        ["board 1"],
        ["board 1", *RULED],
        ["board 1", *RULED, "contract 4S S", "result 10"],
        [*RULED, "round-over", "board 1", "contract 4S S", "result 10"],
        ["board 1", f"deal {HANDS}", "contract 4S S", "play H8 H4 H9 HK", "claim S 10", "agree"],
    ],
)
def test_an_auction_counts_the_same_whatever_was_recorded_first(shared, known):
    deal, committee = new_deal(shared.client("director"), known), shared.client("committee")
    page = tapped(committee, deal, "1D", "1C", "refuse", "P", "found comparable no")
    assert "West must pass at every turn" in page
    page = tapped(committee, deal, "1S", "P", "4S")
    assert ("East is to call" in page, "West leads" in page) == (True, False)
    assert "South to choose" in tapped(committee, deal, "P", "P", "P")
    tapped(committee, deal, "found specified E", "lead free")
    ruled = committee.get(f"/api/deals/{deal}").json()
    assert (ruled["contract"], ruled["declarer"]) == ("4S", "S")
    ((kind, seat, clauses),) = [
        (x["kind"], x["seat"], x["clauses"]) for x in ruled["irregularities"]
    ]
    assert (kind, seat, "27B2" in clauses) == ("insufficient-bid", "E", True)
    for shown in (f"/deals/{deal}/replay", f"/api/deals/{deal}/dossier"):
        flags = re.search(r"<del>1♣</del>\s*<small[^>]*>(.*?)<", committee.get(shown).text)
        assert flags[1] == "insufficient bid, withdrawn"


def test_what_the_record_presumes_can_be_found_otherwise(client):
    deal = new_deal(client, ["board 1"])
    page = tapped(client, deal, "W:1H", "1S", "found own-turn yes")
    assert "<del>1<span" in page
    assert client.get(f"/api/deals/{deal}").json()["turn"] == "E"


def test_a_call_that_cannot_have_been_made_is_refused_on_the_page(client):
    deal = new_deal(client, ["board 1", "call 4S P P P", "play H8"])
    for call, cause in [("5S", "the auction is over"), ("0S", "")]:
        page = client.post(f"/deals/{deal}/auction", data={"call": call})
        assert page.status_code >= 400
        assert re.search(f'role="alert">[^<]*.*{cause}', page.text)
    assert len(client.get(f"/api/deals/{deal}/history").json()) == 7


@pytest.mark.parametrize("width", [360, 1200])
def test_calls_are_tapped_in_and_undone_with_no_page_load(alone, open_page, width):
    deal = new_deal(alone.client(), ["board 1", "contract 4S S", "result 10"])
    page = open_page(viewport={"width": width, "height": 800})
    page.goto(f"{alone.url}/deals/{deal}/replay")
    page.get_by_role("link", name="Enter the auction").click()
    page.wait_for_load_state()
    page.evaluate("window.sameLoad = true")
    page.get_by_label("Called out of turn by").select_option("S")
    page.locator("[value='1S']").dblclick()
    page.locator("[value=refuse]").click()
    for call in ("P", "P", "2S"):
        page.locator(f"[name=call][value='{call}']").click()
    expect(page.locator("#choice")).to_contain_text("away from the table")
    expect(page.locator("[value='1NT']")).to_have_class("unlawful")
    page.locator("#undo").click()
    expect(page.locator("#calls td", has_text=re.compile(r"\S"))).to_have_text(
        [re.compile("1♠.*withdrawn", re.S), "Pass", "Pass"]
    )
    assert page.evaluate("window.sameLoad && document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("known", [[], ["contract 4S S", "result 10"]])
def test_a_slip_that_was_called_over_and_a_barred_bid_are_tapped_in(client, known):
    deal = new_deal(client, ["board 1", *known])
    assert "East is to call" in tapped(client, deal, "1C", "P", "N:1D", "found unintended yes")
    tapped(client, deal, "1C", "refuse", "P", "1S", "2H", "found comparable no")
    refused = client.post(f"/deals/{deal}/auction", data={"call": "4S"})
    assert "record that pass first" in refused.text
    tapped(client, deal, "P", "4S", "P", "P", "P")
    ruled = client.get(f"/api/deals/{deal}").json()
    kinds = [each["kind"] for each in ruled["irregularities"]]
    assert kinds == ["change-of-call", "insufficient-bid", "inadmissible-call"]
    assert (ruled["contract"], ruled["declarer"]) == ("4S", "S")
