"""Who has access to the web application, and how each of them came by it."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from renonce.adapters.application.people import access
from renonce.adapters.application.people.rights import Office
from renonce.adapters.store import journal
from renonce.adapters.store.database import Database
from renonce.adapters.store.journal_events import AccessChanged
from renonce.adapters.wording.decisions import OFFICES
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import count, tr

_SENTENCES = {
    "invited": N_("{by} invites {name} ({role})."),
    "signed-in": N_("{name} signs in on a device ({role})."),
    "role-changed": N_("{by} gives {name} a new role ({role})."),
    "withdrawn": N_("{by} withdraws the access of {name}."),
}


class AccessChange(NamedTuple):
    at: datetime
    by: str
    signed_in: bool
    change: str
    name: str
    role: str | None

    def told(self) -> str:
        role = tr(OFFICES[self.role]) if self.role else ""
        return tr(_SENTENCES[self.change], by=self.by, name=self.name, role=role)


class Member(NamedTuple):
    name: str
    roles: list[Office]
    """There are several only where a log of format 1 or 2 gave them."""
    devices: int
    """The number of devices that are signed in. With none, this person is only invited."""
    invited_by: list[str]

    def told(self) -> str:
        state = []
        if self.devices:
            state.append(count("signed in on {n} device", "signed in on {n} devices", self.devices))
        if self.invited_by:
            state.append(tr("invited by {names}", names=self.invited_by))
        return ", ".join(state) or tr("invited")


def read(database: Database) -> list[AccessChange]:
    with database.reading() as transaction:
        log = [(each.envelope, each.event) for each in journal.read(transaction)]
    return [
        AccessChange(made.at, made.by, made.signed_in, event.change, event.name, event.office)
        for made, event in log
        if isinstance(event, AccessChanged)
    ]


def members(people: Sequence[access.Access], history: Sequence[AccessChange]) -> list[Member]:
    held: dict[str, list[access.Access]] = {}
    for each in people:
        name = next((known for known in held if access.is_same(known, each.name)), each.name)
        held.setdefault(name, []).append(each)
    return [
        Member(
            name,
            sorted({each.office for each in own}),
            sum(each.signed_in for each in own),
            _inviters(name, history),
        )
        for name, own in held.items()
    ]


def _inviters(name: str, history: Sequence[AccessChange]) -> list[str]:
    """List the others who have invited this person since he was last withdrawn."""
    found = set[str]()
    for each in history:
        if access.is_same(each.name, name):
            if each.change == "withdrawn":
                found.clear()
            elif each.change == "invited" and not access.is_same(each.by, name):
                found.add(each.by)
    return sorted(found)


def guests_of(name: str, members: Sequence[Member]) -> list[str]:
    """Say who stays signed in by this person's invitation, since one could be the same person."""
    guests = [
        each.name
        for each in members
        if each.devices and any(access.is_same(by, name) for by in each.invited_by)
    ]
    message = N_(
        "Invited by {name}, and still signed in: {guests}. Withdraw anyone whom you do not know."
    )
    return [tr(message, name=name, guests=guests)] if guests else []
