import pytest

from renonce.adapters import api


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
