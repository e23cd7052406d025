"""The hash chain that seals a history, and the tree that it becomes when two logs add to it apart.

A seal covers its parent's, so a deal's events form a tree, and two copies merge by union. A branch
whose versions are taken is stored as a stream of its own. The order of replay depends on the set
of events alone, so logs that hold the same events show the same deal.

A seal is SHA-256 of the previous seal (32 zero bytes at first), the line `<deal as 32 hex digits>
<version> <topic>`, and the state after its first 75 bytes. The bytes are hashed as stored, so no
canonical JSON is needed. Only a command's first event carries the envelope, which makes an imported
card a third of the size. A text's digest is SHA-256 of its salt and its UTF-8 value.
"""

import heapq
import json
import os
import re
from binascii import hexlify
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from typing import Any, NamedTuple

from renonce.adapters.errors import Damaged
from renonce.adapters.store import codec
from renonce.adapters.store.database import EventRow, Row
from renonce.adapters.wording.citations import unmarked
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import short_id, tr
from renonce.projections.trail import Envelope

NO_SEAL = bytes(32)
SALT = 16
_MOST_ORIGINALS = 50
_HEAD = b'{"seal":"%s",'
HEAD_LENGTH = len(_HEAD % (b"0" * 64))
_REFERENCE = re.compile(rb'\{"\$version":(\d+)\}')


class KeptText(NamedTuple):
    stream: str
    digest: str
    salt: bytes
    """A copy has a salt of its own, and then those of the texts that it was copied from."""
    value: str

    @property
    def first_salts(self) -> list[bytes]:
        """The salts that it had where it was first typed or read."""
        starts = range(SALT, len(self.salt), SALT)[:_MOST_ORIGINALS]
        return [self.salt[at : at + SALT] for at in starts] or [self.salt]

    @property
    def originals(self) -> list[str]:
        """The digests of the texts that it is a copy of. They can only be of the same words."""
        is_a_copy = len(self.salt) > SALT
        return [digest(salt, self.value) for salt in self.first_salts] if is_a_copy else []


def digest(salt: bytes, value: str) -> str:
    return sha256(salt + value.encode()).hexdigest()


def seal(previous: bytes, deal: str, depth: int, name: str, body: bytes) -> bytes:
    return sha256(previous + f"{deal} {depth} {name}\n".encode() + body).digest()


@dataclass(slots=True)
class Texts:
    """The texts that were taken out of one deal's new events."""

    stream: str
    kept: list[KeptText] = field(default_factory=list)

    def hide(self, value: str, copy_of: Sequence[KeptText] = ()) -> str:
        value = unmarked(value)  # It may be a sentence of ours, worded for a page.
        salt = os.urandom(SALT)
        if copy_of:
            inherited = sorted({first for text in copy_of for first in text.first_salts})
            salt += b"".join(inherited[:_MOST_ORIGINALS])
        self.kept.append(text := KeptText(self.stream, digest(salt, value), salt, str(value)))
        return text.digest


@dataclass(slots=True, eq=False)
class Link:
    """A row that matches its seal. Its `version` is its depth, which two forks may share."""

    row: EventRow
    seal: bytes
    parent: "Link | None"


def seal_of(row: EventRow) -> str:
    """Return the seal that the row claims, without checking it."""
    return bytes(row.state[HEAD_LENGTH - 66 : HEAD_LENGTH - 2]).decode(errors="replace")


def line(deal: str, last: Link | None, rows: Iterable[EventRow]) -> list[Link]:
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
    """Seals one command's events after the last of `links`. The first carries the envelope."""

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
        """Seal the events, and return them as plain tuples in the shape of `EventRow`."""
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
    return Damaged(tr(message, deal=short_id(deal), version=version, cause=tr(cause)))


_LOG = re.compile(rb'"log":"([0-9a-f-]{36})"')


class Branch(NamedTuple):
    stream: str
    deal: str
    parent: str
    """The seal that its first event follows."""


class _Command(NamedTuple):
    at: datetime
    seal: bytes
    after: frozenset[bytes]
    links: list[Link]


def checked(deal: str, rows: Sequence[EventRow], branches: Sequence[Branch] = ()) -> list[Link]:
    """Check every seal, and return the links in the order of replay.

    Each stream's rows must be given in order.
    """
    if not branches:
        return line(deal, None, rows)
    by_stream = defaultdict(list)
    for row in rows:
        by_stream[row.stream].append(row)
    links = {link.seal.hex(): link for link in line(deal, None, by_stream[deal])}
    for branch in branches:
        if not by_stream[branch.stream]:
            raise damage(deal, len(links) + 1, N_("it is missing"))
    for branch in sorted(branches, key=lambda each: by_stream[each.stream][0].version):
        found = line(deal, links.get(branch.parent), by_stream[branch.stream])
        links |= {link.seal.hex(): link for link in found}
    return in_order(deal, list(links.values()))


