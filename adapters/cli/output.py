"""Where a command writes: a file, or `-` for standard output."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, Annotated

from renonce.adapters.application import output
from renonce.adapters.cli.app import option
from renonce.adapters.wording.language import N_

Output = Annotated[Path, option(N_("The file to write."), "--output", "-o", metavar="FILE")]


def writing(path: Path) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(sys.stdout.buffer) if str(path) == "-" else output.writing(path)
