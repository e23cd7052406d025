"""Double-dummy positions and advice."""

from renonce.domain.cards import Card
from renonce.domain.seats import Seat
from renonce.projections.equity import actual_cards, advise, position_before, position_now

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


def legal(position):
    hand = position.hands[position.turn]
    following = [card for card in hand if position.trick and card.suit is position.trick[0].suit]
    return following or hand


def search(position):
    """Every line tried, which will do for three tricks."""
    return {card: total(position.after(card)) for card in legal(position)}


def total(position):
    if position.is_over:
        return position.won
    return (max if position.declaring else min)(search(position).values())


# By ruffing at once, East makes a trump that North would otherwise draw.
ENDING = ("deal N:A.A.2. 2.2..A .54.A. ...432", "contract 4S W", "won 8")


def test_a_revoke_costs_the_gap_between_best_play_before_and_after_it():
    advice = advise(case_of(*ENDING, "play N:HA S2 H4 C2 H2").assessment, search)
    (cost,) = advice.costs
    assert (cost.without, cost.despite, cost.tricks) == (8, 9, 1)
    assert advice.line[0] == (11, "E", "H2")


def test_a_report_without_the_cards_gets_no_advice():
    assert advise(case_of(*ENDING, "revoke E trick 11").assessment, search) is None


def test_each_repeat_is_tried_and_the_best_for_the_non_offenders_is_given():
    ending = ("deal N:.AKQJ2.. A.3..432 .T987.A. 2..5432.", "contract 3NT S", "won 5")
    case = case_of(*ending, "play N:HA C2 H7 D2 HK C3 H8 D3 HQ C4 H9 D4 HJ H3")
    totals = {9: 7, 10: 8, 11: 10}
    # Only the second repeat does any damage.

    def solve(position):
        return dict.fromkeys(legal(position), totals.get(position.number, 10))

    assert advise(case.assessment, solve).without_repeat == 10
