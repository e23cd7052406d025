import pytest

from renonce.domain.laws import law63
from renonce.domain.seats import SEATS, Side

N, E, S, W = SEATS


def established_by(*acts):
    """East revoked on trick 3, at moment 10."""
    act = law63.establishment(acts, Side.EW, 3, since=10)
    return act and act.clause


@pytest.mark.parametrize(
    ("act", "clause"),
    [
        (law63.by_playing(11, Side.EW, W, 4), "63A1"),
        (law63.by_playing(11, Side.EW, W, 3), None),
        (law63.by_playing(11, Side.NS, S, 4), None),
        (law63.by_naming_a_card(11, W), "63A2"),
        (law63.by_naming_a_card(9, W), None),
        (law63.by_naming_a_card(11, N), None),
        (law63.by_claiming(11, E), "63A3"),
        (law63.by_claiming(11, S), None),
        (law63.by_agreeing(11, Side.EW, aloud=True), "63A4"),
        (law63.by_word(10), "63A"),
    ],
)
def test_only_a_later_act_by_the_offending_side_establishes(act, clause):
    assert established_by(act) == clause


def test_the_first_act_counts_but_a_known_one_comes_before_one_assumed():
    claim = law63.by_claiming(13, E)
    assert established_by(claim, law63.by_naming_a_card(12, W)) == "63A2"
    assert established_by(claim, law63.by_end_of_play(12)) == "63A3"
    assert established_by(claim, law63.by_agreeing(12, Side.EW, aloud=False)) == "63A3"


def test_with_the_revoke_trick_unknown_no_card_is_known_to_be_later():
    assert law63.establishment([law63.by_playing(11, Side.EW, W, 4)], Side.EW, None, 10) is None
