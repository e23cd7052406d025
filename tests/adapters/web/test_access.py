"""Who may do what, and what every request must pass."""

import re

import pytest

from renonce.adapters.web.actions import IN_THE_PLAY

from support import routes
from support.databases import sql

OPEN = [
    "GET /pocket",
    "GET /join/x",
    "POST /join/x",
    "POST /leave",
    "GET /leave",
    "GET /openapi.json",
]
ANYONE_SIGNED_IN = [
    *("GET /", "GET /deals", "GET /reports", "GET /api/incidents", "GET /api/deals"),
    *("GET /reports/roles", "GET /api/reports/roles", "GET /api/reports/roles/csv"),
    *("GET /sessions", "GET /sessions/S", "GET /api/changes", "GET /api/duplicates"),
    *(f"GET /deals/D{each}" for each in ("", "/replay", "/history")),
    *(f"GET /deals/D{each}" for each in ("/line", "/accounts", "/settle")),
    *(
        f"GET /api/deals/D{each}"
        for each in ("", "/history", "/accounts", "/equity", "/effect", "/line")
    ),
    *(f"GET /api/sessions{each}" for each in ("", "/S", "/S/standings")),
]
DIRECTOR_OR_COMMITTEE = [
    *("GET /deals/D/slip", "GET /api/verification"),
    *("GET /log", "POST /log/verify", "POST /log/keys"),
    *("GET /api/deals/D/dossier", "GET /api/deals/D/export"),
    *("GET /api/sessions/S/history", "GET /api/sessions/S/report"),
    *("POST /api/deals/D/statements", "POST /api/deals/D/polls"),
    *("POST /api/deals/D/adoptions", "POST /api/deals/D/lines"),
    *("GET /deals/D/cards", "GET /deals/D/hands", "GET /parcels", "GET /parcels/download"),
    *(f"POST /deals/D/{each}" for each in ("cards", "hands", "accounts", "denial", "settle")),
    *(
        f"{method} /deals/D/cards/{name}"
        for method in ("GET", "POST")
        for name in (*IN_THE_PLAY, "undo")
    ),
    *("GET /deals/D/auction", "POST /deals/D/auction"),
    "POST /parcels",
    *("GET /api/parcel", "PUT /api/import", "POST /api/deals/D/settlement"),
    *("GET /api/keys", "PUT /api/keys/K"),
    *(
        f"{method} /deals/D/do/{name}"
        for method in ("GET", "POST")
        for name in ("statement", "poll", "adopt", "finding")
    ),
]
COMMITTEE = ["POST /api/deals/D/appeal-decision", "GET /deals/D/do/hear", "POST /deals/D/do/hear"]


def every_route(application):
    """Whatever is not listed above is for directors alone, a new route included."""
    for method, route in routes.of(application):
        for path in routes.paths(route, deal="D", session="S"):
            yield f"{method} {path}", route


def test_every_route_declares_who_may_use_it(alone):
    undeclared = {name for name, route in every_route(alone.application) if not routes.right(route)}
    assert undeclared == set(OPEN)


@pytest.mark.parametrize("role", [None, "analyst", "committee", "director"])
def test_each_role_is_refused_what_it_may_not_do_on_every_route(shared, appealed, role):
    every = {name for name, _ in every_route(shared.application)}
    assert every > {*OPEN, *ANYONE_SIGNED_IN, *DIRECTOR_OR_COMMITTEE, *COMMITTEE}
    allowed = {
        None: set(),
        "analyst": set(ANYONE_SIGNED_IN),
        "committee": {*ANYONE_SIGNED_IN, *DIRECTOR_OR_COMMITTEE, *COMMITTEE},
        "director": every - set(COMMITTEE),
    }[role]
    shared.client("director", "Claire").post("/api/sessions", json={"name": "S"})
    client, wrong = shared.client(role), {}
    for route in sorted(every - set(OPEN)):
        method, path = route.replace("/D", f"/{appealed}").split()
        forms = {
            "/parcels/duplicates": {"deal": appealed, "other": appealed},
            f"/deals/{appealed}/joins": {"other": appealed},
            "/sessions/S/calls": {"deal": appealed, "undo": "1"},
        }
        form = forms.get(path)
        response = client.request(method, path, data=form)
        expected = (200, 303, 422) if route in allowed else (403,) if role else (401,)
        if response.status_code not in expected:
            wrong[route] = response.status_code
        if role in (None, "analyst"):
            assert not re.search("Dupont|Claire|Secret", response.text), route
        assert "<b>Secret" not in response.text or path.startswith("/api/")
    assert wrong == {}


def test_an_invitation_is_spent_once_by_a_post_and_stored_hashed(shared, tmp_path):
    link, client = shared.link("Ann", "director"), shared.client()
    assert [client.get(link).status_code, client.get("/").status_code] == [200, 401]
    cookie = client.post(link).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert [client.get("/").status_code, shared.client().post(link).status_code] == [200, 403]
    stored = str(sql(tmp_path / "log.db", "SELECT * FROM access"))
    assert link.rpartition("/")[2] not in stored
    assert client.cookies["renonce-session"] not in stored
    assert shared.client().post(f"/join/{client.cookies['renonce-session']}").status_code == 403


def test_an_invitation_expires_and_access_can_be_withdrawn(shared, renonce, tmp_path):
    assert shared.client().post(shared.link("Ann", "director", hours=0)).status_code == 403
    log = ("--db", tmp_path / "log.db")
    link = renonce("invite", "Bob", "--role", "analyst", "--url", shared.url, *log, "--json").json[
        "link"
    ]
    (client := shared.client()).post(link)
    assert client.get("/").status_code == 200
    renonce("uninvite", "Bob", *log)
    assert client.get("/").status_code == 401


def test_sign_in_attempts_are_limited(shared):
    client = shared.client()
    assert [client.post(f"/join/{n}").status_code for n in range(12)] == [403] * 10 + [429] * 2


def test_an_events_author_is_the_person_signed_in(shared, appealed):
    (first, *_) = shared.client("committee").get(f"/api/deals/{appealed}/history").json()
    assert (first["by"], first["signed_in"]) == ("Claire Arbitre", True)


@pytest.mark.parametrize("mode", ["alone", "shared"])
def test_another_host_or_origin_is_refused_in_both_modes(request, mode):
    client, lines = request.getfixturevalue(mode).client("director"), {"lines": ["board 1"]}
    assert client.get("/", headers={"host": "other.example"}).status_code == 400
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert (
            client.post("/api/deals/new/lines", json=lines, headers={"origin": origin}).status_code
            == 403
        )
    del client.headers["origin"]
    assert client.post("/import", data={"text": "board 1"}).status_code == 403
    assert client.get("/api/deals").json() == []
    assert client.post("/api/deals/new/lines", json=lines).status_code == 200
    assert "default-src 'none'" in client.get("/").headers["content-security-policy"]


def test_without_login_a_forwarded_request_is_refused(alone):
    for name in ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip"):
        assert alone.client().get("/", headers={name: "127.0.0.1"}).status_code == 403


def test_a_large_request_is_refused_even_if_it_hides_its_size(alone):
    chunks = iter([b" " * 100_000] * 3)
    assert alone.client().post("/api/deals/new/lines", content=chunks).status_code == 413
