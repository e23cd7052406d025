"""The keys that someone in this log has accepted, by giving them a name."""

from renonce.adapters.store import journal
from renonce.adapters.store.database import Transaction
from renonce.adapters.store.journal_events import KeyNamed
from renonce.domain.values import ERASED

_UNVOUCHED = "unvouched"


def accepted(transaction: Transaction) -> dict[str, set[str | None]]:
    """Return each accepted key, with the offices of those who named it."""
    found: dict[str, set[str | None]] = {}
    if not any(journal.signers(transaction).values()):
        return found
    for each in journal.read(transaction)[int(transaction.setting(_UNVOUCHED) or 0) :]:
        if isinstance(each.event, KeyNamed) and each.event.name is not ERASED:
            found.setdefault(each.event.key, set()).add(each.envelope.office)
    return found


def accept_none_so_far(transaction: Transaction) -> None:
    """Accept no key named so far. They came with a stranger's log, and nobody here chose them."""
    transaction.set(_UNVOUCHED, str(len(journal.read(transaction))))
