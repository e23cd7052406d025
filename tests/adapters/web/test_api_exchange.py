"""Cases travel through the Python and HTTP interfaces as they do from the command line."""

import pytest

from renonce.adapters import api

from support import EAST_RUFFS

INCIDENT = (*EAST_RUFFS, "result 9", "date 2026-03-17", "table 4", "player E Dupont")


@pytest.fixture
def location(tmp_path):
    return str(tmp_path / "log.db")


@pytest.fixture
def club(tmp_path):
    with api.Log(tmp_path / "club.db", user="Claire") as opened:
        yield opened


@pytest.fixture
def parcel(tmp_path):
    return tmp_path / "cases.renonce"


def put(client, path, **params):
    return client.put("/api/import", params=params, files={"file": (path.name, path.read_bytes())})


def test_a_case_goes_from_python_to_a_committee_and_comes_home_settled(club, log, shared, parcel):
    committee, deal = shared.client("committee"), club.record("new", *INCIDENT)["id"]
    sent = club.export_cases(parcel, deal)
    assert (sent["deals"], sent["sessions"], sent["key"]) == (1, 0, club.keys()[0]["key"])
    assert put(committee, parcel, key="0" * 32).json()["code"] == "wrong-key"
    rehearsed = put(committee, parcel, dry_run=True).json()
    assert (rehearsed["deals"], log.deals()) == ([club.show(deal) | {"fate": "stored"}], [])
    assert put(committee, parcel, key=sent["key"]).json() == rehearsed

    log.decide(deal, ns=12, reason="Twelve")
    club.decide(deal, ns=13, reason="Thirteen")
    club.export_cases(parcel)
    assert put(shared.client("director", "Anne"), parcel).json()["deals"][0]["diverged"]
    asked = {"json": {"keep": "ours", "reason": "Agreed"}, "headers": {"idempotency-key": "one"}}
    first, again = (committee.post(f"/api/deals/{deal}/settlement", **asked) for _ in range(2))
    assert first.json() == again.json()

    assert committee.get("/api/parcel?anonymous=true").status_code == 200
    parcel.write_bytes(committee.get("/api/parcel", params={"deal": deal}).content)
    (home,) = club.import_cases(parcel)["deals"]
    assert (home["fate"], home["ruling"]["ns"][0]["tricks"]) == ("added-to", 12)
    with pytest.raises(api.Refused) as raised:
        club.settle(deal, keep="ours", reason="Again")
    assert raised.value.code == "nothing-to-settle"


def test_both_doors_page_the_changes_name_a_key_and_point_out_a_twin(club, log, shared, parcel):
    client = shared.client("director")
    first, second = (each.record("new", *INCIDENT)["id"] for each in (log, club))
    key = club.export_cases(parcel)["key"]
    twins = [{"deal": second, "duplicate_of": first}]
    assert log.import_cases(parcel)["duplicates"] == twins
    assert client.get("/api/duplicates").json() == log.duplicates() == twins
    assert log.name_key(key[:8], "Lyon")["name"] == put(client, parcel).json()["signer"] == "Lyon"
    assert client.get("/api/keys").json() == log.keys()
    pages = [client.get("/api/changes?limit=10")]
    while pages[-1].links:
        pages.append(client.get(pages[-1].links["next"]["url"]))
    assert (len(pages) > 2, [e for page in pages for e in page.json()]) == (True, log.changes())


def test_what_is_no_parcel_or_is_too_large_is_refused(club, client, tmp_path, parcel):
    club.record("new", *INCIDENT)
    club.backup(tmp_path / "backup")
    assert put(client, tmp_path / "backup").json()["code"] == "not-allowed"
    for size, code in ((0, "cannot-open"), (300_000, "cannot-open"), (20_000_001, "too-large")):
        parcel.write_bytes(b"x\n" * (size // 2))
        assert put(client, parcel).json()["code"] == code
    for path in (tmp_path, tmp_path / "missing"):
        with pytest.raises(api.CannotOpen):
            club.import_cases(path)
