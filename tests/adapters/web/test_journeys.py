"""Three people, in a real browser."""

import re

from playwright.sync_api import expect

from renonce.adapters.wording.language import Language, speaking
from renonce.adapters.wording.terms import tr

PHONE = {"viewport": {"width": 360, "height": 740}}


def french(message):
    with speaking(Language.FRENCH):
        return tr(message)


def signed_in(page, link):
    page.goto(link)
    page.locator("main button").click()
    return page


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_french_director_goes_from_the_call_to_an_amended_ruling(shared, open_page):
    page = signed_in(open_page(locale="fr-FR", **PHONE), shared.link("Claire", "director"))
    expect(page.locator("html")).to_have_attribute("lang", "fr")

    def tap(message):
        assert fits(page)
        label = re.escape(" ".join(french(message).split()))
        page.get_by_role("link", name=re.compile(f"^{label}$", re.I)).first.click()

    def send():
        assert fits(page)
        page.locator("button.primary").click()

    for answer in ("a defender", "Yes, and play is going on", "No", "3"):
        tap(answer)
    expect(page.locator(".words")).to_contain_text("consommée")
    page.locator("[name=board]").fill("1")
    send()

    page.goto(shared.url)
    page.locator(".listing a").click()
    for answer in (
        "Play is over: finish the questions",
        "No: one revoke, noticed in time",
        "the offender",
        "2",
    ):
        tap(answer)
    expect(page.locator(".words")).to_contain_text("2 levées")
    page.locator("[name=contract]").select_option("4S")
    page.get_by_label("Sud", exact=True).check()
    page.locator("[name=tricks]").select_option("2")
    send()
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator("[name=contract]")).to_have_value("4S")
    page.locator("[name=tricks]").select_option("9")
    send()

    tap("Give the ruling")
    page.get_by_label(french("No: the transfer stands")).check()
    send()
    tap("Amend the ruling")
    page.get_by_label(french("Yes: an adjusted score")).check()
    page.locator("[name=ns]").fill("12")
    page.locator("[value=new-fact]").check()
    page.locator("[name=reason]").fill("Le diagramme")
    send()
    tap("Slip")
    expect(page.locator(".slip")).to_contain_text("+480")
    tap("History")
    expect(page.locator(".trail")).to_contain_text("Claire")


def test_an_ordinary_case_takes_at_most_six_taps(alone, open_page):
    page = open_page(**PHONE)
    page.goto(alone.url)
    for answer in (
        "Declarer",
        "Yes, and play is over",
        "No: one revoke, noticed in time",
        "The opponents",
        "1",
        "7",
    ):
        page.get_by_role("link", name=answer, exact=True).click()
    expect(page.locator(".words")).to_contain_text("1 trick is transferred")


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
