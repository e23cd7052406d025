import json
import re

import pytest
from playwright.sync_api import expect

from renonce.adapters.dossier import document
from renonce.adapters.errors import NotVerified

from support import CASES, FOUR_SPADES
from support.solver import needs_the_solver

MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def deal(renonce):
    record = (CASES / "equity" / "long-suit-cut-off.txt").read_text(encoding="utf-8")
    people = (
        "player S Hélène Dupont",
        "pair EW Petit-Roux",
        "event Dupont Cup",
        "traveller 460 430",
    )
    said = f"statement E Mme DUPONT (helene) and Kibitz hurried Roux. {MARKUP}"
    id = renonce("record", "new", record, *people, said, "--json").json["id"]
    renonce("decide", id, "--tricks", 11, "--reason", "The clubs run", "--as", "Claire Arbitre")
    renonce(
        "appeal", "lodge", id, "--side", "ew", "--grounds", "Claire erred", "--deposit", "30 euros"
    )
    renonce(
        "appeal",
        "decide",
        id,
        "--outcome",
        "stands",
        "--reason",
        "Agreed",
        "--member",
        "Anne Martin",
    )
    return id


@pytest.fixture
def dossier(renonce, deal, tmp_path):
    def written(*options, of=deal):
        assert renonce("dossier", of, "-o", tmp_path / "case.html", *options).code == 0
        return tmp_path / "case.html"

    return written


def test_it_verifies_with_no_database_and_names_its_key(renonce, dossier, deal, tmp_path):
    path, nowhere = dossier(), tmp_path / "none.db"
    found = renonce("verify", path, "--db", nowhere, "--json").json
    assert (found["id"], found["key_checked"], nowhere.exists()) == (deal, False, False)
    assert "was not checked" in renonce("verify", path).out
    assert [renonce("verify", path, "--key", key).code for key in (found["key"], "0" * 32)] == [
        0,
        1,
    ]
    assert bytes.fromhex(found["seal"])[:8].hex("-", 2) in renonce("slip", deal).out


def test_any_edit_fails(dossier):
    content = dossier().read_bytes()
    places = [*range(0, len(content), 997), *range(len(content) - 250, len(content))]
    edits = [content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :] for at in places]
    for edited in (*edits, content[:-1], content + b"<p>", content[: len(content) // 2], b""):
        with pytest.raises(NotVerified):
            document.verify(edited)


def test_an_anonymous_dossier_has_no_name_and_no_salt(renonce, dossier):
    path = dossier("--anonymous", "--reviewed", "--hide", "Kibitz")
    text = path.read_text(encoding="utf-8")
    assert not re.search(r"(?i)dupont|h.l.ne|u00e9l|roux|claire|arbitre|martin|kibitz", text)
    assert "hurried [name]" in text
    assert json.loads(re.search('id="sealed-events">(.*)</script>', text)[1])["texts"] == []
    assert renonce("verify", path).code == 0


def test_unreviewed_text_is_left_out_and_the_writer_is_told(renonce, deal, tmp_path):
    ran = renonce("dossier", deal, "-o", tmp_path / "case.html", "--hide", "Kibitz")
    assert "--reviewed" in ran.err
    assert not re.search("Kibitz|hurried|Cup", (tmp_path / "case.html").read_text("utf-8"))


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Sean O'Brien", "O\u2019Brien"),
        ("Sean O'Brien", "OBRIEN"),
        ("Sean OBrien", "O'Brien"),
        ("Sean O\u02bcBrien", "o'brien, sean"),
        ("Zoë Lætitia", "LÆTITIA Zoe"),
        ("김민수", "김민수"),
    ],
)
def test_a_reviewed_dossier_loses_a_known_name_however_typed(renonce, dossier, name, typed):
    lines = f"player N {name}", f"statement E Then {typed} led"
    deal = renonce("record", "new", *lines, "--json").json["id"]
    assert "Then [name] led" in dossier("--reviewed", of=deal).read_text("utf-8")


def test_the_standings_can_be_hidden(dossier):
    assert ["MP of 4" in dossier(*o).read_text("utf-8") for o in ((), ("--no-standings",))] == [
        True,
        False,
    ]


def test_a_club_slip_says_that_it_is_not_the_2017_figure(renonce):
    lines = ("contract 4S S", "revoke E trick 3 won-by W later 2", "result 9")
    deal = renonce("record", "new", *lines, "--laws", "club", "--json").json["id"]
    assert "not that of the 2017 Laws" in renonce("slip", deal).out


def test_it_reads_whole_without_scripts_and_markup_stays_text(dossier, open_page):
    page = open_page(java_script_enabled=False, offline=True)
    page.goto(dossier().as_uri())
    shown = page.inner_text("body")
    for wanted in (
        "Claire Arbitre",
        "Anne Martin",
        "while holding ♣J",
        "Law 64A2",
        "30 euros",
        "+460",
        MARKUP,
    ):
        assert wanted in shown
    assert page.locator("img, button:visible:not([popovertarget])").count() == 0


@needs_the_solver
def test_it_opens_from_disk_with_the_network_off_and_steps_through(dossier, open_page):
    page, requests = open_page(offline=True), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(dossier().as_uri())
    caption = page.locator(".caption")
    expect(caption).to_contain_text("has revoked on this trick, holding ♣J")
    page.get_by_role("button", name="First").click()
    page.keyboard.press("ArrowRight")
    expect(caption).to_have_text("West plays ♠10.")
    page.get_by_role("button", name="Go to the revoke").click()
    expect(page.locator(".hand .withheld")).to_have_attribute("data-card", "CJ")
    page.get_by_role("button", name="Without the revoke").click()
    page.get_by_role("button", name="Next").click()
    expect(caption).to_have_text("East plays ♣J.")
    page.get_by_role("button", name="Last").click()
    expect(page.locator("[data-show=ns]")).to_have_text("11")
    assert [url for url in requests if not url.startswith(("file:", "data:"))] == []


def test_the_replay_goes_through_a_correction(renonce, dossier, open_page):
    corrected = renonce(
        "record", "new", *FOUR_SPADES, "play H8 H4 S4", "correct E H9", "--json"
    ).json
    page = open_page(offline=True)
    page.goto(dossier(of=corrected["id"]).as_uri() + "#played-3")
    expect(page.locator(".played[data-seat=E]")).to_have_text("♠4")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".played[data-seat=E]")).to_have_text("♥9")
    expect(page.locator(".hand .penalty")).to_have_attribute("data-card", "S4")


def test_erasing_a_name_does_not_let_a_part_of_it_into_an_anonymous_dossier(renonce, dossier):
    renonce("forget", "Hélène Dupont")
    assert "dupont" not in dossier("--reviewed").read_text(encoding="utf-8").lower()


def test_the_slip_of_a_revoke_not_proven_transfers_nothing(renonce, deal):
    renonce("amend", deal, "--cause", "new-fact", "--not-proven", "--reason", "x")
    renonce("penalize", deal, "--side", "ns", "--reason", "Mixed the cards")
    slip = renonce("slip", deal).out
    assert ("transferred" in slip, "a warning" in slip, "final" in slip) == (False, True, False)
