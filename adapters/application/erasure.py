"""Erasing a person's name from the log and from the disk."""

from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Annotated

from typing_extensions import TypedDict

from renonce.adapters.application import names, people, repository
from renonce.adapters.application.commands import Command, Name
from renonce.adapters.application.context import Context
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.names import TextKind
from renonce.adapters.application.repository import Request
from renonce.adapters.application.rights import Right
from renonce.adapters.application.summary import ErasureSummary
from renonce.adapters.errors import Damaged, Refused, Unavailable
from renonce.adapters.store import access, joins, journal, streams, upgrade_copies
from renonce.adapters.store.database import Database, Transaction, dashed
from renonce.adapters.store.seals import KeptText
from renonce.adapters.store.sqlite import SQLite
from renonce.adapters.store.upgrade_copies import UpgradeCopy
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import system_error, tr
from renonce.domain.values import ERASED
from renonce.projections.trail import Envelope, Recorded

_Holds = Callable[[UpgradeCopy, Transaction], bool]


class TracesSummary(TypedDict):
    remains: list[str]
    out_of_reach: list[str]
    copies: list[str]
    copies_deleted: list[str]


@dataclass(frozen=True)
class Traces:
    remains: tuple[str, ...]
    """Sentences on what could not be removed, and why. A dry run foresees only the copies."""
    out_of_reach: tuple[str, ...]
    """Sentences on what no client of the database can ever remove."""
    copies: tuple[str, ...]
    """The copies made before an upgrade that still hold the name."""
    copies_deleted: tuple[str, ...]
    dry_run: bool

    def summary(self) -> TracesSummary:
        return {
            "remains": list(self.remains),
            "out_of_reach": list(self.out_of_reach),
            "copies": list(self.copies),
            "copies_deleted": list(self.copies_deleted),
        }

    def told(self) -> list[str]:
        done = N_("Deleted {path}, a copy made before an upgrade. The log holds all of it.")
        foreseen = N_(
            "{path}, a copy made before an upgrade, would be deleted. The log holds all of it."
        )
        deleted = [tr(foreseen if self.dry_run else done, path=e) for e in self.copies_deleted]
        return [*deleted, *self.out_of_reach, *self.unfinished()]

    def unfinished(self) -> list[str]:
        """Return sentences on what remains, and on how to finish."""
        if self.dry_run or not self.remains:
            return list(self.remains)
        return [*self.remains, tr("The erasure is not finished. Put that right, then erase again.")]


def remove_erased(database: Database) -> Traces:
    """Remove the traces of an erasure that came in a parcel, which gives digests and no name."""
    return _remove(database, UpgradeCopy.holds_a_text_erased_in, dry_run=False)


def is_erased(text: KeptText, erased: Set[str]) -> bool:
    """Return whether a text, or one that it is a copy of, is among those erased."""
    return text.digest in erased or not erased.isdisjoint(text.originals)


def erase_copies(transaction: Transaction, envelope: Envelope) -> list[KeptText]:
    """Erase each text whose original or copy was erased, and return them."""
    found = list[KeptText]()
    while True:  # A copy may have two originals, each with other copies.
        erased = journal.erased(transaction)
        doomed = [each for each in streams.every_text(transaction) if is_erased(each, erased)]
        if not doomed:
            return found
        _erase(transaction, doomed, (), envelope)
        found += doomed


def _remove(database: Database, holds: _Holds, *, dry_run: bool) -> Traces:
    """Remove every trace each time, since an earlier erasure may have been left unfinished."""
    deleted, kept = [], {}
    for copy in database.copies():
        try:
            if not _is_a_trace(database, Path(copy), holds):
                continue
            if not _can_be_deleted(database, Path(copy)):
                kept[copy] = tr(
                    "{path} still holds the name. It was left because it is open, was renamed or "
                    "holds records that this log lacks. Erase the name there too, or delete it.",
                    path=copy,
                )
                continue
            if not dry_run:
                Path(copy).unlink(missing_ok=True)
            deleted.append(copy)
        except OSError as error:
            kept[copy] = tr(
                "{path} may still hold the name: {cause}. Delete it.",
                path=copy,
                cause=system_error(error),
            )
    remains = (*kept.values(), *(() if dry_run else _scrub(database)))
    return Traces(remains, _out_of_reach(database), tuple(kept), tuple(deleted), dry_run)


def _is_a_trace(database: Database, path: Path, holds: _Holds) -> bool:
    if upgrade_copies.is_draft(path):
        return True
    with upgrade_copies.opened(path) as copy, database.reading() as log:
        return copy is not None and holds(copy, log)


def _can_be_deleted(database: Database, path: Path) -> bool:
    if upgrade_copies.is_draft(path):
        return True
    with upgrade_copies.opened(path) as copy, database.reading() as log:
        return copy is not None and copy.can_be_deleted(log)


def _scrub(database: Database) -> list[str]:
    """Scrub the files. The erasure is stored already, so a failure is reported and not raised."""
    try:
        return database.scrub()
    except Unavailable as error:
        return [tr("The log's files could not be rewritten, and keep deleted rows."), str(error)]


def _out_of_reach(database: Database) -> tuple[str, ...]:
    if isinstance(database, SQLite):
        return ()
    return (
        tr(
            "PostgreSQL's write-ahead log keeps erased text until the server overwrites it. "
            "Only the server's administrator can clear it sooner."
        ),
    )


