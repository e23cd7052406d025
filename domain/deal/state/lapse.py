"""One possible revoke, and all that has been said and done about it."""

from __future__ import annotations

from dataclasses import dataclass, field

from renonce.domain.cards import Card, Suit
from renonce.domain.clauses import Clause
from renonce.domain.deal.state.attention import Notice
from renonce.domain.deal.state.cards import Play
from renonce.domain.events import (
    Finding,
    RevokeReported,
)
from renonce.domain.laws.law61 import Duty
from renonce.domain.laws.law63 import Act
from renonce.domain.seats import Seat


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

    def admit(self) -> None:
        self.admitted = True

    def ask_about(self, question: Notice) -> None:
        self.first_asker = self.first_asker or question

    def draw_attention(self, notice: Notice) -> Notice:
        """Only the first time counts."""
        self.notice = self.notice or notice
        return self.notice

    def declare_established(self, act: Act) -> None:
        self.declared_established = act

    def attribute_to(self, seat: Seat | None) -> None:
        self.seat = self.seat or seat

    def add_report(self, report: RevokeReported) -> None:
        """A later report fills in what the earlier ones left out."""
        assert self.report is not None
        if self.trick is None or report.trick is None:
            self.matched_by_guess = True
        added = {name: value for name, value in report if value is not None and value is not False}
        self.report = self.report.model_copy(update=added)
        self.trick = self.trick or report.trick

    def learn_suit(self, suit: Suit) -> None:
        if self.report and not self.report.suit:
            self.report = self.report.model_copy(update={"suit": suit})

    def absorb(self, told: Lapse) -> None:
        """This card is the revoke that was reported."""
        self.report, self.matched_by_guess = told.report, told.trick is None
        self.moment = min(self.moment, told.moment)
        notices = [notice for notice in (self.notice, told.notice) if notice]
        self.notice = min(notices, key=lambda notice: notice.moment, default=None)
        self.declared_established = told.declared_established or self.declared_established
        self.first_asker = self.first_asker or told.first_asker
        self.ruling = self.ruling or told.ruling
        self.finding = self.finding or told.finding

    def omit_card(self, trick: int) -> None:
        self.trick, self.no_card = trick, True

    def bind_to_other_sides_correction(self) -> None:
        self.both_must_correct = True

    def correct(self, seat: Seat, correction: Correction) -> None:
        self.seat, self.correction = seat, correction

    def put_to_director(self, trick: int) -> None:
        """He rules afresh, so an earlier ruling of his no longer counts."""
        self.trick, self.ruling = trick, None

    def rule(self, ruling: TableRuling) -> None:
        self.ruling = ruling

    def find(self, finding: Finding) -> None:
        self.finding = finding
