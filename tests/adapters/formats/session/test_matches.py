import pytest

from renonce.adapters.errors import Refused
from renonce.adapters.formats.session import bridgemate
from renonce.adapters.formats.session.builder import SheetBuilder
from renonce.adapters.formats.session.reading import read_sheet
from renonce.domain.session import decisions
from renonce.domain.session.score_sheet import ScoreSheet
from renonce.domain.session.state import Session, replay
from renonce.projections.standings import standings

from support.match_files import Event, continuous
from support.scoring_files import element, traveller_line, usebio_of


def read(*parts, kind="SWISS_TEAMS"):
    return read_sheet("teams.xml", usebio_of(*parts, kind=kind))


def match(home, away, *boards, turn=1, points=(13, 7)):
    scores = {"TEAM_SCORE": points[0], "OPPOSING_TEAM_SCORE": points[1]}
    return element("MATCH", *boards, ROUND_NUMBER=turn, TEAM=home, OPPOSING_TEAM=away, **scores)


def board(number, **scores):
    lines = (element("TRAVELLER_LINE", DIRECTION=way, SCORE=n) for way, n in scores.items())
    return element("BOARD", *lines, BOARD_NUMBER=number)


def teams(*ids, **cells):
    return element("PARTICIPANTS", *(element(f'TEAM TEAM_ID="{e}"', **cells) for e in ids))


def seated(sheet):
    return [(each.board, each.again, each.ns, each.ew, each.score_ns) for each in sheet.lines]


def loaded(*sheets):
    return replay(decisions.load(Session(), sheets).events)


def test_a_match_that_is_listed_from_each_side_counts_once():
    ours, theirs = board(1, EW=450, NS=420), board(1, NS=450, EW=420)
    sheet = read(match(1, 2, ours), match(2, 1, theirs, points=(7, 13)))
    assert seated(sheet) == [(1, None, "2", "1", 450), (1, None, "1", "2", 420)]
    assert [(each.entries, each.for_home) for each in sheet.published.matches] == [(("1", "2"), 13)]


def test_a_second_session_carries_on_the_rounds_and_has_the_totals():
    first, second = (
        element("SESSION", teams(1, 2, TOTAL_SCORE=total), match(1, 2, board(1, NS=score)))
        for total, score in ((10, 420), (20, 450))
    )
    sheet = read(first, second)
    assert seated(sheet) == [(1, None, "1", "2", 420), (1, 2, "1", "2", 450)]
    assert [each.figure for each in sheet.published.ranking] == [20, 20]


@pytest.mark.parametrize("bye", ["", "0", "Bye"])
def test_a_bye_may_be_on_either_side(bye):
    sheet = read(match(bye, 3, points=(0, 12)), match(4, bye, points=(12, 0)))
    assert [(e.entries, e.for_home) for e in sheet.published.matches] == [
        (("3",), 12),
        (("4",), 12),
    ]


def test_teams_that_go_by_their_names_get_numbers():
    sheet = read(teams("Smith", "Jones"), match("Smith", "Jones", board(1, NS=420)))
    assert seated(sheet) == [(1, None, "2", "1", 420)]
    assert [each.team for each in sheet.entries] == ["Smith", "Jones"]


def test_a_knockout_that_only_places_its_teams_keeps_those_places():
    places = {1: 1, 2: 3, 3: 2, 4: 3}
    listed = (element(f'TEAM TEAM_ID="{key}"', PLACE=place) for key, place in places.items())
    played = [match(1, 2, points=(51, 50)), match(3, 4, points=(90, 10))]
    played += [match(1, 3, turn=2, points=(40, 38))]
    rows = standings(loaded(read(element("PARTICIPANTS", *listed), *played, kind="KO")))
    assert [(e.entry, e.rank, e.imps) for e in rows[:2]] == [("1", 1, 3), ("3", 2, 78)]


