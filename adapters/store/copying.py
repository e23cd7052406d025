"""Copying a whole log, part by part, into an empty one."""

from collections.abc import Iterator
from typing import NamedTuple

from renonce.adapters.errors import Refused
from renonce.adapters.store import appending, journal, streams
from renonce.adapters.store.database import EventRow, Transaction
from renonce.adapters.store.seals import Branch, KeptText
from renonce.adapters.wording import remedies
from renonce.adapters.wording.terms import tr

_PAGE = 5_000
LARGEST_PAGE = 10_000_000
"""The bytes at which a page ends early, so that large parts are not all held at once."""


class Lineage(NamedTuple):
    ids: list[str]


LogPart = Lineage | EventRow | KeptText | Branch


def parts(transaction: Transaction) -> Iterator[LogPart]:
    """Yield the log exactly as stored, damage included, so that a copy can be evidence of it."""
    yield Lineage(journal.lineage(transaction))
    yield from streams.every_event(transaction)
    yield from streams.every_text(transaction)
    yield from streams.every_branch(transaction)


def require_sound_file(transaction: Transaction) -> None:
    """Refuse a corrupt SQLite file. Seals do not cover an index, and a bad one can hide a deal."""
    if transaction.rows("PRAGMA integrity_check(1)") != [("ok",)]:
        raise Refused(tr("The database file is damaged."), code="altered-file")


def _pages(given: Iterator[LogPart]) -> Iterator[list[LogPart]]:
    page, size = [], 0
    for part in given:
        page.append(part)
        if isinstance(part, EventRow):
            size += len(part.state)
        elif isinstance(part, KeptText):
            size += len(part.value)
        if len(page) == _PAGE or size > LARGEST_PAGE:
            yield page
            page, size = [], 0
    if page:
        yield page


def receive(transaction: Transaction, given: Iterator[LogPart]) -> None:
    """Store the parts in an empty log.

    The copy keeps its own id, so it can never sign a checkpoint in the original's name.
    """
    if not streams.is_empty(transaction):
        message = tr("A log is restored only into an empty one.")
        raise Refused(message, code="log-not-empty", remedy=remedies.MERGE.fill())
    transaction.unset("tree")
    # The original's checkpoints need its events first, so our changes of access move behind them.
    if ours := journal.read(transaction):
        transaction.clear_events()
        transaction.rows("DELETE FROM texts WHERE stream = ?", journal.STREAM)
    for page in _pages(given):
        if isinstance(page[0], Lineage):
            transaction.set("copied_from", " ".join(page[0].ids))
        appending.append_sealed(
            transaction,
            [each for each in page if isinstance(each, EventRow)],
            [each for each in page if isinstance(each, KeptText)],
            [each for each in page if isinstance(each, Branch)],
        )
    for recorded in ours:
        journal.add(transaction, recorded.event, recorded.envelope)
