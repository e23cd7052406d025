import re

import pytest
from playwright.sync_api import expect

from renonce.adapters.application import people
from renonce.adapters.application.repository import Request


def listed(served):
    return [each[:3] for each in people.everyone(served.database)]


def test_an_invitation_survives_a_double_click_but_serves_no_second_person(shared):
    link = shared.link("Ann", "analyst")

    def form():
        return {"key": re.search(r'name="key" value="(\w+)"', shared.client().get(link).text)[1]}

    hers, lost, kept = form(), shared.client(), shared.client()
    assert [each.post(link, data=hers).status_code for each in (lost, kept)] == [303, 303]
    assert kept.get("/deals").status_code == 200
    assert "already signed in as Ann" in kept.get(link).text
    assert shared.client().post(link, data=form()).status_code == 403
    people.withdraw(shared.database, "Ann", Request("Owner"))
    assert shared.client().post(link, data=hers).status_code == 403


def test_a_key_that_could_be_guessed_reopens_no_invitation(shared):
    link = shared.link("Ann", "analyst")
    assert [shared.client().post(link, data={"key": "1"}).status_code for _ in "12"] == [303, 403]


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/people/withdraw", {}),
        ("/people/role", {"office": "analyst"}),
        ("/log/forget", {"sure": "true"}),
    ],
)
def test_the_last_director_stays_until_another_has_signed_in(shared, path, form):
    claire, link = shared.client("director", "Claire"), shared.link("Luc", "director")
    refused = claire.post(path, data={"name": "Claire", **form})
    assert (refused.status_code, "No director would be left" in refused.text) == (422, True)
    assert claire.get("/people").status_code == 200
    shared.client().post(link)
    assert claire.post(path, data={"name": "Claire", **form}).status_code < 400
    assert claire.get("/people").status_code in (401, 403)


def test_a_role_changes_and_access_ends_on_every_device_and_invitation(shared):
    director = shared.client("director")
    devices = [shared.client("committee", "Ann") for _ in range(2)]
    link = shared.link("Ann", "committee")
    director.post("/people/role", data={"name": "Ann", "office": "analyst"})
    assert [each.get("/log").status_code for each in devices] == [403, 403]
    assert {office for name, office, _ in listed(shared) if name == "Ann"} == {"analyst"}
    clicks = [director.post("/people/withdraw", data={"name": "Ann"}) for _ in range(2)]
    assert [each.status_code for each in clicks] == [303, 303]
    assert [each.get("/deals").status_code for each in devices] == [401, 401]
    assert shared.client().post(link).status_code == 403


def test_without_login_there_are_no_people(alone):
    client = alone.client()
    assert "/people" not in client.get("/log").text
    assert client.get("/people").status_code == 404
    assert client.post("/people", data={"name": "Ann", "office": "director"}).status_code == 404
    assert listed(alone) == []


def test_a_director_signs_in_invites_and_withdraws_on_a_phone(shared, open_page):
    page = open_page(viewport={"width": 360, "height": 740})
    page.goto(shared.link("Claire", "director"))
    page.get_by_role("button", name="Sign in").dblclick()
    page.wait_for_url(f"{shared.url}/")
    page.goto(f"{shared.url}/people")
    page.get_by_label("Name").fill("<i>Ann</i>")
    page.get_by_role("radio", name="Analyst").check()
    page.get_by_role("button", name="Invite").click()
    page.locator("summary", has_text="<i>Ann</i>").click()
    page.get_by_role("button", name="Withdraw access").click()
    expect(page.get_by_role("status")).to_contain_text("Access is withdrawn")
    assert listed(shared) == [("Claire", "director", True)]
