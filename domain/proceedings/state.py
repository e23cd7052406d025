"""The proceedings so far. `evolve` never refuses, so whatever was stored is always shown."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from renonce.domain import rulings as r
from renonce.domain.disputes import AccountAdopted, AccountGiven, Witness
from renonce.domain.events import (
    Event,
    FactsFound,
    QuestionAnswered,
    SessionConsulted,
    StatementGiven,
)
from renonce.domain.laws import law92, law93

RulingEvent = r.RulingGiven | r.RulingAmended | r.AppealEnded


@dataclass(frozen=True, slots=True)
class Appeal:
    version: int
    lodged: r.AppealLodged
    level: int
    late: bool
    ended: r.AppealEnded | None = None
    heard_by: r.Body | None = None


@dataclass(slots=True, eq=False)
class Proceedings:
    """What has been said and decided about a deal. Replaying never refuses an event."""

    rulings: list[RulingEvent] = field(default_factory=list)
    in_force: int | None = None
    """The version of the event that gave the ruling in force."""
    sanctions: list[r.SidePenalised] = field(default_factory=list)
    posted: r.ScoresPosted | None = None
    has_rival_postings: bool = False
    appeals: list[Appeal] = field(default_factory=list)
    last_outcome: r.Outcome | None = None
    """The outcome of the last appeal heard since the director last ruled."""
    answers: dict[str, str] = field(default_factory=dict)
    """The director's answers that no other event states, by the key of the question."""
    statements: list[StatementGiven] = field(default_factory=list)
    findings: list[FactsFound] = field(default_factory=list)
    polls: list[r.PollTaken] = field(default_factory=list)
    accounts: dict[Witness, list[Event]] = field(default_factory=dict)
    adopted: AccountAdopted | None = None
    voided: int | None = None
    """The version of the event that made the deal void."""
    consulted: SessionConsulted | None = None
    diverged: bool = False

    @property
    def rulings_given(self) -> list[tuple[Event, r.Ruling]]:
        return [(event, event.ruling) for event in self.rulings if event.ruling]

    @property
    def rulings_to_show(self) -> list[tuple[Event, r.Ruling]]:
        """The rulings given, or none while two logs' versions of the deal compete."""
        return [] if self.diverged else self.rulings_given

    @property
    def ruling(self) -> r.Ruling | None:
        return self.rulings[-1].ruling if self.rulings and not self.diverged else None

    @property
    def pending_appeals(self) -> list[Appeal]:
        return [each for each in self.appeals if not each.ended]

    @property
    def pending_appeal(self) -> Appeal | None:
        return next(iter(self.pending_appeals), None)

    @property
    def last_heard(self) -> Appeal | None:
        return next((each for each in reversed(self.appeals) if each.heard_by), None)

    @property
    def next_level(self) -> int:
        return self.last_heard.level + 1 if self.last_heard else 1

    @property
    def appeal_deadline(self) -> datetime | None:
        return self._deadline(self.next_level)

    def is_late(self, appeal: r.AppealDetails, level: int) -> bool:
        return law92.lateness(appeal.at, self._deadline(level)) is not None

    def _deadline(self, level: int) -> datetime | None:
        below = [each.ended for each in self.appeals if each.heard_by and each.level < level]
        return law92.deadline_after(self.posted, below[-1] if below else None)

    def body_of(self, hearing: r.Hearing) -> r.Body:
        """Return the body that hears the pending appeal. By default Law 93 decides."""
        level = self.pending_appeal.level if self.pending_appeal else 1
        below = [each.heard_by for each in self.appeals if each.heard_by and each.level < level]
        return hearing.heard_by or law93.next_body(below[-1] if below else None)

    def evolve(self, version: int, event: Event) -> None:
        match event:
            case r.RulingGiven() | r.RulingAmended():
                self.rulings.append(event)
                self.in_force, self.last_outcome = version, None
            case r.AppealLodged():
                level = event.level or self.next_level
                self.appeals.append(Appeal(version, event, level, self.is_late(event, level)))
            case r.AppealEnded():
                self._end_appeal(version, event)
            case r.ScoresPosted():
                self.posted = event
            case r.SidePenalised():
                self.sanctions.append(event)
            case r.PollTaken():
                self.polls.append(event)
            case QuestionAnswered():
                self.answers[event.key] = event.answer
            case StatementGiven():
                self.statements.append(event)
            case FactsFound():
                self.findings.append(event)
            case AccountGiven():
                self.accounts.setdefault(event.by, []).extend(event.events)
            case AccountAdopted():
                self.adopted = event
            case r.DealVoided():
                self.voided = version
            case r.DealRestored():
                self.voided = None
            case SessionConsulted():
                self.consulted = event
            case r.SetAside(for_now=True):
                self.diverged = True
            case r.SetAside(is_a_posting=True):
                self.has_rival_postings = True
            case r.SetAside() | r.DivergenceSettled():
                pass  # The merge has already chosen which events are replayed.
            case _:
                raise NotImplementedError(type(event))

    def _end_appeal(self, version: int, event: r.AppealEnded) -> None:
        body = None if event.outcome is r.Outcome.WITHDRAWN else self.body_of(event)
        self.appeals = [
            replace(each, ended=event, heard_by=body)
            if each.version in (event.appeal, event.cross_appeal)
            else each
            for each in self.appeals
        ]
        if event.ruling:
            self.rulings.append(event)
            self.in_force = version
        if event.outcome is not r.Outcome.WITHDRAWN:
            self.last_outcome = event.outcome
        if event.penalties_lifted:
            self.sanctions = []
