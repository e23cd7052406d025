"""Work on a whole log gives the same on any number of cores, and keeps no writer waiting."""

import time
from contextlib import closing

import pytest

from renonce.adapters.application import rebuilding, scanning, workers
from renonce.adapters.application.context import open_log
from renonce.adapters.store import journal
from renonce.projections.rows import TABLES

from support import EAST_RUFFS
from support.databases import sql
from support.deals import play_a_deal


@pytest.fixture
def deals(log, tmp_path):
    (path := tmp_path / "a.pbn").write_text("".join(play_a_deal(n, 0.01).pbn() for n in range(110)))
    return [each["id"] for each in log.import_files(path)]


def tables(location):
    return [sql(location, f"SELECT * FROM {table} ORDER BY 1, 2") for table in TABLES]


@pytest.mark.slow
def test_workers_verify_export_and_rebuild_as_one_process_does(
    renonce, location, deals, monkeypatch
):
    def results():
        asked = (["verify"], ["export", "--format", "pbn", "-o", "-"], ["rebuild"])
        return [renonce(*each, "--db", location) for each in asked], tables(location)

    sql(location, f"DELETE FROM texts WHERE stream = '{deals[105].replace('-', '')}'")
    alone = results()
    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(scanning, "WORTH_STARTING", 0)
    sql(location, "DELETE FROM revokes")
    assert results() == alone
    assert [(each.code, each.err.count(deals[105][-8:])) for each in alone[0]] == [(1, 1)] * 3


def test_what_is_written_during_a_rebuild_is_in_its_tables(log, location, deals):
    def write(_):
        assert sql(location, "SELECT count(*) FROM deals")[0][0] >= len(deals)
        log.record("new", *EAST_RUFFS)
        log.record(deals[-1], "statement N Meanwhile")

    with closing(open_log(location)) as database:
        rebuilding.rebuild(database, write)
    during = tables(location)
    log.rebuild()
    assert (len(during[0]), tables(location)) == (len(deals) + 2, during)


def test_a_deal_changed_after_it_was_replayed_keeps_its_newer_row(log, location, monkeypatch):
    deal = log.record("new", *EAST_RUFFS)["id"]

    def overtaken(*arguments):
        pages = list(scanning.scan(*arguments))
        log.record(deal, "result 9")
        return pages

    monkeypatch.setattr(rebuilding, "scan", overtaken)
    log.rebuild()
    assert sql(location, "SELECT table_tricks FROM deals") == [(9,)]


def test_a_row_of_no_deal_is_removed(log, location):
    log.record("new", *EAST_RUFFS)
    sql(location, "INSERT INTO revokes (deal_id, number) VALUES ('nobody', 1)")
    log.rebuild()
    assert sql(location, "SELECT count(*) FROM revokes") == [(1,)]


@pytest.mark.parametrize(("heard_of", "on_opening"), [(0, 1), (None, 0)], ids=["dead", "alive"])
def test_an_upgrade_left_halfway_is_finished_before_anyone_counts(
    renonce, log, location, heard_of, on_opening
):
    deal = log.record("new", *EAST_RUFFS)["id"]
    sql(location, "DELETE FROM revokes")
    when = time.time() if heard_of is None else heard_of
    sql(location, f"INSERT INTO settings VALUES ('upgrading', '{when}')")
    assert renonce("show", deal, "--db", location).code == 0
    assert sql(location, "SELECT count(*) FROM revokes") == [(on_opening,)]
    counted = renonce("sql", "SELECT count(*) AS n FROM revokes", "--db", location, "--json")
    assert counted.json == {"n": 1}


def test_the_journals_index_is_made_again_only_if_it_is_wrong(log, location, monkeypatch):
    log.name_key("ab" * 16, "Club Nord")
    locked, index_again = [], journal.index_again

    def watched(transaction, into=None):
        locked.append(journal.read(transaction) and into is None)
        index_again(transaction, into)

    monkeypatch.setattr(journal, "index_again", watched)
    log.rebuild()
    assert not any(locked)
    sql(location, "UPDATE signers SET name = 'Another'")
    log.rebuild()
    assert (any(locked), sql(location, "SELECT name FROM signers")) == (True, [("Club Nord",)])
