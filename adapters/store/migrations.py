"""The numbered steps from an empty database to today's format. A released step never changes.

Besides the events and their `texts`, a log has these tables:

- `branches`: the deal and parent seal of each branch that is stored as a stream of its own.
- `deal_keys`: how an imported record or a retried request is known again.
- `access`: invitations and sign-ins, by the hash of their secret.
- `checkpointed`, `titles` and the indexes that `journal` describes.
- `settings`: the format (`schema`), the log's id (`log`), the ids that it was `copied_from`, and
  its `home`, by which a copy is noticed.
"""

import uuid
from collections.abc import Callable
from contextlib import nullcontext, suppress

from renonce.adapters.errors import CannotOpen, Damaged
from renonce.adapters.store import journal, tables
from renonce.adapters.store.database import Database, Transaction
from renonce.adapters.wording.terms import tr


def _format_1(database: Database, transaction: Transaction) -> None:
    blob, clustered = transaction.blob, transaction.clustered
    for statement in (
        *database.log_statements(1),
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        f"CREATE TABLE texts (stream TEXT, digest TEXT, salt {blob} NOT NULL, "
        f"value TEXT NOT NULL, PRIMARY KEY (stream, digest)){clustered}",
        "CREATE TABLE deal_keys (key TEXT PRIMARY KEY, stream TEXT NOT NULL, "
        f"fingerprint TEXT){clustered}",
        "CREATE TABLE access (secret TEXT PRIMARY KEY, name TEXT NOT NULL, office TEXT NOT NULL, "
        "signed_in INTEGER NOT NULL, expires TEXT NOT NULL)",
        "CREATE TABLE checkpointed (leaf BIGINT PRIMARY KEY, stream TEXT NOT NULL, "
        f"version INTEGER NOT NULL, hints {blob} NOT NULL)",
    ):
        transaction.rows(statement)
    transaction.set("log", str(uuid.uuid4()))


def _format_2(database: Database, transaction: Transaction) -> None:
    clustered = transaction.clustered
    for statement in (
        *database.log_statements(2),
        "CREATE TABLE branches (stream TEXT PRIMARY KEY, deal TEXT NOT NULL, "
        f"parent TEXT NOT NULL){clustered}",
        "CREATE INDEX branches_of_a_deal ON branches (deal)",
        f"CREATE TABLE absent_texts (digest TEXT PRIMARY KEY, why TEXT NOT NULL){clustered}",
        "CREATE TABLE arrivals (stream TEXT, seal TEXT, at TEXT NOT NULL, key TEXT, "
        f"origin TEXT NOT NULL, PRIMARY KEY (stream, seal)){clustered}",
        "CREATE TABLE signers (key TEXT PRIMARY KEY, name TEXT)",
    ):
        transaction.rows(statement)


def _format_3(database: Database, transaction: Transaction) -> None:
    clustered = transaction.clustered
    for statement in (
        "ALTER TABLE access ADD COLUMN invited_by TEXT",
        "CREATE TABLE titles (digest TEXT PRIMARY KEY, kind TEXT NOT NULL, typed TEXT, "
        "finding INTEGER NOT NULL, shown TEXT)",
        "CREATE INDEX titles_as_shown ON titles ((substr(shown, 1, 100)))",
        "CREATE TABLE kept_labels (owner TEXT, label TEXT, value TEXT NOT NULL, "
        f"PRIMARY KEY (owner, label)){clustered}",
    ):
        transaction.rows(statement)
    tables.renew_views(transaction)
    with suppress(Damaged):  # Damage is for `verify` to report. It must not shut the whole log.
        journal.index_again(transaction)


STEPS: list[Callable[[Database, Transaction], None]] = [_format_1, _format_2, _format_3]
FORMAT = len(STEPS)


def newer_release() -> CannotOpen:
    message = tr("This log was written by a newer release. Upgrade Renonce.")
    return CannotOpen(message, code="newer-release")


def migrate(database: Database) -> None:
    """Bring the log to today's format.

    It takes one transaction, so a kill leaves the old format, and a second process finds the work
    done.
    """
    if (found := _look(database)) == FORMAT:
        return
    with database.upgrading() if found else nullcontext():
        if 0 < (found := _look(database)) < FORMAT:
            database.copy_aside(f"format-{found}")
        with database.migrating() as transaction:
            found = _format_of(database, transaction)
            for number, step in enumerate(STEPS[found:], found + 1):
                step(database, transaction)
                transaction.set("schema", str(number))
            database.id = transaction.setting("log") or ""


def _look(database: Database) -> int:
    with database.reading() as transaction:
        if found := _format_of(database, transaction):
            database.id = transaction.setting("log") or ""
    return found


def _format_of(database: Database, transaction: Transaction) -> int:
    if database.is_new(transaction):
        return 0
    written = transaction.setting("schema") or ""
    if not written.isdecimal() or int(written) > FORMAT:
        raise newer_release()
    return int(written)
