import pytest

from renonce.adapters import api

from support import FOUR_SPADES
from support.server import new_deal


def test_an_empty_checkpoint_verifies_at_no_door(alone, renonce, tmp_path):
    empty, location = tmp_path / "empty", tmp_path / "log.db"
    empty.touch()
    sent = alone.client().post("/log/verify", files={"file": ("empty", b"")})
    assert (sent.status_code, "not a whole Renonce checkpoint" in sent.text) == (422, True)
    assert renonce("verify", "--checkpoint", empty, "--db", location).code == 1
    with api.Log(location, user="Ann") as log, pytest.raises(api.NotVerified):
        log.verify(checkpoint=empty)


def test_with_no_file_chosen_the_seals_alone_are_checked(alone, open_page):
    page = open_page()
    page.goto(f"{alone.url}/log")
    page.get_by_role("button", name="Check the seals").click()
    assert "With no checkpoint" in page.get_by_role("status").inner_text()


def test_a_download_may_lack_the_ruling_but_never_the_facts(shared, appealed):
    director = shared.client("director")
    assert "[Deal " in director.get(f"/api/deals/{appealed}/export?format=pbn").text
    assert "PBN, without the ruling" in director.get(f"/deals/{appealed}").text
    lines = [*FOUR_SPADES, "revoke E trick 3 won-by E later 2", "result 9"]
    told = new_deal(director, lines)
    assert director.get(f"/api/deals/{told}/export?format=lin").json()["code"] == "written-in-part"


def test_the_last_director_cannot_erase_his_own_access_by_any_route(shared):
    director = shared.client("director", "Claire Arbitre")
    refused = director.post("/api/erasures", json={"name": "Claire Arbitre"})
    assert (refused.status_code, refused.json()["code"]) == (422, "last-director")
    assert director.get("/log").status_code == 200
