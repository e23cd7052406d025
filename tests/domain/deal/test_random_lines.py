"""Random lines thrown at a deal, most of them near enough to sense to be accepted."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from renonce.adapters.application import deciding
from renonce.adapters.application.case import Case
from renonce.adapters.application.summary import summary
from renonce.adapters.errors import Refused
from renonce.adapters.wording import history, read_out
from renonce.domain.cards import PACK
from renonce.domain.clauses import RuleSet
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import replay

from support.deals import play_a_deal, seeds
from support.random_lines import random_line


class Table(RuleBasedStateMachine):
    @initialize(
        seed=seeds, size=st.sampled_from([13, 13, 3, 4]), hands=st.booleans(), vague=st.booleans()
    )
    def sit_down(self, seed, size, hands, vague):
        self.played, self.vague = play_a_deal(seed, size=size), vague
        self.deal = deciding.unopened(RuleSet.LAWS_2017)
        self.record(*self.played.setting())
        if hands or size < 13:
            self.record(f"deal {self.played.deal()}")

    def record(self, *lines):
        before = repr(self.deal)
        try:
            after = deciding.Lines(lines).decide(self.deal).deal
        except Refused:
            after = self.deal
        assert repr(self.deal) == before
        self.deal = after

    @rule(seed=seeds)
    def lines(self, seed):
        for each in range(4):
            self.record(random_line(seed + each, self.deal, self.played, vague=self.vague))

    @invariant()
    def every_card_is_accounted_for(self):
        played = [play.card for play in self.deal.played_cards() if play.card and play.card.rank]
        seen = played + [
            card for hand in self.deal.cards.hands.values() for card in hand if card.rank
        ]
        assert len(seen) == len(set(seen))
        assert set(seen) <= set(PACK)
        if self.deal.setting.dealt:
            assert sorted(seen) == sorted(c for hand in self.played.hands.values() for c in hand)
        for penalty in self.deal.penalties.cards:
            if penalty.card and penalty.card.rank and not self.deal.evidence.has_reports:
                assert penalty.card in self.deal.cards.hands[penalty.seat]

    @invariant()
    def a_replay_equals_the_live_state(self):
        again = replay(self.deal.history)
        assert again.inconsistency is None
        assert summary(Case(assess(again))) == summary(Case(assess(self.deal)))
        assert repr(again.cards.tricks) == repr(self.deal.cards.tricks)

    @invariant()
    def it_can_be_put_into_words_and_nothing_unknown_goes_unnamed(self):
        assessment = assess(self.deal)
        assert all(read_out.steps(assessment))
        assert all(read_out.announcement(assessment))
        assert history.event(self.deal.history[-1])
        ruled = summary(Case(assessment))
        if ruled["after_transfer"]:
            assert 0 <= ruled["after_transfer"]["tricks"] <= 13
        elif ruled["revokes"]:
            assert "missing" in [note["kind"] for note in ruled["notes"]]


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=settings().max_examples // 3, stateful_step_count=20)
