"""Laws 92 and 93: the time to appeal, and what a committee may do."""

from datetime import datetime, timedelta

from renonce.domain.rulings import Hearing, Outcome, ScoresPosted

MINUTES = 30


def deadline(posted: ScoresPosted | None) -> datetime | None:
    """92B: the time runs from when the score is open to inspection."""
    return posted.at + timedelta(minutes=posted.minutes) if posted else None


def overrules_on_law(hearing: Hearing) -> bool:
    """93B3: on a point of law a committee can only recommend."""
    return hearing.point_of_law and hearing.outcome is Outcome.VARIED
