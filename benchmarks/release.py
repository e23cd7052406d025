"""This tree beside the last release, each step timed for one and at once for the other."""

import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import (
    LARGE,
    RENONCE,
    ROOT,
    RULE,
    Bench,
    precompile,
    ratio,
    run,
    stored_ids,
)

from support.deals import play_a_deal

FIRST, LAST = "50cae17", "2126116"
DEALS = LARGE // 50
ROUNDS = 5

Step = tuple[str, str, float]
"""What was done, the unit of work, and how many of those in a second."""


def unpacked(bench: Bench, release: str) -> Path:
    if (folder := bench.folder / release).exists():
        return folder
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", release], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    precompile(folder)
    _check_loaded(folder)
    return folder


def _check_loaded(tree: Path) -> None:
    """Otherwise the installed tree could be measured against itself."""
    program = "from renonce.adapters import api; print(api.__file__)"
    loaded = Path(run(sys.executable, "-c", program, tree=tree).out).resolve()
    if not loaded.is_relative_to(tree.resolve()):
        sys.exit(f"{loaded} was loaded in place of {tree}.")


def _steps(bench: Bench, tree: Path) -> Iterator[Step]:
    def seconds(*arguments: object) -> float:
        return run(*RENONCE, *arguments, tree=tree).seconds

    for arguments in (["--help"], RULE):
        yield arguments[0], "starts", 1 / min(seconds(*arguments) for _ in range(2))
    yield "check", "deals", DEALS / seconds("check", bench.pbn(DEALS))
    for kind in bench.kinds:
        log = bench.database(kind)
        yield f"import, {kind}", "deals", DEALS / seconds("import", bench.pbn(DEALS), "--db", log)
        yield f"verify, {kind}", "deals", DEALS / seconds("verify", "--db", log)
        yield f"rebuild, {kind}", "deals", DEALS / seconds("rebuild", "--db", log)
        written = bench.folder / f"{tree.name}.export"
        for format in ("pbn", "cases"):
            export = ["export", "--format", format, "-o", written, "--db", log]
            yield f"export as {format}, {kind}", "deals", DEALS / seconds(*export)
        parcel = ["import", written, "--db", bench.database(kind)]
        yield f"import a parcel, {kind}", "deals", DEALS / seconds(*parcel)
        yield f"record, {kind}", "starts", 1 / seconds("record", "new", "board 1", "--db", log)
        load = ["session", "load", "new", bench.usebio(100, 30), "--db", log]
        yield f"session load, {kind}", "starts", 1 / seconds(*load)
        standings = ["session", "standings", "Club pairs", "--json", "--db", log]
        yield f"session standings, {kind}", "starts", 1 / seconds(*standings)
        inputs, plays = bench.folder / "inputs.json", [play_a_deal(n).lines() for n in range(2)]
        inputs.write_text(json.dumps([stored_ids(log), plays]))
        printed = run(sys.executable, "-m", "benchmarks.operations", log, inputs, tree=tree).out
        for name, taken in json.loads(printed).items():
            yield f"{name}, {kind}", "calls", 1 / taken


def compare(bench: Bench) -> None:
    trees = [ROOT, unpacked(bench, LAST)]
    rates = defaultdict(list)
    for _ in range(ROUNDS):
        trees.reverse()  # Neither always runs on what the other left in the caches.
        for first, second in zip(*(_steps(bench, tree) for tree in trees), strict=True):
            ours, released = (first, second) if trees[0] == ROOT else (second, first)
            what, unit, rate = ours
            rates[what, unit].append((rate, released[-1]))
    for (what, unit), pairs in rates.items():
        # That release neither stored nor checked a file's points and ranking.
        least = 0.67 if what.startswith("session") else 0.9
        ratio(f"{what}: speed, against {LAST}", pairs, least=least, unit=unit)
