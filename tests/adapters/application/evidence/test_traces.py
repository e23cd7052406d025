"""After an erasure the name's bytes are in no data file, or `forget` says what remains."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from renonce.adapters import api
from renonce.adapters.application import erasure
from renonce.adapters.application.context import open_log
from renonce.adapters.errors import Unavailable

from support import ROOT
from support.server import serving

NAME, BYTES = "Nora Zabriskie", b"Zabriskie"
RELEASED = ROOT / "tests" / "golden" / "release-0.1.0" / "sqlite" / "log.db"
IN_THE_RELEASED_LOG = "Amélie Durand"


def holding(folder, wanted=BYTES):
    files = (each for each in Path(folder).rglob("*") if each.is_file())
    return sorted(each.name for each in files if wanted in each.read_bytes())


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    monkeypatch.setattr("renonce.adapters.store.sqlite.WAIT_SECONDS", 0.2)
    monkeypatch.setattr("renonce.adapters.store.postgres.PATIENCE_SECONDS", 0.3)


def record(renonce, location):
    """The name is a player's, an event's, an official's and a key's."""
    commands = [
        *[("record", "new", f"event {NAME} Cup", f"board {n}") for n in (1, 2)],
        ("record", "new", f"player N {NAME}", "player S Marie Stays"),
        *[("invite", NAME, "--role", "committee")] * 2,
        *[("keys", digit * 32, NAME) for digit in "12"],
    ]
    for command in commands:
        ran = renonce(*command, "--db", location)
        assert ran.code == 0, ran.err


@pytest.fixture(scope="module")
def server(own_postgres_server):
    """The server is not shared, since an open transaction holds back all of its databases."""
    started = own_postgres_server
    started.options += " -c max_prepared_transactions=1 -c wal_level=logical"
    started.options += " -c autovacuum=off -c wal_recycle=off"
    started.control("restart")
    started.administer("CREATE ROLE clerk LOGIN IN ROLE pg_read_all_data, pg_write_all_data")
    return started


class Served:
    def __init__(self, server, renonce):
        self.server, self.renonce, self.url = server, renonce, server.new_database()
        self.name = self.url.rpartition("/")[2]
        record(renonce, self.url)
        self.administer("ANALYZE")

    def administer(self, sql):
        self.server.administer(sql, self.name)

    def files(self, wanted=BYTES):
        with psycopg.connect(self.server.url(self.name, "postgres"), autocommit=True) as admin:
            admin.execute("CHECKPOINT")
            (oid,) = admin.execute(
                "SELECT oid FROM pg_database WHERE datname = current_database()"
            ).fetchone()
        return holding(self.server.folder / "data" / "base" / str(oid), wanted)

    def forget(self, role="renonce"):
        return self.renonce("forget", NAME, "--db", self.server.url(self.name, role), "--json")

    def fails(self, *causes, role="renonce"):
        ran = self.forget(role)
        remains = " ".join(json.loads(ran.out)["remains"])
        assert (ran.code, bool(self.files()), "not finished" in ran.err) == (1, True, True)
        assert [cause for cause in causes if cause not in remains] == []

    def finishes(self):
        found = self.forget().json
        assert (found["texts"], found["remains"], self.files()) == (0, [], [])


@pytest.fixture
def served(server, renonce):
    return Served(server, renonce)


def test_postgresql_keeps_the_name_in_no_table_and_no_statistic(served):
    assert len(served.files()) >= 5
    found = served.forget().json
    assert (found["remains"], served.files()) == ([], [])
    assert served.files(b"Marie Stays")
    assert served.renonce("verify", "--db", served.url).code == 0
    with psycopg.connect(served.url) as connection:
        assert connection.execute("SELECT * FROM access").fetchall() == []


def test_an_older_snapshot_is_named(served):
    with psycopg.connect(served.url) as other:
        other.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        other.execute("SELECT 1")
        served.fails("texts", "pg_statistic", f"process {other.info.backend_pid} ")
    served.finishes()


def test_a_writer_in_another_database_is_named(served, server):
    with psycopg.connect(server.url("postgres")) as other:
        other.execute("SELECT pg_current_xact_id()")
        served.fails(f"process {other.info.backend_pid} ")
    served.finishes()


def test_a_reader_of_another_database_hinders_nothing(served, server):
    with psycopg.connect(server.url("postgres")) as other:
        other.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        other.execute("SELECT 1")
        assert (served.forget().code, served.files()) == (0, [])


def test_a_lock_is_not_waited_for_without_end(served):
    with psycopg.connect(served.url) as other:
        other.execute("LOCK texts IN ACCESS SHARE MODE")
        served.fails("using the table texts")
    served.finishes()


@pytest.mark.parametrize(
    ("hold", "release"),
    [
        ("BEGIN; PREPARE TRANSACTION 'held'", "ROLLBACK PREPARED 'held'"),
        (
            "SELECT pg_create_logical_replication_slot('held', 'pgoutput')",
            "SELECT pg_drop_replication_slot('held')",
        ),
    ],
)
def test_a_prepared_transaction_or_a_slot_is_named(served, hold, release):
    served.administer(hold)
    try:
        served.fails("“held”")
    finally:
        served.administer(release)
    served.finishes()


def test_a_role_that_is_not_the_owner_is_told_who_is(served):
    served.fails("texts", "Connect as renonce", role="clerk")
    served.finishes()


def test_the_write_ahead_log_is_named_and_the_documented_steps_clear_it(served, server):
    assert "write-ahead log" in served.forget().json["out_of_reach"][0]
    assert holding(server.folder / "data" / "pg_wal")
    served.administer("SELECT pg_switch_wal()")
    served.administer("CHECKPOINT")
    assert holding(server.folder / "data" / "pg_wal") == []


@pytest.fixture
def file(tmp_path):
    (tmp_path / "logs").mkdir()
    return tmp_path / "logs" / "log.db"


def test_a_reader_of_a_file_leaves_the_erasure_unfinished(renonce, file):
    record(renonce, file)
    with closing(sqlite3.connect(file)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM texts").fetchall()
        ran = renonce("forget", NAME, "--db", file)
        assert (ran.code, "reading the log" in ran.out, "not finished" in ran.out) == (
            1,
            True,
            True,
        )
        with api.Log(file, user="Ann") as log:
            assert log.forget(NAME)["remains"]
        reader.rollback()
        assert renonce("forget", NAME, "--db", file, "--json").json["remains"] == []
        assert holding(file.parent) == []


@pytest.fixture
def copy(file):
    shutil.copy(RELEASED, file)
    api.Log(file, user="Ann").close()
    return Path(f"{file}.format-1")


def test_an_upgrades_copy_goes_only_if_it_holds_the_name(renonce, file, copy):
    before = copy.read_bytes()
    assert copy.name not in renonce("forget", "Nobody Here", "--db", file).out
    assert (
        "would be deleted" in renonce("forget", IN_THE_RELEASED_LOG, "--dry-run", "--db", file).out
    )
    assert (list(file.parent.glob("log.db.*")), copy.read_bytes()) == ([copy], before)
    found = renonce("forget", IN_THE_RELEASED_LOG, "--db", file, "--json").json
    assert (found["copies_deleted"], found["copies"]) == ([str(copy)], [])
    assert holding(file.parent, IN_THE_RELEASED_LOG.encode()) == []


def test_what_a_killed_upgrade_left_goes_too(renonce, file, copy):
    Path(f"{file}.draft-77").write_bytes(copy.read_bytes()[:-5000])
    assert renonce("forget", IN_THE_RELEASED_LOG, "--db", file).code == 0
    assert list(file.parent.glob("log.db.*")) == []


def test_a_copy_with_records_that_the_log_lacks_is_kept_and_named(renonce, file, copy):
    file.unlink()
    renonce("record", "new", "board 1", "--db", file)
    ran = renonce("forget", IN_THE_RELEASED_LOG, "--db", file, "--json")
    assert (ran.code, ran.lines[0]["copies"], copy.exists()) == (1, [str(copy)], True)
    assert renonce("forget", IN_THE_RELEASED_LOG, "--db", copy).code == 0
    assert renonce("forget", IN_THE_RELEASED_LOG, "--db", file).code == 0
    assert holding(file.parent, IN_THE_RELEASED_LOG.encode()) == []


@pytest.mark.parametrize("change", ["renamed", "cut"])
def test_a_renamed_or_damaged_copy_is_kept_and_named(renonce, file, copy, change):
    if change == "renamed":
        copy = copy.rename(f"{copy}.keep")
    else:
        copy.write_bytes(copy.read_bytes()[:9000])
    ran = renonce("forget", IN_THE_RELEASED_LOG, "--db", file, "--json")
    assert (ran.code, ran.lines[0]["copies"], copy.exists()) == (1, [str(copy)], True)


def test_a_copy_is_found_by_the_digests_of_what_was_erased(renonce, file, copy):
    with closing(open_log(file, create=False)) as database:
        assert erasure.remove_erased(database).copies_deleted == ()
        away = copy.rename(file.parent / "away")
        renonce("forget", IN_THE_RELEASED_LOG, "--db", file)
        away.rename(copy)
        assert erasure.remove_erased(database).copies_deleted == (str(copy),)
    assert holding(file.parent, IN_THE_RELEASED_LOG.encode()) == []


def test_the_page_and_http_say_what_remains_and_the_page_can_finish(renonce, file):
    record(renonce, file)
    with serving(str(file)) as web, closing(sqlite3.connect(file)) as reader:
        director = web.client()
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM texts").fetchall()
        sure = {"name": NAME, "sure": "true"}
        page = director.post("/log/forget", data=sure).text
        assert ("may still be on the disk" in page, "Remove any traces" in page) == (True, True)
        assert director.post("/api/erasures", json={"name": NAME}).json()["remains"]
        reader.rollback()
        assert "Remove any traces" in director.post("/log/forget", data={"name": NAME}).text
        assert "on the disk" not in director.post("/log/forget", data=sure).text
        assert holding(file.parent) == []


def test_a_rewrite_that_fails_does_not_hide_that_the_texts_are_erased(renonce, file, monkeypatch):
    def full(database):
        raise Unavailable("database or disk is full")

    record(renonce, file)
    monkeypatch.setattr("renonce.adapters.store.sqlite.SQLite.scrub", full)
    ran = renonce("forget", NAME, "--db", file)
    assert (ran.code, "Texts erased" in ran.out, "disk is full" in ran.out) == (1, True, True)


def test_a_dry_run_neither_upgrades_the_log_nor_copies_it(renonce, file):
    shutil.copy(RELEASED, file)
    found = renonce("forget", IN_THE_RELEASED_LOG, "--dry-run", "--db", file, "--json").json
    assert (found["texts"], list(file.parent.glob("log.db.*"))) == (1, [])
    assert file.read_bytes() == RELEASED.read_bytes()
