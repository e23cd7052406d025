"""Who may use the web application. Only hashes of their secrets are stored."""

import hmac
import secrets
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from hashlib import sha256
from typing import NamedTuple

from renonce.adapters.application.people.rights import Office
from renonce.adapters.application.repository import Request
from renonce.adapters.errors import NotAllowed, Refused
from renonce.adapters.store import access, journal
from renonce.adapters.store.database import Database, Row, Transaction
from renonce.adapters.store.journal_events import AccessChanged
from renonce.adapters.wording.notation import plain
from renonce.adapters.wording.terms import tr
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


def tidy(name: str) -> str:
    return " ".join(name.replace("\0", " ").split())


def is_same(name: str, other: str) -> bool:
    return plain(tidy(name)) == plain(tidy(other))


def invite(
    database: Database, name: str, office: Office, request: Request, hours: float = 24
) -> Invitation:
    """A second invitation is for another device, so it must give the same role."""
    if not (name := tidy(name)):
        raise Refused(tr("A name is needed."), code="name-needed")
    secret, envelope = secrets.token_urlsafe(24), request.envelope(database)
    with database.writing() as transaction:
        people = _everyone(transaction)
        # The maker may have been withdrawn while his request was on its way.
        if request.signed_in and request.by not in directors(people):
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
    if not renews and all(is_same(each, holder.name) for each in directors(_everyone(transaction))):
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


def change_office(database: Database, name: str, office: Office, request: Request) -> None:
    """Change the role on every device. A director who steps down loses the invitations he made."""
    envelope = request.envelope(database)
    with database.writing() as transaction:
        spellings, before = _spellings(transaction, name), _everyone(transaction)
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
    raise Refused(tr("Nobody called {name} has access.", name=tidy(name)), code="unknown-person")


def directors(people: Iterable[Access]) -> set[str]:
    """Return the directors who have signed in. One who is only invited may never come."""
    return {each.name for each in people if each.signed_in and each.office is Office.DIRECTOR}


def require_another_director(people: Iterable[Access], leaving: Collection[str]) -> None:
    present = directors(people)
    if present and present.issubset(leaving):
        message = tr(
            "No director would be left to let anyone in. "
            "Invite another director, and wait until they have signed in."
        )
        raise Refused(message, code="last-director")
