"""The signature on a dossier, and the sealed events inside it."""

import re
from typing import Any

from renonce.adapters.application.output import LARGEST_SIGNED_FILE
from renonce.adapters.errors import Damaged, NotVerified
from renonce.adapters.store import bundles, signing
from renonce.adapters.store.bundles import Bundle
from renonce.adapters.wording.terms import tr

_PURPOSE = b"renonce-dossier.1\n"
"""This is signed before the file's bytes, so that the signature is good for nothing else."""
_SIGNATURE = re.compile(
    rb"<!-- renonce-dossier\.1 key ([0-9a-f]{64}) signature ([0-9a-f]{128}) -->\n\Z"
)
_EMBEDDED = re.compile(rb'<script type="application/json" id="sealed-events">(.*?)</script>', re.S)


def signed(page: str, key: signing.Key) -> bytes:
    body = (page + "\n").encode()
    signature = signing.public(key).hex(), key.sign(_PURPOSE + body).hex()
    return body + "<!-- renonce-dossier.1 key {} signature {} -->\n".format(*signature).encode()


def opened(content: bytes) -> tuple[bytes, Bundle, list[str]]:
    """Check a dossier, and return its key, its deal, and the lineage of the log that wrote it."""
    if len(content) >= LARGEST_SIGNED_FILE:
        raise NotVerified(tr("A dossier is smaller than {n} MB.", n=LARGEST_SIGNED_FILE // 10**6))
    if not (found := _SIGNATURE.search(content, max(len(content) - 300, 0))):
        raise NotVerified(tr("That is not a whole Renonce dossier: its signature is missing."))
    body, key = content[: found.start()], bytes.fromhex(found[1].decode())
    if not signing.is_signed(key, bytes.fromhex(found[2].decode()), _PURPOSE + body):
        raise NotVerified(tr("The dossier does not match its signature: it was altered."))
    try:
        (embedded,) = _EMBEDDED.findall(body)
        sealed: dict[str, Any] = bundles.from_json(embedded)
        lineage = [*sealed.get("copied_from", ()), sealed["log"]]
        return key, bundles.read(sealed), list(map(str, lineage))
    except (*bundles.UNREADABLE, Damaged):
        raise NotVerified(tr("The events in the dossier do not match their seals.")) from None
