"""A command decides with no lock held, and again if the deal has changed meanwhile."""

from contextlib import closing

import pytest

from renonce.adapters import api
from renonce.adapters.application import repository
from renonce.adapters.application.opening import open_log
from renonce.domain.deal.decider import decide
from renonce.domain.events import ResultAgreed

from support import EAST_RUFFS
from support.behind import event_count, sql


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
