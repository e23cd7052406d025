"""What the director must say in each situation, and what he must not."""

import re

import pytest

from renonce.adapters.application.facts import KnownFacts
from renonce.adapters.application.interview import Interview
from renonce.adapters.wording import citations, read_out
from renonce.adapters.wording.language import Language, speaking
from renonce.projections.next_steps import StepKind, next_steps

from support import FOUR_SPADES, case_of, four_spades, notes

LONGEST = 160
"""This many words take about a minute to read aloud."""


def played(lines):
    return (*FOUR_SPADES, *lines.split("; "))


def told(lines):
    return ("board 1", "contract 4S S", *lines.split("; "))


def ending(lines):
    return ("deal N:..A3. ..K.2 32... 54...", "won 7", "contract 3NT S", *lines.split("; "))


RUFF = "play H8 H4 S4 H2"
DISCARD = "play H8 HA C9 H2"
BY_WEST = "play H8 H4 H9 HK SA C4 S3 S4"
BY_DECLARER = "play H8 H4 H9 C2"
TWELFTH = "play N:DA C2 S2 S4 D3 DK S3 S5"
CLUB_DEMANDED = "penalty E C9; lead demand C"
WITHHELD = "penalty E HQ; lead free; play H8 H4 H9"

# Each row has the record, the phrases that must be said, and those that must not.
SITUATIONS = {
    "an auction under way, whose contract is already known": (
        told("call 1D 1C; refuse; call P; comparable no; call 1S"),
        "West is to call",
        "leads",
    ),
    "a defender, open": (
        played(f"{RUFF}; attention S"),
        "East must take the card back and follow suit|major penalty card|first legal opportunity"
        "|Whenever West wins|demand|forbid|picked up|lead free|South may change|16C",
        "West may change|for dummy|play on|leads",
    ),
    "the other defender, whose partner has played": (
        played(f"{BY_WEST}; attention S"),
        "West must take|Whenever East wins|Declarer, for dummy, may change"
        "|If that card is changed, East may change the next one, but",
        "South may change|North",
    ),
    "a demand under 57A is not met": (
        played("play H8 H4 H9 HK D3 E:DJ; require highest; play D5 D2 DJ; attention S"),
        "West must take the card back and play as declarer required|for dummy, may change",
        "follow suit (Law 62A)|go back too",
    ),
    "nobody has played since": (played("play H8 H4 S4; attention S"), "50D1|50D2", "change|16C"),
    "a defender, corrected": (
        played(f"{RUFF}; correct E H9"),
        "♠4 is a major|South may change|If no card is changed, East must lead ♠4",
        "take the card back|call me",
    ),
    "declarer has changed his card": (
        played(f"{BY_WEST}; correct W S2; change N S8"),
        "East may change the card played after the revoke, but|62C2",
        "for dummy",
    ),
    "declarer, open": (
        played(f"{BY_DECLARER} CQ; attention W"),
        "South must take|no penalty|East may take back the card played to the next trick",
        "penalty card|may change",
    ),
    "dummy, open": (
        played("play H8 C3 H9 H2; attention W"),
        "Declarer, for dummy, must take|East may change|If that card is changed, South",
        "penalty card|West|North",
    ),
    "declarer, with no cards": (
        told("revoke declarer open"),
        "no penalty|Each defender may freely change|declarer may change the card that followed",
        "penalty card",
    ),
    "dummy, with no cards": (told("revoke dummy open"), "for dummy|Each defender", "penalty card"),
    "either defender": (
        ("revoke defender open",),
        "The offender must take|first legal opportunity|Whenever his partner wins|demand|forbid"
        "|Declarer may change|the other defender may change his, which then becomes a penalty",
        "no penalty",
    ),
    "either defender, corrected": (
        ("revoke defender open", "correct defender ?"),
        "first legal opportunity|Whenever his partner wins|Declarer may change",
        "take the card back",
    ),
    "anybody": (("revoke ? open",), "If he is a defender|Each opponent", "no penalty|50D"),
    "unnoticed": (played("play H8 H4 S4"), "South plays", "revoke"),
    "established": (
        played(f"{RUFF} CQ; attention S"),
        "established|call me back|South plays",
        "take the card back|transferred|penalty",
    ),
    "established on trick 1, with no cards": (told("revoke E trick 1"), "call me back", "leads"),
    "both sides": (
        played("play H8 H4 S4 C2 CQ; attention S"),
        "both correct|East must take|South must take|lead to the next trick goes back",
        "may change|may take back",
    ),
    "both sides, with no cards": (
        told("revoke E trick 3; revoke S trick 3 open; correct S ?"),
        "East must take|but a defender's then becomes a penalty card",
        "freely",
    ),
    "both sides, corrected": (
        played("play H8 H4 S4 C2 CQ; correct E H9; correct S H2"),
        "East has 2 major penalty cards|declarer picks",
        "may change|may take back",
    ),
    "partner is on lead": (
        played("penalty E C9"),
        "West must wait|without consulting|demand clubs|as long as West keeps the lead|free",
        "West leads",
    ),
    "penalty cards in two suits": (
        played("penalty E C9; penalty E DJ"),
        "the suit of one penalty card|forbid one or more|51B",
        "West leads",
    ),
    "each defender has one (Commentary 50, example 43)": (
        played("penalty E C9; penalty W CK"),
        "West must lead his own penalty card, unless",
        "must lead ♣K",
    ),
    "a minor penalty card": (played("penalty E C9 minor"), "below the ten", "wait|major"),
    "a suit demanded": (played(CLUB_DEMANDED), "West must lead clubs|50E", "major"),
    "a suit forbidden": (played("penalty E C9; lead forbid C"), "may not lead clubs|50E", "wait"),
    "the lead left free": (played("penalty E C9; lead free"), "Whenever West wins", "50E"),
    "a demand ignored": (
        played(f"{CLUB_DEMANDED}; play H8 H4 H9; attention S"),
        "lead clubs, as declarer demanded|The cards played to that lead go back",
        "and follow suit|may change",
    ),
    "a ban ignored": (
        played("penalty E C9; lead forbid C; play C4; attention S"),
        "a suit that declarer has not forbidden",
        "and follow suit|go back",
    ),
    "a restriction broken, with no cards": (
        told("revoke W open restricted"),
        "as declarer required|major penalty card",
        "and follow suit",
    ),
    "a penalty card withheld": (
        played(f"{WITHHELD}; attention S"),
        "accept|refuse",
        "take the card back|may change",
    ),
    "that card accepted": (played(f"{WITHHELD} HK; attention S"), "stays|call me back", "refuse"),
    "a revoke with a penalty card": (
        played("penalty E CQ; lead free; play H8 H4 CQ; attention S"),
        "still a penalty card",
        "There is no penalty",
    ),
    "dummy without rights asks": (
        played(f"dummy-looked; {BY_DECLARER}; ask N S has"),
        "tricks will move",
        "no penalty",
    ),
    "declarer has corrected for him": (
        played(f"dummy-looked; {BY_DECLARER}; ask N S has; correct S HK"),
        "call me back",
        "transferred",
    ),
    "dummy without rights speaks": (
        told("revoke E open dummy-first"),
        "follow suit|no card becomes a penalty card|Declarer may change",
        "then becomes|50D|16C",
    ),
    "that revoke, corrected": (
        told("revoke E open dummy-first; correct E ?"),
        "come off the defenders' score|call me back",
        "penalty card",
    ),
    "a withheld penalty card that he points out": (
        told("revoke E open penalty-card dummy-first"),
        "play his penalty card",
        "accept",
    ),
    "dummy's card misplaced": (told("revoke E open misplaced"), "45D1", "penalty card|62"),
    "that card, once the offenders have played on": (
        told("revoke E trick 3 misplaced"),
        "If both sides have played|45D1",
        "is established",
    ),
    "no card played": (told("no-card E 3"), "cannot win the trick|call me back", "established"),
    "trick 12": (
        ending(f"{TWELFTH}; attention S"),
        "must correct|62D2",
        "score|appeal|50D|transferred",
    ),
    "trick 12, by declarer": (told("revoke S trick 12; result 9"), "62D1", "62D2|penalty card"),
    "a claim": (played(f"{DISCARD}; claim S 11"), "play stops", "revoke|leads"),
    "a claim after an open revoke (Commentary 63)": (
        played(f"{DISCARD}; claim S 11; object W"),
        "East must take|does not resume|against the side that revoked",
        "50D|play on|leads|against the claimer",
    ),
    "that revoke corrected": (
        played(f"{DISCARD}; claim S 11; object W; correct E H9"),
        "does not resume|against the side that revoked",
        "50D|play on|leads",
    ),
    "a claim agreed before the revoke was seen": (
        played(f"{DISCARD}; claim S 11; agree; attention S"),
        "East must take|does not resume",
        "score",
    ),
    "a claim after an established revoke (White Book 8.70.3)": (
        played(f"{DISCARD} S3 S4 SA S2; claim S 12; object W; attention S"),
        "established|does not resume|against the side that revoked",
        "play on|transferred",
    ),
    "a defender's claim after declarer's revoke": (
        played("play H8 H4 H9 S9; claim E 9; object S"),
        "South must take|against the side that revoked",
        "penalty card|play on",
    ),
    "a claim after a correction": (
        played(f"{DISCARD}; correct E H9; claim S 11; object W"),
        "against the claimer",
        "revoked",
    ),
    "a claim after revokes by both sides": (
        played("play H8 H4 S4 S9 DA D5 D2 D9; claim S 11; object W; attention S"),
        "against the claimer",
        "revoked",
    ),
    "a concession that partner rejects": (
        played("play H8; claim E 12; object W"),
        "West objected|play goes on|plays to trick 1",
        "does not resume",
    ),
    "a claim played out": (played("claim S 12; object W; play H8"), "North plays", "claim"),
    "disputed": (
        told("revoke E trick 4 won-by E later 2; account EW no-revoke; result 8"),
        "hear both sides",
        "established|transferred|score",
    ),
    "two tricks": (
        played(f"{RUFF} CQ; attention S; result 9"),
        "2 tricks are transferred to North-South|+450|more than that|appeal",
        "call me back",
    ),
    "declarer's trick won in dummy": (
        told("revoke declarer won-by partner later 2; result 9"),
        "Dummy won|1 trick is transferred to East-West",
        "partner",
    ),
    "dummy's, afterwards": (
        told("revoke dummy trick 3; result 9"),
        "was in dummy|cost the other side anything",
        "penalty card|more than that",
    ),
    "found late": (
        played(f"{RUFF} CQ; result 9; round-over; attention S"),
        "64B5|cost the other side anything",
        "more than that",
    ),
    "paid though corrected": (
        played(f"dummy-looked; {BY_DECLARER}; ask N S has; correct S HK; result 10"),
        "2 tricks",
        "no further penalty",
    ),
    "both sides, afterwards": (
        played("play H8 H4 S4 S9 DA D5 D2 D9; attention S; result 10"),
        "East did not follow|South did not follow|either side was damaged",
        "the other side",
    ),
    "a repeat alone": (
        told("revoke E trick 4 suit S won-by N later 3 repeat; result 8"),
        "first revoke's transfer",
        "score to enter|more than that|appeal",
    ),
    "not settled": (told("revoke E trick 4; result 8"), "do not settle", "adjust|appeal|score"),
    "undetermined": (
        told("revoke E trick 4 won-by E later 2; statement E no; result 8; finding undetermined"),
        "cannot be determined|It was alleged|If it happened, 2 tricks|can be scored|appeal",
        "hear both sides|are transferred|score to enter",
    ),
    "not proven": (
        told("revoke E trick 4; result 8; statement E no; finding not-proven"),
        "It was alleged|not proven|appeal",
        "adjust",
    ),
}


