"""What ends with a person's access, and what the log says of it."""

import re

import pytest

from renonce.adapters.application.context import Context
from renonce.adapters.application.people import Invite, InviteFirstDirector
from renonce.adapters.application.rights import Office, Person
from renonce.adapters.errors import NotAllowed

from support.databases import sql
from support.server import serving


@pytest.fixture
def club(location):
    with serving(location, login=True) as served:
        yield served


@pytest.fixture
def run(renonce, location):
    return lambda *arguments: renonce(*arguments, "--db", location)


def invite(director, name, office="director"):
    shown = director.post("/people", data={"name": name, "office": office}).text
    return re.search("<code>(.*)</code>", shown)[1]


def opens(club, link):
    return club.client().post(link).status_code == 303


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/people/withdraw", {}),
        ("/people/role", {"office": "committee"}),
        ("/log/forget", {"sure": "true"}),
    ],
)
def test_a_directors_unused_invitations_end_with_his_office(club, run, location, path, form):
    claire, luc = club.client("director", "Claire"), club.client("director", "Luc")
    his = [invite(luc, name) for name in ("Ghost", "Luc", "Claire")]
    typed = run("invite", "Eve", "--role", "director", "--as", "luc", "--url", club.url, "--json")
    of_format_2 = invite(luc, "Old")
    sql(location, "UPDATE access SET invited_by = NULL WHERE name = 'Old'")
    hers, anne = invite(claire, "Paul"), club.client()
    anne.post(invite(luc, "Anne", "committee"))
    assert claire.post(path, data={"name": "Luc", **form}).status_code < 400
    assert not any(opens(club, link) for link in (*his, typed.json["link"], of_format_2))
    assert opens(club, hers)
    assert anne.get("/deals").status_code == 200
    assert sql(location, "SELECT * FROM access WHERE lower(invited_by) = 'luc'") == []


def test_one_who_has_signed_out_is_still_withdrawn_and_his_guests_are_named(club, run):
    luc = club.client("director", "Luc")
    link = invite(luc, "Ghost")
    assert opens(club, invite(luc, "Anne"))
    assert "Invited by Luc, and still signed in: Anne." in luc.get("/people").text
    luc.post("/leave")
    assert "Invited by Luc, and still signed in: Anne." in run("uninvite", "Luc").out
    assert not opens(club, link)
    assert "Anne (Director)  signed in on 1 device, invited by Luc" in run("people").out


def test_an_invitation_on_its_way_when_its_maker_is_withdrawn_is_refused(club, run):
    club.client("director", "Luc")
    context = Context(club.database, Person("Luc", Office.DIRECTOR))
    run("uninvite", "Luc")
    with pytest.raises(NotAllowed):
        context.execute(Invite.of(name="Ghost", office="director"))


def test_every_change_of_access_is_in_the_log_once(club, run):
    claire = club.client("director", "Claire")
    link, luc = invite(claire, "Luc"), club.client()
    for _ in range(2):
        luc.post(link, data={"key": "k" * 32})
    invite(luc, "Ghost")
    for _ in range(2):
        claire.post("/people/role", data={"name": "Luc", "office": "analyst"})
    for _ in range(2):
        claire.post("/people/withdraw", data={"name": "Luc"})
    told = [
        "Owner invites Claire (Director).",
        "Claire signs in on a device (Director).",
        "Claire invites Luc (Director).",
        "Luc signs in on a device (Director).",
        "Luc invites Ghost (Director).",
        "Claire gives Luc a new role (Analyst).",
        "Claire withdraws the access of Ghost.",
        "Claire withdraws the access of Luc.",
    ]
    assert [line.split("  ")[1] for line in run("people", "--history").out.splitlines()] == told
    assert re.findall("</time></span> (.*)</p>", claire.get("/people").text) == told[::-1]
    assert run("changes").out.count("access-changed") == len(told)
    run("forget", "Luc")
    assert "Luc" not in run("people", "--history").out
    assert run("verify").code == 0


def test_access_is_withdrawn_even_if_its_history_is_damaged(club, location):
    claire, luc = club.client("director", "Claire"), club.client("director", "Luc")
    sql(location, "UPDATE texts SET value = 'Other' WHERE value = 'Luc'")
    assert "is damaged" in claire.get("/people").text
    claire.post("/people/withdraw", data={"name": "Luc"})
    assert luc.get("/").status_code == 401


