"""Ed25519 in a browser, by @noble/ed25519, since `cryptography` is not built for one.

The phone's worker offers the library as `noble_ed25519`. The key is kept as its bare seed.
"""

import secrets
from dataclasses import dataclass, field
from hashlib import sha512

import noble_ed25519 as noble
from pyodide.ffi import create_proxy, to_js

_KEY_SIZE, _SIGNATURE_SIZE = 32, 64

# The browser's own SHA-512 can only be awaited.
noble.hashes.sha512 = create_proxy(lambda message: to_js(sha512(message.to_bytes()).digest()))


@dataclass(frozen=True)
class Key:
    seed: bytes = field(repr=False)

    def sign(self, message: bytes) -> bytes:
        return bytes(noble.sign(to_js(message), to_js(self.seed)).to_bytes())


def new_key() -> bytes:
    return secrets.token_bytes(_KEY_SIZE)


def read_key(kept: bytes) -> Key | None:
    return Key(kept) if len(kept) == _KEY_SIZE else None


def public(key: Key) -> bytes:
    return bytes(noble.getPublicKey(to_js(key.seed)).to_bytes())


def is_signed(public_key: bytes, signature: bytes, message: bytes) -> bool:
    if (len(public_key), len(signature)) != (_KEY_SIZE, _SIGNATURE_SIZE):
        return False
    return bool(noble.verify(to_js(signature), to_js(message), to_js(public_key), zip215=False))
