"""The signing key, kept outside the database, and the C2SP notes that checkpoints are."""

import base64
import os
import re
import sys
import tempfile
import threading
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import TypeAlias

from renonce.adapters import disk
from renonce.adapters.errors import CannotOpen, NotVerified
from renonce.adapters.wording.terms import cannot_open, tr

if sys.platform == "emscripten":
    from renonce.adapters.store import ed25519_on_a_phone as ed25519
else:
    from renonce.adapters.store import ed25519

Key: TypeAlias = ed25519.Key
public, is_signed = ed25519.public, ed25519.is_signed
_making = threading.Lock()
LONGEST_CHECKPOINT = 100_000
"""The most bytes in a checkpoint. Ours has some 300, and each witness adds a line."""
_LONGEST_KEY = 10_000
_NOTE = re.compile(
    r"(?P<body>renonce/(?P<log>[0-9a-f-]{36})\n(?P<size>0|[1-9][0-9]{0,17})\n(?P<root>\S{44})\n"
    r"time (?P<time>\S+)\nkey (?P<key>\S{44})\n)\n(?P<signatures>(— \S+ \S+\n)+)"
)


def key_path() -> Path:
    if given := os.environ.get("RENONCE_KEY"):
        return Path(given)
    if not (folder := disk.own_folder("config")):
        raise CannotOpen(tr("This account has no home folder. Set {name}.", name="RENONCE_KEY"))
    return folder / "signing-key.pem"


def own_key() -> Key:
    """Return this computer's signing key, which is made on first use."""
    path = key_path()
    try:
        with _making:  # Windows lets nobody read a file while it is being linked.
            if not path.exists():
                _make_key(path)
        if _others_can_read(path):
            message = tr("Others can read the signing key. Run `chmod 600 {path}`.", path=path)
            raise CannotOpen(message)
        with disk.reading(path) as file:
            key = ed25519.read_key(file.read(_LONGEST_KEY))
    except OSError as error:
        raise cannot_open(path, error) from None
    if key is None:
        raise CannotOpen(tr("{path} is not an Ed25519 signing key.", path=path))
    return key


def own_fingerprint() -> str | None:
    """Return the fingerprint of this computer's key, or `None` if it has not made one yet."""
    try:
        path = key_path()
    except CannotOpen:
        return None
    return fingerprint(public(own_key())) if os.path.exists(path) else None


def _others_can_read(path: Path) -> bool:
    """Return whether others can read the file and `chmod` would help. On FAT it would not."""
    if os.name != "posix" or not path.stat().st_mode & disk.OTHERS:
        return False
    try:
        with tempfile.NamedTemporaryFile(dir=path.resolve().parent) as private:
            return not os.stat(private.name).st_mode & disk.OTHERS
    except OSError:
        return True


def _make_key(path: Path) -> None:
    """Write a key whole and then link it, so that two first uses at once end with the same key."""
    disk.require_not_a_side_file(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    key = ed25519.new_key()
    with disk.private_folder_in(path.parent) as folder, suppress(FileExistsError):
        draft = folder / "key"
        _write_new(draft, key)
        try:
            os.link(draft, path)
        except (OSError, AttributeError):  # FAT has no links, and nor has a phone.
            _write_new(path, key)


def _write_new(path: Path, content: bytes) -> None:
    file = disk.create_private(path)
    try:
        with file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError:  # Half a key would be refused ever after.
        path.unlink()
        raise


def fingerprint(public_key: bytes) -> str:
    return sha256(public_key).hexdigest()[:32]


@dataclass(frozen=True)
class CheckpointNote:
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


def read_checkpoint(note: bytes) -> CheckpointNote:
    """Parse a checkpoint and check its signature.

    Line ends changed by mail or Windows are accepted.
    """
    if len(note) > LONGEST_CHECKPOINT:
        raise NotVerified(tr("A checkpoint is smaller than {n} bytes.", n=LONGEST_CHECKPOINT))
    match = _NOTE.fullmatch(note.decode("utf-8-sig", errors="replace").replace("\r\n", "\n"))
    with suppress(ValueError):
        if match:
            root, key = (base64.b64decode(match[part], validate=True) for part in ("root", "key"))
            found = CheckpointNote(match["log"], int(match["size"]), root, match["time"], key)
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
