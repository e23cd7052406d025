"""The proceedings: what people said and decided about a deal. They know nothing of the cards."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Protocol

from renonce.domain import rulings as r
from renonce.domain.commands import (
    AmendRuling,
    AskDecision,
    EndAppeal,
    GiveRuling,
    Judgement,
    LodgeAppeal,
    RestoreDeal,
)
from renonce.domain.events import (
    AccountAdopted,
    AccountGiven,
    DealJoined,
    Event,
    FactsFound,
    PlayRecalled,
    QuestionAnswered,
    SessionChosen,
    SessionFactsCopied,
    StatementGiven,
)
from renonce.domain.laws import law92, law93
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Witness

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
    ruled_at: datetime | None = None
    """When the director last ruled, unless the scores have since been posted with that ruling."""
    sanctions: list[r.SidePenalised] = field(default_factory=list)
    entered_twice: set[Hashable] = field(default_factory=set)
    """The identities of the penalties that count once, though two logs each gave them."""
    penalised: int | None = None
    """The version of the last procedural penalty, which may be appealed without a ruling."""
    posted: r.ScoresPosted | None = None
    has_rival_postings: bool = False
    appeals: list[Appeal] = field(default_factory=list)
    overtaken: set[int] = field(default_factory=set)
    """The versions of the appeals that had ended when the director last ruled."""
    last_outcome: r.AppealOutcome | None = None
    """The outcome of the last appeal heard since the director last ruled."""
    answers: dict[str, str] = field(default_factory=dict)
    """The director's answers that no other event states, by the key of the question."""
    statements: list[StatementGiven] = field(default_factory=list)
    findings: list[FactsFound] = field(default_factory=list)
    polls: list[r.PollTaken] = field(default_factory=list)
    accounts: dict[Witness, list[Event]] = field(default_factory=dict)
    adopted: AccountAdopted | None = None
    adopted_by_law: bool = False
    """Nobody adopted that account. It prevails since the other side mixed its cards (Law 66D)."""
    has_recalled_play: bool = False
    voided: int | None = None
    """The version of the event that made the deal void."""
    session_facts: SessionFactsCopied | None = None
    not_of_sessions: set[str] = field(default_factory=set)
    """The sessions that the director has said it is not of."""
    joins: list[DealJoined] = field(default_factory=list)
    diverged: bool = False

    @property
    def reorders_the_record(self) -> bool:
        """Whether the table is replayed in another order than its events were recorded in."""
        return self.has_recalled_play or self.adopted is not None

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
        """The last appeal heard, unless the director has ruled again since."""
        since = (each for each in reversed(self.appeals) if each.version not in self.overtaken)
        return next((each for each in since if each.heard_by), None)

    @property
    def next_level(self) -> int:
        return self.last_heard.level + 1 if self.last_heard else 1

    @property
    def appeal_deadline(self) -> datetime | None:
        return self._deadline(self.next_level)

    def is_late(self, appeal: r.AppealParticulars, level: int) -> bool:
        return law92.lateness(appeal.at, self._deadline(level)) is not None

    def _deadline(self, level: int) -> datetime | None:
        below = [each.ended for each in self.appeals if each.heard_by and each.level < level]
        return law92.deadline_after(self.posted, below[-1] if below else None, self.ruled_at)

    def body_of(self, hearing: r.AppealHearing) -> r.Body:
        """Return the body that hears the pending appeal. By default Law 93 decides."""
        level = self.pending_appeal.level if self.pending_appeal else 1
        below = [each.heard_by for each in self.appeals if each.heard_by and each.level < level]
        return hearing.heard_by or law93.next_body(below[-1] if below else None)

    def evolve(self, version: int, event: Event) -> None:
        match event:
            case r.RulingGiven() | r.RulingAmended():
                self.rulings.append(event)
                self.in_force, self.last_outcome, self.ruled_at = version, None, event.at
                if law92.starts_afresh(event.ruling):
                    self.overtaken = {each.version for each in self.appeals if each.ended}
            case r.AppealLodged():
                level = event.level or self.next_level
                self.appeals.append(Appeal(version, event, level, self.is_late(event, level)))
            case r.AppealEnded():
                self._end_appeal(version, event)
            case r.ScoresPosted():
                self.posted = event
                self.ruled_at = self.ruled_at if event.passed_on else None
            case r.SidePenalised():
                self._sanction(version, event)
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
            case PlayRecalled():
                self.has_recalled_play = True
            case r.DealVoided():
                self.voided = version
            case r.DealRestored():
                self.voided = None
            case SessionFactsCopied():
                self.session_facts = event
            case SessionChosen(belongs=True):
                self.not_of_sessions.discard(event.session)
            case SessionChosen():
                self.not_of_sessions.add(event.session)
                self.posted = None if event.drops_posting else self.posted
            case DealJoined():
                self.joins.append(event)
            case r.SetAside(for_now=True):
                self.diverged = True
            case r.SetAside(is_a_posting=True):
                self.has_rival_postings = True
            case r.SetAside() | r.DivergenceSettled():
                pass  # The merge has already chosen which events are replayed.
            case _:
                raise NotImplementedError(type(event))

    def _sanction(self, version: int, event: r.SidePenalised) -> None:
        if all(each.identity != event.identity for each in self.sanctions):
            self.sanctions.append(event)
        else:
            self.entered_twice.add(event.identity)
        if not event.is_a_warning:
            self.penalised = version
            self.last_outcome = self.last_outcome if self.rulings else None

    def _end_appeal(self, version: int, event: r.AppealEnded) -> None:
        body = None if event.outcome is r.AppealOutcome.WITHDRAWN else self.body_of(event)
        self.appeals = [
            replace(each, ended=event, heard_by=body)
            if each.version in (event.appeal, event.cross_appeal)
            else each
            for each in self.appeals
        ]
        if event.ruling:
            self.rulings.append(event)
            self.in_force = version
        if event.outcome is not r.AppealOutcome.WITHDRAWN:
            self.last_outcome = event.outcome
        if event.penalties_lifted:
            self.sanctions, self.entered_twice = [], set()


