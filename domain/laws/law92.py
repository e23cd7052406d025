"""Law 92: the right to appeal."""

from datetime import datetime, timedelta

from renonce.domain.rulings import AppealHearing, AppealParticulars, ScoresPosted

MINUTES = 30


def deadline(posted: ScoresPosted | None) -> datetime | None:
    """92B, 79C1: the time runs from when the score is open to inspection."""
    return posted.at + timedelta(minutes=posted.minutes) if posted else None


def deadline_after(posted: ScoresPosted | None, heard: AppealHearing | None) -> datetime | None:
    """Return the deadline, which is 92B's for a first appeal or what the last hearing set (93C)."""
    return heard.further_until if heard else deadline(posted)


def lateness(at: datetime, limit: datetime | None) -> timedelta | None:
    return at - limit if limit and at > limit else None


def lacks_consent(appeal: AppealParticulars) -> bool:
    """92D: an appeal needs the consent of both partners, or of a team's captain."""
    return appeal.consent is None
