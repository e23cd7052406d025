"""Laws 24 to 26 and 35 to 39, from a record of the calls and from a director's report."""

import pytest

from renonce.adapters import api
from renonce.adapters.application.summary import summary
from renonce.adapters.formats.table import writer
from renonce.adapters.wording import calls, read_out
from renonce.domain.deal import adjudications, auction, duties

from support import FOUR_SPADES, case_of

HANDS = next(line for line in FOUR_SPADES if line.startswith("deal"))
WEST_IS_BARRED = "call 1D 1C; refuse; call P; comparable no"
WEST_IS_TO_LEAD = f"{HANDS}; {WEST_IS_BARRED}; call 1S P 4S P P P"
EAST_IS_TO_WAIT = f"{HANDS}; call 1D P 1S 1H; refuse; call P; comparable no; call 4S P P P"
"""West's bid is withdrawn, and the opening lead is his own."""
CHANGE = "irregularity change-of-call seat"
INADMISSIBLE = "irregularity inadmissible-call"
EXPOSED = "irregularity exposed-in-auction seat E"
BAN_WAITS = f"{INADMISSIBLE} barred seat E none unintended no"
LATER = "irregularity penalty-card"


def case(lines):
    return case_of("dealer N", *lines.split("; "))


def table(lines, *, last=False):
    """Return the clauses of the last irregularity, and then all that the table is left with."""
    ruled = summary(case(lines))
    found = [" ".join([each["seat"], *each["clauses"]]) for each in ruled["irregularities"][-1:]]
    found = found * last + [
        f"{x['seat']}:{x['card']}" + " minor" * (not x["major"]) for x in ruled["penalty_cards"]
    ]
    found += (" ".join(each.values()) for each in ruled["restrictions"])
    found += (f"{each['status']} revoke {each['seat']}" for each in ruled["revokes"])
    if choice := duties.choice(case(lines).assessment.deal):
        found.append(" ".join([choice.by, "may", choice.options[0], *choice.suits]))
    if ruled["question"]:
        found.append(f"{ruled['question']['point']}?")
    return " | ".join([*found, *([f"turn {ruled['turn']}"] if ruled["turn"] else [])])


def standing(lines):
    return " ".join(each.call for each in auction.standing(case(lines).assessment.deal))


def words(lines):
    return " ".join(read_out.instructions(case(lines).assessment))


def noted(lines, kind):
    return " ".join(each["text"] for each in summary(case(lines))["notes"] if each["kind"] == kind)


