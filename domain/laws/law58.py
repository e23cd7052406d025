"""Law 58: simultaneous plays."""

from renonce.domain.seats import Seat


def came_first(player: Seat, in_turn: Seat | None) -> bool:
    """58A: of two cards played at once, the one played in turn counts as the earlier."""
    return player is in_turn
