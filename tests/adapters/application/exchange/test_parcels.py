"""Cases go from log to log whole, or not at all."""

import random
from datetime import UTC, datetime

import pytest

from renonce.adapters.store import parcel as parcels

from support import ROOT
from support.databases import event_count, sql
from support.logs import unpacked
from support.pbn_session import pbn

NAMED = ("player E Émile Dupont", "statement E Dupont says that he was hurried")


def test_a_case_is_appealed_elsewhere_comes_home_and_is_counted(office, location):
    club, committee, federation = office("Claire", location), office("Marc"), office("Fede")
    deal = club.incident(*NAMED)
    club("decide", deal, "--no-damage")
    club("checkpoint", "-o", club.folder / "before")
    committee.incident()
    assert club.send(committee, deal) == club("show", deal)
    committee("appeal", "lodge", deal, "--side", "ns", "--grounds", "Too little")
    committee("appeal", "decide", deal, "--outcome", "varied", "--tricks", 12, "--reason", "Entry")
    (home,) = committee.send(club, deal)
    assert (home["ruling"]["ns"][0]["tricks"], home["diverged"]) == (12, False)
    assert home == committee.one("show", deal)
    assert club.one("verify", "--checkpoint", club.folder / "before")["ok"]
    (counted,) = club.send(federation, "--anonymous")
    assert (counted["ruling"], counted["origin"]) == (home["ruling"], home["origin"])
    assert federation.one("verify")["ok"]
    assert federation("sql", "SELECT outcome FROM appeals") == [{"outcome": "varied"}]


def test_a_second_import_and_a_dry_run_change_nothing(club, committee):
    deal, own = club.incident(), committee.incident()
    parcel, before = club.parcel(), event_count(committee.location)
    assert committee.one("import", parcel, "--dry-run")["id"] == deal
    assert event_count(committee.location) == before
    committee("import", parcel)
    after = event_count(committee.location)
    committee("import", parcel)
    committee.send(committee)
    assert event_count(committee.location) == after
    assert committee.one("show", own)["origin"] != committee.one("show", deal)["origin"]


def test_the_history_says_when_each_part_came_and_who_signed_for_it(club, committee):
    deal = club.incident()
    club.send(committee)
    committee("record", deal, "statement N I saw it")
    committee("keys", club.key[:8], "Lyon club")
    committee("rebuild")
    *came, own = committee("history", deal)
    assert {(e["arrived"]["key"], e["arrived"]["signer"]) for e in came} == {
        (club.key, "Lyon club")
    }
    assert (own["arrived"], came[0]["by"]) == (None, "Claire")


def test_another_signer_than_the_one_expected_is_refused(club, committee):
    club.incident()
    parcel = club.parcel()
    assert "wrong-key" in committee.refused("import", parcel, "--key", committee.key)
    club("backup", "-o", club.folder / "copy")
    assert "wrong-key" in committee.refused("import", club.folder / "copy", "--key", club.key)
    assert len(committee("import", parcel, "--key", club.key.upper())) == 1


def test_a_parcel_with_any_byte_changed_or_cut_short_is_refused_by_name(club, committee):
    club.incident()
    committee.incident()
    whole, before = club.parcel().read_bytes(), event_count(committee.location)
    path = club.folder / "damaged.renonce"
    for at in (0, 15, 17, len(whole) - 1, len(whole) - 70, *random.Random(1).sample(range(999), 9)):
        for content in (whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :], whole[:at]):
            path.write_bytes(content)
            code, _, told = committee.run("import", path)
            assert (bool(code), path.name in told) == (True, True)
    path.write_bytes(whole.replace(b"parcel ", b"parcel 9", 1))
    assert "newer-release" in committee.refused("import", path)
    assert event_count(committee.location) == before


def test_a_parcel_that_unpacks_past_the_limit_leaves_nothing(club, committee, monkeypatch):
    for _ in range(3):
        club.incident()
    parcel = club.parcel()
    monkeypatch.setattr("renonce.adapters.application.receiving._PAGE", 1)
    monkeypatch.setattr(parcels, "LARGEST", len(unpacked(parcel)) - 100)
    assert "too-large" in committee.refused("import", parcel)
    assert event_count(committee.location) == 0


def test_an_anonymous_parcel_holds_no_text_and_a_named_one_fills_it_in(club, federation):
    deal = club.incident(*NAMED)
    parcel = club.parcel("--anonymous")
    salts = [salt.hex() for (salt,) in sql(club.location, "SELECT salt FROM texts")]
    assert not any(secret in unpacked(parcel) for secret in ("Dupont", "Claire", *salts))
    federation("import", parcel)
    federation("rebuild")
    assert "Dupont" not in federation.told(deal)
    club.send(federation)
    federation("import", parcel)
    assert federation.told(deal) == club.told(deal)
    sql(federation.location, "DELETE FROM texts WHERE value = 'Émile Dupont'")
    assert federation.run("verify")[0] == 1


