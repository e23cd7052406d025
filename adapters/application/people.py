"""Who may use the web application, and how each of them came by that access."""

import hmac
import secrets
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Annotated, NamedTuple

from pydantic import Field

from renonce.adapters.application.commands import Command, Name
from renonce.adapters.application.context import Context
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.repository import Request
from renonce.adapters.application.rights import Office, Right
from renonce.adapters.errors import Damaged, NotAllowed, Refused
from renonce.adapters.store import access, journal
from renonce.adapters.store.database import Database, Row, Transaction
from renonce.adapters.store.journal_events import AccessChanged
from renonce.adapters.wording.decisions import OFFICES
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.notation import plain
from renonce.adapters.wording.terms import count, tr
from renonce.projections.trail import Envelope

SESSION = timedelta(days=30)
_SHORTEST_KEY = 32


class Access(NamedTuple):
    name: str
    office: Office
    signed_in: bool
    expires: datetime


class Invitation(NamedTuple):
    name: str
    """The name is spelt as it already was, if this person had access."""
    path: str


def _hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def _tidy(name: str) -> str:
    return " ".join(name.replace("\0", " ").split())


def is_same(name: str, other: str) -> bool:
    return plain(_tidy(name)) == plain(_tidy(other))


def invite(
    database: Database, name: str, office: Office, request: Request, hours: float = 24
) -> Invitation:
    """Make an invitation. A second is for another device, so it must give the same role."""
    if not (name := _tidy(name)):
        raise Refused(tr("A name is needed."), code="name-needed")
    secret, envelope = secrets.token_urlsafe(24), request.envelope(database)
    with database.writing() as transaction:
        people = _everyone(transaction)
        # The maker may have been withdrawn while his request was on its way.
        if request.signed_in and request.by not in _directors(people):
            raise NotAllowed(tr("Your role does not allow this."))
        held = [each for each in people if is_same(each.name, name)]
        name = held[0].name if held else name
        if any(each.office is not office for each in held):
            message = tr(
                "{name} has another role. Change it on the People page, "
                "or withdraw their access first.",
                name=name,
            )
            raise Refused(message, code="has-another-role")
        lasts = timedelta(hours=hours)
        access.invite(transaction, _hashed(secret), name, office, lasts, envelope.by)
        event = AccessChanged(change="invited", name=name, office=office.value)
        journal.add(transaction, event, envelope)
    return Invitation(name, f"/join/{secret}")


def invited(database: Database, invitation: str, session: str) -> Access | None:
    """Say whom an invitation is for, or refuse it as `accept` would."""
    with database.reading() as transaction:
        return _invited(transaction, invitation, session)


def _invited(transaction: Transaction, invitation: str, session: str) -> Access | None:
    guest = next(map(_access, access.invitation(transaction, _hashed(invitation))), None)
    holder = _signed_in(transaction, session)
    if not (guest and holder and holder.office is Office.DIRECTOR):
        return guest
    renews = guest.office is Office.DIRECTOR and is_same(guest.name, holder.name)
    if not renews and all(
        is_same(each, holder.name) for each in _directors(_everyone(transaction))
    ):
        message = tr(
            "This invitation is for {name}, and is still unused. Opening it here would sign out "
            "the only director. Open it on their device.",
            name=guest.name,
        )
        raise Refused(message, code="last-director")
    return guest


def accept(
    database: Database, invitation: str, key: str | None = None, session: str = ""
) -> str | None:
    """Spend an invitation, and return the secret of a sign-in that replaces the device's `session`.

    A double click sends one form twice, and the browser keeps only the second answer. The form's
    random `key`, which nobody else has seen, makes both answers the same.
    """
    if not key or len(key) < _SHORTEST_KEY:
        key = secrets.token_hex(_SHORTEST_KEY)
    secret = hmac.new(_hashed(key).encode(), _hashed(invitation).encode(), sha256).hexdigest()
    with database.writing() as transaction:
        if guest := _invited(transaction, invitation, session):
            if _signed_in(transaction, session):
                access.sign_out(transaction, _hashed(session))
            access.spend(transaction, _hashed(invitation), _hashed(secret), SESSION)
            office = guest.office.value
            envelope = Request(guest.name, signed_in=True, office=office).envelope(database)
            event = AccessChanged(change="signed-in", name=guest.name, office=office)
            journal.add(transaction, event, envelope)
        return secret if _signed_in(transaction, secret) else None


def signed_in(database: Database, secret: str) -> Access | None:
    with database.reading() as transaction:
        return _signed_in(transaction, secret)


def _signed_in(transaction: Transaction, secret: str) -> Access | None:
    return next(map(_access, access.signed_in(transaction, _hashed(secret))), None)


def everyone(database: Database) -> list[Access]:
    with database.reading() as transaction:
        return _everyone(transaction)


def _everyone(transaction: Transaction) -> list[Access]:
    return [_access(row) for row in access.everyone(transaction)]


def _access(row: Row) -> Access:
    name, office, is_signed_in, expires = row
    return Access(name, Office(office), bool(is_signed_in), datetime.fromisoformat(expires))


def sign_out(database: Database, secret: str) -> None:
    with database.writing() as transaction:
        access.sign_out(transaction, _hashed(secret))


def withdraw(database: Database, name: str, request: Request) -> None:
    """End this person's sign-ins and invitations, and the unused invitations that they made."""
    with database.writing() as transaction:
        spellings = _spellings(transaction, name)
        if request.signed_in:  # Whoever opens the log himself cannot be locked out of it.
            require_another_director(_everyone(transaction), spellings)
        shut_out(transaction, spellings, request.envelope(database), logged_as=spellings[0])


