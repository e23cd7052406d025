"""Law 68: claims and concessions."""

from renonce.domain.seats import Role, Seat


def concedes_a_trick(tricks: int, already_won: int) -> bool:
    """68B1: a defender's claim concedes whatever it leaves to declarer beyond what he has won."""
    return tricks > already_won


def is_cancelled(
    claimer: Seat, role: Role, objector: Seat | None, *, concedes: bool, at_once: bool
) -> bool:
    """68B2: if a defender's partner objects at once, there has been no concession."""
    return role is Role.DEFENDER and objector is claimer.partner and concedes and at_once
