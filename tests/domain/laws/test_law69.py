from renonce.domain.laws import law69
from renonce.domain.seats import Seat, Side

from support import four_spades, notes, transfers


def test_agreement_is_final_when_the_other_side_runs_out_of_time_to_object():
    assert law69.agreement_is_final(Seat.SOUTH, [Side.EW], disputed=False)
    assert not law69.agreement_is_final(Seat.SOUTH, [Side.NS], disputed=False)
    assert not law69.agreement_is_final(Seat.SOUTH, [Side.EW], disputed=True)


def test_an_agreement_withdrawn_after_the_next_call_leaves_the_revoke_established():
    ruled = four_spades("play H8 H4 S4 H2", "claim S 9", "next-call EW", "object E", "result 8")
    assert (transfers(ruled), "established nothing" in notes(ruled, "assumed")) == ([2], False)
