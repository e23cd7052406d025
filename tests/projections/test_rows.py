from renonce.domain.deal.assessment import assess
from renonce.projections.rows import board_key, rows

from support import FOUR_SPADES, case_of
from support.proceedings import RULE, TEN_PM, adjusted, after, appeal, heard


def rows_of(deal):
    return rows("id", assess(deal), [TEN_PM] * len(deal.history), {})


def test_the_rows_follow_an_incident_through_its_appeal():
    found = rows_of(after(RULE, appeal(), heard("varied", adjusted(12))))
    (deal,), (revoke,), (heard_,) = found["deals"], found["revokes"], found["appeals"]
    assert (deal.table_tricks, deal.transfer_tricks, deal.state) == (9, 11, "final")
    assert (revoke.seat, revoke.transfer, revoke.clauses) == ("E", 2, "61A 63A1 64A1")
    rulings = [
        (each.kind, each.ns_tricks, each.differs, each.is_current) for each in found["rulings"]
    ]
    assert rulings == [("decision", 11, 0, 0), ("appeal", 12, 1, 1)]
    assert (heard_.side, heard_.outcome) == ("ew", "varied")


def test_a_deal_with_no_incident_has_one_row():
    assert list(rows_of(case_of(*FOUR_SPADES).assessment.deal)) == ["deals"]


def test_a_board_has_one_key_at_every_table_and_its_number_alone_gives_none():
    other_table = case_of(*FOUR_SPADES[:2], "contract 3NT N").assessment.deal
    assert board_key(other_table) == board_key(after()) is not None
    assert board_key(case_of("board 1", "contract 4S S").assessment.deal) is None
