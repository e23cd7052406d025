"""The stored log, on both databases."""

import sqlite3
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from itertools import islice
from unittest.mock import Mock

import psycopg
import pytest

from renonce.adapters import api
from renonce.adapters.application import bulk_import, repository
from renonce.adapters.application.context import open_log
from renonce.adapters.application.importing import Import
from renonce.adapters.formats.files import files
from renonce.adapters.store import seals, streams
from renonce.adapters.store.migrations import FORMAT

from support import EAST_RUFFS, FOUR_SPADES, record_as, ruling_only
from support.databases import drop_guards, event_count, is_postgres, sql, stream
from support.deals import play_a_deal
from support.postgres import PASSWORD, free_port


def written(tmp_path, *games):
    path = tmp_path / "games.pbn"
    path.write_text("".join(games))
    return path


def test_a_deal_read_back_gives_the_same_ruling_as_check(log, tmp_path):
    path = written(tmp_path, *(play_a_deal(seed, 0.05).pbn() for seed in range(60)))
    stored = [log.show(each["id"]) for each in log.import_files(path)]
    assert list(map(ruling_only, stored)) == list(map(ruling_only, api.check(path)))
    assert sum(bool(each["revokes"]) for each in stored) > 20


def test_an_import_pauses_only_after_someone_else_has_written(log, tmp_path, monkeypatch):
    pauses = []
    monkeypatch.setattr(bulk_import, "BATCH", 2)
    monkeypatch.setattr(bulk_import, "time", Mock(wraps=time, sleep=pauses.append))
    path = written(tmp_path, *(play_a_deal(seed).pbn() for seed in range(10)))
    importing = log._context.execute(Import(files=files([path])))
    assert (len(list(islice(importing, 4))), pauses) == (4, [])
    log.record("new", "board 1")
    assert (len(list(importing)), len(pauses)) == (6, 1)


def test_ids_made_within_one_millisecond_are_in_order(monkeypatch):
    nanoseconds = iter(range(10**18, 10**18 + 10**6, 10**4))
    with monkeypatch.context() as patch:
        patch.setattr(streams.time, "time_ns", lambda: next(nanoseconds))
        ids = [streams.new_id() for _ in range(100)]
    assert ids == sorted(ids)


def test_a_deal_has_a_uuid7_and_answers_to_its_end(log):
    ruled = log.record("new", *EAST_RUFFS)
    assert uuid.UUID(ruled["id"]).version == 7
    assert log.show(ruled["id"][-8:].upper()) == log.show(ruled["id"]) == ruled
    with pytest.raises(api.UnknownDeal):
        log.show("' OR 1=1 --")


def test_a_second_import_adds_nothing(log, location, tmp_path):
    path = written(tmp_path, play_a_deal(1).pbn(North="Ann"), play_a_deal(2).pbn())
    first, events = list(log.import_files(path)), event_count(location)
    path.write_text(path.read_text().replace("Ann", "Anne"))
    assert list(log.import_files(path)) == first
    assert event_count(location) == events


@pytest.mark.parametrize("rooms", [("Open", "Closed"), ("", ""), ("Open", "Open")])
def test_a_board_played_identically_at_two_tables_is_two_deals(log, tmp_path, rooms):
    path = written(tmp_path, *(play_a_deal(1).pbn(Room=room) for room in rooms))
    ids = [each["id"] for each in log.import_files(path)]
    assert len(set(ids)) == 2
    assert [each["id"] for each in log.import_files(path)] == ids


def test_other_play_at_the_same_table_is_reported_and_not_stored(log, location, tmp_path):
    one, other = (play_a_deal(1, rate).pbn(Room="Open") for rate in (0, 0.5))
    (stored,) = log.import_files(written(tmp_path, one))
    events = event_count(location)
    (differing,) = log.import_files(written(tmp_path, other))
    assert f"differs from deal {stored['id'][-8:]}" in differing["error"]
    assert event_count(location) == events


def test_a_reimport_shows_the_deal_as_amended(log, tmp_path):
    path = written(tmp_path, "\n".join(EAST_RUFFS))
    (stored,) = log.import_files(path)
    log.record(stored["id"], "result 9")
    (again,) = log.import_files(path)
    assert (again["id"], again["table"]["tricks"]) == (stored["id"], 9)


def test_an_impossible_line_stores_nothing(log, location):
    deal, events = log.record("new", *FOUR_SPADES)["id"], event_count(location)
    for target, lines in ((deal, ()), ("new", FOUR_SPADES)):
        with pytest.raises(api.Refused, match="already played"):
            log.record(target, *lines, "play H8 H4", "play H8")
    assert event_count(location) == events


