"""From format 1 to today's, on logs that release 0.1.0 wrote."""

import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from renonce.adapters import api
from renonce.adapters.store import migrations

from support.databases import is_postgres, put_first_release_at, sql
from support.processes import open_at_once

EVENTS = "SELECT originator_id, originator_version, topic, state FROM stored_events ORDER BY 1, 2"
# Dies at the statement of that number, counting from the start of the upgrade.
KILLED_AT = """
import itertools, os, sys
from renonce.adapters import api
from renonce.adapters.store import postgres, sqlite
location, last, counted = sys.argv[1], int(sys.argv[2]), itertools.count(1)
for kind in (postgres._PostgresTransaction, sqlite._SQLiteTransaction):
    def rows(self, statement, *parameters, rows=kind.rows):
        found = rows(self, statement, *parameters)
        if statement.startswith(("CREATE", "DELETE")) and next(counted) == last:
            os.kill(os.getpid(), 9)
        return found
    kind.rows = rows
api.Log(location, user="Ann")
"""


@pytest.fixture
def old(location):
    put_first_release_at(location)
    return location


def format_of(location):
    return int(sql(location, "SELECT value FROM settings WHERE name = 'schema'")[0][0])


def copies(location):
    return sorted(Path(location).parent.glob("log.db.*"))


def test_opening_upgrades_a_log_and_changes_no_event(old, renonce):
    before = sql(old, EVENTS)
    assert (format_of(old), renonce("verify", "--db", old).code) == (1, 0)
    assert (format_of(old), sql(old, EVENTS)) == (migrations.FORMAT, before)


@pytest.mark.slow
@pytest.mark.parametrize("statement", [1, 3, 5])
def test_a_kill_in_the_upgrade_leaves_the_old_format_whole(old, renonce, statement):
    before = sql(old, EVENTS)
    killed = subprocess.run([sys.executable, "-c", KILLED_AT, old, str(statement)])
    assert (killed.returncode, format_of(old)) == (-signal.SIGKILL, 1)
    assert (renonce("verify", "--db", old).code, sql(old, EVENTS)) == (0, before)


@pytest.mark.slow
def test_processes_that_open_an_old_log_at_once_upgrade_it_once(old, renonce):
    before = len(sql(old, EVENTS))
    assert open_at_once(old, 3) == [0, 0, 0]
    assert renonce("verify", "--db", old, "--json").json["events"] == before + 6
    assert is_postgres(old) or len(copies(old)) == 1


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
def test_a_file_is_copied_aside_first_and_never_over_another(old, renonce):
    before, taken = sql(old, EVENTS), Path(f"{old}.format-1")
    taken.write_text("somebody else's")
    api.Log(old, user="Ann").close()
    assert copies(old) == [taken, copy := Path(f"{old}.format-1.2")]
    assert (taken.read_text(), format_of(copy), sql(copy, EVENTS)) == ("somebody else's", 1, before)
    assert str(copy) in renonce("forget", "Amélie Durand", "--db", old).out


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
def test_a_log_that_cannot_be_copied_aside_is_not_upgraded(old, renonce, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr("renonce.adapters.store.upgrade_copies.copy", full)
    ran = renonce("verify", "--db", old)
    assert (ran.code, "disk is full" in ran.err, format_of(old), copies(old)) == (2, True, 1, [])


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
def test_an_old_log_that_may_not_be_written_is_read_whole(old, renonce, monkeypatch):
    monkeypatch.setattr("os.access", lambda path, _: str(path) != old)
    assert renonce("verify", "--db", old, "--json").json["deals"] > 0
    assert "readonly" in renonce("record", "new", "board 1", "--db", old).err
    assert (format_of(old), copies(old)) == (1, [])


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
def test_restoring_an_old_backup_leaves_it_as_it_was(old, renonce, tmp_path):
    before = Path(old).read_bytes()
    assert renonce("restore", old, "--db", tmp_path / "new.db", "--json").json["deals"] > 0
    assert (Path(old).read_bytes(), copies(old)) == (before, [])


def test_an_analysts_view_survives_new_columns(old):
    sql(old, "CREATE VIEW mine AS SELECT id FROM deals")
    sql(old, "ALTER TABLE deals DROP COLUMN departures")
    sql(old, "UPDATE settings SET value = '0' WHERE name = 'tables'")
    before = sorted(sql(old, "SELECT * FROM mine"))
    api.Log(old, user="Ann").close()
    assert sorted(sql(old, "SELECT * FROM mine")) == before
    assert sql(old, "SELECT min(departures), min(cards) FROM deals") == [(0, 0)]
