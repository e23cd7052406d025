"""What two logs did apart is all kept, or waits for a person."""

import pytest

from support import FOUR_SPADES, HANDS, notes
from support.pbn_session import pbn


@pytest.fixture
def deal(club, committee):
    deal = club.incident()
    club("decide", deal, "--no-damage")
    club.send(committee)
    return deal


def amend(office, deal, tricks):
    office("amend", deal, "--cause", "new-fact", "--tricks", tricks, "--reason", "Looked again")


def settle(office, deal, keep):
    return office.one("settle", deal, "--keep", keep, "--reason", "Agreed by telephone")


def ruled(summary):
    return summary["ruling"] and summary["ruling"]["ns"][0]["tricks"]


def agreed(deal, *offices):
    first, *others = (each.one("show", deal) for each in offices)
    assert all(each == first for each in others)
    return first


def version_of(office, deal, text):
    return next(each["version"] for each in office("history", deal) if text in each["text"])


@pytest.fixture
def disputed(club, committee, deal):
    committee("appeal", "lodge", deal, "--side", "ns", "--grounds", "Too little")
    committee("appeal", "decide", deal, "--outcome", "varied", "--tricks", 12, "--reason", "Entry")
    amend(club, deal, 13)
    club.exchange(committee)
    return deal


def test_additions_that_do_not_compete_are_all_kept_unasked(club, committee, deal):
    club("record", deal, "statement N I saw it", "player N Ann")
    amend(club, deal, 12)
    committee("record", deal, "statement E I did not")
    committee("appeal", "poll", deal, "--text", "How many?")
    club.exchange(committee)
    case = agreed(deal, club, committee)
    assert (case["diverged"], ruled(case)) == (False, 12)
    assert club.told(deal) == committee.told(deal)


def test_two_rulings_leave_none_in_force_and_show_both_with_their_authors(
    club, committee, disputed
):
    case = agreed(disputed, club, committee)
    assert (case["diverged"], case["state"], case["ruling"]) == (True, "diverged", None)
    assert all(each in notes(case, "open-point") for each in ("Claire", "Marc", "12", "13"))
    assert "deal-has-diverged" in club.refused("decide", disputed, "--no-damage")
    assert club.one("record", disputed, "statement N Still so")["diverged"]
    assert club("sql", "SELECT * FROM rulings WHERE is_current = 1") == []


@pytest.mark.parametrize(
    ("who", "keep", "tricks"),
    [("club", "ours", 13), ("club", "theirs", 12), ("committee", "ours", 12)],
)
def test_a_settlement_travels_and_what_was_not_kept_stays(
    request, club, committee, federation, disputed, who, keep, tricks
):
    assert ruled(settle(request.getfixturevalue(who), disputed, keep)) == tricks
    club.exchange(committee)
    committee.send(federation)
    case = agreed(disputed, club, committee, federation)
    assert (case["diverged"], ruled(case)) == (False, tricks)
    assert "[Not kept.]" in federation.told(disputed)
    assert "nothing-to-settle" in club.refused("settle", disputed, "--keep", keep, "--reason", "r")


def test_two_settlements_that_agree_end_it(club, committee, disputed):
    settle(club, disputed, "theirs")
    settle(committee, disputed, "ours")
    club.exchange(committee)
    assert ruled(agreed(disputed, club, committee)) == 12


def test_two_settlements_that_disagree_open_it_again(club, committee, disputed):
    settle(club, disputed, "ours")
    amend(club, disputed, 11)
    settle(committee, disputed, "ours")
    club.exchange(committee)
    assert agreed(disputed, club, committee)["diverged"]
    settle(committee, disputed, "theirs")
    committee.send(club)
    assert ruled(agreed(disputed, club, committee)) == 11


def test_an_appeal_against_a_ruling_since_dropped_opens_it_again(club, committee, federation, deal):
    amend(club, deal, 13)
    amend(committee, deal, 12)
    committee.send(federation)
    committee.send(club)
    settle(club, deal, "ours")
    federation("appeal", "lodge", deal, "--side", "ew", "--grounds", "Twelve is too many")
    (case,) = federation.send(club)
    assert case["diverged"]
    assert (ruled(case := settle(club, deal, "theirs")), case["state"]) == (12, "under-appeal")


def test_of_three_versions_one_is_named_by_its_number(club, committee, federation, deal):
    club.send(federation)
    for office, tricks in ((club, 11), (committee, 12), (federation, 13)):
        amend(office, deal, tricks)
        office.send(club)
    assert "which-version" in club.refused("settle", deal, "--keep", "theirs", "--reason", "r")
    assert ruled(settle(club, deal, 3)) == 13


def test_two_fixes_compete_only_on_one_card(club, committee, deal):
    lead, second = (version_of(club, deal, card) for card in ("♥8", "♣3"))
    club("fix", deal, lead, "play H6", "--reason", "Misheard")
    committee("fix", deal, second, "play C5", "--reason", "Misheard")
    club.exchange(committee)
    assert not agreed(deal, club, committee)["diverged"]
    club("fix", deal, lead, "play H8", "--reason", "No")
    committee("fix", deal, lead, "play H3", "--reason", "No")
    club.exchange(committee)
    assert agreed(deal, club, committee)["diverged"]
    settle(club, deal, "theirs")
    assert club("replay", deal)[0]["cards"][0]["card"] == "H3"


