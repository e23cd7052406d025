"""In an event of matches, a ruling gives the figures that scoring the corrected file does."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from support.match_files import (
    Event,
    butler,
    by_percent,
    cross_imps,
    discrete,
    home_made,
    matchpoints,
)
from support.scoring_files import element, traveller_line, usebio_of

NAME = "Club pairs"
PAIRS = Event("SWISS_PAIRS", entries=16)
EVENTS = {
    "the continuous scale": Event(),
    "the discrete scale": Event(scale=discrete, entries=30),
    "IMPs": Event("TEAMS_OF_FOUR", scale=None),
    "a bye": Event(entries=11),
    "numbers used again": Event(sets=2),
    "no boards": Event(has_boards=False),
    "Butler": replace(PAIRS, method=butler),
    "cross-IMPs": replace(PAIRS, method=cross_imps),
    "matchpoints": replace(PAIRS, method=matchpoints, scale=by_percent, entries=30),
    "pairs with numbers used again": replace(PAIRS, method=butler, sets=2),
    "the same, ranked by IMPs": replace(PAIRS, method=butler, sets=2, scale=None),
}
TURN, AT_THE_TABLE, RULED = 3, -100, 620
"""In round 3, on a board where all are vulnerable, entry 1 was one down in four spades."""


def first_board(event):
    return 13 if event.sets > 2 else 4


def with_score(event, score):
    return replace(event, scores={**event.scores, (TURN, first_board(event), 1): score})


def opponents(event):
    return next(away for turn, _, home, away in event.matches() if (turn, home) == (TURN, 1))


@pytest.fixture
def club(office):
    return office("Claire")


def load(club, content, session=NAME, name="event.xml"):
    (club.folder / name).write_bytes(content)
    return club.one("session", "load", session, club.folder / name)


def start(club, event):
    load(club, with_score(event, AT_THE_TABLE).usebio(), "new")


def call(club, event, *more, where=("pair NS 1", f"round {TURN}")):
    lines = (f"board {first_board(event)}", *where, "contract 4S N", "result 9", *more)
    return club.one("record", "new", *lines, "--session", NAME)["id"]


def adjust(club, deal, ns="10", ew=None):
    club("decide", deal, "--ns", ns, "--ew", ew or ns, "--law", "16B", "--reason", "A hesitation")


def table(club, unit="victory_points"):
    rows = club("session", "standings", NAME)
    return {row["entry"]: (row["rank"], row[unit]) for row in rows}


def estimated(club):
    return {row["entry"] for row in club("session", "standings", NAME) if row["estimated"]}


def printed(club, *command):
    return " ".join(club.run(*command)[1].split())


def to_do(club):
    return [each["todo"] for each in club.one("session", "show", NAME)["to_do"]]


@pytest.mark.parametrize("event", EVENTS.values(), ids=EVENTS)
def test_a_ruling_gives_what_the_corrected_file_does_and_is_counted_once(club, event):
    before, after = with_score(event, AT_THE_TABLE), with_score(event, RULED)
    unit = "victory_points" if event.scale else "imps"
    start(club, event)
    assert table(club, unit) == before.ranking() != after.ranking()

    there = event.score(TURN, first_board(event), opponents(event))
    adjust(club, call(club, event, *([] if event.has_boards else [f"traveller {there}"])))
    assert table(club, unit) == after.ranking()
    assert estimated(club) == (set() if event.has_boards else {"1", str(opponents(event))})

    load(club, after.usebio())
    assert table(club, unit) == after.ranking()


@pytest.mark.parametrize("name", ["the continuous scale", "IMPs", "Butler", "matchpoints"])
def test_a_file_of_some_rounds_may_have_running_totals_or_only_its_own(club, name):
    event = with_score(EVENTS[name], AT_THE_TABLE)
    unit = "victory_points" if event.scale else "imps"
    load(club, early := replace(event, rounds=2).usebio(), "new")
    later = event.usebio()
    for match in re.findall(rb"<MATCH>.*?</MATCH>", early, re.DOTALL):
        later = later.replace(match, b"")
    load(club, later)
    adjust(club, call(club, event))
    assert table(club, unit) == with_score(event, RULED).ranking()
    load(club, early + b"\n")
    assert table(club, unit) == with_score(event, RULED).ranking()


def test_a_scale_that_the_file_does_not_show_gives_an_estimate(club):
    event = Event(scale=home_made, entries=6, rounds=3)
    start(club, event)
    adjust(club, call(club, event))
    assert estimated(club) == {"1", str(opponents(event))}
    assert "do not show what the new margin is worth" in printed(club, "session", "standings", NAME)


def test_a_scale_of_the_clubs_own_is_read_off_its_matches(club):
    event = Event(scale=home_made, entries=80)
    start(club, event)
    adjust(club, call(club, event))
    assert (table(club), estimated(club)) == (with_score(event, RULED).ranking(), set())


def test_a_penalty_in_imps_moves_the_match_where_it_was_given_and_only_once(club):
    event = with_score(Event(), AT_THE_TABLE)
    fined = replace(event, fines=Counter({(TURN, 1): 3}))
    start(club, event)
    club("penalize", call(club, event), "--side", "ns", "--penalty", "3imps", "--reason", "Slow")
    assert table(club) == fined.ranking() != event.ranking()
    load(club, fined.usebio())
    assert (table(club), estimated(club)) == (fined.ranking(), set())


def test_a_board_whose_number_is_used_again_needs_its_round(club):
    event = Event(sets=2)
    start(club, event)
    adjust(club, deal := call(club, event, where=["table 1"]))
    assert to_do(club) == ["place"]
    assert "`round 2`" in printed(club, "show", deal)
    club("record", deal, f"round {TURN}")
    assert table(club) == with_score(event, RULED).ranking()


def test_a_call_in_a_round_that_is_not_yet_filed_waits_for_it(club):
    event = Event(sets=2)
    start(club, early := replace(event, rounds=2))
    adjust(club, call(club, event))
    assert table(club) == early.ranking()
    load(club, with_score(event, AT_THE_TABLE).usebio())
    assert table(club) == with_score(event, RULED).ranking()


def test_once_numbers_have_come_round_one_filed_use_does_not_settle_the_round(club):
    event = Event(sets=2)
    start(club, replace(event, rounds=3))
    for where, todo in ((["pair NS 1"], ["place"]), (["pair NS 1", "round 2"], [])):
        lines = ("board 7", *where, "contract 4S N", "result 9", "--session", NAME)
        adjust(club, deal := club.one("record", "new", *lines)["id"])
        assert [each for each in to_do(club) if each != "key"] == todo
        club("void", deal, "--reason", "A trial")


def bare(event):
    """Return Swiss pairs as the tables key them: with rounds, and no matches or ranking."""
    boards = [
        element("BOARD", line, BOARD_NUMBER=board)
        for turn, numbers, ns, ew in event.matches()
        for board in numbers
        if (line := traveller_line(ns, ew, score=event.score(turn, board, ns), ROUND_NUMBER=turn))
    ]
    return usebio_of(*boards, kind="BUTLER_PAIRS")


def test_swiss_pairs_without_their_matches_are_estimates_and_keep_a_call_to_its_round(club):
    event = with_score(replace(PAIRS, method=butler, sets=2), AT_THE_TABLE)
    load(club, bare(replace(event, rounds=2)), "new")
    before = table(club, "imps")
    adjust(club, call(club, event))
    assert (table(club, "imps"), estimated(club)) == (before, set(before))
    assert "look like Swiss pairs" in printed(club, "session", "standings", NAME)
    load(club, bare(event))
    assert (table(club), estimated(club)) == (with_score(event, RULED).ranking(), set(before))


def test_a_match_without_boards_asks_for_the_other_rooms_score(club):
    event = Event(has_boards=False)
    start(club, event)
    adjust(club, call(club, event))
    assert to_do(club) == ["other-room"]
    assert "`traveller 420`" in printed(club, "session", "show", NAME)
    assert table(club) == with_score(event, AT_THE_TABLE).ranking()


def test_a_table_of_matches_is_not_imported_as_a_deal(club):
    table = (
        '[Board "1"]\n[ScoreTable "Round;TeamId_Home;TeamId_Away;VP_Home;VP_Away"]\n1 1 2 12 8\n'
    )
    (path := club.folder / "teams.pbn").write_text(table)
    assert "Load it as a session." in "".join(club.run("import", path)[1:])
    assert club("deals") == []
    assert load(club, table.encode(), "new", path.name)["entries"] == 2


def test_teams_go_by_their_numbers_in_an_anonymous_parcel(club, office):
    event = with_score(Event(), AT_THE_TABLE)
    load(club, event.usebio().replace(b"TEAM_ID", b'TEAM_NAME="Zorn" TEAM_ID'), "new")
    adjust(club, call(club, event))
    club.send(other := office("Paul"), "--anonymous")
    rows = other("session", "standings", other.one("sessions")["id"])
    found = {row["entry"]: (row["rank"], row["victory_points"]) for row in rows}
    assert found == with_score(event, RULED).ranking()


def test_the_standings_show_the_match_that_a_ruling_changes(club):
    event = with_score(Event(), AT_THE_TABLE)
    match = TURN, range(13, 19), 1, opponents(event)
    start(club, event)
    adjust(club, call(club, event))
    results = [
        "{:+.2f} IMPs ({:.2f}\N{EN DASH}{:.2f} VP)".format(
            each.margin(*match), *each.points(*match)
        )
        for each in (event, with_score(event, RULED))
    ]
    told = f"Round 3, Team 1 against Team {match[3]}: {' → '.join(results)}"
    assert told in printed(club, "session", "standings", NAME)


def test_an_artificial_score_points_to_the_result_at_the_other_table(club):
    event = Event(scores={(TURN, 13, opponents(Event())): 630})
    start(club, event)
    adjust(club, call(club, event), "average+", "average-")
    assert "scored +630 at the other table" in printed(club, "session", "standings", NAME)


@pytest.mark.parametrize(("kind", "ours", "theirs"), [("TEAMS", -12, 0), ("KO", -6, 6)])
def test_only_a_knockout_averages_a_split_score(club, kind, ours, theirs):
    flat = {
        (turn, board, team): 620 for turn in (1, 2, 3) for board in range(19) for team in (1, 2)
    }
    event = Event(kind, entries=2, rounds=TURN, scale=None, scores=flat)
    load(club, event.usebio(), "new")
    adjust(club, call(club, event), "9", "10")
    assert table(club, "imps") == {"1": (2, ours), "2": (1, theirs)}


def test_another_winner_in_a_knockout_puts_the_later_rounds_in_doubt(club):
    event = Event("KO", entries=4, scale=None)
    played = {(TURN, board, team): 110 for board in range(13, 19) for team in range(1, 5)}
    start(club, replace(event, scores=played))
    adjust(club, call(club, event))
    assert estimated(club) == {"1", str(opponents(event))}
    assert "another winner" in printed(club, "session", "standings", NAME)
