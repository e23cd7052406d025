"""A case is a deal as the doors see it, stored or not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from operator import attrgetter
from typing import Any, NamedTuple

from renonce.adapters.application import names
from renonce.adapters.store.database import dashed
from renonce.adapters.wording import calls, exchange
from renonce.adapters.wording import notes as wording
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import short_id, tr
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.judgements import awaits_a_fact
from renonce.domain.events import Event
from renonce.domain.values import ERASED
from renonce.projections import dates, procedure
from renonce.projections.incident import State, state
from renonce.projections.notes import NoteKind, Remark, notes
from renonce.projections.rows import Rows, rows
from renonce.projections.trail import Recorded, forked

_HOLD_UP_NO_RULING = (Remark.HAND_RECORD, Remark.SUITS_NOT_FOUND, Remark.LAST_CALL_NOT_JUDGED)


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
    """An import leaves this out, since it has no use for it."""
    as_of: datetime | None = None
    origin: str | None = None
    """This is the id of the log that opened it."""
    told: Any = None
    """This is its summary, if a worker has sent that in place of the deal."""
    titles: Mapping[tuple[str, str], str] | None = None
    """This maps each title's kind and wording to what an analyst sees. Only `load` sets it."""
    notices: Sequence[str] = ()
    """These say what a command did unasked, such as putting the call in a session."""

    def __reduce__(self) -> tuple[type["Case"], tuple[Any, ...]]:
        """Workers send one for each deal, and a dataclass's own way takes five times as long."""
        return Case, _FIELDS(self)

    @property
    def id(self) -> str | None:
        return self.stream and dashed(self.stream)

    @property
    def short_id(self) -> str | None:
        return self.stream and short_id(self.stream)

    @property
    def version(self) -> int | None:
        return len(self.assessment.deal.history) if self.stream else None

    @property
    def state(self) -> State | None:
        return state(self.assessment, self.as_of or datetime.now(UTC))

    @property
    def has_a_revoke(self) -> bool:
        """Whether it counts among the deals with a revoke, as no void or unreadable one does."""
        return bool(self.assessment.verdicts) and self._counts

    @property
    def has_an_irregularity(self) -> bool:
        """Whether it counts among the deals with an irregularity other than a revoke."""
        return bool(self.assessment.deal.irregularities.each) and self._counts

    @property
    def _counts(self) -> bool:
        return not self.error and self.state is not State.VOID

    @property
    def session(self) -> str | None:
        consulted = self.assessment.deal.proceedings.session_facts
        return consulted.session if consulted else None

    @property
    def versions(self) -> list[list[Recorded]]:
        """Return the versions that compete, in the same order in every log."""
        fork = forked(self.log) if self.assessment.deal.proceedings.diverged else None
        return [[self.log[n - 1] for n in story] for story in fork.versions] if fork else []

    @property
    def ours(self) -> int | None:
        """Return the number of the version written here, or else of the first to arrive."""
        here = datetime.min.replace(tzinfo=UTC)
        versions = self.versions
        came = [
            sorted(
                each.arrival.at if each.arrival else here
                for each in version
                if not all(each in other for other in versions)
            )
            for version in versions
        ]
        return came.index(min(came)) + 1 if came and came.count(min(came)) == 1 else None

    @property
    def missing(self) -> list[str]:
        """Return what a ruling is waiting for."""
        deal, several = self.assessment.deal, len(self.assessment.verdicts) > 1
        found = [text for kind, text in calls.notes(deal) if kind is NoteKind.MISSING]
        if found and awaits_a_fact(deal):
            return found
        found = [
            wording.note(each, among_several=several)
            for each in notes(self.assessment)
            if each.kind is NoteKind.MISSING and each.remark not in _HOLD_UP_NO_RULING
        ]
        return found or [tr(wording.REMARKS[Remark.RESULT])]

    @property
    def people(self) -> list[str]:
        """Return every name known in the deal, those of its authors included."""
        return [*names.people(self._events), *self._authors]

    @property
    def _events(self) -> Sequence[Event]:
        return [each.event for each in self.log] or self.assessment.deal.history

    @property
    def _authors(self) -> list[str]:
        return list(dict.fromkeys(each.envelope.by for each in self.log))

    def rows(self, times: Sequence[datetime] = (), also: Sequence[str] = ()) -> Rows:
        """Return the analysts' rows. `also` holds more names to keep out of them."""
        events, others = self._events, [*self._authors, *also]
        fields = list(names.fields(events))
        people = [*names.people_among(fields), *others]
        shown = names.for_rows(self.assessment.deal.setting.details, people)
        times = times or [each.envelope.at for each in self.log]
        found = rows(self.id or "", self.assessment, times, shown, self.origin)
        titles = names.titles(self.stream or "", events, fields, people)
        return {**found, "titles": titles}

    @property
    def notes(self) -> list[tuple[NoteKind, str]]:
        if self.error and not self.assessment.verdicts:
            return []
        doubt = _doubt_about(self.assessment.deal.setting.details.get("date"))
        return (
            [*self._notes_on_the_deal, (NoteKind.MISSING, doubt)]
            if doubt
            else self._notes_on_the_deal
        )

    @property
    def _notes_on_the_deal(self) -> list[tuple[NoteKind, str]]:
        several = len(self.assessment.verdicts) > 1
        found = [(n.kind, wording.note(n, among_several=several)) for n in notes(self.assessment)]
        for each in procedure.notes(self.assessment.deal, self.log, names.are_one_person):
            found.append((each.kind, wording.procedure_note(each)))
        if self.session:
            from renonce.adapters.wording import sessions  # It is slow to load.

            found += sessions.notes(self.assessment)
        found += calls.notes(self.assessment.deal)
        found += exchange.notes(self.versions)
        found += exchange.disagreements(self.log)
        return found


_FIELDS = attrgetter(*Case.__slots__)


def _doubt_about(date: str | None) -> str | None:
    """Question marks are how a file says that it has no date."""
    if date is None or date is ERASED or not names.words(date) or dates.iso_date(date):
        return None
    if readings := dates.readings(date):
        message = N_("The date: “{date}” may be {readings:or}. Write it with the year first.")
        return tr(message, date=date, readings=[str(each) for each in readings])
    return tr("The date: “{date}” cannot be read. Write it as 2026-03-14.", date=date)
