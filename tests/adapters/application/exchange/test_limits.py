"""Sealed files that are too large, damaged, or hold what no database could store."""

import json
import os
from hashlib import sha256

import pytest

from renonce.adapters.application.output import LARGEST_SIGNED_FILE
from renonce.adapters.store import parcel, signing

from support.databases import event_count, sql


@pytest.fixture
def written(club):
    deal = club.incident()
    paths = {kind: club.folder / kind for kind in ("log", "dossier", "checkpoint")}
    club("export", "--format", "log", "-o", paths["log"])
    club("dossier", deal, "-o", paths["dossier"])
    club("checkpoint", "-o", paths["checkpoint"])
    return paths | {"parcel": club.parcel()}


def test_json_that_would_fill_the_memory_is_refused(written, federation, monkeypatch):
    monkeypatch.setattr(parcel, "MOST_BRACKETS", 1)
    for kind in ("parcel", "log", "dossier"):
        assert "lists and objects" in federation.refused("import", written[kind])
    assert event_count(federation.location) == 0


def test_a_file_past_its_limit_is_told_so(written, club, monkeypatch):
    os.truncate(written["dossier"], LARGEST_SIGNED_FILE + 1)
    assert "100 MB" in club.refused("verify", written["dossier"])
    os.truncate(written["checkpoint"], signing.LONGEST_CHECKPOINT + 1)
    assert "100000 bytes" in club.refused("verify", "--checkpoint", written["checkpoint"])
    monkeypatch.setattr(parcel, "LARGEST_BUNDLE", 50)
    assert "runs past 50 characters" in club.refused("import", written["log"])


def test_no_parcel_is_written_that_could_not_be_read(club, monkeypatch):
    club.incident()
    monkeypatch.setattr(parcel, "LARGEST_BUNDLE", 50)
    assert "too-large" in club.refused("export", "--format", "cases", "-o", club.folder / "out")
    assert not (club.folder / "out").exists()


def test_large_parts_are_stored_a_few_at_a_time(written, office, monkeypatch):
    for module in ("store.copying", "application.receiving"):
        monkeypatch.setattr(f"renonce.adapters.{module}.LARGEST_PAGE", 1)
    for kind in ("parcel", "log"):
        log = office(f"from-{kind}")
        assert log.one("import", written[kind])["revokes"]
        assert log.one("verify")["ok"]


def test_a_line_given_twice_is_an_altered_export(written, federation, monkeypatch):
    monkeypatch.setattr("renonce.adapters.store.copying._PAGE", 2)
    lines = written["log"].read_text().splitlines(keepends=True)
    written["log"].write_text("".join([*lines[:2], *lines[1:]]))
    assert "altered-file" in federation.refused("import", written["log"])


@pytest.mark.parametrize(
    ("at", "change"),
    [
        (1, {"version": 10**30}),
        (1, {"name": "\ud800"}),
        (-1, {"digest": "\ud800"}),
        (-1, {"value": "\0"}),
    ],
)
def test_an_export_that_no_database_could_hold_is_refused(written, federation, at, change):
    lines = written["log"].read_text().splitlines()[:-1]
    lines[at] = json.dumps(json.loads(lines[at]) | change)
    end = json.dumps({"end": sha256("".join(lines).encode()).hexdigest()})
    written["log"].write_text("\n".join([*lines, end]))
    assert "altered-file" in federation.refused("import", written["log"])


@pytest.mark.parametrize(
    ("command", "damaged"), [("import", "short_ids"), ("import", "texts"), ("restore", "texts")]
)
def test_a_damaged_backup_is_named_and_nothing_is_stored(club, federation, command, damaged):
    club.incident()
    club("backup", "-o", backup := club.folder / "backup")
    ((page, size),) = sql(
        backup,
        "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?",
        damaged,
    )
    with backup.open("r+b") as file:
        file.seek((page - 1) * size + 3)
        file.write(b"\0\0" if damaged == "short_ids" else b"\xff\xff")  # Its count of rows.
    told = federation.refused(command, backup)
    assert (str(backup) in told, federation.location in told) == (True, False)
    assert event_count(federation.location) == 0
