from renonce.domain.cards import Card, Suit
from renonce.domain.laws import law50
from renonce.domain.laws.law50 import LeadOption, PenaltyCard
from renonce.domain.seats import SEATS

N, E, S, W = SEATS


DROPPED = PenaltyCard(E, Card("H3"), 1, is_minor=True)
PLAYED = PenaltyCard(E, Card("C4"), 2)
HEARTS, CLUBS = frozenset([Suit.HEARTS]), frozenset([Suit.CLUBS])


def test_only_a_small_card_shown_by_accident_may_be_minor():
    assert law50.may_be_minor(Card("H9"), was_played=False)
    assert not law50.may_be_minor(Card("HT"), was_played=False)
    assert not law50.may_be_minor(Card("H9"), was_played=True)


def test_one_dropped_card_is_minor_and_two_cards_are_both_major():
    assert (law50.majors([DROPPED], E), law50.minor([DROPPED], E)) == ([], "H3")
    both = law50.laid_down(PLAYED, [DROPPED])
    assert law50.majors(both[:1], E) == both[:1]
    assert (law50.majors(both, E), law50.minor(both, E)) == (both, None)
    assert (law50.majors(both, W), law50.minor([DROPPED], W)) == ([], None)


def test_only_partners_major_card_gives_declarer_a_choice_of_lead():
    assert law50.gives_lead_option([PLAYED], W)
    assert not law50.gives_lead_option([PLAYED], E)
    assert not law50.gives_lead_option([DROPPED], W)


def test_only_the_cards_of_the_suit_chosen_are_picked_up():
    unrecorded = PenaltyCard(E, None, 3)
    assert law50.picked_up([DROPPED, PLAYED, unrecorded], CLUBS) == [PLAYED]
    assert law50.picked_up([PLAYED, unrecorded], HEARTS) == [unrecorded]


def test_a_ban_stays_on_that_leader_until_its_suit_is_demanded():
    ban = LeadOption(W, 3, forbidden=HEARTS)
    assert law50.option_chosen(LeadOption(W, 4, forbidden=CLUBS), ban).forbidden == HEARTS | CLUBS
    assert law50.option_chosen(LeadOption(W, 4, Suit.HEARTS), ban).forbidden == set()
    assert law50.option_chosen(LeadOption(E, 4), ban).forbidden == set()


def test_a_ban_lasts_while_he_keeps_the_lead_and_a_demand_for_one_lead():
    ban = LeadOption(W, 3, forbidden=HEARTS)
    assert law50.option_after_winning(ban, W) == ban
    assert law50.option_after_winning(ban, E) is None
    assert law50.option_after_winning(LeadOption(W, 3, Suit.CLUBS), W) is None
