"""The interview about any irregularity that has a procedure, with no door and no log."""

from random import Random

import pytest

from renonce.adapters import api
from renonce.adapters.application.answers import AnswerKind, were_renumbered
from renonce.adapters.application.interview import Step
from renonce.adapters.application.summary import summary
from renonce.adapters.errors import Refused
from renonce.adapters.formats.table import writer
from renonce.domain.irregularities import Occasion

from support import notes
from support.effort import rounds
from support.interviews import answer, give, new_call, standing, take_back

AT_THE_TABLE = ("irregularities", "choice", "turn", "restrictions", "penalty_cards", "declarer")
FORBIDDEN = ("E", "none", "refuse", "HQ", "lead forbid H")


def called(occasion="opening-lead", **facts):
    return new_call(occasion=occasion, board=7, table=3, **facts)


def wander(interview, chance):
    """Answer at random until the players can go on, and yield each step."""
    while (question := interview.question) and question.key.startswith("i"):
        offered = [each for each in question.choices if each != "?"]
        offered += ["none"] * len(offered) * ("none" in offered)
        chosen = "It was #3" if question.entry is AnswerKind.TEXT else chance.choice(offered)
        before, interview = interview, give(interview, question.key, chosen)
        yield before, question.key, interview


@pytest.fixture(scope="module", params=list(Occasion))
def steps(request):
    """Return the steps of calls that begin with this occasion, and may have a later one."""
    found = []
    for seed in range(rounds(8, quick=3, long=200)):
        chance = Random(seed)
        facts = chance.choice([{}, {"contract": "4S", "declarer": "S"}])
        found += wander(called(request.param, **facts), chance)
        interview = found[-1][-1]
        further = list(interview.question_for("occasion").choices)[1:]
        if seed % 2 and not interview.cancellable:
            found += wander(give(interview, "occasion", chance.choice(further)), chance)
    return found


def test_every_option_is_explained_before_anyone_chooses(steps):
    for before, key, _ in steps:
        assert before.question.words or not ("choice" in key or key.endswith(".kept"))


def test_taking_an_answer_back_leaves_the_call_as_it_was(steps):
    for before, key, after in steps:
        assert standing(take_back(after, key)) == standing(before)


def test_each_step_can_be_written_as_a_table_record(steps):
    for _, _, after in steps:
        again, ours = api.rule(*writer.lines(after.assessment.deal)), summary(after.case)
        assert [again[each] for each in AT_THE_TABLE] == [ours[each] for each in AT_THE_TABLE]


def test_a_changed_answer_gives_what_it_would_have_given_at_first(steps):
    for before, key, after in steps:
        for other in list(before.question.choices)[:3]:
            assert standing(give(after, key, other)) == standing(give(before, key, other))


def test_a_change_keeps_the_later_answers_that_still_fit():
    told = answer(called(), *FORBIDDEN)
    same_suit = give(told, "i1.card", "H2")
    assert standing(same_suit) == standing(answer(called(), *FORBIDDEN[:3], "H2", FORBIDDEN[4]))
    assert "lead demand S" in give(told, "i1.card", "S2").question.choices
    assert give(told, "i1.seat", "W").question.text == "What does North choose?"


def test_a_change_to_what_the_table_was_told_needs_a_reason():
    assert answer(called(), *FORBIDDEN[:3]).giving("i1.choice-1", "accept")
    with pytest.raises(Refused, match="reason"):
        answer(called(), *FORBIDDEN).giving("i1.choice-1", "accept")


def test_a_needed_fact_that_is_not_known_stops_the_call_and_is_named():
    stuck = answer(called(), "?")
    assert (stuck.step, stuck.unknown, stuck.words()) == (Step.MISSING, "i1.seat", [])
    assert "Which defender led?" in notes(summary(stuck.case), "missing")
    assert give(stuck, "i1.seat", "E").next_key == "i1.circumstance"


def test_a_card_that_nobody_noted_may_be_of_any_one_suit():
    offered = answer(called(), *FORBIDDEN[:3], "?").question.choices
    assert [each for each in offered if "forbid" in each] == [f"lead forbid {s}" for s in "SHDC"]


def test_a_cancelled_call_voids_only_a_deal_that_it_opened():
    first = answer(called(), "E")
    assert take_back(first, first.cancellable).case.state == "void"
    done = answer(called(), *FORBIDDEN)
    for occasion in ("revoke", "lead-out-of-turn"):
        later = give(done, "occasion", occasion)
        assert "West may not lead hearts" in later.in_force[0]
        assert standing(take_back(later, later.cancellable)) == standing(done)


def test_a_second_look_asks_for_no_contract_and_no_result():
    assert answer(called(), *FORBIDDEN).step is Step.DECIDE


def test_the_contract_is_asked_with_the_declarer_that_the_call_has_shown():
    assert list(answer(called(), *FORBIDDEN).question_for("contract").choices) == ["S", "?"]


def test_mending_the_contract_leaves_a_declarer_who_spread_his_hand_as_dummy():
    spread = answer(called(contract="4S", declarer="S"), "none", "spread")
    assert spread.chosen("contract") == "4S S"
    assert summary(give(spread, "contract", "5S S").case)["declarer"] == "N"


def test_a_typed_clause_and_the_directors_words_are_kept_through_a_change():
    told = give(answer(called("other-law"), "45C4", "E", "He said #3"), "i1.law", "46B")
    assert [each.text for each in told.answers if each.text][-3:] == [
        "Law 46B",
        "East",
        "He said #3",
    ]
    for typed in ("nonsense", "16B seat E"):
        with pytest.raises(Refused):
            answer(called("other-law"), typed)


def test_a_revoke_that_came_of_the_findings_is_changed_only_through_them():
    interview = called("no-card", contract="4S", declarer="S")
    for each in ("E", "omitted", "yes", "3"):
        interview = give(interview, interview.next_key, each)
    assert [each.key for each in interview.answers if each.key.startswith("1.")] == []
    with pytest.raises(Refused):
        interview.taking_back("1.irregularity")
    changed = interview.after(interview.giving("i1.trick", "5", "Miscounted"))
    assert [each["trick"] for each in summary(changed.case)["revokes"]] == [5]


def test_an_answer_goes_to_its_own_call_when_another_has_begun_meanwhile():
    both = give(called("exposed-card"), "occasion", "lead-out-of-turn")
    told = summary(give(both, "i1.seat", "N").case)["irregularities"]
    assert [each["seat"] for each in told] == ["N", None]


def test_an_old_page_is_out_of_date_once_its_call_has_made_way_for_another():
    first = give(called(), "occasion", "exposed-card")
    later = give(take_back(first, "i2.occasion"), "occasion", "lead-out-of-turn")
    since = len(first.assessment.deal.history)
    assert [were_renumbered(x.assessment.deal, since) for x in (first, later)] == [False, True]
