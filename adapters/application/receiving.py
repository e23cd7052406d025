"""Taking in another log's cases: all of a file, or none of it."""

import shutil
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory, mkstemp
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from renonce.adapters import disk
from renonce.adapters.application import (
    backups,
    erasure,
    incidents,
    placing,
    repository,
    same_session,
    trust,
    verification,
)
from renonce.adapters.application.case import Case
from renonce.adapters.application.output import read_back
from renonce.adapters.application.repository import Request, StoredDeal, StoredSession, UnitOfWork
from renonce.adapters.application.same_session import OtherSession
from renonce.adapters.application.summary import Summary, summary
from renonce.adapters.application.trust import Impact, Trust
from renonce.adapters.errors import (
    CannotOpen,
    NotAllowed,
    NotVerified,
    Refused,
    RenonceError,
    Unavailable,
    UnknownSigner,
)
from renonce.adapters.formats import files
from renonce.adapters.formats.reading import CaseFile, Format
from renonce.adapters.store import copying, journal, lists, merging, parcel, signing, streams
from renonce.adapters.store.connect import connect
from renonce.adapters.store.copying import LARGEST_PAGE
from renonce.adapters.store.database import Database, Transaction, dashed, rolled_back
from renonce.adapters.store.merging import Merged
from renonce.adapters.store.parcel import Bundle, Sender
from renonce.adapters.wording import exchange as wording
from renonce.adapters.wording import joins, remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import cannot_open, count, short_id, tr
from renonce.projections.trail import Envelope

Received = Literal["stored", "added-to", "known"]


class ParcelSummary(TypedDict):
    file: str
    key: str
    deals: int
    sessions: int


class TwinSummary(TypedDict):
    deal: str
    duplicate_of: str


class ReceivedSummary(Summary):
    fate: Received


class ReceiptSummary(TypedDict):
    key: str | None
    signer: str | None
    deals: list[ReceivedSummary]
    sessions: int
    erased: int
    remains: list[str]
    duplicates: list[TwinSummary]
    changes: list[str]
    disputes: list[str]


class ChangeSummary(TypedDict):
    cursor: int
    deal: str | None
    session: str | None
    event: str
    seal: str


class KeySummary(TypedDict):
    key: str
    name: str | None
    own: bool
    logs: list[str]
    """These are the logs whose cases it has sent, as the report by club names them."""


Contents = tuple[Sender, Iterator[Bundle]]


class IncomingFile(NamedTuple):
    """A file of cases is kept on disk, since its signature is checked before anything is read."""

    name: str
    format: Format
    path: Path
    is_a_copy: bool

    @classmethod
    def of(cls, sealed: CaseFile) -> "IncomingFile":
        file = sealed.file
        if file.on_disk:
            return cls(file.name, sealed.format, Path(file.name), is_a_copy=False)
        descriptor, name = mkstemp(prefix="renonce-")
        source = cls(file.name, sealed.format, Path(name), is_a_copy=True)
        try:
            with open(descriptor, "wb") as copy:
                shutil.copyfileobj(sealed.content, copy)
        except files.READ_ERRORS as error:
            source.close()
            raise cannot_open(file.name, error) from None
        return source

    @property
    def is_a_whole_log(self) -> bool:
        return self.format in (Format.LOG, Format.BACKUP)

    def close(self) -> None:
        if self.is_a_copy:
            with suppress(OSError):  # Windows keeps a file that a failed reader still has open.
                self.path.unlink()

    def parts(self) -> Iterator[copying.LogPart]:
        """Return an exported log's parts. Only its end shows it whole, so it is read twice."""
        for _ in self._parts():
            pass
        return self._parts()

    def _parts(self) -> Iterator[copying.LogPart]:
        with disk.reading(self.path) as file:
            yield from copying.from_lines(
                self.name, _lines(files.PeekedStream(file, lambda _: None))
            )

    @contextmanager
    def opened(self) -> Iterator[Contents]:
        if self.format is Format.PARCEL:
            with disk.reading(self.path) as file:
                yield parcel.read(file)
        elif self.format is Format.DOSSIER:
            key, bundle, lineage = verification.open_dossier(read_back(self.path))
            yield Sender(lineage, signing.fingerprint(key)), iter([bundle])
        elif self.format is Format.BACKUP:
            with closing(connect(self.path, create=False, read_only=True)) as log:
                yield from _whole(log, own=slice(None))
        else:
            with TemporaryDirectory() as folder, closing(connect(Path(folder, "log"))) as log:
                with log.writing() as transaction:
                    copying.receive(transaction, self.parts())
                    journal.index_again(transaction)
                yield from _whole(log, own=slice(-1))  # The last id is only this copy's.


