"""Writing a file whole or not at all, and never over a log or a key."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from renonce.adapters import disk
from renonce.adapters.errors import CannotOpen, Refused
from renonce.adapters.wording.terms import cannot_open, system_error, tr

LARGEST_SIGNED_FILE = 100_000_000


@contextmanager
def _drafted(path: Path, *, private: bool) -> Iterator[Path]:
    """Yield an empty file near `path`, which takes its place if all goes well."""
    try:
        disk.require_writable(path)
        target = Path(os.path.realpath(path))
        with ExitStack() as stack:
            # On Windows a file keeps the permissions of the folder that it was made in.
            if private:
                draft = stack.enter_context(disk.private_folder_in(target.parent)) / "draft"
                disk.create_private(draft).close()
            else:
                draft = disk.draft_in(target.parent)
                draft.touch(exist_ok=False)
                stack.callback(draft.unlink, missing_ok=True)
            yield draft
            draft.replace(target)
    except OSError as error:
        message = tr("Cannot write {path}: {cause}.", path=path, cause=system_error(error))
        raise CannotOpen(message, code="cannot-write") from None


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """Yield the path at which to make a backup, which then moves to `path`."""
    if str(path) == "-" or disk.is_a_device(path):
        raise CannotOpen(tr("A backup must be written to a file."), code="cannot-write")
    # SQLite would apply what is left there to the backup.
    for left in (f"{os.path.realpath(path)}{end}" for end in ("-wal", "-journal")):
        if os.path.exists(left) and not path.exists():
            message = tr("{path} is left from another log. Choose another name.", path=left)
            raise Refused(message, code="will-not-overwrite")
    with _drafted(path, private=True) as draft:
        yield draft


@contextmanager
def writing(path: Path, *, private: bool = False) -> Iterator[IO[bytes]]:
    """Open a file to write. It has the ordinary permissions, unless it is `private`."""
    if disk.is_a_device(path):
        with path.open("wb") as device:
            yield device
    else:
        with _drafted(path, private=private) as draft, draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())


def read_back(path: Path) -> bytes:
    """Read a checkpoint or a dossier."""
    try:
        with disk.reading(path) as file:
            return file.read(LARGEST_SIGNED_FILE)
    except OSError as error:
        raise cannot_open(path, error) from None
