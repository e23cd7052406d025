"""Exposed cards, two cards at once, dummy's wrong card and defective tricks (Laws 45 to 67).

Each is tried from the cards, and as a director answers for it at the table. South declares,
and then each other seat does.
"""

import pytest

from renonce.adapters import api
from renonce.adapters.application.interview import Interview
from renonce.adapters.formats.table import writer
from renonce.adapters.wording import read_out

from support import FOUR_SPADES, case_of, four_spades, notes, read, ruling_only, transfers
from support.seats import from_every_seat

CONTRACT = ("board 1", "contract 4S S")


def played(lines):
    return from_every_seat(*FOUR_SPADES, *lines.split("; "))


def unseen(lines):
    """Rule on a play whose hands were not recorded."""
    return from_every_seat(*CONTRACT, *lines.split("; "))


def told(*calls):
    """Rule on calls that are told without the cards. Each has its occasion, and then its facts."""
    return unseen("; ".join(f"irregularity {each}" for each in calls))


def down(ruled):
    return " ".join(f"{e['card']}{'' if e['major'] else '-minor'}" for e in ruled["penalty_cards"])


def cited(ruled):
    return ruled["irregularities"][-1]["clauses"]


def faults(ruled):
    return [(each["seat"], each["trick"], each["status"]) for each in ruled["revokes"]]


def binding(ruled):
    return [" ".join(each.values()) for each in ruled["restrictions"]]


def said(*lines):
    return " ".join(read_out.instructions(case_of(*lines).assessment))


def answered(answers):
    """Return the interview after these answers, each given to the question that comes next."""
    interview = Interview(case_of(*CONTRACT), is_kept=False)
    for answer in answers.split("; "):
        key, _, answer = answer.rpartition("=")
        interview = interview.after(interview.giving(key or interview.next_key, answer, "Misheard"))
    return interview


# Two cards at once


@pytest.mark.parametrize(
    ("findings", "led", "left"),
    [
        ("two-faces meant-card C4 kept C4", "C4", "D5-minor"),
        ("two-faces meant-card C4 kept D5", "D5", "C4"),
        ("two-faces meant-card D5 kept D5", "D5", "C4-minor"),
        ("neither-meant", None, "D5 C4"),
        ("one-face", "C4", ""),
    ],
)
def test_of_two_small_cards_the_one_left_is_minor_only_if_he_did_not_mean_it(findings, led, left):
    lines = ("play C4", f"extra-card W D5 1 {findings}")
    cards = case_of(*FOUR_SPADES, *lines).assessment.deal.played_cards()
    assert ([each.card for each in cards], down(four_spades(*lines))) == ([led] * bool(led), left)
    assert down(told(f"extra-card seat W too-late no card D5 other-card C4 {findings}")) == left


def test_declarer_picks_the_lead_when_neither_card_was_meant():
    assert "declarer picks" in said(*FOUR_SPADES, "play C4", "extra-card W D5 1 neither-meant")
    assert faults(played("play C4; extra-card W D5 1 neither-meant; play H8")) == [("W", 1, "open")]


@pytest.mark.parametrize(("kept", "left"), [("HT", "H9-minor"), ("H9", "HT")])
def test_a_ten_is_an_honour_and_declarer_may_change_his_card(kept, left):
    lines = f"play H8 H4 HT HK; extra-card E H9 1 two-faces kept {kept}; change S H2"
    assert (down(played(lines)), played(lines)["turn"]) == (left, "E")
    assert {"58B2", "58B3", "50B"} <= set(cited(played(lines)))


def test_he_is_asked_apart_what_he_meant_and_hears_the_rule_before_he_chooses():
    asked = "occasion=extra-card; E; no; two-faces; HT; H4"
    assert answered(asked).question.caution
    assert not answered(asked).words()
    assert "minor if it is below the ten" in " ".join(answered(f"{asked}; HT").question.words)
    assert set(answered(f"{asked}; HT").question.choices) == {"HT", "H4", "?"}
    assert answered("occasion=extra-card; E; no; two-faces; HT; HQ").next_key == "i1.kept"