def in_order(deal: str, links: Sequence[Link]) -> list[Link]:
    """Sort the links for replay: parents first, whole commands together, then by time and seal."""
    commands = _commands(deal, links)
    followers, waiting = defaultdict(list), {each.seal: len(each.after) for each in commands}
    for command in commands:
        for seal in command.after:
            followers[seal].append(command)
    ready, ordered = [each for each in commands if not each.after], list[Link]()
    while ready:
        for link in heapq.heappop(ready).links:
            ordered.append(link)
            for follower in followers[link.seal]:
                waiting[follower.seal] -= 1
                if not waiting[follower.seal]:
                    heapq.heappush(ready, follower)
    if len(ordered) < len(links):
        raise damage(deal, len(ordered) + 1, N_("it is missing"))
    return ordered


def _commands(deal: str, links: Sequence[Link]) -> list[_Command]:
    """Group the links by command. Each link must come after its parent."""
    commands, command_of = [], dict[Link, _Command]()
    for link in links:
        if link.parent and not opens_a_command(link):
            command = command_of[link.parent]
        else:
            try:
                command = _command(link)
            except (ValueError, KeyError, TypeError):
                raise damage(deal, link.row.version, N_("it cannot be read")) from None
            commands.append(command)
        command.links.append(link)
        command_of[link] = command
    return commands


def _command(link: Link) -> _Command:
    at = datetime.fromisoformat(json.loads(link.row.state)["envelope"]["at"])
    return _Command(at.astimezone(), link.seal, frozenset(follows(link)), [])


def opens_a_command(link: Link) -> bool:
    return link.row.state.startswith(b'"envelope"', HEAD_LENGTH)


def log_of(first: Link) -> str | None:
    """Return the id of the log that opened a stream. Format 1 does not say."""
    found = _LOG.search(first.row.state.partition(b',"data":')[0])
    return found[1].decode() if found else None


def follows(link: Link) -> list[bytes]:
    """Return the seals of its parent, and of the other ends of the history that its author saw."""
    seals = [link.parent.seal] if link.parent else []
    if opens_a_command(link) and b'"saw"' in link.row.state:
        seals += map(bytes.fromhex, json.loads(link.row.state)["envelope"].get("saw", ()))
    return seals


def heads(links: Sequence[Link]) -> list[Link]:
    """Return the events that nothing follows yet, in the order of replay."""
    followed = {seal for link in links for seal in follows(link)}
    return [link for link in links if link.seal not in followed]


def grafted(
    deal: str, ours: Sequence[Link], theirs: Sequence[Link]
) -> tuple[list[EventRow], list[Branch]]:
    """Return the rows and branches that add another log's events to ours."""
    stream_of = {link.seal: link.row.stream for link in ours}
    taken = {link.row[:2] for link in ours}
    rows, branches = [], []
    for link in theirs:
        if link.seal in stream_of:
            continue
        stream = stream_of[link.parent.seal] if link.parent else deal
        if (stream, link.row.version) in taken:
            if not link.parent:
                raise damage(deal, 1, N_("another deal here has the same id"))
            stream = link.seal[:16].hex()
            branches.append(Branch(stream, deal, link.parent.seal.hex()))
        stream_of[link.seal] = stream
        taken.add((stream, link.row.version))
        rows.append(link.row if stream == link.row.stream else link.row._replace(stream=stream))
    return rows, branches


def listed(links: Sequence[Link]) -> list[list[Any]]:
    """List each event's name and state, with its parent's index unless that is the one before."""
    places = {link: place for place, link in enumerate(links)}
    found: list[list[Any]] = []
    for place, link in enumerate(links):
        found.append([link.row.name, link.row.state.decode()])
        if link.parent and places[link.parent] != place - 1:
            found[-1].append(places[link.parent])
    return found


def relinked(deal: str, events: Iterable[Sequence[Any]]) -> list[Link]:
    """Rebuild the links from what `listed` returned, and check every seal."""
    links: list[Link] = []
    for name, state, *place in events:
        parent = links[place[0] if place else -1] if links else None
        depth = parent.row.version + 1 if parent else 1
        links += line(deal, parent, [EventRow(deal, depth, name, state.encode())])
    return links
