"""A case is handed over only once the director says so."""

import json
import shutil
import zipfile

import pytest
from promises import GOLDEN
from promises.comparing import differences

from support import EAST_RUFFS, pbn_session
from support.phone import LAST_RELEASE, ask, record, running


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RENONCE_KEY", str(tmp_path / "phone" / "signing-key"))
    (tmp_path / "phone").mkdir()
    return tmp_path / "phone"


@pytest.fixture
def engine(folder):
    with running(folder) as made:
        yield made


@pytest.fixture
def club(renonce, tmp_path, monkeypatch):
    """The computer, which has a key of its own."""

    def run(*words):
        with monkeypatch.context() as there:
            there.setenv("RENONCE_KEY", str(tmp_path / "club-key"))
            done = renonce(*words)
        assert done.code == 0, done
        return done

    return run


def get(engine, address):
    return json.loads(ask(engine, address).body)


def waiting(engine):
    return {each[-8:] for each in engine.outbox.waiting}


def short(*ids):
    return {each[-8:] for each in ids}


def send(engine, file):
    parcel = ask(engine, "/outbox/parcel")
    file.write_bytes(parcel.body)
    cursor = parcel.headers["renonce-cursor"]
    assert ask(engine, f"/outbox/sent?name={file.name}&cursor={cursor}", {}).status == 204
    return cursor


def confirm(engine, cursor):
    assert ask(engine, f"/outbox/arrived?cursor={cursor}", {}).status == 204


def take_in(engine, file, query=""):
    answer = ask(engine, f"/api/import{query}", method="PUT", files={"file": file.read_bytes()})
    assert answer.status == 200, answer.body


def test_a_parcel_that_is_not_confirmed_goes_again(engine, club, tmp_path):
    first = record(engine, *EAST_RUFFS)
    send(engine, tmp_path / "lost")
    second = record(engine, "board 2")
    listed = get(engine, "/outbox")
    assert [len(listed[each]) for each in ("titles", "unconfirmed")] == [1, 1]
    send(engine, tmp_path / "next")
    came = club("import", tmp_path / "next", "--json").lines
    assert {each["id"] for each in came} == {first, second}


def test_a_confirmation_outlives_a_restart_and_covers_only_what_was_sent(folder, tmp_path):
    with running(folder) as engine:
        added_to, erased_from = record(engine, *EAST_RUFFS), record(engine, "player S Dupont")
        record(engine, "board 3")
        send(engine, tmp_path / "parcel")
        record(engine, "result 9", deal=added_to)
        ask(engine, "/api/erasures", {"name": "Dupont"})
        later = record(engine, "board 4")
    with running(folder) as engine:
        sent = get(engine, "/outbox")["sent"]
        assert sent["name"] == "parcel"
        confirm(engine, sent["cursor"])
    with running(folder) as engine:
        assert waiting(engine) == short(added_to, erased_from, later)
        assert get(engine, "/outbox")["sent"] is None


def test_a_parcel_that_was_never_sent_cannot_be_confirmed(engine):
    deal = record(engine, "board 1")
    confirm(engine, ask(engine, "/outbox/parcel").headers["renonce-cursor"])
    assert waiting(engine) == short(deal)


def test_an_erasure_after_a_hand_over_travels_in_the_next(engine, club, tmp_path):
    deal = record(engine, "board 1", "player S Dupont")
    confirm(engine, send(engine, tmp_path / "first"))
    ask(engine, "/api/erasures", {"name": "Dupont"})
    assert waiting(engine) == short(deal)
    send(engine, tmp_path / "second")
    key = ask(engine, "/outbox/parcel").headers["renonce-key"]
    for each in ("first", "second"):
        club("import", tmp_path / each, "--key", key)
    assert "Dupont" not in club("history", deal).out


def test_two_calls_are_told_apart_in_the_list(engine):
    for lines in (["table 3"], ["table 4"], [], []):
        record(engine, "board 7", *lines)
    titles = get(engine, "/outbox")["titles"]
    assert len(set(titles)) == 4
    assert [each.split(" · ")[2] for each in titles[:2]] == ["table 3", "table 4"]


