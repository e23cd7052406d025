"""Cases as they travel between logs.

A bundle is one deal or session: its sealed events, and whichever texts go with them. A parcel is a
line that names its format, bundles as gzipped JSON Lines, a key and a signature.

The first JSON line gives the sender's `lineage`, and an empty line follows the last bundle. A
bundle has `stream`, `origin`, `events`, `erased`, and `texts` as `[digest, salt, value]`. The
Ed25519 key takes 32 bytes. The signature takes 64, and covers the SHA-256 of all before the key.
"""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import IO, Any, NamedTuple
from uuid import UUID

from renonce.adapters.errors import Damaged, NotVerified, Refused
from renonce.adapters.store import journal, seals, signing
from renonce.adapters.store.database import Transaction
from renonce.adapters.store.history import History
from renonce.adapters.store.migrations import FORMAT
from renonce.adapters.store.seals import KeptText, Link
from renonce.adapters.store.streams import digests_in
from renonce.adapters.wording.terms import tr

MOST_BRACKETS = 2_000_000
"""The most lists and objects in one piece of JSON. An empty one takes 70 bytes of memory."""


class Sender(NamedTuple):
    lineage: list[str]
    """The ids of the logs that the sender's is a copy of, and then its own."""
    key: str | None = None
    """The fingerprint of the key that signed the file."""


class Bundle(NamedTuple):
    stream: str
    origin: str
    links: list[Link]
    texts: list[KeptText]
    erased: list[str]
    """The digests of the texts that the sender has erased."""

    @property
    def size(self) -> int:
        events = sum(len(link.row.state) for link in self.links)
        return events + sum(len(text.value) for text in self.texts) + 64 * len(self.erased)

    def written(self) -> dict[str, object]:
        return {
            "stream": self.stream,
            "origin": self.origin,
            "events": seals.listed(self.links),
            "texts": [[text.digest, text.salt.hex(), text.value] for text in self.texts],
            "erased": self.erased,
        }


def bundle_of(transaction: Transaction, history: History, *, anonymous: bool = False) -> Bundle:
    """Bundle a history.

    An anonymous bundle has no salts either, since with one a digest would confirm a guess at a
    name.
    """
    missing = set(digests_in(link.row for link in history.links)) - history.texts.keys()
    absent = journal.absent(transaction, missing)
    erased = sorted(digest for digest, why in absent.items() if why == journal.ERASED)
    texts = [] if anonymous else list(history.texts.values())
    return Bundle(history.deal, history.log[0].origin or "", history.links, texts, erased)


def from_json(text: bytes) -> Any:
    if text.count(b"[") + text.count(b"{") > MOST_BRACKETS:
        message = tr("One case holds more than {n} lists and objects.", n=MOST_BRACKETS)
        raise Refused(message, code="too-large")
    return json.loads(text)


def read_bundle(written: Mapping[str, Any]) -> Bundle:
    """Parse a bundle and check every seal and text.

    Raise one of `UNREADABLE` if it is no bundle.
    """
    stream = UUID(written["stream"]).hex
    links = seals.relinked(stream, written["events"])
    texts = [KeptText(stream, d, bytes.fromhex(salt), text) for d, salt, text in written["texts"]]
    is_true = all(seals.digest(each.salt, each.value) == each.digest for each in texts)
    if not links or not is_true or stream == journal.STREAM:
        raise ValueError(stream)
    # A dossier of release 0.1 names only its log, which had opened every deal that it held.
    origin = str(UUID(written.get("origin") or written["log"]))
    return Bundle(stream, origin, links, texts, list(map(str, written.get("erased", ()))))


UNREADABLE = (ValueError, KeyError, TypeError, AttributeError, IndexError, RecursionError)


