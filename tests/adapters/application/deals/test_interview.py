"""The interview as a function of a deal, with no door and no log."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest

from renonce.adapters import api
from renonce.adapters.application.answers import AnswerKind
from renonce.adapters.application.interview import Interview, Step
from renonce.adapters.application.summary import summary
from renonce.adapters.errors import Refused
from renonce.adapters.formats.table import writer
from renonce.adapters.wording.questions import DUMMYS_DOING

from support import FOUR_SPADES, case_of, notes, read, transfers
from support.effort import rounds
from support.interviews import answer, give, new_call, standing, take_back

CALLS = rounds(60, quick=15, long=1000)
TWO_TRICKS = ("7", "3", "defender", "over", "none", "offender", "2", "4S S", "9")
PLAIN_FACTS = ("board", "table", "trick", "seat", "suit", "won-by", "later", "vulnerable", "result")


def wander(chance):
    """Answer at random. Return each answer with the interview before it, and the last interview."""
    interview, asked = new_call(chance.choice(["2017", "club"])), []
    for _ in range(chance.choice([4, 7, 10, 14, 20])):
        if not (question := interview.question):
            break
        choices = list(question.choices)
        if len(interview.assessment.verdicts) > 1 and "another" in choices:
            choices.remove("another")
        chosen = chance.choice(choices + ["none", "12"] * 3)
        chosen = chosen if chosen in choices else choices[0]
        if question.entry is AnswerKind.CONTRACT and chosen != "?":
            chosen = f"4S {chosen}"
        with suppress(Refused):
            before, interview = interview, give(interview, question.key, chosen)
            is_dummys = chosen in DUMMYS_DOING
            key = question.key.rpartition(".")[0] + ".dummy" if is_dummys else question.key
            asked.append((before, key, chosen))
    return asked, interview


@pytest.fixture(scope="module")
def calls():
    return [wander(Random(seed)) for seed in range(CALLS)]


def test_taking_back_the_last_answer_leaves_all_as_it_was_before(calls):
    for asked, last in calls:
        interview = last
        for before, key, chosen in reversed(asked):
            interview = take_back(interview, interview.cancellable if chosen == "another" else key)
            assert standing(interview) == standing(before), (last.given, key)


def test_taking_back_any_fact_gives_the_assessment_of_never_having_given_it(calls):
    for asked, interview in calls:
        for _, key, _ in asked:
            if key.rpartition(".")[2] not in PLAIN_FACTS or key not in interview.given:
                continue
            if key.replace("trick", "twelfth") in interview.given.keys() - {key}:
                continue  # The answer about trick 12 rests on it, and goes with it.
            never = asked[0][0]
            for _, other, chosen in asked:
                if other != key:
                    never = give(never, other, chosen)
            assert standing(take_back(interview, key)) == standing(never), (interview.given, key)


def test_every_answer_listed_can_be_taken_back(calls):
    for _, interview in calls:
        if interview.cancellable and interview.assessment.verdicts:
            continue
        for key in (each.key for each in interview.answers if each.text):
            after = take_back(interview, key)
            assert standing(after) != standing(interview), (interview.given, key)


def test_taking_off_the_first_of_two_revokes_leaves_the_second_with_its_own_answers():
    both = answer(new_call(), "7", "3", "declarer", "over", "another", "defender", "over")
    alone = answer(new_call(), "7", "3", "defender", "over")
    left = take_back(give(both, "2.won-by", "?"), "1.irregularity")
    assert left.given == give(alone, "1.won-by", "?").given


def test_who_won_the_tricks_is_kept_when_it_is_told_after_trick_twelve_was_corrected():
    interview = answer(new_call(), "7", "3", "defender", "over", "another", "defender", "over")
    told = {"1.trick": "3", "2.trick": "12", "2.twelfth": "corrected", "2.won-by": "partner"}
    told |= {"1.later": "2", "1.won-by": "offender", "1.seat": "E"}
    for key, each in told.items():
        interview = give(interview, key, each)
    assert interview.given.items() >= told.items()
    assert give(interview, "1.later", "3").given == interview.given | {"1.later": "3"}
    assert "1.later" not in take_back(interview, "1.later").given
    assert len(take_back(interview, "1.irregularity").assessment.verdicts) == 1


@pytest.mark.parametrize(("board", "is_listed"), [("7", True), ("8", False)])
def test_a_vulnerability_that_is_not_the_boards_own_stays_among_the_answers(board, is_listed):
    interview = give(answer(new_call(), "?", *TWO_TRICKS[1:-1], "none", "9"), "board", board)
    assert ("vulnerable" in [each.key for each in interview.answers]) is is_listed


def test_a_half_told_revoke_holds_back_every_figure_even_in_a_table_record():
    half_told = give(answer(new_call(), *TWO_TRICKS), "2.irregularity", "revoke")
    (exported,) = read(writer.write(half_told.assessment))
    for ruled in (summary(half_told.case), exported):
        assert (transfers(ruled), ruled["after_transfer"]) == ([None], None)
        assert "half told" in notes(ruled, "missing")
    assert half_told.words() == []


def test_a_finished_call_is_exported_with_the_same_figures():
    finished = answer(new_call(), "7", "3", "defender", "playing", "?", "over", *TWO_TRICKS[4:])
    record = writer.write(finished.assessment)
    assert "# On which trick was the revoke? Don't know." in record
    assert read(record)[0]["after_transfer"] == {"tricks": 11, "score_ns": 650}


def test_the_history_names_no_trick_that_is_unknown(log):
    deal = log.record("new", "revoke defender")["id"]
    assert log.history(deal)[-1]["text"].endswith("[Revoke by a defender: established.]")


def test_cards_that_show_the_revoke_finish_a_call():
    called = (*FOUR_SPADES, "director-called")
    assert Interview(case_of(*called)).step is Step.ASK
    assert Interview(case_of(*called, "play H8 H4 S4 H2", "attention S")).step is Step.CORRECT


@pytest.mark.parametrize("laws", ["2017", "club"])
def test_the_questions_not_asked_would_not_have_changed_the_answer(laws):
    for won_by, later, trick in product(("offender", "partner", "opponents"), range(3), (3, 12)):
        if trick + later > 13:
            continue
        truth = {"won-by": won_by, "later": str(later), "trick": str(trick), "twelfth": "too-late"}
        interview, asked = answer(new_call(laws), *TWO_TRICKS[:5]), 0
        while interview.next_key != "contract":
            interview, asked = answer(interview, truth[interview.next_key[2:]]), asked + 1
        whole = api.rule(f"revoke defender trick {trick} won-by {won_by} later {later}", laws=laws)
        assert [interview.assessment.moved] == transfers(whole)
        assert asked <= 3 + (trick == 12)


@pytest.mark.parametrize(
    ("doing", "law", "step"), [("dummy-first", "43B3", Step.ASK), ("misplaced", "45D1", Step.SLIP)]
)
def test_what_dummy_did_is_told_before_the_correction_and_spares_the_card(doing, law, step):
    told = answer(new_call(), "7", "3", "defender", "open", doing)
    words = " ".join(told.words())
    assert (law in words, "major penalty card" in words) == (True, False)
    assert (told.next_key, doing in told.question.choices) == ("1.corrected", False)
    corrected = answer(told, "corrected")
    assert (corrected.step, "major penalty card" in " ".join(corrected.words())) == (step, False)


@pytest.mark.parametrize(("doing", "law"), [("dummy-first", "43B3"), ("misplaced", "45D2")])
def test_what_dummy_did_spares_a_defender_the_transfer(doing, law):
    told = answer(new_call(), "7", "3", "defender", "over", doing, "none", "5", "4S S", "9")
    (revoke,) = summary(told.case)["revokes"]
    assert (told.step, revoke["transfer"], law in revoke["clauses"]) == (Step.DECIDE, 0, True)


def test_revokes_by_both_sides_on_one_trick_are_found_and_corrected_together():
    first = answer(new_call(), "7", "3", "defender", "playing", "4")
    second = answer(give(first, *first.another), "declarer", "open")
    assert second.words() == []
    assert "62C3" not in " ".join(answer(second, "4S S", "5").words())
    both = answer(second, "4S S", "4")
    assert "62C3" in " ".join(both.words())
    corrected = answer(both, "corrected")
    assert [each["status"] for each in summary(corrected.case)["revokes"]] == ["corrected"] * 2
    assert standing(take_back(corrected, "2.corrected"))[1:] == standing(both)[1:]


def test_a_misplaced_card_that_is_found_in_time_is_the_next_thing_to_put_right():
    lines = (*FOUR_SPADES, "play H8 HA", "misplaced H4", "attention S")
    assert Interview(case_of(*lines)).step is Step.REPLACE
    assert Interview(case_of(*lines, "correct dummy ?")).step is Step.PLAY


def test_a_revoke_that_costs_nothing_gets_no_score_until_trick_twelve_is_ruled_out():
    told = answer(new_call(), "7", "3", "dummy", "over", "none")
    assert told.next_key == "1.trick"
    waiting = answer(told, "12", "?", "4S S", "9")
    assert (waiting.step, "score to enter" in " ".join(waiting.words())) == (Step.MISSING, False)
    assert give(waiting, "1.twelfth", "too-late").step is Step.DECIDE
