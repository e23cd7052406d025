"""The one place where a path that a user gave is opened, or checked before it is written.

On POSIX, closing any descriptor of a file drops all of the process's locks on it. SQLite would
then lose writes, so a file of an open log is recognised by its device and inode, and never opened.
"""

import io
import os
import shutil
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Literal, NamedTuple

from renonce.adapters.errors import CannotOpen, Refused
from renonce.adapters.wording.terms import tr

SIDE_FILES = ("-wal", "-shm", "-journal", ".upgrading")
"""What follows a log's name in the names of the files that work with it."""
OWNER_ONLY, OTHERS = 0o600, 0o077
_DATABASE, _KEY = b"SQLite format 3\0", b"-----BEGIN PRIVATE KEY"


class OpenLog(NamedTuple):
    path: Path
    file: os.stat_result
    """It tells the file even after a rename."""


open_logs: list[OpenLog] = []
"""The SQLite logs that this process has open. A worker is given those of its parent."""
_creating = threading.Lock()


class IsTheLog(CannotOpen):
    """A path leads to an open log or to a side file, which only SQLite may read."""

    code = "is-the-log"


def _is_the_log(name: object) -> IsTheLog:
    return IsTheLog(tr("{path} is a log in use, or one of its working files.", path=name))


def _is(file: os.stat_result, other: Path | str | int) -> bool:
    try:
        return bool(file.st_ino) and os.path.samestat(file, os.stat(other))
    except OSError:
        return False


def open_as(path: Path | str | int) -> Path | None:
    """The name under which this process has that very file open as a log, if it has."""
    return next((log.path for log in [*open_logs] if _is(log.file, path)), None)


def name_for(path: Path) -> Path | None:
    """As `open_as`, for SQLite to open it again. A log that was renamed while open has no name."""
    if (name := open_as(path)) and not _is(path.stat(), name):
        raise _is_the_log(path)
    return name


def _is_a_live_side_file(path: Path | int) -> bool:
    try:
        file = os.stat(path)
    except OSError:
        return False
    return any(_is(file, f"{log.path}{end}") for log in [*open_logs] for end in SIDE_FILES)


def _is_live(path: Path | int) -> bool:
    return bool(open_as(path)) or _is_a_live_side_file(path)


def _starts_with(path: Path, *heads: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(32).startswith(heads)


def is_a_side_file(path: Path) -> bool:
    """Whether it is one of any log, open here or not, or would be taken for one if it were made."""
    if _is_a_live_side_file(path):
        return True
    name = os.path.realpath(path)
    if os.path.isdir(name):
        return False
    for log in (Path(name[: -len(end)]) for end in SIDE_FILES if name.lower().endswith(end)):
        return _is_live(log) or _starts_with(log, _DATABASE)
    return False


def reading(path: Path) -> IO[bytes]:
    if _is_live(path):
        raise _is_the_log(path)
    return path.open("rb")


def standard_input() -> IO[bytes]:
    with suppress(io.UnsupportedOperation):  # A program may have replaced it by a buffer.
        if _is_live(sys.stdin.fileno()):
            raise _is_the_log("-")
    return sys.stdin.buffer


def require_not_a_side_file(path: Path) -> None:
    if is_a_side_file(path):
        message = tr("{path} is the name of a log's working file. Choose another.", path=path)
        raise Refused(message, code="will-not-overwrite")


def require_writable(path: Path) -> None:
    """Refuses a path at which a new file would harm a log or a key."""
    require_not_a_side_file(path)
    if open_as(path) or _starts_with(path, _DATABASE, _KEY):
        message = tr("{path} is a database or a key, and will not be overwritten.", path=path)
        raise Refused(message, code="will-not-overwrite")


def is_a_device(path: Path) -> bool:
    """A pipe counts as one."""
    return path.exists() and not path.is_file() and not path.is_dir()


def hold(path: Path) -> OpenLog:
    """Notes that SQLite is about to open this log. A new one is made for its owner alone."""
    if is_a_side_file(path):
        raise _is_the_log(path)
    if is_a_device(path):
        raise CannotOpen(tr("{path} is not a Renonce log.", path=path), code="not-a-log")
    with _creating:  # No other thread may lock the new file before its descriptor is closed.
        with suppress(FileExistsError):
            if not path.exists():
                create_private(path).close()
        log = OpenLog(path, path.stat())
        open_logs.append(log)
    if _is_live(1):
        release(log)
        raise IsTheLog(tr("Standard output goes into the log {path}.", path=path))
    return log


def release(log: OpenLog) -> None:
    open_logs.remove(log)


def create_private(path: Path) -> IO[bytes]:
    """Creates a file that its owner alone can read and write, whatever the umask."""
    file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, OWNER_ONLY))  # noqa: SIM115
    with suppress(OSError):  # A FAT stick has no modes.
        path.chmod(OWNER_ONLY)
    return file


def draft_in(folder: Path) -> Path:
    """Return a new name for something that is not yet whole."""
    return folder / f".renonce-{os.urandom(8).hex()}"


@contextmanager
def private_folder_in(parent: Path) -> Iterator[Path]:
    """Yield a temporary folder. Where Windows refuses one, `tempfile` would try for hours."""
    folder = draft_in(parent)
    folder.mkdir(0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def takes_new_files(folder: Path) -> bool:
    """Return whether this user may write in a folder. On Windows only trying can tell."""
    if sys.platform == "win32":
        try:
            os.close(os.open(draft_in(folder), os.O_CREAT | os.O_WRONLY | os.O_TEMPORARY))
        except OSError as error:
            return not isinstance(error, PermissionError)
    return os.access(folder, os.W_OK)


def make_private(path: Path | str) -> None:
    """Takes away the rights of others, if the file is there and this user may."""
    with suppress(OSError):
        if (mode := os.lstat(path).st_mode) & OTHERS and stat.S_ISREG(mode) and os.name == "posix":
            os.chmod(path, stat.S_IMODE(mode) & ~OTHERS)


def own_folder(kind: Literal["config", "data", "state"]) -> Path | None:
    """Return Renonce's folder of this kind, or `None` for an account without a home."""
    from platformdirs import PlatformDirs  # It is slow to load, and seldom needed.

    try:
        folder: Path = getattr(PlatformDirs("renonce", appauthor=False), f"user_{kind}_path")
    except RuntimeError:
        return None
    return folder if folder.is_absolute() else None  # Older versions leave the `~` as it is.
