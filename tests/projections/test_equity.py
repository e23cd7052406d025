from renonce.projections.equity import advise

from support import case_of


def search(position):
    """Every line tried, which will do for three tricks."""
    hand = position.hands[position.turn]
    following = [card for card in hand if position.trick and card.suit is position.trick[0].suit]
    return {card: total(position.after(card)) for card in following or hand}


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
