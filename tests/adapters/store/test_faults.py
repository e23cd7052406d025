"""A bad night. After each fault, `verify` must pass. `RENONCE_TESTS=long` runs more rounds."""

import json
import os
import random
import select
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from renonce.adapters import api
from renonce.adapters.application import repository
from renonce.adapters.application.context import open_log
from renonce.adapters.store import sqlite

from support import EAST_RUFFS, record_as
from support.databases import event_count, sql
from support.deals import play_a_deal
from support.effort import rounds
from support.processes import open_at_once

pytestmark = pytest.mark.slow

ROUNDS = rounds(2, long=25)
DEALS = 400
RENONCE = [sys.executable, "-u", "-m", "renonce.adapters.cli"]
# The command line, run again and again in one process, so that a kill lands in a write.
REPEATEDLY = [
    sys.executable,
    "-u",
    "-c",
    "import sys\nfrom renonce.adapters.cli.main import run\nwhile not run(sys.argv[1:]): pass",
]


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("archive") / "deals.pbn"
    path.write_text("".join(play_a_deal(seed, 0.01).pbn(North="Ann") for seed in range(DEALS)))
    return path


@pytest.fixture
def sound(renonce, location):
    """The number of deals, once every seal holds and the tables are as a rebuild makes them."""

    def check():
        found = renonce("verify", "--db", location, "--json").json
        rows = (
            sql(location, "SELECT * FROM deals ORDER BY id"),
            sql(location, "SELECT * FROM revokes ORDER BY 1, 2"),
        )
        assert renonce("rebuild", "--db", location).code == 0
        assert rows[0] == sql(location, "SELECT * FROM deals ORDER BY id")
        assert rows[1] == sql(location, "SELECT * FROM revokes ORDER BY 1, 2")
        return found["deals"]

    return check


def started(*command, **settings):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(list(map(str, command)), **pipes, **settings)


def acknowledged_before_a_kill(command, seed, *, after=1):
    with started(*command, "--json") as process:
        lines = [process.stdout.readline() for _ in range(after)]
        time.sleep(random.Random(seed).uniform(0, 0.06))
        process.kill()
        lines += process.stdout.readlines()
    assert process.returncode == -signal.SIGKILL
    return [json.loads(line) for line in lines if line.endswith("\n")]