# Each row has the lines with the calls, those of a report, what both come to, and what stands.
BOTH_WAYS = {
    "a slip": ("call 1H N:1S; found unintended yes", "N none unintended yes", "N 25A", "1S"),
    "a change of mind": (
        "call 1H N:1S",
        "N none unintended no changed yes called-over no",
        "N 25A2 25B | E may accept",
        "1H 1S",
    ),
    "accepted": (
        "call 1H N:1S; accept; comparable no",
        "N none unintended no changed yes called-over no; accept; comparable no",
        "N 25A2 25B 25B1 26B",
        "1S",
    ),
    "accepted by calling": (
        "call 1H N:1S P; comparable no",
        "N none unintended no changed yes called-over yes comparable no",
        "N 25A2 25B1 26B",
        "1S P",
    ),
    "refused": (
        "call 1H N:2H; refuse; comparable yes",
        "N none unintended no changed yes called-over no; refuse; comparable yes",
        "N 25A2 25B 25B2 26A",
        "1H",
    ),
    "the final pass changed": (
        "call 1S P P P W:2H",
        "W auction-over unintended no changed yes defends yes call-type bid called-over no",
        "W 25A2 39A 39C 26B",
        "1S P P P",
    ),
    "partner doubled": (
        "call 1S P X; call 2S; comparable no",
        "bad-double seat S none unintended no replacement made comparable no",
        "S 36B1 36B2 26B | N pass-always",
        "1S P 2S",
    ),
    "doubled out of turn": (
        "call 1S S:X; call P 2S; comparable no",
        "bad-double seat S out-of-turn replacement made comparable no",
        "S 36B1 36B4 26B | N pass-always",
        "1S P 2S",
    ),
    "a double called over": (
        "call 1S P X 2H P",
        "bad-double seat S called-on partner-has-called yes",
        "S 36A",
        "1S P",
    ),
    "a double that was a slip": (
        "call 1S P X; found unintended yes; call P",
        "bad-double seat S none unintended yes",
        "S 25A",
        "1S P P",
    ),
    "a double found after the lead": (
        "call 1S P X; found after-the-lead; call P P P",
        "bad-double seat S after-the-lead",
        "S 36C",
        "1S P X P P P",
    ),
    "a barred player bids": (
        "call E:P; refuse; call 1H 1S; call P",
        "barred seat E none unintended no",
        "E 37B 26B | E pass-always | W pass-always",
        "1H P",
    ),
    "his bid is called over": (
        "call E:P; refuse; call 1H 1S 2H",
        "barred seat E called-on partner-has-called yes doubles-nothing no",
        "E 37A",
        "1H 1S 2H",
    ),
    "his redouble of nothing is called over": (
        "call E:P; refuse; call 1H XX 2H; call P",
        "barred seat E called-on partner-has-called yes doubles-nothing yes",
        "E 36A",
        "1H P",
    ),
    "a bid of eight": (
        "call 7S 8C; call P",
        "above-seven seat E none unintended no",
        "E 38B 38C 26B | E pass-always | W pass-always",
        "7S P",
    ),
    "a bid of eight is doubled": (
        "call 7S 8C X",
        "above-seven seat E called-on partner-has-called no unintended no",
        "E 38B 38C 38D | E pass-always | W pass-always",
        "7S",
    ),
    "declarer calls after the end": (
        "call 1S P P P 4S",
        "after-the-end seat N defends no",
        "N 39A 39B",
        "1S P P P",
    ),
    "a defender passes after the end": (
        "call 1S P P P E:P",
        "after-the-end seat E defends yes call-type pass",
        "E 39A 39B",
        "1S P P P",
    ),
}


@pytest.mark.parametrize(("record", "told", "left", "stands"), BOTH_WAYS.values(), ids=BOTH_WAYS)
def test_the_calls_and_a_report_come_to_the_same(record, told, left, stands):
    report = f"{CHANGE if told[0].isupper() else INADMISSIBLE} {told}"
    for lines in (record, report):
        assert table(lines, last=True).split(" | turn")[0].split(" | N may lead")[0] == left
    assert standing(record) == stands


@pytest.mark.parametrize("record", [each[0] for each in BOTH_WAYS.values()], ids=BOTH_WAYS)
def test_a_record_is_written_as_it_was_read(record):
    deal = case(record).assessment.deal
    assert case_of(*writer.lines(deal)).assessment.deal.record[2:] == deal.record[2:]


# Law 25


def test_a_lapse_of_concentration_is_no_slip():
    """Commentary 25: opener passes a splinter, believing for a moment that game has been bid."""
    lines = f"call 1H P 4C P P; {CHANGE} N none unintended no changed no"
    assert (table(lines, last=True), standing(lines)) == ("N 25A2 | turn E", "1H P 4C P P")


def test_a_record_says_that_it_takes_a_changed_call_as_meant():
    assert "25A" in noted("call 1H N:1S", "assumed")
    assert not noted("call 1H N:1S; found unintended no", "assumed")


def test_a_slip_is_put_right_after_the_next_player_has_called():
    lines = f"call 1H 1S; {CHANGE} N none unintended yes"
    assert table(lines) == "turn N"
    assert "East may take back" in words(lines)
    assert table(f"{lines}; call 1S 2S P P P", last=True) == "N 25A | turn S"


def test_a_slip_in_the_last_pass_reopens_the_auction():
    lines = "call P P P P W:1S; found unintended yes"
    assert (table(lines), summary(case(lines))["contract"]) == ("turn N", None)


@pytest.mark.parametrize(("when", "left"), [("partner-called", "25A4"), ("after-the-lead", "25A5")])
def test_a_slip_can_come_too_late(when, left):
    assert table(f"{CHANGE} N {when} changed no", last=True) == f"N {left}"


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("call 1S 2H E:1H; found unintended yes", "E 27 | S may accept"),
        ("call 1S 2H E:1H P; comparable no", "E 27A1 | turn W"),
        ("call 1S 2H E:XX; found unintended yes", "E 36B1 36B2 | W pass-always | turn E"),
    ],
)
def test_the_new_call_is_subject_to_its_own_law(lines, left):
    assert table(lines, last=True) == left


