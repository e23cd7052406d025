"""Another computer's clock dates none of our acts, and chooses nothing."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from renonce.adapters.application import repository

from support import notes
from support.pbn_session import BOARD_ONE, pbn

REVOKE = ("board 1", "table 3", "revoke E trick 3 won-by E later 2", "result 9")
either_clock = pytest.mark.parametrize("hours", [5, -5])


@pytest.fixture
def phone(office):
    return office("Phone")


@pytest.fixture
def clock(monkeypatch):
    @contextmanager
    def wrong_by(hours):
        class Wrong(datetime):
            @classmethod
            def now(cls, zone):
                return datetime.now(zone) + timedelta(hours=hours)

        with monkeypatch.context() as patch:
            patch.setattr(repository, "datetime", Wrong)
            yield

    return wrong_by


@pytest.fixture
def load(tmp_path):
    def loaded(log, session, tricks, name=None):
        file = tmp_path / (name or f"made-{tricks}.pbn")
        file.write_bytes(pbn([f"1 1 1 11 4S S {tricks}", *BOARD_ONE[1:]]))
        return log.one("session", "load", session, file)

    return loaded


@pytest.fixture
def session(club, phone, load):
    id = load(club, "new", 10)["id"]
    club.send(phone)
    return id


def table_one(log):
    rows = log("sql", "SELECT tricks FROM results WHERE board = 1 AND table_name = '1'")
    return [each["tricks"] for each in rows]


def ago(minutes):
    return (datetime.now(UTC) - timedelta(minutes=minutes)).isoformat()


def test_our_act_after_a_fast_clocks_is_dated_by_ours(club, phone, clock):
    with clock(5):
        deal = phone.incident()
    phone.send(club)
    club("appeal", "posted", deal)
    ruled = club.one("decide", deal, "--no-damage")
    now = datetime.now(UTC)
    assert datetime.fromisoformat(club("history", deal)[-1]["at"]) <= now
    assert "late" not in str(club.one("show", deal)["notes"])
    assert club.one("show", deal, "--at", now.isoformat())["version"] == ruled["version"]


@either_clock
def test_two_corrections_of_one_score_are_asked_about(club, phone, session, load, clock, hours):
    load(club, session, 11)
    with clock(hours):
        load(phone, session, 12)
    club.exchange(phone)
    assert "made-11.pbn" in club.warned
    for log in (club, phone):
        (dispute,) = log.one("session", "show", session)["disputes"]
        assert all(each in dispute for each in ("board 1, table 1", "+450", "+480"))
        assert table_one(log) == []
        assert "differ on board 1" in log.refused("session", "close", session)
    assert load(club, session, 11)["disputes"] == []
    club.send(phone)
    assert table_one(club) == table_one(phone) == [11]


@either_clock
def test_a_correction_of_the_file_that_both_loaded_wins(club, phone, session, load, clock, hours):
    load(club, session, 11)
    with clock(hours):
        load(phone, session, 11)
        load(phone, session, 12)
    club.exchange(phone)
    assert table_one(club) == table_one(phone) == [12]
    assert club.one("session", "show", session)["disputes"] == []


@either_clock
def test_two_postings_start_no_time_to_appeal_until_one_is_chosen(
    club, phone, session, clock, hours
):
    deal = club.one("record", "new", "--session", session, *REVOKE)["id"]
    club("decide", deal, "--no-damage")
    club.send(phone)
    club("session", "posted", session, "--at", ago(90))
    with clock(hours):
        phone("session", "posted", session, "--at", ago(1))
    club.exchange(phone)
    shown = club.one("show", deal)
    assert shown["state"] == "ruled"
    assert "posted the scores differently" in notes(shown, "missing")
    assert club.one("session", "show", session)["appeal_deadline"] is None
    assert club.one("session", "posted", session, "--at", ago(90))["disputes"] == []
    shown = club.one("show", deal)
    assert (shown["state"], "differently" in str(shown["notes"])) == ("final", False)


@either_clock
def test_two_labels_are_asked_about(club, phone, clock, hours):
    deal = club.incident("table 2")
    club.send(phone)
    club("record", deal, "table 3", "event Cup")
    with clock(hours):
        phone("record", deal, "table 4", "event  CUP")
    club.exchange(phone)
    asked = notes(club.one("show", deal), "missing")
    assert ("3" in asked, "4" in asked, "cup" in asked.lower()) == (True, True, False)
    assert club("sql", "SELECT table_name FROM deals") == [{"table_name": None}]
    assert "differently" not in str(club.one("record", deal, "table 4")["notes"])
    assert club("sql", "SELECT table_name FROM deals") == [{"table_name": "4"}]


@either_clock
def test_a_deal_keeps_the_answer_that_saw_most_of_its_session(
    club, phone, session, load, clock, hours
):
    deal = club.one("record", "new", "--session", session, *REVOKE)["id"]
    club.send(phone)
    load(club, session, 11)
    with clock(hours):
        load(phone, session, 11)
        load(phone, session, 12)
    phone.send(club)
    club("export", "--format", "table", deal, "-o", record := club.folder / "record.txt")
    assert "480" in record.read_text()


@either_clock
def test_a_file_from_another_log_takes_nothing_away_by_its_silence(
    club, phone, clock, hours, tmp_path
):
    session = club.one("session", "open", "Tuesday pairs")["id"]
    club.send(phone)
    (full := tmp_path / "full.pbn").write_bytes(pbn())
    (bare := tmp_path / "bare.pbn").write_text(
        '[Board "1"]\n[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result"]\n1 11 4S S 10\n'
    )
    club("session", "load", session, full)
    with clock(hours):
        phone("session", "load", session, bare)
    club.exchange(phone)
    assert table_one(club) == table_one(phone) == [10]
    assert "Ada Ames" in club.run("session", "standings", session)[1]
    deal = club.one("record", "new", "--session", session, "board 1", "table 1")["id"]
    club("export", "--format", "table", deal, "-o", record := tmp_path / "record.txt")
    assert "K83" in record.read_text()


@either_clock
@pytest.mark.parametrize("fixed", [0, 1])
def test_a_fix_settles_two_labels(club, phone, clock, hours, fixed):
    deal = club.incident()
    club.send(phone)
    club("record", deal, "table 3")
    with clock(hours):
        phone("record", deal, "table 4")
    phone.send(club)
    version = club("history", deal)[-2:][fixed]["version"]
    assert "differently" not in str(club.one("fix", deal, version, "table 5", "--reason", "Slip"))
    assert club("sql", "SELECT table_name FROM deals") == [{"table_name": "5"}]


@pytest.mark.parametrize(("theirs", "table"), [("table 4", "4"), ("table 5", None)])
def test_a_label_counts_as_it_was_fixed(club, phone, theirs, table):
    deal = club.incident()
    club.send(phone)
    club("fix", deal, club.one("record", deal, "table 3")["version"], "table 4", "--reason", "Slip")
    phone("record", deal, theirs)
    phone.send(club)
    assert ("Table: 4 or Table: 5" in str(club.one("show", deal)["notes"])) == (table is None)
    assert club("sql", "SELECT table_name FROM deals") == [{"table_name": table}]


def test_a_ruling_made_before_the_posting_arrives_has_its_own_time_to_appeal(club, phone):
    """Commentary 92."""
    club("session", "open", "Cup")
    club.send(phone)
    club("session", "posted", "Cup", "--at", (datetime.now(UTC) - timedelta(hours=2)).isoformat())
    deal = phone.incident("table 2", "--session", "Cup")
    phone("decide", deal, "--no-damage")
    phone.send(club)
    (incident,) = club("incidents")
    assert incident["state"] == "ruled"
    assert datetime.fromisoformat(incident["appeal_deadline"]) > datetime.now(UTC)
