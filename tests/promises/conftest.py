import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import psycopg
import pytest

from promises import RELEASES
from promises.doors import Script


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@dataclass
class Old:
    """A log that a release left, not yet opened."""

    location: str
    script: Script
    folder: Path
    then: dict


@pytest.fixture
def old(release, location, renonce, tmp_path):
    """Return a copy of a release's log and files, since opening a log upgrades it."""
    kind = "postgresql" if location.startswith("postgresql") else "sqlite"
    folder = shutil.copytree(release / kind, tmp_path / "old")
    if kind == "sqlite":
        location = str(folder / "log.db")
    else:
        with psycopg.connect(location) as connection:
            connection.execute((folder / "log.sql").read_bytes())
    then = json.loads((folder / "figures.json").read_bytes())
    return Old(location, Script(renonce, location), folder, then)
