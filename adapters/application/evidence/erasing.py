"""Erasing a person's name. The events keep their digests, so every seal stays valid."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

from renonce.adapters.application import repository
from renonce.adapters.application.evidence import names, traces
from renonce.adapters.application.evidence.texts import TextKind, within
from renonce.adapters.application.people.access import shut_out
from renonce.adapters.application.repository import Request
from renonce.adapters.application.results import ErasureSummary
from renonce.adapters.errors import Damaged, Refused
from renonce.adapters.store import access, journal, lists, streams
from renonce.adapters.store.database import Database, Transaction, dashed
from renonce.adapters.store.seals import KeptText
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.values import ERASED
from renonce.projections.trail import Envelope, Recorded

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
    """The number of texts that hold only part of the name.

    They may be about someone else, so stay.
    """
    traces: traces.Traces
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
        sessions = {row.id for row in lists.sessions(transaction)}
        if not dry_run:
            _erase(transaction, doomed, officials, envelope)
    return Erasure(
        texts=len(doomed),
        deals=len({dashed(each) for each in _streams(doomed)} - sessions),
        partial=partial,
        traces=traces.remove(database, whole, dry_run=dry_run),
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
    """Return the kind of each text.

    One that is an event's label counts as that, since its loss shows.
    """
    log: list[Recorded] = []
    with suppress(Damaged):  # A damaged deal's names are erased all the same.
        is_journal = stream == journal.STREAM
        log = journal.read(transaction) if is_journal else streams.read(transaction, stream)
    kinds = {each.envelope.by: TextKind.AUTHOR for each in log}
    for kind, text in within(each.event for each in log):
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
        shut_out(transaction, officials, envelope, logged_as=ERASED)
    if doomed:
        journal.erase(transaction, [text[:2] for text in doomed], envelope)
    if any(text.stream == journal.STREAM for text in doomed):
        journal.index_again(transaction)  # A key may have been given that name.
    for stream in _streams(doomed):
        repository.reload_rows(transaction, [stream])