@pytest.mark.parametrize(
    ("lines", "state"),
    [
        ("play C4; extra-card W D5 1 two-faces", "open"),
        ("play C4; penalty W D5 minor", "open"),
        ("play E:HQ; penalty E HQ", "open"),
        ("penalty E DJ as-before; early-lead W H8", "open"),
        ("penalty E DJ as-before; early-lead W H8 as-before", None),
    ],
)
def test_the_board_is_looked_at_again_unless_an_earlier_release_stored_the_card(lines, state):
    assert played(f"{lines}; result 9")["state"] == state


@pytest.mark.parametrize("lines", ["play CK E:D9", "play H8 H4 H9 HK D3 E:C9"])
def test_a_premature_card_that_goes_back_is_no_revoke(lines):
    penalty = f"{lines}; penalty E {lines[-2:]}"
    assert (faults(played(penalty)), down(played(penalty))) == ([], lines[-2:])
    assert played(f"{penalty} as-before")["revokes"][0]["status"] == "corrected"


def test_a_card_shown_after_declarers_choice_gives_another_and_lifts_nothing():
    lines = "penalty E H9; lead demand H; penalty E DJ"
    assert played(lines)["choice"]["options"][0] == "lead demand"
    assert binding(played(f"{lines}; lead free")) == ["W lead-demanded H"]
    assert faults(played(f"{lines}; lead free; play C4")) == [("W", 1, "open")]


def test_to_accept_a_lead_out_of_turn_is_to_accept_it_in_place_of_a_penalty_card():
    ruled = played("play E:HQ; refuse; play E:CQ; accept")
    assert (ruled["choice"], ruled["turn"], down(ruled)) == (None, "S", "HQ")


@pytest.mark.parametrize(("gone", "left"), [("H9", "DQ C3"), ("C3 H9", "DQ"), ("H9 DQ", "C3")])
def test_of_three_penalty_cards_any_may_have_gone(gone, left):
    ruled = told(
        "exposed-card seat E several card H9 other-card DQ partner-to-lead no",
        "exposed-card seat E dropped card C3 still-down yes partner-to-lead no",
        f"penalty-card partner-leads still-down no gone {gone}",
    )
    assert (down(ruled), len(ruled["irregularities"])) == (left, 2)


def test_a_card_played_twice_is_recorded_once_and_reported():
    ruled = played("play H8 H4 H9 HK H2 H3 HA ?; irregularity no-card seat E played-twice")
    assert (cited(ruled), ruled["revokes"], ruled["state"]) == (["67B3"], [], "open")


def test_declarer_plays_either_of_his_two_cards_and_pays_nothing():
    ruled = played("play H8 H4 HQ H2; extra-card S HK 1 two-faces kept HK")
    assert (down(ruled), ruled["turn"]) == ("", "S")


# Exposed cards and penalty cards


@pytest.mark.parametrize(("card", "is_a_revoke"), [("SK", False), ("S5", False), ("S8", True)])
def test_a_minor_penalty_card_comes_before_other_small_ones_of_its_suit(card, is_a_revoke):
    ruled = unseen(f"penalty E S5 minor; play S2 S3 {card}")
    assert bool(ruled["revokes"]) is is_a_revoke


def test_a_minor_penalty_card_binds_neither_a_discard_nor_partners_lead():
    assert unseen("penalty E S5 minor; play H2 H3 C2")["revokes"] == []
    assert unseen("penalty E S5 minor")["choice"] is None
    later = told("exposed-card seat E dropped card S5", "penalty-card partner-leads")
    assert (later["choice"], down(later), len(later["irregularities"])) == (None, "S5-minor", 1)


@pytest.mark.parametrize(
    ("since", "left"),
    [("still-down yes partner-to-lead no", "S5 D3"), ("still-down no", "D3-minor")],
)
def test_a_second_card_makes_both_major_while_the_first_is_down(since, left):
    calls = ("exposed-card seat E dropped card S5", f"exposed-card seat E dropped card D3 {since}")
    assert down(told(*calls)) == left
    assert down(unseen("penalty E S5 minor; penalty E D3 minor")) == "S5 D3"


