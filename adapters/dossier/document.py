"""Writing a dossier, and checking one with no database."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from renonce.adapters.application import repository
from renonce.adapters.application.deals import listing
from renonce.adapters.application.evidence import verifying
from renonce.adapters.application.evidence.anonymity import anonymous
from renonce.adapters.application.rulings.advising import advice_on
from renonce.adapters.errors import Damaged, NoAdvice, NotVerified
from renonce.adapters.pages import rendering
from renonce.adapters.pages.view import View
from renonce.adapters.store import forks, seals, signing, streams
from renonce.adapters.store.database import SHORT_ID, Database
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.slip import short_seal
from renonce.adapters.wording.terms import tr
from renonce.projections.equity import Solve

_PURPOSE = b"renonce-dossier.1\n"
"""Signed before the file's bytes, so that the signature is good for nothing else."""
_SIGNATURE = re.compile(
    rb"<!-- renonce-dossier\.1 key ([0-9a-f]{64}) signature ([0-9a-f]{128}) -->\n\Z"
)
_EMBEDDED = re.compile(rb'<script type="application/json" id="sealed-events">(.*?)</script>', re.S)


@dataclass(frozen=True)
class Options:
    anonymous: bool = False
    also_hide: Sequence[str] = ()
    standings: bool = True


@dataclass(frozen=True)
class Verified:
    stream: str
    version: int
    seal: bytes
    key: bytes

    def told(self, expected_key: str | None) -> list[str]:
        message = N_("The dossier is as it was signed: deal {deal}, version {n}, seal {seal}.")
        whole = tr(
            message, deal=self.stream[-SHORT_ID:], n=self.version, seal=short_seal(self.seal)
        )
        return [whole, verifying.signer(self.key, expected_key)]


def write(database: Database, name: str, options: Options, solve: Solve, key: signing.Key) -> bytes:
    with database.reading() as transaction:
        (stream,) = streams.fetch(transaction, [streams.find(transaction, name)])
        history = streams.opened(transaction, stream)
    case = repository.case_of(stream.id, history.log)
    others = listing.other_tables(database, case) if options.standings else []
    if options.anonymous:
        case = anonymous(case, options.also_hide)
    advice = None
    with suppress(NoAdvice):
        advice = advice_on(case, solve)
    # With its salt, a digest would confirm a guess at the name.
    texts = [] if options.anonymous else stream.texts
    sealed = {
        "log": database.id,
        "stream": stream.id,
        "events": forks.listed(history.links),
        "texts": [[text.digest, text.salt.hex(), text.value] for text in texts],
    }
    page = rendering.standalone(
        "dossier.html",
        rendering.STATIC / "replay.js",
        view=View(case, advice, others),
        sealed=sealed,
        made=datetime.now(UTC),
        key=signing.fingerprint(signing.public(key)),
        anonymous=options.anonymous,
    )
    body = (page + "\n").encode()
    signature = signing.public(key).hex(), key.sign(_PURPOSE + body).hex()
    return body + "<!-- renonce-dossier.1 key {} signature {} -->\n".format(*signature).encode()


def verify(content: bytes) -> Verified:
    if not (signed := _SIGNATURE.search(content, max(len(content) - 300, 0))):
        raise NotVerified(tr("That is not a whole Renonce dossier: its signature is missing."))
    body, key = content[: signed.start()], bytes.fromhex(signed[1].decode())
    if not signing.is_signed(key, bytes.fromhex(signed[2].decode()), _PURPOSE + body):
        raise NotVerified(tr("The dossier does not match its signature: it was altered."))
    try:
        (embedded,) = _EMBEDDED.findall(body)
        sealed = json.loads(embedded)
        links = forks.relinked(sealed["stream"], sealed["events"])
        if all(
            seals.digest(bytes.fromhex(salt), text) == digest
            for digest, salt, text in sealed["texts"]
        ):
            return Verified(sealed["stream"], len(links), links[-1].seal, key)
    except (ValueError, KeyError, TypeError, AttributeError, IndexError, Damaged):
        pass
    raise NotVerified(tr("The events in the dossier do not match their seals."))