def words(lines):
    interview = Interview(case_of(*lines), is_kept=False)
    return interview.words(at_once=interview.is_over)


@pytest.mark.parametrize("situation", SITUATIONS)
def test_the_words_say_what_applies_and_nothing_else(situation):
    lines, wanted, unwanted = SITUATIONS[situation]
    sentences = words(lines)
    said = " ".join(sentences)
    assert [each for each in wanted.split("|") if each not in said] == []
    assert [each for each in unwanted.split("|") if each in said] == []
    assert len(said.split()) <= LONGEST
    assert len(set(sentences)) == len(sentences)


@pytest.mark.parametrize("situation", SITUATIONS)
def test_french_names_the_same_cards_figures_and_laws(situation):
    def figures(sentences):
        return [sorted(re.findall(rf"[♠♥♦♣]|{citations.NUMBER}|\d+", each)) for each in sentences]

    english = words(SITUATIONS[situation][0])
    with speaking(Language.FRENCH):
        french = words(SITUATIONS[situation][0])
    assert figures(french) == figures(english)
    assert not re.search(r"\b(the|must|may|Law)\b|\b(de|à) le\b|que [EO]u?est", " ".join(french))


def test_every_step_is_met_in_some_situation_or_is_for_the_director_alone():
    assessments = (case_of(*lines).assessment for lines, *_ in SITUATIONS.values())
    met = {step.next for each in assessments for step in next_steps(each)}
    assert set(StepKind) - met <= {*read_out.FOR_THE_DIRECTOR_ALONE, StepKind.SUPPLY_IN_TIME}
    assert read_out.STEPS.keys() == set(StepKind)


