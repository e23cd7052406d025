"""Finds the files behind a path, and reads their lines whatever the encoding."""

import copy
import io
import math
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache, partial
from glob import glob
from itertools import accumulate, chain
from pathlib import Path
from typing import IO, Any, NamedTuple

from renonce.adapters import disk
from renonce.adapters.errors import CannotOpen, Refused
from renonce.adapters.wording.terms import cannot_open, tr

LONGEST_LINE = 4_000_000
"""The limit is in characters. A broadcast match in LIN can be one line of some 100,000."""
LARGEST_ARCHIVE = 2_000_000_000
"""The limit is in bytes once unpacked, and allows some two million deals."""
MOST_PACKED = 200
"""An archive may unpack to this many times its size. Real records pack about tenfold."""
MOST_MEMBERS = 250_000
LARGEST_PIPED_ARCHIVE = 200_000_000
"""A zip file is read from its end, so one from a pipe must be held in memory."""
HEAD = 65_536
"""A file is recognised by this many of its first bytes."""
READ_ERRORS: tuple[type[Exception], ...]
READ_ERRORS = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, UnicodeError)
with suppress(ImportError):  # Python on a phone has no LZMA.
    from lzma import LZMAError

    READ_ERRORS += (LZMAError,)
_OTHER_ENCODING = re.compile(r"""\A(\s*<\?xml[^>]*?) encoding=["'](?!utf-8)[\w-]+["']""", re.I)
_WIDE = ["utf_16", "utf_32"]
_ENCODINGS = ["utf_8", *_WIDE, "cp1252", "latin_1"]
"""Latin-1 comes last, since any bytes fit it."""

Progress = Callable[[int], None]
"""A progress callback is told how much more has been done."""


@dataclass(frozen=True)
class File:
    """A file on disk, in an archive or in memory, which is opened only when it is read."""

    name: str
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    named: bool = True
    """The user named the file. Otherwise it was found in a folder or an archive."""
    on_disk: bool = False
    in_memory: bool = False
    """A worker process can read a file that is on disk or in memory."""


class PassedOver(NamedTuple):
    """A file that could not be read. It counts as a failure only if the user named it."""

    error: CannotOpen | Refused
    named: bool


def memory_file(name: str, content: bytes) -> File:
    return File(name, len(content), partial(io.BytesIO, content), in_memory=True)


def encoded(text: str) -> bytes:
    """Return pasted text as a file's bytes. An encoding that its XML declares no longer applies."""
    return _OTHER_ENCODING.sub(r"\1", text).encode(errors="replace")


def matching(path: str) -> list[str]:
    """Expand the wildcards in a path, since Windows leaves that to the program."""
    return [path] if Path(path).exists() else sorted(glob(path)) or [path]


def files(paths: Iterable[str | Path]) -> list[File]:
    found: list[File] = []
    for each in map(str, paths):
        if each == "-":
            found.append(File(each, 0, lambda: nullcontext(disk.standard_input())))
        elif each.startswith(("http://", "https://")):
            found.append(memory_file(tr("the address"), each.encode(errors="replace")))
        else:
            found += _under(Path(each), named=True)
    return found


def _under(path: Path, *, named: bool) -> Iterator[File]:
    name = str(path).encode(errors="replace").decode()
    try:
        if not path.is_dir():
            size = path.stat().st_size if named or path.exists() else 0
            if named or path.is_file():
                real = path.resolve()  # /dev/stdin would be another file in another process.
                on_disk = real.is_file() and not real.is_relative_to("/dev/fd")
                opener = partial(disk.reading, real if on_disk else path)
                yield File(name, size, opener, named, on_disk)
        elif named or not path.is_symlink():
            for child in sorted(path.iterdir()):
                # A log's side files come and go while another process writes.
                if not (child.name.startswith(".") or _is_a_side_file(child)):
                    yield from _under(child, named=False)
    except OSError as error:
        raise cannot_open(name, error) from None


def _is_a_side_file(path: Path) -> bool:
    """The ending alone does not tell: a folder of deals may well be called `club-journal`."""
    with suppress(PermissionError):  # The log is another user's, and is reported in its turn.
        return path.name.endswith(disk.SIDE_FILES) and disk.is_a_side_file(path)
    return False


def members(name: str, stream: IO[bytes]) -> Iterator[File]:
    """Yield the files in a zip archive. None is unpacked past the size that it declares."""
    if _count_members(stream) > MOST_MEMBERS:
        raise CannotOpen(tr("{path} holds more than {n} files.", path=name, n=MOST_MEMBERS))
    with zipfile.ZipFile(stream) as archive:
        listed = [each for each in archive.infolist() if not each.filename.endswith("/")]
        unpacked = sum(each.file_size for each in listed)
        packed = sum(each.compress_size for each in listed)
        if unpacked > min(LARGEST_ARCHIVE, max(packed * MOST_PACKED, LONGEST_LINE)):
            message = tr(
                "{path} would unpack to {n} bytes, which is too large.", path=name, n=unpacked
            )
            raise CannotOpen(message)
        if not all(0 <= each.header_offset < archive.start_dir for each in listed):
            raise zipfile.BadZipFile(tr("Its list of files is damaged"))
        for each in listed:
            if not any(part.startswith((".", "__MACOSX")) for part in each.filename.split("/")):
                opener = partial(_unpacked, archive, each)
                yield File(f"{name}/{each.filename}", each.file_size, opener, named=False)


