"""Advice, rulings and penalties."""

from collections.abc import Sequence
from typing import Literal, Unpack

from renonce.adapters.api.arguments import (
    Answer,
    Side,
)
from renonce.adapters.api.opened import At, Opened, worded
from renonce.adapters.application import results as r
from renonce.adapters.application.deals.questions import WriteSlip
from renonce.adapters.application.rulings.advising import advice_summary
from renonce.adapters.application.rulings.commands import Amend, Decide, Penalize
from renonce.adapters.application.rulings.comparison import effect_summary
from renonce.adapters.application.rulings.questions import Advise, Effect
from renonce.adapters.application.summary import (
    Summary,
)


class Rulings(Opened):
    @worded
    def equity(self, deal: str) -> r.EquitySummary:
        """Double-dummy advice for Law 64C. Raises `NoAdvice` where the cards are not known."""
        return advice_summary(*self._desk.ask(Advise.of(deal=deal)))

    @worded
    def effect(self, deal: str, *, others: Sequence[int] = ()) -> list[r.EffectSummary]:
        """What each result is worth, against North-South's scores at the other tables."""
        return effect_summary(*self._desk.ask(Effect.of(deal=deal, others=others)))

    def decide(
        self,
        deal: str,
        *,
        reason: str | None = None,
        version: int | None = None,
        **answer: Unpack[Answer],
    ) -> Summary:
        return self._change(Decide, deal, version, reason=reason, **answer)

    def amend(
        self,
        deal: str,
        *,
        cause: Literal["slip", "new-fact", "director-error"],
        reason: str,
        version: int | None = None,
        **answer: Unpack[Answer],
    ) -> Summary:
        return self._change(Amend, deal, version, cause=cause, reason=reason, **answer)

    def penalize(
        self,
        deal: str,
        *,
        side: Side,
        reason: str,
        penalty: str | None = None,
        version: int | None = None,
    ) -> Summary:
        """Without `penalty`, it is a warning."""
        return self._change(Penalize, deal, version, side=side, reason=reason, penalty=penalty)

    @worded
    def slip(self, deal: str, *, at: At = None) -> list[tuple[str, str]]:
        """The ruling slip, as labels and texts."""
        return self._desk.ask(WriteSlip.of(deal=deal, at=at)).rows
