"""The penalty cards on the table, and declarer's choice of lead."""

from __future__ import annotations

from dataclasses import dataclass, field

from renonce.domain.cards import Card
from renonce.domain.laws import law50
from renonce.domain.laws.law50 import LeadOption, PenaltyCard
from renonce.domain.seats import Seat


@dataclass(slots=True, eq=False)
class Penalties:
    cards: list[PenaltyCard] = field(default_factory=list)
    lead_option: LeadOption | None = None

    def add(self, penalty: PenaltyCard) -> None:
        self.cards.append(penalty)

    def due(self, trick: int) -> list[PenaltyCard]:
        return [each for each in self.cards if each.from_trick <= trick]

    def play(self, seat: Seat, card: Card, trick: int) -> PenaltyCard | None:
        """Take this card off the table, if it lies there."""
        for penalty in self.due(trick):
            if penalty.seat is seat and penalty.card and card.may_be(penalty.card):
                self.cards.remove(penalty)
                return penalty
        return None

    def put_back(self, penalty: PenaltyCard) -> None:
        self.cards.append(penalty)
        self.cards.sort(key=lambda each: each.moment)

    def pick_up(self, penalties: list[PenaltyCard]) -> None:
        self.cards = [each for each in self.cards if each not in penalties]

    def choose(self, choice: LeadOption) -> None:
        self.lead_option = law50.option_chosen(choice, self.lead_option)

    def after_trick(self, number: int, winner: Seat | None) -> None:
        if self.lead_option and self.lead_option.trick <= number:
            self.lead_option = law50.option_after_winning(self.lead_option, winner)
