"""Copying a whole log, part by part, into an empty one or through a file of JSON Lines."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple
from uuid import UUID

from renonce.adapters.errors import Refused
from renonce.adapters.store import appending, journal, parcel, streams
from renonce.adapters.store.database import EventRow, Transaction
from renonce.adapters.store.migrations import FORMAT, newer_release
from renonce.adapters.store.seals import Branch, KeptText
from renonce.adapters.wording import remedies
from renonce.adapters.wording.terms import tr

_PAGE = 5_000
LARGEST_PAGE = 10_000_000
"""The bytes at which a page ends early, so that large parts are not all held at once."""


class Lineage(NamedTuple):
    ids: list[str]


LogPart = Lineage | EventRow | KeptText | Branch


def parts(transaction: Transaction) -> Iterator[LogPart]:
    """Yield the log exactly as stored, damage included, so that a copy can be evidence of it."""
    yield Lineage(journal.lineage(transaction))
    yield from streams.every_event(transaction)
    yield from streams.every_text(transaction)
    yield from streams.every_branch(transaction)


def require_sound_file(transaction: Transaction) -> None:
    """Refuse a corrupt SQLite file. Seals do not cover an index, and a bad one can hide a deal."""
    if transaction.rows("PRAGMA integrity_check(1)") != [("ok",)]:
        raise Refused(tr("The database file is damaged."), code="altered-file")


def _pages(given: Iterator[LogPart]) -> Iterator[list[LogPart]]:
    page, size = [], 0
    for part in given:
        page.append(part)
        if isinstance(part, EventRow):
            size += len(part.state)
        elif isinstance(part, KeptText):
            size += len(part.value)
        if len(page) == _PAGE or size > LARGEST_PAGE:
            yield page
            page, size = [], 0
    if page:
        yield page


def receive(transaction: Transaction, given: Iterator[LogPart]) -> None:
    """Store the parts in an empty log.

    The copy keeps its own id, so it can never sign a checkpoint in the original's name.
    """
    if not streams.is_empty(transaction):
        message = tr("A log is restored only into an empty one.")
        raise Refused(message, code="log-not-empty", remedy=remedies.MERGE.fill())
    transaction.unset("tree")
    # The original's checkpoints need its events first, so our changes of access move behind them.
    if ours := journal.read(transaction):
        transaction.clear_events()
        transaction.rows("DELETE FROM texts WHERE stream = ?", journal.STREAM)
    for page in _pages(given):
        if isinstance(page[0], Lineage):
            transaction.set("copied_from", " ".join(page[0].ids))
        appending.append_sealed(
            transaction,
            [each for each in page if isinstance(each, EventRow)],
            [each for each in page if isinstance(each, KeptText)],
            [each for each in page if isinstance(each, Branch)],
        )
    for recorded in ours:
        journal.add(transaction, recorded.event, recorded.envelope)


def to_lines(given: Iterable[LogPart]) -> Iterator[str]:
    """Yield the lines of the export. The last is a digest of the others, to expose a cut file."""
    digest = sha256()
    for part in given:
        line: dict[str, object]
        if isinstance(part, Lineage):
            line = {"renonce-log": FORMAT, "id": part.ids[-1], "copied_from": part.ids[:-1]}
        elif isinstance(part, Branch):
            line = part._asdict()
        elif isinstance(part, EventRow):
            line = part._asdict() | {"state": bytes(part.state).decode("latin-1")}
        else:
            line = part._asdict() | {"salt": part.salt.hex()}
        digest.update((text := json.dumps(line)).encode())
        yield text + "\n"
    yield json.dumps({"end": digest.hexdigest()}) + "\n"


def from_lines(name: str, lines: Iterable[str]) -> Iterator[LogPart]:
    digest, number = sha256(), 0
    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        for text in lines:
            number += 1
            line = parcel.from_json(text.encode())
            if line.get("end") == digest.hexdigest():
                return
            digest.update(text.strip().encode())
            yield _part(line)
    cause = tr("The exported log is cut off or altered. Nothing was stored.")
    raise Refused(
        tr("{file}, line {line}: {cause}", file=name, line=number, cause=cause), code="altered-file"
    )


def _part(line: dict[str, Any]) -> LogPart:
    match line:
        case {"renonce-log": int(version), "id": str(id)}:
            if version > FORMAT:
                raise Refused(*newer_release().args, code="newer-release")
            return Lineage([str(UUID(each)) for each in (*line.get("copied_from", ()), id)])
        case {"stream": str(stream), "deal": str(deal), "parent": str(parent)}:
            return Branch(UUID(stream).hex, UUID(deal).hex, bytes.fromhex(parent).hex())
        case {
            "stream": str(stream),
            "version": int(version),
            "name": str(name),
            "state": str(state),
        } if 0 < version < 2**31 and name.isprintable():
            return EventRow(UUID(stream).hex, int(version), name, state.encode("latin-1"))
        case {"stream": str(stream), "digest": str(digest), "salt": str(salt), "value": str(value)}:
            if digest.isprintable() and b"\0" not in value.encode():
                return KeptText(UUID(stream).hex, digest, bytes.fromhex(salt), value)
    raise ValueError(line)
