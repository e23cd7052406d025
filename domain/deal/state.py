"""A deal as replayed so far.

Only this package changes a `Deal`, and only while building it: once `decider` has handed one
out, it is never touched again. A *moment* is an event's place in the replay.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from renonce.domain.cards import TRICKS, Card, Hand, Suit
from renonce.domain.clauses import Clause, RuleSet
from renonce.domain.contract import Contract, Vulnerability
from renonce.domain.events import (
    Answer,
    DealOpened,
    Event,
    Finding,
    Repair,
    ResultFiled,
    RevokeReported,
)
from renonce.domain.laws.law50 import LeadOption, PenaltyCard
from renonce.domain.laws.law61 import Duty
from renonce.domain.laws.law62 import Reopening
from renonce.domain.laws.law63 import Act
from renonce.domain.proceedings.state import Proceedings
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


@dataclass(slots=True, eq=False)
class Setting:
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
    first_trick: int = 1
    won_before: int | None = 0


@dataclass(slots=True, eq=False)
class Cards:
    hands: dict[Seat, set[Card]] = field(default_factory=lambda: {seat: set() for seat in SEATS})
    """The cards known to be his, less those known to be played."""
    tricks: list[Trick] = field(default_factory=list)
    current: Trick | None = None
    plays: list[Play] = field(default_factory=list)
    """Every card ever played, those taken back included."""
    has_vague_cards: bool = False
    reconstructing: bool = False


@dataclass(slots=True, eq=False)
class Evidence:
    lapses: list[Lapse] = field(default_factory=list)
    has_reports: bool = False
    acts: list[Act] = field(default_factory=list)
    stray_marks: list[Play] = field(default_factory=list)
    mixed: set[Side] = field(default_factory=set)


@dataclass(slots=True, eq=False)
class Attention:
    queries: list[Query] = field(default_factory=list)
    allegations: list[Notice] = field(default_factory=list)
    """Attention drawn when the record showed no revoke for it."""
    dummy_looked_at: int | None = None


@dataclass(slots=True, eq=False)
class Penalties:
    cards: list[PenaltyCard] = field(default_factory=list)
    lead_option: LeadOption | None = None


@dataclass(slots=True, eq=False)
class Corrections:
    reopenings: tuple[Reopening, ...] = ()
    departures: list[Event] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Ending:
    claim: Claim | None = None
    result: int | None = None
    filed_result: ResultFiled | None = None
    ended: bool = False
    """A result or a clock says that play is over, whatever the cards recorded."""
    hands_returned_at: int | None = None
    called_at: dict[Side, int] = field(default_factory=dict)
    round_ended_at: int | None = None


@dataclass(slots=True, eq=False)
class Deal:
    history: list[Event] = field(default_factory=list)
    moment: int = 0
    inconsistency: Refusal | None = None

    setting: Setting = field(default_factory=Setting)
    cards: Cards = field(default_factory=Cards)
    evidence: Evidence = field(default_factory=Evidence)
    attention: Attention = field(default_factory=Attention)
    penalties: Penalties = field(default_factory=Penalties)
    corrections: Corrections = field(default_factory=Corrections)
    ending: Ending = field(default_factory=Ending)
    proceedings: Proceedings = field(default_factory=Proceedings)

    @property
    def laws(self) -> RuleSet:
        return self.setting.opening.laws if self.setting.opening else RuleSet.LAWS_2017

    @property
    def next_trick(self) -> int:
        """The trick that the next card belongs to."""
        return (
            self.cards.current.number
            if self.cards.current
            else self.setting.first_trick + len(self.cards.tricks)
        )

    @property
    def all_played(self) -> bool:
        return self.next_trick > TRICKS

    @property
    def play_is_over(self) -> bool:
        return (
            self.ending.ended
            or self.all_played
            or bool(self.ending.claim and self.ending.claim.agreed)
        )

    @property
    def turn(self) -> Seat | None:
        if trick := self.cards.current:
            return next(seat for seat in trick.leader.clockwise if seat not in trick.plays)
        if self.cards.tricks:
            return self.cards.tricks[-1].winner
        return (
            self.setting.declarer.lho
            if self.setting.declarer and self.setting.first_trick == 1
            else None
        )

    @property
    def cards_are_behind(self) -> bool:
        """A revoke was reported from further on than the cards recorded."""
        told = (lapse for lapse in self.evidence.lapses if lapse.play is None and not lapse.no_card)
        return any(self.play_of(lapse.seat, lapse.trick) is None for lapse in told)

    def trick(self, number: int | None) -> Trick | None:
        if number is None or not 0 <= number - self.setting.first_trick < len(self.cards.tricks):
            return None
        return self.cards.tricks[number - self.setting.first_trick]

    def play_of(self, seat: Seat | None, number: int | None) -> Play | None:
        trick = self.trick(number)
        return trick.plays.get(seat) if trick and seat else None

    def standing(self, seat: Seat | None = None) -> list[Play]:
        """The cards that stay played, in order: one seat's, or everyone's."""
        plays = (play for trick in self.cards.tricks for play in trick.plays.values())
        return [play for play in plays if seat in (None, play.seat)]

    def require_declarer(self) -> Seat:
        if self.setting.declarer is None:
            raise Refusal(Why.CONTRACT_NEEDED)
        return self.setting.declarer

    def role(self, seat: Seat) -> Role:
        return seat.role(self.require_declarer())
