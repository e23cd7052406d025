"""Telling a SQLite log from a plain copy of it.

The log holds a mark of the file that it lives in. A copy that is put back over the original has
the right mark, and a log that was only moved has a wrong one. So this computer also keeps a
bookmark outside the log, which says where each log id was last written and how far it had got.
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


class Bookmark(NamedTuple):
    path: str
    position: int
    digest: str
    """The digest of the event at that position."""

    @classmethod
    def at_end(cls, path: Path, transaction: Transaction) -> "Bookmark":
        return cls(str(path), *_event(transaction, "ORDER BY rowid DESC LIMIT 1"))

    def is_reached_by(self, transaction: Transaction) -> bool:
        return _event(transaction, "WHERE rowid = ?", self.position)[1] == self.digest

    def has_moved_to(self, path: Path) -> bool:
        """Return whether no other file stands where the log was."""
        return not os.path.exists(self.path) or os.path.samefile(self.path, path)


def _event(transaction: Transaction, which: str, *parameters: object) -> tuple[int, str]:
    """Return an event's position and digest, or blanks if there is no such event."""
    found = transaction.rows(f"SELECT rowid, hex(state) FROM stored_events {which}", *parameters)
    return (found[0][0], sha256(found[0][1].encode()).hexdigest()) if found else (0, "")


def mark(path: Path, file: os.stat_result) -> str:
    """Return where this file is. It is a digest, since a path may hold a person's name."""
    machine = b""
    with suppress(OSError):
        machine = Path("/etc/machine-id").read_bytes()
    place = (platform.node(), machine, str(path), file.st_dev, file.st_ino)
    return sha256(ascii(place).encode()).hexdigest()[:32]


class Bookmarks:
    """This computer's bookmarks. An account without a home folder keeps none."""

    def __init__(self) -> None:
        state = folders.own("state")
        self._folder = state and state / "logs"

    def get(self, id: str) -> Bookmark | None:
        return _read(self._folder / _file_name(id)) if self._folder else None

    def put(self, id: str, bookmark: Bookmark) -> None:
        """Save a bookmark if possible. A failure is ignored, since the write is committed."""
        if not self._folder:
            return
        path = self._folder / _file_name(id)
        with suppress(OSError):
            if not path.exists():
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
            # It is written in place at one size, since emptying it first would cost a flush.
            with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb", buffering=0) as file:
                file.write(json.dumps(bookmark).encode().ljust(4096))

    def usual_name(self, path: Path) -> Path:
        """Return the name under which this file was last written.

        Under a second name (a hard link), SQLite would keep a second write-ahead log.
        """
        with suppress(OSError):
            if self._folder and path.is_file() and path.stat().st_nlink > 1:
                for each in filter(None, map(_read, sorted(self._folder.iterdir()))):
                    if os.path.exists(each.path) and path.samefile(each.path):
                        return Path(os.path.realpath(each.path))
        return Path(os.path.realpath(path))


def _file_name(id: str) -> str:
    """Hash the id, which comes from the log and so cannot be trusted as a file's name."""
    return sha256(id.encode()).hexdigest()[:32]


def _read(file: Path) -> Bookmark | None:
    try:
        return Bookmark(*json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
