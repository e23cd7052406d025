from renonce.domain.laws import law02


def test_a_board_number_gives_dealer_and_vulnerability():
    cycle = "none ns ew all ns ew all none ew all none ns all none ns ew"
    assert [law02.vulnerability(board) for board in range(1, 33)] == cycle.split() * 2
    assert "".join(law02.dealer(board) for board in range(1, 7)) == "NESWNE"
