"""A deal as replayed so far.

Only this package changes a `Deal`, and only while building it: once `decider` has handed one
out, it is never touched again. A *moment* is an event's place in the replay.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from renonce.domain import rulings as r
from renonce.domain.cards import TRICKS, Card, Hand, Suit
from renonce.domain.clauses import Clause, RuleSet
from renonce.domain.contract import Contract, Vulnerability
from renonce.domain.events import (
    Answer,
    DealOpened,
    Event,
    FactsFound,
    Finding,
    Repair,
    ResultFiled,
    RevokeReported,
    StatementGiven,
)
from renonce.domain.laws.law50 import LeadOption, PenaltyCard
from renonce.domain.laws.law61 import Duty
from renonce.domain.laws.law62 import Reopening
from renonce.domain.laws.law63 import Act
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import SEATS, Role, Seat, Side


@dataclass(slots=True, eq=False)
class Play:
    seat: Seat
    card: Card | None
    trick: int
    moment: int
    duty: Duty | None = None
    """Only where more was asked of him than to follow suit."""
    penalty: PenaltyCard | None = None
    omitted: bool = False


@dataclass(slots=True, eq=False)
class Trick:
    number: int
    leader: Seat
    led: Suit | None
    plays: dict[Seat, Play]
    winner: Seat | None = None

    @property
    def is_complete(self) -> bool:
        return len(self.plays) == len(SEATS)


@dataclass(frozen=True, slots=True)
class Notice:
    """Attention drawn to a revoke."""

    moment: int
    by: Seat | None
    during_play: bool
    trick: int | None = None


@dataclass(frozen=True, slots=True)
class Correction:
    card: Card | None
    clauses: tuple[Clause, ...]


@dataclass(frozen=True, slots=True)
class TableRuling:
    moment: int
    established: bool
    departs: bool


@dataclass(slots=True, eq=False)
class Lapse:
    """A card that may be a revoke, or a revoke that was reported. Later cards may prove it."""

    moment: int
    seat: Seat | None
    trick: int | None
    play: Play | None = None
    duty: Duty = field(default_factory=Duty)
    report: RevokeReported | None = None
    admitted: bool = False
    """Somebody has said that it is a revoke, so the cards need not show it."""
    no_card: bool = False
    declared_established: Act | None = None
    first_asker: Notice | None = None
    notice: Notice | None = None
    ruling: TableRuling | None = None
    correction: Correction | None = None
    both_must_correct: bool = False
    finding: Finding | None = None
    matched_by_guess: bool = False


@dataclass(frozen=True, slots=True)
class Query:
    by: Seat
    to: Seat
    trick: int | None
    answer: Answer | None
    allowed: bool
    clauses: tuple[Clause, ...]


@dataclass(frozen=True, slots=True)
class Claim:
    seat: Seat
    tricks: int
    moment: int
    agreed: bool = False
    disputed: bool = False


@dataclass(frozen=True, slots=True)
class Appeal:
    lodged: r.AppealLodged
    level: int
    late: bool
    ended: r.AppealEnded | None = None


@dataclass(slots=True, eq=False)
class Deal:
    history: list[Event] = field(default_factory=list)
    moment: int = 0
    inconsistency: Refusal | None = None

    opening: DealOpened | None = None
    board: int | None = None
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None
    details: dict[str, str] = field(default_factory=dict)
    auction: tuple[str, ...] = ()
    contract: Contract | None = None
    declarer: Seat | None = None
    trump: Suit | None = None
    passed_out: bool = False
    traveller: tuple[int, ...] = ()
    repairs: list[Repair] = field(default_factory=list)

    dealt: dict[Seat, Hand] = field(default_factory=dict)
    hands: dict[Seat, set[Card]] = field(default_factory=lambda: {seat: set() for seat in SEATS})
    """The cards known to be his, less those known to be played."""
    first_trick: int = 1
    won_before: int | None = 0
    tricks: list[Trick] = field(default_factory=list)
    current: Trick | None = None
    plays: list[Play] = field(default_factory=list)
    """Every card ever played, those taken back included."""
    has_vague_cards: bool = False

    lapses: list[Lapse] = field(default_factory=list)
    has_reports: bool = False
    acts: list[Act] = field(default_factory=list)
    queries: list[Query] = field(default_factory=list)
    allegations: list[Notice] = field(default_factory=list)
    """Attention drawn when the record showed no revoke for it."""
    stray_marks: list[Play] = field(default_factory=list)
    dummy_looked_at: int | None = None
    penalty_cards: list[PenaltyCard] = field(default_factory=list)
    lead_option: LeadOption | None = None
    reopenings: tuple[Reopening, ...] = ()
    departures: list[Event] = field(default_factory=list)

    claim: Claim | None = None
    result: int | None = None
    filed_result: ResultFiled | None = None
    ended: bool = False
    """A result or a clock says that play is over, whatever the cards recorded."""
    reconstructing: bool = False
    hands_returned_at: int | None = None
    called_at: dict[Side, int] = field(default_factory=dict)
    round_ended_at: int | None = None

    statements: list[StatementGiven] = field(default_factory=list)
    findings: list[FactsFound] = field(default_factory=list)
    mixed: set[Side] = field(default_factory=set)

    rulings: list[r.RulingGiven | r.RulingAmended | r.AppealEnded] = field(default_factory=list)
    sanctions: list[r.SidePenalised] = field(default_factory=list)
    posted: r.ScoresPosted | None = None
    appeals: list[Appeal] = field(default_factory=list)
    polls: list[r.PollTaken] = field(default_factory=list)
    last_outcome: r.Outcome | None = None
    """Of an appeal heard since the director last ruled."""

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

    @property
    def laws(self) -> RuleSet:
        return self.opening.laws if self.opening else RuleSet.LAWS_2017

    @property
    def next_trick(self) -> int:
        """The trick that the next card belongs to."""
        return self.current.number if self.current else self.first_trick + len(self.tricks)

    @property
    def all_played(self) -> bool:
        return self.next_trick > TRICKS

    @property
    def play_is_over(self) -> bool:
        return self.ended or self.all_played or bool(self.claim and self.claim.agreed)

    @property
    def turn(self) -> Seat | None:
        if trick := self.current:
            return next(seat for seat in trick.leader.clockwise if seat not in trick.plays)
        if self.tricks:
            return self.tricks[-1].winner
        return self.declarer.lho if self.declarer and self.first_trick == 1 else None

    @property
    def cards_are_behind(self) -> bool:
        """A revoke was reported from further on than the cards recorded."""
        told = (lapse for lapse in self.lapses if lapse.play is None and not lapse.no_card)
        return any(self.play_of(lapse.seat, lapse.trick) is None for lapse in told)

    def trick(self, number: int | None) -> Trick | None:
        if number is None or not 0 <= number - self.first_trick < len(self.tricks):
            return None
        return self.tricks[number - self.first_trick]

    def play_of(self, seat: Seat | None, number: int | None) -> Play | None:
        trick = self.trick(number)
        return trick.plays.get(seat) if trick and seat else None

    def standing(self, seat: Seat | None = None) -> list[Play]:
        """The cards that stay played, in order: one seat's, or everyone's."""
        plays = (play for trick in self.tricks for play in trick.plays.values())
        return [play for play in plays if seat in (None, play.seat)]

    def require_declarer(self) -> Seat:
        if self.declarer is None:
            raise Refusal(Why.CONTRACT_NEEDED)
        return self.declarer

    def role(self, seat: Seat) -> Role:
        return seat.role(self.require_declarer())