def test_a_killed_import_leaves_whole_deals_and_running_it_again_finishes(
    location, archive, sound, renonce
):
    for seed in range(ROUNDS):
        command = [*RENONCE, "import", archive, "--db", location]
        told = acknowledged_before_a_kill(command, seed, after=1 + seed * 240 // ROUNDS)
        stored = dict(sql(location, "SELECT id, cards FROM deals"))
        assert {each["id"] for each in told} <= stored.keys()
        assert (sound(), set(stored.values())) == (len(stored), {52})
    assert renonce("import", archive, "--db", location).code == 0
    assert sound() == DEALS


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux names a process's children")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"], ids=["kill", "ctrl-c"])
def test_a_stopped_import_takes_its_workers_with_it(location, archive, sound, name, monkeypatch):
    stop = signal.Signals[name]
    monkeypatch.delenv("RENONCE_DEBUG")
    script = (
        "from renonce.adapters.application import workers\n"
        "from renonce.adapters.application import checking\n"
        "from renonce.adapters.cli.main import start\n"
        "checking.LARGE_INPUT, workers.cores = 0, lambda: 3\nstart()"
    )
    # Named many times, so that there is more to print than a pipe holds, and it cannot finish.
    command = [sys.executable, "-u", "-c", script, "import", *[archive] * 9, "--db", location]
    with started(*command, start_new_session=True) as process:
        process.stdout.readline()
        workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        ends = [os.pidfd_open(int(each)) for each in workers]
        (os.killpg if stop is signal.SIGINT else os.kill)(process.pid, stop)
        assert process.communicate()[1] == ""
    assert len(ends) == 2
    for ended in ends:
        assert select.select([ended], [], [], 60)[0] == [ended]
        os.close(ended)
    assert process.returncode == (130 if stop is signal.SIGINT else -stop)
    assert 0 < sound() <= DEALS


def test_a_killed_ruling_is_whole_or_absent(location, log, sound, renonce):
    deal = log.record("new", *EAST_RUFFS, "result 9")["id"]
    renonce("decide", deal, "--no-damage", "--db", location)
    amend = ["amend", deal, "--cause", "slip", "--tricks", 12, "--reason", "x", "--db", location]
    for seed in range(ROUNDS):
        *_, last = acknowledged_before_a_kill([*REPEATEDLY, *amend], seed)
        assert log.show(deal)["version"] - last["version"] in (0, 1)
        assert sound() == 1


def test_a_killed_rebuild_leaves_the_tables_as_they_were(location, archive, log, sound):
    list(log.import_files(archive))
    for seed in range(ROUNDS):
        acknowledged_before_a_kill([*REPEATEDLY, "rebuild", "--db", location], seed)
        assert sound() == DEALS


def test_ctrl_c_stops_an_import_cleanly(location, archive, sound):
    with started(*RENONCE, "import", archive, "--db", location, "--json") as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert (process.returncode, "Traceback" in errors) == (130, False)
    assert 0 < sound() < DEALS


def test_many_processes_open_a_new_log_import_one_file_and_write_to_one_deal(
    location, archive, sound
):
    def together(*arguments):
        def one(_):
            command = list(map(str, (*RENONCE, *arguments, "--db", location, "--json")))
            ran = subprocess.run(command, capture_output=True, text=True)
            assert ran.returncode == 0, ran.stderr
            return [json.loads(line) for line in ran.stdout.splitlines()]

        with ThreadPoolExecutor(5) as pool:
            return list(pool.map(one, range(5)))

    first, *others = ([each["id"] for each in told] for told in together("import", archive))
    assert others == [first] * 4
    assert len({told[0]["version"] for told in together("record", first[0], "attention N")}) == 5
    assert sound() == DEALS


def test_simultaneous_first_opens_all_succeed(location):
    assert (open_at_once(location, 4), event_count(location)) == ([0] * 4, 8)


def test_postgresql_restarted_under_load_loses_and_doubles_nothing(renonce, own_postgres_server):
    with closing(open_log(url := own_postgres_server.new_database())) as database:
        deal, outages = (
            record_as(repository.Request("Ann"), database, "new", EAST_RUFFS).id,
            [],
        )

        def write(_):
            request = repository.Request("Ann")
            for _ in range(50):
                try:
                    return record_as(request, database, deal, ["ask S E"]).version
                except api.Unavailable as error:
                    outages.append(error)
            return None

        with ThreadPoolExecutor(4) as pool:
            versions = pool.map(write, range(120))
            first = next(versions)
            own_postgres_server.control("restart", "immediate")
            assert (
                sorted([first, *versions])[-1]
                == len(repository.load(database, deal).log)
                == 12 + 120
            )
        assert outages
        assert renonce("verify", "--db", url).code == 0


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
def test_a_full_disk_is_one_clear_line(location, archive, sound, renonce):
    resource = pytest.importorskip("resource", reason="Windows cannot limit a file's size")

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_500_000, 1_500_000))

    with started(
        *RENONCE, "import", archive, "--db", location, "--json", preexec_fn=fill
    ) as process:
        told, errors = process.communicate()
    assert (process.returncode, errors.startswith("Cannot use the log"), errors.count("\n")) == (
        1,
        True,
        1,
    )
    assert 0 < sound() == len(told.splitlines()) < DEALS
    assert (renonce("import", archive, "--db", location).code, sound()) == (0, DEALS)


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
def test_a_locked_file_is_read_but_not_written(location, log, sound, renonce, monkeypatch):
    deal = log.record("new", *EAST_RUFFS)["id"]
    monkeypatch.setattr(sqlite, "WAIT_SECONDS", 0.1)
    with closing(sqlite3.connect(location)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert renonce("show", deal, "--db", location).code == 0
        assert "locked" in renonce("record", deal, "result 9", "--db", location).err
    assert (log.show(deal)["table"], sound()) == (None, 1)


@pytest.mark.parametrize("folder_mode", [0o555, 0o777])
def test_a_read_only_file_is_read_but_not_written(renonce, folder_mode):
    folder = Path(tempfile.mkdtemp())
    try:
        log = ("--db", folder / "log.db")
        renonce("record", "new", *EAST_RUFFS, *log)
        (folder / "log.db").chmod(0o444)
        folder.chmod(folder_mode)
        # Root may write to anything, so the child gives that up once it has loaded the program.
        script = (
            "import os, sys\nfrom renonce.adapters.cli.main import run\n"
            "from renonce.adapters.application import verification\n"
            "from renonce.adapters.store import sqlite\n"
            "run(['rule', '--json'])\nos.geteuid() or os.setuid(65534)\nsys.exit(run(sys.argv[1:]))"
        )
        ran = [
            started(sys.executable, "-c", script, *each, *log)
            for each in (["verify"], ["record", "new", "board 1"])
        ]
        (_, reading), (_, writing) = (each.communicate() for each in ran)
        assert (ran[0].returncode, reading) == (0, "")
        assert (ran[1].returncode, "readonly" in writing, writing.count("\n")) == (1, True, 1)
    finally:
        folder.chmod(0o755)
        shutil.rmtree(folder)


@pytest.mark.parametrize("content", [b"Dear diary" * 200, b"SQLite format 3\0" + bytes(50)])
def test_a_file_that_is_not_our_database_is_left_as_it_is(renonce, tmp_path, content):
    (tmp_path / "theirs").write_bytes(content)
    ran = renonce("record", "new", "board 1", "--db", tmp_path / "theirs")
    assert (ran.code, ran.err.count("\n"), (tmp_path / "theirs").read_bytes()) == (2, 1, content)
