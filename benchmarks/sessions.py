"""A large session: loading it, and its standings after a ruling."""

from statistics import median
from typing import NamedTuple

from benchmarks.bench import ROUNDS, Bench, figure
from benchmarks.operations import timed
from renonce.adapters import api

TABLES, BOARDS, DEALS = 100, 30, 3_000
REVOKE = "board 1", "table 1", "revoke N trick 3 won-by opponents later 5", "result 7"


class Times(NamedTuple):
    load: float
    standings: float


def with_a_ruling(log: api.Log, session: str) -> str:
    deal = log.record("new", *REVOKE, session=session)["id"] or ""
    log.decide(deal, ns="60:10 40:4", law="82C", reason="To change the standings")
    assert log.standings(session) != log.standings(session, before_rulings=True)
    return session


def _session(bench: Bench, kind: str, tables: int) -> Times:
    path = bench.usebio(tables, BOARDS)
    with api.Log(bench.database(kind), user="Bench") as log:
        load = timed(lambda: log.load_session("new", path))
        session = with_a_ruling(log, log.sessions()[0]["id"])
        return Times(load, timed(lambda: log.standings(session)))


def _import(bench: Bench, kind: str) -> float:
    path = bench.pbn(DEALS)
    with api.Log(bench.database(kind), user="Bench") as log:
        return timed(lambda: log.import_files(path))


def sessions(bench: Bench) -> None:
    """All in one process, through the Python API, so that start-up is in none of the times."""
    for kind in bench.kinds:
        imports, usual, large = [], [], []
        for _ in range(ROUNDS):
            imports.append(_import(bench, kind))
            usual.append(_session(bench, kind, TABLES))
            large.append(_session(bench, kind, 10 * TABLES))
        loads, standings = zip(*usual, strict=True)
        large_loads, large_standings = zip(*large, strict=True)
        for what, ours, against, most in (
            (f"session load, {kind}: against {DEALS} deals", loads, imports, 2),
            (f"standings, {kind}: against {DEALS} deals", standings, imports, 0.2),
            (f"session load, {kind}: ten times the tables", large_loads, loads, 15),
            (f"standings, {kind}: ten times the tables", large_standings, standings, 15),
        ):
            ratios = [one / other for one, other in zip(ours, against, strict=True)]
            detail = f"{median(ours):.2f} s against {median(against):.2f} s"
            figure(what, median(ratios), most=most, detail=detail)
