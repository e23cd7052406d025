"""Leads out of turn, premature cards, and playing on after either (Laws 47E1 and 53 to 60)."""

import pytest

from renonce.adapters import api
from renonce.adapters.application.summary import summary
from renonce.adapters.formats.table import writer
from renonce.adapters.wording import read_out
from renonce.domain.deal import adjudications

from support import FOUR_SPADES, case_of, notes

SOUTH_LEADS = "play H8 H4 H9 HK"
EAST_LEADS = "play H8 H4 HQ H2"
DUMMY_LEADS = "play H8 HA H9 H2"
WEST_LEADS = f"{SOUTH_LEADS} C2 CK C3 C9"
BEFORE_PARTNER = f"{SOUTH_LEADS}; play D3 E:DJ"
EAST_IS_VOID = "deal N:.2.32.2 32..4.3 .3.65.4 .AK.7.5; won 6; contract 4S S; play W:HA H2"
LAST_TRICK = "deal N:..A.2 ..K.3 A.2.. .AK..; won 9; contract 3NT S; play N:DA DK H2 HK"
WRONG_LEAD = "irregularity lead-out-of-turn declarer S seat"
TOO_SOON = "irregularity premature-play declarer S seat"


def case(lines):
    setting = () if lines.startswith(("deal", "irregularity", "contract")) else FOUR_SPADES
    return case_of(*setting, *lines.split("; "))


def table(lines):
    """Return the clauses of each irregularity, and then all that the table is left with."""
    ruled = summary(case(lines))
    found = [" ".join([each["seat"], *each["clauses"]]) for each in ruled["irregularities"]]
    found += (f"{each['seat']}:{each['card']}" for each in ruled["penalty_cards"] if each["major"])
    found += (" ".join(each.values()) for each in ruled["restrictions"])
    found += (f"{each['status']} revoke {each['seat']}" for each in ruled["revokes"])
    if choice := ruled["choice"]:
        found.append(f"{choice['by']} may {choice['options'][0]}")
    return " | ".join([*found, *([f"turn {ruled['turn']}"] if ruled["turn"] else [])])


def words(lines):
    return " ".join(read_out.instructions(case(lines).assessment))


