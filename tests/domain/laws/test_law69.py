from renonce.domain.laws import law69
from renonce.domain.seats import Seat, Side


def test_agreement_is_final_when_the_other_side_runs_out_of_time_to_object():
    assert law69.agreement_is_final(Seat.SOUTH, [Side.EW], disputed=False)
    assert not law69.agreement_is_final(Seat.SOUTH, [Side.NS], disputed=False)
    assert not law69.agreement_is_final(Seat.SOUTH, [Side.EW], disputed=True)
