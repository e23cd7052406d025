import pytest

from renonce.projections.notes import notes

from support import FOUR_SPADES, case_of


@pytest.mark.parametrize(
    ("lines", "remarks"),
    [
        (["play H8 H4 H9 HK", "result 10"], ""),
        (["play H8 H4 H9 HK"], "RESULT"),
        (["play H8 H4 S4 H2 CQ", "attention S", "result 9"], ""),
        (["play H8 H4 S4 H2 CQ", "result 9"], "IN_TIME"),
        (["play H8 H4 S4 H2", "result 9"], "ESTABLISHED_AT_END IN_TIME"),
        (["play H8 H4 S4 H2", "attention S", "play CQ", "result 9"], "PLAYED_ON_AFTER_ATTENTION"),
        (["play H8 H4 S4 H2 CQ", "result 9", "round-over"], "NEVER_NOTICED"),
        (["play H8 H4 H9 HK", "attention S", "result 10"], "ALLEGED_REVOKE"),
        (["play H8 H4 C9 H2 D5", "attention S", "result 9"], "CLUB_WOULD_MOVE"),
    ],
)
def test_a_note_appears_where_it_applies_and_nowhere_else(lines, remarks):
    found = notes(case_of(*FOUR_SPADES, *lines).assessment)
    assert [note.remark.name for note in found] == remarks.split()