# Each row has the lines with the cards, those of a report, and what both must come to.
BOTH_WAYS = {
    "an opening lead": (
        "play E:HQ",
        "irregularity opening-lead seat E none",
        "E 54 | S may accept",
    ),
    "accepted": (
        "play E:HQ; accept",
        "irregularity opening-lead seat E none; accept",
        "E 54 54B | turn S",
    ),
    "declarer spreads": (
        "play E:HQ; spread",
        "irregularity opening-lead seat E none; spread",
        "E 54 54A | turn S",
    ),
    "dummy starts to go down": (
        "play E:C9; dummy-seen",
        "irregularity opening-lead seat E dummy-seen",
        "E 54C | turn S",
    ),
    "declarer starts to go down": (
        "play E:D9; found hand-shown",
        "irregularity opening-lead seat E hand-shown",
        "E 54A | turn S",
    ),
    "led face down": (
        "play E:S6; found face-down",
        "irregularity opening-lead seat E face-down",
        "E 41A | turn W",
    ),
    "told to lead": (
        "play E:HQ; misled",
        "irregularity opening-lead seat E misled",
        "E 47E1 | turn W",
    ),
    "the defenders differ, and the next hand accepts": (
        f"{SOUTH_LEADS}; play N:DK; refuse W; accept E",
        f"{WRONG_LEAD} N due S none; refuse W; accept E",
        "N 55A 53A | turn E",
    ),
    "the defenders differ, and the next hand refuses": (
        f"{SOUTH_LEADS}; play N:DK; refuse E; accept W",
        f"{WRONG_LEAD} N due S none; refuse E; accept W",
        "N 55A 55B2 | turn S",
    ),
    "declarer leads at a defender's turn": (
        f"{EAST_LEADS}; play S:D3; refuse",
        f"{WRONG_LEAD} S due E none; refuse",
        "S 55A 55B1 | turn E",
    ),
    "the next hand was making his own lead": (
        f"{EAST_LEADS}; play N:D2 E:CQ; found meant leading",
        f"{WRONG_LEAD} N due E played-on meant leading",
        "N 53B | turn S",
    ),
    "the hand on the right makes his own lead": (
        f"{EAST_LEADS}; play S:D3 E:CQ",
        f"{WRONG_LEAD} S due E right-played meant leading",
        "S 53B | turn S",
    ),
    "declarer makes his own lead": (
        f"{SOUTH_LEADS}; play W:C4 S:D3",
        f"{WRONG_LEAD} W due S right-played meant leading",
        "W 53B | turn W",
    ),
    "he leads after attention has been drawn": (
        f"{EAST_LEADS}; play S:D3; attention W; play E:CQ",
        f"{WRONG_LEAD} S due E right-played meant following; found card CQ suit-led D",
        "S 53C | E 57A | E:CQ | S may require highest",
    ),
    "the wrong defender follows": (
        f"{SOUTH_LEADS}; play N:D2 W:D8",
        f"{WRONG_LEAD} N due S right-played; found card D8 suit-led D",
        "N 53C | W 57A | W:D8 | S may require highest",
    ),
    "a defender leads at declarer's turn": (
        f"{SOUTH_LEADS}; play E:C9; refuse",
        f"{WRONG_LEAD} E due S none; refuse; found card C9",
        "E 56 56B | E:C9 | turn S",
    ),
    "both defenders lead": (
        f"{WEST_LEADS}; play E:D9 W:S2",
        f"{WRONG_LEAD} E due W partner-played",
        "E 56 | S may accept",
    ),
    "both lead, and the first is accepted": (
        f"{WEST_LEADS}; play E:D9 W:S2; accept",
        f"{WRONG_LEAD} E due W partner-played; accept; found partners-card S2",
        "E 56 56A 53A 60C | W:S2 | turn S",
    ),
    "both lead, and the first is refused": (
        f"{WEST_LEADS}; play E:D9 W:S2; refuse",
        f"{WRONG_LEAD} E due W partner-played; refuse; found card D9",
        "E 56 56B | E:D9 | turn N",
    ),
    "both lead at declarer's turn": (
        f"{SOUTH_LEADS}; play E:D9 W:S2; refuse",
        f"{WRONG_LEAD} E due S partner-played; refuse; found partners-card S2 card D9",
        "E 56 56B 60C | W:S2 | E:D9 | turn S",
    ),
    "the last trick": (
        f"{LAST_TRICK}; play S:SA",
        f"{WRONG_LEAD} S due N last-trick",
        "S 53A | turn N",
    ),
    "leading before partner has played": (
        f"{EAST_IS_VOID} W:HK",
        f"{TOO_SOON} W haste next-trick none card HK suit-led H",
        "W 57A | W:HK | S may require highest",
    ),
    "playing before partner": (
        BEFORE_PARTNER,
        f"{TOO_SOON} E haste before-partner none card DJ suit-led D",
        "E 57A | E:DJ | S may require highest",
    ),
    "leading after partner, but before declarer has played": (
        "play H8 H4 HQ; early-lead E CQ",
        f"{TOO_SOON} E haste next-trick-after-partner none",
        "E 56 | S may accept",
    ),
    "declarer leads before a defender has played": (
        f"{SOUTH_LEADS}; play SA S2 S3; early-lead S SQ",
        f"{TOO_SOON} S next-lead",
        "S 55A | EW may accept",
    ),
}
EAST_IS_EARLY = "play H8 H4 HQ; early-lead E CQ"
SOUTH_IS_EARLY = f"{SOUTH_LEADS}; play SA S2 S3; early-lead S SQ"


