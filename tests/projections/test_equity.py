from renonce.projections.equity import advise

from support import case_of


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