def test_the_same_card_told_again_is_still_one_card():
    call = "exposed-card seat E dropped card S5"
    assert down(told(call, f"{call} still-down yes")) == "S5-minor"


@pytest.mark.parametrize(
    ("facts", "clause", "left"),
    [
        ("seat S", "48A", ""),
        ("seat N", "48A", ""),
        ("seat E on-purpose card SQ", "49", "SQ"),
        ("seat E on-purpose card S2", "49", "S2"),
        ("seat E dropped card ST", "50B", "ST"),
        ("seat W excused", "50", ""),
        ("seat W unseen", "50", ""),
    ],
)
def test_who_exposed_it_and_how_decides_what_it_costs(facts, clause, left):
    ruled = told(f"exposed-card {facts}")
    assert (clause in cited(ruled), down(ruled)) == (True, left)
    assert ruled["state"] == ("open" if left else "final")


def test_a_dropped_card_that_nobody_can_name_is_not_guessed_to_be_major():
    ruled = told("exposed-card seat E dropped card ?")
    assert (down(ruled), ruled["question"]["point"]) == ("", "card")


BOTH_DOWN = "penalty W SJ; penalty E S7"
BOTH_TOLD = (
    "exposed-card seat W on-purpose card SJ partner-to-lead no",
    "exposed-card seat E on-purpose card S7 partner-to-lead yes",
)


@pytest.mark.parametrize(
    ("option", "left", "lawful", "unlawful"),
    [("forbid S", "SJ", "H2", "SJ"), ("demand S", "SJ", "SJ", "S2"), ("free", "SJ S7", "SJ", "H2")],
)
def test_with_a_card_on_each_side_declarers_choice_comes_first(option, left, lawful, unlawful):
    assert unseen(BOTH_DOWN)["turn"] is None
    chosen = f"{BOTH_DOWN}; lead {option}"
    assert (
        down(unseen(chosen)) == down(told(BOTH_TOLD[0], f"{BOTH_TOLD[1]}; lead {option}")) == left
    )
    assert faults(unseen(f"{chosen}; play {lawful}")) == []
    assert faults(unseen(f"name W H2; {chosen}; play {unlawful}")) == [("W", 1, "open")]


def test_declarer_hears_of_the_leaders_own_card_before_he_chooses():
    assert "50D1b" in said(*CONTRACT, *(f"irregularity {each}" for each in BOTH_TOLD))


@pytest.mark.parametrize(
    ("option", "left", "bound"),
    [
        ("demand H", "DQ", ["W lead-demanded H"]),
        ("forbid D", "H9", ["W lead-forbidden D"]),
        ("forbid H D", "", ["W lead-forbidden H", "W lead-forbidden D"]),
        ("free", "H9 DQ", []),
    ],
)
def test_of_two_suits_only_the_cards_in_a_suit_named_are_picked_up(option, left, bound):
    first = "exposed-card seat E several card H9 other-card DQ partner-to-lead no"
    for ruled in (
        unseen(f"penalty E H9; penalty E DQ; lead {option}"),
        told(first, f"penalty-card partner-leads still-down yes; lead {option}"),
    ):
        assert (down(ruled), sorted(binding(ruled)), ruled["turn"]) == (left, sorted(bound), "W")


def test_a_later_call_offers_only_the_suits_of_the_cards_that_are_still_down():
    first = "occasion=exposed-card; E; several; H9; DQ; no"
    asked = answered(f"{first}; occasion=penalty-card; partner-leads; no; H9")
    assert list(asked.question.choices) == ["lead demand D", "lead forbid D", "lead free"]


@pytest.mark.parametrize(
    ("first", "since", "bound"),
    [
        ("demand H", "", []),
        ("forbid H", "kept-the-lead yes", ["W lead-forbidden H"]),
        ("forbid H", "kept-the-lead no", []),
    ],
)
def test_at_his_next_lead_a_demand_is_over_and_a_ban_lasts_if_he_kept_the_lead(first, since, bound):
    two = f"exposed-card seat E several card H9 other-card DQ partner-to-lead yes; lead {first}"
    assert binding(told(two, f"penalty-card partner-leads {since}; lead free")) == bound


