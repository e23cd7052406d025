from renonce.domain.cards import Card, Suit
from renonce.domain.laws import law44
from renonce.domain.seats import SEATS

N, E, S, W = SEATS


def winners(trump, *holdings):
    options = {
        seat: list(map(Card, cards.split())) for seat, cards in zip(SEATS, holdings, strict=True)
    }
    return law44.possible_winners(options, Suit.HEARTS, trump)


def test_the_top_trump_wins_or_else_the_top_card_of_the_suit_led():
    assert winners(Suit.SPADES, "HA", "S2", "S3", "CA") == {S}
    assert winners(None, "H2", "SA", "H3", "CA") == {S}


def test_a_card_not_known_leaves_each_possible_winner():
    assert winners(None, "HK", "HA H2", "H3", "H4 H5") == {N, E}


def test_a_player_who_gave_no_card_cannot_win():
    assert winners(None, "H2", "", "H3", "C4") == {S}
