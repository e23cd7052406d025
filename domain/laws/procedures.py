"""The procedure for each thing that a director may be called for, the revoke apart."""

from renonce.domain.irregularities import Kind, Occasion, Procedure
from renonce.domain.laws import law53, law54, law57

PROCEDURES = {
    Occasion.OPENING_LEAD: Procedure(Kind.LEAD_OUT_OF_TURN, law54.opening_lead),
    Occasion.LEAD_OUT_OF_TURN: Procedure(Kind.LEAD_OUT_OF_TURN, law53.lead_out_of_turn),
    Occasion.PREMATURE_PLAY: Procedure(Kind.PREMATURE_PLAY, law57.premature_play),
}
