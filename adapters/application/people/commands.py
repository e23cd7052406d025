"""Giving and withdrawing access to the web application."""

from contextlib import suppress
from typing import Annotated

from pydantic import Field

from renonce.adapters.application.asking import Asked, Name
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.given import Help
from renonce.adapters.application.people import access, history
from renonce.adapters.application.people.rights import May, Office
from renonce.adapters.errors import Damaged
from renonce.adapters.wording import decisions
from renonce.adapters.wording.language import N_

GivenOffice = Annotated[Office, Help(N_("Role"), choices=decisions.OFFICES, flag="--role")]


class Invite(Asked):
    """Make a link that is good for one sign-in."""

    right = May.RULE
    name: Name
    office: GivenOffice
    hours: Annotated[float, Field(ge=0, le=8760), Help(N_("Hours that the link lasts"))] = 24

    def run(self, desk: Desk) -> access.Invitation:
        return access.invite(desk.database, self.name, self.office, desk.request(), self.hours)


class InviteFirstDirector(Asked):
    """Invite whoever starts the server, unless a director is signed in."""

    right = May.KEEP_LOG

    def run(self, desk: Desk) -> access.Invitation | None:
        people, name = access.everyone(desk.database), desk.person.name
        if access.directors(people):
            return None
        # Someone of that name may hold a lesser role, and must not gain this one.
        others = [each.name for each in people if each.office is not Office.DIRECTOR]
        while any(access.is_same(each, name) for each in others):
            name += " (director)"
        return access.invite(desk.database, name, Office.DIRECTOR, desk.request())


class Uninvite(Asked):
    """Withdraw someone's access to the web application."""

    right = May.RULE
    name: Name

    def run(self, desk: Desk) -> None:
        access.withdraw(desk.database, self.name, desk.request())


class ChangeOffice(Asked):
    """Give someone another role, on every device."""

    right = May.RULE
    name: Name
    office: GivenOffice

    def run(self, desk: Desk) -> None:
        access.change_office(desk.database, self.name, self.office, desk.request())


class ListPeople(Asked):
    """List who has access to the web application."""

    right = May.RULE

    def run(self, desk: Desk) -> list[history.Member]:
        changes = []
        with suppress(Damaged):  # Access must be manageable even in a damaged log.
            changes = history.read(desk.database)
        return history.members(access.everyone(desk.database), changes)


class AccessHistory(Asked):
    """List every invitation, sign-in, change of role and withdrawal, the oldest first."""

    right = May.RULE

    def run(self, desk: Desk) -> list[history.AccessChange]:
        return history.read(desk.database)
