"""Rulings and appeals, in their order."""

from dataclasses import replace
from datetime import timedelta

import pytest

from renonce.domain import rulings as r
from renonce.domain.cards import Card
from renonce.domain.commands import AmendRuling, GiveRuling
from renonce.domain.deal.decider import decide, replay
from renonce.domain.events import (
    ResultAgreed,
    StatementGiven,
    card_played,
)
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat, Side

from support.proceedings import POST, RULE, TEN_PM, adjusted, after, appeal, heard

STATEMENT = StatementGiven(by=Seat.EAST, text="I had no heart.")


def with_impossible_lead(deal):
    """As if a later release could make no sense of the first card."""
    history = list(deal.history)
    lead = history.index(card_played(Seat.WEST, Card("H8")))
    history[lead] = card_played(Seat.WEST, Card("SA"))
    spoiled = replay(history)
    assert spoiled.inconsistency.why is Why.NOT_HELD
    return spoiled


def test_what_was_said_and_decided_shows_whatever_is_made_of_the_cards():
    proceedings = with_impossible_lead(after(STATEMENT, RULE, appeal())).proceedings
    assert proceedings.ruling.ns[0].tricks == 11
    assert proceedings.pending_appeal.lodged.grounds == "Too harsh."
    assert proceedings.statements == [STATEMENT]


def test_an_inconsistent_deal_still_takes_a_statement_and_an_appeal():
    given = with_impossible_lead(after(RULE))
    then = decide(given, [STATEMENT, appeal(), heard("stands")]).deal.proceedings
    assert (then.statements, then.last_outcome) == ([STATEMENT], "stands")


@pytest.mark.parametrize(
    "command", [ResultAgreed(tricks=9), AmendRuling(adjusted(12), r.Cause.SLIP)]
)
def test_an_inconsistent_deal_takes_no_play_and_gives_no_new_figures(command):
    with pytest.raises(Refusal, match="NOT_HELD"):
        decide(with_impossible_lead(after(RULE)), [command])


def test_an_appeal_withdrawn_takes_up_no_level():
    then = after(RULE, appeal(), heard("withdrawn"), appeal(), heard("stands"), appeal())
    assert [each.level for each in then.proceedings.appeals] == [1, 1, 2]


@pytest.mark.parametrize("lifted", [True, False])
def test_a_committee_may_lift_a_penalty(lifted):
    warning = r.SidePenalised(side=Side.EW, reason="Mixed the cards.")
    then = after(RULE, warning, appeal(), heard("stands", penalties_lifted=lifted))
    assert then.proceedings.sanctions == ([] if lifted else [warning])


AMEND = AmendRuling(adjusted(12), r.Cause.NEW_FACT)
LATE = TEN_PM + timedelta(hours=1)


def test_the_time_to_appeal_runs_from_a_ruling_given_after_the_posting():
    """Commentary 92."""
    ruled_late = replace(RULE, at=LATE)
    assert after(POST, ruled_late).proceedings.appeal_deadline == LATE + timedelta(minutes=30)
    assert not after(POST, ruled_late, appeal(LATE)).proceedings.pending_appeal.late
    entered_afterwards = after(ruled_late, POST).proceedings
    assert entered_afterwards.appeal_deadline == TEN_PM + timedelta(minutes=30)


def test_a_new_ruling_after_a_referral_is_appealed_like_any_other():
    referred = RULE, POST, appeal(), heard("referred-back"), replace(AMEND, at=LATE)
    assert after(*referred).proceedings.appeal_deadline == LATE + timedelta(minutes=30)
    then = after(*referred, appeal(LATE), heard("stands"), appeal(LATE), heard("stands"))
    assert [(each.level, each.heard_by) for each in then.proceedings.appeals] == [
        (1, "committee"),
        (1, "committee"),
        (2, "authority"),
    ]


def test_a_new_ruling_stored_by_an_earlier_release_keeps_its_place_among_the_appeals():
    *history, amended = after(RULE, POST, appeal(), heard("referred-back"), AMEND).history
    old = amended.model_copy(update={"ruling": amended.ruling.model_copy(update={"rules": 2})})
    then = replay([*history, old]).proceedings
    assert (then.next_level, then.appeal_deadline) == (2, None)


def test_each_event_names_the_ruling_or_appeal_that_it_acts_on():
    history = after(RULE, AMEND, appeal(), heard("varied", adjusted(11)), appeal()).history
    ruled, amended, lodged, ended, further = history[-5:]
    acted_on = amended.amends, lodged.against, ended.appeal, further.against
    assert [history[version - 1] for version in acted_on] == [ruled, amended, lodged, ended]


def test_the_figures_are_worked_out_from_the_deal():
    ruling = after(RULE).proceedings.ruling
    assert ruling.ns == ruling.ew == (r.Share(weight=100, tricks=11, score_ns=450),)
    assert (ruling.basis.table, ruling.basis.after_transfer) == (9, 11)


def test_figures_cannot_be_handed_in():
    with pytest.raises(TypeError, match="never given"):
        after(after(RULE).history[-1])


@pytest.mark.parametrize(
    ("given", "when", "then"),
    [
        ([], GiveRuling(None), Why.EQUITY_UNANSWERED),
        ([], GiveRuling(adjusted(10)), Why.BELOW_TRANSFER),
        ([], GiveRuling(adjusted(10, law="64C1")), Why.BELOW_TRANSFER),
        ([], GiveRuling(adjusted(12, law="fair")), Why.NOT_A_CLAUSE),
        ([], AMEND, Why.NO_RULING),
        ([], appeal(), Why.NO_RULING),
        ([RULE], RULE, Why.ALREADY_RULED),
        ([RULE], AmendRuling(RULE.judgement, r.Cause.SLIP), Why.REASON_NEEDED),
        ([RULE], heard("stands"), Why.NO_APPEAL),
        ([RULE, POST], appeal(LATE), Why.APPEAL_IS_LATE),
        ([RULE, appeal()], appeal(), Why.APPEAL_PENDING),
        ([RULE, appeal()], heard("varied"), Why.SCORE_ONLY_IF_VARIED),
        ([RULE, appeal()], heard("varied", adjusted(10)), Why.COMMITTEE_BELOW_TRANSFER),
        ([RULE, appeal()], heard("varied", adjusted(12), point_of_law=True), Why.COMMITTEE_ON_LAW),
    ],
)
def test_a_decision_out_of_order_or_against_the_laws_is_refused(given, when, then):
    deal = after(*given)
    with pytest.raises(Refusal) as refused:
        decide(deal, [when])
    assert refused.value.why is then


def test_a_late_appeal_is_taken_with_a_reason_and_marked():
    assert after(RULE, POST, appeal(LATE, why_late="No sheet.")).proceedings.pending_appeal.late
