"""Keeping an incident, coming back to it and changing its answers, with no browser."""

import html
import random
import re
from urllib.parse import urljoin

import pytest

from support import ROOT, transfers
from support import notes as notes_of

SCORE = {"board": "7", "contract": "4S", "declarer": "S"}
CONTRACT = {"level": "4", "strain": "S", "doubling": ""}


class Director:
    """Reads each page as it comes, and can tap only what it offers."""

    def __init__(self, client):
        self.client = client

    def see(self, response):
        while response.status_code == 303:
            response = self.client.get(response.headers["location"])
        self.url, self.text, self.status = str(response.url), response.text, response.status_code
        assert not re.search(r"[\w>] \?[ .,]|`", re.sub("<[^>]+>", "", self.text))
        return self

    def go(self, path):
        return self.see(self.client.get(path))

    @property
    def deal(self):
        return next(iter(re.findall("/deals/([0-9a-f-]+)", self.url)), None)

    @property
    def offered(self):
        return re.findall('name="answer" value="([^"]+)"', self.text)

    @property
    def topic(self):
        return next(iter(re.findall(r'action="[^"]*/answers/(?:\d\.)?([a-z-]+)', self.text)), None)

    def tap(self, *answers, **more):
        for answer in answers:
            assert answer in self.offered, self.text
            action = re.search('<form method="post"(?: action="([^"]+)")?>', self.text)[1]
            target = urljoin(self.url, html.unescape(action or ""))
            self.see(self.client.post(target, data={"answer": answer, **CONTRACT, **more}))
        return self

    def call(self, *answers):
        return self.go("/call").tap("7", "table:3", *answers)

    def change(self, key, answer):
        return self.go(f"/deals/{self.deal}/answers/{key}").tap(answer, reason="Misheard")

    def finish(self):
        return self.go(f"/deals/{self.deal}?asked=over")

    def summary(self):
        return self.client.get(f"/api/deals/{self.deal}").json()

    def statuses(self):
        return [each["status"] for each in self.summary()["revokes"]]


@pytest.fixture
def client(alone):
    return alone.client()


@pytest.fixture
def director(client):
    return Director(client)


def keep(client, answers, deal="", **form):
    kept = client.post(f"/table?{answers}&deal={deal}", data=form)
    assert kept.status_code == 303, kept.text
    return kept.headers["location"].rpartition("/")[2]


def test_a_score_entered_later_never_establishes_a_revoke_that_was_to_be_corrected(director):
    deal = director.call("defender", "open").deal
    for path, form in (("do/score", {"tricks": "9"}), ("answers/result", {"answer": "9"})):
        refused = director.client.post(f"/deals/{deal}/{path}", data=form)
        assert "whether the revoke was corrected" in refused.text
    director.tap("corrected").change("contract", "S").change("result", "9")
    assert director.statuses() == ["corrected"]
    assert director.summary()["after_transfer"] == {"tricks": 9, "score_ns": -100}


def test_a_repeat_told_at_the_end_is_of_the_same_revoke_and_asks_for_the_first(director):
    director.call("declarer", "playing", "5").finish().tap("repeat")
    assert transfers(director.summary()) == [0]
    assert "Report the earlier revoke" in director.text
    director.go(f"/call?deal={director.deal}&another=1").tap("declarer", "over", "none")
    for key, answer in {"2.trick": "3", "2.won-by": "offender", "2.later": "6"}.items():
        director.change(key, answer)
    assert sorted(transfers(director.summary())) == [0, 2]


def test_nothing_is_kept_while_it_is_unknown_whether_it_is_established(director):
    assert "Ask again" in director.call("defender", "?").text
    assert director.client.post(director.url).status_code == 422
    assert director.client.get("/api/deals").json() == []


def test_a_revoke_reported_in_play_is_not_asked_whether_it_was_noticed_late(director):
    offered = director.call("defender", "playing", "4").finish().offered
    assert ("none" in offered, "after-round" in offered) == (True, False)


def test_going_back_never_keeps_a_call_twice_and_never_overwrites_another(director):
    last_question = director.call("defender").url
    deal = director.tap("playing").deal
    assert director.go(last_question).tap("playing").deal == deal
    assert "already kept" not in director.text
    assert "already kept" in director.go(last_question).tap("open").text
    assert director.statuses() == ["established"]
    assert director.go(last_question.replace("board=7", "board=8")).tap("open").deal != deal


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
    assert director.change("table", "table:4").summary()["details"]["table"] == "4"
    assert director.change("1.stage", "corrected").statuses() == ["corrected"]
    assert director.change("1.offender", "declarer").summary()["penalty_cards"] == []
    assert director.change("1.stage", "established").statuses() == ["established"]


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
    for junk in ("", "99999999999", "a b c", "table:1\nresult 3"):
        form = {"answer": junk, "reason": "Why not"}
        answered = director.client.post(f"/deals/{director.deal}/answers/{key}", data=form)
        assert answered.status_code == 422
    assert director.summary()["version"] == version


