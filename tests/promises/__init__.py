"""Two promises: a program written against a release keeps working, and what it stored opens whole.

`freeze.py` records a release in `tests/golden/`. The tests hold today's product to every record.
These modules run against old releases too, so they use only the public doors.
"""

from pathlib import Path

GOLDEN = Path(__file__).parents[1] / "golden"
RELEASES = sorted(GOLDEN.glob("release-*"))
RECORDS = Path(__file__).with_name("records")
