import pytest

from renonce.domain.laws import law43
from renonce.domain.seats import Role


@pytest.mark.parametrize(
    ("speaker", "looked_at", "during_play", "without_rights"),
    [
        (Role.DUMMY, 4, True, True),
        (Role.DUMMY, 6, True, False),
        (Role.DUMMY, None, True, False),
        (Role.DUMMY, 4, False, False),
        (Role.DECLARER, 4, True, False),
    ],
)
def test_dummy_has_no_rights_from_looking_until_the_end_of_play(
    speaker, looked_at, during_play, without_rights
):
    assert (
        law43.speaks_without_rights(speaker, 5, looked_at, during_play=during_play)
        is without_rights
    )


def test_only_his_question_to_declarer_falls_under_43b2b():
    assert law43.on_a_question(Role.DUMMY, Role.DECLARER, dummy_has_looked=True) == ("43B2b",)
    assert law43.on_a_question(Role.DUMMY, Role.DECLARER, dummy_has_looked=False) == ()
    assert law43.on_a_question(Role.DUMMY, Role.DEFENDER, dummy_has_looked=True) == ()
    assert law43.on_a_question(Role.DEFENDER, Role.DECLARER, dummy_has_looked=True) == ()


def test_declarer_pays_though_he_corrects_when_such_a_dummy_asks_first():
    first = law43.dummy_first(Role.DECLARER, asked=True, drew_attention=False)
    assert (first, law43.pays_though_corrected(first)) == ("43B2b", True)
    assert (law43.goes_unrectified(first), law43.exemptions(first)) == (False, set())
    assert law43.dummy_first(Role.DECLARER, asked=False, drew_attention=True) is None


def test_a_defender_pays_nothing_when_such_a_dummy_speaks_first():
    first = law43.dummy_first(Role.DEFENDER, asked=True, drew_attention=True)
    assert (law43.goes_unrectified(first), law43.exemptions(first)) == (True, {"43B3"})
    assert not law43.pays_though_corrected(first)
    assert law43.dummy_first(Role.DEFENDER, asked=True, drew_attention=False) is None
