"""Writing a dossier, and checking one with no database."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from renonce.adapters.application import anonymity, repository, session_report, verification
from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import Anonymous, Command, DealName
from renonce.adapters.application.context import Context
from renonce.adapters.application.equity import advice_on, other_tables
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.repository import StoredSession
from renonce.adapters.application.rights import Right
from renonce.adapters.application.standings import SessionOverview
from renonce.adapters.application.summary import DossierSummary, Signed
from renonce.adapters.errors import Damaged, NoAdvice, UnknownSession
from renonce.adapters.pages import rendering
from renonce.adapters.pages.deals import DealView
from renonce.adapters.store import journal, parcel, signing, streams
from renonce.adapters.store.database import Database, Transaction, dashed
from renonce.adapters.wording import remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.slip import short_seal
from renonce.adapters.wording.standings import StandingsTable
from renonce.adapters.wording.terms import short_id, tr
from renonce.domain.laws.law78 import OtherTables
from renonce.projections.equity import Solve


class WriteDossier(Command):
    """Write the whole case as one signed HTML file. `hide` and `reviewed` imply `anonymous`."""

    right = Right.READ_NAMES
    deal: DealName
    anonymous: Anonymous = False
    hide: Annotated[
        tuple[str, ...], Help(N_("Another name to leave out of the free text."), metavar="NAME")
    ] = ()
    reviewed: Annotated[
        bool, Help(N_("Leave out names, but keep the texts: you have read them."))
    ] = False
    standings: Annotated[bool, Help(N_("Show matchpoints, IMPs and standings."))] = True

    def run(self, context: Context) -> Signed:
        return _write(context.database, self, context.solver, signing.own_key())


@dataclass(frozen=True)
class VerifiedDossier:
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
        whole = tr(message, deal=short_id(self.stream), n=self.version, seal=short_seal(self.seal))
        return [whole, self.signer]


def _anonymised(case: Case, command: WriteDossier) -> tuple[Case, str, str]:
    """Return the case without names, a notice for its reader and a caution for its writer."""
    if command.reviewed and anonymity.can_be_scrubbed(case):
        notice = tr("Names are left out. The writer has reviewed the free text and labels.")
        advice = tr("Only known names were looked for: read the file before you publish it.")
        return anonymity.scrubbed(case, command.hide), notice, f"{notice} {advice}"
    notice = tr("Names are left out, and so are all free text and labels, which may hold one.")
    if command.reviewed:
        advice = tr("A name in this deal was erased, so it can no longer be looked for in them.")
        caution = f"{notice} {advice}"
    else:
        caution = remedies.with_remedy(notice, remedies.REVIEW_THE_TEXTS.fill())
    return anonymity.anonymous(case), notice, caution


def _standings(
    transaction: Transaction, case: Case, *, anonymous: bool
) -> tuple[StandingsTable, str] | None:
    """Return the standings around the ruling, and how they were worked out."""
    if not case.session:
        return None
    try:
        overview = SessionOverview.read(transaction, StoredSession.load(transaction, case.session))
    except (UnknownSession, Damaged):
        return None  # The case stands without its session.
    if anonymous:
        overview = overview.without_names(overview.cases)
    return session_report.around_ruling(overview, case.id or "")


def _write(database: Database, command: WriteDossier, solve: Solve, key: signing.Key) -> Signed:
    anonymous = command.anonymous or command.reviewed or bool(command.hide)
    with database.reading() as transaction:
        (stream,) = streams.fetch(transaction, [streams.find(transaction, command.deal)])
        history = streams.opened(transaction, stream)
        *copied_from, log = journal.lineage(transaction)
        bundle = parcel.bundle_of(transaction, history, anonymous=anonymous)
        case = repository.case_of(stream.id, journal.with_arrivals(transaction, history))
        standings = (
            _standings(transaction, case, anonymous=anonymous) if command.standings else None
        )
    sealed = {"log": log, "copied_from": copied_from, **bundle.written()}
    others = other_tables(database, case) if command.standings else OtherTables()
    notice = caution = ""
    if anonymous:
        case, notice, caution = _anonymised(case, command)
    else:
        case = anonymity.with_withheld_texts_marked(database, case)
    advice = None
    with suppress(NoAdvice):
        advice = advice_on(case, solve)
    fingerprint = signing.fingerprint(signing.public(key))
    page = rendering.standalone(
        "dossier.html",
        rendering.STATIC / "replay.js",
        view=DealView(case, advice, others),
        standings=standings,
        sealed=sealed,
        made=datetime.now(UTC),
        key=fingerprint,
        notice=notice,
    )
    return Signed(verification.sign_dossier(page, key), fingerprint, caution)


def verify(content: bytes, expected_key: str | None = None) -> VerifiedDossier:
    key, deal, _ = verification.open_dossier(content)
    checked = bool(expected_key)
    signer = verification.check_signer(signing.fingerprint(key), expected_key)
    return VerifiedDossier(deal.stream, len(deal.links), deal.links[-1].seal, key, checked, signer)