def test_a_demand_that_cannot_be_met_costs_nothing_and_is_not_made_again():
    ending = ("deal N:32.3.. 4.2..K 65.4.. AK.A..", "contract 3NT S", "play W:SA S2 S4 S5")
    ruled = from_every_seat(*ending, "penalty E CK", "lead demand C", "play SK")
    assert (ruled["revokes"], down(ruled), ruled["choice"]) == ([], "", None)
    assert faults(played("penalty E CQ; lead demand C; play H8")) == [("W", 1, "open")]
    assert "no revoke" in said(*CONTRACT, "irregularity penalty-card unable")


def test_a_ban_does_not_bind_a_leader_who_has_nothing_else():
    ending = ("deal N:32.3.. 4.2..K 65.4.. A...32", "contract 3NT S", "play W:SA S2 S4 S5")
    assert from_every_seat(*ending, "penalty E CK", "lead forbid C", "play C2")["revokes"] == []


@pytest.mark.parametrize(("option", "is_barred"), [("free", False), ("demand S", True)])
def test_partner_may_allow_for_a_card_only_while_it_is_down(option, is_barred):
    lines = (*CONTRACT, "play E:SA", "refuse", f"lead {option}")
    assert ("West may not profit" in said(*lines)) is is_barred
    assert from_every_seat(*lines, "play S5", "result 9")["state"] == "open"


WITHHELD = "penalty E DJ; lead free; play S2 S3 C2"


def test_declarer_may_accept_a_card_played_in_place_of_a_penalty_card():
    assert unseen(WITHHELD)["choice"] == {"by": "S", "options": ["accept", "refuse"]}
    assert "Declarer may accept" in said(*CONTRACT, *WITHHELD.split("; "))
    for acceptance in ("accept", "accept S", "play SA"):
        ruled = unseen(f"{WITHHELD}; {acceptance}")
        assert (ruled["choice"], down(ruled)) == (None, "DJ")
        assert "52B1" in ruled["revokes"][0]["clauses"]
        with pytest.raises(api.Refused):
            unseen(f"{WITHHELD}; {acceptance}; refuse")


@pytest.mark.parametrize("refusal", ["refuse", "refuse S"])
def test_if_he_refuses_it_the_penalty_card_is_played_and_the_other_is_major(refusal):
    ruled = unseen(f"{WITHHELD}; {refusal}")
    assert (down(ruled), ruled["turn"], faults(ruled)) == ("C2", "S", [("E", 1, "corrected")])
    assert "plays his penalty card in its place" in said(*CONTRACT, *WITHHELD.split("; "), refusal)


def test_a_card_from_the_offenders_partner_does_not_cost_declarer_that_choice():
    ruled = played("penalty W C7; play C4 E:CQ; refuse")
    assert (down(ruled), faults(ruled)) == ("C4", [("W", 1, "corrected")])


def test_only_declarer_chooses_and_he_cannot_accept_a_failure_to_follow_suit():
    with pytest.raises(api.Refused, match="for South, and not for North"):
        unseen(f"{WITHHELD}; accept N")
    with pytest.raises(api.Refused, match="Nobody has the option"):
        played("penalty E HQ; lead free; play H8 H4 C9; accept")


@pytest.mark.parametrize(
    ("rest", "status", "left"),
    [
        ("no established no; accept", "established", "DJ"),
        ("no established no; refuse", "corrected", "None"),
        ("yes", "established", "DJ"),
    ],
)
def test_a_later_call_for_a_card_not_played_is_a_revoke_that_moves_no_trick(rest, status, left):
    first = "exposed-card seat E on-purpose card DJ partner-to-lead no"
    ruled = told(first, f"penalty-card not-played declarer-played {rest}")
    assert (faults(ruled), transfers(ruled), down(ruled)) == ([("E", None, status)], [0], left)
    assert len(ruled["irregularities"]) == 1


def test_a_broken_restriction_is_asked_about_as_the_revoke_that_it_is():
    asked = answered("occasion=penalty-card; disobeyed; W; yes; 3; over; none; offender; 1; 9")
    (verdict,) = asked.assessment.verdicts
    assert (verdict.revoke.breach.fault, verdict.transfer) == ("play-restricted", 2)


