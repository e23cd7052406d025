"""Putting the folder together."""

import gzip
import json
import shutil
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from renonce.adapters.pages import rendering
from renonce.adapters.phone.builder import early, fetching, python
from renonce.adapters.phone.words import WORDS
from renonce.adapters.web.app import MEDIA_TYPES
from renonce.adapters.wording.language import Language, speaking
from renonce.adapters.wording.terms import tr

_STATIC = fetching.HERE.with_name("static")
_SERVICE_WORKER = "service-worker.js"
_PAGE, _PAGE_COPY = "index.html", "index.bin"
"""Some hosts add to every HTML file, so the app installs its page from a copy of another type."""
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_EMPTY_ZIP = b"PK\x05\x06" + bytes(18)


def build(folder: Path, cache: Path) -> None:
    parts = fetching.fetched(cache)
    python.compile_in(parts)
    modules = parts / "node_modules"
    files = {
        **{each.name: each.read_bytes() for each in _STATIC.iterdir()},
        **{name: (modules / "pyodide" / name).read_bytes() for name in _PYODIDE},
        "ed25519.js": (modules / "@noble" / "ed25519" / "index.js").read_bytes(),
        "python_stdlib.zip": _EMPTY_ZIP,  # Pyodide asks for it, but the bundle holds the library.
        "python.bin": python.bundle(parts, "stdlib", "libraries", "own"),
        "renonce.css": (rendering.STATIC / "renonce.css").read_bytes(),
        "words.js": f"export const WORDS = {json.dumps(_words())};\n".encode(),
        "early.json": json.dumps(early.prepare()).encode(),
    }
    write(folder, files)


def write(folder: Path, files: dict[str, bytes]) -> None:
    """The service worker lists every file with its hash, and installs nothing else."""
    files = {**files, _PAGE_COPY: files[_PAGE]}
    names = sorted(files.keys() - {_SERVICE_WORKER, _PAGE_COPY})
    listed = [_entry(name, files[name]) for name in names]
    gone = "\n\n".join(words["files-gone"] for words in _words().values())
    script = f"const FILES = {json.dumps(listed, indent=1)};\n".encode()
    script += f"const FILES_GONE = {json.dumps(gone)};\n".encode()
    script += (_STATIC / _SERVICE_WORKER).read_bytes()
    version = f'const VERSION = "{sha256(script).hexdigest()[:12]}";\n'.encode()
    if (folder / _SERVICE_WORKER).exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in {**files, _SERVICE_WORKER: version + script}.items():
        (folder / name).write_bytes(content)


def gzipped_size(folder: Path) -> int:
    return sum(len(gzip.compress(each.read_bytes(), 6)) for each in folder.iterdir())


def _entry(name: str, content: bytes) -> dict[str, object]:
    return {
        "name": name,
        "source": _PAGE_COPY if name == _PAGE else name,
        "type": MEDIA_TYPES.get(Path(name).suffix, "application/octet-stream"),
        "size": len(content),
        "sha256": b64encode(sha256(content).digest()).decode(),
    }


def _words() -> dict[str, dict[str, str]]:
    found = {}
    for language in Language:
        with speaking(language):
            found[language.value] = {name: tr(message) for name, message in WORDS.items()}
    return found
