"""A call under any other Law, and a second look after play, wherever their rulings go."""

from pathlib import Path

import pytest

from renonce.adapters import api
from renonce.adapters.application.interview import Interview

from support import FOUR_SPADES, case_of, four_spades, notes
from support.scoring_files import element, traveller_line, usebio_of

pytestmark = pytest.mark.parametrize("location", ["sqlite"], indirect=True)

HESITATION = "incident 16B E Ida Marchbanks thought for a minute, and West then bid on"
WRONG_HAND = ("irregularity lead-out-of-turn seat N due S none declarer S", "refuse")
REVOKE = ("contract 4S S", "revoke E trick 3 won-by E later 2", "result 9")
AS_PLAYED = ("4S", "S", 9, -50)


@pytest.fixture
def load(log, tmp_path):
    """Load board 1, on which the other tables score 110 and 420, into the one session."""
    session = log.open_session("Tuesday")["id"]

    def loaded(*result):
        results = [result, ("2S", "S", 8, 110), ("4S", "S", 10, 420)]
        lines = [traveller_line(n, n + 3, *each) for n, each in enumerate(results, 1)]
        path = tmp_path / "results.xml"
        path.write_bytes(usebio_of(element("BOARD", *lines, BOARD_NUMBER=1)))
        return log.load_session(session, path, confirm=True)

    return loaded


def call(log, *lines):
    return log.record("new", "board 1", "pair NS 1", *lines, session="Tuesday")["id"]


def percent(log):
    return next(each["percent"] for each in log.standings("Tuesday") if each["entry"] == "1")


def to_do(log):
    return [each["todo"] for each in log.sessions()[0]["to_do"]]


def slip(log, deal):
    return " ".join(text for _, text in log.slip(deal))


def refusal(action, *arguments, **fields):
    with pytest.raises(api.Refused) as refused:
        action(*arguments, **fields)
    return refused.value


@pytest.mark.parametrize(
    ("line", "seat", "clause", "facts"),
    [
        ("incident 16B E a long pause", "E", "16B", "a long pause"),
        ("incident 21b(3) East was not told", None, "21B3", "East was not told"),
        (r"incident 87 ? board \#3 {x}", None, "87", "board #3 {x}"),
    ],
)
def test_an_incident_keeps_its_clause_seat_and_words_through_an_export(
    log, tmp_path, line, seat, clause, facts
):
    deal = log.record("new", line)["id"]
    log.export(path := tmp_path / "deal.txt", deal, format="table")
    again = log.record("new", *path.read_text("utf-8").splitlines())
    assert again["irregularities"] == [{"kind": "other", "seat": seat, "clauses": [clause]}]
    assert (again["state"], again["choice"]) == ("open", None)
    assert f"The facts: {facts}." in slip(log, again["id"])


@pytest.mark.parametrize(
    "line", ["incident", "incident 94 late", "incident slow", "incident 16B E"]
)
def test_an_incident_needs_a_clause_and_its_facts(log, line):
    assert str(refusal(log.record, "new", "board 1", line)).startswith("Line 2")
    assert log.deals() == []


def test_an_incident_does_not_stop_the_play(log):
    assert four_spades("play H8", HESITATION)["turn"] == "N"


@pytest.mark.parametrize(("lines", "clause"), [((HESITATION,), "16B"), (WRONG_HAND, "55C")])
def test_no_damage_is_the_next_step_and_needs_no_score_and_leaves_nothing_to_key(
    log, load, lines, clause
):
    assert Interview(case_of(*lines)).step == "decide"
    deal = call(log, *lines)
    assert to_do(log) == ["rule"]
    assert f"(Law {clause})?" in str(refusal(log.decide, deal))
    assert log.decide(deal, equity="no-damage")["state"] == "ruled"
    assert f"the table result stands (Law {clause})" in slip(log, deal)
    assert to_do(log) == []
    assert (load(*AS_PLAYED)["to_do"], percent(log)) == ([], 0)
    assert log.record(deal, "result 9")["state"] == "ruled"


