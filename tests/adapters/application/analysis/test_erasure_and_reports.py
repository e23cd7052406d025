"""Erasing a name changes no figure and no grouping in any report, and the name reaches none."""

import json
import random
import re
from contextlib import closing
from datetime import UTC, datetime
from unittest.mock import patch

import pytest

from renonce.adapters import api
from renonce.adapters.application.analysis import REPORTS
from renonce.adapters.application.context import Context
from renonce.adapters.application.rights import Office, Person
from renonce.adapters.application.standings import ShowSession
from renonce.adapters.store import parcel, titles
from renonce.adapters.store.connect import connect
from renonce.adapters.store.journal_events import LabelsKept
from renonce.projections.rows import TABLES
from renonce.projections.titles import NameCheck, Title

from support.effort import rounds
from support.pbn_session import pbn

REVOKE = "revoke E trick 3 won-by E later 2"
DIRECTORS = ("Claire Arbitre", "Marc Butler")
PLAYERS = ("Nora Dupont", "Ada Ames", "Anne Winter", "Bo Birch", "Lea May")
EVENTS = ("Lakes Bowl", "Dupont Cup", "Ames Cup", "Nora Dupont Cup", "Winter teams", "Arbitre Cup")
CLUBS = ("Riverside", "Ames Bridge Club", "Chez Ada Ames", "Arbitre Bridge Club")
NAMES = (*DIRECTORS, *PLAYERS, "Dupont", "Ames", "Butler", "May", "Arbitre", "Winter")


def evening(log, folder, name, club, date="2026.03.17"):
    """Six boards are played, by Ada Ames and Bo Birch among others. Table 2 has a revoke."""
    session = log.open_session(name, club=club)["id"]
    (path := folder / "results.pbn").write_bytes(pbn(date=date))
    log.load_session(session, path)
    return session, revoke_in(log, session)


def revoke_in(log, session, table=2):
    return log.record("new", "board 1", f"table {table}", REVOKE, "result 9", session=session)["id"]


def deal(log, event, *lines, revoke=True):
    facts = "board 1", "contract 4S S", *([REVOKE] if revoke else []), "result 9"
    return log.record("new", f"event {event}", *lines, *facts)["id"]


def season(location, folder, chance):
    for number, director in enumerate(DIRECTORS):
        with api.Log(location, user=director) as log:
            for day in (1, 2):
                date = f"2026.0{number + 1}.0{day}"
                evening(log, folder, chance.choice(EVENTS), chance.choice(CLUBS), date)
            for _ in range(6):
                lines = [
                    f"player N {chance.choice(PLAYERS)}",
                    f"date {chance.choice(['5 May 2026', '2026-03-01'])}",
                    f"scoring {chance.choice(['Butler', 'MP'])}",
                    f"table {chance.choice(['3', 'Dupont 3'])}",
                ]
                revoke = chance.random() < 0.7
                id = deal(log, chance.choice(EVENTS), *lines, revoke=revoke)
                if revoke and chance.random() < 0.5:
                    log.decide(id, equity="no-damage")


def labels(log):
    """The event and the club under which each deal and session is counted."""
    found = {("event", row["id"]): row["event"] for row in log.sql("SELECT id, event FROM deals")}
    for row in log.sql("SELECT id, event, club FROM occasions"):
        found |= {(kind, f"occasion {row['id']}"): row[kind] for kind in ("event", "club")}
    return found


def reports(log, **filters):
    """Every report, with each event and club called after the first deal that it counts."""
    called = {}
    for (kind, id), label in sorted(labels(log).items()):
        called.setdefault((kind, label), id)

    def cells(row):
        return str([called[c] if c[0] in ("event", "club") else c for c in row.items()])

    found = {name: sorted(map(cells, log.report(name, **filters))) for name in REPORTS}
    return found | {"groups": {id: called[id[0], label] for id, label in labels(log).items()}}


def seen(log):
    return json.dumps([log.sql(f"SELECT * FROM {name}") for name in (*TABLES, "occasions")])


def events(log):
    return [(row["event"], row["revokes"], row["boards"]) for row in log.report("events")]


def clubs(log):
    return [(row["club"], row["with_revoke"], row["boards_played"]) for row in log.report("clubs")]


