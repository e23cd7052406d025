"""Law 66D: a dispute that cannot be settled, because a side has mixed its cards."""

from collections.abc import Collection

from renonce.domain.clauses import Clause
from renonce.domain.events import Finding
from renonce.domain.seats import Seat, Side, Witness


def favoured_side(finding: Finding | None, mixed: Collection[Side]) -> Side | None:
    """Return the other side, if the facts cannot be found and only one has mixed its cards."""
    if finding is not Finding.UNDETERMINED or len(mixed) != 1:
        return None
    return next(iter(mixed)).opponents


def clears(favoured: Side | None, accused: Side | None) -> bool:
    """Return whether the accusers are the ones who mixed their cards, so that the charge fails."""
    return favoured is not None and favoured is accused


def on_favouring(favoured: Side | None) -> tuple[Clause, ...]:
    return (Clause.CARDS_MIXED,) if favoured else ()


def speaking_for(side: Side, witnesses: Collection[Witness]) -> list[Witness]:
    """Return the side if it gave an account, and otherwise its players who gave one."""
    if side in witnesses:
        return [side]
    return [each for each in witnesses if isinstance(each, Seat) and each.side is side]
