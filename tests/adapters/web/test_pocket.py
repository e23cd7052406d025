import json
import re
from itertools import takewhile

import pytest
from playwright.sync_api import expect

from renonce.adapters import api
from renonce.adapters.web import pocket
from renonce.adapters.wording.language import Language
from renonce.adapters.wording.questions import DUMMYS_DOING
from renonce.domain.clauses import RuleSet

from support import notes, read, transfers


@pytest.fixture(scope="module", autouse=True)
def _walked():
    """Walking every path takes seconds, which a browser's patience should not have to cover."""
    pocket.page(RuleSet.LAWS_2017, Language.ENGLISH)


def outcomes(page):
    """Yield each path that ends in words to read out, with its sentences spelled out."""
    steps, screens, texts = {}, [], []
    for batch in map(json.loads, re.findall("data-steps>(.*?)</script>", page)):
        steps |= batch["steps"]
        texts += batch["texts"]
        screens += batch["screens"]
    for path, (screen, *record) in steps.items():
        step = screens[screen] | {"record": record}
        if "words" in step:
            spelled = {name: [texts[n] for n in step[name]] for name in ("words", "record")}
            yield path.split("/"), step | spelled


@pytest.mark.parametrize("laws", RuleSet)
def test_every_path_gives_the_figure_that_its_record_gives(laws):
    figures = set()
    parts = pocket.parts(laws, Language.ENGLISH)
    if laws is RuleSet.CLUB:  # The paths with "don't know" come last, and are slow to walk.
        parts = takewhile(lambda part: '/?"' not in part, parts)
    for answers, step in outcomes("".join(parts)):
        gain = step.get("gain")
        figures.add(gain)
        if "another" in answers:
            assert (gain, "gives no figure" in step["words"][0]) == (None, True)
        elif "repeat" in answers or {"over", "disputed"}.isdisjoint(answers):
            assert gain is None
        else:
            (moved,) = transfers(api.rule(*step["record"], laws=laws))
            assert gain == (moved and moved * (1 if answers[0] == "defender" else -1)), answers
            assert not gain or any(line.startswith(f"{moved} trick") for line in step["words"])
    assert figures == {None, -2, -1, 0, 1, 2}


def test_the_file_stays_small():
    assert len(pocket.page(RuleSet.LAWS_2017, Language.ENGLISH).encode()) < 500_000


def tap(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label, exact=True).click()


def test_a_call_is_resumed_after_another_and_scored_by_its_boards_vulnerability(alone, open_page):
    page = open_page()
    page.goto(f"{alone.url}/pocket")
    tap(page, "A defender", "Yes, and play is going on", "3")
    expect(page.locator("#words")).to_contain_text("call me back")
    page.locator("[name=board]").fill("18")
    tap(page, "New call", "Declarer", "Not yet")
    page.reload()
    page.get_by_role("button", name="Board 18").click()
    tap(page, "Play is over", "No", "The offender", "2")
    for name, value in {"contract": "4S", "declarer": "S", "tricks": "9"}.items():
        page.locator(f"[name={name}]").select_option(value)
    expect(page.locator("#result")).to_contain_text("11, North-South +650")
    (ruled,) = read(page.locator("#record").input_value())
    assert (ruled["revokes"][0]["trick"], ruled["after_transfer"]["score_ns"]) == (3, 650)
    expect(page.locator("#records")).to_have_value(re.compile("revoke declarer open"))


def test_a_path_that_joins_another_keeps_its_own_facts(alone, open_page):
    page = open_page()
    page.goto(f"{alone.url}/pocket")
    tap(page, "A defender", "Not yet", "Established: they played on", "3", "Play is over")
    tap(page, "Don't know", "The offender", "2")
    expect(page.locator("#words")).to_contain_text("2 tricks are transferred")
    (ruled,) = read(page.locator("#record").input_value())
    assert transfers(ruled) == [2]
    assert "drawn in time for a correction" in str(ruled["notes"])
    tap(page, *["Back"] * 6)
    expect(page.locator("#afterwards")).to_have_text("Was the card corrected?")


@pytest.mark.parametrize("doing", DUMMYS_DOING.values())
def test_dummys_part_still_excuses_a_defender_who_played_on(alone, open_page, doing):
    page = open_page()
    page.goto(f"{alone.url}/pocket")
    tap(page, "A defender", "Not yet", doing, "Established: they played on", "3", "Play is over")
    tap(page, "No")
    expect(page.locator("#words")).to_contain_text("No trick is transferred")


