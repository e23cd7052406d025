"""The ruling in force, as the analysts' tables give it."""

from collections.abc import Sequence
from typing import NamedTuple

from renonce.domain.proceedings.state import Proceedings
from renonce.domain.rulings import Share


class FinalScore(NamedTuple):
    ns: int | None = None
    ew: int | None = None
    """East-West's own, so the opposite of `ns` unless the score is split."""
    written: str | None = None


def final_score(proceedings: Proceedings) -> FinalScore:
    ruling = proceedings.ruling
    if not ruling or proceedings.voided:
        return FinalScore()
    written = _written(ruling.ns, 1)
    if ruling.ns != ruling.ew:
        written = f"NS {written}; EW {_written(ruling.ew, -1)}"
    return FinalScore(_points(ruling.ns, 1), _points(ruling.ew, -1), written)


def _points(shares: Sequence[Share], sign: int) -> int | None:
    """A weighted score has none: it is matchpoints or IMPs that are averaged, never points."""
    score = shares[0].score_ns
    return sign * score if len(shares) == 1 and score is not None else None


def _written(shares: Sequence[Share], sign: int) -> str:
    if shares[0].percent is not None:
        return f"{shares[0].percent}%"
    scores = ["?" if each.score_ns is None else str(sign * each.score_ns) for each in shares]
    if len(shares) == 1:
        return scores[0]
    return ", ".join(f"{each.weight}% {score}" for each, score in zip(shares, scores, strict=True))
