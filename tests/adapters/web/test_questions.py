"""Keeping an incident, coming back to it and changing its answers, with no browser."""

import random
import re

import pytest

from renonce.adapters.wording import questions

from support import ROOT, transfers
from support import notes as notes_of
from support.calls import Director


@pytest.fixture
def director(client):
    return Director(client)


def test_a_score_entered_later_never_establishes_a_revoke_that_was_to_be_corrected(director):
    deal = director.call("defender", "open").deal
    refused = director.client.post(f"/deals/{deal}/answers/result", data={"answer": "9"})
    assert "whether the revoke was corrected" in refused.text
    director.tap("corrected").change("contract", "S").change("result", "9")
    assert director.statuses() == ["corrected"]
    assert director.summary()["after_transfer"] == {"tricks": 9, "score_ns": -100}


def test_a_repeat_told_at_the_end_is_of_the_same_revoke_and_asks_for_the_first(director):
    director.call("declarer", "playing", "5").finish().tap("repeat")
    assert transfers(director.summary()) == [0]
    assert "Report the earlier revoke" in director.text
    director.press("Report the earlier revoke").tap("declarer", "over", "none")
    for key, answer in {"2.trick": "3", "2.won-by": "offender", "2.later": "6"}.items():
        director.change(key, answer)
    assert sorted(transfers(director.summary())) == [0, 2]


def test_no_revoke_is_counted_while_it_is_unknown_whether_it_is_established(director):
    assert "I first need to know" in director.call("defender", "?").text
    assert director.statuses() == []
    assert '/answers/1.stage">Ask again' in director.text
    assert director.change("1.stage", "playing").statuses() == ["established"]


def test_nothing_is_asked_again_after_leaving_the_page(director):
    director.call("defender", "playing", "?", "over", "?", "?")
    assert director.topic == "later"
    deal = director.deal
    assert director.go("/").go(f"/deals/{deal}").topic == "later"


def test_an_abandoned_call_is_listed_and_is_cleared_in_one_tap(director):
    deal = director.call("defender").deal
    assert f"/deals/{deal}" in director.go("/").text
    assert f"/deals/{deal}" not in director.go(f"/deals/{deal}").press("Cancel this call").text
    assert director.client.get("/api/incidents").json() == []


def test_another_revoke_reported_by_mistake_can_be_taken_off_at_any_stage(director):
    director.call("defender", "over", "none", "offender", "2", "S", "9")
    ruled = director.summary()["after_transfer"]
    assert director.press("Report another revoke").summary()["after_transfer"] is None
    assert director.press("Take this revoke off").summary()["after_transfer"] == ruled
    director.press("Report another revoke").tap("declarer", "over")
    assert transfers(director.summary()) == [0, 0]
    assert director.take_back("2.irregularity").summary()["after_transfer"] == ruled


def test_a_revoke_reported_in_play_is_not_asked_whether_it_was_noticed_late(director):
    offered = director.call("defender", "playing", "4").finish().offered
    assert ("none" in offered, "after-round" in offered) == (True, False)


def test_going_back_changes_that_incident_and_makes_no_second_one(director):
    board = director.go("/call?occasion=revoke").url
    table = director.tap("7").url
    director.tap("3")
    assert director.go(board).tap("8").go(table).tap("4").topic == "offender"
    director.tap("defender", "playing")
    assert "Why it changes" in director.go(board).tap("9").text
    assert "board 8" in director.text
    director.go(table).tap("5", reason="Misheard")
    assert [each["id"] for each in director.client.get("/api/deals").json()] == [director.deal]
    assert director.summary()["details"]["table"] == "5"


def test_every_answer_sent_twice_is_stored_once(client):
    once, twice = Director(client), Director(client).go("/call?occasion=revoke")
    answers = "defender", "playing", "?", "over", "another", "defender", "open", "established"
    for answer in ("7", "3", *answers):
        client.post(twice.action, data={"answer": answer})
        twice.tap(answer)
    once.go("/call?occasion=revoke").tap("7", "4", *answers)
    assert twice.summary()["version"] == once.summary()["version"]
    assert len(client.get("/api/deals").json()) == 2


