"""The stored invitations and sign-ins, each kept by the hash of its secret."""

from datetime import UTC, datetime, timedelta

from renonce.adapters.store.database import Row, Transaction
from renonce.projections.rows import stamp

_STANDING = "SELECT name, office, signed_in, expires FROM access WHERE expires > ?"


def _now(later: timedelta = timedelta()) -> str:
    return stamp(datetime.now(UTC) + later)


def invite(
    transaction: Transaction, secret: str, name: str, office: str, lasts: timedelta, by: str
) -> None:
    transaction.rows("DELETE FROM access WHERE expires <= ?", _now())
    transaction.insert("access", [(secret, name, str(office), 0, _now(lasts), by)])


def invitation(transaction: Transaction, secret: str) -> list[Row]:
    return transaction.rows(f"{_STANDING} AND secret = ? AND signed_in = 0", _now(), secret)


def spend(transaction: Transaction, invitation: str, secret: str, lasts: timedelta) -> None:
    sql = "UPDATE access SET secret = ?, signed_in = 1, expires = ?, invited_by = NULL"
    transaction.rows(f"{sql} WHERE secret = ?", secret, _now(lasts), invitation)


def signed_in(transaction: Transaction, secret: str) -> list[Row]:
    return transaction.rows(f"{_STANDING} AND secret = ? AND signed_in = 1", _now(), secret)


def everyone(transaction: Transaction) -> list[Row]:
    return transaction.rows(f"{_STANDING} ORDER BY name, expires", _now())


def names(transaction: Transaction) -> list[str]:
    """Return every name in the table, including those of the makers of unused invitations."""
    sql = "SELECT name FROM access UNION SELECT invited_by FROM access ORDER BY 1"
    return [name for (name,) in transaction.rows(sql) if name is not None]


def sign_out(transaction: Transaction, secret: str) -> None:
    transaction.rows("DELETE FROM access WHERE secret = ?", secret)


def withdraw(transaction: Transaction, name: str) -> None:
    end_invitations_by(transaction, name)
    transaction.rows("DELETE FROM access WHERE name = ?", name)


def end_invitations_by(transaction: Transaction, name: str) -> None:
    """Delete the unused invitations that this person made.

    Formats 1 and 2 did not keep an invitation's maker, so any director may have made those.
    """
    transaction.rows("DELETE FROM access WHERE invited_by = ?", name)
    if transaction.rows("SELECT 1 FROM access WHERE name = ? AND office = 'director'", name):
        transaction.rows("DELETE FROM access WHERE signed_in = 0 AND invited_by IS NULL")


def set_office(transaction: Transaction, name: str, office: str) -> None:
    transaction.rows("UPDATE access SET office = ? WHERE name = ?", str(office), name)
