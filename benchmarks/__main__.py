"""`python -m benchmarks [NAME...]`. The names are those of `BENCHMARKS`."""

import os
import platform
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks import junk, parcels, phone, release, reports, scale, sessions, speed, whole_log
from benchmarks.bench import Bench

BENCHMARKS: dict[str, Callable[[Bench], None]] = {
    "release": release.compare,
    "start": speed.start_up,
    "check": speed.check,
    "import": partial(speed.import_, kind="SQLite"),
    "import-postgres": partial(speed.import_, kind="PostgreSQL"),
    "junk": junk.refusing,
    "history": reports.history,
    "whole": whole_log.measure,
    "sessions": sessions.sessions,
    "parcels": parcels.measure,
    "phone": phone.app,
    "phone-engine": phone.engine,
    "streaming": scale.streaming,
    "growth": scale.growth,
    "reports": reports.growth,
    "live": scale.live,
    "million": scale.million,
}

with tempfile.TemporaryDirectory() as folder, Bench(Path(folder)) as bench:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name in sys.argv[1:] or BENCHMARKS:
        BENCHMARKS[name](bench)
