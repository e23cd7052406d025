"""The `log` export: a whole log as JSON Lines."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any
from uuid import UUID

from renonce.adapters.errors import Refused
from renonce.adapters.store import bundles
from renonce.adapters.store.copying import Lineage, LogPart
from renonce.adapters.store.database import EventRow
from renonce.adapters.store.migrations import FORMAT, newer_release
from renonce.adapters.store.seals import Branch, KeptText
from renonce.adapters.wording.terms import tr


def written(given: Iterable[LogPart]) -> Iterator[str]:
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


def read(name: str, lines: Iterable[str]) -> Iterator[LogPart]:
    digest, number = sha256(), 0
    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        for text in lines:
            number += 1
            line = bundles.from_json(text.encode())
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
