import pytest

from support import ROOT
from support.calls import Director
from support.pbn_session import pbn

CUT_OFF = """cells => cells.filter(
    cell => cell.getBoundingClientRect().right > innerWidth || cell.scrollWidth > cell.clientWidth
).map(cell => cell.textContent)"""


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_figure_and_name_is_in_sight_at_360_pixels(alone, client, open_page, language):
    director = Director(client)
    director.see(client.post("/sessions/new/files", files={"files": ("club.pbn", pbn())}))
    session = director.url.partition("?")[0][-36:]
    lines = ["board 1", "table 3", "revoke E trick 3 won-by E later 2", "result 9"]
    deal = client.post("/api/deals/new/lines", json={"lines": lines, "session": session}).json()
    client.post(f"/deals/{deal['id']}/do/decide", data={"equity": "no-damage"})
    page = open_page(viewport={"width": 360, "height": 740}, locale=language)
    page.goto(f"{alone.url}/sessions/{session}")
    assert page.locator(".standings th").count() == 6
    assert page.get_by_text("Ada Ames, Bo Birch").is_visible()
    assert page.locator(".standings :is(th, td)").evaluate_all(CUT_OFF) == []


def test_each_field_has_its_own_table_and_says_who_moves(alone, client, open_page):
    path = ROOT / "tests" / "cases" / "scoring" / "01-two-winner-mitchell.xml"
    director = Director(client)
    director.see(
        client.post("/sessions/new/files", files={"files": (path.name, path.read_bytes())})
    )
    session = director.url.partition("?")[0][-36:]
    lines = ["board 1", "pair NS 4", "revoke E trick 3 won-by E later 2", "result 9"]
    deal = client.post("/api/deals/new/lines", json={"lines": lines, "session": session}).json()
    client.post(f"/deals/{deal['id']}/do/decide", data={"equity": "no-damage"})
    page = open_page(viewport={"width": 360, "height": 740})
    page.goto(f"{alone.url}/sessions/{session}")
    assert page.locator("h3:has(+ .standings)").all_inner_texts() == ["North-South", "East-West"]
    assert "Pair 4EW: place 3" in page.locator("h3:text('Who moves: East-West') + ul").inner_text()
    assert page.locator(".standings :is(th, td)").evaluate_all(CUT_OFF) == []
