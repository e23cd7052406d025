import pytest

from renonce.domain.cards import Card, Suit
from renonce.domain.laws import law61
from renonce.domain.laws.law61 import Duty, Fault
from renonce.domain.seats import Role

HAND = list(map(Card, ["HK", "H9", "H3", "C4"]))
FOUR = (Card("C4"),)


@pytest.mark.parametrize(
    ("duty", "card", "fault"),
    [
        (Duty(Suit.HEARTS), "C4", "follow-suit"),
        (Duty(Suit.HEARTS), "H3", None),
        (Duty(Suit.SPADES), "C4", None),
        (Duty(demanded=Suit.CLUBS), "HK", "lead-demanded"),
        (Duty(demanded=Suit.SPADES), "HK", None),
        (Duty(forbidden=frozenset([Suit.CLUBS])), "C4", "lead-forbidden"),
        (Duty(forbidden=frozenset([Suit.CLUBS, Suit.HEARTS])), "C4", None),
        (Duty(major=FOUR), "HK", "penalty-card"),
        (Duty(Suit.SPADES, major=FOUR), "HK", "penalty-card"),
        (Duty(Suit.HEARTS, major=FOUR), "HK", None),
        (Duty(Suit.HEARTS, major=FOUR), "C4", "follow-suit"),
        (Duty(minor=Card("H3")), "H9", "penalty-card"),
        (Duty(minor=Card("H3")), "HK", None),
        (Duty(minor=Card("H3")), "C4", None),
    ],
)
def test_a_revoke_is_a_duty_that_he_could_have_met(duty, card, fault):
    breach = law61.breach(duty, Card(card), HAND)
    assert (breach and breach.fault) == fault


def test_withholding_a_penalty_card_is_told_from_withholding_a_concealed_one():
    assert law61.breach(Duty(Suit.CLUBS, major=FOUR), Card("HK"), HAND).of_penalty_card
    assert not law61.breach(Duty(Suit.CLUBS), Card("HK"), HAND).of_penalty_card


def test_a_card_never_played_is_cited_under_67b1():
    assert [law61.infringed(each) for each in Fault] == [*["61A"] * 5, "67B1"]


@pytest.mark.parametrize(
    ("by", "to", "answer"),
    [
        ("declarer", "defender", (True, "61B1")),
        ("dummy", "declarer", (True, "61B2a")),
        ("dummy", "defender", (False, "61B2b")),
        ("defender", "defender", (True, "61B3")),
        ("defender", "dummy", (True, "42A3")),
    ],
)
def test_only_dummys_question_to_a_defender_is_barred(by, to, answer):
    assert law61.may_ask(Role(by), Role(to)) == answer
