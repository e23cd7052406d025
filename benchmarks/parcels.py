"""Taking in parcels: a large one against its PBN, and a federation's from many clubs."""

import time
from pathlib import Path
from statistics import median

from benchmarks.bench import RENONCE, ROUNDS, Bench, figure, ratio, run
from renonce.adapters import api

from support.deals import play_a_deal

DEALS = 15_000
CLUBS, CASES = 200, 50


def measure(bench: Bench) -> None:
    against_pbn(bench)
    from_many_clubs(bench)


def against_pbn(bench: Bench) -> None:
    parcel, source = bench.folder / "large.renonce", bench.imported("SQLite", DEALS)
    run(*RENONCE, "export", "--format", "cases", "-o", parcel, "--db", source)
    for kind in bench.kinds:
        rates, megabytes = [], 0.0
        for _ in range(ROUNDS):
            ours, pbn = (
                run(*RENONCE, "import", file, "--db", bench.database(kind))
                for file in (parcel, bench.pbn(DEALS))
            )
            rates.append((DEALS / ours.seconds, DEALS / pbn.seconds))
            megabytes = max(megabytes, ours.megabytes)
        ratio(f"import a parcel, {kind}: speed, against PBN", rates, least=0.5)
        figure(f"import a parcel, {kind}, {DEALS} deals: MB", megabytes, most=300)


def from_many_clubs(bench: Bench) -> None:
    """Ten at each end are compared, since one parcel takes too little time to measure well."""
    parcels = [_of_a_club(bench, club) for club in range(CLUBS)]
    for kind in bench.kinds:
        seconds = []
        with api.Log(bench.database(kind), user="Federation") as log:
            for parcel in parcels:
                started = time.perf_counter()
                log.import_cases(parcel)
                seconds.append(time.perf_counter() - started)
        first, last = median(seconds[:10]), median(seconds[-10:])
        detail = f"{last * 1000:.0f} ms against {first * 1000:.0f} ms"
        what = f"{CLUBS} clubs' parcels, {kind}: last against first"
        figure(what, last / first, most=1.5, detail=detail)


def _of_a_club(bench: Bench, club: int) -> Path:
    """Each case is an incident. The clubs all play the same boards on the same few days."""
    record, parcel = bench.folder / "club.txt", bench.folder / f"club-{club}.renonce"
    with record.open("w", encoding="utf-8") as file:
        for case in range(CASES):
            played = play_a_deal(club * CASES + case, revoke_rate=0.2)
            where = [
                f"date 2026-03-{case % 10 + 1:02}",
                f"table {club % 12 + 1}",
                f"site Club {club}",
            ]
            print(*played.lines(), *where, sep="\n", file=file)
    with api.Log(bench.database("SQLite"), user=f"Director {club}") as log:
        log.import_files(record)
        log.export_cases(parcel)
    return parcel
