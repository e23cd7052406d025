import pytest

from renonce.domain import rulings as r
from renonce.domain.cards import Card
from renonce.domain.deal.decider import decide, replay
from renonce.domain.events import (
    ResultAgreed,
    StatementGiven,
    card_played,
)
from renonce.domain.proceedings.commands import AmendRuling
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat, Side

from support.proceedings import RULE, adjusted, after, appeal, heard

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
