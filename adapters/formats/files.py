"""Finding the files behind a path, and reading their lines whatever the encoding."""

import codecs
import io
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from renonce.adapters.errors import CannotOpen
from renonce.adapters.wording.terms import cannot_open, tr

LONGEST_LINE = 4_000_000
"""Characters. A whole broadcast match in LIN can be one line of some 100,000."""
LARGEST_ARCHIVE = 2_000_000_000
"""Bytes unpacked: some two million deals."""
MOST_PACKED = 200
"""Real records pack about tenfold."""
HEAD = 65_536
READ_ERRORS = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, UnicodeError)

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
    """So another process can open it too."""


def given(name: str, content: bytes) -> File:
    return File(name, len(content), lambda: io.BytesIO(content))


def files(paths: Iterable[str | Path]) -> list[File]:
    found: list[File] = []
    for each in map(str, paths):
        if each == "-":
            found.append(File(each, 0, lambda: nullcontext(sys.stdin.buffer)))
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
                yield File(name, size, partial(_open, real if on_disk else path), named, on_disk)
        elif named or not path.is_symlink():
            for child in sorted(path.iterdir()):
                if not child.name.startswith("."):
                    yield from _under(child, named=False)
    except OSError as error:
        raise cannot_open(name, error) from None


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def members(name: str, stream: IO[bytes]) -> Iterator[File]:
    """The files in a zip archive. None is unpacked past the size that it declares."""
    with zipfile.ZipFile(stream) as archive:
        listed = [each for each in archive.infolist() if not each.is_dir()]
        unpacked = sum(each.file_size for each in listed)
        packed = sum(each.compress_size for each in listed)
        if unpacked > min(LARGEST_ARCHIVE, max(packed * MOST_PACKED, LONGEST_LINE)):
            message = tr(
                "{path} would unpack to {n} bytes, which is too large.", path=name, n=unpacked
            )
            raise CannotOpen(message)
        for each in listed:
            if not any(part.startswith((".", "__MACOSX")) for part in each.filename.split("/")):
                opener = partial(archive.open, each)
                yield File(f"{name}/{each.filename}", each.file_size, opener, named=False)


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


def encoding(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    for name, high_bytes in (("utf-16-le", head[1:200:2]), ("utf-16-be", head[0:200:2])):
        if high_bytes.count(0) > len(high_bytes) * 0.8:
            return name
    return "utf-8"


class LineTooLong(Exception):
    pass


def lines(stream: Rewound) -> Iterator[str]:
    """Each line is UTF-8 if it can be, and otherwise Latin-1 as Windows extends it."""
    name = encoding(stream.head)
    errors = "surrogateescape" if name == "utf-8" else "replace"
    text = io.TextIOWrapper(io.BufferedReader(stream, HEAD), name, errors)
    # Looked at a block at a time, since nearly every block is plain ASCII.
    while block := text.read(HEAD):
        rest = text.readline(LONGEST_LINE)
        found = io.StringIO(block + rest).readlines()
        if too_long := len(found[-1]) >= LONGEST_LINE:
            found.pop()
        plain = block.isascii() and rest.isascii() and rest.endswith("\n")
        yield from found if plain and "\0" not in block + rest else map(_decoded, found)
        if too_long:
            raise LineTooLong


def _decoded(line: str) -> str:
    raw = line.encode(errors="surrogateescape")
    try:
        line = raw.decode()
    except UnicodeDecodeError:
        line = raw.decode("cp1252", errors="replace")
    # Byte-order marks survive in files pasted together, and old DOS files end in Ctrl-Z.
    return line.replace("\ufeff", "").replace("\0", "\ufffd").rstrip("\x1a")
