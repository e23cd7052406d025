"""The pages put the test for damage that applies, and take mixed cards and a spectator."""

import re

import pytest

from support import EAST_RUFFS, FOUR_SPADES
from support.server import new_deal

FIRST = "revoke E trick 3 suit H won-by N later 3 noticed in-time"


@pytest.mark.parametrize(
    ("more", "clause"),
    [
        ([], "64C1"),
        (["revoke E trick 4 suit H won-by N later 3 noticed in-time"], "64C2a"),
        (["revoke S trick 5 suit D won-by N noticed in-time"], "64C2b"),
    ],
)
def test_the_question_and_the_slip_name_one_clause(client, more, clause):
    deal = new_deal(client, ["board 1", "contract 3NT S", FIRST, *more, "result 8"])
    for path in ("", "/do/decide"):
        assert f"{clause})?" in re.sub("<[^>]*>", "", client.get(f"/deals/{deal}{path}").text)
    client.post(f"/deals/{deal}/do/decide", data={"equity": "no-damage"})
    slip = client.get(f"/deals/{deal}/slip").text
    assert clause in slip.partition("Equity was considered")[2][:200]


def test_a_committee_finds_that_only_one_side_mixed_its_cards(shared):
    told = ("play H8 H4", "account NS play S4 H2 CQ", "account EW play H9 HK", "result 9")
    deal = new_deal(shared.client("director"), [*FOUR_SPADES, *told])
    committee = shared.client("committee", "A")
    committee.post(f"/deals/{deal}/accounts", data={"finding": "mixed-ew", "text": "Shuffled"})
    assert committee.get(f"/api/deals/{deal}").json()["after_transfer"]["tricks"] == 11
    assert "East plays ♠4" in committee.get(f"/deals/{deal}/replay").text.replace("\\u2660", "♠")


def test_a_spectator_is_offered_among_those_who_draw_attention(client):
    deal = new_deal(client, EAST_RUFFS)
    assert 'value="spectator"' in client.get(f"/deals/{deal}/do/attention").text
    client.post(f"/deals/{deal}/do/attention", data={"seat": "spectator"})
    told = client.get(f"/api/deals/{deal}/history").json()[-1]["text"]
    assert told == "A spectator draws attention to a revoke."
