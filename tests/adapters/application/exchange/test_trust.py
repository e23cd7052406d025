"""Whose file may change what a log holds, and whose names and erasures travel."""

import sqlite3
from contextlib import closing
from itertools import permutations

import pytest

from renonce.adapters import api

from support import ROOT
from support.logs import unpacked
from support.pbn_session import BOARD_ONE, pbn
from support.scoring_files import usebio

TUESDAY = ROOT / "examples" / "tuesday.xml"
REVOKE = ("board 7", "table 3", "revoke E trick 3 won-by E later 2", "result 9")


@pytest.fixture
def club(office, location):
    return office("Claire", location)


@pytest.fixture
def stranger(office):
    return office("Stranger")


def ruled_in_a_session(log):
    session = log.one("session", "load", "new", TUESDAY)["id"]
    deal = log.one("record", "new", "--session", session, *REVOKE)["id"]
    log("decide", deal, "--no-damage")
    return session, deal


def amend(log, deal):
    log("amend", deal, "--cause", "new-fact", "--not-proven", "--reason", "So I say")


def test_a_stranger_brings_new_cases_and_may_send_them_again(club, stranger):
    ruled_in_a_session(stranger)
    parcel = stranger.parcel()
    assert [len(club("import", parcel)) for _ in range(2)] == [1, 1]


def test_a_stranger_changes_no_ruling_and_his_whole_file_is_refused(club, stranger):
    session, deal = ruled_in_a_session(club)
    club("session", "close", session)
    stranger("import", club.parcel("--anonymous"))
    stranger.incident()
    amend(stranger, deal)
    before, parcel = club("changes"), stranger.parcel()
    for options in ((), ("--dry-run",)):
        told = club.refused("import", parcel, *options)
        assert all(
            each in told for each in ("[unknown-signer]", stranger.key, deal[-8:], "So I say")
        )
    assert club("changes") == before
    assert stranger.key not in str(club("keys"))


@pytest.mark.parametrize("how", ["accept", "key", "name", "own"])
def test_the_ways_to_accept_a_key(club, stranger, how, tmp_path):
    deal = club.incident()
    club.send(stranger)
    if how == "own":
        (tmp_path / "Stranger.pem").symlink_to(tmp_path / "Claire.pem")
    stranger("void", deal, "--reason", "Twice")
    if how == "name":
        club("keys", stranger.key, "My phone")
    options = {"accept": ["--accept"], "key": ["--key", stranger.key]}.get(how, [])
    assert club.one("import", stranger.parcel(), *options)["state"] == "void"
    stranger("void", deal, "--undo")
    assert club.run("import", stranger.parcel())[0] == (how in ("accept", "key"))


@pytest.mark.parametrize(
    "command", [("backup",), ("export", "--format", "log"), ("dossier", "DEAL")], ids=str
)
def test_no_other_kind_of_file_gets_round_it(club, stranger, command, tmp_path):
    deal = club.incident()
    club.send(stranger)
    stranger("decide", deal, "--no-damage")
    stranger(*(each.replace("DEAL", deal) for each in command), "-o", tmp_path / "sent")
    assert "[unknown-signer]" in club.refused("import", tmp_path / "sent")
    assert club.one("import", tmp_path / "sent", "--accept")["state"] == "ruled"


def test_a_new_ruling_in_a_held_session_changes_its_standings(club, stranger):
    session = club.one("session", "load", "new", TUESDAY)["id"]
    club.send(stranger)
    deal = stranger.one("record", "new", "--session", session, *REVOKE)["id"]
    stranger("decide", deal, "--no-damage")
    standings = club("session", "standings", session)
    assert "joins a session" in club.refused("import", stranger.parcel(deal))
    assert club("session", "standings", session) == standings


def test_a_new_session_under_a_held_deal_changes_it(club, stranger, tmp_path):
    _, deal = ruled_in_a_session(stranger)
    stranger("dossier", deal, "-o", tmp_path / "dossier")
    club("import", tmp_path / "dossier")
    assert "take its hands and scores" in club.refused("import", stranger.parcel())


def test_a_strangers_erasure_hidden_in_a_folder_erases_nothing(club, stranger, tmp_path):
    deal = club.incident("player S Dupont")
    club.send(stranger)
    stranger("forget", "Dupont")
    (inbox := tmp_path / "inbox").mkdir()
    stranger.parcel().rename(inbox / "hands.pbn")
    (inbox / "later.pbn").write_bytes(pbn())
    assert "Names and texts erased: 1" in club.refused("import", inbox)
    assert "Dupont" in club.told(deal)
    assert len(club("deals")) == 3


def test_a_strangers_erasure_neither_travels_on_nor_keeps_a_name_out(club, stranger, federation):
    deal = club.incident("player S Dupont")
    club.send(stranger)
    stranger("forget", "Dupont")
    federation("import", stranger.parcel())
    federation.send(club)
    assert "Dupont" in club.told(deal)
    club.send(federation)
    assert "Dupont" in federation.told(deal)


def test_a_log_that_moves_in_brings_no_accepted_key(club, stranger, tmp_path):
    deal = stranger.incident()
    stranger("keys", stranger.key, "Trust me")
    stranger("export", "--format", "log", "-o", tmp_path / "whole")
    club("import", tmp_path / "whole")
    stranger("void", deal, "--reason", "Gone")
    assert "[unknown-signer]" in club.refused("import", stranger.parcel())
    club("keys", stranger.key, "Trust me")
    assert club.one("import", stranger.parcel())["state"] == "void"


