"""Insufficient bids and calls out of turn (Laws 17D3, 23 and 27 to 34)."""

import pytest

from renonce.adapters import api
from renonce.domain.deal import auction

from support import notes
from support.auctions import case, table, words

LOW = "dealer N; call 1S 1H"
TOLD_LOW = "irregularity insufficient-bid seat E unintended no"
EARLY = "dealer E; call S:1H"
TOLD = "irregularity call-out-of-turn seat S due"
DOUBLE = "dealer W; call 1S P S:X"

# Each row has the lines with the calls, those of a report, and what both must come to.
BOTH_WAYS = {
    "insufficient": (LOW, f"{TOLD_LOW} none", "E 27 | S may accept"),
    "accepted": (f"{LOW}; accept", f"{TOLD_LOW} none; accept", "E 27A1 | turn S"),
    "called over": (f"{LOW} P", f"{TOLD_LOW} called-on", "E 27A1 | turn W"),
    "a slip of the hand": (
        f"{LOW}; found unintended yes",
        "irregularity insufficient-bid seat E unintended yes",
        "E 25A | turn E",
    ),
    "made sufficient": (
        f"{LOW}; refuse; call 2H; comparable yes",
        f"{TOLD_LOW} none; refuse; found replacement bid; comparable yes",
        "E 27B1 | later 27D | turn S",
    ),
    "another bid": (
        f"{LOW}; refuse; call 2C; comparable no",
        f"{TOLD_LOW} none; refuse; found replacement bid; comparable no",
        "E 27B2 | W pass-always | later 72C | turn S",
    ),
    "a double awaits the finding": (
        f"{LOW}; refuse; call X",
        f"{TOLD_LOW} none; refuse; found replacement double",
        "E 27B | comparable?",
    ),
    "a double that is not comparable": (
        f"{LOW}; refuse; call X; comparable no; call P",
        f"{TOLD_LOW} none; refuse; found replacement double; comparable no",
        "E 27B3 | W pass-always | later 72C | turn",
    ),
    "insufficient again": (
        f"{LOW}; refuse; call 1D",
        f"{TOLD_LOW} none; refuse; found replacement insufficient unintended no",
        "E 27B | E 27 | S may accept",
    ),
    "and refused again": (
        f"{LOW}; refuse; call 1D; refuse; call 2H",
        f"{TOLD_LOW} none; refuse; found replacement insufficient unintended no; refuse",
        "E 27B | E 27B4 | W pass-always | later 72C | turn",
    ),
    "changed too soon, and the first accepted": (
        f"{LOW} E:2H; accept",
        f"{TOLD_LOW} replaced; accept",
        "E 27A1 | later 72C | turn S",
    ),
    "changed too soon, and held to it": (
        f"{LOW} E:2C; refuse; comparable no",
        f"{TOLD_LOW} replaced; refuse; found replacement bid; comparable no",
        "E 27B2 | W pass-always | later 72C | turn S",
    ),
    "insufficient and out of turn": (
        "dealer W; call 1S P S:1H; refuse; call P",
        "irregularity insufficient-bid seat S unintended no out-of-turn due E none; refuse; "
        "found opponents-call pass",
        "S 31A1 | S repeat-call | turn S",
    ),
    "out of turn": (EARLY, f"{TOLD} E none call-type bid", "S 29 | W may accept"),
    "accepted by calling": (f"{EARLY} 1S", f"{TOLD} E called-on", "S 29A | turn N"),
    "the right player calls anyway": (
        f"{EARLY} E:1D",
        f"{TOLD} E right-called",
        "S 28B | later 16C | turn S",
    ),
    "the next player was opening": (
        "dealer W; call S:1H 1S; found own-turn yes",
        f"{TOLD} W called-on own-turn yes",
        "S 28B | later 16C | turn N",
    ),
    "the next player was overcalling": (
        "dealer W; call S:1H 1S",
        f"{TOLD} W called-on own-turn no",
        "S 29A | turn N",
    ),
    "a pass at the turn on his right": (
        "dealer E; call S:P; refuse",
        f"{TOLD} E none call-type pass artificial no; refuse",
        "S 30A | S pass-once | later 72C | turn E",
    ),
    "an artificial pass": (
        "dealer N; call 2D S:P; refuse; found artificial yes; call 2S P; comparable no",
        f"{TOLD} E none call-type pass artificial yes; refuse; "
        "found opponents-call bid replacement made; comparable no",
        "S 31A2b | N pass-once | later 72C | turn W",
    ),
    "a pass at partner's turn": (
        "dealer N; call S:P; refuse; call 1H P 1S; comparable no",
        f"{TOLD} N none call-type pass; refuse; found replacement made; comparable no",
        "S 30B1b | N pass-once | later 72C | turn W",
    ),
    "a bid that is comparable": (
        f"{EARLY}; refuse; call 1S 2H; comparable yes",
        f"{TOLD} E none call-type bid; refuse; found opponents-call bid replacement made; "
        "comparable yes",
        "S 31A2a | later 23C | turn W",
    ),
    "a double that must be repeated": (
        f"{DOUBLE}; refuse; call P",
        f"{TOLD} E none call-type double; refuse; found opponents-call pass",
        "S 32A1 | S repeat-call | turn S",
    ),
    "a double at partner's turn": (
        "dealer W; call 1S S:X; refuse; call P P 2C; comparable no",
        f"{TOLD} N none call-type double; refuse; found replacement made; comparable no",
        "S 32A2b | N pass-once | later 72C | turn W",
    ),
    "three passes": (
        "dealer W; call P P S:P P",
        f"{TOLD} E three-passes",
        "S 17D3 | later 16C | turn E",
    ),
    "at the same moment as partner": (
        "dealer N; call S:1H N:1D; same-moment; refuse; call P",
        f"{TOLD} N simultaneous call-type bid; refuse; found opponents-call pass",
        "S 31A1 | S repeat-call | turn S",
    ),
}


