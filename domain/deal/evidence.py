"""The parts of a deal's state that hold what is known and said of its revokes."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace

from renonce.domain.cards import Card, Suit
from renonce.domain.clauses import Clause
from renonce.domain.deal.played import PlayedCard
from renonce.domain.events import (
    Finding,
    QueryAnswer,
    RevokeReported,
)
from renonce.domain.laws.law61 import Duty
from renonce.domain.laws.law63 import EstablishingAct
from renonce.domain.seats import Role, Seat, Side


@dataclass(frozen=True, slots=True)
class Notice:
    """The time at which attention was drawn to a revoke, and by whom."""

    moment: int
    by: Seat | None
    during_play: bool
    trick: int | None = None
    by_spectator: bool = False

    @property
    def has_a_speaker(self) -> bool:
        """Whether somebody spoke, and the notice does not just follow from a report."""
        return self.by is not None or self.by_spectator


@dataclass(frozen=True, slots=True)
class Query:
    """One player's question to another about a revoke, and whether Law 61B allows it."""

    by: Seat
    to: Seat
    trick: int | None
    answer: QueryAnswer | None
    allowed: bool
    clauses: tuple[Clause, ...]


@dataclass(slots=True, eq=False)
class Attention:
    """Who has asked or said what about a revoke."""

    queries: list[Query] = field(default_factory=list)
    allegations: list[Notice] = field(default_factory=list)
    """The times that attention was drawn when the record showed no revoke."""
    called_at: int | None = None
    """The moment of a call to the director whose revoke has not been reported yet."""
    dummy_looked_at: int | None = None
    coincidences: list[tuple[int, int]] = field(default_factory=list)
    """Each pair holds the moments of two acts that happened at once."""

    def log(self, query: Query) -> None:
        self.queries.append(query)

    def allege(self, notice: Notice) -> None:
        self.allegations.append(notice)

    def call_director(self, moment: int) -> None:
        self.called_at = moment

    def hear_report(self) -> None:
        self.called_at = None

    def coincide(self, moments: tuple[int, int]) -> None:
        self.coincidences.append(moments)

    def redate_allegations(self, moments: Mapping[int, int]) -> None:
        self.allegations = [
            replace(each, moment=moments.get(each.moment, each.moment)) for each in self.allegations
        ]

    def dummy_looks(self, moment: int) -> None:
        if self.dummy_looked_at is None:
            self.dummy_looked_at = moment


@dataclass(frozen=True, slots=True)
class Correction:
    card: Card | None
    clauses: tuple[Clause, ...]
    moment: int
    by_commentary: bool
    is_complete: bool = True
    """This is false until the offender's seat and role, which decide the penalty, are known."""


@dataclass(frozen=True, slots=True)
class TableRuling:
    """The director's ruling on establishment. It `departs` if Law 63 says otherwise."""

    moment: int
    established: bool
    departs: bool