def _lines(stream: files.PeekedStream) -> Iterator[str]:
    try:
        yield from filter(None, files.lines(stream, parcel.LARGEST_BUNDLE))
    except files.LineTooLong:
        message = tr("A line runs past {n} characters.", n=parcel.LARGEST_BUNDLE)
        raise Refused(message, code="too-large") from None


def _whole(log: Database, own: slice) -> Iterator[Contents]:
    with log.reading() as transaction:
        copying.require_sound_file(transaction)
        sender = Sender(journal.lineage(transaction)[own])
    with closing(_bundles(log)) as packed:
        yield sender, packed


def _bundles(log: Database) -> Generator[Bundle, None, None]:
    """Yield the bundles in their own transaction, so that a failure names the log that is read."""
    with log.reading() as transaction:
        for each in chain(streams.every_session(transaction), streams.every_deal(transaction)):
            yield parcel.bundle_of(transaction, streams.opened(transaction, each))


_PAGE = 200
_MOST_ASKED_ABOUT = 10
"""A file with more sessions is a season's, and its questions wait in each session."""
_KEPT_WHOLE = 2_000
"""The most cases held in memory for the caller. Any more are read again once they are stored."""
NOT_SIGNED = N_("It is not signed, so its key cannot be checked.")
_NOT_ACCEPTED = N_(
    "{file} is {signed}, and has not been accepted here. Nothing of it was stored, since it would "
    "change what this log holds:"
)
_BEYOND_THE_ROLE = N_(
    "{file} is {signed}. Only a director may take it in, since it does more than a committee "
    "can. Nothing of it was stored. It would change:"
)


class Reception(Enum):
    STORED = auto()
    KNOWN = auto()
    ADDED_TO = auto()
    DIFFERS = auto()
    UNREADABLE = auto()


_FATES: dict[Reception, Received] = {
    Reception.STORED: "stored",
    Reception.ADDED_TO: "added-to",
    Reception.KNOWN: "known",
}


@dataclass
class Receipt:
    file: str
    key: str | None = None
    signer: str | None = None
    deals: list[tuple[Case | str, Reception]] = field(default_factory=list)
    """Each deal as it now is, or only the id of its stream, with what became of it."""
    sessions: int = 0
    """The number of sessions that are new or were added to."""
    joined: list[str] = field(default_factory=list)
    """The sessions that now stand for one that it brought and one that was here."""
    questions: list[tuple[str, OtherSession]] = field(default_factory=list)
    """Each session that it brought, with one that may be the same."""
    erased: int = 0
    remains: list[str] = field(default_factory=list)
    """Sentences on where the erased texts are still on the disk, if anywhere."""
    diverged: list[str] = field(default_factory=list)
    twins: list[tuple[str, str]] = field(default_factory=list)
    impact: Impact = field(default_factory=Impact)
    is_accepted: bool = False
    """Whether its key was already trusted as far as the person who brought it."""
    needs_accepting: bool = False
    """Whether its impact goes further than its key was trusted."""

    @property
    def fates(self) -> Counter[Reception]:
        return Counter(fate for _, fate in self.deals)

    def cases(self, database: Database) -> Iterator[tuple[Case, Reception]]:
        for each, fate in self.deals:
            yield each if isinstance(each, Case) else repository.load(database, each), fate

    def summary(self, database: Database) -> ReceiptSummary:
        return {
            "key": self.key,
            "signer": self.signer,
            "deals": [
                {**summary(case), "fate": _FATES[fate]} for case, fate in self.cases(database)
            ],
            "sessions": self.sessions,
            "erased": self.erased,
            "remains": self.remains,
            "duplicates": [{"deal": one, "duplicate_of": other} for one, other in self.twins],
            "changes": self.impact.changes,
            "disputes": self.impact.disputes,
        }

    def told(self) -> list[str]:
        signed = wording.signer(self.key, self.signer)
        lines = [tr("{label}: {value}", label=self.file, value=signed) + "."]
        if self.sessions:
            lines.append(count("It brings {n} session.", "It brings {n} sessions.", self.sessions))
        for each in self.joined:
            message = N_("Two sessions are the same evening, and make one: {session}.")
            lines.append(tr(message, session=short_id(each)))
        if self.erased:
            lines.append(tr("Texts erased, to match an erasure here or there: {n}.", n=self.erased))
        return lines

    def warnings(self) -> list[str]:
        diverged = N_("Deal {deal} has competing versions.")
        settle = remedies.SETTLE.fill()
        return [
            *(
                remedies.with_remedy(tr(diverged, deal=short_id(each)), settle)
                for each in self.diverged
            ),
            *self.impact.disputes,
            *(joins.ask(id, *other) for id, other in self.questions),
            *self.remains,
            *(wording.twins(*pair) for pair in self.twins),
        ]


