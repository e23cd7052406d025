"""An untidy evening at 360 pixels, from the first call on the phone to the close on the computer.

It is the evening of `examples/tuesday.xml`, where a pair can win 12 matchpoints in all.
"""

from playwright.sync_api import expect

from support import ROOT
from support.hand import Hand
from support.phone import Phone, hosting, shows
from support.server import serving

AS_PLAYED = (ROOT / "examples" / "tuesday.xml").read_text(encoding="utf-8")
LAST_WEEK = AS_PLAYED.replace("17/03", "10/03").replace("<PLAYED_BY>W", "<PLAYED_BY>E")
BOARD_9_KEYED = AS_PLAYED.replace("8</TRICKS><SCORE>110", "10</TRICKS><SCORE>170", 1)

# The matchpoints of pairs 1 to 6.
WITH_NO_RULING = [4, 9, 5, 2, 6, 10]
WITH_BOARD_7 = [2, 8, 8, 4, 7, 7]
WITH_BOARDS_7_AND_8 = [3, 7, 8, 4, 6, 8]
WITH_ALL_THREE = [6, 5, 7, 6, 7, 5]

BOARD_7 = "Board 7, table 3, 3 against 6", "+650"
BOARD_8 = "Board 8, table 2, 2 against 6", "-460"
BOARD_9 = "Board 9, table 1, 1 against 6", "+170"
BOARD_9_PUT_BACK = "Board 9, table 1, 1 against 6", "+110"


def test_an_evening_comes_out_right_in_the_order_of_a_hurried_director(
    built, browser, open_page, tmp_path
):
    with hosting(built[0]) as port, serving(tmp_path / "club.db") as club:
        computer = Hand(open_page(viewport={"width": 360, "height": 740}), club.url)
        computer.tap("Load tonight's session")
        load(computer, AS_PLAYED)
        assert evening(computer) == (WITH_NO_RULING, [])

        phone = Phone(browser.browser_type, tmp_path / "profile", port)
        try:
            phone.switch_on()
            phone.name("Ann Arbiter")
            shows(phone.pages.locator("h1"), "Tonight")
            director = Hand(phone.tab.locator("#pages").element_handle().content_frame())
            take_two_calls_before_the_file(director)
            go_back_to_table_2(director)
            rule_in_twelve_taps(director)
            hand_over(phone, computer, tmp_path / "evening.renonce")
            assert phone.errors == []
        finally:
            phone.switch_off()

        load_the_wrong_file_and_then_the_right_one(computer)
        post_and_hear_east_deny_it(computer)
        computer.tap("Close the session")
        expect(computer.find("Open the session again")).to_be_visible()
        assert len(club.client().get("/api/sessions").json()) == 1


def take_two_calls_before_the_file(hand):
    hand.tap("Revoke", "7", "3", "a defender", "Yes, and play is over", "No", "the offender", "2")
    hand.tap("4", "♠", "South", "9", "No: the transfer stands", "Done")
    hand.tap("Revoke", "8", "2", "a defender", "Yes, and play is going on", "5")
    go_home(hand)
    hand.tap("Load tonight's session")
    load(hand, AS_PLAYED)
    assert evening(hand) == (WITH_BOARD_7, [BOARD_7])


def go_back_to_table_2(hand):
    """He takes it for a new call, and is led to the incident that he left."""
    hand.tap("Revoke", "8", "Table 2", "The same revoke", "Play is over", "No", "the offender")
    hand.tap("0", "10 tricks", "No: the transfer stands", "Done")
    expect(hand.page.locator(".incidents li")).to_have_count(2)
    assert evening(hand) == (WITH_BOARDS_7_AND_8, [BOARD_7, BOARD_8])


def rule_in_twelve_taps(hand):
    go_home(hand)
    hand.count("Revoke", "9", "Table 1", "East", "Yes, and play is going on", "8", "Play is over")
    hand.tap("No", "the offender", "1", "8 tricks", "No: the transfer stands")
    shows(hand.page.locator(".slip"), "+170")
    assert hand.taps <= 12
    assert evening(hand) == (WITH_ALL_THREE, [BOARD_7, BOARD_8, BOARD_9])


def hand_over(phone, computer, parcel):
    phone.tab.get_by_role("button", name="Hand over").click()
    with phone.tab.expect_download() as download:
        phone.tab.get_by_role("link", name="Download").click()
    download.value.save_as(parcel)
    computer.tap("Parcels")
    computer.page.locator("[type=file]").set_input_files(parcel)
    computer.tap("See what it brings", "Accept these changes")
    expect(computer.page.locator(".brought li").last).to_contain_text("set aside")
    assert evening(computer) == (WITH_ALL_THREE, [BOARD_7, BOARD_8, BOARD_9])


def load_the_wrong_file_and_then_the_right_one(hand):
    hand.tap("Load newer results")
    load(hand, LAST_WEEK)
    expect(hand.page.get_by_role("alert")).to_contain_text("2026-03-10")
    hand.tap("Load it")
    expect(hand.find("Table 2")).to_contain_text("stale")
    hand.tap("Load newer results")
    load(hand, BOARD_9_KEYED)
    hand.tap("Load it")
    assert evening(hand) == (WITH_ALL_THREE, [BOARD_7, BOARD_8])


def post_and_hear_east_deny_it(hand):
    page = hand.page
    hand.tap("Post the scores", "Table 1", "Something else happened", "The facts are disputed")
    hand.tap("East-West deny the revoke")
    expect(page.locator(".outcome")).to_contain_text("At the table: 2♥ by North =")
    hand.tap("Ruling")
    expect(page.locator("p.warning")).to_contain_text("The facts are disputed")
    hand.tap("Rulings and appeals", "Lodge an appeal", "East-West")
    page.get_by_label("Grounds").fill("I followed suit")
    hand.tap("Record")
    assert evening(hand) == (WITH_ALL_THREE, [BOARD_7, BOARD_8])
    expect(hand.find("Close the session")).to_have_count(0)

    hand.tap("Table 1", "Decide the appeal")
    expect(page.locator("main")).to_contain_text("I followed suit")
    hand.tap("Compare the accounts", "The account given by East-West is true")
    page.get_by_label("Reason", exact=True).fill("The cards were still in order")
    hand.tap("Record", "Ruling", "Decide the appeal", "The ruling is varied")
    page.locator("[name=equity]").select_option("not-proven")
    page.get_by_label("Reason", exact=True).fill("East followed suit")
    hand.tap("Record")
    assert evening(hand) == (WITH_BOARDS_7_AND_8, [BOARD_7, BOARD_8, BOARD_9_PUT_BACK])


def load(hand, results):
    file = {"name": "results.xml", "mimeType": "text/xml", "buffer": results.encode()}
    hand.page.locator("[type=file]").set_input_files(file)
    with hand.page.expect_navigation():
        hand.page.get_by_role("button", name="Load", exact=True).click()


def go_home(hand):
    with hand.page.expect_navigation():
        hand.page.get_by_role("link", name="Tonight", exact=True).click()


def evening(hand):
    """Go to the session's page, and read each pair's matchpoints and the scores to key."""
    go_home(hand)
    hand.tap("Standings and scores")
    rows = [each.split() for each in hand.page.locator(".standings tbody tr").all_inner_texts()]
    percentages = sorted((pair, float(score.rstrip("%"))) for _, pair, _, score, *_ in rows)
    to_key = hand.page.locator(".to-key").all_inner_texts()
    return (
        [round(percentage * 12 / 100) for _, percentage in percentages],
        [(each.strip().splitlines()[0], each.split()[-1]) for each in to_key],
    )
