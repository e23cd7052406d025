from renonce.domain import rulings as r
from renonce.domain.laws.law78 import OtherTables
from renonce.domain.seats import Side
from renonce.projections.valuation import Worth, at_other_tables, worth

OTHERS = OtherTables([[(100, 420)], [(100, -50)]])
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
    assert at_other_tables(MADE, OTHERS.scores) == [3, 0]


def test_every_table_of_a_field_with_ties_gets_its_matchpoints():
    ours = [r.Share(weight=100, tricks=10, score_ns=590)]
    field = [[(100, score)] for score in (100, -400, -100, 500, 690, -100, -550, -400, -400)]
    assert worth(Side.NS, ours, OtherTables(field)).matchpoints == 16
    assert at_other_tables(ours, field) == [12, 4, 9, 14, 18, 9, 0, 4, 4]