# Laws 36 to 39


def test_an_inadmissible_double_is_left_out_of_the_contract():
    assert summary(case("call 1S P X; found after-the-lead; call P P P"))["contract"] == "1S"


def test_a_bar_for_the_whole_auction_outlasts_a_call_that_stands():
    lines = f"{WEST_IS_BARRED}; call 1S 2H; call N:2S"
    assert table(lines, last=True) == "W 37A | W pass-always | turn E"


def test_a_defenders_bid_after_the_end_restricts_the_lead_unless_it_is_called_over():
    assert table("call 1S P P P N:P W:2H") == "N may lead forbid S H D C"
    assert table("call 1S P P P N:P W:2H P") == "turn E"


# Law 26


def test_the_suits_that_were_specified_cannot_be_forbidden():
    """Commentary 26: East's natural overcall and his double show hearts and clubs."""
    calls = "call E:2H; refuse; call 1NT 2H; comparable no; call 2NT P 3C P 3D P P X P P P"
    assert table(calls) == "S may lead forbid S H D C"
    assert "Which suits" in noted(calls, "missing")
    assert table(lines := f"{calls}; specified E H C") == "S may lead forbid S D"
    assert not noted(lines, "missing")
    assert table(f"{lines}; lead forbid D") == "W lead-forbidden D | turn W"
    assert "may not use what the withdrawn call" in words(f"{lines}; lead forbid D")


@pytest.mark.parametrize("choice", ["lead forbid H", "lead demand S", "lead forbid S D"])
def test_declarer_forbids_one_unspecified_suit_and_demands_none(choice):
    with pytest.raises(api.Refused):
        case(f"{WEST_IS_TO_LEAD}; specified E H; {choice}")


def test_a_comparable_call_leaves_the_lead_free():
    """Commentary 26: the overcall shows the same two-suiter as the opening out of turn."""
    assert table("call E:2H; refuse; call 1NT 2H; comparable yes; call 3S P 4S P P P") == "turn W"


def test_a_call_that_specified_every_suit_leaves_none_to_forbid():
    """Commentary 26: East opened with a three-suiter, and later had to pass in place of a bid."""
    lines = "call P 2D 3D P P 2H; refuse; call P; comparable no; specified E S H D C"
    assert table(lines) == "turn W"
    assert "all four suits" in words(lines)


def test_offenders_who_declare_are_not_restricted():
    assert table("call 1D 1C; refuse; call 2H; comparable no; call P P P") == "turn S"


def test_the_ban_waits_for_partners_first_lead():
    assert table(lines := f"{EAST_IS_TO_WAIT}; specified W D") == "turn W"
    assert table(lines := f"{lines}; play H8 H4 HQ H2") == "S may lead forbid S H C"
    assert table(f"{lines}; lead forbid H") == "E lead-forbidden H | turn E"


def test_breaking_the_ban_is_a_revoke_for_as_long_as_he_keeps_the_lead():
    lines = f"{WEST_IS_TO_LEAD}; lead forbid H"
    assert "open revoke W" in table(f"{lines}; play H8")
    assert "open revoke W" in table(f"{lines}; play CK C3 C9 C2 H8")
    assert table(f"{lines}; play D5 DK D9 D3") == "turn N"


def test_a_lead_with_no_choice_recorded_ends_the_ban():
    assert table(lines := f"{WEST_IS_TO_LEAD}; play CK C3 C9 C2") == "turn W"
    assert "26B" in noted(lines, "assumed")


def test_declarer_chooses_again_if_the_suit_turns_out_to_be_specified():
    lines = f"{WEST_IS_TO_LEAD}; lead forbid H; specified E H"
    assert table(lines) == "S may lead forbid S D C"
    assert table(f"{lines}; lead forbid C") == "W lead-forbidden C | turn W"


def test_the_ban_outlasts_a_lead_out_of_turn_and_comes_on_top_of_a_penalty_card():
    assert table(lines := f"{WEST_IS_TO_LEAD}; specified E C; play E:HQ") == "S may accept"
    assert table(lines := f"{lines}; refuse") == "E:HQ | S may lead forbid S H D"
    assert table(lines := f"{lines}; lead forbid D") == (
        "E:HQ | W lead-forbidden D | S may lead demand H"
    )
    assert table(f"{lines}; lead forbid H") == "W lead-forbidden D | W lead-forbidden H | turn W"