def test_a_stored_deal_keeps_its_rule_set(log):
    deal = log.record("new", *FOUR_SPADES, laws="club")["id"]
    with pytest.raises(api.Refused, match="keeps its rule set"):
        log.record(deal, "play H8", laws="2017")
    assert log.record(deal, "play H8")["laws"] == "club"


def test_writers_on_one_deal_never_lose_or_double_an_event(log, location):
    opened = log.record("new", *EAST_RUFFS)

    def write(number):
        with api.Log(location, user=f"Director {number}") as own:
            return [own.record(opened["id"], "ask S E")["version"] for _ in range(10)]

    with ThreadPoolExecutor(4) as pool:
        versions = sorted(each for found in pool.map(write, range(4)) for each in found)
    assert versions == list(range(opened["version"] + 1, opened["version"] + 41))
    assert len(log.show(opened["id"])["queries"]) == 40


def test_a_retried_request_records_nothing_more(location):
    with closing(open_log(location)) as database:
        opening, asking = repository.Request("Ann"), repository.Request("Ann")
        ids = {record_as(opening, database, "new", EAST_RUFFS).id for _ in range(2)}
        (deal,) = ids
        once, twice = (record_as(asking, database, deal, ["ask S E"]) for _ in range(2))
    assert once.version == twice.version


def test_a_clock_set_back_does_not_reorder_a_history(location, renonce):
    with closing(open_log(location)) as database:
        now = repository.Request("Ann")
        deal = record_as(now, database, "new", FOUR_SPADES).id
        earlier = repository.Request("Ann", at=now.at - timedelta(hours=1))
        assert record_as(earlier, database, deal, ["play H8"]).log[-1].envelope.at == now.at
    assert renonce("verify", "--db", location).code == 0


@pytest.mark.parametrize("deals", [1, 30], ids=["few", "in bulk"])
def test_the_log_refuses_every_way_of_changing_a_row(log, location, tmp_path, deals):
    log.import_files(written(tmp_path, *(play_a_deal(seed).pbn() for seed in range(deals))))
    replace = "INSERT OR REPLACE INTO stored_events SELECT * FROM stored_events LIMIT 1"
    for statement in (
        "UPDATE stored_events SET topic = 'x'",
        "DELETE FROM stored_events",
        "TRUNCATE stored_events" if is_postgres(location) else replace,
    ):
        with pytest.raises((sqlite3.Error, psycopg.Error), match="append-only"):
            sql(location, statement)


@pytest.mark.parametrize("location", ["postgresql"], indirect=True)
def test_a_log_with_no_statistics_is_not_scanned_again_for_each_page(log, location, tmp_path):
    sql(location, "ALTER TABLE stored_events SET (autovacuum_enabled = off)")
    log.import_files(written(tmp_path, play_a_deal(1).pbn() * 1000))
    with closing(open_log(location)) as database, database.reading() as transaction:
        events = sum(len(each.rows) for each in streams.every_stream(transaction))
        ((touched,),) = transaction.rows(
            "SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class "
            "WHERE relname LIKE 'stored_events%'"
        )
    assert events == event_count(location) < touched < 3 * events


def test_names_and_free_text_stay_out_of_the_log(log, location):
    log.record("new", "event Dupont Cup", "player N Dupont", "pair NS Dupont", "statement N Dupont")
    states = b"".join(state for (state,) in sql(location, "SELECT state FROM stored_events"))
    assert b"Dupont" not in states
    assert b"Test Director" not in states


def test_a_changed_event_is_damage_and_spares_the_other_deals(log, location):
    damaged, whole = (log.record("new", *EAST_RUFFS) for _ in range(2))
    drop_guards(location)
    where = "WHERE originator_id = ? AND originator_version = 5"
    ((state,),) = sql(location, f"SELECT state FROM stored_events {where}", stream(damaged))
    changed = state.replace(b'"H8"', b'"H6"')
    sql(location, f"UPDATE stored_events SET state = ? {where}", changed, stream(damaged))
    with pytest.raises(api.Damaged, match="event 5"):
        log.show(damaged["id"])
    assert log.show(whole["id"]) == whole


def test_an_unknown_event_is_from_a_newer_release_and_imports_nothing(log, location):
    ruled = log.record("new", "board 1")
    with closing(open_log(location)) as database:
        last = repository.load(database, ruled["id"]).log[-1]
    body = b'"data":{}}'
    seal = seals.seal(last.seal, stream(ruled), 3, "os:system", body)
    row = stream(ruled), 3, "os:system", b'{"seal":"%s",' % seal.hex().encode() + body
    sql(location, "INSERT INTO stored_events VALUES (?, ?, ?, ?)", *row)
    with pytest.raises(api.Damaged, match="newer release"):
        log.show(ruled["id"])