def test_a_correction_leads_to_the_slip_only_once_the_claim_is_decided(director):
    assert director.call("defender", "claimed", "corrected").topic == "result"
    assert director.tap("10").url.endswith("/slip")


@pytest.mark.parametrize("told", [("disputed",), ("playing", "3", "disputed")])
def test_a_disputed_claim_after_an_established_revoke_is_decided(director, told):
    assert director.call("defender", *told, "none").topic == "result"
    deal = f"/deals/{director.deal}"
    assert "goes against the side that revoked" in director.client.get(deal).text
    assert director.tap("9").topic == "won-by"
    assert "decides the remaining tricks" in director.client.get(f"{deal}/slip").text
    director.client.post(f"{deal}/answers/claim/back", data={"reason": "It was agreed"})
    assert "decides the remaining tricks" not in director.client.get(f"{deal}/slip").text


def test_a_claim_that_is_told_with_a_revoke_can_be_taken_down_with_its_tests(director):
    director.call("defender", "disputed", "none").press("First take down the claim")
    director.tap("S", "none", "?", "?", "10", "3", "7", "N")
    assert (director.topic, "the solver&#39;s advice" in director.text) == ("result", True)
    deal = f"/deals/{director.deal}"
    assert f"{deal}/answers/i1.forgotten-trump" in director.text
    director.see(director.client.post(f"{deal}/answers/i1.forgotten-trump", data={"answer": "yes"}))
    assert director.tap("9").topic == "won-by"
    assert [each["seat"] for each in director.summary()["irregularities"]] == ["S"]
    assert "(Law 70C): Yes" in re.sub("<[^>]+>", "", director.go(f"{deal}/slip").text)


def test_a_call_needs_its_key(client):
    assert client.post("/table", data={"answer": "7"}).status_code == 422


def test_a_second_tab_cannot_change_an_answer_without_a_reason(director):
    director.call("defender", "playing", "4")
    path, version = f"/deals/{director.deal}/answers/1.trick", director.summary()["version"]
    same, other = (director.client.post(path, data={"answer": each}) for each in "45")
    assert (same.status_code, "Why it changes" in other.text) == (303, True)
    assert director.summary()["version"] == version


def test_each_answer_goes_to_its_own_revoke_though_no_trick_tells_them_apart(director):
    director.call("defender", "over", "another", "defender", "over", "none")
    told = {"1.trick": "3", "2.trick": "6", "1.won-by": "offender", "2.won-by": "opponents"}
    for key in reversed(told):
        director.change(key, told[key])
    for key, answer in told.items():
        shown = director.client.get(f"/deals/{director.deal}/answers/{key}").text
        assert f'value="{answer}" aria-current' in shown


def test_every_answer_can_be_changed_and_changed_back(director):
    director.call("defender", "over", "none", "offender", "2", "S", "9")
    ruled = director.summary()["after_transfer"]
    assert ruled == {"tricks": 11, "score_ns": 650}
    for key, other, first in (
        ("board", "8", "7"),
        ("contract", "W", "S"),
        ("result", "8", "9"),
        ("1.offender", "declarer", "defender"),
        ("1.special", "after-round", "none"),
        ("1.won-by", "partner", "offender"),
        ("1.later", "?", "2"),
    ):
        if key == "1.offender":
            director.change("result", "?")
        assert director.change(key, other).summary()["after_transfer"] != ruled, key
        director.change(key, first).change("result", "9")
        assert director.summary()["after_transfer"] == ruled, key
    assert director.change("table", "4").summary()["details"]["table"] == "4"
    assert director.change("1.stage", "open").tap("corrected").statuses() == ["corrected"]
    assert director.change("1.offender", "declarer").summary()["penalty_cards"] == []
    assert director.change("1.corrected", "established").statuses() == ["established"]


