import pytest

from renonce.domain.laws import law93
from renonce.domain.rulings import AppealHearing, AppealOutcome, Body


@pytest.mark.parametrize("outcome", AppealOutcome)
def test_a_committee_may_do_anything_on_a_point_of_law_but_vary_the_ruling(outcome):
    assert law93.overrules_on_law(
        AppealHearing(outcome=outcome, point_of_law=True), Body.COMMITTEE
    ) is (outcome is AppealOutcome.VARIED)
    assert not law93.overrules_on_law(AppealHearing(outcome=outcome), Body.COMMITTEE)


def test_the_bar_binds_only_a_committee():
    varied = AppealHearing(outcome=AppealOutcome.VARIED, point_of_law=True)
    assert [body for body in Body if law93.overrules_on_law(varied, body)] == [Body.COMMITTEE]
