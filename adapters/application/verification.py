"""Proving what a log holds: checking its seals, and signing checkpoints and dossiers."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any

from renonce.adapters.application.commands import Command
from renonce.adapters.application.context import Context
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.output import LARGEST_SIGNED_FILE
from renonce.adapters.application.rights import Right
from renonce.adapters.application.scanning import scan
from renonce.adapters.application.summary import Signed, VerificationSummary
from renonce.adapters.errors import Damaged, Invalid, NotVerified
from renonce.adapters.formats.files import Progress
from renonce.adapters.store import (
    checkpoints,
    codec,
    journal,
    parcel,
    signing,
    streams,
    tables,
)
from renonce.adapters.store.database import Database, Transaction
from renonce.adapters.store.journal_events import TextsErased
from renonce.adapters.store.parcel import Bundle
from renonce.adapters.store.signing import CheckpointNote
from renonce.adapters.store.streams import Stream
from renonce.adapters.wording import remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import count, tr

_PURPOSE = b"renonce-dossier.1\n"
"""This is signed before the file's bytes, so that the signature is good for nothing else."""
_SIGNATURE = re.compile(
    rb"<!-- renonce-dossier\.1 key ([0-9a-f]{64}) signature ([0-9a-f]{128}) -->\n\Z"
)
_EMBEDDED = re.compile(rb'<script type="application/json" id="sealed-events">(.*?)</script>', re.S)


def sign_dossier(page: str, key: signing.Key) -> bytes:
    body = (page + "\n").encode()
    signature = signing.public(key).hex(), key.sign(_PURPOSE + body).hex()
    return body + "<!-- renonce-dossier.1 key {} signature {} -->\n".format(*signature).encode()


def open_dossier(content: bytes) -> tuple[bytes, Bundle, list[str]]:
    """Check a dossier, and return its key, its deal, and the lineage of the log that wrote it."""
    if len(content) >= LARGEST_SIGNED_FILE:
        raise NotVerified(tr("A dossier is smaller than {n} MB.", n=LARGEST_SIGNED_FILE // 10**6))
    if not (found := _SIGNATURE.search(content, max(len(content) - 300, 0))):
        raise NotVerified(tr("That is not a whole Renonce dossier: its signature is missing."))
    body, key = content[: found.start()], bytes.fromhex(found[1].decode())
    if not signing.is_signed(key, bytes.fromhex(found[2].decode()), _PURPOSE + body):
        raise NotVerified(tr("The dossier does not match its signature: it was altered."))
    try:
        (embedded,) = _EMBEDDED.findall(body)
        sealed: dict[str, Any] = parcel.from_json(embedded)
        lineage = [*sealed.get("copied_from", ()), sealed["log"]]
        return key, parcel.read_bundle(sealed), list(map(str, lineage))
    except (*parcel.UNREADABLE, Damaged):
        raise NotVerified(tr("The events in the dossier do not match their seals.")) from None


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


def _verify(
    database: Database, checkpoint: CheckpointNote | None, on_progress: Progress
) -> Verification:
    found = Verification()
    for page in scan(database, streams.streams_after, _Checker()):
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


def check_signer(found: str, expected: str | None) -> str:
    """Say which key signed, or refuse it if another was expected. Anyone can make a signature."""
    if expected is None:
        message = tr("Signed by key {key}. The signer was not checked.", key=found)
        return remedies.with_remedy(message, remedies.EXPECT_A_KEY.fill())
    if "".join(expected.lower().split()) != found:
        raise NotVerified(
            tr("Signed by key {key}, not by the key expected.", key=found), code="wrong-key"
        )
    return tr("Signed by key {key}, as expected.", key=found)


class Checkpoint(Command):
    """Sign the log as it stands."""

    right = Right.RULE

    def run(self, context: Context) -> Signed:
        key = signing.own_key()
        note = checkpoints.checkpoint(context.database, key, context.on_progress)
        return Signed(note.encode(), signing.fingerprint(signing.public(key)))


class Verify(Command):
    """Check every seal, and hold the log to a checkpoint if one is given."""

    right = Right.READ_NAMES
    checkpoint: bytes | None = None
    key: Annotated[str | None, Help(N_("The signing key to expect."), metavar="FINGERPRINT")] = None

    def run(self, context: Context) -> Verification:
        if self.checkpoint is None:
            if self.key:
                message = tr("A key is expected only of a dossier or a checkpoint.")
                raise Invalid(message, code="nothing-signed")
            return _verify(context.database, None, context.on_progress)
        signed = signing.read_checkpoint(self.checkpoint)
        key = signing.fingerprint(signed.key)
        signer = check_signer(key, self.key)
        found = _verify(context.database, signed, context.on_progress)
        found.key, found.signer = key, signer
        return found