def test_one_broken_row_does_not_refuse_a_table_of_matches():
    columns = '[ScoreTable "Round;TeamId_Home;TeamId_Away;MatchDetails;VP_Home;VP_Away"]'
    rows = ['1 1 2 "1-8,30,12" 15.38 4.62', "1 3", '1 5 6 "1-8,9,9" 10 10']
    sheet = read_sheet("teams.pbn", "\n".join(['[Board "1"]', columns, *rows, ""]).encode())
    assert [(each.margin, len(each.boards)) for each in sheet.published.matches] == [
        (18, 8),
        (0, 8),
    ]
    assert [each.file_line for each in sheet.oddities] == [4]


def test_a_match_in_segments_ends_with_its_whole_score():
    columns = '[ScoreTable "Round;Table;TeamId_Home;TeamId_Away;MatchDetails;VP_Home;VP_Away"]'
    rows = ['1 1 1 2 "1,30,12|2,5,20|200,35,32" 10.67 9.33', "2 1 2 1 - - -"]
    sheet = read_sheet("league.pbn", "\n".join(['[Board "202"]', columns, *rows, ""]).encode())
    assert [(e.margin, e.is_played) for e in sheet.published.matches] == [(3, True), (None, False)]
    assert sheet.boards == []


def test_a_pairs_number_says_where_its_team_sat():
    listed = (
        element(f'TEAM TEAM_ID="{n}"', *(element("PAIR", PAIR_NUMBER=e) for e in (n, 100 + n)))
        for n in (1, 2)
    )
    lines = traveller_line(2, 101, score=450), traveller_line(1, 102, score=420)
    played = match(1, 2, element("BOARD", *lines, BOARD_NUMBER=1))
    sheet = read(element("PARTICIPANTS", *listed), played)
    assert seated(sheet) == [(1, None, "2", "1", 450), (1, None, "1", "2", 420)]


def test_each_side_may_give_only_its_own_points():
    sides = [element("MATCH", TEAM=n, OPPOSING_TEAM=3 - n, TEAM_SCORE=19 - 6 * n) for n in (1, 2)]
    told = read("<SCORING_METHOD>VP</SCORING_METHOD>", *sides, kind="TEAMS_OF_FOUR").published
    assert [(each.for_home, each.for_away) for each in told.matches] == [(13, 7)]
    assert told.ranked_by == "victory_points"


def test_sessions_that_number_no_rounds_are_one_round_each():
    played = (match(1, 2, board(1, NS=score), turn="") for score in (420, 450))
    sheet = read(*(element("SESSION", each) for each in played), kind="TEAMS")
    assert seated(sheet) == [(1, None, "1", "2", 420), (1, 2, "1", "2", 450)]


def test_board_a_match_with_no_ranking_is_refused_by_name():
    with pytest.raises(Refused, match="BAM"):
        read("<BOARD_SCORING_METHOD>BAM</BOARD_SCORING_METHOD>", match(1, 2), kind="TEAMS")


def bridgemate_of(event, **settings):
    """Return the event's tables, where each side makes two spades or goes one down in turn."""
    rows = [
        {"Board": number, "Round": turn, "Table": ns, "PairNS": ns, "PairEW": ew, "Section": 1}
        | {"Contract": "2 S", "NS/EW": "N", "Result": "=" if ns < ew else "-1"}
        for turn, boards, *sides in event.matches()
        for number in boards
        for ns, ew in (sides, sides[::-1])
    ]
    received = [row | {"ID": n, "Remarks": "", "Erased": False} for n, row in enumerate(rows)]
    builder = SheetBuilder(ScoreSheet("teams.bws", ""))
    section = {"ID": 1, "Letter": "A"} | settings
    bridgemate.read_tables({"ReceivedData": received, "Section": [section]}, builder)
    return builder.finish()


@pytest.mark.parametrize("settings", [{"ScoringType": 4}, {}])
def test_a_bridgemates_teams_are_scored_match_by_match(settings):
    rows = standings(loaded(bridgemate_of(Event(entries=4, rounds=3, sets=1), **settings)))
    won = continuous(3 * 4 + 3 * 5)  # North-South are vulnerable on three of the six boards.
    totals = [round(wins * won + (3 - wins) * (20 - won), 2) for wins in (3, 2, 1, 0)]
    assert [(e.entry, e.victory_points) for e in rows] == list(zip("1234", totals, strict=True))
