"""Checking every seal in the log."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from renonce.adapters.application.results import VerificationSummary
from renonce.adapters.application.sweeping import sweep
from renonce.adapters.errors import Damaged, NotVerified
from renonce.adapters.formats.files import Progress
from renonce.adapters.store import checkpoints, codec, journal, signing, streams, tables
from renonce.adapters.store.database import Database, Transaction
from renonce.adapters.store.journal_events import TextsErased
from renonce.adapters.store.signing import CheckpointNote
from renonce.adapters.store.streams import Stream
from renonce.adapters.wording import remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import count, tr


@dataclass
class Verification:
    deals: int = 0
    events: int = 0
    erasures: int = 0
    newer: int | None = None
    """The number of events that the checkpoint does not cover."""
    faults: list[str] = field(default_factory=list)
    key: str | None = None
    """The fingerprint of the key that signed the checkpoint."""
    signer: str = ""
    """A sentence that names that key, and says whether it was the one expected."""

    def summary(self) -> VerificationSummary:
        return {
            "ok": not self.faults,
            "deals": self.deals,
            "events": self.events,
            "erasures": self.erasures,
            "newer": self.newer,
            "faults": self.faults,
            "key": self.key,
        }

    def told(self) -> list[str]:
        """Return the sentences for a log in which nothing was found wrong."""
        message = N_("Every seal holds. Deals: {deals}. Events: {events}. Erasures: {erasures}.")
        whole = tr(message, **vars(self))
        if self.newer is None:
            return [
                whole,
                tr("With no checkpoint, a deal removed or rewritten whole would not show."),
            ]
        newer = count("{n} event is newer than it.", "{n} events are newer than it.", self.newer)
        return [whole, tr("The log is as it was at the checkpoint."), newer, self.signer]


def verify(
    database: Database,
    checkpoint: CheckpointNote | None = None,
    on_progress: Progress = lambda _: None,
) -> Verification:
    found = Verification()
    for page in sweep(database, streams.streams_after, _Checker()):
        for each in page:
            found.deals += each.deals
            found.events += each.events
            found.erasures += each.erasures
            found.faults += each.faults
        on_progress(len(page))
    with database.reading() as transaction:
        found.faults += _shortened(transaction)
        if checkpoint:
            differences = checkpoints.faults(transaction, checkpoint)
            found.faults += differences
            found.newer = None if differences else found.events - checkpoint.size
    return found


class _Checker:
    def __init__(self) -> None:
        self._absent = set[str]()

    def __call__(self, transaction: Transaction, stream: Stream) -> Verification:
        found = Verification(events=len(stream.rows))
        if stream.id == journal.STREAM:
            found.erasures = sum(row.name == codec.NAMES[TextsErased] for row in stream.rows)
        elif not stream.is_session:
            found.deals = 1
        try:
            streams.opened(transaction, stream, partial(self._is_accounted_for, transaction))
        except Damaged as damage:
            found.faults.append(str(damage))
        return found

    def _is_accounted_for(self, transaction: Transaction, digest: str) -> bool:
        if digest not in self._absent:  # It may have been erased since we last looked.
            with suppress(Damaged):  # That is reported with the other streams.
                self._absent = journal.accounted_for(transaction)
        return digest in self._absent


def _shortened(transaction: Transaction) -> Iterator[str]:
    """Find the deals that lost their last events. Seals cannot show that, but the rows may."""
    for remembered in tables.lengths(transaction):
        stored = streams.lengths(transaction, list(remembered))
        for deal, length in remembered.items():
            if stored[deal] < length:
                yield str(streams.cut_short(deal, stored[deal]))


def signer(key: bytes, expected: str | None) -> str:
    """Say who signed, or refuse a key other than the one expected. Anyone can make a signature."""
    return vouched(signing.fingerprint(key), expected)


def vouched(found: str, expected: str | None) -> str:
    if expected is None:
        message = tr("Signed by key {key}. The signer was not checked.", key=found)
        return remedies.with_remedy(message, remedies.EXPECT_A_KEY.fill())
    if "".join(expected.lower().split()) != found:
        raise NotVerified(
            tr("Signed by key {key}, not by the key expected.", key=found), code="wrong-key"
        )
    return tr("Signed by key {key}, as expected.", key=found)
