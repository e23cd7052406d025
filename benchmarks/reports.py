"""The time to rule on a deal or show it, against the number of events in it."""

from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks.bench import RENONCE, ROUNDS, Bench, figure, run
from benchmarks.operations import timed
from renonce.adapters import api
from renonce.domain.deal.reports import MOST_REPORTS

from support import EAST_RUFFS

KINDS: dict[str, Callable[[int], str]] = {
    "each of a new revoke": lambda _: "revoke ? another",
    "all of one revoke": lambda _: "revoke E trick 3 won-by E later 2",
    "spread over the tricks": lambda n: f"revoke {'EW'[n % 2]} trick {n // 2 % 12 + 1} suit H",
}


def growth(bench: Bench) -> None:
    _fixes(bench)
    for kind, line in KINDS.items():
        few, many = (_seconds(line, count) for count in (MOST_REPORTS // 10, MOST_REPORTS))
        detail = f"{few:.3f} s, then {many:.3f} s for {MOST_REPORTS}"
        figure(f"ten times the reports, {kind}", many / few, most=15, detail=detail)


def history(bench: Bench) -> None:
    """A revoke with its cards and its ruling, and then 1,000 or 10,000 statements."""
    location, ids = bench.database("SQLite"), []
    with api.Log(location, user="Bench") as log:
        for statements in (1_000, 10_000):
            ids.append(log.record("new", *EAST_RUFFS, "result 9")["id"])
            log.decide(ids[-1], equity="no-damage")
            log.record(ids[-1], *(f"statement E Point {n}." for n in range(statements)))
    for command in (["history"], ["dossier", "-o", str(bench.folder / "dossier.html")]):
        few, many = (
            median(run(*RENONCE, *command, id, "--db", location).seconds for _ in range(ROUNDS))
            for id in ids
        )
        detail = f"{few:.1f} s, then {many:.1f} s"
        figure(f"{command[0]}, ten times the events", many / few, most=10, detail=detail)


def _seconds(line: Callable[[int], str], count: int) -> float:
    rule = partial(api.rule, "contract 4S S", *map(line, range(count)))
    return min(timed(rule) for _ in range(3))


def _fixes(bench: Bench) -> None:
    with api.Log(bench.database("SQLite"), user="Bench") as log:
        lines = "contract 4S S", "revoke E trick 3 won-by E later 2", "result 9", "table 1"
        deal = log.record("new", *lines)
        log.decide(deal["id"], equity="no-damage")

        def pair(table: int) -> None:
            log.fix(deal["id"], ("replace", deal["version"], f"table {table}"), reason="Misheard")
            log.amend(deal["id"], equity="no-damage", cause="new-fact", reason="Misheard")

        seconds = [timed(partial(pair, table)) for table in range(2, 164)]
    detail = f"the first take {median(seconds[:5]) * 1000:.0f}"
    figure("the 160th fix and amendment: ms", median(seconds[-5:]) * 1000, detail=detail)
