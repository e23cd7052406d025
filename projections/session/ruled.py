"""A ruling in force, beside the line that the scoring program has for its table."""

from collections.abc import Iterable
from dataclasses import dataclass

from renonce.domain.rulings import Share
from renonce.domain.seats import Side
from renonce.domain.session.sheet import Line


@dataclass(frozen=True)
class Ruled:
    """A ruling in force, with the line that the scoring program has for its table."""

    deal: str
    line: Line
    """The session's own line for that table, which may have no score."""
    ns: tuple[Share, ...]
    ew: tuple[Share, ...]
    if_appealed: tuple[int, ...] = ()
    """The North-South scores that an appeal could give. It is empty once none can be made."""

    def of(self, side: Side) -> tuple[Share, ...]:
        return self.ns if side is Side.NS else self.ew


def to_key(ruled: Iterable[Ruled]) -> list[Ruled]:
    """Return the rulings that still have to be keyed into the scoring program."""
    return [each for each in ruled if not all(_is_keyed(each, side) for side in Side)]


def _is_keyed(ruled: Ruled, side: Side) -> bool:
    return all(_agrees(share, ruled.line, side) for share in ruled.of(side))


def _agrees(share: Share, line: Line, side: Side) -> bool:
    if share.percent is not None:
        return share.percent == line.percent(side)
    if share.score_ns is not None:
        return share.score_ns == line.score_ns
    return share.tricks == line.tricks
