"""`python -m benchmarks [NAME...]`. Names: start check import growth streaming live."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import scale, speed
from benchmarks.bench import Bench

BENCHMARKS = {
    "start": speed.start_up,
    "check": speed.check,
    "import": speed.import_,
    "streaming": scale.streaming,
    "growth": scale.growth,
    "live": scale.live,
}

with tempfile.TemporaryDirectory() as folder, Bench(Path(folder)) as bench:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name in sys.argv[1:] or BENCHMARKS:
        BENCHMARKS[name](bench)
