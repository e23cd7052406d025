"""A deal as the front ends see it, stored or not."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from renonce.adapters.application.evidence import names
from renonce.adapters.store.database import SHORT_ID, dashed
from renonce.adapters.wording import notes as wording
from renonce.adapters.wording.procedure import note as procedure_note
from renonce.adapters.wording.terms import tr
from renonce.domain.deal.assessment import Assessment
from renonce.projections import procedure
from renonce.projections.incident import State, state
from renonce.projections.notes import Kind, Remark, notes
from renonce.projections.rows import Rows, rows
from renonce.projections.trail import Recorded


class Source(NamedTuple):
    file: str
    line: int


@dataclass(frozen=True, slots=True)
class Case:
    assessment: Assessment
    stream: str | None = None
    source: Source | None = None
    error: str | None = None
    log: Sequence[Recorded] = ()
    """Left out by an import, which has no use for it."""
    as_of: datetime | None = None

    @property
    def id(self) -> str | None:
        return self.stream and dashed(self.stream)

    @property
    def short_id(self) -> str | None:
        return self.stream and self.stream[-SHORT_ID:]

    @property
    def version(self) -> int | None:
        return len(self.assessment.deal.history) if self.stream else None

    @property
    def state(self) -> State | None:
        return state(self.assessment, self.as_of or datetime.now(UTC))

    @property
    def missing(self) -> list[str]:
        return [text for kind, text in self.notes if kind is Kind.MISSING] or [
            tr(wording.REMARKS[Remark.RESULT])
        ]

    def rows(self, times: Sequence[datetime] = ()) -> Rows:
        return rows(self.id or "", self.assessment, times or [e.envelope.at for e in self.log])

    @property
    def notes(self) -> list[tuple[Kind, str]]:
        if self.error and not self.assessment.verdicts:
            return []
        several = len(self.assessment.verdicts) > 1
        found = [(n.kind, wording.note(n, among_several=several)) for n in notes(self.assessment)]
        for each in procedure.notes(self.assessment.deal, self.log, names.are_one_person):
            found.append((each.kind, procedure_note(each)))
        return found
