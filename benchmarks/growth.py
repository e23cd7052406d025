"""`python -m benchmarks.growth SCORING_FILE LOG...`: everyday work, timed on each log in turn."""

import json
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from statistics import median

from benchmarks import operations
from benchmarks.sessions import with_a_ruling
from renonce.adapters import api

from support.databases import sql
from support.deals import play_a_deal
from support.server import serving

ROUNDS = 300


def _operations(scores: str, location: str, stack: ExitStack) -> dict[str, Callable[[], object]]:
    log = stack.enter_context(api.Log(location, user="Bench"))
    browser = stack.enter_context(stack.enter_context(serving(location)).client())
    ids = [id for (id,) in sql(location, "SELECT id FROM deals ORDER BY random() LIMIT 1000")]
    session = with_a_ruling(log, log.load_session("new", scores)["id"])
    return {
        **operations.on(log, ids, [play_a_deal(n).lines() for n in range(6)]),
        "a page of deals": log.deals,
        "the same on the web": lambda: browser.get("/deals").raise_for_status(),
        # Five, so that both logs have a full page to list.
        "a page of incidents": partial(log.incidents, limit=5),
        "standings": partial(log.standings, session),
    }


def main(scores: str, *locations: str) -> None:
    medians = {}
    with ExitStack() as stack:
        logs = [_operations(scores, each, stack) for each in locations]
        for name in logs[0]:
            rounds = [[operations.timed(log[name]) for log in logs] for _ in range(ROUNDS)]
            medians[name] = list(map(median, zip(*rounds, strict=True)))
    print(json.dumps(medians))


if __name__ == "__main__":
    main(*sys.argv[1:])
