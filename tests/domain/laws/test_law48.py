from renonce.domain.laws import law48
from renonce.domain.seats import Role


def test_only_a_defender_has_penalty_cards():
    assert list(filter(law48.may_have_penalty_card, Role)) == [Role.DEFENDER]