def test_a_newer_schema_is_refused(log, location):
    sql(location, f"UPDATE settings SET value = '{FORMAT + 1}' WHERE name = 'schema'")
    with pytest.raises(api.CannotOpen, match="newer release"):
        api.Log(location, user="Ann")


def test_another_programs_database_is_left_untouched(tmp_path):
    path = tmp_path / "theirs.db"
    sql(path, "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(api.CannotOpen, match="not a Renonce log"):
        api.Log(path, user="Ann")
    assert path.read_bytes() == before


@pytest.mark.parametrize("password", ["hunter2", "hunter2@x", "hunter2/x", "hunter2%zz"])
def test_an_unreachable_database_is_one_line_without_its_password(renonce, password):
    url = f"postgresql://ann:{password}@127.0.0.1:{free_port()}/bridge"
    ran = renonce("record", "new", "board 1", "--db", url)
    assert (ran.code, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert "hunter2" not in ran.err


def test_the_options_of_a_url_are_not_lost(postgres_server):
    with pytest.raises(api.CannotOpen, match="SSL") as refused:
        api.Log(postgres_server.new_database() + "?sslmode=require", user="Ann")
    assert PASSWORD not in str(refused.value)


LYON, PARIS = {"HomeTeam": "Lyon", "VisitTeam": "Nice"}, {"HomeTeam": "Paris", "VisitTeam": "Lille"}
PAIRS = {"PairNS": "3", "PairEW": "6"}, {"PairNS": "6", "PairEW": "3"}


@pytest.mark.parametrize("rate", [0, 0.5], ids=["same play", "other play"])
@pytest.mark.parametrize("tables", [(LYON, PARIS), PAIRS], ids=["teams", "pairs"])
@pytest.mark.parametrize("together", [True, False], ids=["one file", "two"])
def test_other_teams_or_pairs_on_the_same_board_are_another_deal(
    log, tmp_path, rate, tables, together
):
    def ids(*games):
        return [each["id"] for each in log.import_files(written(tmp_path, *games))]

    one = play_a_deal(1).pbn(Room="Open", **tables[0])
    other = play_a_deal(1, rate).pbn(Room="Open", **tables[1])
    first, second = ids(one, other) if together else ids(one) + ids(other)
    assert None not in (first, second)
    assert first != second
    assert (ids(other), ids(other, one), ids(one)) == ([second], [second, first], [first])
    assert (len(log.deals()), log.verify()["ok"]) == (2, True)


@pytest.mark.parametrize(
    "again",
    [
        {"HomeTeam": "NICE", "VisitTeam": "Lyon BC"},
        {"HomeTeam": "BC Lyon", "VisitTeam": "Nice Bridge"},
        {"VisitTeam": "Paris"},
        {"HomeTeam": "LYO", "VisitTeam": "NIC", "North": "Ames, Ada"},
        {},
    ],
)
def test_a_table_with_one_name_in_common_or_none_given_is_the_same(log, tmp_path, again):
    game = play_a_deal(1)
    (first,) = log.import_files(written(tmp_path, game.pbn(North="Ada Ames", **LYON)))
    assert list(log.import_files(written(tmp_path, game.pbn(**again)))) == [first]


@pytest.mark.parametrize(
    ("table", "again"), [("", {"PairNS": "3NS", "PairEW": "6EW"}), ("2", PAIRS[1])]
)
def test_pairs_written_otherwise_or_corrected_are_the_same(log, tmp_path, table, again):
    game = play_a_deal(1)
    (first,) = log.import_files(written(tmp_path, game.pbn(Table=table, **PAIRS[0])))
    assert list(log.import_files(written(tmp_path, game.pbn(Table=table, **again)))) == [first]


def test_a_table_is_not_taken_for_one_whose_teams_are_erased(log, tmp_path):
    lyon, paris = (play_a_deal(1).pbn(**each) for each in (LYON, PARIS))
    _, stored = log.import_files(written(tmp_path, lyon, paris))
    log.forget("Lyon")
    assert [each["id"] for each in log.import_files(written(tmp_path, paris))] == [stored["id"]]


def test_an_erased_team_does_not_come_back_as_another_table(log, tmp_path):
    path = written(tmp_path, play_a_deal(1).pbn(**LYON))
    (first,) = log.import_files(path)
    log.forget("Lyon")
    assert [each["id"] for each in log.import_files(path)] == [first["id"]]
