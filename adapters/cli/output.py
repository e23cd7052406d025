"""Writing a file whole or not at all, and never over a log or a key."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

from renonce.adapters.cli.app import option
from renonce.adapters.errors import Refused
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr

Output = Annotated[Path, option(N_("The file to write."), "--output", "-o", metavar="FILE")]


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A path beside `path`, which takes its place if all goes well."""
    if path.is_file():
        with path.open("rb") as existing:
            if existing.read(32).startswith((b"SQLite format 3\0", b"-----BEGIN PRIVATE KEY")):
                raise Refused(
                    tr("{path} is a database or a key, and will not be overwritten.", path=path)
                )
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".renonce-") as folder:
            yield (draft := Path(folder, "draft"))
            draft.replace(path)
    except OSError as error:
        error.filename = str(path)
        raise


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    if str(path) == "-":
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    else:
        with drafted(path.resolve()) as draft, draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