@pytest.mark.parametrize("situation", BOTH_WAYS)
def test_the_cards_and_a_report_come_to_the_same(situation):
    with_the_cards, reported, expected = BOTH_WAYS[situation]
    assert (table(with_the_cards), table(reported)) == (expected, expected)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("play E:HQ; refuse", "E 54 54D | E:HQ | S may lead demand"),
        ("play E:HQ; refuse; lead demand H", "E 54 54D | W lead-demanded H | turn W"),
        ("play E:HQ; refuse; lead forbid H", "E 54 54D | W lead-forbidden H | turn W"),
        ("play E:HQ; refuse; lead free", "E 54 54D | E:HQ | turn W"),
        (
            "play E:HQ; refuse; lead free; play CK C3 C9 C2",
            "E 54 54D | E:HQ | S may lead demand",
        ),
        ("play E:HQ; refuse; dummy-seen", "E 54C | turn S"),
        ("play E:HQ; found hand-shown dummy-seen", "E 54C | turn S"),
        ("play E:HQ S:HK; misled", "E 47E1 | turn W"),
        ("play E:DJ; accept; play N:DQ", "E 54 54B | N 54B2 57C3 | turn S"),
        ("play E:DJ N:DQ", "E 54B | N 54B2 57C3 | turn S"),
        ("play E:DJ N:C3", "E 54B | N 54B2 57C3 | open revoke N | turn S"),
        ("play N:DK", "N 54E | turn W"),
        ("play E:HQ; refuse; lead free; play N:DK", "E 54 54D | N 55A | E:HQ | EW may accept"),
        (f"{EAST_LEADS}; play N:D2 E:D9", "N 53A 60A1 | turn S"),
        (f"{EAST_LEADS}; play S:D3 E:CQ CA C4 C3", "S 53B | turn S"),
        (f"{EAST_LEADS}; play S:D3 E:D9 W:D5 N:D2", "S 53A 60A1 | turn E"),
        (f"{SOUTH_LEADS}; play N:D2 S:D3 W:D8", "N 53C | W 57C1 | turn E"),
        (f"{SOUTH_LEADS}; play N:D2 S:D3; refuse", "N 55A 55B2 | turn S"),
        (f"{WEST_LEADS}; play E:D9 W:S2 S:DA", "E 53A 60A1 60C | W:S2 | turn W"),
        (f"{WEST_LEADS}; play W:S2 E:D9; same-moment", "E 58A 57D | E:D9 | turn N"),
        (f"{DUMMY_LEADS}; play S:D3; refuse; play W:S2", "S 55A 55B2 | W 60B | W:S2 | turn N"),
        (f"{SOUTH_LEADS}; play D3 N:D2 E:DJ", "N 57C3 | E 57C1 | turn W"),
        (f"{BEFORE_PARTNER}; found dummy-prompted", "E 57C2 | turn W"),
        (f"{BEFORE_PARTNER}; misled", "E 47E1 | turn W"),
        (f"{BEFORE_PARTNER} D5", "E 57A | E:DJ | S may require highest"),
        (f"{BEFORE_PARTNER} D5 D2", "E 60A1 | turn E"),
        (f"{BEFORE_PARTNER} D8; require highest", "E 57A | E:DJ | turn N"),
        (
            f"{BEFORE_PARTNER} D5; require highest",
            "E 57A | E:DJ | W:D5 | W play-highest | turn W",
        ),
        (f"{BEFORE_PARTNER}; require lowest; play D5 D2 DJ", "E 57A | turn E"),
        ("play H8 E:HQ", "E 57D | turn N"),
        ("play H8 E:C9", "E 57D | E:C9 | turn N"),
        ("play H8 E:C9 H4 H9 HK", "E 57D | E:C9 | turn S"),
        ("play H8 E:C9 H4 HK", "E 60A1 | open revoke E | turn S"),
        (f"{SOUTH_LEADS}; play D3 D5 E:C9 DK D9", "E 57D | E:C9 | turn N"),
        ("play S2 S3 W:S7 S4 SA", "W 57A | W:S7 | turn S"),
        ("play S2 S3 W:S7 S4 SA N:S8", "W 60A1 | turn E"),
        (f"{EAST_IS_EARLY}; refuse; play HK", "E 56 56B | E:CQ | turn S"),
        (f"{EAST_IS_EARLY}; accept; play HK CA", "E 56 56A 53A | turn W"),
        (f"{EAST_IS_EARLY}; play HK CA", "E 60A1 | turn W"),
        (f"{EAST_IS_EARLY}; misled; play HK", "E 47E1 | turn S"),
        ("play H8 H4 HQ; early-lead W C4; play HK", "W 56 | S may accept"),
        (
            "play H8 H4 S4; early-lead E CQ; refuse",
            "E 56 56B | E:CQ | established revoke E | turn S",
        ),
        ("play H8 H4; early-lead W C4", "W 57A | W:C4 | S may require highest"),
        (f"{SOUTH_IS_EARLY}; accept E; refuse W; play S4", "S 55A 55B1 | turn S"),
        (f"{SOUTH_IS_EARLY}; accept; play S4", "S 55A 53A | turn W"),
        (
            "penalty E HQ; play CK; early-lead W CK; lead forbid H",
            "E 49 50B | W 49 50B | W:CK | W lead-forbidden H | turn W",
        ),
    ],
)
def test_what_the_cards_come_to(lines, expected):
    assert table(lines) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "irregularity opening-lead seat E none; refuse; found card HQ; lead forbid H",
            "E 54 54D 50D2 50D2a | W lead-forbidden H | turn W",
        ),
        (f"{TOO_SOON} N before-declarer", "N 54B2 57C3"),
        ("contract 4S N; result 9; irregularity opening-lead seat E none; spread", "E 54 54A"),
        (f"{TOO_SOON} S none", "S 57C3"),
        (f"{TOO_SOON} S played-on", "S 60A1"),
        (f"{TOO_SOON} N next-lead; refuse", "N 55A 55B1"),
        (f"{TOO_SOON} E haste next-trick-after-partner none card C9; refuse", "E 56 56B | E:C9"),
        (f"{TOO_SOON} E haste before-partner both-hands", "E 57C1"),
        (f"{TOO_SOON} E haste before-partner dummy-prompted", "E 57C2"),
        (f"{TOO_SOON} E haste before-partner played-on", "E 60A1"),
        (f"{TOO_SOON} E haste before-opponent none legality legal", "E 57D"),
        (f"{TOO_SOON} E haste before-opponent none legality illegal card C9", "E 57D | E:C9"),
        (f"{WRONG_LEAD} E due W played-on", "E 53A 60A1"),
        (f"{WRONG_LEAD} W due N after-refusal card S2", "W 60B | W:S2 | turn N"),
        (f"{WRONG_LEAD} E due W at-once legality illegal card D9", "E 58A 57D | E:D9"),
        (
            f"{WRONG_LEAD} E due S at-once card D9 suit-led C",
            "E 58A 57A | E:D9 | S may require highest",
        ),
        (f"{WRONG_LEAD} E due N at-once", "E 58A | turn S"),
    ],
)
def test_what_a_report_comes_to(lines, expected):
    assert table(lines) == expected


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("play E:HQ", "five options|play second|North then declares|forbid it|what he likes"),
        ("play E:S6", "If West has led face down, that card first goes back"),
        ("play E:HQ W:S2", "three options|West's card is then|West's lead then stands"),
        ("play E:HQ; misled", "nobody may accept it|may not use what it has seen"),
        (f"{SOUTH_LEADS}; play N:DK", "Either defender|If you two differ, East decides"),
        (EAST_IS_EARLY, "finished first|major penalty card"),
        (SOUTH_IS_EARLY, "finished first|goes back with no penalty|West decides"),
        (BEFORE_PARTNER, "highest|lowest|require it or forbid it|Following suit comes first"),
    ],
)
def test_every_option_is_explained_before_the_choice(lines, said):
    assert [each for each in said.split("|") if each not in words(lines)] == []


