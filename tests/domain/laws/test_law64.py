import pytest

from renonce.domain.cards import Suit
from renonce.domain.clauses import Clause, RuleSet
from renonce.domain.events import Noticed, WonBy
from renonce.domain.laws import law64
from renonce.domain.laws.law61 import Fault
from renonce.domain.laws.law64 import RevokeFacts, Transfer
from renonce.domain.seats import SEATS

N, E, S, W = SEATS


def revoke(won_by="offender", later=3, *, seat=E, trick=3, suit=Suit.HEARTS, **facts):
    """South is declarer."""
    return RevokeFacts(seat, seat.role(S), trick, suit, WonBy(won_by), later, **facts)


def ruled(*revokes, laws=RuleSet.LAWS_2017):
    return [(len(each.tricks), " ".join(each.clauses)) for each in law64.transfers(revokes, laws)]


@pytest.mark.parametrize(
    ("won_by", "later", "by_law", "at_the_club"),
    [
        ("offender", 3, (2, "64A1"), (2, "64A1")),
        ("offender", 0, (1, "64A1"), (1, "64A1")),
        ("partner", 3, (1, "64A2"), (2, "club")),
        ("partner", 0, (1, "64A2"), (1, "64A2")),
        ("opponents", 3, (1, "64A2"), (1, "64A2")),
        ("opponents", 0, (0, "64B1"), (0, "64B1")),
    ],
)
def test_the_transfer_follows_from_who_won_which_tricks(won_by, later, by_law, at_the_club):
    assert ruled(revoke(won_by, later)) == [by_law]
    assert ruled(revoke(won_by, later), laws=RuleSet.CLUB) == [at_the_club]


def test_a_card_never_played_costs_one_trick_at_most():
    assert ruled(revoke(fault=Fault.NO_CARD)) == [(1, "64A2")]


def test_a_repeat_is_by_the_same_player_in_the_same_suit_after_an_established_revoke():
    first = revoke(later=6)
    assert ruled(first, revoke(trick=6)) == [(2, "64A1"), (0, "64B2")]
    assert ruled(first, revoke(trick=6, seat=W))[1] == (2, "64A1")
    assert ruled(first, revoke(trick=6, suit=Suit.CLUBS))[1] == (2, "64A1")
    assert ruled(first._replace(established=False), revoke(trick=6)) == [(0, ""), (2, "64A1")]


def test_nothing_moves_for_dummy_for_trick_twelve_or_when_both_sides_revoke():
    assert ruled(revoke(seat=N)) == [(0, "64B3")]
    assert ruled(revoke(later=1, trick=12)) == [(0, "64B6")]
    assert ruled(revoke(), revoke(seat=S, trick=5)) == [(0, "64B7")] * 2


def test_an_exemption_that_is_told_counts_like_one_that_is_seen():
    given = law64.given_exemptions(
        repeat=True, of_penalty_card=False, noticed=Noticed.NEXT_DEAL, both_sides=False
    )
    assert ruled(revoke(given=given)) == [(0, "64B2 64B4")]
    assert law64.given_exemptions(
        repeat=False, of_penalty_card=True, noticed=Noticed.AFTER_ROUND, both_sides=True
    ) == {"64B3", "64B5", "64B7"}


@pytest.mark.parametrize(
    ("noticed_at", "clauses"),
    [(4, []), (6, ["64B4"]), (8, ["64B4", "64B5"]), (None, ["64B4", "64B5"])],
)
def test_attention_must_come_before_the_next_call_and_the_end_of_the_round(noticed_at, clauses):
    assert list(law64.too_late(noticed_at, 5, 7)) == clauses


def test_no_trick_moves_twice():
    both = [revoke("opponents", 1), revoke(later=0, trick=6, seat=W)]
    first, second = law64.transfers(both, RuleSet.LAWS_2017)
    assert (first.tricks, first.lapsed, second.tricks) == ([], True, [1])


def test_only_what_every_reading_cites_is_cited():
    one, two = Transfer((Clause.OFFENDER_WON,)), Transfer((Clause.OFFENDER_DID_NOT_WIN,))
    assert law64.grounds_in_common([one, one], 1) == ("64A1",)
    assert law64.grounds_in_common([one, two], 1) == ("64A",)
    assert law64.grounds_in_common([one, two], None) == ()


@pytest.mark.parametrize(
    ("question", "clauses"),
    [
        (law64.was_found_late, "64B4 64B5"),
        (law64.own_test_for_damage, "64B2 64B7"),
        (law64.leaves_no_side_innocent, "64B7"),
    ],
)
def test_what_each_ground_entails(question, clauses):
    assert [clause for clause in Clause if question([clause])] == clauses.split()


@pytest.mark.parametrize(
    ("revokes", "test"),
    [
        ([], None),
        (["64B1"], None),
        (["64A1", "64B1 64B2"], "64C1"),
        (["64B3"], "64C1"),
        (["64A2", "64B2"], "64C2a"),
        (["64B7", "64B2 64B7", "64B1 64B7"], "64C2b"),
    ],
)
def test_one_test_for_damage_governs_a_deal(revokes, test):
    assert law64.damage_test([list(map(Clause, each.split())) for each in revokes]) == test


def test_a_revoke_trick_with_none_after_it_is_paid_in_full():
    (transfer,) = law64.transfers([revoke(later=0)], RuleSet.LAWS_2017)
    assert (transfer.tricks, transfer.lapsed) == ([1], False)
