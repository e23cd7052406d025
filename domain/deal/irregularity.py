"""The part of a deal's state that holds its irregularities, the revokes apart."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from renonce.domain.cards import Card
from renonce.domain.deal.made_calls import MadeCall
from renonce.domain.deal.played import PlayedCard
from renonce.domain.irregularities import (
    Act,
    Disposal,
    Fate,
    Kind,
    Occasion,
    Rectification,
    Restriction,
    Selection,
    Sequel,
    WaitingBan,
)
from renonce.domain.laws.procedures import PROCEDURES
from renonce.domain.points import UNKNOWN, CallType, Manner, Point
from renonce.domain.seats import Seat


@dataclass(slots=True, eq=False)
class Irregularity:
    """One irregularity, with what is known of it and how far its procedure has got."""

    occasion: Occasion
    moment: int
    facts: list[tuple[Point, str]]
    play: PlayedCard | None = None
    is_reported: bool = False
    is_only_noted: bool = False
    """Another part of the deal puts it right, and its procedure only names the clauses."""
    on_table: Sequence[Disposal] = ()
    in_force: Sequence[Restriction] = ()
    waiting_bans: Sequence[WaitingBan] = ()
    is_after_the_result: bool = False
    calls: dict[Point, MadeCall] = field(default_factory=dict)
    """The recorded calls that its facts speak of."""
    selections: list[Selection] = field(default_factory=list)
    rectification: Rectification = field(default_factory=Rectification)
    moments: list[int] = field(default_factory=list)
    """When it began, and when each later fact or choice came."""
    is_assessed: bool = True
    """Until the record shows that the director came, no card moves, and play may go on (60A)."""
    done: tuple[object, ...] = ()
    """The steps that have been carried out."""
    twin: Irregularity | None = None
    """If both a report and the record tell of the act, this is the one that is not counted."""

    @property
    def reached_at(self) -> int:
        return self.moments[-1]

    @property
    def seat(self) -> Seat | None:
        found = self.rectification.found.get(Point.SEAT)
        return Seat(found) if found else None

    @property
    def card(self) -> Card | None:
        told = (answer for point, answer in self.facts if point is Point.CARD)
        return next((Card(e) for e in told if e != UNKNOWN), self.twin.card if self.twin else None)

    @property
    def played(self) -> PlayedCard | None:
        """Its card in the record of the play, even if it was first reported without the cards."""
        return self.play or (self.twin.play if self.twin else None)

    @property
    def trick(self) -> int | None:
        if self.occasion is Occasion.OPENING_LEAD:
            return 1
        told = (int(n) for point, n in self.facts if point is Point.TRICK and n != UNKNOWN)
        return self.played.trick if self.played else next(told, None)

    @property
    def kind(self) -> Kind:
        return next(iter(self.rectification.every(Kind)), PROCEDURES[self.occasion].kind)

    @property
    def is_counted(self) -> bool:
        if any(each.takes_over for each in self.rectification.every(Sequel)):
            return False
        return not PROCEDURES[self.occasion].is_a_sequel or bool(self.rectification.every(Kind))

    @property
    def is_cancelled(self) -> bool:
        """Whether another Law has withdrawn its call, which leaves nothing to rectify."""
        made = self.calls.get(Point.CALL)
        return made is not None and made.withdrawn_by not in (None, self)

    @property
    def is_a_first_lead(self) -> bool:
        """Whether it is declarer's chance to use a ban that an earlier irregularity left."""
        return self.is_told(Manner.FIRST_LEAD)

    def says(self, point: Point) -> str | None:
        return next((x for each, x in self.facts if each is point and x != UNKNOWN), None)

    def rectified(self, *further: tuple[Point, str]) -> Rectification:
        """Return how far its procedure gets, with what is known and any further facts."""
        act = Act(
            [*self.facts, *further],
            self.selections,
            self.is_reported,
            self.on_table,
            self.in_force,
            self.waiting_bans,
            self.is_after_the_result,
        )
        return Rectification.of(PROCEDURES[self.occasion], act)

    def revise(self, point: Point, answer: str) -> None:
        """Replace a fact of one that is only noted, since later cards have changed it."""
        if (point, answer) not in self.facts:
            self.facts = [*(each for each in self.facts if each[0] is not point), (point, answer)]
            self.rectification = self.rectified()

    def come_under(self, in_force: Sequence[Restriction]) -> None:
        """Take account of the restrictions that have arisen while it was waiting."""
        self.in_force = in_force
        self.rectification = self.rectified()

    @property
    def cards_to_go_back(self) -> list[Disposal]:
        """What is to be taken off the trick as soon as it is assessed."""
        due = () if self.is_assessed else self.rectification.every(Disposal)
        return [each for each in due if each.fate is not Fate.PLAYED and each not in self.done]

    def is_told(self, answer: str) -> bool:
        return any(each == answer for _, each in self.facts)

    def is_overtaken_by(self, play: PlayedCard) -> bool:
        """Return whether another Law, by sending this card back, leaves nothing to rectify."""
        due, card = self.rectification.every(Disposal), (play.seat, play.card)
        its = [each for each in due if (each.seat, each.card) == card]
        if any(each in self.done for each in its) or not (its or self.play is play):
            return False
        return bool(self.cards_to_go_back or (self.play is play and self.rectification.choice))

    def stand_for(self, shown: Irregularity) -> None:
        self.twin = shown

    def take_over(self, report: Irregularity) -> None:
        """Take a report's findings and choices. What the cards show stands."""
        shown = {point for point, _ in self.facts} - {Point.CIRCUMSTANCE}
        self.facts += [each for each in report.facts if each[0] not in shown]
        self.selections += report.selections
        self.moments, self.twin = sorted({*self.moments, *report.moments}), report

    def assess(self) -> None:
        self.is_assessed = True

    def note_done(self) -> None:
        self.done = self.rectification.steps

    def state(self, point: Point, answer: str) -> None:
        self.facts.append((point, answer))

    def hear_report(self) -> None:
        self.is_reported = True

    def hear(self, point: Point, answer: CallType, made: MadeCall) -> None:
        self.state(point, answer)
        self.calls[point] = made

    def speak_of(self, point: Point, made: MadeCall) -> None:
        self.calls[point] = made

    def forget_withdrawn_calls(self) -> bool:
        """Forget any later call that another Law has withdrawn, and return whether there was one.

        One that was heard as a repetition, or as insufficient, has had its effect all the same.
        """
        lasting = (CallType.SAME, CallType.INSUFFICIENT)
        gone = [
            point
            for point, made in self.calls.items()
            if made.withdrawn_by not in (None, self)
            and self.rectification.found.get(point) not in lasting
        ]
        if gone:
            points = list(self.calls)
            forgotten = {*points[points.index(gone[0]) :], Point.COMPARABLE}
            self.facts = [each for each in self.facts if each[0] not in forgotten]
            self.calls = {each: made for each, made in self.calls.items() if each not in forgotten}
        return bool(gone)

    def select(self, selection: Selection) -> None:
        self.selections.append(selection)

    def reach(self, rectification: Rectification, moment: int) -> None:
        self.rectification = rectification
        self.moments.append(moment)


