"""The keys that identify a record that is imported again, or a request that is sent again.

Identical records in one file are told apart by `occurrence`. A record with the hands, board and
occasion of a stored deal at a named room or table (its `place`), but other play, is a conflict. If
the two name other teams or pairs, it is of another table, and is stored with no `place`.
"""

import re
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from renonce.adapters.store import codec
from renonce.adapters.store.database import Transaction, marks
from renonce.domain.events import DealOpened

# Fingerprints are stored, so nothing in their recipe may change, whatever becomes of the events.
_OCCASION = ("event", "date", "stage", "session", "section", "round", "room", "table")
_BESIDE_THE_PLAY = ("details-noted.1", "record-mended.1", "traveller-noted.1", "call-alerted.1")
_FACTS = {
    name: codec.first_name(name)
    for name in codec.EVENTS
    if codec.first_name(name) not in _BESIDE_THE_PLAY
}
_NAME = re.compile(rb'"\$text":"\w+"')
_NEW_MARK = re.compile(rb',?"(?:by_commentary|overrules)":true')
"""The same line has only gained these marks since format 2."""


class RetryKey(NamedTuple):
    key: str
    stream: str
    fingerprint: str | None


def occasion(details: Mapping[str, str]) -> bytes:
    return codec.to_json([details.get(name) for name in _OCCASION]).encode()


def fingerprint(occasion: bytes, events: Sequence[codec.Encoded]) -> str:
    """Return the digest of a record as it was first read, leaving out its names."""
    facts = [each for each in events if each[0] in _FACTS]
    names, data = zip(*facts, strict=True) if facts else ((), ())
    kinds = " ".join(map(_FACTS.__getitem__, names))
    joined = _NAME.sub(b"", b"".join(data))
    if b":true" in joined:  # Few records have a mark, and the search for one is slow.
        joined = _NEW_MARK.sub(b"", joined)
    return digest(occasion, kinds.encode(), joined)


def digest(*parts: bytes) -> str:
    return sha256(b"".join(parts)).hexdigest()[:32]


def of(stream: str, opening: DealOpened, request: str) -> list[RetryKey]:
    if opening.fingerprint is None:
        return [RetryKey(f"request {request}", stream, None)]
    keys = [f"record {opening.fingerprint} {opening.occurrence}"]
    if opening.place and opening.occurrence == 1:
        keys.append(f"place {opening.place}")
    return [RetryKey(key, stream, opening.fingerprint) for key in keys]


def of_session(stream: str, request: str, files: Sequence[str]) -> list[RetryKey]:
    """Return a key for the request that opened a session, and one for each file that it loaded."""
    return [
        RetryKey(key, stream, None)
        for key in (f"request {request}", *(f"sheet {e}" for e in files))
    ]


def taken(transaction: Transaction, keys: Sequence[RetryKey]) -> dict[str, RetryKey]:
    sql = f"SELECT * FROM deal_keys WHERE key IN ({marks(keys)})"
    return {row[0]: RetryKey(*row) for row in transaction.rows(sql, *(each.key for each in keys))}


def add(transaction: Transaction, keys: Sequence[RetryKey]) -> None:
    transaction.insert("deal_keys", keys)


def adopt(transaction: Transaction, keys: Sequence[RetryKey]) -> None:
    """Add the keys that are free.

    If two logs imported one file, the first deal here keeps its key.
    """
    transaction.insert_new("deal_keys", keys)
