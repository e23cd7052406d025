"""Law 12: adjusted scores."""

import re
from collections.abc import Sequence
from enum import StrEnum

from renonce.domain.clauses import Clause
from renonce.domain.laws import law78
from renonce.domain.rulings import WHOLE, Basis, Share

ANY_ADJUSTMENT = "12C"
"""An adjusted score cites this if it names no clause, and no clause of 64C applies."""
OWN_POWERS = (
    "10B", "10C", "11A", "12A", "12C1e", "12C2", "16", "20F", "21B", "40", "43B3", "45D", "47E",
    "50E", "64C2b", "69B", "70", "71", "72C", "73", "75", "79B", "81C", "82", "85A", "85B", "87B",
)  # fmt: skip
"""These clauses give the director a power of their own to adjust a score."""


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
    match = re.fullmatch(
        r"([1-9][0-9]?)(?:([A-Z])([0-9][A-Z]?)?)?", re.sub(r"[\s().]", "", written.upper())
    )
    if not match or int(match[1]) > 93:
        return None
    return match[1] + (match[2] or "") + (match[3] or "").lower()


def concerns_equity(basis: Basis) -> bool:
    """64C follows an established revoke. One corrected in time raises no such question."""
    cited = {clause for revoke in basis.revokes for clause in revoke.clauses}
    paid_though_corrected = not cited.isdisjoint(
        (Clause.DUMMY_WITHOUT_RIGHTS_ASKED, Clause.TRICK_TWELVE)
    )
    return paid_though_corrected or any(each.status != "corrected" for each in basis.revokes)


def may_undo_earlier_tricks(law: str | None) -> bool:
    """12A repairs damage that may have begun before any revoke."""
    return law is not None and law.startswith("12A")


def may_reduce_transfer(law: str | None) -> bool:
    """Return whether this clause has its own power to soften a transfer, despite 12B2."""
    return law is not None and (law.startswith(OWN_POWERS) or law in ("85", "87"))


def is_worse(shares: Sequence[Share], transfer: Share, *, declaring: bool, ns: bool) -> bool:
    """Return whether a side does worse than by the transfer.

    Weights are compared at IMPs (12C1c).
    """
    assert transfer.tricks is not None
    scored = [(each.weight, each.score_ns) for each in shares if each.score_ns is not None]
    if transfer.score_ns is not None and len(scored) == len(shares):
        return law78.imps(scored, [[(WHOLE, transfer.score_ns)]]) * (1 if ns else -1) < 0
    gain = sum(e.weight * (e.tricks - transfer.tricks) for e in shares if e.tricks is not None)
    return gain * (1 if declaring else -1) < 0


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
