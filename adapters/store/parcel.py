"""A parcel: a line that names its format, bundles as gzipped JSON Lines, a key and a signature."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import IO
from uuid import UUID

from renonce.adapters.errors import Damaged, NotVerified, Refused
from renonce.adapters.store import bundles, signing
from renonce.adapters.store.bundles import Bundle, Sender
from renonce.adapters.store.migrations import FORMAT
from renonce.adapters.wording.terms import tr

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
        lineage = [str(UUID(each)) for each in bundles.from_json(next(lines, b""))["lineage"]]
    except bundles.UNREADABLE:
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
        return bundles.read(bundles.from_json(line))
    except (*bundles.UNREADABLE, Damaged):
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
