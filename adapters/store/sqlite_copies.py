"""Copying a SQLite log aside before an upgrade, while others may write to it."""

import filecmp
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from glob import escape
from itertools import chain, count
from pathlib import Path

from renonce.adapters import disk
from renonce.adapters.errors import CannotOpen
from renonce.adapters.store.database import UPGRADE_SECONDS, WAIT_SECONDS
from renonce.adapters.wording.terms import cannot_open, system_error, tr

FLUSHING = "PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON"
"""On macOS, a plain flush leaves the data in the drive's own cache."""


def copy(uri: str, target: Path) -> None:
    with (
        closing(sqlite3.connect(uri, uri=True, timeout=WAIT_SECONDS)) as source,
        closing(sqlite3.connect(target)) as made,
    ):
        made.executescript(FLUSHING)
        source.backup(made)


@contextmanager
def taking_turns(log: Path) -> Iterator[None]:
    """Hold the upgrade lock. It is that of an empty database beside the log, so a kill frees it."""
    lock = Path(f"{log}.upgrading")
    with ExitStack() as stack:
        stack.callback(_remove, lock)
        try:
            held = stack.enter_context(closing(sqlite3.connect(lock, timeout=UPGRADE_SECONDS)))
            disk.make_private(lock)
            held.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise cannot_open(lock, error) from None
        yield


def put_aside(log: Path, uri: str, label: str) -> None:
    """Copy the log. The copy gets its name only once it is whole, and never replaces another."""
    for left_by_a_kill in beside(log, "draft-*"):
        _remove(left_by_a_kill)
    first, draft = f"{log}.{label}", Path(f"{log}.draft-{os.getpid()}")
    names = chain([first], (f"{first}.{number}" for number in count(2)))
    try:
        disk.create_private(draft).close()
        copy(uri, draft)
        # An upgrade that failed has left this very copy, and a full disk needs no second.
        free = (each for each in names if not disk.open_as(each))
        draft.replace(
            next(e for e in free if not os.path.exists(e) or filecmp.cmp(e, draft, False))
        )
    except (OSError, sqlite3.Error) as error:
        _remove(draft)
        message = tr(
            "The log must be upgraded, but cannot first be copied to {path}: {cause}.",
            path=first,
            cause=system_error(error),
        )
        raise CannotOpen(message, code="cannot-upgrade") from None


def beside(log: Path, pattern: str) -> Iterator[Path]:
    return log.parent.glob(f"{escape(log.name)}.{pattern}")


def _remove(path: Path) -> None:
    with suppress(OSError):  # Windows keeps a file while another process has it open.
        path.unlink()
