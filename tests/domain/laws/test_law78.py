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