@pytest.mark.parametrize("name", BOTH_WAYS)
def test_the_calls_and_a_report_come_to_the_same(name):
    *ways, expected = BOTH_WAYS[name]
    # A record goes on to the offender's last call, which a report has no need of.
    turns = (" S", " E") if expected.endswith("turn") else ("", "")
    assert [table(each) for each in ways] == [expected + each for each in turns]


# The WBF Commentary's examples, retold: the auction up to the irregular call, which is refused,
# the calls that follow, and what the table is left with for the finding that it gives.
FREE_BID = "27B1 | later 27D"
LIKE = "31A2a | later 23C"
COMMENTARY = {
    "23, an overcall for an opening": ("E", "S:1H", "1S 2H", "yes", f"S {LIKE} | turn W"),
    "23, a forcing raise": ("N", "S:1H", "1H P 2NT", "yes", f"S {LIKE} | turn W"),
    "23, one suit for two": ("E", "S:2S", "1H 2S", "no", "S 31A2b | N pass-once"),
    "23, the suit behind a Multi": ("E", "S:2D", "1D 2S", "yes", f"S {LIKE} | turn W"),
    "23 and 26, Stayman": ("N", "2NT P 2C", "3C", "yes", f"S {FREE_BID} | turn W"),
    "23, a limited response": ("N", "S:P", "1H P 1NT", "yes", "S 23B | later 23C | turn W"),
    "example 23, a negative double": ("W", "1C 1S 1H", "X", "yes", f"E {FREE_BID} | turn S"),
    "example 24, a takeout double": ("W", "1S 1H", "X", "no", "N 27B3 | S pass-always | turn N"),
    "example 24, the same suit": ("W", "1S 1H", "2H", "yes", f"N {FREE_BID} | turn E"),
    "example 25, a strong double": ("W", "1NT 1C", "X", "yes", f"N {FREE_BID} | turn E"),
    "example 27, a pass shows an ace": ("S", "4NT 5D 5C", "P", "yes", f"N {FREE_BID} | turn E"),
    "example 28, a transfer": ("W", "1NT 2S 2D", "3H", "yes", f"E {FREE_BID} | turn S"),
    "example 29, Lebensohl": ("W", "1NT 2S 2D", "2NT", "no", "E 27B2 | W pass-always"),
    "example 30, two suits again": ("W", "2NT 2S", "3S", "yes", f"N {FREE_BID} | turn E"),
    "example 30, only spades": ("W", "2NT 2S", "3S", "no", "N 27B2 | S pass-always"),
    "example 31, a forced reply": ("W", "1NT P 2D 3C 2H", "P", "yes", f"W {FREE_BID} | turn N"),
    "example 32, the fourth suit": ("W", "1C P 1H P 1S 2D 2D", "3D", "yes", f"E {FREE_BID}"),
    "example 34, a raise": ("N", "P W:P", "1H P 2H", "yes", "W 23B | later 23C | turn N"),
    "example 34, a new suit": ("N", "P W:P", "1H P 1S", "no", "W 30B1b | E pass-once"),
    "example 35, hearts again": ("W", "1NT E:2D", "2D 2H", "yes", f"E {LIKE} | turn S"),
    "example 36, a redouble": ("W", "E:1C", "1S X XX", "yes", f"E {LIKE} | turn S"),
    "example 36, notrump": ("W", "E:1C", "1S X 2NT", "no", "E 31A2b | W pass-once"),
    "example 37, a double": ("W", "N:1C", "1S X", "no", "N 31A2b | S pass-once"),
    "example 37, the same suit": ("W", "N:1C", "1S 2C", "yes", f"N {LIKE} | turn E"),
    "example 38, a weak jump": ("W", "N:2D", "1D 2H", "yes", f"N {LIKE} | turn E"),
    "example 39, any call": ("W", "P 1NT P 2H N:2S", "3C P", "yes", f"N {LIKE} | turn E"),
    "example 40, takeout again": ("W", "1S P S:X", "2S X", "yes", "S 32A2a | later 23C | turn W"),
}


