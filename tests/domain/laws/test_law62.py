from dataclasses import replace

import pytest

from renonce.domain.laws import law62
from renonce.domain.laws.law62 import ReopenedTrick
from renonce.domain.seats import SEATS, Role

N, E, S, W = SEATS


EAST_CORRECTED = ReopenedTrick(
    E, 3, revoked_at=10, noticed_at=20, corrected_at=30, both_sides=False
)


@pytest.mark.parametrize(
    ("trick", "established", "both_sides", "late", "correctable"),
    [
        (3, False, False, False, True),
        (11, True, False, False, False),
        (3, True, True, False, True),
        (12, True, False, False, True),
        (12, True, False, True, False),
    ],
)
def test_an_established_revoke_is_corrected_only_on_trick_twelve_or_by_both_sides(
    trick, established, both_sides, late, correctable
):
    assert correctable is law62.is_correctable(
        trick, established=established, both_sides=both_sides, found_too_late=late
    )


def test_only_a_defenders_concealed_card_is_penalised():
    assert [role for role in Role if law62.leaves_penalty_card(role, was_faced=False)] == [
        Role.DEFENDER
    ]
    assert law62.on_taking_back(Role.DEFENDER, was_faced=True) == ("62B2",)


def test_a_non_offender_may_change_a_card_played_between_the_revoke_and_attention():
    assert [law62.right_to_change(S, at, EAST_CORRECTED) for at in (5, 15, 25)] == [
        None,
        "62C1",
        None,
    ]


def test_partner_may_change_only_after_the_player_on_his_right_has():
    assert law62.right_to_change(W, 15, replace(EAST_CORRECTED, changed={N})) is None
    assert law62.right_to_change(W, 15, replace(EAST_CORRECTED, changed={S})) == "62C2"
    assert law62.right_to_change(E, 15, replace(EAST_CORRECTED, changed={N})) is None
    assert law62.right_to_change(W, 15, replace(EAST_CORRECTED, trick=12)) == "62D1"


def test_a_defender_pays_for_a_change_when_his_own_side_revoked():
    assert law62.change_is_penalised(W, Role.DEFENDER, EAST_CORRECTED)
    assert not law62.change_is_penalised(W, Role.DUMMY, EAST_CORRECTED)
    assert not law62.change_is_penalised(N, Role.DEFENDER, EAST_CORRECTED)
    assert law62.change_is_penalised(N, Role.DEFENDER, replace(EAST_CORRECTED, both_sides=True))


def test_both_sides_correct_while_just_one_has_played_on():
    assert [law62.both_must_correct(2, sides) for sides in range(3)] == [False, True, False]
    assert not law62.both_must_correct(1, 1)
    assert [law62.second_must_still_correct(sides) for sides in range(3)] == [True, True, False]


def test_trick_twelve_must_be_noticed_before_the_hands_go_back():
    assert [law62.found_after_hands_returned(at, 5) for at in (4, 6, None)] == [False, True, True]
    assert not law62.found_after_hands_returned(None, None)


@pytest.mark.parametrize(
    ("trick", "role", "facts", "cited", "stays_established"),
    [
        (3, "defender", "ahead_of_partner", "62A", False),
        (12, "declarer", "established ahead_of_partner", "62D1", True),
        (12, "defender", "established ahead_of_partner", "62D1 62D2", True),
        (12, "defender", "", "62A 62D1", False),
        (12, "dummy", "established both_sides", "62C3 62D1 64B8", False),
    ],
)
def test_a_correction_cites_its_clauses(trick, role, facts, cited, stays_established):
    names = ("established", "both_sides", "ahead_of_partner")
    clauses = law62.on_correction(trick, Role(role), **{name: name in facts for name in names})
    assert (" ".join(clauses), law62.stays_established(clauses)) == (cited, stays_established)