@pytest.mark.parametrize("lines", [(HESITATION,), WRONG_HAND])
def test_another_contract_is_given_where_none_is_on_record_and_moves_the_standings(
    log, load, lines
):
    deal = call(log, *lines)
    ruled = log.decide(deal, ns="2SS+1", reason="They would have stopped in two")
    assert (ruled["contract"], ruled["ruling"]["ns"][0]["score_ns"]) == (None, 140)
    load(*AS_PLAYED)
    assert (log.show(deal)["state"], to_do(log), percent(log)) == ("ruled", ["key"], 50)
    assert load("2S", "S", 9, 140)["to_do"] == []
    assert log.show(deal)["state"] == "ruled"


@pytest.mark.parametrize(
    ("clause", "report", "calls"),
    [
        (
            "27D",
            "insufficient-bid seat S unintended no none|refuse|found replacement bid"
            "|comparable yes",
            "call 1D 2C 1S|refuse|call 2S|comparable yes|call P 3S P 4S P P P",
        ),
        (
            "23C",
            "call-out-of-turn seat S due N none call-type bid|refuse|found replacement made"
            "|comparable yes",
            "call S:1S|refuse|call P P 1S|comparable yes|call P 4S P P P",
        ),
        (
            "72C",
            "call-out-of-turn seat E due N none call-type pass artificial no|refuse",
            "call E:P|refuse|call 1D P 1S P 4S P P P",
        ),
    ],
)
@pytest.mark.parametrize("is_reported", [True, False])
def test_a_second_look_at_an_auction_ends_in_another_contract_in_the_standings(
    log, load, clause, report, calls, is_reported
):
    load(*AS_PLAYED)
    deal = call(log, *(f"irregularity {report}" if is_reported else calls).split("|"))
    assert (to_do(log), percent(log)) == (["rule"], 0)
    log.decide(deal, ns="2HW-3", reason="They would have played it")
    assert f"Law {clause}" in slip(log, deal)
    assert (to_do(log), percent(log)) == (["key"], 50)
    if is_reported:
        assert len(log.record(deal, *calls.split("|"))["irregularities"]) == 1
    assert load("2H", "W", 5, 150)["to_do"] == []
    ruled = log.show(deal)
    assert (ruled["state"], ruled["contract"], percent(log)) == ("ruled", "4S", 50)


def test_a_keyed_score_that_the_committee_takes_away_is_keyed_back(log, load):
    load(*AS_PLAYED)
    deal = call(log, HESITATION)
    log.poll(deal, text="Would you bid on?", answers=["4::I pass", "1::I bid"])
    log.decide(deal, ns="2SS+1", reason="Passing was logical")
    load("2S", "S", 9, 140)
    log.lodge_appeal(deal, side="ew", grounds="Everyone would bid")
    heard = log.decide_appeal(deal, outcome="varied", equity="no-damage", reason="So would we")
    assert (heard["state"], to_do(log), percent(log)) == ("final", ["key"], 0)
    assert load(*AS_PLAYED)["to_do"] == []


def test_tricks_in_no_known_contract_wait_for_it(log):
    deal = log.record("new", "board 1", HESITATION)["id"]
    assert "The contract" in notes(log.decide(deal, ns=9, reason="Likely"), "missing")
    assert log.record(deal, "contract 4S S")["state"] == "stale"
    deal = log.record("new", "passed-out", HESITATION)["id"]
    assert refusal(log.decide, deal, ns=9, reason="Likely").code == "no-contract-played"


def test_a_ruling_is_stale_once_there_is_something_else_to_judge(log):
    deal = log.record("new", *REVOKE)["id"]
    log.decide(deal, equity="no-damage")
    assert log.record(deal, HESITATION)["state"] == "stale"
    amended = log.amend(deal, cause="new-fact", equity="no-damage", reason="No alternative")
    assert (amended["state"], amended["ruling"]["ns"][0]["tricks"]) == ("ruled", 11)
    assert "No adjustment is due under Law 16B either." in slip(log, deal)
    assert log.fix(deal, ("replace", 7, "found law 73E"), reason="A slip")["state"] == "stale"


def test_a_ruling_before_the_play_does_not_end_it_for_a_later_revoke(log):
    deal = log.record("new", HESITATION)["id"]
    log.decide(deal, equity="no-damage")
    log.record(deal, "revoke defender trick 3")
    interview = Interview(log._context.load(deal))
    assert (interview.next_key, interview.is_over) == ("play", False)


