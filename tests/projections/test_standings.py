from collections import Counter
from fractions import Fraction
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from renonce.domain.laws import law78
from renonce.domain.laws.law90 import PenaltyUnit
from renonce.domain.rulings import Figure, Share, Unit
from renonce.domain.session.score_sheet import Scoring
from renonce.projections.standings import Standing, standings
from renonce.projections.totals import rounded

from support.travellers import average, line, loaded, pairs, ruling, score, teams, weights

POINTS = st.sampled_from([-1100, -100, -50, 0, 110, 120, 140, 420, 430, 620, 1430])
RESULTS = POINTS | st.sampled_from([None, (60, 40), (40, 60), (50, 50), (60, 60)])
BOARDS = st.lists(st.lists(RESULTS, min_size=1, max_size=6), min_size=1, max_size=4)
FOR_PAIRS = st.sampled_from([Scoring.MATCHPOINTS, Scoring.CROSS_IMPS])


def figures(session, *ruled):
    rows = standings(session, ruled)
    return {row.entry: row.imps if row.percent is None else row.percent for row in rows}


def matchpoints(session, top, *ruled):
    return {entry: round(each * top / 100, 1) for entry, each in figures(session, *ruled).items()}


def match(session, *ruled):
    return [(e.entry, e.rank, e.imps, e.victory_points) for e in standings(session, ruled)]


def test_a_pair_earns_two_for_each_score_beaten_and_one_for_each_tied():
    earned = matchpoints(pairs([590, 100, -400, -100, 500, 690, -100, -550, -400, -400]), 18)
    assert [earned[f"{n}NS"] for n in range(1, 11)] == [16, 12, 4, 9, 14, 18, 9, 0, 4, 4]


def test_a_weighted_score_counts_as_parts_of_a_table_for_everyone():
    session = pairs([-50, *[110] * 5, *[50] * 3, -50, -50, -110, -110])
    earned = matchpoints(session, 24, ruling(session, weights((60, 110), (40, -50))))
    entries = ("1NS", "1EW", "2NS", "7NS", "10NS", "12NS")
    assert [earned[each] for each in entries] == [13.8, 10.2, 19.4, 10.8, 5.4, 1]


def test_thirds_and_sixths_count_in_the_field_as_the_commentary_works_them():
    """Commentary 12, example 9, with other scores."""
    session = pairs([0, *[620] * 4, *[600] * 2, 170, 150, *[-100] * 3])
    given = weights((Fraction(50, 3), 620), (Fraction(100, 3), 600), (50, -100))
    earned = matchpoints(session, 22, ruling(session, given))
    assert [earned[f"{n}NS"] for n in (1, 2, 6, 8, 9, 10)] == [8.5, 18.8, 12.3, 9, 7, 2.5]


def test_a_split_score_is_compared_in_each_direction_apart():
    session = pairs([420, 170])
    split = ruling(session, score(-50), score(420))
    assert figures(session, split) == {"1NS": 0, "2NS": 100, "1EW": 0, "2EW": 100}


def test_one_side_may_have_an_artificial_score_and_the_other_a_real_one():
    session = pairs([420, 170, 140])
    found = figures(session, ruling(session, average(60), score(420)))
    assert [found[each] for each in ("1NS", "2NS", "1EW", "2EW")] == [60, 87.5, 0, 50]


def test_a_short_board_is_factored_up_and_a_pair_is_judged_on_its_own_boards():
    rows = {row.entry: row for row in standings(pairs([420, 170, 140], [420, 170, None]))}
    assert (rows["1NS"].boards, rows["1NS"].percent) == (2, 93.75)
    assert (rows["3EW"].boards, rows["3EW"].percent) == (1, 100)


def test_a_score_with_none_to_compare_is_average():
    assert figures(pairs([420])) == {"1NS": 50, "1EW": 50}
    assert figures(pairs([420], scoring=Scoring.CROSS_IMPS)) == {"1NS": 0, "1EW": 0}


def test_tied_pairs_share_a_rank_and_the_next_is_skipped():
    assert [row.rank for row in standings(pairs([420, 420, 170]))] == [1, 2, 2, 4, 4, 6]


def test_the_noise_of_a_float_parts_no_tie():
    assert [rounded(53.125 + noise) for noise in (-1e-13, 0, 1e-13)] == [53.13] * 3
    assert str(rounded(-1e-13)) == "0.0"


