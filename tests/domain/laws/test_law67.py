from renonce.domain.laws import law63, law67
from renonce.domain.seats import Side


def test_a_card_never_played_is_established_with_no_act_by_the_side():
    act = law63.establishment([law67.deemed_revoke(5)], Side.EW, 3, since=5)
    assert (act.clause, act.assumed) == ("67B1", False)


def test_the_card_is_just_supplied_until_both_sides_have_played_on():
    assert [law67.can_be_put_right(3, sides) for sides in range(3)] == [True, True, False]
