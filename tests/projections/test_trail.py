from contextlib import suppress
from unittest.mock import patch

from hypothesis import given

from renonce.adapters.application.deciding import Lines
from renonce.adapters.errors import Refused
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import replay
from renonce.projections import trail as module
from renonce.projections.trail import Envelope, Recorded, replays, trail

from support import FOUR_SPADES, case_of
from support.deals import play_a_deal, seeds
from support.proceedings import TEN_PM, after
from support.random_lines import random_line


def test_a_revoke_is_listed_at_the_card_that_makes_it_and_the_card_that_establishes_it():
    envelope = Envelope(TEN_PM, "Director", signed_in=False, request="1")
    log = [Recorded(n, "event", event, envelope, b"") for n, event in enumerate(after().history, 1)]
    changes = [
        (entry.recorded.event.card, each.status) for entry in trail(log) for each in entry.changed
    ]
    assert changes == [("S4", "open"), ("CQ", "established")]


def seen(deal):
    hands = {seat: sorted(hand) for seat, hand in deal.cards.hands.items()}
    parts = deal.cards.plays, deal.penalties, deal.irregularities, deal.ending, deal.proceedings
    return hands, repr(parts), [(each.transfer, each.clauses) for each in assess(deal).verdicts]


@given(seeds)
def test_replaying_step_by_step_gives_what_replaying_afresh_does(seed):
    played = play_a_deal(seed)
    deal = case_of(*played.setting(), f"deal {played.deal()}").assessment.deal
    for step in range(20):
        line = random_line(seed + step, deal, played) if step % 5 else "statement E I did not."
        with suppress(Refused):
            deal = Lines([line]).decide(deal).deal
    afresh = [seen(replay(deal.history[: n + 1])) for n in range(len(deal.history))]
    assert list(map(seen, replays(deal.history))) == afresh


def test_statements_cause_no_replay_even_after_an_irregularity():
    def count(statements):
        deal = case_of(*FOUR_SPADES, "play E:S6", *["statement E No."] * statements).assessment.deal
        assert deal.irregularities.each
        with patch.object(module, "replay", wraps=replay) as replayed:
            list(replays(deal.history))
        return replayed.call_count

    assert count(50) == count(0)