def test_a_ruling_left_for_later_comes_back_as_the_next_step_and_can_be_adjusted(director):
    deal = director.call("defender", "over", "none", "offender", "2", "S", "9").deal
    later = re.search('class="unsure" name="equity" value="([^"]+)"', director.text)[1]
    director.client.post(f"/deals/{deal}/do/decide", data={"equity": later})
    assert "/do/amend?equity=adjusted" in director.go(f"/deals/{deal}").text
    form = {"equity": "adjusted", "ns": "12", "cause": "new-fact", "reason": "The diagram"}
    assert "+680" in director.see(director.client.post(f"/deals/{deal}/do/amend", data=form)).text


@pytest.mark.parametrize("key", ["board", "table", "contract", "result", "1.trick", "1.special"])
def test_junk_for_an_answer_is_refused_and_stores_nothing(director, key):
    version = director.call("defender", "playing").summary()["version"]
    for junk in ("", "9" * 61, "1\nresult 3", *["99999999999", "a b c"] * (key != "table")):
        form = {"answer": junk, "reason": "Why not"}
        answered = director.client.post(f"/deals/{director.deal}/answers/{key}", data=form)
        assert answered.status_code == 422
    assert director.summary()["version"] == version


def test_changing_one_offender_moves_no_answer_to_another_revoke(director):
    director.call("defender", "playing", "?")
    director.press("Report another revoke").tap("declarer", "playing", "?")
    director.finish().tap("penalty-card", "none")
    for key, answer in {"2.won-by": "offender", "2.later": "2", "2.trick": "8"}.items():
        director.change(key, answer)
    assert transfers(director.change("2.offender", "defender").summary()) == [2, 0]


@pytest.mark.parametrize("stage", [("playing", "3"), ("open", "corrected")])
def test_a_wrong_declarer_is_put_right_after_his_own_revoke(director, stage):
    director.call("declarer", stage[0]).change("contract", "N")
    director.change("1.trick" if stage[0] == "playing" else "1.corrected", stage[1])
    assert [e["seat"] for e in director.change("contract", "S").summary()["revokes"]] == ["S"]


@pytest.fixture
def on_trick_twelve(director):
    director.call("defender", "over", "none", "offender", "1", "12")
    assert director.topic == "twelfth"
    return director


def test_trick_twelve_is_played_again_and_its_result_asked_afresh(on_trick_twelve):
    director = on_trick_twelve.change("contract", "S").change("result", "11")
    assert director.change("1.twelfth", "corrected").summary()["table"] is None
    ruled = director.tap("13").summary()
    assert (ruled["state"], ruled["after_transfer"]["tricks"]) == ("open", 13)
    assert "64B6" in ruled["revokes"][0]["clauses"]


def test_an_earlier_revokes_later_tricks_are_asked_again_after_trick_twelve(director):
    director.call("defender", "over", "another", "defender", "over", "none")
    for key, answer in {"1.trick": "7", "1.won-by": "offender", "1.later": "1"}.items():
        director.change(key, answer)
    director.change("1.suit", "H").change("2.suit", "D").change("2.trick", "12")
    assert transfers(director.change("2.twelfth", "corrected").summary()) == [None, 0]
    assert transfers(director.change("1.later", "0").summary()) == [1, 0]


def test_trick_twelve_stands_once_the_hands_were_back(on_trick_twelve):
    director = on_trick_twelve.tap("too-late", "S", "11")
    assert "must correct" not in director.text
    assert (director.statuses(), notes_of(director.summary(), "missing")) == (["established"], "")


def test_a_revoke_that_moves_nothing_says_that_it_is_not_on_trick_twelve(director):
    director.call("dummy", "over", "none")
    assert "62D1" in notes_of(director.summary(), "assumed")
    assert "/answers/1.trick" in director.text
    assert director.change("1.trick", "12").topic == "twelfth"


