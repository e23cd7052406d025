import pytest

from renonce.domain.laws import law12
from renonce.domain.rulings import Share


@pytest.mark.parametrize(
    ("written", "clause"), [("12 c 1 (e)", "12C1e"), ("93", "93"), ("94", None), ("fair", None)]
)
def test_a_clause_is_read_however_it_is_spelt(written, clause):
    assert law12.clause(written) == clause


def test_only_12a_reaches_back_before_the_revoke():
    assert list(map(law12.may_undo_earlier_tricks, ("12A1", "12C2", None))) == [True, False, False]


def test_only_a_clause_with_a_power_of_its_own_reduces_a_transfer():
    assert all(map(law12.may_reduce_transfer, ("11A", "64C2b", "82C", "85")))
    assert not any(map(law12.may_reduce_transfer, (None, "64C", "64C1", "12B2", "93B3")))


@pytest.mark.parametrize(
    ("tricks", "score", "worse"), [(9, -50, True), (10, 420, False), (11, 450, False)]
)
@pytest.mark.parametrize("scored", [True, False])
def test_a_score_is_held_against_the_transfer_in_points_or_else_in_tricks(
    tricks, score, worse, scored
):
    transfer = Share(weight=100, tricks=10, score_ns=420)
    shares = [Share(weight=100, tricks=tricks, score_ns=score if scored else None)]
    assert law12.is_worse(shares, transfer, declaring=True, ns=True) is worse
    assert law12.is_worse(shares, transfer, declaring=False, ns=False) is (tricks > 10)


def test_the_blameless_get_sixty_percent_or_three_imps():
    assert [law12.IMPS[law12.PERCENT[each]] for each in law12.Average] == [-3, 0, 3]
    assert list(map(law12.is_too_little_for_the_blameless, (50, 60))) == [True, False]


def test_any_percentage_above_or_below_average_is_three_imps():
    assert list(map(law12.artificial_imps, (0, 40, 50, 60, 65))) == [-3, -3, 0, 3, 3]


@pytest.mark.parametrize(
    ("awarded", "elsewhere", "worth"),
    [(60, 65, 65), (60, 35, 60), (40, 35, 35), (40, 65, 40), (50, 65, 50), (50, 35, 50)],
)
def test_only_a_session_beyond_the_award_takes_its_place(awarded, elsewhere, worth):
    assert law12.in_the_session(awarded, elsewhere) == worth
