"""An adjusted score, chosen on the form."""

import html

import pytest
from playwright.sync_api import expect

from support import EAST_RUFFS
from support.server import new_deal


@pytest.fixture
def deal(client):
    return new_deal(client, [*EAST_RUFFS, "result 9"])


def decided(client, deal, fields):
    form = {"equity": "adjusted", "law": "12A1", "reason": "Equity", **fields}
    page = client.post(f"/deals/{deal}/do/decide", data=form).text
    return client.get(f"/api/deals/{deal}").json()["ruling"], html.unescape(page)


@pytest.mark.parametrize(
    ("fields", "ns", "ew"),
    [
        ({"ns": "12"}, {"tricks": 12}, {"tricks": 12}),
        ({"ns-kind": "percent", "ns": "65 %"}, {"percent": 65}, {"percent": 35}),
        ({"ns-kind": "imps", "ns": "-4", "ns-1-tricks": "9"}, {"imps": -4}, {"imps": 4}),
        ({"ns": "12", "ew-kind": "average-", "ew": "9"}, {"tricks": 12}, {"percent": 40}),
        ({"ns-kind": "average"}, {"percent": 50}, {"percent": 50}),
        ({"ns-kind": "results", "ns-1-contract": "pass"}, {"score_ns": 0}, {"score_ns": 0}),
    ],
)
def test_only_the_fields_of_the_chosen_kind_count(client, deal, fields, ns, ew):
    ruling, _ = decided(client, deal, fields)
    assert ns.items() <= ruling["ns"][0].items()
    assert ew.items() <= ruling["ew"][0].items()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"ns-kind": "percent"}, "Give the figure"),
        ({"ns-kind": "average+"}, "Choose East-West's score too"),
        ({"ns-kind": "average-"}, "Choose East-West's score too"),
        ({}, "Choose declarer's tricks"),
        ({"ns-1-tricks": "11", "ns-2-weight": "40"}, "Choose declarer's tricks"),
        ({"ns-1-tricks": "11", "ns-2-tricks": "12"}, "its weight"),
        ({"ns-1-tricks": "11", "ns-1-weight": "most"}, "is not a weight"),
        ({"ns-1-contract": "3NT", "ns-1-tricks": "9"}, "Choose the declarer"),
        ({"ns-1-tricks": "many"}, "not one of the answers"),
    ],
)
def test_a_score_that_lacks_something_is_refused_in_the_forms_words(client, deal, fields, cause):
    ruling, page = decided(client, deal, {"ns-kind": "results", **fields})
    assert (ruling, cause in page) == (None, True)


def test_weights_and_another_contract_are_chosen_on_a_small_phone(alone, deal, open_page):
    page = open_page(viewport={"width": 360, "height": 740})
    page.goto(f"{alone.url}/deals/{deal}/do/decide?equity=adjusted")
    score = page.get_by_role("group", name="Adjusted score")
    first, second, third = (score.get_by_role("group", name=f"Result {n}") for n in (1, 2, 3))
    expect(first).to_be_hidden()
    score.get_by_label("Kind of score").select_option(label="Another contract, or weights")
    expect(second).to_be_hidden()
    expect(first.get_by_label("Declarer", exact=True)).to_be_hidden()
    first.get_by_label("Declarer's tricks").select_option("12")
    first.get_by_label("Weight").fill("2/3")
    second.get_by_label("Contract").select_option(label="4♥")
    second.get_by_label("Doubled").select_option("X")
    second.get_by_label("Declarer", exact=True).select_option(label="West")
    second.get_by_label("Declarer's tricks").select_option("7")
    second.get_by_label("Weight").fill("1/3")
    expect(third).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.locator("[name=reason]").fill("The poll")
    page.locator("form button.primary").click()
    expect(page.locator(".slip")).to_contain_text("1/3 of 4♥X by West -3 (7 tricks)")
