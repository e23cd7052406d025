"""Law 12: adjusted scores."""

import re
from collections.abc import Sequence
from enum import StrEnum

from renonce.domain.clauses import Clause
from renonce.domain.laws import law78
from renonce.domain.laws.law78 import OtherTables
from renonce.domain.rulings import WHOLE, Basis, Figure, Ruling, Share, Unit
from renonce.domain.seats import Side

ANY_ADJUSTMENT = "12C"
"""An adjusted score cites this if it names no clause, and no clause of 64C applies."""
ON_A_CLAIM = ("69B", "70", "71")
ON_ANOTHER_IRREGULARITY = (
    "12A", "13", "15", "16B", "16C", "16D", "20E", "20F", "21B", "23C", "27D", "40B", "40C1", "45F",
    "47E2", "50E", "72C", "73C", "73E", "75A", "75B", "75D", "84D", "86", "87B",
)  # fmt: skip
"""These clauses adjust for something else, which may have come before the revoke."""
OWN_POWERS = (
    *ON_A_CLAIM, *ON_ANOTHER_IRREGULARITY,
    "10B", "11A", "12C1e", "12C2", "43B3", "64C2b", "79B", "81C5", "82C", "85B",
)  # fmt: skip
"""These clauses give the director a power of their own to change a score."""
_CLAUSE = re.compile(r"([1-9][0-9]?)(?:([A-Z])(?:([0-9])([A-Z])?)?)?")


class Average(StrEnum):
    MINUS = "average-"
    PLAIN = "average"
    PLUS = "average+"


PERCENT = {Average.MINUS: 40, Average.PLAIN: 50, Average.PLUS: 60}
"""12C2a sets the percentage of each artificial score."""
IMPS = {40: -3, 50: 0, 60: 3}
"""12C2b sets the IMPs of each artificial score."""


def clause(written: str) -> str | None:
    """Return a clause number in its usual spelling, or None if the text is not one."""
    match = _CLAUSE.fullmatch(re.sub(r"[\s().]", "", written.upper()))
    if not match or int(match[1]) > 93:
        return None
    number, section, paragraph, item = match.groups("")
    return number + section + paragraph + item.lower()


def _lies_in(part: str, whole: str) -> bool:
    return part.startswith(whole) and not (whole.isdigit() and part[len(whole) :][:1].isdigit())


def _is_for_any_revoke(law: str) -> bool:
    return _lies_in(law, "12") or _lies_in(law, "64")


def cites(law: str | None, clauses: Sequence[str]) -> bool:
    """Return whether a citation is of one of these clauses, of a part of one, or of its Law.

    Every adjusted score for a revoke rests on Laws 12 and 64, so those must be cited exactly.
    """
    if law is None:
        return False
    may_be_wider = not _is_for_any_revoke(law)
    return any(_lies_in(law, each) or (may_be_wider and _lies_in(each, law)) for each in clauses)


def concerns_equity(basis: Basis) -> bool:
    """64C follows an established revoke. One corrected in time raises no such question."""
    cited = {clause for revoke in basis.revokes for clause in revoke.clauses}
    paid_though_corrected = not cited.isdisjoint(
        (Clause.DUMMY_WITHOUT_RIGHTS_ASKED, Clause.TRICK_TWELVE)
    )
    return paid_though_corrected or any(each.status != "corrected" for each in basis.revokes)


def may_undo_earlier_tricks(law: str | None) -> bool:
    """12C1b looks back to the infraction, which for these clauses is not the revoke."""
    return cites(law, ON_ANOTHER_IRREGULARITY)


def may_reduce_transfer(law: str | None, matters: Sequence[str] = ()) -> bool:
    """Return whether this clause has its own power to soften a transfer, despite 12B2.

    So has the clause of any other matter that is judged on the deal.
    """
    others = [each for each in matters if not _is_for_any_revoke(each)]
    return cites(law, [*OWN_POWERS, *others])


def lacks_a_power(ruling: Ruling) -> bool:
    """12A, 12B2: return whether a score is adjusted with nothing to judge, and no clause named."""
    is_bare = ruling.law == ANY_ADJUSTMENT and not ruling.basis.matters
    return is_bare and not concerns_equity(ruling.basis)


def decides_a_claim(law: str | None) -> bool:
    """A claim is decided in tricks, and 12C does not apply to it (Commentary 70)."""
    return cites(law, ON_A_CLAIM)


