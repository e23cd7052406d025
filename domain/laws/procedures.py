"""The procedure for each thing that a director may be called for, the revoke apart."""

from renonce.domain.irregularities import Kind, Occasion, Procedure
from renonce.domain.laws import (
    law24,
    law25,
    law27,
    law29,
    law35,
    law45,
    law50,
    law52,
    law53,
    law54,
    law57,
    law58,
    law67,
    law70,
    law81,
)

PROCEDURES = {
    Occasion.OPENING_LEAD: Procedure(Kind.LEAD_OUT_OF_TURN, law54.opening_lead),
    Occasion.LEAD_OUT_OF_TURN: Procedure(Kind.LEAD_OUT_OF_TURN, law53.lead_out_of_turn),
    Occasion.PREMATURE_PLAY: Procedure(Kind.PREMATURE_PLAY, law57.premature_play),
    Occasion.EXPOSED_CARD: Procedure(Kind.EXPOSED_CARD, law50.exposed_card),
    Occasion.PENALTY_CARD: Procedure(Kind.EXPOSED_CARD, law52.later_call, is_a_sequel=True),
    Occasion.EXTRA_CARD: Procedure(Kind.DEFECTIVE_TRICK, law58.extra_card),
    Occasion.NO_CARD: Procedure(Kind.DEFECTIVE_TRICK, law67.no_card),
    Occasion.MISPLACED_CARD: Procedure(Kind.MISPLACED_CARD, law45.misplaced_card),
    Occasion.INSUFFICIENT_BID: Procedure(Kind.INSUFFICIENT_BID, law27.insufficient_bid),
    Occasion.CALL_OUT_OF_TURN: Procedure(Kind.CALL_OUT_OF_ROTATION, law29.call_out_of_turn),
    Occasion.CHANGE_OF_CALL: Procedure(Kind.CHANGE_OF_CALL, law25.change_of_call),
    Occasion.INADMISSIBLE_CALL: Procedure(Kind.INADMISSIBLE_CALL, law35.inadmissible_call),
    Occasion.EXPOSED_IN_THE_AUCTION: Procedure(Kind.EXPOSED_CARD, law24.exposed_card),
    Occasion.DISPUTED_CLAIM: Procedure(Kind.DISPUTED_CLAIM, law70.disputed_claim),
    Occasion.OTHER_LAW: Procedure(Kind.OTHER, law81.under_any_law),
}
