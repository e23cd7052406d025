"""Law 92: the right to appeal."""

from datetime import datetime, timedelta

from renonce.domain.rulings import ScoresPosted

MINUTES = 30


def deadline(posted: ScoresPosted | None) -> datetime | None:
    """92B: the time runs from when the score is open to inspection."""
    return posted.at + timedelta(minutes=posted.minutes) if posted else None


def is_late(lodged_at: datetime, posted: ScoresPosted | None, appeals_heard: int) -> bool:
    """92B times the first appeal. A further one runs on its federation's clock (93C)."""
    limit = deadline(posted)
    return not appeals_heard and limit is not None and lodged_at > limit
