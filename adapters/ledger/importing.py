"""Storing the deals in files, each once."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, replace
from enum import Enum, auto
from hashlib import sha256
from typing import NamedTuple

from renonce.adapters.errors import Damaged, Refused
from renonce.adapters.formats import reading
from renonce.adapters.formats.files import File
from renonce.adapters.formats.hands import write_hands
from renonce.adapters.formats.reading import PassedOver, Read, WholeLog
from renonce.adapters.ledger import book, checking, moving
from renonce.adapters.ledger.book import Request
from renonce.adapters.ledger.case import Case
from renonce.adapters.store import chain, codec, streams, tables
from renonce.adapters.store.database import Database, Row, Transaction, marks
from renonce.adapters.wording.terms import say
from renonce.domain import events as e
from renonce.domain.clauses import RuleSet
from renonce.domain.deal.state import Deal
from renonce.projections.rows import Rows

BATCH = 40
"""Deals to a transaction: few enough that a live table does not notice the wait."""
_OCCASION = ("event", "date", "stage", "session", "section", "round", "room", "table")
_BESIDE_THE_PLAY = {"details-noted.1", "record-mended.1", "traveller-noted.1"}
_SALTED = re.compile(rb'"\$text":"\w+"')


class Fate(Enum):
    STORED = auto()
    KNOWN = auto()
    DIFFERS = auto()
    UNREADABLE = auto()


class Imported(NamedTuple):
    case: Case
    fate: Fate


@dataclass(slots=True)
class _Ready:
    case: Case
    keys: list[Row]
    sealed: chain.Sealed
    rows: Rows


Batch = list[_Ready | Imported | PassedOver]


def fingerprint(deal: Deal, events: Sequence[codec.Encoded]) -> str:
    """Of the record as first read, less its names. Stored, so the recipe must never change."""
    facts = [each for each in events if each[0] not in _BESIDE_THE_PLAY]
    names, data = " ".join([name for name, _ in facts]), b"".join([each for _, each in facts])
    return _digest(_occasion(deal), names.encode(), _SALTED.sub(b"", data))


def place(deal: Deal) -> str | None:
    """These hands at a named room or table, where only one thing can have happened."""
    if not deal.dealt or not (deal.details.get("room") or deal.details.get("table")):
        return None
    return _digest(_occasion(deal), f"{deal.board} {write_hands(deal.dealt)}".encode())


def _occasion(deal: Deal) -> bytes:
    return codec.to_json([deal.details.get(name) for name in _OCCASION]).encode()


def _digest(*parts: bytes) -> str:
    return sha256(b"".join(parts)).hexdigest()[:32]


def import_files(
    database: Database,
    files: Iterable[File],
    laws: RuleSet,
    request: Request,
    advance: checking.Advance = lambda _: None,
    *,
    logs: bool = True,
) -> Iterator[Imported | PassedOver]:
    """In file order. A deal is yielded only once it is safely stored."""
    # One batch is written while the next is read, since the database needs no Python to work.
    with ThreadPoolExecutor(1) as writer:
        writing: Future[list[Imported | PassedOver]] | None = None
        for batch in _batches(files, laws, request, advance):
            written, writing = writing.result() if writing else [], None
            if not isinstance(batch, WholeLog):
                writing = writer.submit(copy_context().run, _commit, database, batch)
            yield from written
            if isinstance(batch, WholeLog):
                if not logs:
                    raise Refused(say("A whole log can be imported only from the command line."))
                yield from (Imported(e, Fate.STORED) for e in moving.import_log(database, batch))
        yield from writing.result() if writing else []


def _batches(
    files: Iterable[File], laws: RuleSet, request: Request, advance: checking.Advance
) -> Iterator[Batch | WholeLog]:
    blank, batch = checking.unopened(laws), Batch()
    for file in files:
        name, seen = "", Counter[int]()
        for found in reading.read(file, advance):
            if isinstance(found, Read):
                if found.file != name:
                    name, seen = found.file, Counter()
                case = checking.checked(found, blank)
                batch.append(
                    Imported(case, Fate.UNREADABLE) if case.error else _ready(case, seen, request)
                )
            elif isinstance(found, PassedOver):
                batch.append(found)
            if len(batch) >= BATCH or isinstance(found, WholeLog):
                yield batch
                batch = []
            if isinstance(found, WholeLog):
                yield found
    yield batch


def _ready(case: Case, seen: Counter[int], request: Request) -> _Ready:
    deal, source = case.assessment.deal, case.source
    assert source is not None
    stream = streams.new_id()
    texts = chain.Texts(stream)
    events = codec.encode_all(deal.history[1:], texts.hide)
    known_by = fingerprint(deal, events)
    seen[brief := int(known_by[:15], 16)] += 1
    opening = e.DealOpened(
        laws=deal.laws,
        file=os.path.basename(source.file) or source.file,
        line=source.line,
        fingerprint=known_by,
        occurrence=seen[brief],
        place=place(deal),
    )
    events[:0] = codec.encode_all([opening], texts.hide)
    sealed = chain.chained(texts, None, events, request.envelope())
    case = replace(case, stream=stream)
    rows = case.rows([request.at] * len(deal.history))
    return _Ready(case, book.keys_of(stream, opening, request.id), sealed, rows)


def _commit(database: Database, batch: Batch) -> list[Imported | PassedOver]:
    keys = [key for each in batch if isinstance(each, _Ready) for key, *_ in each.keys]
    if not keys:
        return [each for each in batch if not isinstance(each, _Ready)]
    with database.writing() as transaction:
        rows = transaction.rows(f"SELECT * FROM deal_keys WHERE key IN ({marks(keys)})", *keys)
        taken = {row[0]: row for row in rows}
        new = []
        for each in batch:
            if isinstance(each, _Ready) and not _clash(each, taken):
                taken |= {row[0]: row for row in each.keys}
                new.append(each)
        streams.write(transaction, [each.sealed for each in new])
        tables.add(transaction, [each.rows for each in new])
        transaction.insert("deal_keys", [row for each in new for row in each.keys])
        return [_fate(transaction, e, taken) if isinstance(e, _Ready) else e for e in batch]


def _clash(ready: _Ready, taken: dict[str, Row]) -> Row | None:
    """The stored deal that is this one, or stands in its place."""
    rows = (taken[key] for key, *_ in ready.keys if key in taken)
    return next((row for row in rows if row[1] != ready.case.stream), None)


def _fate(transaction: Transaction, ready: _Ready, taken: dict[str, Row]) -> Imported:
    if not (clash := _clash(ready, taken)):
        return Imported(ready.case, Fate.STORED)
    _, stream, known_by = clash
    source = ready.case.source
    assert source is not None
    if known_by != ready.keys[0][2]:
        fate, cause = (
            Fate.DIFFERS,
            say(
                "This differs from deal {deal}, stored with the same hands for the same board and "
                "table. It was not stored; if the stored one is wrong, use `fix`.",
                deal=replace(ready.case, stream=stream).short_id,
            ),
        )
    else:
        try:
            stored = book.case_of(stream, streams.read(transaction, stream))
            return Imported(replace(stored, source=source), Fate.KNOWN)
        except Damaged as damage:
            fate, cause = Fate.UNREADABLE, str(damage)
    error = say("{file}, line {line}: {cause}", file=source.file, line=source.line, cause=cause)
    return Imported(replace(ready.case, stream=None, error=error), fate)
