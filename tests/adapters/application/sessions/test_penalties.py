"""A procedural penalty is deducted once, from one side, and is keyed once."""

import pytest

from renonce.adapters.application.penalties import read
from renonce.adapters.errors import Invalid

from support import EAST_RUFFS, ROOT
from support.scoring_files import element

TUESDAY = ROOT / "examples" / "tuesday.xml"
NAME = "Tuesday pairs"
AS_PLAYED = {"1": 33.33, "2": 75, "3": 41.67, "4": 16.67, "5": 50, "6": 83.33}
LESS_A_QUARTER = AS_PLAYED | {"6": 75}
"""Pair 6 sits East-West on board 7 at table 3, and plays three boards."""


@pytest.fixture
def club(office):
    club = office("Claire")
    club("session", "load", "new", TUESDAY)
    return club


@pytest.fixture
def deal(club):
    return club.one("record", "new", "board 7", "table 3", "--session", NAME)["id"]


def penalize(log, deal, penalty="25%", *more, reason="Slow play"):
    given = ("--penalty", penalty) if penalty else ()
    return log.one("penalize", deal, "--side", "ew", "--reason", reason, *given, *more)


def take_back(log, deal):
    return penalize(log, deal, None, "--undo")


def lift(log, deal):
    log("appeal", "lodge", deal, "--side", "ew", "--grounds", "We were not slow")
    log("appeal", "decide", deal, "--outcome", "stands", "--reason", "Harsh", "--lift-penalties")


def percents(log, *options):
    return {row["entry"]: row["percent"] for row in log("session", "standings", NAME, *options)}


def to_key(log):
    listed = [each["penalty"] for each in log.one("session", "show", NAME)["to_key"]]
    return [(each["entry"], each["keyed"], each["due"]) for each in listed]


def printed(log, *command):
    return " ".join(log.run(*command)[1].split())


def load_ranking(log, filed):
    pairs = (element("PAIR", PAIR_NUMBER=key, PERCENTAGE=each) for key, each in filed.items())
    ranking = element("PARTICIPANTS", *pairs)
    path = log.folder / "ranked.xml"
    text = TUESDAY.read_text(encoding="utf-8").replace("<BOARD>", ranking + "<BOARD>", 1)
    path.write_text(text, encoding="utf-8")
    log("session", "load", NAME, path)


@pytest.mark.parametrize(
    ("written", "hundredths", "unit", "has_words"),
    [
        ("25%", 2500, "percent", False),
        ("10% of a top", 1000, "percent", False),
        ("12,5\N{NO-BREAK SPACE}% d’un top", 1250, "percent", False),
        ("10 pour cent, jeu lent", 1000, "percent", True),
        ("-3 IMPs", 300, "imps", False),
        ("Under 90B2, 1 imp for 10 minutes", 100, "imps", True),
        ("0.5vp", 50, "vp", False),
        (".5 VP", 50, "vp", False),
        ("0,25 point de victoire", 25, "vp", False),
        ("2 PV", 200, "vp", False),
        ("1/2 VP", 50, "vp", False),
        ("½vp", 50, "vp", False),
        ("1/4 top", 2500, "percent", False),
        ("¼ de top", 2500, "percent", False),
        ("a 3-IMP fine", 300, "imps", True),
    ],
)
def test_an_amount_is_read_among_any_words(written, hundredths, unit, has_words):
    amount, words = read(written)
    assert (amount.hundredths, amount.unit) == (hundredths, unit)
    assert words == (written if has_words else None)


@pytest.mark.parametrize("written", ["half a top", "3 impasses", "25", "2 matchpoints", "2 top"])
def test_other_words_have_no_amount(written):
    assert read(written) == (None, written)


@pytest.mark.parametrize(
    "written",
    [
        *("0%", "1001imps", "1,000 imps", "2 x 25%", "10-25%", "25% or 3imps"),
        *("1/3 vp", "1 1/2 vp", "1½ vp", "1 ½ vp"),
    ],
)
def test_an_amount_that_could_be_misread_is_refused(written):
    with pytest.raises(Invalid, match="one amount"):
        read(written)


