"""What the phone's outbox asks of the log, to know which cases must be handed over."""

from datetime import datetime
from itertools import chain

from renonce.adapters.store import journal, streams
from renonce.adapters.store.database import Database
from renonce.projections.trail import Recorded


def history(database: Database, stream: str) -> list[Recorded]:
    """Return the events of a deal or session, each with its arrival if it came from another log."""
    with database.reading() as transaction:
        return journal.with_arrivals(transaction, streams.opened(transaction, stream))


def erased_from(database: Database, since: datetime) -> list[str]:
    """Return the deals and sessions that have lost a text since then, or gained a withheld one."""
    with database.reading() as transaction:
        texts = journal.texts_changed_since(transaction, since)
        cases = chain(streams.every_session(transaction), streams.every_deal(transaction))
        return [each.id for each in cases if not texts.isdisjoint(each.digests)]
