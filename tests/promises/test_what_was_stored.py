"""Whatever a release stored opens whole, and can be carried on."""

import json

import pytest

from promises import season
from promises.comparing import differences
from promises.doors import Script, serving
from renonce.adapters import api

from support.databases import sql


def changed_figures(old, script):
    now = season.figures(script)
    return differences({part: old.then[part] for part in now}, now)


def newer_than_checkpoint(old, script):
    verified = script.one("verify", "--checkpoint", old.folder / "checkpoint")
    assert verified["ok"]
    return verified["newer"]


def test_it_holds_every_kind_of_event_of_its_day(old):
    (count,) = sql(old.location, "SELECT count(DISTINCT topic) FROM stored_events")[0]
    assert count >= 45


def test_summaries_histories_and_rows_are_as_they_were(old):
    assert changed_figures(old, old.script) == []
    old.script("rebuild")
    assert differences(old.then["rows"], season.analysts_rows(old.script)) == []


def test_names_and_words_are_kept_and_the_erased_stay_erased(old):
    history = old.script("history", old.then["deals"]["appealed twice"])
    told = " ".join(each["text"] for each in history)
    for words in ("Amélie Durand", "Clubs cut off", "Too generous", "Three in five", "Luc Petit"):
        assert words in told
    assert season.ERASED not in told


def test_python_shows_what_the_command_line_showed(old):
    with api.Log(old.location, user="Ann") as log:
        now = {deal: log.show(deal) for deal in old.then["summaries"]}
    assert differences(old.then["summaries"], now) == []


def test_its_seals_and_checkpoint_verify(old):
    assert newer_than_checkpoint(old, old.script) == 0


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"], ids=["one", "other"])
@pytest.mark.parametrize("name", ["dossier.signed", "anonymous-dossier.signed"])
def test_its_dossiers_verify_with_no_log(renonce, release, kind, name):
    then = json.loads((release / kind / "figures.json").read_bytes())
    summary = then["summaries"][then["deals"]["appealed twice"]]
    found = renonce("verify", release / kind / name, "--json").json
    assert (found["ok"], found["id"], found["version"]) == (True, summary["id"], summary["version"])


def test_nothing_that_it_imported_is_imported_twice(old, release):
    again = old.script("import", release / "imported")
    assert len({each["id"] for each in again}) == len(again) >= 16
    assert {each["id"] for each in again} <= old.then["summaries"].keys()
    assert newer_than_checkpoint(old, old.script) == 0


def test_its_ruling_can_be_amended_and_appealed(old):
    deal = old.then["deals"]["ruled"]
    answer = "--tricks", 11, "--reason", "An entry was lost"
    amended = old.script.one("amend", deal, "--cause", "new-fact", *answer)
    assert [share["tricks"] for share in amended["ruling"]["ns"]] == [11]
    lodged = old.script.one("appeal lodge", deal, "--side", "ew", "--grounds", "No entry")
    assert lodged["state"] == "under-appeal"
    assert newer_than_checkpoint(old, old.script) == 2


def test_its_pending_appeal_can_be_decided(old):
    deal = old.then["deals"]["under appeal"]
    answer = "--outcome", "varied", "--tricks", 11, "--reason", "The entry was there"
    decided = old.script.one("appeal decide", deal, *answer)
    assert [each["outcome"] for each in decided["appeals"]] == ["referred-back", "varied"]
    assert [share["tricks"] for share in decided["ruling"]["ew"]] == [11]
    assert newer_than_checkpoint(old, old.script) == 1


def test_its_events_and_fixes_can_be_fixed_by_version(old):
    deal, script = old.then["deals"]["fixed"], old.script
    history = old.then["histories"][deal]
    result = next(each for each in history if each["event"].startswith("result-agreed"))
    doubling = next(each for each in history if each["event"].startswith("record-fixed"))
    before = script.one("show", deal)
    assert (before["contract"], before["table"]["tricks"]) == ("3NTX", 7)

    script("fix", deal, result["version"], "result 5", "--reason", "Recounted")
    after = script.one("fix", deal, doubling["version"], "--strike", "--reason", "No double")
    assert (after["contract"], after["table"]["tricks"]) == ("3NT", 5)
    assert script.one("show", deal, "--at", before["version"])["table"] == before["table"]
    assert newer_than_checkpoint(old, script) == 2


def test_its_names_can_be_erased_and_it_can_be_signed_again(old, tmp_path):
    deal, script = old.then["deals"]["appealed twice"], old.script
    script("forget", "Amélie Durand")
    assert not any("Amélie" in each["text"] for each in script("history", deal))
    script("checkpoint", "-o", tmp_path / "checkpoint")
    script("dossier", deal, "-o", tmp_path / "dossier.signed")
    assert script.one("verify", "--checkpoint", tmp_path / "checkpoint")["newer"] == 0
    assert script.one("verify", tmp_path / "dossier.signed")["id"] == deal
    assert newer_than_checkpoint(old, script) == 1


def test_its_invitations_and_sign_ins_hold(old):
    sql(old.location, "UPDATE access SET expires = '2999' || substr(expires, 5)")
    with serving(old.location) as client:
        assert client(old.then["invitation"]).get("/log").status_code == 200
        director = client()
        director.headers["authorization"] = f"Bearer {old.then['session']}"
        sent = old.then["deals"]["sent over the web"]
        assert director.get(f"/api/deals/{sent}").json()["id"] == sent
    assert newer_than_checkpoint(old, old.script) == 1, "only the sign-in"


@pytest.mark.parametrize(
    ("command", "name"), [("import", "export.jsonl"), ("restore", "backup.db")]
)
def test_its_export_and_backup_give_the_same_log(old, release, renonce, request, command, name):
    if old.location.startswith("postgresql"):
        script = Script(renonce, request.getfixturevalue("postgres_server").new_database())
    else:
        script = Script(renonce, old.folder / "empty.db")
    script(command, old.folder / name)
    assert changed_figures(old, script) == []
    script("import", release / "imported")
    assert newer_than_checkpoint(old, script) == 0
