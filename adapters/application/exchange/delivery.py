"""What a log can tell of whether its cases have reached another. The phone's outbox asks it."""

from collections.abc import Collection
from contextlib import closing
from datetime import datetime
from itertools import chain

from renonce.adapters.application.exchange.sources import Source
from renonce.adapters.formats import reading
from renonce.adapters.formats.files import File
from renonce.adapters.store import bundles, journal, signing, streams
from renonce.adapters.store.bundles import Bundle
from renonce.adapters.store.database import Database, Transaction
from renonce.projections.trail import Recorded


def history(database: Database, stream: str) -> list[Recorded]:
    """The events of a deal or session, each with its arrival if it came from another log."""
    with database.reading() as transaction:
        return journal.with_arrivals(transaction, streams.opened(transaction, stream))


def erased_from(database: Database, since: datetime) -> list[str]:
    """The deals and sessions that have lost a text since then, or gained one that was withheld."""
    with database.reading() as transaction:
        texts = journal.texts_changed_since(transaction, since)
        cases = chain(streams.every_session(transaction), streams.every_deal(transaction))
        return [each.id for each in cases if not texts.isdisjoint(each.digests)]


def held_elsewhere(database: Database, file: File, cases: Collection[str]) -> list[str]:
    """Those cases of which a file, signed by another key, holds every event, text and erasure."""
    own = signing.fingerprint(signing.public(signing.own_key()))
    for found in reading.read(file):
        if isinstance(found, reading.Sealed):
            with closing(Source.of(found)) as source, source.opened() as (sender, theirs):
                if sender.key in (None, own):
                    return []
                with database.reading() as transaction:
                    asked = (each for each in theirs if each.stream in cases)
                    return [each.stream for each in asked if _holds_all(transaction, each)]
    return []


def _holds_all(transaction: Transaction, theirs: Bundle) -> bool:
    ours = bundles.of(transaction, streams.opened(transaction, theirs.stream))
    return (
        {each.seal for each in ours.links} <= {each.seal for each in theirs.links}
        and {each.digest for each in ours.texts} <= {each.digest for each in theirs.texts}
        and set(ours.erased) <= set(theirs.erased)
    )
