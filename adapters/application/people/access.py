"""Who may use the web application. Only hashes of their secrets are stored."""

import secrets
from datetime import datetime, timedelta
from hashlib import sha256
from typing import NamedTuple

from renonce.adapters.application.people.rights import Office
from renonce.adapters.errors import Refused
from renonce.adapters.store import access
from renonce.adapters.store.database import Database, Row
from renonce.adapters.wording.terms import tr

SESSION = timedelta(days=30)


class Access(NamedTuple):
    name: str
    office: Office
    signed_in: bool
    expires: datetime


def _hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def invite(database: Database, name: str, office: Office, hours: float = 24) -> str:
    if not (name := " ".join(name.replace("\0", " ").split())):
        raise Refused(tr("A name is needed."), code="name-needed")
    secret = secrets.token_urlsafe(24)
    with database.writing() as transaction:
        access.invite(transaction, _hashed(secret), name, office, timedelta(hours=hours))
    return secret


def accept(database: Database, invitation: str) -> str | None:
    """Spend an invitation, for the secret of a sign-in."""
    secret = secrets.token_urlsafe(32)
    with database.writing() as transaction:
        spent = access.spend(transaction, _hashed(invitation), _hashed(secret), SESSION)
    return secret if spent else None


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


def withdraw(database: Database, name: str) -> None:
    """Every invitation and sign-in of that name ends at once."""
    with database.writing() as transaction:
        if name not in access.names(transaction):
            raise Refused(tr("Nobody called {name} has access.", name=name), code="unknown-person")
        access.withdraw(transaction, name)
