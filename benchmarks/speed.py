"""Start-up, `check` and `import`, against their peers."""

import sys

from benchmarks.bench import RENONCE, Bench, figure, run

PEER = [sys.executable, "-m", "benchmarks.peers"]
DEALS = 15_000
ROUNDS = 3
"""Each side runs in turn and keeps its best, since a shared machine is noisy."""


def start_up(_: Bench) -> None:
    bare = "import pydantic, typer\nclass Model(pydantic.BaseModel): number: int"
    facts = "--offender defender --trick 3 --won-by offender --later 2"
    commands = {
        "peer": [sys.executable, "-c", bare],
        "--help": [*RENONCE, "--help"],
        "rule": [*RENONCE, "rule", *facts.split()],
    }
    rounds = [{name: run(*command).seconds for name, command in commands.items()} for _ in range(9)]
    best = {name: min(each[name] for each in rounds) for name in commands}
    for name in ("--help", "rule"):
        detail = f"{best[name] * 1000:.0f} ms against {best['peer'] * 1000:.0f} ms"
        figure(
            f"{name}: time, against pydantic and Typer",
            best[name] / best["peer"],
            most=2,
            detail=detail,
        )


def check(bench: Bench) -> None:
    path = bench.pbn(DEALS)
    commands = [*PEER, "endplay", path], [*RENONCE, "check", path]
    rounds = [[run(*command, one_core=True) for command in commands] for _ in range(ROUNDS)]
    peer, ours = map(min, zip(*rounds, strict=True))
    detail = f"{DEALS / ours.seconds:.0f} deals/s against {DEALS / peer.seconds:.0f}"
    figure(
        "check, one core: speed, against endplay",
        peer.seconds / ours.seconds,
        least=3,
        detail=detail,
    )
    print(f"  endplay: {peer.out} revokes. Renonce: {ours.out}")


def import_(bench: Bench) -> None:
    def rates(kind: str) -> list[float]:
        ours = run(*RENONCE, "import", bench.pbn(DEALS), "--db", bench.database(kind))
        peers = (run(*PEER, name, bench.database(kind), 2000) for name in ("library", "floor"))
        return [DEALS / ours.seconds, *(2000 / float(each.out) for each in peers)]

    for kind in bench.kinds:
        ours, usual, floor = map(max, zip(*(rates(kind) for _ in range(ROUNDS)), strict=True))
        detail = f"{ours:.0f} deals/s against {usual:.0f}"
        figure(f"import, {kind}: speed, against the library", ours / usual, least=3, detail=detail)
        figure(f"import, {kind}: share of raw inserts", ours / floor, detail=f"{floor:.0f} deals/s")