@pytest.mark.parametrize("office", ["analyst", "director"])
def test_the_only_director_cannot_spend_someone_elses_invitation(shared, office):
    claire = shared.client("director", "Claire")
    link = invite(claire, "Anne", office)
    assert "would sign out the only director" in claire.get(link).text
    assert claire.post(link).status_code == 422
    assert claire.post(invite(claire, "Claire")).status_code == 303
    assert claire.get("/people").status_code == 200
    assert opens(shared, link)


def test_a_director_who_gave_up_his_device_no_longer_counts(shared):
    claire, luc = shared.client("director", "Claire"), shared.client("director", "Luc")
    first, second = invite(luc, "Anne", "analyst"), invite(luc, "Paul", "analyst")
    assert "This invitation is for Anne. Using it here signs you out." in luc.get(first).text
    assert [luc.post(first).status_code, claire.post(second).status_code] == [303, 422]


def test_an_invitation_gives_nobody_a_second_role(run):
    run("invite", "Anne Martin", "--role", "committee")
    refused = run("invite", "anne  martin", "--role", "director")
    assert (refused.code, "Anne Martin has another role" in refused.err) == (1, True)
    again = run("invite", "ANNE MARTIN", "--role", "committee", "--json")
    assert again.json["name"] == "Anne Martin"


def test_two_roles_from_an_older_log_are_shown_and_made_one(club, run, location):
    anne, tablet = club.client("director", "Anne"), club.client("analyst", "Other")
    sql(location, "UPDATE access SET name = 'ANNE' WHERE name = 'Other'")
    shown = anne.get("/people").text
    assert ("more than one role" in shown, "Change the role" in shown) == (True, True)
    anne.post("/people/role", data={"name": "Anne", "office": "director"})
    assert run("people", "--json").json["roles"] == ["director"]
    run("uninvite", "Anne")
    assert [each.get("/").status_code for each in (anne, tablet)] == [401, 401]


def test_each_start_invites_a_director_until_one_has_signed_in(shared):
    analyst, context = shared.client("analyst", "Pat"), Context(shared.database, Person("Pat"))
    starts = [context.execute(InviteFirstDirector()) for _ in range(2)]
    assert [each.name for each in starts] == ["Pat (director)"] * 2
    assert opens(shared, starts[0].path)
    assert context.execute(InviteFirstDirector()) is None
    assert analyst.get("/people").status_code == 403


def test_an_erasure_logs_the_loss_of_access_without_the_name(club, run):
    invite(club.client("director", "Luc"), "Ghost")
    run("forget", "Luc")
    assert run("people", "--history").out.splitlines()[-2].endswith("the access of [erased].")
    assert run("people", "--history").out.splitlines()[-1].endswith("the access of Ghost.")


@pytest.fixture
def copies(renonce, tmp_path):
    old = ("--db", tmp_path / "old.db")
    renonce("record", "new", "board 1", *old)
    renonce("invite", "Anne", "--role", "committee", *old)
    renonce("checkpoint", "-o", tmp_path / "checkpoint", *old)
    renonce("backup", "-o", tmp_path / "restore", *old)
    renonce("export", "--format", "log", "-o", tmp_path / "import", *old)
    return tmp_path


@pytest.mark.parametrize("command", ["restore", "import"])
def test_a_log_of_nothing_but_access_takes_a_copy_and_keeps_its_own(club, run, copies, command):
    claire = club.client("director", "Claire")
    own = run("people", "--history").out
    assert run(command, copies / command).code == 0
    assert run("verify", "--checkpoint", copies / "checkpoint").code == 0
    first, rest = run("people", "--history").out.split("\n", 1)
    assert ("invites Anne" in first, rest) == (True, own)
    assert len(claire.get("/api/deals").json()) == 1
    with pytest.raises(Exception, match="append-only"), club.database.writing() as transaction:
        transaction.rows("DELETE FROM stored_events")


def test_changes_of_access_that_a_checkpoint_has_signed_never_move(run, copies):
    run("invite", "Claire", "--role", "director")
    run("checkpoint", "-o", copies / "own")
    assert run("restore", copies / "restore").code == 1
    assert run("verify", "--checkpoint", copies / "own").code == 0
