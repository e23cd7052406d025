"""Storing the deals in files, each once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import starmap
from typing import NamedTuple

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals import reimporting, sharing
from renonce.adapters.application.deals.preparing import Ready, SealedRows, prepare
from renonce.adapters.application.deals.recognising import Known
from renonce.adapters.application.exchange.receiving import Fate, Receipt, Terms, receive
from renonce.adapters.application.exchange.sources import Source
from renonce.adapters.application.repository import Request
from renonce.adapters.errors import Damaged, UnknownSigner
from renonce.adapters.formats.files import File, PassedOver, Progress
from renonce.adapters.store import keys, streams, tables
from renonce.adapters.store.database import Database, Transaction, rehearsing
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet
from renonce.projections.trail import Envelope

__all__ = ["Fate", "Imported", "Revokes", "import_files"]

BATCH = 40
"""Deals to a transaction: few enough that a live table does not notice the wait."""


class Imported(NamedTuple):
    case: Case
    fate: Fate
    rival: str | None = None
    """The stored deal that it differs from."""


_Batch = list[Ready | Imported | PassedOver]


def import_files(
    database: Database,
    files: Sequence[File],
    laws: RuleSet,
    request: Request,
    on_progress: Progress = lambda _: None,
    *,
    terms: Terms = Terms(),  # noqa: B008
    on_receipt: Callable[[Receipt], None] = lambda _: None,
    shared: bool = False,
    summarised: bool = False,
) -> Iterator[Imported | PassedOver]:
    """In file order. A deal is yielded only once it is safely stored. For `shared`, see `check`."""
    request = replace(request, log=database.id)
    prepared = prepare(files, laws, request, on_progress, shared=shared, summarised=summarised)
    batch, abridge = _Batch(), sharing.Abridger() if shared and not summarised else None
    refused: list[str] = []
    for each in prepared:
        if isinstance(each, Ready):
            terms.require_signer(None)
        if not isinstance(each, Source):
            batch.append(Imported(each, Fate.UNREADABLE) if isinstance(each, Case) else each)
        if len(batch) == BATCH or isinstance(each, Source):
            yield from _commit(database, batch, request, dry_run=terms.dry_run)
            batch = []
        if isinstance(each, Source):
            try:
                with closing(each):
                    receipt = receive(database, each, request.envelope(database), terms, abridge)
            except UnknownSigner as error:
                # The others go on, so that all are listed before anyone accepts them.
                refused.append(str(error))
                continue
            yield from starmap(Imported, receipt.cases(database))
            on_receipt(receipt)
    yield from _commit(database, batch, request, dry_run=terms.dry_run)
    if refused:
        raise UnknownSigner("\n".join(refused))


def _commit(
    database: Database, batch: _Batch, request: Request, *, dry_run: bool
) -> list[Imported | PassedOver]:
    done = _store(database, batch, request.envelope(database), dry_run=dry_run)
    for place, (each, imported) in enumerate(zip(batch, done, strict=True)):
        if not (isinstance(each, Ready) and isinstance(imported, Imported)):
            continue
        if (results := each.draft.results) and imported.fate is Fate.KNOWN and not dry_run:
            case = reimporting.add_results(database, imported.case, results, request)
            done[place] = Imported(case, Fate.KNOWN)
    return done


def _store(
    database: Database, batch: _Batch, envelope: Envelope, *, dry_run: bool
) -> list[Imported | PassedOver]:
    if not (ready := [each for each in batch if isinstance(each, Ready)]):
        return [each for each in batch if not isinstance(each, Ready)]
    sealed = [each.sealed(envelope) for each in ready]
    with rehearsing(database) if dry_run else database.writing() as transaction:
        clashes = iter(_insert(transaction, ready, sealed, envelope))
        return [_fate(transaction, e, next(clashes)) if isinstance(e, Ready) else e for e in batch]


def _insert(
    transaction: Transaction,
    games: Sequence[Ready],
    sealed: Sequence[SealedRows],
    envelope: Envelope,
) -> list[keys.Key | None]:
    """For each game, the stored deal that is it or stands in its place."""
    known, clashes = Known(transaction, games), []
    new, rows, texts = [], [], []
    for as_read, (its_rows, its_texts) in zip(games, sealed, strict=True):
        game, clash = known.find(as_read)
        clashes.append(clash)
        if clash or reimporting.stored_as(transaction, game.draft.misread):
            continue
        if game is not as_read:
            its_rows, its_texts = game.sealed(envelope)
        known.add(game)
        new.append(game)
        rows += its_rows
        texts += its_texts
    transaction.append(rows)
    streams.add_texts(transaction, texts)
    tables.add(transaction, [each.draft.rows for each in new])
    keys.add(transaction, [key for each in new for key in each.keys])
    return clashes


class Revokes:
    """The deals in some files whose cards show a revoke, to be stored along with a session."""

    def __init__(self, files: Sequence[File], laws: RuleSet, request: Request) -> None:
        games = (each for each in prepare(files, laws, request) if isinstance(each, Ready))
        self._games = [each for each in games if each.draft.case.assessment.verdicts]

    def store(self, transaction: Transaction, envelope: Envelope) -> list[str]:
        """Gives their streams, whether stored now or before."""
        if not (games := self._games):
            return []
        clashes = _insert(transaction, games, [each.sealed(envelope) for each in games], envelope)
        held = [(clash or game.keys[0]).stream for game, clash in zip(games, clashes, strict=True)]
        left_out = streams.unopened(transaction, held)
        return [each for each in held if each not in left_out]


def _fate(transaction: Transaction, ready: Ready, clash: keys.Key | None) -> Imported:
    case, source = ready.draft.case, ready.draft.case.source
    assert source is not None
    rival = clash.stream if clash else None
    if not clash:
        if not (earlier := reimporting.stored_as(transaction, ready.draft.misread)):
            return Imported(case, Fate.STORED)
        message = N_(
            "Deal {deal} was stored from this game by an earlier release, which read it otherwise. "
            "This reading was not stored: to have it, `void` that deal and import again."
        )
        fate, cause, rival = Fate.DIFFERS, tr(message, deal=earlier.short_id), earlier.stream
    elif clash.fingerprint not in [each.fingerprint for each in ready.keys + ready.former_keys]:
        fate, cause = (
            Fate.DIFFERS,
            tr(
                "This differs from deal {deal}, stored with the same hands for the same board and "
                "table. It was not stored; if the stored one is wrong, use `fix`.",
                deal=replace(case, stream=clash.stream).short_id,
            ),
        )
    else:
        try:
            stored = repository.case_of(clash.stream, streams.read(transaction, clash.stream))
            return Imported(replace(stored, source=source), Fate.KNOWN)
        except Damaged as damage:
            fate, cause = Fate.UNREADABLE, str(damage)
    error = tr("{file}, line {line}: {cause}", file=source.file, line=source.line, cause=cause)
    unstored = {"id": None, "version": None, "origin": None, "error": error}
    told = case.told and case.told | unstored
    return Imported(replace(case, stream=None, error=error, origin=None, told=told), fate, rival)
