"""A director's evening in a real browser, with every tap counted."""

import pytest
from playwright.sync_api import expect

from renonce.adapters.wording.language import Language

from support.hand import Hand
from support.pbn_session import pbn

PHONE = {"viewport": {"width": 360, "height": 740}}
LAPTOP = {"viewport": {"width": 1200, "height": 800}}
AT_THE_END = ("Play is over", "No", "the offender", "2")


def test_an_evening_on_a_phone_from_the_file_to_the_close(alone, open_page):
    page = open_page(**PHONE, timezone_id="Asia/Tokyo", locale="en-GB")
    hand = Hand(page, f"{alone.url}/sessions")
    scoring_file = {"name": "tuesday.pbn", "mimeType": "text/plain", "buffer": pbn()}
    page.locator("#files").set_input_files(scoring_file)
    hand.tap("Load")
    expect(page.locator("h1")).to_have_text("Tuesday pairs")

    page.goto(alone.url)
    hand.count("Revoke", "1", "Table 3", "a defender", "Yes, and play is going on", "3")
    hand.tap(*AT_THE_END)
    (listed,) = alone.client().get("/api/incidents").json()
    assert alone.client().get(f"/api/deals/{listed['id']}").json()["table"] is None
    hand.tap("9 tricks", "No: the transfer stands")
    expect(page.locator(".ruled")).to_contain_text("+450")
    assert hand.taps <= 12

    hand.tap("Done")
    changing = ("Table 3", "Revoke trick won by", "the offender's partner")
    assert hand.count(*changing, "No: the transfer stands") <= 4
    expect(page.locator(".ruled")).to_contain_text("+420")

    hand.tap("Done", "Standings and scores")
    expect(page.locator("main")).to_contain_text("Who moves")
    page.locator("[data-tick]").check()
    hand.tap("Post the scores")
    expect(page.locator(".kicker time").first).to_contain_text("GMT+9")
    expect(page.locator("[data-tick]")).to_be_checked()
    hand.tap("Close the session")
    expect(page.locator("main")).to_contain_text("The session is closed.")


def test_with_no_session_a_french_director_reaches_the_slip_in_sixteen_taps(alone, open_page):
    page = open_page(**LAPTOP, locale="fr-FR")
    hand = Hand(page, alone.url, Language.FRENCH)
    hand.tap("Revoke", "1", "3", "a defender", "Yes, and play is going on", "3", *AT_THE_END)
    hand.tap("4", "♠", "South", "9", "No: the transfer stands")
    expect(page.locator(".ruled")).to_contain_text("+450")
    assert hand.taps <= 16


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_corrected_revoke_takes_six_taps_and_straying_stores_nothing_twice(
    alone, open_page, screen
):
    page = open_page(**screen)
    hand = Hand(page, alone.url)
    hand.tap("Revoke", "7", "2", "a defender", "Not yet")
    page.wait_for_url("**/deals/*")
    page.go_back()
    hand.find("Not yet").dblclick()
    page.wait_for_url("**/deals/*")
    page.reload()
    other_tab = Hand(page.context.new_page(), page.url)
    hand.tap("Corrected in time")
    expect(page.locator(".ruled")).to_contain_text("corrected")
    assert hand.taps <= 6

    other_tab.tap("Corrected in time")
    expect(other_tab.page.locator(".ruled")).to_contain_text("corrected")
    (listed,) = alone.client().get("/api/deals").json()
    history = alone.client().get(f"/api/deals/{listed['id']}/history").json()
    assert [each["event"] for each in history[5:]] == ["revoke-reported.1", "revoke-corrected.1"]


def test_an_opening_lead_out_of_turn_reaches_its_options_in_five_taps(alone, open_page):
    page = open_page(**PHONE)
    hand = Hand(page, alone.url)
    assert hand.count("Opening lead out of turn", "7", "3", "East", "No") == 5
    expect(page.locator(".words")).to_contain_text("South, you have five options")
    hand.tap("Refuses it", "♥Q", "Forbids hearts")
    expect(page.locator(".words")).to_contain_text("West may not lead hearts")
    page.locator("button[value=no-damage]").press("Enter")
    expect(page.locator(".ruled")).to_be_visible()


def test_an_insufficient_bid_reaches_its_options_in_six_taps_and_then_a_score(alone, open_page):
    page = open_page(**PHONE)
    hand = Hand(page, alone.url)
    assert hand.count("Insufficient bid", "7", "3", "West", "No", "No") == 6
    expect(page.locator(".words")).to_contain_text("North, you may choose")
    hand.tap("Refuses it", "A bid")
    expect(page.locator(".warning")).to_contain_text("away from the table")
    hand.tap("Yes")
    expect(page.locator(".next")).to_contain_text("27D")
    hand.tap("Yes: an adjusted score")
    score = page.get_by_role("group", name="Adjusted score")
    score.get_by_label("Kind of score").select_option(label="Another contract, or weights")
    result = score.get_by_role("group", name="Result 1")
    result.get_by_label("Contract").select_option(label="2♠")
    result.get_by_label("Declarer", exact=True).select_option(label="North")
    result.get_by_label("Declarer's tricks").select_option("9")
    page.locator("[name=reason]").fill("West would have passed")
    hand.tap("Record")
    expect(page.locator(".ruled")).to_contain_text("2♠ by North +1")


def test_a_second_tap_gives_no_answer_on_a_page_that_is_still_loading(alone, open_page):
    page = open_page(**PHONE)
    page.add_init_script("Date.now = () => 0; setTimeout = () => {}")  # No time passes.
    page.goto(f"{alone.url}/call?occasion=revoke")
    page.route("**/page.js", lambda held_back: None)
    spot = page.locator("button[value='7']").bounding_box()
    middle = [spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2]
    page.mouse.click(*middle)
    expect(page.locator("h1")).to_have_text("Which table?")
    under_the_finger = "spot => document.elementFromPoint(...spot).className"
    assert page.evaluate(under_the_finger, middle) == "second-tap"


def test_a_claim_and_a_hesitation_go_from_the_call_to_the_slip(alone, open_page):
    page = open_page(**PHONE)
    hand = Hand(page, alone.url)
    hand.tap("Disputed claim", "1", "3", "South", "No")
    page.locator("textarea").fill("The rest are <mine>")
    hand.tap("OK", "Don't know", "10", "3", "7", "North", "4", "♠", "South")
    expect(page.locator(".next")).to_contain_text("Law 70C")
    expect(page.locator("button[name=ns]")).to_have_text(["7", "8", "9", "10"])
    hand.tap("9")
    expect(page.locator("main")).to_contain_text("The rest are <mine>")
    expect(page.locator(".ruled")).to_contain_text("-50")

    page.goto(alone.url)
    hand.tap("Hesitation, or any other Law", "2", "3", "A wrong explanation", "East", "Don't know")
    assert hand.count("No: the table result stands") == 1
    expect(page.locator("main")).to_contain_text("No adjustment is due")
