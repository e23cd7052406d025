"""An irregularity counts once, however often and in whatever way it is told."""

import pytest

from renonce.adapters.application.case import Case
from renonce.adapters.application.summary import summary
from renonce.domain.commands import FixRecord, ProposedEdit
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import decide, replay
from renonce.domain.deal.joining import join
from renonce.domain.events import IrregularityReported
from renonce.domain.rulings import EditAction

from support import FOUR_SPADES, case_of, four_spades

OPENING_LEAD = "irregularity opening-lead seat E none"
REFUSED = (OPENING_LEAD, "refuse", "found card HQ", "lead forbid H")
FROM_DUMMY = "irregularity lead-out-of-turn seat N due S none"
FROM_EAST = "irregularity lead-out-of-turn seat E due S none"


def deal_of(*lines):
    return case_of(*FOUR_SPADES, *lines).assessment.deal


def choices(deal):
    assert not deal.inconsistency
    return [(e.seat, [made.line for made in e.selections]) for e in deal.irregularities.each]


def joined(deal, other, **word):
    return replay([*deal.history, *join(deal, other, "other", **word)])


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        (REFUSED, REFUSED, [("E", ["refuse", "lead forbid H"])]),
        (REFUSED[:1], REFUSED, [("E", ["refuse", "lead forbid H"])]),
        (REFUSED, REFUSED[:2], [("E", ["refuse", "lead forbid H"])]),
        ((FROM_DUMMY, "accept"), (FROM_EAST, "accept"), [("N", ["accept"]), ("E", ["accept"])]),
        ((FROM_DUMMY, "accept"), (FROM_DUMMY, "refuse"), [("N", ["accept"]), ("N", ["refuse"])]),
        ((FROM_DUMMY, "accept"), (FROM_DUMMY, "accept") * 2, [("N", ["accept"])] * 2),
        (("play E:HQ", "accept"), (FROM_DUMMY, "accept"), [("E", ["accept"]), ("N", ["accept"])]),
    ],
)
def test_a_join_keeps_each_call_whole_and_once(ours, theirs, expected):
    once = joined(deal_of(*ours), deal_of(*theirs))
    assert choices(once) == expected
    assert choices(joined(once, deal_of(*theirs))) == expected


def test_a_join_keeps_our_own_choice_on_the_one_opening_lead_and_names_the_other():
    deal = joined(deal_of(*REFUSED), deal_of(OPENING_LEAD, "accept"))
    assert choices(deal) == choices(deal_of(*REFUSED))
    assert "Accepts it" in str(summary(Case(assess(deal)))["notes"])


def test_a_call_that_the_director_says_is_further_counts_again():
    call = deal_of(FROM_DUMMY, "accept")
    assert choices(joined(call, call, is_another=True)) == [("N", ["accept"])] * 2


def test_striking_a_report_strikes_its_findings_and_choices():
    deal = deal_of(FROM_DUMMY, "accept", FROM_EAST, "refuse")
    _, second = (n for n, e in enumerate(deal.history, 1) if type(e) is IrregularityReported)
    fixed = decide(deal, [FixRecord([ProposedEdit(EditAction.STRIKE, second, ())], "Wrong table")])
    assert choices(fixed.deal) == [("N", ["accept"])]


def test_a_report_keeps_its_findings_under_an_account_that_was_begun_before_it():
    ruled = four_spades("account NS play C4 C3", FROM_DUMMY, "refuse", "adopt NS")
    assert [(each["seat"], each["clauses"]) for each in ruled["irregularities"]] == [
        ("N", four_spades(FROM_DUMMY, "refuse")["irregularities"][0]["clauses"])
    ]