def test_an_erased_name_does_not_come_back_and_travels_to_every_case_sent(club, committee):
    ours, theirs = club.incident(*NAMED), committee.incident(*NAMED)
    club.exchange(committee)
    stale = committee.parcel()
    club("forget", "Dupont", "--yes")
    club.exchange(committee)
    club("import", stale)
    committee("import", stale)
    assert "Dupont" not in club.told(ours) + club.told(theirs) + committee.told(ours)
    assert "Dupont" not in committee.told(theirs)
    assert (club.one("verify")["ok"], committee.one("verify")["ok"]) == (True, True)


@pytest.mark.parametrize("command", ["dossier DEAL", "backup", "export --format log"])
def test_a_dossier_a_backup_and_an_export_go_into_a_log_in_use(club, committee, command):
    deal, own = club.incident(*NAMED), committee.incident()
    club(*command.replace("DEAL", deal).split(), "-o", club.folder / "sent")
    assert committee("import", club.folder / "sent") == club("show", deal)
    assert committee.told(deal) == club.told(deal)
    assert committee.one("show", own)["id"] == own


def test_a_dossier_of_the_first_release_can_be_carried_on(committee, federation):
    (dossier,) = ROOT.glob("tests/golden/release-*/sqlite/dossier.signed")
    case = committee.one("import", dossier)
    assert committee.one("show", case["id"]) == case
    assert committee.send(federation) == [case]
    assert case["origin"] in dossier.read_text(encoding="utf-8")


def test_a_folder_of_deals_does_not_bring_the_logs_that_lie_in_it(club, committee, tmp_path):
    club.incident()
    (folder := tmp_path / "deals").mkdir()
    club("backup", "-o", folder / "copy.db")
    (folder / "one.txt").write_text("board 3\ncontract 3NT S\nresult 9\n")
    assert [each["board"] for each in committee("import", folder)] == [3]


def test_since_sends_what_was_written_arrived_or_was_erased_since(club, committee):
    _, added, erased, came = (
        club.incident(),
        club.incident(),
        club.incident(*NAMED),
        committee.incident(),
    )
    time = datetime.now(UTC).isoformat()
    club("decide", added, "--no-damage")
    club("forget", "Dupont", "--yes")
    committee.send(club)
    assert [each["id"] for each in club.send(committee, "--since", time)] == [added, erased, came]


def test_one_incident_entered_in_two_logs_is_pointed_out_until_one_is_void(club, committee):
    where = ("date 2026-03-17", "table 4")
    first, _ = club.incident(*where), club.incident("date 2026-03-17", "table 5")
    second = committee.incident(*where)
    committee.send(club)
    assert f"join {first[-8:]} {second[-8:]}" in club.warned
    assert club("duplicates") == [{"deal": second, "duplicate_of": first}]
    club("void", second, "--duplicate-of", first, "--reason", "Twice")
    club.send(committee)
    assert (club("duplicates"), committee.one("show", second)["state"]) == ([], "void")


def test_a_deal_takes_its_session_and_results_along(club, federation):
    (club.folder / "evening.pbn").write_bytes(pbn())
    session = club.one("session", "load", "new", club.folder / "evening.pbn")["id"]
    deal = club.one("record", "new", "--session", session, "board 1", "table 3", "revoke E")["id"]
    club.send(federation, deal, "--anonymous")
    assert federation("sql", "SELECT count(*) AS n FROM results") == [{"n": 6}]
    assert federation.one("session", "show", session)["incidents"] == [deal]
    assert federation("session", "standings", session) == club("session", "standings", session)


def test_changes_goes_on_from_a_cursor_with_no_gap_or_repeat(office, location):
    club, committee = office("Claire", location), office("Marc")
    deal = club.incident()
    first = club("changes")
    club.send(committee)
    club("record", deal, "statement N Yes")
    committee("record", deal, "statement E No")
    committee.send(club)
    rest = club("changes", "--after", first[-1]["cursor"])
    assert first + rest == club("changes")
    seals = [each["seal"] for each in first + rest if each["deal"] == deal]
    assert sorted(seals) == sorted(each["seal"] for each in club("history", deal))


def test_a_name_that_was_only_left_out_is_not_called_erased(office, tmp_path):
    club, federation = office("Claire"), office("Fede")
    deal = club.incident("event Spring Cup", "player N Dupont", "player S Roux")
    club("decide", deal, "--tricks", 12, "--reason", "The clubs run")
    club.send(federation, "--anonymous")
    federation("dossier", deal, "-o", tmp_path / "case.html")
    pages = [federation.run(command, deal)[1] for command in ("show", "history", "slip")]
    for shown in (*pages, (tmp_path / "case.html").read_text(encoding="utf-8")):
        assert "[left out]" in " ".join(shown.split())
        assert not any(mark in shown for mark in ("[erased]", "░", "█"))
    assert federation.one("show", deal)["details"]["event"] is None

    club("forget", "Dupont")
    club.send(federation, "--anonymous")
    assert "North: [erased] South: [left out]" in federation.told(deal)
