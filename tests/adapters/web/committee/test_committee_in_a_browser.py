"""The committee's jobs, with the ways that people stray from them."""

import re

import pytest
from playwright.sync_api import expect

from support import FOUR_SPADES, HANDS
from support.server import new_deal, serving
from support.solver import needs_the_solver

widths = pytest.mark.parametrize("width", [360, 1200])


def opened(served, *lines):
    return served.client().post("/api/deals/new/lines", json={"lines": lines}).json()["id"]


def sized(open_page, width):
    return open_page(viewport={"width": width, "height": 800})


def tap(page, cards):
    """All in one instant, so that every tap but the first finds the server busy."""
    script = "cards => cards.forEach(c => document.querySelector(`[value=${c}]`).click())"
    page.evaluate(script, cards.split())


def played(page):
    expect(page.locator("[data-sending]")).to_have_count(0, timeout=30_000)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return sorted(each.get_attribute("value") for each in page.locator("#play .gone").all())


@widths
def test_hands_and_cards_are_tapped_in_with_no_page_load(alone, open_page, width):
    deal, page = opened(alone, "board 1", "contract 4S S"), sized(open_page, width)
    page.goto(f"{alone.url}/deals/{deal}/hands")
    page.keyboard.type("sk83ha74dkq62c853s64hqj19dj19cqj19")
    page.reload()
    tap(page, "SA SQ SJ ST S9 HK H5 H2 DA D4 D3 CA C2")
    page.get_by_role("button", name="Record the hands").click()
    page.wait_for_url("**/cards")
    assert HANDS in alone.client().get(f"/api/deals/{deal}/export?format=table").text

    west, east = (page.locator(f".hand[data-seat={seat}]").bounding_box() for seat in "WE")
    felt = page.locator(".felt").bounding_box()
    assert west["x"] < felt["x"] < east["x"]
    assert west["y"] == east["y"]
    page.evaluate("window.sameLoad = true")
    tap(page, "H8 H8 H4 H9 HK")
    assert played(page) == ["H4", "H8", "H9", "HK"]
    expect(page.locator("#undo")).to_contain_text("South plays ♥K.")
    page.locator("#undo").dblclick()
    assert played(page) == ["H4", "H8", "H9"]
    page.keyboard.press("Backspace")
    page.keyboard.type("s4h2")
    assert played(page) == ["H2", "H4", "H8", "S4"]
    assert page.evaluate("window.sameLoad")


def test_no_tap_is_lost_to_a_refusal_a_reload_a_lost_answer_or_another_tab(alone, open_page):
    deal, page = opened(alone, *FOUR_SPADES), sized(open_page, 360)
    page.goto(f"{alone.url}/deals/{deal}/cards")
    tap(page, "H8 H3 H4 H9")
    expect(page.get_by_role("alert")).to_contain_text("North is to play")
    page.reload()
    expect(page.locator("#held b")).to_have_text("♥3, ♥4, ♥9")
    page.get_by_role("button", name="Skip the first").click()
    assert played(page) == ["H4", "H8", "H9"]

    page.route("**/cards", lambda route: (route.fetch(), route.abort()), times=1)
    tap(page, "HK")
    page.get_by_role("button", name="Send again").click()
    assert played(page) == ["H4", "H8", "H9", "HK"]

    other = page.context.new_page()
    other.goto(page.url)
    tap(other, "SA")
    assert "SA" in played(other)
    page.locator("#undo").click()
    expect(page.get_by_role("alert")).to_contain_text("South plays ♠A")
    page.get_by_role("button", name="Discard").click()
    assert played(page) == ["H4", "H8", "H9", "HK", "SA"]


@widths
@needs_the_solver
def test_a_committee_goes_from_the_revoke_by_another_line_to_its_decision(
    shared, appealed, open_page, width
):
    page = sized(open_page, width)
    page.goto(shared.link("Anne", "committee"))
    page.locator("main button").click()
    page.goto(f"{shared.url}/deals/{appealed}/replay", timeout=90_000)  # The solver starts.
    caption = page.locator(".caption")
    expect(caption).to_contain_text("East has revoked on this trick, holding ♣J")
    assert "MP of" not in page.inner_text("main")
    page.keyboard.press("ArrowLeft")
    page.reload()
    expect(caption).to_have_text("North plays ♣Q.")
    page.get_by_role("button", name="Try another line").click()
    expect(page.locator("[data-card=CJ]")).to_have_attribute("data-value", "11")
    page.locator("[data-card=CJ]").click()
    expect(caption).to_have_text("East plays ♣J.")
    link = page.get_by_role("link", name="Link to this line").get_attribute("href")

    page.get_by_role("button", name="Without the revoke").click()
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Try another line").click()
    expect(page.locator(".moves")).to_have_text("♣J")
    page.goto(link)
    expect(caption).to_have_text("East plays ♣J.")
    page.go_back()
    page.get_by_role("link", name="Decide the appeal").click()
    page.get_by_label("The ruling is varied").check()
    page.locator("[name=ns]").fill("70:11 30:10")
    page.locator("[name=reason]").fill("The poll")
    page.locator("form button.primary").click()
    page.get_by_role("link", name="History").click()
    expect(page.locator(".decided li").first).to_contain_text("70% of 3NT by South +2")
    expect(page.get_by_text("West plays ♠10.")).to_be_hidden()


