"""The proceedings so far. `evolve` never refuses, so whatever was stored is always shown."""

from dataclasses import dataclass, field, replace

from renonce.domain import rulings as r
from renonce.domain.events import Event, FactsFound, StatementGiven
from renonce.domain.laws import law92

Ruled = r.RulingGiven | r.RulingAmended | r.AppealEnded
EVENTS = frozenset({*r.DECISIONS, r.SidePenalised, r.PollTaken, StatementGiven, FactsFound})


@dataclass(frozen=True, slots=True)
class Appeal:
    version: int
    lodged: r.AppealLodged
    level: int
    late: bool
    ended: r.AppealEnded | None = None


@dataclass(slots=True, eq=False)
class Proceedings:
    rulings: list[Ruled] = field(default_factory=list)
    in_force: int | None = None
    """The version of the event that gave the ruling in force."""
    sanctions: list[r.SidePenalised] = field(default_factory=list)
    posted: r.ScoresPosted | None = None
    appeals: list[Appeal] = field(default_factory=list)
    last_outcome: r.Outcome | None = None
    """Of an appeal heard since the director last ruled."""
    statements: list[StatementGiven] = field(default_factory=list)
    findings: list[FactsFound] = field(default_factory=list)
    polls: list[r.PollTaken] = field(default_factory=list)

    @property
    def rulings_given(self) -> list[tuple[Event, r.Ruling]]:
        return [(event, event.ruling) for event in self.rulings if event.ruling]

    @property
    def ruling(self) -> r.Ruling | None:
        return self.rulings[-1].ruling if self.rulings else None

    @property
    def pending_appeal(self) -> Appeal | None:
        return next((each for each in self.appeals if not each.ended), None)

    @property
    def appeals_heard(self) -> int:
        outcomes = [each.ended.outcome for each in self.appeals if each.ended]
        return len(outcomes) - outcomes.count(r.Outcome.WITHDRAWN)

    def is_late(self, appeal: r.AppealDetails) -> bool:
        return law92.is_late(appeal.at, self.posted, self.appeals_heard)

    def evolve(self, version: int, event: Event) -> None:
        match event:
            case r.RulingGiven() | r.RulingAmended():
                self.rulings.append(event)
                self.in_force, self.last_outcome = version, None
            case r.AppealLodged():
                level = self.appeals_heard + 1
                self.appeals.append(Appeal(version, event, level, self.is_late(event)))
            case r.AppealEnded():
                self._end_appeal(version, event)
            case r.ScoresPosted():
                self.posted = event
            case r.SidePenalised():
                self.sanctions.append(event)
            case r.PollTaken():
                self.polls.append(event)
            case StatementGiven():
                self.statements.append(event)
            case FactsFound():
                self.findings.append(event)

    def _end_appeal(self, version: int, event: r.AppealEnded) -> None:
        self.appeals = [
            replace(each, ended=event) if each.version == event.appeal else each
            for each in self.appeals
        ]
        if event.ruling:
            self.rulings.append(event)
            self.in_force = version
        if event.outcome is not r.Outcome.WITHDRAWN:
            self.last_outcome = event.outcome
        if event.penalties_lifted:
            self.sanctions = []