@dataclass(frozen=True)
class Terms:
    """The conditions on which a file is taken in."""

    key: str | None = None
    """The fingerprint of the key that must have signed it."""
    dry_run: bool = False
    whole_logs: bool = True
    accept: bool = False
    """Whether to trust its key this once."""
    role: Trust = Trust.DIRECTOR
    """The trust of the person who brings the file. No file does more than that person could."""


def receive(
    database: Database,
    source: IncomingFile,
    envelope: Envelope,
    terms: Terms,
    abridge: Callable[[Case], Case] | None = None,
) -> Receipt:
    if source.is_a_whole_log and not terms.whole_logs:
        message = tr("A whole log can be imported only from the command line.")
        raise Refused(message, code="not-allowed")
    receipt = Receipt(source.name)
    try:
        if not _moves_in(database, source, terms, receipt):
            _Receiver(receipt, envelope, terms, abridge).merge(database, source)
    except (CannotOpen, Unavailable, NotAllowed, UnknownSigner):
        raise
    except RenonceError as error:
        if source.name in str(error):
            raise
        message = tr("{file}: {cause} Nothing was stored.", file=source.name, cause=error)
        raise type(error)(message, code=error.code, remedy=error.remedy) from None
    if receipt.erased and not terms.dry_run:
        receipt.remains = erasure.remove_erased(database).unfinished()
    return receipt


def _moves_in(database: Database, source: IncomingFile, terms: Terms, receipt: Receipt) -> bool:
    """Copy an export into an empty log row for row, so that its checkpoints still verify.

    Return whether that was done.
    """
    if source.format is not Format.LOG or terms.dry_run or terms.key:
        return False
    with database.writing() as transaction:
        if not streams.is_empty(transaction):
            return False
        deals = backups.move_in(transaction, source.parts())
        if not terms.accept:
            journal.distrust_keys_so_far(transaction)
    receipt.deals = [(each, Reception.STORED) for each in deals]
    return True


