"""Writes stored deals out, and says where a format loses part of a ruling."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import partial

from renonce.adapters.application import checking, repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import Command, SomeDeals
from renonce.adapters.application.context import Context
from renonce.adapters.application.rights import Right
from renonce.adapters.application.scanning import scan
from renonce.adapters.application.summary import summary
from renonce.adapters.errors import Damaged, Refused
from renonce.adapters.formats import lin
from renonce.adapters.formats.files import Progress, memory_file
from renonce.adapters.formats.pbn import writer as pbn
from renonce.adapters.formats.record import Unwritable, printable
from renonce.adapters.formats.table import writer as table
from renonce.adapters.store import copying, streams
from renonce.adapters.store.database import Database, Transaction
from renonce.adapters.store.streams import Stream
from renonce.adapters.wording import refusals, remedies
from renonce.adapters.wording.language import speaking, spoken
from renonce.adapters.wording.terms import tr
from renonce.domain.refusal import Refusal, Why
from renonce.projections.incident import State


class ExportFormat(StrEnum):
    PBN = "pbn"
    LIN = "lin"
    TABLE = "table"
    LOG = "log"


class DealLeftOut(Refused):
    """A deal is left out of an export."""

    code = "left-out"


class WrittenInPart(Refused):
    """A deal is written, but would not read back the same."""

    code = "written-in-part"


class FactsLost(WrittenInPart):
    """A deal is written without a fact that its ruling rests on."""


_Written = Sequence[str | Refused | Damaged]
_RULED_ON = (
    "revokes", "irregularities", "choice", "turn", "restrictions", "queries",
    "penalty_cards", "table", "after_transfer",
)  # fmt: skip


def export(
    database: Database,
    form: ExportFormat,
    names: Sequence[str] = (),
    on_progress: Progress = lambda _: None,
) -> Iterator[str | Refused | Damaged]:
    """Yield the text to write, and an error for each deal that is not written whole."""
    if form is ExportFormat.LOG:
        yield from _whole_log(database, names)
        return
    pages = _named(database, form, names) if names else _every(database, form)
    yield {ExportFormat.PBN: pbn.HEADER, ExportFormat.TABLE: "notation en\n"}.get(form, "")
    for page in pages:
        for deal in page:
            yield from deal
        on_progress(len(page))


def _whole_log(database: Database, names: Sequence[str]) -> Iterator[str]:
    if names:
        message = tr("A log is exported whole, since its checkpoints cover all of it.")
        raise Refused(message, code="log-is-whole")
    with database.reading() as transaction:
        yield from copying.to_lines(copying.parts(transaction))


def _every(database: Database, form: ExportFormat) -> Iterator[list[_Written]]:
    """Write every deal but the void ones, which would count again if they were read back."""
    return scan(database, streams.deals_after, partial(_deal, form, void_too=False))


def _named(
    database: Database, form: ExportFormat, names: Sequence[str]
) -> Iterator[list[_Written]]:
    with database.reading() as transaction:
        ids = {streams.find(transaction, name) for name in names}
        in_order = sorted(ids, key=lambda stream: streams.position(transaction, stream))
        return iter([[_deal(form, transaction, each, void_too=True) for each in in_order]])


def _deal(
    form: ExportFormat, transaction: Transaction, stream: Stream | str, *, void_too: bool
) -> _Written:
    try:
        history = streams.opened(transaction, stream)
    except Damaged as damage:
        return [damage]
    case = repository.case_of(history.deal, history.log)
    return list(written(case, form)) if void_too or case.state is not State.VOID else []


def written(case: Case, form: ExportFormat) -> Iterator[str | Refused]:
    try:
        if case.error:
            raise Unwritable(case.error)
        if case.assessment.deal.proceedings.diverged:
            raise Unwritable(refusals.refusal(Refusal(Why.DEAL_HAS_DIVERGED)))
        text = {
            ExportFormat.PBN: pbn.write,
            ExportFormat.LIN: lin.write,
            ExportFormat.TABLE: table.write,
        }[form](case.assessment)
    except Unwritable as error:
        yield DealLeftOut(tr("Deal {deal} is left out. {cause}", deal=case.short_id, cause=error))
        return
    faithful = _reads_back(case, text)
    if not faithful and form is ExportFormat.PBN:
        text = pbn.write(case.assessment, full_record=True)
        faithful = _reads_back(case, text)
    yield printable(text)
    if case.assessment.deal.proceedings.ruling and form is not ExportFormat.TABLE:
        message = tr(
            "Deal {deal} is written, but its ruling will not be read back.",
            deal=case.short_id,
        )
        yield WrittenInPart(remedies.with_remedy(message, remedies.EXPORT_CASES.fill()))
    if form is ExportFormat.LIN and lin.changes_words(case.assessment.deal):
        message = tr(
            "Deal {deal} is written with a space for each bar in its text, or comma in a name.",
            deal=case.short_id,
        )
        yield WrittenInPart(message)
    if not faithful:
        message = tr(
            "Deal {deal} is written, but this format cannot hold all that its ruling rests on.",
            deal=case.short_id,
        )
        yield FactsLost(message)


def _reads_back(case: Case, text: str) -> bool:
    deal = case.assessment.deal
    if not (
        deal.evidence.suspects
        or deal.irregularities.each
        or deal.auction.calls
        or deal.proceedings.accounts
        or deal.attention.queries
        or deal.penalties.cards
        or deal.penalties.lead_option
        or deal.ending.claim
        or deal.cards.has_vague_cards
        or deal.setting.first_trick > 1
    ):
        return True
    with speaking(spoken.get()):
        again = list(checking.check([memory_file("export", text.encode())], deal.laws))
    return [_facts(each) for each in again if isinstance(each, Case)] == [_facts(case)]


def _facts(case: Case) -> list[object]:
    told: dict[str, object] = dict(summary(case))
    deal = case.assessment.deal
    reported = [each.occasion for each in deal.irregularities.each if each.is_reported]
    return [set(deal.setting.repairs), reported, *(told[key] for key in _RULED_ON)]


class Export(Command):
    """Write stored deals in a format, with an error for each that is not written whole."""

    right = Right.READ_NAMES
    format: ExportFormat
    deals: SomeDeals = ()

    def run(self, context: Context) -> Iterator[str | Refused | Damaged]:
        if self.format is ExportFormat.LOG:
            context.person.require(Right.KEEP_LOG)
        return export(context.database, self.format, self.deals, context.on_progress)
