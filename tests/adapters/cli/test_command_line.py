import doctest
import re
import subprocess
import sys

import pytest

from renonce.adapters import api

from support import EAST_RUFFS, FOUR_SPADES, HANDS, ROOT

EXAMPLE = ROOT / "examples" / "ruff-holding-the-suit.txt"


@pytest.fixture
def deal(renonce):
    return renonce("record", "new", *EAST_RUFFS, "result 9", "--json").json["id"][-8:]


def test_the_demo_rules_in_a_log_of_its_own(renonce, tmp_path):
    ran = renonce("demo")
    assert (ran.code, list(tmp_path.rglob("*.db"))) == (0, [])
    for figure in ("1 trick is transferred", "South -100", "South -50", "South +460"):
        assert figure in ran.out
    assert re.search(r"Pair 1: place [2-6] .* → place 1 ", ran.out)


def test_show_gives_the_diagram_the_withheld_cards_each_law_and_both_scores(renonce, deal):
    shown = renonce("show", deal).out
    for wanted in ("♠ A Q J 10 9", "holding ♥Q ♥J ♥10 ♥9", "Law 63A1", "Law 64A1", "-50", "+450"):
        assert wanted in shown


def test_hands_are_hidden_on_request_and_while_recording(renonce, deal):
    for ran in (renonce("show", deal, "--no-hands"), renonce("record", deal, "attention S")):
        assert "2 tricks are transferred" in ran.out
        assert "♥Q" not in ran.out
        assert "♥ Q" not in ran.out


def test_show_at_gives_an_earlier_state(renonce, deal):
    assert renonce("show", deal, "--at", 7, "--json").json["revokes"][0]["status"] == "open"
    assert renonce("show", deal, "--at", "2999-01-01", "--json").json["table"]["tricks"] == 9
    assert [renonce("show", deal, "--at", at).code for at in (99, "1999-01-01", "soon")] == [
        1,
        1,
        2,
    ]


def test_history_says_who_did_what_and_what_came_of_it(renonce, deal):
    renonce("--as", "Second Director", "record", deal, "attention S")
    events = renonce("history", deal, "--json").lines
    assert [each["version"] for each in events] == list(range(1, 15))
    assert [events[0]["by"], events[-1]["by"]] == ["Test Director", "Second Director"]
    assert events[8]["event"] == "card-played.1"
    assert "established: Law 63A1" in events[8]["text"]


def test_replay_marks_the_revoke(renonce, deal):
    assert re.search(r"1 +W ♥8 +N ♥4 +E ♠4 \* +S ♥2 +East", renonce("replay", deal).out)


def test_check_lists_incidents_and_a_total_and_stores_nothing(renonce, tmp_path):
    path = tmp_path / "evening.txt"
    path.write_text("\n".join([*FOUR_SPADES, "board 2", "ply H8", *EAST_RUFFS]))
    ran = renonce("check", path)
    assert ran.code == 1
    assert "evening.txt, line 5: “ply” is not a keyword" in ran.err
    assert "Did you mean “play”?" in ran.err
    assert ran.out.count("Board 1") == 1
    assert ran.out.endswith("3 deals read, 1 with a revoke, 1 unreadable.\n")
    assert [bool(each["error"]) for each in renonce("check", path, "--json").lines] == [0, 1, 0]
    assert list(tmp_path.rglob("*.db")) == []


def test_a_director_picks_a_board_from_a_hand_record_and_types_the_tricks(renonce, tmp_path):
    (tmp_path / "hands").write_text(f'[Board "7"][Deal "{HANDS}"]\n\n[Board "8"]')
    renonce("import", tmp_path / "hands")
    board = renonce("deals", "--board", 7, "--json").json["id"]
    typed = ("contrat 4P S", "jeu C8 C4 P4", "--notation", "fr", "--json")
    ruled = renonce("record", "new", "--like", board, *typed).json
    assert (ruled["id"] != board, ruled["board"], ruled["revokes"][0]["card"]) == (True, 7, "S4")
    assert len(renonce("incidents").out.splitlines()) == 2


def test_a_refusal_counts_only_the_lines_that_were_typed(renonce):
    board = renonce("record", "new", "board 7", "event Cup", "--json").json["id"]
    other = renonce("record", "new", "board 8", "--json").json["id"]
    assert renonce("record", "new", "--like", board, "table 2", "zz").err.startswith("Line 2, “zz”")
    refused = renonce("record", other, "--like", board, "table 2")
    assert refused.err.startswith("This deal is already board 8.")


def test_import_says_what_was_new(renonce):
    assert "1 stored, 0 already" in renonce("import", EXAMPLE).out
    assert "0 stored, 1 already" in renonce("import", EXAMPLE).out


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (None, "No such file"),
        (b"", "empty"),
        (bytes(range(256)) * 9, "not a text file"),
        (b"Dear Sir", "not PBN"),
    ],
)
def test_a_file_that_cannot_be_used_names_its_fault(renonce, tmp_path, content, fault):
    if content is not None:
        (tmp_path / "f").write_bytes(content)
    ran = renonce("check", tmp_path / "f", EXAMPLE, "--json")
    assert (ran.code, len(ran.lines)) == (2, 1)
    assert fault in ran.err


@pytest.mark.parametrize("arguments", ["shw", "show", "check --laws 1997 x", "check --nope x"])
def test_wrong_usage_exits_2(renonce, arguments):
    ran = renonce(*arguments.split())
    assert ran.code == 2
    assert "--help" in ran.err


def test_what_a_user_wrote_cannot_steer_the_terminal(renonce):
    shown = renonce("record", "new", "event [red]\x1b[2J{seat}").out
    assert "[red] [2J{seat}" in shown


def test_the_installed_command_writes_utf8_whatever_the_console(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "renonce.adapters.cli", "check", EXAMPLE]
    assert "♠" in subprocess.run(command, capture_output=True, check=True).stdout.decode()


def test_the_example_in_the_api_is_true():
    assert doctest.testmod(api) == (0, 3)


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (["incidents"], 0),
        (["deals"], 0),
        (["report", "roles"], 0),
        (["sql", "SELECT count(*) FROM deals"], 0),
        (["sql", "SELECT nonsense"], 1),
        (["rebuild"], 0),
        (["show", "0123abcd"], 2),
        (["verify"], 2),
    ],
)
def test_a_command_that_only_reads_makes_no_log_and_says_so(renonce, tmp_path, command, code):
    ran = renonce(*command, "--db", tmp_path / "typo" / "typo.db")
    assert (ran.code, "There is no log at" in ran.err) == (code, True)
    assert not (tmp_path / "typo").exists()


def test_a_missing_postgres_driver_is_said(renonce, monkeypatch):
    monkeypatch.setitem(sys.modules, "renonce.adapters.store.postgres", None)
    ran = renonce("verify", "--db", "postgresql:///club")
    assert (ran.code, "libpq" in ran.err) == (2, True)
