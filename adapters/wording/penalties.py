"""The wording of procedural penalties."""

from collections.abc import Iterable

from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import decimal, labelled, tr, with_a_stop
from renonce.domain.laws.law90 import PenaltyUnit
from renonce.domain.rulings import SidePenalised

_AMOUNTS = {
    PenaltyUnit.PERCENT: N_("{figure}% of a top"),
    PenaltyUnit.IMPS: N_("{figure} IMPs"),
    PenaltyUnit.VICTORY_POINTS: N_("{figure} VP"),
}
UNITS = {
    PenaltyUnit.PERCENT: N_("Percent of a top"),
    PenaltyUnit.IMPS: N_("IMPs"),
    PenaltyUnit.VICTORY_POINTS: N_("Victory points"),
}


def amount(hundredths: int, unit: PenaltyUnit) -> str:
    if (hundredths, unit) == (100, PenaltyUnit.IMPS):
        return tr("1 IMP")
    return tr(_AMOUNTS[unit], figure=decimal(hundredths / 100, "g"))


def given(penalty: SidePenalised) -> list[str]:
    """Return the sentences that tell a side of its warning or penalty."""
    if penalty.is_a_warning:
        return [tr("{side} get a warning.", side=penalty.side)]
    parts = [tr("{side} get a procedural penalty (Law 90).", side=penalty.side)]
    if penalty.penalty:
        parts.append(with_a_stop(labelled(tr("Penalty"), penalty.penalty)))
    if penalty.amount:
        parts.append(
            tr("To come off their total: {amount}.", amount=amount(**dict(penalty.amount)))
        )
    return parts


def without_an_amount(sanctions: Iterable[SidePenalised]) -> list[str]:
    sides = dict.fromkeys(each.side for each in sanctions if each.penalty and not each.amount)
    message = N_("The penalty on {side} is in words only, so Renonce deducts nothing for it.")
    return [tr(message, side=side) for side in sides]
