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
    leads_without_choice: set[int] = field(default_factory=set)
    """The tricks led to with no word of a choice that declarer had."""
    early_leads: list[PenaltyCard] = field(default_factory=list)

    def add(self, penalty: PenaltyCard) -> None:
        self.cards = law50.laid_down(penalty, self.cards)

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
        self.add(penalty)
        self.cards.sort(key=lambda each: each.moment)

    def pick_up(self, penalties: list[PenaltyCard]) -> None:
        self.cards = [each for each in self.cards if each not in penalties]

    def choose(self, choice: LeadOption) -> None:
        self.lead_option = law50.option_chosen(choice, self.lead_option)

    def is_chosen_for(self, trick: int) -> bool:
        return self.lead_option is not None and self.lead_option.trick == trick

    def note_lead(self, leader: Seat, trick: int) -> None:
        self.leads_without_choice.discard(trick)
        if law50.gives_lead_option(self.due(trick), leader) and not self.is_chosen_for(trick):
            self.leads_without_choice.add(trick)

    def note_early_lead(self, penalty: PenaltyCard) -> None:
        self.early_leads.append(penalty)
        if not any(each.card is penalty.card for each in self.cards):
            self.add(penalty)

    def after_trick(self, number: int, winner: Seat | None) -> None:
        if self.lead_option and self.lead_option.trick <= number:
            self.lead_option = law50.option_after_winning(self.lead_option, winner)
