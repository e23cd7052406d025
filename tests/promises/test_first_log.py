"""A small log of release 0.1.0, kept beside the fuller ones that `freeze.py` wrote."""

import json
import shutil

import pytest

from promises import GOLDEN
from promises.comparing import differences

RELEASED = GOLDEN / "release-0.1.0"


@pytest.fixture
def released(tmp_path, monkeypatch):
    monkeypatch.setenv("RENONCE_DB", str(shutil.copy(RELEASED / "log.db", tmp_path)))
    return tmp_path / "log.db"


def test_its_seals_checkpoint_and_dossier_still_verify(renonce, released):
    assert renonce("verify", "--checkpoint", RELEASED / "checkpoint", "--json").json["newer"] == 0
    assert renonce("verify", RELEASED / "dossier.signed").code == 0


def test_every_deal_gives_the_summary_that_it_gave_then(renonce, released):
    for line in (RELEASED / "summaries.jsonl").read_text().splitlines():
        then = json.loads(line)
        now = renonce("show", then["id"], "--json").json
        assert differences(then, now) == []
        for language in ("en", "fr"):
            assert (
                len(renonce("history", then["id"], "--json", "--lang", language).lines)
                == then["version"]
            )


def test_what_it_imported_is_known_again(renonce, released):
    assert "0 stored, 2 already" in renonce("import", RELEASED / "imported.pbn").out


def test_it_moves_to_either_database(renonce, released, location, tmp_path):
    target = location.replace("log.db", "moved.db")
    assert renonce("restore", released, "--db", target).code == 0
    assert renonce("verify", "--checkpoint", RELEASED / "checkpoint", "--db", target).code == 0
