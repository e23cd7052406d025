"""A report of a revoke is an allegation, and play may be entered after the result."""

import random

import pytest

from renonce.adapters.application.deciding import Lines, decided, unopened
from renonce.adapters.errors import Refused
from renonce.adapters.formats.table import writer
from renonce.domain.clauses import RuleSet
from renonce.domain.commands import PlayCard
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import replay
from renonce.domain.events import AccountAdopted
from renonce.domain.seats import Seat, Side
from renonce.projections.evidence import accounts

from support import FOUR_SPADES, four_spades, notes, transfers

RUFFED, FOLLOWED = "play H8 H4 S4 H2 CQ CA C4 C3", "play H8 H4 H9 HK"
CALLS = [
    ["revoke E trick 1"],
    ["revoke defender"],
    ["revoke defender trick 1"],
    ["revoke ? won-by offender"],
    ["director-called", "revoke defender", "revoke E trick 1 suit H won-by E later 3 same"],
]


def deal_of(*lines):
    return Lines([*FOUR_SPADES, *lines]).decide(unopened(RuleSet.LAWS_2017)).deal


def figures(deal):
    found = assess(deal)
    revokes = [(e.revoke.seat, e.revoke.trick, e.revoke.status, e.transfer) for e in found.verdicts]
    cards = [(each.seat, each.card) for each in deal.played_cards()]
    return cards, revokes, found.after_transfer, deal.inconsistency


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("denial", [FOLLOWED, "no-revoke"])
def test_an_account_denies_a_report_and_either_account_can_be_adopted_in_turn(call, denial):
    told = (*call, "result 9", f"account EW {denial}", f"account NS {RUFFED}")
    denied = four_spades(*told, "adopt EW")
    assert (denied["revokes"], denied["after_transfer"]["tricks"]) == ([], 9)
    assert (denied["state"], notes(denied, "missing")) == ("open", "")
    assert transfers(four_spades(*told, "adopt EW", "adopt NS")) == [2]
    assert four_spades(*told, "adopt NS", "adopt EW")["revokes"] == []


def test_a_report_stands_where_the_account_does_not_reach_it():
    later = ("revoke E trick 5 won-by S later 1", "result 9", f"account EW {FOLLOWED}")
    assert transfers(four_spades(*later, "adopt EW")) == [1]
    by_the_accusers = ("revoke E won-by E later 2", "result 9", f"account NS {FOLLOWED}")
    assert transfers(four_spades(*by_the_accusers, "adopt NS")) == [2]


@pytest.mark.parametrize("denial", [FOLLOWED, "no-revoke", "no-revoke 1"])
def test_a_denial_leaves_the_other_sides_revoke_and_a_later_one(denial):
    theirs = "revoke S trick 5 won-by E later 2"
    both = four_spades("revoke E trick 1", theirs, f"account EW {denial}", "adopt EW")
    assert [each["seat"] for each in both["revokes"]] == ["S"]
    later = "revoke W trick 7 won-by S later 1"
    again = four_spades("revoke E trick 1", f"account EW {denial}", later, "adopt EW")
    assert [each["seat"] for each in again["revokes"]] == ["W"]


def test_the_cards_of_an_account_overrule_the_details_of_a_report_but_not_its_time():
    account = ("result 9", f"account NS {RUFFED}", "adopt NS")
    assert transfers(four_spades("revoke E trick 1 won-by S later 4", *account)) == [2]
    assert transfers(four_spades("revoke E trick 2", "round-over", *account)) == [2]
    assert transfers(four_spades("revoke E trick 2 noticed after-round", *account)) == [0]


def test_an_account_may_say_that_the_revoke_was_corrected():
    told = ("account EW play H8 H4 S4", "account EW correct E H9", "adopt EW")
    (revoke,) = four_spades("revoke E trick 1", "result 9", *told)["revokes"]
    assert (revoke["status"], revoke["transfer"]) == ("corrected", 0)


def test_a_card_played_twice_is_refused_even_if_it_ends_a_trick():
    with pytest.raises(Refused, match="♥K"):
        four_spades(f"account EW {FOLLOWED}", "account EW play S:H2 W:H3 N:H7 E:HK DA")


def test_agreed_cards_cannot_be_denied():
    with pytest.raises(Refused, match="The cards show that East revoked on trick 1"):
        four_spades(RUFFED, "account EW no-revoke")


def test_an_adoption_overrules_an_earlier_finding():
    told = ("revoke E trick 1", "result 9", f"account NS {RUFFED}", "finding not-proven")
    adopted = four_spades(*told, "adopt NS")
    assert (transfers(adopted), notes(adopted, "open-point")) == ([2], "")


