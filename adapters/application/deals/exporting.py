"""Writes stored deals out, and says where a format loses part of a ruling."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import partial

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals import checking
from renonce.adapters.application.summary import summary
from renonce.adapters.application.sweeping import sweep
from renonce.adapters.errors import Damaged, Refused
from renonce.adapters.formats import lin
from renonce.adapters.formats.files import Progress, given
from renonce.adapters.formats.pbn import writer as pbn
from renonce.adapters.formats.record import Unwritable, printable
from renonce.adapters.formats.table import writer as table
from renonce.adapters.store import copying, log_file, streams
from renonce.adapters.store.database import Database, Transaction
from renonce.adapters.store.streams import Stream
from renonce.adapters.wording import refusals, remedies
from renonce.adapters.wording.language import speaking, spoken
from renonce.adapters.wording.terms import tr
from renonce.domain.refusal import Refusal, Why
from renonce.projections.incident import State


class Format(StrEnum):
    PBN = "pbn"
    LIN = "lin"
    TABLE = "table"
    LOG = "log"


class Omitted(Refused):
    """A deal is left out of an export."""

    code = "left-out"


class Loss(Refused):
    """A deal is written, but would not read back the same."""

    code = "written-in-part"


class Unfaithful(Loss):
    """A deal is written without a fact that its ruling rests on."""


_Written = Sequence[str | Refused | Damaged]


def export(
    database: Database,
    form: Format,
    names: Sequence[str] = (),
    on_progress: Progress = lambda _: None,
) -> Iterator[str | Refused | Damaged]:
    """Yield the text to write, and an error for each deal that is not written whole."""
    if form is Format.LOG:
        yield from _whole_log(database, names)
        return
    pages = _named(database, form, names) if names else _every(database, form)
    yield {Format.PBN: pbn.HEADER, Format.TABLE: "notation en\n"}.get(form, "")
    for page in pages:
        for deal in page:
            yield from deal
        on_progress(len(page))


def _whole_log(database: Database, names: Sequence[str]) -> Iterator[str]:
    if names:
        message = tr("A log is exported whole, since its checkpoints cover all of it.")
        raise Refused(message, code="log-is-whole")
    with database.reading() as transaction:
        yield from log_file.written(copying.parts(transaction))


def _every(database: Database, form: Format) -> Iterator[list[_Written]]:
    """Write every deal but the void ones, which would count again if they were read back."""
    return sweep(database, streams.deals_after, partial(_deal, form, void_too=False))


def _named(database: Database, form: Format, names: Sequence[str]) -> Iterator[list[_Written]]:
    with database.reading() as transaction:
        ids = {streams.find(transaction, name) for name in names}
        in_order = sorted(ids, key=lambda stream: streams.position(transaction, stream))
        return iter([[_deal(form, transaction, each, void_too=True) for each in in_order]])


def _deal(
    form: Format, transaction: Transaction, stream: Stream | str, *, void_too: bool
) -> _Written:
    try:
        history = streams.opened(transaction, stream)
    except Damaged as damage:
        return [damage]
    case = repository.case_of(history.deal, history.log)
    return list(written(case, form)) if void_too or case.state is not State.VOID else []


def written(case: Case, form: Format) -> Iterator[str | Refused]:
    try:
        if case.error:
            raise Unwritable(case.error)
        if case.assessment.deal.proceedings.diverged:
            raise Unwritable(refusals.refusal(Refusal(Why.DEAL_HAS_DIVERGED)))
        text = {Format.PBN: pbn.write, Format.LIN: lin.write, Format.TABLE: table.write}[form](
            case.assessment
        )
    except Unwritable as error:
        yield Omitted(tr("Deal {deal} is left out. {cause}", deal=case.short_id, cause=error))
        return
    faithful = _reads_back(case, text)
    if not faithful and form is Format.PBN:
        text = pbn.write(case.assessment, full_record=True)
        faithful = _reads_back(case, text)
    yield printable(text)
    if case.assessment.deal.proceedings.ruling and form is not Format.TABLE:
        message = tr(
            "Deal {deal} is written, but its ruling will not be read back.",
            deal=case.short_id,
        )
        yield Loss(remedies.with_remedy(message, remedies.EXPORT_CASES.fill()))
    if form is Format.LIN and lin.changes_words(case.assessment.deal):
        message = tr(
            "Deal {deal} is written with a space for each bar in its text, or comma in a name.",
            deal=case.short_id,
        )
        yield Loss(message)
    if not faithful:
        message = tr(
            "Deal {deal} is written, but this format cannot hold all that its ruling rests on.",
            deal=case.short_id,
        )
        yield Unfaithful(message)


def _reads_back(case: Case, text: str) -> bool:
    deal = case.assessment.deal
    if not (
        deal.evidence.lapses
        or deal.proceedings.accounts
        or deal.attention.queries
        or deal.penalties.cards
        or deal.cards.has_vague_cards
        or deal.setting.first_trick > 1
    ):
        return True
    with speaking(spoken.get()):
        again = list(checking.check([given("export", text.encode())], deal.laws))
    return [_facts(each) for each in again if isinstance(each, Case)] == [_facts(case)]


def _facts(case: Case) -> list[object]:
    told: dict[str, object] = dict(summary(case))
    keys = ("revokes", "queries", "penalty_cards", "table", "after_transfer")
    return [set(case.assessment.deal.setting.repairs), *(told[key] for key in keys)]