class RulingDrafter(Protocol):
    """A function that returns the ruling that a judgement gives on the facts of the deal."""

    def __call__(self, judgement: Judgement | None, *, committee: bool = False) -> r.Ruling: ...


def decide(
    proceedings: Proceedings, command: AskDecision, draft: RulingDrafter
) -> r.DerivedDecision:
    match command:
        case GiveRuling():
            return _give_ruling(proceedings, command, draft)
        case AmendRuling():
            return _amend_ruling(proceedings, command, draft)
        case LodgeAppeal():
            return _lodge_appeal(proceedings, command.details)
        case EndAppeal():
            return _end_appeal(proceedings, command, draft)
        case RestoreDeal():
            if proceedings.voided is None:
                raise Refusal(Why.NOT_VOID)
            return r.DealRestored(undoes=proceedings.voided, reason=command.reason)


def _give_ruling(
    proceedings: Proceedings, command: GiveRuling, draft: RulingDrafter
) -> r.RulingGiven:
    if proceedings.rulings:
        raise Refusal(Why.ALREADY_RULED)
    return r.RulingGiven(ruling=draft(command.judgement), at=command.at)


def _amend_ruling(
    proceedings: Proceedings, command: AmendRuling, draft: RulingDrafter
) -> r.RulingAmended:
    if proceedings.in_force is None:
        raise Refusal(Why.NO_RULING)
    if command.judgement and not command.judgement.reason:
        raise Refusal(Why.REASON_NEEDED)
    ruling = draft(command.judgement)
    if command.judgement is None:  # Where a test for damage applies, the draft has asked it.
        raise Refusal(Why.EQUITY_UNANSWERED)
    amends = proceedings.in_force
    return r.RulingAmended(ruling=ruling, cause=command.cause, amends=amends, at=command.at)


def _lodge_appeal(proceedings: Proceedings, details: r.AppealParticulars) -> r.AppealLodged:
    if not (against := proceedings.in_force or proceedings.penalised):
        raise Refusal(Why.NO_RULING)
    if any(each.lodged.side is details.side for each in proceedings.pending_appeals):
        raise Refusal(Why.APPEAL_PENDING)
    level = proceedings.next_level
    if proceedings.is_late(details, level) and not details.why_late:
        why = Why.FURTHER_APPEAL_IS_LATE if proceedings.last_heard else Why.APPEAL_IS_LATE
        raise Refusal(why, deadline=proceedings.appeal_deadline)
    return r.AppealLodged(**dict(details), against=against, level=level)


def _end_appeal(
    proceedings: Proceedings, command: EndAppeal, draft: RulingDrafter
) -> r.AppealEnded:
    hearing, judgement = command.hearing, command.judgement
    ending = [
        e.version for e in proceedings.pending_appeals if command.side in (None, e.lodged.side)
    ]
    if not ending:
        raise Refusal(Why.NO_APPEAL)
    if len(ending) > 1 and hearing.outcome is r.AppealOutcome.WITHDRAWN:
        raise Refusal(Why.WHICH_APPEAL)
    body = proceedings.body_of(hearing)
    if law93.overrules_on_law(hearing, body):
        raise Refusal(Why.COMMITTEE_ON_LAW)
    if (hearing.outcome is r.AppealOutcome.VARIED) != (judgement is not None):
        raise Refusal(Why.SCORE_ONLY_IF_VARIED)
    if not hearing.reason and hearing.outcome is not r.AppealOutcome.WITHDRAWN:
        raise Refusal(Why.REASON_NEEDED)
    ruling = None
    if judgement:
        bound = law93.is_bound_on_law(body)
        ruling = draft(replace(judgement, reason=hearing.reason), committee=bound)
    # The body is stored where it is not a committee, so that the history says who decided.
    heard_by = None if body is r.Body.COMMITTEE else body
    if hearing.outcome is not r.AppealOutcome.WITHDRAWN:
        hearing = hearing.model_copy(update={"heard_by": hearing.heard_by or heard_by})
    cross_appeal = ending[1] if len(ending) > 1 else None
    return r.AppealEnded(
        **dict(hearing), ruling=ruling, appeal=ending[0], cross_appeal=cross_appeal
    )
