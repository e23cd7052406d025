"""Law 92: the right to appeal."""

from datetime import datetime, timedelta

from renonce.domain.rulings import AppealHearing, AppealParticulars, Ruling, ScoresPosted

MINUTES = 30


def deadline(posted: ScoresPosted | None, ruled: datetime | None = None) -> datetime | None:
    """92B: the time runs from the posting, or from a ruling given after it (Commentary 92)."""
    if not posted:
        return None
    return max(posted.at, ruled or posted.at) + timedelta(minutes=posted.minutes)


def deadline_after(
    posted: ScoresPosted | None, heard: AppealHearing | None, ruled: datetime | None = None
) -> datetime | None:
    """Return the deadline, which is 92B's for a first appeal or what the last hearing set (93C)."""
    return heard.further_until if heard else deadline(posted, ruled)


def starts_afresh(ruling: Ruling) -> bool:
    """92A: an appeal from a director's new ruling is a first appeal, whatever was heard before.

    Until version 3 it was taken as a further appeal, and what was stored then keeps that meaning.
    """
    return ruling.rules >= 3


def lateness(at: datetime, limit: datetime | None) -> timedelta | None:
    return at - limit if limit and at > limit else None


def lacks_consent(appeal: AppealParticulars) -> bool:
    """92D: an appeal needs the consent of both partners, or of a team's captain."""
    return appeal.consent is None