@dataclass(slots=True, eq=False)
class SuspectedRevoke:
    """A card that may be a revoke, or a revoke that was reported, with all that is known of it.

    `revokes.py` decides afresh whether it is a revoke, since later cards may prove it.
    """

    moment: int
    seat: Seat | None
    trick: int | None
    play: PlayedCard | None = None
    duty: Duty = field(default_factory=Duty)
    report: RevokeReported | None = None
    admitted: bool = False
    """Somebody has said that it is a revoke, so the cards need not show it."""
    no_card: bool = False
    written_ahead: bool = False
    """The omission was recorded before its trick, so that is not when it was noticed."""
    raised_in_time: bool = False
    """The missing card was pointed out while it could simply be supplied."""
    supplied: bool = False
    accepted_at: int | None = None
    """The moment at which declarer said that it may stand in place of a penalty card."""
    declared_established: EstablishingAct | None = None
    first_asker: Notice | None = None
    notice: Notice | None = None
    spectator_spoke: bool = False
    ruling: TableRuling | None = None
    correction: Correction | None = None
    both_must_correct: bool = False
    finding: Finding | None = None
    matched_by_guess: bool = False
    told_at: list[int] = field(default_factory=list)
    """The moments at which it was reported."""
    clashes_with: SuspectedRevoke | None = field(default=None, repr=False)
    """An earlier report that may be about this revoke, although the two disagree."""
    apart_from: set[SuspectedRevoke] = field(default_factory=set, repr=False)
    """The revokes in the cards that this report is known not to be about."""

    def accept(self, moment: int) -> None:
        self.accepted_at = moment

    def admit(self) -> None:
        self.admitted = True

    def ask_about(self, question: Notice) -> None:
        self.first_asker = self.first_asker or question

    def draw_attention(self, notice: Notice) -> Notice:
        """Note that attention was drawn, and return the first time that it was."""
        if not self.notice or (self.written_ahead and notice.has_a_speaker):
            self.notice = notice
        self.spectator_spoke |= notice.by_spectator
        self.written_ahead = False
        return self.notice

    def declare_established(self, act: EstablishingAct) -> None:
        self.declared_established = act

    def attribute_to(self, seat: Seat | None) -> None:
        self.seat = self.seat or seat

    def add_report(self, report: RevokeReported) -> None:
        """Fill in, from a later report, what the earlier ones left out."""
        assert self.report is not None
        if None in (self.trick, report.trick) and not report.same:
            self.matched_by_guess = True
        added = {name: value for name, value in report if value is not None and value is not False}
        self.report = self.report.model_copy(update=added)
        self.trick = self.trick or report.trick

    def note_told(self, moment: int) -> None:
        self.told_at.append(moment)

    def learn(self, *, suit: Suit | None, role: Role | None) -> None:
        """Add what a correction shows about a revoke that was only reported."""
        if self.report:
            known = {"suit": self.report.suit or suit, "role": self.report.role or role}
            self.report = self.report.model_copy(update=known)

    def play_again_from(self, trick: int) -> None:
        """Forget what was reported about the winners of tricks that are to be played again."""
        if self.report:
            won_by = None if self.trick == trick else self.report.won_by
            self.report = self.report.model_copy(update={"won_by": won_by, "later": None})

    def clash_with(self, other: SuspectedRevoke | None) -> None:
        self.clashes_with = other

    def set_apart_from(self, others: Iterable[SuspectedRevoke]) -> None:
        self.apart_from.update(others)

    def move_to(self, trick: int | None) -> None:
        """Correct the trick that the report gave."""
        assert self.report is not None
        self.trick, self.report = trick, self.report.model_copy(update={"trick": trick})

    def put_in_doubt(self, facts: Container[str]) -> None:
        """Forget these facts of the report, since another telling of the revoke disputes them."""
        if self.report:
            unknown = {name: None for name, _ in self.report if name in facts}
            self.report = self.report.model_copy(update={**unknown, "maybe_same": False})
        self.seat = None if "seat" in facts else self.seat
        self.trick = None if "trick" in facts else self.trick

    def absorb(self, told: SuspectedRevoke) -> None:
        """Take over all that is known of a reported revoke that has turned out to be this one."""
        if self.report and told.report:
            self.add_report(told.report.model_copy(update={"same": True}))
        else:
            self.report, self.matched_by_guess = told.report, told.trick is None
        self.seat = self.seat or told.seat
        self.told_at += told.told_at
        self.moment = min(self.moment, told.moment)
        notices = [notice for notice in (self.notice, told.notice) if notice]
        self.notice = min(notices, key=lambda notice: notice.moment, default=None)
        self.declared_established = told.declared_established or self.declared_established
        self.first_asker = self.first_asker or told.first_asker
        self.spectator_spoke |= told.spectator_spoke
        self.ruling = self.ruling or told.ruling
        self.finding = self.finding or told.finding

    def omit_card(self, trick: int) -> None:
        self.trick, self.no_card = trick, True

    def mark_written_ahead(self) -> None:
        self.written_ahead = True

    def raise_in_time(self) -> None:
        self.raised_in_time = True

    def supply_card(self) -> None:
        self.supplied = True

    def redate_notice(self, moment: int) -> None:
        self.notice = self.notice and replace(self.notice, moment=moment)

    def bind_to_other_sides_correction(self) -> None:
        self.both_must_correct = True

    def correct(self, seat: Seat | None, correction: Correction) -> None:
        self.seat, self.correction = seat, correction

    def put_to_director(self, trick: int) -> None:
        """Clear the director's earlier ruling, because he is about to rule again."""
        self.trick, self.ruling = trick, None

    def rule(self, ruling: TableRuling) -> None:
        self.ruling = ruling

    def find(self, finding: Finding) -> None:
        self.finding = finding


@dataclass(slots=True, eq=False)
class RevokeEvidence:
    """The suspected revokes, and the acts that would establish them."""

    suspects: list[SuspectedRevoke] = field(default_factory=list)
    has_reports: bool = False
    reports: int = 0
    """The number of reports so far. Several may be about one revoke."""
    acts: list[EstablishingAct] = field(default_factory=list)
    stray_marks: list[PlayedCard] = field(default_factory=list)
    mixed: set[Side] = field(default_factory=set)
    is_denied: bool = False
    """An account says that a reported revoke did not happen."""

    def add(self, suspect: SuspectedRevoke) -> None:
        self.suspects.append(suspect)
        if suspect.report:
            self.has_reports = True

    def merge(self, told: SuspectedRevoke, seen: SuspectedRevoke) -> None:
        self.suspects.remove(told)
        seen.absorb(told)
        for suspect in self.suspects:
            if suspect.clashes_with is told:
                suspect.clash_with(None if suspect is seen else seen)

    def count_report(self) -> None:
        self.reports += 1

    def forget(self, play: PlayedCard) -> None:
        """Forget a suspicion about a card that was taken back, unless that was its correction."""
        self.suspects = [each for each in self.suspects if each.play is not play or each.correction]

    def note_act(self, act: EstablishingAct) -> None:
        self.acts.append(act)

    def annul_act(self, moment: int) -> None:
        self.acts = [act for act in self.acts if act.moment != moment]

    def note_stray_mark(self, play: PlayedCard) -> None:
        self.stray_marks.append(play)

    def deny(self) -> None:
        self.is_denied = True

    def note_mixed(self, side: Side) -> None:
        self.mixed.add(side)
