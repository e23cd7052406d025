"""A session's deals, and appeals, that two logs work on out of each other's sight."""

from contextlib import closing
from datetime import UTC, datetime

import pytest

from renonce.adapters.application.context import Context
from renonce.adapters.application.rights import Office, Person
from renonce.adapters.application.standings import ShowSession

from support.pbn_session import BOARD_ONE, pbn

NAME = "Tuesday pairs"
REPORT = ("board 1", "revoke E trick 3 won-by E later 1", "result 9")
DOUBLED = pbn(one=(*BOARD_ONE[:2], "3 3 3 12 4SX S 9"))


@pytest.fixture
def load(club, tmp_path):
    def loaded(content, into=NAME):
        (tmp_path / "scores.pbn").write_bytes(content)
        return club.one("session", "load", into, tmp_path / "scores.pbn")

    return loaded


@pytest.fixture
def phone(office, club, load):
    load(pbn(), "new")
    club.send(phone := office("Paul"))
    return phone


def call(office, *lines):
    return office.one("record", "new", "--session", NAME, *REPORT, *lines)["id"]


def to_do(office):
    return [each["todo"] for each in office.one("session", "show", NAME)["to_do"]]


def score(summary):
    return summary["contract"], summary["ruling"]["ns"][0]["score_ns"]


def test_a_deal_that_was_away_is_ruled_on_by_the_corrected_file(club, phone, load):
    deal = call(phone, "table 3")
    load(DOUBLED)
    phone.send(club)
    assert score(club.one("decide", deal, "--no-damage")) == ("4SX", 690)


def test_one_ruled_on_by_the_old_file_is_not_keyed_until_it_is_amended(club, phone, load):
    deal = call(phone, "table 3")
    phone("decide", deal, "--no-damage")
    load(DOUBLED)
    phone.send(club)
    assert to_do(club) == ["rule-again"]
    assert "stale" in club.run("slip", deal)[1]
    amended = club.one("amend", deal, "--cause", "new-fact", "--no-damage", "--reason", "Doubled")
    assert (score(amended), to_do(club)) == (("4SX", 690), ["key"])


@pytest.mark.parametrize("reader", [Office.DIRECTOR, Office.ANALYST])
def test_a_ruling_on_the_old_file_is_in_nobodys_standings(club, phone, load, reader):
    phone("decide", call(phone, "table 3"), "--no-damage")
    load(DOUBLED)
    phone.send(club)
    with closing(Context.open(club.location, Person("Reader", reader))) as context:
        assert context.execute(ShowSession.of(session=NAME)).ruled == []


def test_a_log_with_older_files_does_not_take_a_deal_back_to_them(club, phone, load, tmp_path):
    load(DOUBLED)
    deal = call(club, "table 3")
    club("dossier", deal, "-o", tmp_path / "case.html")
    phone("import", tmp_path / "case.html")
    assert score(phone.one("decide", deal, "--no-damage")) == ("4SX", 690)


def test_a_deal_keeps_its_line_where_the_label_that_found_it_is_withheld(club, phone, committee):
    deal = call(club, "pair NS 3ns")
    club("session", "posted", NAME)
    club.send(committee, "--anonymous")
    committee("record", deal, "round 3")
    assert score(committee.one("decide", deal, "--no-damage")) == ("4S", 450)
    assert committee.one("show", deal)["state"] == "ruled"


def test_a_decision_adds_nothing_of_a_session_that_has_no_news(club, phone):
    deal = call(club, "table 3")
    before = club.one("show", deal)["version"]
    assert club.one("decide", deal, "--no-damage")["version"] == before + 1


def test_a_name_from_the_session_stays_erased_whatever_was_added_apart(club, phone):
    deal = call(club)
    club.send(phone)
    phone("record", deal, "table 3")
    club("forget", NAME, "--yes")
    club.exchange(phone)
    assert [each.one("show", deal)["details"]["event"] for each in (club, phone)] == [None, None]


def test_work_on_an_anonymous_copy_costs_the_club_no_name(club, phone, committee):
    deal = call(club)
    club.send(committee, "--anonymous")
    committee("record", deal, "table 3")
    committee.exchange(club)
    for each in (club, committee):
        details = each.one("show", deal)["details"]
        assert (details["event"], details["pair_ns"]) == (NAME, "3")


def test_standings_from_another_log_say_that_rulings_may_be_missing(club, phone):
    said = ["was not sent here" in e.run("session", "standings", NAME)[1] for e in (club, phone)]
    assert said == [False, True]


@pytest.mark.parametrize("ruled", [0, 1, None])
def test_both_logs_are_told_to_make_the_same_join(club, committee, ruled):
    offices = club, committee
    deals = [each.incident("table 3", "date 2026-03-17") for each in offices]
    if ruled is not None:
        offices[ruled]("decide", deals[ruled], "--no-damage")
    (kept, spare), advice = deals[::-1] if ruled else deals, []
    for sender, receiver in (offices, offices[::-1]):
        sender.send(receiver)
        advice.append(receiver.warned)
    assert all(each.count(f"join {kept[-8:]} {spare[-8:]}") == 1 for each in advice)


@pytest.mark.parametrize("heard_first", [False, True])
def test_a_hearing_that_nobody_saw_makes_no_appeal_a_further_one(club, committee, heard_first):
    deal = club.incident()
    club("decide", deal, "--no-damage")
    club("appeal", "lodge", deal, "--side", "ns", "--grounds", "Too little")
    club.send(committee)
    acts = [
        (club, "appeal", "lodge", deal, "--side", "ew", "--grounds", "Too much"),
        (committee, "appeal", "decide", deal, "--outcome", "stands", "--reason", "Right"),
    ]
    for office, *arguments in reversed(acts) if heard_first else acts:
        office(*arguments)
    club.exchange(committee)
    assert [each["level"] for each in committee.one("show", deal)["appeals"]] == [1, 1]


def test_names_that_came_late_travel_on_with_what_has_changed(club, committee, federation):
    deal = club.incident("event Autumn Cup")
    club.send(committee, "--anonymous")
    committee.send(federation)
    since = datetime.now(UTC).isoformat()
    club.send(committee)
    committee.send(federation, "--since", since)
    assert federation.one("show", deal)["details"]["event"] == "Autumn Cup"