def test_a_disputed_claim_is_decided_before_the_transfer(alone, open_page):
    page = open_page()
    page.goto(f"{alone.url}/pocket")
    tap(page, "A defender", "Yes, and play is going on", "3", "A claim is disputed")
    expect(page.locator("#words")).to_contain_text("I decide the remaining tricks")
    tap(page, "Yes: count the tricks awarded as won", "No", "The offender", "2")
    (ruled,) = read(page.locator("#record").input_value())
    assert transfers(ruled) == [2]


def test_a_clause_in_the_words_opens_its_gloss(alone, open_page):
    page = open_page()
    page.goto(f"{alone.url}/pocket")
    tap(page, "A defender", "Yes, and play is over", "No", "The offender", "2", "Law 64A1")
    expect(page.get_by_role("dialog")).to_contain_text("won that very trick")


def test_a_double_tap_gives_one_answer(alone, open_page):
    page = open_page()
    page.goto(f"{alone.url}/pocket")
    tap(page, "A defender", "Yes, and play is over", "No")
    page.get_by_role("button", name="The offender", exact=True).dblclick()
    expect(page.locator("#question")).to_contain_text("How many tricks")


def test_it_rules_and_scores_from_disk_and_hands_over_a_table_record(renonce, open_page, tmp_path):
    renonce("pocket", "-o", tmp_path / "pocket.html")
    page = open_page(offline=True)
    page.goto((tmp_path / "pocket.html").as_uri())
    for answer in (
        "Declarer",
        "Back",
        "A defender",
        "Yes, and play is over",
        "No",
        "The offender",
        "2",
    ):
        page.get_by_role("button", name=answer, exact=True).click()
    for name, value in {
        "contract": "4SX",
        "declarer": "W",
        "vulnerable": "ew",
        "tricks": "12",
    }.items():
        page.locator(f"[name={name}]").select_option(value)
    expect(page.locator("#result")).to_contain_text("contradicts")
    page.locator("[name=tricks]").select_option("9")
    expect(page.locator("#result")).to_contain_text("11, North-South -990")
    (ruled,) = read(page.locator("#record").input_value())
    assert ruled["after_transfer"] == {"tricks": 11, "score_ns": -990}


def test_it_is_served_to_anyone_and_its_script_may_run(shared, open_page):
    page = open_page()
    page.goto(f"{shared.url}/pocket")
    expect(page.get_by_role("button", name="Dummy")).to_be_visible()


def test_calls_survive_a_reload_and_two_with_the_same_answers_import_as_two(alone, open_page):
    page = open_page()
    page.goto(f"{alone.url}/pocket")
    for _ in range(2):
        for answer in ("A defender", "Not yet"):
            page.get_by_role("button", name=answer, exact=True).click()
            page.reload()
        page.locator("[name=board]").fill("7")
        page.locator("[name=tricks]").select_option("9")
        page.get_by_role("button", name="New call").click()
    page.reload()
    records = {"text": page.locator("#records").input_value()}
    first, again = (alone.client().post("/api/import", json=records).json() for _ in range(2))
    assert len({each["id"] for each in [*first, *again]}) == 2
    assert [(e["board"], e["revokes"][0]["status"]) for e in first] == [(7, "open")] * 2


def test_two_tabs_keep_each_others_calls(alone, open_page):
    one = open_page()
    tabs = {"7": one, "8": one.context.new_page()}
    for tab in tabs.values():
        tab.goto(f"{alone.url}/pocket")
    for board, tab in tabs.items():
        for answer in ("A defender", "Yes, and play is over", "There was some other revoke"):
            tab.get_by_role("button", name=answer, exact=True).click()
        tab.locator("[name=board]").fill(board)
        tab.get_by_role("button", name="New call").click()
        for each in tabs.values():
            expect(each.locator("#records")).to_have_value(re.compile(f"board {board}"))
    one.reload()
    records = {"text": one.locator("#records").input_value()}
    imported = alone.client().post("/api/import", json=records).json()
    assert [each["board"] for each in imported] == [7, 8]
    assert all("half told" in notes(each, "missing") for each in imported)


def test_it_asks_before_the_rest_has_come_and_then_goes_on_by_itself(open_page):
    parts = list(pocket.parts(RuleSet.LAWS_2017, Language.ENGLISH))
    opening, rest = "".join(parts[:4]) + parts[4][:80], [parts[4][80:], *parts[5:]]
    page = open_page(offline=True)
    page.evaluate("html => { document.open(); document.write(html); }", opening)
    for answer in ("A defender", "Yes, and play is over", "No"):
        page.get_by_role("button", name=answer, exact=True).click()
    expect(page.locator("#question")).to_contain_text("still loading")
    page.evaluate("html => { document.write(html); document.close(); }", "".join(rest))
    expect(page.get_by_role("button", name="The offender", exact=True)).to_be_visible()