def answered(*answers):
    interview = Interview(KnownFacts().case(can_ask=True), is_kept=False)
    for answer in answers:
        interview = interview.after(interview.giving(interview.next_key, answer))
    return interview


def test_the_questions_lead_from_the_other_sides_claim_to_the_tricks_awarded():
    assert "does not resume" in " ".join(answered("defender", "claimed").words())
    corrected = answered("defender", "claimed", "corrected")
    assert corrected.question.text.startswith("How many tricks do you award")
    assert answered("defender", "claimed", "corrected", "10").step == "slip"
    assert "claim" not in " ".join(answered("defender", "claimed", "established").words())


@pytest.mark.parametrize("stage", ["open", "playing", "over"])
def test_a_claim_goes_with_the_answer_that_told_of_it(stage):
    claimed = answered("defender", "claimed")
    changed = claimed.after(claimed.giving("1.stage", stage, "Misheard"))
    assert (changed.given["1.stage"], changed.words()) == (
        stage,
        answered("defender", stage).words(),
    )
    again = changed.after(changed.giving("1.stage", "claimed", "Misheard"))
    assert (again.given["1.stage"], again.words()) == ("claimed", claimed.words())


def test_a_card_accepted_by_declarer_is_not_offered_for_correction():
    assert Interview(case_of(*played(f"{WITHHELD} HK; attention S"))).next_key == "play"


def test_the_notes_say_what_a_claim_still_needs_or_rests_on():
    corrected = (DISCARD, "claim S 11", "object W", "correct E H9")
    assert "ruling on the claim" in notes(four_spades(*corrected), "missing")
    assert "all four agreed" in notes(four_spades(*corrected, "play S3"), "assumed")
    assert "Law 70A" not in notes(four_spades(*corrected), "open-point")
    established = four_spades(DISCARD, "play S3 S4", "claim S 12", "object W", "attention S")
    assert "Law 70A" in notes(established, "open-point")
