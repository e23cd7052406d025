"""Finding the files behind a path, and reading their lines whatever the encoding."""

import copy
import io
import math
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
from renonce.adapters.errors import CannotOpen
from renonce.adapters.wording.terms import cannot_open, tr

LONGEST_LINE = 4_000_000
"""Characters. A whole broadcast match in LIN can be one line of some 100,000."""
LARGEST_ARCHIVE = 2_000_000_000
"""Bytes unpacked: some two million deals."""
MOST_PACKED = 200
"""Real records pack about tenfold."""
MOST_MEMBERS = 250_000
LARGEST_PIPED_ARCHIVE = 200_000_000
"""Bytes. A zip file is read from its end, so one from a pipe must be held in memory."""
HEAD = 65_536
READ_ERRORS: tuple[type[Exception], ...]
READ_ERRORS = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, UnicodeError)
with suppress(ImportError):  # Python on a phone has no LZMA.
    from lzma import LZMAError

    READ_ERRORS += (LZMAError,)
_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]

Progress = Callable[[int], None]
"""Told how much more has been done, for a progress bar."""


@dataclass(frozen=True)
class File:
    name: str
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    named: bool = True
    """By the user, rather than come across in a folder or an archive."""
    on_disk: bool = False
    in_memory: bool = False
    """With either, another process can read it too."""


class PassedOver(NamedTuple):
    """A file that gave no deals. Only one that the user named is a failure."""

    error: CannotOpen
    named: bool


def given(name: str, content: bytes) -> File:
    return File(name, len(content), partial(io.BytesIO, content), in_memory=True)


def matching(path: str) -> list[str]:
    """For the command line, since Windows leaves wildcards to the program."""
    return [path] if Path(path).exists() else sorted(glob(path)) or [path]


def files(paths: Iterable[str | Path]) -> list[File]:
    found: list[File] = []
    for each in map(str, paths):
        if each == "-":
            found.append(File(each, 0, lambda: nullcontext(disk.standard_input())))
        elif each.startswith(("http://", "https://")):
            found.append(given(tr("the address"), each.encode(errors="replace")))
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
    """The files in a zip archive. None is unpacked past the size that it declares."""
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
    """Near enough, and before the library builds a list of them all."""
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


class Rewound(io.RawIOBase):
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
        """For a zip file from a pipe."""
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
    """The next line is."""


def lines(stream: Rewound, longest: int = LONGEST_LINE) -> Iterator[str]:
    return chain.from_iterable(pages(stream, longest))


def pages(stream: Rewound, longest: int = LONGEST_LINE) -> Iterator[list[str]]:
    """Each line has its own encoding, since files from different programs get pasted together."""
    wide = _wide_encoding(stream.head)
    errors = "replace" if wide else "surrogateescape"
    text = io.TextIOWrapper(io.BufferedReader(stream, HEAD), wide or "ascii", errors)
    # Looked at a block at a time, since nearly every block is plain ASCII.
    while block := text.read(HEAD):
        rest = text.readline(longest)
        # `StringIO` takes four bytes to a character, so it is spared a line that may be long.
        found = io.StringIO(block + rest[:1]).readlines()
        found[-1] += rest[1:]
        if too_long := len(found[-1]) >= longest:
            found.pop()
        plain = block.isascii() and rest.isascii() and rest.endswith("\n")
        yield found if plain and "\0" not in block + rest else [*map(cache(_decoded), found)]
        if too_long:
            raise LineTooLong


def opening(head: bytes) -> str:
    """Enough of a file's text to know its format by."""
    if wide := _wide_encoding(head):
        return head.decode(wide, "replace")
    return "".join(map(_text, head.splitlines(keepends=True)))


def _decoded(line: str) -> str:
    line = _text(line.encode(errors="surrogateescape"))
    # Byte-order marks survive in files pasted together, and old DOS files end in Ctrl-Z.
    return line.replace("\ufeff", "").replace("\0", "\ufffd").rstrip("\x1a")


def _text(line: bytes) -> str:
    if line.isascii():
        return line.decode()
    # The library's taste in prose would read "1♠" as Windows text, so UTF-8 wins wherever it fits.
    return line.decode("utf_8" if "utf_8" in _encodings(line, _NARROW) else "cp1252", "replace")


def _wide_encoding(head: bytes) -> str | None:
    """Records are mostly ASCII, which UTF-16 and UTF-32 pad with zeros."""
    if head.count(0) <= len(head) // 8:
        return None
    whole_characters = min(len(head), 1024) // 4 * 4
    return next(iter(_encodings(head[:whole_characters], _WIDE)), None)


def _encodings(data: bytes, among: list[str]) -> list[str]:
    """Those that fit, the likeliest first."""
    from charset_normalizer import from_bytes  # Slow to load, and ASCII has no need of it.

    matches = from_bytes(data, cp_isolation=among, threshold=math.inf, preemptive_behaviour=False)
    return [match.encoding for match in matches]