def shut_out(
    transaction: Transaction, spellings: Collection[str], envelope: Envelope, *, logged_as: str
) -> None:
    before = _everyone(transaction)
    for each in spellings:
        access.withdraw(transaction, each)
    journal.add(transaction, AccessChanged(change="withdrawn", name=logged_as), envelope)
    _log_the_uninvited(transaction, before, spellings, envelope)


def _log_the_uninvited(
    transaction: Transaction, before: Iterable[Access], makers: Collection[str], envelope: Envelope
) -> None:
    """Record the withdrawal of those who had nothing but an invitation from one of `makers`."""
    left = {each.name for each in _everyone(transaction)}
    for name in sorted({each.name for each in before} - left - set(makers)):
        journal.add(transaction, AccessChanged(change="withdrawn", name=name), envelope)


def _spellings(transaction: Transaction, name: str) -> list[str]:
    if found := [each for each in access.names(transaction) if is_same(each, name)]:
        return found
    raise Refused(tr("Nobody called {name} has access.", name=_tidy(name)), code="unknown-person")


def _directors(people: Iterable[Access]) -> set[str]:
    """Return the directors who have signed in. One who is only invited may never come."""
    return {each.name for each in people if each.signed_in and each.office is Office.DIRECTOR}


def require_another_director(people: Iterable[Access], leaving: Collection[str]) -> None:
    present = _directors(people)
    if present and present.issubset(leaving):
        message = tr(
            "No director would be left to let anyone in. "
            "Invite another director, and wait until they have signed in."
        )
        raise Refused(message, code="last-director")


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


def _changes(database: Database) -> list[AccessChange]:
    with database.reading() as transaction:
        log = [(each.envelope, each.event) for each in journal.read(transaction)]
    return [
        AccessChange(made.at, made.by, made.signed_in, event.change, event.name, event.office)
        for made, event in log
        if isinstance(event, AccessChanged)
    ]


def _members(people: Sequence[Access], history: Sequence[AccessChange]) -> list[Member]:
    held: dict[str, list[Access]] = {}
    for each in people:
        name = next((known for known in held if is_same(known, each.name)), each.name)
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
        if is_same(each.name, name):
            if each.change == "withdrawn":
                found.clear()
            elif each.change == "invited" and not is_same(each.by, name):
                found.add(each.by)
    return sorted(found)


def guests_of(name: str, members: Sequence[Member]) -> list[str]:
    """Say who stays signed in by this person's invitation, since one could be the same person."""
    guests = [
        each.name
        for each in members
        if each.devices and any(is_same(by, name) for by in each.invited_by)
    ]
    message = N_(
        "Invited by {name}, and still signed in: {guests}. Withdraw anyone whom you do not know."
    )
    return [tr(message, name=name, guests=guests)] if guests else []


GivenOffice = Annotated[Office, Help(N_("Role"), choices=OFFICES, flag="--role")]


class Invite(Command):
    """Make a link that is good for one sign-in."""

    right = Right.RULE
    name: Name
    office: GivenOffice
    hours: Annotated[float, Field(ge=0, le=8760), Help(N_("Hours that the link lasts"))] = 24

    def run(self, context: Context) -> Invitation:
        return invite(context.database, self.name, self.office, context.request(), self.hours)


class InviteFirstDirector(Command):
    """Invite whoever starts the server, unless a director is signed in."""

    right = Right.KEEP_LOG

    def run(self, context: Context) -> Invitation | None:
        people, name = everyone(context.database), context.person.name
        if _directors(people):
            return None
        # Someone of that name may hold a lesser role, and must not gain this one.
        others = [each.name for each in people if each.office is not Office.DIRECTOR]
        while any(is_same(each, name) for each in others):
            name += " (director)"
        return invite(context.database, name, Office.DIRECTOR, context.request())


class Uninvite(Command):
    """Withdraw someone's access to the web application."""

    right = Right.RULE
    name: Name

    def run(self, context: Context) -> None:
        withdraw(context.database, self.name, context.request())


class ChangeOffice(Command):
    """Give someone another role, on every device."""

    right = Right.RULE
    name: Name
    office: GivenOffice

    def run(self, context: Context) -> None:
        # A director who steps down loses the invitations that he made.
        request, office = context.request(), self.office
        envelope = request.envelope(context.database)
        with context.database.writing() as transaction:
            spellings, before = _spellings(transaction, self.name), _everyone(transaction)
            held = {each.office for each in before if each.name in spellings}
            if held <= {office}:
                return
            steps_down = Office.DIRECTOR in held and office is not Office.DIRECTOR
            if steps_down and request.signed_in:
                require_another_director(before, spellings)
            for each in spellings:
                if steps_down:
                    access.end_invitations_by(transaction, each)
                access.set_office(transaction, each, office)
            event = AccessChanged(change="role-changed", name=spellings[0], office=office.value)
            journal.add(transaction, event, envelope)
            _log_the_uninvited(transaction, before, spellings, envelope)


class ListPeople(Command):
    """List who has access to the web application."""

    right = Right.RULE

    def run(self, context: Context) -> list[Member]:
        changes = []
        with suppress(Damaged):  # Access must be manageable even in a damaged log.
            changes = _changes(context.database)
        return _members(everyone(context.database), changes)


class AccessHistory(Command):
    """List every invitation, sign-in, change of role and withdrawal, the oldest first."""

    right = Right.RULE

    def run(self, context: Context) -> list[AccessChange]:
        return _changes(context.database)