@widths
def test_a_parcel_goes_out_and_comes_in_and_a_divergence_is_settled(
    alone, open_page, tmp_path, width
):
    deal, page = opened(alone, *FOUR_SPADES), sized(open_page, width)

    def carry(sender, receiver):
        page.goto(f"{sender.url}/parcels?deal={deal}")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download the parcel").click()
        page.goto(f"{receiver.url}/parcels")
        page.locator("[type=file]").set_input_files(download.value.path())
        page.get_by_role("button", name="See what it brings").click()
        expect(page.locator(".signed")).to_contain_text("signed by key")
        page.get_by_role("button", name="Take it in").click()
        expect(page.locator("h1")).to_have_text("The parcel is taken in")

    with serving(tmp_path / "elsewhere.db") as elsewhere:
        carry(alone, elsewhere)
        for log, card in ((alone, "H8"), (elsewhere, "S2")):
            log.client().post(f"/deals/{deal}/cards", data={"card": card})
        carry(elsewhere, alone)
    page.get_by_role("link", name="Choose between the versions").click()
    expect(page.locator(".rival")).to_contain_text(["West plays ♥8.", "West plays ♠2."])
    page.get_by_label("Version 2").check()
    page.get_by_label("Reason").fill("Agreed by telephone")
    page.get_by_role("button", name="Settle").click()
    expect(page.locator(".decided")).to_contain_text("Agreed by telephone")
    page.go_back()
    page.reload()
    expect(page.locator("main")).to_contain_text("no competing versions")


def press(page, *labels):
    for label in labels:
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        text = re.compile(rf"^\s*{re.escape(label)}(?![\w:])", re.IGNORECASE)
        page.locator("main :is(a, button, label, summary):visible", has_text=text).first.click()
    page.wait_for_load_state()


def test_a_disputed_revoke_goes_from_the_call_to_a_decided_appeal(shared, open_page):
    director, member = sized(open_page, 360), sized(open_page, 360)
    for page, name, role in ((director, "Claire", "director"), (member, "Anne", "committee")):
        page.goto(shared.link(name, role))
        page.locator("main button").click()
    deal = new_deal(shared.client("director", "Claire"), [*FOUR_SPADES, "director-called"])
    director.goto(f"{shared.url}/deals/{deal}")
    while not director.get_by_text("Who revoked").count():
        press(director, "Don't know")
    press(director, "A defender", "Yes, and play is going on", "1")
    press(director, "Something else happened", "The facts are disputed")
    press(director, "Enter the account given by East-West")
    tap(director, "H8 H4 H9 HK")
    assert played(director) == ["H4", "H8", "H9", "HK"]
    press(director, "Done", "Enter the account given by North-South")
    tap(director, "H8 H4 S4 H2 CQ CA C4 C3")
    played(director)
    press(director, "Done")
    director.locator("[name=text]").fill("East is sure")
    press(director, "The account given by East-West is true", "Record")
    director.goto(f"{shared.url}/deals/{deal}")
    press(director, "Play is over", "9")
    press(director, "Give the ruling")
    expect(director.locator(".ruled")).to_contain_text("-50")
    expect(director.locator("main")).to_contain_text("East-West, which denies it")
    director.goto(f"{shared.url}/deals/{deal}/do/appeal")
    director.get_by_label("Grounds").fill("East ruffed")
    press(director, "North-South", "Record")

    member.goto(f"{shared.url}/deals/{deal}/accounts")
    member.goto(f"{shared.url}/deals/{deal}/cards?account=ns")
    tap(member, "SA S2 S3 S6")
    played(member)
    press(member, "Claim", "South")
    member.get_by_label("Declarer's total").select_option("9")
    press(member, "Record", "Claim agreed", "Record", "Done")
    member.locator("[name=text]").fill("The cards show it")
    press(member, "The account given by North-South is true", "Record")
    expect(member.locator(".rival").first).to_contain_text("It denies the reported revoke")
    expect(member.locator(".rival").first).not_to_contain_text("♠4")
    member.goto(f"{shared.url}/deals/{deal}")
    press(member, "Decide the appeal", "The ruling is varied")
    member.locator("[name=equity]").select_option("no-damage")
    member.locator("[name=reason]").fill("East ruffed")
    press(member, "Record")
    expect(member.locator(".next")).to_contain_text("+450")


def test_a_lead_out_of_turn_and_its_choices_are_tapped_in_after_the_result(alone, open_page):
    deal, page = opened(alone, *FOUR_SPADES, "result 10"), sized(open_page, 360)
    page.goto(f"{alone.url}/deals/{deal}/cards")
    page.get_by_label("Played out of turn by").select_option("E")
    tap(page, "HQ")
    expect(page.locator("#steps")).to_contain_text("you have five options")
    page.get_by_role("button", name="An opponent told him").click()
    assert played(page) == []
    page.locator("#undo").click()
    page.get_by_role("button", name="Refuses it").dblclick()
    page.get_by_role("button", name="Forbids hearts").click()
    tap(page, "H8 H4 H9 HK C2")
    assert played(page) == ["C2", "H4", "H8", "H9", "HK"]
    ruled = alone.client().get(f"/api/deals/{deal}").json()
    assert [(each["kind"], each["seat"]) for each in ruled["irregularities"]] == [
        ("lead-out-of-turn", "E")
    ]
    assert [each["seat"] for each in ruled["revokes"]] == ["W"]

    page.goto(f"{alone.url}/deals/{deal}/replay")
    expect(page.locator(".caption")).to_contain_text("Lead out of turn (East, ♥Q, trick 1).")
    page.get_by_role("button", name="Go to the next irregularity").click()
    expect(page.locator(".caption")).to_contain_text("West has revoked")
