import pytest

from renonce.domain.cards import Card, Suit
from renonce.domain.laws import law52
from renonce.domain.laws.law61 import Breach, Duty, Fault
from renonce.domain.seats import Role


@pytest.mark.parametrize("role", Role)
def test_a_card_from_declarer_or_dummy_accepts_the_wrong_card(role):
    assert law52.is_accepted(Fault.PENALTY_CARD, [Role.DEFENDER, role]) is (
        role is not Role.DEFENDER
    )
    assert not law52.is_accepted(Fault.FOLLOW_SUIT, [role])


def test_acceptance_and_refusal_are_cited():
    assert [law52.on_acceptance(accepted=each) for each in (True, False)] == [("52B1",), ()]
    assert law52.on_correction(Fault.PENALTY_CARD) == ("52B2",)
    assert law52.on_correction(Fault.FOLLOW_SUIT) == ()


def test_a_refusal_plays_the_penalty_card_unless_declarer_has_several_to_pick_from():
    nine, four = Card("H9"), Card("H4")
    breach = Breach(Fault.FOLLOW_SUIT, Suit.HEARTS, (nine, four))
    assert law52.substitute(breach, Duty(major=(four,))) == four
    assert law52.substitute(breach, Duty(minor=four)) == four
    assert law52.substitute(breach, Duty(major=(nine, four))) is None
