"""What the rulings do to the standings, and what an appeal still could."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from renonce.domain.rulings import WHOLE, Share
from renonce.domain.session.state import Session
from renonce.projections.session.recap import Recap
from renonce.projections.session.ruled import Ruled
from renonce.projections.session.standings import Awarded, Standing, awards, ranked, rounded

__all__ = ["Awarded", "Move", "artificial", "differing", "moves", "places_at_stake"]

TOLERANCE = 0.04
"""Scoring programs round each board's matchpoints, which moves a percentage by up to this."""


@dataclass(frozen=True)
class Move:
    before: Standing | None
    after: Standing


def moves(before: Sequence[Standing], after: Sequence[Standing]) -> list[Move]:
    """Return the entries whose figure or rank changed, in their new order."""
    earlier = {each.entry: each for each in before}
    found = []
    for now in after:
        was = earlier.get(now.entry)
        if was is None or replace(was, boards=now.boards) != now:
            found.append(Move(was, now))
    return found


def places_at_stake(session: Session, ruled: Sequence[Ruled]) -> dict[str, list[str]]:
    """Return, for each deal, the entries whose rank could change if it alone were appealed."""
    appealable = [each for each in ruled if each.if_appealed]
    if not appealable:
        return {}
    recap = Recap(session, ruled)
    ranks = {each.entry: each.rank for each in ranked(session.scoring, recap.marks)}
    found = {}
    for each in appealable:
        moved: set[str] = set()
        for score in set(each.if_appealed):
            shares = (Share(weight=WHOLE, score_ns=score),)
            varied = ranked(session.scoring, recap.supposing(replace(each, ns=shares, ew=shares)))
            moved.update(row.entry for row in varied if row.rank != ranks.get(row.entry))
        if entries := [entry for entry in ranks if entry in moved]:
            found[each.deal] = entries
    return found


def differing(session: Session, standings: Sequence[Standing]) -> list[Standing]:
    """Return the standings whose percentage differs from the one in the scoring file."""
    filed = {key: entry.filed_percent for key, entry in session.entries.items()}
    return [each for each in standings if _are_apart(each.percent, filed.get(each.entry))]


def artificial(session: Session, ruled: Sequence[Ruled] = ()) -> list[Awarded]:
    """Return each average plus or minus at matchpoints that Law 12C2c changes."""
    every = awards(Recap(session, ruled).marks)
    shown = [replace(each, percent=rounded(each.percent)) for each in every]
    return [each for each in shown if each.percent != each.awarded]


def _are_apart(ours: float | None, filed: float | None) -> bool:
    return ours is not None and filed is not None and rounded(abs(ours - filed)) > TOLERANCE