def test_a_later_call_knows_of_the_bar_and_the_ban():
    told = " ".join(calls.in_force(case(BAN_WAITS).assessment.deal))
    assert "West must pass" in told
    assert "If West defends" in told
    assert table(lines := f"{BAN_WAITS}; {LATER} first-lead declarer S has-led no") == "specified?"
    assert table(lines := f"{lines}; specified E H C") == "S may lead forbid S D"
    assert table(lines := f"{lines}; lead forbid S") == "W lead-forbidden S | turn W"
    assert "If West defends" not in " ".join(calls.in_force(case(lines).assessment.deal))
    assert len(summary(case(lines))["irregularities"]) == 1


def test_a_call_for_something_else_brings_up_the_ban():
    lines = f"{BAN_WAITS}; irregularity opening-lead seat E none; refuse; found card HQ"
    assert table(lines := f"{lines}; specified E H") == "E:HQ | S may lead forbid S D C"
    assert table(f"{lines}; lead forbid C; lead demand H") == (
        "W lead-forbidden C | W lead-demanded H | turn W"
    )


def test_a_reported_ban_reaches_the_cards_once_the_contract_is_known():
    lines = f"{HANDS}; {BAN_WAITS}; contract 4S S; specified E C; lead forbid H; play H8"
    assert "open revoke W" in table(lines)


def test_no_choice_is_left_once_play_is_over():
    assert table(f"{HANDS}; {BAN_WAITS}; contract 4S S; result 10") == ""


def test_a_contract_given_for_the_score_alone_opens_no_choice():
    assert table(f"{BAN_WAITS}; contract 4S S") == ""


# Law 24


@pytest.mark.parametrize(
    ("told", "left", "on_lead"),
    [
        ("dropped card H9", "E 24 24A", "E:H9 minor | turn W"),
        ("faced card H9", "E 24 24A", "E:H9 | S may lead demand H"),
        ("dropped card HT", "E 24 24B | W pass-once", "E:HT | S may lead demand H"),
        ("led card H9", "E 24 24B | W pass-once", "E:H9 | S may lead demand H"),
        (
            "two-or-more card H9 other-card D9",
            "E 24 24C | W pass-once",
            "E:H9 | E:D9 | S may lead demand H D",
        ),
        ("unseen", "E 24", "turn W"),
    ],
)
def test_a_card_exposed_in_the_auction(told, left, on_lead):
    assert table(lines := f"call 1D; {EXPOSED} none {told}", last=True) == f"{left} | turn E"
    assert table(f"{lines}; call P 1S P 4S P P P") == on_lead
    assert table(f"{lines}; call 4H P P P") == "turn S"


def test_a_second_card_bars_partner_however_low_both_are():
    lines = f"call 1D; {EXPOSED} none dropped card H9; {EXPOSED} none dropped card D9"
    assert table(lines) == "W pass-once | turn E"
    assert table(f"{lines}; call P 1S P 4S P P P") == "E:H9 | E:D9 | S may lead demand H D"


def test_the_bar_that_it_leaves_binds_the_recorded_calls_once():
    lines = f"call 1D; {EXPOSED} none dropped card HQ; call P 1S"
    assert table(f"{lines} 2C", last=True).startswith("W 37B")
    assert table(f"{lines} P 2S P P 3C", last=True) == "E 24 24B | turn N"


def test_a_later_call_finds_the_card_on_the_table():
    lines = f"{EXPOSED} none dropped card HQ; {LATER} partner-leads declarer S"
    assert table(lines, last=True) == "E 24 24B 24E | E:HQ | S may lead demand H"
    assert table(f"{lines}; lead forbid H") == "W lead-forbidden H | turn W"


@pytest.mark.parametrize(
    ("told", "left"),
    [
        ("before-the-auction", "E 16D"),
        ("none not-his-error", "E 16D"),
        ("wrong-side", "E 54E 24D"),
        ("auction-over declarer W", "E 48A"),
        ("auction-over declarer S dropped card H9", "E 49 50B 50C | E:H9 minor"),
    ],
)
def test_another_law_applies_before_the_first_call_and_after_the_last(told, left):
    """Commentary 24."""
    assert table(f"{EXPOSED} {told}", last=True) == left