@pytest.mark.parametrize("has_a_session", [True, False])
@pytest.mark.parametrize(("answer", "topic"), [("same", "trick"), ("further", "offender")])
def test_a_second_call_to_one_table_adds_to_the_first(director, has_a_session, answer, topic):
    if has_a_session:
        director.client.post("/sessions", data={"name": "Tuesday pairs"})
    first = director.call("defender", "playing").deal
    assert director.go("/call?occasion=revoke").tap("7", "2").topic == "offender"
    asked = director.press("Cancel this call").go("/call?occasion=revoke").tap("7", "3").url
    assert ("none" in director.offered) != has_a_session
    assert (director.tap(answer).deal, director.topic) == (first, topic)
    assert director.go(asked).deal == first
    assert [each["id"] for each in director.client.get("/api/incidents").json()] == [first]


def test_one_tap_joins_two_calls_or_says_whether_a_call_is_of_the_session(director):
    first = director.call("defender", "playing").deal
    director.call("defender", "playing")
    elsewhere = director.go("/call?occasion=revoke").tap("7", "?", "defender", "playing").deal
    session = director.client.post("/api/sessions", json={"name": "Tuesday pairs"}).json()["id"]
    page = director.go(f"/sessions/{session}").text
    assert ("Join them" in page, "It is of this session" in page) == (True, True)
    other = re.search('name="other" value="([^"]+)"', page)[1]
    director.client.post(f"/deals/{first}/joins", data={"other": other})
    director.client.post(f"/sessions/{session}/calls", data={"deal": elsewhere, "undo": "1"})
    shown = director.client.get(f"/api/sessions/{session}").json()
    assert (shown["incidents"], shown["same_table"], shown["may_belong"]) == ([first], [], [])


NOT_WANDERED = ("another", "repeat", *questions.DUMMYS_DOING)


def wander(director, chance):
    """Random answers, with changes and breaks. It gives the facts as he last told them."""
    facts = {"offender": chance.choice(["declarer", "defender", "defender", "dummy"])}
    stage = chance.choice(["open", "playing", "over"])
    director.call(facts["offender"], stage)
    if stage == "open":
        director.tap("established")
    elif stage == "over":
        late = [each for each in director.offered if each in ("next-deal", "after-round")]
        facts["special"] = chance.choice(["none"] * 8 + late)
        director.tap(facts["special"])
    for _ in range(30):
        changeable = sorted(facts.keys() - {"contract", "other"})
        if chance.random() < 0.15:
            director.go(f"/deals/{director.deal}")
        elif chance.random() < 0.25 and (topic := chance.choice(changeable)):
            key = topic if topic == "result" else f"1.{topic}"
            director.go(f"/deals/{director.deal}/answers/{key}")
            answer = chance.choice([each for each in director.offered if each not in NOT_WANDERED])
            if director.tap(answer, reason="Misheard").status == 200:
                facts[topic] = answer
            director.go(f"/deals/{director.deal}")
        elif director.topic == "play":
            director.finish()
        elif director.topic == "twelfth":
            director.tap("too-late")
        elif topic := director.topic:
            answers = [each for each in director.offered if each not in (*NOT_WANDERED, "?")]
            plain = "none" in answers and chance.random() < 0.8
            facts[topic] = "none" if plain else chance.choice(answers)
            assert director.tap(facts[topic]).status == 200
        elif 'value="no-damage"' in director.text:
            return facts
    return None


def flags(facts):
    names = {"result": "tricks", "contract": "declarer"}
    if facts.get("trick") == "12":
        yield "--hands-returned"
    for topic, answer in facts.items():
        if answer in ("next-deal", "after-round"):
            yield from ("--noticed", answer)
        elif answer in ("both-sides", "penalty-card"):
            yield f"--{answer}"
        elif topic == "offender" and answer in tuple("NESW"):
            yield from ("--seat", answer)
        elif answer not in ("none", "?"):
            yield from (f"--{names.get(topic, topic)}", answer)


def test_any_path_through_the_questions_ends_at_the_figure_that_rule_gives(director, renonce):
    chance, figures = random.Random(64), []
    for _ in range(25):
        if not (facts := wander(director, chance)):
            continue
        ruled = renonce("rule", *flags(facts), "--contract", "4S", "--vulnerable", "all", "--json")
        kept = director.summary()
        assert transfers(kept) == transfers(ruled.json), facts
        assert kept["after_transfer"] == ruled.json["after_transfer"] is not None, facts
        figures += transfers(kept)
    assert (set(figures), len(figures) > 20) == ({0, 1, 2}, True)


