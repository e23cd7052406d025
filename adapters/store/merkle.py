"""RFC 9162's Merkle tree, kept as just the roots of its complete subtrees."""

from dataclasses import dataclass, field
from hashlib import sha256

from renonce.adapters.store.database import Stored


def leaf_hash(data: bytes) -> bytes:
    return sha256(b"\x00" + data).digest()


def leaf_of(row: Stored) -> bytes:
    state = row.state if isinstance(row.state, bytes) else b""
    return leaf_hash(f"{row.stream} {row.version} {row.name}\n".encode() + state)


def _node(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


@dataclass
class Tree:
    size: int = 0
    peaks: list[bytes] = field(default_factory=list)

    def add(self, leaf: bytes) -> None:
        """Add a leaf. As in binary addition, each carry joins two subtrees of one size."""
        carries = self.size
        while carries & 1:
            leaf = _node(self.peaks.pop(), leaf)
            carries >>= 1
        self.peaks.append(leaf)
        self.size += 1

    @property
    def root(self) -> bytes:
        if not self.peaks:
            return sha256().digest()
        root = self.peaks[-1]
        for peak in reversed(self.peaks[:-1]):
            root = _node(peak, root)
        return root