@pytest.mark.parametrize(
    ("lines", "clauses"),
    [
        (f"{EXPOSED} none led card H9; contract 4S S", ["72C", "16C", "50E"]),
        ("call 7S 8C", ["72C"]),
        ("call 7S 8C X", []),
        ("call 1S P X P", []),
        ("call 1H N:2H; refuse; comparable yes", ["23C"]),
    ],
)
def test_what_the_director_looks_at_after_play(lines, clauses):
    matters = adjudications.undecided(case(lines).assessment.deal)
    assert [each.clause for each in matters] == clauses


LED_OUT_OF_TURN = {
    "record": f"{WEST_IS_TO_LEAD}; play E:HQ; refuse",
    "report": f"{BAN_WAITS}; irregularity opening-lead seat E none; refuse; found card HQ",
}


@pytest.mark.parametrize("lines", LED_OUT_OF_TURN.values(), ids=LED_OUT_OF_TURN)
def test_no_suit_is_both_demanded_and_forbidden(lines):
    demanded = f"{lines}; specified E; lead demand H"
    assert table(demanded) == "W lead-demanded H | S may lead forbid S D C"
    with pytest.raises(api.Refused, match="must be"):
        case(f"{demanded}; lead forbid H")
    for choices in ("E; lead forbid H; lead demand H", "E S D C; lead demand H"):
        assert table(f"{lines}; specified {choices}") == "W lead-demanded H | turn W"


@pytest.mark.parametrize(
    ("lines", "left", "stands"),
    [
        ("call 1H P 2H P S:3H", "S 25A | turn W", "1H P 3H"),
        ("call 1H P 2H P S:3H; refuse", "S 25A | turn W", "1H P 3H"),
        ("call 1H P 2H 2S S:1D", "S 27 | W may accept", "1H P 1D"),
        ("call 1H P P P S:2H", "S 25A | turn W", "1H P 2H"),
    ],
)
def test_a_record_shows_a_slip_that_the_next_player_has_called_over(lines, left, stands):
    lines += "; found unintended yes"
    assert (table(lines, last=True), standing(lines)) == (left, stands)


@pytest.mark.parametrize("lines", ["call 7S 8C", "call 7S 8C X", f"{WEST_IS_BARRED}; call 1S 2H"])
def test_a_bid_is_not_taken_for_the_pass_that_the_offender_owes(lines):
    with pytest.raises(api.Refused, match="record that pass first"):
        case(f"{lines}; call 7NT")
    assert standing(f"{lines}; call P 7NT").endswith("P 7NT")


@pytest.mark.parametrize(
    ("shown", "left", "on_lead"),
    [
        ("penalty E H9 minor", "E 24 24A", "E:H9 minor | turn W"),
        ("penalty E H9 minor; penalty E H9 minor", "E 24 24A", "E:H9 minor | turn W"),
        ("penalty E HQ", "E 24 24B | W pass-once", "E:HQ | S may lead demand H"),
        ("play E:H9", "E 24 24B | W pass-once", "E:H9 | S may lead demand H"),
        (
            "penalty E H9 minor; penalty E D9 minor; penalty E C9 minor",
            "E 24 24C | W pass-once",
            "E:H9 | E:D9 | E:C9 | S may lead demand H D C",
        ),
    ],
)
def test_a_record_shows_any_number_of_cards_exposed_in_the_auction(shown, left, on_lead):
    assert table(lines := f"{HANDS}; call 1D; {shown}", last=True) == f"{left} | turn E"
    assert table(f"{lines}; call P 1S P 4S P P P") == on_lead


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (f"{HANDS}; call 1D; {EXPOSED} none dropped card SA", "East does not hold"),
        (f"{HANDS}; call 1D; play E:SA", "East does not hold"),
        ("call 1D 1C; refuse; call P 1S P 4S P P P; lead forbid H", "“comparable” is needed"),
        (f"{BAN_WAITS}; contract 4S S; lead forbid H", "West is about to lead"),
        ("call 1S 1H; accept; refuse", "Nobody has the option"),
    ],
)
def test_a_refusal_says_what_is_wrong(lines, message):
    with pytest.raises(api.Refused, match=message):
        case(lines)
