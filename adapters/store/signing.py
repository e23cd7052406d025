"""The signing key, kept outside the database, and the C2SP notes that checkpoints are."""

import base64
import os
import re
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import TypeAlias

from platformdirs import user_config_path

from renonce.adapters.errors import CannotOpen, NotVerified
from renonce.adapters.wording.terms import cannot_open, tr

if sys.platform == "emscripten":
    from renonce.adapters.store import ed25519_on_a_phone as ed25519
else:
    from renonce.adapters.store import ed25519

Key: TypeAlias = ed25519.Key
public, is_signed = ed25519.public, ed25519.is_signed
_NOTE = re.compile(
    r"(?P<body>renonce/(?P<log>[0-9a-f-]{36})\n(?P<size>0|[1-9][0-9]{0,17})\n(?P<root>\S{44})\n"
    r"time (?P<time>\S+)\nkey (?P<key>\S{44})\n)\n(?P<signatures>(— \S+ \S+\n)+)"
)


def key_path() -> Path:
    given = os.environ.get("RENONCE_KEY")
    return (
        Path(given) if given else user_config_path("renonce", appauthor=False) / "signing-key.pem"
    )


def own_key() -> Key:
    """Made on first use."""
    path = key_path()
    try:
        if not path.exists():
            _make_key(path)
        if os.name == "posix" and path.stat().st_mode & 0o077:
            message = tr("Others can read the signing key. Run `chmod 600 {path}`.", path=path)
            raise CannotOpen(message)
        key = ed25519.read_key(path.read_bytes())
    except OSError as error:
        raise cannot_open(path, error) from None
    if key is None:
        raise CannotOpen(tr("{path} is not an Ed25519 signing key.", path=path))
    return key


def _make_key(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if sys.platform == "emscripten":  # It has no links, and only one process.
        path.touch(0o600)
        path.write_bytes(ed25519.new_key())
        return
    # Written whole, then linked: of two first uses at once, one wins and both use its key.
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft, suppress(FileExistsError):
        draft.write(ed25519.new_key())
        draft.flush()
        os.fsync(draft.fileno())
        os.link(draft.name, path)


def fingerprint(public_key: bytes) -> str:
    return sha256(public_key).hexdigest()[:32]


@dataclass(frozen=True)
class Checkpoint:
    log: str
    size: int
    root: bytes
    time: str
    key: bytes

    @property
    def origin(self) -> str:
        return f"renonce/{self.log}"

    @property
    def body(self) -> str:
        lines = (
            self.origin,
            self.size,
            _b64(self.root),
            f"time {self.time}",
            f"key {_b64(self.key)}",
        )
        return "".join(f"{line}\n" for line in lines)

    @property
    def key_id(self) -> bytes:
        return sha256(self.origin.encode() + b"\n\x01" + self.key).digest()[:4]

    def signed(self, key: Key) -> str:
        signature = _b64(self.key_id + key.sign(self.body.encode()))
        return f"{self.body}\n— {self.origin} {signature}\n"


def read_checkpoint(note: bytes) -> Checkpoint:
    """Mail and Windows may change a note's line ends, which changes nothing that it says."""
    match = _NOTE.fullmatch(note.decode("utf-8-sig", errors="replace").replace("\r\n", "\n"))
    with suppress(ValueError):
        if match:
            root, key = (base64.b64decode(match[part], validate=True) for part in ("root", "key"))
            found = Checkpoint(match["log"], int(match["size"]), root, match["time"], key)
            for line in match["signatures"].splitlines():
                _, name, written = line.split(" ")
                signed = base64.b64decode(written, validate=True)
                ours = (name, signed[:4], found.body) == (found.origin, found.key_id, match["body"])
                if (
                    ours
                    and _b64(signed) == written
                    and is_signed(key, signed[4:], found.body.encode())
                ):
                    return found
            raise NotVerified(tr("The checkpoint does not match its signature: it was altered."))
    raise NotVerified(tr("That is not a whole Renonce checkpoint."))


def _b64(data: bytes) -> str:
    return base64.b64encode(data).decode()