def test_a_finding_that_is_changed_takes_its_revoke_with_it():
    asked = "occasion=penalty-card; disobeyed; W; yes; 3"
    assert answered(f"{asked}; i1.manner=unable").assessment.verdicts == ()
    (verdict,) = answered(f"{asked}; i1.established=no").assessment.verdicts
    assert verdict.revoke.is_open
    (verdict,) = answered(f"{asked}; i1.seat=E").assessment.verdicts
    assert verdict.revoke.seat == "E"


def test_an_answer_about_a_card_left_out_can_be_changed():
    asked = "occasion=no-card; E; omitted; yes; 4; over; none; opponents; 1"
    assert [each.transfer for each in answered(asked).assessment.verdicts] == [1]
    assert [each.transfer for each in answered(f"{asked}; 1.later=0").assessment.verdicts] == [0]
    assert answered(f"{asked}; i1.too-late=no").assessment.verdicts == ()


def test_a_lead_before_the_choice_is_a_penalty_card_and_declarer_still_chooses():
    first = "exposed-card seat E on-purpose card DJ partner-to-lead no"
    for ruled in (
        told(first, "penalty-card led-early other-card H8"),
        played("penalty E DJ; early-lead W H8"),
    ):
        assert (down(ruled), ruled["choice"]["options"][0]) == ("DJ H8", "lead demand")
        assert [(e["kind"], e["seat"]) for e in ruled["irregularities"]] == [
            ("exposed-card", "E"),
            ("exposed-card", "W"),
        ]


# Dummy's wrong card

MISPLACED = "play D8 D2 DJ D3 HQ; misplaced DK"


def test_dummys_wrong_card_goes_back_though_one_side_has_played_on():
    ruled = played(f"{MISPLACED}; correct dummy DK; change E D9; change S D4")
    assert ruled["irregularities"] == [{"kind": "misplaced-card", "seat": "N", "clauses": ["45D1"]}]
    assert (down(ruled), ruled["turn"], ruled["revokes"]) == ("", "N", [])
    with pytest.raises(api.Refused, match="South may not change"):
        played(f"{MISPLACED}; correct dummy DK; change S D4")
    assert "Dummy takes back" in " ".join(answered("occasion=misplaced; no").words())


def test_nothing_is_read_out_of_a_wrong_card_that_nobody_has_noticed():
    assert "Dummy" not in said(*FOUR_SPADES, *MISPLACED.split("; "))


@pytest.mark.parametrize(
    ("trick", "seat", "moved"), [("D9 H2 D5 CQ CA", "S", 1), ("H9 DA D5 SA S2", "E", 0)]
)
def test_once_both_sides_play_on_only_declarer_pays_for_the_revoke(trick, seat, moved):
    ruled = played(f"play H8 HA HT H5 D2; misplaced H4; play {trick}; attention W; result 10")
    assert (cited(ruled), faults(ruled)) == (["45D2"], [(seat, 2, "established")])
    assert transfers(ruled) == [moved]
    call = f"misplaced too-late yes revoked yes offender {seat}"
    ruled = told(f"{call}; revoke {seat} trick 3 later 1 won-by W")
    assert (transfers(ruled), "45D" in notes(ruled, "assumed")) == ([moved], False)


def test_a_revoke_that_the_wrong_card_made_dummy_commit_moves_no_trick():
    assert transfers(told("misplaced too-late yes revoked yes offender N")) == [0]


# A fifth card, and a defective trick


@pytest.mark.parametrize(
    ("seat", "card", "manner", "clause", "left"),
    [
        ("E", "C9", "fifth-dropped", "45E1", "C9-minor"),
        ("E", "C9", "fifth-played", "45E1", "C9"),
        ("S", "C2", "fifth-played", "45E2", ""),
    ],
)
def test_a_fifth_card_that_is_no_lead_is_an_exposed_card(seat, card, manner, clause, left):
    for ruled in (
        played(f"play C4 C3 CQ CA; extra-card {seat} {card} 1 {manner}"),
        told(f"extra-card seat {seat} too-late no {manner} card {card}"),
    ):
        assert (cited(ruled)[:2], down(ruled)) == (["67A2", clause], left)


