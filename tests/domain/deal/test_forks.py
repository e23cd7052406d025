"""Two logs add to one deal apart. Each example is tried with either log's clock ahead."""

import pytest

from renonce.adapters.application.deciding import Lines
from renonce.domain import rulings as r
from renonce.domain.commands import AmendRuling, FixRecord, GiveRuling, Judgement, ProposedEdit
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import decide, replay
from renonce.domain.deal.forks import ForkedDeal
from renonce.domain.refusal import Refusal, Why

from support import EAST_RUFFS, FOUR_SPADES, case_of

PLAYED = (*EAST_RUFFS, "result 9")
REPORTED = ("board 1", "contract 4S S", "revoke E trick 3 suit H won-by E later 2")
LEAD, RESULT, FIRST_ADDED = 5, 13, 14
RULE = GiveRuling(Judgement(r.Equity.NO_DAMAGE))
AMEND = AmendRuling(Judgement(r.Equity.LATER, reason="Wait"), r.Cause.SLIP)
VOID = r.DealVoided(reason="Twice")


def fix(version, line):
    return FixRecord(
        [ProposedEdit(r.EditAction.REPLACE, version, Lines([line]).record.commands)], "Misheard"
    )


def strike(version):
    return FixRecord([ProposedEdit(r.EditAction.STRIKE, version, ())], "It was right")


def after(deal, steps):
    for step in steps:
        deal = decide(deal, Lines([step]).record.commands if isinstance(step, str) else [step]).deal
    return deal


class Merged:
    """What the second log adds must name only events that both logs have."""

    def __init__(self, shared, first, second):
        base = after(case_of(shared[0]).assessment.deal, shared[1:])
        self.events = after(base, first).history
        self.ends = [len(self.events)]
        self.events += after(base, second).history[len(base.history) :]
        self.ends.append(len(self.events))
        self.follows = [(), *((version,) for version in range(1, len(self.events)))]
        self.follows[self.ends[0]] = (len(base.history),)

    @property
    def fork(self):
        return ForkedDeal(self.events, self.follows)

    @property
    def deal(self):
        return replay(self.fork.events_to_replay())

    def keep(self, stories):
        self.events.append(self.fork.settle(stories, "Agreed"))
        self.follows.append(self.ends)


def either_way(shared, one, other):
    return Merged(shared, one, other), Merged(shared, other, one)


EXCLUSIVE = {
    "two rulings": (PLAYED, [RULE], [RULE]),
    "two amendments": ((*PLAYED, RULE), [AMEND], [AMEND]),
    "two fixes of a card": (PLAYED, [fix(LEAD, "play H6")], [fix(LEAD, "play H3")]),
    "a fix undone and redone": (
        (*PLAYED, fix(LEAD, "play H6")),
        [strike(FIRST_ADDED)],
        [fix(LEAD, "play H3")],
    ),
    "two results": (REPORTED, ["result 8"], ["result 9"]),
    "two choices": ((*FOUR_SPADES, "play E:HQ"), ["accept"], ["refuse"]),
    "two contracts": (("board 1",), ["contract 4S S"], ["contract 3NT S"]),
    "attention and the end of the round": (PLAYED, ["attention N"], ["round-over"]),
    "an account adopted and added to": (
        (*REPORTED, "account NS result 8"),
        ["adopt NS"],
        ["account NS revoke E trick 9 suit D"],
    ),
    "hands that lack the card led": (("board 1", "contract 4S S"), [FOUR_SPADES[1]], ["play SA"]),
}
COMPETING = EXCLUSIVE | {
    "a report fixed and added to": (
        REPORTED,
        [fix(4, "revoke E trick 4")],
        ["revoke E same card S4"],
    ),
    "an account adopted and a result": (
        (*REPORTED, "account NS result 8"),
        ["adopt NS"],
        ["result 9"],
    ),
    "a fix and the next card": (EAST_RUFFS, [fix(LEAD, "play H6")], ["play SA"]),
    "a voiding and a ruling": (PLAYED, [VOID], [RULE]),
}


@pytest.mark.parametrize("name", COMPETING)
def test_what_competes_leaves_no_ruling_until_either_version_is_kept_whole(name):
    shared, *added = COMPETING[name]
    for sides in (added, added[::-1]):
        for chosen, side in enumerate(sides):
            merged = Merged(shared, *sides)
            assert merged.deal.proceedings.diverged
            assert (merged.deal.proceedings.ruling, merged.deal.inconsistency) == (None, None)
            merged.keep([merged.fork.versions[chosen]])
            alone = assess(after(case_of(shared[0]).assessment.deal, [*shared[1:], *side]))
            settled = assess(merged.deal)
            assert not settled.deal.proceedings.diverged
            assert settled.deal.proceedings.ruling == alone.deal.proceedings.ruling
            assert (settled.table, settled.after_transfer) == (alone.table, alone.after_transfer)


@pytest.mark.parametrize("name", EXCLUSIVE)
def test_both_are_not_kept_where_the_clock_would_then_choose(name):
    for merged in either_way(*EXCLUSIVE[name]):
        with pytest.raises(Refusal) as raised:
            merged.keep(merged.fork.versions)
        assert raised.value.why is Why.CANNOT_KEEP_BOTH


def test_two_reports_of_different_revokes_may_both_be_kept():
    for merged in either_way(REPORTED, ["revoke E trick 9 suit D"], ["revoke W trick 7 suit C"]):
        merged.keep(merged.fork.versions)
        assert [each.revoke.trick for each in assess(merged.deal).verdicts] == [3, 7, 9]


@pytest.mark.parametrize(
    ("shared", "one", "other"),
    [
        (PLAYED, [RULE], ["statement N I saw it"]),
        (PLAYED, [fix(LEAD, "play H6")], [fix(RESULT, "result 10")]),
        (("board 1",), ["contract 4S S"], ["contract 4S S"]),
        (REPORTED, ["account NS result 8"], ["account EW result 9"]),
        (REPORTED, [FOUR_SPADES[1]], ["result 9"]),
        (("board 1", "contract 4S S"), [FOUR_SPADES[1]], ["revoke E trick 1 suit H"]),
    ],
)
def test_what_does_not_compete_all_counts_and_leaves_nothing_to_settle(shared, one, other):
    for merged in either_way(shared, one, other):
        assert merged.fork.events_to_replay() == merged.events
        with pytest.raises(Refusal) as raised:
            merged.keep([])
        assert raised.value.why is Why.NOTHING_TO_SETTLE


def test_a_version_holds_what_was_built_on_it_but_not_what_is_always_kept():
    merged = Merged(EAST_RUFFS, ["result 9", "statement N Nine", RULE], ["result 10"])
    assert merged.fork.versions == [[13, 15], [16]]
    merged.keep([[16]])
    assert merged.fork.dropped == {13, 15}
