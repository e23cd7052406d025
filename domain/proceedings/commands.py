"""Asking for a decision. Each gives a judgement; the figures are the aggregate's to work out."""

from collections.abc import Sequence
from dataclasses import dataclass

from renonce.domain import rulings as r
from renonce.domain.laws.law12 import Average
from renonce.domain.seats import Side

Award = Average | Sequence[tuple[int, int]]
"""An award is an artificial score, or pairs of a percentage and declarer's tricks."""


@dataclass(frozen=True, slots=True)
class Judgement:
    """A director's or a committee's answer on equity, from which the deal works out a ruling."""

    equity: r.Equity
    ns: Award = ()
    ew: Award = ()
    law: str | None = None
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class GiveRuling:
    judgement: Judgement | None
    """This may be None only if no revoke raises the question of equity."""


@dataclass(frozen=True, slots=True)
class AmendRuling:
    judgement: Judgement | None
    cause: r.Cause


@dataclass(frozen=True, slots=True)
class LodgeAppeal:
    details: r.AppealDetails


@dataclass(frozen=True, slots=True)
class EndAppeal:
    hearing: r.Hearing
    judgement: Judgement | None = None
    side: Side | None = None
    """If both sides have appealed, this names the side whose appeal alone ends."""


@dataclass(frozen=True, slots=True)
class RestoreDeal:
    reason: str | None = None


AskDecision = GiveRuling | AmendRuling | LodgeAppeal | EndAppeal | RestoreDeal