@pytest.mark.parametrize("lines", ["play E:HQ; spread", "play E:HQ; found hand-shown"])
def test_dummy_declares_once_declarer_spreads_his_hand(lines):
    assert summary(case(lines))["declarer"] == "N"
    assert summary(case(f"{lines}; misled"))["declarer"] == "S"


@pytest.mark.parametrize("option", ["accept", "refuse"])
def test_declarers_line_is_looked_at_again_whatever_the_defenders_chose(option):
    deal = case(f"{SOUTH_LEADS}; play N:SK; {option} E").assessment.deal
    assert [each.clause for each in adjudications.matters(deal)] == ["55C"]


def test_what_the_player_on_lead_meant_is_named_as_assumed():
    followed = f"{EAST_LEADS}; play N:D2 E:CQ"
    assert "`found meant leading`" in notes(summary(case(followed)), "assumed")
    assert not notes(summary(case(f"{followed}; found meant following")), "assumed")


def test_a_lead_option_may_follow_an_opening_lead_by_the_wrong_side():
    assert table("penalty E HQ; play N:DK; lead forbid H").endswith("W lead-forbidden H | turn W")


def test_a_choice_that_a_premature_card_hid_is_open_once_that_card_goes_back():
    lines = "penalty W C4; play H8 E:C9"
    assert table(lines).endswith("S may accept")
    assert table(f"{lines}; accept").endswith("turn N")


def test_a_proper_lead_over_a_wrong_one_is_ruled_on_like_any_other():
    assert table(f"{EAST_LEADS}; penalty E S4; play S:D3 E:CQ; refuse").endswith(
        "E:CQ | corrected revoke E | turn S"
    )


