"""The events that record what people decide: rulings, appeals and fixes to the record."""

import re
from collections.abc import Hashable, Sequence
from datetime import datetime
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, Field, PlainValidator

from renonce.domain.clauses import RuleSet
from renonce.domain.contract import Contract, Vulnerability
from renonce.domain.events import AccountAdopted, CardPlayed, Event, PlayRecalled, ProceedingsEvent
from renonce.domain.laws.law90 import Amount
from renonce.domain.seats import Seat, Side
from renonce.domain.values import Earlier, TrickCount, Value, Words

WHOLE = 100
Percent = Annotated[int, Field(ge=0, le=WHOLE)]


class DecisionEvent(ProceedingsEvent):
    """Base class for a decision, which stands whatever becomes of the facts under it."""

    is_a_decision = True


class DerivedDecision(DecisionEvent):
    """Base class for a decision that the deal works out from a command and the proceedings."""

    is_derived = True
    can_be_nested = False


def _exact(given: object) -> int | Fraction:
    """Read a number that must not be rounded. It is stored as `60` or as `"100/3"`."""
    if not re.fullmatch("-?[0-9]{1,99}(/[1-9][0-9]{0,98})?", str(given)):
        raise ValueError("not a whole number or a fraction")
    number = Fraction(str(given))
    return number.numerator if number.denominator == 1 else number


def _part_of_a_whole(weight: int | Fraction) -> int | Fraction:
    if not 0 <= weight <= WHOLE:
        raise ValueError("not a percentage")
    return weight


Exact = Annotated[int | Fraction, PlainValidator(_exact)]


class Unit(StrEnum):
    """What a board is scored in. Matchpoints are counted as a percentage of the top."""

    PERCENT = "percent"
    IMPS = "imps"


class Figure(Value):
    """What one side earns on a board."""

    amount: Exact
    unit: Unit

    def __str__(self) -> str:
        amount = float(self.amount)
        return f"{amount:g}%" if self.unit is Unit.PERCENT else f"{amount:+g}imps"

    @property
    def for_the_opponents(self) -> "Figure":
        both_sides = WHOLE if self.unit is Unit.PERCENT else 0
        return Figure(amount=both_sides - self.amount, unit=self.unit)


class Share(Value):
    """One outcome of a side's score: a result, an artificial percentage, or a fixed figure."""

    weight: Annotated[Exact, AfterValidator(_part_of_a_whole)]
    tricks: TrickCount | None = None
    score_ns: int | None = None
    percent: Percent | None = None
    """An artificial score, which Law 12C2c may yet raise or lower."""
    contract: Contract | None = None
    """With no contract and no declarer, the tricks are in the contract that was played."""
    declarer: Seat | None = None
    figure: Figure | None = None

    @property
    def is_a_result(self) -> bool:
        return self.percent is None and self.figure is None

    @property
    def is_blank(self) -> bool:
        """It stands for the table result, which was not on record."""
        return self.is_a_result and self.tricks is None and self.score_ns is None

    @property
    def is_passed_out(self) -> bool:
        return self.tricks is None and self.score_ns == 0


class RevokeRuled(Value):
    trick: int | None = None
    seat: Seat | None = None
    status: str
    transfer: int | None = None
    clauses: tuple[str, ...] = ()


class Basis(Value):
    """The figures that a ruling rested on. If the facts now give others, the ruling is stale."""

    laws: RuleSet
    contract: Contract | None = None
    declarer: Seat | None = None
    vulnerable: Vulnerability | None = None
    hands: str | None = None
    revokes: tuple[RevokeRuled, ...] = ()
    table: TrickCount | None = None
    after_transfer: TrickCount | None = None
    matters: tuple[str, ...] = ()
    """The clause of each thing that there was to judge, the revokes apart."""

    def tricks_of(self, share: Share) -> int | None:
        """Return an outcome's tricks, provided that it is in the contract that was played."""
        is_as_played = (share.contract, share.declarer) == (self.contract, self.declarer)
        return share.tricks if is_as_played or not share.contract else None


class Equity(StrEnum):
    """The director's answer to whether the score must change."""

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
    """The `laws.VERSION` under which the ruling was given."""
    law: str | None = None
    reason: Words | None = None
    softens_transfer: bool | None = None
    """This is stored only if the board's other results changed the answer (Law 12B2)."""
    leaves_the_score: bool = False
    """No trick moves, so the score is whatever the table's was, and there is nothing to key."""

    def of(self, side: Side) -> tuple[Share, ...]:
        return self.ns if side is Side.NS else self.ew

    @property
    def is_split(self) -> bool:
        """Two figures that balance are one score."""
        if figure := self.ns[0].figure:
            return figure.for_the_opponents != self.ew[0].figure
        return self.ns != self.ew

    @property
    def lacks_a_score(self) -> bool:
        """It gives tricks, but no points for them."""
        shares = () if self.leaves_the_score else (*self.ns, *self.ew)
        return any(each.is_a_result and each.score_ns is None for each in shares)

    @property
    def is_one_number_of_tricks(self) -> bool:
        tricks = {self.basis.tricks_of(each) for each in (*self.ns, *self.ew)}
        return len(tricks) == 1 and None not in tricks

    def is_in(self, unit: Unit) -> bool:
        """Return whether it can count on a board that is scored in this unit."""
        return all(each.figure.unit is unit for each in (*self.ns, *self.ew) if each.figure)


