"""Where a command writes: a file, or `-` for standard output."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, Annotated

from renonce.adapters import disk
from renonce.adapters.application import output
from renonce.adapters.application.summary import Signed
from renonce.adapters.cli.app import Cli, option
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr

_STANDARD_OUTPUT = ("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")
_DESCRIPTORS = ("/dev/stderr", "/dev/fd/", "/proc/self/fd/")


def _dash_for_standard_output(path: Path) -> Path:
    return Path("-") if str(path) in _STANDARD_OUTPUT else path


Output = Annotated[
    Path,
    option(
        N_("The file to write."),
        "--output",
        "-o",
        metavar="FILE",
        callback=_dash_for_standard_output,
    ),
]


def writing(path: Path, *, private: bool = False) -> AbstractContextManager[IO[bytes]]:
    if str(path) == "-":
        return nullcontext(sys.stdout.buffer)
    if str(path).startswith(_DESCRIPTORS):  # Whoever opened it chose whether to empty it.
        disk.require_writable(path)
        return path.open("ab")
    return output.writing(path, private=private)


def write_signed(cli: Cli, output: Path, signed: Signed) -> None:
    with writing(output) as file:
        file.write(signed.content)
    if signed.caution:
        cli.err.line(signed.caution)
    if cli.json:
        cli.emit({"file": str(output), "key": signed.key})
    else:
        terminal = cli.err if str(output) == "-" else cli.out
        terminal.line(tr("Wrote {path}, signed by key {key}.", path=output, key=signed.key))
