from renonce.domain.contract import contract_reached
from renonce.domain.seats import Seat


def test_declarer_is_the_first_of_his_side_to_name_the_strain():
    calls = ["1H", "1S", "2S", "P", "4S", "X", "P", "P", "P"]
    contract, declarer = contract_reached(calls, Seat.NORTH)
    assert (str(contract), declarer) == ("4SX", Seat.SOUTH)
    assert contract_reached(calls[:-1], Seat.NORTH) is None
