"""A log and a parcel of format 2 open whole."""

import json
import shutil

import pytest

from promises import GOLDEN, season
from promises.comparing import differences
from promises.doors import Script

from support.databases import sql

FOLDER = GOLDEN / "format-2"
THEN = json.loads((FOLDER / "figures.json").read_bytes())


@pytest.fixture
def stored(renonce, tmp_path):
    return Script(renonce, str(shutil.copy(FOLDER / "log.db", tmp_path)))


def test_it_holds_every_kind_of_event_of_its_day(stored):
    assert sql(stored.location, "SELECT count(DISTINCT topic) FROM stored_events") == [(67,)]


def test_its_figures_and_checkpoint_are_as_they_were(stored):
    (session,) = stored("sessions")
    standings = stored("session standings", session["id"])
    now = season.figures(stored) | {"session": session, "standings": standings}
    assert differences(THEN, now) == []
    assert stored.one("verify", "--checkpoint", FOLDER / "checkpoint")["newer"] == 0


def test_its_parcel_brings_the_same_cases(renonce, location):
    elsewhere = Script(renonce, location)
    came = {each["id"]: each for each in elsewhere("import", FOLDER / "cases.renonce")}
    assert differences(THEN["summaries"], came) == []
    standings = elsewhere("session standings", THEN["session"]["id"])
    assert differences(THEN["standings"], standings) == []


def test_a_penalty_that_it_holds_as_words_is_not_deducted(renonce, location):
    """The words are "25% of a top", against the pair that leads."""
    script = Script(renonce, location)
    script("import", FOLDER / "penalty.renonce")
    assert script("session standings", "Tuesday pairs")[0]["percent"] == 83.33
    assert script.one("session show", "Tuesday pairs")["to_do"] == []
    assert "in words only" in renonce("session", "standings", "Tuesday pairs", "--db", location).out


def test_a_file_that_it_imported_is_known_again_though_its_lines_now_carry_marks(renonce, tmp_path):
    lines = ("board 1", "contract 4S S", "revoke E trick 3 suit H open", "correct E H9")
    lines += ("account NS result 9", "account EW result 8", "adopt NS")
    (tmp_path / "deal.txt").write_text("\n".join(lines))
    script = Script(renonce, str(tmp_path / "log.db"))
    script("import", tmp_path / "deal.txt")
    stored_then = "d7bb5223b1a2740adbec5d413b4b9505"
    assert sql(script.location, "SELECT DISTINCT fingerprint FROM deal_keys") == [(stored_then,)]


def test_its_session_gains_the_clubs_ranking_when_the_same_file_is_loaded_again(renonce, location):
    script, name = Script(renonce, location), "Invented evening"
    script("import", FOLDER / "two-winners.renonce")
    before = script("session history", name)
    assert "load its file again" in renonce("session", "standings", name, "--db", location).out
    for _ in range(2):
        script("session load", name, FOLDER / "two-winners.xml")
    assert script("session history", name)[:-1] == before
    assert {each["field"] for each in script("session standings", name)} == {"NS", "EW"}
    assert "load its file again" not in renonce("session", "standings", name, "--db", location).out
