"""The runtime and the libraries, by version and hash, from wherever npm and pip are set to look."""

import shutil
import subprocess
import sys
import zipfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
_PINS = ("package.json", "package-lock.json", "requirements.txt")
_NPM = ("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel", "error")
_PIP = (
    *(sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"),
    *("--require-hashes", "--no-deps", "--no-compile", "--python-version", "3.14"),
    *("--platform", "pyemscripten_2026_0_wasm32", "--platform", "manylinux2014_x86_64"),
    *("--target", "libraries", "-r", "requirements.txt"),
)


def fetched(cache: Path) -> Path:
    """A folder that holds `node_modules`, `libraries` and `stdlib`."""
    pins = sha256(b"".join((HERE / name).read_bytes() for name in _PINS))
    folder = cache.absolute() / pins.hexdigest()[:12]
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        # The folder appears only when it is whole, since a download may be cut short.
        with TemporaryDirectory(dir=cache) as scratch:
            _fetch(parts := Path(scratch).absolute() / "parts")
            parts.rename(folder)
    return folder


def _fetch(folder: Path) -> None:
    folder.mkdir()
    for name in _PINS:
        shutil.copy(HERE / name, folder)
    subprocess.run(_NPM, cwd=folder, check=True)
    subprocess.run(_PIP, cwd=folder, check=True)
    with zipfile.ZipFile(folder / "node_modules" / "pyodide" / "python_stdlib.zip") as stdlib:
        stdlib.extractall(folder / "stdlib")
