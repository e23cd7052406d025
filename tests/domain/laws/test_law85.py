from renonce.domain.events import Finding
from renonce.domain.laws import law85


def test_a_revoke_stands_unless_it_is_found_not_proven():
    findings = (None, Finding.AGREED, Finding.FOUND, Finding.NOT_PROVEN)
    assert list(map(law85.is_proven, findings)) == [True, True, True, False]
    assert list(map(law85.on_finding, findings)) == [(), (), (), ("85A",)]
