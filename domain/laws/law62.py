"""Law 62: correcting a revoke, and the cards that may then be changed."""

from dataclasses import dataclass

from renonce.domain.clauses import Clause
from renonce.domain.seats import Role, Seat

TWELFTH = 12


@dataclass(frozen=True, slots=True)
class Reopening:
    """A trick just corrected. The moments place other cards before or after the revoke."""

    offender: Seat
    trick: int | None
    revoked_at: int
    noticed_at: int
    corrected_at: int
    both_sides: bool
    changed: frozenset[Seat] = frozenset()


def withdrawn_card(role: Role, *, was_faced: bool) -> Clause:
    """62B: only a card from a defender's concealed hand is penalised."""
    if role is Role.DEFENDER and not was_faced:
        return Clause.BECOMES_PENALTY_CARD
    return Clause.CORRECTED_FREELY


def right_to_change(seat: Seat, played_at: int | None, reopening: Reopening) -> Clause | None:
    """62C1, 62C2, 62D1. `played_at` is unknown where the cards were not recorded."""
    if played_at is not None and not reopening.revoked_at < played_at < reopening.corrected_at:
        return None
    if seat is reopening.offender:
        return None
    if seat.side is not reopening.offender.side:
        if played_at is None or played_at < reopening.noticed_at:
            return Clause.NON_OFFENDER_MAY_CHANGE
    elif seat.rho in reopening.changed:
        return Clause.OFFENDER_MAY_THEN_CHANGE
    return Clause.TRICK_TWELVE_CORRECTED if reopening.trick == TWELFTH else None


def change_is_penalised(seat: Seat, role: Role, reopening: Reopening) -> bool:
    """62C2, 62C3: a defender pays for a card taken back when his own side has revoked."""
    return role is Role.DEFENDER and (reopening.both_sides or seat.side is reopening.offender.side)


def both_must_correct(sides_revoking: int, sides_played_on: int) -> bool:
    """62C3: both sides revoked on one trick, and only one has played to the next."""
    return (sides_revoking, sides_played_on) == (2, 1)


def corrected_though_established(trick: int | None, *, found_too_late: bool) -> bool:
    """62D1: on trick 12, if it is found before the hands are back in the board."""
    return trick == TWELFTH and not found_too_late
