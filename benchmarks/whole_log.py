"""Work on a whole log, beside the first release, and how long a writer waits meanwhile."""

import sqlite3
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg

from benchmarks import release
from benchmarks.bench import LARGE, RENONCE, ROOT, ROUNDS, Bench, figure, ratio, run

DEALS = LARGE // 10


def measure(bench: Bench) -> None:
    released = release.unpacked(bench, release.FIRST)
    export = ["export", "--format", "pbn", "-o", bench.folder / "out"]
    for kind in bench.kinds:
        logs = {ROOT: bench.imported(kind, DEALS), released: bench.database(kind)}
        run(*RENONCE, "import", bench.pbn(DEALS), "--db", logs[released], tree=released)
        rates = defaultdict(list)
        for command in [["verify"], ["rebuild"], export] * ROUNDS:
            ran = [run(*RENONCE, *command, "--db", log, tree=tree) for tree, log in logs.items()]
            rates[command[0]].append(tuple(DEALS / each.seconds for each in ran))
        for name, pairs in rates.items():
            ratio(f"{name}, {kind}: speed, against {release.FIRST}", pairs, least=2)
        for what, command in (("an upgrade", "incidents"), ("rebuild", "rebuild")):
            waited = longest_wait(logs[released], command)
            figure(f"{what}, {kind}, {DEALS} deals: longest wait, s", waited, most=2)


def longest_wait(location: str, command: str) -> float:
    """For the writers' own lock, asked for twenty times a second while the command runs."""
    waits = []
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run, *RENONCE, command, "--db", location)
        while not running.done():
            started = time.perf_counter()
            _take_the_lock(location)
            waits.append(time.perf_counter() - started)
            time.sleep(0.05)
        running.result()
    return max(waits)


def _take_the_lock(location: str) -> None:
    if "://" in location:
        with psycopg.connect(location) as server:
            server.execute("LOCK TABLE stored_events IN EXCLUSIVE MODE")
    else:
        with closing(sqlite3.connect(location, timeout=600)) as file:
            file.execute("BEGIN IMMEDIATE")
