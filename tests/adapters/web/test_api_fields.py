"""No route of the API ignores a field, and a dry run never writes."""

import pytest

from support import EAST_RUFFS
from support.scoring_files import usebio
from support.server import new_deal

TEXT = {"text": "\n".join(EAST_RUFFS)}


def refuses(answer, name):
    said = answer.json() if answer.status_code == 422 else {}
    return said.get("code") == "invalid-value" and f"does not take {name}" in said["detail"]


def test_every_route_refuses_a_field_that_it_does_not_know(client):
    deal = new_deal(client, EAST_RUFFS)
    session = client.post("/api/sessions", json={"name": "Tuesday"}).json()["id"]
    before, described = client.get("/api/changes").json(), client.get("/openapi.json").json()
    tried, ignored = 0, []
    for route, methods in described["paths"].items():
        path = route.format(deal=deal, session=session, name="events", key="K")
        for method, operation in methods.items():
            stray = {"dry-run": "true"}
            takes = operation.get("requestBody", {}).get("content", ())
            form = {"data": stray, "files": {"file": ("club.xml", usebio(3, 2))}}
            body = form if "multipart/form-data" in takes else {"json": stray}
            for sent in ({"params": stray}, body):
                tried += 1
                if not refuses(client.request(method, path, **sent), "dry-run"):
                    ignored.append((method, route, *sent))
    assert (ignored, tried > 80) == ([], True)
    assert client.get("/api/changes").json() == before


def test_every_object_in_a_json_body_is_closed(alone):
    described = alone.client().get("/openapi.json").json()

    def objects(part):
        if isinstance(part, dict):
            if "$ref" in part:
                part = described["components"]["schemas"][part["$ref"].rpartition("/")[2]]
            if part.get("type") == "object":
                yield part
            part = list(part.values())
        for each in part if isinstance(part, list) else ():
            yield from objects(each)

    bodies = [
        operation.get("requestBody", {}).get("content", {}).get("application/json")
        for methods in described["paths"].values()
        for operation in methods.values()
    ]
    closed = {e["title"]: e.get("additionalProperties") is False for e in objects(bodies)}
    assert {"Edit", "Forget", "Pasted"} <= closed.keys()
    assert [title for title in closed if not closed[title]] == []


@pytest.mark.parametrize(
    ("address", "more", "said"),
    [
        ("/api/erasures?dry_run=true", {}, "dry_run"),
        ("/api/erasures?lang=en", {"dryrun": True}, "dryrun"),
    ],
)
def test_a_misspelt_or_misplaced_dry_run_erases_nothing(client, address, more, said):
    deal = new_deal(client, ["player S Dupont"])
    assert refuses(client.post(address, json={"name": "Dupont"} | more), said)
    assert "Dupont" in client.get(f"/api/deals/{deal}/history").text


@pytest.mark.parametrize(
    ("query", "more", "status"),
    [
        ("dry_run=true", {}, 200),
        ("dry_run", {}, 422),
        ("dry_run=true&dry_run=false", {}, 422),
        ("", {"dry_run": True}, 422),
        ("key=0123456789abcdef", {}, 422),
    ],
)
def test_an_import_that_is_a_dry_run_or_is_refused_stores_nothing(client, query, more, status):
    assert client.post(f"/api/import?{query}", json=TEXT | more).status_code == status
    assert client.get("/api/changes").json() == []
    assert len(client.post("/api/import", json=TEXT).json()) == 1
    assert len(client.get("/api/deals").json()) == 1


def test_only_a_list_may_be_given_twice(client):
    deal = new_deal(client, EAST_RUFFS)
    parcel = client.get(f"/api/parcel?deal={deal}&deal={deal}").raise_for_status().content
    refused = client.put("/api/import", files=[("file", parcel), ("file", parcel)])
    assert (refused.status_code, "file only once" in refused.json()["detail"]) == (422, True)


def test_a_strangers_dossier_changes_a_deal_only_when_accepted(
    alone, tmp_path, office, monkeypatch
):
    client, sent, dossier = alone.client(), tmp_path / "sent.renonce", tmp_path / "dossier.html"
    deal = new_deal(client, EAST_RUFFS)
    sent.write_bytes(client.get("/api/parcel").content)
    stranger = office("Stranger")
    stranger("import", sent)
    stranger("record", deal, "statement E Sorry")
    stranger("dossier", deal, "-o", dossier)
    monkeypatch.delenv("RENONCE_KEY")

    def post(**query):
        text = {"text": dossier.read_text(encoding="utf-8")}
        answer = client.post("/api/import", json=text, params=query)
        is_stored = "Sorry" in client.get(f"/api/deals/{deal}/history").text
        return None if answer.is_success else answer.json()["code"], is_stored

    assert post() == ("unknown-signer", False)
    assert post(key="0" * 32) == ("wrong-key", False)
    assert post(accept=True, dry_run=True) == (None, False)
    assert post(accept=True) == (None, True)
