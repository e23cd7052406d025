import pytest

from renonce.domain.laws import law68
from renonce.domain.seats import SEATS, Role

N, E, S, W = SEATS


def test_a_defender_who_claims_all_the_rest_concedes_nothing():
    assert [law68.concedes_a_trick(tricks, 7) for tricks in (7, 8)] == [False, True]


@pytest.mark.parametrize(
    ("role", "objector", "concedes", "at_once", "cancelled"),
    [
        (Role.DEFENDER, W, True, True, True),
        (Role.DECLARER, W, True, True, False),
        (Role.DEFENDER, S, True, True, False),
        (Role.DEFENDER, W, False, True, False),
        (Role.DEFENDER, W, True, False, False),
    ],
)
def test_a_defenders_concession_is_undone_by_partners_prompt_objection(
    role, objector, concedes, at_once, cancelled
):
    assert law68.is_cancelled(E, role, objector, concedes=concedes, at_once=at_once) is cancelled