def test_a_call_that_was_set_aside_does_not_pass_for_an_incident_in_the_list(engine):
    _, second = (record(engine, "board 7", "table 3") for _ in range(2))
    ask(engine, f"/api/deals/{second}/void", {"reason": "Entered twice"})
    assert ["set aside" in each for each in get(engine, "/outbox")["titles"]] == [False, True]


def test_the_last_releases_storage_opens_whole_and_what_it_called_handed_over_waits(folder):
    with zipfile.ZipFile(LAST_RELEASE / "storage.zip") as storage:
        storage.extractall(folder)
    then = json.loads((LAST_RELEASE / "summaries.json").read_bytes())
    assert len(json.loads((folder / "outbox.json").read_bytes())["waiting"]) == 1
    with running(folder) as engine:
        assert differences(then, [get(engine, f"/api/deals/{each['id']}") for each in then]) == []
        assert waiting(engine) > short(*(each["id"] for each in then))
        assert len(get(engine, "/outbox")["titles"]) == 3
        assert ask(engine, "/api/erasures", {"name": "Dupont"}).status == 200
        assert [each.name for each in folder.iterdir() if b"Dupont" in each.read_bytes()] == []


def test_what_came_from_elsewhere_does_not_wait_when_the_list_is_made_again(folder):
    with running(folder) as engine:
        take_in(engine, GOLDEN / "format-2" / "cases.renonce")
        own = record(engine, "board 1")
        assert waiting(engine) == short(own)
    (folder / "outbox.json").write_text('{"seen": 9999, "waiting": {}}')
    with running(folder) as engine:
        assert waiting(engine) == short(own)


def test_a_log_of_format_1_leaves_no_copy(folder):
    shutil.copy(GOLDEN / "release-0.1.0" / "sqlite" / "log.db", folder)
    with running(folder) as engine:
        deals = [each["id"] for each in get(engine, "/api/deals")]
        assert set() < short(*deals) <= waiting(engine)
    assert list(folder.glob("*format*")) == []


def test_a_case_that_another_phone_sends_back_still_waits(engine, tmp_path, monkeypatch):
    """No parcel says whether its key is the computer's, and the other phone lists only its own."""
    deal = record(engine, *EAST_RUFFS)
    send(engine, tmp_path / "parcel")
    (tmp_path / "other").mkdir()
    with monkeypatch.context() as there, running(tmp_path / "other") as other:
        there.setenv("RENONCE_KEY", str(tmp_path / "other" / "signing-key"))
        take_in(other, tmp_path / "parcel")
        assert waiting(other) == set()
        send(other, tmp_path / "back")
    take_in(engine, tmp_path / "back")
    assert waiting(engine) == short(deal)


def test_a_session_goes_with_all_its_names_beside_one_of_its_deals(engine, club, tmp_path):
    ask(engine, "/api/sessions/new/files", files={"file": ("tuesday.pbn", pbn_session.pbn())})
    (session,) = get(engine, "/api/sessions")
    deal = record(engine, "board 1", "table 1")
    assert waiting(engine) == short(session["id"], deal)
    send(engine, tmp_path / "parcel")
    club("import", tmp_path / "parcel")
    assert "Flo Ferry" in club("session", "standings", session["id"]).out


def test_an_erasure_that_a_parcel_brings_is_passed_on(engine, club, tmp_path):
    deal = record(engine, "board 1", "player S Dupont")
    assert b"Dupont" in ask(engine, f"/api/deals/{deal}/history").body
    confirm(engine, send(engine, tmp_path / "parcel"))
    club("import", tmp_path / "parcel")
    club("forget", "Dupont", "--yes")
    club("export", "--format", "cases", "-o", tmp_path / "back")
    take_in(engine, tmp_path / "back", "?accept=true")
    assert b"Dupont" not in ask(engine, f"/api/deals/{deal}/history").body
    assert waiting(engine) == short(deal)
