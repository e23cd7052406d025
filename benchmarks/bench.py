"""Generated files, throw-away databases, timed processes and printed figures."""

import compileall
import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.archives import Shape, full

from support import ROOT, postgres
from support.databases import sql
from support.scoring_files import usebio

RENONCE = [sys.executable, "-m", "renonce.adapters.cli"]
RULE = ["rule", "--offender", "defender", "--trick", "3", "--won-by", "offender", "--later", "2"]
LARGE = int(os.environ.get("RENONCE_BENCH_DEALS", "100000"))
ROUNDS = int(os.environ.get("RENONCE_BENCH_ROUNDS", "3"))
_AT_AN_EVENT = 10_000


class Run(NamedTuple):
    seconds: float
    megabytes: float
    out: str


# A child's peak memory counts its parent's, so a parent that holds nothing starts it.
_LAUNCHER = """
import os, sys, time
one_core, *command = sys.argv[1:]
if one_core == "True":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
print(time.perf_counter() - started, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


def run(*command: object, one_core: bool = False, fails: bool = False, tree: Path = ROOT) -> Run:
    """A whole command: its wall time, its largest process, and the last line that it printed."""
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, (one_core, *command))]
    environment = os.environ | {"PYTHONPATH": str(tree / ".ci" / "namespace")}
    ran = subprocess.run(launch, stdin=subprocess.DEVNULL, capture_output=True, env=environment)
    if bool(ran.returncode) != fails:
        sys.exit(f"{command} ended with {ran.returncode}. {ran.stderr.decode()}")
    *_, last, measured = ["", *ran.stdout.decode().splitlines()]
    seconds, megabytes = map(float, measured.split())
    return Run(seconds, megabytes, last)


def precompile(tree: Path) -> None:
    """As installing a wheel does."""
    for package in ("domain", "projections", "adapters"):
        compileall.compile_dir(tree / package, quiet=1)


def stored_ids(location: str) -> list[str]:
    """Read as an analyst would, so that it serves for any release."""
    return [id for (id,) in sql(location, "SELECT id FROM deals")]


def figure(what: str, value: float, *, least: float = 0, most: float = 0, detail: str = "") -> None:
    target = f"at least {least:g}" if least else f"at most {most:g}" if most else ""
    verdict = (
        "" if not target else "met" if (value >= least if least else value <= most) else "MISSED"
    )
    print(f"{what:52} {value:7.2f}  {target:13} {verdict:7} {detail}", flush=True)


def ratio(
    what: str, rates: list[tuple[float, float]], least: float = 0, unit: str = "deals"
) -> None:
    """Each round has a ratio of its own, since a shared machine changes speed between rounds."""
    ratios = sorted(ours / peer for ours, peer in rates)
    ours, peer = map(median, zip(*rates, strict=True))
    detail = f"{ratios[0]:.2f} to {ratios[-1]:.2f}; {ours:.1f} {unit}/s against {peer:.1f}"
    figure(what, median(ratios), least=least, detail=detail)


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder, self.count = folder, 0
        self.server = postgres.Server(durable=True) if postgres.programs() else None
        self.kinds = ["SQLite", "PostgreSQL"] if self.server else ["SQLite"]
        self.logs: dict[tuple[str, int], str] = {}
        os.environ["RENONCE_KEY"] = str(folder / "key.pem")
        precompile(ROOT)
        if not self.server:
            print("PostgreSQL is not installed, so its figures are left out.")

    def __enter__(self) -> "Bench":
        return self

    def __exit__(self, *_: object) -> None:
        if self.server:
            self.server.close()

    def pbn(self, deals: int, shape: Shape = full) -> Path:
        path = self.folder / f"{deals}-{shape.__name__}.pbn"
        if not path.exists():
            with path.open("w") as file:
                file.writelines(map(shape, range(deals)))
        return path

    def archive(self, deals: int) -> Path:
        """The same ten thousand deals at one event after another, which is quick to write."""
        path, games = self.folder / f"{deals}-events.pbn", self.pbn(_AT_AN_EVENT).read_text()
        with path.open("w") as file:
            for event in range(deals // _AT_AN_EVENT):
                file.write(games.replace('[Event "Test"]', f'[Event "{path.stem} {event}"]'))
        return path

    def usebio(self, tables: int, boards: int) -> Path:
        path = self.folder / f"{tables}x{boards}.xml"
        if not path.exists():
            path.write_bytes(usebio(tables, boards, ranked=True))
        return path

    def database(self, kind: str) -> str:
        self.count += 1
        if self.server and kind == "PostgreSQL":
            return str(self.server.new_database())
        return str(self.folder / f"{self.count}.db")

    def imported(self, kind: str, deals: int) -> str:
        if (kind, deals) not in self.logs:
            self.logs[kind, deals] = self.database(kind)
            run(*RENONCE, "import", self.pbn(deals), "--db", self.logs[kind, deals])
        return self.logs[kind, deals]
