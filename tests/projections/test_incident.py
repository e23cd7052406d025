from datetime import timedelta

import pytest

from renonce.domain import rulings as r
from renonce.domain.commands import GiveRuling, Judgement
from renonce.domain.deal.assessment import assess
from renonce.domain.events import (
    FactsFound,
    Finding,
)
from renonce.projections.incident import state

from support import FOUR_SPADES, case_of
from support.proceedings import POST, RULE, TEN_PM, after, appeal, heard


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([], "open"),
        ([RULE], "ruled"),
        ([GiveRuling(Judgement(r.Equity.LATER))], "awaiting-equity"),
        ([RULE, FactsFound(finding=Finding.NOT_PROVEN)], "stale"),
        ([RULE, appeal()], "under-appeal"),
        ([RULE, appeal(), heard("withdrawn")], "ruled"),
        ([RULE, appeal(), heard("referred-back")], "open"),
        ([RULE, appeal(), heard("stands")], "final"),
    ],
)
def test_the_state_follows_the_proceedings(commands, expected):
    assert state(assess(after(*commands))) == expected


def test_a_ruling_is_final_when_the_time_to_appeal_has_run_out():
    ruled = assess(after(RULE, POST))
    assert [state(ruled, TEN_PM + timedelta(minutes=n)) for n in (30, 31)] == ["ruled", "final"]


def test_legal_play_is_no_incident_and_a_correction_leaves_nothing_to_decide():
    assert state(case_of(*FOUR_SPADES, "play H8 H4 H9").assessment) is None
    assert state(case_of(*FOUR_SPADES, "play H8 H4 S4", "correct E H9").assessment) == "final"
