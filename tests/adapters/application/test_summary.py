import pytest

from renonce.adapters import api

from support import notes


def test_the_details_and_the_other_tables_are_as_recorded():
    ruled = api.rule(
        *("event Spring Cup", "round 3", "room Open", "table 5", "pair NS 12", "pair EW 7"),
        "traveller 450 -50 420",
    )
    assert ruled["others"] == [-50, 420, 450]
    assert ruled["details"] == {
        "event": "Spring Cup",
        "date": None,
        "round": "3",
        "room": "Open",
        "table": "5",
        "pair_ns": "12",
        "pair_ew": "7",
    }


def test_what_was_not_recorded_is_null():
    ruled = api.rule("board 1")
    assert (set(ruled["details"].values()), ruled["others"]) == ({None}, None)


def test_a_date_is_iso_however_it_was_written():
    ruled = api.rule("date 14 mars 2026")
    assert (ruled["details"]["date"], "date" in notes(ruled, "missing")) == ("2026-03-14", False)


@pytest.mark.parametrize(
    ("written", "told"),
    [("03/04/2026", ["2026-03-04", "2026-04-03"]), ("last week", ["cannot be read"])],
)
def test_a_date_in_doubt_is_never_guessed(written, told):
    ruled = api.rule(f"date {written}")
    assert ruled["details"]["date"] is None
    assert all(each in notes(ruled, "missing") for each in told)
