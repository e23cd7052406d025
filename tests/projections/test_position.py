from renonce.domain.cards import Card
from renonce.domain.seats import Seat
from renonce.projections.position import actual_cards, position_before, position_now

from support import EAST_RUFFS, FOUR_SPADES, case_of


def deal_of(*lines):
    return case_of(*lines).assessment.deal


def test_the_position_before_a_revoke_has_the_card_still_in_hand():
    deal = deal_of(*EAST_RUFFS)
    before = position_before(deal, deal.play_of(Seat.EAST, 1))
    assert (before.turn, before.trick, len(before.hands[Seat.EAST])) == ("E", ("H8", "H4"), 13)
    won = before.after(Card("H9")).after(Card("HK"))
    assert (won.turn, won.number, won.won) == ("S", 2, 1)


def test_a_small_card_is_the_lowest_that_is_not_played_later():
    deal = deal_of(*FOUR_SPADES, "play Hx HA H9 H2", "play H4 HT HK H3")
    assert actual_cards(deal)[deal.play_of(Seat.WEST, 1)] == "H6"


def test_a_card_that_nobody_noted_leaves_no_position():
    deal = deal_of(*FOUR_SPADES, "play H8 ? H9")
    assert position_now(deal, deal.setting.dealt) is None
