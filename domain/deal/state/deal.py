"""The parts of a deal together, and the questions that need more than one."""

from __future__ import annotations

from dataclasses import dataclass, field, fields

from renonce.domain.cards import TRICKS
from renonce.domain.clauses import RuleSet
from renonce.domain.deal.state.attention import Attention
from renonce.domain.deal.state.cards import Cards, Play, Trick
from renonce.domain.deal.state.corrections import Corrections
from renonce.domain.deal.state.ending import Ending
from renonce.domain.deal.state.evidence import Evidence
from renonce.domain.deal.state.penalties import Penalties
from renonce.domain.deal.state.setting import Setting
from renonce.domain.events import (
    Event,
)
from renonce.domain.proceedings.state import Proceedings
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Role, Seat


@dataclass(slots=True, eq=False)
class Deal:
    history: list[Event] = field(default_factory=list)
    record: list[Event] = field(default_factory=list)
    """The events replayed so far, with the fixes applied."""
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

    def take_table_of(self, other: Deal) -> None:
        """What happened at the table was as in that deal. The history and proceedings stay."""
        for part in fields(self):
            if part.name not in ("history", "record", "proceedings"):
                setattr(self, part.name, getattr(other, part.name))

    @property
    def laws(self) -> RuleSet:
        return self.setting.opening.laws if self.setting.opening else RuleSet.LAWS_2017

    @property
    def next_trick(self) -> int:
        """The trick that the next card belongs to."""
        if self.cards.current:
            return self.cards.current.number
        return self.setting.first_trick + len(self.cards.tricks)

    @property
    def all_played(self) -> bool:
        return self.next_trick > TRICKS

    @property
    def play_is_over(self) -> bool:
        claim = self.ending.claim
        return self.ending.ended or self.all_played or bool(claim and claim.agreed)

    @property
    def turn(self) -> Seat | None:
        if trick := self.cards.current:
            return next(seat for seat in trick.leader.clockwise if seat not in trick.plays)
        if self.cards.tricks:
            return self.cards.tricks[-1].winner
        declarer = self.setting.declarer
        return declarer.lho if declarer and self.setting.first_trick == 1 else None

    @property
    def cards_are_behind(self) -> bool:
        """A revoke was reported from further on than the cards recorded."""
        first = self.setting.taken_up_at or 1
        return any(
            self.play_of(lapse.seat, lapse.trick) is None and (lapse.trick or first) >= first
            for lapse in self.evidence.lapses
            if lapse.play is None and not lapse.no_card
        )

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