def test_an_erasure_reaches_a_deal_opened_on_a_phone_in_any_order(club, office):
    phone = office("Phone")
    deal = phone.incident("player S Dupont")
    named = [phone.parcel()]
    phone.send(club)
    named.append(club.parcel())
    club("forget", "Dupont")
    for number, order in enumerate(permutations([*named, club.parcel()])):
        log = office(f"Log{number}")
        for sender in (club, phone):
            log("keys", sender.key, sender.name)
        for parcel in order:
            log("import", parcel)
        assert "Dupont" not in log.told(deal)
        assert log.one("verify")["ok"]


def test_an_erasure_counts_once_its_key_is_accepted(club, federation):
    deal = club.incident("player S Dupont")
    older = club.parcel()
    club("forget", "Dupont")
    federation("import", club.parcel())
    federation("import", older, "--accept")
    assert "Dupont" not in federation.told(deal)
    assert federation.one("verify")["ok"]


def test_a_parcel_of_one_deal_has_only_its_own_players(club, committee, tmp_path):
    (file := tmp_path / "evening.pbn").write_bytes(pbn())
    session = club.one("session", "load", "new", file)["id"]
    deal = club.one("record", "new", "--session", session, "board 1", "table 2", *REVOKE[2:])["id"]
    sent = unpacked(parcel := club.parcel(deal))
    assert [name in sent for name in ("Ada Ames", "Cy Cole", "Ed Eames")] == [False, True, False]
    committee("import", parcel)
    standings = ("session", "standings", session)
    assert committee(*standings) == club(*standings)
    assert committee.one("verify")["ok"]
    committee.send(club)
    assert "Ada Ames" in unpacked(club.parcel("--session", session))


def test_every_history_says_who_signed(club, committee, tmp_path):
    session, deal = ruled_in_a_session(committee)
    committee.send(club)
    assert {each["arrived"]["key"] for each in club("session", "history", session)} == {
        committee.key
    }
    assert committee.key in club.run("session", "history", session)[1].replace("\n", "")
    club("dossier", deal, "-o", tmp_path / "dossier")
    assert f"signed by key {committee.key}" in (tmp_path / "dossier").read_text()


def test_python_is_told_the_same(club, stranger):
    deal = club.incident()
    club.send(stranger)
    stranger("void", deal, "--reason", "Twice")
    parcel = stranger.parcel()
    assert club.key
    with api.Log(club.location, user="Claire") as log:
        for take in (log.import_cases, log.import_files):
            with pytest.raises(api.UnknownSigner, match=deal[-8:]):
                take(parcel)
        (change,) = log.import_cases(parcel, accept=True)["changes"]
    assert "Twice" in change


def test_an_erasure_that_arrives_says_what_it_could_not_remove(office, committee, monkeypatch):
    monkeypatch.setattr("renonce.adapters.store.sqlite.WAIT_SECONDS", 0.1)
    sender = office("Lyon")
    sender.incident("player S Dupont")
    sender.send(committee)
    sender("forget", "Dupont")
    with closing(sqlite3.connect(committee.location)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM texts")
        code, told, _ = committee.run("import", sender.parcel(), "--accept")
    assert (code, "reading the log" in told) == (1, True)


def test_a_stranger_adds_a_call_to_an_open_session_but_not_to_a_closed_one(club, stranger):
    session = club.one("session", "load", "new", TUESDAY)["id"]
    club.send(stranger)
    deal = stranger.one("record", "new", "--session", session, *REVOKE)["id"]
    club("session", "close", session)
    assert "joins a session" in club.refused("import", stranger.parcel(deal))
    club("session", "close", session, "--undo")
    assert club.one("import", stranger.parcel(deal))["id"] == deal


def test_our_file_does_not_go_to_a_strangers_scores(club, stranger, tmp_path):
    (ours := tmp_path / "ours.pbn").write_bytes(pbn())
    (his := tmp_path / "his.pbn").write_bytes(pbn(["1 1 1 11 4S S 13", *BOARD_ONE[1:]]))
    session = stranger.one("session", "load", "new", ours)["id"]
    stranger("session", "load", session, his, "--yes")
    club("import", stranger.parcel())
    told = club.refused("session", "load", "new", ours)
    assert all(each in told for each in ("[strangers-session]", session[-8:], stranger.key))
    assert club.one("session", "load", "new", his)["id"] == session
    club("keys", stranger.key, "My phone")
    assert club.one("session", "load", "new", ours)["id"] == session


def test_import_does_not_take_our_scoring_file_to_a_strangers_scores(club, stranger, tmp_path):
    (ours := tmp_path / "ours.xml").write_bytes(usebio(2, 2, seed=1, hands=False))
    (his := tmp_path / "his.xml").write_bytes(usebio(2, 2, seed=2, hands=False))
    session = stranger.one("session", "load", "new", ours)["id"]
    stranger("session", "load", session, his, "--yes")
    club("import", stranger.parcel())
    for options in ([], ["--dry-run"]):
        code, _, told = club.run("import", ours, *options)
        assert (code, "with other scores" in " ".join(told.split())) == (2, True)


def test_a_senders_older_parcel_does_not_undo_his_own_erasure(club, federation):
    deal = club.incident("player S Dupont")
    older = club.parcel()
    club("forget", "Dupont")
    for parcel in (club.parcel(), older):
        federation("import", parcel)
    assert "Dupont" not in federation.told(deal)
    assert federation.one("verify")["ok"]
