"""Moving a whole log, seals and all: backup, restore, and the `log` export."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.errors import Damaged, Refused
from renonce.adapters.formats.files import Progress
from renonce.adapters.formats.reading import WholeLog
from renonce.adapters.store import streams, tables
from renonce.adapters.store.database import Database, Stored, Transaction
from renonce.adapters.store.seals import KeptText
from renonce.adapters.wording.terms import tr

FORMAT = 1
_PAGE = 5_000


class LogId(NamedTuple):
    id: str


Part = LogId | Stored | KeptText


class Moved(NamedTuple):
    deals: int
    damaged: list[Damaged]


def parts(transaction: Transaction) -> Iterator[Part]:
    """As stored, damage included: a copy must be able to serve as evidence of it."""
    yield LogId(transaction.setting("log") or "")
    yield from streams.every_event(transaction)
    yield from streams.every_text(transaction)


def copy(source: Database, target: Database, on_progress: Progress = lambda _: None) -> Moved:
    """From one consistent view, while others go on writing."""
    with source.reading() as reading, target.writing() as writing:
        return receive(writing, parts(reading), on_progress)


def back_up(source: Database, path: Path, on_progress: Progress = lambda _: None) -> Moved:
    with closing(repository.open_log(path)) as target:
        return copy(source, target, on_progress)


def import_log(database: Database, log: WholeLog) -> Iterator[Case]:
    """All of it or none. Unlike a backup, an export with a broken seal is not taken in."""
    with database.writing() as transaction:
        receive(transaction, _read(log.file, log.lines), lambda _: None)
        for stream in streams.every_stream(transaction):
            streams.read(transaction, stream)
    with database.reading() as transaction:
        yield from (each for each in repository.every_case(transaction) if isinstance(each, Case))


def receive(transaction: Transaction, given: Iterator[Part], on_progress: Progress) -> Moved:
    if transaction.rows("SELECT 1 FROM stored_events LIMIT 1"):
        message = tr(
            "A log can be moved only into an empty database. Merging two is not offered yet."
        )
        raise Refused(message)
    transaction.rows("DELETE FROM settings WHERE name = 'tree'")
    while page := list(islice(given, _PAGE)):
        for each in page[:1]:
            if isinstance(each, LogId):
                transaction.set("log", each.id)
        transaction.append([each for each in page if isinstance(each, Stored)])
        transaction.insert("texts", [each for each in page if isinstance(each, KeptText)])
    deals, damaged = 0, []
    for cases in repository.in_pages(repository.every_case(transaction)):
        damaged += [each for each in cases if isinstance(each, Damaged)]
        whole = [each for each in cases if not isinstance(each, Damaged)]
        tables.add(transaction, [each.rows() for each in whole])
        keys = [
            key
            for each in whole
            if (opening := each.assessment.deal.opening)
            for key in repository.keys_of(each.stream or "", opening, each.log[0].envelope.request)
        ]
        transaction.insert("deal_keys", keys)
        deals += len(cases)
        on_progress(len(cases))
    return Moved(deals, damaged)


def written(given: Iterable[Part]) -> Iterator[str]:
    """JSON Lines. The last line is a digest of the others, so that a cut file is known."""
    digest = sha256()
    for part in given:
        line: dict[str, object]
        if isinstance(part, LogId):
            line = {"renonce-log": FORMAT, "id": part.id}
        elif isinstance(part, Stored):
            line = part._asdict() | {"state": bytes(part.state).decode("latin-1")}
        else:
            line = part._asdict() | {"salt": part.salt.hex()}
        digest.update((text := json.dumps(line)).encode())
        yield text + "\n"
    yield json.dumps({"end": digest.hexdigest()}) + "\n"


def _read(name: str, lines: Iterable[str]) -> Iterator[Part]:
    digest, number = sha256(), 0
    with suppress(ValueError, AttributeError, RecursionError):
        for text in lines:
            number += 1
            line = json.loads(text)
            if line.get("end") == digest.hexdigest():
                return
            digest.update(text.strip().encode())
            yield _part(line)
    cause = tr("The exported log is cut off or altered. Nothing was stored.")
    raise Refused(tr("{file}, line {line}: {cause}", file=name, line=number, cause=cause))


def _part(line: dict[str, object]) -> Part:
    match line:
        case {"renonce-log": int(version), "id": str(id)}:
            if version > FORMAT:
                raise Refused(tr("This log was written by a newer release. Upgrade Renonce."))
            return LogId(str(UUID(id)))
        case {
            "stream": str(stream),
            "version": int(version),
            "name": str(name),
            "state": str(state),
        }:
            return Stored(UUID(stream).hex, version, name, state.encode("latin-1"))
        case {"stream": str(stream), "digest": str(digest), "salt": str(salt), "value": str(value)}:
            return KeptText(UUID(stream).hex, digest, bytes.fromhex(salt), value.encode().decode())
    raise ValueError(line)