def test_an_adopted_account_that_has_grown_is_marked_until_it_is_adopted_again():
    told = ("account NS play H8 H4", "adopt NS", "account NS play S4")
    assert [accounts(deal_of(*told, *more))[0].has_grown for more in ([], ["adopt NS"])] == [
        True,
        False,
    ]


def test_an_adoption_stored_by_an_earlier_release_keeps_its_figures():
    told = deal_of("revoke defender won-by offender later 2", "result 9", f"account EW {FOLLOWED}")
    stored = replay([*told.history, AccountAdopted(by=Side.EW)])
    assert assess(stored).after_transfer.tricks == 11
    assert figures(accounts(stored)[0].assessment.deal) == figures(stored)


PLAY = (
    "play H8 H4 S4",
    "ask W E has",
    "correct E H9",
    "play HK SA S2 S3 S4",
    "claim S 9",
    "agree",
)


@pytest.mark.parametrize("prefix", ["", "earlier ", "account NS "])
def test_a_whole_play_entered_after_the_result_rules_as_if_entered_before_it(prefix):
    adoption = ["adopt NS"] if "account" in prefix else []
    late = deal_of("result 9", "round-over", *(prefix + each for each in PLAY), *adoption)
    assert figures(late) == figures(deal_of(*PLAY, "result 9", "round-over"))
    assert (len(late.attention.queries), late.ending.claim.agreed) == (1, True)
    assert figures(replay(late.history)) == figures(late)
    again = Lines(writer.lines(late)).decide(unopened(RuleSet.LAWS_2017)).deal
    assert figures(again) == figures(late)


def test_play_entered_after_the_result_must_fit_it_and_leaves_the_clocks_alone():
    with pytest.raises(Refused, match="13"):
        four_spades("result 13", f"earlier {RUFFED}")
    late = ("result 9", "round-over", "attention S", f"earlier {RUFFED}")
    assert transfers(four_spades(*late)) == [0]
    assert transfers(four_spades("result 9", "attention S", "round-over", late[-1])) == [2]


def a_play(chance, *, ruffs):
    """Return the cards after ♥8 ♥4, all legal unless East ruffs the first trick."""
    deal, cards = deal_of("play H8 H4"), []
    while not deal.all_played:
        hand = sorted(deal.cards.hands[deal.turn])
        led = deal.cards.current and deal.cards.current.led
        suit = "S" if ruffs and not cards else led
        cards.append(chance.choice([card for card in hand if card.suit == suit] or hand))
        deal = decided(deal, [PlayCard(cards[-1])]).deal
    return cards


def an_answer(chance, deal):
    """Return a line that is true of the record as it stands, as a director's answer would be."""
    found = assess(deal)
    lines = ["attention S", "statement E I followed suit."]
    if found.table:
        lines.append(f"result {found.table.tricks}")
    for verdict in (each for each in found.verdicts if each.revoke.seat is Seat.EAST):
        lines += ["revoke E trick 1 suit H", "finding not-proven"]
        if verdict.later is not None:
            lines.append(f"revoke E trick 1 later {verdict.later}")
    return chance.choice(lines)


@pytest.mark.parametrize("seed", range(12))
def test_an_account_does_not_depend_on_what_else_was_adopted_or_answered(seed):
    chance = random.Random(seed)
    plays = {side: a_play(chance, ruffs=side is Side.NS) for side in Side}
    alone = {side: figures(deal_of("play H8 H4", f"play {' '.join(plays[side])}")) for side in Side}
    deal = deal_of("play H8 H4", *chance.choice([[], *CALLS[:4]]))

    def add(*lines):
        return Lines(lines).decide(deal).deal

    # Each account is told in two parts. The second may be play that goes on after its adoption.
    cuts = {side: chance.randint(2, 40) for side in Side}
    for side in chance.sample(list(Side), 2):
        deal = add(f"account {side} play {' '.join(plays[side][: cuts[side]])}")
    for side in chance.sample(list(Side), 2):
        rest = f"play {' '.join(plays[side][cuts[side] :])}"
        deal = add(*chance.choice([[f"adopt {side}", rest], [f"account {side} {rest}"]]))
    for _ in range(4):
        adopted = chance.choice(list(Side))
        deal = add(f"adopt {adopted}")
        assert figures(deal) == alone[adopted]
        deal = add(an_answer(chance, deal))
        assert {each.by: figures(each.assessment.deal) for each in accounts(deal)} == alone
