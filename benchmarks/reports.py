"""The time to rule on a deal, against the number of reports in it."""

from collections.abc import Callable
from functools import partial

from benchmarks.bench import Bench, figure
from benchmarks.operations import timed
from renonce.adapters import api
from renonce.domain.deal.reports import MOST_REPORTS

KINDS: dict[str, Callable[[int], str]] = {
    "each of a new revoke": lambda _: "revoke ? another",
    "all of one revoke": lambda _: "revoke E trick 3 won-by E later 2",
    "spread over the tricks": lambda n: f"revoke {'EW'[n % 2]} trick {n // 2 % 12 + 1} suit H",
}


def growth(_: Bench) -> None:
    for kind, line in KINDS.items():
        few, many = (_seconds(line, count) for count in (MOST_REPORTS // 10, MOST_REPORTS))
        detail = f"{few:.3f} s, then {many:.3f} s for {MOST_REPORTS}"
        figure(f"ten times the reports, {kind}", many / few, most=15, detail=detail)


def _seconds(line: Callable[[int], str], count: int) -> float:
    rule = partial(api.rule, "contract 4S S", *map(line, range(count)))
    return min(timed(rule) for _ in range(3))
