"""A large log, and a busy one."""

import statistics
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx

from benchmarks import operations
from benchmarks.bench import LARGE, RENONCE, Bench, figure, postgres, run, stored_ids
from benchmarks.operations import timed
from renonce.adapters import api
from renonce.adapters.application import repository
from renonce.adapters.application.deals import listing

from support.deals import play_a_deal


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


def _operations(location: str, stack: ExitStack) -> dict[str, Callable[[], object]]:
    log = stack.enter_context(api.Log(location, user="Bench"))
    database = stack.enter_context(closing(repository.open_log(location)))
    return {
        **operations.on(log, stored_ids(location), [play_a_deal(n).lines() for n in range(6)]),
        # Five, so that both logs have a full page to list.
        "list incidents": lambda: listing.incidents(database, limit=5),
    }


def growth(bench: Bench) -> None:
    for kind in bench.kinds:
        with ExitStack() as stack:
            logs = [bench.imported(kind, deals) for deals in (1000, LARGE)]
            small, large = (_operations(each, stack) for each in logs)
            for name in small:
                pairs = [(timed(small[name]), timed(large[name])) for _ in range(300)]
                before, after = map(statistics.median, zip(*pairs, strict=True))
                what, detail = f"{name}, {kind}: {LARGE} against 1000", f"{after * 1000:.1f} ms"
                figure(what, after / before, most=1.5, detail=detail)


def live(bench: Bench, clients: int = 50, seconds: int = 60) -> None:
    if not bench.server:
        return
    location, port, archive = bench.database("PostgreSQL"), postgres.free_port(), bench.pbn(LARGE)
    url = f"http://127.0.0.1:{port}/api/deals"

    def table(number: int) -> list[float]:
        """Once a second, in turn, a card recorded or the deal read. A failure stops the run."""
        played, times = play_a_deal(number), []
        cards = [card for trick in played.tricks for _, card in trick]
        retrying = httpx.HTTPTransport(retries=8, verify=False)
        with httpx.Client(transport=retrying, timeout=60, trust_env=False) as client:
            deal = client.post(f"{url}/new/lines", json={"lines": played.lines()[:3]}).json()
            start = time.monotonic() + 2 + number / clients
            for second in range(seconds):
                time.sleep(max(start + second - time.monotonic(), 0))
                path, lines = f"{url}/{deal['id']}", {"lines": [f"play {cards[second // 2]}"]}
                answer = (
                    client.get(path) if second % 2 else client.post(f"{path}/lines", json=lines)
                )
                times.append(answer.raise_for_status().elapsed.total_seconds())
            assert client.get(path).json()["version"] == deal["version"] + seconds // 2
        return times

    def percentile() -> float:
        with ThreadPoolExecutor(clients) as pool:
            times = [each for found in pool.map(table, range(clients)) for each in found]
        return statistics.quantiles(times, n=20)[-1]

    with ExitStack() as stack:

        def start(*arguments: object) -> "subprocess.Popen[bytes]":
            command = [*RENONCE, *map(str, arguments), "--db", location]
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL))
            stack.callback(process.terminate)
            return process

        start("serve", "--port", port)
        quiet = percentile()
        importing = start("import", archive)
        busy = percentile()
        lasted = "throughout" if importing.poll() is None else "for only part of the time"
    detail = f"{busy * 1000:.0f} ms against {quiet * 1000:.0f} ms; import ran {lasted}"
    figure(
        f"{clients} clients during an import: 95th percentile", busy / quiet, most=5, detail=detail
    )
