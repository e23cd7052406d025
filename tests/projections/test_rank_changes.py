from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from renonce.domain.session.score_sheet import Scoring
from renonce.projections.standings import RankChange, Scoreboard, Standing, rank_changes, standings
from renonce.projections.totals import ArtificialScore

from support.travellers import average, pairs, ruling, score, teams

POINTS = st.sampled_from([-100, 110, 140, 420, 620])


def places_at_stake(session, ruled):
    return Scoreboard(session).places_at_stake(ruled)


def revalued_artificial_scores(session, ruled=()):
    return [each for each in Scoreboard(session).scorer.awards(ruled) if each.worth != each.awarded]


def test_only_those_whose_figure_or_rank_changed_have_moved():
    session = pairs([420, 170, 140, -50])
    after = standings(session, [ruling(session, score(150))])
    moved = rank_changes(standings(session), after)
    assert [each.after.entry for each in moved] == ["2NS", "1NS", "1EW", "2EW"]
    assert (moved[0].before.rank, moved[0].after.rank) == (3, 1)


def test_a_first_standing_is_a_move_and_one_more_board_alone_is_not():
    now = Standing("1", 1, 2, 50)
    assert rank_changes([], [now]) == [RankChange(None, now)]
    assert rank_changes([replace(now, boards=1)], [now]) == []


def test_a_place_is_at_stake_only_where_an_appeal_would_change_a_rank():
    session = teams((420, 450), (110, 110), (620, 620))
    ruled = [
        ruling(session, score(420), if_appealed=(-50, 480)),
        ruling(session, score(110), board=2, if_appealed=(-100,)),
        ruling(session, score(620), board=3),
    ]
    assert places_at_stake(session, ruled) == {"deal 1/1": ["visitors", "home"]}
    assert places_at_stake(session, ruled[2:]) == {}


@given(
    st.lists(st.lists(POINTS | st.just((60, 40)), min_size=1, max_size=5), min_size=2, max_size=4),
    st.sampled_from([Scoring.MATCHPOINTS, Scoring.CROSS_IMPS]),
    POINTS,
    POINTS,
)
def test_scoring_one_board_again_agrees_with_scoring_them_all(boards, scoring, given, appealed):
    session = pairs(*boards, scoring=scoring)
    other = ruling(session, average(60), average(40), board=2)
    ruled = ruling(session, score(given), if_appealed=(appealed,))
    varied = standings(session, [other, ruling(session, score(appealed))])
    moved = rank_changes(standings(session, [other, ruled]), varied)
    expected = {each.after.entry for each in moved if each.before.rank != each.after.rank}
    assert set(places_at_stake(session, [other, ruled]).get(ruled.deal, ())) == expected


def test_average_plus_and_minus_follow_a_session_beyond_them_whether_keyed_or_ruled():
    expected = [ArtificialScore(2, "1NS", 60, 75), ArtificialScore(2, "1EW", 40, 25)]
    keyed = pairs([420, 420, 170], [(60, 40), 50, 50])
    assert revalued_artificial_scores(keyed) == expected
    session = pairs([420, 420, 170], [50, 50, 50])
    ruled = [ruling(session, average(60), average(40), board=2)]
    assert revalued_artificial_scores(session, ruled) == expected
    percents = {each.entry: each.percent for each in standings(session, ruled)}
    assert (percents["1NS"], percents["1EW"]) == (75, 25)


def test_other_artificial_scores_stand_as_awarded():
    assert revalued_artificial_scores(pairs([420, 170], [(40, 60), (50, 50)])) == []
    assert revalued_artificial_scores(pairs([(60, 40), 170])) == []
