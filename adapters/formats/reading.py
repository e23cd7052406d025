"""Recognises a file by its content, and hands it to the reader of its format."""

import io
import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from renonce.adapters import disk
from renonce.adapters.errors import CannotOpen
from renonce.adapters.formats import files, lin
from renonce.adapters.formats.files import File, PassedOver, PeekedStream, Progress
from renonce.adapters.formats.pbn import reader as pbn
from renonce.adapters.formats.record import DealRecord, Unreadable
from renonce.adapters.formats.table import reader as table
from renonce.adapters.formats.table.words import keyword
from renonce.adapters.wording.language import N_, typed
from renonce.adapters.wording.notation import NOTATIONS
from renonce.adapters.wording.terms import cannot_open, tr

LARGEST_SCORING_FILE = 50_000_000
"""The limit is in bytes, and also holds for all the files that are loaded together."""
LONGEST_STRETCH = 2_500_000
"""Reading stops after this many characters with no new deal. Readers may hold back two games."""
_PBN = re.compile(r'^[ \t]*+(\{[^}\n]*+\}[ \t]*+)?\[\s*+\w++\s*+"|^% *PBN', re.MULTILINE)
_LIN = re.compile(r"(?:^|\|)[ \t]*+(?:md|qx|vg|pn)\||^https?://\S{,200}handviewer", re.M | re.I)
_CALLS = r"(?:(?:[1-7](?:NT|SA|[SHDCPKT])|P|XX?)\b[ \t]*+){2,}+"
_SURELY_A_TABLE = re.compile(
    rf"(\S+)[ \t]+(\d+|en|fr|[1-7]\S{{1,4}}[ \t]+\w|[NESWO]:.*|{_CALLS})", re.I
)
# An office document is a zip file too.
_DOCUMENTS = (".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".pages", ".numbers", ".epub")
_DOCUMENT_PARTS = (b"[Content_Types].xml", b"_rels/", b"docProps/", b"mimetype")
_UNKNOWN = N_("{path} is not PBN, LIN, a table record or a scoring file.")
_LONG_LINE = N_("A line runs past {n} characters, so nothing from line {line} on was read.")
_NO_DEAL = N_("No deal could be read in {n} characters, so nothing from line {line} on was read.")
_FIRST_NAME = 30
"""A zip file names its first member at this offset."""


class Format(Enum):
    PBN = auto()
    TABLE = auto()
    LIN = auto()
    ZIP = auto()
    LOG = auto()
    PARCEL = auto()
    DOSSIER = auto()
    BACKUP = auto()
    USEBIO = auto()
    BRIDGEMATE = auto()


_SEALED = (Format.LOG, Format.PARCEL, Format.DOSSIER, Format.BACKUP)
_SCORING = (Format.USEBIO, Format.BRIDGEMATE)
_USEBIO = re.compile(r"<(!DOCTYPE\s+)?USEBIO\b", re.I)
_OUR_PAGE = re.compile(rb"<!doctype html>.{,300}default-src &#39;none&#39;", re.DOTALL)


def _already(record: DealRecord) -> Callable[[], DealRecord]:
    return lambda: record


_READERS: dict[Format, Callable[[Iterator[str]], Iterator[Callable[[], DealRecord]]]] = {
    Format.PBN: pbn.read,
    Format.LIN: lambda lines: map(_already, lin.read(lines)),
    Format.TABLE: lambda lines: map(_already, table.read(lines, NOTATIONS[typed.get()])),
}


class PendingRecord(NamedTuple):
    """One deal of a file, which has been found but not yet read."""

    file: str
    record: Callable[[], DealRecord]
    """This reads the deal. A worker calls it only for its own deals."""
    page: int = 0
    """The deal ends in this block of the file. The deals of one block cannot all be large."""


class CaseFile(NamedTuple):
    """A file of cases with their histories. Its content must be read before the next file."""

    file: File
    format: Format
    content: PeekedStream


class ScoringFile(NamedTuple):
    """A USEBIO or Bridgemate file, which holds a session and no play."""

    name: str
    format: Format
    content: bytes
    named: bool


def read(
    file: File, on_progress: Progress = lambda _: None, *, in_archive: bool = False
) -> Iterator[PendingRecord | CaseFile | ScoringFile | PassedOver]:
    """Yield what a file holds, or what each file in it holds if it is a zip archive."""
    try:
        with file.open() as opened:
            stream = PeekedStream(opened, on_progress)
            if (found := format_of(file, stream.head)) in _SEALED:
                stream.on_progress = lambda _: None  # It counts whole, whoever reads it.
                yield CaseFile(file, found, stream)
                on_progress(file.size)
            elif found in _SCORING:
                # One byte past the limit is enough for the file to be refused when it is loaded.
                content = io.BufferedReader(stream).read(LARGEST_SCORING_FILE + 1)
                yield ScoringFile(file.name, found, content, file.named)
            elif found is not Format.ZIP:
                yield from _records(file, stream, found)
            elif in_archive:
                raise CannotOpen(tr("{path} is an archive inside an archive.", path=file.name))
            else:
                whole = opened if opened.seekable() else io.BytesIO(stream.readall())
                for member in files.members(file.name, whole):
                    yield from read(member, in_archive=True)
                on_progress(file.size)
    except disk.IsTheLog as error:
        if file.named and file.on_disk and disk.open_as(file.name):  # SQLite will read it.
            yield CaseFile(file, Format.BACKUP, PeekedStream(io.BytesIO(), lambda _: None))
            on_progress(file.size)
        else:
            yield PassedOver(error, file.named)
    except _NothingToRead as error:
        yield PassedOver(error, file.named)
    except CannotOpen as error:
        yield PassedOver(error, named=True)
    except files.READ_ERRORS as error:
        yield PassedOver(cannot_open(file.name, error), named=True)


class _NothingToRead(CannotOpen):
    """The file holds nothing to read, which is no failure if it was only found in a folder."""


class UnknownFormat(_NothingToRead):
    """The file is in none of the formats."""


class Abandoned(Unreadable):
    """The rest of the file was not read."""


class _Lines:
    """Iterates over a file's lines, until one is too long or they have stopped giving deals."""

    def __init__(self, stream: PeekedStream) -> None:
        self.stream = stream
        self.page = self.count = self.since_a_deal = 0
        self.last = ""
        self.limit_passed: tuple[str, int] | None = None

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self._pages())

    def _pages(self) -> Iterator[list[str]]:
        try:
            for page in filter(None, files.pages(self.stream)):
                if self.since_a_deal > LONGEST_STRETCH:
                    self.limit_passed = _NO_DEAL, LONGEST_STRETCH
                    return
                self.page, self.count, self.last = self.page + 1, self.count + len(page), page[-1]
                self.since_a_deal += len("".join(page))
                yield page
        except files.LineTooLong:
            self.limit_passed = _LONG_LINE, files.LONGEST_LINE


