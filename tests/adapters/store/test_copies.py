"""A plain copy of a log becomes a log of its own before it writes or signs."""

import os
import platform
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from renonce.adapters import api
from renonce.adapters.store import journal, sqlite
from renonce.adapters.store.connect import connect

from support import EAST_RUFFS, ROOT, postgres
from support.databases import sql

INCIDENT = (*EAST_RUFFS, "table 3", "result 9")


@pytest.fixture(autouse=True)
def _in_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def at_computer(tmp_path, monkeypatch):
    def move(name):
        monkeypatch.setattr(platform, "node", lambda: name)
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / name))

    return move


def lineage(location):
    with closing(connect(location)) as database, database.reading() as transaction:
        return journal.lineage(transaction)


def write(location, *lines):
    """Gives the id that the new deal was stamped with."""
    with api.Log(location, user="Ann") as log:
        return log.record("new", *lines or ["board 1"])["origin"]


def remount(path):
    """The file gets another inode, as on a FAT stick."""
    os.replace(shutil.copy(path, "moving"), path)


@pytest.fixture(params=["file", "template", "dump"])
def copied(request):
    """A log with a checkpoint, and a plain copy of it."""
    server = request.param != "file" and request.getfixturevalue("postgres_server")
    original = server.new_database() if server else "a.db"
    write(original)
    with api.Log(original, user="Ann") as log:
        log.checkpoint("before")
    if not server:
        return original, shutil.copy(original, "b.db")
    if request.param == "template":
        name = original.rpartition("/")[2]
        server.administer(f"CREATE DATABASE {name}_2 TEMPLATE {name} OWNER renonce")
        return original, f"{original}_2"
    copy, programs = server.new_database(), postgres.programs()
    subprocess.run([programs / "pg_dump", "-Fc", "-f", "dump", original], check=True)
    subprocess.run([programs / "pg_restore", "-d", copy, "dump"], check=True)
    return original, copy


def test_an_incident_entered_in_both_is_found(copied):
    original, copy = copied
    (first,) = lineage(original)
    with api.Log(copy, user="Bob") as log:
        log.verify(checkpoint="before")
        log.forget("Dupont", dry_run=True)
        log.backup("backup.db")
    assert lineage(copy) == [first]
    second = write(copy, *INCIDENT)
    assert write(original, *INCIDENT) == first != second
    assert (lineage(original), lineage(copy)) == ([first], [first, second])
    with api.Log(original, user="Ann") as ours, api.Log(copy, user="Bob") as theirs:
        theirs.export_cases("parcel")
        ours.import_cases("parcel")
        assert len(ours.duplicates()) == 1
        assert ours.verify(checkpoint="before")["faults"] == []
        assert theirs.verify(checkpoint="before")["faults"] == []


@pytest.mark.parametrize("signing", ["checkpoint", "export_cases"])
def test_a_copy_never_signs_in_the_originals_name(copied, signing):
    original, copy = copied
    with api.Log(copy, user="Bob") as log:
        getattr(log, signing)("signed")
    first, second = lineage(copy)
    assert [first] == lineage(original)
    assert signing != "checkpoint" or Path("signed").read_text().startswith(f"renonce/{second}\n")