def test_unnamed_lines_are_the_field_and_get_no_standing():
    others = [line(1, 170), line(1, 450), line(1, 170)]
    assert standings(loaded(others)) == []
    session = loaded([line(1, None, ns="1", ew="2"), *others])
    assert figures(session, ruling(session, score(420))) == {"1": 66.67, "2": 33.33}


def test_a_ruling_with_no_score_leaves_the_keyed_line():
    session = pairs([420, 170])
    assert figures(session, ruling(session, (Share(weight=100, tricks=9),))) == figures(session)


def test_the_later_of_two_rulings_at_a_table_counts():
    session = pairs([420, 170])
    assert figures(session, ruling(session, score(-50)), ruling(session, score(170)))["1NS"] == 50


def test_cross_imps_are_divided_by_the_comparisons_and_added_over_the_boards():
    found = figures(pairs([620, 620, -100], [140, 50, 50], scoring=Scoring.CROSS_IMPS))
    assert [found[each] for each in ("1NS", "1EW", "2NS", "3NS")] == [9, -9, 4.5, -13.5]


@pytest.mark.parametrize(
    ("elsewhere", "award", "ns", "ew"),
    [
        (620, (60, 40), 12 + 12, -12 - 12),
        (620, (40, 60), 12 - 3, -12 + 3),
        (620, (50, 50), 12, -12),
        (-50, (60, 40), 2 + 3, -2 - 3),
    ],
)
def test_at_imps_an_award_follows_a_session_beyond_it(elsewhere, award, ns, ew):
    """Law 12C2c, and White Book 4.1.1.1."""
    found = figures(pairs([elsewhere, -100], [award, 50], scoring=Scoring.CROSS_IMPS))
    assert (found["1NS"], found["1EW"]) == (ns, ew)


def test_a_teams_award_follows_its_net_imps_on_the_other_boards():
    session = teams((620, -100), (110, 170), ((60, 40), 420))
    assert figures(session) == {"home": 12 + 5, "visitors": 2}
    assert sum(each.victory_points for each in standings(session)) == 20


@pytest.mark.parametrize(
    ("scoring", "unit", "less"),
    [(Scoring.MATCHPOINTS, PenaltyUnit.PERCENT, 12.5), (Scoring.CROSS_IMPS, PenaltyUnit.IMPS, 25)],
)
def test_a_penalty_comes_off_one_pairs_total_and_moves_no_other_figure(scoring, unit, less):
    session = pairs([620, 620, -100], [140, 50, 50], scoring=scoring)
    rows = standings(session, (), Counter({("1NS", unit): 2500}))
    found = {row.entry: row.imps if row.percent is None else row.percent for row in rows}
    assert found == figures(session) | {"1NS": figures(session)["1NS"] - less}


def test_imps_lost_by_a_team_change_the_result_of_the_match():
    """White Book 8.90.3: a penalty of six IMPs makes a difference of six."""
    session = teams((170, 110), *[(0, 0)] * 15)
    assert standings(session, (), Counter({("home", PenaltyUnit.IMPS): 300})) == [
        Standing("visitors", 1, 16, None, 0, 10.31),
        Standing("home", 2, 16, None, -1, 9.69),
    ]


def test_victory_points_lost_by_a_team_go_to_nobody_and_decide_the_places():
    session = teams((140, 110), *[(0, 0)] * 15)
    assert standings(session, (), Counter({("home", PenaltyUnit.VICTORY_POINTS): 100})) == [
        Standing("visitors", 1, 16, None, 0, 9.69),
        Standing("home", 2, 16, None, 1, 9.31),
    ]


def test_the_home_team_sits_north_south_in_the_open_room():
    session = teams((620, -100), (110, 170), (420, None), *[(0, 0)] * 14)
    assert standings(session) == [
        Standing("home", 1, 16, None, 12, 12.8),
        Standing("visitors", 2, 16, None, 2, 7.2),
    ]
    assert str(standings(session)[0].imps) == "12"


def test_a_team_gains_each_outcome_converted_and_then_weighted():
    session = teams((630, 630), *[(0, 0)] * 15)
    weighted = ruling(session, weights((60, 630), (40, -100)))
    assert match(session, weighted) == [("visitors", 1, 4.8, 11.48), ("home", 2, 0, 8.52)]


def test_after_a_split_score_both_teams_may_lose():
    session = teams((420, 420), *[(0, 0)] * 15)
    split = ruling(session, score(-50), score(450))
    assert match(session, split) == [("visitors", 1, 0, 9.69), ("home", 2, 0, 7.2)]


