"""Importing, searching, keys and erasure."""

import html
import re

import pytest
from playwright.sync_api import expect

from renonce.adapters.application import deals

from support.scoring_files import usebio

HANDS = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
REVOKE = "\n".join(["contract 4S S", "revoke E trick 3 won-by E later 2", "result 9"])


def game(board, event="Coupe d'Été", room="Open", date="2026.03.14", result=9, more=""):
    tags = {"Event": event, "Date": date, "Board": board, "Room": room, "Deal": HANDS}
    tags |= {"Vulnerable": "None", "Declarer": "N", "Contract": "4H", "Result": result}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + more + "\n"


def upload(client, key=None, **files):
    sent = [("file", (f"{name}.pbn", text.encode())) for name, text in files.items()]
    return client.post("/import", files=sent, data={"key": key} if key else None).text


def totals(shown):
    found = re.findall(r"<dt>([^<]+)</dt> <dd>(\d+)</dd>", shown)
    return {name: int(n) for name, n in found if n != "0"}


def boards(response):
    return [int(each) for each in re.findall(r">Board (\d+)</a>", response.text)]


def test_an_import_tells_what_came_of_each_deal_and_a_bad_file_stops_no_other(client):
    upload(client, first=game(1) + game(2) + game(3))
    table = '[ScoreTable "Score_NS"]\n420\n450\n-50\n'
    second = game(1) + game(2, more=table) + game(3, result=8) + game(4)
    shown = upload(client, letter="Dear Sir", second=second, again=game(4))
    assert totals(shown) == {
        "New": 1,
        "Added to": 1,
        "Already there": 2,
        "In conflict": 1,
        "Unreadable": 1,
    }
    assert "letter.pbn is not PBN" in shown
    assert "`" not in shown
    stored = html.unescape(re.search(r'href="([^"]+)">See the deal', shown)[1])
    assert "<title>Board 3 " in client.get(stored).text


def test_a_form_sent_twice_stores_once_and_tells_the_same(alone):
    client, files = alone.client(), {"one": game(1), "copy": game(1)}
    told = [totals(upload(client, key, **files)) for key in ("first", "first", "second")]
    assert told == [*[{"New": 1, "Already there": 1}] * 2, {"Already there": 2}]
    assert boards(client.get("/deals")) == [1]


def test_an_import_of_nothing_says_so(alone):
    assert "Choose a file" in alone.client().post("/import").text


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("event=ETE+coupe", [2, 1]),
        ("event=%25", [3]),
        ("event=winter", []),
        ("room=closed", [3, 2]),
        ("event=été&room=closed", [2]),
        ("board=3", [3]),
        ("since=2026-03-15", [3]),
        ("since=2026-03-14&until=2026-03-14", [2, 1]),
        ("incidents=true", []),
    ],
)
def test_deals_are_found_by_what_a_person_remembers(client, query, expected):
    games = game(1), game(2, room="Closed"), game(3, "100% Cup", "CLOSED", "2026.04.01")
    upload(client, games="".join(games))
    assert boards(client.get(f"/deals?{query}")) == expected


@pytest.mark.parametrize("query", ["board=x", "board=0", "since=March", "room=attic", "after=1"])
def test_a_search_that_cannot_be_read_is_not_taken_for_no_search(client, query):
    upload(client, one=game(1))
    sent = client.get(f"/deals?{query}")
    assert (sent.status_code, boards(sent), 'role="alert"' in sent.text) == (422, [], True)


def test_pages_hold_each_deal_once_in_both_directions_while_more_arrive(client):
    upload(client, many="".join(map(game, range(1, 121))), other=game(7, "Other"))

    def turn(page, way):
        return client.get(html.unescape(re.search(f'rel="{way}" href="([^"]+)"', page.text)[1]))

    first = client.get("/deals?event=coupe")
    upload(client, late=game(121))
    second = turn(first, "next")
    third = turn(second, "next")
    assert [*boards(first), *boards(second), *boards(third)] == list(range(120, 0, -1))
    assert ("102 to 121 of 121" in third.text, 'rel="next"' in third.text) == (True, False)
    assert boards(turn(third, "prev")) == boards(second)


def test_a_long_list_is_counted_only_a_little_way_ahead(alone, monkeypatch):
    monkeypatch.setattr(deals, "_COUNTED", 60)
    upload(client := alone.client(), many="".join(map(game, range(1, 111))))
    first = client.get("/deals").text
    second = client.get(html.unescape(re.search('rel="next" href="([^"]+)"', first)[1])).text
    assert ("1 to 50 of more than 60" in first, "51 to 100 of 110" in second) == (True, True)


