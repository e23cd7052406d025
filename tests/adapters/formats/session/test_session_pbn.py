import pytest

from renonce.adapters.errors import Refused
from renonce.adapters.formats.hands import write_hands
from renonce.adapters.formats.session.reading import read_sheet

from support.scoring_files import hands_of

CLUB = r"PairId_NS\2R;PairId_EW\2R;Contract\5L;Declarer\1R;Result\2R"


def game(board, columns=None, *rows, **tags):
    tags = {"Board": board, "Deal": write_hands(hands_of(board))} | tags
    if columns:
        tags["ScoreTable"] = columns
    written = [f'[{name} "{value}"]' for name, value in tags.items()]
    return "\n".join([*written, *rows, "", ""])


def read(*games):
    return read_sheet("club.pbn", "".join(games).encode())


def refusal(*games):
    with pytest.raises(Refused) as caught:
        read(*games)
    return caught.value.code, str(caught.value)


def test_a_contract_and_its_tricks_give_the_score():
    sheet = read(game(2, CLUB, "1 2 3DD N 8", "3 4 3D E 9", "5 6 PASS N -", "7 8 1NR S 7"))
    assert [line.score_ns for line in sheet.lines] == [-200, -110, 0, 760]


def test_scores_averages_and_the_files_own_ranking():
    ranking = '[TotalScoreTable "Rank;PairId;TotalPercentage;Names"]\n1 2 61.5 "Ann Lee - Bo Roy"\n'
    columns = "Table;Round;PairId_NS;PairId_EW;Score_NS;Score_EW"
    sheet = read(ranking, game(1, columns, '5 3 1 2 - "400"', '6 3 3 4 "A-" "A"'))
    first, second = sheet.lines
    assert (first.table, first.round, first.score_ns) == ("5", 3, -400)
    assert (second.percent_ns, second.percent_ew) == (40, 50)
    best = sheet.entries[0]
    (placing,) = sheet.published.ranking
    assert (best.key, placing.entry, placing.rank, placing.figure) == ("2", "2", 1, 61.5)
    assert best.players == ("Ann Lee", "Bo Roy")


def test_bare_scores_are_lines_of_nobody():
    sheet = read('[Event "Final"]\n\n', game(1, "Score_NS;Multiplicity", "400 2", "-50 1"))
    assert [line.score_ns for line in sheet.lines] == [400, 400, -50]
    assert (sheet.name, sheet.entries) == ("Final", [])


def test_a_hand_record_may_leave_boards_undealt():
    sheet = read(game(1), game(2, Deal="N:... ... ... ..."))
    assert [bool(board.hands) for board in sheet.boards] == [True, False]
    assert sheet.lines == []


def test_a_match_is_read_as_filed():
    tags = {"HomeTeam": "Lyon", "VisitTeam": "Nice", "Contract": "4S", "Declarer": "E"}
    sheet = read(
        game(1, Room="Open", North="Ann", Result="^11", Score="NS -450", **tags),
        game(1, Room="Closed", North="Bo", Result="NS 4", **tags | {"HomeTeam": "#"}),
    )
    lines = [(line.room, line.ns, line.score_ns) for line in sheet.lines]
    assert lines == [("open", "home", -450), ("closed", "visitors", 50)]
    teams = [(entry.team, entry.players) for entry in sheet.entries]
    assert teams == [("Lyon", ("Ann",)), ("Nice", ("Bo",))]


def test_a_room_plays_a_board_once():
    played = game(1, Room="Open", Contract="4S", Declarer="S", Result="10")
    assert refusal(played, played)[0] == "room-twice"


def test_two_matches_are_not_one_session():
    games = [game(n, Room="Open", HomeTeam=f"Club {n}", VisitTeam="Nice") for n in (1, 2)]
    assert refusal(*games)[0] == "kind-not-scored"


def test_a_fouled_board_keeps_its_results_in_a_group_for_each_deal():
    other = write_hands(hands_of(9))
    sheet = read(game(1, CLUB, "1 2 3D N 9"), game(1, CLUB, "3 4 3D N 9", Deal=other))
    assert ([line.group for line in sheet.lines], sheet.boards[0].hands) == ([1, 2], None)
    assert sheet.boards[0].hands_at(sheet.lines[1]).north == hands_of(9)["N"]
    assert refusal(game(1), game(1, Deal=other))[0] == "other-hands"


def test_a_bad_row_is_noted_by_its_line():
    sheet = read(game(1, CLUB, "1 2 3D N 9", "3 4 3D N 15", "5 6 3D N", "7 8 3D N 9"))
    found = {each.file_line: each.flaw for each in sheet.oddities}
    assert (found, len(sheet.lines)) == ({5: "impossible-tricks", 6: "broken-row"}, 3)


