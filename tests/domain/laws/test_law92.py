from datetime import UTC, datetime, timedelta

from renonce.domain.laws import law92
from renonce.domain.rulings import AppealHearing, ScoresPosted

POSTED = ScoresPosted(at=datetime(2026, 3, 14, 22, tzinfo=UTC), minutes=law92.MINUTES)


def after(minutes):
    return POSTED.at + timedelta(minutes=minutes)


def test_an_appeal_is_late_thirty_minutes_after_the_scores_are_posted():
    limit = law92.deadline_after(POSTED, None)
    assert [law92.lateness(after(n), limit) for n in (30, 31)] == [None, timedelta(minutes=1)]


def test_no_time_runs_before_the_posting():
    assert law92.lateness(after(31), law92.deadline_after(None, None)) is None


def test_a_further_appeal_has_only_the_time_that_the_hearing_gave():
    heard = [AppealHearing(outcome="stands", further_until=until) for until in (None, after(90))]
    assert [law92.deadline_after(POSTED, each) for each in heard] == [None, after(90)]
