"""A clause that a page cites opens its gloss."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from renonce.adapters.wording import citations
from renonce.adapters.wording.glosses import GLOSSES
from renonce.adapters.wording.terms import tr

from support import CASES, routes
from support.server import new_deal
from support.usebio_session import club_file

LONG_SUIT = (CASES / "equity" / "long-suit-cut-off.txt").read_text(encoding="utf-8")
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}


def opened_by_buttons(html):
    return set(re.findall(r'popovertarget="law-(\w+)">', html))


def ruled(client, **ruling):
    deal = new_deal(client, [LONG_SUIT])
    ruling = {"ns": "11", "reason": "The clubs run"} | ruling
    client.post(f"/api/deals/{deal}/ruling", json=ruling).raise_for_status()
    return deal


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_citation_on_every_page_has_a_button_and_no_mark_is_left(shared, appealed, language):
    director, seen = shared.client("director"), set()
    loaded = director.post("/api/sessions/new/files", files={"file": ("club.xml", club_file())})
    session = loaded.json()["id"]
    for method, route in routes.of(shared.application):
        if method != "GET" or route.path == "/pocket":
            continue
        for path in routes.paths(route, deal=appealed, session=session):
            answer = director.get(path, headers={"accept-language": language})
            assert citations.MARK not in answer.text, path
            if "html" in answer.headers.get("content-type", ""):
                named = set(re.findall(r"(?:Law|Loi) (\d\w*)", answer.text))
                glossed = set(re.findall(r'class="gloss" id="law-(\w+)"', answer.text))
                assert named <= opened_by_buttons(answer.text) == glossed, path
                seen |= named
    assert {"61A", "92B", "92D"} <= seen


def test_a_users_words_are_never_a_citation(client):
    reason = "Law 72C, 16C <!--glosses--> <button popovertarget=law-70> ~1~"
    deal = ruled(client, reason=reason, law="82C")
    for path in (f"/deals/{deal}", f"/deals/{deal}/history", f"/api/deals/{deal}/dossier"):
        html = client.get(path).text
        assert "Law 72C, 16C &lt;!--glosses--&gt; &lt;button popovertarget=law-70&gt; ~1~" in html
        assert opened_by_buttons(html) & {"82C", "72C", "16C", "70"} == {"82C"}


def test_one_of_our_sentences_is_stored_without_its_mark(log):
    deal = log.record("new", "board 1")["id"]
    with citations.marking():
        log.void(deal, reason=tr("The claim was agreed (Law 69A)."))
    assert "The claim was agreed (Law 69A)." in str(log.history(deal))


def test_a_clause_that_the_director_names_opens_its_parent_or_nothing(client):
    slip = client.get(f"/deals/{ruled(client, law='72C9')}/slip").text
    assert 'popovertarget="law-72C">Law 72C9<' in slip
    assert "(Law 5B)." in client.get(f"/deals/{ruled(client, law='5B')}/slip").text


def test_a_tap_or_a_key_opens_the_gloss_and_closing_it_presses_nothing(alone, client, open_page):
    page = open_page(**PHONE)
    slip = f"{alone.url}/deals/{ruled(client)}/slip"
    page.goto(slip)
    citation = page.locator(".slip").get_by_role("button", name="Law 92B")
    gloss = page.get_by_role("dialog", name="Law 92B")
    citation.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    citation.tap()
    expect(gloss).to_contain_text(GLOSSES["92B"])
    expect(gloss).to_be_in_viewport(ratio=1)
    page.evaluate(AXE_SCRIPT)
    assert page.evaluate("axe.run('.gloss:popover-open')")["violations"] == []
    page.keyboard.press("Escape")
    expect(citation).to_be_focused()
    assert page.evaluate("scrollY") == place > 0

    page.keyboard.press("Enter")
    page.evaluate("scrollTo(0, 0)")
    link = page.get_by_role("link", name="Tonight").bounding_box()
    page.touchscreen.tap(link["x"] + 5, link["y"] + 5)
    expect(gloss).to_be_hidden()
    citation.tap()
    assert page.url == slip

    page.emulate_media(media="print")
    expect(gloss).to_be_hidden()
    expect(citation).to_have_css("text-decoration-line", "none")


def test_a_double_tap_that_closes_a_gloss_gives_no_answer(alone, client, open_page):
    page = open_page(viewport={"width": 360, "height": 2000})
    page.goto(f"{alone.url}/deals/{new_deal(client, ['contract 4S S', 'revoke S open'])}")
    page.evaluate("addEventListener('submit', (e) => (e.preventDefault(), window.sent = true))")
    page.get_by_role("button", name="Law 62A").first.click()
    answer = page.get_by_role("button", name="Corrected in time").bounding_box()
    page.mouse.dblclick(answer["x"] + 9, answer["y"] + 9)
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert not page.evaluate("window.sent")


def test_a_dossier_explains_itself_with_no_network_and_no_script(client, open_page, tmp_path):
    dossier = tmp_path / "dossier.html"
    dossier.write_bytes(client.get(f"/api/deals/{ruled(client)}/dossier?lang=fr").content)
    page = open_page(offline=True, java_script_enabled=False, **PHONE)
    page.goto(dossier.as_uri())
    page.get_by_role("button", name="Loi 61A").first.tap()
    expect(page.get_by_role("dialog")).to_contain_text("Il y a renonce quand")