@pytest.mark.parametrize("rest", ["HA C2 C3", "C2 C3 SA HA", "W:HA N:C2 E:C3"])
def test_the_last_trick_goes_as_if_the_right_hand_had_led(rest):
    assert summary(case(f"{LAST_TRICK}; play S:SA {rest}"))["table"]["tricks"] == 10


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        ("play W:C4", "established"),
        ("play W:C4; refuse", "established"),
        ("play W:C4; misled", "open"),
        ("play W:C4; refuse; misled", "open"),
    ],
)
def test_a_lead_out_of_turn_establishes_a_revoke_unless_he_was_told_to_lead(lines, status):
    assert summary(case(f"play H8 H4 S4 H2; {lines}"))["revokes"][0]["status"] == status


def test_a_lead_before_the_trick_is_complete_establishes_a_revoke():
    assert "established revoke W" in table(f"{SOUTH_LEADS}; play D3 C4 W:C6")


@pytest.mark.parametrize(
    ("start", "demand", "lawful", "revoke"),
    [
        (BEFORE_PARTNER, "highest", "D8", "D7"),
        (BEFORE_PARTNER, "lowest", "D5", "D7"),
        (BEFORE_PARTNER, "suit C", "D7", "C4"),
        (f"{EAST_IS_VOID} W:HK", "suit S", "S2", "C3"),
        (f"{EAST_IS_VOID} W:HK", "not-suit S", "C3", "S2"),
    ],
)
def test_to_ignore_declarers_demand_is_a_revoke(start, demand, lawful, revoke):
    bound = f"{start}; require {demand}"
    assert "revoke" not in table(f"{bound}; play {lawful}")
    assert "open revoke" in table(f"{bound}; play {revoke}")
    seat = summary(case(bound))["turn"]
    assert "corrected revoke" in table(f"{bound}; play {revoke}; correct {seat} {lawful}")


def test_a_partner_who_cannot_comply_plays_any_legal_card():
    assert "revoke" not in table(f"{EAST_IS_VOID} W:HK; require highest; play C3")


def test_a_demand_outranks_his_own_penalty_card_and_lasts_one_trick():
    bound = f"{SOUTH_LEADS}; penalty W D5; play D3 E:DJ; require highest; play D8 DK DJ"
    assert "revoke" not in table(f"{bound} DQ D9 D4 D5")


def test_without_the_hands_a_correction_shows_that_a_demand_was_ignored():
    lines = f"contract 4S S; {BEFORE_PARTNER}; require highest; play D5; correct W D8"
    assert "corrected revoke W" in table(lines)


def test_a_lead_restriction_outlives_a_lead_out_of_turn():
    passed_over = "penalty E DJ; lead demand D; play E:CQ C2 CK C3"
    assert table(passed_over).endswith("W lead-demanded D | turn W")
    assert "open revoke W" in table(f"{passed_over} H8")
    assert table(f"{passed_over} D5").endswith("60A1 | turn N")


def test_a_restriction_on_the_opening_lead_binds_the_cards_entered_after_a_report():
    reported = "irregularity opening-lead seat E none; refuse; found card HQ; lead forbid H"
    assert "open revoke W" in table(f"table 3; {reported}; play H8")


def test_a_reported_restriction_is_lifted_when_another_player_is_on_lead():
    bound = f"{TOO_SOON} E haste before-partner none card DJ suit-led D; require highest"
    assert "play-highest" in table(bound)
    assert "play-highest" not in table(f"{bound}; {WRONG_LEAD} N due S none; refuse")


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("play E:HQ; penalty E HQ", "play E:HQ; refuse"),
        (f"{SOUTH_LEADS}; play E:C9; penalty E C9", f"{SOUTH_LEADS}; play E:C9; refuse"),
        (f"{BEFORE_PARTNER}; penalty E DJ", BEFORE_PARTNER),
        ("penalty W C4; play E:HQ; early-lead E HQ", "penalty W C4; play E:HQ; refuse"),
    ],
)
def test_the_older_lines_say_the_same(older, newer):
    assert table(older) == table(newer)


@pytest.mark.parametrize(
    "lines", ["play E:HQ", BEFORE_PARTNER, "play E:HQ; penalty E HQ as-before"]
)
def test_a_deal_that_was_scored_with_no_choice_made_waits_for_nothing(lines):
    ruled = summary(case(f"{lines}; result 10"))
    assert (ruled["choice"], ruled["state"]) == (None, "final")


