"""Sessions over HTTP."""

from renonce.adapters.web.guard import LARGEST_REQUEST, LARGEST_UPLOAD

from support.usebio_session import REVOKE, club_file


def load(client, content):
    return client.post("/api/sessions/new/files", files={"file": ("club.xml", content)})


def test_an_evening_runs_from_the_upload_to_its_closing(client):
    session = load(client, club_file()).json()["id"]
    base = f"/api/sessions/{session}"
    deal = client.post("/api/deals/new/lines", json={"lines": REVOKE, "session": session}).json()
    assert client.post(f"{base}/closing", json={}).json()["code"] == "session-unfinished"
    client.post(f"/api/deals/{deal['id']}/ruling", json={"equity": "no-damage"})
    assert client.get(base).json()["to_key"][0]["keyed"] == {"tricks": 9, "score_ns": -50}
    assert client.get(f"{base}/standings").json()[0]["entry"] == "1"
    assert client.get(f"{base}/standings?before_rulings=true").json()[0]["entry"] == "4"
    assert "Key in" in client.get(f"{base}/report").text
    assert client.post(f"{base}/closing", json={}).json()["closed"]


def test_a_retry_records_nothing_more(alone):
    client, key = alone.client(), {"idempotency-key": "once"}
    for _ in range(2):
        client.post("/api/sessions", json={"name": "Tuesday"}, headers=key).raise_for_status()
        client.post("/api/sessions/Tuesday/posting", json={}, headers=key).raise_for_status()
    assert len(client.get("/api/sessions/Tuesday/history").json()) == 2


def test_the_list_is_paged_and_an_unknown_session_is_not_found(client):
    for name in "ABC":
        client.post("/api/sessions", json={"name": name})
    first = client.get("/api/sessions?limit=2")
    rest = client.get(first.links["next"]["url"])
    assert [each["name"] for each in first.json() + rest.json()] == ["C", "B", "A"]
    assert client.get("/api/sessions/Z").status_code == 404


def test_a_file_may_be_larger_than_a_request_but_not_than_an_upload(client):
    assert load(client, club_file() + b" " * LARGEST_UPLOAD).status_code == 413
    assert load(client, club_file()[:-40]).status_code == 422
    assert client.get("/api/sessions").json() == []
    assert load(client, club_file() + b" " * LARGEST_REQUEST).json()["results"] == 6
