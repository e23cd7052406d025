"""An erasure shows first what will go."""

import io
import sys

import pytest

EVENT = "The event “Nora Dupont Cup” loses its label"
ACCESS = "Dupont Nora loses access"


@pytest.fixture
def kept(renonce):
    lines = "event Nora Dupont Cup", "player N Nora Dupont", "statement E Nora Dupont was slow"
    deal = renonce("record", "new", *lines, "--json").json["id"]
    renonce("invite", "Dupont Nora", "--role", "committee")
    return lambda: "Nora" in renonce("history", deal).out


@pytest.fixture
def typing(monkeypatch):
    def at_a_terminal(answer):
        monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
        for stream in (sys.stdin, sys.stdout):
            monkeypatch.setattr(stream, "isatty", lambda: True)

    return at_a_terminal


def test_a_dry_run_lists_the_kinds_the_events_and_the_officials(renonce, kept):
    found = renonce("forget", "Nora Dupont", "--dry-run", "--json").json
    assert found["kinds"] == {"names": 2, "event_labels": 1, "free_texts": 1}
    assert (found["events"], found["officials"]) == (["Nora Dupont Cup"], ["Dupont Nora"])
    assert kept()
    assert renonce("forget", "Nora Dupont", "--json").json == found


def test_a_script_is_not_asked_and_is_told_what_went(renonce, kept):
    ran = renonce("forget", "Nora Dupont")
    assert (ran.code, EVENT in ran.out, ACCESS in ran.out, kept()) == (0, True, True, False)


@pytest.mark.parametrize(("answer", "code"), [("yes\n", 0), ("no\n", 1), ("\n", 1), ("", 1)])
def test_at_a_terminal_only_a_yes_erases(renonce, kept, typing, answer, code):
    typing(answer)
    ran = renonce("forget", "Nora Dupont")
    assert (ran.code, EVENT in ran.err, ACCESS in ran.err) == (code, True, True)
    assert kept() == bool(code)


def test_the_question_can_be_skipped(renonce, kept, typing):
    typing("no\n")
    assert (renonce("forget", "Nora Dupont", "--yes").code, kept()) == (0, False)
