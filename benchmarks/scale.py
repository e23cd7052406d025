"""A large log, and a busy one."""

import json
import os
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import httpx

from benchmarks.bench import LARGE, RENONCE, Bench, figure, run
from renonce.adapters.application.analysis import REPORTS

from support import postgres
from support.databases import sql
from support.deals import play_a_deal

LARGEST = int(os.environ.get("RENONCE_BENCH_LARGEST", "1000000"))
CLIENTS, SERVERS, SECONDS = 50, 2, 30
_IMPORTED = 70_000
"""This many deals keep an import busy for longer than the clients are."""


def _commands(bench: Bench, kind: str, deals: int, location: str) -> dict[str, list[object]]:
    export = ["export", "--format", "pbn", "-o", bench.folder / "out"]
    commands = [["import", bench.pbn(deals)], ["verify"], ["rebuild"], export]
    commands += [["check", bench.pbn(deals)]] * (kind == "SQLite")
    return {str(each[0]): [*RENONCE, *each, "--db", location] for each in commands}


def streaming(bench: Bench) -> None:
    """The small log is timed before and after the large, since a shared machine changes speed."""
    for kind in bench.kinds:
        sizes = LARGE // 10, LARGE, LARGE // 10
        locations = [bench.database(kind) for _ in sizes]
        logs = [_commands(bench, kind, *each) for each in zip(sizes, locations, strict=True)]
        for name in logs[0]:
            before, large, after = (run(*each[name]) for each in logs)
            what, small = (
                f"{name}, {kind}, ten times the deals",
                (before.seconds + after.seconds) / 2,
            )
            figure(f"{what}: time", large.seconds / small, most=12, detail=f"{large.seconds:.0f} s")
            figure(f"{what}: memory", large.megabytes / before.megabytes, most=1.5)
            figure(f"{name}, {kind}, {LARGE} deals: MB", large.megabytes, most=300)
        bench.logs[kind, LARGE] = locations[1]


def growth(bench: Bench) -> None:
    for kind in bench.kinds:
        against_a_thousand(bench, kind, bench.imported(kind, LARGE), LARGE)


def against_a_thousand(bench: Bench, kind: str, location: str, deals: int) -> None:
    logs = [bench.database(kind), location]
    run(*RENONCE, "import", bench.pbn(1000), "--db", logs[0])
    ran = run(sys.executable, "-m", "benchmarks.growth", bench.usebio(15, 30), *logs)
    for name, (before, after) in json.loads(ran.out).items():
        what, detail = f"{name}, {kind}: {deals} against 1000", f"{after * 1000:.1f} ms"
        figure(what, after / before, most=1.5, detail=detail)
    figure(f"all of those, {kind}, {deals} deals: MB", ran.megabytes, most=300)


def million(bench: Bench) -> None:
    if not bench.server:
        return
    location, archive = bench.database("PostgreSQL"), bench.archive(LARGEST)
    ran = run(*RENONCE, "import", archive, "--db", location)
    figure(f"import {LARGEST} deals: MB", ran.megabytes, most=300, detail=f"{ran.seconds:.0f} s")
    ((size,),) = sql(location, "SELECT pg_database_size(current_database())")
    figure("kilobytes a deal", size / LARGEST / 1000)
    against_a_thousand(bench, "PostgreSQL", location, LARGEST)
    for name in REPORTS:
        ran = run(*RENONCE, "report", name, "--db", location)
        figure(f"report {name}: seconds", ran.seconds, detail=f"{ran.megabytes:.0f} MB")
    live(bench, location)


def _table(urls: list[str], number: int) -> list[float]:
    """Once a second, a card recorded or the deal read, at each server in turn. None may fail."""
    played, times = play_a_deal(number), []
    cards = [card for trick in played.tricks for _, card in trick]
    retrying = httpx.HTTPTransport(retries=8, verify=False)
    with httpx.Client(transport=retrying, timeout=60, trust_env=False) as client:
        for url in urls:  # Each server is warmed up. The last deal is the one that is played.
            deal = client.post(f"{url}/new/lines", json={"lines": played.lines()[:3]}).json()
            client.get(f"{url}/{deal['id']}").raise_for_status()
        start = time.monotonic() + 2 + number / CLIENTS
        for second in range(SECONDS):
            time.sleep(max(start + second - time.monotonic(), 0))
            path = f"{urls[second // 2 % len(urls)]}/{deal['id']}"
            lines = {"lines": [f"play {cards[second // 2]}"]}
            answer = client.get(path) if second % 2 else client.post(f"{path}/lines", json=lines)
            times.append(answer.raise_for_status().elapsed.total_seconds())
        assert client.get(path).json()["version"] == deal["version"] + SECONDS // 2
    return times


def live(bench: Bench, location: str | None = None) -> None:
    if not bench.server:
        return
    location, archive = location or bench.database("PostgreSQL"), bench.archive(_IMPORTED)
    ports = [postgres.free_port() for _ in range(SERVERS)]
    table = partial(_table, [f"http://127.0.0.1:{port}/api/deals" for port in ports])

    def percentile() -> float:
        with ThreadPoolExecutor(CLIENTS) as pool:
            times = [each for found in pool.map(table, range(CLIENTS)) for each in found]
        return statistics.quantiles(times, n=20)[-1]

    with ExitStack() as stack:

        def start(*arguments: object) -> "subprocess.Popen[bytes]":
            command = [*RENONCE, *map(str, arguments), "--db", location]
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL))
            stack.callback(process.terminate)
            return process

        for port in ports:
            start("serve", "--port", port)
        quiet = percentile()
        importing = start("import", archive)
        busy = percentile()
        lasted = "throughout" if importing.poll() is None else "for only part of the time"
    detail = f"{busy * 1000:.0f} ms against {quiet * 1000:.0f} ms; import ran {lasted}"
    what = f"{CLIENTS} clients, {SERVERS} servers, in an import: 95th percentile"
    figure(what, busy / quiet, most=5, detail=detail)