@dataclass
class _Receiver:
    receipt: Receipt
    envelope: Envelope
    terms: Terms
    abridge: Callable[[Case], Case] | None
    sessions: list[str] = field(default_factory=list)
    """The sessions that the file has brought or added to."""
    alike: list[str] = field(default_factory=list)
    """Those of them that may have to be joined to another."""
    waiting: list[tuple[str, datetime]] = field(default_factory=list)
    """The calls with no session that it has brought or added to, each with its time."""
    with_calls: set[str] = field(default_factory=set)
    """The sessions of the deals that it has brought or added to."""
    duplicates: list[str] = field(default_factory=list)
    """The deals that it has brought or added to, and that are void as duplicates."""

    def merge(self, database: Database, source: IncomingFile) -> None:
        with source.opened() as (sender, bundles):
            if self.terms.key:
                if not sender.key:
                    raise NotVerified(tr(NOT_SIGNED), code="wrong-key")
                verification.check_signer(sender.key, self.terms.key)
            with rolled_back(database) if self.terms.dry_run else database.writing() as transaction:
                stamp = self.envelope
                request = Request(
                    stamp.by, stamp.signed_in, stamp.request, stamp.at, office=stamp.office
                )
                self._take(UnitOfWork(database, request, lambda: transaction), sender, bundles)

    def _take(self, work: UnitOfWork, sender: Sender, bundles: Iterator[Bundle]) -> None:
        """Merge every bundle, and then raise if that went further than is allowed."""
        transaction = work.transaction
        terms, receipt, trusted = self.terms, self.receipt, trust.of_keys(transaction)
        known = trusted.get(sender.key or "", Trust.STRANGER)
        granted = Trust.DIRECTOR if terms.accept or terms.key else known
        believed: set[str | None] = {key for key in trusted if trusted[key] is Trust.DIRECTOR}
        believed.discard(sender.key)
        if min(granted, terms.role) is Trust.DIRECTOR:
            believed.add(sender.key)
        erased, brings_an_erased_text = journal.erased(transaction), False
        for page in _pages(bundles):
            merged = merging.merge(transaction, sender, page, self.envelope, believed)
            self._page(transaction, merged)
            texts = (text for each in merged for text in each.texts) if erased else ()
            brings_an_erased_text |= any(erasure.is_erased(text, erased) for text in texts)
        if receipt.erased or brings_an_erased_text:
            copies = erasure.erase_copies(transaction, self.envelope)
            receipt.erased += len(copies)
            self._read_again(transaction, {text.stream for text in copies})
        if terms.role is Trust.DIRECTOR:
            self._join_sessions(work, self.sessions if sender.key in believed else ())
            self._place_calls(work, is_believed=sender.key in believed)
        receipt.key, receipt.signer = sender.key, journal.signers(transaction).get(sender.key or "")
        needed = receipt.impact.needed
        receipt.is_accepted, receipt.needs_accepting = known >= terms.role, needed > known
        if needed > terms.role:
            raise NotAllowed(self._refusal(_BEYOND_THE_ROLE))
        if needed > granted:
            raise UnknownSigner(self._refusal(_NOT_ACCEPTED), remedy=remedies.ACCEPT_SIGNER.fill())

    def _join_sessions(self, work: UnitOfWork, vouched_for: Sequence[str]) -> None:
        for id in self.alike:
            stored = StoredSession.load(work.transaction, id)
            if others := same_session.join_the_same(work, stored, vouched_for):
                self.receipt.impact.add_join(id, stored, others)
                self.receipt.joined.append(stored.id)
        asked = set[str]()
        for id in self.sessions if len(self.sessions) <= _MOST_ASKED_ABOUT else ():
            if (stored := StoredSession.load(work.transaction, id)).id not in asked:
                likely = same_session.may_be_the_same(work.transaction, stored)
                self.receipt.questions += [(stored.id, e) for e in likely if e.id not in asked]
                asked.add(stored.id)

    def _place_calls(self, work: UnitOfWork, *, is_believed: bool) -> None:
        """Finish the joins that the file crosses, and put the waiting calls in their sessions."""
        transaction, impact = work.transaction, self.receipt.impact
        changed = incidents.mend_joins(work, self.duplicates) if is_believed else []
        brought = [*self.sessions, *(id for id, _ in self.waiting)]
        placer = placing.Placer(transaction, vouched_for=brought)
        waiting = [dashed(id) for id, called in self.waiting if placer.running(called)]
        for id in self.sessions:
            waiting += placing.waiting_near(transaction, dashed(id))
        for call, stored in list(placer.place(list(dict.fromkeys(waiting)))):
            its_own = impact.new.issuperset(e.deal for e in (call.history, *stored.histories))
            if is_believed or not its_own:
                placing.put(work, call, stored)
                changed.append(call)
            if not its_own:
                impact.add_call(call.case, stored)
        changed += self._pass_on_postings(work) if is_believed else []
        self._read_again(transaction, {each.history.deal for each in changed})

    def _pass_on_postings(self, work: UnitOfWork) -> Iterator[StoredDeal]:
        """A session that came whole, with all its deals, has already done so."""
        for id in sorted(self.with_calls.union(map(dashed, self.sessions))):
            its_parts = [id.replace("-", ""), *lists.of_a_session(work.transaction, id)]
            if not self.receipt.impact.new.issuperset(its_parts) and (
                stored := StoredSession.load_if_held(work.transaction, id)
            ):
                yield from placing.pass_on_posting(work, stored)

    def _read_again(self, transaction: Transaction, changed: set[str]) -> None:
        """Bring the receipt up to date with deals that changed after they were merged."""
        for place, (each, fate) in enumerate(self.receipt.deals if changed else ()):
            if isinstance(each, Case) and each.stream in changed:
                case = StoredDeal.load(transaction, each.stream).case
                self.receipt.deals[place] = self.abridge(case) if self.abridge else case, fate

    def _refusal(self, message: str) -> str:
        receipt = self.receipt
        signed = wording.signer(receipt.key, receipt.signer)
        return "\n".join([tr(message, file=receipt.file, signed=signed), *receipt.impact.changes])

    def _page(self, transaction: Transaction, page: Sequence[Merged]) -> None:
        changed = []
        self.receipt.impact.new.update(each.history.deal for each in page if each.is_new)
        for merged in page:
            self.receipt.erased += len(merged.erased)
            if merged.history.log[0].name == streams.SESSION:
                self._session(transaction, merged)
                continue
            deal = StoredDeal(merged.history)
            fate = Reception.STORED if merged.is_new else Reception.ADDED_TO
            self._note(deal.case, fate if merged.has_changed else Reception.KNOWN)
            if merged.has_changed:
                changed.append(deal)
                self._note_call(deal)
                self.receipt.impact.add_deal(transaction, merged, deal.case)
        repository.refresh_rows(transaction, changed)
        for incident in (each for each in changed if each.case.state):
            pairs = lists.likely_twins(transaction, incident.id)
            self.receipt.twins += [e for e in pairs if e not in self.receipt.twins[-_PAGE:]]

    def _note_call(self, call: StoredDeal) -> None:
        deal = call.case.assessment.deal
        if call.case.state and placing.is_a_waiting_call(deal):
            self.waiting.append((call.history.deal, call.log[0].at))
        elif incidents.kept_as(deal):
            self.duplicates.append(call.id)
        elif call.case.session:
            self.with_calls.add(call.case.session)

    def _session(self, transaction: Transaction, merged: Merged) -> None:
        if merged.has_changed:
            stored = StoredSession.of(transaction, merged.history)
            repository.refresh_rows(transaction, [stored])
            self.receipt.impact.add_session(transaction, merged, stored)
            self.receipt.sessions += 1
            self.sessions.append(merged.history.deal)
            if same_session.has_its_like(transaction, stored):
                self.alike.append(merged.history.deal)

    def _note(self, case: Case, fate: Reception) -> None:
        if case.assessment.deal.proceedings.diverged:
            self.receipt.diverged.append(case.id or "")
        shown = self.abridge(case) if self.abridge else case
        is_kept = shown is not case or self.terms.dry_run or len(self.receipt.deals) < _KEPT_WHOLE
        self.receipt.deals.append((shown if is_kept else case.stream or "", fate))


def _pages(bundles: Iterator[Bundle]) -> Iterator[list[Bundle]]:
    page, size = dict[str, Bundle](), 0
    for bundle in bundles:
        if len(page) == _PAGE or size > LARGEST_PAGE or bundle.stream in page:
            yield list(page.values())
            page, size = {}, 0
        page[bundle.stream] = bundle
        size += bundle.size
    if page:
        yield list(page.values())
