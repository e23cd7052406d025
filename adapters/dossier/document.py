"""Writing a dossier, and checking one with no database."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from renonce.adapters.application import repository
from renonce.adapters.application.asking import Asked
from renonce.adapters.application.case import Case
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.evidence import anonymity, verifying
from renonce.adapters.application.people.rights import May
from renonce.adapters.application.results import DossierSummary, Signed
from renonce.adapters.application.rulings.advising import advice_on
from renonce.adapters.application.rulings.other_tables import OtherTables, other_tables
from renonce.adapters.application.sessions import report
from renonce.adapters.application.sessions import repository as sessions
from renonce.adapters.application.sessions.evening import Evening
from renonce.adapters.errors import Damaged, NoAdvice, NotVerified, UnknownSession
from renonce.adapters.pages import rendering
from renonce.adapters.pages.view import View
from renonce.adapters.store import forks, seals, signing, streams
from renonce.adapters.store.database import SHORT_ID, Database, Transaction, dashed
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.slip import short_seal
from renonce.adapters.wording.standings import METHODS, Table
from renonce.adapters.wording.terms import tr
from renonce.projections.equity import Solve

_PURPOSE = b"renonce-dossier.1\n"
"""Signed before the file's bytes, so that the signature is good for nothing else."""
_SIGNATURE = re.compile(
    rb"<!-- renonce-dossier\.1 key ([0-9a-f]{64}) signature ([0-9a-f]{128}) -->\n\Z"
)
_EMBEDDED = re.compile(rb'<script type="application/json" id="sealed-events">(.*?)</script>', re.S)


class WriteDossier(Asked):
    """The whole case as one signed HTML file."""

    right = May.READ_NAMES
    deal: str
    anonymous: bool = False
    hide: tuple[str, ...] = ()
    """More names to leave out of the free text. To give one is to ask for anonymity."""
    reviewed: bool = False
    """The writer has read the free text and labels, so an anonymous dossier keeps them."""
    standings: bool = True

    def run(self, desk: Desk) -> Signed:
        return _write(desk.database, self, desk.solver, signing.own_key())


@dataclass(frozen=True)
class Verified:
    stream: str
    version: int
    seal: bytes
    key: bytes
    key_checked: bool
    signer: str

    def summary(self) -> DossierSummary:
        return {
            "ok": True,
            "id": dashed(self.stream),
            "version": self.version,
            "seal": self.seal.hex(),
            "key": signing.fingerprint(self.key),
            "key_checked": self.key_checked,
        }

    def told(self) -> list[str]:
        message = N_("The dossier is as it was signed: deal {deal}, version {n}, seal {seal}.")
        whole = tr(
            message, deal=self.stream[-SHORT_ID:], n=self.version, seal=short_seal(self.seal)
        )
        return [whole, self.signer]


def _nameless(case: Case, asked: WriteDossier) -> tuple[Case, str, str]:
    """With what its reader is told, and what its writer is."""
    if asked.reviewed and anonymity.can_be_scrubbed(case):
        notice = tr("Names are left out. The writer has reviewed the free text and labels.")
        advice = tr("Only known names were looked for: read the file before you publish it.")
        return anonymity.scrubbed(case, asked.hide), notice, advice
    notice = tr("Names are left out, and so are all free text and labels, which may hold one.")
    if asked.reviewed:
        advice = tr("A name in this deal was erased, so it can no longer be looked for in them.")
    else:
        advice = tr("To keep them, read them and add --reviewed, with --hide for any other name.")
    return anonymity.anonymous(case), notice, advice


def _standings(transaction: Transaction, case: Case, *, nameless: bool) -> tuple[Table, str] | None:
    """With how they were worked out."""
    if not case.session:
        return None
    try:
        evening = Evening.read(transaction, sessions.load(transaction, case.session))
    except (UnknownSession, Damaged):
        return None  # The case stands without its session.
    if nameless:
        evening = evening.without_names(evening.cases)
    table = report.around_ruling(evening, case.id or "")
    return (table, tr(METHODS[evening.session.scoring])) if table else None


def _write(database: Database, asked: WriteDossier, solve: Solve, key: signing.Key) -> Signed:
    nameless = asked.anonymous or asked.reviewed or bool(asked.hide)
    with database.reading() as transaction:
        (stream,) = streams.fetch(transaction, [streams.find(transaction, asked.deal)])
        history = streams.opened(transaction, stream)
        case = repository.case_of(stream.id, history.log)
        standings = _standings(transaction, case, nameless=nameless) if asked.standings else None
    others = other_tables(database, case) if asked.standings else OtherTables()
    notice = caution = ""
    if nameless:
        case, notice, remedy = _nameless(case, asked)
        caution = f"{notice} {remedy}"
    advice = None
    with suppress(NoAdvice):
        advice = advice_on(case, solve)
    # With its salt, a digest would confirm a guess at the name.
    texts = [] if nameless else stream.texts
    sealed = {
        "log": database.id,
        "stream": stream.id,
        "events": forks.listed(history.links),
        "texts": [[text.digest, text.salt.hex(), text.value] for text in texts],
    }
    fingerprint = signing.fingerprint(signing.public(key))
    page = rendering.standalone(
        "dossier.html",
        rendering.STATIC / "replay.js",
        view=View(case, advice, others),
        standings=standings,
        sealed=sealed,
        made=datetime.now(UTC),
        key=fingerprint,
        notice=notice,
    )
    body = (page + "\n").encode()
    signature = signing.public(key).hex(), key.sign(_PURPOSE + body).hex()
    last_line = "<!-- renonce-dossier.1 key {} signature {} -->\n".format(*signature)
    return Signed(body + last_line.encode(), fingerprint, caution)


def verify(content: bytes, expected_key: str | None = None) -> Verified:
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
            checked, signer = bool(expected_key), verifying.signer(key, expected_key)
            return Verified(sealed["stream"], len(links), links[-1].seal, key, checked, signer)
    except (ValueError, KeyError, TypeError, AttributeError, IndexError, Damaged):
        pass
    raise NotVerified(tr("The events in the dossier do not match their seals."))
