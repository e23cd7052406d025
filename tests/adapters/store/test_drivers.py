"""Where a database or its driver does what one would not expect."""

import shutil
import sqlite3
import uuid
from contextlib import closing
from pathlib import Path

import pytest

from renonce.adapters import api
from renonce.adapters.application import analysis
from renonce.adapters.store import database, migrations, upgrade_copies
from renonce.adapters.store.connect import connect

from support import ROOT


def test_a_database_made_with_no_encoding_keeps_any_name(postgres_server):
    name = f"test_{uuid.uuid4().hex}"
    postgres_server.administer(
        f"CREATE DATABASE {name} OWNER renonce ENCODING 'SQL_ASCII' TEMPLATE template0"
    )
    with api.Log(postgres_server.url(name), user="Zoé ♠") as log:
        deal = log.record("new", "board 1")["id"]
        assert (log.history(deal)[0]["by"], log.verify()["ok"]) == ("Zoé ♠", True)


def test_an_outage_at_a_new_logs_first_write_is_told_as_one(own_postgres_server):
    with api.Log(own_postgres_server.new_database(), user="Ann") as log:
        opened = log._context.database
        opened.datastore.pool.timeout = 0.1
        own_postgres_server.control("stop")
        with pytest.raises(api.Unavailable), opened._locked():
            pass
        own_postgres_server.control("start")


def test_the_server_soon_asks_whether_a_silent_writer_is_still_there(postgres_server):
    with closing(connect(postgres_server.new_database())) as log, log.writing() as transaction:
        assert transaction.rows("SHOW tcp_keepalives_idle") == [("10",)]


def test_only_a_report_may_scan_a_table_or_start_other_processes(postgres_server):
    def settings(transaction):
        names = ("enable_seqscan", "max_parallel_workers_per_gather")
        return [transaction.rows(f"SHOW {name}")[0][0] for name in names]

    with closing(connect(postgres_server.new_database())) as log:
        with analysis.as_of(log, None) as transaction:
            assert settings(transaction) == ["on", "2"]
        with log.reading() as transaction:
            assert settings(transaction) == ["off", "0"]


def test_upgrades_that_fail_leave_one_copy_between_them(tmp_path, monkeypatch):
    def fail(*_):
        raise api.Unavailable

    old = shutil.copy(ROOT / "tests/golden/release-0.1.0/sqlite/log.db", tmp_path)
    monkeypatch.setattr(migrations, "STEPS", [fail, fail])
    for _ in range(3):
        with pytest.raises(api.Unavailable):
            api.Log(old, user="Ann")
    assert list(tmp_path.glob("log.db.*")) == [Path(f"{old}.format-1")]


def test_a_writer_does_not_wait_while_the_log_is_copied_aside(tmp_path, monkeypatch):
    def copy_while_written_to(uri, target):
        with closing(sqlite3.connect(old, timeout=0)) as writer:
            writer.execute("BEGIN IMMEDIATE")
        copy(uri, target)

    old = shutil.copy(ROOT / "tests/golden/release-0.1.0/sqlite/log.db", tmp_path)
    copy = upgrade_copies.copy
    monkeypatch.setattr(upgrade_copies, "copy", copy_while_written_to)
    api.Log(old, user="Ann").close()
    assert list(tmp_path.glob("log.db.*")) == [Path(f"{old}.format-1")]


def test_a_schema_that_is_not_even_text_is_refused(tmp_path):
    api.Log(path := tmp_path / "log.db", user="Ann").close()
    path.write_bytes(path.read_bytes().replace(b"CREATE TABLE texts", b"CREATE T\xffBLE texts"))
    with pytest.raises(api.CannotOpen, match="malformed"):
        api.Log(path, user="Ann")


def test_a_query_and_its_answer_have_limits(log, monkeypatch):
    with pytest.raises(api.Invalid):
        log.sql("SELECT 1" + " " * 1_000_000)
    monkeypatch.setattr(database, "LARGEST_ANSWER", 3)
    with pytest.raises(api.Refused, match="MB"):
        log.sql("SELECT 'four'")
