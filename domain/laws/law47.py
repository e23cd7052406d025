"""Law 47: taking back a card that was played."""

from renonce.domain.clauses import Clause
from renonce.domain.irregularities import Act, Disposal, Fate, Rectifying


def told_it_was_his_turn(act: Act) -> Rectifying:
    """47E1: a card played on an opponent's word goes back free, and establishes no revoke."""
    yield Clause.MISLED
    yield Disposal(act.seat, act.known_card, Fate.UNPLAYED)
