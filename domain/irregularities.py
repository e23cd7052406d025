"""The one shape that the mechanical Laws share.

    an act -> an irregularity -> someone's choice -> duties -> after play: was there damage?

A Law is written as a *procedure*: a function that reads the facts of an `Act` and yields their
consequences, in the order that a director takes them. The first fact or choice that it reads and
does not find stops it, and is what the table waits for. So nothing is asked unless it can change
the answer, and the same procedure serves whether the facts come from the cards or from a director.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple, TypeVar

from renonce.domain.cards import Card, Suit
from renonce.domain.clauses import Clause
from renonce.domain.points import (
    CARDS,
    UNKNOWN,
    Circumstance,
    Issue,
    Point,
    Reply,
)
from renonce.domain.seats import SEATS, Seat, Side

T = TypeVar("T", bound=str)


class Kind(StrEnum):
    """The kinds of irregularity besides the revoke, as scripts and analysts count them."""

    LEAD_OUT_OF_TURN = "lead-out-of-turn"
    PREMATURE_PLAY = "premature-play"
    EXPOSED_CARD = "exposed-card"
    MISPLACED_CARD = "misplaced-card"
    DEFECTIVE_TRICK = "defective-trick"
    DISPUTED_CLAIM = "disputed-claim"
    INSUFFICIENT_BID = "insufficient-bid"
    CALL_OUT_OF_ROTATION = "call-out-of-rotation"
    INADMISSIBLE_CALL = "inadmissible-call"
    CHANGE_OF_CALL = "change-of-call"
    OTHER = "other"


REVOKE = "revoke"
"""Lists and reports count it as one more kind of call."""


class Occasion(StrEnum):
    """What happened, as the players would tell it. Each has one procedure."""

    OPENING_LEAD = "opening-lead"
    LEAD_OUT_OF_TURN = "lead-out-of-turn"
    PREMATURE_PLAY = "premature-play"
    EXPOSED_CARD = "exposed-card"
    PENALTY_CARD = "penalty-card"
    EXTRA_CARD = "extra-card"
    NO_CARD = "no-card"
    MISPLACED_CARD = "misplaced"
    INSUFFICIENT_BID = "insufficient-bid"
    CALL_OUT_OF_TURN = "call-out-of-turn"
    CHANGE_OF_CALL = "change-of-call"
    INADMISSIBLE_CALL = "inadmissible-call"
    EXPOSED_IN_THE_AUCTION = "exposed-in-auction"
    DISPUTED_CLAIM = "disputed-claim"
    OTHER_LAW = "other-law"


# The choices


class Option(StrEnum):
    """Each value is the start of the line that records the option."""

    ACCEPT = "accept"
    SPREAD = "spread"
    REFUSE = "refuse"
    LEAD_DEMAND = "lead demand"
    LEAD_FORBID = "lead forbid"
    LEAD_FREE = "lead free"
    REQUIRE_HIGHEST = "require highest"
    REQUIRE_LOWEST = "require lowest"
    REQUIRE_SUIT = "require suit"
    REQUIRE_NOT_SUIT = "require not-suit"

    @property
    def names_a_suit(self) -> bool:
        return self.endswith(("demand", "forbid", "suit"))


class Selection(NamedTuple):
    """The option that a player took."""

    option: Option
    suits: tuple[Suit, ...] = ()
    by: Seat | None = None

    @property
    def line(self) -> str:
        """The line of a table record that takes it, whoever speaks."""
        return " ".join([self.option, *self.suits])


@dataclass(frozen=True, slots=True)
class Choice:
    """The options that a clause gives to a player, or to either player of a side."""

    clause: Clause
    by: Seat | Side
    options: tuple[Option, ...]
    suits: tuple[Suit, ...] = ()
    """An option that names a suit may name these."""
    prevails: Seat | None = None
    """If partners differ, this one decides."""
    most_forbidden: int = 1
    """A ban on the lead may name this many suits."""
    if_refused: Clause | None = None
    """What this clause provides is part of the explanation."""

    @staticmethod
    def to_accept(clause: Clause, by: Seat, *, if_refused: Clause | None = None) -> "Choice":
        return Choice(clause, by, (Option.ACCEPT, Option.REFUSE), if_refused=if_refused)

    @property
    def selections(self) -> Iterator[Selection]:
        """Every way of taking an option."""
        for option in self.options:
            most = self.most_forbidden if option is Option.LEAD_FORBID else 1
            for size in range(1, most + 1) if option.names_a_suit else [0]:
                yield from (Selection(option, each) for each in combinations(self.suits, size))

    def allows(self, selection: Selection) -> bool:
        taken = selection.option, set(selection.suits)
        return any((each.option, set(each.suits)) == taken for each in self.selections)

    def is_open_to(self, seat: Seat | None) -> bool:
        return seat is None or seat is self.by or seat.side is self.by


# The consequences


class Fate(StrEnum):
    PLAYED = "played"
    IN_HAND = "in-hand"
    UNPLAYED = "unplayed"
    """It goes back as if it had never been played, and so establishes no revoke."""
    MINOR = "minor"
    MAJOR = "major"
    CLEARED = "cleared"
    """It is a penalty card no longer, whichever irregularity made it one."""


@dataclass(frozen=True, slots=True)
class Disposal:
    """Where a card ends up. A later disposal of the same card overrules an earlier one."""

    seat: Seat
    card: Card | None
    fate: Fate


@dataclass(frozen=True, slots=True)
class Faced:
    """A card lies face up until the auction ends, and then has this fate if its owner defends."""

    seat: Seat
    card: Card | None
    fate: Fate


@dataclass(frozen=True, slots=True)
class WaitingBan:
    """If this player defends, declarer may forbid him a suit at his first turn to lead."""

    leader: Seat


@dataclass(frozen=True, slots=True)
class Withdrawn:
    """The call that answers this point is no part of the auction. Any other call stands."""

    point: Point = Point.CALL
    with_later_calls: bool = False


class Bond(StrEnum):
    PASS_ONCE = "pass-once"
    PASS_ALWAYS = "pass-always"
    REPEAT_CALL = "repeat-call"
    LEAD_DEMANDED = "lead-demanded"
    LEAD_FORBIDDEN = "lead-forbidden"
    PLAY_HIGHEST = "play-highest"
    PLAY_LOWEST = "play-lowest"
    PLAY_SUIT = "play-suit"
    PLAY_NOT_SUIT = "play-not-suit"

    @property
    def is_on_a_call(self) -> bool:
        return self in (Bond.PASS_ONCE, Bond.PASS_ALWAYS, Bond.REPEAT_CALL)

    @property
    def is_on_a_lead(self) -> bool:
        return self in (Bond.LEAD_DEMANDED, Bond.LEAD_FORBIDDEN)


@dataclass(frozen=True, slots=True)
class Restriction:
    seat: Seat
    kind: Bond
    suit: Suit | None = None


@dataclass(frozen=True, slots=True)
class Turn:
    """Who goes next. It is what the table is told when no cards are recorded."""

    seat: Seat
    is_a_lead: bool = False
    is_a_call: bool = False

    @staticmethod
    def to_call(seat: Seat) -> "Turn":
        return Turn(seat, is_a_call=True)


@dataclass(frozen=True, slots=True)
class Declares:
    seat: Seat


@dataclass(frozen=True, slots=True)
class SecondLook:
    """After play, the director must judge under this clause whether there was damage."""

    clause: Clause


@dataclass(frozen=True, slots=True)
class Sequel:
    """Another irregularity that this one's facts show, and that has a procedure of its own."""

    occasion: Occasion
    facts: Mapping[Point, str | None]
    call: Point | None = None
    """The call that answers this point is its irregular call."""
    takes_over: bool = False
    """It is the same act under its proper Law, so the two count as one."""