@pytest.mark.parametrize(
    ("rooms", "home", "visitors"),
    [
        (((60, 40), 420), 3, 0),
        ((None, (60, 40)), 0, 3),
        (((60, 40), (40, 60)), 3, 0),
        (((60, 40), (60, 40)), 0, 0),
        (((60, 60), 420), 3, 3),
    ],
)
def test_an_artificial_score_is_three_imps_once_a_board(rooms, home, visitors):
    assert figures(teams(rooms)) == {"home": home, "visitors": visitors}


@given(st.lists(POINTS, min_size=2, max_size=8), POINTS, POINTS, st.integers(1, 99))
def test_the_two_pairs_at_a_table_share_the_top_and_the_field_is_average(scores, one, two, weight):
    session = pairs(scores)
    found = figures(session, ruling(session, weights((weight, one), (100 - weight, two))))
    tables = range(1, len(scores) + 1)
    assert all(abs(found[f"{n}NS"] + found[f"{n}EW"] - 100) < 0.011 for n in tables)
    assert fmean(found[f"{n}NS"] for n in tables) == pytest.approx(50, abs=0.006)


@given(BOARDS, FOR_PAIRS, st.data())
def test_the_order_of_the_lines_does_not_matter(boards, scoring, data):
    session = pairs(*boards, scoring=scoring)
    shuffled = data.draw(st.permutations(list(session.results())))
    assert standings(loaded(shuffled, scoring)) == standings(session)


@given(BOARDS, st.sampled_from(Scoring))
def test_a_ruling_equal_to_the_keyed_line_moves_nobody(boards, scoring):
    if scoring is Scoring.TEAMS:
        session = teams(*[(each[0], each[-1]) for each in boards])
    else:
        session = pairs(*boards, scoring=scoring)
    ruled = []
    for board in session.travellers:
        for table, at in enumerate(session.lines(board), start=1):
            if at.score_ns is not None:
                ruled.append(ruling(session, score(at.score_ns), board=board, table=table))
            elif at.is_scored:
                ns, ew = average(at.percent_ns), average(at.percent_ew)
                ruled.append(ruling(session, ns, ew, board=board, table=table))
    assert standings(session, ruled) == standings(session)


@given(st.lists(st.lists(POINTS, min_size=2, max_size=6), min_size=1, max_size=4))
def test_counting_frequencies_agrees_with_comparing_every_two_tables(boards):
    fullest = max(map(len, boards))
    percents, imps = [], 0
    for ours, *others in boards:
        earned = sum(2 * (ours > other) + (ours == other) for other in others)
        factored = (earned + 1) * fullest / (len(others) + 1) - 1
        percents.append(50 * factored / (fullest - 1))
        imps += fmean(law78.imps([(100, ours)], [[(100, other)]]) for other in others)
    assert figures(pairs(*boards))["1NS"] == pytest.approx(fmean(percents), abs=0.006)
    crossed = figures(pairs(*boards, scoring=Scoring.CROSS_IMPS))
    assert crossed["1NS"] == -crossed["1EW"] == pytest.approx(imps, abs=0.006)


def fixed(amount, unit):
    return (Share(weight=100, figure=Figure(amount=amount, unit=unit)),)


def test_a_fixed_sixty_percent_does_not_rise_as_average_plus_does():
    session = pairs((420, 420), (450, 420))
    ruled = ruling(session, fixed(60, Unit.PERCENT), fixed(40, Unit.PERCENT))
    assert figures(session, ruled)["1NS"] == 80
    assert figures(session, ruling(session, average(60), average(40)))["1NS"] == 100


def test_imps_given_in_one_room_are_the_swing_on_the_board():
    session = teams((420, -50))
    ruled = ruling(session, fixed(4, Unit.IMPS), fixed(-4, Unit.IMPS), table=2)
    assert figures(session, ruled) == {"visitors": 4, "home": 0}


@pytest.mark.parametrize(
    ("apart", "percents"), [((420,), [60]), ((420, 170), [65, 55]), ((420, 170, 140), [90, 50, 10])]
)
def test_a_small_group_of_a_fouled_board_is_compensated(apart, percents):
    """White Book 4.2.3.3. Three tables of six are no small group, and are factored."""
    scores = [*apart, *[-50] * (6 - len(apart))]
    lines = [
        line(1, each, ns=f"{n}NS", ew=f"{n}EW", group=1 + (n < len(apart)))
        for n, each in enumerate(scores)
    ]
    found = figures(loaded(lines))
    assert [found[f"{n}NS"] for n in range(len(apart))] == percents
    assert found["0EW"] == (120 if len(apart) < 3 else 100) - percents[0]
