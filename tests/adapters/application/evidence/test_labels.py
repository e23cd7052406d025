"""What the analysts' tables keep of a label."""

import pytest


def row(renonce, *lines):
    renonce("record", "new", *lines, "--as", "Claire Arbitre")
    return renonce("sql", "SELECT event, table_name, room FROM deals", "--json").json


@pytest.mark.parametrize(
    "event", ["Tuesday pairs", "Spring Cup", "Bermuda Bowl 2026", "Club night"]
)
def test_an_events_title_stays(renonce, event):
    people = "player N Nora Dupont", "pair EW Bridge Club 7"
    assert row(renonce, f"event {event}", *people)["event"] == event


@pytest.mark.parametrize(
    ("person", "event", "shown"),
    [
        ("player N Nora Dupont", "DUPONT, nora Cup", "… Cup"),
        ("player N Dupont", "Lesson for Nora Dupont", "Lesson for …"),
        ("player N Hélène Roux", "Helene's lesson", "… lesson"),
        ("player N Sean O'Neil", "ONeil Trophy", "… Trophy"),
        ("player N Sean OBrien", "O\u2019Brien Trophy", "… Trophy"),
        ("player N Nora Dupont", "DupontCup2026", "…2026"),
        ("player N 王伟", "王伟杯 3", "… 3"),
        ("player N Anne Winter", "Winter teams", "… teams"),
        ("pair NS Petit-Roux", "Roux v Blanc", "… v …"),
        ("board 1", "Coupe Arbitre", "Coupe …"),
    ],
)
def test_a_title_that_holds_a_known_name_keeps_only_everyday_words(renonce, person, event, shown):
    assert row(renonce, f"event {event}", person)["event"] == shown


@pytest.mark.parametrize(("table", "shown"), [("Dupont, Nora", "…"), ("A3", "A3"), ("5", "5")])
def test_a_tables_label_holds_no_name_even_an_unknown_one(renonce, table, shown):
    found = row(renonce, f"table {table}", "room Fermée")
    assert (found["table_name"], found["room"]) == (shown, "Fermée")


def test_erasing_a_name_does_not_bring_a_part_of_it_back(renonce):
    renonce("record", "new", "player N Nora Dupont", "event Dupont Cup")
    renonce("forget", "Nora Dupont")
    assert renonce("sql", "SELECT event FROM deals", "--json").json == {"event": "… Cup"}
