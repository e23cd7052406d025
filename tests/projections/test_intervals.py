import pytest
from hypothesis import given
from hypothesis import strategies as st

from renonce.projections.intervals import wilson


def test_no_revoke_in_ten_boards_still_leaves_room_for_many():
    assert wilson(0, 10, 100) == (0, 0, 27.8)


def test_there_is_no_rate_above_the_whole_or_of_nothing():
    assert (wilson(5, 4, 1000), wilson(0, 0, 1000)) == (None, None)


@given(st.integers(1, 500), st.integers(1, 100_000))
def test_each_bound_is_where_the_score_test_just_rejects(count, others):
    total, per = count + others, 10**12
    rate = wilson(count, total, per)
    for bound in (rate.low / per, rate.high / per):
        error = (bound * (1 - bound) / total) ** 0.5
        assert abs(count / total - bound) / error == pytest.approx(1.96, abs=0.001)
