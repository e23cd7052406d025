"""Telling a SQLite log from a plain copy of it.

The log holds a mark of the file that it lives in. A copy that is put back over the original has
the right mark, and a log that was only moved has a wrong one. So this computer also notes, outside
the log, where each id was last written and how far it had got.
"""

import json
import os
import platform
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from renonce.adapters.store import folders
from renonce.adapters.store.database import Transaction


class Note(NamedTuple):
    path: str
    position: int
    digest: str
    """The digest of the event at that position."""

    @classmethod
    def of(cls, path: Path, transaction: Transaction) -> "Note":
        ((position,),) = transaction.rows("SELECT coalesce(max(rowid), 0) FROM stored_events")
        return cls(str(path), position, _digest(transaction, position))

    def is_reached_by(self, transaction: Transaction) -> bool:
        return _digest(transaction, self.position) == self.digest

    def has_moved_to(self, path: Path) -> bool:
        """Whether no other file stands where the log was."""
        return not os.path.exists(self.path) or os.path.samefile(self.path, path)


def _digest(transaction: Transaction, position: int) -> str:
    found = transaction.rows("SELECT hex(state) FROM stored_events WHERE rowid = ?", position)
    return sha256(found[0][0].encode()).hexdigest() if found else ""


def mark(path: Path, file: os.stat_result) -> str:
    """It is a digest, since a path or a computer's name may be a person's."""
    machine = b""
    with suppress(OSError):
        machine = Path("/etc/machine-id").read_bytes()
    place = (platform.node(), machine, str(path), file.st_dev, file.st_ino)
    return sha256(ascii(place).encode()).hexdigest()[:32]


def _folder() -> Path:
    if not (folder := folders.own("state")):
        raise FileNotFoundError
    return folder / "logs"


def _file(id: str) -> Path:
    """The id comes from the log, so it is not trusted as a file's name."""
    return _folder() / sha256(id.encode()).hexdigest()[:32]


def _read(file: Path) -> Note | None:
    try:
        return Note(*json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def recall(id: str) -> Note | None:
    with suppress(OSError):
        return _read(_file(id))
    return None


def remember(id: str, note: Note) -> None:
    """The write that it follows is committed, so a failure here must not be reported as its own."""
    with suppress(OSError):
        path = _file(id)
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        # It is written in place at one size, since emptying it first would cost a flush.
        with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.write(json.dumps(note).encode().ljust(4096))


def usual_name(path: Path) -> Path:
    """Under a second name (a hard link), SQLite would keep a second write-ahead log."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_nlink > 1:
            for note in filter(None, map(_read, sorted(_folder().iterdir()))):
                if os.path.exists(note.path) and path.samefile(note.path):
                    return Path(os.path.realpath(note.path))
    return Path(os.path.realpath(path))
