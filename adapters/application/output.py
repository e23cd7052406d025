"""Writing a file whole or not at all, and never over a log or a key."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from renonce.adapters.errors import CannotOpen, Refused
from renonce.adapters.wording.terms import cannot_open, system_error, tr

LARGEST_SIGNED_FILE = 100_000_000


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A path beside `path`, which takes its place if all goes well."""
    try:
        _spare_logs_and_keys(path)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".renonce-") as folder:
            draft = Path(folder, "draft")
            yield draft
            draft.replace(path)
    except OSError as error:
        message = tr("Cannot write {path}: {cause}.", path=path, cause=system_error(error))
        raise CannotOpen(message, code="cannot-write") from None


def _spare_logs_and_keys(path: Path) -> None:
    if not path.is_file():
        return
    with path.open("rb") as existing:
        if existing.read(32).startswith((b"SQLite format 3\0", b"-----BEGIN PRIVATE KEY")):
            message = tr("{path} is a database or a key, and will not be overwritten.", path=path)
            raise Refused(message, code="will-not-overwrite")


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    if path.exists() and not path.is_file() and not path.is_dir():
        with path.open("wb") as device:
            yield device
    else:
        with drafted(path.resolve()) as draft, draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())


def read_back(path: Path) -> bytes:
    """A checkpoint or a dossier."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_SIGNED_FILE)
    except OSError as error:
        raise cannot_open(path, error) from None