def test_only_the_clause_of_another_matter_may_give_less_than_the_transfer(log):
    deal = log.record("new", *REVOKE, *WRONG_HAND)["id"]
    assert refusal(log.decide, deal, ns=10, reason="Harsh").code == "below-transfer"
    assert notes(log.decide(deal, ns=10, law="55C", reason="He placed the queen"), "departs") == ""
    deal = log.record("new", *REVOKE, "incident 25A a changed call")["id"]
    log.decide(deal, ns=7, reason="Before the revoke")
    assert "(Law 25A)" in slip(log, deal)


def test_a_second_look_cannot_undo_the_tricks_won_before_it(log):
    deal = log.record("new", *FOUR_SPADES, "play H8 HA H9 H2", "play S:SA", "refuse")["id"]
    assert "from 1 to 13" in str(refusal(log.decide, deal, ns=0, reason="He guessed"))


def test_a_fixed_rectification_can_be_appealed_but_not_softened_without_a_clause(log):
    lines = "contract 4S S", "irregularity opening-lead none", "accept"
    deal = log.record("new", *lines)["id"]
    log.decide(deal)
    assert log.lodge_appeal(deal, side="ew", grounds="Misled")["state"] == "under-appeal"
    softened = log.decide(log.record("new", *lines)["id"], ns=9, reason="Harsh")
    assert "Law 12B2" in notes(softened, "open-point")


def test_a_report_that_lacks_its_law_takes_no_ruling(log):
    deal = log.record("new", "irregularity other-law")["id"]
    assert refusal(log.decide, deal, equity="no-damage").code == "facts-are-missing"


def test_a_refused_ruling_names_only_what_it_waits_for(log):
    def asked(*lines):
        deal = log.record("new", "contract 4S S", "play H8 H4 S4 H2 CQ CA C4 C3 H3 H7 H9", *lines)
        return str(refusal(log.decide, deal["id"], equity="no-damage")), notes(deal, "missing")

    said, noted = asked()
    assert "hand record" in noted
    assert said == "No ruling can be given until this is known: Declarer's tricks at the table."
    said, noted = asked("irregularity other-law")
    assert ("Declarer" in noted, "Declarer" in said, "Law" in said) == (True, False, True)


def test_the_words_travel_in_a_parcel_but_not_without_names_and_can_be_erased(
    log, location, tmp_path
):
    deal = log.record("new", "board 1", "player E Ida Marchbanks", HESITATION)["id"]
    log.decide(deal, equity="no-damage")
    for anonymous in (False, True):
        log.dossier(deal, dossier := tmp_path / f"{anonymous}.html", anonymous=anonymous)
        log.export_cases(parcel := tmp_path / f"{anonymous}.renonce", anonymous=anonymous)
        with api.Log(str(tmp_path / f"{anonymous}.db"), user="Committee") as other:
            other.import_cases(parcel)
            assert other.show(deal)["state"] == "ruled"
            assert ("for a minute" in slip(other, deal)) is not anonymous
        assert ("for a minute" in dossier.read_text("utf-8")) is not anonymous
    log.forget("Ida Marchbanks")
    assert "The facts: [erased]." in slip(log, deal)
    assert (log.show(deal)["state"], log.verify()["ok"]) == ("ruled", True)
    stored = Path(location)
    assert not any(b"Marchbanks" in e.read_bytes() for e in stored.parent.glob(f"{stored.name}*"))


def test_a_ruling_that_needed_no_judgement_is_appealed_in_the_usual_time(log, load):
    load(*AS_PLAYED)
    deal = call(log, "irregularity opening-lead seat E none", "accept")
    log.post_scores(deal, minutes=0)
    appeal = {"side": "ew", "grounds": "The options were not explained"}
    with pytest.raises(api.Refused) as refused:
        log.lodge_appeal(deal, **appeal)
    assert (refused.value.code, log.show(deal)["ruling"]) == ("appeal-is-late", None)
    assert log.lodge_appeal(deal, **appeal, why_late="He had left")["state"] == "under-appeal"
    assert log.decide_appeal(deal, outcome="stands", reason="They were")["state"] == "final"
    assert "key" not in to_do(log)


def test_the_programs_result_is_not_asked_for_where_no_trick_moves(log, load):
    load(*AS_PLAYED)
    assert notes(log.decide(call(log, HESITATION), equity="no-damage"), "missing") == ""
