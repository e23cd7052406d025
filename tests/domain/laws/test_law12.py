from fractions import Fraction

import pytest

from renonce.domain.laws import law12
from renonce.domain.laws.law78 import OtherTables
from renonce.domain.rulings import Figure, Share, Unit
from renonce.domain.seats import Side

from support.travellers import weights


@pytest.mark.parametrize(
    ("written", "clause"), [("12 c 1 (e)", "12C1e"), ("93", "93"), ("94", None), ("fair", None)]
)
def test_a_clause_is_read_however_it_is_spelt(written, clause):
    assert law12.clause(written) == clause


def test_only_a_clause_on_another_irregularity_reaches_back_before_the_revoke():
    assert all(map(law12.may_undo_earlier_tricks, ("12A1", "16B3", "21B3", "40")))
    assert not any(map(law12.may_undo_earlier_tricks, ("12C2", "12", "64C1", "70", None)))


def test_only_a_clause_with_a_power_of_its_own_reduces_a_transfer():
    named = ("11A", "11", "12C2a", "27D", "45F", "64C2b", "81C5", "82C", "85", "86B1")
    assert all(map(law12.may_reduce_transfer, named))
    of_the_revoke = (None, "12", "12B2", "12C", "12C1", "12C1c", "64", "64C", "64C1", "64C2")
    without_a_power = ("1", "7", "8", "10C1", "45D2", "73A", "81C3", "82A", "85A1", "93B3")
    of_no_infraction = ("16A1", "21A", "40A3", "40C2", "75C")
    for cited in of_the_revoke, without_a_power, of_no_infraction:
        assert not any(map(law12.may_reduce_transfer, cited))


def tables(unit, *scores):
    return OtherTables([[(100, each)] for each in scores], unit=unit)


def fixed(amount, unit):
    return [Share(weight=100, figure=Figure(amount=amount, unit=unit))]


AN_OVERTRICK_OR_DOWN = weights((80, 650), (20, -100))
GAME_OR_TWO_DOWN = weights((30, 620), (70, -200))


@pytest.mark.parametrize(
    ("shares", "transfer", "others", "worse"),
    [
        (AN_OVERTRICK_OR_DOWN, 620, tables(Unit.PERCENT, 620, 620, 620), False),
        (AN_OVERTRICK_OR_DOWN, 620, tables(Unit.IMPS, 620, 620, 620), True),
        (AN_OVERTRICK_OR_DOWN, 620, tables(Unit.PERCENT, 170, 170, 170), True),
        (AN_OVERTRICK_OR_DOWN, 620, tables(None, 620, 620, 620), False),
        (AN_OVERTRICK_OR_DOWN, 620, tables(Unit.IMPS), False),
        (GAME_OR_TWO_DOWN, -100, tables(Unit.PERCENT, -100, -100, -100), True),
        (GAME_OR_TWO_DOWN, -100, tables(Unit.IMPS, -100, -100, -100), False),
        (GAME_OR_TWO_DOWN, -100, tables(Unit.PERCENT), False),
        (weights((10, 650), (90, -100)), 620, tables(None), True),
        (weights((100, 420)), 430, tables(Unit.IMPS, 420), True),
        (weights((100, 420)), 450, tables(Unit.PERCENT, -50, -50), True),
        (weights((100, 420)), 420, tables(None), False),
        (fixed(49, Unit.PERCENT), 420, tables(Unit.PERCENT, 420), True),
        (fixed(50, Unit.PERCENT), 420, tables(Unit.PERCENT, 420), False),
        (fixed(9, Unit.IMPS), 420, tables(None, -50), True),
        (fixed(0, Unit.PERCENT), 420, tables(Unit.PERCENT), False),
    ],
)
def test_a_score_is_held_against_the_transfer_in_the_sessions_unit(shares, transfer, others, worse):
    assert law12.is_worse(Side.NS, shares, transfer, others) is worse
    turned = [e.model_copy(update={"score_ns": e.score_ns and -e.score_ns}) for e in shares]
    others = tables(others.unit, *(-score for ((_, score),) in others.scores))
    assert law12.is_worse(Side.EW, turned, -transfer, others) is worse


def test_thirds_and_sixths_are_converted_exactly():
    """These are examples 8 and 9 of the Commentary on Law 12."""
    third = Fraction(100, 3)
    at_teams = weights((2 * third, 620), (third, -100))
    assert law12.worth(
        Side.NS, at_teams, Unit.IMPS, OtherTables([[(100, 140)]])
    ).amount == Fraction(14, 3)
    at_pairs = weights((third, 400), (third, -50), (third / 2, 420), (third / 2, -50))
    field = tables(None, *[420] * 4, 400, 400, 170, 150, *[-50] * 3)
    earned = law12.worth(Side.NS, at_pairs, Unit.PERCENT, field).amount
    assert earned * 22 / 100 == Fraction(17, 2)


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
