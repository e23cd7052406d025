"""Adding another log's events and texts to ours: a union, which writes nothing into a deal."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from renonce.adapters.store import appending, codec, journal, journal_events, seals, streams
from renonce.adapters.store.database import EventRow, Transaction
from renonce.adapters.store.history import History
from renonce.adapters.store.journal_events import CasesReceived, Gained
from renonce.adapters.store.parcel import Bundle, Sender
from renonce.adapters.store.seals import Branch, KeptText, damage
from renonce.adapters.store.streams import Stream
from renonce.adapters.wording.language import N_
from renonce.domain.events import CardPlayed, DealOpened, Event
from renonce.domain.session import events as session_events
from renonce.projections.trail import Envelope, Recorded


@dataclass(slots=True)
class Merged:
    history: History
    is_new: bool
    rows: list[EventRow]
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
    rows, branches = seals.grafted(ours.id, before.links if before else (), theirs.links)
    links = theirs.links
    if before or branches:
        links = seals.checked(ours.id, [*ours.rows, *rows], [*ours.branches, *branches])
    wanted = set(streams.digests_in([*ours.rows, *rows]))
    kept = {text.digest: text for text in ours.texts}
    absent = journal.absent(transaction, wanted - kept.keys()) if before else {}
    gone = {digest for digest, why in absent.items() if why == journal.ERASED}

    origin = (before.log[0].origin if before else seals.log_of(links[0])) or theirs.origin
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
        _require_well_formed(history)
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
    opening = (each for each in history.links if seals.opens_a_command(each))
    commands = tuple(each.seal.hex() for each in opening if each.row.state in new)
    return Gained(stream=history.deal, origin=history.log[0].origin or "", commands=commands)


_KINDS = frozenset(codec.EVENTS.values())
_OF_A_LOG = {each for each in _KINDS if each.__module__ == journal_events.__name__}
_OF_A_SESSION = {each for each in _KINDS if each.__module__ == session_events.__name__}
_OF_A_DEAL = _KINDS - _OF_A_LOG - _OF_A_SESSION - {DealOpened}
_AFTER = {
    DealOpened: _OF_A_DEAL,
    session_events.SessionOpened: _OF_A_SESSION - {session_events.SessionOpened},
}
_YEARS = range(1901, 3000)


def _require_well_formed(history: History) -> None:
    """Refuse a history that Renonce could not have written. A true seal does not show that."""
    log = history.log
    later = _AFTER.get(type(log[0].event))
    for each in log:
        is_in_place = later and (each.version == 1 or type(each.event) in later)
        if not (is_in_place and _is_sound(each, log)):
            raise damage(history.deal, each.version, N_("it cannot be read"))


def _is_sound(recorded: Recorded, log: Sequence[Recorded]) -> bool:
    event, envelope = recorded.event, recorded.envelope
    is_stamped = recorded.version > 1 and envelope is log[recorded.version - 2].envelope
    if not is_stamped and not _is_a_stamp(envelope):
        return False
    if type(event) is CardPlayed:  # Nearly every event, and it holds nothing to check.
        return True
    if any(version >= recorded.version for version in event.acts_on()):
        return False
    return all(type(each) in _OF_A_DEAL and each.can_be_nested for each in _inside(event))


def _is_a_stamp(envelope: Envelope) -> bool:
    words = (envelope.request, envelope.office or "", envelope.log or "")
    is_worded = all(isinstance(each, str) and each.isprintable() for each in words)
    return is_worded and envelope.at.tzinfo is not None and envelope.at.year in _YEARS


def _inside(event: Event) -> Iterator[Event]:
    for each in event.nested_events():
        yield each
        yield from _inside(each)
