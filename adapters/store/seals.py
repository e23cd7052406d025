"""The hash chain: sealing a stream's events into rows, and checking them on the way back."""

import json
import os
from binascii import hexlify
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from renonce.adapters.errors import Damaged
from renonce.adapters.store import codec
from renonce.adapters.store.database import SHORT_ID, Row, Stored
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.events import CardPlayed, Event
from renonce.domain.values import ERASED
from renonce.projections.trail import Envelope, Recorded

NO_SEAL = bytes(32)
_HEAD = b'{"seal":"%s",'
_HEAD_LENGTH = len(_HEAD % (b"0" * 64))
_CARDS: dict[bytes, Event] = {}


class KeptText(NamedTuple):
    stream: str
    digest: str
    salt: bytes
    value: str


def digest(salt: bytes, value: str) -> str:
    return sha256(salt + value.encode()).hexdigest()


def seal(previous: bytes, stream: str, version: int, name: str, body: bytes) -> bytes:
    return sha256(previous + f"{stream} {version} {name}\n".encode() + body).digest()


@dataclass(slots=True)
class Texts:
    """Those taken out of one stream's new events."""

    stream: str
    kept: list[KeptText] = field(default_factory=list)

    def hide(self, value: str) -> str:
        salt = os.urandom(16)
        self.kept.append(text := KeptText(self.stream, digest(salt, value), salt, str(value)))
        return text.digest


class Sealed(NamedTuple):
    """Ready to write. The events have the shape of `Stored`."""

    events: list[Row]
    texts: list[KeptText]


def sealed(
    stream: str, after: Recorded | None, events: Sequence[Event], envelope: Envelope
) -> Sealed:
    texts = Texts(stream)
    return chained(texts, after, codec.encode_all(events, texts.hide), envelope)


def chained(
    texts: Texts, after: Recorded | None, events: Sequence[codec.Encoded], envelope: Envelope
) -> Sealed:
    """One command's events. The first carries the envelope for them all."""
    wrapping = {
        "at": envelope.at.isoformat(timespec="microseconds"),
        "by": {"$text": texts.hide(envelope.by)},
        "signed_in": envelope.signed_in,
        "request": envelope.request,
    }
    opening = b'"envelope":%s,"data":' % codec.to_json(wrapping).encode()
    last, first = (after.seal, after.version + 1) if after else (NO_SEAL, 1)
    stream, rows = texts.stream, list[Row]()
    for version, (name, data) in enumerate(events, first):
        body, opening = opening + data + b"}", b'"data":'
        last = seal(last, stream, version, name, body)
        rows.append((stream, version, name, _HEAD % hexlify(last) + body))
    return Sealed(rows, texts.kept)


def checked_seal(previous: bytes, expected_version: int, row: Stored) -> bytes:
    if row.version != expected_version:
        raise damage(row.stream, expected_version, N_("it is missing"))
    state = row.state if isinstance(row.state, bytes) else b""
    found = seal(previous, row.stream, row.version, row.name, state[_HEAD_LENGTH:])
    if state[:_HEAD_LENGTH] != _HEAD % hexlify(found):
        raise damage(row.stream, row.version, N_("it does not match its seal"))
    return found


def opened(
    rows: Sequence[Stored], texts: Sequence[KeptText], erased: Callable[[], Container[str]]
) -> list[Recorded]:
    """A stream's events, once every seal and every text is found true."""
    kept = {text.digest: text for text in texts}
    log: list[Recorded] = []
    last, envelope = NO_SEAL, None

    def reveal(wanted: str) -> str:
        text = kept.get(wanted)
        if text is None and wanted in erased():
            return ERASED
        if text is None:
            raise damage(row.stream, row.version, N_("a name or text of it is missing"))
        if not isinstance(text.salt, bytes) or digest(text.salt, str(text.value)) != wanted:
            raise damage(row.stream, row.version, N_("a name or text of it was changed"))
        return text.value

    for version, row in enumerate(rows, 1):
        last = checked_seal(last, version, row)
        key = row.name.encode() + row.state[_HEAD_LENGTH:]
        event = _CARDS.get(key)
        if event is None or envelope is None:
            event, envelope = _decoded(row, envelope, reveal)
            if type(event) is CardPlayed and b'"envelope"' not in key:
                _CARDS[key] = event
        log.append(Recorded(version, row.name, event, envelope, last))
    return log


def _decoded(
    row: Stored, envelope: Envelope | None, reveal: codec.Reveal
) -> tuple[Event, Envelope]:
    try:
        content = json.loads(row.state)
        if envelope is None or "envelope" in content:
            given = content["envelope"]
            at, by = datetime.fromisoformat(given["at"]), reveal(given["by"]["$text"])
            envelope = Envelope(at, by, given["signed_in"], given["request"])
        return codec.decode(row.name, content["data"], reveal), envelope
    except codec.UnknownEvent as error:
        message = N_("Deal {deal} was written by a newer release ({name}). Upgrade Renonce.")
        raise Damaged(tr(message, deal=row.stream[-SHORT_ID:], name=error)) from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise damage(row.stream, row.version, N_("it cannot be read")) from None


def damage(stream: str, version: int, cause: str) -> Damaged:
    message = N_("Deal {deal} is damaged at event {version}: {cause}.")
    return Damaged(tr(message, deal=stream[-SHORT_ID:], version=version, cause=tr(cause)))