@pytest.mark.parametrize("seed", range(rounds(2, quick=1, long=2)))
def test_every_report_is_the_same_after_any_erasure(location, tmp_path, seed):
    chance = random.Random(f"{seed} {location.startswith('postgres')}")
    season(location, tmp_path, chance)
    with api.Log(location, user="Keeper") as log:
        then, before = datetime.now(UTC), reports(log)
        assert reports(log, as_of=then) == before
        for name in chance.sample(NAMES, 6):
            shown = set(labels(log).values())
            log.forget(name)
            assert reports(log) == before, name
            assert not re.search(rf"\b{name}\b", seen(log), re.I)
            assert all("…" in each for each in set(labels(log).values()) - shown)
        assert reports(log, as_of=then) == before
        shown = labels(log)
        log.rebuild()
        assert (labels(log), reports(log)) == (shown, before)
        log.backup(tmp_path / "backup.db")
        assert log.verify()["ok"]
    with api.Log(tmp_path / "restored.db", user="Keeper") as restored:
        restored.restore(tmp_path / "backup.db")
        assert reports(restored) == before
        assert {e for e in labels(restored).values() if "…" not in e} == {
            e for e in shown.values() if "…" not in e
        }


def test_erasing_a_player_or_a_director_leaves_the_other_labels_as_typed(log, tmp_path):
    evening(log, tmp_path, "Lakes Bowl", "Riverside")
    deal(log, "Lakes Bowl", "player N Ada Ames")
    deal(log, "Lakes Bowl", "player N Nora Dupont", revoke=False)
    for name in ("Ada Ames", "Test Director"):
        log.forget(name)
        assert events(log) == [("Lakes Bowl", 2, 3)]
        assert ("Riverside", 1, 6) in clubs(log)


def test_one_event_is_one_row_and_two_events_are_two_whoever_plays(log):
    deal(log, "Dupont Cup", "player N Bo Birch")
    deal(log, "Dupont Cup", "player N Nora Dupont", revoke=False)
    deal(log, "Ames Cup", "player N Ada Ames")
    assert events(log) == [("… Cup", 1, 2), ("… Cup (2)", 1, 1)]


def test_many_titles_alike_are_numbered_in_few_queries(tmp_path):
    with closing(connect(str(tmp_path / "log.db"))) as database, database.writing() as writing:
        titles.learn(
            writing, [Title("event", "Ames" + "s" * n, NameCheck.NAME) for n in range(300)]
        )
        with patch.object(writing, "rows", wraps=writing.rows) as rows:
            titles.learn(writing, [Title("event", "Birch", NameCheck.NAME)])
        assert rows.call_count < 30
        assert set(titles.as_typed(writing, "event")) == {"…", *(f"… ({n})" for n in range(2, 302))}


def test_a_name_in_a_title_is_masked_however_it_is_spelt(log):
    deal(log, "Strauß Cup", "player N Ida Strauss")
    assert events(log) == [("… Cup", 1, 1)]


def test_a_later_deal_joins_an_event_whose_title_was_erased(log, tmp_path):
    session, _ = evening(log, tmp_path, "Nora Dupont Cup", "Riverside")
    log.forget("Nora Dupont")
    revoke_in(log, session, table=1)
    deal(log, "Nora Dupont Cup")
    assert events(log) == [("…", 3, 3)]
    log.rebuild()
    assert events(log) == [("…", 3, 3)]


def test_a_deal_does_not_join_a_club_when_its_site_is_erased(log, tmp_path):
    evening(log, tmp_path, "Lakes Bowl", "Chez Ada Ames")
    deal(log, "Lakes Bowl", "site Chez Ada Ames")
    deal(log, "Lakes Bowl")
    before = reports(log)
    log.forget("Ada Ames")
    assert reports(log) == before


def test_a_title_corrected_and_then_erased_keeps_its_row_in_the_past(log):
    id = deal(log, "Nora Dupont Cup")
    deal(log, "Nora Dupont Cup", revoke=False)
    then = datetime.now(UTC)
    log.record(id, "event Lakes Bowl")
    log.forget("Nora Dupont")
    past = log.report("events", as_of=then)
    assert [(row["event"], row["revokes"], row["boards"]) for row in past] == [("…", 1, 2)]