@dataclass(frozen=True, slots=True)
class Adjudication:
    """This clause has no fixed rectification. The ruling itself is the director's to judge."""

    clause: str


@dataclass(frozen=True, slots=True)
class Reopened:
    """The offender's card to the trick is now this one, and those played after it may change."""

    clause: Clause
    card: Card | None


@dataclass(frozen=True, slots=True)
class Revoked:
    """There is a revoke, which is reported and ruled on like any other. It ends a procedure."""

    seat: Seat
    open: bool = False
    suit: Suit | None = None
    penalty_card: bool = False
    restricted: bool = False
    misplaced: bool = False


@dataclass(frozen=True, slots=True)
class Omitted:
    """He gave no card to this trick, which counts as a revoke. It ends a procedure."""

    seat: Seat
    trick: int


Consequence = (
    Clause
    | Kind
    | Disposal
    | Withdrawn
    | Faced
    | WaitingBan
    | Restriction
    | Turn
    | Declares
    | SecondLook
    | Adjudication
    | Sequel
    | Reopened
    | Revoked
    | Omitted
)
"""A clause is cited, and has a sentence that is read out. A kind is what it turned out to be."""
Rectifying = Iterator[Consequence]


# Applying a procedure


class Undecided(Exception):
    """Raised inside a procedure, to stop it at what it lacks."""

    def __init__(self, awaited: Issue | Choice) -> None:
        self.awaited = awaited


