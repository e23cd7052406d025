"""Write `tests/golden/format-2`, once: `PYTHONPATH=tests python -m promises.freeze_format_2`."""

import os
import tempfile
from pathlib import Path

from promises import GOLDEN, second_season
from promises.doors import Script
from promises.freeze import renonce, write_json


def main(target):
    target.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(LANGUAGE="en", RENONCE_USER="Test Director", RENONCE_KEY=f"{scratch}/key")
        club, committee = Script(renonce, target / "log.db"), Script(renonce, f"{scratch}/other.db")
        second_season.play(club, committee, Path(scratch))
        club("checkpoint", "-o", target / "checkpoint")
        club("export", "--format", "cases", "-o", target / "cases.renonce")
        write_json(target / "figures.json", second_season.figures(club))


if __name__ == "__main__":
    main(GOLDEN / "format-2")
