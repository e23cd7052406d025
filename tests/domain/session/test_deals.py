import pytest

from renonce.domain.events import BoardMarked, DetailsNoted, LineMatch
from renonce.domain.session.deals import DealLocation, find_line

from support.travellers import line, loaded, pairs, teams


def placed(session, board=1, **details):
    where = DealLocation.told_by([BoardMarked(number=board), DetailsNoted(**details)])
    placing, found = find_line(session, where)
    return placing, found and found.score_ns


@pytest.mark.parametrize("written", ["2", "02", "2NS", "2 ns", "NS2"])
def test_a_pair_is_found_however_its_number_is_typed(written):
    assert placed(pairs([100, 200]), pair_ns=written) == (LineMatch.FOUND, 200)


def test_a_mitchell_with_no_table_numbers_goes_by_north_south_and_says_so():
    assert placed(pairs([100, 200]), table="2") == (LineMatch.BY_NORTH_SOUTH, 200)


def test_a_howell_with_no_table_numbers_needs_the_pair():
    howell = loaded([line(1, 100, ns="1", ew="2"), line(1, 200, ns="3", ew="4")])
    assert placed(howell, table="1") == (LineMatch.UNMATCHED, None)


def test_after_an_arrow_switch_a_bare_number_is_the_pair_of_that_direction():
    switched = loaded([line(1, 100, ns="3NS", ew="1EW"), line(1, 200, ns="3EW", ew="1NS")])
    assert placed(switched, pair_ns="3") == (LineMatch.FOUND, 100)
    assert placed(switched, pair_ns="3EW") == (LineMatch.FOUND, 200)


def test_a_table_in_two_sections_needs_its_letter():
    both = loaded([line(1, 100, ns="A1", table="A1"), line(1, 200, ns="B1", table="B1")])
    assert placed(both, table="1") == (LineMatch.UNMATCHED, None)
    assert placed(both, table="b1") == (LineMatch.FOUND, 200)


@pytest.mark.parametrize(("room", "score"), [("Open", 1), ("closed", 2), ("fermée", 2)])
def test_a_match_goes_by_the_room(room, score):
    assert placed(teams((1, 2)), room=room) == (LineMatch.FOUND, score)


def test_a_board_that_the_files_lack_is_questioned_unless_there_are_no_files():
    assert placed(pairs([100]), 99, table="1") == (LineMatch.UNMATCHED, None)
    assert placed(loaded([]), 99, table="1") == (LineMatch.AWAITED, None)
