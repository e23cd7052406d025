"""Law 62: correcting a revoke, and the cards that may then be changed."""

from collections.abc import Collection
from dataclasses import dataclass

from renonce.domain.clauses import Clause
from renonce.domain.seats import Role, Seat

TWELFTH = 12


@dataclass(frozen=True, slots=True)
class ReopenedTrick:
    """A trick whose revoke was just corrected, so that later cards in it may be changed."""

    offender: Seat
    trick: int | None
    revoked_at: int
    noticed_at: int
    corrected_at: int
    both_sides: bool
    changed: frozenset[Seat] = frozenset()
    recalls_lead: bool = False
    """The lead to the next trick goes back, whoever now wins this one (62C3, 45D1)."""
    is_free: bool = False
    """No card that is taken back becomes a penalty card (43B3, 45D1)."""
    under: Clause | None = None
    """The clause that gives the right to change, if it is not of this Law."""


def is_correctable(
    trick: int | None, *, established: bool, both_sides: bool, found_too_late: bool
) -> bool:
    """62A: a revoke is corrected until it is established, and then only by 62C3 or 62D1 (63B)."""
    if not established or both_sides:
        return True
    return corrected_though_established(trick, found_too_late=found_too_late)


def leaves_penalty_card(role: Role, *, was_faced: bool) -> bool:
    """62B: only a card from a defender's concealed hand is penalised."""
    return role is Role.DEFENDER and not was_faced


def right_to_change(seat: Seat, played_at: int | None, reopening: ReopenedTrick) -> Clause | None:
    """Return the clause that lets a player change his card (62C1, 62C2 or 62D1), if any.

    `played_at` is None if the cards were not recorded.
    """
    if played_at is not None and not reopening.revoked_at < played_at < reopening.corrected_at:
        return None
    if seat is reopening.offender:
        return None
    if seat.side is not reopening.offender.side:
        if played_at is None or played_at < reopening.noticed_at:
            return reopening.under or Clause.NON_OFFENDER_MAY_CHANGE
    elif seat.rho in reopening.changed:
        return reopening.under or Clause.OFFENDER_MAY_THEN_CHANGE
    is_replayed = reopening.trick == TWELFTH and not reopening.under
    return Clause.TRICK_TWELVE_CORRECTED if is_replayed else None


def change_is_penalised(seat: Seat, role: Role, reopening: ReopenedTrick) -> bool:
    """62C2, 62C3: a defender pays for a card taken back when his own side has revoked."""
    is_offending = reopening.both_sides or seat.side is reopening.offender.side
    return role is Role.DEFENDER and is_offending and not reopening.is_free


def both_must_correct(sides_revoking: int, sides_played_on: int) -> bool:
    """62C3: both sides revoked on one trick, and only one has played to the next."""
    return (sides_revoking, sides_played_on) == (2, 1)


def second_must_still_correct(sides_played_on: int) -> bool:
    """62C3 goes on holding once the first revoke is corrected, until both sides play on."""
    return sides_played_on < 2


def found_after_hands_returned(noticed_at: int | None, returned_at: int | None) -> bool:
    """Return whether the time limit of 62D1 had passed when the revoke was noticed."""
    return returned_at is not None and (noticed_at is None or returned_at < noticed_at)


def corrected_though_established(trick: int | None, *, found_too_late: bool) -> bool:
    """62D1: a revoke on trick 12 is corrected if it is found before the hands are put back."""
    return trick == TWELFTH and not found_too_late


def stays_established(clauses: Collection[Clause]) -> bool:
    """Return whether only 62D1 allowed the correction, which leaves the revoke established."""
    in_time = Clause.MUST_CORRECT in clauses or Clause.BOTH_SIDES_CORRECT in clauses
    return Clause.TRICK_TWELVE_CORRECTED in clauses and not in_time


def partner_saw_the_card(trick: int | None, role: Role | None, *, ahead_of_partner: bool) -> bool:
    """62D2: a defender revoked on trick 12 before his partner had played to it."""
    return trick == TWELFTH and role is Role.DEFENDER and ahead_of_partner


def on_taking_back(role: Role | None, *, was_faced: bool) -> tuple[Clause, ...]:
    """Return 62B1 or 62B2, once it is known whether the offender is a defender."""
    if role is None:
        return ()
    penalised = leaves_penalty_card(role, was_faced=was_faced)
    return (Clause.BECOMES_PENALTY_CARD if penalised else Clause.CORRECTED_FREELY,)


def on_correction(
    trick: int | None,
    role: Role | None,
    *,
    established: bool,
    both_sides: bool,
    ahead_of_partner: bool,
) -> tuple[Clause, ...]:
    """Return the clauses under which a revoke is corrected, with 64B8 but without 62B."""
    seen = partner_saw_the_card(trick, role, ahead_of_partner=ahead_of_partner)
    applies = {
        Clause.MUST_CORRECT: not established,
        Clause.BOTH_SIDES_CORRECT: both_sides,
        Clause.TRICK_TWELVE_CORRECTED: trick == TWELFTH,
        Clause.PARTNER_SAW_THE_CARD: seen,
        Clause.BOTH_SIDES_CORRECTED: both_sides,
    }
    return tuple(clause for clause, holds in applies.items() if holds)
