"""What must hold on any deal."""

from hypothesis import assume, given
from hypothesis import strategies as st

from renonce.adapters import api
from renonce.domain.clauses import RuleSet
from renonce.domain.deal.decider import decide, evolve, replay
from renonce.domain.deal.readings import readings
from renonce.domain.deal.revokes import revokes
from renonce.domain.events import ResultAgreed, card_played
from renonce.domain.laws import law64

from support import EAST_RUFFS, case_of, transfers
from support.deals import any_deals, legal_deals, same_side, turned

rule_sets = st.sampled_from(["2017", "club"])


def found(ruled):
    return [(each["trick"], each["seat"], each["card"], each["suit"]) for each in ruled["revokes"]]


def law_64(ruled):
    return [
        [c for c in each["clauses"] if c.startswith(("64", "club"))] for each in ruled["revokes"]
    ]


@given(legal_deals)
def test_legal_play_has_no_revoke(played):
    ruled = api.rule(*played.lines())
    assert ruled["revokes"] == []
    assert ruled["table"]["tricks"] == ruled["after_transfer"]["tricks"] == played.result


@given(any_deals)
def test_every_planted_revoke_is_found(played):
    assert found(api.rule(*played.lines())) == played.revokes


@given(any_deals)
def test_all_the_cards_show_the_same_revokes_with_no_hand_record(played):
    blind, sighted = api.rule(*played.setting(), *played.play()), api.rule(*played.lines())
    assert (blind["revokes"], blind["after_transfer"]) == (
        sighted["revokes"],
        sighted["after_transfer"],
    )


@given(any_deals, st.sampled_from(RuleSet))
def test_no_trick_moves_twice_or_from_before_the_revoke(played, laws):
    deal = case_of(*played.lines()).assessment.deal
    (reading,) = readings(deal, revokes(deal))
    moved = []
    for (trick, seat, _, _), transfer in zip(
        played.revokes, law64.transfers(reading, laws), strict=True
    ):
        won = [n for n, winner in enumerate(played.winners, 1) if same_side(seat, winner)]
        numbers = [won[-place] for place in transfer.tricks]
        assert len(numbers) <= 2
        assert all(number >= trick for number in numbers)
        moved += numbers
    assert len(moved) == len(set(moved))


@given(any_deals)
def test_a_lone_revoke_costs_what_the_flowchart_says(played):
    assume(len(played.revokes) == 1)
    ((trick, seat, _, _),) = played.revokes
    cost = min(played.won_from(seat, trick), 2 if played.winners[trick - 1] == seat else 1)
    exempt = trick == 12 or seat == turned(played.declarer, 2)
    assert transfers(api.rule(*played.lines())) == [0 if exempt else cost]


@given(any_deals, st.integers(1, 3), rule_sets)
def test_turning_all_four_seats_changes_nothing(played, steps, laws):
    one, other = (api.rule(*played.lines(each), laws=laws) for each in (0, steps))
    assert other["revokes"] == [r | {"seat": turned(r["seat"], steps)} for r in one["revokes"]]
    assert other["after_transfer"]["tricks"] == one["after_transfer"]["tricks"]


@given(any_deals, rule_sets)
def test_the_facts_read_off_the_cards_give_the_same_ruling(played, laws):
    cards = api.rule(*played.lines(), laws=laws)
    told = ("hands-returned", *played.reports(), f"result {played.result}")
    facts = api.rule(*played.setting(), *told, laws=laws)
    by_seat = lambda ruled: sorted(  # noqa: E731
        zip([(r["trick"], r["seat"]) for r in ruled["revokes"]], law_64(ruled), strict=True)
    )
    assert by_seat(facts) == by_seat(cards)
    assert facts["after_transfer"] == cards["after_transfer"]


@given(any_deals, st.booleans())
def test_a_reported_revoke_and_the_same_one_in_the_cards_are_one(played, reported_first):
    cards, reports = [f"deal {played.deal()}", *played.play()], played.reports()
    assume(len(reports) < 4)
    lines = [*reports, f"result {played.result}", *cards] if reported_first else [*cards, *reports]
    assert api.rule(*played.setting(), *lines)["revokes"] == api.rule(*played.lines())["revokes"]


@given(any_deals, st.integers(1, 51))
def test_a_transfer_given_early_is_never_contradicted_by_legal_play(played, cut):
    assume(played.revokes)
    cards = [card for trick in played.tricks for _, card in trick][:cut]
    early = api.rule(*played.lines()[:3], "play " + " ".join(cards), f"result {played.result}")
    assume(found(early) == played.revokes)
    for said, true in zip(transfers(early), transfers(api.rule(*played.lines())), strict=True):
        assert said in (None, true)


def test_decide_and_evolve_leave_their_deal_untouched():
    deal = case_of(*EAST_RUFFS).assessment.deal
    before = repr(deal)
    (event,), decided = decide(deal, [ResultAgreed(tricks=9)])
    assert evolve(deal, event).ending.result == decided.ending.result == 9
    assert repr(deal) == before


def test_a_history_that_makes_no_sense_loads_as_inconsistent():
    history = case_of(*EAST_RUFFS).assessment.deal.history
    assert replay(history).inconsistency is None
    assert replay([*history, card_played(history[-1].seat, history[-1].card)]).inconsistency
