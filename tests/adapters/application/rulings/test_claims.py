"""A disputed claim, from the objection to the director's decision in whole tricks."""

import pytest

from renonce.adapters import api
from renonce.adapters.application.calls import GiveAnswer
from renonce.adapters.application.interview import Interview
from renonce.adapters.application.summary import summary
from renonce.adapters.wording import damage, read_out
from renonce.domain.events import CLAIM_DISPUTED

from support import FOUR_SPADES, case_of, notes
from support.solver import needs_the_solver

pytestmark = pytest.mark.parametrize("location", ["sqlite"], indirect=True)

# Commentary, example 49: East can ruff dummy's heart high enough to make a trick.
TWO_CARDS = ("board 1", "deal N:.8.6. 7..8. 96... 8.J..", "contract 4S S", "won 8")
# Declarer takes both tricks only if he is in hand, and draws East's trump.
STRANDED = ("board 1", "deal N:.A.2. 2..A. 3.2.. .43..", "contract 4S S", "won 8")
DISPUTED = ("claim S 10", "object E")
REPORTED = ("board 1", "contract 4S S", "irregularity disputed-claim seat S")
HEARD = (
    "found statement Mine are all good",
    "found objection East has a trump",
    "found claimed 10 left 3 won 7 due N",
)


def refusal(action, *arguments, **fields):
    with pytest.raises(api.Refused) as refused:
        action(*arguments, **fields)
    return refused.value


@pytest.mark.parametrize(
    ("lines", "clauses", "state"),
    [
        (DISPUTED, ["70"], "open"),
        ((*DISPUTED, "object W"), ["70"], "open"),
        ((*DISPUTED, "round-over"), ["70"], "open"),
        ((*DISPUTED, "result 9"), ["70"], "final"),
        ((*DISPUTED, "agree"), ["70"], "final"),
        ((*DISPUTED, "play N:H8"), ["68D2b"], "final"),
        (("claim S 10", "agree", "result 10", "next-call NS", "object E"), ["70"], "open"),
        (("claim S 10", "agree", "result 10", "next-call EW", "object E"), ["69B"], "open"),
        (("claim S 9", "round-over", "object N"), ["71"], "open"),
        ((*DISPUTED, "irregularity disputed-claim none"), ["70"], "open"),
        (("irregularity disputed-claim seat S none", *DISPUTED), ["70"], "open"),
    ],
)
def test_a_dispute_counts_once_under_the_law_that_its_time_gives(log, lines, clauses, state):
    ruled = log.record("new", *TWO_CARDS, *lines)
    assert ruled["irregularities"] == [{"kind": "disputed-claim", "seat": "S", "clauses": clauses}]
    assert ruled["state"] == state


@pytest.mark.parametrize(
    ("circumstance", "clause", "state", "asked"),
    [
        ("concession-opposed", "68B2", "open", "(Law 16C)"),
        ("played-out", "68D2b", "final", ""),
        ("agreement-withdrawn", "69B", "open", "would likely have won"),
        ("concession-withdrawn", "71", "open", "by no normal play"),
        ("none", "70", "open", "Law 70D2"),
    ],
)
def test_a_report_puts_the_test_of_its_law(log, circumstance, clause, state, asked):
    lines = "contract 4S S", f"irregularity disputed-claim seat W {circumstance}"
    ruled = log.record("new", *lines)
    assert (ruled["irregularities"][0]["clauses"], ruled["state"]) == ([clause], state)
    put = " ".join(each.in_full for each in damage.every(case_of(*lines).assessment))
    assert (asked in put, bool(put)) == (True, bool(asked))


@pytest.mark.parametrize("found", ["concession-opposed", "none left 3 won 11", "none left 0"])
def test_a_finding_that_cannot_be_true_is_refused(log, found):
    assert str(refusal(log.record, "new", *REPORTED, f"found {found}")).startswith("Line 4")


def test_no_test_is_put_that_the_contract_or_the_seat_rules_out(log):
    (test,) = damage.every(case_of("contract 3NT S", *DISPUTED).assessment)
    assert [each[-6:-2] for each in test.points] == ["70D1", "70E1"]


def test_the_interview_hears_both_sides_and_then_offers_only_the_tricks_in_doubt(log):
    interview, asked = Interview(case_of(*REPORTED), is_kept=False), []
    for answer in ("none", "Mine are #1", "?", "10", "3", "7", "N"):
        asked.append(interview.next_key.removeprefix("i1."))
        interview = interview.after(interview.giving(interview.next_key, answer))
    assert asked == ["circumstance", "statement", "objection", "claimed", "left", "won", "due"]
    assert interview.given["i1.statement"] == "Mine are #1"
    assert (interview.step, interview.claim) == ("decide", ("70", range(7, 11), False))
    assert "Any doubtful point goes against the claimer." in interview.words()


def test_the_decision_is_one_number_of_the_tricks_that_were_left(log):
    deal = log.record("new", *REPORTED, "found none", *HEARD)["id"]
    assert "in whole tricks" in str(refusal(log.decide, deal, equity="no-damage"))
    for score in ("60:9 40:10", "average+", "3NTS="):
        assert refusal(log.decide, deal, ns=score).code == "claim-in-whole-tricks"
    assert "from 7 to 10" in str(refusal(log.decide, deal, ns=6))
    ruled = log.decide(deal, ns=9)
    assert ruled["ruling"]["ns"] == [{"weight": 100, "tricks": 9, "score_ns": -50}]
    assert (ruled["state"], notes(ruled, "missing")) == ("ruled", "")
    slip = " ".join(text for _, text in log.slip(deal))
    for said in ("Mine are all good", "East has a trump", "decision on the claim (Law 70)"):
        assert said in slip


