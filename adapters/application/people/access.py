"""Who may use the web application. Only hashes of their secrets are stored."""

import secrets
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from renonce.adapters.errors import Refused
from renonce.adapters.store.database import Database
from renonce.adapters.wording.terms import tr
from renonce.projections.rows import stamp

SESSION = timedelta(days=30)


class Office(StrEnum):
    DIRECTOR = "director"
    COMMITTEE = "committee"
    ANALYST = "analyst"


class Access(NamedTuple):
    name: str
    office: Office
    signed_in: bool
    expires: datetime


def _hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def _now(later: timedelta = timedelta()) -> str:
    return stamp(datetime.now(UTC) + later)


def invite(database: Database, name: str, office: Office, hours: float = 24) -> str:
    if not (name := " ".join(name.replace("\0", " ").split())):
        raise Refused(tr("A name is needed."))
    secret = secrets.token_urlsafe(24)
    with database.writing() as transaction:
        transaction.rows("DELETE FROM access WHERE expires <= ?", _now())
        transaction.insert(
            "access", [(_hashed(secret), name, str(office), 0, _now(timedelta(hours=hours)))]
        )
    return secret


def accept(database: Database, invitation: str) -> str | None:
    """Spend an invitation, for the secret of a session."""
    session = secrets.token_urlsafe(32)
    with database.writing() as transaction:
        spent = "secret = ? AND signed_in = 0 AND expires > ?", _hashed(invitation), _now()
        if not transaction.rows(f"SELECT 1 FROM access WHERE {spent[0]}", *spent[1:]):
            return None
        transaction.rows(
            f"UPDATE access SET secret = ?, signed_in = 1, expires = ? WHERE {spent[0]}",
            _hashed(session),
            _now(SESSION),
            *spent[1:],
        )
    return session


def signed_in(database: Database, session: str) -> Access | None:
    found = _standing(database, "AND secret = ? AND signed_in = 1", _hashed(session))
    return found[0] if found else None


def everyone(database: Database) -> list[Access]:
    return _standing(database, "ORDER BY name, expires")


def _standing(database: Database, more: str, *parameters: str) -> list[Access]:
    with database.reading() as transaction:
        sql = f"SELECT name, office, signed_in, expires FROM access WHERE expires > ? {more}"
        rows = transaction.rows(sql, _now(), *parameters)
    return [Access(n, Office(o), bool(s), datetime.fromisoformat(e)) for n, o, s, e in rows]


def sign_out(database: Database, session: str) -> None:
    with database.writing() as transaction:
        transaction.rows("DELETE FROM access WHERE secret = ?", _hashed(session))


def withdraw(database: Database, name: str) -> None:
    """Every invitation and session of that name ends at once."""
    with database.writing() as transaction:
        if "\0" in name or not transaction.rows("SELECT 1 FROM access WHERE name = ?", name):
            raise Refused(tr("Nobody called {name} has access.", name=name))
        transaction.rows("DELETE FROM access WHERE name = ?", name)
