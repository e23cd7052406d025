"""Giving and withdrawing access to the web application."""

from pydantic import Field

from renonce.adapters.application.asking import Asked
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.people import access
from renonce.adapters.application.people.rights import May, Office


def _is_signed_in(desk: Desk) -> bool:
    """Whoever opens the log himself cannot be locked out of it."""
    return desk.person.office is not None


class Invite(Asked):
    """Gives the path of a link that is good for one sign-in."""

    right = May.RULE
    name: str = Field(max_length=200)
    office: Office
    hours: float = Field(24, ge=0, le=8760)

    def run(self, desk: Desk) -> str:
        return "/join/" + access.invite(desk.database, self.name, self.office, self.hours)


class Uninvite(Asked):
    right = May.RULE
    name: str

    def run(self, desk: Desk) -> None:
        access.withdraw(desk.database, self.name, keep_a_director=_is_signed_in(desk))


class ChangeOffice(Asked):
    right = May.RULE
    name: str
    office: Office

    def run(self, desk: Desk) -> None:
        keep = _is_signed_in(desk)
        access.change_office(desk.database, self.name, self.office, keep_a_director=keep)


class ListPeople(Asked):
    right = May.RULE

    def run(self, desk: Desk) -> list[access.Access]:
        return access.everyone(desk.database)