def test_a_bye_a_caret_and_a_split_score():
    rows = '1 - "Bye" "Bye"', '2 3 "^420" -', '4 5 "-100" "-420"'
    sheet = read(game(1, "PairId_NS;PairId_EW;Score_NS;Score_EW", *rows, Vulnerable="N-S"))
    found = [(each.cancelled, each.score_ns, each.split) for each in sheet.lines]
    assert found == [(True, None, None), (False, 420, None), (False, -100, 420)]


@pytest.mark.parametrize("lost", [3, 6, 80])
def test_a_cut_in_the_last_game_is_refused(lost):
    games = "".join(game(n, CLUB, " 1  2 3D    N  9", " 3  4 3D    N 11") for n in (1, 2, 3))
    assert refusal(games[:-lost])[1].startswith("club.pbn, line ")


def test_a_cut_before_the_last_games_board_is_refused():
    games = [f'[Event "Cup"]\n{game(n, CLUB, "1 2 3D N 9")}' for n in (1, 2, 3)]
    assert refusal(*games, '[Event "Cup"]\n')[0] == "cut-short"
    assert len(read(*games, '[Event "Cup"]\n[TotalScoreTable "PairId"]\n1\n').lines) == 3


def test_the_last_line_needs_no_line_break():
    sheet = read(game(1, CLUB, " 1  2 3D    N 11", " 3  4 3D    N  9").rstrip())
    assert sheet.lines[-1].tricks == 9


def test_a_few_bytes_cannot_ask_for_endless_lines():
    assert refusal(game(1, "Score_NS;Multiplicity", *["50 9999"] * 1000))[0] == "too-large"


def test_a_games_own_result_may_be_counted_from_the_contract():
    played = {"Contract": "4S", "Declarer": "S", "Room": "Open"}
    games = (game(n, Result=result, **played) for n, result in enumerate(["+1", "=", "^-2"], 1))
    assert [line.tricks for line in read(*games).lines] == [11, 10, 8]


def ranking(columns, *rows):
    return "\n".join([f'[TotalScoreTable "PairId;{columns}"]', *rows, ""])


def test_a_cut_between_two_games_shows_in_the_ranking():
    games = [game(n, CLUB, "1 2 3D N 9", "3 4 3D N 9") for n in (1, 2, 3)]
    ranked = ranking("NrBoards", "1 3", "2 3", "3 3", "4 3")
    assert [read(ranked, *games[:n]).only_ranked for n in (3, 2, 1)] == [0, 2, 4]


@pytest.mark.parametrize(
    "ranked",
    [
        ranking("NrBoards;NrBoardsSession", "1 25 1", "2 25 1"),
        ranking("NrBoards", "1 2", "2 1"),
        ranking("NrBoards", "1 1", "2 1", "7 24", "8 24"),
    ],
    ids=["carry-over", "a bye", "another section"],
)
def test_a_ranking_may_count_boards_that_were_never_in_this_file(ranked):
    assert read(ranked, game(1, CLUB, "1 2 3D N 9")).only_ranked == 0


@pytest.mark.parametrize(
    ("places", "fields"),
    [
        ("1 2 3 4 5 6 7 8", [None] * 8),
        ("1= 1= 3-4 3-4 T5 T5 =7 =7", [None] * 8),
        ("1 2 1 2 3 4 3 4", ["NS", "NS", "EW", "EW"] * 2),
        ("1 2 3 4 1 2 3 4", ["A"] * 4 + ["B"] * 4),
        (
            "1 2 1 2 1 2 1 2",
            [f"{each} {side}" for each in "AB" for side in ("NS", "NS", "EW", "EW")],
        ),
    ],
)
def test_the_places_show_the_fields(places, fields):
    rows = [f"{n} {place} {70 - n}" for n, place in enumerate(places.split(), 1)]
    seated = "A 1 3 50", "A 2 4 50", "B 5 7 50", "B 6 8 50"
    played = game(1, "Section;PairId_NS;PairId_EW;Score_NS", *seated)
    sheet = read(ranking("Rank;TotalPercentage", *rows), played)
    assert [each.field for each in sheet.published.ranking] == fields


def test_a_ranking_in_matchpoints_alone_is_given_its_percentages():
    played = game(1, "PairId_NS;PairId_EW;Score_NS;MP_NS;MP_EW", "1 2 50 2 0", "3 4 -50 0 2")
    sheet = read(ranking("Rank;TotalScoreMP", "1 1 2", "4 2 1.5", "2 3 0", "3 3 0"), played)
    assert [each.figure for each in sheet.published.ranking] == [100, 75, 0, 0]
