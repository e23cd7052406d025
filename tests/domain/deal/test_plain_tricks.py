"""The short cut must leave a deal exactly as playing card by card does."""

import pickle
from contextlib import suppress
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from renonce.adapters.application.deciding import Lines, unopened
from renonce.adapters.errors import Refused
from renonce.adapters.formats.pbn import reader
from renonce.domain.cards import Card
from renonce.domain.clauses import RuleSet
from renonce.domain.commands import PlayTrick
from renonce.domain.deal import plain_tricks
from renonce.domain.deal.decider import decide, replay
from renonce.domain.refusal import Refusal
from renonce.domain.seats import Seat

from support import FOUR_SPADES, case_of
from support.deals import any_deals, play_a_deal, seeds
from support.random_lines import random_line

BLANK = unopened(RuleSet.LAWS_2017)


def state(deal):
    sorted_hands = {seat: sorted(hand) for seat, hand in deal.cards.hands.items()}
    whole = replace(deal, cards=replace(deal.cards, hands=sorted_hands))
    return repr(whole), repr(deal.cards.plays), [trick.size for trick in deal.cards.tricks]


def outcome(deal, commands):
    try:
        return state(decide(deal, commands).deal)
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


def replayed_card_by_card(history):
    with patch.object(plain_tricks, "reapply", return_value=0):
        return state(replay(history))


@given(seeds, st.integers(0, 3), st.integers(0, 13), st.integers(0, 12))
def test_a_replay_with_anything_before_the_tricks_and_after(seed, before, tricks, after):
    played = play_a_deal(seed, revoke_rate=0.01)
    deal = case_of(*played.setting(), f"deal {played.deal()}").assessment.deal
    for step in range(before + 1 + after):
        lines = [random_line(seed + step, deal, played, vague=False)]
        with suppress(Refused):
            deal = Lines(played.lines()[3:][:tricks] if step == before else lines).decide(deal).deal
    assert state(replay(deal.history)) == replayed_card_by_card(deal.history)


@given(any_deals, st.integers(0, 51), st.integers(0, 51))
def test_a_replay_of_cards_that_make_no_sense(played, one, other):
    history = case_of(*played.lines()).assessment.deal.history
    setting, cards = history[:-52], history[-52:]
    cards[one], cards[other] = cards[other], cards[one]
    assert state(replay(setting + cards)) == replayed_card_by_card(setting + cards)


def test_a_deal_sent_to_another_process_has_no_card_taken_back():
    deal = replay(case_of(*play_a_deal(1).lines()).assessment.deal.history)
    sent = pickle.loads(pickle.dumps(deal))
    assert (len(sent.cards.plays), sent.cards.plays) == (52, sent.played_cards())