LARGEST = 4_000_000_000
"""The most bytes that a parcel may unpack to. That is some 400,000 deals with all their cards."""
LARGEST_BUNDLE = 50_000_000
MOST_PACKED = 100
"""The highest compression ratio allowed. Seals do not compress, so a real one is below ten."""
_PURPOSE = b"renonce-parcel\n"
"""This is signed before the file's digest, so that the signature is good for nothing else."""
_FIRST_LINE = re.compile(rb"renonce-parcel ([0-9]{1,6})\n")
_KEY, _SIGNATURE = 32, 64
_GZIP = 16 + zlib.MAX_WBITS
_BLOCK = 1 << 20


def written(lineage: list[str], packed: Iterable[Bundle], key: signing.Key) -> Iterator[bytes]:
    digest = sha256()
    for block in _unsigned(lineage, packed):
        digest.update(block)
        yield block
    yield signing.public(key) + key.sign(_PURPOSE + digest.digest())


def _unsigned(lineage: list[str], packed: Iterable[Bundle]) -> Iterator[bytes]:
    yield b"renonce-parcel %d\n" % FORMAT
    packer, left = zlib.compressobj(3, wbits=_GZIP), LARGEST
    yield packer.compress(json.dumps({"lineage": lineage}).encode() + b"\n")
    for bundle in packed:
        line = json.dumps(bundle.written()).encode() + b"\n"
        left -= len(line)
        if len(line) > LARGEST_BUNDLE or left < 0:  # Nobody could import it.
            raise _too_large()
        yield packer.compress(line)
    yield packer.compress(b"\n") + packer.flush()


def read(file: IO[bytes]) -> tuple[Sender, Iterator[Bundle]]:
    """Return a parcel's sender and bundles. Nothing is unpacked until the signature is checked."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    if not (first := _FIRST_LINE.fullmatch(file.readline(30))):
        raise _altered()
    if int(first[1]) > FORMAT:
        message = tr("The parcel was written by a newer release. Upgrade Renonce.")
        raise Refused(message, code="newer-release")
    if size > LARGEST:
        raise _too_large()
    key = _signer(file, size - _KEY - _SIGNATURE)
    file.seek(first.end())
    lines = _lines(file, min(LARGEST, LARGEST_BUNDLE + size * MOST_PACKED))
    try:
        lineage = [str(UUID(each)) for each in from_json(next(lines, b""))["lineage"]]
    except UNREADABLE:
        raise _altered() from None
    if not lineage:
        raise _altered()
    return Sender(lineage, signing.fingerprint(key)), map(_bundle, lines)


def _signer(file: IO[bytes], signed: int) -> bytes:
    digest = sha256()
    file.seek(0)
    while (left := signed - file.tell()) > 0 and (block := file.read(min(left, _BLOCK))):
        digest.update(block)
    key, signature = file.read(_KEY), file.read(_SIGNATURE)
    if not signing.is_signed(key, signature, _PURPOSE + digest.digest()):
        raise _altered()
    return key


def _lines(file: IO[bytes], left: int) -> Iterator[bytes]:
    """Yield the lines up to the empty one that ends them.

    The signature that follows is not gzip.
    """
    with gzip.GzipFile(fileobj=file, mode="rb") as unpacked:
        while True:
            try:
                line = unpacked.readline(LARGEST_BUNDLE + 1)
            except (OSError, EOFError, zlib.error):
                raise _altered() from None
            left -= len(line)
            if len(line) > LARGEST_BUNDLE or left < 0:
                raise _too_large()
            if line == b"\n":
                return
            yield line


def _bundle(line: bytes) -> Bundle:
    try:
        return read_bundle(from_json(line))
    except (*UNREADABLE, Damaged):
        raise _altered() from None


def _too_large() -> Refused:
    message = tr(
        "The parcel unpacks to more than is allowed: {one} MB for a case, {all} MB in all, or "
        "{times} times its size.",
        one=LARGEST_BUNDLE // 10**6,
        all=LARGEST // 10**6,
        times=MOST_PACKED,
    )
    return Refused(message, code="too-large")


def _altered() -> NotVerified:
    return NotVerified(tr("The parcel is cut short or altered."), code="altered-file")