@pytest.mark.parametrize("name", COMMENTARY)
def test_the_commentarys_examples(name):
    dealer, first, then, finding, expected = COMMENTARY[name]
    lines = f"dealer {dealer}; call {first}; refuse; call {then}"
    assert "comparable?" in table(lines)
    assert table(f"{lines}; comparable {finding}").startswith(expected)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("dealer S; call W:1H S:1D", "W 28B | later 16C | turn W"),
        ("dealer S; call E:1H 1D", "E 28B | later 16C | turn W"),
        ("dealer E; call S:1H E:1D; same-moment", "turn W"),
        ("dealer E; call S:1D E:1H; same-moment", "S 27 | W may accept"),
        ("dealer N; call 1H P P N:P", "N 17D3 | later 16C | turn W"),
        ("dealer N; call 1H W:P P P", "W 17D3 | later 16C | turn E"),
        ("dealer N; call 1H S:P 1S", "S 29A | turn N"),
        (f"{LOW} E:2H P", "E 27B | comparable? | turn W"),
        (f"{LOW}; refuse; call XX", "E 27B3 | W pass-always | turn E"),
        (f"{LOW}; refuse; call X P; comparable no; call X", "E 27B3 | W pass-always | turn E"),
        (f"{LOW}; refuse; call 1D P; comparable no", "E 27B | E 27A1 | later 72C | turn W"),
        (f"{LOW}; refuse; call P 2S P P P", "E 27B | comparable? | turn E"),
        (f"{LOW}; refuse; call P 2D P P P", "E 27B | comparable?"),
        (
            f"{LOW}; refuse; call 2H 1C; refuse; call 3C; comparable no",
            "E 27B | S 27B2 | N pass-always | later 72C | comparable? | turn W",
        ),
        (f"{LOW} 1S", "E 27A1 | turn W"),
        (f"{LOW} 1D", "E 27A1 | S 27 | W may accept"),
        ("dealer N; call S:1H N:1D; refuse", "S 31B | turn E"),
        ("dealer N; call S:1H N:1D; accept", "S 29A | N 29 | E may accept"),
        ("dealer N; call S:1H N:1D P 1H", "S 31B | comparable? | turn W"),
        (f"{EARLY}; refuse; call P 1S", "S 31A1 | S repeat-call | turn S"),
        (f"{EARLY}; refuse; call P 1S 1H", "S 31A1 | later 72C | turn W"),
        ("dealer W; call 1S P S:1H; refuse; call P 1H", "S 31A1 | S 27 | W may accept"),
        (f"{EARLY}; refuse; call 1S 1H", "S 31A2 | S 27 | W may accept"),
        (f"{EARLY}; refuse; call 1S 1H; refuse", "S 31A2 | S 27B | turn S"),
        (
            "dealer W; call 1S P S:2H; refuse; call 1D; refuse; call P; comparable yes",
            "S 31A1 | E 27B1 | S repeat-call | later 27D | turn S",
        ),
        (
            f"{EARLY}; refuse; call 1S X P P; comparable no",
            "S 31A2b | later 72C | turn E",
        ),
    ],
)
def test_calls_that_come_before_or_after_the_ruling(lines, expected):
    assert table(lines) == expected


