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
    return [(e.seat, [made.line for made in e.selections]) for e in deal.irregularities.counted]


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


# A report and the cards

FIRST_TRICK = "play C4 C3 C9 CA"


def at_the_table(*lines):
    ruled = four_spades(*lines)
    told = [(each["kind"], each["seat"]) for each in ruled["irregularities"]]
    revokes = [(each["seat"], each["trick"]) for each in ruled["revokes"]]
    return told, revokes, *(ruled[k] for k in ("choice", "turn", "restrictions", "penalty_cards"))


@pytest.mark.parametrize(
    ("report", "card", "choice", "then"),
    [
        (REFUSED, "play E:HQ", ["refuse", "lead forbid H"], []),
        (REFUSED, "play E:HQ", ["refuse", "lead forbid H"], ["play H8"]),
        ((*REFUSED[:3], "lead free"), "play E:HQ", ["refuse", "lead free"], ["play H8 H4 H9"]),
        ((OPENING_LEAD, "accept"), "play E:HQ", ["accept"], ["play H2"]),
        ((OPENING_LEAD,), "play E:HQ", [], []),
        (("irregularity opening-lead misled",), "play E:HQ", ["misled"], ["play C4"]),
        ((FROM_EAST, "refuse", "found card DJ"), f"{FIRST_TRICK} E:DJ", ["refuse"], ["play SA"]),
    ],
)
def test_the_cards_take_the_choices_of_a_report_that_is_plainly_theirs(report, card, choice, then):
    expected = at_the_table(card, *choice, *then)
    assert at_the_table(*report, card, *then) == expected
    assert at_the_table(*report, card, *choice, *then) == expected
    assert at_the_table(card, *report, *then) == expected


def test_a_report_meets_cards_that_are_entered_after_the_result():
    ruled = four_spades(*REFUSED, "result 10", "play E:HQ", "play H8 H4 H9 HK C2")
    assert [each["seat"] for each in (*ruled["irregularities"], *ruled["revokes"])] == ["E", "W"]


def test_a_report_that_names_no_card_moves_none_until_the_cards_agree_with_it():
    told = (FROM_DUMMY, "refuse", f"{FIRST_TRICK} N:DK")
    assert four_spades(*told)["choice"]["options"] == ["accept", "refuse"]
    assert choices(deal_of(*told, "play D9")) == [("N", ["refuse"]), ("N", [])]
    (once,) = deal_of(*told, "refuse").irregularities.counted
    assert (once.is_reported, once.card, once.trick) == (True, "DK", 2)


def test_a_report_of_another_card_or_hand_is_another_irregularity():
    refused = (FROM_EAST, "refuse", "found card DJ", FIRST_TRICK)
    for card in ("E:HQ", "W:H8"):
        assert len(four_spades(*refused, f"play {card}")["irregularities"]) == 2


def test_a_call_after_the_cards_have_gone_on_is_for_a_later_lead():
    ruled = four_spades(f"{FIRST_TRICK} N:DK D9 D3 D5", FROM_DUMMY, "accept")
    assert len(ruled["irregularities"]) == 2


def test_an_exposed_card_that_was_reported_is_put_in_its_place_among_the_cards():
    report = "irregularity exposed-card seat E manner on-purpose card DJ partner-to-lead no"
    play = (FIRST_TRICK, "penalty E DJ", "play D3 D5 DK D9")
    assert at_the_table(report, *play) == at_the_table(*play)


def test_a_refused_opening_lead_binds_the_cards_that_leave_it_out():
    assert at_the_table(*REFUSED, "play H8")[1] == [("W", 1)]
    assert at_the_table(*REFUSED[:3], "lead free", "play H8 H4 H9")[1] == [("E", 1)]
