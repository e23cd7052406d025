import json
import re
import sys
from contextlib import closing
from functools import cache

import pytest
from hypothesis import assume, given, settings

from renonce.adapters.application.equity import advice_on, advice_summary
from renonce.adapters.errors import NoAdvice
from renonce.adapters.solver.client import Solver

from support import CASES, EAST_RUFFS, FOUR_SPADES, case_of
from support.deals import SEATS, play_a_deal, same_side, seeds, turned, winner_of
from support.effort import rounds
from support.solver import needs_the_solver

pytestmark = needs_the_solver
WITH_ADVICE = [
    path for path in sorted(CASES.glob("*/*.txt")) if "# equity:" in path.read_text("utf-8")
]


@pytest.fixture
def _solve_each_position_once():
    """Here the solver is the subject, so no answer is remembered."""


@pytest.fixture(scope="module")
def solver():
    with closing(Solver()) as started:
        yield started


@pytest.mark.parametrize("path", WITH_ADVICE, ids=lambda path: path.stem)
def test_a_case_gives_its_expected_advice(solver, path):
    text = path.read_text(encoding="utf-8")
    case, expected = case_of(text), json.loads(re.search("# equity: (.*)", text)[1])
    found = advice_summary(case, advice_on(case, solver))
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(("number", "tricks"), [(28, 11), (32, 13), (33, 12), (35, 11)])
def test_a_published_adjustment_can_be_ruled(renonce, number, tricks):
    (path,) = CASES.glob(f"published/{number}-*")
    deal = renonce("import", path, "--json").json["id"]
    ruled = renonce("decide", deal, "--tricks", tricks, "--reason", "Equity", "--json").json
    assert [ruled["ruling"][side][0]["tricks"] for side in ("ns", "ew")] == [tricks, tricks]


def brute_force(played, cards):
    """Declarer's tricks in the ending with best play by all, after these cards."""

    @cache
    def search(left, leader, trick):
        if len(trick) == 4:
            winner = winner_of(trick, played.strain)
            return same_side(winner, played.declarer) + search(left, winner, ())
        seat, number = turned(leader, len(trick)), 16 - len(left)
        hand = [card for card in played.hands[seat] if card in left]
        legal = [card for card in hand if trick and card[0] == trick[0][1][0]] or hand
        choices = cards[number : number + 1] or legal
        totals = [search(left - {card}, leader, (*trick, (seat, card))) for card in choices]
        return (max if same_side(seat, played.declarer) else min)(totals, default=0)

    pack = frozenset(card for seat in SEATS for card in played.hands[seat])
    return search(pack, turned(played.declarer), ())


@settings(max_examples=rounds(50, quick=10, long=2500))
@given(seeds)
def test_the_advice_agrees_with_brute_force_on_four_card_endings(solver, seed):
    played = play_a_deal(seed, revoke_rate=0.3, size=4)
    assume(played.revokes)
    cards = [card for trick in played.tricks for _, card in trick]
    lead = f"play {turned(played.declarer)}:{' '.join(cards)}"
    advice = advice_on(case_of(*played.lines()[:3], "won 4", lead), solver)
    for cost, (_, _, card, _) in zip(advice.costs, played.revokes, strict=True):
        upto = cards.index(card)
        expected = [4 + brute_force(played, cards[:end]) for end in (upto, upto + 1)]
        assert [cost.without, cost.despite] == expected
    line = cards[: cards.index(played.revokes[0][2])] + [move.card for move in advice.line]
    assert (len(line), 4 + brute_force(played, line)) == (16, advice.costs[0].without)


def test_the_best_legal_card_obeys_a_demand(solver):
    lines = (
        "play H8 H4 H9 HK D3 C4",
        "correct W D5",
        "play D2 D9",
        "lead demand C",
        "play HQ",
        "result 9",
    )
    assert advice_on(case_of(*FOUR_SPADES, *lines), solver).line[0].card.startswith("C")


def test_small_cards_are_taken_as_the_lowest(solver):
    vague = case_of(*FOUR_SPADES, "play Hx Hx Sx Hx", "result 9")
    exact = case_of(*FOUR_SPADES, "play H3 H4 S4 H2", "result 9")
    assert advice_on(vague, solver).line == advice_on(exact, solver).line


def test_the_plain_advice_says_what_it_is_and_when_the_transfer_falls_short(
    renonce, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    shown = renonce("equity", CASES / "equity" / "long-suit-cut-off.txt").out
    for wanted in (
        "cost the other side 4 tricks",
        "gives back 1",
        "cost more",
        "probable result",
        "E ♣J",
    ):
        assert wanted in shown
    assert not (tmp_path / "dump.txt").exists()


def test_without_the_cards_there_is_no_advice_and_the_transfer_is_still_given(renonce):
    deal = renonce(
        "record", "new", "contract 4S S", "revoke E trick 3 won-by E", "result 9", "--json"
    )
    ran = renonce("equity", deal.json["id"], "--json")
    assert (ran.code, "give the figure yourself" in ran.err) == (1, True)
    assert (ran.lines[0]["after_transfer"], ran.lines[0]["without_revoke"]) == (11, None)


OUTLIVED = """from subprocess import *; import sys
Popen([sys.executable, "-c", "import time; time.sleep(3)"], stdout=DEVNULL)"""
"""It dies and leaves a process in its folder, as a launcher or a crash report does on Windows."""


@pytest.mark.parametrize(
    "fault", ["import os; os.abort()", "while True: input()", "print('{}')", OUTLIVED]
)
def test_a_crash_or_time_out_costs_only_the_advice(fault):
    case = case_of(*EAST_RUFFS, "result 9")
    with closing(Solver([sys.executable, "-c", fault], seconds=0.3)) as broken:
        for _ in range(2):
            with pytest.raises(NoAdvice, match="solver failed"):
                advice_on(case, broken)


def test_a_missing_solver_is_said_and_the_demo_goes_on(renonce, monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    ran = renonce("demo")
    assert (ran.code, "not installed" in ran.out, "The ruling stands" in ran.out) == (0, True, True)


def test_a_repeat_has_no_equity_of_its_own_once_both_sides_have_revoked(solver):
    case = case_of(*EAST_RUFFS, "play HK H3 H7 C9 SA S2 D2 S6 SQ", "result 10")
    found = advice_summary(case, advice_on(case, solver))
    assert (found["without_revoke"], found["without_repeat"]) == (12, None)