@pytest.mark.parametrize(
    ("lines", "kind", "clause"),
    [
        ("dealer S; call 1H S:1S; refuse", "change-of-call", "25B2"),
        (
            f"{TOLD} W had-called; found none unintended no called-over no; refuse",
            "change-of-call",
            "25B2",
        ),
        ("dealer N; call 1S S:X", "inadmissible-call", "36B4"),
        (
            f"{TOLD} E not-admissible bad-double; found none",
            "inadmissible-call",
            "36B4",
        ),
        (
            f"{TOLD_LOW} not-admissible barred called-on partner-has-called yes doubles-nothing no",
            "inadmissible-call",
            "37A",
        ),
    ],
)
def test_a_call_that_belongs_to_another_law_counts_once_under_that(lines, kind, clause):
    (found,) = api.rule(*lines.split("; "))["irregularities"]
    assert (found["kind"], clause in found["clauses"]) == (kind, True)


def test_a_bar_outranks_the_duty_to_repeat_a_call():
    lines = f"{EARLY}; refuse; call S:P; refuse; call P P"
    assert table(lines) == "S 31A1 | S 30A | later 72C | later 72C | turn W"


def standing(lines):
    return " ".join(f"{x.seat}:{x.call}" for x in auction.standing(case(lines).assessment.deal))


def test_a_call_need_not_wait_for_a_forced_pass():
    lines = f"{LOW}; refuse; call P; comparable no; call 2S N:4S"
    assert table(lines) == "E 27B2 | W pass-always | later 72C | turn E"
    assert standing(lines) == "N:1S E:P S:2S W:P N:4S"
    assert table(f"{TOLD} E right-barred") == "S 28A | turn W"


def test_a_call_that_the_auction_ends_before_is_never_replaced():
    lines = "dealer S; call 1S P P S:2S; refuse; call P"
    assert table(lines).startswith("S 22 | later 72C")
    assert api.rule(*lines.split("; "))["contract"] == "1S"


@pytest.mark.parametrize(
    ("lines", "assumed"),
    [("dealer S; call E:1H 1S", "28B"), ("dealer N; call 2D S:P; refuse; call P P", "30C")],
)
def test_what_a_record_leaves_unsaid_is_noted(lines, assumed):
    assert assumed in notes(api.rule(*lines.split("; ")), "assumed")


