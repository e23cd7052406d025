"""The terminal, the web and the phone hold one interview, and store the same events."""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx
import pytest

from renonce.adapters import api
from renonce.adapters.phone.engine import Engine

from support import ROOT
from support.calls import Director, Keyboard
from support.logs import LogOwner
from support.server import serving

FIRST_VISIT = ("7", "3", "defender", "playing", "?")
SECOND_VISIT = ("over", "none", "offender", "?", "4S S", "9")
STORED_BY_EACH = [
    "Board 7.",
    "Table: 3",
    "Who revoked? A defender.",
    "A revoke by a defender is reported: established.",
    "On which trick was the revoke? Don't know.",
    "Has play ended? Play is over.",
    "noticed in time",
    "trick won by the offender",
    "How many tricks did the offending side win after it? Don't know.",
    "The contract is 4♠ by South.",
    "The table result is 9 tricks to declarer.",
]


@contextmanager
def web(folder):
    with serving(folder / "log.db") as served, served.client() as client:
        yield client


@contextmanager
def phone(folder):
    engine = Engine(str(folder), "")

    def send(request):
        address = request.url.raw_path.decode()
        asking = engine.answer("Ann", request.method, address, request.headers, request.read())
        with ThreadPoolExecutor() as pool:  # The tests' browser may have a loop in this thread.
            status, headers, body = pool.submit(asyncio.run, asking).result()
        return httpx.Response(status, headers=headers, content=body)

    with closing(engine.site.context):
        yield httpx.Client(base_url="http://localhost", transport=httpx.MockTransport(send))


def history(folder):
    with api.Log(folder / "log.db", user="Reader") as log:
        (deal,) = log.deals()
        return deal["id"], [(each["event"], each["text"]) for each in log.history(deal["id"])]


def on_the_pages(door, folder):
    """Start the application afresh for each answer, as after a kill."""
    folder.mkdir()
    for number, answer in enumerate((*FIRST_VISIT, *SECOND_VISIT)):
        with door(folder) as client:
            page = f"/deals/{history(folder)[0]}" if number else "/call?occasion=revoke"
            Director(client).go(page).tap(answer.split()[-1])
    return history(folder)[1]


@pytest.fixture
def terminal(renonce, monkeypatch):
    def converse(folder, answers, *flags):
        monkeypatch.setattr("sys.stdin", Keyboard("".join(f"{each}\n" for each in answers)))
        return renonce("rule", "--db", folder / "log.db", *flags)

    return converse


@pytest.mark.slow
def test_one_list_of_answers_gives_the_same_events_at_every_door(terminal, tmp_path):
    assert terminal(tmp_path, FIRST_VISIT, "--save").code == 0
    assert terminal(tmp_path, SECOND_VISIT, "--resume", history(tmp_path)[0]).code == 0
    events = history(tmp_path)[1]
    for (_, text), expected in zip(events[2:], STORED_BY_EACH, strict=True):
        assert expected in text
    assert on_the_pages(web, tmp_path / "web") == events
    assert on_the_pages(phone, tmp_path / "phone") == events


def test_a_terminal_that_is_cut_off_after_each_answer_loses_none(terminal, tmp_path):
    for number, answer in enumerate((*FIRST_VISIT, *SECOND_VISIT)):
        terminal(
            tmp_path, [answer], *(["--resume", history(tmp_path)[0]] if number else ["--save"])
        )
        assert STORED_BY_EACH[number] in history(tmp_path)[1][-1][1]


@pytest.mark.slow
def test_an_answer_is_on_the_disk_before_the_next_question_shows(tmp_path):
    program = (
        "import sys; from renonce.adapters.cli.main import run; "
        "sys.stdin.isatty = lambda: True; run(sys.argv[1:])"
    )
    command = [sys.executable, "-c", program, "rule", "--save", "--db", tmp_path / "log.db"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **pipes, text=True, encoding="utf-8") as process:
        process.stdin.write("7\n3\ndefender\n")
        process.stdin.flush()
        assert any("Has the offending side played" in line for line in process.stdout)
        process.kill()
    assert history(tmp_path)[1][-1][1] == "Who revoked? A defender."


def test_a_half_told_call_is_no_revoke_and_takes_no_ruling(terminal, tmp_path):
    terminal(tmp_path, ["7", "3", "defender"], "--save", "--contract", "4S", "--declarer", "S")
    with api.Log(tmp_path / "log.db", user="Reader") as log:
        (incident,) = log.incidents()
        log.record(incident["id"], "result 9")
        assert log.sql("SELECT count(*) AS n FROM revokes") == [{"n": 0}]
        with pytest.raises(api.Refused, match="half told"):
            log.decide(incident["id"], equity="not-proven")


def test_answers_travel_in_parcels_and_compete_only_where_they_differ(
    terminal, tmp_path, capsys, monkeypatch
):
    folders = [tmp_path / name for name in ("Claire", "Marc")]
    claire, marc = (
        LogOwner(f.name, str(f / "log.db"), tmp_path, capsys, monkeypatch) for f in folders
    )
    for folder in folders:
        folder.mkdir()
    terminal(folders[0], FIRST_VISIT, "--save")
    claire.send(marc)
    deal = history(folders[1])[0]
    for folder in folders:
        assert "On which trick" not in terminal(folder, ["over"], "--resume", deal).out
    claire.exchange(marc)
    assert claire.one("show", deal)["state"] == "open"
    for folder, answer in zip(folders, ("another", "none"), strict=True):
        terminal(folder, [answer], "--resume", deal)
    claire.exchange(marc)
    assert claire.one("show", deal)["state"] == marc.one("show", deal)["state"] == "diverged"


@pytest.mark.slow
def test_another_irregularity_gives_the_same_events_at_every_door(terminal, tmp_path):
    answers = ("7", "3", "E", "none", "refuse", "HQ", "lead free")
    assert terminal(tmp_path, answers, "--save", "--occasion", "opening-lead").code == 0
    assert history(tmp_path)[1][-1][1] == "Choice: Leaves the lead free."
    for door in (web, phone):
        (folder := tmp_path / door.__name__).mkdir()
        with door(folder) as client:
            Director(client).go("/call?occasion=opening-lead").tap(*answers)
        assert history(folder)[1] == history(tmp_path)[1]


def test_a_resumed_deal_takes_a_later_call(terminal, tmp_path):
    terminal(tmp_path, ("7", "3", "E", "none", "accept"), "--save", "--occasion", "opening-lead")
    later = ("--resume", history(tmp_path)[0], "--occasion", "revoke")
    assert (
        "Keep your played cards in order" in terminal(tmp_path, ("W", "playing", "4"), *later).out
    )


def test_in_a_session_a_later_call_joins_the_incident_unasked(terminal, renonce, tmp_path):
    renonce(
        "session", "load", "new", ROOT / "examples" / "tuesday.xml", "--db", tmp_path / "log.db"
    )
    where = ("--save", "--board", "7", "--table", "3")
    terminal(tmp_path, ("none", "accept"), *where, "--occasion", "opening-lead")
    assert terminal(tmp_path, ("W", "playing", "4"), *where).code == 0
    assert "West" in history(tmp_path)[1][-1][1]