def since_replacement(facts: Sequence[tuple[Point, str]], nth: int) -> Sequence[tuple[Point, str]]:
    """Return the facts since the offender replaced his call once more. The first time is 0."""
    starts = [at for at, (point, _) in enumerate(facts) if point is Point.REPLACEMENT]
    return facts[[0, *starts[1:]][nth] :]


@dataclass(slots=True)
class Act:
    """The facts of one irregularity as a procedure reads them, and what it has read so far."""

    facts: Sequence[tuple[Point, str]]
    selections: Sequence[Selection] = ()
    is_reported: bool = False
    """A director tells of it, and no record of the cards or calls shows it."""
    on_table: Sequence[Disposal] = ()
    """The penalty cards that were last known to be down when it happened."""
    in_force: Sequence[Restriction] = ()
    waiting_bans: Sequence[WaitingBan] = ()
    is_after_the_result: bool = False
    """Declarer is known only as the result names him, and may not be the one who began."""
    found: dict[Point, str | None] = field(default_factory=dict)
    steps: list[Issue | Choice | Consequence] = field(default_factory=list)

    def finds(self, point: Point, answers: Sequence[T], *, presumed: T | None = None) -> T:
        """Return the first of these answers that was stated.

        A record that is silent means `presumed`, but a director at the table is asked, unless
        only one answer is possible.
        """
        found = self._stated(issue := Issue(point, answers), answers)
        if found is None and len(answers) == 1:
            found = answers[0]
        if found is None and not self.is_reported:
            found = presumed
        if found is None:
            raise Undecided(issue)
        self.found[point] = found
        return found

    def confirms(self, point: Point, *, presumed: bool | None = None) -> bool:
        """Return the answer to a question of yes or no."""
        silence = None if presumed is None else Reply.of(presumed)
        return self.finds(point, tuple(Reply), presumed=silence) is Reply.YES

    def learns(self, point: Point, answers: Sequence[T]) -> T | None:
        """Return a fact that is worth asking for, although the ruling can do without it."""
        found = self._stated(issue := Issue(point, answers, may_be_unknown=True), answers)
        if found is None and self.is_reported and (point, UNKNOWN) not in self.facts:
            raise Undecided(issue)
        self.found[point] = found
        return found

    def hears(self, point: Point, answers: Sequence[T]) -> None:
        """Take a finding if one comes, however late, but neither ask for it nor wait."""
        self.found[point] = self._stated(Issue(point, answers, may_come_late=True), answers)

    def takes_down(
        self, point: Point, usual: Sequence[str] = (), *, is_needed: bool = False
    ) -> str | None:
        """Return an answer that no list could hold, such as a player's own words."""
        self.steps.append(issue := Issue(point, usual, not is_needed, is_open_ended=True))
        stated = [answer for each, answer in self.facts if each is point]
        found = next((each for each in stated if each != UNKNOWN), None)
        if found is None and (is_needed or (self.is_reported and not stated)):
            raise Undecided(issue)
        self.found[point] = found
        return found

    def may_note(self, point: Point, answers: Sequence[str] = ()) -> None:
        """Keep a place for a finding that the director may wish to have on record."""
        self.steps.append(Issue(point, answers, True, is_open_ended=not answers, is_optional=True))
        told = (answer for each, answer in self.facts if each is point and answer != UNKNOWN)
        self.found[point] = next(told, None)

    def next_call(self, point: Point, caller: Seat, answers: Sequence[T]) -> T:
        """Return what a player goes on to call. A record may give one call after another."""
        issue = Issue(point, answers, caller=caller)
        told = [answer for each, answer in self.facts if each is point and answer != UNKNOWN]
        heard = sum(isinstance(each, Issue) and each.point is point for each in self.steps)
        self.steps.append(issue)
        if not (found := next((x for x in answers if x in told[heard : heard + 1]), None)):
            raise Undecided(issue)
        self.found[point] = found
        return found

    def judges(self, point: Point, *, is_needed: bool = True) -> bool:
        """Return yes or no for the replacement that was last read, since each is judged afresh."""
        heard = sum(isinstance(x, Issue) and x.point is Point.REPLACEMENT for x in self.steps)
        since = since_replacement(self.facts, max(heard - 1, 0))
        self.steps.append(issue := Issue(point, tuple(Reply), may_come_late=not is_needed))
        if found := next((Reply(x) for each, x in since if each is point and x != UNKNOWN), None):
            self.found[point] = found
        elif is_needed:
            raise Undecided(issue)
        return found is Reply.YES

    def knows(self, point: Point, answers: Sequence[T]) -> T | None:
        """Return a fact if it happens to be known, without asking for it."""
        stated = {answer for each, answer in self.facts if each is point}
        return next((each for each in answers if each in stated), None)

    def circumstance(self, possible: Sequence[Circumstance]) -> Circumstance:
        """Return the first of these that applies, or else `NONE`."""
        answers = (*possible, Circumstance.NONE)
        return self.finds(Point.CIRCUMSTANCE, answers, presumed=Circumstance.NONE)

    def holds(self, circumstance: Circumstance) -> bool:
        """Return whether this is known to apply as well, without asking."""
        return (Point.CIRCUMSTANCE, circumstance) in self.facts

    def _stated(self, issue: Issue, answers: Sequence[T]) -> T | None:
        if issue.point not in self.found:
            self.steps.append(issue)
        if found := self.found.get(issue.point):
            return next((each for each in answers if each == found), None)
        return self.knows(issue.point, answers)

    def offers(self, choice: Choice) -> Selection:
        """Return what the player chose."""
        self.steps.append(choice)
        made = [each for each in self.selections if choice.allows(each)]
        if not made:
            raise Undecided(choice)
        return next((each for each in made if each.by and each.by is choice.prevails), made[0])

    @property
    def seat(self) -> Seat:
        return self.finds(Point.SEAT, SEATS)

    @property
    def declarer(self) -> Seat:
        return self.finds(Point.DECLARER, SEATS)

    @property
    def card(self) -> Card | None:
        return self.learns(Point.CARD, CARDS)

    @property
    def known_card(self) -> Card | None:
        """The card, where it is not worth a question."""
        return self.knows(Point.CARD, CARDS)


