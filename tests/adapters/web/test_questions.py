"""Keeping an incident, and coming back to it."""

import pytest

from support import transfers

FINISH = "finish the questions"
SCORE = {"board": "7", "contract": "4S", "declarer": "S"}


@pytest.fixture
def client(alone):
    return alone.client()


def keep(client, answers, deal="", **form):
    kept = client.post(f"/table?{answers}&deal={deal}", data=form)
    assert kept.status_code == 303, kept.text
    return kept.headers["location"].rpartition("/")[2]


def test_an_open_revoke_is_never_taken_for_established_unasked(client):
    deal = keep(client, "1.offender=defender&1.stage=open&1.other=none", **SCORE)
    assert FINISH not in client.get(f"/deals/{deal}").text
    assert client.get(f"/table?deal={deal}").status_code == 422
    client.post(f"/deals/{deal}/do/established")
    assert FINISH in client.get(f"/deals/{deal}").text


def test_nothing_is_kept_while_it_is_unknown_whether_it_is_established(client):
    assert "Keep it" not in client.post("/table?1.offender=defender&1.stage=?&1.other=none").text
    assert client.get("/api/deals").json() == []


def test_coming_back_keeps_the_earlier_answers_and_cannot_make_it_late(client):
    deal = keep(client, "1.offender=defender&1.stage=over&1.special=none&1.won-by=?&1.later=3")
    assert "after the round" not in client.get(f"/table?deal={deal}").text
    words = client.get(f"/table?deal={deal}&1.special=none&1.won-by=offender").text
    assert "2 tricks are transferred" in words


def test_two_revokes_from_mid_play_are_finished_one_after_the_other(client):
    both = (f"{n}.offender=declarer&{n}.stage=playing&{n}.trick={3 * n}" for n in (1, 2))
    deal = keep(client, "&".join(both) + "&1.other=another&2.other=none", **SCORE)
    keep(client, "1.special=none&1.won-by=offender&1.later=4&1.suit=H", deal)
    assert FINISH in client.get(f"/deals/{deal}").text
    keep(client, "1.special=none&1.won-by=opponents&1.later=6&1.suit=D", deal, tricks="8")
    assert transfers(client.get(f"/api/deals/{deal}").json()) == [1, 2]


def test_the_revoke_that_a_repeat_repeats_can_be_reported_afterwards(client):
    deal = keep(client, "1.offender=declarer&1.stage=playing&1.other=repeat&1.trick=5", **SCORE)
    first = "1.offender=declarer&1.stage=over&1.special=none&1.trick=3&1.won-by=offender&1.later=6"
    keep(client, f"another=1&{first}", deal)
    assert transfers(client.get(f"/api/deals/{deal}").json()) == [2, 0]


def test_a_contract_given_in_parts_loses_none_of_them(client):
    answers = "1.offender=dummy&1.stage=over&1.other=none"
    assert client.post(f"/table?{answers}", data={"doubled": "X"}).status_code == 422
    deal = keep(client, answers, board="7", contract="4S", doubled="X")
    client.post(f"/deals/{deal}/do/score", data={"declarer": "S", "tricks": "8"})
    assert client.get(f"/api/deals/{deal}").json()["table"]["score_ns"] == -500