class RulingGiven(DerivedDecision):
    ruling: Ruling
    at: AwareDatetime | None = None
    """The time to appeal runs from this, if the scores were already posted."""

    def subjects(self) -> set[Hashable]:
        return {"ruling"}


class Cause(StrEnum):
    SLIP = "slip"
    NEW_FACT = "new-fact"
    DIRECTOR_ERROR = "director-error"


class RulingAmended(DerivedDecision):
    ruling: Ruling
    cause: Cause
    amends: Earlier
    at: AwareDatetime | None = None

    def subjects(self) -> set[Hashable]:
        return {"ruling"}


class SidePenalised(ProceedingsEvent):
    """The director gave a side a procedural penalty, or with none a warning (Law 90)."""

    can_compete = False

    side: Side
    reason: Words
    penalty: Words | None = None
    amount: Amount | None = None
    """Only this is ever deducted, whatever the words say."""
    nth: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    """The director knew that the side had this amount already, and gave it again."""

    @property
    def is_a_warning(self) -> bool:
        return not (self.penalty or self.amount)

    @property
    def identity(self) -> Hashable:
        """One penalty may be entered in two places, in other words. It must count only once."""
        return (self.side, self.amount, self.nth) if self.amount else id(self)


class ScoresPosted(DecisionEvent):
    can_compete = False

    at: AwareDatetime
    minutes: Annotated[int, Field(ge=0, le=525_600)]
    passed_on: bool = False
    """It is the session's, and was made without sight of this deal or its ruling."""

    @property
    def limit(self) -> tuple[datetime, int]:
        return self.at, self.minutes


class AppealParticulars(Value):
    side: Side
    grounds: Words
    at: AwareDatetime
    appellant: Words | None = None
    consent: Words | None = None
    deposit: Words | None = None
    body: Words | None = None
    why_late: Words | None = None


class AppealLodged(DerivedDecision, AppealParticulars):
    against: Earlier
    level: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    """It is stored so that a hearing in another log cannot turn this into a further appeal."""

    def subjects(self) -> set[Hashable]:
        return {("appeal by", self.side)}


class PollResponse(Value):
    players: Annotated[int, Field(ge=1, le=1000)]
    tricks: TrickCount | None = None
    """The tricks that declarer would have made, in these players' view."""
    text: Words | None = None


class PollTaken(ProceedingsEvent):
    can_compete = False

    text: Words
    """The question that the players were asked."""
    answers: tuple[PollResponse, ...] = ()
    standard: Words | None = None
    """The class of the players asked."""


class AppealOutcome(StrEnum):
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


class AppealHearing(Value):
    """The outcome of an appeal, and who heard it. A single reviewer counts as one member."""

    outcome: AppealOutcome
    reason: Words | None = None
    members: tuple[Words, ...] = ()
    deposit: Deposit | None = None
    point_of_law: bool = False
    penalties_lifted: bool = False
    heard_by: Body | None = None
    further_until: AwareDatetime | None = None


class AppealEnded(DerivedDecision, AppealHearing):
    appeal: Earlier
    ruling: Ruling | None = None
    cross_appeal: Earlier | None = None
    """The other side's appeal, if the two were heard together."""

    def subjects(self) -> set[Hashable]:
        ended: set[Hashable] = {("appeal", n) for n in (self.appeal, self.cross_appeal) if n}
        return ended if self.outcome is AppealOutcome.WITHDRAWN else ended | {"ruling"}


class DealVoided(DecisionEvent):
    reason: Words
    duplicate_of: str | None = None
    with_its_file: bool = False
    """It came in a file that no longer counts in its session, and comes back if that file does."""

    def upsets(self, other: Event) -> bool:
        return other.is_derived


class DealRestored(DerivedDecision):
    undoes: Earlier
    reason: Words | None = None


class DivergenceSettled(DecisionEvent):
    """Someone chose between events that compete. Both lists repeat what was settled before."""

    can_be_nested = False
    can_compete = False

    kept: tuple[Earlier, ...]
    dropped: tuple[Earlier, ...] = ()
    reason: Words

    def acts_on(self) -> Sequence[int]:
        return [*self.kept, *self.dropped]


class SetAside(DecisionEvent):
    """This is never stored. In a replay it holds the place of an event that does not count."""

    for_now: bool
    """It competes with another, and nobody has chosen yet."""
    is_a_posting: bool = False
    """Another log posted the scores differently. The deal can still be ruled on."""


class EditAction(StrEnum):
    REPLACE = "replace"
    STRIKE = "strike"
    INSERT = "insert"


class RecordEdit(Value):
    """One change made by a fix. An insertion goes before the event of that version."""

    action: EditAction
    version: Earlier
    events: tuple[Event, ...] = ()


class RecordFixed(Event):
    """Someone corrected the record. The earlier events stay, and are replayed as edited."""

    can_be_nested = False

    edits: tuple[RecordEdit, ...]
    reason: Words

    @property
    def is_a_fact(self) -> bool:
        return True

    def nested_events(self) -> Sequence[Event]:
        return [event for edit in self.edits for event in edit.events]

    def acts_on(self) -> Sequence[int]:
        return [edit.version for edit in self.edits]

    def subjects(self) -> set[Hashable]:
        return {("fix", edit.version) for edit in self.edits}

    def upsets(self, other: Event) -> bool:
        # A fix may change who won a trick, and so whose turn it was for the cards that came next.
        if isinstance(other, CardPlayed | PlayRecalled | AccountAdopted):
            return True
        # A second report or contract would add to the one that was fixed, or take its place.
        return any(type(each) is type(other) for each in self.nested_events())
