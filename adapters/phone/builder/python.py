"""The Python that the phone runs: bytecode for what it needs to start, source for the rest."""

import gzip
import json
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path

from renonce import adapters, domain, projections
from renonce.adapters.phone.builder.fetching import HERE

_NOT_OURS_TO_SHIP = shutil.ignore_patterns("__pycache__", "api", "cli", "*.po", "postgres*.py")
_UNUSED = re.compile(
    r"""
    (bin|idna|pydantic/v1|renonce/adapters/phone/(builder|static))/
    | (pydoc_data|_pyrepl|unittest|xmlrpc|wsgiref|dbm|multiprocessing|ctypes/macholib)/
    | (pydoc|doctest|bdb|pdb|mailbox|imaplib|smtplib|ftplib|poplib|pickletools|optparse)\.py
    | (_pydecimal|_pydatetime|_pyio|tarfile|plistlib|profile|pstats|trace)\.py
    | eventsourcing/(tests|dcb|postgres|system|projection)
    | (charset_normalizer/.*\.so|(?!renonce|opentelemetry)[^/]*\.dist-info/METADATA)$
    | (configparser|modulefinder|socketserver|wave|http/(server|cookiejar))\.py
    | .*(-linux-gnu\.so|\.pyi|\.c|\.dist-info/(RECORD|.*\.json))$
    """,
    re.VERBOSE,
)
_READS_ITS_SOURCE = "anyio/"
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)
"""In place of a source's time, which would make every build differ from the last."""


def compile_in(parts: Path) -> None:
    own = parts / "own"
    shutil.rmtree(own, ignore_errors=True)
    for package in (adapters, domain, projections):
        target = own.joinpath(*package.__name__.split("."))
        shutil.copytree(package.__path__[0], target, ignore=_NOT_OURS_TO_SHIP)
    metadata = own / "renonce.dist-info" / "METADATA"
    metadata.parent.mkdir()
    metadata.write_text(f"Metadata-Version: 2.1\nName: renonce\nVersion: {version('renonce')}\n")
    subprocess.run(["node", HERE / "rehearse.mjs", parts], check=True)


def _shipped(folder: Path, is_left_out: Callable[[str], bool]) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_dir() or "__pycache__" in name or is_left_out(name):
            continue
        compiled = path.parent / "__pycache__" / f"{path.stem}.cpython-314.pyc"
        if path.suffix != ".py" or not compiled.exists():
            yield name, path.read_bytes()
            continue
        written = compiled.read_bytes()
        bytecode = written[:4] + _UNCHECKED + written[16:]
        if name.startswith(_READS_ITS_SOURCE):
            yield name, path.read_bytes()
            yield compiled.relative_to(folder).as_posix(), bytecode
        else:
            yield f"{name}c", bytecode


def bundle(parts: Path, *folders: str | Path, trimmed: bool = True) -> bytes:
    """A line of names and sizes, and then the files end to end. The browser itself unpacks it."""
    imported = set((parts / "imported.txt").read_text().splitlines())

    def is_left_out(name: str) -> bool:
        return trimmed and name not in imported and bool(_UNUSED.match(name))

    files = [file for folder in folders for file in _shipped(parts / folder, is_left_out)]
    index = json.dumps([(name, len(content)) for name, content in files]).encode()
    return gzip.compress(b"".join([index, b"\n", *(content for _, content in files)]), 9, mtime=0)
