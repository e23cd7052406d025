"""Whatever the players do, and whichever options they take, the deal can be finished."""

import random
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from renonce.adapters.application import deciding
from renonce.adapters.application.case import Case
from renonce.adapters.application.summary import summary
from renonce.adapters.errors import Refused
from renonce.adapters.formats.table import writer
from renonce.adapters.wording import read_out, rectifications
from renonce.adapters.wording.language import Language, speaking
from renonce.domain.cards import Card, in_order
from renonce.domain.clauses import RuleSet
from renonce.domain.deal import duties, play
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import replay
from renonce.domain.laws import law61
from renonce.domain.laws.procedures import PROCEDURES
from renonce.domain.points import Circumstance
from renonce.domain.seats import SEATS

from support import case_of
from support.deals import play_a_deal, seeds
from support.options import offered

MOST_STEPS = 200
AT_THE_TABLE = ("irregularities", "choice", "turn", "restrictions", "penalty_cards", "revokes")


class Table:
    def __init__(self, seed, size):
        self.chance, self.played = random.Random(seed), play_a_deal(seed, size=size)
        self.deal, self.lines = deciding.unopened(RuleSet.LAWS_2017), []
        self.record(*self.played.setting(), f"deal {self.played.deal()}")

    def record(self, *lines):
        try:
            self.deal = deciding.Lines(lines).decide(self.deal).deal
        except Refused as refused:
            refused.add_note("; ".join(self.lines))
            raise
        self.lines += lines

    def hand(self, seat):
        return in_order(self.deal.cards.hands[seat])

    def go_on(self):
        """Take any option or answer that is offered, or else play a legal card in turn."""
        if lines := offered(self.deal):
            self.record(self.chance.choice([each for each in lines if self.is_true(each)] or lines))
            return
        seat = self.deal.turn or self.chance.choice(SEATS)
        duty, held = play.duty_now(self.deal, seat), self.hand(seat)
        legal = [each for each in held if not law61.breach(duty, each, held)]
        named = f"{seat}:" if not self.deal.turn or self.chance.random() < 0.5 else ""
        self.record(f"play {named}{self.chance.choice(legal)}")

    def is_true(self, line):
        """Return whether an answer fits the cards, by naming none and no recorded trick."""
        if line.startswith("found trick"):
            return line.endswith(" 1")
        with suppress(ValueError):
            return not (line.startswith("found") and Card(line.split()[-1]))
        return True

    def stray(self, *, reports):
        """Do something irregular, which is refused if it is impossible."""
        seat = self.chance.choice([each for each in SEATS if self.hand(each)])
        card = self.chance.choice(self.hand(seat))
        rarer = [
            f"penalty {seat} {card}",
            f"early-lead {seat} {card}",
            f"misplaced {card}",
            f"correct {seat} {card}",
            f"attention {seat}",
            "same-moment",
            "found meant leading",
            "misled",
        ]
        if not any(each.is_reported for each in self.deal.irregularities.each):
            rarer.append(f"found {self.chance.choice(list(Circumstance))}")
        if reports:
            rarer += [f"irregularity {self.chance.choice(list(PROCEDURES))}"] * 9
        is_a_card = self.chance.random() < 0.6
        with suppress(Refused):
            self.record(f"play {seat}:{card}" if is_a_card else self.chance.choice(rarer))

    def check_words(self):
        assessment = assess(self.deal)
        for language in Language:
            with speaking(language):
                assert read_out.steps(assessment) or not duties.choice(self.deal), self.lines
                for each in self.deal.irregularities.each:
                    assert all(rectifications.outcome(each))

    def check(self):
        ruled = summary(Case(assess(self.deal)))
        assert ruled == summary(Case(assess(replay(self.deal.history)))), self.lines
        assert not (ruled["choice"] and ruled["turn"])
        return {name: ruled[name] for name in AT_THE_TABLE}


@settings(max_examples=settings().max_examples // 2)
@given(seeds, st.sampled_from([13, 4, 3, 2]), st.booleans())
def test_any_run_of_options_leaves_a_deal_that_can_be_played_to_its_end(seed, size, reports):
    table = Table(seed, size)
    reports &= size < 13  # A reported revoke needs a trick that the record does not show.
    for _ in range(14):
        if not table.deal.all_played:
            table.stray(reports=reports) if table.chance.random() < 0.5 else table.go_on()
            table.check_words()
    exported = summary(case_of(*writer.lines(table.deal)))
    assert table.check() == {name: exported[name] for name in AT_THE_TABLE}, table.lines
    for _ in range(MOST_STEPS):
        if not table.deal.all_played:
            table.go_on()
    dealt = sorted(card for hand in table.played.hands.values() for card in hand)
    plays = table.deal.played_cards()
    kept = [card for seat in SEATS for card in table.hand(seat)]
    assert sorted([*kept, *(each.card for each in plays if each.card)]) == dealt, table.lines
    assert len(kept) == sum(each.omitted for each in plays), table.lines
    assert table.check()["choice"] is None
