"""Rules on the deals in files without storing anything, in worker processes if the files are large.

Each worker opens the files for itself, since sending it a deal would cost as much as reading one.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from typing import TypeVar

from renonce.adapters.application import workers
from renonce.adapters.application.case import Case, Source
from renonce.adapters.application.deciding import unopened
from renonce.adapters.application.summary import summary
from renonce.adapters.errors import CannotOpen
from renonce.adapters.formats.files import File, PassedOver, Progress
from renonce.adapters.formats.reading import CaseFile, PendingRecord, ScoringFile, read
from renonce.adapters.formats.record import DealRecord
from renonce.adapters.wording import refusals, remedies
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet
from renonce.domain.deal.assessment import Assessment, assess
from renonce.domain.deal.decider import decide
from renonce.domain.deal.state import Deal
from renonce.domain.events import TravellerNoted
from renonce.domain.refusal import Refusal

T = TypeVar("T")
LARGE_INPUT = 2_000_000
"""Fewer bytes than this are read in less time than a worker takes to start."""
_BATCH = 20
"""This many deals go through each stage together, which keeps its code in the processor's cache."""


class Abridger:
    """Leaves out the cards of a lawful deal, which cost more to send than to read."""

    def __init__(self, *, summarised: bool = False) -> None:
        self.summarised = summarised
        self.empty: Assessment | None = Assessment(Deal()) if summarised else None

    def __call__(self, case: Case) -> Case:
        if self.summarised and self.empty:
            return Case(self.empty, case.stream, case.source, case.error, told=summary(case))
        if self.empty is None:  # The first may be the only one, and is then shown whole.
            self.empty = Assessment(Deal())
        elif not (case.assessment.verdicts or case.assessment.deal.irregularities.each):
            return Case(self.empty, case.stream, case.source, case.error)
        return case


def check(
    files: Sequence[File],
    laws: RuleSet,
    on_progress: Progress = lambda _: None,
    *,
    use_workers: bool = False,
    summarised: bool = False,
) -> Iterator[Case | PassedOver]:
    """Yield a case for each deal, in file order.

    If `use_workers` is set, large files are read by workers, which send each lawful deal
    without its cards. If `summarised` is set too, they send only the summary of every deal.
    """
    count = worker_count(files) if use_workers else 0
    if not count:
        return _check(files, laws, on_progress)
    abridge = Abridger(summarised=summarised)
    jobs = [
        partial(_check_in_a_worker, abridge, files, laws, first, count) for first in range(count)
    ]
    return workers.in_turn(jobs, on_progress)


def _check_in_a_worker(
    abridge: Abridger,
    files: Sequence[File],
    laws: RuleSet,
    first: int,
    step: int,
    on_progress: Progress,
) -> Iterator[Case | PassedOver]:
    for each in _check(files, laws, on_progress, first, step):
        yield abridge(each) if isinstance(each, Case) else each


def _check(
    files: Sequence[File], laws: RuleSet, on_progress: Progress, first: int = 0, step: int = 1
) -> Iterator[Case | PassedOver]:
    blank = unopened(laws)
    for place, found in read_part(files, on_progress, first, step):
        if isinstance(found, CaseFile):
            message = tr("{path} holds stored cases.", path=found.file.name)
            error = CannotOpen(message, code="is-a-log", remedy=remedies.IMPORT.fill())
            yield PassedOver(error, files[place].named)
        elif isinstance(found, ScoringFile):
            message = tr("{path} is a scoring file, with no play to check.", path=found.name)
            yield PassedOver(CannotOpen(message, remedy=remedies.IMPORT.fill()), found.named)
        elif isinstance(found, PassedOver):
            yield found
        else:
            yield from [case for _, case in check_batch(found, blank)]


def deals_only(found: Iterable[T | PassedOver]) -> Iterator[T]:
    """Leave out the files that were passed over, but raise the error of one that was named."""
    for each in found:
        if not isinstance(each, PassedOver):
            yield each
        elif each.named:
            raise each.error


def check_batch(batch: Sequence[PendingRecord], blank: Deal) -> list[tuple[DealRecord, Case]]:
    records = [(each.record(), each.file) for each in batch]
    return [(record, _case(record, file, blank)) for record, file in records]


def _case(record: DealRecord, file: str, blank: Deal) -> Case:
    line, cause = record.line, ""
    try:
        deal = decide(blank, record.commands).deal
        if record.error is None:
            return Case(_assessed(deal, record), source=Source(file, line))
        line = record.error.line or line
        cause = remedies.with_remedy(str(record.error), record.error.remedy)
    except Refusal as refusal:
        line, cause = record.lines[refusal.position], refusals.refusal(refusal)
    error = tr("{file}, line {line}: {cause}", file=file, line=line, cause=cause)
    return Case(Assessment(blank), source=Source(file, line), error=error)


def _assessed(deal: Deal, record: DealRecord) -> Assessment:
    assessment = assess(deal)
    if record.other_tables and (scores := record.other_tables(assessment)):
        return assess(decide(deal, [TravellerNoted(scores=scores)]).deal)
    return assessment


def worker_count(files: Sequence[File]) -> int:
    """Return how many workers these files can keep busy, which may be none."""
    large = sum(file.size for file in files) >= LARGE_INPUT
    if large and workers.cores() > 1 and all(file.on_disk or file.in_memory for file in files):
        return min(workers.cores(), workers.MOST)
    return 0


def read_part(
    files: Sequence[File], on_progress: Progress, first: int = 0, step: int = 1
) -> Iterator[tuple[int, list[PendingRecord] | CaseFile | ScoringFile | PassedOver]]:
    """Yield one worker's part of what the files hold, each with the number of its file."""
    everything = (
        (place, found) for place, file in enumerate(files) for found in read(file, on_progress)
    )
    for _, alike in groupby(islice(everything, first, None, step), _page):
        for place, found in alike:
            if isinstance(found, PendingRecord):
                more = [
                    each for _, each in islice(alike, _BATCH - 1) if isinstance(each, PendingRecord)
                ]
                yield place, [found, *more]
            else:
                yield place, found


def _page(
    placed: tuple[int, PendingRecord | CaseFile | ScoringFile | PassedOver],
) -> tuple[int, str, int] | None:
    place, found = placed
    return (place, found.file, found.page) if isinstance(found, PendingRecord) else None
