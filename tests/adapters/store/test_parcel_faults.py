"""Parcels and the feed of changes on a bad night. `RENONCE_TESTS=long` runs more rounds."""

import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from renonce.adapters import api

from support import EAST_RUFFS
from support.databases import event_count, sql
from support.deals import play_a_deal
from support.effort import rounds

pytestmark = pytest.mark.slow

ROUNDS = rounds(2, long=15)
DEALS = 60
# It says when each page of the parcel is written, so that a kill lands inside the transaction.
PAGE_BY_PAGE = """
import sys
from renonce.adapters.application import receiving
from renonce.adapters.cli.main import run
page, receiving._PAGE = receiving._Receiver._page, 5
receiving._Receiver._page = lambda *given: (page(*given), print(flush=True))
run(sys.argv[1:])
sys.stdin.read()
"""


def parcel_of(folder, seed):
    archive, parcel = folder / f"{seed}.pbn", folder / f"{seed}.renonce"
    played = (play_a_deal(seed * DEALS + n, 0.01) for n in range(DEALS))
    archive.write_text("".join(each.pbn(North="Ann") for each in played))
    with api.Log(folder / f"club-{seed}.db", user="Claire") as club:
        club.import_files(archive)
        club.export_cases(parcel)
    return parcel


def sizes(location):
    tables = ("deals", "stored_events", "texts", "arrivals", "deal_keys")
    return [sql(location, f"SELECT count(*) FROM {table}")[0][0] for table in tables]


def test_a_parcel_is_in_whole_or_not_at_all_after_a_kill(location, log, tmp_path):
    for seed in range(ROUNDS):
        chance, parcel, before = random.Random(seed), parcel_of(tmp_path, seed), sizes(location)
        command = [sys.executable, "-c", PAGE_BY_PAGE, "import", parcel, "--db", location]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            for _ in range(chance.randint(1, 11) if seed % 2 else 12):
                assert process.stdout.readline() == b"\n"
            time.sleep(chance.uniform(0, 0.01))
            process.kill()
        assert process.returncode == -signal.SIGKILL
        log.rebuild()  # It waits for a commit that was under way.
        left = sizes(location)
        log.import_cases(parcel)
        assert left in (before, sizes(location))
        assert (log.verify()["ok"], sizes(location)[0]) == (True, before[0] + DEALS)


def test_changes_has_no_gap_or_repeat_while_several_writers_commit(location, log, tmp_path):
    parcel = parcel_of(tmp_path, 0)

    def write(writer):
        with api.Log(location, user=f"Writer {writer}") as own:
            for turn in range(10):
                own.statement(own.record("new", *EAST_RUFFS)["id"], by="N", text="Yes")
                if turn == 2 * writer:  # A dry run takes cursors on PostgreSQL, and leaves gaps.
                    own.import_cases(parcel, dry_run=writer != 2)

    followed, is_over = [], False
    with ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(write, writer) for writer in range(4)]
        while not is_over:
            is_over = all(each.done() for each in writers)
            while page := log.changes(after=followed[-1]["cursor"] if followed else 0, limit=97):
                followed += page
    assert [each.result() for each in writers] == [None] * 4
    assert followed == log.changes(limit=10_000)
    assert len({each["seal"] for each in followed}) == event_count(location)


def test_a_restored_backup_signs_checkpoints_only_in_its_own_name(location, log, tmp_path):
    def origin(of, name):
        of.record("new", *EAST_RUFFS)
        of.checkpoint(tmp_path / name)
        return (tmp_path / name).read_text().splitlines()[0]

    with api.Log(tmp_path / "first.db", user="Ann") as first:
        before = origin(first, "before")
        first.backup(tmp_path / "backup")
        assert origin(first, "after") == before
        log.restore(tmp_path / "backup")
        with api.Log(tmp_path / "backup", user="Ann") as backup:
            assert len({before, origin(log, "restored"), origin(backup, "opened")}) == 3
        assert not first.verify(checkpoint=tmp_path / "restored")["ok"]
    assert log.verify(checkpoint=tmp_path / "before")["ok"]
    assert not log.verify(checkpoint=tmp_path / "after")["ok"]