def test_it_is_deducted_shown_and_listed_to_key(club, deal):
    assert penalize(club, deal)["penalties"] == [{"side": "ew", "amount": 25, "unit": "percent"}]
    assert (percents(club), percents(club, "--before-rulings")) == (LESS_A_QUARTER, AS_PLAYED)
    assert to_key(club) == [("6", 0, 25)]
    assert "off their total: 25% of a top" in printed(club, "slip", deal)
    assert "Pair 6, less 25% of a top" in printed(club, "session", "standings", NAME)
    club("session", "report", NAME, "-o", club.folder / "report.html")
    assert "Take 25% of a top off" in (club.folder / "report.html").read_text(encoding="utf-8")
    rows = club("sql", "SELECT side, amount, unit FROM penalties")
    assert rows == [{"side": "ew", "amount": 25, "unit": "percent"}]


def test_it_counts_beside_a_ruling(club, deal):
    club("record", deal, *EAST_RUFFS[1:], "result 9")
    club("decide", deal, "--no-damage")
    ruled = percents(club)
    penalize(club, deal, "30%")
    assert ruled != AS_PLAYED
    assert percents(club) == ruled | {"6": pytest.approx(ruled["6"] - 10)}


def test_one_given_before_the_file_is_loaded_joins_the_session(office):
    club = office("Claire")
    penalize(club, club.one("record", "new", "board 7", "table 3")["id"])
    club("session", "load", "new", TUESDAY)
    assert percents(club) == LESS_A_QUARTER


@pytest.mark.parametrize(
    ("penalty", "told"),
    [("a quarter of a top", "in words only"), ("3imps", "3 IMPs cannot be deducted")],
)
def test_one_that_cannot_be_deducted_is_said_to_be_left_out(club, deal, penalty, told):
    penalize(club, deal, penalty, "--yes")
    assert (percents(club), to_key(club)) == (AS_PLAYED, [])
    assert told in printed(club, "session", "standings", NAME).partition("Not in these")[2]


def test_the_director_is_told_at_once_of_words_alone_or_the_wrong_unit(club, deal):
    command = "penalize", deal, "--side", "ns", "--reason", "Late", "--penalty"
    assert "deducts nothing" in printed(club, *command, "half a top")
    assert "whose scoring is matchpoints" in club.refused(*command, "1vp")


def test_one_with_no_line_keeps_the_session_open_until_it_has_one(club):
    deal = club.one("record", "new", "board 7", "--session", NAME)["id"]
    penalize(club, deal)
    assert percents(club) == AS_PLAYED
    assert "not in the standings" in club.refused("session", "close", NAME)
    club("record", deal, "table 3")
    assert percents(club) == LESS_A_QUARTER


def test_the_same_amount_is_given_again_only_on_purpose_and_can_be_taken_back(club, deal):
    penalize(club, deal)
    again = "penalize", deal, "--side", "ew", "--reason", "Slow", "--penalty", "25 %"
    assert "already have" in club.refused(*again)
    club(*again, "--yes")
    assert percents(club)["6"] == 66.67
    take_back(club, deal)
    assert percents(club) == LESS_A_QUARTER
    assert take_back(club, deal)["state"] is None
    assert "no warning or penalty" in club.refused(*again[:6], "--undo")


@pytest.mark.parametrize(
    "lapse", [lift, take_back, lambda log, deal: log("void", deal, "--reason", "Wrong table")]
)
@pytest.mark.parametrize("is_in_the_file", [False, True])
def test_one_that_lapses_after_it_was_keyed_is_listed_to_remove(club, deal, lapse, is_in_the_file):
    penalize(club, deal)
    load_ranking(club, LESS_A_QUARTER) if is_in_the_file else club("session", "keyed", NAME)
    assert (percents(club), to_key(club)) == (LESS_A_QUARTER, [])
    lapse(club, deal)
    assert (percents(club), to_key(club)) == (AS_PLAYED, [("6", 25, 0)])
    load_ranking(club, AS_PLAYED) if is_in_the_file else club("session", "keyed", NAME)
    assert to_key(club) == []


def test_one_that_is_lifted_before_it_was_keyed_leaves_nothing_to_key(club, deal):
    penalize(club, deal)
    lift(club, deal)
    assert (to_key(club), club("sql", "SELECT * FROM penalties")) == ([], [])
    assert "penalties are lifted" in printed(club, "slip", deal)


