from renonce.domain import rulings as r
from renonce.domain.seats import Side
from renonce.projections.valuation import Worth, at_other_tables, worth

OTHERS = [[(100, 420)], [(100, -50)]]
MADE = [r.Share(weight=100, tricks=10, score_ns=420)]


def test_the_two_sides_share_the_top():
    assert (worth(Side.NS, MADE, OTHERS), worth(Side.EW, MADE, OTHERS)) == (
        Worth(3, 5),
        Worth(1, -5),
    )


def test_an_artificial_score_is_its_own_sides_share_of_the_top():
    plus = worth(Side.EW, [r.Share(weight=100, percent=60)], OTHERS)
    assert (float(plus.matchpoints), plus.imps) == (2.4, 3)


def test_tricks_without_a_score_have_no_worth():
    assert worth(Side.NS, [r.Share(weight=100, tricks=10)], OTHERS) is None


def test_the_other_tables_are_scored_against_this_one_and_not_themselves():
    assert at_other_tables(MADE, OTHERS) == [3, 0]
