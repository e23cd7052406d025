"""The ready-made reports, on the log as it stands or as it stood."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from renonce.adapters.application import repository
from renonce.adapters.errors import Damaged
from renonce.adapters.store import streams, tables
from renonce.adapters.store.database import SHORT_ID, Database, Row, Transaction
from renonce.adapters.store.reports import REPORTS, Filters, Table, copy_unchanged, run

__all__ = ["REPORTS", "SHORT_ID", "Filters", "Row", "Table", "as_of", "run"]


@contextmanager
def as_of(database: Database, when: datetime | None) -> Iterator[Transaction]:
    """The tables as they stood. Only the deals changed since are replayed."""
    from renonce.adapters.store.sqlite import scratch

    with database.reading() as live:
        if when is None:
            yield live
            return
        with scratch() as past:
            tables.create(past)
            for stream in copy_unchanged(live, past, when):
                with suppress(Damaged):
                    whole = streams.read(live, stream)
                    if log := repository.cut(whole, when):
                        named_since = repository.case_of(stream, whole).people
                        tables.add(past, [repository.case_of(stream, log).rows(also=named_since)])
            yield past