@pytest.mark.slow
def test_processes_that_open_a_copy_at_once_agree_on_its_id(copied):
    _, copy = copied
    program = (
        "import sys; from renonce.adapters import api; log = api.Log(sys.argv[1], user='Bob'); "
        "print(flush=True); input(); print(log.record('new', 'board 2')['origin'])"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    writers = [subprocess.Popen([sys.executable, "-c", program, copy], **pipes) for _ in range(3)]
    for each in writers:
        each.stdout.readline()
    for each in writers:
        print(file=each.stdin, flush=True)
    stamped = {each.communicate()[0].strip() for each in writers}
    _, second = lineage(copy)
    assert stamped == {second}


def test_a_copy_at_the_same_path_on_another_computer_is_noticed(at_computer):
    first = write("a.db")
    at_computer("laptop")
    assert write("a.db") != first


def test_a_copy_put_back_over_the_original_is_noticed_each_time():
    ids = [write("a.db")]
    shutil.copy("a.db", "monday.db")
    assert write("a.db") == ids[0]
    for _ in range(2):
        shutil.copyfile("monday.db", "a.db")
        ids.append(write("a.db"))
    assert len(set(ids)) == 3


def test_a_log_that_is_renamed_or_mounted_again_keeps_its_id():
    first = write("a.db")
    os.rename("a.db", "b.db")
    for _ in range(3):
        assert write("b.db") == first
        remount("b.db")
    assert lineage("b.db") == [first]


def test_of_a_moved_log_and_its_copy_only_one_keeps_the_id():
    first = write("a.db")
    shutil.copy("a.db", "b.db")
    os.rename("a.db", "away.db")
    assert write("b.db") == first
    os.rename("away.db", "a.db")
    assert write("a.db") != first


def test_a_stick_carried_between_two_computers_has_one_id_for_each(at_computer):
    ids = []
    for name in ["club", "home"] * 4:
        at_computer(name)
        ids.append(write("a.db"))
        remount("a.db")
    assert ids == lineage("a.db") * 4
    assert ids[0] != ids[1]


def test_a_hard_link_is_the_same_log():
    first = write("a.db")
    os.link("a.db", "b.db")
    with api.Log("b.db", user="Bob") as log:
        assert log.record("new", "board 2")["origin"] == first
        assert not Path("b.db-wal").exists()


def test_copies_of_a_log_from_an_older_release_part_too():
    logs = [shutil.copy(ROOT / "tests/golden/release-0.1.0/sqlite/log.db", e) for e in "ab"]
    (first,) = lineage("a")
    assert len({first, *map(write, logs)}) == 3
    assert [lineage(each)[0] for each in logs] == [first, first]


def test_a_phone_keeps_its_id(at_computer, monkeypatch):
    first = write("a.db")
    monkeypatch.setattr(sqlite, "_ON_A_PHONE", True)
    at_computer("phone")
    remount("a.db")
    assert write("a.db") == first


def test_a_log_with_an_invitation_keeps_its_id_through_a_restore():
    write("a.db")
    with api.Log("b.db", user="Ann") as log:
        log.invite("Bob", role="director", url="http://localhost")
    (own,) = lineage("b.db")
    with api.Log("b.db", user="Ann") as log:
        log.restore("a.db")
    assert write("b.db") == own


def test_an_id_given_up_by_a_log_that_stays_open_is_not_taken_again():
    first = write("a.db")
    shutil.copy("a.db", "monday.db")
    with api.Log("a.db", user="Ann") as log:
        log.record("new", "board 2")
        with closing(sqlite3.connect("monday.db")) as old, closing(sqlite3.connect("a.db")) as live:
            old.backup(live)
        assert log.record("new", "board 3")["origin"] != first
    shutil.copyfile("monday.db", "a.db")
    assert write("a.db") != first


def test_an_open_log_notices_that_its_database_is_now_another(postgres_server):
    url = postgres_server.new_database()
    with api.Log(url, user="Ann") as log:
        (first,) = {log.record("new", "board 1")["origin"] for _ in range(2)}
        sql(url, "UPDATE settings SET value = '1/2/3' WHERE name = 'home'")
        assert log.record("new", "board 2")["origin"] != first


def test_roles_with_different_rights_agree_on_the_id(postgres_server):
    url = postgres_server.new_database()
    first, name = write(url), url.rpartition("/")[2]
    postgres_server.administer("REVOKE EXECUTE ON FUNCTION pg_control_system() FROM PUBLIC", name)
    assert [write(url), write(postgres_server.url(name, "postgres"))] == [first, first]


def test_a_log_that_takes_a_new_id_is_still_one_club():
    first = write("club.db", *INCIDENT)
    assert write(shutil.copy("club.db", "copy.db"), *INCIDENT) != first
    with api.Log("copy.db", user="Ann") as log:
        for as_of in (None, datetime.now(UTC)):
            (club,) = log.report("clubs", as_of=as_of)
            assert (club["club"], club["not_counted"]) == (f"#{first[-8:]}", 2)