def _records(file: File, stream: PeekedStream, found: Format) -> Iterator[PendingRecord]:
    """Yield each deal once the next is found, since one that is cut short must not be ruled on."""
    lines, last, any_is_readable = _Lines(stream), None, False
    for record in _READERS[found](iter(lines)):
        if last:
            yield PendingRecord(file.name, last, lines.page)
        last = record
        if not any_is_readable:
            last = _already(record())
            any_is_readable = not last().error
        if any_is_readable:
            lines.since_a_deal = 0
    first_unread = lines.count + 1
    if last and lines.limit_passed and lines.last.strip():
        first_unread = last().line
    elif last:
        yield PendingRecord(file.name, last, lines.page)
    if lines.limit_passed:
        message, limit = lines.limit_passed
        error = Abandoned(tr(message, n=limit, line=first_unread), lines.count + 1)
        yield PendingRecord(file.name, _already(DealRecord(first_unread, error=error)))
    elif last is None:
        raise _NothingToRead(tr("{path} holds no deal.", path=file.name))


def format_of(file: File, head: bytes) -> Format:
    """Return the format that a file's first bytes show, or raise `CannotOpen`."""
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        if file.name.lower().endswith(_DOCUMENTS) or head.startswith(_DOCUMENT_PARTS, _FIRST_NAME):
            raise UnknownFormat(tr(_UNKNOWN, path=file.name))
        return Format.ZIP
    if head.startswith(b"renonce-parcel"):
        return Format.PARCEL
    if head.startswith((b"Standard Jet DB", b"Standard ACE DB"), 4):
        return Format.BRIDGEMATE
    if head.startswith(b"7z\xbc\xaf\x27\x1c"):  # Bridgemate's backups also end in .bws.
        message = tr(
            "{path} is a 7z archive, such as a backup. Load the .bws that the Bridgemates wrote.",
            path=file.name,
        )
        raise _NothingToRead(message)
    # A folder of deals may hold the log itself, or a dossier, that nobody meant to merge.
    if file.named and head.startswith(b"SQLite format 3\0"):
        return Format.BACKUP
    if file.named and _OUR_PAGE.match(head):
        return Format.DOSSIER
    if files.is_binary(head):
        raise UnknownFormat(tr("{path} is not a text file.", path=file.name))
    text = "".join(files.lines(PeekedStream(io.BytesIO(head), lambda _: None)))
    if not text.strip():
        raise _NothingToRead(tr("{path} is empty.", path=file.name))
    if text.startswith('{"renonce-log"'):
        return Format.LOG
    if text.lstrip().startswith("<") and _USEBIO.search(text):
        return Format.USEBIO
    if _PBN.search(text):
        return Format.PBN
    if _LIN.search(text) or lin.ADDRESS.match(text):
        return Format.LIN
    if _is_table_record(text, named=file.named):
        return Format.TABLE
    raise UnknownFormat(tr(_UNKNOWN, path=file.name))


def _is_table_record(text: str, *, named: bool) -> bool:
    """Prose may begin with a keyword too, so a file that nobody named must show more."""
    lines = [line for each in text.splitlines() if (line := each.partition("#")[0].strip())]
    known = [line for line in lines if keyword(line.split()[0]) in (*table.LINES, "notation")]
    if named and known and known[0] is lines[0]:
        return True
    return any(map(_SURELY_A_TABLE.fullmatch, known)) and (named or 2 * len(known) > len(lines))