def test_a_session_and_its_deals_are_masked_alike(log, location, tmp_path):
    session, id = evening(log, tmp_path, "Ames Cup", "Ames Bridge Club")
    assert "Ames" not in seen(log)
    assert log.show_session("ames cup")["id"] == session
    with closing(connect(location)) as database:
        analyst = Context(database, Person("Anna", Office.ANALYST))
        shown = analyst.execute(ShowSession(session=session)).session
        details = analyst.load(id).assessment.deal.setting.details
    assert (shown.name, shown.club) == ("… Cup", "… Bridge Club")
    assert (details["event"], details["site"]) == ("… Cup", "… Bridge Club")


def test_a_name_erased_with_no_findings_kept_stays_out_of_the_titles(log, tmp_path, monkeypatch):
    """Format 2 erased in this way."""
    evening(log, tmp_path, "Ames Cup", "Ames Bridge Club")
    deal(log, "Winter teams", "player N Anne Winter")
    deal(log, "Lakes Bowl", "player N Anne Winter")
    deal(log, "Lakes Bowl", "player N Bo Birch")
    monkeypatch.setattr(titles, "before_erasing", lambda *_: LabelsKept())
    log.forget("Ada Ames")
    log.forget("Anne Winter")
    log.backup(tmp_path / "backup.db")
    with api.Log(tmp_path / "backup.db", user="Keeper") as copy:
        assert set(events(copy)) == {("… Cup", 1, 1), ("… teams", 1, 1), ("Lakes Bowl", 2, 2)}
        assert ("… Bridge Club", 1, 6) in clubs(copy)


def test_an_erasure_that_comes_in_a_parcel_changes_no_report(office, location, tmp_path):
    club, federation, late = office("Claire"), office("Fede", location), office("Late")
    with api.Log(club.location, user="Claire") as log:
        evening(log, tmp_path, "Ames Cup", "Riverside")
        evening(log, tmp_path, "Ada Ames Bowl", "Chez Ada Ames", date="2026.03.24")
        for player in ("Ada Ames", "Bo Birch"):
            deal(log, "Lakes Bowl", f"player N {player}")
    club.send(federation)
    federation("keys", club.key, "Claire")
    with api.Log(location, user="Fede") as log:
        before = reports(log)
        club("forget", "Ada Ames")
        club.send(federation)
        assert "Ada Ames" not in str(
            log.sql("SELECT value FROM texts UNION SELECT typed FROM titles")
        )
        assert reports(log) == before
        assert ("Riverside", 1, 6) in clubs(log)
        assert "Ames" not in seen(log)
    club.send(late)
    with api.Log(late.location, user="Late") as log:
        assert {("Lakes Bowl", 2, 2), ("… Cup", 1, 1)} < set(events(log))
        assert "Ames" not in seen(log)


def test_two_keys_of_one_club_stay_one_row_when_its_name_is_erased(office, location, tmp_path):
    federation = office("Fede", location)
    for name, date in (("Claire", "2026.03.17"), ("Marc", "2026.03.24")):
        club = office(name)
        with api.Log(club.location, user=name) as log:
            evening(log, tmp_path, "Lakes Bowl", None, date)
        club.send(federation)
        federation("keys", club.key, "Quill Bridge Club")
    with api.Log(location, user="Fede") as log:
        assert clubs(log) == [("Quill Bridge Club", 2, 12)]
        log.forget("Quill")
        log.backup(tmp_path / "backup.db")
        assert clubs(log) == [("…", 2, 12)]
    with api.Log(tmp_path / "backup.db", user="Fede") as copy:
        assert clubs(copy) == [("…", 2, 12)]


def test_a_session_sent_with_names_withheld_keeps_its_club_and_event(office, tmp_path, monkeypatch):
    club, federation, whole = office("Claire"), office("Fede"), parcel.bundle_of

    def without_one_pair(*given, **named):
        bundle = whole(*given, **named)
        return bundle._replace(texts=[each for each in bundle.texts if "Ames" not in each.value])

    with api.Log(club.location, user="Claire") as log:
        evening(log, tmp_path, "Lakes Bowl", "Riverside")
    monkeypatch.setattr(parcel, "bundle_of", without_one_pair)
    club.send(federation)
    with api.Log(federation.location, user="Fede") as log:
        assert log.sql("SELECT DISTINCT why FROM absent_texts") == [{"why": "withheld"}]
        assert (events(log), clubs(log)) == ([("Lakes Bowl", 1, 1)], [("Riverside", 1, 6)])
