"""The hash chain: sealing a deal's events into rows, and checking a row on the way back."""

import os
import re
from binascii import hexlify
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from renonce.adapters.errors import Damaged
from renonce.adapters.store import codec
from renonce.adapters.store.database import SHORT_ID, Row, Stored
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.projections.trail import Envelope

NO_SEAL = bytes(32)
_HEAD = b'{"seal":"%s",'
HEAD_LENGTH = len(_HEAD % (b"0" * 64))
_REFERENCE = re.compile(rb'\{"\$version":(\d+)\}')


class KeptText(NamedTuple):
    stream: str
    digest: str
    salt: bytes
    value: str


def digest(salt: bytes, value: str) -> str:
    return sha256(salt + value.encode()).hexdigest()


def seal(previous: bytes, deal: str, depth: int, name: str, body: bytes) -> bytes:
    return sha256(previous + f"{deal} {depth} {name}\n".encode() + body).digest()


@dataclass(slots=True)
class Texts:
    """The texts that were taken out of one deal's new events."""

    stream: str
    kept: list[KeptText] = field(default_factory=list)

    def hide(self, value: str) -> str:
        salt = os.urandom(16)
        self.kept.append(text := KeptText(self.stream, digest(salt, value), salt, str(value)))
        return text.digest


@dataclass(slots=True, eq=False)
class Link:
    """A row that matches its seal. Its `version` is its depth, which two forks may share."""

    row: Stored
    seal: bytes
    parent: "Link | None"


def seal_of(row: Stored) -> str:
    """Return the seal that the row claims, without checking it."""
    return bytes(row.state[HEAD_LENGTH - 66 : HEAD_LENGTH - 2]).decode(errors="replace")


def linked(deal: str, parent: Link | None, row: Stored) -> Link:
    return line(deal, parent, [row])[0]


def line(deal: str, last: Link | None, rows: Iterable[Stored]) -> list[Link]:
    """Link rows that follow one another after `last`, and check each against its seal."""
    found, depth = (last.seal, last.row.version) if last else (NO_SEAL, 0)
    links = []
    for row in rows:
        _, version, name, state = row
        depth += 1
        if version != depth:
            raise damage(deal, depth, N_("it is missing"))
        if type(state) is not bytes:
            state = b""
        found = seal(found, deal, depth, name, state[HEAD_LENGTH:])
        if not state.startswith(_HEAD % hexlify(found)):
            raise damage(deal, depth, N_("it does not match its seal"))
        last = Link(row, found, last)
        links.append(last)
    return links


class Chain:
    """Seals one command's events after the last of `links`.

    The first event carries the envelope.
    """

    def __init__(
        self, texts: Texts, envelope: Envelope, links: Sequence[Link] = (), saw: Sequence[Link] = ()
    ) -> None:
        """`saw` holds the other ends of a history that has forked."""
        self.deal = texts.stream
        self.stream, self.depth = links[-1].row[:2] if links else (self.deal, 0)
        self.seals = [NO_SEAL, *(link.seal for link in links)]
        wrapping = {
            "at": envelope.at.isoformat(timespec="microseconds"),
            "by": {"$text": texts.hide(envelope.by)},
            "signed_in": envelope.signed_in,
            "request": envelope.request,
            "office": envelope.office,
            "log": envelope.log,
            "saw": [link.seal.hex() for link in saw] or None,
        }
        given = {name: value for name, value in wrapping.items() if value is not None}
        self.opening = b'"envelope":%s,"data":' % codec.to_json(given).encode()

    def add(self, events: Sequence[codec.Encoded]) -> list[Row]:
        """Seal the events, and return them as plain tuples in the shape of `Stored`."""
        rows, deal, stream, seals = list[Row](), self.deal, self.stream, self.seals
        last, opening = seals[-1], self.opening
        for depth, (name, data) in enumerate(events, self.depth + 1):
            if data.find(b"$version") >= 0:  # On bytes, `in` costs twice as much.
                data = _REFERENCE.sub(self._by_seal, data)
            body, opening = opening + data + b"}", b'"data":'
            last = seal(last, deal, depth, name, body)
            seals.append(last)
            rows.append((stream, depth, name, _HEAD % hexlify(last) + body))
        self.depth, self.opening = self.depth + len(rows), opening
        return rows

    def _by_seal(self, reference: re.Match[bytes]) -> bytes:
        return b'{"$seal":"%s"}' % hexlify(self.seals[int(reference[1])])


def damage(deal: str, version: int, cause: str) -> Damaged:
    message = N_("Deal {deal} is damaged at event {version}: {cause}.")
    return Damaged(tr(message, deal=deal[-SHORT_ID:], version=version, cause=tr(cause)))
