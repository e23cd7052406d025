"""No path that a user gives harms a log, a dry run writes nothing, and a log is private."""

import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import psycopg
import pytest

from renonce.adapters import api
from renonce.adapters.application import checking
from renonce.adapters.formats.files import files
from renonce.adapters.store.connect import connect

from support import EAST_RUFFS, ROOT
from support.effort import rounds

RELEASED = ROOT / "tests/golden/release-0.1.0"
RUNS = rounds(2, long=20)
RENONCE = [sys.executable, "-c", "from renonce.adapters.cli.main import start; start()"]
WRITER = """
import select, sys
from renonce.adapters import api
while not select.select([sys.stdin], [], [], 0)[0]:
    with api.Log(sys.argv[1], user="Bob") as log:
        print(log.record("new", "board 1")["id"], flush=True)
"""
posix = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX locks and modes")


@pytest.fixture(autouse=True)
def club(tmp_path, monkeypatch):
    (folder := tmp_path / "club").mkdir()
    monkeypatch.chdir(folder)
    (folder / "deal.txt").write_text("\n".join(EAST_RUFFS))
    return folder


@pytest.fixture
def live():
    with api.Log("l.db", user="Ann") as log:
        log.record("new", *EAST_RUFFS)
        yield log


def elsewhere(*arguments, **settings):
    return subprocess.run([*RENONCE, *arguments], stderr=subprocess.PIPE, text=True, **settings)


def locks():
    """The inodes on which this process holds a POSIX lock."""
    rows = [line.split() for line in Path("/proc/locks").read_text().splitlines()]
    return {row[-3] for row in rows if row[-4] == str(os.getpid())}


def everything(folder):
    return {each: each.is_file() and each.read_bytes() for each in folder.rglob("*")}


@posix
@pytest.mark.slow
def test_importing_the_log_itself_loses_no_later_write(live):
    live.import_files("l.db")
    for _ in range(2):
        assert elsewhere("record", "new", "board 2", "--db", "l.db").returncode == 0
        live.record("new", "board 3")
    live.close()
    with api.Log("l.db", user="Ann") as log:
        assert (len(log.deals()), log.verify()["faults"]) == (5, [])