@dataclass(frozen=True, slots=True)
class Binding:
    """A restriction that an irregularity left, and the first trick that it bears on, if known."""

    restriction: Restriction
    trick: int | None
    cause: Irregularity
    since: int = 0
    """A restriction on his calls bears on those made after this moment."""


@dataclass(slots=True, eq=False)
class Irregularities:
    """Every irregularity but the revokes, and the restrictions that they have left."""

    each: list[Irregularity] = field(default_factory=list)
    bindings: list[Binding] = field(default_factory=list)

    @property
    def counted(self) -> list[Irregularity]:
        """All but the later calls that only followed one up, and each act only once."""
        twins = [each.twin for each in self.each]
        return [each for each in self.each if each.is_counted and each not in twins]

    def add(self, irregularity: Irregularity) -> None:
        self.each.append(irregularity)

    def drop(self, irregularity: Irregularity) -> None:
        self.each.remove(irregularity)

    def forget(self, play: PlayedCard) -> None:
        self.each = [each for each in self.each if not each.is_overtaken_by(play)]

    def bind(self, binding: Binding) -> None:
        self.bindings.append(binding)

    def release(self, cause: Irregularity, steps: Container[object]) -> None:
        """Lift the restrictions among these steps, which a later finding has overruled."""
        kept = (e for e in self.bindings if e.cause is not cause or e.restriction not in steps)
        self.bindings = list(kept)