def test_the_options_are_explained_in_full_and_give_away_no_finding():
    said = words(f"{TOLD_LOW} none")
    assert "South, you may choose" in said
    assert "West must pass for the rest of the auction" in said
    assert "may forbid a suit at West's first lead" in said
    assert "slip of the hand" not in said
    assert "North must pass once" in words(EARLY)
    assert "South must repeat" in words(EARLY)
    assert "South must repeat" not in words("dealer N; call S:1H")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (f"{LOW}; comparable yes", "Line 3"),
        (f"{LOW}; refuse; found replacement pass", "Line 4"),
        (f"{LOW}; refuse W", "South"),
        (f"{LOW} W:2C P", "record whether South accepted"),
    ],
)
def test_what_does_not_fit_the_calls_is_refused(lines, message):
    with pytest.raises(api.Refused, match=message):
        case(lines)


def test_a_report_counts_once_when_the_auction_is_entered_afterwards():
    told = f"board 1; {TOLD_LOW} none; refuse; found replacement bid; comparable yes"
    lines = f"{told}; call 1S 1H; refuse; call 2H; comparable yes; call P P"
    assert table(lines) == "E 27B1 | later 27D | turn N"


def test_a_cancelled_call_stays_so_when_the_opponents_pass_is_changed():
    lines = "dealer N; call E:1H; refuse; call P 2C N:1D; found unintended yes"
    assert standing(lines) == "N:1D"
    assert table(lines) == "E 31A2 | N 25A | turn E"


@pytest.mark.parametrize("second", ["X; comparable no", "XX", "1D; refuse"])
@pytest.mark.parametrize(
    ("finding", "is_restricted"),
    [("", True), ("; comparable no", True), ("; comparable yes", False)],
)
def test_the_call_after_a_second_cancelled_one_is_judged_for_the_lead_alone(
    second, finding, is_restricted
):
    lines = f"{LOW}; refuse; call {second}; call 2H{finding}"
    assert "W pass-always" in table(lines)
    assert ("comparable" in notes(api.rule(*lines.split("; ")), "missing")) is (not finding)
    assert ("S may lead forbid" in table(f"{lines}; call 3C P P P")) is is_restricted


def test_a_repeated_call_may_be_found_comparable():
    lines = f"{EARLY}; refuse; call P 1H"
    assert table(f"{lines}; comparable yes") == table(lines)


def test_a_bar_for_the_whole_auction_takes_the_place_of_one_for_a_turn():
    ruled = table("dealer N; call E:P; refuse; call 1S 2H")
    assert "E pass-always | W pass-always" in ruled
    assert "pass-once" not in ruled


BARRED_ALWAYS, BARRED_ONCE = f"{LOW}; refuse; call 2C", f"{EARLY}; refuse; call 1S X"


@pytest.mark.parametrize("first", [BARRED_ALWAYS, BARRED_ONCE])
@pytest.mark.parametrize(
    "then",
    ["P 3C", "P 1C", "P 3C P", "P 3C P 3D P 3H P P P", "P P", "{partner}:3C", "P {next}:3C P P 3H"],
)
def test_a_finding_bars_the_same_calls_however_late_it_is_recorded(first, then):
    then = then.format(
        **dict(zip(("partner", "next"), "WN" if LOW in first else "NE", strict=True))
    )
    early, late = f"{first}; comparable no; call {then}", f"{first} {then}; comparable no"
    assert (table(late), standing(late)) == (table(early), standing(early))


def test_partners_bid_before_the_finding_is_cancelled():
    assert table(f"{BARRED_ALWAYS} P 3C; comparable no").startswith("E 27B2 | W 37B")


def test_a_report_that_moves_to_another_law_keeps_what_was_found():
    lines = "irregularity insufficient-bid seat S unintended no out-of-turn due E"
    assert "not-admissible" not in api.rule(lines)["question"]["answers"]
    assert "27A2" in api.rule(f"{lines} none")["irregularities"][0]["clauses"]
    assert table(f"{TOLD_LOW} not-admissible barred none").endswith("later 72C")
    assert table(f"{TOLD} E not-admissible bad-double; found none") == (
        "S 36B4 | N pass-always | later 72C | replacement? | turn E"
    )
