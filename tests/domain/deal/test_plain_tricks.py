"""The short cut must leave a deal exactly as playing card by card does."""

from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from renonce.adapters.application.deals.checking import unopened
from renonce.adapters.formats.pbn import reader
from renonce.domain.cards import Card
from renonce.domain.clauses import RuleSet
from renonce.domain.commands import PlayTrick
from renonce.domain.deal import plain_tricks
from renonce.domain.deal.decider import decide, replay
from renonce.domain.refusal import Refusal
from renonce.domain.seats import Seat

from support import FOUR_SPADES, case_of
from support.deals import any_deals

BLANK = unopened(RuleSet.LAWS_2017)


def outcome(deal, commands):
    try:
        return repr(decide(deal, commands).deal)
    except Refusal as refusal:
        return refusal.why, refusal.position


def card_by_card(deal, commands):
    with patch.object(plain_tricks, "play", return_value=0):
        return outcome(deal, commands)


@given(any_deals, st.integers(0, 12), st.sampled_from(["{}", "-", "^R {}", "^L {}", "SA"]))
def test_any_deal_with_any_one_cell_spoiled(played, row, cell):
    lines = played.pbn().strip().splitlines()
    first, rest = lines[row - 13].split(" ", 1)
    lines[row - 13] = f"{cell.format(first)} {rest}"
    (record,) = reader.read(lines)
    assert outcome(BLANK, record().commands) == card_by_card(BLANK, record().commands)


@pytest.mark.parametrize(
    "before",
    [
        (),
        ("play H3",),
        ("result 10",),
        ("claim S 10",),
        ("penalty W C4",),
        ("revoke E trick 1",),
        ("play D5 D2 D9 DA", "play SA S2 S3 ?"),
    ],
)
def test_whatever_came_before(before):
    deal = case_of(*FOUR_SPADES, *before).assessment.deal
    trick = [PlayTrick(Seat.WEST, list(map(Card, ("H8", "H4", "H9", "HK"))))]
    assert outcome(deal, trick) == card_by_card(deal, trick)
    assert plain_tricks.play(replay(deal.history), trick) == (not before)
