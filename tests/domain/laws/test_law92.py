from datetime import UTC, datetime, timedelta

from renonce.domain.laws import law92
from renonce.domain.rulings import ScoresPosted

POSTED = ScoresPosted(at=datetime(2026, 3, 14, 22, tzinfo=UTC), minutes=law92.MINUTES)


def after(minutes):
    return POSTED.at + timedelta(minutes=minutes)


def test_an_appeal_is_late_thirty_minutes_after_the_scores_are_posted():
    assert [law92.is_late(after(minutes), POSTED, 0) for minutes in (30, 31)] == [False, True]


def test_no_time_runs_before_the_posting_or_for_a_further_appeal():
    assert not law92.is_late(after(31), None, 0)
    assert not law92.is_late(after(31), POSTED, 1)