def changes_contract_for_a_revoke(ruling: Ruling) -> bool:
    """12C1b: without the revoke, the contract would have been the same."""
    basis, shares = ruling.basis, (*ruling.ns, *ruling.ew)
    is_for_a_revoke = bool(basis.revokes) and _lies_in(ruling.law or "", "64")
    return is_for_a_revoke and any(e.is_a_result and basis.tricks_of(e) is None for e in shares)


def worth(side: Side, shares: Sequence[Share], unit: Unit, others: OtherTables) -> Figure | None:
    """Return what a side earns with its score against these others, if that is known."""
    if figure := shares[0].figure:
        return figure if figure.unit is unit else None
    if (percent := shares[0].percent) is not None:
        return Figure(
            amount=percent if unit is Unit.PERCENT else artificial_imps(percent), unit=unit
        )
    if (score := law78.weighted(shares)) is None:
        return None
    if unit is Unit.PERCENT:
        amount = WHOLE * law78.matchpoints(score, others.scores) / law78.top(len(others.scores) + 1)
    else:
        amount = others.imps(score)
    earned = Figure(amount=amount, unit=unit)
    return earned if side is Side.NS else earned.for_the_opponents


def only_loses(gains: Sequence[int]) -> bool:
    """Return whether some outcome is worse than the transfer, and none is better.

    No result at any other table could then make up for it.
    """
    return min(gains) < 0 and max(gains) <= 0


def is_worse(side: Side, shares: Sequence[Share], transfer: int, others: OtherTables) -> bool:
    """12B2: return whether a side does worse than with the transfer's score for North-South.

    If the unit is not known, it must be worse in each. So too with no other result, when the two
    scores are compared with one another.
    """
    score, sign = law78.weighted(shares), 1 if side is Side.NS else -1
    if score and only_loses([sign * (points - transfer) for _, points in score]):
        return True
    if not others.scores:
        if not score:
            return False
        others = OtherTables([[(WHOLE, transfer)]])
    found = _beside_the_transfer(side, shares, transfer, others)
    return bool(found) and all(given.amount < due.amount for given, due in found)


def shortfall(
    side: Side, shares: Sequence[Share], transfer: int | None, others: OtherTables
) -> dict[str, Figure]:
    """Return the two figures that show a score to be worse than the transfer, if any do."""
    if transfer is not None and others.scores:
        for given, due in _beside_the_transfer(side, shares, transfer, others):
            if given.amount < due.amount:
                return {"given": given, "earned": due}
    return {}


def _beside_the_transfer(
    side: Side, shares: Sequence[Share], transfer: int, others: OtherTables
) -> list[tuple[Figure, Figure]]:
    """Return what a score and the transfer are worth to a side, in each unit that may apply."""
    found = []
    for unit in [others.unit] if others.unit else Unit:
        given = worth(side, shares, unit, others)
        due = worth(side, [Share(weight=WHOLE, score_ns=transfer)], unit, others)
        if given and due:
            found.append((given, due))
    return found


def is_too_little_for_the_blameless(percent: int) -> bool:
    """12C2a: a side in no way at fault gets average plus."""
    return percent < PERCENT[Average.PLUS]


def artificial_imps(percent: int) -> int:
    """Return the IMPs for an artificial score (12C2b).

    A scoring program may write average plus as more than 60, or average minus as less than 40.
    """
    plain = PERCENT[Average.PLAIN]
    if percent == plain:
        return IMPS[plain]
    return IMPS[PERCENT[Average.PLUS if percent > plain else Average.MINUS]]


def in_the_session(percent: int, on_other_boards: float) -> float:
    """12C2c: average plus never lowers a pair's figure, and average minus never raises it."""
    if percent == PERCENT[Average.PLUS]:
        return max(percent, on_other_boards)
    if percent == PERCENT[Average.MINUS]:
        return min(percent, on_other_boards)
    return percent


def imps_in_the_session(imps: int, on_other_boards: float) -> float:
    """12C2c holds at IMPs too, for a team as for a pair, since it speaks of any contestant."""
    if not imps:
        return imps
    return (max if imps > 0 else min)(imps, on_other_boards)


def in_a_knockout(ours: float, theirs: float) -> float:
    """12C4: in a knockout, two scores that do not balance are averaged. Each is its own side's."""
    return (ours - theirs) / 2
