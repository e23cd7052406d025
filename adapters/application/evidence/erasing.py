"""Erasing a person's name. The events keep their digests, so every seal stays valid."""

from contextlib import suppress
from dataclasses import dataclass, replace

from renonce.adapters.application import repository
from renonce.adapters.application.evidence import names
from renonce.adapters.application.repository import Request
from renonce.adapters.application.results import ErasureSummary
from renonce.adapters.errors import Damaged, Refused
from renonce.adapters.store import access, journal, streams, tables
from renonce.adapters.store.database import Database, dashed
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.notation import plain
from renonce.adapters.wording.terms import tr
from renonce.domain.values import ERASED


@dataclass(frozen=True)
class Erasure:
    texts: int
    deals: int
    partial: int
    """Texts that hold only a part of the name. They may be about someone else, so they stay."""
    copies: tuple[str, ...] = ()
    """Files beside the log that an upgrade left, and an erasure does not reach."""

    def summary(self) -> ErasureSummary:
        return {
            "texts": self.texts,
            "deals": self.deals,
            "partial": self.partial,
            "copies": list(self.copies),
        }

    def told(self, *, dry_run: bool) -> list[str]:
        done = N_("Texts erased: {texts}. Deals: {deals}.")
        counted = N_("Texts that would be erased: {texts}. Deals: {deals}.")
        kept = N_(
            "Texts kept that hold only a part of the name: {partial}. "
            "To erase them, forget that part."
        )
        lines = [tr(counted if dry_run else done, **vars(self))]
        if self.partial:
            lines.append(tr(kept, **vars(self)))
        if self.copies:
            message = N_("A copy made before an upgrade may still hold the name. Delete {paths}.")
            lines.append(tr(message, paths=self.copies))
        return lines


def forget(database: Database, name: str, request: Request, *, dry_run: bool = False) -> Erasure:
    if not names.words(name):
        raise Refused(tr("Give the name to erase."), code="name-needed")
    whole, part = names.pattern(names.orders(name)), names.pattern(names.parts(name))
    envelope = request.envelope(database)
    with database.writing() as transaction:
        doomed, partial = [], 0
        for text in streams.every_text(transaction):
            if whole.search(written := plain(text.value)):
                doomed.append(text)
            else:
                partial += bool(part.search(written))
        deals = {text.stream for text in doomed} - {journal.STREAM}
        for person in [] if dry_run else access.names(transaction):
            if whole.search(plain(person)):
                access.withdraw(transaction, person)
        if doomed and not dry_run:
            by = ERASED if whole.search(plain(request.by)) else envelope.by
            journal.erase(transaction, doomed, replace(envelope, by=by))
            for stream in deals:
                tables.remove(transaction, dashed(stream))
                with suppress(Damaged):
                    repository.refresh_rows(
                        transaction, repository.case_of(stream, streams.read(transaction, stream))
                    )
    if not dry_run:
        database.scrub()
    return Erasure(len(doomed), len(deals), partial, tuple(database.copies()))