def test_different_play_takes_the_ruling_that_rests_on_it_along(club, committee):
    deal = club.one("record", "new", *FOUR_SPADES, "play H8 H4")["id"]
    club.send(committee)
    club("record", deal, "play S4 H2 CQ CA C4 C3", "result 9", "statement N He ruffed")
    club("decide", deal, "--no-damage")
    committee("record", deal, "play H9 HK")
    club.exchange(committee)
    assert agreed(deal, club, committee)["revokes"] == []
    assert "cannot-keep-both" in club.refused("settle", deal, "--keep", "both", "--reason", "r")
    case = settle(club, deal, "theirs")
    assert (case["revokes"], case["ruling"], case["diverged"]) == ([], None, False)
    assert "He ruffed”" in club.run("show", deal)[1]
    assert club.one("record", deal, "play SA")["error"] is None


def test_a_ruling_is_stale_once_a_fix_made_elsewhere_changes_its_facts(club, committee):
    deal = club.incident()
    club.send(committee)
    committee("fix", deal, 13, "result 8", "--reason", "Counted again")
    club("decide", deal, "--no-damage")
    club.exchange(committee)
    assert agreed(deal, club, committee)["ruling"]["stale"]


def test_the_past_of_a_settled_deal_shows_each_ruling_as_it_then_stood(club, disputed):
    last = club.one("show", disputed)["version"]
    settle(club, disputed, "theirs")
    past = [ruled(club.one("show", disputed, "--at", last + step)) for step in (-3, -1, 0, 1)]
    assert past == [11, 12, None, 12]
    assert "cannot-be-fixed" in club.refused("fix", disputed, last, "result 8", "--reason", "r")


def test_hands_from_a_session_give_way_to_cards_recorded_elsewhere(club, committee):
    session = club.one("session", "open", "Tuesday")["id"]
    deal = club.one("record", "new", "--session", session, "board 1", "contract 4S S")["id"]
    club.send(committee)
    (club.folder / "hands.pbn").write_text(f'[Board "1"]\n[Deal "{HANDS}"]\n')
    club("session", "load", session, club.folder / "hands.pbn")
    committee("record", deal, "play SA H4 S4 H2")
    club.exchange(committee)
    case = agreed(deal, club, committee)
    assert (case["error"], case["revokes"]) == (None, [])
    assert club.one("record", deal, "table 3")["error"] is None


def test_a_session_added_to_in_two_logs_is_the_same_in_both(club, committee):
    session = club.one("session", "open", "Tuesday")["id"]
    club.send(committee)
    (club.folder / "evening.pbn").write_bytes(pbn())
    for office in (club, committee):
        office("session", "load", session, club.folder / "evening.pbn")
    committee("session", "close", session)
    club.exchange(committee)
    club("session", "close", session, "--undo")
    club.send(committee)
    assert club("session", "show", session) == committee("session", "show", session)
    assert committee("sql", "SELECT count(*) AS n FROM results") == [{"n": 6}]


def test_a_diverged_deal_has_a_dossier_but_no_export_until_it_is_settled(
    club, federation, disputed
):
    page, record = club.folder / "dossier.html", club.folder / "record.txt"
    assert "left out" in club.refused("export", "--format", "table", "-o", record, disputed)
    for _ in range(2):
        club("dossier", disputed, "-o", page)
        assert federation.one("import", page, "--accept") == club.one("show", disputed)
        club.run("settle", disputed, "--keep", "theirs", "--reason", "Agreed")
    club("export", "--format", "table", "-o", record, disputed)
    assert club.one("check", record)["revokes"] == club.one("show", disputed)["revokes"]


def test_our_version_is_still_ours_when_a_third_log_has_built_on_it(
    club, committee, federation, deal
):
    club.send(federation)
    amend(club, deal, 12)
    amend(federation, deal, 13)
    club.send(committee)
    committee("appeal", "lodge", deal, "--side", "ew", "--grounds", "Too much")
    federation.send(club)
    committee.send(club)
    assert ruled(settle(club, deal, "ours")) == 12


def test_keeping_both_here_and_one_there_diverges_again(club, committee):
    deal = club.one("record", "new", "board 1", "contract 4S S")["id"]
    club.send(committee)
    club("record", deal, "revoke E trick 3 suit H won-by S")
    committee("record", deal, "revoke W trick 6 suit D won-by S")
    club.exchange(committee)
    settle(club, deal, "ours")
    settle(committee, deal, "both")
    club.exchange(committee)
    assert agreed(deal, club, committee)["diverged"]
    assert len(settle(club, deal, "both")["revokes"]) == 2
    club.exchange(committee)
    assert not agreed(deal, club, committee)["diverged"]


def test_a_ruling_that_both_versions_replaced_is_given_no_worth(club, disputed):
    stages = club("effect", disputed, "--others", "420 450")
    assert [each["stage"] for each in stages] == ["table", "transfer"]
