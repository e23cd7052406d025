"""A deal as the front ends see it, stored or not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from renonce.adapters.store.database import SHORT_ID
from renonce.adapters.wording import notes as wording
from renonce.projections.notes import Kind, notes
from renonce.projections.trail import Recorded
from renonce.projections.transfer import Assessment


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

    @property
    def id(self) -> str | None:
        each = self.stream
        return each and f"{each[:8]}-{each[8:12]}-{each[12:16]}-{each[16:20]}-{each[20:]}"

    @property
    def short_id(self) -> str | None:
        return self.stream and self.stream[-SHORT_ID:]

    @property
    def version(self) -> int | None:
        return len(self.assessment.deal.history) if self.stream else None

    @property
    def notes(self) -> list[tuple[Kind, str]]:
        if self.error and not self.assessment.verdicts:
            return []
        several = len(self.assessment.verdicts) > 1
        return [(n.kind, wording.note(n, among_several=several)) for n in notes(self.assessment)]