@pytest.mark.parametrize(
    ("lines", "tricks", "revokes"),
    [
        (f"{LAST_TRICK}; play S:SA as-before HA C2 C3", 11, []),
        ("penalty E DJ; lead demand D; play E:CQ as-before C2 CK C3 H8; result 9", 9, []),
    ],
)
def test_a_lead_stored_in_an_earlier_format_keeps_its_meaning_through_an_export(
    lines, tricks, revokes
):
    stored = case(lines)
    again = case_of(*writer.lines(stored.assessment.deal))
    for ruled in map(summary, (stored, again)):
        assert (ruled["table"]["tricks"], ruled["revokes"]) == (tricks, revokes)


def test_a_lead_to_the_last_trick_keeps_its_meaning_in_the_log(tmp_path):
    with api.Log(tmp_path / "log.db", user="Ann") as log:
        stored = log.record("new", *f"{LAST_TRICK}; play S:SA HA C2 C3".split("; "))
        assert log.show(stored["id"])["table"]["tricks"] == 10


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("play E:HQ; accept W", "The choice is for South, and not for West"),
        (f"{SOUTH_LEADS}; play E:C9; spread", "Nobody has the option"),
        ("play E:HQ S:HK; refuse S", "Nobody has the option"),
        (f"{SOUTH_LEADS}; play N:DK; accept E; refuse E", "already on record"),
        (f"{BEFORE_PARTNER}; require suit D", "must be spades, hearts or clubs"),
        (f"{SOUTH_LEADS}; play E:C9; dummy-seen", "cannot be true"),
        (f"{SOUTH_LEADS}; play E:C9; found last-trick", "cannot be true"),
        ("play H8 W:H6; same-moment", "Two cards at once from West"),
        (f"{TOO_SOON} E haste next-trick none card DJ suit-led H; require not-suit H", "must be"),
        ("play H8; misled", "no irregularity"),
        ("play H8 W:H4", "West does not hold"),
        ("play H8 H4 H9 W:H6", "already played to trick 1"),
        ("play E:HQ; dummy-seen; refuse", "Nobody has the option"),
        ("play H8 H4 H9; early-lead W H4", "North"),
        ("penalty E HQ; play CK; lead free", "before a defender leads"),
        ("penalty E HQ; play CK C3; lead forbid H", "no such choice"),
        ("penalty E HQ; lead free; play CK; lead forbid H", "no such choice"),
    ],
)
def test_the_impossible_is_refused_with_its_cause(lines, cause):
    with pytest.raises(api.Refused, match=cause):
        case(lines)


AGAIN = "play E:HQ; refuse; lead {}; play E:CQ; refuse"


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        ("demand H", "free", "E:CQ | W lead-demanded H"),
        ("demand H", "forbid C", "W lead-demanded H | W lead-forbidden C"),
        ("demand H", "demand C", "W lead-demanded C"),
        ("forbid H", "demand C", "W lead-forbidden H | W lead-demanded C"),
    ],
)
def test_a_further_penalty_card_gives_declarer_another_choice(first, second, left):
    assert table(AGAIN.format(first)).endswith("S may lead demand")
    assert table(f"{AGAIN.format(first)}; lead {second}").endswith(f"54D | {left} | turn W")


@pytest.mark.parametrize("rest", ["play H4; play H9; play HK", "play H4 H9 HK", "play H4 HK"])
def test_a_card_that_must_be_played_in_its_turn_may_be_recorded_again_there(rest):
    assert table(f"play H8 E:H9; {rest}") == "E 57D | turn S"


def test_it_is_not_taken_twice_before_its_turn_or_on_a_later_trick():
    for rest in ("play H9", "play H4 HK H2 H3 HA H9"):
        with pytest.raises(api.Refused, match="already played"):
            case(f"play H8 E:H9; {rest}")


@pytest.mark.parametrize("declarer", ["S", "N"])
def test_after_declarer_spreads_the_contract_may_name_either_partner(declarer):
    for start in ("irregularity opening-lead seat E none", "contract 4S S; play E:HQ"):
        assert summary(case(f"{start}; spread; contract 4S {declarer}"))["declarer"] == "N"
    with pytest.raises(api.Refused, match="Another contract"):
        case("play E:HQ; accept; contract 4S N")
