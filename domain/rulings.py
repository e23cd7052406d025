"""What people decide: rulings, amendments, appeals, and fixes to the record."""

from enum import StrEnum
from typing import Annotated

from pydantic import AwareDatetime, Field

from renonce.domain.clauses import RuleSet
from renonce.domain.contract import Contract, Vulnerability
from renonce.domain.events import Event
from renonce.domain.seats import Seat, Side
from renonce.domain.values import Earlier, TrickCount, Value, Words

WHOLE = 100
Percent = Annotated[int, Field(ge=0, le=WHOLE)]


class Share(Value):
    """One outcome of a side's score: declarer's tricks, or an artificial percentage."""

    weight: Percent
    tricks: TrickCount | None = None
    score_ns: int | None = None
    percent: Percent | None = None


class RevokeRuled(Value):
    trick: int | None = None
    seat: Seat | None = None
    status: str
    transfer: int | None = None
    clauses: tuple[str, ...] = ()


class Basis(Value):
    """What the facts gave when the ruling was made. If they give something else, it is stale."""

    laws: RuleSet
    contract: Contract | None = None
    declarer: Seat | None = None
    vulnerable: Vulnerability | None = None
    hands: str | None = None
    revokes: tuple[RevokeRuled, ...] = ()
    table: TrickCount | None = None
    after_transfer: TrickCount | None = None


class Equity(StrEnum):
    """The director's answer to the question of Law 64C."""

    NO_DAMAGE = "no-damage"
    LATER = "later"
    NOT_PROVEN = "not-proven"
    ADJUSTED = "adjusted"


class Ruling(Value):
    equity: Equity
    ns: tuple[Share, ...]
    ew: tuple[Share, ...]
    basis: Basis
    rules: int
    """The `laws.VERSION` that it was given under."""
    law: str | None = None
    reason: Words | None = None

    def of(self, side: Side) -> tuple[Share, ...]:
        return self.ns if side is Side.NS else self.ew


class RulingGiven(Event):
    ruling: Ruling


class Cause(StrEnum):
    SLIP = "slip"
    NEW_FACT = "new-fact"
    DIRECTOR_ERROR = "director-error"


class RulingAmended(Event):
    ruling: Ruling
    cause: Cause
    amends: Earlier


class SidePenalised(Event):
    """Law 90. With no penalty, it is a warning."""

    side: Side
    reason: Words
    penalty: Words | None = None


class ScoresPosted(Event):
    at: AwareDatetime
    minutes: Annotated[int, Field(ge=0, le=525_600)]


class AppealDetails(Value):
    side: Side
    grounds: Words
    at: AwareDatetime
    appellant: Words | None = None
    consent: Words | None = None
    deposit: Words | None = None
    body: Words | None = None
    why_late: Words | None = None


class AppealLodged(Event, AppealDetails):
    against: Earlier
    level: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    """As whoever lodged it saw the case: a hearing in another log makes it no further appeal."""


class PollAnswer(Value):
    players: Annotated[int, Field(ge=1, le=1000)]
    tricks: TrickCount | None = None
    """What declarer would have made."""
    text: Words | None = None


class PollTaken(Event):
    text: Words
    """The question."""
    answers: tuple[PollAnswer, ...] = ()
    standard: Words | None = None
    """The class of the players asked."""


class Outcome(StrEnum):
    STANDS = "stands"
    VARIED = "varied"
    REFERRED_BACK = "referred-back"
    WITHDRAWN = "withdrawn"


class Deposit(StrEnum):
    RETURNED = "returned"
    FORFEITED = "forfeited"


class Body(StrEnum):
    DIRECTOR_IN_CHARGE = "director-in-charge"
    COMMITTEE = "committee"
    AUTHORITY = "authority"


class Hearing(Value):
    """One member is a single reviewer."""

    outcome: Outcome
    reason: Words | None = None
    members: tuple[Words, ...] = ()
    deposit: Deposit | None = None
    point_of_law: bool = False
    penalties_lifted: bool = False
    heard_by: Body | None = None
    further_until: AwareDatetime | None = None


class AppealEnded(Event, Hearing):
    appeal: Earlier
    ruling: Ruling | None = None
    cross_appeal: Earlier | None = None
    """The other side's, where the two were heard together."""


class DealVoided(Event):
    reason: Words
    duplicate_of: str | None = None


class DealRestored(Event):
    undoes: Earlier
    reason: Words | None = None


class DivergenceSettled(Event):
    """Both lists are whole: they repeat what still holds of earlier settlements."""

    kept: tuple[Earlier, ...]
    dropped: tuple[Earlier, ...] = ()
    reason: Words


class SetAside(Event):
    """Never stored. In a replay it holds the place of an event that does not count."""

    for_now: bool
    """It competes with another, and nobody has chosen yet."""
    is_a_posting: bool = False
    """Another log posted the scores differently. The deal can still be ruled on."""


class Action(StrEnum):
    REPLACE = "replace"
    STRIKE = "strike"
    INSERT = "insert"


class Edit(Value):
    """An insertion goes before the event of that version."""

    action: Action
    version: Earlier
    events: tuple[Event, ...] = ()


class RecordFixed(Event):
    edits: tuple[Edit, ...]
    reason: Words


Decided = RulingGiven | RulingAmended | AppealLodged | AppealEnded | DealRestored
"""Only the aggregate makes these, so none can be handed to it with figures of its own."""
DECISIONS = (
    RulingGiven,
    RulingAmended,
    ScoresPosted,
    AppealLodged,
    AppealEnded,
    DealVoided,
    DealRestored,
    DivergenceSettled,
    SetAside,
)
"""These are answered by later decisions, never fixed."""
