"""A whole log as a run of parts, to be copied into an empty one."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from renonce.adapters.errors import Refused
from renonce.adapters.store import journal, streams
from renonce.adapters.store.database import Stored, Transaction
from renonce.adapters.store.forks import Branch
from renonce.adapters.store.seals import KeptText
from renonce.adapters.wording.terms import tr

_PAGE = 5_000


class Lineage(NamedTuple):
    ids: list[str]


Part = Lineage | Stored | KeptText | Branch


def parts(transaction: Transaction) -> Iterator[Part]:
    """As stored, damage included: a copy must be able to serve as evidence of it."""
    yield Lineage(journal.lineage(transaction))
    yield from streams.every_event(transaction)
    yield from streams.every_text(transaction)
    yield from streams.every_branch(transaction)


def receive(transaction: Transaction, given: Iterator[Part]) -> None:
    """The copy keeps its own id, so it can never sign a checkpoint in the original's name."""
    if not streams.is_empty(transaction):
        message = tr("A log is restored only into an empty one. To merge the two, use `import`.")
        raise Refused(message, code="log-not-empty")
    transaction.rows("DELETE FROM settings WHERE name = 'tree'")
    while page := list(islice(given, _PAGE)):
        if isinstance(page[0], Lineage):
            transaction.set("copied_from", " ".join(page[0].ids))
        transaction.append([each for each in page if isinstance(each, Stored)])
        streams.add_texts(transaction, [each for each in page if isinstance(each, KeptText)])
        streams.add_branches(transaction, [each for each in page if isinstance(each, Branch)])
