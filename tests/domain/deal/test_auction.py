"""An auction that is recorded call by call (Laws 17 to 22)."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, settings

from renonce.adapters import api
from renonce.adapters.application import deciding
from renonce.adapters.application.case import Case
from renonce.adapters.application.summary import summary
from renonce.adapters.errors import Refused
from renonce.adapters.formats.table import writer
from renonce.adapters.wording import read_out, rectifications
from renonce.adapters.wording.language import Language, speaking
from renonce.domain.clauses import RuleSet
from renonce.domain.commands import FixRecord, ProposedEdit
from renonce.domain.contract import CALLS, PASS
from renonce.domain.deal import auction, duties
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import replay
from renonce.domain.irregularities import Bond
from renonce.domain.points import Point
from renonce.domain.rulings import EditAction
from renonce.domain.seats import SEATS

from support import case_of, notes
from support.deals import seeds
from support.options import offered

MOST_STEPS = 80
AT_THE_TABLE = ("contract", "declarer", "irregularities", "choice", "turn", "restrictions")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("board 2; call P P P", (None, None, "N")),
        ("board 2; call P P P P; passed-out", (None, None, None)),
        ("board 1; call 1H P 1S P 2S P P", (None, None, "W")),
        ("board 1; call 1H P 1S P 2S P P P", ("2S", "S", "W")),
        ("board 1; call 1H 2H X XX P P P", ("2HXX", "E", "S")),
        ("board 1; call 1NT X P P 2C P P P", ("2C", "N", "E")),
        ("board 1; auction 1NT P; call 3NT P P P; contract 3NT N", ("3NT", "N", "E")),
        ("board 1; call 4S 1C P P P", ("1C", "E", "S")),
        ("board 1; contract 4S S; call 1NT P P P", ("4S", "S", "W")),
    ],
)
def test_the_calls_give_the_contract_declarer_and_turn(lines, expected):
    ruled = api.rule(*lines.split("; "))
    assert (ruled["contract"], ruled["declarer"], ruled["turn"]) == expected


def test_the_calls_can_be_typed_in_french():
    ruled = api.rule(
        "notation fr", "donneur O", "déclaration 1SA passe E:3SA contre surcontre P P P"
    )
    assert (ruled["contract"], ruled["declarer"]) == ("3NTXX", "W")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("call 1S", "Line 1.*dealer is needed"),
        ("board 1; call 1S 0H", "Line 2.*“0H” is not a call"),
        ("board 1; call 1SX", "“1SX” is not a call"),
        ("board 1; call Q:1S", "“Q” is not a seat"),
        ("board 1; call 1S P P P; play H2; call 2S", "Line 4.*North cannot call 2♠"),
        ("board 1; call 1S P P P; contract 4S S", "Another contract"),
        ("board 1; call 1S; dealer E", "already recorded"),
        ("board 1; call 1S; auction 1S P P P", "already recorded"),
        ("board 1; call 1S P; play H2", "contract and declarer are needed"),
        ("board 1; call" + " 1C" * 320, "at most 319"),
    ],
)
def test_what_cannot_have_been_called_is_refused_with_its_place(lines, message):
    with pytest.raises(api.Refused, match=message):
        api.rule(*lines.split("; "))


class Table:
    def __init__(self, seed):
        self.chance, self.lines = random.Random(seed), []
        self.deal = deciding.unopened(RuleSet.LAWS_2017)
        self.record(f"dealer {self.chance.choice(SEATS)}")

    def record(self, line):
        try:
            self.deal = deciding.Lines([line]).decide(self.deal).deal
        except Exception as error:
            error.add_note("; ".join([*self.lines, line]))
            raise
        self.lines.append(line)

    @property
    def has_ended(self):
        setting = self.deal.setting
        return (setting.contract or setting.passed_out) and not offered(self.deal)

    def go_on(self, *, bids):
        """Take any option or answer that is offered, or else make a lawful call in turn."""
        if lines := offered(self.deal):
            self.record(self.chance.choice(lines))
            return
        seat, made = duties.turn(self.deal), auction.standing(self.deal)
        assert seat or not made, self.lines
        bonds = {each.kind for each in duties.restrictions(self.deal) if each.seat is seat}
        higher = [x for x in CALLS if x.is_a_bid and not auction.is_insufficient(x, made)]
        if bonds & {Bond.PASS_ONCE, Bond.PASS_ALWAYS}:
            call = PASS
        elif Bond.REPEAT_CALL in bonds:
            his = (x for x in self.deal.irregularities.bindings if x.restriction.seat is seat)
            owed = [x for x in his if x.restriction.kind is Bond.REPEAT_CALL]
            call = owed[-1].cause.calls[Point.CALL].call
        else:
            call = self.chance.choice([PASS, *higher[:2] * bids])
        self.record(f"call {call}")

    def stray(self):
        """Make any call from any seat, or state something, which is refused if it is impossible."""
        call = self.chance.choice([*CALLS[:12], PASS, PASS, PASS, "8C"])
        named = self.chance.choice([*(f"{seat}:" for seat in SEATS), "", ""])
        rarer = [
            "same-moment",
            f"penalty {self.chance.choice(SEATS)} HQ",
            *(f"found {x} yes" for x in ("unintended", "artificial", "own-turn")),
        ]
        with suppress(Refused):
            is_a_call = self.chance.random() < 0.85
            self.record(f"call {named}{call}" if is_a_call else self.chance.choice(rarer))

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
        assert not (ruled["choice"] and ruled["turn"]), self.lines
        exported = summary(case_of(*writer.lines(self.deal)))
        assert [ruled[x] for x in AT_THE_TABLE] == [exported[x] for x in AT_THE_TABLE], self.lines


@settings(max_examples=settings().max_examples // 2)
@given(seeds)
def test_any_run_of_options_leaves_an_auction_that_can_end(seed):
    table = Table(seed)
    for _ in range(12):
        if not table.has_ended:
            table.stray() if table.chance.random() < 0.5 else table.go_on(bids=True)
            table.check_words()
    table.check()
    for _ in range(MOST_STEPS):
        if not table.has_ended:
            table.go_on(bids=False)
    assert table.has_ended, table.lines
    assert not any(each.kind.is_on_a_call for each in duties.restrictions(table.deal)), table.lines
    table.check()


@pytest.mark.parametrize(
    ("calls", "seats", "reached"),
    [
        ("1S P X P P P", "S", "1♠"),
        ("1S X P XX P P P", "W", "1♠X"),
        ("X 1S P P P", "N", "1♠"),
        ("1S P P X P P XX P P P", "", "1♠XX"),
    ],
)
def test_an_inadmissible_double_in_a_whole_auction_does_not_count(calls, seats, reached):
    ruled = api.rule("dealer N", f"auction {calls}", "contract 2S N")
    noted = [(each["seat"], each["clauses"]) for each in ruled["irregularities"]]
    assert noted == [(seat, ["36C"]) for seat in seats]
    said = [each["text"] for each in ruled["notes"] if f"reaches {reached} by" in each["text"]]
    assert len(said) == len(seats)


def test_calls_that_reach_another_contract_than_the_one_stated_are_noted():
    (note,) = api.rule("dealer N", "contract 2S N", "call 1S P P P")["notes"]
    assert "reaches 1♠ by North" in note["text"]
    assert not api.rule("dealer N", "contract 1S N", "call 1S P P P")["notes"]


@pytest.mark.parametrize("first", ["play H8", "play H8 H4 HQ H2", "play E:HQ", "penalty E HQ"])
def test_play_after_a_whole_auction_takes_its_contract(first):
    ruled = api.rule("dealer N", "auction 1D P 1S P 4S P P P", first)
    assert (ruled["contract"], ruled["declarer"]) == ("4S", "S")
    assert "from the auction" in notes(ruled, "repaired")


@pytest.mark.parametrize("lines", ["call 1S P P P", "auction 1S P P P; contract 1S N"])
def test_a_fix_that_takes_the_contract_from_under_the_play_is_refused(lines):
    deal = case_of("dealer N", *lines.split("; "), "play H2").assessment.deal
    strike = ProposedEdit(EditAction.STRIKE, len(deal.history) - 1, [])
    with pytest.raises(Refused, match="contract and declarer are needed"):
        deciding.decided(deal, [FixRecord([strike], "A slip.")])
