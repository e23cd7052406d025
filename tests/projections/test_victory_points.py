import pytest

from renonce.projections.victory_points import Scale, Seen, continuous, discrete


@pytest.mark.parametrize(
    ("boards", "at_stake", "limits"),
    [
        (8, 20, [0, 3, 6, 9, 12, 16, 20, 25, 30, 38]),
        (12, 20, [1, 4, 7, 11, 15, 19, 24, 30, 37, 46]),
        (32, 20, [2, 7, 12, 18, 24, 32, 40, 50, 61, 76]),
        (3, 10, [0, 3, 6, 9, 14]),
        (4, 10, [0, 3, 7, 11, 17]),
    ],
)
def test_the_discrete_scale_has_the_published_steps(boards, at_stake, limits):
    for points, limit in enumerate(limits, at_stake // 2):
        assert [discrete(boards, at_stake, n) for n in (limit, limit + 1)] == [points, points + 1]
        assert discrete(boards, at_stake, -limit) == at_stake - points


def seen(convert, *margins):
    return [Seen(each, convert(each)) for margin in margins for each in (margin, -margin)]


def test_the_length_of_a_match_is_found_from_its_points():
    scale = Scale(seen(lambda n: continuous(14, 20, n), 9, 25), None, 20, in_percent=False)
    assert (scale(31), scale.is_sure_of(31)) == (continuous(14, 20, 31), True)
    assert scale.margin_for(scale(-17)) == -17


def test_a_few_results_in_whole_points_show_only_their_own_steps():
    scale = Scale(seen(lambda n: discrete(8, 20, n), 4, 6, 45), 8, 20, in_percent=False)
    assert [n for n in (3, 4, 5, 6, 7, 44, 45, 60) if scale.is_sure_of(n)] == [4, 5, 6, 45, 60]


def test_points_that_do_not_rise_with_the_margin_show_no_scale():
    scale = Scale([Seen(3, 14), Seen(5, 14), Seen(9, 11)], 8, 20, in_percent=False)
    assert not scale.is_sure_of(4)


@pytest.mark.parametrize(("points", "is_sure"), [(12, True), (14, False)])
def test_a_side_with_too_many_points_shows_that_a_like_scale_is_another(points, is_sure):
    usual = seen(lambda n: discrete(8, 20, n), 2, 5, 11, 14, 22, 28, 45)
    scale = Scale([*usual, Seen(8, points), Seen(-8, 7)], 8, 20, in_percent=False)
    assert (scale(18), scale.is_sure_of(18)) == (16, is_sure)
