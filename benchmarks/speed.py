"""Start-up, `check` and `import`, against their peers."""

import sys

from benchmarks.bench import RENONCE, Bench, figure, run

PEER = [sys.executable, "-m", "benchmarks.peers"]
DEALS = 15_000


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
    peer = run(*PEER, "endplay", path, one_core=True)
    for cores, target in (("one core", 3), ("every core", 0)):
        ours = run(*RENONCE, "check", path, one_core=cores == "one core")
        detail = f"{DEALS / ours.seconds:.0f} deals/s against {DEALS / peer.seconds:.0f}"
        figure(
            f"check, {cores}: speed, against endplay",
            peer.seconds / ours.seconds,
            least=target,
            detail=detail,
        )
    print(f"  endplay: {peer.out} revokes. Renonce: {ours.out}")


def import_(bench: Bench) -> None:
    for kind in bench.kinds:
        ours = DEALS / bench.imported(kind, DEALS)[1].seconds
        usual, floor = (
            3000 / float(run(*PEER, peer, bench.database(kind), 3000).out)
            for peer in ("library", "floor")
        )
        detail = f"{ours:.0f} deals/s against {usual:.0f}"
        figure(f"import, {kind}: speed, against the library", ours / usual, least=3, detail=detail)
        figure(f"import, {kind}: share of raw inserts", ours / floor, detail=f"{floor:.0f} deals/s")