def test_the_log_page_shows_the_key_that_signs_and_names_another(client, renonce, tmp_path):
    checkpoint = client.post("/api/checkpoints").content
    told = client.post("/log/verify", files={"file": ("f", checkpoint)}).text
    key = re.search(r"Signed by this computer&#39;s key, (\w{32})", told)[1]
    assert "--key" not in told
    assert key in re.sub("</?span>", "", client.get("/log").text)
    assert client.post("/log/keys", data={"fingerprint": "xyz", "name": "Lyon"}).status_code == 422
    client.post("/log/keys", data={"fingerprint": "AB12 " * 8, "name": "<b>Lyon"})
    assert 'value="&lt;b&gt;Lyon"' in client.get("/log").text


@pytest.mark.parametrize("width", [360, 1200])
def test_the_office_imports_searches_and_erases_only_what_it_was_shown(
    alone, open_page, tmp_path, width
):
    page = open_page(viewport={"width": width, "height": 740})
    texts = {"a.pbn": game(1, more='[North "Dupont"]\n[South "Durand"]\n'), "b.txt": REVOKE}
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    page.goto(f"{alone.url}/import")
    page.get_by_label("Files").set_input_files([tmp_path / name for name in texts])
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("status")).to_contain_text("New 2")
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("New 2")

    page.get_by_role("link", name="Deals", exact=True).click()
    page.get_by_role("searchbox").fill("ete")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("1 to 1 of 1")
    expect(page.locator("tbody")).to_contain_text("Open room")

    for name, answer in (("Dupont", "for good"), ("Durand", "Keep the name")):
        page.goto(f"{alone.url}/log")
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_role("button", name="Show what would be erased").click()
        expect(page.get_by_role("status")).to_contain_text("would be erased: 1")
        expect(page.get_by_role("status")).to_contain_text(f"erasing “{name}”")
        page.get_by_text(answer).click()
        expect(page.get_by_text("for good")).to_have_count(0)
    (deal,) = alone.client().get("/api/deals?board=1&event=Coupe d'Été").json()
    kept = alone.client().get(f"/api/deals/{deal['id']}/history").text
    assert ("Dupont" in kept, "Durand" in kept) == (False, True)


def test_an_imported_scoring_file_links_to_its_session(client):
    sent = {f"week{seed}": usebio(2, 2, seed).decode() for seed in (1, 2)}
    shown = upload(client, "a-key", **sent)
    links = re.findall(r'href="([^"]+)">See the session', shown)
    assert (totals(shown), len(set(links))) == ({"New": 2}, 2)
    assert all(client.get(link).status_code == 200 for link in links)
    assert re.findall(r'href="([^"]+)">See the session', upload(client, **sent)) == links


def test_a_void_deal_is_not_counted_when_its_file_comes_again(client, renonce, tmp_path):
    record, log = tmp_path / "revoke.txt", tmp_path / "log.db"
    record.write_text(REVOKE)
    assert "1 with a revoke" in renonce("import", record, "--db", log).out
    (deal,) = client.get("/api/deals").json()
    renonce("void", deal["id"], "--reason", "A test", "--db", log)
    again = " ".join(renonce("import", record, "--db", log).out.split())
    assert "0 with a revoke, 0 unreadable, 0 stored, 1 already in the log" in again
    assert "with a revoke" not in client.post("/import", data={"text": REVOKE}).text
    assert renonce("report", "events", "--db", log, "--json").lines == []


def test_going_back_to_an_import_shows_its_outcome_again(alone, open_page):
    page = open_page()
    page.goto(f"{alone.url}/import")
    page.locator("textarea").fill(REVOKE)
    page.get_by_role("button", name="Import").click()
    for _ in range(2):
        page.locator(".links a").click()
        page.wait_for_url("**/deals/*")
        page.go_back()
        expect(page.get_by_role("heading", name="1 with a revoke")).to_have_count(1)
    page.goto(f"{alone.url}/deals")
    page.goto(f"{alone.url}/import")
    expect(page.locator(".links")).to_have_count(0)


def test_signing_out_says_that_it_worked(shared):
    client = shared.client("analyst")
    assert client.get("/leave").status_code == 303
    left = client.post("/leave", follow_redirects=True)
    assert (left.status_code, "<h1>You are signed out</h1>" in left.text) == (200, True)
    assert client.get("/").status_code == 401
