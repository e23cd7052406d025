"""A session with its incidents, as the doors see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.exchange import trust
from renonce.adapters.application.repository import StoredSession
from renonce.adapters.application.sessions.consulting import with_the_news
from renonce.adapters.errors import Damaged
from renonce.adapters.store import journal, lists, streams, titles
from renonce.adapters.store.database import SHORT_ID, Transaction
from renonce.adapters.wording.everyday import LEFT_OUT
from renonce.domain.events import Event
from renonce.domain.session.placing import Whereabouts, place
from renonce.domain.session.state import Session
from renonce.projections.session import agenda, ruled
from renonce.projections.session.agenda import Incident, Task
from renonce.projections.session.ruled import Ruled
from renonce.projections.trail import Recorded


@dataclass(frozen=True)
class Evening:
    id: str
    session: Session
    log: Sequence[Recorded]
    cases: Sequence[Case]
    incidents: Sequence[Incident]
    damaged: Sequence[Damaged] = ()
    """Its incidents that cannot be read. They do not hide the rest."""
    is_from_elsewhere: bool = False
    """So it may have rulings that were not sent with it."""
    shown: tuple[str | None, str | None] = (None, None)
    """Its name and its club, as an analyst sees them."""
    is_a_strangers: bool = False
    """It came from a key that is not accepted, and nobody here has worked in it."""

    @classmethod
    def read(cls, transaction: Transaction, stored: StoredSession) -> "Evening":
        cases, damaged = [], []
        for stream in streams.fetch(transaction, lists.of_a_session(transaction, stored.id)):
            try:
                cases.append(repository.case_of(stream.id, streams.read(transaction, stream)))
            except Damaged as damage:
                damaged.append(damage)
        incidents = [
            agenda.incident(stored.session, case.id or "", case.assessment, case.state)
            for case in (with_the_news(stored, each) for each in cases)
        ]
        log = stored.history.log
        is_from_elsewhere = log[0].origin not in journal.lineage(transaction)
        shown = titles.of_a_session(transaction, stored.history.deal)
        read = cls(
            stored.id, stored.session, log, cases, incidents, damaged, is_from_elsewhere, shown
        )
        if not trust.strangers_part(transaction, log):
            return read
        logs = {each.envelope.log for case in cases for each in case.log}
        return replace(read, is_a_strangers=logs.isdisjoint(journal.lineage(transaction)))

    @property
    def short_id(self) -> str:
        return self.id[-SHORT_ID:]

    @cached_property
    def ruled(self) -> list[Ruled]:
        """The rulings that the standings use."""
        return agenda.in_force(self.incidents)

    @property
    def to_key(self) -> list[Ruled]:
        return ruled.to_key(self.ruled)

    @cached_property
    def tasks(self) -> list[Task]:
        return agenda.tasks(self.incidents)

    @property
    def may_close(self) -> bool:
        is_waiting = any(each.keeps_it_open for each in self.tasks)
        return not (is_waiting or self.damaged or self.session.disputes)

    def case(self, id: str) -> Case:
        return next(each for each in self.cases if each.id == id)

    def called_before(self, whereabouts: Sequence[Event]) -> list[Case]:
        """The incidents that it has already at this board and table."""
        _, line = place(self.session, Whereabouts.told_by(whereabouts))
        found = (each for each in self.incidents if line and each.line is line and each.state)
        return [self.case(each.deal) for each in found]

    def entry(self, key: str | None) -> str | None:
        """A pair by its number, and a team by its name."""
        found = self.session.entries.get(key or "")
        return str(found.team) if found and found.team else key

    def without_names(self, cases: Sequence[Case]) -> "Evening":
        """For an analyst, given its cases as he may see them."""
        name, club = self.shown
        nameless = {"team": None, "players": ()}
        entries = {
            key: each.model_copy(update=nameless) for key, each in self.session.entries.items()
        }
        session = replace(self.session, name=name, club=club, entries=entries, history=[], files=[])
        session.disputes = [each.with_files_called(LEFT_OUT) for each in session.disputes]
        incidents = [
            replace(incident, assessment=case.assessment)
            for incident, case in zip(self.incidents, cases, strict=True)
        ]
        return replace(self, session=session, log=(), cases=cases, incidents=incidents)