class Procedure(NamedTuple):
    kind: Kind
    rectify: Callable[[Act], Rectifying]
    is_a_sequel: bool = False
    """It follows up an earlier irregularity, and counts as one more only if it yields a kind."""


@dataclass(frozen=True, slots=True)
class Rectification:
    """How far a procedure has got with an irregularity."""

    steps: tuple[Issue | Choice | Consequence, ...] = ()
    """All that it read and yielded, in order."""
    found: dict[Point, str | None] = field(default_factory=dict)
    awaited: Issue | Choice | None = None

    @classmethod
    def of(cls, procedure: Procedure, act: Act) -> "Rectification":
        awaited = None
        try:
            for consequence in procedure.rectify(act):
                act.steps.append(consequence)
        except Undecided as undecided:
            awaited = undecided.awaited
        return cls(tuple(act.steps), act.found, awaited)

    def every(self, kind: "type[Step]") -> "list[Step]":
        return [each for each in self.steps if isinstance(each, kind)]

    def without(self, kind: "type[Step]") -> "Rectification":
        return replace(self, steps=tuple(e for e in self.steps if not isinstance(e, kind)))

    @property
    def choice(self) -> Choice | None:
        return self.awaited if isinstance(self.awaited, Choice) else None

    @property
    def call_awaited(self) -> Issue | None:
        return self.awaited if isinstance(self.awaited, Issue) and self.awaited.caller else None

    @property
    def turn(self) -> Turn | None:
        """Who goes next, unless the table is waiting, or has called since that was said."""
        if self.awaited and not self.call_awaited:
            return None
        for step in reversed(self.steps[:-1] if self.awaited else self.steps):
            if isinstance(step, Turn):
                return step
            if isinstance(step, Issue) and step.caller:
                break
        return None

    @property
    def clauses(self) -> list[str]:
        """The clauses applied, those that gave a choice, and any that the director rules under."""
        cited = (x for x in self.steps if isinstance(x, Clause | Choice | Adjudication))
        return list(dict.fromkeys(x if isinstance(x, Clause) else x.clause for x in cited))


Step = TypeVar("Step", bound=Issue | Choice | Consequence)
