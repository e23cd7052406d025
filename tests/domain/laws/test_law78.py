from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from renonce.domain.laws import law78

STEPS = [
    20,
    50,
    90,
    130,
    170,
    220,
    270,
    320,
    370,
    430,
    500,
    600,
    750,
    900,
    1100,
    1300,
    1500,
    1750,
    2000,
    2250,
    2500,
    3000,
    3500,
    4000,
]


def whole(score):
    return [(100, score)]


def test_a_result_gets_two_for_each_that_it_beats_and_one_for_each_that_it_ties():
    earned = [law78.matchpoints(whole(420), [whole(other)]) for other in (170, 420, 450)]
    assert earned == [2, 1, 0]


def test_each_imp_starts_at_its_step():
    for imps, gap in enumerate(STEPS, 1):
        assert law78.imps(whole(gap), [whole(0)]) == imps
        assert law78.imps(whole(0), [whole(gap - 10)]) == 1 - imps


def test_outcomes_are_converted_first_and_weighted_after():
    assert law78.imps([(50, 620), (50, -100)], [whole(620)]) == -6
    assert law78.imps(whole(620), [whole(620), whole(-100)]) == 6


POINTS = st.integers(-300, 300).map(lambda tens: 10 * tens)
WEIGHTED = st.builds(
    lambda weight, one, two: [(weight, one), (100 - weight, two)],
    st.integers(0, 100),
    POINTS,
    POINTS,
)


@given(WEIGHTED, st.lists(WEIGHTED, max_size=6))
def test_a_field_gives_what_comparing_every_two_outcomes_gives(score, others):
    matchpoints = imps = 0
    for weight, points in score:
        for other_weight, other_points in (outcome for other in others for outcome in other):
            gap = points - other_points
            sign = (gap > 0) - (gap < 0)
            matchpoints += weight * other_weight * (1 + sign)
            imps += weight * other_weight * sign * sum(abs(gap) >= step for step in STEPS)
    field = law78.ScoreField(others)
    assert (10_000 * field.matchpoints(score), 10_000 * field.imps(score)) == (matchpoints, imps)


@pytest.mark.parametrize(
    ("scores", "dropped", "datum"),
    [
        ([420, 450, 170, -50], 1, 300),
        ([-420, -450, -170, 50], 1, -300),
        ([420, 170], 1, 300),
        ([420, 170, -50], 2, 170),
        ([630, 600, 600, 150, -100], 5 / 8, 410),  # White Book 4.2.4.
    ],
)
def test_a_datum_leaves_out_the_ends_and_rounds_a_half_away_from_zero(scores, dropped, datum):
    field = law78.ScoreField([[(100, each)] for each in scores])
    assert law78.to_the_nearest_ten(field.mean(dropped)) == datum


def test_victory_points_are_on_the_continuous_scale():
    won = [law78.victory_points(margin, 16) for margin in (0, 1, 10, 20, 59, 60, 200)]
    assert won == [10, 10.31, 12.8, 15, 19.93, 20, 20]
    assert [law78.victory_points(margin, 20) for margin in (24, -24)] == [15.28, 4.72]


def test_a_margin_goes_to_the_nearest_imp():
    assert [law78.victory_points(margin, 16) for margin in (0.4, 0.5, -0.5)] == [10, 10.31, 9.69]


@pytest.mark.parametrize("boards", [1, 7, 8, 12, 16, 20, 32, 64, 128])
def test_no_imp_is_worth_more_than_the_one_before(boards):
    scale = [round(100 * law78.victory_points(margin, boards)) for margin in range(200)]
    steps = [later - earlier for earlier, later in pairwise(scale)]
    assert steps == sorted(steps, reverse=True)
    assert (scale[0], scale[-1]) == (1000, 2000)
