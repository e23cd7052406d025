"""The one way to write: decide with no lock held, again after a conflict, and save all or none."""

import re
from contextlib import closing
from functools import partial

import pytest
from eventsourcing.postgres import PostgresAggregateRecorder
from eventsourcing.sqlite import SQLiteAggregateRecorder

from renonce.adapters import api
from renonce.adapters.application import repository
from renonce.adapters.application.context import open_log
from renonce.domain.clauses import RuleSet
from renonce.domain.deal.decider import decide
from renonce.domain.events import BoardMarked, ResultAgreed
from renonce.domain.session.events import SessionPosted

from support import EAST_RUFFS, ROOT, record_as
from support.databases import event_count, sql


def with_a_rival(location, deal, rival, **request):
    """Record a result, while `rival` acts between the first reading and the writing."""
    seen = []

    def deciding(state):
        if not seen:
            rival()
        seen.append(len(state.history))
        return decide(state, [ResultAgreed(tricks=9)])

    with closing(open_log(location)) as database:
        repository.add_to_deal(database, deal, deciding, repository.Request("Ann", **request))
    return seen


def test_a_version_conflict_has_the_command_decided_again(log, location):
    deal = log.record("new", *EAST_RUFFS)["id"]
    assert with_a_rival(location, deal, lambda: log.record(deal, "ask S E")) == [12, 13]
    assert log.show(deal)["version"] == 14


def test_a_request_made_from_one_version_is_refused_after_a_conflict(log, location):
    deal = log.record("new", *EAST_RUFFS)["id"]
    with pytest.raises(api.Outdated):
        with_a_rival(location, deal, lambda: log.record(deal, "ask S E"), version=12)
    assert log.show(deal)["table"] is None


def test_a_name_erased_meanwhile_does_not_come_back_in_the_tables(log, location, renonce):
    deal = log.record("new", *EAST_RUFFS, "event Dupont")["id"]
    with_a_rival(location, deal, lambda: renonce("forget", "Dupont", "--db", location))
    assert sql(location, "SELECT event, table_tricks FROM deals") == [("…", 9)]


def test_events_and_rows_are_written_together_or_not_at_all(log, location, monkeypatch):
    deal, before = log.record("new", *EAST_RUFFS)["id"], event_count(location)
    monkeypatch.setattr(repository, "refresh_rows", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        log.record(deal, "result 9")
    assert (event_count(location), len(sql(location, "SELECT * FROM texts"))) == (before, 1)


def test_a_session_and_its_deals_are_written_together_or_not_at_all(log, location, monkeypatch):
    log.open_session("Pairs")
    log.record("new", *EAST_RUFFS, session="Pairs")
    before = event_count(location)
    monkeypatch.setattr(repository.StoredDeal, "rows", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        log.post_session("Pairs")
    assert event_count(location) == before
    assert sql(location, "SELECT version FROM sessions") == [(1,)]


def test_a_session_changed_meanwhile_has_the_command_decided_again(log, location):
    log.open_session("Pairs")
    was_closed = []

    def decide(stored, work):
        if not was_closed:
            log.close_session("Pairs")
        was_closed.append(bool(stored.session.closed))
        work.save(stored, [SessionPosted(at=work.request.at, minutes=30)])

    load = partial(repository.StoredSession.load, name="Pairs")
    with closing(open_log(location)) as database:
        repository.change(database, repository.Request("Ann"), load, decide)
    assert (was_closed, event_count(location)) == ([False, True], 3)


def test_a_request_that_overtakes_itself_opens_one_deal(location):
    request, overtaking = repository.Request("Ann"), []

    def deciding(deal):
        overtaking.append(record_as(request, database, "new", ["board 1"]).id)
        return decide(deal, [BoardMarked(number=1)])

    with closing(open_log(location)) as database:
        opened = repository.open_deal(database, RuleSet.LAWS_2017, deciding, request)
    assert sql(location, "SELECT id FROM deals") == [(opened.id,)] == [tuple(overtaking)]


def test_the_library_inserts_every_event(log, location, tmp_path, monkeypatch):
    with api.Log(tmp_path / "away.db", user="Bob") as away:
        away.record("new", *EAST_RUFFS)
        away.backup(tmp_path / "backup.db")
        away.record("new", "board 2")
        away.export_cases(tmp_path / "parcel")
    inserted = []
    for recorder in (SQLiteAggregateRecorder, PostgresAggregateRecorder):

        def counting(self, events, insert=recorder.insert_events):
            inserted.extend(events)
            return insert(self, events)

        monkeypatch.setattr(recorder, "insert_events", counting)
    log.restore(tmp_path / "backup.db")
    log.import_cases(tmp_path / "parcel")
    log.open_session("Pairs")
    log.record("new", *EAST_RUFFS, "event Dupont", session="Pairs")
    log.post_session("Pairs")
    log.invite("Cy", role="analyst", url="http://localhost")
    log.forget("Dupont")
    assert len(inserted) == event_count(location)


@pytest.mark.parametrize(
    ("way", "places"),
    [
        (r"\.(recorder|\w*insert_events)\(|EventStore", ["appending.py"]),
        (r"(?i)(insert\w*\(\s*f?.|into |copy )stored_events", ["postgres.py", "sqlite.py"]),
        (r"appending\.append\(|appending import.* append\b", ["journal.py", "repository.py"]),
    ],
    ids=["the library", "SQL", "new events"],
)
def test_there_is_no_other_way_to_insert_events(way, places):
    sources = (ROOT / "adapters").rglob("*.py")
    found = [path.name for path in sources if re.search(way, path.read_text(encoding="utf-8"))]
    assert sorted(found) == places


def test_only_the_store_holds_sql():
    sql_call = re.compile(
        r"\.rows\(\s*f?\"|\b(SELECT .* FROM|DELETE FROM|INSERT INTO|UPDATE \w+ SET)\b"
    )
    sources = (ROOT / "adapters").rglob("*.py")
    folders = {path.parent.name for path in sources if sql_call.search(path.read_text("utf-8"))}
    assert folders == {"store"}
