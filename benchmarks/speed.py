"""Start-up, `check` and `import`, against their peers."""

import sys
from collections import defaultdict

from benchmarks import release
from benchmarks.archives import bare
from benchmarks.bench import RENONCE, ROOT, ROUNDS, RULE, Bench, ratio, run

PEER = [sys.executable, "-m", "benchmarks.peers"]
DEALS = 15_000
PEER_DEALS = 2_000


def start_up(bench: Bench) -> None:
    trees = ROOT, release.unpacked(bench, release.FIRST)
    for arguments in (["--help"], RULE):
        rates = []
        for _ in range(3 * ROUNDS):
            ours, first = (1 / run(*RENONCE, *arguments, tree=tree).seconds for tree in trees)
            rates.append((ours, first))
        ratio(f"{arguments[0]}: speed, against release 0.1", rates, least=1, unit="starts")


def check(bench: Bench) -> None:
    path, no_auction = bench.pbn(DEALS), bench.pbn(DEALS, bare)
    rates = defaultdict(list)

    def rate(*command: object, one_core: bool = True) -> float:
        return DEALS / run(*command, one_core=one_core).seconds

    for _ in range(ROUNDS):
        two_cores = rate(*RENONCE, "check", path, one_core=False)
        ours = rate(*RENONCE, "check", path)
        rates["one core: against endplay", 4.5].append((ours, rate(*PEER, "endplay", path)))
        pair = rate(*RENONCE, "check", no_auction), rate(*PEER, "replaying", no_auction)
        rates["no auction: against endplay only replaying", 3.5].append(pair)
        rates["every core: against one", 1.7].append((two_cores, ours))
    for (what, least), pairs in rates.items():
        ratio(f"check, {what}", pairs, least=least)


def import_(bench: Bench, kind: str) -> None:
    def rate(peer: str) -> float:
        return PEER_DEALS / float(run(*PEER, peer, bench.database(kind), PEER_DEALS).out)

    if kind not in bench.kinds:
        return
    usual, floor = [], []
    for _ in range(ROUNDS):
        ours = run(*RENONCE, "import", bench.pbn(DEALS), "--db", bench.database(kind))
        usual.append((DEALS / ours.seconds, rate("library")))
        floor.append((DEALS / ours.seconds, rate("floor")))
    ratio(f"import, {kind}: against the library", usual, least=4)
    ratio(f"import, {kind}: share of raw inserts", floor, least=0.5)