_KINDS = {
    TextKind.NAME: N_("Names of players, pairs, teams, appellants or members"),
    TextKind.AUTHOR: N_("Names of those who recorded or ruled"),
    TextKind.EVENT: N_("Event labels"),
    TextKind.LABEL: N_("Other labels, such as a table's"),
    TextKind.TAGS: N_("Tags kept from a file"),
    TextKind.FREE: N_("Statements, reasons and other free text, each erased whole"),
}


@dataclass(frozen=True)
class Erasure:
    texts: int
    deals: int
    partial: int
    """This many texts hold only part of the name. They stay, as they may be of someone else."""
    traces: Traces
    kinds: dict[TextKind, int]
    events: list[str]
    """The labels of events that hold the name."""
    officials: list[str]
    """The people of that name who have access to the web application, and lose it."""

    def summary(self) -> ErasureSummary:
        return {
            "texts": self.texts,
            "deals": self.deals,
            "partial": self.partial,
            **self.traces.summary(),
            "kinds": {str(kind): n for kind, n in self.kinds.items()},
            "events": self.events,
            "officials": self.officials,
        }

    def told(self, *, dry_run: bool) -> list[str]:
        done = N_("Texts erased: {texts}. Deals: {deals}.")
        counted = N_("Texts that would be erased: {texts}. Deals: {deals}.")
        kept = N_(
            "Texts kept that hold only a part of the name: {partial}. "
            "To erase them, forget that part."
        )
        lines = [tr(counted if dry_run else done, **vars(self))]
        for kind, n in self.kinds.items():
            lines.append(tr("{label}: {value}", label=tr(_KINDS[kind]), value=n))
        for event in self.events:
            lines.append(
                tr(
                    "The event “{event}” loses its label. Reports still count it apart.",
                    event=event,
                )
            )
        for name in self.officials:
            lines.append(tr("{name} loses access to the web application.", name=name))
        if self.partial:
            lines.append(tr(kept, **vars(self)))
        return [*lines, *self.traces.told()]


def forget(database: Database, name: str, request: Request, *, dry_run: bool = False) -> Erasure:
    if not names.words(name):
        raise Refused(tr("Give the name to erase."), code="name-needed")
    whole, part = names.pattern(names.orders(name)), names.pattern(names.parts(name))
    envelope = request.envelope(database)
    if whole.search(names.folded(request.by)):
        envelope = replace(envelope, by=ERASED)
    with database.reading() if dry_run else database.writing() as transaction:
        doomed, partial = [], 0
        for text in streams.every_text(transaction):
            if whole.search(written := names.folded(text.value)):
                doomed.append(text)
            else:
                partial += bool(part.search(written))
        officials = [each for each in access.names(transaction) if whole.search(names.folded(each))]
        by_kind = _by_kind(transaction, doomed)
        sessions = joins.every_id(transaction)
        if not dry_run:
            _erase(transaction, doomed, officials, envelope)

    def holds_the_name(copy: UpgradeCopy, _: Transaction) -> bool:
        return any(whole.search(names.folded(text)) for text in copy.texts())

    return Erasure(
        texts=len(doomed),
        deals=len({dashed(each) for each in _streams(doomed)} - sessions),
        partial=partial,
        traces=_remove(database, holds_the_name, dry_run=dry_run),
        kinds={kind: len(by_kind[kind]) for kind in TextKind if kind in by_kind},
        events=sorted(set(by_kind.get(TextKind.EVENT, ()))),
        officials=officials,
    )


def _streams(doomed: Sequence[KeptText]) -> set[str]:
    return {text.stream for text in doomed} - {journal.STREAM}


def _by_kind(transaction: Transaction, doomed: Sequence[KeptText]) -> dict[TextKind, list[str]]:
    found: dict[TextKind, list[str]] = {}
    for stream, kept in groupby(doomed, key=lambda text: text.stream):
        kinds = _kinds_in(transaction, stream)
        for text in kept:
            found.setdefault(kinds.get(text.value, TextKind.FREE), []).append(text.value)
    return found


def _kinds_in(transaction: Transaction, stream: str) -> dict[str, TextKind]:
    """Return each text's kind. An event's label always counts as one, since its loss shows."""
    log: list[Recorded] = []
    with suppress(Damaged):  # A damaged deal's names are erased all the same.
        is_journal = stream == journal.STREAM
        log = journal.read(transaction) if is_journal else streams.read(transaction, stream)
    kinds = {each.envelope.by: TextKind.AUTHOR for each in log}
    for kind, text in names.within(each.event for each in log):
        if kind is TextKind.EVENT or text not in kinds:
            kinds[text] = kind
    return kinds


def _erase(
    transaction: Transaction,
    doomed: Sequence[KeptText],
    officials: Sequence[str],
    envelope: Envelope,
) -> None:
    if officials:
        people.shut_out(transaction, officials, envelope, logged_as=ERASED)
    if doomed:
        journal.erase(transaction, [text[:2] for text in doomed], envelope)
    if any(text.stream == journal.STREAM for text in doomed):
        journal.index_again(transaction)  # A key may have been given that name.
    for stream in _streams(doomed):
        repository.reload_rows(transaction, [stream])


class Forget(Command):
    """Erase a person's name, and the free text that holds it, for good."""

    right = Right.RULE
    name: Name
    dry_run: Annotated[bool, Help(N_("Only show what would be erased."))] = False

    def run(self, context: Context) -> Erasure:
        erase = partial(forget, context.database, self.name, context.request())
        if context.person.office:  # Whoever opens the log himself can always invite someone.
            leaving = erase(dry_run=True).officials
            people.require_another_director(people.everyone(context.database), leaving)
        return erase(dry_run=self.dry_run)