@posix
@pytest.mark.parametrize("run", range(RUNS))
@pytest.mark.slow
def test_importing_the_logs_folder_beside_a_writer_loses_nothing(run, renonce, club):
    for board in range(2, 32):
        (club / f"z{board}.txt").write_text("\n".join([f"board {board}", "contract 4S S"]))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", WRITER, "l.db"], **pipes) as writer:
        acknowledged = [writer.stdout.readline().strip()]
        ran = renonce("import", club, "--db", "l.db", "--json")
        writer.stdin.close()
        acknowledged += writer.stdout.read().split()
    assert (ran.code, writer.returncode, len(ran.lines)) == (0, 0, 31)
    with closing(sqlite3.connect("l.db")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        stored = {id for (id,) in connection.execute("SELECT id FROM deals")}
    assert stored == {*acknowledged, *(each["id"] for each in ran.lines)}
    assert renonce("verify", "--db", "l.db").code == 0


@pytest.mark.skipif(not Path("/proc/locks").exists(), reason="It reads Linux's list of locks")
@pytest.mark.parametrize("name", ["l.db", "l.db-wal", "l.db-shm"])
@pytest.mark.parametrize("way", ["name", "symbolic link", "hard link", "descriptor"])
def test_no_way_to_a_live_file_drops_a_lock(live, name, way, monkeypatch):
    path, descriptor = "other", os.open(name, os.O_RDONLY)
    if way == "symbolic link":
        os.symlink(name, path)
    elif way == "hard link":
        os.link(name, path)
    else:
        path = name if way == "name" else f"/dev/fd/{descriptor}"
    held, (deal,) = locks(), live.deals()
    assert len(held) >= 2

    def with_that_key():
        monkeypatch.setenv("RENONCE_KEY", path)
        live.checkpoint("signed")

    with api.Log("../second.db", user="Bob") as second:
        for use in (
            lambda: list(api.check(path)),
            lambda: list(api.check(".")),
            lambda: api.equity(path),
            lambda: api.verify_dossier(path),
            lambda: live.import_files(path),
            lambda: live.import_cases(path),
            lambda: live.load_session("new", path),
            lambda: live.verify(checkpoint=path),
            lambda: live.restore(path),
            lambda: second.import_files(path),
            lambda: api.Log(path, user="Bob").close(),
        ):
            with suppress(api.RenonceError):
                use()
            assert held <= locks()
        for write in (
            lambda: live.backup(path),
            lambda: second.backup(path),
            lambda: live.export(path, format="pbn"),
            lambda: live.dossier(deal["id"], path),
            with_that_key,
        ):
            with pytest.raises(api.RenonceError) as refused:
                write()
            assert refused.value.code in ("will-not-overwrite", "is-the-log")
            assert held <= locks()
        assert len(second.deals()) == (name == "l.db")
    assert not list(Path().glob("other-*"))
    live.close()
    os.close(descriptor)


@pytest.mark.slow
def test_a_worker_passes_over_the_log_too(renonce, club, monkeypatch):
    monkeypatch.setattr(checking, "worker_count", lambda _: 2)
    ran = renonce("import", club, "--db", "l.db")
    assert ran.code == 0
    assert "l.db is a log in use" in " ".join(ran.err.split())


@posix
@pytest.mark.slow
def test_standard_input_and_output_are_never_the_log(renonce):
    renonce("record", "new", "board 1", "--db", "l.db")
    before = Path("l.db").read_bytes()
    with open("l.db", "rb") as log:
        assert "is a log in use" in elsewhere("import", "-", "--db", "l.db", stdin=log).stderr
    with open("l.db", "ab") as log:
        assert elsewhere("deals", "--db", "l.db", stdout=log).returncode == 2
        assert renonce("pocket", "-o", f"/dev/fd/{log.fileno()}").code == 1
    assert Path("l.db").read_bytes() == before


@pytest.mark.parametrize("end", ["-wal", "-shm", "-journal", ".upgrading"])
def test_nothing_takes_the_name_of_a_side_file(renonce, end, monkeypatch):
    for log in ("l.db", "shut.db"):
        renonce("record", "new", "board 1", "--db", log)
    for command in (["backup"], ["checkpoint"], ["export", "--format", "pbn"]):
        ran = renonce(*command, "-o", f"shut.db{end}", "--db", "l.db", "--json")
        assert "[will-not-overwrite]" in ran.err
    assert renonce("record", "new", "board 1", "--db", f"shut.db{end}").code == 2
    monkeypatch.setenv("RENONCE_KEY", f"shut.db{end}")
    assert renonce("keys", "--db", "l.db").code == 1
    assert not Path(f"shut.db{end}").exists()


def test_a_backup_is_not_put_beside_the_remains_of_another_log(live):
    Path("b.db-wal").write_bytes(b"left by a crash")
    with pytest.raises(api.Refused, match="left from another log"):
        live.backup("b.db")


@pytest.mark.parametrize("kind", ["none", "empty", "older", "copied", "vacuumed"])
def test_a_dry_run_changes_no_file(renonce, kind, tmp_path, monkeypatch):
    renonce("record", "new", "board 1", "--db", "sender.db")
    renonce("export", "--format", "cases", "-o", "p.renonce", "--db", "sender.db")
    monkeypatch.setenv("RENONCE_KEY", "unmade.pem")
    if kind == "empty":
        Path("l.db").touch()
    elif kind == "vacuumed":
        with closing(sqlite3.connect("sender.db")) as connection:
            connection.execute("VACUUM INTO 'l.db'")
    elif kind != "none":
        shutil.copy(RELEASED / "sqlite/log.db" if kind == "older" else "sender.db", "l.db")
    before = everything(tmp_path)
    ran = renonce("import", "deal.txt", "p.renonce", "--dry-run", "--db", "l.db")
    assert (ran.code, "2 deals read" in ran.out) == (0, True)
    assert renonce("forget", "Dupont", "--dry-run", "--db", "l.db").code == 2 * (kind == "none")
    assert everything(tmp_path) == before


def test_a_dry_run_neither_makes_nor_upgrades_a_postgresql_log(renonce, postgres_server):
    url = postgres_server.new_database()
    assert renonce("import", "deal.txt", "--dry-run", "--db", url).code == 0
    with psycopg.connect(url, autocommit=True) as connection:
        assert not connection.execute("SELECT FROM pg_stat_user_tables").fetchall()
        connection.execute((RELEASED / "postgresql/log.sql").read_bytes())
        ran = renonce("import", "deal.txt", "--dry-run", "--db", url, "--json")
        assert "[cannot-upgrade]" in ran.err
        found = connection.execute("SELECT value FROM public.settings WHERE name = 'schema'")
        assert found.fetchall() == [("1",)]


def test_listing_the_keys_makes_no_log(renonce):
    assert renonce("keys", "--db", "l.db", "--json").json["own"]
    assert not Path("l.db").exists()


@posix
@pytest.mark.parametrize("umask", [0o000, 0o022])
def test_only_files_to_hand_on_can_be_read_by_others(umask, monkeypatch, request):
    former = os.umask(umask)
    request.addfinalizer(lambda: os.umask(former))
    monkeypatch.setenv("RENONCE_KEY", "key.pem")
    shutil.copyfile(RELEASED / "sqlite/log.db", "old.db")
    shutil.copyfile("old.db", "old.db.format-0")
    with api.Log("l.db", user="Ann") as log, api.Log("old.db", user="Ann"):
        log.dossier(log.record("new", *EAST_RUFFS)["id"], "dossier")
        log.backup("backup")
        log.export("whole", format="log")
        log.export("pbn", format="pbn")
        log.export_cases("parcel")
        log.checkpoint("checkpoint")
        Path("deal.txt").unlink()
        modes = {each.name: stat.S_IMODE(each.stat().st_mode) for each in Path().iterdir()}
    logs = [name + end for name in ("l.db", "old.db") for end in ("", "-wal", "-shm")]
    private = [*logs, "old.db.format-0", "old.db.format-1", "backup", "whole", "key.pem"]
    handed_on = ["dossier", "pbn", "parcel", "checkpoint"]
    assert modes == dict.fromkeys(private, 0o600) | dict.fromkeys(handed_on, 0o666 & ~umask)


def test_every_connection_asks_macos_for_a_full_flush():
    with closing(connect("l.db")) as log, log.writing() as writer, log.reading() as reader:
        for name in ("fullfsync", "checkpoint_fullfsync"):
            assert writer.rows(f"PRAGMA {name}") == reader.rows(f"PRAGMA {name}") == [(1,)]


def test_an_old_sqlite_is_refused_before_a_log_is_made(renonce, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 32, 3))
    ran = renonce("record", "new", "board 1", "--db", "l.db")
    assert (ran.code, "needs SQLite 3.33.0 or later" in ran.err) == (2, True)
    assert not Path("l.db").exists()


def test_only_a_logs_own_side_files_are_left_out_of_a_folder(live, club):
    (club / "m-journal").mkdir()
    for name in ("m-journal/deal.txt", "tuesday-journal"):
        shutil.copy("deal.txt", name)
    found = [Path(each.name).name for each in files([club])]
    assert found == ["deal.txt", "l.db", "deal.txt", "tuesday-journal"]


@posix
def test_a_pipe_is_no_log():
    os.mkfifo("pipe")
    with pytest.raises(api.CannotOpen, match="not a Renonce log"):
        api.Log("pipe", user="Ann")


@posix
def test_an_account_without_a_home_can_use_a_log(live, monkeypatch):
    live.export_cases("parcel")
    for name in [each for each in os.environ if each.startswith(("HOME", "XDG_", "RENONCE_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    with api.Log("b.db", user="Bob") as log:
        log.import_cases("parcel")
        assert len({log.record("new", "board 1")["origin"] for _ in range(2)}) == 1
        with pytest.raises(api.CannotOpen, match="Set RENONCE_KEY"):
            log.checkpoint("signed")
    with pytest.raises(api.CannotOpen, match="Set RENONCE_DB"):
        api.Log(user="Bob")
    assert not Path("~").exists()