def test_changing_one_offender_moves_no_answer_to_another_revoke(director):
    director.call("defender", "playing", "?")
    director.go(f"/call?deal={director.deal}&another=1").tap("declarer", "playing")
    director.finish().tap("penalty-card", "none")
    for key, answer in {"2.won-by": "offender", "2.later": "2", "2.trick": "8"}.items():
        director.change(key, answer)
    assert transfers(director.change("2.offender", "defender").summary()) == [2, 0]


@pytest.mark.parametrize("stage", [("playing", "3"), ("open", "corrected")])
def test_a_wrong_declarer_is_put_right_after_his_own_revoke(director, stage):
    director.call("declarer", stage[0]).change("contract", "N")
    director.change("1.trick" if stage[0] == "playing" else "1.stage", stage[1])
    assert [e["seat"] for e in director.change("contract", "S").summary()["revokes"]] == ["S"]


@pytest.fixture
def on_trick_twelve(director):
    director.call("defender", "over", "none", "offender", "1", "12")
    assert director.topic == "twelfth"
    return director


def test_trick_twelve_is_played_again_and_its_result_asked_afresh(on_trick_twelve):
    director = on_trick_twelve.change("contract", "S").change("result", "11")
    assert director.change("1.stage", "corrected").summary()["table"] is None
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
    assert director.change("1.trick", "12").finish().tap("none").topic == "twelfth"


def test_a_second_call_to_one_table_is_shown_the_first(director):
    files = {"files": ("tuesday.xml", (ROOT / "examples" / "tuesday.xml").read_bytes())}
    session = director.see(director.client.post("/sessions/new/files", files=files)).url[-36:]
    first = director.go(f"/call?session={session}").tap("7", "table:3", "defender", "playing").deal
    for table, is_shown in (("table:3", True), ("table:2", False)):
        page = director.go(f"/call?session={session}").tap("7", table).text
        assert (f'href="/deals/{first}"' in page) is is_shown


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
        if not director.deal:
            director.tap("none")
    for _ in range(30):
        changeable = sorted(facts.keys() - {"contract", "other"})
        if chance.random() < 0.15:
            director.go(f"/deals/{director.deal}")
        elif chance.random() < 0.25 and (topic := chance.choice(changeable)):
            key = topic if topic == "result" else f"1.{topic}"
            director.go(f"/deals/{director.deal}/answers/{key}")
            answer = chance.choice([each for each in director.offered if each != "repeat"])
            if director.tap(answer, reason="Misheard").status == 200:
                facts[topic] = answer
            director.go(f"/deals/{director.deal}")
        elif director.topic == "twelfth":
            director.tap("too-late")
        elif topic := director.topic:
            answers = [each for each in director.offered if each not in ("another", "repeat", "?")]
            plain = "none" in answers and chance.random() < 0.8
            facts[topic] = "none" if plain else chance.choice(answers)
            assert director.tap(facts[topic]).status == 200
        elif "Play is over: finish" in director.text:
            director.finish()
        elif "Did the revoke cost more" in director.text:
            return facts
    return None


def flags(facts):
    names = {"result": "tricks", "contract": "declarer"}
    for topic, answer in facts.items():
        if answer in ("next-deal", "after-round"):
            yield from ("--noticed", answer)
        elif answer in ("both-sides", "penalty-card"):
            yield f"--{answer}"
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


def test_old_links_with_all_the_answers_still_keep_and_finish_an_incident(client):
    both = (f"{n}.offender=declarer&{n}.stage=playing&{n}.trick={3 * n}" for n in (1, 2))
    deal = keep(client, "&".join(both) + "&1.other=another&2.other=none", **SCORE)
    keep(client, "1.special=none&1.won-by=offender&1.later=4&1.suit=H", deal)
    keep(client, "1.special=none&1.won-by=opponents&1.later=6&1.suit=D", deal, tricks="8")
    assert transfers(client.get(f"/api/deals/{deal}").json()) == [1, 2]


def test_a_contract_given_in_parts_loses_none_of_them(client):
    answers = "1.offender=dummy&1.stage=over&1.other=none"
    assert client.post(f"/table?{answers}", data={"doubled": "X"}).status_code == 422
    deal = keep(client, answers, board="7", contract="4S", doubled="X")
    client.post(f"/deals/{deal}/do/score", data={"declarer": "S", "tricks": "8"})
    assert client.get(f"/api/deals/{deal}").json()["table"]["score_ns"] == -500


def test_a_page_says_what_to_do_on_a_page(client):
    deal = keep(client, "1.offender=dummy&1.stage=over&1.other=none", tricks="8")
    refused = client.post(
        f"/deals/{deal}/do/amend", data={"equity": "no-damage", "cause": "slip", "reason": "A slip"}
    )
    assert "There is no ruling yet. To give one, choose “Give the ruling”." in refused.text


def test_whoever_types_a_table_record_is_told_about_its_lines(client):
    deal = keep(client, "1.offender=dummy&1.stage=over&1.other=none")
    typed = client.post(f"/deals/{deal}/do/lines", data={"lines": "same-moment"})
    pasted = client.post("/import", data={"text": "board 1\nsame-moment"})
    for refused in (typed, pasted):
        assert "“same-moment” comes straight after" in refused.text


def test_whoever_runs_the_server_is_told_which_flag_it_lacks(client):
    assert "with --login" in client.get("/", headers={"via": "a proxy"}).text
