import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import psycopg
import pytest

from promises import GOLDEN, RELEASES
from promises.doors import Script
from renonce.adapters import api


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def receiving(tmp_path):
    """Return a function that takes a named parcel of format 2 into a new log, and returns that."""
    with api.Log(tmp_path / "log.db", user="Reader") as log:

        def received(name):
            log.import_cases(GOLDEN / "format-2" / f"{name}.renonce")
            return log

        yield received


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
