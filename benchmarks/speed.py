"""Start-up, `check` and `import`, against their peers."""

import sys

from benchmarks.bench import RENONCE, RULE, Bench, figure, ratio, run

PEER = [sys.executable, "-m", "benchmarks.peers"]
DEALS = 15_000
PEER_DEALS = 2_000
ROUNDS = 5


def start_up(_: Bench) -> None:
    bare = "import pydantic, typer\nclass Model(pydantic.BaseModel): number: int"
    commands = {
        "peer": [sys.executable, "-c", bare],
        "--help": [*RENONCE, "--help"],
        "rule": [*RENONCE, *RULE],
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
    path, one_core, every_core = bench.pbn(DEALS), [], []
    for _ in range(ROUNDS):
        ours = run(*RENONCE, "check", path, one_core=True)
        peer = run(*PEER, "endplay", path, one_core=True)
        one_core.append((DEALS / ours.seconds, DEALS / peer.seconds))
        every_core.append((DEALS / run(*RENONCE, "check", path).seconds, DEALS / peer.seconds))
    ratio("check, one core: speed, against endplay", one_core, least=3)
    ratio("check, every core: speed, against endplay", every_core)
    print(f"  endplay: {peer.out} revokes. Renonce: {ours.out}")


def import_(bench: Bench) -> None:
    def rate(kind: str, peer: str) -> float:
        return PEER_DEALS / float(run(*PEER, peer, bench.database(kind), PEER_DEALS).out)

    for kind in bench.kinds:
        usual, floor = [], []
        for _ in range(ROUNDS):
            ours = run(*RENONCE, "import", bench.pbn(DEALS), "--db", bench.database(kind))
            usual.append((DEALS / ours.seconds, rate(kind, "library")))
            floor.append((DEALS / ours.seconds, rate(kind, "floor")))
        ratio(f"import, {kind}: speed, against the library", usual, least=3)
        ratio(f"import, {kind}: share of raw inserts", floor)
