"""Writing stored deals out, and saying where a format loses part of a ruling."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals import checking
from renonce.adapters.application.summary import summary
from renonce.adapters.errors import Damaged, Refused
from renonce.adapters.formats.files import Progress, given
from renonce.adapters.formats.lin import writer as lin
from renonce.adapters.formats.pbn import writer as pbn
from renonce.adapters.formats.record import Unwritable, printable
from renonce.adapters.formats.table import writer as table
from renonce.adapters.store import copying, log_file, streams
from renonce.adapters.store.database import Database, Transaction
from renonce.adapters.wording import refusals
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
    """A deal left out of an export."""

    code = "left-out"


class Loss(Refused):
    """A deal written, that would not read back as it is."""

    code = "written-in-part"


class Unfaithful(Loss):
    """What is lost is a fact that the ruling rests on."""


def export(
    database: Database,
    form: Format,
    names: Sequence[str] = (),
    on_progress: Progress = lambda _: None,
) -> Iterator[str | Refused | Damaged]:
    """Text to write, with what went wrong in its place among it."""
    with database.reading() as transaction:
        if form is Format.LOG:
            if names:
                raise Refused(
                    tr("A log is exported whole, since its checkpoints cover all of it."),
                    code="log-is-whole",
                )
            yield from log_file.written(copying.parts(transaction))
            return
        cases = _named(transaction, names) if names else repository.every_case(transaction)
        yield {Format.PBN: pbn.HEADER, Format.TABLE: "notation en\n"}.get(form, "")
        for case in cases:
            if not names and isinstance(case, Case) and case.state is State.VOID:
                continue  # Read back, it would count again.
            yield from [case] if isinstance(case, Damaged) else written(case, form)
            on_progress(1)


def _named(transaction: Transaction, names: Sequence[str]) -> Iterator[Case | Damaged]:
    ids = {streams.find(transaction, name) for name in names}
    for stream in sorted(ids, key=lambda stream: streams.position(transaction, stream)):
        try:
            yield repository.case_of(stream, streams.read(transaction, stream))
        except Damaged as damage:
            yield damage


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
            "Deal {deal} is written, but its ruling will not be read back. "
            "Only `--format log` keeps it.",
            deal=case.short_id,
        )
        yield Loss(message)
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
