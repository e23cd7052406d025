"""The ready-made reports, on the log as it stands or as it stood."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from renonce.adapters.application import repository
from renonce.adapters.errors import Damaged
from renonce.adapters.store import journal, streams, tables
from renonce.adapters.store.database import SHORT_ID, Database, Row, Transaction, dashed
from renonce.adapters.store.history import History
from renonce.adapters.store.reports import REPORTS, Answer, Filters, Table, deals_behind, run
from renonce.adapters.store.tables import copy_unchanged
from renonce.projections.session import rows as session_rows
from renonce.projections.tables import Rows
from renonce.projections.trail import Recorded, session_of

__all__ = [
    "REPORTS",
    "SHORT_ID",
    "Answer",
    "Filters",
    "Row",
    "Table",
    "as_of",
    "deals_behind",
    "run",
]


@contextmanager
def as_of(database: Database, when: datetime | None) -> Iterator[Transaction]:
    """Open the tables as they stood. Only the deals and sessions changed since are replayed."""
    from renonce.adapters.store.sqlite import scratch

    with database.reading() as live:
        if when is None:
            live.plan_for_whole_tables()
            yield live
            return
        with scratch() as past:
            for stream in copy_unchanged(live, past, when):
                with suppress(Damaged):
                    whole = streams.opened(live, stream)
                    if log := _held_then(live, whole, when):
                        tables.insert(past, live, [_rows(whole, log)])
            yield past


def _held_then(transaction: Transaction, whole: History, when: datetime) -> list[Recorded]:
    """Return the events held then.

    Those of a parcel count from its arrival, so that a figure once given can be had again.
    """
    log = journal.with_arrivals(transaction, whole)
    links = [
        link
        for link, each in zip(whole.links, log, strict=True)
        if (each.arrival or each.envelope).at <= when
    ]
    then = History(whole.deal, whole.texts.values(), lambda _: True, lambda: log[0].origin or "")
    then.extend(links)
    return then.log


def _rows(whole: History, log: list[Recorded]) -> Rows:
    """Return the rows for the start of a history.

    People named only later stay out of the labels too.
    """
    if log[0].name != streams.SESSION:
        named_since = repository.case_of(whole.deal, whole.log).people
        return repository.case_of(whole.deal, log).rows(also=named_since)
    return session_rows.rows(dashed(whole.deal), session_of(log), log)