def test_a_fifth_card_that_was_led_is_a_lead_out_of_turn():
    ruled = told("extra-card seat E too-late no fifth-led due W none")
    assert ruled["irregularities"][0]["kind"] == "lead-out-of-turn"
    assert ruled["choice"] == {"by": "S", "options": ["accept", "refuse"]}


@pytest.mark.parametrize(
    ("won_by", "later", "moved"), [("partner", 3, 1), ("opponents", 1, 1), ("opponents", 0, 0)]
)
def test_no_card_to_a_trick_costs_one_trick_at_most(won_by, later, moved):
    call = "no-card seat E omitted too-late yes trick 4"
    ruled = told(f"{call}; revoke E trick 4 won-by {won_by} later {later}")
    assert (transfers(ruled), len(ruled["irregularities"])) == ([moved], 1)
    assert "67A" not in notes(ruled, "assumed")


@pytest.mark.parametrize(
    ("facts", "clause", "state"),
    [
        ("omitted too-late no", "67A1", "final"),
        ("thinking", "67", "final"),
        ("mislaid", "67B3", "final"),
        ("played-twice", "67B3", "open"),
    ],
)
def test_a_card_too_many_in_hand_is_not_always_a_revoke(facts, clause, state):
    ruled = told(f"no-card seat E {facts}")
    assert (cited(ruled), ruled["revokes"], ruled["state"]) == ([clause], [], state)


def test_the_cards_show_whether_a_missing_card_was_raised_in_time():
    assert cited(played("no-card E 1; play H8 H4 H2 C4")) == ["67A1"]
    assert cited(played("no-card E 1; play H8 H4 H2 C4 C3")) == ["67B1"]


def test_a_card_stuck_behind_another_was_held_throughout():
    stuck = "play H8 HA H9 H2; play H4 HT HK S2; play DA D2 D3 D4; result 9"
    assert unseen(stuck)["revokes"] == []
    ruled = unseen(f"{stuck}; extra-card W H7 1")
    assert ruled["irregularities"] == [
        {"kind": "defective-trick", "seat": "W", "clauses": ["67B2"]}
    ]
    assert (faults(ruled), transfers(ruled)) == ([("W", 2, "established")], [2])
    assert ruled["revokes"][0]["clauses"] == ["61A", "67B2b", "63A1", "64A1"]


def test_it_is_a_penalty_card_only_if_it_has_shown():
    found = "play H8 HA H9 H2 D2 D9; extra-card W H6 1"
    assert (down(played(found)), down(played(f"{found} two-faces"))) == ("", "H6-minor")


def test_at_the_table_it_leads_on_to_the_questions_of_the_revoke():
    asked = answered("occasion=extra-card; W; yes; one-face; yes; yes; 6; over; none; offender; 1")
    assert [each.transfer for each in asked.assessment.verdicts] == [2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("extra-card W H8 1", "already"),
        ("extra-card W HQ 1", "East does"),
        ("extra-card W H6 2", "no card on trick 2"),
        ("extra-card W H6 1 too-late yes", "differs from what is already on record"),
        ("extra-card W H6 1 two-faces kept H3", "cannot be true"),
        ("irregularity penalty-card disobeyed seat S", "cannot be true"),
    ],
)
def test_what_cannot_have_happened_is_refused(line, cause):
    with pytest.raises(api.Refused, match=cause):
        played(f"play H8 HA H9 H2; {line}")


@pytest.mark.parametrize(
    "lines",
    [
        "play H8 H4 HT HK; extra-card E H9 1 two-faces kept H9; change S H2",
        "penalty E HQ; lead free; play H8 H4 H9; accept",
        "penalty E DJ as-before; early-lead W H8 as-before; result 9",
        "irregularity no-card seat E omitted too-late yes trick 4",
        "revoke S trick 2; irregularity penalty-card disobeyed seat W established yes",
    ],
)
def test_an_export_reads_back_the_same_with_each_revoke_once(lines):
    (again,) = read(writer.write(case_of(*FOUR_SPADES, *lines.split("; ")).assessment))
    assert ruling_only(again) == ruling_only(played(lines))
