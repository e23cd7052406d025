"""Who may use the web application. Only hashes of their secrets are stored."""

import hmac
import secrets
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from hashlib import sha256
from typing import NamedTuple

from renonce.adapters.application.people.rights import Office
from renonce.adapters.errors import Refused
from renonce.adapters.store import access
from renonce.adapters.store.database import Database, Row, Transaction
from renonce.adapters.wording.terms import tr

SESSION = timedelta(days=30)
_SHORTEST_KEY = 32


class Access(NamedTuple):
    name: str
    office: Office
    signed_in: bool
    expires: datetime


def _hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def tidy(name: str) -> str:
    return " ".join(name.replace("\0", " ").split())


def invite(database: Database, name: str, office: Office, hours: float = 24) -> str:
    if not (name := tidy(name)):
        raise Refused(tr("A name is needed."), code="name-needed")
    secret = secrets.token_urlsafe(24)
    with database.writing() as transaction:
        access.invite(transaction, _hashed(secret), name, office, timedelta(hours=hours))
    return secret


def accept(database: Database, invitation: str, key: str | None = None) -> str | None:
    """Spend an invitation, for the secret of a sign-in.

    A double click sends one form twice, and the browser keeps only the second answer. The form's
    random `key`, which nobody else has seen, makes both answers the same.
    """
    if not key or len(key) < _SHORTEST_KEY:
        key = secrets.token_hex(_SHORTEST_KEY)
    secret = hmac.new(_hashed(key).encode(), _hashed(invitation).encode(), sha256).hexdigest()
    with database.writing() as transaction:
        access.spend(transaction, _hashed(invitation), _hashed(secret), SESSION)
        return secret if access.signed_in(transaction, _hashed(secret)) else None


def signed_in(database: Database, secret: str) -> Access | None:
    with database.reading() as transaction:
        return next(map(_access, access.signed_in(transaction, _hashed(secret))), None)


def everyone(database: Database) -> list[Access]:
    with database.reading() as transaction:
        return [_access(row) for row in access.everyone(transaction)]


def _access(row: Row) -> Access:
    name, office, is_signed_in, expires = row
    return Access(name, Office(office), bool(is_signed_in), datetime.fromisoformat(expires))


def sign_out(database: Database, secret: str) -> None:
    with database.writing() as transaction:
        access.sign_out(transaction, _hashed(secret))


def withdraw(database: Database, name: str, *, keep_a_director: bool = False) -> None:
    """Every invitation and sign-in of that name ends at once."""
    with database.writing() as transaction:
        name = _known(transaction, name)
        if keep_a_director:
            require_another_director(map(_access, access.everyone(transaction)), [name])
        access.withdraw(transaction, name)


def change_office(
    database: Database, name: str, office: Office, *, keep_a_director: bool = False
) -> None:
    """At once, for every invitation and sign-in of that name."""
    with database.writing() as transaction:
        name = _known(transaction, name)
        if keep_a_director and office is not Office.DIRECTOR:
            require_another_director(map(_access, access.everyone(transaction)), [name])
        access.set_office(transaction, name, office)


def _known(transaction: Transaction, name: str) -> str:
    if (name := tidy(name)) not in access.names(transaction):
        raise Refused(tr("Nobody called {name} has access.", name=name), code="unknown-person")
    return name


def directors(people: Iterable[Access]) -> set[str]:
    """One who is only invited may never come."""
    return {each.name for each in people if each.signed_in and each.office is Office.DIRECTOR}


def require_another_director(people: Iterable[Access], leaving: Collection[str]) -> None:
    present = directors(people)
    if present and present.issubset(leaving):
        message = tr(
            "No director would be left to let anyone in. "
            "Invite another director, and wait until they have signed in."
        )
        raise Refused(message, code="last-director")
