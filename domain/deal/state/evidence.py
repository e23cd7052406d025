"""The possible revokes, and the acts that would establish them."""

from __future__ import annotations

from dataclasses import dataclass, field

from renonce.domain.deal.state.cards import Play
from renonce.domain.deal.state.lapse import Lapse
from renonce.domain.laws.law63 import Act
from renonce.domain.seats import Side


@dataclass(slots=True, eq=False)
class Evidence:
    lapses: list[Lapse] = field(default_factory=list)
    has_reports: bool = False
    reports: int = 0
    """The lines of testimony so far, however many revokes they tell of."""
    acts: list[Act] = field(default_factory=list)
    stray_marks: list[Play] = field(default_factory=list)
    mixed: set[Side] = field(default_factory=set)

    def add(self, lapse: Lapse) -> None:
        self.lapses.append(lapse)
        if lapse.report:
            self.has_reports = True

    def merge(self, told: Lapse, seen: Lapse) -> None:
        self.lapses.remove(told)
        seen.absorb(told)
        for lapse in self.lapses:
            if lapse.clashes_with is told:
                lapse.clash_with(None if lapse is seen else seen)

    def count_report(self) -> None:
        self.reports += 1

    def forget(self, play: Play) -> None:
        """A card taken back is no longer a revoke, unless it went back as a correction."""
        self.lapses = [each for each in self.lapses if each.play is not play or each.correction]

    def note_act(self, act: Act) -> None:
        self.acts.append(act)

    def annul_act(self, moment: int) -> None:
        self.acts = [act for act in self.acts if act.moment != moment]

    def note_stray_mark(self, play: Play) -> None:
        self.stray_marks.append(play)

    def note_mixed(self, side: Side) -> None:
        self.mixed.add(side)
