"""The four kinds of file that bring cases with their histories, each as a sender and bundles."""

import shutil
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory, mkstemp
from typing import NamedTuple

from renonce.adapters import disk
from renonce.adapters.application.evidence import signed_page
from renonce.adapters.application.output import read_back
from renonce.adapters.errors import Refused
from renonce.adapters.formats import files
from renonce.adapters.formats.reading import Format, Sealed
from renonce.adapters.store import bundles, copying, journal, log_file, parcel, signing, streams
from renonce.adapters.store.bundles import Bundle, Sender
from renonce.adapters.store.connect import connect
from renonce.adapters.store.database import Database
from renonce.adapters.wording.terms import cannot_open, tr

Contents = tuple[Sender, Iterator[Bundle]]


class Source(NamedTuple):
    """A file of cases.

    It is put on disk, since its signature is checked before anything is read.
    """

    name: str
    format: Format
    path: Path
    is_a_copy: bool

    @classmethod
    def of(cls, sealed: Sealed) -> "Source":
        file = sealed.file
        if file.on_disk:
            return cls(file.name, sealed.format, Path(file.name), is_a_copy=False)
        descriptor, name = mkstemp(prefix="renonce-")
        source = cls(file.name, sealed.format, Path(name), is_a_copy=True)
        try:
            with open(descriptor, "wb") as copy:
                shutil.copyfileobj(sealed.content, copy)
        except files.READ_ERRORS as error:
            source.close()
            raise cannot_open(file.name, error) from None
        return source

    @property
    def is_a_whole_log(self) -> bool:
        return self.format in (Format.LOG, Format.BACKUP)

    def close(self) -> None:
        if self.is_a_copy:
            with suppress(OSError):  # Windows keeps a file that a failed reader still has open.
                self.path.unlink()

    def parts(self) -> Iterator[copying.LogPart]:
        """Return the parts of an exported log.

        Only its end shows that it is whole, so it is read twice.
        """
        for _ in self._parts():
            pass
        return self._parts()

    def _parts(self) -> Iterator[copying.LogPart]:
        with disk.reading(self.path) as file:
            yield from log_file.read(self.name, _lines(files.Rewound(file, lambda _: None)))

    @contextmanager
    def opened(self) -> Iterator[Contents]:
        if self.format is Format.PARCEL:
            with disk.reading(self.path) as file:
                yield parcel.read(file)
        elif self.format is Format.DOSSIER:
            key, bundle, lineage = signed_page.opened(read_back(self.path))
            yield Sender(lineage, signing.fingerprint(key)), iter([bundle])
        elif self.format is Format.BACKUP:
            with closing(connect(self.path, create=False, read_only=True)) as log:
                yield from _whole(log, own=slice(None))
        else:
            with TemporaryDirectory() as folder, closing(connect(Path(folder, "log"))) as log:
                with log.writing() as transaction:
                    copying.receive(transaction, self.parts())
                    journal.index_again(transaction)
                yield from _whole(log, own=slice(-1))  # The last id is only this copy's.


def _lines(stream: files.Rewound) -> Iterator[str]:
    try:
        yield from filter(None, files.lines(stream, parcel.LARGEST_BUNDLE))
    except files.LineTooLong:
        message = tr("A line runs past {n} characters.", n=parcel.LARGEST_BUNDLE)
        raise Refused(message, code="too-large") from None


def _whole(log: Database, own: slice) -> Iterator[Contents]:
    with log.reading() as transaction:
        copying.require_sound_file(transaction)
        sender = Sender(journal.lineage(transaction)[own])
    with closing(_bundles(log)) as packed:
        yield sender, packed


def _bundles(log: Database) -> Generator[Bundle, None, None]:
    """Yield the bundles in their own transaction, so that a failure names the log that is read."""
    with log.reading() as transaction:
        for each in chain(streams.every_session(transaction), streams.every_deal(transaction)):
            yield bundles.of(transaction, streams.opened(transaction, each))
