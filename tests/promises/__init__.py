"""Two promises: what a release's user docs show keeps working, and what it stored opens whole.

`freeze.py` records what a release stores in `tests/golden/`. It runs `season.py` and `doors.py`
against that release, so they use only the command line and the HTTP API.
"""

from pathlib import Path

GOLDEN = Path(__file__).parents[1] / "golden"
RELEASES = sorted(GOLDEN.glob("release-*"))
RECORDS = GOLDEN / "release-0.1.0" / "imported"
