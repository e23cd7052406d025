"""Invitations and sign-ins, by the hash of their secret."""

from datetime import UTC, datetime, timedelta

from renonce.adapters.store.database import Row, Transaction
from renonce.projections.rows import stamp

_STANDING = "SELECT name, office, signed_in, expires FROM access WHERE expires > ?"


def _now(later: timedelta = timedelta()) -> str:
    return stamp(datetime.now(UTC) + later)


def invite(transaction: Transaction, secret: str, name: str, office: str, lasts: timedelta) -> None:
    transaction.rows("DELETE FROM access WHERE expires <= ?", _now())
    transaction.insert("access", [(secret, name, str(office), 0, _now(lasts), None)])


def spend(transaction: Transaction, invitation: str, secret: str, lasts: timedelta) -> None:
    if transaction.rows(f"{_STANDING} AND secret = ? AND signed_in = 0", _now(), invitation):
        sql = "UPDATE access SET secret = ?, signed_in = 1, expires = ? WHERE secret = ?"
        transaction.rows(sql, secret, _now(lasts), invitation)


def signed_in(transaction: Transaction, secret: str) -> list[Row]:
    return transaction.rows(f"{_STANDING} AND secret = ? AND signed_in = 1", _now(), secret)


def everyone(transaction: Transaction) -> list[Row]:
    return transaction.rows(f"{_STANDING} ORDER BY name, expires", _now())


def names(transaction: Transaction) -> list[str]:
    return [name for (name,) in transaction.rows("SELECT DISTINCT name FROM access ORDER BY 1")]


def sign_out(transaction: Transaction, secret: str) -> None:
    transaction.rows("DELETE FROM access WHERE secret = ?", secret)


def withdraw(transaction: Transaction, name: str) -> None:
    transaction.rows("DELETE FROM access WHERE name = ?", name)


def set_office(transaction: Transaction, name: str, office: str) -> None:
    transaction.rows("UPDATE access SET office = ? WHERE name = ?", str(office), name)
