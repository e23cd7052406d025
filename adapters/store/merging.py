"""Adding another log's events and texts to ours: a union, which writes nothing into a deal."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from renonce.adapters.store import appending, forks, journal, shapes, streams
from renonce.adapters.store.bundles import Bundle, Sender
from renonce.adapters.store.database import Stored, Transaction
from renonce.adapters.store.forks import Branch
from renonce.adapters.store.history import History
from renonce.adapters.store.journal_events import CasesReceived, Gained
from renonce.adapters.store.seals import KeptText
from renonce.adapters.store.streams import Stream
from renonce.projections.trail import Envelope, Recorded


@dataclass(slots=True)
class Merged:
    history: History
    is_new: bool
    rows: list[Stored]
    branches: list[Branch]
    texts: list[KeptText] = field(default_factory=list)
    filled: list[str] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)
    erased: list[str] = field(default_factory=list)
    said_erased: list[str] = field(default_factory=list)

    @property
    def added(self) -> list[Recorded]:
        new = {row.state for row in self.rows}
        events = zip(self.history.links, self.history.log, strict=True)
        return [recorded for link, recorded in events if link.row.state in new]

    @property
    def has_changed(self) -> bool:
        return bool(self.rows or self.texts or self.erased)


def merge(
    transaction: Transaction,
    sender: Sender,
    bundles: Sequence[Bundle],
    envelope: Envelope,
    believed: Collection[str | None],
) -> list[Merged]:
    """Add the bundles, of which no two may be of one stream.

    `believed` holds the keys whose erasures are final.
    """
    held = streams.fetch(transaction, [each.stream for each in bundles])
    merged = [
        _union(transaction, *pair, sender.key, believed) for pair in zip(held, bundles, strict=True)
    ]
    appending.append_sealed(
        transaction,
        [row for each in merged for row in each.rows],
        [text for each in merged for text in each.texts],
        [branch for each in merged for branch in each.branches],
    )
    received = CasesReceived(
        log=sender.lineage[-1],
        key=sender.key,
        gained=tuple(_gained(each) for each in merged if each.rows),
        withheld=tuple(digest for each in merged for digest in each.withheld),
        filled=tuple(digest for each in merged for digest in each.filled),
        said_erased=tuple(digest for each in merged for digest in each.said_erased),
    )
    if received.gained or received.filled or received.said_erased:
        journal.add(transaction, received, envelope)
    if erased := [(each.history.deal, digest) for each in merged for digest in each.erased]:
        journal.erase(transaction, erased, envelope)
    return merged


def _union(
    transaction: Transaction,
    ours: Stream,
    theirs: Bundle,
    key: str | None,
    believed: Collection[str | None],
) -> Merged:
    before = streams.opened(transaction, ours) if ours.rows else None
    rows, branches = forks.grafted(ours.id, before.links if before else (), theirs.links)
    links = theirs.links
    if before or branches:
        links = forks.checked(ours.id, [*ours.rows, *rows], [*ours.branches, *branches])
    wanted = set(streams.digests_in([*ours.rows, *rows]))
    kept = {text.digest: text for text in ours.texts}
    absent = journal.absent(transaction, wanted - kept.keys()) if before else {}
    gone = {digest for digest, why in absent.items() if why == journal.ERASED}

    origin = (before.log[0].origin if before else forks.log_of(links[0])) or theirs.origin
    claimed = wanted.intersection(theirs.erased) - gone
    barred = {digest for digest, why in absent.items() if why in believed}
    # A stranger's word does not keep a text out for good, nor travel on under our signature.
    # Where we hold the text, the caller refuses the whole file.
    erased = claimed | barred if key in believed else claimed & kept.keys()
    unclaimed = {d for d in claimed - erased if absent.get(d, journal.WITHHELD) == journal.WITHHELD}
    said_erased = unclaimed if key else set()
    disowned = {digest for digest, why in absent.items() if why == key}  # By a later file of his.
    welcome = wanted - kept.keys() - gone - erased - barred - said_erased - disowned
    texts = {text.digest: text for text in theirs.texts if text.digest in welcome}
    whole = [text for digest, text in (kept | texts).items() if digest not in erased]

    history = History(ours.id, whole, absent=lambda _: True, origin=lambda: origin)
    history.extend(links)
    if rows:
        shapes.check(history)
    return Merged(
        history,
        is_new=before is None,
        rows=rows,
        branches=branches,
        texts=list(texts.values()),
        filled=sorted(texts.keys() & absent.keys()),
        withheld=sorted(welcome - texts.keys() - absent.keys()),
        erased=sorted(erased),
        said_erased=sorted(said_erased),
    )


def _gained(merged: Merged) -> Gained:
    history, new = merged.history, {row.state for row in merged.rows}
    opening = (each for each in history.links if forks.opens_a_command(each))
    commands = tuple(each.seal.hex() for each in opening if each.row.state in new)
    return Gained(stream=history.deal, origin=history.log[0].origin or "", commands=commands)