def test_the_cards_limit_the_decision_too(log):
    deal = log.record("new", *FOUR_SPADES, "play H8 HA H9 H2", *DISPUTED)["id"]
    assert "from 1 to 13" in str(refusal(log.decide, deal, ns=0))
    log.decide(deal, ns=10)
    assert read_out.steps(log._context.load(deal).assessment) == []


def test_an_agreement_withdrawn_in_vain_leaves_the_score(log):
    deal = log.record("new", *REPORTED, "found agreement-withdrawn", *HEARD)["id"]
    assert notes(log.decide(deal, equity="no-damage"), "departs") == ""
    slip = " ".join(text for _, text in log.slip(deal))
    assert "the table result stands (Law 69B)" in slip
    assert "against the claimer" not in slip


def test_after_a_revoke_the_claim_gives_the_table_result_and_the_transfer_follows(log):
    lines = (*REPORTED, "found none", *HEARD, "revoke E trick 3 won-by E later 1 noticed in-time")
    interview = Interview(case_of(*lines))
    assert (interview.next_key, interview.claim) == ("result", None)
    assert "Law 70C" in interview.question.hint
    ruled = log.decide(log.record("new", *lines, "result 9")["id"], equity="no-damage")
    assert ruled["ruling"]["ns"][0]["tricks"] == 11


@needs_the_solver
@pytest.mark.parametrize(
    ("lines", "leads"),
    [
        ((*STRANDED, *DISPUTED, "found due N"), {"N HA": 9, "N D2": 9}),
        ((*TWO_CARDS, "play N:H8", *DISPUTED), {"E S7": 9, "E D8": 10}),
        (
            (*STRANDED[:3], "irregularity disputed-claim seat S none left 2 won 8 due S"),
            {"S S3": 10, "S H2": 9},
        ),
    ],
)
def test_the_solver_values_each_card_that_could_have_come_next(log, lines, leads):
    found = log.equity(log.record("new", *lines)["id"])["leads"]
    assert {f"{each['seat']} {each['card']}": each["tricks"] for each in found} == leads


@needs_the_solver
def test_if_nobody_noted_who_had_the_lead_the_solver_tries_each_hand(log, tmp_path):
    deal = log.record("new", *STRANDED, *DISPUTED)["id"]
    assert {each["seat"] for each in log.equity(deal)["leads"]} == set("NESW")
    log.dossier(deal, path := tmp_path / "dossier.html")
    assert "to trick 12 (double dummy)" in path.read_text("utf-8")


def test_the_whole_hands_are_no_evidence_of_a_later_position(log):
    deal = log.record("new", *FOUR_SPADES, REPORTED[-1], "found none", *HEARD)["id"]
    with pytest.raises(api.NoAdvice, match="still held at the claim"):
        log.equity(deal)


def test_an_older_objection_after_the_result_stays_settled_through_an_export(log, tmp_path):
    lines = ("play H8 H4 S4", "correct E H9", "claim S 10", "agree", "result 10", "round-over")
    older = log.record("new", *FOUR_SPADES, *lines, "object W as-before")
    log.export(path := tmp_path / "deal.txt", older["id"], format="table")
    again = log.record("new", *path.read_text("utf-8").splitlines())
    assert (older["state"], again["state"]) == ("final", "final")


@pytest.mark.parametrize(("before", "seat"), [((), None), ((REPORTED[-1], "found none"), "S")])
def test_a_claim_that_is_told_with_a_revoke_counts_once(log, before, seat):
    revoke = "revoke E trick 3"
    interview = Interview(
        log._context.load(log.record("new", "contract 4S S", *before, revoke)["id"])
    )
    case = interview.after(interview.giving("play", CLAIM_DISPUTED)).case
    assert summary(case)["irregularities"] == [
        {"kind": "disputed-claim", "seat": seat, "clauses": ["70"]}
    ]


LEFT = "N:..K6.8 6...QJ J.5.4. ..8.K7"


@needs_the_solver
def test_the_solver_takes_the_cards_left_and_the_whole_hands_stay(log, tmp_path):
    deal = log.record("new", *FOUR_SPADES, REPORTED[-1], "found none", *HEARD)["id"]
    log.record(deal, f"found position {LEFT}")
    leads = {each["card"]: each["tricks"] for each in log.equity(deal)["leads"]}
    assert leads == {"DK": 9, "D6": 8, "C8": 8}
    log.export(path := tmp_path / "deal.txt", deal, format="table")
    assert all(each in path.read_text("utf-8") for each in (LEFT, "K83.A74.KQ62.853"))


@pytest.mark.parametrize(
    "position",
    ["N:..K6. 6...Q J.5.. ..8.K", "N:..K6.8 6...QJ J.5.4. ..8.K", "N:..K6.A 6...QJ J.5.4. ..8.K7"],
)
def test_a_position_must_fit_the_hands_and_the_tricks_left(log, position):
    deal = log.record("new", *FOUR_SPADES, REPORTED[-1], "found none", *HEARD)["id"]
    assert str(refusal(log.record, deal, f"found position {position}")).startswith("Line 1")


def test_the_answers_to_the_tests_outlast_a_change_and_go_on_the_slip(log):
    deal = log.record("new", *REPORTED, "found none", *HEARD, "found worse-line no")["id"]
    for key, answer in (("i1.forgotten-trump", "yes"), ("i1.objection", "East can ruff")):
        log._context.execute(GiveAnswer.of(deal=deal, key=key, answer=answer, reason="Misheard"))
    log.decide(deal, ns=9)
    slip = " ".join(text for _, text in log.slip(deal))
    assert all(each in slip for each in ("can ruff", "(Law 70C): Yes", "(Law 70D1): No"))