def test_a_page_says_what_to_do_on_a_page(client, director):
    deal = director.call("dummy", "over", "none", "3", "?", "8").deal
    refused = client.post(
        f"/deals/{deal}/do/amend", data={"equity": "no-damage", "cause": "slip", "reason": "A slip"}
    )
    assert "There is no ruling yet. To give one, choose “Give the ruling”." in refused.text


def test_whoever_types_a_table_record_is_told_about_its_lines(client, director):
    deal = director.call("dummy", "over", "none").deal
    typed = client.post(f"/deals/{deal}/do/lines", data={"lines": "same-moment"})
    pasted = client.post("/import", data={"text": "board 1\nsame-moment"})
    for refused in (typed, pasted):
        assert "“same-moment” comes straight after" in refused.text


def test_whoever_runs_the_server_is_told_which_flag_it_lacks(client):
    assert "with --login" in client.get("/", headers={"via": "a proxy"}).text


def test_an_answer_from_an_old_page_never_goes_to_a_different_revoke(director):
    director.call("declarer", "over", "another", "defender", "over")
    page = f"/deals/{director.deal}/answers/1.won-by"
    seen = re.search(r'name="version" value="(\d+)"', director.go(page).text)[1]
    director.take_back("1.irregularity")
    before = director.summary()
    late = director.client.post(page, data={"answer": "offender", "version": seen})
    assert "has changed since the page was shown" in late.text
    assert director.summary() == before


def test_an_answer_with_an_unknown_field_is_refused(director):
    before = director.call("defender").summary()
    refused = director.client.post(director.action, data={"answer": "over", "dry_run": "1"})
    assert (refused.status_code, director.summary()) == (422, before)
    assert "dry_run" in refused.text


def in_a_session(director):
    files = {"files": ("tuesday.xml", (ROOT / "examples" / "tuesday.xml").read_bytes())}
    director.see(director.client.post("/sessions/new/files", files=files))
    session = director.url.partition("?")[0][-36:]
    return director.go(f"/call?occasion=revoke&session={session}").tap("7", "3")


def seats(director):
    return [each["seat"] for each in director.summary()["revokes"]]


def test_a_defender_is_named_by_his_seat_at_no_extra_tap_when_declarer_is_known(director):
    assert in_a_session(director).offered == ["declarer", "dummy", "W", "E", "defender", "?"]
    assert director.tap("E").topic == "stage"
    assert seats(director.tap("over")) == ["E"]
    assert seats(director.change("1.offender", "W")) == ["W"]
    assert seats(director.change("1.offender", "defender")) == [None]
    assert seats(director.change("1.offender", "declarer")) == ["S"]


@pytest.mark.parametrize("taken_back", [False, True])
def test_a_seat_goes_with_the_answer_that_named_it(director, taken_back):
    asked = in_a_session(director).url
    director.tap("E")
    if taken_back:
        director.take_back("1.offender")
    assert seats(director.go(asked).tap("declarer", "over")) == ["S"]


def test_the_slip_offers_to_add_the_seat_and_the_pairs_and_the_ruling_stands(director):
    deal = director.call("defender", "over", "none", "offender", "2", "S", "9").deal
    director.client.post(f"/deals/{deal}/do/decide", data={"equity": "no-damage"})
    for key, answer in {"1.seat": "E", "pair_ns": "5", "pair_ew": "12"}.items():
        assert f"/answers/{key}" in director.go(f"/deals/{deal}/slip").text
        director.go(f"/deals/{deal}/answers/{key}").tap(answer)
    slip = re.sub("<[^>]+>", " ", director.go(f"/deals/{deal}/slip").text).split()
    assert "Table 3 North-South pair 5 East-West pair 12 Revoke East revoked." in " ".join(slip)
    assert "Add to the slip" not in director.text
    assert director.summary()["state"] == "ruled"
