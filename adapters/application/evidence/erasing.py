"""Erasing a person's name. The events keep their digests, so every seal stays valid."""

from contextlib import suppress
from dataclasses import dataclass, replace

from renonce.adapters.application import repository
from renonce.adapters.application.evidence import names
from renonce.adapters.application.repository import Request
from renonce.adapters.errors import Damaged, Refused
from renonce.adapters.store import seals, streams, tables
from renonce.adapters.store.codec import TextsErased
from renonce.adapters.store.database import Database, Transaction, dashed
from renonce.adapters.store.seals import KeptText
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

    def told(self, *, dry_run: bool) -> list[str]:
        done = N_("Texts erased: {texts}. Deals: {deals}.")
        counted = N_("Texts that would be erased: {texts}. Deals: {deals}.")
        kept = N_(
            "Texts kept that hold only a part of the name: {partial}. "
            "To erase them, forget that part."
        )
        return [
            tr(each, **vars(self))
            for each in [counted if dry_run else done] + [kept] * bool(self.partial)
        ]


def forget(database: Database, name: str, request: Request, *, dry_run: bool = False) -> Erasure:
    if not names.words(name):
        raise Refused(tr("Give the name to erase."))
    whole, part = names.pattern(names.orders(name)), names.pattern(names.parts(name))
    with database.writing() as transaction:
        doomed, partial = [], 0
        for text in streams.every_text(transaction):
            if whole.search(written := plain(text.value)):
                doomed.append(text)
            else:
                partial += bool(part.search(written))
        deals = {text.stream for text in doomed} - {streams.OWN_STREAM}
        for (person,) in [] if dry_run else transaction.rows("SELECT name FROM access"):
            if whole.search(plain(person)):
                transaction.rows("DELETE FROM access WHERE name = ?", person)
        if doomed and not dry_run:
            by = ERASED if whole.search(plain(request.by)) else request.by
            _erase(transaction, doomed, replace(request, by=by))
            for stream in deals:
                tables.remove(transaction, dashed(stream))
                with suppress(Damaged):
                    repository.refresh_rows(
                        transaction, repository.case_of(stream, streams.read(transaction, stream))
                    )
    if not dry_run:
        database.scrub()
    return Erasure(len(doomed), len(deals), partial)


def _erase(transaction: Transaction, doomed: list[KeptText], request: Request) -> None:
    own = streams.read(transaction, streams.OWN_STREAM)
    event = TextsErased(digests=tuple(text.digest for text in doomed))
    last = own[-1] if own else None
    streams.write(
        transaction, [seals.sealed(streams.OWN_STREAM, last, [event], request.envelope(own))]
    )
    for text in doomed:
        transaction.rows("DELETE FROM texts WHERE stream = ? AND digest = ?", *text[:2])