def _count_members(stream: IO[bytes]) -> int:
    """Estimate the number of files in an archive, before `zipfile` builds a list of them."""
    stream.seek(0)
    return sum(block.count(b"PK\x01\x02") for block in iter(partial(stream.read, HEAD), b""))


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    """The library unpacks bzip2 with no bound, and only then cuts it to its declared size."""
    if member.compress_type == zipfile.ZIP_BZIP2:
        import bz2  # Python on a phone may have none.

        packed = copy.copy(member)
        packed.compress_type, packed.file_size = zipfile.ZIP_STORED, member.compress_size
        del packed.CRC
        with archive.open(packed) as raw, bz2.open(raw) as trial:
            sizes = accumulate(map(len, iter(partial(trial.read, HEAD), b"")))
            if any(size > member.file_size for size in sizes):
                raise zipfile.BadZipFile(tr("It unpacks to more than it declares"))
    return archive.open(member)


class PeekedStream(io.RawIOBase):
    """A stream whose head has been looked at, and which counts what is read of it."""

    def __init__(self, stream: IO[bytes], on_progress: Progress) -> None:
        self.stream, self.on_progress = stream, on_progress
        self.head = self.unread = stream.read(HEAD)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self.unread[: len(buffer)] or self.stream.read(len(buffer))
        self.unread = self.unread[len(chunk) :]
        buffer[: len(chunk)] = chunk
        self.on_progress(len(chunk))
        return len(chunk)

    def readall(self) -> bytes:
        """Return the rest of the stream, which is a zip file from a pipe."""
        whole = self.unread + self.stream.read(LARGEST_PIPED_ARCHIVE)
        if self.stream.read(1):
            message = tr(
                "A zip file from a pipe may be {n} MB at most. Give its path instead.",
                n=LARGEST_PIPED_ARCHIVE // 10**6,
            )
            raise CannotOpen(message)
        self.unread = b""
        return whole


class LineTooLong(Exception):
    """The next line is longer than the limit."""


def lines(stream: PeekedStream, longest: int = LONGEST_LINE) -> Iterator[str]:
    return chain.from_iterable(pages(stream, longest))


def pages(stream: PeekedStream, longest: int = LONGEST_LINE) -> Iterator[list[str]]:
    """Yield the lines of a text, a block at a time.

    UTF-16 and UTF-32 hold for a whole file. In any other file each line has its own encoding,
    since files from different programs get pasted together.
    """
    encoding = _encoding(stream.head[:4])
    by_line = encoding not in _WIDE
    # Latin-1 keeps each byte as it is, so the line ends can be found before a line is decoded.
    text = io.TextIOWrapper(
        io.BufferedReader(stream, HEAD), "latin_1" if by_line else encoding, "replace"
    )
    while block := text.read(HEAD):
        rest = text.readline(longest)
        # `StringIO` takes four bytes to a character, so it is spared a line that may be long.
        found = io.StringIO(block + rest[:1]).readlines()
        found[-1] += rest[1:]
        if too_long := len(found[-1]) >= longest:
            found.pop()
        # Nearly every block is plain ASCII, and needs no more work.
        if not (block.isascii() and rest.isascii() and rest.endswith("\n")) or "\0" in block + rest:
            found = [*map(_cleaned, map(cache(_decoded), found) if by_line else found)]
        yield found
        if too_long:
            raise LineTooLong


def is_binary(head: bytes) -> bool:
    return head.count(0) > 2 and _encoding(head[:4]) not in _WIDE


def _decoded(line: str) -> str:
    data = line.encode("latin_1")
    return text(data)


def text(data: bytes) -> str:
    return data.decode(_encoding(data))


def _cleaned(line: str) -> str:
    # Byte-order marks survive in files pasted together, and old DOS files end in Ctrl-Z.
    return line.replace("\ufeff", "").replace("\0", "\ufffd").rstrip("\x1a")


def _encoding(data: bytes) -> str:
    """Return the encoding that a byte-order mark names, or else the first that fits the bytes."""
    if data.isascii():  # This spares most commands the time that the library takes to load.
        return "ascii"
    from charset_normalizer import from_bytes

    # The library prefers whatever looks like prose, and would read "1♠" as Windows text. With a
    # sample of one character it has no preference, but it still tries to decode every byte.
    matches = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    )
    return matches[0].encoding