@pytest.mark.parametrize(
    ("filed", "left"),
    [
        (AS_PLAYED, [("6", 0, 25)]),
        (AS_PLAYED | {"6": 79}, [("6", 0, 25)]),
        (AS_PLAYED | {"6": 66.67}, [("6", 50, 25)]),
        ({key: each - 1 for key, each in AS_PLAYED.items()} | {"6": 75}, [("6", 0, 25)]),
    ],
    ids=["not keyed", "another difference", "keyed twice", "a file scored otherwise"],
)
def test_a_ranking_that_does_not_show_just_the_penalty_leaves_it_listed(club, deal, filed, left):
    penalize(club, deal)
    load_ranking(club, filed)
    assert to_key(club) == left


def test_a_ranking_that_shows_it_agrees_and_outlasts_a_file_with_none(club, deal):
    penalize(club, deal)
    load_ranking(club, LESS_A_QUARTER)
    assert percents(club) == LESS_A_QUARTER
    later = club.folder / "later.xml"
    text = TUESDAY.read_text(encoding="utf-8")
    later.write_text(text.replace("10</TRICKS><SCORE>620", "12</TRICKS><SCORE>680", 1), "utf-8")
    club("session", "load", NAME, later, "--yes")
    assert to_key(club) == []


def test_the_directors_word_covers_only_what_was_listed_and_can_be_taken_back(club, deal):
    penalize(club, deal)
    club("session", "keyed", NAME)
    load_ranking(club, AS_PLAYED)
    penalize(club, deal, "10%")
    assert to_key(club) == [("6", 25, 35)]
    club("session", "keyed", NAME, "--undo")
    assert to_key(club) == [("6", 0, 35)]
    assert "No penalty has been said" in club.refused("session", "keyed", NAME, "--undo")
    assert "now deducts: Pair 6, 25% of a top" in printed(club, "session", "history", NAME)


def test_one_entered_on_one_deal_in_two_logs_counts_once(club, deal, office):
    phone = office("Marc")
    club.send(phone)
    penalize(club, deal)
    penalize(phone, deal, reason="Late again")
    phone.send(club)
    assert percents(club) == LESS_A_QUARTER
    assert "entered twice" in printed(club, "session", "standings", NAME)
    penalize(club, deal, "25%", "--yes")
    assert percents(club)["6"] == 66.67
    assert "entered twice" not in printed(club, "session", "standings", NAME)
    take_back(club, deal)
    take_back(club, deal)
    assert percents(club) == AS_PLAYED


@pytest.fixture
def twin(club, office):
    """Return another log, with the session, and its own deal for the same table."""
    phone = office("Marc")
    phone("session", "load", "new", TUESDAY)
    return phone, phone.one("record", "new", "board 7", "table 3", "--session", NAME)["id"]


def test_one_entered_on_two_deals_counts_once_before_and_after_their_join(club, deal, twin):
    phone, other = twin
    penalize(club, deal)
    penalize(phone, other, reason="Late again")
    penalize(phone, other, "3%")
    phone.send(club)
    assert percents(club)["6"] == 74
    club("join", deal, other)
    assert (percents(club)["6"], to_key(club)) == (74, [("6", 0, 28)])
    take_back(club, deal)
    assert percents(club) == LESS_A_QUARTER


@pytest.mark.parametrize("is_kept", [True, False])
def test_a_join_does_not_bring_back_one_that_was_lifted(club, deal, twin, is_kept):
    phone, other = twin
    penalize(club, deal)
    lift(club, deal)
    penalize(phone, other, reason="Late again")
    phone.send(club)
    joined = club("join", *((deal, other) if is_kept else (other, deal)))[0]
    assert (percents(club), len(joined["appeals"])) == (AS_PLAYED, 1)
    assert club.one("verify")["ok"]


def test_a_stranger_cannot_send_one_into_a_session_unasked(club, office):
    stranger = office("Mallory")
    club.send(stranger)
    penalize(stranger, stranger.one("record", "new", "board 7", "table 3", "--session", NAME)["id"])
    assert "25% of a top" in club.refused("import", stranger.parcel())
    assert percents(club) == AS_PLAYED


def test_its_amount_survives_the_loss_of_every_word(club, deal, office):
    penalize(club, deal, "25% for Dupont's slow play")
    club.send(federation := office("Fede"), "--anonymous")
    assert federation("sql", "SELECT amount FROM penalties") == [{"amount": 25}]
