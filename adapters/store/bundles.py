"""One deal or session as it travels: its sealed events, and whichever texts go with them."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple
from uuid import UUID

from renonce.adapters.errors import Refused
from renonce.adapters.store import journal, seals
from renonce.adapters.store.database import Transaction
from renonce.adapters.store.history import History
from renonce.adapters.store.seals import KeptText, Link
from renonce.adapters.store.streams import digests_in
from renonce.adapters.wording.terms import tr

MOST_BRACKETS = 2_000_000
"""The most lists and objects in one piece of JSON. An empty one takes 70 bytes of memory."""


class Sender(NamedTuple):
    lineage: list[str]
    """The ids of the logs that the sender's is a copy of, and then its own."""
    key: str | None = None
    """The fingerprint of the key that signed the file."""


class Bundle(NamedTuple):
    stream: str
    origin: str
    links: list[Link]
    texts: list[KeptText]
    erased: list[str]
    """The digests of the texts that the sender has erased."""

    @property
    def size(self) -> int:
        events = sum(len(link.row.state) for link in self.links)
        return events + sum(len(text.value) for text in self.texts) + 64 * len(self.erased)

    def written(self) -> dict[str, object]:
        return {
            "stream": self.stream,
            "origin": self.origin,
            "events": seals.listed(self.links),
            "texts": [[text.digest, text.salt.hex(), text.value] for text in self.texts],
            "erased": self.erased,
        }


def of(transaction: Transaction, history: History, *, anonymous: bool = False) -> Bundle:
    """Bundle a history.

    An anonymous bundle has no salts either, since with one a digest would confirm a guess at a
    name.
    """
    missing = set(digests_in(link.row for link in history.links)) - history.texts.keys()
    absent = journal.absent(transaction, missing)
    erased = sorted(digest for digest, why in absent.items() if why == journal.ERASED)
    texts = [] if anonymous else list(history.texts.values())
    return Bundle(history.deal, history.log[0].origin or "", history.links, texts, erased)


def from_json(text: bytes) -> Any:
    if text.count(b"[") + text.count(b"{") > MOST_BRACKETS:
        message = tr("One case holds more than {n} lists and objects.", n=MOST_BRACKETS)
        raise Refused(message, code="too-large")
    return json.loads(text)


def read(written: Mapping[str, Any]) -> Bundle:
    """Parse a bundle and check every seal and text.

    Raise one of `UNREADABLE` if it is no bundle.
    """
    stream = UUID(written["stream"]).hex
    links = seals.relinked(stream, written["events"])
    texts = [KeptText(stream, d, bytes.fromhex(salt), text) for d, salt, text in written["texts"]]
    is_true = all(seals.digest(each.salt, each.value) == each.digest for each in texts)
    if not links or not is_true or stream == journal.STREAM:
        raise ValueError(stream)
    # A dossier of release 0.1 names only its log, which had opened every deal that it held.
    origin = str(UUID(written.get("origin") or written["log"]))
    return Bundle(stream, origin, links, texts, list(map(str, written.get("erased", ()))))


UNREADABLE = (ValueError, KeyError, TypeError, AttributeError, IndexError, RecursionError)
